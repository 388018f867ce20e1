"""The names that a text may hold: those on the built-in cards, and on the user's own."""

from collections import defaultdict
from collections.abc import Iterator
from functools import lru_cache
from typing import Any, NamedTuple

from odd_solver.rules.catalog import Catalog
from odd_solver.tabletop.index import Index
from odd_solver.tabletop.names import match_names, normalize_name, slugify


class Meaning(NamedTuple):
    """One thing that a name may refer to."""

    kind: str
    """`card`, `boss`, `dungeon`, `hero`, `skill`, `potion`, `talent`, `option` or `floor_name`. What is printed on a
    hero's card is an `ability`, or a `gamble` if it is a feat that rolls dice."""
    id: str
    """The thing's id. For an option, a floor or an ability, it is the id of the card that it is printed on."""
    number: int = 0
    """Which option or floor of that card it is."""
    whole: bool = True
    """Whether the whole name was given, and not just some of its words."""


class Lexicon:
    """Finds the meanings of names in one catalog."""

    def __init__(self, catalog: Catalog) -> None:
        self.catalog = catalog
        self._indexes: list[Index[Any]] = [
            *(catalog.cards, catalog.bosses, catalog.dungeons, catalog.heroes, catalog.skills, catalog.potions),
            catalog.talents,
        ]
        self._whole: dict[str, list[tuple[str, Meaning]]] = defaultdict(list)
        self.names: list[str] = []
        """Every name as an id, to suggest for an unknown word."""
        for name, meaning in dict.fromkeys(self._list_names()):
            self._whole[normalize_name(name)].append((name, meaning))
            self.names += [slugify(name)] * (meaning.id not in catalog.deck.by_id)
        self._starts = {key[:size] for key in self._whole for size in range(1, len(key) + 1)}
        self.find_short = lru_cache(maxsize=4096)(self._find_short)

    def _list_names(self) -> Iterator[tuple[str, Meaning]]:
        for index in self._indexes:
            yield from ((entry.name, Meaning(index.kind, entry.id)) for entry in index)
        yield from ((copy.id, Meaning("card", copy.id)) for copy in self.catalog.deck)
        for card in self.catalog.cards:
            for number, option in enumerate(card.options):
                yield option.name, Meaning("option", card.id, number)
        for dungeon in self.catalog.dungeons:
            for number, floor in enumerate(dungeon.floors, 1):
                if floor.name:
                    yield floor.name, Meaning("floor_name", dungeon.id, number)
        for hero in self.catalog.heroes:
            for side in filter(None, (hero.solo, hero.duo)):
                if side.skill and side.skill.id not in self.catalog.skills.by_id:
                    yield side.skill.name, Meaning("skill", side.skill.id)
                for ability in (side.guard, side.knack, side.feat):
                    if ability:
                        yield ability.name, Meaning("gamble" if getattr(ability, "gambles", ()) else "ability", hero.id)

    def starts_name(self, key: str) -> bool:
        """Tell whether some normalized name starts with `key`."""
        return key in self._starts

    def find_whole(self, key: str, typed: str) -> tuple[Meaning, ...]:
        """Find the things whose whole name is `typed`, which normalizes to `key`.

        A name runs across punctuation only if it is printed so, and one copy of a card needs its hyphen: `goblin-2`.
        """
        return tuple(
            meaning
            for name, meaning in self._whole.get(key, ())
            if set(typed) & set(",;:.!?/()\n") <= set(name)
            and (meaning.id not in self.catalog.deck.by_id or typed[-2:-1] == "-")
        )

    def _find_short(self, phrase: str) -> tuple[Meaning, ...]:
        """Find the things of every kind that a short name fits, by the same rule as in a field of its own."""
        found = [
            Meaning(index.kind, entry.id, whole=normalize_name(phrase) == normalize_name(entry.id) + "s")
            for index in self._indexes
            for entry in index.match(phrase).values()
            if entry.id in index.by_id
        ]
        for card in self.catalog.cards:
            names = [option.name for option in card.options]
            found += [Meaning("option", card.id, names.index(name), False) for name in match_names(phrase, names)]
        return tuple(found)


@lru_cache(maxsize=16)
def get_lexicon(catalog: Catalog) -> Lexicon:
    return Lexicon(catalog)
