"""Errors that a user can act on."""

from collections.abc import Iterator
from contextlib import contextmanager


class SemannoError(Exception):
    """Its message names the cause and the fix, so the edges show it without a traceback."""


@contextmanager
def needs_extra(extra: str, purpose: str) -> Iterator[None]:
    """Around the import of a package that only an extra installs."""
    try:
        yield
    except ModuleNotFoundError as error:
        raise SemannoError(
            f"{purpose} needs {error.name}, which the extra `{extra}` has. In semanno's checkout, run: "
            f'python run.py pip install -e ".[{extra}]"'
        ) from error
