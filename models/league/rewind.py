"""A league as it stood at a moment. The one place that hides a league's future from a replay."""

from bisect import bisect_right
from collections.abc import Callable, Sequence
from dataclasses import replace
from datetime import datetime

from models.league.lazy import LazyMapping
from models.league.league import Deal, League, Team, Transaction


def _spent(team: Team, transactions: Sequence[Transaction]) -> int:
    done = [deal for deal in transactions if not deal.pending]
    bids = sum(deal.bid or 0 for deal in done if deal.kind is Deal.CLAIM and team.id in deal.adds.values())
    traded = [transfer for deal in done for transfer in deal.budget]
    return bids + sum(amount * ((giver == team.id) - (taker == team.id)) for giver, taker, amount in traded)


def _team_then(league: League, team: Team, week: int, on_reserve: Callable[[str], bool]) -> Team:
    """A week's sheet lists who was on the roster. Sleeper's does not say who was on IR or the taxi squad."""
    sheet = league.sheet(team.id, week)
    if sheet is None or not sheet.scores:
        return team
    bench = [player for player in sheet.scores if player not in sheet.starters]
    # Nobody returns to a taxi squad in mid-season, so whoever ended there and was here already was on it.
    taxi = tuple(player for player in bench if player in team.taxi)
    hurt = tuple(player for player in bench if on_reserve(player) and player not in taxi)
    reserve = sheet.sidelined or hurt[: league.format.reserve_slots]
    return replace(team, players=tuple(sheet.scores), starters=sheet.starters, reserve=reserve, taxi=taxi)


def rewound(league: League, week: int, now: datetime, on_reserve: Callable[[str], bool]) -> League:
    """This week's sheets stay, for the games that have finished. `LeagueView` reads no other score there."""
    made = bisect_right(league.transactions, now, key=lambda deal: deal.at)
    # Budgets are worked back from the end, since a commissioner's changes to them leave no transaction.
    later = list(league.transactions[made:])
    teams = league.teams
    if league.latest_week > week:
        teams = tuple(
            replace(_team_then(league, team, week, on_reserve), spent=team.spent - _spent(team, later))
            for team in teams
        )
    return replace(
        league,
        teams=teams,
        transactions=league.transactions[:made],
        sheets=LazyMapping([number for number in league.sheets if number <= week], league.sheets.__getitem__),
        # A playoff pairing gives away the results that led to it.
        fixtures=tuple(
            fixture
            for fixture in league.fixtures
            if fixture.weeks[0] <= week or fixture.weeks[0] in league.format.regular_weeks
        ),
    )
