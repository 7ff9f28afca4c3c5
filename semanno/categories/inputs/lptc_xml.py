"""LPTC's list of categories and their papers. A value is an attribute or an element, in any letter case."""

import re
from collections.abc import Callable, Iterator
from pathlib import Path

from msgspec import structs

from semanno.categories.examples import Category
from semanno.papers import InputError, Paper, Problem, ProblemHandler
from semanno.papers.building import build_paper, split_terms
from semanno.papers.columns import plain
from semanno.papers.reading import only_papers
from semanno.papers.source import Source
from semanno.papers.xml import Element, elements, text_of

_LIST = re.compile(rb"(?i)<(?!.*<(?:\w+:)?(?:feed|rss|RDF|html)\b).*?<category[\s>]", re.DOTALL)
_PAPER_TAGS = ("paper", "document", "article", "file")
_FILE_NAMES = ("filename", "file", "path", "name")

Read = Callable[[Path], Iterator[Paper]]


def is_category_list(source: Source) -> bool:
    return bool(_LIST.match(source.opening))


def read_category_list(
    source: Source, folder: Path, read: Read, on_problem: ProblemHandler | None
) -> Iterator[Paper | Category]:
    """Papers are written out in the list, or are files in `folder` or below it."""
    try:
        for line, element in elements(source, ("{*}category", "{*}Category", "{*}CATEGORY")):
            label = _value(element, "name", "label", "title") or (element.text or "").strip()
            if not label:
                raise InputError(f"The category on line {line} has no name.")
            yield Category(label, _value(element, "description"))
            for paper in only_papers(_members(source, element, folder, read), on_problem):
                yield structs.replace(paper, categories=(label,))
    except InputError as error:
        raise InputError(f"{source.name}: {error}") from error


def _members(source: Source, category: Element, folder: Path, read: Read) -> Iterator[Paper | Problem]:
    shared = _value(category, "relativepath", "path", "folder")
    members = list(_outermost_papers(category))
    for member in members or ([category] if shared else []):
        place = _value(member, "relativepath") or shared
        name = _value(member, *_FILE_NAMES) or (member.text or "").strip() if members else ""
        title, abstract = (_value(member, "title"), _value(member, "abstract")) if members else ("", "")
        path = (folder / place.replace("\\", "/").lstrip("/") / name.replace("\\", "/")).resolve()
        where = f"line {member.sourceline}"
        if abstract or (title and not name and not path.is_file()):
            keywords = split_terms(_value(member, "keywords"))
            yield build_paper(
                "lptc", own_id=_value(member, "id"), title=title, abstract=abstract, keywords=keywords
            )
        elif not path.is_relative_to(folder.resolve()):
            yield source.skip(where, f"{path} is outside the list's folder. Move the list above its papers.")
        elif members and not path.is_file():
            yield source.skip(where, f"There is no file {path}. Give the paper a fileName or an abstract.")
        else:
            yield from read(path)


def _outermost_papers(element: Element) -> Iterator[Element]:
    for child in element.iterchildren("{*}*"):
        if _local(child.tag) in _PAPER_TAGS:
            yield child
        else:
            yield from _outermost_papers(child)


def _value(element: Element, *names: str) -> str:
    values = {_local(child.tag): text_of(child) for child in element.iterchildren("{*}*")}
    values |= {_local(str(key)): str(value) for key, value in element.items()}
    return next((value for name in names if (value := values.get(name, "").strip())), "")


def _local(name: str) -> str:
    return plain(name.rpartition("}")[2])
