"""Dataclasses as compressed JSON files, replaced whole."""

import gzip
import zlib
from functools import cache
from pathlib import Path
from typing import Any, TypeVar

from pydantic import TypeAdapter

from models.errors import SidelineError
from store.files import replacing

Stored = TypeVar("Stored")


class DamagedFileError(SidelineError):
    pass


@cache
def _adapter(kind: Any) -> TypeAdapter[Any]:
    return TypeAdapter(kind)


def write(file: Path, value: object) -> None:
    with replacing(file) as stream:
        stream.write(gzip.compress(_adapter(type(value)).dump_json(value), 6, mtime=0))  # type: ignore[arg-type]


def read(file: Path, kind: type[Stored], if_damaged: str | None = None) -> Stored:
    try:
        return _adapter(kind).validate_json(gzip.decompress(file.read_bytes()))  # type: ignore[arg-type]
    except (OSError, ValueError, EOFError, zlib.error) as error:
        raise DamagedFileError(if_damaged or f"{file.name} is damaged.") from error
