"""/fanta squad: paste it, import it from a league's export, add and drop."""

import zlib
from collections.abc import Sequence
from contextlib import suppress

from bot.answers.answer import Answer, Button, ChoiceError, Line, Strong, choice_error
from bot.answers.desk import Desk
from bot.answers.fanta import phrases
from bot.answers.fanta.context import current_board, stamped
from bot.answers.lanes import QUICK, SLOW
from bot.answers.wording import plural
from models.errors import SidelineError
from models.names import Entry, NameIndex, UnresolvedNameError
from models.seriea.forecast import Player
from models.seriea.outlook import Board
from models.seriea.player_names import PlayerNames, label
from models.seriea.squads import MAX_SQUAD, Reading, Signing, find_signings, read_squad
from store import fanta_members
from store.database import Member

_MOST_BUTTONS = 10
_MANY_TEAMS = 25  # a message holds no more buttons


async def squad_of(desk: Desk, member: Member, board: Board) -> tuple[list[Player], list[str]]:
    """His players, and the names of any who are no longer on the list."""
    saved = await fanta_members.load_squad(desk.db, member)
    players = [board.players[id_] for id_ in saved if id_ in board.players]
    return players, [name for id_, name in saved.items() if id_ not in board.players]


async def own_names(desk: Desk, member: Member, board: Board) -> PlayerNames:
    saved = await fanta_members.load_squad(desk.db, member)
    return PlayerNames(
        [
            board.players.get(id_) or Player(id_, name, "unlisted", "-", (), None, None)
            for id_, name in saved.items()
        ]
    )


async def show(
    desk: Desk, member: Member, title: str = "", unclear: Sequence[UnresolvedNameError] = ()
) -> Answer:
    board, rules = await current_board(desk), await fanta_members.load_rules(desk.db, member)
    players, unlisted = await squad_of(desk, member, board)

    def described(player: Player) -> str:
        notes = [phrases.roles(player, rules)] * rules.mantra + ["left Serie A"] * player.gone
        return f"{player.name} ({', '.join(notes)})" if notes else player.name

    lines: list[Line] = [
        (Strong(heading), f": {', '.join(named)}")
        for role, heading in phrases.ROLE_NAMES.items()
        if (named := [described(player) for player in players if player.role == role])
    ]
    answer = Answer(
        f"{title or 'Your squad'}: {plural(len(players), 'player')}",
        lines or ["Add it with /fanta squad paste or /fanta squad import."],
        [*map(str, unclear), *phrases.unlisted_warnings(unlisted)],
        buttons=[
            Button(f"Add {entry.label}", "fanta-add", (entry.id,))
            for error in unclear
            for entry in error.candidates[: None if error.ambiguous else 1]
        ][:_MOST_BUTTONS],
        data={
            "players": list(map(phrases.identity, players)),
            "unrecognised": [error.typed for error in unclear],
        },
        private=True,
    )
    return stamped(answer, desk, board, rules, "squad")


async def _sign(desk: Desk, member: Member, reading: Reading, title: str, *, replacing: bool) -> Answer:
    if not reading.players:
        if not replacing and len(reading.unclear) == 1:
            raise choice_error(reading.unclear[0], "fanta-add", lambda chosen: (chosen,))
        raise SidelineError(
            "No Serie A player was recognised, so your squad is unchanged. Give a name a line."
        )
    kept = {} if replacing else await fanta_members.load_squad(desk.db, member)
    if (size := len({*kept, *(player.id for player in reading.players)})) > MAX_SQUAD:
        raise SidelineError(f"That makes {size} players, and a squad holds {MAX_SQUAD}. Yours is unchanged.")
    await fanta_members.sign(desk.db, member, reading.players, replacing=replacing)
    return await show(desk, member, title, reading.unclear)


async def paste(desk: Desk, member: Member, text: str) -> Answer:
    reading = await QUICK.run(read_squad, (await current_board(desk)).names, text)
    return await _sign(desk, member, reading, "Squad saved", replacing=True)


async def add(desk: Desk, member: Member, text: str) -> Answer:
    names = (await current_board(desk)).names
    reading = await QUICK.run(read_squad, names, text)
    added = phrases.some([player.name for player in reading.players])
    return await _sign(desk, member, reading, f"Added {added}", replacing=False)


async def drop(desk: Desk, member: Member, name: str) -> Answer:
    board = await current_board(desk)
    own = await own_names(desk, member, board)
    try:
        player = own.find(name)
    except UnresolvedNameError as error:
        if not error.candidates:
            raise SidelineError(f"“{name[:40]}” is not in your squad.") from error
        raise choice_error(error, "fanta-drop", lambda chosen: (chosen,)) from error
    # Among a squad's few names, "Thuram K." passes for a slip of "Thuram".
    with suppress(UnresolvedNameError):
        if player.id in board.players and (meant := board.names.find(name)) != player:
            question = f"{label(meant)} is not in your squad. Did you mean:"
            button = Button(label(player), "fanta-drop", (str(player.id),))
            raise ChoiceError(f"{question} {label(player)}?", question, [button])
    await fanta_members.release(desk.db, member, player.id)
    return await show(desk, member, f"Dropped {player.name}")


def _key(team: str) -> str:
    """Short enough for a button, and still right after another export is imported."""
    return f"#{zlib.crc32(team.encode()):x}"


async def choose_team(desk: Desk, member: Member, typed: str | None) -> Answer:
    board = await current_board(desk)
    teams = await fanta_members.load_league(desk.db, member, board.forecast.season)
    if not teams:
        raise SidelineError("Import your league's roster export first, with /fanta squad import.")
    index = NameIndex([Entry(_key(team), team, team) for team in teams])
    try:
        team = next(iter(teams)) if len(teams) == 1 else index.resolve(typed or "").name
    except UnresolvedNameError as error:
        question = (
            f"No one team is called “{typed[:40]}”. Which is yours?" if typed else "Which team is yours?"
        )
        question += " If it is not below, import again with team set." * (len(teams) > _MANY_TEAMS)
        buttons = [Button(entry.name, "fanta-team", (entry.id,)) for entry in index.entries]
        raise ChoiceError(f"{question} Set team to one of: {'; '.join(teams)}", question, buttons) from error
    reading = await QUICK.run(find_signings, board.names, [Signing(*row) for row in teams[team]])
    return await _sign(desk, member, reading, f"Imported {team}", replacing=True)


async def import_export(
    desk: Desk, member: Member, file_name: str, content: bytes, team: str | None
) -> Answer:
    from sources.fantacalcio.rosters import read_rosters
    from sources.fantacalcio.sheets import FileError

    board = await current_board(desk)
    try:
        teams = await SLOW.run(read_rosters, content)
    except FileError as error:
        raise SidelineError(f"Your squad is unchanged. {file_name[:80]}: {error}.") from error
    await fanta_members.save_league(desk.db, member, board.forecast.season, teams)
    return await choose_team(desk, member, team)
