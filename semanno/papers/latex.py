"""LaTeX into plain text.

pylatexenc knows what each command stands for, but its parser is slow and takes "50%" for a comment.
So it is asked about single commands only, and once each.
"""

import re
import unicodedata
from functools import cache, lru_cache
from operator import itemgetter
from typing import Any

_ACCENT_NAME = r"""[`'^"~=.]|[uvHcdbkr](?![A-Za-z])"""
_LETTER_NAME = r"(?:ss|aa|AA|ae|AE|oe|OE|[oOlLij])(?![A-Za-z])"
# Group 1 says "in braces".
_ACCENT = re.compile(
    rf"(?:\{{(\\)|\\)({_ACCENT_NAME}) ?"
    r"(?:\{(\\[A-Za-z]{1,2}|[^\W\d]) ?\}|(\\[ij](?![A-Za-z]) ?|[^\W\d]))(?(1)\})"
)
_LETTER = re.compile(rf"(?:\{{(\\)|\\)({_LETTER_NAME})(?(1)\}}|(?:\{{\}}| )?)")
_STYLE_NAMES = (
    r"emph|text(?:it|bf|tt|sc|rm|sf|sl|up|normal|superscript|subscript)?|math(?:rm|bf|it|cal|bb|sf|tt|frak|scr)"
    r"|[mh]box|url|underline|operatorname|ensuremath|boldsymbol|bm|(?:wide)?(?:tilde|hat)|bar|vec|overline"
    r"|mkbib(?:emph|quote|italic|bold)|enquote|NoCaseChange"
)
_SWITCH_NAMES = "em|it|bf|tt|sc|rm|sf|sl|cal|relax|itshape|bfseries"
_STYLED = re.compile(
    rf"(?:\\(?:{_STYLE_NAMES}) ?\{{|\{{\\(?:{_SWITCH_NAMES})\b ?)"
    r"((?:[^{}]|\{[^{}]*+\})*+)\}"
)
# Tried first, as a pattern that opens with one plain character is searched for several times as fast.
_ANY_ACCENT_OR_LETTER = re.compile(rf"\\(?:{_ACCENT_NAME}|{_LETTER_NAME})")
_ANY_STYLE = re.compile(rf"\\(?:{_STYLE_NAMES}|{_SWITCH_NAMES})")
_FRACTION = re.compile(r"\\[dt]?frac\{([^{}]*)\}\{([^{}]*)\}")
# As in Pandoc, dollars hold a formula only if they hug it and no digit follows: "$5 to $10" is money.
_MATH = re.compile(
    r"\$(?<![\\$\w]\$)(\$?)(?=[^\s$])([^$]{1,400}+)(?<![\s\\])\$\1(?!\w)|\$([_^\\][^$]{1,400}+)\$"
)
_COMMAND = re.compile(r"\\(?:([A-Za-z]{2,})(\{\})?|([%&#_$ ,;]))")
_BRACE = re.compile(r"(?<!\\)[{}]")
_WINDOWS_PATH = re.compile(r":(?<=\b[A-Z]:)\\\w")
_UNKNOWN_WRAPPER = re.compile(r"\\[A-Za-z]+\{(?!\})")
_CITATION = re.compile(r"[ ~]?\\(?:cite[pt]?|label)\{[^{}]*\}")
# What pylatexenc lacks, or spells in a way that is no use in running text.
_OWN_SYMBOLS = {
    **dict.fromkeys(
        ("left", "right", "big", "Big", "xspace", "relax", "rm", "bar", "tilde", "hat", "vec"), ""
    ),
    **{name: name for name in ("TeX", "LaTeX", "BibTeX", "log", "ln", "exp", "min", "max", "sin", "cos")},
    "textless": "<",
    "textgreater": ">",
    "textbar": "|",
    "textunderscore": "_",
    "textquotesingle": "'",
    "textbraceleft": "\\{",
    "textbraceright": "\\}",
    "textasciicircum": "^",
    "sqrt": "√",
}
_TIE = re.compile(r"(?<=[\w.,])~(?=[\w(\[])")


def without_latex(text: str) -> str:
    """Replace what is certainly LaTeX, in text that may as well be plain."""
    if "\\" in text:
        if ":" in text and _WINDOWS_PATH.search(text):
            return text
        if "\\cite" in text or "\\label" in text:
            text = _CITATION.sub("", text)
        if _ANY_ACCENT_OR_LETTER.search(text):
            text = _LETTER.sub(_letter, _ACCENT.sub(_accented, text))
        for _ in range(4):
            if "{" not in text or not _ANY_STYLE.search(text):
                break
            text = _STYLED.sub(itemgetter(1), text)
    if "$" in text:
        text = _MATH.sub(_formula, text)
    return _COMMAND.sub(_symbol, text) if "\\" in text else text


def from_bibtex(text: str) -> str:
    """As `without_latex`, for text that is known to be LaTeX: braces, ties, dashes and quotes go too."""
    text = text.replace("---", "—").replace("--", "–")
    if "~" in text:
        text = _TIE.sub(" ", text)
    if "\\" in text or "$" in text:
        text = _UNKNOWN_WRAPPER.sub("{", without_latex(text.replace("\\\\", " ")))
    text = _without_braces(text).replace("\\-", "")
    if "``" in text:
        text = text.replace("``", "“").replace("''", "”")
    return text


def _accented(match: re.Match[str]) -> str:
    letter = (match[3] or match[4]).strip()
    base = letter[1:] if letter in ("\\i", "\\j") else letter
    return _plain(f"\\{match[2]}{{{base}}}")


def _letter(match: re.Match[str]) -> str:
    return _plain(f"\\{match[2]}")


def _formula(match: re.Match[str]) -> str:
    formula = match[2] or match[3]
    if "\\" in formula:
        formula = _COMMAND.sub(_symbol, _FRACTION.sub(_fraction, formula))
    # A lone index belongs to the word before it, as in CO$_2$.
    return _without_braces(formula).lstrip("_^")


def _without_braces(text: str) -> str:
    """Escaped ones are text."""
    if "\\" not in text:
        return text.replace("{", "").replace("}", "")
    return _BRACE.sub("", text).replace("\\{", "{").replace("\\}", "}")


def _fraction(match: re.Match[str]) -> str:
    return "/".join(part if len(part) == 1 or part.isdigit() else f"({part})" for part in match.groups())


def _symbol(match: re.Match[str]) -> str:
    if match[3]:
        return " " if match[3] in " ,;" else match[3]
    text = _OWN_SYMBOLS.get(match[1], _constant(match[1]))
    return match[0] if text is None else text


@lru_cache(maxsize=4096)
def _constant(name: str) -> str | None:
    """What a command without arguments stands for."""
    spec = _converter().latex_context.get_macro_spec(name)
    text = spec.simplify_repl if spec else None
    return text if isinstance(text, str) and text and not {"%", "<"} & set(text) else None


@lru_cache(maxsize=4096)
def _plain(latex: str) -> str:
    return unicodedata.normalize("NFC", _converter().latex_to_text(latex))


@cache
def _converter() -> Any:
    from pylatexenc.latex2text import LatexNodes2Text

    return LatexNodes2Text()
