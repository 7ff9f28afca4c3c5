import re
import subprocess
import sys
from pathlib import Path

import click
import pytest

import semanno
from scripts.command_reference import PAGE, contexts, reference

ROOT = Path(__file__).parents[1]
MANUAL = {page: page.read_text(encoding="utf-8") for page in (ROOT / "README.md", *ROOT.glob("docs/*.md"))}


@pytest.mark.parametrize("name", semanno.__all__)
def test_every_exported_name_is_there(name):
    assert getattr(semanno, name).__name__ == name


def test_annotating_imports_nothing_heavy(annotator):
    script = (
        "import sys; from semanno.cli import main; main(['annotate', '--text', 'x'], standalone_mode=False); "
        "print(*{'flask', 'huggingface_hub', 'onnxruntime', 'ortools', 'rdflib'} & set(sys.modules))"
    )
    run = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=True)
    assert run.stdout.splitlines()[-1] == ""


def test_the_command_reference_is_current():
    assert MANUAL[PAGE] == reference(), "Run: python -m scripts.command_reference"


def test_every_command_and_option_has_help():
    unexplained = [
        f"{context.command_path}: {each.name}"
        for context in contexts()
        for each in (context.command, *context.command.params)
        if not isinstance(each, click.Argument) and not each.help
    ]
    assert unexplained == []


def test_every_command_is_in_the_manual_beyond_the_reference():
    pages = " ".join(text for page, text in MANUAL.items() if page != PAGE)
    code = " ".join(re.findall(r"```.*?```|`.*?`", pages, re.DOTALL))
    assert {context.info_name for context in contexts()} - set(re.findall(r"[\w-]+", code)) == set()


def test_the_manuals_links_lead_somewhere():
    links = [(page, link) for page, text in MANUAL.items() for link in re.findall(r"\]\(([^):#]+)[)#]", text)]
    assert [(page.name, link) for page, link in links if not (page.parent / link).exists()] == []
