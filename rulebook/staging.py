"""A site or a file is made aside and moved into place only when it is whole."""

import shutil
import tempfile
from pathlib import Path

MARKER = ".rulebook-build"


def is_replaceable(folder: Path, marker: str = MARKER) -> bool:
    return not folder.exists() or (folder.is_dir() and ((folder / marker).is_file() or not any(folder.iterdir())))


def write_whole(path: Path, data: bytes) -> None:
    """The old file stays whole until the new one is."""
    path.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=path.parent, prefix=".draft-") as folder:
        draft = Path(folder, "draft")
        draft.write_bytes(data)
        draft.replace(path)


class Staging:
    def __init__(self, destination: str) -> None:
        self.destination = Path(destination)
        self.folder = Path(tempfile.mkdtemp(prefix="rulebook-"))

    def publish(self, marker: str = MARKER) -> None:
        (self.folder / marker).write_text("format: 1\n# A later build may replace this folder.\n", encoding="utf-8")
        self.destination.mkdir(parents=True, exist_ok=True)
        for old in self.destination.iterdir():
            # Like MkDocs, keep hidden files such as .git.
            if not old.name.startswith(".") or (self.folder / old.name).exists():
                shutil.rmtree(old) if old.is_dir() and not old.is_symlink() else old.unlink()
        for new in self.folder.iterdir():
            shutil.move(new, self.destination / new.name)

    def discard(self) -> None:
        shutil.rmtree(self.folder, ignore_errors=True)
