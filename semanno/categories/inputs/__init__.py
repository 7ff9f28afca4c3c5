"""The forms in which an expert gives categories."""

from collections.abc import Iterator, Mapping
from functools import partial
from pathlib import Path

from semanno.categories.examples import Category
from semanno.categories.inputs.descriptions import described_categories
from semanno.categories.inputs.folders import by_folder
from semanno.categories.inputs.lptc_xml import is_category_list, read_category_list
from semanno.papers import Paper, ProblemHandler, read_papers
from semanno.papers.reading import opened, papers_in
from semanno.papers.source import Source


def read_labelled(
    *sources: str | Path,
    columns: Mapping[str, str] | None = None,
    encoding: str | None = None,
    on_problem: ProblemHandler | None = None,
) -> Iterator[Paper | Category]:
    """What `Examples.of` takes, from a folder for each category, LPTC's XML list, papers with `categories`,
    and a list of names and descriptions. The options are those of `read_papers`.
    """
    read = partial(read_papers, columns=columns, encoding=encoding, on_problem=on_problem)
    for given in sources:
        path = Path(given)
        if foldered := by_folder(
            path, partial(papers_in, columns=columns, encoding=encoding, on_problem=on_problem)
        ):
            yield from foldered
            continue
        files = (
            opened(path)
            if path.is_file() and path.suffix.lower() not in (".zip", ".gz", ".tgz")
            else iter(())
        )
        if isinstance(source := next(files, None), Source):
            source.encoding = encoding
            if is_category_list(source):
                yield from read_category_list(source, path.parent, read, on_problem)
                continue
            if not columns and (categories := described_categories(source)):
                yield from categories
                continue
        yield from read(given)
