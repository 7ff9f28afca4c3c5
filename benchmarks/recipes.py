"""The SPARQL recipes, read from their page, so that the tests and the benchmarks run what users read."""

import re
from pathlib import Path

_PAGE = Path(__file__).parents[1] / "docs" / "sparql.md"

RECIPES = dict(
    re.findall(r"### ([^\n]+)\n+```sparql\n(.+?)```", _PAGE.read_text(encoding="utf-8"), re.DOTALL)
)
