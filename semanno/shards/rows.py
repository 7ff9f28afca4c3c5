"""A shard's row: the whole paper, and all that was found in it."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import TYPE_CHECKING, Any, Protocol, runtime_checkable

from msgspec import Struct, defstruct, structs

from semanno.annotate.results import AnnotatedPaper, Combined, Evidence, Result, Run, SuperTopic, Topic
from semanno.annotate.together import Annotates, annotate_together
from semanno.papers import Paper
from semanno.text.vector_cache import confined_to

if TYPE_CHECKING:
    from semanno.categories.results import Prediction

# The labels that came with a paper give way to those that were found.
_COLUMN_OF = {name: name for name in Paper.__struct_fields__} | {
    "topics": "given_topics",
    "categories": "given_categories",
}


@runtime_checkable
class Predicts(Protocol):
    def predict(self, papers: Iterable[Paper]) -> Iterator["Prediction"]: ...

    def as_topics(self, prediction: "Prediction") -> AnnotatedPaper: ...


class _Topic(Struct, gc=False):
    iri: str
    label: str
    score: float
    named: bool
    evidence: list[Evidence]
    main: bool = False
    vocabulary: str | None = None
    """Only where there are several."""


class _SuperTopic(Struct, gc=False):
    iri: str
    label: str
    vocabulary: str | None = None


class _Category(Struct):
    label: str
    score: float
    terms: list[str]


_PAPER_FIELDS = [(_COLUMN_OF[field.name], field.type) for field in structs.fields(Paper)]
Row = defstruct("Row", [*_PAPER_FIELDS, ("topics", list[_Topic]), ("broader", list[_SuperTopic])], gc=False)
PredictedRow = defstruct(
    "PredictedRow",
    [("categories", list[_Category]), ("scores", dict[str, float]), ("flagged", bool)],
    bases=(Row,),
)


def row_type(annotators: Sequence[Annotates]) -> type[Struct]:
    return PredictedRow if _lone_classifier(annotators) else Row


def packed_rows(annotators: Sequence[Annotates], pack: Callable[..., Any], papers: Iterable[Paper]) -> Any:
    """A row has the keys of `read`'s record and of `annotate`'s, and any of `predict`'s."""
    if classifier := _lone_classifier(annotators):
        with confined_to(None):  # Millions of vectors would fill the cache, and the shards keep the results.
            rows = [_row(classifier.as_topics(each)) | each.record() for each in classifier.predict(papers)]
    else:
        rows = list(map(_row, annotate_together(annotators, papers)))
    return pack(rows, row_type(annotators))


def result_of(row: Any, runs: Sequence[Run]) -> Result:
    paper = Paper(**{name: getattr(row, column) for name, column in _COLUMN_OF.items()})
    parts = tuple(_part(row, paper, run) for run in runs)
    return parts[0] if len(parts) == 1 else Combined(parts)


def _lone_classifier(annotators: Sequence[Annotates]) -> Predicts | None:
    return annotators[0] if len(annotators) == 1 and isinstance(annotators[0], Predicts) else None


def _row(result: Result) -> dict[str, object]:
    return dict(zip(_COLUMN_OF.values(), structs.astuple(result.paper), strict=True)) | result.record()


def _part(row: Any, paper: Paper, run: Run) -> AnnotatedPaper:
    own = (None, run.vocabulary)
    topics = [
        Topic(t.iri, t.label, t.score, t.named, t.evidence, t.main) for t in row.topics if t.vocabulary in own
    ]
    broader = [SuperTopic(above.iri, above.label) for above in row.broader if above.vocabulary in own]
    return AnnotatedPaper(paper, topics, broader, run)
