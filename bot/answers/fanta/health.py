"""Fantacalcio's state, for /status and the doctor."""

import asyncio
from importlib.util import find_spec

from bot.answers.desk import Desk
from bot.answers.fanta.context import STALE_AFTER, current_board, shelf
from bot.answers.fanta.phrases import ranges
from bot.answers.features import Health
from bot.answers.wording import age, plural
from models.errors import SidelineError
from models.seriea.calendar import MATCHDAYS, season_label
from models.seriea.forecast import Forecast
from store import packed, seriea_files
from store.seriea import Kind, imports

NOT_SET_UP = "not set up. The bot's owner starts it with /fanta import or `sideline fanta import`."


async def _damage(desk: Desk, forecast: Forecast) -> list[str]:
    found = list(filter(None, [desk.service(shelf).problem]))
    if not (file := seriea_files.model_file(desk.settings.home)).exists():
        return found
    try:
        # Only as JSON, since the model's own class needs LightGBM. A refresh checks the rest.
        await asyncio.to_thread(packed.read, file, dict)
    except packed.DamagedFileError:
        return [*found, seriea_files.DAMAGED_MODEL]
    return found + [seriea_files.DAMAGED_MODEL] * forecast.model_damaged


async def health(desk: Desk, guild_id: int) -> Health:
    found = await imports(desk.db)
    if not found and not desk.sample:
        return Health([f"Fantacalcio: {NOT_SET_UP}"])
    try:
        forecast = (await current_board(desk)).forecast
    except SidelineError as error:
        return Health(problems=[str(error)])
    current, old = season_label(forecast.season), desk.clock() - forecast.made_at
    earlier = {e.season for e in found if e.kind is Kind.VOTES and e.season < forecast.season}
    missing = {
        season: [
            day
            for day in range(1, MATCHDAYS + 1)
            if not any((e.season, e.matchday) == (season, day) for e in found)
        ]
        for season in sorted(earlier)
    } | {forecast.season: list(forecast.missing)}
    gaps = {season_label(season): days for season, days in missing.items() if days}
    return Health(
        [f"Fantacalcio {current}: {plural(len(forecast.players), 'player')}, {age(old)} old"],
        [
            *(
                f"Fantacalcio {label}: votes missing or partial for matchday {ranges(days)}."
                for label, days in gaps.items()
            ),
            *await _damage(desk, forecast),
            *forecast.notes,
            *["The Fantacalcio forecast is stale."] * (old > STALE_AFTER),
        ],
        {"fantacalcio": {"season": current, "missing_matchdays": gaps}},
    )


async def check(desk: Desk) -> str:
    if not await imports(desk.db):
        return NOT_SET_UP
    forecast = (await current_board(desk)).forecast
    if damage := await _damage(desk, forecast):
        raise SidelineError(" ".join(damage))
    if (old := desk.clock() - forecast.made_at) > STALE_AFTER:
        raise SidelineError(f"The forecast is {age(old)} old. Run `sideline fanta refresh` to see why.")
    training = "" if find_spec("tensorflow") else ". Retraining needs the `train` extra"
    return f"forecast {age(old)} old{training}"
