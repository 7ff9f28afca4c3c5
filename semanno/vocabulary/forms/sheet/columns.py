"""What the headers of a vocabulary's spreadsheet mean."""

import re
from collections.abc import Sequence
from typing import NamedTuple

_HEADERS = {
    "label": "label|pref label|preflabel|preferred label|preferred term|preferred name|name|term|"
    "concept|topic|subject|keyword|descriptor|名称|标签|概念|术语",
    "parent": "parent|parent label|parent id|parent term|parent concept|broader|broader term|"
    "bt|subclass of|上位词|父类",
    "synonym": "synonym|alt label|altlabel|alternative label|alternative name|alias|aliases|"
    "variant|uf|同义词|别名",
    "hidden": "hidden|hidden label|hiddenlabel",
    "related": "related|related term|rt",
    "definition": "definition|description|scope note|定义",
    "id": "id|iri|uri|identifier|uuid|concept id|term id|code|notation",
    "deprecated": "deprecated|obsolete",
    "replaced": "replaced by|is replaced by|isreplacedby|replacement",
}
_MEANINGS = {header: meaning for meaning, headers in _HEADERS.items() for header in headers.split("|")}
_LEVELS = {"category": 1, "subcategory": 2, "sub category": 2, "subsubcategory": 3}
_LANGUAGES = {
    "english": "en", "chinese": "zh", "french": "fr", "german": "de", "spanish": "es", "portuguese": "pt",
    "italian": "it", "dutch": "nl", "russian": "ru", "japanese": "ja", "英文": "en", "中文": "zh",
}  # fmt: skip
_TAGGED = re.compile(r"(.+?) ((?!id\b)[a-z]{2}(?: han[st])?(?: [a-z]{2})?)")


class Column(NamedTuple):
    meaning: str
    """A key of `_HEADERS`, or "level"."""
    language: str = ""
    level: int = 0


def column_of(header: str) -> Column | None:
    """Letter case, punctuation, plurals and a `skos:` make no difference."""
    name = " ".join(re.findall(r"[^\W_]+", header.casefold().replace("(s)", "").replace("skos:", "")))
    if column := _untagged(name):
        return column
    for word, language in _LANGUAGES.items():
        if word in name and (column := _untagged(name.replace(word, "").strip() or "label")):
            return column._replace(language=language)
    match = _TAGGED.fullmatch(name)
    if match and (column := _untagged(match[1])):
        return column._replace(language="zh" if match[2] == "cn" else match[2].replace(" ", "-"))
    return None


def header_score(cells: Sequence[str]) -> int:
    return sum(column_of(cell) is not None for cell in cells if len(cell) < 60)


def _untagged(name: str) -> Column | None:
    if level := re.fullmatch(r"(?:level|tier|l) ?(\d{1,2})", name):
        return Column("level", level=int(level[1]))
    if name in _LEVELS:
        return Column("level", level=_LEVELS[name])
    name = re.sub(r" ?\d+$", "", name)
    meaning = _MEANINGS.get(name) or _MEANINGS.get(name.removesuffix("s"))
    return Column(meaning) if meaning else None
