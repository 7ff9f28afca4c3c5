"""The part of the model that is learnt from words: vectors, associations and each concept's priors."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np
from msgspec.structs import replace
from scipy.sparse import csr_array, diags_array, vstack

from scripts.cso_model import corpus
from scripts.cso_model.embedding import Texts, train_embedding
from semanno.annotate import Annotator
from semanno.annotate.acronyms import with_defined_acronyms
from semanno.annotate.batch import ABSTRACT, FIRST_KEYWORD, TITLE, Batch
from semanno.annotate.batching import batches
from semanno.annotate.cso.model import CsoModel, Layer
from semanno.annotate.mentions import find_mentions, without_lookalikes
from semanno.annotate.terms import TermFinder, TermIndex, bag_of
from semanno.papers import Paper
from semanno.text.arrays import Values, Vectors, strongest
from semanno.vocabulary import Vocabulary, load_vocabulary, supplement
from semanno.vocabulary.cso import topic_iri
from semanno.vocabulary.loading import PUBLISHED_CSO

_LEAST_PAPERS = 5
_MOST_PAIRS = 36_000
_CONCEPTS_PER_TERM = 10
_LEAST_SHARE = 0.02
_FIELD_AS_TOPIC = 0.2
_BESIDE_STATED = 0.5
_OFF_TOPIC_WEIGHT = 2
_NOT_COMPUTING_WEIGHT = 15


@dataclass(frozen=True)
class Naming:
    """Papers by the concepts that they name, other than within a longer label."""

    in_title: csr_array
    in_abstract: csr_array
    in_keyword: csr_array
    as_keyword: csr_array


def batches_of(annotator: Annotator, papers: Sequence[Paper]) -> Iterator[Batch]:
    return map(annotator.batch, batches(papers))


def naming(annotator: Annotator, papers: Sequence[Paper]) -> Naming:
    compiled, parts = annotator.method.compiled, []
    for batch in batches_of(annotator, papers):
        found = without_lookalikes(find_mentions(batch, compiled.labels), batch, compiled.labels)
        found = with_defined_acronyms(found, batch, compiled)
        found = found[~found.is_nested()]
        roles, shape = batch.role_of(found.starts), (batch.size, len(compiled.vectors))
        cells = batch.paper_of(found.starts), compiled.labels.concepts[found.senses]
        kinds = roles == TITLE, roles == ABSTRACT, roles >= FIRST_KEYWORD, found.fills_keyword(batch)
        parts.append([csr_array((kind, cells), shape=shape) > 0 for kind in kinds])
    return Naming(*(csr_array(vstack(each), dtype=np.float32) for each in zip(*parts, strict=True)))


def term_index(annotator: Annotator, papers: Sequence[Paper]) -> TermIndex:
    """Common English words are terms too, so that a text on cooking is known for one."""
    lexicon = annotator.method.compiled.lexicon
    english = [form for form, weight in zip(lexicon.forms, lexicon.weights, strict=False) if weight]
    return TermIndex.of(
        batches_of(annotator, papers),
        batches_of(annotator, papers),
        least_documents=_LEAST_PAPERS,
        most_pairs=_MOST_PAIRS,
        also=english,
    )


def learn_words(
    annotator: Annotator,
    terms: TermIndex,
    papers: Sequence[Paper],
    off_topic: Sequence[Paper],
    guessed: csr_array | None = None,
) -> CsoModel:
    """A model without its network. `guessed` has the main topics that an earlier model found in the papers.

    A title, an abstract and the two together each learn the topics of the whole paper.
    """
    vocabulary, everything = annotator.vocabulary, [*papers, *off_topic]
    named, shape = naming(annotator, papers), (len(everything), len(vocabulary))
    topics = (named.as_keyword + 0.5 * named.in_keyword).maximum(0.7 * named.in_title).minimum(1)
    topics = csr_array(topics if guessed is None else (0.5 * topics + guessed).minimum(1))
    subjects = corpus.named_subjects()
    stated = corpus.marked(vocabulary, [subjects.get(paper.id, ()) for paper in papers])
    doubt = np.where(stated.sum(axis=1), _BESIDE_STATED, 1).astype(np.float32)
    topics = csr_array(stated.maximum(diags_array(doubt) @ topics))
    priors, keywords = _priors(annotator, papers, named, topics), named.as_keyword.copy()
    topics.resize(shape)
    keywords.resize(shape)
    fields, weights = _field_targets(vocabulary, papers, named, len(off_topic))

    abstracts = [replace(paper, title="", keywords=()) for paper in everything]
    views = corpus.titles(everything), corpus.without_keywords(everything), abstracts
    bags = [_bags(annotator, terms, view) for view in views]
    texts = Texts(
        *(csr_array(vstack(each)) for each in (bags, [topics] * 3, [keywords] * 3)),
        *(np.tile(each, (3, 1)) for each in (fields, weights)),
    )
    embedding = train_embedding(
        texts, _meanings(annotator, terms), np.array(annotator.method.compiled.vectors)
    )

    field_iris = [vocabulary.iris[number] for number in supplement.fields(vocabulary)]
    in_fields = csr_array(fields[:, :-1]) @ corpus.marked(vocabulary, [[iri] for iri in field_iris])
    return CsoModel(
        terms=terms,
        term_vectors=embedding.term_vectors,
        iris=vocabulary.iris,
        concept_vectors=embedding.concept_vectors,
        keyword_vectors=embedding.keyword_vectors,
        priors=priors,
        associations=_associations(bags[0] + bags[1], topics.maximum(_FIELD_AS_TOPIC * in_fields)),
        fields=field_iris,
        classifiers=Layer(embedding.classifiers),
        features=[],
        hidden=Layer(np.empty(0)),
        output=Layer(np.empty(0)),
    )


def _bags(annotator: Annotator, terms: TermIndex, papers: Sequence[Paper]) -> csr_array:
    finder, size = TermFinder(terms, annotator.method.compiled.lexicon), len(terms.rarity)
    return csr_array(
        vstack([bag_of(finder.cues(each), each, size) for each in batches_of(annotator, papers)])
    )


def _field_targets(
    vocabulary: Vocabulary, papers: Sequence[Paper], named: Naming, off_topic: int
) -> tuple[Values, Values]:
    """Targets and weights, with more rows for the off-topic texts and a last column for computing itself."""
    more_rows, last_column = [(0, off_topic), (0, 0)], [(0, 0), (0, 1)]
    fields, weights = (
        np.pad(each, last_column, constant_values=1)
        for each in corpus.field_targets(vocabulary, papers, named.as_keyword)
    )
    weights = np.pad(weights, more_rows, constant_values=_OFF_TOPIC_WEIGHT)
    weights[len(papers) :, -1] = _NOT_COMPUTING_WEIGHT
    return np.pad(fields, more_rows), weights


def _meanings(annotator: Annotator, terms: TermIndex) -> Vectors:
    """The encoder's vectors of the words. Pairs have none."""
    lexicon = annotator.method.compiled.lexicon
    words = lexicon.look_up(terms.forms).meanings
    return np.pad(lexicon.vectors[words] * lexicon.weights[words, None], [(0, len(terms.pairs)), (0, 0)])


