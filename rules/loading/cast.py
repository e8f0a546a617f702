"""Everyone with a file in rules/characters/ or rules/opponents/."""

from collections.abc import Iterator
from functools import cache
from pathlib import Path

from ..character import Character
from .characters import CharacterFile, read_character
from .datafile import DataError
from .spelling import find_name, name_key, suggestion

_RULES = Path(__file__).parent.parent


@cache
def _folder(name: str) -> tuple[CharacterFile, ...]:
    paths = [path for path in sorted((_RULES / name).glob("[!.]*")) if path.suffix.lower() in (".yml", ".yaml")]
    return tuple(read_character(path, opponent=name == "opponents") for path in paths)


def _files() -> tuple[CharacterFile, ...]:
    return _folder("characters") + _folder("opponents")


def characters() -> list[Character]:
    """The ready-made characters, in the order of their file names."""
    return [file.character for file in _folder("characters") if file.character]


def opponents() -> list[Character]:
    return [file.character for file in _folder("opponents") if file.character]


def find_character(written: str) -> Character:
    """A character or opponent by name. One whose file cannot be read raises that file's fault, and no new one."""
    files: dict[str, CharacterFile] = {}
    for file in _files():
        files.setdefault(file.name.text() if file.name else file.path.stem, file)
    name = find_name(written, files)
    if name is None:
        nameless = next((file for file in _files() if file.name is None), None)
        if nameless is None:
            raise ValueError(f"Nobody is called `{written}`. {suggestion(written, files)}")
        raise nameless.faults[0]
    if character := files[name].character:
        return character
    raise files[name].faults[0]


def cast_faults() -> Iterator[DataError]:
    taken: dict[str, Path] = {}
    for file in _files():
        yield from file.faults
        if file.name and (first := taken.setdefault(name_key(file.name.text()), file.path)) != file.path:
            other = first.relative_to(_RULES.parent).as_posix()
            yield file.name.error(f"`{file.name.text()}` is also the name in {other}. Rename one of them.")
