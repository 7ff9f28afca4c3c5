"""Records made of "TAG value" lines, as in RIS, MEDLINE and Web of Science's plain text."""

import re
from collections.abc import Callable, Collection, Iterable, Iterator

from semanno.papers.decoding import Text
from semanno.papers.paper import Paper
from semanno.papers.source import Results, Source


class Tags:
    """One record. A value that is wrapped keeps its line breaks."""

    def __init__(self, fields: list[tuple[str, str]]) -> None:
        self.fields = fields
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
    """`tag` matches a line's start, and no line end. `outside` tags end a record and are in none."""
    text = Text(source)
    yield from text.notes()
    fields = _fields(text.blocks(), re.compile(f"\n{tag}"))
    yield from source.convert(_records(fields, start, outside), to_paper)


def _fields(blocks: Iterable[str], pattern: re.Pattern[str]) -> Iterator[tuple[str, str]]:
    """Each tag with all the text up to the next. Text before the first has the tag ""."""
    tag, pieces = "", []
    for block in blocks:
        rest, *parts = pattern.split("\n" + block.removesuffix("\n"))
        pieces.append(rest)
        if parts:
            yield tag, "".join(pieces)
            yield from zip(parts[:-2:2], parts[1::2], strict=False)
            tag, pieces = parts[-2], parts[-1:]
    yield tag, "".join(pieces)


def _records(
    fields: Iterable[tuple[str, str]], start: str, outside: Collection[str]
) -> Iterator[tuple[int, Tags]]:
    """A record that lacks its first or last line is read all the same."""
    record: list[tuple[str, str]] = []
    line = first_line = 0
    for tag, value in fields:
        if record and (tag == start or tag in outside):
            yield first_line, Tags(record)
            record = []
        first_line = first_line if record else line
        line += 1
        if "\n" in value:
            line += value.count("\n")
            value = "\n".join(filter(None, map(str.strip, value.split("\n"))))
        if tag and tag not in outside:
            record.append((tag, value.strip()))
    if record:
        yield first_line, Tags(record)
