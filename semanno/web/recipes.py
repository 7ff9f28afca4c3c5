"""The SPARQL recipes, read from their page, so that the editor and the tests run what users read."""

import re
from pathlib import Path

_PAGE = Path(__file__).with_name("recipes.md").read_text(encoding="utf-8")

RECIPES: dict[str, str] = dict(re.findall(r"## ([^\n]+)\n+```sparql\n(.+?)```", _PAGE, re.DOTALL))
