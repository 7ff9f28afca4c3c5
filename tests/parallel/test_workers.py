import os
import shutil
import subprocess
import time
from contextlib import nullcontext
from itertools import count, islice

import psutil
import pytest
from click.testing import CliRunner
from hypothesis import given
from hypothesis import strategies as st

from semanno import Annotator, Paper, SemannoError, Trainer, Workers, load_vocabulary
from semanno.categories import Examples
from semanno.cli import main
from semanno.parallel.parcel import Parcel
from semanno.parallel.pieces import pieces
from semanno.text.model import TOKENIZER_FILE, Model
from tests.parallel import corpus
from tests.parallel.processes import running, started, until

PAPERS = corpus.papers(900)


@pytest.fixture(scope="module")
def workers():
    with started(Workers(2)) as two:
        yield two


@given(st.lists(st.builds(Paper, title=st.text(), abstract=st.none() | st.text()), max_size=5))
def test_any_papers_travel_unchanged(workers, papers):
    assert list(workers.stream(list, papers)) == papers


@pytest.mark.parametrize(
    ("options", "size"),
    [
        ({}, 900),
        ({"vocabulary": "climate", "top": 3, "language": "zh", "broader": "all"}, 500),
        ({"method": "cco", "without": ["levenshtein"]}, 500),
        ({"encoder": "Xenova/all-MiniLM-L6-v2", "vocabulary": "climate"}, 5),
    ],
)
def test_workers_find_what_one_process_does(workers, options, size):
    annotator = Annotator(**options)
    assert list(workers.stream(annotator.stream, PAPERS[:size])) == list(annotator.stream(PAPERS[:size]))


@pytest.mark.parametrize("results", [[0.5, "7"], [None, 2007], [("a", PAPERS[0])], [PAPERS[0], 1], []])
def test_other_results_travel_unchanged_too(workers, results):
    assert list(workers.stream(lambda _: results, PAPERS[:1])) == results


def test_heavy_work_goes_to_workers_after_its_first_item(monkeypatch):
    monkeypatch.setattr("semanno.parallel.workers._LIGHT_SECONDS", 0)
    with Workers(2) as workers:
        here = [process == os.getpid() for process in workers.map(lambda _: os.getpid(), range(3))]
    assert here == [True, False, False]
    assert list(workers.map(lambda _: os.getpid(), range(3))) == [os.getpid()] * 3


def test_workers_classify(workers):
    classifier = Trainer(Examples.of(PAPERS[:200]), method="terms").train("tracks")
    assert list(workers.stream(classifier.predict, PAPERS)) == list(classifier.predict(PAPERS))
    assert list(workers.spread(classifier).stream(PAPERS)) == list(classifier.stream(PAPERS))


def test_results_keep_their_order_and_little_is_read_ahead(workers):
    numbers = count()
    results = workers.map(lambda number: time.sleep(0.1 * (number % 3 == 0)) or number, numbers)
    assert list(islice(results, 10)) == list(range(10))
    assert next(numbers) < 25


def test_by_default_only_long_work_leaves_this_process(monkeypatch):
    monkeypatch.setattr("loky.cpu_count", lambda: 2)
    with Workers() as workers:
        assert set(workers.map(lambda _: os.getpid(), range(3))) == {os.getpid()}
        done = workers.map(lambda number: time.sleep(0.05) or (number, os.getpid()), count())
        for expected, (number, process) in enumerate(done):
            assert number == expected
            if process != os.getpid():
                break


def test_a_workers_error_and_its_death_are_told_plainly():
    with started(Workers(2)) as workers:
        with pytest.raises(SemannoError, match="no vocabulary"):
            list(workers.map(load_vocabulary, ["nonsense"]))
        with pytest.raises(SemannoError, match="worker process ended"):
            list(workers.map(os._exit, [1]))


