"""The current forecast, held in memory and swapped when a new one is published."""

import asyncio
from concurrent.futures import ThreadPoolExecutor
from datetime import datetime, timedelta
from pathlib import Path

from models.errors import SidelineError
from models.nfl.outlook import Board
from store.nfl_forecasts import read_forecast

# A restarted replay begins a little before whatever it last published.
CLOCK_SLACK = timedelta(hours=1)


class Shelf:
    def __init__(self, file: Path) -> None:
        self._file = file
        self._board: Board | None = None
        self._version: tuple[int, int, int] | None = None
        self.problem: str | None = None  # why the file on disk could not be read
        self._warms = False
        # malloc keeps a pool for each thread. In one thread, a forecast reuses an old one's room.
        self._thread = ThreadPoolExecutor(1, "forecasts")

    async def keep_warm(self) -> None:
        """For the bot: simulate this forecast now, and each later one before it takes over."""
        self._warms = True
        if self._board:
            await asyncio.get_running_loop().run_in_executor(self._thread, self._board.outcomes.warm)

    def board(self, now: datetime) -> Board | None:
        """None until there is a forecast. One made after `now` would give away results, so is hidden."""
        if self._board and self._board.forecast.edition.made_at <= now + CLOCK_SLACK:
            return self._board
        return None

    async def reload(self) -> None:
        await asyncio.get_running_loop().run_in_executor(self._thread, self._reload)

    def _reload(self) -> None:
        if not self._file.exists():
            return
        info = self._file.stat()
        version = (info.st_ino, info.st_mtime_ns, info.st_size)
        if version != self._version:
            try:
                board = Board(read_forecast(self._file))
                if self._warms:
                    board.outcomes.warm()
                self._board, self.problem = board, None
            except SidelineError as error:
                self.problem = str(error)
            self._version = version
