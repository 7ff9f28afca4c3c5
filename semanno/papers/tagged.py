"""Records made of "TAG value" lines, as in RIS, MEDLINE and Web of Science's plain text."""

import re
from collections.abc import Callable, Collection, Iterable, Iterator

from semanno.papers.decoding import Text
from semanno.papers.paper import Paper
from semanno.papers.source import Results, Source


class Tags:
    """One record. A value that is wrapped keeps its line breaks."""

    def __init__(self, lines: list[list[str]]) -> None:
        self.fields = [
            (line[0], line[1] if len(line) == 2 else "\n".join(line[1:]).strip()) for line in lines
        ]
        self._values: dict[str, list[str]] = {}
        for tag, value in self.fields:
            if value:
                self._values.setdefault(tag, []).append(value)

    def first(self, *tags: str) -> str:
        for tag in tags:
            if tag in self._values:
                return self._values[tag][0]
        return ""

    def all(self, *tags: str) -> list[str]:
        return [value for tag in tags for value in self._values.get(tag, ())]


def read_tagged(
    source: Source, to_paper: Callable[[Tags], Paper], *, tag: str, start: str, outside: Collection[str] = ()
) -> Results:
    """`tag` is the pattern of a line's start. `outside` tags belong to no record, and end the one before."""
    text = Text(source)
    yield from text.notes()
    yield from source.convert(_records(text.lines(), re.compile(tag), start, outside), to_paper)


def _records(
    lines: Iterable[str], pattern: re.Pattern[str], start: str, outside: Collection[str]
) -> Iterator[tuple[int, Tags]]:
    """A record that lacks its first or last line is read all the same."""
    fields: list[list[str]] = []
    first_line = 0
    for number, line in enumerate(lines, 1):
        match = pattern.match(line)
        if match is None:
            if fields and (line := line.strip()):
                fields[-1].append(line)
            continue
        tag = match[1]
        if fields and (tag == start or tag in outside):
            yield first_line, Tags(fields)
            fields = []
        if tag not in outside:
            first_line = first_line if fields else number
            fields.append([tag, line[match.end() :].strip()])
    if fields:
        yield first_line, Tags(fields)
