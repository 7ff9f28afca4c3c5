"""HTML and JATS tags and entities out of text that may as well be plain."""

import html
import html.entities
import re

_ENTITY = re.compile(r"&(?:#\d{1,7}|#[xX][0-9a-fA-F]{1,6}|[A-Za-z][A-Za-z0-9]{1,30});")
_TAG = re.compile(
    r"""<(/?)([A-Za-z][\w:.-]*+)((?:\s+[\w:.-]++\s*=\s*(?:"[^"<]*"|'[^'<]*'|[\w#%]+))*+)\s*(/?)>"""
)
_BLOCK = re.compile(r"(?:jats:)?(?:p|br|div|li|ul|ol|sec|title|list-item|abstract|h\d)")
_HEADING = re.compile(r"<((?:jats:)?title|h[1-6])>[^<]{0,60}</\1>(?=\s*\S)")
_TEX_TWIN = re.compile(r"<((?:\w+:)?(?:tex-math|annotation))\b[^<>]*>[^<]*</\1>")


def without_markup(text: str) -> str:
    if "<" in text:
        text = _without_tags(text)
    return _ENTITY.sub(_character, text) if "&" in text else text


def _character(entity: re.Match[str]) -> str:
    known = entity[0][1] == "#" or entity[0][1:] in html.entities.html5
    return html.unescape(entity[0]) if known else entity[0]


def _without_tags(text: str) -> str:
    """A tag is markup only if it is closed, has attributes or breaks a line, so "List<T>" stays."""
    closed = {name.lower() for slash, name, _, _ in _TAG.findall(text) if slash}

    def replacement(tag: re.Match[str]) -> str:
        name = tag[2].lower()
        opens_text = name == "p" and tag.start() == 0
        if name in closed or tag[3] or tag[4] or name == "br" or opens_text:
            return " " if _BLOCK.fullmatch(name) else ""
        return tag[0]

    if "math>" in text and "mi>" in text:
        text = _TEX_TWIN.sub("", text)
    return _TAG.sub(replacement, _HEADING.sub(" ", text) if closed else text)
