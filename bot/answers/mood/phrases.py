"""Mood in words."""

from bot.answers.mood.lookup import Crowd
from bot.answers.wording import plural
from models.mood.comments import Source
from models.mood.games import Game, Result
from models.mood.history import Normal, Reading
from models.mood.teams import League, Team, teams

SCALE = "−4 to +4 · six-hour half-life · updated each minute"
SAMPLE_WARNING = "Sample: made-up results and comments, scored by the real model."
SOURCE_NAMES = {
    Source.REDDIT: "Reddit",
    Source.IMPORT: "Imported",
    Source.BLUESKY: "Bluesky",
    Source.CHANNEL: "This server",
    Source.SAMPLE: "Sample",
}
# Single comments run from -4 to +4, but an average of many seldom leaves -1 to +1.
_WORDS = ((0.7, "elated", "miserable"), (0.35, "happy", "gloomy"), (0.1, "upbeat", "uneasy"))
# A smaller difference is not worth a word, however many comments are behind it.
NOTICEABLE = 0.1


def signed(value: float) -> str:
    return f"{value:+.2f}".replace("-", "−") if abs(value) >= 0.005 else "0.00"


def feeling(value: float) -> str:
    size = round(abs(value), 2)
    return next((glad if value > 0 else sorry for least, glad, sorry in _WORDS if size >= least), "mixed")


def the(team: Team) -> str:
    return team.nickname if team.league is League.SERIE_A else f"the {team.nickname}"


def speakers(crowd: Crowd) -> str:
    """Anyone can post about a team on Bluesky, so those are not called its fans."""
    if crowd.feed.source is Source.BLUESKY:
        return f"Posts about {the(crowd.team)}"
    return f"{'This server’s ' * (crowd.feed.source is Source.CHANNEL)}{crowd.team.nickname} fans"


def verdict(crowd: Crowd, value: float) -> str:
    return f"{speakers(crowd)} are {feeling(value)}: {signed(value)}"


def origin(crowd: Crowd) -> str:
    return {
        Source.REDDIT: f"r/{crowd.team.subreddit}",
        Source.IMPORT: "an imported file",
        Source.BLUESKY: "Bluesky, by fans and others",
        Source.CHANNEL: "this server’s fan channel",
        Source.SAMPLE: "the sample",
    }[crowd.feed.source]


def counted(count: int, crowd: Crowd) -> str:
    return plural(count, "post" if crowd.feed.source is Source.BLUESKY else "comment")


def sample_size(crowd: Crowd) -> str:
    return f"{counted(crowd.history.comments(), crowd)} in 24 h from {origin(crowd)}"


def against_normal(reading: Reading, normal: Normal) -> str:
    gap = reading.value - normal.value
    if abs(gap) < max(reading.margin, normal.spread / 2, NOTICEABLE):
        return "About as usual"
    word = "happier" if gap > 0 else "gloomier"
    much = abs(gap) > max(1.5 * normal.spread, 2 * reading.margin, 3 * NOTICEABLE)
    return f"Much {word} than usual" if much else f"{word.capitalize()} than usual"


def moved(change: float) -> str:
    return "level" if abs(change) < 0.005 else f"{'up' if change > 0 else 'down'} {abs(change):.2f}"


def is_swing(change: float, reading: Reading) -> bool:
    return abs(change) > max(reading.margin, NOTICEABLE)


def since_yesterday(change: float, reading: Reading) -> str:
    return f"{moved(change) if is_swing(change, reading) else 'little change'} since yesterday"


def standing(rank: int, among: int) -> str:
    """Counted from the nearer end."""
    place, word = min((rank, "happiest"), (among + 1 - rank, "gloomiest"), key=lambda end: end[0])
    return word.capitalize() if place == 1 else f"{place}{ {2: 'nd', 3: 'rd'}.get(place, 'th') } {word}"


def outcome(game: Game, team: Team) -> str:
    """Like "beat the Mets 5-3 in game 2"."""
    draw = "drew with" if team.league is League.SERIE_A else "tied"
    verb = {Result.WIN: "beat", Result.LOSS: "lost to", Result.DRAW: draw}[game.result_of(team.id)]
    high, low = sorted(game.score_of(team.id), reverse=True)
    which = f" in game {game.number}" if game.number else " in a resumed game" if game.resumed else ""
    return f"{verb} {the(teams()[game.opponent_of(team.id)])} {high}–{low}{which}"
