"""Rankings, and waiver targets when the league's rosters are not known."""

from collections.abc import Collection, Sequence
from typing import NamedTuple

from models.nfl.forecast import Player
from models.nfl.outlook import Horizon, Outlook, Projection
from models.nfl.slots import positions_for
from models.nfl.stats import Position, Status

# Players that a typical team holds for each one that it starts.
_HELD_PER_STARTER = {"QB": 1.6, "RB": 1.7, "WR": 1.9, "TE": 1.35, "K": 1.1, "DEF": 1.2}
_FLEX_USE = {"QB": 12, "RB": 1, "WR": 1, "TE": 0.15, "K": 0.1, "DEF": 0.1}  # relative odds of filling a flex


class Ranked(NamedTuple):
    first: Projection  # his first week of the span
    total: float


def rank(outlook: Outlook, players: Sequence[Player], weeks: range) -> list[Ranked]:
    firsts, later = [outlook.project(player, weeks[0]) for player in players], weeks[1:]
    ranked = [Ranked(first, first.expected + outlook.total(first.player, later)) for first in firsts]
    return sorted(ranked, key=lambda entry: -entry.total)


def at_position(outlook: Outlook, positions: Collection[str]) -> list[Player]:
    return [player for player in outlook.forecast.players if player.position in positions and player.team]


def starters_per_team(slots: Sequence[str], position: Position) -> float:
    allowed = [positions_for(slot) for slot in slots if position in positions_for(slot)]
    return sum(_FLEX_USE[position] / sum(_FLEX_USE[other] for other in positions) for positions in allowed)


def guess_taken(outlook: Outlook, position: Position, slots: Sequence[str], league_size: int) -> set[str]:
    """Who is probably on a roster, by an even mix of past scoring, which managers see, and the forecast."""
    held = round(league_size * starters_per_team(slots, position) * _HELD_PER_STARTER[position])
    weeks = outlook.weeks(Horizon.FOUR, outlook.open_week)

    def appeal(player: Player) -> float:
        games = [projection.expected for week in weeks if (projection := outlook.project(player, week)).game]
        return player.reputation + sum(games) / max(len(games), 1)

    players = [
        player
        for player in at_position(outlook, [position])
        if player.status not in (Status.PRACTICE_SQUAD, Status.RESERVE)
    ]
    return {player.id for player in sorted(players, key=appeal, reverse=True)[:held]}


def targets(outlook: Outlook, position: Position, taken: Collection[str], weeks: range) -> list[Ranked]:
    """The best players not taken, leaving out anyone who cannot play in the first week."""
    free = [player for player in at_position(outlook, [position]) if player.id not in taken]
    return [
        entry
        for entry in rank(outlook, free, weeks)
        if entry.first.startable and entry.first.player.status != Status.OUT and entry.total > 0
    ]
