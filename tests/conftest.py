import subprocess
import sys

import pytest
from hypothesis import settings

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=60)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def annotator():
    """The default annotator. The first use downloads the model and compiles CSO into the user's cache."""
    from semanno.annotate import Annotator

    return Annotator()


@pytest.fixture
def semanno(tmp_path):
    """Run the command line in a process of its own, in an empty folder."""

    def run(*arguments, stdin="", env=None):
        command = [sys.executable, "-m", "semanno", *map(str, arguments)]
        return subprocess.run(
            command, input=stdin, capture_output=True, encoding="utf-8", cwd=tmp_path, env=env
        )

    return run
