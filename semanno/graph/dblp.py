"""The dblp profile: a file that loads beside dblp's own dump and repeats none of it."""

from collections.abc import Iterator

from semanno.annotate.results import Run
from semanno.graph.model import DBLP_PERSON, DBLP_RECORD, DOI, ORCID, Model, texts
from semanno.graph.resources import Person, Publication
from semanno.graph.terms import Description, integer, link, text, year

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
        if key := publication.paper.identifiers.get("dblp"):
            # dblp's signatures are blank nodes, so any more would double the record's authors.
            subject = link(DBLP_RECORD, key)
            yield subject, self.topics(publication)
        else:
            subject = self.minted("paper", publication.name)
            yield from self._record(publication, subject)
        if self.evidence:
            yield from self.annotations(publication, subject)

    def _record(self, publication: Publication, subject: str) -> Iterator[Description]:
        paper = publication.paper
        people = [
            link(DBLP_PERSON, author.dblp_pid) if author.dblp_pid else self.minted("person", person)
            for author, person in zip(paper.authors, publication.people, strict=True)
        ]
        signatures = list(self.signatures(publication, people))
        said = [("a", "dblp:Publication")]
        if paper.kind in _CLASSES:
            said.append(("a", _CLASSES[paper.kind]))
        said += texts("dblp:title", [paper.title])
        said += texts("dblp:publishedIn", [paper.venue])
        if paper.year:
            said.append(("dblp:yearOfPublication", year(paper.year)))
        if paper.doi:
            said.append(("dblp:doi", link(DOI, paper.doi)))
        said.append(("dblp:numberOfCreators", integer(len(people))))
        said += [("dblp:authoredBy", person) for person in dict.fromkeys(people)]
        said += [("dblp:hasSignature", signature) for signature, _ in signatures]
        yield subject, said + self.topics(publication)
        for author, (signature, signed) in zip(paper.authors, signatures, strict=True):
            name = text(author.dblp_name or author.name)
            yield (
                signature,
                [*signed, ("dblp:signatureDblpName", name), ("dblp:signaturePublication", subject)],
            )

    def person(self, person: Person) -> Iterator[Description]:
        known = person.identifiers()
        in_dblp = [link(DBLP_PERSON, pid) for pid in known.get("dblp_pid", ())]
        for subject in in_dblp:
            yield subject, self.interests(person)
        if any(not credit.in_dblp and not credit.author.dblp_pid for credit in person.credits):
            said = [("a", "dblp:Creator"), ("a", "dblp:Person")]
            said.append(("dblp:primaryCreatorName", text(person.full_name())))
            said += [("dblp:orcid", link(ORCID, orcid)) for orcid in known.get("orcid", ())]
            said += [("owl:sameAs", same) for same in in_dblp]
            yield self.minted("person", person.name), said + self.interests(person)

    def venue(self, title: str) -> Iterator[Description]:
        return iter(())

    def run(self, run: Run) -> Iterator[Description]:
        return super().run(run) if self.evidence else iter(())
