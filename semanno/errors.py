"""Errors that a user can act on."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager


class SemannoError(Exception):
    """Its message names the cause and the fix, so the edges show it without a traceback."""


@contextmanager
def needs_extra(extra: str, purpose: str, *, then: str = "") -> Iterator[None]:
    """Around the import of a package that only an extra installs. `then` is a command to run next."""
    try:
        yield
    except ModuleNotFoundError as error:
        from importlib.metadata import requires

        listed = (each.partition(";") for each in requires("semanno") or ())
        packages = " ".join(f'"{name}"' for name, _, marker in listed if f"'{extra}'" in marker)
        raise SemannoError(
            f"{purpose} needs the extra `{extra}`. Install it: {sys.executable} -m pip install {packages}"
            + (then and f"\nThen run: {then}")
        ) from error