def test_a_parcel_needs_none_of_the_senders_files(tmp_path, monkeypatch):
    (model := tmp_path / "sender/model").mkdir(parents=True)
    for file in (Model().file(TOKENIZER_FILE), Model().weights):
        shutil.copy(file, model)
    (words := tmp_path / "words.csv").write_text("label\nlinked data\ndrought\ncryptography\n")
    annotator = Annotator(words, encoder=model, top=2)
    expected, parcel = list(annotator.stream(PAPERS[:2])), Parcel.of(annotator.stream)
    shutil.rmtree(tmp_path / "sender")
    monkeypatch.setenv("SEMANNO_CACHE", str(tmp_path / "empty"))
    assert list(parcel.opened_in(tmp_path / "receiver")(PAPERS[:2])) == expected
    assert not (tmp_path / "empty").exists()


@pytest.fixture
def command(workers, tmp_path, monkeypatch):
    """The command line in this process. With two jobs its workers have started, as in a long run."""

    def run(*arguments):
        result = CliRunner().invoke(main, list(map(str, arguments)))
        assert result.exit_code == 0, result.output
        return result.stdout

    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("signal.signal", lambda *_: None)
    monkeypatch.setattr("semanno.cli.workers_option.tune_process", lambda: None)
    monkeypatch.setattr(
        "semanno.cli.workers_option.Workers",
        lambda jobs, **_: nullcontext(workers) if jobs == 2 else Workers(1),
    )
    corpus.saved(tmp_path / "papers.jsonl", len(PAPERS))
    return run


@pytest.mark.parametrize("name", ["out.jsonl.gz", "out.ttl", "out.jsonld", "out.csv", "out.parquet"])
def test_the_output_is_the_same_for_any_number_of_jobs(command, tmp_path, name):
    assert len(list(pieces(PAPERS))) > 1
    for jobs in (1, 2):
        command("annotate", "papers.jsonl", "--jobs", jobs, "-o", f"{jobs}-{name}")
    assert (tmp_path / f"1-{name}").read_bytes() == (tmp_path / f"2-{name}").read_bytes()


def test_add_stores_the_same_with_any_number_of_jobs(command):
    for jobs in (1, 2):
        command("add", "papers.jsonl", "--vocab", "climate", "-j", jobs, "-w", jobs)
    one, two = (command("export", "--evidence", "-w", jobs) for jobs in (1, 2))
    assert one == two
    assert "sioc:topic" in one


def test_a_long_command_gives_the_same_with_workers_of_its_own(semanno, annotator, tmp_path):
    corpus.saved(tmp_path / "papers.jsonl", 8000)
    one, three = (semanno("annotate", "papers.jsonl", "--format", "jsonl", "-j", jobs) for jobs in (1, 3))
    assert (three.returncode, three.stdout.count("\n")) == (0, 8000)
    assert one.stdout == three.stdout


@pytest.mark.usefixtures("annotator")
@pytest.mark.parametrize("ending", ["kill", "terminate"])
def test_workers_end_with_the_command(tmp_path, ending):
    content = corpus.saved(tmp_path / "papers.jsonl", 2000).read_bytes()
    arguments = ("annotate", "-", "--jobs", 2, "-o", tmp_path / "out.jsonl")
    with running(
        "semanno", *arguments, stdin=subprocess.PIPE, env=os.environ | {"TMPDIR": str(tmp_path)}
    ) as command:
        command.stdin.write(content)
        command.stdin.flush()
        parent = psutil.Process(command.pid)
        until(lambda: any("popen_loky" in " ".join(child.cmdline()) for child in parent.children()))
        children = parent.children()
        getattr(command, ending)()
        command.wait()

    def has_ended(child):
        return not child.is_running() or child.status() == psutil.STATUS_ZOMBIE

    until(lambda: all(map(has_ended, children)))
    left = {path.suffix for path in tmp_path.iterdir() if path.name != "papers.jsonl"}
    assert left == ({".draft"} if ending == "kill" else set())
