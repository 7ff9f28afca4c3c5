"""Write docs/commands.md from the commands themselves.

Usage: python -m scripts.command_reference
"""

import inspect
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

import click

from semanno import cli

PAGE = Path(__file__).parents[1] / "docs" / "commands.md"

_INTRODUCTION = """\
# Commands

Written by `python -m scripts.command_reference`. Every command also takes `-h` or `--help`, and
`semanno --version` prints the version. [Annotating](annotation.md) explains the exit status.\
"""
# Shared options that come together are a set. It has the title of the first of these that it holds.
_TITLES = {
    "--column": "Reading options",
    "--broader": "Annotating options",
    "--submissions": "Conference options",
    "--profile": "RDF options",
    "--jobs": "Parallel options",
}
_OTHERS = "Other shared options"


class Row(NamedTuple):
    name: str
    usage: str
    meaning: str


def contexts(command: click.Command = cli.main, parent: click.Context | None = None) -> list[click.Context]:
    """One for the command, and for each below it."""
    context = click.Context(command, parent, command.name if parent else "semanno", show_default=True)
    names = command.list_commands(context) if isinstance(command, click.Group) else []
    return [
        context,
        *(each for name in names for each in contexts(command.get_command(context, name), context)),
    ]


def reference() -> str:
    _, *commands = contexts()
    users = defaultdict[Row, tuple[str, ...]](tuple)
    for context in commands:
        for row in _rows(context):
            users[row] += (context.command_path,)
    titles = _shared(users)
    parts = [_INTRODUCTION, *(part for context in commands for part in _section(context, titles))]
    for title in [*_TITLES.values(), _OTHERS]:
        if rows := [row for row in titles if titles[row] == title]:
            parts += [f"## {title}", _table(rows)]
    return "\n\n".join(parts) + "\n"


def _rows(context: click.Context) -> Iterator[Row]:
    for option in context.command.params:
        if record := isinstance(option, click.Option) and option.get_help_record(context):
            usage, meaning = record
            yield Row(max(option.opts, key=len), usage, meaning.replace('[default: ""]', ""))


def _shared(users: dict[Row, tuple[str, ...]]) -> dict[Row, str]:
    """The title that each shared option stands under. Formats are what one looks up, so they stay put."""
    titles = {}
    for name, title in reversed(_TITLES.items()):
        widest = max((users[row] for row in users if row.name == name), key=len, default=())
        titles |= {row: title for row in users if len(widest) > 1 and users[row] == widest}
    others: dict[str, Row] = {}
    for row in sorted(users, key=lambda row: -len(users[row])):
        if row not in titles and len(users[row]) > 2 and row.name != "--format":
            others.setdefault(row.name, row)
    return titles | dict.fromkeys(others.values(), _OTHERS)


def _section(context: click.Context, titles: dict[Row, str]) -> Iterator[str]:
    command, rows = context.command, list(_rows(context))
    arguments = [piece for each in command.params for piece in each.get_usage_pieces(context)]
    level = "##" if context.parent is context.find_root() else "###"
    yield f"{level} `{' '.join([context.command_path, *arguments])}`"
    yield _escaped(inspect.cleandoc(command.help or "").replace("\b\n", ""))
    if own := [row for row in rows if row not in titles]:
        yield _table(own)
    links = dict.fromkeys(_link(row, titles[row]) for row in rows if row in titles)
    if links:
        yield f"{'Also' if own else 'Takes'}: {', '.join(links)}."


def _link(row: Row, title: str) -> str:
    text = f"`{row.name}`" if title == _OTHERS else title
    return f"[{text}](#{title.lower().replace(' ', '-')})"


def _table(rows: Iterable[Row]) -> str:
    cells = ((f"`{row.usage}`", _escaped(" ".join(row.meaning.split()))) for row in rows)
    lines = (" | ".join(cell.replace("|", r"\|") for cell in pair) for pair in cells)
    return "\n".join(["| Option | Meaning |", "|---|---|", *(f"| {line} |" for line in lines)])


def _escaped(text: str) -> str:
    """Outside `code`, what Markdown would take for a tag or for emphasis."""
    return re.sub(r"(`[^`]*`)|<(?=\w+>)|\*", lambda found: found[1] or f"\\{found[0]}", text)


if __name__ == "__main__":
    PAGE.write_text(reference(), encoding="utf-8", newline="\n")
