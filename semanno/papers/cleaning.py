"""Markup, wrapped lines and publishers' additions out of text. Plain text passes unchanged."""

import html
import html.entities
import re
import unicodedata

from semanno.papers.decoding import ENCODING_ADVICE
from semanno.papers.latex import without_latex
from semanno.papers.problems import InputError

# Turns every byte that may need cleaning into one that is not ASCII.
_MARKING = bytes(byte if 0x20 <= byte < 0x7F and byte not in b"<&\\$@" else 0xFF for byte in range(256))

_ENTITY = re.compile(r"&(?:#\d{1,7}|#[xX][0-9a-fA-F]{1,6}|[A-Za-z][A-Za-z0-9]{1,30});")
_TAG = re.compile(
    r"""<(/?)([A-Za-z][\w:.-]*+)((?:\s+[\w:.-]++\s*=\s*(?:"[^"<]*"|'[^'<]*'|[\w#%]+))*+)\s*(/?)>"""
)
_BLOCK = re.compile(r"(?:jats:)?(?:p|br|div|li|ul|ol|sec|title|list-item|abstract|h\d)")
_HEADING = re.compile(r"<((?:jats:)?title|h[1-6])>[^<]{0,60}</\1>(?=\s*\S)")
_TEX_TWIN = re.compile(r"<((?:\w+:)?(?:tex-math|annotation))\b[^<>]*>[^<]*</\1>")
_EMAIL = re.compile(r"(?:\{[^{}@]{1,200}\}|(?<![\w.+-])[\w.+-]{1,64}+)@(?:[\w-]{1,63}\.){1,8}[a-z]{2,12}\b")
_UNDECODED = re.compile("[\ud800-\udfff]")
_INVISIBLE = re.compile(
    "\x1b\\[[0-9;]*m|[\0-\x08\x0e-\x1b\x7f-\x84\x86-\x9f\xad\u200b\u2060\ufeff\ufffe\uffff]"
)
_LIGATURE = re.compile("[\ufb00-\ufb06]")

_NO_ABSTRACT = re.compile(
    r"\W*(no abstract( is)?( available| provided| found)?|(abstract )?(not |un)available|abstract"
    r"|n/?a|nan|none|null|without abstract)?\W*",
    re.IGNORECASE,
)
_ABSTRACT_LABEL = re.compile(
    r"(?:Abstract|ABSTRACT)\s*[:.—–]\s*|ABSTRACT\s+(?=[A-Z][a-z ])"
    # "Abstract Meaning Representation" is no heading.
    r"|Abstract (?=(?:We|The|This|These|In|An?|Background|Purpose|Objectives?|Motivation)\b[ :])"
)
_NOTICE = (
    r"(?:Crown |Published by [^.©]{1,60}\. )?(?:Copyright:? ?)?[©Ⓒ]"
    r"|(?:Crown )?(?:Copyright:? (?:\([Cc]\) ?)?|\([Cc]\) ?)(?:19|20)\d\d"
    r"(?=[,.]? ?(?:[A-Z]|by |the [Aa]uth|$))"
)
_NOTICE_IN_FRONT = re.compile(
    rf"(?:{_NOTICE})(?:[ ,-]++(?:[\dA-Z(][\w()'/-]*+(?:(?<=\b[A-Z])\.(?=[A-Z]\.)[A-Z])?"
    r"|&|and|by|for|of|the|et al)){1,14}\.(?: All [Rr]ights [Rr]eserved\.)? ?"
)
_NOTICE_AT_END = re.compile(
    rf"(?<=[.!?)\]”\"])\s*\(?(?:{_NOTICE}|This article is protected by copyright"
    r"|PsycI(?:NFO|nfo) Database Record|All rights reserved\.?$)|\s©\s?(?:19|20)\d\d\b"
)
_TAIL = 400


def is_plain(text: str) -> bool:
    """A quick test that most text passes, and that leaves only its ends to be stripped."""
    return text.isascii() and text.encode().translate(_MARKING).isascii() and "  " not in text


def clean_text(text: str) -> str:
    """One line of plain, composed Unicode without e-mail addresses. Cleaning it again changes nothing."""
    if is_plain(line := text.strip().replace("\n", " ")):
        return line
    # Exports escape their markup once or twice over.
    for _ in range(4):
        before, text = text, _cleaned_once(text)
        if text == before or not ("&" in text or "<" in text or "\\" in text or "$" in text):
            break
    return text


def clean_abstract(text: str) -> str | None:
    """As `clean_text`, and without a heading, a copyright notice or a stand-in for a missing abstract."""
    text = clean_text(text)
    if text.startswith(("Abstract", "ABSTRACT")) and (label := _ABSTRACT_LABEL.match(text)):
        text = text[label.end() :]
    if text.startswith(("©", "Copyright", "(C)", "(c)")) and (notice := _NOTICE_IN_FRONT.match(text)):
        text = text[notice.end() :]
    tail = text[-_TAIL:]
    if "©" in tail or "Ⓒ" in tail or "right" in tail or ("(" in tail and "(c)" in tail.lower()):
        notice = _NOTICE_AT_END.search(text, len(text) - len(tail))
        text = text[: notice.start()] if notice else text
    return None if len(text) < 40 and _NO_ABSTRACT.fullmatch(text) else text


def _cleaned_once(text: str) -> str:
    if "<" in text:
        text = _without_tags(text)
    if "&" in text:
        text = _ENTITY.sub(_character, text)
    if "\\" in text or "$" in text:
        text = without_latex(text)
    if "@" in text:
        text = _EMAIL.sub("", text)
    text = text.strip().replace("\n", " ")
    if "  " in text or not text.isprintable():
        text = " ".join(text.split())
        if not text.isprintable():
            if _UNDECODED.search(text):
                raise InputError(
                    f"The record has bytes that are not text in this encoding. {ENCODING_ADVICE}"
                )
            text = " ".join(_INVISIBLE.sub("", text).split())
    if not text.isascii():
        text = _composed(text)
    return text.strip()


def _composed(text: str) -> str:
    if unicodedata.is_normalized("NFKC", text):
        return text
    text = _LIGATURE.sub(lambda match: unicodedata.normalize("NFKC", match[0]), text)
    return unicodedata.normalize("NFC", text)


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
