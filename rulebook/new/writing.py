"""Writes a set of new files: all of them, or none."""

import os
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path

from rulebook.findings import CannotRun

_LISTED = 5


def write_new(folder: Path, files: Mapping[str, str | bytes]) -> None:
    """Raises CannotRun, with nothing written, if anything is in the way."""
    if outside := [name for name in files if Path(name).anchor or ".." in Path(name).parts]:
        raise CannotRun(f"{outside[0]} is not inside the book. Nothing was written.")
    if blocked := sorted({str(path) for name in files if (path := _obstacle(folder, name))}):
        more = f" and {len(blocked) - _LISTED} more" if len(blocked) > _LISTED else ""
        raise CannotRun(
            f"Nothing was written, because of what is already there: {', '.join(blocked[:_LISTED])}{more}. "
            "Name a new folder, or move what is in the way."
        )
    made: list[Path] = []
    try:
        for name, content in files.items():
            _create(folder / name, content.encode() if isinstance(content, str) else content, made)
    except BaseException as error:
        for path in reversed(made):
            with suppress(OSError):
                path.rmdir() if path.is_dir() else path.unlink()
        if isinstance(error, OSError):
            raise CannotRun(
                f"Cannot write {error.filename or folder}: {error.strerror}. Nothing was kept. Name another folder."
            ) from None
        raise


def _obstacle(folder: Path, name: str) -> Path | None:
    path = folder / name
    if os.path.lexists(path):
        return path
    return next((parent for parent in path.parents if os.path.lexists(parent) and not parent.is_dir()), None)


def _create(path: Path, content: bytes, made: list[Path]) -> None:
    for parent in reversed(path.parents):
        if not parent.is_dir():
            parent.mkdir()
            made.append(parent)
    with path.open("xb") as stream:
        made.append(path)
        stream.write(content)
