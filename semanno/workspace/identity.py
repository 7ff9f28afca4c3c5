"""When two records are the same paper."""

import re

from msgspec.structs import astuple

from semanno.graph.names import digest, folded
from semanno.papers import Paper
from semanno.workspace.merging import rough_name

TITLE_KEY = "title:"
_LIKENESS = 0.7
_NUMBER = re.compile(r"\b(?:\d+|[ivx]+)\b")

# One author can write several of these in a year.
_GENERIC_TITLE = re.compile(
    r"(?:(?:a|an|the|guest|editors?|s|chairs?|general|program|programme|opening|invited|keynote|short) )*"
    r"(?:(?:preface|foreword|editorial|introduction|welcome|message|letters?|notes?|from the|"
    r"(?:book )?reviews?|(?:front|back) ?matter|(?:table of )?contents|(?:author |subject )?index|"
    r"errat(?:um|a)|corrigendum|corrections?|acknowledge?ments?|conclusions?|summary|abstracts?|discussion|"
    r"comments?|commentary|reply|response|remarks|talk|address|keynote|panel|tutorial|news|obituary|"
    r"in memoriam|call for papers|untitled|no title|in this issue)"
    r"(?: (?:to|from|by|of|for|the|this|guest|editors?|in|chief|chairs?|general|program|programme|president|"
    r"special|issue|section|volume|part|\d+))*)?"
)


def identifiers(paper: Paper) -> set[str]:
    """Such as "doi:10.1000/182". DOIs are the same in any letter case."""
    known = {f"{kind}:{value}" for kind, value in paper.identifiers.items() if value}
    return known | {f"doi:{paper.doi.lower()}"} if paper.doi else known


def title_key(paper: Paper) -> str | None:
    """Title, year and first author, if it has all three and the title tells papers apart."""
    title = folded(paper.title)
    if not (title and paper.year and paper.authors) or _GENERIC_TITLE.fullmatch(title):
        return None
    # Sources disagree on middle names, and on whether "van der" is part of a family name.
    initial, family = rough_name(paper.authors[0].name)
    return TITLE_KEY + digest(f"{title.replace(' ', '')} {paper.year} {initial} {family}")


def conflict(ours: set[str], theirs: set[str]) -> bool:
    """Whether both have identifiers of one kind, and none of that kind in common."""

    def kinds(keys: set[str]) -> set[str]:
        return {key.partition(":")[0] for key in keys}

    return bool(kinds(ours) & kinds(theirs) - kinds(ours & theirs))


def corrects(record: Paper, earlier: Paper) -> bool:
    """Whether a record with the same id, from the same kind of source, is a new version of `earlier`.

    The id alone is not enough: any two files may both have a paper "1", or a "smith2020".
    """
    ours, theirs = identifiers(record), identifiers(earlier)
    if ours & theirs or record.id.startswith(("http://", "https://", "urn:")):
        return True
    if conflict(ours, theirs):
        return title_key(record) is not None and title_key(record) == title_key(earlier)
    if (record.title, record.abstract) == (earlier.title, earlier.abstract):
        return True
    if _contradicts(record, earlier):
        return False
    return _alike(record.title, earlier.title) or _alike(record.abstract, earlier.abstract)


def says_less(record: Paper, earlier: Paper) -> bool:
    """Whether it lists the same title with fewer fields, as a list of titles does beside a full export."""
    lacks = any(had and not has for has, had in zip(astuple(record), astuple(earlier), strict=True))
    return lacks and folded(record.title) in (folded(earlier.title), "")


def _contradicts(record: Paper, earlier: Paper) -> bool:
    """Whether they have no author in common, or are numbered parts of a series."""
    ours, theirs = ({rough_name(author.name)[1] for author in each.authors} for each in (record, earlier))
    numbers, earlier_numbers = (_NUMBER.findall(folded(each.title)) for each in (record, earlier))
    return bool(ours and theirs and not ours & theirs) or bool(
        numbers and earlier_numbers and numbers != earlier_numbers
    )


def _alike(one: str | None, other: str | None) -> bool:
    """Whether most of their runs of five letters are the same, as after a typo is fixed."""
    ours, theirs = (_runs(folded(text or "")) for text in (one, other))
    return 2 * len(ours & theirs) > _LIKENESS * (len(ours) + len(theirs))


def _runs(text: str) -> set[str]:
    return {text[start : start + 5] for start in range(len(text) - 4)}
