"""How right, how fast and in how much memory semanno reads.

    python benchmarks/reading.py DATA [--records N] [--seconds S]

DATA has `inputs/` with real exports and their `expected.json`, and may have `corpus/acm.jsonl.gz`.
"""

import argparse
import contextlib
import csv
import gzip
import io
import json
import logging
import random
import re
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path

import bibtexparser
import psutil
import pyoxigraph
import pypdfium2
import rispy
from lxml import etree
from openpyxl import Workbook
from openpyxl.cell.cell import ILLEGAL_CHARACTERS_RE
from python_calamine import CalamineWorkbook

from semanno.papers import Paper, Problem, names, read_papers, read_stream
from semanno.papers.formats import format_of
from semanno.papers.readers.json import records_in
from semanno.papers.source import Source
from semanno.papers.writers.cells import write_csv

LARGE_FILE = 4 << 20


def decoded(content: bytes) -> str:
    return content.decode("utf-16" if content.startswith(b"\xff\xfe") else "utf-8-sig")


def bare_json(content: bytes) -> object:
    try:
        return json.loads(content)
    except json.JSONDecodeError:
        return [json.loads(line) for line in content.splitlines()]


def bare_sheet(content: bytes) -> object:
    if content.startswith(b"PK"):
        workbook = CalamineWorkbook.from_filelike(io.BytesIO(content))
        return workbook.get_sheet_by_index(0, load_merged_cells=False).to_python()
    text = io.StringIO(decoded(content), newline="")
    is_wos = text.getvalue().startswith("PT\t")
    return list(
        csv.DictReader(text, delimiter="\t", quoting=csv.QUOTE_NONE) if is_wos else csv.DictReader(text)
    )


def bare_xml(content: bytes) -> object:
    return [(node.tag, node.text) for _, node in etree.iterparse(io.BytesIO(content), recover=True)]


def bare_medline(content: bytes) -> object:
    """No library that semanno has reads it, so this is the least that any parser must do."""
    records = decoded(content).replace("\n      ", " ").split("\n\n")
    return [[(line[:4].strip(), line[6:]) for line in record.splitlines()] for record in records]


def bare_pdf(content: bytes) -> object:
    return pypdfium2.PdfDocument(content)[0].get_textpage().get_text_range()


# Each gives the file's values as Python objects, and cleans nothing.
BARE_PARSES: dict[str, Callable[[bytes], object]] = {
    "json": bare_json,
    "sheet": bare_sheet,
    "dblp_xml": bare_xml,
    "pubmed_xml": bare_xml,
    "arxiv_atom": bare_xml,
    "pdf": bare_pdf,
    "bibtex": lambda content: bibtexparser.parse_string(decoded(content)),
    "ris": lambda content: rispy.loads(decoded(content)),
    "wos": lambda content: rispy.loads(decoded(content), implementation=rispy.WokParser),
    "medline": bare_medline,
    "rdf": lambda content: [tuple(quad) for quad in pyoxigraph.parse(content, pyoxigraph.RdfFormat.TURTLE)],
}


def summary(paper: Paper) -> dict[str, object]:
    return {
        "title": paper.title,
        "n_authors": len(paper.authors),
        "first_author_family": paper.authors[0].family if paper.authors else None,
        "year": paper.year,
        "doi": paper.doi,
        "abstract_60": paper.abstract and paper.abstract[:60],
    }


def check_expected(inputs: Path) -> None:
    files = json.loads((inputs / "expected.json").read_text(encoding="utf-8"))["files"]
    right = 0
    for name, expected in files.items():
        problems: list[Problem] = []
        papers = list(read_papers(inputs / name, on_problem=problems.append))
        got = {"count": len(papers), **(summary(papers[0]) if papers else {})}
        wanted = {"count": expected["record_count"], **(expected["first_record"] or {})}
        right += got == wanted
        for field, value in wanted.items():
            if got.get(field) != value:
                print(f"{name}: {field} is {got.get(field)!r}, expected {value!r}")
        for problem in problems:
            print(problem)
    print(f"{right} of {len(files)} files give the expected count and first record\n")


def best_time(work: Callable[[bytes], object], content: bytes, seconds: float) -> float:
    times = []
    end = time.perf_counter() + seconds
    while len(times) < 2 or time.perf_counter() < end:
        names.person.cache_clear()  # A repeated run must not profit from the names of the one before.
        start = time.perf_counter()
        work(content)
        times.append(time.perf_counter() - start)
    return min(times)


def form_of(content: bytes) -> str:
    return format_of(Source("", io.BytesIO(), content))


def count_papers(content: bytes, period: int = 0) -> int:
    """Names are forgotten after every `period` papers, where a file repeats itself."""
    count = 0
    for count, _ in enumerate(read_stream(io.BytesIO(content), "", on_problem=lambda _: None), 1):
        if period and count % period == 0:
            names.person.cache_clear()
    return count


def repeated(content: bytes, times: int) -> bytes | None:
    """A file with the same records many times over, if its format is streamed. DBLP's is generated."""
    match form_of(content):
        case "json" if content.rstrip().count(b"}\n{"):
            return (content.rstrip() + b"\n") * times
        case "json":
            return json.dumps(records_in(json.loads(content)) * times).encode()
        case "sheet":
            header, _, body = decoded(content).partition("\n")
            return (f"{header}\n" + (body.rstrip("\r\n") + "\n") * times).encode()
        case "ris" | "medline" | "wos":
            return (f"{decoded(content)}\n\n" * times).encode()
        case "arxiv_atom" | "pubmed_xml":
            return re.sub(rb"(?s)<(entry|PubmedArticle)>.*</\1>", lambda records: records[0] * times, content)
    return None


