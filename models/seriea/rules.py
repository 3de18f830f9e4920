"""A league's rules: bonuses, the defence modifier, substitutions and the points that make a goal."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import StrEnum
from typing import Any

import numpy as np

from models.errors import SidelineError

MAX_BENCH, MAX_SUBSTITUTIONS, MAX_GOALS = 20, 11, 10
STANDARD_BONUSES = {
    "goals": 3.0,
    "penalties": 3.0,
    "missed": -3.0,
    "assists": 1.0,
    "own_goals": -2.0,
    "yellows": -0.5,
    "reds": -1.0,
    "conceded": -1.0,
    "saved": 3.0,
    "clean_sheets": 0.0,
    "winners": 0.0,
    "equalisers": 0.0,
}
Bands = tuple[tuple[float, float], ...]  # the least average that earns each bonus, rising
# An average of four half-point votes moves in eighths, so "over 6" is "at least 6.01".
MODIFIERS: dict[str, Bands] = {
    "off": (),
    "standard": ((6, 1), (6.5, 3), (7, 6)),
    "six bands": ((6, 1), (6.01, 2), (6.26, 3), (6.51, 4), (6.76, 5), (7.01, 6)),
}


class System(StrEnum):
    CLASSIC = "classic"
    MANTRA = "mantra"


class Mode(StrEnum):
    """When a substitution may change the module."""

    NEVER = "never"
    IF_NEEDED = "if-needed"
    BENCH_ORDER = "bench-order"


@dataclass(frozen=True)
class Rules:
    system: System = System.CLASSIC
    bonuses: dict[str, float] = field(default_factory=STANDARD_BONUSES.copy)
    modifier: Bands = ()
    substitutions: int = 5
    chosen_mode: Mode | None = None
    bench: int = 12
    thresholds: tuple[float, ...] = (66, 72)  # the last gap repeats

    def __post_init__(self) -> None:
        if not 0 <= self.substitutions <= MAX_SUBSTITUTIONS:
            raise SidelineError(f"Substitutions run from 0 to {MAX_SUBSTITUTIONS}, not {self.substitutions}.")
        if not 0 <= self.bench <= MAX_BENCH:
            raise SidelineError(f"A bench holds 0 to {MAX_BENCH} players, not {self.bench}.")

    @property
    def mantra(self) -> bool:
        return self.system is System.MANTRA

    @property
    def mode(self) -> Mode:
        return self.chosen_mode or (Mode.IF_NEEDED if self.mantra else Mode.NEVER)

    @property
    def has_modifier(self) -> bool:
        return bool(self.modifier) and not self.mantra

    @property
    def goal_thresholds(self) -> np.ndarray:
        *_, before, last = self.thresholds
        further = last + (last - before) * np.arange(1, MAX_GOALS + 1)
        return np.r_[self.thresholds, further][:MAX_GOALS]

    def goals(self, totals: np.ndarray) -> np.ndarray:
        return np.searchsorted(self.goal_thresholds, totals + 1e-4)

    def fanta_vote(self, vote: Any, events: Mapping[str, Any]) -> Any:
        """For numbers or arrays alike. A sending-off is not also counted in `yellows`."""
        return vote + sum(points * events[name] for name, points in self.bonuses.items() if points)

    def modifier_bonus(self, averages: np.ndarray) -> np.ndarray:
        least, bonuses = zip(*self.modifier, strict=True)
        return np.r_[0, bonuses][np.searchsorted(least, averages + 1e-4)]
