"""What every Fantacalcio answer starts from, and what it says about itself at the end."""

from collections.abc import Callable, Iterable
from dataclasses import replace
from datetime import timedelta

from bot.answers.answer import Answer, choice_error
from bot.answers.desk import Desk
from bot.answers.fanta.phrases import ranges
from bot.answers.wording import age, listed
from jobs.seriea_shelf import FANTA_REFRESH, SerieaShelf, current_list
from models.errors import SidelineError
from models.names import UnresolvedNameError
from models.seriea.calendar import period_of, season_label
from models.seriea.forecast import Player
from models.seriea.outlook import Board, Outlook
from models.seriea.rules import Rules
from store import fanta_members
from store.database import Member
from store.job_runs import job_run
from store.seriea import imports
from store.seriea_files import forecast_file

STALE_AFTER = timedelta(hours=36)
SAMPLE_WARNING = "Sample: made-up players and prices."


def shelf(desk: Desk) -> SerieaShelf:
    return SerieaShelf(forecast_file(desk.settings.home))


async def published(desk: Desk) -> Board | None:
    return await desk.service(shelf).board(desk.clock())


async def current_board(desk: Desk) -> Board:
    if board := await published(desk):
        return board
    if problem := desk.service(shelf).problem:
        raise SidelineError(problem)
    current_list(await imports(desk.db), desk.clock())  # says what to import, if that is the cause
    if not desk.refreshes_itself:
        raise SidelineError("There is no Fantacalcio forecast yet. Run `sideline fanta refresh` first.")
    if error := (await job_run(desk.db, FANTA_REFRESH)).error:
        raise SidelineError(f"There is no Fantacalcio forecast yet. The last try failed: {error}")
    raise SidelineError("The first Fantacalcio forecast is being made. Try again in a minute.")


async def outlook_for(desk: Desk, member: Member | None, matchday: int | None = None) -> Outlook:
    """`member` is None for a post, which is nobody's own advice."""
    board = await current_board(desk)
    round_ = board.round(desk.clock(), matchday)
    if member is None:
        return Outlook(board, round_, Rules(), {})
    chances = await fanta_members.load_chances(
        desk.db, member, period_of(board.forecast.season, round_.matchday)
    )
    return Outlook(board, round_, await fanta_members.load_rules(desk.db, member), chances)


def find_player(board: Board, typed: str, action: str, arguments: Callable[[str], tuple[str, ...]]) -> Player:
    """If the name is unclear, offer buttons that run `action` with `arguments(the chosen id)`."""
    try:
        return board.names.find(typed)
    except UnresolvedNameError as error:
        raise choice_error(error, action, arguments) from error


def stamped(answer: Answer, desk: Desk, board: Board, rules: Rules, subject: str) -> Answer:
    forecast = board.forecast
    old, warnings = desk.clock() - forecast.made_at, [*answer.warnings, *forecast.notes]
    if forecast.missing:
        warnings.append(
            f"Votes are missing for matchday {ranges(forecast.missing)}, so form and chances lag."
        )
    if old > STALE_AFTER:
        warnings.append(f"Stale: this forecast is {age(old)} old.")
    votes = f"votes to matchday {forecast.votes_through}" if forecast.votes_through else "no votes yet"
    facts = (f"Serie A {season_label(forecast.season)} {subject}", rules.system.title(), votes)
    about = {
        "season": season_label(forecast.season),
        "system": rules.system,
        "made_at": forecast.made_at.isoformat(),
    }
    return replace(
        answer,
        warnings=warnings + [SAMPLE_WARNING] * desk.sample,
        footer=" · ".join((*facts, f"data {age(old)} old")),
        data=about | answer.data,
    )


def for_matchday(answer: Answer, desk: Desk, outlook: Outlook, shown: Iterable[Player]) -> Answer:
    round_, playing = outlook.round, [player for player in shown if outlook.prospect(player)]
    warnings = list(answer.warnings)
    if round_.deadline <= desk.clock():
        warnings.append(f"Matchday {round_.matchday} has begun, and its results are not counted here.")
    if moved := sorted({player.club for player in playing if outlook.fixture(player).moved}):
        warnings.append(f"Moved out of the round: {listed(moved)}. Your league may wait, or give a plain 6.")
    subject = f"matchday {round_.matchday}"
    if not all(outlook.fixture(player).priced for player in playing):
        subject += ", before the odds"
    private = answer.private or any(player.id in outlook.overrides for player in playing)
    answer = replace(
        answer, warnings=warnings, data={"matchday": round_.matchday} | answer.data, private=private
    )
    return stamped(answer, desk, outlook.board, outlook.rules, subject)
