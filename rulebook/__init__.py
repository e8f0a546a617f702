"""Publish a rulebook that cannot drift from its rules. A book's macros.py needs only these names."""

from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from rulebook.engine.aids import Markdown
    from rulebook.engine.env import Env
    from rulebook.engine.registry import Engine, register

__all__ = ["Engine", "Env", "Markdown", "register"]


def __getattr__(name: str) -> Any:
    """Imported late, because pytest imports this package in projects that are not books."""
    if name not in __all__:
        raise AttributeError(f"module 'rulebook' has no attribute '{name}'")
    from rulebook.engine import aids, registry

    return getattr(aids if name == "Markdown" else registry, name)
