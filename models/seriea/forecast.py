"""A published forecast: for each player and matchday, what he does if he is rated, and the chance of that."""

from dataclasses import dataclass
from datetime import datetime

from models.seriea.records import EVENTS

# What moves a vote, in the order of `VoteLink.weights`. The last two are his club's goals for and against.
VOTE_CAUSES = (*(event for event in EVENTS if event != "conceded"), "scored", "let_in")


@dataclass(frozen=True)
class VoteLink:
    """How a role's votes follow the match."""

    weights: tuple[float, ...]
    shared: float  # deviation of what is left that team-mates have in common
    own: float


@dataclass(frozen=True)
class Prospect:
    chance: float  # of a vote
    vote: float
    shape: tuple[float, ...]  # the vote's sinh-arcsinh distribution
    rates: tuple[float, ...]  # of `EVENTS`
    clean_sheet: float  # 0 unless he is a keeper

    def rate(self, event: str) -> float:
        return self.rates[EVENTS.index(event)]


@dataclass(frozen=True)
class Player:
    id: int
    name: str
    club: str
    role: str
    mantra: tuple[str, ...]
    price: float | None  # None if he is on no price list
    mantra_price: float | None
    gone: bool = False
    banned: bool = False  # going by his cards, for his club's next match
    games: int = 0  # rated, this season
    average: float | None = None  # standard fanta-vote, this season
    recent: tuple[float | None, ...] = ()  # standard fanta-votes in his club's last games, oldest first
    modelled_on: str = ""  # his predecessor, while his own history is thin


@dataclass(frozen=True)
class Fixture:
    """One club's side of a match."""

    opponent: str
    home: bool
    kickoff: datetime
    let_in: float  # expected goals against
    clean_sheet: float
    priced: bool  # false when the clubs' ratings stood in for odds
    moved: bool  # out of its round


@dataclass(frozen=True)
class Round:
    matchday: int
    deadline: datetime
    fixtures: dict[str, Fixture]  # by club
    prospects: dict[int, Prospect]  # by player


@dataclass(frozen=True)
class Forecast:
    season: int
    made_at: datetime
    players: tuple[Player, ...]
    rounds: tuple[Round, ...]  # the one being played, if any, and the next two
    against_average: dict[int, Prospect]  # on neutral ground, with his usual chance of a vote
    links: dict[str, VoteLink]  # by role
    votes_through: int  # the latest matchday with votes, or 0
    revision: int = 0  # of the imports that it was made from
    missing: tuple[int, ...] = ()  # finished matchdays with no votes, or only some
    notes: tuple[str, ...] = ()
    model_damaged: bool = False  # the operator's own, so the shipped one stood in
