"""The dblp profile: a file that loads beside dblp's own dump and repeats none of it."""

from collections.abc import Iterable, Iterator

from semanno.annotate.results import Run
from semanno.graph import statements
from semanno.graph.model import DBLP_PERSON, DBLP_RECORD, DOI, ORCID, Model
from semanno.graph.resources import Person, Publication
from semanno.graph.terms import Description, address, iri_of

_CLASSES = {
    "article": "dblp:Article",
    "book": "dblp:Book",
    "incollection": "dblp:Incollection",
    "inproceedings": "dblp:Inproceedings",
    "mastersthesis": "dblp:Book",
    "phdthesis": "dblp:Book",
    "proceedings": "dblp:Editorship",
}


class DblpModel(Model):
    """It has no abstracts. Scores and runs come only with the evidence."""

    def publication(self, publication: Publication) -> Iterator[Description]:
        target = minted = f"{self.base}paper/{publication.name}"
        if key := publication.paper.identifiers.get("dblp"):
            # dblp's signatures are blank nodes, so any more would double the record's authors.
            target = address(DBLP_RECORD, key)
            if concepts := publication.concepts():
                yield statements.DBLP_TOPICS, [(target, concepts, publication.subjects(concepts))]
        else:
            yield from self._record(publication, minted)
        if self.evidence:
            for annotations in publication.annotations:
                yield from self._annotations(annotations, minted, target=target)

    def _record(self, publication: Publication, iri: str) -> Iterator[Description]:
        paper, positions, concepts = publication.paper, publication.positions(), publication.concepts()
        people = [
            address(DBLP_PERSON, author.dblp_pid) if author.dblp_pid else f"{self.base}person/{person}"
            for author, person in zip(paper.authors, publication.people, strict=True)
        ]
        classes = [iri_of("dblp:Publication")]
        if paper.kind in _CLASSES:
            classes.append(iri_of(_CLASSES[paper.kind]))
        doi = paper.doi and address(DOI, paper.doi)
        links = (dict.fromkeys(people), positions, concepts, publication.subjects(concepts))
        yield statements.DBLP_PUBLICATION, [(iri, paper, classes, doi, len(people), *links)]
        names = [author.dblp_name or author.name for author in paper.authors]
        yield statements.DBLP_SIGNATURE, [(iri, *each) for each in zip(positions, people, names, strict=True)]

    def people(self, people: Iterable[Person]) -> Iterator[Description]:
        for person in people:
            yield from self._creator(person)

    def _creator(self, person: Person) -> Iterator[Description]:
        known, interests = person.identifiers(), person.interests()
        in_dblp = [address(DBLP_PERSON, pid) for pid in known.get("dblp_pid", ())]
        if in_dblp and interests:
            yield statements.DBLP_INTERESTS, [(iri, interests) for iri in in_dblp]
        if any(not credit.in_dblp and not credit.author.dblp_pid for credit in person.credits):
            orcids = [address(ORCID, orcid) for orcid in known.get("orcid", ())]
            yield statements.DBLP_CREATOR, [(self.base, person, orcids, in_dblp, interests)]

    def venue(self, title: str) -> Iterator[Description]:
        return iter(())

    def run(self, run: Run) -> Iterator[Description]:
        return super().run(run) if self.evidence else iter(())
