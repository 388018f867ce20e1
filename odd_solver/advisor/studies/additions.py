"""The skills, potions, items and talents that a tier list weighs, and the start of a game with one of them added."""

from collections.abc import Iterator
from typing import Literal, NamedTuple

from odd_solver.game import State, loot
from odd_solver.game.actions import Loot, LootKind
from odd_solver.game.campaign import Sheet
from odd_solver.game.damage import MAX_TOKENS
from odd_solver.game.display.wording import format_item
from odd_solver.game.setup import count_starting_tokens
from odd_solver.game.stand_ins import StandIn
from odd_solver.game.table import Room
from odd_solver.rules.cards import HEALING
from odd_solver.rules.catalog import Catalog
from odd_solver.rules.effects import Skill
from odd_solver.rules.talents import BASIC_GROUP, Talent
from odd_solver.tabletop.errors import Impossible

Kind = Literal["skill", "potion", "item", "talent"]

_CARD_ID = "unnamed:added"


class LootAddition(NamedTuple):
    """A skill, a potion type or an item.

    It comes on a `card` from outside the deck, which is worth no XP. So the deck is the same with it and without it.
    """

    kind: Literal["skill", "potion", "item"]
    name: str
    card: StandIn

    def add_to(self, start: State) -> State:
        """The state after the first hero has taken the card as loot. Raises an `OddSolverError` if she cannot."""
        kind: LootKind = self.kind
        if kind != "potion" and loot.count_free_slots(start, 0, kind) < 1:
            raise Impossible(f"she has no room for another {kind}", rule="R133")
        offered = start.but(stand_ins=(*start.stand_ins, self.card), room=Room(self.card.id))
        if refusal := loot.check_loot(offered, Loot(kind)):
            raise refusal
        return loot.take_loot(offered, Loot(kind)).but(stage=start.stage, room=start.room)


class TalentAddition(NamedTuple):
    """A talent, with the basic `skill` that it gives, if any.

    `earned` are the talents of the hero's sheet, and `free` the talent's unmarked spaces of each kind.
    """

    name: str
    talent: Talent
    skill: Skill | None
    earned: tuple[Talent, ...]
    free: tuple[int, ...]
    kind: Literal["talent"] = "talent"

    def add_to(self, start: State) -> State:
        """The state in which the first hero brings the talent. Raises an `OddSolverError` if that can add nothing.

        She brings only one group beside the basic one (R148), so a talent of another group changes her others too.
        """
        held, member = start.kit().talents, start.heroes[0]
        if self.talent in held + self.earned:
            raise Impossible("she has it already")
        if self.talent.basic_skills and self.skill is None:
            raise Impossible("it gives a basic skill, and no card file defines one", rule="R149")
        if self.talent.group != BASIC_GROUP:
            groups = (BASIC_GROUP, self.talent.group)
            held = tuple(dict.fromkeys(each for each in held + self.earned if each.group in groups))
        basic = member.basic_skills + ((self.skill.id,) if self.skill else ())
        after = start.with_hero(0, talents=tuple(each.id for each in (*held, self.talent)), basic_skills=basic)
        tokens = max(0, start.tokens + count_starting_tokens(after) - count_starting_tokens(start))
        return after.but(tokens=min(tokens, MAX_TOKENS) if start.rules.cap_tokens else tokens)


Addition = LootAddition | TalentAddition


def list_additions(catalog: Catalog, sheet: Sheet | None) -> Iterator[Addition]:
    """Every skill, potion type and talent of the catalog, and each different item of the deck."""
    for skill in catalog.skills:
        yield LootAddition("skill", skill.name, StandIn(_CARD_ID, skill=skill.id, extra=True))
    for potion in catalog.potions:
        if potion.id != HEALING:
            yield LootAddition("potion", potion.name, StandIn(_CARD_ID, potion=potion.id, extra=True))
    for item in dict.fromkeys(card.item for card in catalog.deck):
        yield LootAddition("item", format_item(item), StandIn(_CARD_ID, item=item, extra=True))
    earned = tuple(sheet.talents) if sheet else ()
    for talent in catalog.talents:
        marks = sheet.get_marks(talent) if sheet else (0, 0, 0)
        free = tuple(spaces - marked for spaces, marked in zip(talent.spaces, marks, strict=True))
        skills = [skill for skill in catalog.skills if skill.basic and talent.basic_skills]
        for skill in skills:
            yield TalentAddition(f"{talent.name} with {skill.name}", talent, skill, earned, free)
        if not skills:
            yield TalentAddition(talent.name, talent, None, earned, free)
