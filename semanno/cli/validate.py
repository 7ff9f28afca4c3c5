"""`semanno validate`"""

from pathlib import Path

import click

from semanno.cli.workspace_option import workspace_option
from semanno.errors import SemannoError
from semanno.graph import RDF_FORMATS
from semanno.graph.validation import validate_file
from semanno.workspace import Workspace


@click.command("validate")
@click.argument("file", required=False, type=click.Path(exists=True, dir_okay=False, path_type=Path))
@click.option("--syntax", type=click.Choice(list(RDF_FORMATS)), help="[default: by the file's name]")
@workspace_option
def command(file: Path | None, syntax: str | None, workspace: Workspace) -> None:
    """Check an RDF file, or else the stored graph, against semanno's SHACL shapes."""
    violations = validate_file(file, syntax) if file else workspace.validate()
    for violation in violations:
        click.echo(f"{violation.resource}\t{violation.property}\t{violation.message}")
    if count := len(violations):
        raise SemannoError(f"Not valid: {count:,} violation{'' if count == 1 else 's'}.")
    click.echo("Valid.", err=True)
