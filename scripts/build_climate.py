"""Make ontologies/climate.ttl.gz from the outlines in ontologies/climate/ (see ontologies/README.md)."""

import gzip
import re
import sys
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from graphlib import CycleError, TopologicalSorter
from pathlib import Path

from pyoxigraph import RdfFormat, serialize

from semanno.errors import SemannoError
from semanno.folders import bundled
from semanno.text.spelling import folded, normal_form
from semanno.text.tokens import tokenize
from semanno.vocabulary import Concept, Label, Scheme
from semanno.vocabulary.skos import DCTERMS, SKOS, skos_triples

NAMESPACE = "https://w3id.org/semanno/climate#"
SCHEME = Scheme(
    iri=NAMESPACE.removesuffix("#"),
    title="semanno climate vocabulary",
    version="1.0",
    credit="Part of semanno. Model-written and not reviewed by experts; it is not the CCO.",
    licence="https://www.apache.org/licenses/LICENSE-2.0",
)
INDENT = 2
PARENT, RELATED, SLUG = "<~="

_CHINESE_CHARACTER = re.compile("[\u4e00-\u9fff]")
_SLUG = re.compile("[a-z0-9]+(-[a-z0-9]+)*")


@dataclass(frozen=True)
class Entry:
    """One line of an outline. Parents and related concepts go by their preferred English labels."""

    place: str
    english: list[str]
    chinese: list[str]
    parents: list[str]
    related: list[str]
    slug: str

    @property
    def name(self) -> str:
        return self.english[0]


def slug_of(label: str) -> str:
    return "-".join(re.findall("[a-z0-9]+", folded(label).replace("'", "").replace("ø", "o")))


def parse_line(line: str, place: str, parents: list[str]) -> Entry:
    columns = [[item.strip() for item in column.split(";") if item.strip()] for column in line.split("|")]
    english, chinese, links, *surplus = columns + [[]] * (3 - len(columns))
    if not english or surplus:
        raise SemannoError(f"{place}: write the line as 'English labels | Chinese labels | links'.")
    if not chinese or not _CHINESE_CHARACTER.search(chinese[0]):
        raise SemannoError(f"{place}: {english[0]!r} has no Chinese label. Add one after '|'.")
    targets: dict[str, list[str]] = {PARENT: [*parents], RELATED: [], SLUG: []}
    for link in links:
        if link[0] not in targets:
            raise SemannoError(f"{place}: start {link!r} with one of {' '.join(targets)}.")
        targets[link[0]].append(link[1:].strip())
    slug = " ".join(targets[SLUG]) or slug_of(english[0])
    if not _SLUG.fullmatch(slug):
        raise SemannoError(f"{place}: {slug!r} is no slug. Give one such as '= sea-ice'.")
    return Entry(place, english, chinese, targets[PARENT], targets[RELATED], slug)


def read_outline(path: Path) -> Iterator[Entry]:
    trail: list[str] = []
    for number, line in enumerate(path.read_text(encoding="utf-8").splitlines(), 1):
        if not line.strip() or line.lstrip().startswith("#"):
            continue
        place = f"{path.name}:{number}"
        depth, stray_spaces = divmod(len(line) - len(line.lstrip()), INDENT)
        if stray_spaces or depth > len(trail):
            raise SemannoError(f"{place}: indent by {INDENT} spaces more than the parent.")
        entry = parse_line(line, place, parents=trail[:depth][-1:])
        trail[depth:] = [entry.name]
        yield entry


def matched_form(label: str) -> tuple[str, ...]:
    """Labels that differ only in case, number, hyphens or spelling are one label to the annotator."""
    return tuple(normal_form(word)[0] for word in tokenize(label).words)


def problems_of(entries: list[Entry]) -> Iterator[str]:
    names = {entry.name for entry in entries}
    label_places: dict[tuple[str, ...], str] = {}
    slug_places: dict[str, str] = {}
    for entry in entries:
        for label in entry.english + entry.chinese:
            form = matched_form(label)
            if form in label_places:
                yield f"{entry.place}: the label {label!r} is already at {label_places[form]}."
            label_places.setdefault(form, entry.place)
        if (first := slug_places.setdefault(entry.slug, entry.place)) != entry.place:
            yield f"{entry.place}: the slug {entry.slug!r} is already at {first}."
        for name in entry.parents + entry.related:
            if name not in names:
                yield f"{entry.place}: no concept has the preferred English label {name!r}."
    try:
        TopologicalSorter({entry.name: entry.parents for entry in entries}).prepare()
    except CycleError as error:
        yield f"These concepts are their own ancestors: {' > '.join(error.args[1])}."


def concepts_of(folder: Path) -> list[Concept]:
    entries = [entry for path in sorted(folder.glob("*.txt")) for entry in read_outline(path)]
    if problems := list(problems_of(entries)):
        raise SemannoError("\n".join(problems))
    iris = {entry.name: NAMESPACE + entry.slug for entry in entries}
    related = defaultdict[str, set[str]](set)
    for entry in entries:
        for name in entry.related:
            related[entry.name].add(iris[name])
            related[name].add(iris[entry.name])
    return [
        Concept(
            iris[entry.name],
            preferred=(Label(entry.name, "en"), Label(entry.chinese[0], "zh")),
            alternative=(
                *(Label(text, "en") for text in entry.english[1:]),
                *(Label(text, "zh") for text in entry.chinese[1:]),
            ),
            broader=tuple(sorted({iris[name] for name in entry.parents})),
            related=tuple(sorted(related[entry.name])),
        )
        for entry in sorted(entries, key=lambda entry: entry.slug)
    ]


def turtle_of(concepts: list[Concept]) -> bytes:
    prefixes = {"skos": SKOS, "dcterms": DCTERMS, "climate": NAMESPACE}
    turtle = serialize(skos_triples(SCHEME, concepts), format=RdfFormat.TURTLE, prefixes=prefixes)
    assert turtle is not None
    return turtle


def main() -> None:
    try:
        concepts = concepts_of(bundled("ontologies") / "climate")
    except SemannoError as error:
        sys.exit(str(error))
    target = bundled("ontologies") / "climate.ttl.gz"
    target.write_bytes(gzip.compress(turtle_of(concepts), mtime=0))
    print(f"{target.name}: {len(concepts):,} concepts")


if __name__ == "__main__":
    main()
