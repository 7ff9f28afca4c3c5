"""Papers that are annotated elsewhere: in other processes, or before they are added."""

from types import SimpleNamespace

import pytest
from msgspec.structs import replace

from semanno.annotate import Annotator
from semanno.annotate.together import annotate_together
from semanno.errors import SemannoError
from semanno.papers import Paper
from semanno.workspace import Workspace
from tests.graph.samples import CROPS, FIELDS, LINKED, NEURAL, PAPERS, exported, small_annotator, stored
from tests.workspace.test_vocabularies import INDEXED, classifier

OTHER_VENUE = replace(LINKED, id="twin", source="bibtex", venue="The Journal of Wholly Invented Results")
LONGER_TITLE = Paper(id="x", source="ris", doi=LINKED.doi, title=f"{LINKED.title} with neural networks")


class Spy(list):
    """A `spread` that reads all its input ahead, and notes the vocabulary and the number of papers."""

    def __call__(self, annotator):
        def stream(papers):
            papers = list(papers)
            self.append((annotator.run.vocabulary, len(papers)))
            return annotator.stream(papers)

        return SimpleNamespace(vocabulary=annotator.vocabulary, run=annotator.run, stream=stream)


@pytest.fixture
def elsewhere(tmp_path):
    return Workspace(tmp_path / "elsewhere")


def load(workspace, annotators, papers, **options):
    vocabularies = [each.vocabulary for each in annotators]
    return workspace.add_annotated(
        annotate_together(annotators, papers), vocabularies=vocabularies, **options
    )


def test_spread_wraps_classifiers_and_catching_up_too(workspace):
    workspace.save_classifier("tracks", classifier("data", "networks"))
    workspace.add(PAPERS, annotator=Spy()(small_annotator()), categories="tracks", spread=(spy := Spy()))
    workspace.add([LONGER_TITLE], annotator=small_annotator(CROPS), spread=spy)
    assert spy[:3] == [("fields", 3), ("tracks", 3), ("crops", 1)]
    assert sorted(spy[3:]) == [("fields", 1), ("tracks", 1)]


@pytest.mark.parametrize(("more", "again"), [([], 0), ([OTHER_VENUE, NEURAL], 0), ([LONGER_TITLE], 1)])
def test_only_merged_text_is_annotated_again(workspace, elsewhere, more, again):
    for each in (workspace, elsewhere):
        each.save_classifier("tracks", classifier("data", "networks"))
    annotators = [small_annotator(), small_annotator(CROPS), elsewhere.classifier("tracks")]
    for annotated in (again * 3, 0):
        added = elsewhere.add(PAPERS + more, annotator=annotators)
        assert load(workspace, annotators, PAPERS + more, spread=(spy := Spy())) == added
        assert sum(count for _, count in spy) == annotated
        assert exported(workspace, evidence=True) == exported(elsewhere, evidence=True)
        assert stored(workspace) == stored(elsewhere)


def test_a_classifier_must_be_the_workspaces_own(workspace):
    theirs = [classifier("data", "networks").named("tracks")]
    with pytest.raises(SemannoError, match=r"no classifier tracks.*categories import tracks"):
        load(workspace, theirs, PAPERS)
    workspace.save_classifier("tracks", classifier("data", "crops"))
    with pytest.raises(SemannoError, match="another classifier tracks"):
        load(workspace, theirs, PAPERS)
    assert workspace.counts().papers == 0


def test_a_training_is_never_replaced_by_another(workspace, elsewhere):
    elsewhere.vocabularies.add("fields", FIELDS)
    elsewhere.vocabularies.train("fields", INDEXED)
    trained = [elsewhere.annotator("fields")]
    assert (
        load(elsewhere, trained, [*PAPERS, LONGER_TITLE]).added == load(workspace, trained, PAPERS).added == 3
    )
    with pytest.raises(SemannoError, match="lacks the training"):
        load(workspace, trained, [LONGER_TITLE])
    workspace.vocabularies.train("fields", INDEXED[1:])
    with pytest.raises(SemannoError, match="another training of fields"):
        load(workspace, trained, PAPERS)


def test_topics_that_ignore_the_workspaces_rules_are_refused(workspace):
    workspace.vocabularies.add("fields", FIELDS)
    workspace.vocabularies.add_rule("fields", "exclude-concept", "linked data")
    with pytest.raises(SemannoError, match="its own version"):
        load(workspace, [small_annotator()], PAPERS)


def test_results_must_fit_each_other_and_the_vocabularies(workspace):
    results = [small_annotator().annotate(LINKED), Annotator(FIELDS, top=1).annotate(NEURAL)]
    with pytest.raises(SemannoError, match="'neural' was annotated with other"):
        workspace.add_annotated(results, vocabularies=[small_annotator().vocabulary])
    with pytest.raises(SemannoError, match="not among `vocabularies`"):
        workspace.add_annotated(results, vocabularies=[small_annotator(CROPS).vocabulary])
    assert not workspace.exists()
