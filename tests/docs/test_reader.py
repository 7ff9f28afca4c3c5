"""The harness itself: a wrong example must fail."""

import click
import pytest

from tests.docs.blocks import blocks_of
from tests.docs.reader import reading


@pytest.fixture
def follow(tmp_path):
    def follow(text):
        (page := tmp_path / "page.md").write_text(text.replace("~", "```"), encoding="utf-8")
        with reading(tmp_path) as reader:
            for block in blocks_of(page):
                reader.follow(block)
        return reader

    return follow


def test_blocks_build_on_each_other(follow):
    reader = follow(
        "<!-- file: a.txt -->\n~\none\n~\n"
        "~sh\nexport WORD=two\nmkdir inner; cd inner\ncat > ../b.txt <<END\n$WORD\nEND\n~\n"
        "~sh\ncat ../a.txt \\\n  ../b.txt  # both\necho 0.51 and more\n~\n~\none two\n0.50 … more\n~\n"
        "<!-- status: 3 -->\n~sh\nexit 3\n~\n"
        "~python\nfirst = open('b.txt').read()\n~\n~python\nsecond = first.upper()\n~\n"
    )
    assert reader.names["second"] == "TWO\n"


def test_examples_reach_the_server_that_the_page_started(follow):
    reader = follow(
        "~sh\nsemanno serve papers.bib  # stays up\ncurl localhost:8000/papers -o papers.html\n~\n"
        "~sparql\nSELECT * { ?paper sioc:topic cso:linked_data }\n~\n"
        "~python\nanswer = open('papers.html', encoding='utf-8').read()\n~\n"
    )
    assert "Museum Records" in reader.names["answer"]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("~sh\nfalse | cat\ntrue\n~", "ended with 1"),
        ("~sh\necho 0.5 apples\n~\n~\n0.6 apples\n~", "not in what was printed"),
        ("~python\nprint('a')\n~\n<!-- output -->\n~json\nb\n~", "not in what was printed"),
        ("~sh\nsemanno add papers.bib\n~\n~sparql\nSELECT * { ?s a cso:none }\n~", "finds nothing"),
        ("<!-- not run -->\n~sh\ntrue\n~", "write <!-- not run: "),
        ("<!-- not run: why -->\n~sh\ncat a | semanno annotate - --tip 3\n~", "No such option"),
        ("<!-- not run: why -->\n~sh\nrun semanno annotate a --broader most > b\n~", "'most' is not one of"),
        ('<!-- not run "vocab": why -->\n~sh\nsemanno vocab ad a\n~', "No such command"),
        ('~sh\ncurl --proxy "$http_proxy" --noproxy "" "$http_proxy" || true\n~', "another machine"),
    ],
)
def test_a_wrong_example_fails(follow, text, message):
    with pytest.raises((AssertionError, click.UsageError), match=message):
        follow(text)
