"""A real scheduler, and workers with empty caches that may download nothing."""

import json
import os
import subprocess
from contextlib import ExitStack

import pytest
from distributed import Client

from semanno import SemannoError, Shards, Trainer, Workers
from semanno.categories import Examples
from tests.parallel import corpus
from tests.parallel.processes import free_port, is_listening, running, until

LOOPBACK = ("--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0")


class Cluster:
    def __init__(self, folder, stack):
        self.folder, self.stack = folder, stack
        self.scheduler = stack.enter_context(
            running("dask", "scheduler", "--port", port := free_port(), *LOOPBACK)
        )
        until(lambda: is_listening(port))
        self.address = f"tcp://127.0.0.1:{port}"
        self.client = stack.enter_context(Client(self.address, set_as_default=False))

    def worker(self):
        bare = {"SEMANNO_CACHE": "cache", "HF_HOME": "hub", "HF_HUB_CACHE": "hub", "HF_HUB_OFFLINE": "1"}
        options = ("--no-nanny", "--nthreads", 1, "--local-directory", self.folder, *LOOPBACK)
        process = running("dask", "worker", self.address, *options, cwd=self.folder, env=os.environ | bare)
        return self.stack.enter_context(process)


@pytest.fixture
def cluster(tmp_path_factory):
    with ExitStack() as stack:
        yield Cluster(tmp_path_factory.mktemp("cluster"), stack)


def shards_done(folder):
    manifest = folder / "manifest.json"
    return len(json.loads(manifest.read_bytes())["records"]) if manifest.exists() else 0


def test_a_run_outlives_a_killed_worker_and_a_killed_command(cluster, annotator, tmp_path):
    first, second = cluster.worker(), cluster.worker()
    cluster.client.wait_for_workers(2)
    lines = corpus.saved(tmp_path / "papers.jsonl", 6000).read_bytes().splitlines(keepends=True)
    folder = tmp_path / "shards"
    command = ("annotate", "-", "--scheduler", cluster.address, "--shards", folder, "--shard-size", 200)

    with running("semanno", *command, stdin=subprocess.PIPE) as run:
        run.stdin.writelines(lines[:3000])
        until(lambda: shards_done(folder))
        assert all(cluster.client.run(lambda dask_worker: dask_worker.state.executed_count).values())
        first.kill()
        before = shards_done(folder)
        run.stdin.writelines(lines[3000:5500])
        until(lambda: shards_done(folder) > before + 6)
    assert shards_done(folder) < 30

    with running("semanno", *command, stdin=subprocess.PIPE, stderr=subprocess.PIPE) as run:
        run.stdin.writelines(lines[:5900])
        until(lambda: any(name.startswith("semanno") for name in cluster.client.run_on_scheduler(_plugins)))
        second.kill()
        run.stdin.writelines(lines[5900:])
        run.stdin.close()
        assert b"Resuming" in run.stderr.readline()
        assert any(b"The cluster has no worker" in line for line in run.stderr)
        cluster.worker()
        assert run.wait() == 0
    assert list(Shards(folder).results()) == list(annotator.stream(corpus.papers(6000)))
    assert not [name for name in cluster.client.run_on_scheduler(_plugins) if name.startswith("semanno")]
    assert not (cluster.folder / "cache/compiled").exists()


_plugins = lambda dask_scheduler: list(dask_scheduler.worker_plugins)  # noqa: E731 (A lambda travels by value.)


def test_categories_with_a_transformer_run_on_the_cluster(cluster):
    papers = corpus.papers(60, sentences=2)
    classifier = Trainer(Examples.of(papers)).train("tracks")
    with Workers(scheduler=cluster.address, on_wait=cluster.worker) as workers:
        assert list(workers.stream(classifier.predict, papers)) == list(classifier.predict(papers))
    assert not [*cluster.folder.glob("hub/**/*.onnx"), *cluster.folder.glob("cache/**/*.sqlite")]


def test_another_version_and_a_lost_scheduler_are_told_plainly(cluster, monkeypatch):
    def losing_the_scheduler():
        yield 1
        cluster.scheduler.kill()
        yield from range(100_000)

    cluster.worker()
    with Workers(scheduler=cluster.address) as workers:
        with monkeypatch.context() as patched:
            patched.setattr("semanno.parallel.cluster._source_digest", lambda: "older")
            with pytest.raises(SemannoError, match="another version"):
                list(workers.map(abs, [1]))
        with pytest.raises(SemannoError, match="connection to the scheduler"):
            list(workers.map(abs, losing_the_scheduler()))


def test_a_wrong_address_is_told_plainly(semanno, annotator, monkeypatch):
    monkeypatch.setenv("DASK_DISTRIBUTED__COMM__TIMEOUTS__CONNECT", "1s")
    run = semanno("annotate", "--text", "linked data", "--scheduler", f"tcp://127.0.0.1:{free_port()}")
    assert run.returncode == 1
    assert "No Dask scheduler answers" in run.stderr
    assert "Traceback" not in run.stderr
