"""The published Fantacalcio forecast and fitted model: compressed JSON, replaced whole."""

import gzip
import zlib
from functools import cache
from pathlib import Path
from typing import Any, TypeVar

from pydantic import TypeAdapter

from models.errors import SidelineError
from store.files import replacing

Stored = TypeVar("Stored")

DAMAGED_FORECAST = "The stored Fantacalcio forecast is damaged. `sideline fanta refresh` remakes it."
DAMAGED_MODEL = (
    "The fitted Fantacalcio model is damaged, so the shipped weights stand in. "
    "Run `sideline fanta refresh --retrain`, or delete seriea/model.json.gz from the home folder."
)


class DamagedFileError(SidelineError):
    pass


def forecast_file(home: Path) -> Path:
    return home / "seriea" / "forecast.json.gz"


def model_file(home: Path) -> Path:
    return home / "seriea" / "model.json.gz"


@cache
def _adapter(kind: Any) -> TypeAdapter[Any]:
    return TypeAdapter(kind)


def write(file: Path, value: object) -> None:
    with replacing(file) as stream:
        stream.write(gzip.compress(_adapter(type(value)).dump_json(value), mtime=0))  # type: ignore[arg-type]


def read(file: Path, kind: type[Stored], if_damaged: str = DAMAGED_FORECAST) -> Stored:
    try:
        return _adapter(kind).validate_json(gzip.decompress(file.read_bytes()))  # type: ignore[arg-type]
    except (OSError, ValueError, EOFError, zlib.error) as error:
        raise DamagedFileError(if_damaged) from error
