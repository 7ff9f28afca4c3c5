"""Web of Science's plain text, which has the tags of its tab-separated export."""

from semanno.papers.columns import WOS_TAGS
from semanno.papers.paper import Paper
from semanno.papers.readers.cells import paper_from_cells
from semanno.papers.source import Results, Source
from semanno.papers.tagged import Tags, read_tagged

_TAGS = {field: [tag.upper() for tag in tags] for field, tags in WOS_TAGS.items()}
_ONE_A_LINE = ("authors", "groups")


def read(source: Source) -> Results:
    return read_tagged(
        source, _paper, tag=r"([A-Z][A-Z0-9])(?!\S)", start="PT", outside={"ER", "EF", "FN", "VR"}
    )


def _paper(tags: Tags) -> Paper:
    cells = {
        field: value.replace("\n", "; " if field in _ONE_A_LINE else " ")
        for field, names in _TAGS.items()
        if (value := tags.first(*names))
    }
    return paper_from_cells(cells, "wos")
