"""A roller's data as a file of the site, which any number of pages can load."""

import hashlib
import json
from functools import cached_property

from rulebook.compose.edition import ASSETS_URL
from rulebook.compose.writer import Writer
from rulebook.records import record
from rulebook.rollers.roller import Roller


@record
class RollerFile:
    """A script, since a page that is read from disk cannot fetch JSON."""

    roller: Roller
    data: str

    @classmethod
    def of(cls, roller: Roller) -> "RollerFile":
        return cls(roller, json.dumps(roller.make_data(), separators=(",", ":")))

    @cached_property
    def name(self) -> str:
        return hashlib.sha256(self.data.encode()).hexdigest()[:12]

    @cached_property
    def _script(self) -> str:
        return f'(window.RulebookRollers ??= {{}})["{self.name}"] = {self.data};\n'

    def add_to(self, writer: Writer) -> str:
        """Returns its address in the site."""
        writer.scripts[url := f"{ASSETS_URL}/roller/data/{self.name}.js"] = self._script
        return url
