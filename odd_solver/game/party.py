"""The heroes in play, and the dice, health and skills that their cards give them."""

from functools import lru_cache
from typing import Annotated, NamedTuple

from msgspec import Meta, structs

from odd_solver.rules.cards import Side, Stats, Storage
from odd_solver.rules.catalog import Catalog
from odd_solver.rules.dice import Color
from odd_solver.rules.effects import Skill
from odd_solver.tabletop.decoding import Value

MAX_CARDS = 500

Seat = Annotated[int, Meta(ge=0, le=1)]
Amount = Annotated[int, Meta(ge=0, le=100_000)]
CardId = Annotated[str, Meta(min_length=1, max_length=200)]
CardIds = Annotated[tuple[CardId, ...], Meta(max_length=MAX_CARDS)]
Stored = Annotated[tuple[Color, ...], Meta(max_length=30)]


class Member(Value, frozen=True):
    """One hero of the party: her damage, the cards that she holds as items and skills, and the dice on her card."""

    hero: CardId
    damage: Amount = 0
    items: CardIds = ()
    skills: CardIds = ()
    stored: Stored = ()


class Kit(NamedTuple):
    """All that a hero brings to an encounter.

    `side` is the face of her card that is in use. `stats` include her items, and `skills` the one printed on her card.
    """

    name: str
    side: Side
    stats: Stats
    skills: tuple[Skill, ...]

    @property
    def dice(self) -> tuple[int, int, int]:
        """How many S, A and M dice she rolls."""
        return self.stats.strength, self.stats.agility, self.stats.magic

    @property
    def storage(self) -> Storage | None:
        return self.side.feat.storage if self.side.feat else None


@lru_cache(maxsize=4096)
def build_kit(cards: Catalog, hero: str, players: int, items: tuple[str, ...], skills: tuple[str, ...]) -> Kit:
    """Add up a hero's card and the cards that she holds as items and skills."""
    side, deck = cards.side(hero, players), cards.deck.by_id
    parts = [structs.astuple(stats) for stats in (side.stats, *(deck[card].item for card in items))]
    held = sorted(filter(None, (deck[card].skill for card in skills)), key=lambda skill: skill.id)
    printed = [side.skill] if side.skill else []
    return Kit(cards.heroes[hero].name, side, Stats(*map(sum, zip(*parts, strict=True))), (*held, *printed))


def add_cards(cards: tuple[str, ...], *more: str | None) -> tuple[str, ...]:
    """A pile with more cards; None stands for no card. Piles stay sorted, so that equal tables compare equal."""
    return tuple(sorted((*cards, *filter(None, more))))


def remove_cards(cards: tuple[str, ...], *gone: str | None) -> tuple[str, ...]:
    """A pile without some cards."""
    return tuple([card for card in cards if card not in gone])
