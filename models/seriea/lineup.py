"""Search for the module, eleven and bench that score the most goals on simulated matchdays."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import combinations

import numpy as np

from models.errors import SidelineError
from models.lineups import assign
from models.seriea.modules import Module
from models.seriea.rules import Rules
from models.seriea.simulation import BLOCK
from models.seriea.substitutions import Lineup, Referee
from models.seriea.totals import Matchdays

ABSENCES = 4 * BLOCK  # sets of them, for the final comparison
# The search stops after this much work, in assignment problems, so that its answer is the same anywhere.
EFFORT, _EFFORT_A_TRY = 30_000, 150
_FINALISTS = 3
_LEAST_GAIN = 0.002  # goals
_THRESHOLD_BLUR = 1.0  # points: a hard threshold would have the search chase lucky draws
_POINT_WORTH = 0.02  # goals: settles ties, and guides a squad that is far from any threshold
_COVERS = (0.0, 4.5, 5.8)  # guesses at what a starter's place yields when he has no vote
_FILLED = 100.0
_LONG_SHOT = 0.05  # a chance so small that he goes to the end of the bench


class IncompleteSquadError(SidelineError):
    def __init__(self, module: Module, lacking: Sequence[str], *, only_one_tried: bool) -> None:
        roles = ", ".join(f"{count} {slot}" for slot, count in Counter(lacking).items())
        which = f"{module.name}. It" if only_one_tried else f"any module. The nearest, {module.name},"
        super().__init__(f"Your squad cannot fill {which} lacks {roles}.")


@dataclass(frozen=True)
class Trial:
    lineup: Lineup
    totals: np.ndarray
    merit: float
    modifier: float  # expected points from it
    short: float  # the chance of ending with fewer than eleven


def merit(totals: np.ndarray, rules: Rules) -> float:
    """Expected goals, near enough."""
    grid = np.arange(-20, 200, 0.25)
    goals = (0.5 + 0.5 * np.tanh((grid[:, None] + 0.25 - rules.goal_thresholds) / (2 * _THRESHOLD_BLUR))).sum(
        axis=1
    )
    places = np.rint((totals - grid[0]) * 4).astype(int).clip(0, len(grid) - 1)
    return float(goals[places].mean() + _POINT_WORTH * totals.mean())


def best_eleven(referee: Referee, module: Module, worth: np.ndarray) -> list[int | None]:
    """The legal eleven with the highest `worth`, less penalties. None is a slot that nobody can fill."""
    return assign(_FILLED + worth - referee.penalties_in(module))


class _Search:
    def __init__(self, referee: Referee, days: Matchdays) -> None:
        self.referee, self.rules, self.days, self.quick = referee, referee.rules, days, days.first(BLOCK)
        self.means, self.chances = days.fanta.mean(axis=(0, 1)), days.rated.mean(axis=0)
        self.merits: dict[Lineup, float] = {}

    @property
    def spent(self) -> bool:
        return self.referee.solved + _EFFORT_A_TRY * len(self.merits) > EFFORT

    def estimate(self, lineup: Lineup) -> float:
        if lineup not in self.merits:
            totals = self.quick.totals(self.referee.field(lineup, self.quick.rated), self.rules)
            self.merits[lineup] = merit(totals, self.rules)
        return self.merits[lineup]

    def trial(self, lineup: Lineup) -> Trial:
        fielded = self.referee.field(lineup, self.days.rated)
        totals = self.days.totals(fielded, self.rules)
        short = (fielded.counts.sum(axis=1) < len(lineup.starters)).mean()
        modifier = self.days.modifier(fielded, self.rules).mean()
        return Trial(lineup, totals, merit(totals, self.rules), float(modifier), float(short))

    def worth(self, cover: float) -> np.ndarray:
        # A doubtful starter is covered, but he uses up a substitution and the best reserve.
        return self.chances * self.means + (1 - self.chances) * cover * np.where(self.referee.keepers, 0.7, 1)

    def in_order(self, bench: Sequence[int]) -> tuple[int, ...]:
        """A reserve with no vote is passed over for free, so the best if he plays goes first."""
        return tuple(
            sorted(
                bench,
                key=lambda player: (
                    not self.referee.keepers[player],
                    self.chances[player] < _LONG_SHOT,
                    -self.means[player],
                ),
            )
        )

    def bench_for(self, module: Module, starters: Sequence[int]) -> tuple[int, ...]:
        """One at a time, the reserve likeliest to be needed in a slot that is not yet covered."""
        penalties = self.referee.penalties_in(module)
        fits = np.select([penalties == 0, np.isfinite(penalties)], [1, 0.15], 0)
        need = 1.02 - self.chances[list(starters)]
        left, bench = [player for player in range(len(self.means)) if player not in starters], list[int]()
        while left and len(bench) < self.rules.bench:
            chosen = left.pop(int((need @ fits * self.chances * self.means)[left].argmax()))
            need = need * (1 - 0.75 * self.chances[chosen] * fits[:, chosen])
            bench.append(chosen)
        if self.rules.mantra and bench and not self.referee.keepers[bench].any():  # its bench must have one
            spare = [player for player in left if self.referee.keepers[player]]
            bench[-1] = max(spare, key=lambda player: self.chances[player], default=bench[-1])
        return self.in_order(bench)

    def openings(self, modules: Sequence[Module]) -> list[Lineup]:
        """Each module's best eleven on averages alone."""
        found, gaps = [], []
        for module in modules:
            eleven = best_eleven(self.referee, module, self.worth(_COVERS[1]))
            if lacking := [slot for slot, player in zip(module.slots, eleven, strict=True) if player is None]:
                gaps.append((module, lacking))
            else:
                found.append(self.opening(module, _COVERS[1]))
        if not found:
            raise IncompleteSquadError(
                *min(gaps, key=lambda gap: len(gap[1])), only_one_tried=len(modules) == 1
            )
        return found

    def opening(self, module: Module, cover: float) -> Lineup:
        eleven = tuple(
            player for player in best_eleven(self.referee, module, self.worth(cover)) if player is not None
        )
        return Lineup(module, eleven, self.bench_for(module, eleven))

    def _swaps(self, lineup: Lineup) -> Iterator[tuple[float, Lineup]]:
        """Lineups with one starter changed, each with a guess at the points lost."""
        worth, penalties = self.worth(5.5), self.referee.penalties_in(lineup.module)
        paid = penalties[range(len(lineup.starters)), lineup.starters].sum()
        for new in np.flatnonzero(self.chances).tolist():
            for old in () if new in lineup.starters else lineup.starters:
                if self.referee.keepers[new] != self.referee.keepers[old]:
                    continue
                eleven = sorted({*lineup.starters, new} - {old})
                places = [place for place in assign(_FILLED - penalties[:, eleven]) if place is not None]
                if len(places) == len(eleven):
                    starters = tuple(eleven[place] for place in places)
                    bench = self.in_order([old if player == new else player for player in lineup.bench])
                    loss = worth[old] - worth[new] + penalties[range(len(starters)), starters].sum() - paid
                    yield loss, Lineup(lineup.module, starters, bench)

    def _bench_changes(self, lineup: Lineup) -> Iterator[tuple[float, Lineup]]:
        bench, keepers = lineup.bench, self.referee.keepers
        for new in np.flatnonzero(self.chances).tolist():
            for old in () if new in bench or new in lineup.starters else bench:
                if keepers[new] or not (
                    self.rules.mantra and keepers[old] and keepers[list(bench)].sum() == 1
                ):
                    changed = self.in_order([new if player == old else player for player in bench])
                    yield 0.15 + self.chances[old] - self.chances[new], replace(lineup, bench=changed)
        for early, late in combinations(range(len(bench)), 2):
            if not keepers[bench[early]] and self.chances[bench[late]]:
                changed = (*bench[:early], bench[late], *bench[early:late], *bench[late + 1 :])
                yield 0.4 + self.means[bench[early]] - self.means[bench[late]], replace(lineup, bench=changed)

    def climb(self, lineup: Lineup) -> Lineup:
        """Take the first change that helps, trying the likeliest first, until none does."""
        while not self.spent:
            bar = self.estimate(lineup) + _LEAST_GAIN
            changes = sorted(
                [*self._swaps(lineup), *self._bench_changes(lineup)], key=lambda change: change[0]
            )
            better = next((new for _, new in changes if not self.spent and self.estimate(new) > bar), None)
            if better is None:
                break
            lineup = better
        return lineup


def best_lineups(
    roles: Sequence[Sequence[str]], days: Matchdays, rules: Rules, only: Module | None = None
) -> list[Trial]:
    """The best lineup found, and then the best of the next modules."""
    search = _Search(Referee(roles, rules), days)
    openings = sorted(
        search.openings([only] if only else search.referee.modules), key=search.estimate, reverse=True
    )
    for place, lineup in enumerate(openings[:_FINALISTS]):
        openings[place] = max(
            (search.opening(lineup.module, cover) for cover in _COVERS), key=search.estimate
        )
    climbed = [search.climb(lineup) for lineup in sorted(openings, key=search.estimate, reverse=True)]
    finalists = sorted(climbed, key=search.estimate, reverse=True)[:_FINALISTS]
    return sorted(map(search.trial, finalists), key=lambda trial: -trial.merit)
