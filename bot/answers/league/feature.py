"""Leagues' part in help, buttons, posts, status and the demo."""

from bot.answers.desk import Desk
from bot.answers.features import Feature
from bot.answers.league import linking
from bot.answers.league.posts import POST_KINDS
from models.league.league import Provider
from models.league.sample import OWN_TEAM, sample_league
from sources.leagues.reference import Reference
from store import leagues
from store.database import TERMINAL_USER


async def _seed_demo(desk: Desk) -> None:
    league, now = sample_league((await desk.board()).forecast), desk.clock()
    link = await leagues.add_link(desk.db, TERMINAL_USER, leagues.Copy(league, now, now), None)
    await leagues.set_claim(desk.db, TERMINAL_USER, link, league.teams[OWN_TEAM].id)


FEATURE = Feature(
    order=2,
    commands={
        "/league": "link a Sleeper or ESPN league, claim your team, get lineup alerts",
        "/matchup": "your chance this week, and who is left",
        "/trade": "judge a trade, or find one",
        "/standings": "records, luck and playoff odds",
        "/recap": "last week's awards, and points left on the bench",
        "/draft": "value over replacement, in tiers",
        "/forget": "delete what Sideline holds about you",
    },
    actions={
        "claim": lambda desk, member, given: linking.claim(desk, member, given[1], given[0]),
        "link": lambda desk, member, given: linking.link_known(
            desk, member, Reference(Provider.SLEEPER, given[0]), owner=given[1]
        ),
        "forget": lambda desk, member, _: linking.forget(desk, member),
    },
    managers_actions=frozenset({"link"}),
    post_kinds=POST_KINDS,
    health=linking.health,
    seed_demo=_seed_demo,
    tour=("/matchup", "/trade", "/standings", "/draft top:12"),
)
