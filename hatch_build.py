"""Puts the Deathwish book in the wheel, for `rulebook new`, from the one copy in this repository."""

import runpy
from pathlib import Path

from hatchling.builders.hooks.plugin.interface import BuildHookInterface


class PackTemplate(BuildHookInterface):
    def initialize(self, version, build_data):
        if version == "editable":  # a copy would go stale, and stand in front of the checkout's files
            return
        templates = runpy.run_path(str(Path(self.root, "rulebook/new/templates.py")))
        for name in templates["FROM_REPOSITORY"]:
            build_data["force_include"][name] = f"{templates['PACKAGED']}/{name}"
