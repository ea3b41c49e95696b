"""A property that is worked out on first use."""

from collections.abc import Callable
from typing import Any, Generic, TypeVar

T = TypeVar("T")


class once(Generic[T]):
    """A property that is worked out on first use, and then kept.

    Python 3.11's `cached_property` has one lock for all instances, so one slow table would stop all.
    """

    def __init__(self, work: Callable[[Any], T]) -> None:
        self._work = work
        self.__doc__ = work.__doc__

    def __get__(self, instance: object, _: type | None = None) -> T:
        value = vars(instance)[self._work.__name__] = self._work(instance)
        return value
