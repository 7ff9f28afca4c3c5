import ast
import html
import io
import re
from pathlib import Path

import pytest

import semanno
from semanno.web.advice import for_the_service
from tests.web.test_review_access import app_in, finish

COMMAND_LINE = re.compile(r"(?<![\w-])--[a-z]|`semanno ")
PACKAGES = ("annotate", "categories", "evaluation", "graph", "papers", "review", "vocabulary", "workspace")
# No request leads to the errors that name these.
OUT_OF_REACH = re.compile(r"--(syntax|endpoint-timeout|force)|`semanno categories export`")


def messages():
    """The texts in the code, less docstrings, with X for each value."""
    root = Path(semanno.__file__).parent
    for path in (path for package in PACKAGES for path in (root / package).rglob("*.py")):
        waiting = [ast.parse(path.read_bytes())]
        for node in waiting:
            if isinstance(node, ast.JoinedStr):
                yield "".join(part.value if isinstance(part, ast.Constant) else "X" for part in node.values)
            elif isinstance(node, ast.Constant) and isinstance(node.value, str):
                yield node.value
            elif not (isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant)):
                waiting += ast.iter_child_nodes(node)


def test_no_message_sends_a_user_of_the_service_to_the_command_line():
    advising = [text for text in messages() if COMMAND_LINE.search(text) and not OUT_OF_REACH.search(text)]
    assert len(advising) > 5
    fitted = [for_the_service(f"It failed. {text}") for text in advising]
    assert [text for text in fitted if COMMAND_LINE.search(text) and "service's owner" not in text] == []


@pytest.mark.parametrize(
    ("name", "content", "advice"),
    [
        ("a.csv", b"foo,bar\nLinked data,Moss\n", 'Give that column the header "title".'),
        ("a.jsonl", b'{"foo": "Linked data"}\n', 'Rename the right one to "title".'),
        ("a.csv", "title\nÉté à Noël\n".encode() * 9 + b"Linked \xff\x81 data\n", "Save the file as UTF-8."),
    ],
)
def test_a_files_fault_gets_advice_that_fits_on_a_page_and_in_the_api(name, content, advice, tmp_path):
    client = app_in(tmp_path).test_client()
    sent = client.post("/annotate/", data={"vocab": "fields", "files": (io.BytesIO(content), name)})
    answer = client.post("/api/papers", data={"file": (io.BytesIO(content), name)}).json
    for said in (
        html.unescape(finish(client, sent)),
        answer.get("detail") or answer["problems"][0]["message"],
    ):
        assert advice in said
        assert not COMMAND_LINE.search(said)


def test_an_unknown_vocabulary_leads_to_its_page(tmp_path):
    answer = app_in(tmp_path).test_client().post("/api/annotate?vocab=owls", json={"text": "Owls"})
    assert answer.json["detail"].endswith("or add it on the Vocabularies page.")
