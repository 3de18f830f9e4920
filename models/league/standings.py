"""Records, counted from each finished week's scores."""

from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from dataclasses import dataclass, field
from statistics import median

from models.league.league import League, Team


@dataclass
class Tally:
    wins: int = 0
    losses: int = 0
    ties: int = 0

    def add(self, margin: float) -> None:
        margin = round(margin, 2)
        self.wins += margin > 0
        self.losses += margin < 0
        self.ties += margin == 0

    def __add__(self, other: "Tally") -> "Tally":
        return Tally(self.wins + other.wins, self.losses + other.losses, self.ties + other.ties)

    @property
    def games(self) -> int:
        return self.wins + self.losses + self.ties

    @property
    def credit(self) -> float:
        return self.wins + self.ties / 2

    @property
    def share(self) -> float:
        return self.credit / self.games if self.games else 0.0

    def __str__(self) -> str:
        return f"{self.wins}-{self.losses}" + (f"-{self.ties}" if self.ties else "")


@dataclass
class Standing:
    team: Team
    record: Tally = field(default_factory=Tally)  # median games included
    all_play: Tally = field(default_factory=Tally)
    points: float = 0.0
    luck: float = 0.0  # head-to-head wins beyond what its scores deserved


def periods(league: League) -> list[tuple[int, ...]]:
    """The regular season's matchup periods, which are single weeks in most leagues."""
    spans = {week: fixture.weeks for fixture in league.fixtures for week in fixture.weeks}
    return list(dict.fromkeys(spans.get(week, (week,)) for week in league.format.regular_weeks))


def period_scores(league: League, weeks: Sequence[int]) -> dict[int, float]:
    """Empty if the provider has none."""
    sheets = {team.id: [league.sheet(team.id, week) for week in weeks] for team in league.teams}
    scores = {id_: sum(s.points for s in found if s) for id_, found in sheets.items() if any(found)}
    return scores if any(scores.values()) else {}


def missing_weeks(league: League, week: int) -> list[int]:
    """Regular-season weeks with no scores (before `week`) or no pairings."""
    paired = {number for fixture in league.fixtures for number in fixture.weeks}
    return [
        number
        for number in league.format.regular_weeks
        if number not in paired or (number < week and not period_scores(league, [number]))
    ]


def standings(league: League, week: int) -> list[Standing]:
    """As they stand before `week`, best first."""
    table = {team.id: Standing(team) for team in league.teams}
    for weeks in periods(league):
        scores = period_scores(league, weeks) if weeks[-1] < week else {}
        ordered = sorted(round(score, 2) for score in scores.values())
        for id_, score in scores.items():
            below, not_above = bisect_left(ordered, round(score, 2)), bisect_right(ordered, round(score, 2))
            row, against_all = table[id_], Tally(below, len(ordered) - not_above, not_above - below - 1)
            row.points += score
            row.all_play += against_all
            if (opponent := league.opponent(row.team, weeks[0])) and opponent.id in scores:
                before = row.record.credit
                row.record.add(score - scores[opponent.id])
                row.luck += row.record.credit - before - against_all.share
            if league.format.median_game:
                row.record.add(2 * (score - median(scores.values())))
    return sorted(table.values(), key=lambda row: (-row.record.share, -row.points))


def champion(league: League, week: int) -> Team | None:
    """Once the final has ended, before `week`. None if the games played do not fit our own seeding."""
    rules = league.format
    if not rules.playoff_rounds or week <= rules.last_week:
        return None
    table = [row.team for row in standings(league, week)]
    division_winners = {team.division: team for team in reversed(table)}.values()
    alive = [team.id for team in sorted(table, key=lambda team: team not in division_winners)][
        : rules.playoff_teams
    ]
    for weeks in rules.playoff_rounds:
        scores = period_scores(league, weeks)
        for fixture in (fixture for fixture in league.fixtures if fixture.weeks == weeks):
            pair = [id_ for id_ in alive if id_ in (fixture.home, fixture.away)]
            if len(pair) == 1 or not scores.keys() >= set(pair):
                return None
            if pair:  # a tie goes to the better seed
                alive.remove(min(reversed(pair), key=lambda id_: round(scores[id_], 2)))
    return league.team(alive[0]) if len(alive) == 1 else None
