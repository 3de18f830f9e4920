"""Scoring rules as data: points are a stat line times a league's rules."""

import math
from collections.abc import Mapping
from dataclasses import dataclass
from enum import StrEnum
from functools import cached_property
from typing import Any

from models.errors import SidelineError
from models.nfl.stats import STATS, Position

# A stat line maps stat names to numbers, or to arrays or columns of them.
StatLines = Mapping[str, Any]

_SUMS = {"rush_rec_yd": ("rush_yd", "rec_yd")}


def amount(lines: StatLines, stat: str) -> Any:
    """A stat or a named sum of stats. None if the line has no part of it."""
    parts = [lines[part] for part in _SUMS.get(stat, (stat,)) if part in lines]
    return sum(parts) if parts else None


@dataclass(frozen=True)
class Rate:
    """Points for each unit of a stat, for every position or just one."""

    stat: str
    points: float
    position: Position | None = None


@dataclass(frozen=True)
class Band:
    """Points given once when a stat lands in a range, ends included: a bonus or a points-allowed tier."""

    stat: str
    points: float
    low: float
    high: float = math.inf
    position: Position | None = None
    repeats: bool = False  # given for every whole `low` instead, as in "a point for each 25 yards"

    def award(self, value: Any) -> Any:
        if self.repeats:
            return (value > 0) * (value // self.low) * self.points
        return ((value >= self.low) & (value <= self.high)) * self.points


@dataclass(frozen=True)
class Scoring:
    name: str
    rates: tuple[Rate, ...]
    bands: tuple[Band, ...] = ()
    unforecast: tuple[str, ...] = ()  # in words, a league's rules that these leave out

    def __post_init__(self) -> None:
        unknown = {rate.stat for rate in self.rates}.union(band.stat for band in self.bands) - {
            *STATS,
            *_SUMS,
        }
        if unknown:
            raise SidelineError(
                f"{self.name} scores stats that are not forecast: {', '.join(sorted(unknown))}."
            )

    def __hash__(self) -> int:
        return self._hash

    @cached_property
    def _hash(self) -> int:
        """Every cache of outcomes is keyed by the scoring."""
        return hash((self.rates, self.bands))

    def bands_for(self, position: str) -> list[Band]:
        return [band for band in self.bands if band.position in (None, position)]

    def rate_points(self, lines: StatLines, position: str) -> Any:
        """The linear part of the score, which is exact on mean stat lines too."""
        return sum(
            lines[rate.stat] * rate.points
            for rate in self.rates
            if rate.stat in lines and rate.position in (None, position)
        )

    def band_points(self, lines: StatLines, position: str) -> Any:
        return sum(
            band.award(value)
            for band in self.bands_for(position)
            if (value := amount(lines, band.stat)) is not None
        )

    def points(self, lines: StatLines, position: str) -> Any:
        return self.rate_points(lines, position) + self.band_points(lines, position)


_COMMON_RATES = {
    "pass_yd": 0.04,
    "pass_td": 4,
    "pass_int": -2,
    "pass_2pt": 2,
    "rush_yd": 0.1,
    "rush_td": 6,
    "rush_2pt": 2,
    "rec_yd": 0.1,
    "rec_td": 6,
    "rec_2pt": 2,
    "fum_lost": -2,
    "st_td": 6,
    "fgm_0_19": 3,
    "fgm_20_29": 3,
    "fgm_30_39": 3,
    "fgm_40_49": 4,
    "fgm_50_59": 5,
    "fgm_60p": 5,
    "fgmiss": -1,
    "xpm": 1,
    "xpmiss": -1,
    "sack": 1,
    "int": 2,
    "fum_rec": 2,
    "def_td": 6,
    "def_st_td": 6,
    "safe": 2,
    "blk_kick": 2,
}
_POINTS_ALLOWED = ((0, 0, 10), (1, 6, 7), (7, 13, 4), (14, 20, 1), (28, 34, -1), (35, math.inf, -4))


def _with_reception(name: str, points: float) -> Scoring:
    rates = tuple(Rate(stat, value) for stat, value in (_COMMON_RATES | {"rec": points}).items())
    bands = tuple(Band("pts_allow", value, low, high, Position.DEF) for low, high, value in _POINTS_ALLOWED)
    return Scoring(name, rates, bands)


class Preset(StrEnum):
    PPR = "ppr"
    HALF = "half"
    STANDARD = "standard"


def preset(name: str | None) -> Preset | None:
    return Preset(name) if name else None


PRESETS = {
    Preset.PPR: _with_reception("PPR", 1),
    Preset.HALF: _with_reception("Half PPR", 0.5),
    Preset.STANDARD: _with_reception("Standard", 0),
}
PPR = PRESETS[Preset.PPR]
