"""mkdocs.yml, read without MkDocs."""

import os
from collections.abc import Iterator
from dataclasses import field, replace
from functools import cached_property
from pathlib import Path
from typing import Any

import yaml
from yaml_env_tag import construct_env_tag

from rulebook.files import SourceFile, read_file, relative
from rulebook.findings import CannotRun, Code, FindingError, Location
from rulebook.plugins import Plugins, entries
from rulebook.records import record
from rulebook.yaml_reader import YamlError, parse_typed

CONFIG_NAMES = ("mkdocs.yml", "mkdocs.yaml")


class _ConfigLoader(yaml.SafeLoader):
    """Leaves each tag of Python's or MkDocs's as its YAML node, so that reading runs no code."""


_ConfigLoader.add_constructor("!ENV", construct_env_tag)
_ConfigLoader.add_multi_constructor("", lambda loader, suffix, node: node)


@record
class BookConfig:
    root: Path
    file: SourceFile
    settings: dict[str, Any]  # with None for each tag
    tagged: dict[str, Any] = field(default_factory=dict)  # the same, with its YAML node for each tag
    files: dict[str, str] = field(default_factory=dict)  # the text of this file and of each that it inherits from
    original: "BookConfig | None" = None  # the book that it is a translation of

    @property
    def lineage(self) -> list["BookConfig"]:
        """This book, the one that it translates, and so on."""
        return [self, *(self.original.lineage if self.original else ())]

    @cached_property
    def engine_roots(self) -> tuple[Path, ...]:
        """The books' folders that its engine is read from, nearest first. The last holds the rules.

        A translation's own `rules/` may hold words alone: data, units and checks. With any more, it shares nothing.
        """
        rules = self.root / "rules"
        if not self.original or any(any(rules.glob(each)) for each in ("ruleset.y*ml", "mechanics/*", "**/*.py")):
            return (self.root,)
        return self.root, *self.original.engine_roots

    def find(self, name: str) -> Path:
        """A file of the engine's, which a translation may leave to its original."""
        return next((root / name for root in self.engine_roots if (root / name).exists()), self.root / name)

    @cached_property
    def docs(self) -> Path:
        return self.root / str(self.settings.get("docs_dir") or "docs")

    @cached_property
    def plugins(self) -> dict[str, dict[str, Any]]:
        return dict(entries(self.settings.get("plugins")))

    @cached_property
    def site_plugins(self) -> Plugins:
        return Plugins(self.root, self.settings)

    @property
    def site_dir(self) -> Path:
        return self.root / str(self.settings.get("site_dir") or "site")

    @property
    def custom_dir(self) -> Path | None:
        theme = self.settings.get("theme")
        return self.root / str(theme["custom_dir"]) if isinstance(theme, dict) and theme.get("custom_dir") else None

    @cached_property
    def extensions(self) -> dict[str, dict[str, Any]]:
        return dict(entries(self.settings.get("markdown_extensions")))

    def tagged_extension(self, name: str) -> dict[str, Any]:
        """An extension's settings, with its YAML node for each tag."""
        listed = entries(self.tagged.get("markdown_extensions"))
        return {
            key: value for each, own in listed if each.partition(":")[0].endswith(name) for key, value in own.items()
        }

    @cached_property
    def slugify(self) -> Any:
        """The `toc` extension's function for a heading's id, if the book names one. It runs the book's Python."""
        node = self.tagged_extension("toc").get("slugify")
        return yaml.UnsafeLoader("").construct_document(node) if isinstance(node, yaml.Node) else node

    def is_on(self, setting: str) -> bool:
        """For a setting of the plugin that is on unless the book says not."""
        return self.plugins.get("rulebook", {}).get(setting) is not False

    @property
    def macro_settings(self) -> dict[str, Any]:
        return self.plugins.get("macros", {})

    @property
    def macros_file(self) -> Path:
        settings = (each.macro_settings for each in self.lineage[: len(self.engine_roots)])
        name = next((each["module_name"] for each in settings if "module_name" in each), "macros")
        files = [root / f"{name}.py" for root in self.engine_roots]
        return next((f for f in files if f.is_file() or (f.with_suffix("") / "__init__.py").is_file()), files[0])

    @property
    def include_dir(self) -> Path:
        folder = self.macro_settings.get("include_dir")
        return self.root / str(folder) if folder else self.docs

    @cached_property
    def nav(self) -> list[str]:
        """Every address in `nav`, in reading order."""
        return list(strings_in(self.settings.get("nav")))

    def locate(self, text: str) -> Location:
        return self.file.locate(max(self.file.text.find(text), 0))


