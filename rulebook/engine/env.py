"""What `define_env` is handed: mkdocs-macros-plugin on the site, and a stand-in everywhere else."""

from collections.abc import Callable
from typing import TYPE_CHECKING, Any, Protocol, TypeVar

if TYPE_CHECKING:
    from jinja2 import Environment

    from rulebook.config import BookConfig

Function = TypeVar("Function", bound=Callable[..., Any])


class Env(Protocol):
    """The part of mkdocs-macros-plugin's `env` that a book may rely on."""

    variables: dict[str, Any]
    macros: dict[str, Any]
    filters: dict[str, Any]
    conf: Any
    project_dir: str

    @property
    def env(self) -> "Environment": ...

    def macro(self, v: Function, name: str = "") -> Function: ...

    def filter(self, v: Function, name: str = "") -> Function: ...


class _Variables(dict[str, Any]):
    """The plugin allows `env.variables.name` as well as `env.variables["name"]`."""

    def __getattr__(self, name: str) -> Any:
        try:
            return self[name]
        except KeyError:
            raise AttributeError(name) from None

    def __setattr__(self, name: str, value: Any) -> None:
        self[name] = value


class StandInEnv:
    def __init__(self, config: "BookConfig") -> None:
        self.variables: dict[str, Any] = _Variables()
        self.macros: dict[str, Any] = {}
        self.filters: dict[str, Any] = {}
        self.conf: Any = config.settings
        self.project_dir = str(config.root)
        self._extensions = config.macro_settings.get("j2_extensions") or []

    @property
    def env(self) -> "Environment":
        from jinja2 import Environment

        environment = Environment(extensions=self._extensions)
        environment.globals.update(self.macros)
        environment.filters.update(self.filters)
        return environment

    def macro(self, v: Function, name: str = "") -> Function:
        self.macros[name or v.__name__] = v
        return v

    def filter(self, v: Function, name: str = "") -> Function:
        self.filters[name or v.__name__] = v
        return v
