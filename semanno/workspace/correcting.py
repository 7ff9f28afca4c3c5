"""What people say of the machine's topics. It is stored apart from them, so annotating again keeps it."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from datetime import UTC, datetime
from functools import cached_property

import msgspec
from msgspec.structs import replace

from semanno.errors import SemannoError
from semanno.graph.resources import Annotations, Verdict
from semanno.papers import Paper
from semanno.papers.records import paper_record
from semanno.vocabulary import Vocabulary
from semanno.vocabulary.concept import one_line
from semanno.workspace.catalogue import Catalogue
from semanno.workspace.changes import Changes
from semanno.workspace.shelf import Shelf, UnknownNameError
from semanno.workspace.topics import Corrections, annotations_of

LONGEST_NAME = 200


class Correcting:
    """One paper's topics, each given by its IRI or a label."""

    def __init__(self, catalogue: Catalogue, changes: Changes, paper: int, vocabulary: str | None) -> None:
        self._catalogue = catalogue
        self._paper = paper
        self._annotations = annotations_of(catalogue, paper)
        if vocabulary:
            scheme = _scheme_named(catalogue, vocabulary)
            self._annotations = [each for each in self._annotations if each.scheme == scheme]
        if not self._annotations:
            raise SemannoError(
                f"The paper is not annotated with {vocabulary or 'any vocabulary'}. Add it again with that."
            )
        changes.note_paper(paper)

    def apply(self, *, accept: Sequence[str], reject: Sequence[str], undo: Sequence[str], by: str) -> None:
        if len(by := one_line(by)) > LONGEST_NAME:
            raise SemannoError(f"A corrector's name may have up to {LONGEST_NAME} characters.")
        accepted, rejected, undone = (self._found(topics) for topics in (accept, reject, undo))
        if both := accepted.keys() & rejected.keys():
            raise SemannoError(f"{min(both)[1]} cannot be both accepted and rejected.")
        self._catalogue.execute_many(
            "DELETE FROM correction WHERE paper = ? AND scheme = ? AND concept = ?",
            [(self._paper, *topic) for topic in undone],
        )
        verdicts: dict[tuple[str, str], Verdict] = dict.fromkeys(rejected, "rejected")
        verdicts |= {topic: "accepted" if suggested else "added" for topic, suggested in accepted.items()}
        now = f"{datetime.now(UTC):%Y-%m-%dT%H:%M:%SZ}"
        self._catalogue.execute_many(
            "REPLACE INTO correction VALUES (?, ?, ?, ?, ?, ?, 0)",
            [(self._paper, *topic, verdict, by, now) for topic, verdict in verdicts.items()],
        )

    def _found(self, topics: Sequence[str]) -> dict[tuple[str, str], bool]:
        """Each scheme and concept, and whether the machine suggested it."""
        return {
            (each.scheme, concept): any(topic.iri == concept for topic in each.topics)
            for name in topics
            for each, concept in self._meanings(name)
        }

    def _meanings(self, name: str) -> list[tuple[Annotations, str]]:
        """The paper's own topics come first: that settles homonyms, and needs no vocabulary to be loaded."""
        own = [(each, iri) for each in self._annotations for iri in _named_in(each, name)]
        found = own or [
            (each, vocabulary.concept(name).iri)
            for each, vocabulary in zip(self._annotations, self._vocabularies, strict=True)
            if vocabulary.named(name)
        ]
        if len(iris := sorted({iri for _, iri in found})) > 1:
            raise SemannoError(f"{name!r} names several concepts. Give one of {', '.join(iris)}.")
        return found or [(self._annotations[0], self._vocabularies[0].concept(name).iri)]  # It suggests some.

    @cached_property
    def _vocabularies(self) -> list[Vocabulary]:
        return [Shelf(self._catalogue).vocabulary(each.scheme) for each in self._annotations]


def follow(catalogue: Catalogue, vocabulary: Vocabulary, heirs: Mapping[str, str]) -> None:
    """Pass corrections on to the concepts of a new version. Where there is none, they wait for its return."""
    scheme, these = vocabulary.scheme.iri, "WHERE scheme = ? AND concept = ?"
    for concept in catalogue.column("SELECT DISTINCT concept FROM correction WHERE scheme = ?", scheme):
        if (heir := heirs.get(concept, concept)) in vocabulary.numbers:
            catalogue.execute(
                f"UPDATE OR IGNORE correction SET concept = ?, idle = 0 {these}", (heir, scheme, concept)
            )
        if concept not in vocabulary.numbers:
            catalogue.execute(f"UPDATE correction SET idle = 1 {these}", (scheme, concept))


def training_papers(catalogue: Catalogue, vocabulary: str | None) -> Iterator[Paper]:
    wanted = vocabulary and _scheme_named(catalogue, vocabulary)
    topics: dict[int, dict[str, None]] = {}
    for (paper, scheme), corrections in Corrections(catalogue).by_paper_and_scheme.items():
        for each in corrections:
            if each.verdict != "rejected" and (not wanted or scheme == wanted):
                topics.setdefault(paper, {})[each.concept] = None
    for paper, concepts in topics.items():
        yield replace(catalogue.paper(paper), topics=tuple(concepts))


def training_file(papers: Iterable[Paper]) -> bytes:
    """JSON Lines, as `vocab train` reads them."""
    return msgspec.json.Encoder().encode_lines(map(paper_record, papers))


def _named_in(annotations: Annotations, name: str) -> set[str]:
    suggested = {topic.iri for topic in annotations.topics if name in (topic.iri, topic.label)}
    suggested |= {name} & set(annotations.broader)
    return suggested | {each.concept for each in annotations.corrections if each.concept == name}


def _scheme_named(catalogue: Catalogue, name: str) -> str:
    shelf = Shelf(catalogue)
    if entry := shelf.named(name):
        return entry.scheme.iri
    known = ", ".join(each.name for each in shelf.entries()) or "none"
    raise UnknownNameError(f"No stored paper is annotated with {name!r}. The workspace has: {known}.")
