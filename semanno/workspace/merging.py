"""One paper from all the records of it."""

from collections import ChainMap
from collections.abc import Sequence
from typing import Any

from msgspec.structs import asdict, replace

from semanno.graph.names import folded, person_identifiers
from semanno.papers import Author, Paper


def merged(records: Sequence[Paper]) -> Paper:
    """`records` come oldest first. Within a source the latest value wins, and across sources the richest."""
    if len(records) == 1:
        return records[0]
    latest: dict[str, dict[str, Any]] = {}
    for record in records:
        latest.setdefault(record.source, {}).update({name: v for name, v in asdict(record).items() if v})
    # dblp first: where values are as rich as each other, its are the best kept.
    sources = [latest[source] for source in sorted(latest, key=lambda source: (source != "dblp", source))]
    fields = {
        name: max((source[name] for source in sources if name in source), key=_richness)
        for name in set().union(*sources)
    }
    for name in ("identifiers", "details"):
        fields[name] = dict(
            sorted(ChainMap(*(getattr(record, name) for record in reversed(records))).items())
        )
    fields["id"], fields["source"] = sources[0].get("id", ""), sources[0].get("source", "")
    authors = fields.get("authors", ())
    for source in sources:
        authors = _enriched(authors, source.get("authors", ()))
    return Paper(**fields | {"authors": authors})


def _richness(value: object) -> int:
    return len(value) if isinstance(value, str | tuple) else 0


def _enriched(authors: tuple[Author, ...], others: Sequence[Author]) -> tuple[Author, ...]:
    """Each author with the identifiers and the fuller name that another list of the same team gives."""
    ours, theirs = _by_initial_and_family(authors), _by_initial_and_family(others)
    enriched = list(authors)
    for key, places in ours.items():
        twins = theirs.get(key, [])
        # Namesakes in one team can be told apart only by their places.
        if len(places) == len(twins) == 1 or places == twins:
            for place, twin in zip(places, twins, strict=True):
                enriched[place] = _combined(authors[place], others[twin])
    return tuple(enriched)


def _by_initial_and_family(authors: Sequence[Author]) -> dict[tuple[str, str], list[int]]:
    places: dict[tuple[str, str], list[int]] = {}
    for place, author in enumerate(authors):
        places.setdefault(rough_name(author.name), []).append(place)
    return places


def rough_name(name: str) -> tuple[str, str]:
    """The first initial and the last word: enough to recognise someone within one paper's team."""
    words = folded(name)
    return words[:1], words.rpartition(" ")[2]


def _combined(author: Author, twin: Author) -> Author:
    ours, theirs = person_identifiers(author), person_identifiers(twin)
    if any(ours[kind] != theirs[kind] for kind in ours.keys() & theirs.keys()):
        return author
    fuller = max(author, twin, key=lambda each: len(folded(each.name)))
    return replace(fuller, **ours | theirs)
