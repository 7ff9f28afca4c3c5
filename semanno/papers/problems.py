"""What readers say about input that they cannot take as it is."""

from collections.abc import Callable

from msgspec import Struct

from semanno.errors import SemannoError


class Problem(Struct, frozen=True):
    file: str
    place: str
    """Such as "line 7"; empty for the file as a whole."""
    message: str
    skipped: bool = True
    """False where the record was read all the same."""

    def __str__(self) -> str:
        return f"{self.file}, {self.place}: {self.message}" if self.place else f"{self.file}: {self.message}"


class InputError(SemannoError):
    """A file or record that cannot be read."""


ProblemHandler = Callable[[Problem], None]
