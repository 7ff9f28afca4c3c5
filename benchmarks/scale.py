"""Long runs: more jobs, a million abstracts, DBLP, and a large workspace.

    python -m benchmarks.scale DATA_FOLDER [jobs] [million] [dblp] [add] [--shrink N]

The papers are corpus/arxiv.jsonl.gz over and over. Each round has its own ids, titles and authors.
"""

import argparse
import filecmp
import gzip
import html
import json
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, nullcontext
from dataclasses import dataclass
from functools import partial
from itertools import count, cycle, islice
from pathlib import Path

from benchmarks.measuring import command, megabytes
from benchmarks.reading import dblp_dump


@dataclass
class Bench:
    corpus: list[dict]
    folder: Path
    shrink: int

    def papers(self, number: int) -> tuple[Path, int]:
        number //= self.shrink
        if not (path := self.folder / f"{number}.jsonl").exists():
            rounds = (renamed(paper, turn) for turn in count() for paper in self.corpus)
            with path.open("w", encoding="utf-8") as file:
                file.writelines(json.dumps(paper) + "\n" for paper in islice(rounds, number))
        return path, number

    def sharded(self, source: Path, number: int, *options: str) -> None:
        took, peak = command("annotate", source, "--shards", shards := self.folder / "shards", *options)
        print(
            f"  {number:,} papers, {' '.join(options)}: {took:.1f} s, {number / took:,.0f} papers/s, "
            f"peak {peak:.0f} MB, {megabytes(shards):,.0f} MB on disk"
        )
        shutil.rmtree(shards)


def renamed(paper: dict, turn: int) -> dict:
    if not turn:
        return paper
    mark = "".join(chr(ord("a") + int(digit)) for digit in str(turn))
    authors = [name + mark for name in paper["authors"]]
    return paper | {
        "id": f"{turn}-{paper['id'][6:]}",
        "doi": None,
        "title": f"{paper['title']} {turn}",
        "authors": authors,
    }


@contextmanager
def cluster(folder: Path) -> Iterator[list[str]]:
    """A scheduler and two workers, as the manual starts them."""
    from distributed import Client

    shared = ["--host", "127.0.0.1", "--no-dashboard", "--scheduler-file", file := folder / "scheduler.json"]
    file.unlink(missing_ok=True)
    with ExitStack() as stack:
        for words in (["scheduler", "--port", "0"], ["worker", "--nworkers", "2", "--nthreads", "1"]):
            process = subprocess.Popen(
                [sys.executable, "-m", "dask", *words, *shared], stderr=subprocess.DEVNULL
            )
            stack.enter_context(process)
            stack.callback(process.terminate)
        with Client(scheduler_file=file) as client:
            client.wait_for_workers(2)
            address = client.scheduler.address
        yield ["--scheduler", address]


def jobs(bench: Bench) -> None:
    print("Whole commands against --jobs 1 (target for two jobs: 1.7)")
    ways = {
        "two jobs": partial(nullcontext, ["--jobs", "2"]),
        "default": partial(nullcontext, []),
        "two Dask workers": partial(cluster, bench.folder),
    }
    for size, suffix in ((50_000, "jsonl"), (200_000, "jsonl"), (200_000, "nt")):
        source, number = bench.papers(size)
        one, other = bench.folder / f"one.{suffix}", bench.folder / f"other.{suffix}"
        alone, _ = command("annotate", source, "--jobs", "1", "-o", one)
        print(f"  {number:,} papers to {suffix}: {alone:.1f} s", end="")
        for way, prepared in ways.items():
            with prepared() as options:
                took, _ = command("annotate", source, *options, "-o", other)
            assert filecmp.cmp(one, other, shallow=False)
            other.unlink()
            print(f"; {way} {alone / took:.2f}", end="", flush=True)
        one.unlink()
        print()


def million(bench: Bench) -> None:
    print("Abstracts into shards, on every core")
    for size, form in (
        (100_000, "jsonl"),
        (1_000_000, "jsonl"),
        (100_000, "parquet"),
        (100_000, "nt"),
        (1_000_000, "nt"),
    ):
        bench.sharded(*bench.papers(size), "--format", form)


def dblp(bench: Bench) -> None:
    print("A generated DBLP dump with arXiv's titles into shards, on every core")
    titles = cycle([html.escape(paper["title"]) for paper in bench.corpus])
    with (dump := bench.folder / "dblp.xml").open("w", encoding="ascii", errors="xmlcharrefreplace") as file:
        file.writelines(dblp_dump(number := 1_000_000 // bench.shrink, titles))
    bench.sharded(dump, number, "--format", "jsonl")
    bench.sharded(dump, number, "--format", "nt", "--profile", "dblp")


def add(bench: Bench) -> None:
    print("add (target: 12 times, under 4,096 MB)")
    times = []
    for size in (20_000, 200_000):
        source, number = bench.papers(size)
        took, peak = command("add", source, "--workspace", workspace := bench.folder / "workspace")
        times.append(took)
        print(
            f"  {number:,} papers: {took:.1f} s, {took / times[0]:.1f} times the first, "
            f"peak {peak:.0f} MB, {megabytes(workspace):,.0f} MB on disk"
        )
        shutil.rmtree(workspace)


def main() -> None:
    parts = {part.__name__: part for part in (jobs, million, dblp, add)}
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("data", type=Path)
    parser.add_argument("parts", nargs="*", help=f"of {', '.join(parts)}; by default all")
    parser.add_argument("--shrink", type=int, default=1, help="divide every size by this")
    options = parser.parse_args()
    with gzip.open(options.data / "corpus/arxiv.jsonl.gz") as lines, tempfile.TemporaryDirectory() as folder:
        bench = Bench(list(map(json.loads, lines)), Path(folder), options.shrink)
        for name in options.parts or parts:
            parts[name](bench)


if __name__ == "__main__":
    main()
