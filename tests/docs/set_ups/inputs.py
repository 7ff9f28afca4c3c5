import gzip
import shutil
from pathlib import Path

from openpyxl import Workbook

from tests.papers.reading import SAMPLES
from tests.papers.test_pdf import LAYOUTS, pdf


def set_up(reader):
    shutil.copy(SAMPLES / "two.ris", "export.ris")
    Path("pdfs").mkdir(exist_ok=True)
    Path("pdfs/one.pdf").write_bytes(pdf(LAYOUTS["run-in headings"]))
    Path("dblp.xml.gz").write_bytes(gzip.compress((SAMPLES / "dblp.xml").read_bytes()))
    Path("export.csv").write_text("Name,Year\nRanking graphs,2021\n", encoding="utf-8")
    workbook = Workbook()
    workbook.active.append(["Name", "Year"])
    workbook.active.append(["Ranking graphs", 2021])
    workbook.save("mine.xlsx")
    lines = ['{"title": "Ranking graphs"}'] * 7
    lines.insert(6, '{"title":}')
    Path("library.jsonl").write_text("\n".join(lines), encoding="utf-8")
