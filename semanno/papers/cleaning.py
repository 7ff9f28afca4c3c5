"""Markup, wrapped lines and publishers' additions out of text. Plain text passes unchanged."""

import re
import unicodedata

from semanno.papers.decoding import ENCODING_ADVICE, UNDECODED
from semanno.papers.problems import InputError

# Turns every byte that may need cleaning into one that is not ASCII.
_MARKING = bytes(byte if 0x20 <= byte < 0x7F and byte not in b"<&\\$@" else 0xFF for byte in range(256))
_PRINTABLE_ASCII = bytes(range(0x20, 0x7F))

_DOMAIN = re.compile(r"@(?:[\w-]{1,63}\.){1,8}[a-z]{2,12}\b")
_EMAIL = re.compile(r"(?:\{[^{}@]{1,200}\}|(?<![\w.+-])[\w.+-]{1,64}+)" + _DOMAIN.pattern)
_INVISIBLE = re.compile(
    "\x1b\\[[0-9;]*m|[\0-\x08\x0e-\x1b\x7f-\x84\x86-\x9f\xad\u200b\u2060\ufeff\ufffe\uffff]"
)
_MAX_MARKS = 100
"""Composing takes time by the square of their number."""
_PILE_OF_MARKS = re.compile(rb"[^\0]{%d}" % (_MAX_MARKS + 1))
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
    # The patterns for markup take long to compile, and many runs need none of them.
    if "<" in text or "&" in text:
        from semanno.papers.markup import without_markup

        text = without_markup(text)
    if "\\" in text or "$" in text:
        from semanno.papers.latex import without_latex

        text = without_latex(text)
    if "@" in text and _DOMAIN.search(text):
        text = _EMAIL.sub("", text)
    return _tidied(text.strip().replace("\n", " "))


def _tidied(line: str) -> str:
    """Unicode's tables are slow, so they are first asked about the few characters beyond plain ASCII."""
    rare = (
        line.encode(errors="surrogatepass").translate(None, _PRINTABLE_ASCII).decode(errors="surrogatepass")
    )
    if not rare.isprintable():
        if UNDECODED.search(rare):
            raise InputError(f"The record has bytes that are not text in this encoding. {ENCODING_ADVICE}")
        line = " ".join(_INVISIBLE.sub("", " ".join(line.split())).split())
    elif "  " in line:
        line = " ".join(line.split())
    has_marks = any(map(unicodedata.combining, rare))
    if not has_marks and rare.isprintable() and unicodedata.is_normalized("NFKC", rare):
        return line
    if len(rare) > _MAX_MARKS and _PILE_OF_MARKS.search(bytes(map(unicodedata.combining, line))):
        raise InputError(f"A letter has more than {_MAX_MARKS} accents. Remove them.")
    line = _LIGATURE.sub(lambda match: unicodedata.normalize("NFKC", match[0]), line)
    return unicodedata.normalize("NFC", line)
