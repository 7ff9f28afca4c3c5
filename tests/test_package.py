import re
import subprocess
import sys
from pathlib import Path

import click
import pytest

import semanno
from semanno.cli import main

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


def commands(group=main):
    context = click.Context(group)
    for name in group.list_commands(context):
        yield name
        if isinstance(command := group.get_command(context, name), click.Group):
            yield from commands(command)


def test_every_command_is_in_the_manual():
    code = " ".join(re.findall(r"```.*?```|`.*?`", " ".join(MANUAL.values()), re.DOTALL))
    assert set(commands()) - set(re.findall(r"\w+", code)) == set()


def test_the_manuals_links_lead_somewhere():
    links = [(page, link) for page, text in MANUAL.items() for link in re.findall(r"\]\(([^):#]+)[)#]", text)]
    assert [(page.name, link) for page, link in links if not (page.parent / link).exists()] == []
