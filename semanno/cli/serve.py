"""`semanno serve`"""

import os
import signal
import threading
import webbrowser
from contextlib import suppress

import click

from semanno.cli.add import categories_option, report
from semanno.cli.annotator_options import AnnotatorMaker, annotator_options
from semanno.cli.inputs import Inputs, paper_inputs
from semanno.cli.rdf_options import web_address
from semanno.graph.sparql import Limits
from semanno.web import ServerSettings, create_app
from semanno.web.access import LOOPBACK
from semanno.web.app import prepare_workspace
from semanno.web.server import listening, serve
from semanno.workspace import Workspace

_DEFAULTS = ServerSettings()
_POSITIVE = click.FloatRange(0, min_open=True)


@click.command("serve", context_settings={"show_default": True})
@paper_inputs
@annotator_options
@categories_option
@click.option("--open", "opens_browser", is_flag=True, help="Open the site in your browser.")
@click.option("--port", type=click.IntRange(0, 65535), default=8000, help="0 takes any free one.")
@click.option("--host", default="127.0.0.1", help="The address to listen on. Others need --public-url.")
@click.option(
    "--public-url",
    metavar="URL",
    envvar="SEMANNO_PUBLIC_URL",
    callback=web_address,
    help="Publish at this address: anyone may read, and writes need the secret in SEMANNO_SECRET.",
)
@click.option("--publish-abstracts", is_flag=True, help="Only if you have the right to.")
@click.option("--title", default=_DEFAULTS.title, help="The collection's name.")
@click.option("--licence", "--license", metavar="URL", help="The collection's licence.")
@click.option("--query-seconds", type=_POSITIVE, default=_DEFAULTS.limits.seconds, help="Time for one query.")
@click.option(
    "--query-megabytes",
    type=click.IntRange(64),
    default=_DEFAULTS.limits.memory_megabytes,
    help="Memory for one query.",
)
@click.option(
    "--result-megabytes",
    type=_POSITIVE,
    default=_DEFAULTS.limits.result_megabytes,
    help="Size of one result.",
)
@click.option(
    "--query-workers", type=click.IntRange(1), default=_DEFAULTS.limits.workers, help="Queries at once."
)
@click.option(
    "--upload-megabytes",
    type=click.IntRange(1),
    default=_DEFAULTS.upload_megabytes,
    help="Size of one upload.",
)
def command(
    inputs: Inputs,
    make_annotator: AnnotatorMaker,
    categories: tuple[str, ...],
    opens_browser: bool,
    port: int,
    host: str,
    public_url: str | None,
    publish_abstracts: bool,
    title: str,
    licence: str | None,
    query_seconds: float,
    query_megabytes: int,
    result_megabytes: float,
    query_workers: int,
    upload_megabytes: int,
) -> None:
    """Serve the web pages, SPARQL, linked data and the JSON API, after adding any files."""
    if host not in LOOPBACK and not public_url:
        raise click.UsageError(
            f"Other machines could reach {host}. To publish the collection, add --public-url."
        )
    settings = ServerSettings(
        public_url=public_url,
        secret=os.environ.get("SEMANNO_SECRET", "").strip() if public_url else None,
        publish_abstracts=publish_abstracts,
        title=title,
        licence=licence,
        upload_megabytes=upload_megabytes,
        limits=Limits(
            seconds=query_seconds,
            memory_megabytes=query_megabytes,
            result_megabytes=result_megabytes,
            workers=query_workers,
        ),
    )
    with listening(host, port) as listener:
        workspace, annotators = make_annotator.workspace, make_annotator.all(new_workspace=True)
        prepare_workspace(workspace, settings)
        if inputs:
            report(workspace.add(inputs.papers(), annotator=annotators, categories=categories))
        app = create_app(workspace, settings, annotator=annotators)
        address = f"http://{f'[{host}]' if ':' in host else host}:{listener.getsockname()[1]}/"
        _announce(workspace, settings, address)
        if opens_browser:  # In a thread, because a terminal's browser returns only when it is closed.
            threading.Thread(target=webbrowser.open, args=[public_url or address], daemon=True).start()
        # A container's first process gets only the signals that it asks for.
        signal.signal(signal.SIGTERM, signal.default_int_handler)
        with suppress(KeyboardInterrupt):
            serve(app, listener, settings)
    inputs.finish()


def _announce(workspace: Workspace, settings: ServerSettings, address: str) -> None:
    graph = workspace.settings()
    notes = []
    if not graph.abstracts:
        undo = "--publish-abstracts" if settings.public_url else "`semanno rebuild --abstracts`"
        notes.append(f"The graph has no abstracts. The catalogue keeps them, and {undo} brings them in.")
    if settings.public_url:
        notes.append(f"Public at {settings.public_url}, with IRIs under {graph.base}.")
        if graph.base != settings.public_url:
            notes.append(f"Unless that leads here, run `semanno rebuild --base {settings.public_url}`.")
        if not settings.secret:
            notes.append("It is read-only, because SEMANNO_SECRET is not set.")
    click.echo("\n".join([*notes, f"Serving on {address} (Ctrl-C stops it)."]), err=True)
