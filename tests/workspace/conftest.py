import pytest

from semanno.workspace import Workspace
from tests.graph.samples import PAPERS, assert_in_step, small_annotator


@pytest.fixture
def workspace(tmp_path):
    """Where the `semanno` fixture's commands look for one."""
    return Workspace(tmp_path / "semanno-data")


@pytest.fixture
def add(workspace):
    def run(*papers, annotator=None):
        result = workspace.add(papers, annotator=annotator or small_annotator())
        assert_in_step(workspace)
        return result

    return run


@pytest.fixture
def filled(workspace, add):
    add(*PAPERS)
    return workspace