def strings_in(value: object) -> Iterator[str]:
    if isinstance(value, str):
        yield value
    elif isinstance(value, list | dict):
        for item in value.values() if isinstance(value, dict) else value:
            yield from strings_in(item)


def find_config(start: Path) -> Path:
    """The config file of the book at or around `start`."""
    if not start.exists():
        raise CannotRun(f"{start} does not exist. Name the folder that holds the book's mkdocs.yml.")
    here = start.resolve()
    if start.is_file() and start.suffix in (".yml", ".yaml"):
        return here
    for folder in (here, *here.parents):
        for name in CONFIG_NAMES:
            if (folder / name).is_file():
                return folder / name
    raise CannotRun(f"There is no mkdocs.yml in or above {here}. Run this inside a book, or name its folder.")


def read_config(path: Path, translations: tuple[Path, ...] = ()) -> BookConfig:
    """Raises FindingError if the file cannot be read as settings, or names an original that cannot be.

    `translations` are the config files that led to this one.
    """
    path = path.absolute()
    files, settings = _read_settings(path, path.parent, ())
    config = BookConfig(path.parent, files[0], _without_tags(settings), settings, {f.path: f.text for f in files})
    if "translation_of" not in config.plugins.get("rulebook", {}):
        return config
    original = _read_original(config, (*translations, path.resolve()))
    texts = {relative(original.root / name, config.root): text for name, text in original.files.items()}
    return replace(config, files=config.files | texts, original=original)


def _read_original(config: BookConfig, translations: tuple[Path, ...]) -> BookConfig:
    def refusal(message: str, remedy: str) -> FindingError:
        return FindingError.at(config.locate("translation_of"), Code.BAD_CONFIG, message, remedy)

    how = "Name the folder that holds the original's mkdocs.yml, starting from this one: `translation_of: ../en`."
    if not isinstance(written := config.plugins["rulebook"]["translation_of"], str) or not written.strip():
        raise refusal("`translation_of` names no folder.", how)
    named = config.root / written.strip().replace("\\", "/")
    # The path as it was written is the one to show, unless it climbs out of a link.
    place = plain if (plain := Path(os.path.normpath(named))).resolve() == named.resolve() else named.resolve()
    candidates = [place] if place.suffix in (".yml", ".yaml") else [place / name for name in CONFIG_NAMES]
    if (file := next(filter(os.path.isfile, candidates), None)) is None:
        raise refusal(f"`{written}` holds no mkdocs.yml." if os.path.isdir(place) else f"There is no `{written}`.", how)  # noqa: PTH112
    if file.resolve() == translations[-1]:
        raise refusal("This book is named as its own original.", how)
    if file.resolve() in translations:
        raise refusal("These books are translations of each other.", "Remove `translation_of` from the original.")
    try:
        return read_config(file, translations)
    except FindingError as error:
        found = error.finding
        where = f"{relative(file.parent / found.location.path, config.root)}:{found.location.line}"
        raise refusal(f"The original cannot be read. {where}: {found.message}", found.remedy) from None


def _read_settings(path: Path, root: Path, heirs: tuple[Path, ...]) -> tuple[list[SourceFile], dict[str, Any]]:
    file = read_file(path, root, Code.BAD_CONFIG)
    try:
        settings = parse_typed(file.text, _ConfigLoader)
    except YamlError as error:
        raise error.in_file(file, Code.BAD_CONFIG) from None
    if not isinstance(settings, dict):
        raise FindingError.at(file.line(1), Code.BAD_CONFIG, "This file holds no settings.", "Start with `site_name:`.")
    if "INHERIT" not in settings:
        return [file], settings
    parent = (path.parent / str(settings.pop("INHERIT"))).resolve()
    if parent in heirs:
        place = file.locate(file.text.find("INHERIT"))
        raise FindingError.at(place, Code.BAD_CONFIG, "These files inherit from each other.", "Remove one `INHERIT`.")
    files, inherited = _read_settings(parent, root, (*heirs, parent))
    return [file, *files], merged(inherited, settings)


def merged(parent: Any, child: Any) -> Any:
    if isinstance(parent, dict) and isinstance(child, dict):
        return parent | {key: merged(parent.get(key), value) for key, value in child.items()}
    return child


def _without_tags(value: Any) -> Any:
    if isinstance(value, dict):
        return {key: _without_tags(each) for key, each in value.items()}
    if isinstance(value, list):
        return [_without_tags(each) for each in value]
    return None if isinstance(value, yaml.Node) else value
