"""The cards that names refer to: those of the box, and a user's own."""

import os
import tomllib
from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import cache, lru_cache
from typing import Annotated, Any, Generic, TypeVar

from msgspec import Meta

from odd_solver.rules.cards import Boss, Card, DeckCard, Dungeon, Hero, Level, Side
from odd_solver.rules.effects import Named, Skill
from odd_solver.tabletop.decoding import Value, convert, parse_json
from odd_solver.tabletop.errors import BadFile, BadRequest, OddSolverError, UnknownName
from odd_solver.tabletop.files import StrPath, read_text
from odd_solver.tabletop.names import normalize_name, quote, suggest_names

FORMAT_VERSION = 1
MAX_FILE_BYTES = 2**20

_DATA = os.path.join(os.path.dirname(__file__), "data")
_AT_MOST = Meta(max_length=500)

T = TypeVar("T")


class Cards(Value, frozen=True, cache_hash=True, omit_defaults=False):
    """The contents of a card file. An entry with the name of a built-in one replaces it."""

    version: int = FORMAT_VERSION
    skill: Annotated[tuple[Skill, ...], _AT_MOST] = ()
    potion: Annotated[tuple[Skill, ...], _AT_MOST] = ()
    card: Annotated[tuple[Card, ...], _AT_MOST] = ()
    dungeon: Annotated[tuple[Dungeon, ...], _AT_MOST] = ()
    boss: Annotated[tuple[Boss, ...], _AT_MOST] = ()
    hero: Annotated[tuple[Hero, ...], _AT_MOST] = ()

    def __post_init__(self) -> None:
        if self.version != FORMAT_VERSION:
            raise ValueError(f"this release reads card files of version {FORMAT_VERSION}, not {self.version}")
        for entries in (self.skill + self.potion, self.card, self.dungeon, self.boss, self.hero):
            seen: set[str] = set()
            for entry in entries:
                if normalize_name(entry.name) in seen:
                    raise ValueError(f"the name {quote(entry.name)} is defined twice")
                seen.add(normalize_name(entry.name))
        if any(potion.cost.amount for potion in self.potion):
            raise ValueError("a potion costs a token, so it takes no 'cost'")

    def __or__(self, other: "Cards") -> "Cards":
        """Both sets; where names clash, `other` wins."""
        merged: dict[str, Any] = {
            kind: tuple({normalize_name(e.name): e for e in getattr(self, kind) + getattr(other, kind)}.values())
            for kind in self.__struct_fields__[1:]
        }
        try:
            return Cards(**merged)
        except ValueError as error:
            raise BadRequest(f"cards: {error}") from None


class Index(Generic[T]):
    """Things by name, whatever its case, accents, spaces and punctuation."""

    explain: Callable[[str], str] | None = None
    """Says what a name that is not here stands for elsewhere, if anything."""

    def __init__(self, kind: str, entries: Iterable[tuple[str, T]], aliases: Iterable[tuple[str, T]] = ()) -> None:
        self.kind = kind
        self.by_id: Mapping[str, T] = dict(entries)
        self._by_key = {normalize_name(name): entry for name, entry in (*aliases, *self.by_id.items())}

    def __getitem__(self, name: str) -> T:
        try:
            return self._by_key[normalize_name(name)]
        except KeyError:
            hint = self.explain(name) if self.explain else ""
            if not hint or any(key.startswith(normalize_name(name)) for key in self._by_key):
                hint += suggest_names(name, self.by_id).text
            raise UnknownName(f"unknown {self.kind} {quote(name)}{hint}") from None

    def __contains__(self, name: str) -> bool:
        return normalize_name(name) in self._by_key

    def __iter__(self) -> Iterator[T]:
        return iter(self.by_id.values())

    def __len__(self) -> int:
        return len(self.by_id)


N = TypeVar("N", bound=Named)


def _by_id(entries: Iterable[N]) -> Iterator[tuple[str, N]]:
    return ((entry.id, entry) for entry in entries)


