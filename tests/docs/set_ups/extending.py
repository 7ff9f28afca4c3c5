import shutil

from tests.docs.blocks import ROOT


def set_up(reader):
    """The page changes the source, so its commands get a copy of it."""
    for name in ("semanno", "ontologies"):
        shutil.copytree(ROOT / name, name)
    reader.sh('export PYTHONPATH="$PWD"')
