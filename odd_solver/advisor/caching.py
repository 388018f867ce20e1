"""A cache for sampling that a time limit may interrupt."""

from collections.abc import Callable, Hashable
from functools import lru_cache
from typing import Generic, TypeVar, TypeVarTuple

from odd_solver.tabletop.limits import Limit

Arguments = TypeVarTuple("Arguments")
R = TypeVar("R")


class SamplingCache(Generic[*Arguments, R]):
    """Wraps a function whose first argument is a `Limit`, and which returns None if that limit is reached.

    A finished result depends on the limit's nodes but not on its clock, so only the nodes are part of the key. An
    interrupted call stores nothing, and raises `TimeoutError`.
    """

    def __init__(self, function: Callable[[Limit, *Arguments], R | None], maxsize: int) -> None:
        self._function = function
        self._get_slot = lru_cache(maxsize)(self._make_slot)
        self.cache_clear = self._get_slot.cache_clear

    def _make_slot(self, key: Hashable) -> list[R]:
        return []

    def __call__(self, limit: Limit, *arguments: *Arguments) -> R:
        slot = self._get_slot((limit.nodes, arguments))
        if not slot:
            if (result := self._function(limit, *arguments)) is None:
                raise TimeoutError
            slot.append(result)
        return slot[0]
