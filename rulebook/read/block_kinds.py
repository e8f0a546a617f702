"""Which blocks a book may use, and the settings that each takes."""

from typing import NamedTuple

from rulebook.config import BookConfig, strings_in


class BlockKind(NamedTuple):
    keys: tuple[str, ...] | None  # None when they are a mechanic's givens
    needs_title: bool = False


_OWN = {
    "rule": BlockKind(("id", "origin", "facts", "uses"), needs_title=True),
    "example": BlockKind(None),
    "invariant": BlockKind(("mechanic", "always", "sometimes", "when", "across")),
    "tool": BlockKind((), needs_title=True),
    "explorer": BlockKind(("mechanic", "odds", "across", "start")),
    "term": BlockKind(("id",), needs_title=True),
    "source": BlockKind(("rule", "odds", "across")),
    "advice": BlockKind(()),
    "option": BlockKind(("options", "with", "odds", "across")),
    "gm": BlockKind(()),
    "listing": BlockKind((), needs_title=True),
}
_ADMONITIONS = ("note", "attention", "caution", "danger", "error", "tip", "hint", "warning", "important")


def block_kinds(config: BookConfig) -> dict[str, BlockKind]:
    """Ours, and those of pymdownx.blocks. The site always switches on admonition, details and html."""

    def types(extension: str, default: tuple[str, ...] = ()) -> list[str]:
        listed = config.extensions.get(f"pymdownx.blocks.{extension}", {}).get("types", default)
        return [
            name for entry in listed for name in strings_in(entry.get("name") if isinstance(entry, dict) else entry)
        ]

    kinds = {
        "admonition": BlockKind(("type", "attrs")),
        **dict.fromkeys(types("admonition", _ADMONITIONS), BlockKind(("type", "attrs"))),
        **dict.fromkeys(["details", *types("details")], BlockKind(("type", "open", "attrs"))),
        "html": BlockKind(("markdown", "attrs"), needs_title=True),
    }
    if "pymdownx.blocks.tab" in config.extensions:
        kinds["tab"] = BlockKind(("new", "select", "attrs"), needs_title=True)
    if "pymdownx.blocks.definition" in config.extensions:
        kinds["define"] = BlockKind(("attrs",))
    if "pymdownx.blocks.caption" in config.extensions:
        captions = types("caption", ("caption", "figure-caption", "table-caption"))
        kinds |= dict.fromkeys(captions, BlockKind(("type", "attrs")))
    return kinds | _OWN
