"""The options of the commands that write RDF."""

from collections.abc import Callable
from typing import ParamSpec

import click

from semanno.errors import SemannoError
from semanno.graph import DEFAULT_BASE, PROFILES
from semanno.graph.terms import checked_base

Options = ParamSpec("Options")


def web_address(context: click.Context, parameter: click.Parameter, value: str | None) -> str | None:
    try:
        return None if value is None else checked_base(value)
    except SemannoError as error:
        raise click.BadParameter(str(error)) from error


def rdf_options(command: Callable[Options, None]) -> Callable[Options, None]:
    """Passes the command `base` (None if it is not given), `profile` and `evidence`."""
    base = click.option(
        "--base",
        metavar="IRI",
        callback=web_address,
        help=f"RDF: how the IRIs of papers and people start.  [default: the workspace's, or {DEFAULT_BASE}]",
    )
    profile = click.option(
        "--profile",
        type=click.Choice(PROFILES),
        default="full",
        show_default=True,
        help="RDF: dblp gives a file to load beside dblp's own dump.",
    )
    evidence = click.option("--evidence", is_flag=True, help="RDF: include the words behind each topic.")
    return base(profile(evidence(command)))