class Catalog:
    """Every card by name. `cards` also answers to the id of a copy, and `skills` to those printed on heroes."""

    def __init__(self, contents: Cards) -> None:
        printed = [side.skill for hero in contents.hero for side in (hero.solo, hero.duo) if side and side.skill]
        self.skills = Index("skill", _by_id(contents.skill), _by_id(printed))
        self.potions = Index("potion", _by_id(contents.potion))
        self.heroes = Index("hero", _by_id(contents.hero))
        self.bosses = Index("boss", _by_id(contents.boss))
        self.dungeons = Index("dungeon", _by_id(contents.dungeon))
        self.deck = Index("card", ((copy.id, copy) for card in contents.card for copy in self._copies(card)))
        self.cards = Index("card", _by_id(contents.card), ((copy.id, copy.card) for copy in self.deck))
        for dungeon in self.dungeons:
            if dungeon.boss:
                _named_by(dungeon, self.bosses, dungeon.boss)
        for index in self._indexes:
            index.explain = self.what_is

    @property
    def _indexes(self) -> tuple[Index[Any], ...]:
        return self.cards, self.bosses, self.dungeons, self.heroes, self.skills, self.potions

    def what_is(self, name: str) -> str:
        """Such as `; it is a boss`, for a name that was sought among the wrong kind. Empty if nothing has it."""
        for index in self._indexes:
            if name in index:
                return f"; it is a {index.kind}"
        for hero in self.heroes:
            parts = (part for side in (hero.solo, hero.duo) if side for part in (side.guard, side.feat, side.knack))
            if any(part and normalize_name(part.name) == normalize_name(name) for part in parts):
                return f"; it comes with the hero {quote(hero.id)}"
        return ""

    def _copies(self, card: Card) -> Iterator[DeckCard]:
        for number, copy in enumerate(card.copies, 1):
            skill = _named_by(card, self.skills, copy.skill) if copy.skill else None
            potion = _named_by(card, self.potions, copy.potion) if copy.potion else None
            yield DeckCard(f"{card.id}-{number}", card, copy.item, skill, potion)

    def side(self, hero: str, players: int) -> Side:
        """The side of a hero's card that a party of this size uses."""
        found = self.heroes[hero]
        if (side := found.side(players)) is None:
            raise BadRequest(f"hero: {quote(found.name)} has no side for {'one player' if players == 1 else 'two'}")
        return side


def _named_by(entry: Named, index: Index[T], name: str) -> T:
    try:
        return index[name]
    except UnknownName as error:
        raise UnknownName(f"{quote(entry.name)} names an {error}") from None


def _data(name: str) -> dict[str, Any]:
    return tomllib.loads(read_text(os.path.join(_DATA, f"{name}.toml")))


@cache
def _built_in() -> Cards:
    return convert(_data("skills") | _data("encounters") | _data("dungeons") | _data("heroes"), Cards)


@lru_cache(maxsize=16)
def _catalog(own: Cards | None) -> Catalog:
    return Catalog(_built_in() if own is None else _built_in() | own)


def get_catalog(own: Cards | None = None) -> Catalog:
    """The cards of the box, with a user's own added."""
    return _catalog(own)


@cache
def get_level_card(level: int, players: int) -> Level:
    """The side of a level card, 1 to 4, for a party of this size."""
    sides: list[Level] = convert(_data("levels")["level"], list[Level])
    return next(side for side in sides if (side.level, side.players) == (level, players))


def load_cards(*paths: StrPath) -> Cards:
    """A user's own cards, skills, heroes and dungeons from TOML or JSON files. A later file wins a clash of names."""
    loaded = Cards()
    for path in paths:
        text = read_text(path, MAX_FILE_BYTES)
        try:
            is_json = str(path).lower().endswith(".json") or text.lstrip().startswith("{")
            loaded |= convert(parse_json(text) if is_json else tomllib.loads(text), Cards)
            if path is paths[-1]:
                get_catalog(loaded)
        except (OddSolverError, tomllib.TOMLDecodeError) as error:
            raise BadFile(f"cannot load {path}: {error}") from None
        except (RecursionError, ValueError):
            raise BadFile(f"cannot load {path}: a value is too long or nested too deeply") from None
    return loaded
