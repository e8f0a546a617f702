"""Runs a book's Python by path, afresh, and apart from every other book's.

A book's imports of its own code are redirected to a private package, because `rules` is also a name on PyPI and two
books may share a process. Bytecode is never read or written: it misses a same-size edit made within a second.
"""

import builtins
import dataclasses
import itertools
import sys
from collections.abc import Callable, Sequence
from functools import cache, lru_cache, partial
from importlib.machinery import ModuleSpec
from importlib.util import module_from_spec
from pathlib import Path
from types import CodeType, ModuleType
from typing import Any, cast
from weakref import WeakValueDictionary

from rulebook.engine.python.watchdog import limited
from rulebook.files import read_file
from rulebook.findings import Code

PACKAGE_PREFIX = "_book"
_serial = itertools.count()
_by_text: WeakValueDictionary[str, CodeType] = WeakValueDictionary()


def is_own(root: Path, name: str) -> bool:
    """Whether `import name` means the book's own code. A mere folder, such as docs/ or site/, hides no package."""
    if name == "rulebook":  # a book may share its folder with the pipeline's source
        return False
    if name == "rules" or (root / f"{name}.py").is_file():
        return True
    return name not in sys.stdlib_module_names and (root / name / "__init__.py").is_file()


def own_code(*roots: Path) -> list[Path]:
    """The modules and packages of a book, and of those that it shares them with."""
    return [
        path
        for root in roots
        for path in sorted(root.iterdir())
        if (path.is_dir() or path.suffix == ".py") and is_own(root, path.name.removesuffix(".py"))
    ]


def _home(roots: Sequence[Path], name: str) -> Path | None:
    """The folder of the nearest book that has this module or package. Shared rules are always the last one's."""
    return roots[-1] if name == "rules" else next((root for root in roots if is_own(root, name)), None)


@lru_cache(maxsize=256)
def compiled(source: str, file: str) -> CodeType:
    """Kept by its text, for commands that load an engine hundreds of times with one file changed."""
    if code := _by_text.get(source):  # as in a copy of the book under house rules
        return _moved(code, file)
    code = _by_text[source] = compile(source, file, "exec", dont_inherit=True)
    return code


_generated = lru_cache(maxsize=4096)(partial(compile, filename="<string>", mode="exec", dont_inherit=True))


def _run_generated(text: str, *namespaces: dict[str, Any]) -> None:
    """`exec` for the methods that `dataclasses` writes. Compiling them again is half of loading an engine again."""
    exec(_generated(text), *namespaces)


def _moved(code: CodeType, file: str) -> CodeType:
    constants = tuple(_moved(each, file) if isinstance(each, CodeType) else each for each in code.co_consts)
    return code.replace(co_filename=file, co_consts=constants)


class BookImporter:
    """A finder and a loader. `sources` and `modules` collect all that ran."""

    def __init__(self, roots: Sequence[Path], sources: dict[str, str], modules: dict[str, ModuleType]) -> None:
        self.root, self._roots = roots[0], roots
        self.sources = sources
        self.modules = modules
        self.package = f"{PACKAGE_PREFIX}{next(_serial)}"
        self.builtins = vars(builtins) | {"__import__": self._import}
        self._home = cache(partial(_home, roots))

    def run(self, path: Path) -> ModuleType:
        spec = ModuleSpec(self.package, None, is_package=True)
        sys.modules[self.package] = module_from_spec(spec)
        sys.meta_path.insert(0, self)
        vars(dataclasses)["exec"] = _run_generated
        self._start = next(root for root in self._roots if path.is_relative_to(root))
        name = ".".join((self.package, *path.relative_to(self._start).with_suffix("").parts))
        limited(builtins.__import__)(name)
        return sys.modules[name]

    def close(self) -> None:
        """Lets go of the book's modules, in a process that loads book after book."""
        if self in sys.meta_path:
            sys.meta_path.remove(self)
        for name in [name for name in sys.modules if name.partition(".")[0] == self.package]:
            del sys.modules[name]

    def find_spec(self, fullname: str, path: Sequence[str] | None, target: Any = None) -> ModuleSpec | None:
        package, *parts = fullname.split(".")
        if package != self.package:
            return None
        place = (self._home(parts[0]) or self._start).joinpath(*parts)
        file = next((file for file in (place / "__init__.py", place.with_suffix(".py")) if file.is_file()), None)
        if file is None and not place.is_dir():
            raise ModuleNotFoundError(f"No module named '{'.'.join(parts)}'", name=fullname)
        is_package = file is None or file.parent == place
        spec = ModuleSpec(fullname, cast(Any, self), origin=str(file) if file else None, is_package=is_package)
        spec.has_location = file is not None
        return spec

    def create_module(self, spec: ModuleSpec) -> None:
        """Python's own kind of module will do."""

    def exec_module(self, module: ModuleType) -> None:
        if file := getattr(module, "__file__", None):
            source = read_file(Path(file), self.root, Code.ENGINE_ERROR).text
            self.sources[file] = source
            code = compiled(source, file)  # first, so that a file with a syntax error is not among those that ran
            self.modules[module.__name__] = module
            vars(module)["__builtins__"] = self.builtins
            exec(code, vars(module))

    def _import(self, name: str, globals: Any = None, locals: Any = None, fromlist: Any = (), level: int = 0) -> Any:
        real: Callable[..., Any] = builtins.__import__
        top = name.partition(".")[0]
        if level or not self._home(top):
            return real(name, globals, locals, fromlist, level)
        module = real(f"{self.package}.{name}", globals, locals, fromlist, 0)
        return module if fromlist else getattr(module, top)