def _associations(bags: csr_array, topics: csr_array) -> csr_array:
    """Drawn towards 0 for a rare term, by about one title's weight."""
    shares = csr_array(diags_array(1 / (bags.sum(axis=0) + 1)) @ (bags.T @ topics))
    shares.data[shares.data < _LEAST_SHARE] = 0
    shares.eliminate_zeros()
    return strongest(shares, _CONCEPTS_PER_TERM)


def _priors(annotator: Annotator, papers: Sequence[Paper], named: Naming, topics: csr_array) -> Vectors:
    def log_ratio(hits: csr_array, chances: csr_array) -> Values:
        """Of each concept's rate to the rate of all, drawn towards 0 where it is rare."""
        seen, hit = chances.sum(axis=0), (hits * chances).sum(axis=0)
        return np.log((hit + 1.5) / (seen * hit.sum() / seen.sum() + 1.5))

    has_keywords = diags_array(np.array([bool(paper.keywords) for paper in papers], np.float32))
    filler = (corpus.HERE / "filler.txt").read_text(encoding="utf-8").splitlines()
    is_filler = np.isin(annotator.vocabulary.iris, [*map(topic_iri, filler)])
    columns = (
        np.log1p(topics.sum(axis=0) * 50_000 / len(papers)),
        np.log1p(named.as_keyword.sum(axis=0) * 50_000 / len(papers)),
        log_ratio(named.as_keyword, has_keywords @ named.in_abstract.maximum(named.in_title)),
        log_ratio(named.in_title, named.in_abstract),
        is_filler,
        ~np.isin(annotator.vocabulary.iris, load_vocabulary(PUBLISHED_CSO).iris),
    )
    return np.column_stack(columns).astype(np.float32)
