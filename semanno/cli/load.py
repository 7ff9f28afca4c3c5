"""`semanno load`: shards into the workspace or a triple store."""

from pathlib import Path

import click
from click.core import ParameterSource

from semanno.cli.add import prepare_base, report
from semanno.cli.rdf_options import rdf_options
from semanno.cli.workers_option import workers_option
from semanno.cli.workspace_option import model_workspace_option
from semanno.graph import Profile
from semanno.parallel import Workers
from semanno.shards import Shards, send_triples
from semanno.workspace import Workspace


@click.command("load")
@click.argument("folder", type=click.Path(exists=True, path_type=Path))
@click.option("--store", metavar="URL", help="Send them to this Graph Store Protocol address instead.")
@click.option("--graph", metavar="IRI", help="The store's named graph. Default: its default graph.")
@rdf_options
@workers_option
@model_workspace_option
def command(
    folder: Path,
    store: str | None,
    graph: str | None,
    base: str | None,
    profile: Profile,
    evidence: bool,
    workers: Workers,
    workspace: Workspace,
) -> None:
    """Put the shards in FOLDER into the workspace, or a triple store, without annotating again."""
    is_typed = click.get_current_context().get_parameter_source("profile") is ParameterSource.COMMANDLINE
    if not store and (graph or is_typed or evidence):
        raise click.UsageError("--graph, --profile and --evidence need --store URL.")
    if folder.is_file():
        raise click.UsageError(
            "load takes a folder that --shards has written. "
            "`semanno add` takes files of papers, and a store's own loader takes RDF."
        )
    shards = Shards(folder)
    if store:
        triples = shards.triples(
            base=base, profile=profile if is_typed else None, evidence=evidence, workers=workers
        )
        click.echo(f"Sent {send_triples(triples, store, graph=graph):,} triples.", err=True)
    else:
        results = shards.results()
        prepare_base(workspace, base)
        report(workspace.add_annotated(results, vocabularies=shards.vocabularies(), spread=workers.spread))
