"""What one write has changed in the catalogue, so that the graph and the indexes can follow."""

from dataclasses import dataclass, field


@dataclass
class Changes:
    """Resources by name. Each may be new, different or gone."""

    papers: set[str] = field(default_factory=set)
    people: set[str] = field(default_factory=set)
    venues: set[str] = field(default_factory=set)
    runs: set[str] = field(default_factory=set)
    new_schemes: set[str] = field(default_factory=set)
    numbers: set[int] = field(default_factory=set)
    """Of the `papers`."""
    earlier_content: dict[int, str | None] = field(default_factory=dict)
    """By number, for the papers whose text is new, different or gone."""
    new_papers: int = 0
    everything: bool = False

    def __bool__(self) -> bool:
        return bool(self.everything or self.papers or self.people or self.runs or self.new_schemes)
