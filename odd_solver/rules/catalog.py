"""The cards that names refer to: those of the box, and a user's own."""

import os
import tomllib
from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import cache, lru_cache
from typing import Annotated, Any, Generic, Literal, TypeVar, get_args

import msgspec
from msgspec import UNSET, Meta, UnsetType, structs

from odd_solver.rules.boxes import Name
from odd_solver.rules.cards import Boss, Card, DeckCard, Dungeon, Hero, Level, Side
from odd_solver.rules.changes import apply_change
from odd_solver.rules.effects import Named, Skill
from odd_solver.rules.talents import Talent
from odd_solver.tabletop.decoding import Value, convert, parse_json
from odd_solver.tabletop.errors import BadFile, BadRequest, OddSolverError, Suggestions, UnknownName
from odd_solver.tabletop.files import StrPath, read_text
from odd_solver.tabletop.names import (
    match_names,
    normalize_name,
    quote,
    refuse_ambiguous_name,
    resolve_name,
    slugify,
    suggest_names,
)

FORMAT_VERSION = 1
MAX_FILE_BYTES = 2**20

_DATA = os.path.join(os.path.dirname(__file__), "data")
_MAX_ENTRIES = Meta(max_length=500)

T = TypeVar("T")


EntryKind = Literal["skill", "potion", "card", "dungeon", "boss", "hero", "talent"]
Changes = dict[EntryKind, Annotated[tuple[dict[str, Any], ...], _MAX_ENTRIES]]


class Cards(Value, frozen=True, cache_hash=True, omit_defaults=False):
    """The contents of a card file. An entry with the name of a built-in one replaces it.

    `remove` names the cards or copies to take out of the deck. `change` gives new values for some fields of entries; it
    is turned into whole entries at once. These two and `talent` are left out of the JSON if they are empty.
    """

    version: int = FORMAT_VERSION
    skill: Annotated[tuple[Skill, ...], _MAX_ENTRIES] = ()
    potion: Annotated[tuple[Skill, ...], _MAX_ENTRIES] = ()
    card: Annotated[tuple[Card, ...], _MAX_ENTRIES] = ()
    dungeon: Annotated[tuple[Dungeon, ...], _MAX_ENTRIES] = ()
    boss: Annotated[tuple[Boss, ...], _MAX_ENTRIES] = ()
    hero: Annotated[tuple[Hero, ...], _MAX_ENTRIES] = ()
    talent: Annotated[tuple[Talent, ...], _MAX_ENTRIES] | UnsetType = UNSET
    remove: Annotated[tuple[Name, ...], _MAX_ENTRIES] | UnsetType = UNSET
    change: Changes | UnsetType = UNSET

    def __post_init__(self) -> None:
        if self.version != FORMAT_VERSION:
            raise ValueError(f"this release reads card files of version {FORMAT_VERSION}, not {self.version}")
        for entries in (self.skill + self.potion, self.card, self.dungeon, self.boss, self.hero, self.talent or ()):
            seen: set[str] = set()
            for entry in entries:
                if normalize_name(entry.name) in seen:
                    raise ValueError(f"the name {quote(entry.name)} is defined twice")
                seen.add(normalize_name(entry.name))
        for kind, entries in _apply_changes(self, self.change).items() if self.change else ():
            structs.force_setattr(self, kind, entries)
        for name, value in (("talent", self.talent), ("remove", self.remove), ("change", None)):
            structs.force_setattr(self, name, value or UNSET)
        if any(potion.cost.amount for potion in self.potion):
            raise ValueError("a potion costs a token, so it takes no 'cost'")
        if any(potion.basic for potion in self.potion):
            raise ValueError("only a skill can be 'basic', and not a potion")

    def __or__(self, other: "Cards") -> "Cards":
        """Both sets; where names clash, `other` wins. A card that either removes stays out of the deck."""
        merged = {kind: _join_entries(getattr(self, kind), getattr(other, kind)) for kind in get_args(EntryKind)}
        try:
            return Cards(**merged, remove=tuple(dict.fromkeys((*(self.remove or ()), *(other.remove or ())))))
        except ValueError as error:
            raise BadRequest(error, field="cards") from None


