"""Stops a slip such as `range(10**9)` before it fills the memory. It is no sandbox: a book is code."""

from typing import Any

from jinja2 import Environment
from jinja2.runtime import Context

from rulebook import limits
from rulebook.findings import Problem


def bound(environment: Environment) -> None:
    environment.globals["range"] = _range
    # Jinja sends operators and calls through these hooks only where `sandboxed` is set.
    vars(environment).update(sandboxed=True, intercepted_binops={"*", "**"}, call_binop=_operate, call=Context.call)


def _allow(size: int) -> None:
    if size > limits.MACRO_REPEATS:
        raise Problem(f"This repeats something more than {limits.MACRO_REPEATS:,} times.", "Use a smaller number.")


def _range(*ends: int) -> range:
    _allow(len(range(*ends)[: limits.MACRO_REPEATS + 1]))
    return range(*ends)


def _operate(context: Context, operator: str, left: Any, right: Any) -> Any:
    if operator == "**":
        if isinstance(right, int):
            _allow(abs(right))
        return left**right
    for row, times in (left, right), (right, left):
        if isinstance(row, str | list | tuple) and isinstance(times, int):
            _allow(len(row) * times)
    return left * right
