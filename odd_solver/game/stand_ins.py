"""Cards that the party holds without anybody having said which they are.

A player who describes her table says "5 yellow dice, Cleave and 3 XP", and not which cards give her those. Taking real
cards for them would be a guess, and would keep those cards from turning up behind a door. A stand-in takes the place of
such a card in a hero's items or skills, or in the party's potions or XP. Every rule then treats it like any other card.
"""

from collections.abc import Mapping
from functools import lru_cache

from odd_solver.rules.boxes import Name, PrintedBox
from odd_solver.rules.card_file import Cards
from odd_solver.rules.cards import Card, CardCount, DeckCard, Stats
from odd_solver.rules.catalog import get_catalog
from odd_solver.tabletop.decoding import Value

# Every card needs a box. This one is never seen, since a stand-in cannot lie behind a door.
_BOXES = (PrintedBox("any", 1),)


class StandIn(Value, frozen=True, cache_hash=True):
    """What is known of an unnamed card: its XP, and the item, skill or potion type that it gives.

    It is one of the deck's cards unless it is `extra`, as a skill is that no card of the deck shows.
    """

    id: Name
    xp: CardCount = 0
    item: Stats = Stats()
    skill: Name | None = None
    potion: Name | None = None
    extra: bool = False


@lru_cache(maxsize=256)
def index_cards(own: Cards | None, stand_ins: tuple[StandIn, ...]) -> Mapping[str, DeckCard]:
    """Every card that can lie on the table, by id: those of the deck, and the stand-ins."""
    catalog = get_catalog(own)
    cards = dict(catalog.deck.by_id)
    for each in stand_ins:
        skill = catalog.skills.find(each.skill, "stand_ins") if each.skill else None
        potion = catalog.potions.find(each.potion, "stand_ins") if each.potion else None
        cards[each.id] = DeckCard(each.id, Card("Unnamed", each.xp, _BOXES), each.item, skill, potion)
    return cards
