"""The home page."""

from flask import render_template

from semanno.web.collection.reading import (
    LISTED,
    commonest_people,
    commonest_venues,
    concepts_counted,
    exploring,
    trends,
)
from semanno.web.service import service
from semanno.workspace.exploring.trends import fields, rising
from semanno.workspace.upgrading import outdated_vocabularies

_TILES = 12


def home_page() -> str:
    with exploring() as explorer:
        index, papers = explorer.index, explorer.index.everything()
        broad, risen = concepts_counted(explorer, fields(index, _TILES)), rising(index, papers, LISTED)
        return render_template(
            "home.html",
            counts=explorer.catalogue.counts(),
            fields=broad,
            per_year=index.per_year(papers),
            rising=risen,
            rising_trends=trends(explorer, papers, list(risen.shares) if risen else []),
            people=commonest_people(explorer, papers),
            venues=commonest_venues(explorer, papers),
            latest=explorer.papers(range(len(papers))[:-6:-1]),
            labels=explorer.hierarchy.label,
            schemes=explorer.catalogue.schemes(),
            outdated=outdated_vocabularies(explorer.catalogue),
            licence=service().settings.licence,
        )
