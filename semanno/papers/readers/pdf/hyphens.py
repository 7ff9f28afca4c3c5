"""Words that are broken at the end of a line."""

import re

from semanno.papers.readers.pdf.lines import LINE_END_HYPHEN

_KEEP_HYPHEN = {
    "self",
    "well",
    "non",
    "cross",
    "high",
    "low",
    "large",
    "real",
    "long",
    "state",
    "two",
    "three",
}


def dehyphenated(text: str, everything: str) -> str:
    """A hyphen at a line's end stays if the paper has that word with a hyphen elsewhere."""

    def rejoined(match: re.Match[str]) -> str:
        start, end = match.groups()
        is_compound = f"{start}-{end}" in everything or "-" in start or not end[0].islower()
        if is_compound or (start.lower() in _KEEP_HYPHEN and len(end) > 3 and start + end not in everything):
            return f"{start}-{end}"
        return start + end

    return re.sub(rf"(?<![\w-])([\w-]++){LINE_END_HYPHEN} ?(\w+)", rejoined, text)
