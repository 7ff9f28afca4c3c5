import json
import shutil
from pathlib import Path

from openpyxl import Workbook

from semanno.review import read_conference
from semanno.review.conference import EXAMPLE


def set_up(reader):
    conference = read_conference(EXAMPLE)
    papers, members = conference.submissions, conference.reviewers
    shutil.make_archive("export", "zip", EXAMPLE)
    shutil.copy(EXAMPLE / "committee.csv", ".")
    workbook = Workbook()
    for row in [("paper", "title", "abstract"), *((p.id, p.title, p.abstract) for p in papers)]:
        workbook.active.append(row)
    workbook.save("papers.xlsx")
    files = {
        "papers.jsonl": [json.dumps({"id": p.id, "title": p.title}) for p in papers],
        "reviewers.jsonl": [json.dumps({"id": m.id, "papers": [p.title for p in m.papers]}) for m in members],
        "scores.csv": ["paper,reviewer,score", *(f"{p},r{r},0.{p}{r}" for p in (1, 2) for r in range(4))],
        "conflicts.csv": ["paper,reviewer", "1,r0"],
        "more-conflicts.csv": ["paper,reviewer", "3,bo@south.example"],
        "earlier.csv": ["paper,reviewer", "2,bo@south.example"],
    }
    for name, lines in files.items():
        Path(name).write_text("\n".join(lines), encoding="utf-8")
