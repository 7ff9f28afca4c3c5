import os
import re
import subprocess
import sys
from contextlib import contextmanager

import pytest

from semanno.workspace import Workspace
from tests.graph.samples import CROPS, FIELDS, PAPERS, small_annotator


@pytest.fixture(scope="session")
def serving(tmp_path_factory):
    """Runs `semanno serve` on a new workspace with the sample papers, and gives its URL and the workspace."""

    @contextmanager
    def start(*options, secret=""):
        workspace = Workspace(tmp_path_factory.mktemp("served"))
        workspace.add(PAPERS[:1], annotator=small_annotator(CROPS))
        workspace.add(PAPERS, annotator=small_annotator())
        command = [sys.executable, "-m", "semanno", "serve", "--port", "0", "--vocab", FIELDS, *options]
        environment = os.environ | {"SEMANNO_WORKSPACE": str(workspace.folder), "SEMANNO_SECRET": secret}
        with subprocess.Popen(command, stderr=subprocess.PIPE, text=True, env=environment) as process:
            try:
                said = ""
                while not (url := re.search(r"Serving on (\S+)", said)):
                    line = process.stderr.readline()
                    assert line, said
                    said += line
                yield url[1], workspace
            finally:
                process.terminate()
            assert "Traceback" not in process.stderr.read()

    return start


@pytest.fixture(scope="session")
def url(serving):
    """A private service that no test writes to."""
    with serving("--licence", "https://example.org/licence", "--query-seconds", "3") as (address, _):
        yield address
