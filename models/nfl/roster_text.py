"""Read a roster as it is copied from a fantasy site, saved from a spreadsheet or typed."""

from dataclasses import dataclass, field
from itertools import takewhile

from models.errors import SidelineError
from models.names import SUFFIXES, NameIndex, UnresolvedNameError, name_words
from models.nfl.forecast import Forecast, Player
from models.nfl.player_names import DEFENCE_WORDS
from models.nfl.roster_cells import CODES, DEFENDERS, FURNITURE, POSITIONS, TEAM_WORDS, Cell, split_cells
from models.nfl.slots import BENCH
from models.nfl.stats import Position

MAX_CHARACTERS = 20_000
MAX_NAMES = 200
_DETAIL_CELLS = 3  # a player's team and position come within this many cells of his name
_MOST_DEFENCES = 3
_LONGEST_NAME = 6  # words
_BESIDE_A_NAME = FURNITURE | TEAM_WORDS | SUFFIXES


@dataclass
class PastedRoster:
    slots: dict[str, str | None] = field(default_factory=dict)  # by player id, in the order pasted
    unread: list[UnresolvedNameError] = field(default_factory=list)
    skipped: int = 0  # lines holding only headings, teams, times or numbers


class _Reader:
    def __init__(self, text: str, forecast: Forecast, names: NameIndex) -> None:
        self.forecast, self.names = forecast, names
        people = (player for player in forecast.players if player.position != Position.DEF)
        self.full_names = {"".join(name_words(player.name)): player.name for player in people}
        self.cells = split_cells(text, self.full_names)
        self.found: dict[int, list[Player]] = {}  # by cell
        self.unread: dict[int, UnresolvedNameError] = {}

    def read(self) -> PastedRoster:
        """People first, since a team beside a name may be his team rather than a defence."""
        named = [place for place, cell in enumerate(self.cells) if self._is_name(cell)]
        if len(named) > MAX_NAMES:
            raise SidelineError(f"That has over {MAX_NAMES} names or lines of text. Copy just the roster.")
        for place in named:
            try:
                self.found[place] = self._people(place)
            except UnresolvedNameError as error:
                self._complain(place, error)
        self._defences([place for place, cell in enumerate(self.cells) if cell.teams and place not in named])
        self._offer_passed_over_teams()
        used = {self.cells[place].line for place in (*self.found, *self.unread)}
        skipped = len({cell.line for cell in self.cells} - used)
        return PastedRoster(self._slots(), [self.unread[place] for place in sorted(self.unread)], skipped)

    def _is_name(self, cell: Cell) -> bool:
        whole = self.names.chosen(cell.text) or self.names.is_alias(cell.body)  # "K9" looks like no name
        return not cell.teams and (bool(whole) or not cell.is_furniture)

    def _complain(self, place: int, error: UnresolvedNameError) -> None:
        self.unread[place] = UnresolvedNameError(
            self.cells[place].text, error.candidates, ambiguous=error.ambiguous
        )

    def _player(self, typed: str) -> Player:
        # Among a page's stray words, a lone one that is nearly a surname ("Values") is probably not one.
        exact = len(self.cells) > 1 and len(typed.split()) == 1
        return self.forecast.players[self.forecast.rows[self.names.resolve(typed, exact=exact).id]]

    def _details(self, place: int) -> list[str]:
        """The words of the furniture just after a cell."""
        after = takewhile(lambda cell: cell.is_furniture, self.cells[place + 1 : place + 1 + _DETAIL_CELLS])
        return [
            word for cell in after for word in ([cell.slot.lower()] if cell.slot else []) + list(cell.words)
        ]

    def _people(self, place: int) -> list[Player]:
        cell = self.cells[place]
        if self.names.chosen(cell.text):  # from autocomplete or a button
            return [self._player(cell.text)]
        if self.names.is_alias(cell.body):
            return [self._player(cell.body)]
        end = len(cell.words)
        while end > 1 and cell.words[end - 1] in FURNITURE:
            end -= 1
        details = [*cell.words[end:], *self._details(place)]
        if DEFENDERS.intersection(details[:2]):  # he may share a name with someone on offence
            raise UnresolvedNameError(cell.text, [], ambiguous=False)
        team = [word for word in details if word in CODES][:1]
        position = [word for word in details if word in POSITIONS][:1] if team else []
        position = position or [word for word in POSITIONS if word.upper() == cell.slot]
        if full_names := self._full_names_in(place):
            return [self._first_clear(name, team, position) for name in full_names]
        return [self._first_clear(" ".join(cell.words[:end]), team, position)]

    def _first_clear(self, name: str, team: list[str], position: list[str]) -> Player:
        """The details may be stale or the next row's, so they only settle a name that is ambiguous alone."""
        try:
            return self._player(name)
        except UnresolvedNameError as error:
            for hints in (team, team + position) if error.ambiguous else ():
                fits = [entry for entry in error.everyone if set(hints) <= entry.tags]
                if len(fits) == 1:
                    return self._player(fits[0].id)
            raise

    def _full_names_in(self, place: int) -> list[str]:
        """Known full names among a cell's words. Anything left that could be another name is listed back."""
        words, found, start = self.cells[place].words, [], 0
        strays: list[str] = []
        while start < len(words):
            ends = range(min(start + _LONGEST_NAME, len(words)), start, -1)
            end = next((end for end in ends if "".join(words[start:end]) in self.full_names), None)
            if end:
                found.append(self.full_names["".join(words[start:end])])
            elif words[start] not in _BESIDE_A_NAME:
                strays.append(words[start])
            start = end or start + 1
        if found and strays:
            self.unread[place] = UnresolvedNameError(" ".join(strays), [], ambiguous=False)
        return found

    def _owner(self, place: int) -> Player | None:
        """The player whose row a cell is in: the last one named, unless the cell comes first on a line."""
        line = self.cells[place].line
        earlier = max((other for other in self.found if other < place), default=None)
        later = min((other for other in self.found if other > place), default=None)
        if (
            later is not None
            and self.cells[later].line == line
            and (earlier is None or self.cells[earlier].line < line)
        ):
            return self.found[later][0]
        return None if earlier is None else self.found[earlier][-1]

    def _is_marked_defence(self, place: int) -> bool:
        cell, before = self.cells[place], self.cells[max(place - 2, 0) : place]
        if cell.slot == Position.DEF or DEFENCE_WORDS.intersection(cell.words):
            return True
        if not before or before[-1].slot != Position.DEF or before[-1].words:
            return False
        # A DEF label that ends another line belongs to that line, and one before a bare code may too.
        ends_a_row = before[-1].line < cell.line and len(before) == 2 and before[0].line == before[-1].line
        owner = self._owner(place)
        return not ends_a_row and not (cell.is_furniture and owner and owner.position == Position.DEF)

    def _is_owners_team(self, place: int) -> bool:
        owner = self._owner(place)
        return owner is not None and owner.team in self.cells[place].teams

    def _defences(self, places: list[int]) -> None:
        own_teams = list(filter(self._is_owners_team, places))
        for place in places:
            cell, owner = self.cells[place], self._owner(place)
            if owner and owner.position == Position.DEF and owner.team in cell.teams:
                continue
            if not self._is_marked_defence(place):
                if cell.is_furniture and len(self.cells) > 1:
                    self._query_lone_code(place, owner)
                    continue
                # Several teams that match their players make a column. One alone is likelier a defence.
                if place in own_teams and (
                    len(own_teams) > 1 or POSITIONS.intersection(self._details(place)[:1])
                ):
                    continue
            codes = {CODES.get(word) for word in self._details(place)}
            teams = cell.teams if len(cell.teams) == 1 else cell.teams & codes
            if len(teams) == 1:
                self.found[place] = [self._player(team) for team in teams]
            else:
                self._ask_about(place)

    def _offer_passed_over_teams(self) -> None:
        """With no defence found, a team or two that stood alone may have been meant as one."""
        if any(player.position == Position.DEF for players in self.found.values() for player in players):
            return
        alone = [
            place
            for place, cell in enumerate(self.cells)
            if cell.teams
            and not cell.slot
            and not cell.text.lower().startswith(("@", "vs"))
            and not POSITIONS.intersection([*cell.words, *self._details(place)[:1]])
        ]
        column = [place for place in alone if self.cells[place].is_furniture and self._is_owners_team(place)]
        if len(column) > 1:  # of the players' own teams
            alone = [place for place in alone if place not in column]
        for place in alone if len(alone) <= _MOST_DEFENCES else ():
            self._ask_about(place)

    def _query_lone_code(self, place: int, owner: Player | None) -> None:
        """A bare code that is neither a player's team nor his opponent may have been meant as a defence."""
        cell, week = self.cells[place], self.forecast.edition.week or 0
        game = owner and self.forecast.calendar.game(owner.team, week)
        expected = {game.home, game.away} if game else {owner.team} if owner else set()
        expected.update(
            *(
                other.teams
                for other in self.cells[place + 1 : place + 2]
                if other.line == cell.line and not other.is_furniture and other.teams == cell.teams
            )
        )
        if cell.body.lower() in CODES and not cell.slot and not cell.teams & expected:
            self._ask_about(place)

    def _ask_about(self, place: int) -> None:
        defences = [self.names.resolve(team) for team in sorted(self.cells[place].teams)]
        self._complain(place, UnresolvedNameError("", defences, ambiguous=len(defences) > 1))

    def _slot_in_row(self, place: int) -> str | None:
        """In a table's row the slot may be in any column, and so may his position, which is not it."""
        line = self.cells[place].line
        if sum(self.cells[other].line == line for other in self.found) > 1:
            return None
        labels = [cell.slot for cell in self.cells if cell.line == line and cell.slot]
        return next((label for label in labels if label != self.found[place][0].position), None)

    def _slots(self) -> dict[str, str | None]:
        """Each player takes the last label before his name, and everyone under a Bench heading the bench."""
        slots: dict[str, str | None] = {}
        named_lines = {self.cells[place].line for place in self.found}
        label, on_bench, used_line = None, False, -1
        for place, cell in enumerate(self.cells):
            if place and self.cells[place - 1].line == used_line != cell.line:
                label = None  # it ended another player's row
            label = cell.slot or (BENCH if cell.text.upper() == "IR" else label)
            heading = cell.text.lower().partition(":")[0]
            is_heading = heading == "bench" and (":" in cell.text or cell.line not in named_lines)
            on_bench = is_heading or (on_bench and heading != "starters")
            for player in self.found.get(place, []):
                slots.setdefault(player.id, BENCH if on_bench else self._slot_in_row(place) or label)
            if place in self.found or place in self.unread:
                label, used_line = None, cell.line
        return slots


def read_roster(text: str, forecast: Forecast, names: NameIndex) -> PastedRoster:
    if len(text) > MAX_CHARACTERS:
        raise SidelineError(f"That is over {MAX_CHARACTERS:,} characters. Copy just the roster.")
    return _Reader(text, forecast, names).read()
