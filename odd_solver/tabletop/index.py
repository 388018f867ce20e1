"""Looking things up by the names that people type."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from typing import Generic, TypeVar

from odd_solver.tabletop.errors import UnknownName
from odd_solver.tabletop.names import match_names, normalize_name, quote, refuse_ambiguous_name, suggest_names

T = TypeVar("T")


class Index(Generic[T]):
    """Things of one kind by name, whatever its case, accents, spaces and punctuation."""

    describe_elsewhere: Callable[[str], str] | None = None
    """Says what a name that is not in this index stands for in another, if anything."""

    def __init__(self, kind: str, entries: Iterable[tuple[str, T]], aliases: Iterable[tuple[str, T]] = ()) -> None:
        self.kind = kind
        self.by_id: Mapping[str, T] = dict(entries)
        self._by_name = {**dict(aliases), **self.by_id}
        self._by_key = {normalize_name(name): entry for name, entry in self._by_name.items()}

    def match(self, name: str) -> dict[str, T]:
        """Each different entry that a whole or short name fits, by id."""
        readings: dict[str, T] = {}
        for each in sorted(match_names(name, self._by_name), key=lambda each: each not in self.by_id):
            if self._by_name[each] not in readings.values():
                readings[each] = self._by_name[each]
        return readings

    def find(self, name: str, field: str | None = None, *, whole: bool = False) -> T:
        """The one entry that a name fits, which may be short unless `whole`. `field` is for the error."""
        key = normalize_name(name)
        if key in self._by_key:
            return self._by_key[key]
        readings = {} if whole else self.match(name)
        if len(readings) == 1:
            return next(iter(readings.values()))
        if readings:
            raise refuse_ambiguous_name(self.kind, name, list(readings), field)
        elsewhere = self.describe_elsewhere(name) if self.describe_elsewhere else ""
        may_be_misspelled = not elsewhere or any(known.startswith(key) for known in self._by_key)
        suggestions = suggest_names(name, self.by_id) if may_be_misspelled else None
        raise UnknownName(f"unknown {self.kind} {quote(name)}{elsewhere}", field=field, suggestions=suggestions)

    __getitem__ = find

    def __contains__(self, name: str) -> bool:
        """Whether this is the whole name of an entry."""
        return normalize_name(name) in self._by_key

    def __iter__(self) -> Iterator[T]:
        return iter(self.by_id.values())

    def __len__(self) -> int:
        return len(self.by_id)
