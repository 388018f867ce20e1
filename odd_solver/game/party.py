"""The heroes in play, and the dice, health and skills that their cards give them."""

from collections.abc import Iterable
from functools import lru_cache
from typing import Annotated, NamedTuple

from msgspec import Meta, structs

from odd_solver.game.stand_ins import StandIn, index_cards
from odd_solver.rules.card_file import Cards
from odd_solver.rules.cards import Side, Stats, Storage
from odd_solver.rules.catalog import get_catalog
from odd_solver.rules.dice import Color
from odd_solver.rules.effects import Skill
from odd_solver.rules.talents import Talent
from odd_solver.tabletop.decoding import Value

MAX_CARDS = 500

Seat = Annotated[int, Meta(ge=0, le=1)]
Amount = Annotated[int, Meta(ge=0, le=100_000)]
CardId = Annotated[str, Meta(min_length=1, max_length=200)]
CardIds = Annotated[tuple[CardId, ...], Meta(max_length=MAX_CARDS)]
Stored = Annotated[tuple[Color, ...], Meta(max_length=30)]


class Member(Value, frozen=True, cache_hash=True):
    """One hero of the party: her damage, the cards that she holds as items and skills, and the dice on her card.

    `talents` are those of her campaign sheet, and `basic_skills` the skills that Veteran lets her begin with.
    """

    hero: CardId
    damage: Amount = 0
    items: CardIds = ()
    skills: CardIds = ()
    stored: Stored = ()
    talents: CardIds = ()
    basic_skills: CardIds = ()


class Kit(NamedTuple):
    """All that a hero brings to an encounter.

    `side` is the face of her card that is in use. `stats` include her items and talents. `skills` are those that she
    has learned, then her basic skills, and last the one printed on her card.
    """

    name: str
    side: Side
    stats: Stats
    skills: tuple[Skill, ...]
    talents: tuple[Talent, ...] = ()

    @property
    def first_aid(self) -> int:
        """What her talents heal whenever she drinks a potion (R163)."""
        return sum(talent.heal_on_potion for talent in self.talents)

    @property
    def storage(self) -> Storage | None:
        return self.side.feat.storage if self.side.feat else None


def sum_stats(parts: Iterable[Stats]) -> Stats:
    return Stats(*map(sum, zip(*map(structs.astuple, parts), strict=True)))


@lru_cache(maxsize=4096)
def build_kit(own: Cards | None, stand_ins: tuple[StandIn, ...], member: Member, players: int) -> Kit:
    """Add up a hero's card, her talents, and the cards that she holds as items and skills."""
    catalog, cards = get_catalog(own), index_cards(own, stand_ins)
    side = catalog.side(member.hero, players)
    talents = tuple(catalog.talents.find(name, "talents") for name in member.talents)
    from_talents = Stats(health=sum(talent.health for talent in talents))
    stats = sum_stats([side.stats, from_talents, *(cards[card].item for card in member.items)])
    held = sorted(filter(None, (cards[card].skill for card in member.skills)), key=lambda skill: skill.id)
    basic = [catalog.skills.find(name, "basic_skills") for name in member.basic_skills]
    printed = [side.skill] if side.skill else []
    return Kit(catalog.heroes[member.hero].name, side, stats, (*held, *basic, *printed), talents)


def add_cards(cards: tuple[str, ...], *more: str | None) -> tuple[str, ...]:
    """A pile with more cards; None stands for no card. Piles stay sorted, so that equal tables compare equal."""
    return tuple(sorted((*cards, *filter(None, more))))


def remove_cards(cards: tuple[str, ...], *gone: str | None) -> tuple[str, ...]:
    """A pile without some cards."""
    return tuple([card for card in cards if card not in gone])
