import os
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


def test_libraries_that_report_to_their_makers_are_imported_only_where_that_is_switched_off():
    files = (ROOT / "semanno").rglob("*.py")
    importing = re.compile(r"(import|from) (onnxruntime|huggingface_hub)\b")
    assert {file.parent.name for file in files if importing.search(file.read_text("utf-8"))} == {"text"}
    script = "import os, semanno.text; print(sum(name.endswith('_DISABLE_TELEMETRY') for name in os.environ))"
    plain = {name: value for name, value in os.environ.items() if "TELEMETRY" not in name}
    assert subprocess.check_output([sys.executable, "-c", script], env=plain).strip() == b"2"