def compare_speed(name: str, content: bytes, seconds: float, period: int = 0) -> None:
    read = partial(count_papers, period=period)
    bare = best_time(BARE_PARSES[form_of(content)], content, seconds)
    ours = best_time(read, content, seconds)
    print(f"{name:<55} {read(content):>8,} {bare * 1000:>10.2f} {ours * 1000:>10.2f} {ours / bare:>7.1f}")


def corpus_files(lines: list[bytes]) -> dict[str, bytes]:
    """The same papers in three formats, large enough that the cost of opening a file does not count."""
    header = ["title", "abstract", "keywords", "authors", "year", "venue", "doi"]
    values = ([record[field] for field in header] for record in map(json.loads, lines))
    rows = [["; ".join(value) if isinstance(value, list) else value for value in row] for row in values]
    as_csv, as_xlsx, workbook = io.BytesIO(), io.BytesIO(), Workbook()
    write_csv(header, rows, as_csv)
    for row in (header, *rows):
        workbook.active.append([ILLEGAL_CHARACTERS_RE.sub(" ", str(cell or "")) for cell in row])
    workbook.save(as_xlsx)
    return {"jsonl": b"".join(lines), "csv": as_csv.getvalue(), "xlsx": as_xlsx.getvalue()}


def dblp_dump(records: int, titles: Iterator[str] | None = None) -> Iterator[str]:
    """As the real dump: named entities, homonym numbers, and half as many people as papers, at the end."""
    chance = random.Random(0)
    people = max(records // 2, 1)
    words = ("linked", "data", "graph", "query", "learning", "neural", "web", "search", "f&uuml;r")

    def name(number: int) -> str:
        family = "".join(chr(ord("a") + int(digit)) for digit in str(number)).title()
        return f"{'J&ouml;rg' if number % 10 == 0 else 'Maria'} {family}son{' 0001' * (number % 9 == 0)}"

    yield '<?xml version="1.0" encoding="ISO-8859-1"?>\n<!DOCTYPE dblp SYSTEM "dblp.dtd">\n<dblp>\n'
    for number in range(records):
        authors = "".join(f"<author>{name(chance.randrange(people))}</author>\n" for _ in range(3))
        title = next(titles) if titles else " ".join(chance.choices(words, k=8))
        yield (
            f'<article mdate="2024-01-01" key="journals/made/{number}">\n{authors}'
            f"<title>{title}.</title>\n<pages>1-9</pages>\n<year>2020</year>\n"
            f"<volume>7</volume>\n<journal>Made Up</journal>\n<ee>https://doi.org/10.5555/{number}</ee>\n"
            f"<url>db/journals/made/made7.html#{number}</url>\n</article>\n"
        )
    for number in range(people):
        yield f'<www key="homepages/00/{number}">\n<author>{name(number)}</author>\n'
        yield "<title>Home Page</title>\n</www>\n"
    yield "</dblp>\n"


def measure_memory(records: int) -> None:
    with tempfile.TemporaryDirectory() as folder:
        dump = Path(folder, "dblp.xml")
        with dump.open("w", encoding="ascii") as file:
            file.writelines(dblp_dump(records))
        start, peak = time.perf_counter(), 0
        process = psutil.Popen([sys.executable, "-m", "semanno", "read", dump], stdout=subprocess.DEVNULL)
        with contextlib.suppress(psutil.NoSuchProcess):
            while process.poll() is None:
                peak = max(peak, process.memory_info().rss)
                time.sleep(0.02)
    print(f"DBLP, {records:,} records: {time.perf_counter() - start:.1f} s, peak {peak >> 20} MB")


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("data", type=Path)
    parser.add_argument("--records", type=int, default=1_000_000, help="in the generated DBLP file")
    parser.add_argument("--seconds", type=float, default=0.3, help="to spend on each timing; 0 checks only")
    arguments = parser.parse_args()
    logging.disable(logging.WARNING)
    inputs, corpus = arguments.data / "inputs", arguments.data / "corpus/acm.jsonl.gz"

    check_expected(inputs)
    if not arguments.seconds:
        return
    print(f"{'file':<55} {'papers':>8} {'bare, ms':>10} {'ours, ms':>10} {'ratio':>7}")
    for path in sorted(inputs.glob("*/*")):
        compare_speed(path.relative_to(inputs).as_posix(), path.read_bytes(), arguments.seconds)
    for path in sorted(inputs.glob("*/*")):
        content = path.read_bytes()
        times = LARGE_FILE // len(content) + 1
        if large := repeated(content, times):
            name = f"{path.relative_to(inputs).as_posix()}, {times} times"
            compare_speed(name, large, arguments.seconds, period=count_papers(content))
    sample = min(arguments.records, 20_000)
    if corpus.exists():
        lines = gzip.decompress(corpus.read_bytes()).splitlines(keepends=True)
        for suffix, content in corpus_files(lines[:sample]).items():
            compare_speed(f"corpus/acm.{suffix}", content, arguments.seconds)
    compare_speed("generated dblp.xml", "".join(dblp_dump(sample)).encode(), arguments.seconds)
    print()
    for records in (arguments.records // 10, arguments.records):
        measure_memory(records)


if __name__ == "__main__":
    main()
