"""The running service against its OpenAPI file. Set EXAMPLES for a longer run."""

import os
import socket
import subprocess
import sys

import pytest

from semanno.categories import Category, Examples, Trainer
from tests.graph.samples import PAPERS, small_annotator
from tests.web.test_review_access import SECRET

# Most requests name what the workspace has, so that they get past the look-up.
SETTINGS = """
[dictionaries.vocabularies]
values = ["fields", "crops"]
[dictionaries.names]
values = ["fields", "tracks"]
[parameters]
"path.name" = { dictionary = "names", probability = 0.9 }
"query.vocab[*]" = { dictionary = "vocabularies", probability = 0.9 }
[checks.negative_data_rejection]
expected-statuses = ["4xx"]
"""
CHECKS = (
    "not_a_server_error,status_code_conformance,content_type_conformance,response_schema_conformance,"
    "negative_data_rejection"
)
EXAMPLES = os.environ.get("EXAMPLES")


def add_categories(workspace):
    examples = Examples.of([Category("Crops", "wheat and rice"), Category("Web", "linked data")])
    workspace.save_classifier("tracks", Trainer(examples).train("tracks"))
    workspace.add(PAPERS, annotator=small_annotator(), categories=["tracks"])


def check(url, folder, *options):
    """It runs in `folder`, where it leaves its files."""
    (folder / "schemathesis.toml").write_text(SETTINGS)
    command = [sys.executable, "-m", "schemathesis.cli", "run", f"{url}openapi.json", "--checks", CHECKS]
    command += ["--seed", "1", "--max-examples", EXAMPLES or "8", "--generation-database", "none"]
    command += ["--phases", "examples,coverage,fuzzing" if EXAMPLES else "examples,fuzzing", *options]
    result = subprocess.run(command, cwd=folder, capture_output=True, encoding="utf-8")
    assert result.returncode == 0, result.stdout + result.stderr
    assert "Tested: 12" in result.stdout


@pytest.fixture(scope="module")
def public(serving):
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = str(probe.getsockname()[1])
    options = ("--port", port, "--public-url", f"http://127.0.0.1:{port}/")
    with serving(*options, secret=SECRET) as (url, workspace):
        add_categories(workspace)
        yield url


def test_in_private(serving, tmp_path):
    with serving() as (url, workspace):
        add_categories(workspace)
        check(url, tmp_path)


def test_in_public_as_a_visitor(public, tmp_path):
    check(public, tmp_path)


def test_in_public_with_the_secret(public, tmp_path):
    check(public, tmp_path, "--header", f"Authorization: Bearer {SECRET}")
