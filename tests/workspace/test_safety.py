"""Every write is all or nothing."""

import random
import subprocess
import sys
import threading
import time

import pytest

from semanno.graph.store import StoredGraph
from semanno.workspace import Workspace
from tests.graph.samples import LINKED, NEURAL, PAPERS, assert_in_step, small_annotator, stored

BATCH = 150
WRITER = f"""
import itertools, sys
from msgspec.structs import replace
from semanno.errors import SemannoError
from semanno.workspace import Workspace
from tests.graph.samples import NEURAL, small_annotator

workspace, annotator = Workspace(sys.argv[1]), small_annotator()

def add():
    first = workspace.counts().papers
    numbers = range(first, first + {BATCH})
    papers = [replace(NEURAL, id=str(n), title=f"Nets {{n}}", identifiers={{}}) for n in numbers]
    workspace.add(papers, annotator=annotator)
"""


@pytest.fixture
def writer(filled, pytestconfig):
    def start(code):
        command = [sys.executable, "-c", WRITER + code, filled.folder]
        return subprocess.Popen(command, stdout=subprocess.PIPE, text=True, cwd=pytestconfig.rootpath)

    return start


def generations(workspace):
    return sorted(path.name for path in (workspace.folder / "graph").iterdir())


def test_a_kill_at_any_moment_loses_nothing(filled, add, writer):
    moments = random.Random(1)
    for _ in range(6):
        before = filled.counts().papers
        with writer("while True: add(); print(flush=True)") as process:
            assert process.stdout.readline()
            time.sleep(moments.uniform(0, 0.4))
            process.kill()
        added = filled.counts().papers - before
        assert (added % BATCH, added >= BATCH) == (0, True)
        assert_in_step(filled)
    filled.remove("linked")
    assert generations(filled) == [filled.settings().generation]


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no limit on the size of a process's files.")
def test_a_failing_disk_changes_nothing(filled, writer):
    """The size that a file may reach grows until the write succeeds, so each of its stages fails in turn."""
    before = stored(filled)
    code = """
import resource
for kilobytes in itertools.count(40, 40):
    resource.setrlimit(resource.RLIMIT_FSIZE, (kilobytes * 1024, resource.RLIM_INFINITY))
    try:
        add()
        break
    except SemannoError as error:
        print(error, flush=True)
        assert workspace.counts().papers == 3
"""
    with writer(code) as process:
        errors = process.stdout.read().splitlines()
    assert process.returncode == 0
    assert all("Nothing was changed" in error for error in errors)
    assert {"catalogue.sqlite" in error for error in errors} == {True, False}
    assert_in_step(filled)
    assert filled.counts().papers == len(PAPERS) + BATCH
    assert {quad for quad in before if "/paper/" in quad.subject.value} < stored(filled)
    assert len(generations(filled)) == 1


def test_an_error_in_the_input_changes_nothing(workspace, add):
    def papers():
        yield NEURAL
        raise KeyboardInterrupt

    add(LINKED)
    with pytest.raises(KeyboardInterrupt):
        workspace.add(papers(), annotator=small_annotator())
    assert workspace.counts().papers == 1


def test_a_second_writer_waits_and_a_reader_does_not(workspace, add):
    add(PAPERS[2])
    waiting = threading.Event()
    second = Workspace(workspace.folder, on_wait=waiting.set)
    thread = threading.Thread(target=lambda: second.add([NEURAL], annotator=small_annotator()))

    def papers():
        yield LINKED
        thread.start()
        assert waiting.wait(60)
        assert len(second.query("SELECT * { ?p a sioc:Post }")) == 1

    workspace.add(papers(), annotator=small_annotator())
    thread.join()
    assert workspace.counts().papers == 3
    assert_in_step(workspace)


def test_a_generation_stays_as_long_as_it_is_read(filled):
    before = stored(filled)
    (filled.folder / "graph" / "notes").mkdir()
    with filled.snapshot() as snapshot:
        filled.remove("linked")
        assert set(StoredGraph(snapshot.generation).store) == before
    filled.remove("neural")
    assert generations(filled) == [filled.settings().generation, "notes"]
