"""Getting the model: once from the hub, from a folder, or not at all."""

import os
import shutil
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer
from pathlib import Path

import pytest

from semanno.folders import cache_folder
from semanno.text.model import TOKENIZER_FILE, WEIGHTS_FILE, Model

SKOS = '@prefix : <http://www.w3.org/2004/02/skos/core#> . <urn:bees> a :Concept ; :prefLabel "bees" .'


@pytest.fixture
def dead_hub(tmp_path):
    """An environment whose hub is a local server that has nothing, and the requests that it gets."""
    requests = []

    class Nothing(BaseHTTPRequestHandler):
        def do_HEAD(self):
            requests.append(self.path)
            self.send_error(404)

        def do_GET(self):
            self.do_HEAD()

    (tmp_path / "bees.ttl").write_text(SKOS)
    with HTTPServer(("127.0.0.1", 0), Nothing) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        hub = {
            "HF_ENDPOINT": f"http://127.0.0.1:{server.server_port}",
            "SEMANNO_CACHE": str(tmp_path / "cache"),
        }
        yield os.environ | hub | {"SEMANNO_MODEL": ""}, requests
        server.shutdown()


def test_without_the_model_the_message_says_what_to_do(semanno, dead_hub, tmp_path):
    environment, _ = dead_hub
    run = semanno(
        "annotate",
        "--text",
        "bees",
        "--vocab",
        "bees.ttl",
        env=environment | {"HF_HUB_CACHE": str(tmp_path / "hub")},
    )
    assert run.returncode == 1
    assert "could not be downloaded" in run.stderr
    assert "--model FOLDER" in run.stderr
    assert "Traceback" not in run.stderr


def test_once_downloaded_nothing_is_requested(semanno, annotator, dead_hub, tmp_path):
    environment, requests = dead_hub
    shutil.copytree(cache_folder("words"), tmp_path / "cache/words")
    run = semanno("annotate", "--text", "Honey bees", "--vocab", "bees.ttl", env=environment)
    assert '"bees"' in run.stdout
    assert requests == []


def test_a_local_folder_serves_instead(semanno, dead_hub, tmp_path):
    environment, requests = dead_hub
    (tmp_path / "model").mkdir()
    for name in (TOKENIZER_FILE, WEIGHTS_FILE):
        shutil.copy(Model().file(name), tmp_path / "model" / Path(name).name)
    environment |= {"HF_HUB_CACHE": str(tmp_path / "hub")}
    run = semanno(
        "annotate", "--text", "Honey bees", "--vocab", "bees.ttl", "--model", "model", env=environment
    )
    assert '"bees"' in run.stdout
    assert requests == []


def test_a_folder_without_the_model_names_the_missing_file(semanno):
    run = semanno("annotate", "--text", "bees", "--model", ".")
    assert run.returncode == 1
    assert "has no tokenizer.json" in run.stderr
