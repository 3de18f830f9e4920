"""Injury news that arrives between forecasts."""

from dataclasses import dataclass
from datetime import datetime, timedelta

from models.nfl.calendar import INACTIVES_LEAD, Game
from models.nfl.stats import Status

GAME_DAY_WINDOW = timedelta(hours=2)
# Teams give game statuses two days before a game. Until then a tag may be last week's.
DESIGNATION_LEAD = timedelta(hours=40)
INACTIVES_ENTERED = timedelta(minutes=60)  # before kickoff: by now the feed has marked them all

_PLAYS_WHEN_NEWLY = {Status.QUESTIONABLE: 0.7, Status.DOUBTFUL: 0.05}
_PLAYS_WHEN_CLEARED, _PLAYS_WHEN_STILL_TAGGED = 0.97, 0.9


@dataclass(frozen=True)
class LateStatus:
    status: Status
    checked_at: datetime

    def confirms_active(self, game: Game) -> bool:
        """The inactives have been named, and he is not among them."""
        if self.status is Status.HEALTHY:
            return self.checked_at >= game.kickoff - INACTIVES_LEAD
        return self.status is Status.QUESTIONABLE and self.checked_at >= game.kickoff - INACTIVES_ENTERED

    def applied_to(self, status: Status, p_play: float, game: Game) -> tuple[Status, float]:
        """A forecast's status and chance of playing, brought up to date."""
        if self.status is status is Status.HEALTHY:
            return status, p_play
        if self.status.rules_out:
            return self.status, 0.0
        if status.rules_out:
            return status, p_play
        if self.confirms_active(game):
            least = _PLAYS_WHEN_STILL_TAGGED if self.status.in_doubt else _PLAYS_WHEN_CLEARED
            return self.status, max(p_play, least) if status.in_doubt else p_play
        if self.status.in_doubt and self.status != status:
            return self.status, min(p_play, _PLAYS_WHEN_NEWLY[self.status])
        return status, p_play
