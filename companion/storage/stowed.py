"""Values kept packed until each is used, since a backup's tables take eight times the room of its text."""

import pickle
import zlib
from collections.abc import Iterable, Iterator
from typing import Generic, TypeVar

T = TypeVar("T")


class Stowed(Generic[T]):
    def __init__(self, value: T) -> None:
        self._packed = zlib.compress(pickle.dumps(value), 1)

    def copy(self) -> T:
        value: T = pickle.loads(zlib.decompress(self._packed))
        return value


class StowedList(Generic[T]):
    def __init__(self, values: Iterable[T]) -> None:
        self._items = [Stowed(value) for value in values]

    def __len__(self) -> int:
        return len(self._items)

    def __iter__(self) -> Iterator[T]:
        return (item.copy() for item in self._items)