def _join_entries(*lists: Any) -> Any:
    """The entries of several lists, any of which may be unset. Of those with one name, the last is kept."""
    return tuple({normalize_name(entry.name): entry for entries in lists for entry in entries or ()}.values())


def _apply_changes(own: Cards, changes: Changes) -> dict[str, Any]:
    """The lists of `own` that the changes touch, with each changed entry in full. It may be a built-in one."""
    lists: dict[str, Any] = {}
    for kind, listed in changes.items():
        entries = getattr(own, kind)
        for index, change in enumerate(listed):
            known = _join_entries(getattr(_load_built_in(), kind), entries)
            entries = _join_entries(entries, [apply_change(known, kind, change, f"change.{kind}[{index}]")])
        lists[kind] = entries
    return lists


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


N = TypeVar("N", bound=Named)


def _pair_with_ids(entries: Iterable[N]) -> Iterator[tuple[str, N]]:
    return ((entry.id, entry) for entry in entries)


class Catalog:
    """Every card by name. `cards` also answers to the id of a copy, and `skills` to those printed on heroes.

    `deck` holds the copies that make up the deck of a whole game.
    """

    def __init__(self, contents: Cards) -> None:
        printed = [side.skill for hero in contents.hero for side in (hero.solo, hero.duo) if side and side.skill]
        self.skills = Index("skill", _pair_with_ids(contents.skill), _pair_with_ids(printed))
        self.potions = Index("potion", _pair_with_ids(contents.potion))
        self.heroes = Index("hero", _pair_with_ids(contents.hero))
        self.bosses = Index("boss", _pair_with_ids(contents.boss))
        self.dungeons = Index("dungeon", _pair_with_ids(contents.dungeon))
        self.talents = Index("talent", _pair_with_ids(contents.talent or ()))
        copies = Index("card", ((copy.id, copy) for card in contents.card for copy in self._list_copies(card)))
        self.cards = Index("card", _pair_with_ids(contents.card), ((copy.id, copy.card) for copy in copies))
        removed = {
            copies[name].id if len(copies.match(name)) == 1 else self.cards.find(name, "cards.remove")
            for name in contents.remove or ()
        }
        self.deck = Index("card", ((copy.id, copy) for copy in copies if removed.isdisjoint((copy.id, copy.card))))
        for dungeon in self.dungeons:
            if dungeon.boss:
                _find_reference(dungeon, self.bosses, dungeon.boss)
        for index in self._indexes:
            index.describe_elsewhere = self._describe_name

    @property
    def _indexes(self) -> tuple[Index[Any], ...]:
        return self.cards, self.bosses, self.dungeons, self.heroes, self.skills, self.potions, self.talents

    def _describe_name(self, name: str) -> str:
        """Such as `; it is a boss`, for a name that was sought among the wrong kind. Empty if nothing has it."""
        for index in self._indexes:
            if name in index:
                return f"; it is a {index.kind}"
        for hero in self.heroes:
            parts = (part for side in (hero.solo, hero.duo) if side for part in (side.guard, side.feat, side.knack))
            if any(part and normalize_name(part.name) == normalize_name(name) for part in parts):
                return f"; it comes with the hero {quote(hero.id)}"
        return ""

    def _list_copies(self, card: Card) -> Iterator[DeckCard]:
        for number, copy in enumerate(card.copies, 1):
            skill = _find_reference(card, self.skills, copy.skill) if copy.skill else None
            potion = _find_reference(card, self.potions, copy.potion) if copy.potion else None
            yield DeckCard(f"{card.id}-{number}", card, copy.item, skill, potion)

    def find_card(self, name: str, option: int | str | None = None) -> tuple[Card, int | None]:
        """An encounter card, and the number of the peril's option if one is given, by number or by name.

        `name` may also name the option, alone (`disarm`) or with its card (`bear traps: disarm them`).
        """
        if name not in self.cards and not self.cards.match(name):
            ways = {
                f"{card.id} {slugify(way.name)}": (card, number)
                for card in self.cards
                for number, way in enumerate(card.options)
            }
            if match_names(name, ways):
                card, named = ways[resolve_name("option of a peril", name, ways, "card")]
                if option is not None and _find_option(card, option) != named:
                    raise BadRequest(f"{quote(name)} already names the other option", field="option")
                return card, named
        card = self.cards.find(name, "card")
        return card, None if option is None else _find_option(card, option)

    def side(self, hero: str, players: int, field: str = "hero") -> Side:
        """The side of a hero's card that a party of this size uses."""
        found = self.heroes.find(hero, field)
        if (side := found.side(players)) is None:
            raise BadRequest(
                f"{quote(found.name)} has no side for {'one player' if players == 1 else 'two'}", field=field
            )
        return side


