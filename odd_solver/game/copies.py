"""Finding the copies of cards that a player means when she names what lies on her table."""

from collections.abc import Iterable
from statistics import median_low
from typing import Any, Literal

from odd_solver.game.party import CardIds, add_cards
from odd_solver.game.stand_ins import StandIn
from odd_solver.rules.cards import DeckCard, Stats
from odd_solver.rules.catalog import Catalog
from odd_solver.rules.effects import Skill
from odd_solver.rules.talents import Talent
from odd_solver.tabletop.errors import Impossible
from odd_solver.tabletop.names import normalize_name, quote

Ability = Literal["skill", "potion"]


class CopyPicker:
    """Turns names into the ids of cards, and sees to it that no copy is taken twice.

    `named` are all the names that will be asked for. A copy that one of them gives by its id is kept for that name.
    With `may_guess`, a skill or potion type that several cards show takes the first of them, and otherwise a stand-in.
    """

    def __init__(self, cards: Catalog, named: Iterable[str], *, may_guess: bool) -> None:
        self._cards, self._may_guess = cards, may_guess
        self._taken: set[str] = set()
        self._reserved = {cards.deck[name].id for name in named if name in cards.deck}
        self.stand_ins: list[StandIn] = []

    def list_free_copies(self, name: str, field: str) -> list[DeckCard]:
        """The copies that a card's id or title can still mean."""
        deck = self._cards.deck
        if name in deck:
            if deck[name].id in self._taken:
                raise Impossible(f"the card {quote(name)} is in two places", field=field)
            return [deck[name]]
        if name[-1].isdigit() and name not in self._cards.cards and len(readings := deck.match(name)) == 1:
            return self._keep_free(list(readings.values()), name, field)
        card, _ = self._cards.find_card(name) if field == "card" else (self._cards.cards.find(name, field), None)
        is_removed_copy = name in self._cards.cards and normalize_name(name) != normalize_name(card.name)
        return self._keep_free([copy for copy in deck if copy.card is card and not is_removed_copy], name, field)

    def take(self, copy: DeckCard) -> str:
        self._taken.add(copy.id)
        return copy.id

    def take_card(self, name: str, field: str) -> str:
        """The id of the first free copy that a card's id or title can mean."""
        return self.take(self.list_free_copies(name, field)[0])

    def take_ability(self, name: str, kind: Ability, field: str) -> str:
        """The id of a card that gives a skill or potion type. The name is that of the ability, or of the card."""
        cards = self._cards
        index = cards.skills if kind == "skill" else cards.potions
        if name not in index and (name in cards.cards or (not index.match(name) and cards.cards.match(name))):
            copies = self.list_free_copies(name, field)
            return self.take(next((copy for copy in copies if getattr(copy, kind)), copies[0]))
        ability: Skill = index.find(name, field)
        shown: dict[str, Any] = {kind: ability.id}
        if not (copies := [copy for copy in cards.deck if getattr(copy, kind) is ability]):
            return self.add_stand_in(extra=True, **shown)
        free = self._keep_free(copies, name, field)
        if self._may_guess or len(free) == 1:
            return self.take(free[0])
        return self.add_stand_in(xp=median_low(copy.card.xp for copy in free), **shown)

    def take_skills(self, names: Iterable[str], talents: Iterable[Talent], field: str) -> tuple[CardIds, CardIds]:
        """The cards of a hero's skills, and the ids of the basic skills that her talents give her without a card."""
        held: list[str] = []
        basic: list[str] = []
        allowed = sum(talent.basic_skills for talent in talents)
        for name in names:
            found = list(self._cards.skills.match(name).values()) if len(basic) < allowed else []
            if len(found) == 1 and found[0].basic:
                basic.append(found[0].id)
            else:
                held.append(self.take_ability(name, "skill", field))
        return add_cards((), *held), add_cards((), *basic)

    def add_item(self, item: Stats) -> str:
        """The id of a new stand-in for an item. It is worth the usual XP of the cards that give such an item."""
        deck = self._cards.deck
        alike = [copy.card.xp for copy in deck if copy.item == item]
        alike = alike or [copy.card.xp for copy in deck if bool(copy.item.health) == bool(item.health)]
        return self.add_stand_in(xp=median_low(alike or [0]), item=item)

    def add_stand_in(self, **fields: Any) -> str:
        """The id of a new stand-in with these fields."""
        self.stand_ins.append(StandIn(f"unnamed:{len(self.stand_ins) + 1}", **fields))
        return self.stand_ins[-1].id

    def _keep_free(self, copies: list[DeckCard], name: str, field: str) -> list[DeckCard]:
        if not copies:
            raise Impossible(f"the deck has no copy of {quote(name)}", field=field)
        if not (free := [copy for copy in copies if copy.id not in self._taken and copy.id not in self._reserved]):
            raise Impossible(f"every card that could be {quote(name)} is in another place", field=field)
        return free
