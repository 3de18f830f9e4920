"""Files that a long command will write."""

from pathlib import Path

from models.errors import SidelineError


def check_folder_of(file: Path | None) -> None:
    """Call this first, so that minutes of work are not lost to a typo."""
    if file and not file.parent.is_dir():
        raise SidelineError(f"There is no folder {file.parent} to write {file.name} in.")
