"""How the service is set up."""

from dataclasses import dataclass, field

from semanno.errors import SemannoError
from semanno.graph.sparql import Limits
from semanno.graph.terms import checked_base, named

SHORTEST_SECRET = 16
REQUEST_MEGABYTES, LARGEST_BATCH = 10, 1000
"""The size and the papers of any request but the owner's uploads."""
FILES_A_FORM = 10_000
DEFAULT_LIMITS = Limits(seconds=30, memory_megabytes=1024, result_megabytes=64)


@dataclass(frozen=True, kw_only=True)
class ServerSettings:
    public_url: str | None = None
    """Where the world reaches the service. Without it, only this machine's user does."""
    secret: str | None = field(default=None, repr=False)
    """In public mode, writes need it. Without one, there are none."""
    publish_abstracts: bool = False
    title: str = "Annotated papers"
    licence: str | None = None
    limits: Limits = DEFAULT_LIMITS
    upload_megabytes: int = 100

    def __post_init__(self) -> None:
        if self.public_url:
            checked_base(self.public_url)
        if self.secret and len(self.secret) < SHORTEST_SECRET:
            raise SemannoError(
                f"The secret could be guessed. Give one of {SHORTEST_SECRET} characters or more."
            )
        if self.licence:
            try:
                named(self.licence)
            except ValueError:
                raise SemannoError(
                    "Give the licence's address, such as https://creativecommons.org/publicdomain/zero/1.0/."
                ) from None

    @property
    def withholds_abstracts(self) -> bool:
        return bool(self.public_url) and not self.publish_abstracts
