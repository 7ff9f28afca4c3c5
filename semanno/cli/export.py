"""`semanno export`"""

from pathlib import Path

import click

from semanno.cli.output import chosen_format, opened, output_option
from semanno.cli.rdf_options import rdf_options
from semanno.cli.workspace_option import workspace_option
from semanno.graph import RDF_FORMATS, Profile
from semanno.workspace import Workspace


@click.command("export")
@click.option("--format", "syntax", type=click.Choice(list(RDF_FORMATS)), help="[default: by -o, or ttl]")
@output_option
@rdf_options
@click.option("--abstracts/--no-abstracts", default=None, help="[default: as in the workspace's graph]")
@workspace_option
def command(
    syntax: str | None,
    output: Path | None,
    base: str | None,
    profile: Profile,
    evidence: bool,
    abstracts: bool | None,
    workspace: Workspace,
) -> None:
    """Write the stored collection as RDF."""
    syntax = chosen_format(syntax, output, RDF_FORMATS, "ttl")
    if abstracts is None and profile == "full" and not workspace.settings().abstracts:
        click.echo("Abstracts are left out, as in the published graph. --abstracts includes them.", err=True)
    with opened(output, inputs=[workspace.catalogue_file]) as out:
        workspace.export(out, syntax, profile=profile, evidence=evidence, base=base, abstracts=abstracts)
