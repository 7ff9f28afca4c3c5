"""The commands of `semanno vocab` that make, list and undo rules."""

from pathlib import Path

import click
from msgspec.structs import asdict

from semanno.cli.output import output_option
from semanno.cli.vocab_output import record_format, report_update, write_records
from semanno.cli.workspace_option import model_workspace_option, workspace_option
from semanno.errors import SemannoError
from semanno.workspace import Workspace

_language_option = click.option("--language", metavar="TAG", default="", help="The label's, such as zh.")


@click.command()
@click.argument("name")
@click.argument("concept", default="", metavar="[CONCEPT]")
@click.option("--branch", is_flag=True, help="Also all that is below the concept.")
@click.option("--label", default="", help="Only stop matching this label: of CONCEPT, or else of all.")
@_language_option
@model_workspace_option
def exclude(name: str, concept: str, branch: bool, label: str, language: str, workspace: Workspace) -> None:
    """Exclude a concept (a label or IRI), its branch, or one misleading label."""
    if not (concept or label) or (branch and label) or (language and not label):
        raise click.UsageError("Give CONCEPT, CONCEPT --branch, or [CONCEPT] --label TEXT [--language TAG].")
    add_rule = workspace.vocabularies.add_rule
    if label:
        report_update(add_rule(name, "exclude-label", concept, label=label, language=language))
    else:
        report_update(add_rule(name, "exclude-branch" if branch else "exclude-concept", concept))


@click.command()
@click.argument("name")
@click.argument("concept")
@click.argument("label", metavar="SYNONYM")
@_language_option
@model_workspace_option
def synonym(name: str, concept: str, label: str, language: str, workspace: Workspace) -> None:
    """Give a concept (a label or IRI) another label."""
    report_update(
        workspace.vocabularies.add_rule(name, "add-synonym", concept, label=label, language=language)
    )


@click.command()
@click.argument("name")
@workspace_option
@record_format
@output_option
def rules(name: str, workspace: Workspace, given_format: str | None, output: Path | None) -> None:
    """List a vocabulary's rules."""
    records = [
        {"number": number, **asdict(rule), "idle": reason or ""}
        for number, (rule, reason) in enumerate(workspace.vocabularies.rules(name).items(), 1)
    ]
    write_records(records, ("number", "action", "concept", "label", "language", "idle"), given_format, output)


@click.command()
@click.argument("name")
@click.argument("numbers", metavar="NUMBER...", nargs=-1, required=True, type=click.IntRange(1))
@model_workspace_option
def undo(name: str, numbers: tuple[int, ...], workspace: Workspace) -> None:
    """Drop rules, by their numbers in `vocab rules`."""
    known = list(workspace.vocabularies.rules(name))
    if max(numbers) > len(known):
        raise SemannoError(f"{name} has no rule {max(numbers)}. `semanno vocab rules {name}` lists them.")
    report_update(workspace.vocabularies.remove_rules(name, *(known[number - 1] for number in numbers)))


RULE_COMMANDS = [exclude, synonym, rules, undo]
