"""Each feed's five-minute totals."""

import json
from collections import defaultdict
from collections.abc import Mapping, Sequence
from datetime import datetime

import aiosqlite

from models.mood.comments import PUBLIC, Feed, Source
from models.mood.games import Stretch
from models.mood.history import DAY, HOUR, History
from models.mood.tally import BUCKET_SECONDS, Totals
from store.database import Database

FEED = "source = ? AND team = ? AND guild_id = ?"
_INSERT = f"""INSERT INTO mood_buckets (source, team, guild_id, hour, start, {", ".join(Totals._fields)})
    VALUES (?, ?, ?, ?, ?{", ?" * len(Totals._fields)}) ON CONFLICT DO UPDATE SET"""
_HOURLY = """coalesce(sum(start * votes) / sum(votes), min(start)),
    sum(comments), sum(other_language), sum(votes), sum(total), sum(squares)"""
_FINE_FOR = DAY + HOUR


def _rows(feed: Feed, buckets: Mapping[int, Totals]) -> list[tuple[object, ...]]:
    return [(*feed, start // HOUR, start, *totals) for start, totals in buckets.items()]


async def add_totals(connection: aiosqlite.Connection, changes: Mapping[Feed, Mapping[int, Totals]]) -> None:
    additions = ", ".join(f"{name} = {name} + excluded.{name}" for name in Totals._fields)
    await connection.executemany(
        f"{_INSERT} {additions}", [row for feed in changes for row in _rows(feed, changes[feed])]
    )
    await connection.executemany(
        f"DELETE FROM mood_buckets WHERE {FEED} AND hour = ? AND start = ? AND comments + other_language = 0",
        [
            (*feed, start // HOUR, start)
            for feed, buckets in changes.items()
            for start, change in buckets.items()
            if min(change.comments, change.other_language) < 0
        ],
    )


async def load_totals(db: Database, feeds: Mapping[Feed, Mapping[int, Totals]]) -> int:
    """Store whole buckets, keeping the fuller of two for the same minutes. Returns the comments gained."""
    newer = ", ".join(f"{name} = excluded.{name}" for name in Totals._fields)
    count = f"SELECT total(comments) FROM mood_buckets WHERE {FEED}"
    gained = 0
    async with db.transaction() as connection:
        for feed, buckets in feeds.items():
            ((before,),) = await connection.execute_fetchall(count, feed)
            await connection.executemany(
                f"{_INSERT} {newer} WHERE excluded.comments >= comments", _rows(feed, buckets)
            )
            ((after,),) = await connection.execute_fetchall(count, feed)
            gained += int(after - before)
    return gained


async def team_history(db: Database, feed: Feed, now: datetime, seconds: int) -> History:
    """The last `seconds`: bucket by bucket for a day, and hour by hour before that."""
    until = int(now.timestamp())
    fine = (until - _FINE_FOR) // HOUR
    rows = await db.json_rows(
        f"""SELECT {_HOURLY} FROM mood_buckets WHERE {FEED} AND hour >= ? AND hour < ? GROUP BY hour
            UNION ALL
            SELECT start, comments, other_language, votes, total, squares FROM mood_buckets
            WHERE {FEED} AND hour BETWEEN ? AND ? AND start <= ?""",
        (*feed, (until - seconds) // HOUR, fine, *feed, fine, until // HOUR, until),
        width=6,
    )
    return History(sorted(json.loads(rows)), until)


async def public_histories(
    db: Database, source: Source, teams: Sequence[str], now: datetime, seconds: int
) -> dict[str, History]:
    """Hour by hour, for those of `teams` that have any."""
    until = int(now.timestamp())
    rows = await db.json_rows(
        f"""SELECT team, {_HOURLY} FROM mood_buckets
            WHERE guild_id = ? AND team IN ({", ".join("?" * len(teams))}) AND source = ?
              AND hour BETWEEN ? AND ? AND start <= ?
            GROUP BY guild_id, team, source, hour""",
        (PUBLIC, *teams, source, (until - seconds) // HOUR, until // HOUR, until),
        width=7,
    )
    by_team = defaultdict(list)
    for row in sorted(json.loads(rows)):
        by_team[row[0]].append(row[1:])
    return {team: History(hours, until) for team, hours in by_team.items()}


async def totals_within(db: Database, feed: Feed, stretch: Stretch, now: datetime) -> Totals:
    """Of the buckets that lie wholly inside `stretch` and have begun by `now`."""
    first = int(stretch[0].timestamp())
    last = int(min(stretch[1].timestamp() - BUCKET_SECONDS, now.timestamp()))
    (row,) = await db.rows(
        f"""SELECT {", ".join(f"total({name})" for name in Totals._fields)} FROM mood_buckets
            WHERE {FEED} AND hour BETWEEN ? AND ? AND start BETWEEN ? AND ?""",
        (*feed, first // HOUR, last // HOUR, first, last),
    )
    return Totals(*row)


async def last_heard(db: Database, feed: Feed, now: datetime) -> int | None:
    until = int(now.timestamp())
    rows = await db.rows(
        f"""SELECT start FROM mood_buckets WHERE {FEED} AND hour <= ? AND start <= ?
            ORDER BY hour DESC, start DESC LIMIT 1""",
        (*feed, until // HOUR, until),
    )
    return rows[0][0] if rows else None
