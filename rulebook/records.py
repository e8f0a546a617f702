"""A dataclass for the pipeline's own use, of which a command defines dozens before it can start."""

from dataclasses import dataclass, field
from typing import TypeVar, dataclass_transform

T = TypeVar("T")


@dataclass_transform(frozen_default=True, eq_default=False, field_specifiers=(field,))
def record(cls: type[T]) -> type[T]:
    """Known by its identity. mypy keeps it frozen, so it is a third of the work to define, and quicker to make."""
    cls.__doc__ = cls.__doc__ or cls.__name__  # or `dataclass` would inspect its signature to write one
    return dataclass(eq=False, repr=False)(cls)
