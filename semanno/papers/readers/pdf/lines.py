"""The lines on a PDF's first pages, with their size and position."""

import ctypes
import math
import re
import threading
import unicodedata
from collections.abc import Iterator
from contextlib import closing
from typing import Any, NamedTuple

import pypdfium2
from pypdfium2 import raw

from semanno.papers.problems import InputError

LINE_END_HYPHEN = "\ufffe"

_PDFIUM = threading.Lock()  # It is not thread-safe.
_LINE = re.compile(f"[^\r\n{LINE_END_HYPHEN}]+{LINE_END_HYPHEN}?")
_WORD_START = re.compile(r"\b[^\W\d]")
# Older TeX draws an accent as a character of its own before the letter.
_ACCENTS = dict(
    zip("´`¨ˆ˜ˇ˘˚˝¸", "\u0301\u0300\u0308\u0302\u0303\u030c\u0306\u030a\u030b\u0327", strict=True)
)
_LOOSE_ACCENT = re.compile(rf"([{''.join(_ACCENTS)}])(?<!\W`)(?<!^`)([^\W\d])")


class Line(NamedTuple):
    text: str
    size: float
    """Of its type, in points."""
    y: float
    """Of its baseline, from the bottom of the page."""


def first_pages(content: bytes, count: int) -> tuple[dict[str, str], list[list[Line]]]:
    """The file's metadata, and each page's upright lines in the order in which they are drawn."""
    with _PDFIUM:
        try:
            with closing(pypdfium2.PdfDocument(content)) as document:
                pages = [
                    list(_lines(document[number].get_textpage()))
                    for number in range(min(count, len(document)))
                ]
                return _metadata(document), pages
        except pypdfium2.PdfiumError as error:
            if error.err_code in (raw.FPDF_ERR_PASSWORD, raw.FPDF_ERR_SECURITY):
                raise InputError("The PDF is locked with a password. Save an unlocked copy.") from error
            raise InputError("The PDF is damaged or cut short. Fetch it again.") from error


def _metadata(document: Any) -> dict[str, str]:
    try:
        return dict(document.get_metadata_dict(skip_empty=True))
    except UnicodeError:
        return {}


def _lines(page: Any) -> Iterator[Line]:
    x, y, matrix = ctypes.c_double(), ctypes.c_double(), raw.FS_MATRIX()

    def size_at(index: int) -> float:
        """Zero for turned text, such as arXiv's stamp in the margin."""
        raw.FPDFText_GetMatrix(page.raw, index, matrix)
        upright = abs(matrix.b) < abs(matrix.a)
        return (
            float(raw.FPDFText_GetFontSize(page.raw, index) * math.hypot(matrix.b, matrix.a))
            if upright
            else 0
        )

    text = page.get_text_range(errors="replace")
    position = index = 0
    for line in _LINE.finditer(text):
        words = [word.start() for word in _WORD_START.finditer(line[0])] or [0]
        # PDFium counts in UTF-16.
        index += len(text[position : line.start()].encode("utf-16-le")) // 2
        position = line.start()
        samples = [
            raw.FPDFText_GetCharIndexFromTextIndex(page.raw, index + words[part * len(words) // 3])
            for part in range(3)
        ]
        size = sorted(map(size_at, samples))[1]
        raw.FPDFText_GetCharOrigin(page.raw, samples[0], x, y)
        if size and line[0].strip():
            yield Line(_LOOSE_ACCENT.sub(_accented, line[0].strip()), round(size, 1), y.value)


def _accented(match: re.Match[str]) -> str:
    return unicodedata.normalize("NFC", match[2].replace("ı", "i") + _ACCENTS[match[1]])
