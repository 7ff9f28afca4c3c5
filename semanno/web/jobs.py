"""Long work in the background, and its progress for a page."""

import logging
import threading
import traceback
from collections.abc import Callable
from dataclasses import dataclass
from typing import Literal

from flask import jsonify, redirect, request
from flask.typing import ResponseReturnValue

from semanno.errors import SemannoError

Notice = tuple[Literal["done", "warning", "error"], str]
THREAD_NAME = "semanno job"


@dataclass
class Job:
    step: str
    then: str
    """The page to show afterwards, and `otherwise` the one after a failure."""
    otherwise: str
    done: int = 0
    total: int = 0
    unit: str = ""
    is_running: bool = True
    must_stop: bool = False

    @property
    def count(self) -> str:
        if self.total:
            return f"{self.done:,} of {self.total:,} {self.unit}"
        return f"{self.done:,} {self.unit}" if self.done else ""

    def advance(self, done: int, total: int) -> None:
        if self.must_stop:
            raise SemannoError("Stopped. Nothing was changed.")
        self.done, self.total = done, total

    def begin(self, step: str, done: int = 0, total: int = 0, unit: str = "") -> None:
        self.advance(done, total)
        self.step, self.unit = step, unit

    def start(self, work: Callable[[], None], on_failure: Callable[[str], None]) -> threading.Thread:
        def run() -> None:
            try:
                work()
            except Exception as error:
                on_failure(message_for(error))
                self.then = self.otherwise
            finally:
                self.is_running = False

        thread = threading.Thread(target=run, name=THREAD_NAME, daemon=True)
        thread.start()
        return thread

    def response(self, page: Callable[[], str]) -> ResponseReturnValue:
        """JSON for progress.js. A browser gets `page` while the job runs, and afterwards the next one."""
        if request.accept_mimetypes.best == "application/json":
            share = self.done / self.total if self.total else None
            return jsonify(
                step=self.step, count=self.count, share=share, then=None if self.is_running else self.then
            )
        return page() if self.is_running else redirect(self.then, 303)


def message_for(error: Exception) -> str:
    """An unforeseen error is logged without its message, which may quote a confidential paper."""
    if isinstance(error, SemannoError):
        return str(error)
    if isinstance(error, OSError):
        return f"The server could not use its disk ({error.strerror}). Nothing was changed."
    frames = "".join(traceback.format_tb(error.__traceback__))
    logging.getLogger(__name__).error("%s in a page:\n%s", type(error).__name__, frames)
    return "Something went wrong in semanno. Nothing was changed; the server's log says where."
