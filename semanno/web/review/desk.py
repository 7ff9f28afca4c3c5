"""What the server holds for an open conference: its matching, its running job and its messages."""

import threading
from collections.abc import Callable
from typing import TYPE_CHECKING

from semanno.review import Conference, Matching
from semanno.vocabulary import DEFAULT_VOCABULARY
from semanno.web.jobs import Job, Notice
from semanno.web.service import Service
from semanno.workspace.conferences import Conferences, State, StoredConference

if TYPE_CHECKING:
    from semanno.review.affinity import Affinity


class Desk:
    """A request or job holds `lock` while it works on the conference."""

    def __init__(self, stored: StoredConference, service: Service) -> None:
        self.stored, self._service = stored, service
        self.lock = threading.RLock()
        self.job: Job | None = None
        self.notices: list[Notice] = []
        self._matching: Matching | None = None
        self._made_from: object = None

    def matching(self, state: State) -> Matching:
        made_from = (tuple(state.uploads), state.decisions.identities, state.vocabulary, state.categories)
        if self._matching is None or made_from != self._made_from:
            conference, names = self.stored.conference(state), (state.vocabulary, state.categories)
            self._matching = Matching(conference, affinity=lambda: self._affinity(conference, *names))
            self._made_from = made_from
        rules = state.rules.within(
            self._matching.conference.paper_places, self._matching.conference.reviewer_places
        )
        if (rules, state.decisions) != (self._matching.rules, self._matching.decisions):
            self._matching = self._matching.under(rules, state.decisions)
        return self._matching

    def start(self, job: Job, work: Callable[[Job], object]) -> None:
        def alone() -> None:
            with self.lock:
                job.advance(0, 0)
                work(job)

        self.job = job
        job.start(alone, lambda message: self.notices.append(("error", message)))

    def _affinity(self, conference: Conference, vocabulary: str, categories: str) -> "Affinity":
        from semanno.review.affinity import Affinity

        annotators = self._service.annotators
        return Affinity(
            conference.submissions,
            conference.reviewers,
            annotator=annotators.named(vocabulary or DEFAULT_VOCABULARY),
            classifier=annotators.classifier(categories) if categories else None,
            model=self._service.workspace.model,
            cache=self.stored.vectors,
            on_progress=self.job.advance if self.job and self.job.is_running else None,
        )


class Desks:
    def __init__(self, service: Service) -> None:
        self.conferences, self._service = Conferences(service.workspace), service
        self._open: dict[str, Desk] = {}

    def open(self, key: str) -> Desk:
        return self._open.setdefault(key, Desk(self.conferences.open(key), self._service))

    def delete(self, key: str) -> None:
        desk = self.open(key)
        if desk.job:
            desk.job.must_stop = True
        with desk.lock:
            desk.stored.delete()
            self._open.pop(key, None)
