"""The command line: a thin edge over the Python API."""

from importlib import import_module

import click

from semanno.errors import SemannoError

# Each is the function `command` of the module of that name, imported on use to keep start-up short.
COMMANDS = (
    "annotate",
    "read",
    "add",
    "load",
    "remove",
    "query",
    "export",
    "validate",
    "serve",
    "backup",
    "rebuild",
    "reannotate",
    "vocab",
    "embeddings",
    "categories",
    "review",
    "eval",
)


class Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in COMMANDS:
            raise click.NoSuchCommand(cmd_name, possibilities=COMMANDS, ctx=ctx)
        command: click.Command = import_module(f"{__name__}.{cmd_name}").command
        return command

    def invoke(self, ctx: click.Context) -> object:
        try:
            return super().invoke(ctx)
        except BrokenPipeError:
            raise  # Click ends quietly when a reader such as `head` has had enough.
        except (SemannoError, OSError) as error:
            raise click.ClickException(str(error)) from error


@click.group(cls=Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="semanno")
def main() -> None:
    """Give research papers topics from an ontology and publish them as linked data."""
