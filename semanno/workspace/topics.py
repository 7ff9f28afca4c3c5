"""Reading a stored paper's topics and super-topics: the machine's, and what people have said of them."""

from collections.abc import Iterable, Sequence

import msgspec
from msgspec import Struct

from semanno.annotate.results import AnnotatedPaper, Topic, topic_weight
from semanno.graph.resources import Annotations, Correction
from semanno.vocabulary import Vocabulary
from semanno.vocabulary.supplement import sound_ancestors
from semanno.workspace.catalogue import Catalogue, as_json
from semanno.workspace.latest import Latest
from semanno.workspace.shelf import Shelf


class Scored(Struct, gc=False):
    """A topic without its evidence, which is quicker to decode."""

    iri: str
    score: float
    main: bool = False


class Lineage:
    """A vocabulary's sound ancestors, by IRI."""

    def __init__(self, vocabulary: Vocabulary) -> None:
        self._iris, self._numbers = vocabulary.iris, vocabulary.numbers
        self.ancestors = sound_ancestors(vocabulary)

    def above(self, iris: Iterable[str]) -> list[str]:
        starts, columns = self.ancestors.indptr, self.ancestors.indices
        rows = (columns[starts[row] : starts[row + 1]] for row in map(self._numbers.__getitem__, iris))
        return list(dict.fromkeys(self._iris[number] for row in rows for number in row.tolist()))


decode_topics = msgspec.json.Decoder(list[Topic]).decode
decode_scored = msgspec.json.Decoder(list[Scored]).decode
_decode_iris = msgspec.json.Decoder(list[str]).decode
_lineages = Latest[Lineage](kept=4)


def stored_form(result: AnnotatedPaper) -> tuple[str, str]:
    """The columns `topics` and `broader`."""
    return as_json(result.topics), as_json([above.iri for above in result.broader])


def lineage_of(catalogue: Catalogue, scheme: str) -> Lineage:
    digest = catalogue.value("SELECT digest FROM vocabulary WHERE scheme = ?", scheme)
    return _lineages.get(digest, lambda: Lineage(Shelf(catalogue).vocabulary(scheme)))


def corrected_weights(topics: Iterable[Scored], corrections: Sequence[Correction]) -> dict[str, float]:
    """How much each concept counts in the paper. A person's word is certain."""
    weights = {each.iri: topic_weight(each.score, each.main) for each in topics}
    if not corrections:
        return weights
    rejected = {each.concept for each in corrections if each.verdict == "rejected"}
    certain = {each.concept: 1.0 for each in corrections}
    return {concept: weight for concept, weight in (weights | certain).items() if concept not in rejected}


class Corrections:
    """Those in force for the papers with these numbers, and what they make of the stored annotations."""

    def __init__(self, catalogue: Catalogue, first: int = 0, last: int = 2**62) -> None:
        self._catalogue = catalogue
        self.by_paper_and_scheme: dict[tuple[int, str], list[Correction]] = {}
        for paper, scheme, *said in catalogue.execute(
            "SELECT paper, scheme, concept, verdict, corrector, time FROM correction "
            "WHERE paper BETWEEN ? AND ? AND NOT idle ORDER BY paper, scheme, concept",
            (first, last),
        ):
            self.by_paper_and_scheme.setdefault((paper, scheme), []).append(Correction(*said))

    def of(self, paper: int, scheme: str) -> Sequence[Correction]:
        return self.by_paper_and_scheme.get((paper, scheme), ())

    def annotations(self, paper: int, scheme: str, run: str, topics: str, broader: str) -> Annotations:
        suggested = decode_topics(topics)
        return Annotations(
            scheme, run, suggested, self.broader(paper, scheme, suggested, broader), self.of(paper, scheme)
        )

    def broader(self, paper: int, scheme: str, topics: Sequence[Topic | Scored], stored: str) -> list[str]:
        """A rejected topic takes along what only it led to, and an accepted one brings what is above it."""
        if not (corrections := self.of(paper, scheme)):
            return _decode_iris(stored)
        above = lineage_of(self._catalogue, scheme).above
        rejected = {each.concept for each in corrections if each.verdict == "rejected"}
        accepted = [each.concept for each in corrections if each.concept not in rejected]
        suggested = {topic.iri for topic in topics}
        if not (own := suggested - rejected | set(accepted)):
            return []
        unsupported = set(above(suggested & rejected)).difference(above(own))
        gone = own | rejected | unsupported
        return [iri for iri in dict.fromkeys([*_decode_iris(stored), *above(accepted)]) if iri not in gone]


def annotations_of(catalogue: Catalogue, paper: int) -> list[Annotations]:
    corrections = Corrections(catalogue, paper, paper)
    sql = "SELECT scheme, run, topics, broader FROM annotation WHERE paper = ? ORDER BY scheme"
    return [corrections.annotations(paper, *row) for row in catalogue.execute(sql, [paper]).fetchall()]


def derive_broader(catalogue: Catalogue, run: str, scheme: str) -> None:
    """For a run of the first edition, which did not know fitting super-topics: those of the hierarchy."""
    lineage = lineage_of(catalogue, scheme)

    def broader(topics: str) -> str:
        own = [topic.iri for topic in decode_scored(topics)]
        return as_json([iri for iri in lineage.above(own) if iri not in own])

    catalogue.connection.create_function("broader_of", 1, broader, deterministic=True)
    catalogue.execute("UPDATE annotation SET broader = broader_of(topics) WHERE run = ?", [run])
