"""The weekly recap: results, awards and points left on the bench."""

from bot.answers.answer import Answer, Line, Strong
from bot.answers.desk import Desk
from bot.answers.lanes import QUICK
from bot.answers.league.seat import OWN, Asked, Seat, copy_warnings, find_link, seat_at
from models.errors import SidelineError
from models.league.recap import TeamWeek, week_in_review
from models.league.standings import period_scores
from models.nfl.calendar import GAME_LENGTH
from store.database import Member

Game = tuple[float, TeamWeek, TeamWeek]  # the margin, the winner and the loser


def _awards(seat: Seat, rows: list[TeamWeek], games: list[Game]) -> list[tuple[str, str]]:
    awards = [
        (label, f"{row.team.name}, {row.sheet.points:.1f}")
        for label, row in (("Top score", rows[0]), ("Low score", rows[-1]))
    ]
    if decided := [game for game in games if game[0] > 0]:
        for label, (margin, winner, loser) in (("Blowout", decided[-1]), ("Closest", decided[0])):
            awards.append((label, f"{winner.team.name} over {loser.team.name} by {margin:.1f}"))
        lucky = min((winner for _, winner, _ in decided), key=lambda row: row.sheet.points)
        unlucky = max((loser for _, _, loser in decided), key=lambda row: row.sheet.points)
        if lucky.sheet.points < unlucky.sheet.points:
            awards.append(("Lucky", f"{lucky.team.name} won with {lucky.sheet.points:.1f}"))
            awards.append(("Unlucky", f"{unlucky.team.name} lost with {unlucky.sheet.points:.1f}"))
    starters = [
        (row.sheet.scores.get(p, 0.0), p, row.team.name) for row in rows for p in row.sheet.starters if p
    ]
    if starters:
        points, player, team = max(starters)
        awards.append(("Best player", f"{seat.view.name(player)}, {points:.1f} for {team}"))
    return awards


def compose_recap(seat: Seat, week: int) -> Answer | None:
    league = seat.league
    rows = week_in_review(league, week, seat.view.positions)
    kickoffs = [game.kickoff for game in seat.view.outlook.forecast.calendar.games if game.week == week]
    if not rows or seat.state.copy.synced_at < max(kickoffs) + GAME_LENGTH:
        return None
    by_id = {row.team.id: row for row in rows}
    games: list[Game] = []
    lines: list[Line] = []
    for fixture in (f for f in league.fixtures if week in f.weeks and {f.home, f.away} <= by_id.keys()):
        scores = period_scores(league, [number for number in fixture.weeks if number <= week])
        first, second = sorted((fixture.home, fixture.away), key=lambda id_: -scores[id_])
        margin, over = round(scores[first] - scores[second], 2), week == fixture.weeks[-1]
        verb = "tied with" if not margin else "beat" if over else "leads"
        lines.append(
            (
                Strong(by_id[first].team.name),
                f" {scores[first]:.1f} {verb} {by_id[second].team.name} {scores[second]:.1f}",
            )
        )
        games += [(margin, by_id[first], by_id[second])] if over else []
    games.sort(key=lambda game: game[0])
    awards = _awards(seat, rows, games)
    lines += ["", *((Strong(label), f": {text}") for label, text in awards)]
    benched = [row for row in sorted(rows, key=lambda row: -row.left_on_bench) if row.sheet.scores]
    if benched and not league.format.best_ball:
        thrown = {loser.team.id for margin, _, loser in games if loser.left_on_bench > margin}
        lines += ["", (Strong("Points left on the bench"),)]
        lines += [
            f"{r.team.name} {r.left_on_bench:.1f}" + (" · enough to win" if r.team.id in thrown else "")
            for r in benched
        ]
    teams = [
        {"team": row.team.name, "points": row.sheet.points, "left_on_bench": row.left_on_bench}
        for row in rows
    ]
    return Answer(
        f"{league.name}: week {week} recap",
        lines,
        [*copy_warnings(seat.desk, seat.state), *seat.desk.sample_warnings],
        footer=f"{league.season} week {week} · {league.provider}'s scores",
        data={"week": week, "awards": dict(awards), "teams": teams},
    )


async def recap(desk: Desk, member: Member, week: int | None = None, asked: Asked = OWN) -> Answer:
    seat = await seat_at(desk, None, await find_link(desk, member, asked.league))
    week = week or seat.view.week - 1
    answer = await QUICK.run(compose_recap, seat, week) if week < seat.view.week else None
    if answer is None:
        raise SidelineError(
            " ".join([f"{seat.league.name} has no final scores for week {max(week, 1)}.", *seat.warnings()])
        )
    return answer
