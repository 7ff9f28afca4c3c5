"""The short report on a vocabulary's file: one line for each kind of thing met."""

from collections import Counter, defaultdict

_EXAMPLES = 3


class Notes:
    def __init__(self) -> None:
        self._counts = Counter[str]()
        self._examples = defaultdict[str, list[str]](list)

    def add(self, kind: str, example: str) -> None:
        self._counts[kind] += 1
        examples = self._examples[kind]
        if len(examples) < _EXAMPLES and example not in examples:
            examples.append(example)

    def lines(self) -> list[str]:
        return [
            f"{kind} ({count:,}): {', '.join(self._examples[kind])}{', …' if count > _EXAMPLES else ''}"
            for kind, count in self._counts.items()
        ]
