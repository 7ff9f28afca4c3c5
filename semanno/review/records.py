"""What a conference's files hold. These classes are stored, so they may only gain fields with defaults."""

from typing import Literal

from msgspec import Struct
from msgspec.structs import asdict

from semanno.papers import Paper, Problem

Kind = Literal[
    "submissions",
    "authors",
    "paper-topics",
    "committee",
    "reviewer-topics",
    "loads",
    "publications",
    "bids",
    "conflicts",
    "scores",
    "assigned",
    "locked",
    "forbidden",
]
LinkKind = Literal["bid", "conflict", "assigned", "locked", "forbidden"]
Pair = tuple[str, str]
"""The ids of a paper and a reviewer."""

MOST_PAIRS = 200_000_000
TOO_MANY_PAIRS = f"Papers times reviewers is over the limit of {MOST_PAIRS:,}. Assign one track at a time."


class Person(Struct, frozen=True, kw_only=True, omit_defaults=True):
    name: str = ""
    email: str = ""
    affiliation: str = ""
    orcid: str = ""
    dblp_pid: str = ""
    account: str = ""
    """In the conference system: EasyChair's person number, or an OpenReview profile id."""


class Reviewer(Person, frozen=True, kw_only=True, omit_defaults=True):
    id: str
    list_id: str = ""
    """The number in EasyChair's reviewer.csv, which its upload wants."""
    role: str = ""
    tracks: tuple[str, ...] = ()
    """Without any, they review for all."""
    keywords: tuple[str, ...] = ()
    topics: dict[str, float] = {}
    """Their interest in the conference's own topics, from -1 to 1."""
    collaborators: tuple[str, ...] = ()
    """As HotCRP has them: "Name (Institution)", or "All (Institution)"."""
    domains: tuple[str, ...] = ()
    min_load: int | None = None
    max_load: int | None = None
    papers: tuple[Paper, ...] = ()

    @property
    def label(self) -> str:
        return self.name or self.email or self.id

    @property
    def liked_topics(self) -> tuple[str, ...]:
        return tuple(topic for topic, interest in self.topics.items() if interest > 0)


class Submission(Struct, frozen=True, kw_only=True, omit_defaults=True):
    id: str
    title: str = ""
    abstract: str = ""
    keywords: tuple[str, ...] = ()
    topics: tuple[str, ...] = ()
    """From the conference's own list."""
    track: str = ""
    authors: tuple[Person, ...] = ()
    domains: tuple[str, ...] = ()
    reviews: int | None = None
    """If it needs another number than most."""
    withdrawn: bool = False

    def as_paper(self) -> Paper:
        keywords = (*self.keywords, *self.topics)
        return Paper(id=self.id, title=self.title, abstract=self.abstract or None, keywords=keywords)


class Link(Struct, frozen=True, omit_defaults=True):
    """What a file says about a paper and a reviewer, whom it names by id, e-mail address or name."""

    kind: LinkKind
    paper: str
    reviewer: str
    value: float = 0
    note: str = ""


class Scores(Struct, frozen=True):
    papers: list[str]
    reviewers: list[str]
    matrix: bytes
    """Little-endian 32-bit floats, paper by paper, and NaN where the file has none."""


class Upload(Struct, kw_only=True, omit_defaults=True):
    """One file, as it was understood."""

    name: str
    kind: Kind | None = None
    """None if it could not be read."""
    system: str = ""
    submissions: list[Submission] = []
    reviewers: list[Reviewer] = []
    authors: list[tuple[str, Person]] = []
    paper_topics: list[tuple[str, str]] = []
    reviewer_topics: list[tuple[str, str]] = []
    loads: list[tuple[str, int]] = []
    publications: list[Paper] = []
    links: list[Link] = []
    scores: Scores | None = None
    problems: list[Problem] = []

    def keys(self) -> set[object]:
        """One for each record, the same in a newer export."""
        return {
            *(
                each.id
                for records in (self.submissions, self.reviewers, self.publications)
                for each in records
            ),
            *((paper, author.name, author.email) for paper, author in self.authors),
            *self.paper_topics,
            *self.reviewer_topics,
            *(reviewer for reviewer, _ in self.loads),
            *((link.paper, link.reviewer) for link in self.links if self.kind != "submissions"),
            *(self.scores.papers if self.scores else ()),
        }

    def replaces(self, earlier: "Upload") -> bool:
        """Whether it is a newer export of the same thing. If in doubt it is not, so that nothing is lost."""
        if earlier.kind is None:
            return self.name == earlier.name
        if self.kind != earlier.kind or any(problem.skipped for problem in self.problems):
            return False
        theirs = earlier.keys()
        return 2 * len(theirs & self.keys()) > len(theirs) and self._fields() >= earlier._fields()

    def _fields(self) -> set[str]:
        records: list[Struct] = [*self.submissions, *self.reviewers, *self.publications]
        filled = {field for record in records for field, value in asdict(record).items() if value}
        return filled - {"withdrawn"} | {link.kind for link in self.links}
