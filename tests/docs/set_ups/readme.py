import shutil

from tests.docs.blocks import ROOT


def set_up(reader):
    reader.not_run |= {"run.py pytest": "This is one of them.", "vocab fetch": "It downloads CSO."}
    reader.replacements["python run.py "] = ""
    shutil.copy("examples/computing/library.bib", ".")
    shutil.copytree("examples/computing", "papers")
    shutil.make_archive("hotcrp-export", "zip", ROOT / "semanno/review/example")
    shutil.copy("papers.bib", "new.bib")
