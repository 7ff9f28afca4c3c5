"""What all requests share."""

import io
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass

from flask import current_app
from werkzeug.exceptions import ServiceUnavailable

from semanno.graph.sparql import Query, QueryPool
from semanno.web.annotators import Annotators
from semanno.web.settings import ServerSettings
from semanno.workspace import Workspace
from semanno.workspace.workspace import Snapshot


@dataclass(frozen=True)
class Service:
    workspace: Workspace
    settings: ServerSettings
    annotators: Annotators
    queries: QueryPool

    @contextmanager
    def snapshot(self) -> Iterator[Snapshot]:
        """The one way to the graph, which the owner may have rebuilt with abstracts since the start."""
        with self.workspace.snapshot() as snapshot:
            if snapshot.settings.abstracts and self.settings.withholds_abstracts:
                raise ServiceUnavailable(
                    "The graph now holds abstracts, which this service does not publish. "
                    "Run `semanno rebuild --no-abstracts`."
                )
            yield snapshot

    def result(self, query: Query) -> tuple[bytes, str]:
        """With its media type. It is whole, so a query that passes a limit gets no half answer."""
        out = io.BytesIO()
        with self.snapshot() as snapshot:
            media_type = self.queries.run(query, snapshot.generation, snapshot.settings.base, out)
        return out.getvalue(), media_type


def service() -> Service:
    current: Service = current_app.extensions["semanno"]
    return current
