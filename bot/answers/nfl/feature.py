"""NFL advice's part in help, buttons, posts, status, the doctor and the demo."""

from bot.answers.answer import Answer
from bot.answers.desk import Desk
from bot.answers.features import Feature, PostKind
from bot.answers.nfl import accuracy, adjust, health, player, rankings, roster, startsit, waivers, why
from models.nfl.scoring import preset
from store.posts import Post

_RANKED_IN_A_POST = 10


async def _rankings_post(desk: Desk, post: Post) -> list[Answer]:
    return [await rankings.rankings(desk, None, scoring=post.scoring, top=_RANKED_IN_A_POST)]


async def _waivers_post(desk: Desk, post: Post) -> list[Answer]:
    return [await waivers.waivers(desk, None, scoring=post.scoring)]


async def _accuracy_post(desk: Desk, post: Post) -> list[Answer]:
    try:
        return [await accuracy.accuracy(desk)]
    except accuracy.NothingScoredError:
        return []


FEATURE = Feature(
    order=1,
    commands={
        "/startsit": "whom to start, out of 2 to 4 players",
        "/roster": "paste your team, add and drop players, set slots and scoring",
        "/lineup": "your best lineup",
        "/waivers": "who is worth adding",
        "/player": "one player's week and season",
        "/rankings": "the best at each position",
        "/adjust": "raise, lower or rule out a player, for your own advice",
        "/accuracy": "how our forecasts have done",
    },
    actions={
        "startsit": lambda desk, member, given: startsit.startsit(
            desk, member, given[2:], preset(given[0]), int(given[1])
        ),
        "player": lambda desk, member, given: player.player(desk, member, given[1], preset(given[0])),
        "why": lambda desk, _, given: why.why(desk, int(given[0]), given[1:]),
        "add": lambda desk, member, given: roster.add(desk, member, given[0]),
        "adjust": lambda desk, member, given: adjust.adjust(desk, member, *given),
    },
    post_kinds={
        "rankings": PostKind("Weekly rankings", _rankings_post, nfl=True, takes_scoring=True),
        "waivers": PostKind("Waiver targets", _waivers_post, nfl=True, takes_scoring=True),
        "accuracy": PostKind("Forecast accuracy", _accuracy_post, nfl=True, looks_back=True),
    },
    health=health.health,
    checks={"NFL data": health.check_source, "NFL forecast": health.check_forecast},
    tour=("/startsit Bijan Robinson, Jahmyr Gibbs", "/lineup", "/waivers position:RB"),
)