def _find_option(card: Card, option: int | str) -> int:
    if not card.options:
        raise BadRequest(f"{quote(card.name)} is a combat, and has no options", field="option")
    if option in ("0", "1") or isinstance(option, int):
        if int(option) >= len(card.options):
            raise refuse_missing_option(card)
        return int(option)
    ids = [slugify(way.name) for way in card.options]
    return ids.index(resolve_name("option", option, ids, "option"))


def refuse_missing_option(card: Card) -> BadRequest:
    """The error for a peril for which none of its options was chosen."""
    options = " or ".join(f"{number} ({quote(way.name)})" for number, way in enumerate(card.options))
    suggestions = Suggestions([slugify(way.name) for way in card.options])
    return BadRequest(
        f"{quote(card.name)} is a peril, so choose option {options}", field="option", suggestions=suggestions
    )


def _find_reference(entry: Named, index: Index[T], name: str) -> T:
    """What an entry refers to by name, such as the boss of a dungeon."""
    try:
        return index.find(name, whole=True)
    except UnknownName as error:
        raise error.reword(f"{quote(entry.name)} names an {error}") from None


def _read_data(name: str) -> dict[str, Any]:
    return tomllib.loads(read_text(os.path.join(_DATA, f"{name}.toml")))


@cache
def _load_built_in() -> Cards:
    files = map(_read_data, ("skills", "encounters", "dungeons", "heroes", "talents"))
    return convert({kind: entries for data in files for kind, entries in data.items()}, Cards)


@lru_cache(maxsize=16)
def _build_catalog(own: Cards | None) -> Catalog:
    return Catalog(_load_built_in() if own is None else _load_built_in() | own)


def get_catalog(own: Cards | None = None) -> Catalog:
    """The cards of the box, with a user's own added."""
    return _build_catalog(own)


@cache
def get_level_card(level: int, players: int) -> Level:
    """The side of a level card, 1 to 4, for a party of this size."""
    sides: list[Level] = convert(_read_data("levels")["level"], list[Level])
    return next(side for side in sides if (side.level, side.players) == (level, players))


def load_cards(*paths: StrPath) -> Cards:
    """Read your own cards, skills, talents, heroes and dungeons, to pass as `cards`.

    Args:
        *paths: TOML or JSON files. A later file wins a clash of names, and may change the entries of an earlier one.
    """
    loaded = Cards()
    for path in paths:
        text = read_text(path, MAX_FILE_BYTES)
        try:
            is_json = str(path).lower().endswith(".json") or text.lstrip().startswith("{")
            loaded = _add_file(loaded, parse_json(text) if is_json else tomllib.loads(text))
            if path is paths[-1]:
                get_catalog(loaded)
        except OddSolverError as error:
            raise error.reword(f"cannot load {path}: {error}", BadFile) from None
        except tomllib.TOMLDecodeError as error:
            raise BadFile(f"cannot load {path}: {error}") from None
        except (RecursionError, ValueError):
            raise BadFile(f"cannot load {path}: a value is too long or nested too deeply") from None
    return loaded


def _add_file(loaded: Cards, data: Any) -> Cards:
    """The cards of earlier files with those of one more. Its changes come last, so that they see both."""
    changes = data.pop("change", None) if isinstance(data, dict) else None
    merged = loaded | convert(data, Cards)
    return merged if changes is None else convert({**msgspec.to_builtins(merged), "change": changes}, Cards)
