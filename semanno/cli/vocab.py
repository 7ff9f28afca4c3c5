"""`semanno vocab`: a workspace's vocabularies."""

from pathlib import Path
from typing import Any

import click
from msgspec.structs import asdict

from semanno.cli.inputs import Inputs, paper_inputs
from semanno.cli.output import output_option
from semanno.cli.vocab_output import record_format, report_again, report_update, write_records
from semanno.cli.vocab_rules import RULE_COMMANDS
from semanno.cli.workspace_option import model_workspace_option, workspace_option
from semanno.vocabulary import RELEASES
from semanno.workspace import Workspace

_LISTED = ("name", "concepts", "rules", "trained", "papers", "title")


@click.group("vocab", commands=RULE_COMMANDS)
def command() -> None:
    """Add, update, adjust and train vocabularies."""


@command.command("list")
@workspace_option
@record_format
@output_option
def list_all(workspace: Workspace, given_format: str | None, output: Path | None) -> None:
    """List the names that --vocab takes."""
    summaries = map(workspace.vocabularies.summary, workspace.vocabularies.names())
    write_records([asdict(each) for each in summaries], _LISTED, given_format, output)


@command.command()
@click.argument("name")
@workspace_option
@record_format
@output_option
def show(name: str, workspace: Workspace, given_format: str | None, output: Path | None) -> None:
    """Describe a vocabulary."""
    record = asdict(workspace.vocabularies.summary(name))
    write_records([record], list(record), given_format, output, upright=True)


@command.command()
@click.argument("name")
@click.argument("source", metavar="FILE")
@click.option("--root", metavar="CONCEPT", help="Only this label or IRI and what is below it.")
@click.option("--endpoint", is_flag=True, help="FILE is the URL of a SPARQL endpoint.")
@click.option("--encoding", metavar="NAME", help="Of the file, if not Unicode or Windows-1252.")
@model_workspace_option
def add(name: str, source: str, workspace: Workspace, **options: Any) -> None:
    """Add a vocabulary from a file or URL, or update it.

    An update keeps the rules and the training, and annotates stored papers again.
    """
    updated = workspace.vocabularies.add(name, source, **options)
    report_update(updated, notes=True)


@command.command()
@click.argument("name", type=click.Choice(list(RELEASES), case_sensitive=False))
@click.option("--mirror", metavar="URL", help="Another address of the same file.")
@model_workspace_option
def fetch(name: str, mirror: str | None, workspace: Workspace) -> None:
    """Download and add a published release: cso is CSO 3.5 with the supplement, cso-published without."""
    report_update(workspace.vocabularies.fetch(name, mirror=mirror), notes=True)


@command.command()
@click.argument("name")
@click.option("--force", is_flag=True, help="Also take its topics from stored papers.")
@workspace_option
def remove(name: str, force: bool, workspace: Workspace) -> None:
    """Remove a vocabulary, with its rules and its training."""
    count = workspace.vocabularies.remove(name, force=force)
    click.echo(f"Removed {name}." + (f" Papers that lost its topics: {count:,}." if count else ""), err=True)


@command.command()
@click.argument("name")
@paper_inputs
@model_workspace_option
def train(name: str, inputs: Inputs, workspace: Workspace) -> None:
    """Learn from papers that carry their right `topics`, as IRIs or labels."""
    learnt, again = workspace.vocabularies.train(name, inputs.papers())
    report = learnt.report
    click.echo(
        f"Trained {name} on {report.papers:,} papers. F1@5 on held-out papers: "
        f"{report.f1_at_5_before:.3f} before, {report.f1_at_5_after:.3f} after.",
        err=True,
    )
    if unknown := list(report.unknown_topics):
        examples = ", ".join(map(repr, unknown[:5]))
        click.echo(f"Topics that the vocabulary lacks: {len(unknown):,}, such as {examples}.", err=True)
    if report.unusable:
        click.echo(f"Skipped papers with no topic of the vocabulary: {report.unusable:,}.", err=True)
        inputs.skipped += report.unusable
    report_again(again)
    inputs.finish()


@command.command()
@click.argument("name")
@model_workspace_option
def untrain(name: str, workspace: Workspace) -> None:
    """Forget what `train` has learnt."""
    again = workspace.vocabularies.untrain(name)
    click.echo(f"Forgot the training of {name}.", err=True)
    report_again(again)


@command.command()
@click.argument("name")
@paper_inputs
@click.option("--top", type=click.IntRange(1), default=50, show_default=True, help="How many terms.")
@click.option("--min-papers", type=click.IntRange(1), default=3, show_default=True, help="That use a term.")
@workspace_option
@record_format
@output_option
def missing(
    name: str,
    inputs: Inputs,
    workspace: Workspace,
    given_format: str | None,
    output: Path | None,
    **limits: int,
) -> None:
    """List frequent terms that a vocabulary lacks, from FILE... or else the stored papers."""
    terms = workspace.vocabularies.missing_terms(name, inputs.papers() if inputs else None, **limits)
    columns = ("term", "papers", "example")
    write_records([asdict(each) for each in terms], columns, given_format, output, inputs=inputs.files)
    inputs.finish()
