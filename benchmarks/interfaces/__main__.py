"""Every feature through Python, the command line and HTTP, as one Markdown table.

    python -m benchmarks.interfaces DATA_FOLDER [--only FEATURE...] [--sizes 1 1000 50000]

The three get the same file of papers from corpus/arxiv.jsonl.gz and the same workspace, and their results
must agree in number. A command's time includes its start. Python and the server have started and annotated
one text, and know none of the papers. What a feature imports on first use counts.
HTTP uses the API where there is one, and else the pages' forms. All have their default settings, so a long
command may use more cores than Python's plain `stream`.
"""

import argparse
import functools
import gc
import os
import shutil
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path

from benchmarks.interfaces.client import serving
from benchmarks.interfaces.features import FEATURES, Cell, Feature
from benchmarks.interfaces.sample import Sample, papers_of
from benchmarks.measuring import command, seconds
from semanno import Annotator, Workspace
from semanno.categories import Examples, Trainer
from semanno.folders import cache_folder

_SPARE = 300
_WARM_UP = "Routing in wireless sensor networks"


def timed_python(feature: Feature, cell: Cell) -> float:
    cell.annotator.annotate(_WARM_UP)
    with cell.output.open("wb") as out:
        return seconds(partial(feature.python, cell, out))


def timed_command_line(feature: Feature, cell: Cell) -> float:
    return command(*(word.format(**cell._asdict()) for word in feature.command_line.split()))[0]


def timed_http(feature: Feature, cell: Cell) -> float:
    with serving(feature.method, cell.output.with_name("log")) as client:
        client.post(f"{client.address}api/annotate", json={"text": _WARM_UP})
        return seconds(lambda: cell.output.write_bytes(feature.http(cell, client)))


INTERFACES = {"python": timed_python, "command_line": timed_command_line, "http": timed_http}


def forget_papers() -> None:
    """Their vectors on disk, and all that functions in this process remember."""
    shutil.rmtree(cache_folder("papers"))
    for each in gc.get_objects():
        if type(each) is functools._lru_cache_wrapper:
            each.cache_clear()


@contextmanager
def new_cell(feature: Feature, sample: Sample) -> Iterator[Cell]:
    given, workspace = getattr(sample, feature.input), getattr(sample, feature.workspace)
    with tempfile.TemporaryDirectory(dir=sample.folder) as folder:
        if feature.changes_it:
            workspace.backup(Path(folder, "workspace"))
            workspace = Workspace(Path(folder, "workspace"))
        os.environ["SEMANNO_WORKSPACE"] = str(workspace.folder)
        (output := Path(folder, feature.output)).touch()
        forget_papers()
        yield Cell(sample, given, workspace, Annotator(method=feature.method), output)


def row(name: str, sample: Sample) -> str:
    feature, times, counts = FEATURES[name], dict.fromkeys(INTERFACES, "–"), {}
    for interface, timed in INTERFACES.items():
        if getattr(feature, interface):
            with new_cell(feature, sample) as cell:
                taken = timed(feature, cell)
                times[interface] = f"{taken:.{3 if taken < 0.1 else 2 if taken < 10 else 1}f}"
                counts[interface] = feature.count(cell)
    expected = feature.expected(sample) if feature.expected else counts["python"] or "more"
    if set(counts.values()) != {expected}:
        sys.exit(f"{name} of {sample.size:,} papers gave {counts}, not {expected}.")
    return f"| {name} | {sample.size:,} | {' | '.join(times.values())} |"


def table(data: Path, names: list[str], sizes: list[int], scratch: Path) -> Iterator[str]:
    papers = papers_of(data)
    spare, empty = papers[-_SPARE:], Workspace(scratch / "empty")
    del papers[max(*sizes, *(FEATURES[name].least for name in names)) :]
    for method in ("terms", "fused"):
        empty.save_classifier(method, Trainer(Examples.of(spare[:60]), method=method).train(method))
    samples: dict[int, Sample] = {}
    yield "| Feature | Papers | Python, s | Command line, s | HTTP, s |\n|---|--:|--:|--:|--:|"
    for name in names:
        feature = FEATURES[name]
        for size in sorted({min(max(size, feature.least), feature.most) for size in sizes}):
            if size not in samples:
                (folder := scratch / str(size)).mkdir()
                samples[size] = Sample(papers[:size], spare, empty, folder)
            yield row(name, samples[size])


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("data", type=Path)
    parser.add_argument("--only", nargs="+", choices=FEATURES, default=list(FEATURES))
    parser.add_argument("--sizes", nargs="+", type=int, default=[1, 1000, 50_000])
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch, os.fdopen(os.dup(1), "w", encoding="utf-8") as out:
        os.environ["SEMANNO_CACHE"] = str(Path(scratch, "cache"))
        os.dup2(os.open(os.devnull, os.O_WRONLY), 1)  # What commands print must stay out of the table.
        for line in table(options.data, options.only, options.sizes, Path(scratch)):
            print(line, file=out, flush=True)


if __name__ == "__main__":
    main()
