"""A page's fenced blocks with the comments above them, and the checks that run nothing."""

import re
import shlex
import subprocess
from dataclasses import dataclass, field
from itertools import groupby
from pathlib import Path

import click
from markdown_it import MarkdownIt

from semanno.cli import main

ROOT = Path(__file__).parents[2]
_MARK = re.compile(r'<!--\s*(not run|status|file|edit|output)(?: "(.+?)")?(?::\s*(.+?))?\s*-->', re.DOTALL)
_DECIMAL = r"(\d+\.\d+)"
_TOLERANCE = 0.03


@dataclass
class Block:
    place: str
    language: str
    code: str
    marks: dict[str, str] = field(default_factory=dict)
    not_run: list[str] = field(default_factory=list)
    """Commands with any of these texts. The empty text stands for the whole block."""


def blocks_of(page):
    comments = ""
    for token in MarkdownIt().parse(page.read_text(encoding="utf-8")):
        if token.type == "fence":
            block = Block(f"{page.name}, line {token.map[0] + 1}", token.info.strip(), token.content)
            for mark, text, value in _MARK.findall(comments):
                assert value or mark == "output", f"{block.place}: write <!-- {mark}: … -->"
                if mark == "not run":
                    block.not_run.append(text)
                else:
                    block.marks[mark] = value
            yield block
        comments = comments + token.content if token.type == "html_block" else ""


def commands_of(script):
    """Each is as many lines as Bash needs to make it whole."""
    command = ""
    for line in script.splitlines(keepends=True):
        command += line
        check = subprocess.run(["bash", "-n"], input=command, capture_output=True, encoding="utf-8")
        if not check.stderr and not line.endswith("\\\n"):
            yield command.strip()
            command = ""
    assert not command, f"Bash cannot read this: {command}"


def parse_semanno_calls(command):
    """Raises Click's error for an unknown command, option or choice. Files need not exist."""
    words = shlex.shlex(command.replace("\\\n", " ").replace("\n", "\n;"), posix=True, punctuation_chars=True)
    words.whitespace_split = True
    for _, group in groupby(words, lambda word: set(word) <= set(words.punctuation_chars)):
        call = list(group)
        starts = [at for at, word in enumerate(call[:-1], 1) if word == "semanno" and call[at].isalpha()]
        if starts:
            _parse(main, call[starts[-1] :])


def _parse(command, arguments):
    context = click.Context(command)
    if isinstance(command, click.Group):
        _, inner, rest = command.resolve_command(context, arguments)
        return _parse(inner, rest)
    values, extra, parameters = command.make_parser(context).parse_args(arguments)
    if extra:
        raise click.UsageError(f"{command.name} takes no {extra}")
    for parameter in parameters:
        if isinstance(parameter.type, click.Choice):
            parameter.type_cast_value(context, values[parameter.name])
    return None


def edited(text, diff):
    """`diff` has no headers, and a line `…` between its parts."""
    for part in diff.split("…\n"):
        lines = part.splitlines(keepends=True)
        old, new = ("".join(line[1:] for line in lines if line[0] != sign) for sign in "+-")
        assert text.count(f"\n{old}") == 1, f"The file must have this once: {old}"
        text = text.replace(f"\n{old}", f"\n{new}")
    return text


def lines_not_printed(shown, printed):
    printed = "".join(printed.split())
    return [line for line in shown.splitlines() if not _is_in("".join(line.split()), printed)]


def _is_in(line, printed):
    parts = re.split(_DECIMAL, line)
    pattern = _DECIMAL.join(re.escape(text).replace("…", ".*?") for text in parts[::2])
    return any(
        all(abs(float(a) - float(b)) <= _TOLERANCE for a, b in zip(parts[1::2], found.groups(), strict=True))
        for found in re.finditer(f"(?={pattern})", printed)
    )
