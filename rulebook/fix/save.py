"""Edits, applied to files so that every other byte stays as it was."""

import os
import re
import shutil
import tempfile
from collections import defaultdict
from collections.abc import Iterable, Sequence
from contextlib import suppress
from difflib import unified_diff
from pathlib import Path
from typing import NamedTuple

from rulebook.files import encoding_of, plain_text
from rulebook.findings import CannotRun
from rulebook.fix.rewrite import Edit


class Revision(NamedTuple):
    name: str
    path: Path  # behind any symlink
    old: str
    new: str
    data: bytes

    @property
    def diff(self) -> str:
        before, after = (re.findall(r"[^\n]*\n|[^\n]+", text) for text in (self.old, self.new))
        lines = unified_diff(before, after, f"a/{self.name}", f"b/{self.name}")
        return "".join(line if line.endswith("\n") else f"{line}\n\\ No newline at end of file\n" for line in lines)


def revise(root: Path, edits: Iterable[Edit]) -> list[Revision]:
    by_file: dict[Path, dict[int, Edit]] = defaultdict(dict)
    for edit in edits:
        by_file[(root / edit.file.path).resolve()][edit.start] = edit
    return [_revision(path, [found[start] for start in sorted(found)]) for path, found in sorted(by_file.items())]


def _revision(path: Path, edits: list[Edit]) -> Revision:
    file, data = edits[0].file, path.read_bytes()
    mark, encoding = encoding_of(data)
    old = data[len(mark) :].decode(encoding, errors="replace")
    if plain_text(old) != file.text:
        raise CannotRun(f"{file.path} changed while it was being read. Nothing was written; run fix again.")
    line_starts = [0, *(end.end() for end in re.finditer(r"\r\n?|\n", old))]
    parts: list[str] = []
    done = 0
    for edit in edits:
        start, end = (line_starts[at.line - 1] + at.column - 1 for at in map(file.locate, (edit.start, edit.end)))
        parts += old[done:start], edit.text
        done = end
    new = "".join(parts) + old[done:]
    return Revision(file.path, path, old, new, mark + new.encode(encoding))


def save(revisions: Sequence[Revision]) -> None:
    """Drafts every file before replacing any, so that a full disk or a locked folder changes nothing."""
    drafts: list[Path] = []
    try:
        for revision in revisions:
            try:
                _draft(revision, drafts)
            except OSError as error:
                raise CannotRun(f"{revision.name} cannot be written: {error.strerror}. Nothing was changed.") from None
        for draft, revision in zip(drafts, revisions, strict=True):
            draft.replace(revision.path)
    finally:
        for draft in drafts:
            draft.unlink(missing_ok=True)


def _draft(revision: Revision, drafts: list[Path]) -> None:
    if not os.access(revision.path, os.W_OK):
        raise PermissionError(0, "it is read-only")
    handle, name = tempfile.mkstemp(dir=revision.path.parent, prefix=".fix-")
    drafts.append(Path(name))
    with os.fdopen(handle, "wb") as stream:
        stream.write(revision.data)
        stream.flush()
        os.fsync(handle)
    owner = revision.path.stat()
    with suppress(AttributeError, PermissionError):  # Windows has no chown, and only root can give a file away
        os.chown(name, owner.st_uid, owner.st_gid)
    shutil.copymode(revision.path, name)
