"""Users' names, made fit for a chart."""

import unicodedata
from itertools import accumulate

_LAST_DRAWN = 0x52F  # the font has Latin, Greek and Cyrillic, but no emoji


def drawable(*names: str) -> str:
    """What the font has of the first name that keeps a letter or digit."""
    for name in names:
        plain = unicodedata.normalize("NFKC", name)
        kept = "".join(c for c in plain if (c.isprintable() and ord(c) <= _LAST_DRAWN) or c == "’")
        if any(map(str.isalnum, kept)):
            return " ".join(kept.split())
    return "?"


def _width(character: str) -> float:
    """In ordinary letters."""
    if character in "MWmw@%":
        return 1.75
    return 0.6 if character in " iljtfr.'’" else 1.3 if character.isupper() else 1.1


def shortened(name: str, limit: int) -> str:
    drawn = drawable(name)
    widths = list(accumulate(map(_width, drawn)))
    return drawn if widths[-1] <= limit else f"{drawn[: sum(w <= limit - 1.75 for w in widths)].rstrip()}…"
