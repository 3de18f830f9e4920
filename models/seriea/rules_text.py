"""A league's rules as members type them, in English or Italian."""

import re
from collections.abc import Mapping
from itertools import pairwise

from models.errors import SidelineError
from models.names import plain_words
from models.seriea.rules import MAX_GOALS, MODIFIERS, STANDARD_BONUSES, Bands, Mode, System

# The first name is the one shown.
BONUS_NAMES = {
    "goals": ("goal", "gol", "gol segnato"),
    "penalties": ("penalty", "penalty scored", "rigore", "rigore segnato"),
    "missed": ("missed penalty", "penalty missed", "rigore sbagliato"),
    "assists": ("assist",),
    "own_goals": ("own goal", "autogol", "autorete"),
    "yellows": ("yellow", "yellow card", "ammonizione"),
    "reds": ("red", "red card", "espulsione"),
    "conceded": ("goal conceded", "conceded", "gol subito"),
    "saved": ("saved penalty", "penalty saved", "rigore parato"),
    "clean_sheets": ("clean sheet", "porta inviolata", "imbattibilita"),
    "winners": ("winning goal", "gol vittoria"),
    "equalisers": ("equaliser", "equalising goal", "gol pareggio"),
}
MODE_NAMES = {
    System.CLASSIC: {Mode.NEVER: "Traditional", Mode.IF_NEEDED: "Hybrid", Mode.BENCH_ORDER: "Dynamic"},
    System.MANTRA: {Mode.NEVER: "Easy", Mode.IF_NEEDED: "Basic", Mode.BENCH_ORDER: "Master"},
}
_NUMBER = r"[+-]?\d{1,3}(?:[.,]\d\d?)?"


def _number(text: str) -> float:
    return float(text.replace(",", "."))


def _plain(text: str) -> str:
    return "".join(word.removesuffix("s") for word in plain_words(text))


def parse_bonuses(text: str, current: Mapping[str, float]) -> dict[str, float]:
    """Like "clean sheet 1, penalty 2". Those not named stay as they are."""
    if _plain(text) in ("standard", "default"):
        return STANDARD_BONUSES.copy()
    keys = {_plain(name): key for key, names in BONUS_NAMES.items() for name in names}
    *pairs, rest = re.split(f"({_NUMBER})", text[:400].replace("−", "-"))
    bonuses = dict(current)
    if not pairs or _plain(rest):
        raise SidelineError("Write each bonus with its points, like: clean sheet 1, penalty 2.")
    for name, points in zip(pairs[::2], map(_number, pairs[1::2]), strict=True):
        if (key := keys.get(_plain(name))) is None:
            known = ", ".join(names[0] for names in BONUS_NAMES.values())
            raise SidelineError(f"“{name.strip(' ,;:=')[:30]}” is not a bonus. Choose from: {known}.")
        penalty = STANDARD_BONUSES[key] < 0
        if abs(points) > 10 or (points > 0 if penalty else points < 0):
            limits = "-10 to 0" if penalty else "0 to 10"
            raise SidelineError(f"The points for {BONUS_NAMES[key][0]} run from {limits}, not {points:g}.")
        bonuses[key] = points
    return bonuses


def parse_modifier(text: str) -> Bands:
    """A name from `MODIFIERS`, or bands like "6=1, 6.5=3, 7=5"."""
    named = {_plain(name): bands for name, bands in MODIFIERS.items()}
    named |= dict.fromkeys(("no", "none"), ()) | dict.fromkeys(("on", "ye", "si"), MODIFIERS["standard"])
    if _plain(text) in named:
        return named[_plain(text)]
    band = rf"({_NUMBER})\s*[=:]\s*([+-]?\d\d?(?:\.\d\d?|,5(?!\d))?)"
    bands = tuple((_number(least), _number(bonus)) for least, bonus in re.findall(band, text[:400]))
    rising = all(low < high for (low, _), (high, _) in pairwise(bands))
    sane = all(4 <= least <= 9 and 0 <= bonus <= 20 for least, bonus in bands)
    if not (bands and rising and sane) or _plain(re.sub(band, "", text)):
        raise SidelineError(
            "The modifier is off, standard, six bands, or rising bands like: 6=1, 6.5=3, 7=5."
        )
    return bands


def parse_mode(text: str) -> Mode:
    """By the name that either system's rulebook gives it, or by ours."""
    for mode in Mode:
        if _plain(text) in map(_plain, (mode, *(names[mode] for names in MODE_NAMES.values()))):
            return mode
    raise SidelineError("The mode is Traditional, Hybrid or Dynamic, or in Mantra Easy, Basic or Master.")


def parse_thresholds(text: str) -> tuple[float, ...]:
    number = r"\d{1,3}(?:[.,]5(?!\d))?"
    points = tuple(map(_number, re.findall(number, text[:400])))
    rising = all(high - low >= 1 for low, high in pairwise(points))
    if not (2 <= len(points) <= MAX_GOALS and rising and 40 <= points[0] <= 100) or re.search(
        r"[^\W\d]", text
    ):
        raise SidelineError(
            "Give the points for the first goals, rising, like: 66, 72. The last gap repeats."
        )
    return points
