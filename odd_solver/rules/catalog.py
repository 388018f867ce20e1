"""The cards that names refer to: those of the box, and a user's own."""

import warnings
from collections.abc import Iterable, Iterator
from functools import cache, lru_cache
from typing import Any, TypeVar

import msgspec

from odd_solver.rules.card_file import Cards, Changes, load_built_in, read_data
from odd_solver.rules.cards import Card, DeckCard, Level, Side
from odd_solver.rules.effects import Named
from odd_solver.tabletop.decoding import convert
from odd_solver.tabletop.errors import BadFile, BadRequest, Notice, OddSolverError, Suggestions, UnknownName
from odd_solver.tabletop.field_lines import add_line
from odd_solver.tabletop.files import StrPath, read_text
from odd_solver.tabletop.index import Index
from odd_solver.tabletop.names import match_names, normalize_name, quote, resolve_name, slugify
from odd_solver.tabletop.syntax import parse_document

MAX_FILE_BYTES = 2**20

T = TypeVar("T")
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
            copies[name].id if name in copies else self.cards.find(name, "cards.remove", whole=True)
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


@lru_cache(maxsize=16)
def _build_catalog(own: Cards | None) -> Catalog:
    return Catalog(load_built_in() if own is None else load_built_in() | own)


def get_catalog(own: Cards | None = None) -> Catalog:
    """The cards of the box, with a user's own added."""
    return _build_catalog(own)


@cache
def get_level_card(level: int, players: int) -> Level:
    """The side of a level card, 1 to 4, for a party of this size."""
    sides: list[Level] = convert(read_data("levels")["level"], list[Level])
    return next(side for side in sides if (side.level, side.players) == (level, players))


def load_cards(*paths: StrPath) -> Cards:
    """Read your own cards, skills, talents, heroes and dungeons, to pass as `cards`.

    It warns of an entry that replaces another although its name is spelled differently, as `Goblin+` does the Goblin.

    Args:
        *paths: TOML or JSON files. A later file wins a clash of names, and may change the entries of an earlier one.
    """
    loaded = Cards()
    for path in paths:
        text = read_text(path, MAX_FILE_BYTES)
        try:
            loaded, notes = parse_cards(text, path, loaded)
            if path is paths[-1]:
                get_catalog(loaded)
        except OddSolverError as error:
            raise error.reword(f"cannot load {path}: {error}", BadFile) from None
        for note in notes:
            warnings.warn(f"{path}: {note}", Notice, stacklevel=2)
    return loaded


def parse_cards(text: str, name: object = "", earlier: Cards | None = None) -> tuple[Cards, list[str]]:
    """The cards in the text of a file, added to any earlier ones, and notes on what they replace by surprise."""
    data, earlier = parse_document(text, name), earlier or Cards()
    try:
        cards = _add_file(earlier, data)
    except OddSolverError as error:
        raise add_line(error, text) from None
    except (RecursionError, ValueError):
        raise BadFile("a value is too long or nested too deeply") from None
    return cards, list(_note_replacements(earlier, cards))


def _note_replacements(earlier: Cards, cards: Cards) -> Iterator[str]:
    """A sentence for each entry that takes the place of one whose name differs by more than its case."""
    for kind in Changes.__struct_fields__:
        lists = (getattr(each, kind) or () for each in (load_built_in(), earlier))
        known = {normalize_name(entry.name): entry.name for entries in lists for entry in entries}
        for entry in getattr(cards, kind) or ():
            if (old := known.get(normalize_name(entry.name), entry.name)).casefold() != entry.name.casefold():
                yield (
                    f"The {kind} {quote(entry.name)} replaces {quote(old)}, as only letters and digits tell names "
                    "apart. To have both, add a word to its name."
                )


def _add_file(loaded: Cards, data: Any) -> Cards:
    """The cards of earlier files with those of one more. Its changes come last, so that they see both."""
    changes = data.pop("change", None) if isinstance(data, dict) else None
    merged = loaded | convert(data, Cards)
    return merged if changes is None else convert({**msgspec.to_builtins(merged), "change": changes}, Cards)
