"""`semanno export`"""

from pathlib import Path

import click
from msgspec.structs import replace

from semanno.cli.output import chosen_format, opened, output_option
from semanno.cli.rdf_options import rdf_options
from semanno.cli.workspace_option import workspace_option
from semanno.errors import SemannoError
from semanno.graph import DEFAULT_BASE, RDF_FORMATS, Profile
from semanno.workspace import Workspace
from semanno.workspace.correcting import training_file

FORMATS = [*RDF_FORMATS, "jsonl"]


@click.command("export")
@click.option("--format", "syntax", type=click.Choice(FORMATS), help="[default: by -o, or ttl]")
@output_option
@rdf_options
@click.option("--abstracts/--no-abstracts", default=None, help="[default: as in the workspace's graph]")
@click.option("--accepted-only", is_flag=True, help="Only the topics that a person has accepted or added.")
@click.option("--vocab", metavar="NAME", help="jsonl: only the topics of this vocabulary.")
@workspace_option
def command(
    syntax: str | None,
    output: Path | None,
    base: str | None,
    profile: Profile,
    evidence: bool,
    abstracts: bool | None,
    accepted_only: bool,
    vocab: str | None,
    workspace: Workspace,
) -> None:
    """Write the stored collection as RDF.

    The format jsonl is for `vocab train`: the papers with topics that a person has accepted or added.
    """
    syntax = chosen_format(syntax, output, FORMATS, "ttl")
    if syntax == "jsonl":
        _write_training(workspace, output, vocab, abstracts=abstracts is not False)
        return
    if vocab:
        raise click.UsageError("--vocab goes only with --format jsonl.")
    if abstracts is None and profile == "full" and not workspace.settings().abstracts:
        click.echo("Abstracts are left out, as in the published graph. --abstracts includes them.", err=True)
    if profile == "dblp" and not base and workspace.settings().base == DEFAULT_BASE:
        click.echo(
            f"What dblp lacks gets IRIs under {DEFAULT_BASE}. To publish the file, give --base.", err=True
        )
    with opened(output, inputs=[workspace.catalogue_file]) as out:
        workspace.export(
            out,
            syntax,
            profile=profile,
            evidence=evidence,
            base=base,
            abstracts=abstracts,
            accepted_only=accepted_only,
        )


def _write_training(workspace: Workspace, output: Path | None, vocab: str | None, *, abstracts: bool) -> None:
    papers = [
        each if abstracts else replace(each, abstract=None) for each in workspace.training_papers(vocab)
    ]
    if not papers:
        raise SemannoError(
            "No topic has been accepted yet. Run `semanno serve`, and check some papers at /check."
        )
    with opened(output, inputs=[workspace.catalogue_file]) as out:
        out.write(training_file(papers))
