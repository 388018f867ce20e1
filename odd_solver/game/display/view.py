"""The table as a frontend draws it: every name, figure and rule spelled out, so that it needs no cards of its own."""

from odd_solver.game import State, wording
from odd_solver.game.moves import Phase
from odd_solver.preroll.potions import HEALING_AT_START, HEALING_OTHERWISE, INVISIBLE
from odd_solver.rules.cards import HEALING, INVISIBILITY
from odd_solver.rules.dice import Color, Dice, spell_out
from odd_solver.rules.display.abilities import (
    describe_exploration_skill,
    describe_feat,
    describe_guard,
    describe_skill_use,
    describe_traits,
)
from odd_solver.rules.display.cards import describe_boss, describe_card
from odd_solver.rules.effects import EncounterKind, Skill
from odd_solver.tabletop.decoding import Value


class _View(Value, frozen=True, omit_defaults=False):
    pass


class Titled(_View, frozen=True):
    """A skill, item, potion or rule, and what it does."""

    name: str
    text: str


class CardView(_View, frozen=True):
    """An encounter card. `loot` is what it can become, and `lines` are its ability and its boxes or options."""

    id: str
    name: str
    kind: EncounterKind
    xp: int
    loot: list[Titled]
    lines: list[str]


class HeroView(_View, frozen=True):
    """A hero. Her dice and health count her items; `abilities` are those printed on her card."""

    name: str
    health: int
    damage: int
    strength: int
    agility: int
    magic: int
    stored: tuple[Color, ...]
    items: list[Titled]
    skills: list[Titled]
    abilities: list[Titled]


class BossView(_View, frozen=True):
    """The boss. `damage` is null until the fight starts."""

    name: str
    health: int
    damage: int | None
    lines: list[str]


class View(_View, frozen=True, kw_only=True):
    """`floors` holds the rule of each floor reached, and `xp_needed` buys the next level or, at the last, a token.

    `stairs` is null until they show, then the tokens on them. `room` is the id of the card at hand, `roll` names the
    dice to roll, and `selected` are the dice of the last `select`.
    """

    phase: Phase
    prompt: str
    dungeon: str
    floor: int
    last_floor: int
    floors: list[Titled]
    boss: BossView
    heroes: list[HeroView]
    level: int
    item_limit: int
    skill_limit: int
    bonus_dice: int
    xp: int
    xp_needed: int
    tokens: int
    potions: list[Titled]
    deck: int
    discards: list[str]
    unseen_discards: int
    stairs: int | None
    closed: int
    doors: list[CardView]
    door_limit: int
    room: str | None
    roll: str
    selected: Dice


def view(state: State) -> View:
    """All that the players see of a state."""
    dungeon, level, room = state.dungeon_card, state.level_card, state.here
    return View(
        phase=state.phase,
        prompt=wording.prompt(state, state.phase),
        dungeon=dungeon.name,
        floor=state.floor,
        last_floor=len(dungeon.floors),
        floors=[Titled(row.name, describe_traits(row.traits)) for row in dungeon.floors[: state.floor]],
        boss=BossView(state.boss.name, state.boss.health, state.boss_damage, describe_boss(state.boss).lines),
        heroes=[_hero(state, seat) for seat in state.seats],
        level=state.level,
        item_limit=level.items,
        skill_limit=level.skills,
        bonus_dice=level.bonus_dice,
        xp=state.xp_total,
        xp_needed=level.xp,
        tokens=state.tokens_left,
        potions=[Titled(potion.name, _potion(potion)) for potion in state.potion_types],
        deck=state.deck,
        discards=[wording.card_text(state, card) for card in state.discards],
        unseen_discards=state.unseen_discards,
        stairs=None if state.deck or state.at_boss else state.stairs,
        closed=state.closed,
        doors=[_card(state, card) for card in state.doors],
        door_limit=state.traits.door_limit,
        room=room.card,
        roll=spell_out(map(str, room.progress.rolling)) if state.phase == "roll" else "",
        selected=room.selected,
    )


def _skill(skill: Skill) -> Titled:
    return Titled(skill.name, describe_skill_use(skill))


def _potion(potion: Skill) -> str:
    if potion.id == HEALING:
        return f"Remove {HEALING_AT_START} damage at the start of a turn, or {HEALING_OTHERWISE} at any other moment."
    if potion.id == INVISIBILITY:
        return f"Spend {INVISIBLE.time} time to skip an encounter and take its loot."
    return describe_skill_use(potion, potion=True)


def _card(state: State, name: str) -> CardView:
    copy = state.card(name)
    loot = [Titled("Item", wording.item_text(copy.item))]
    loot += [_skill(copy.skill)] if copy.skill else []
    loot += [Titled(f"{copy.potion.name} potion", _potion(copy.potion))] if copy.potion else []
    lines = describe_card(copy.card).lines[: -len(copy.card.copies)]
    return CardView(copy.id, copy.card.name, copy.card.kind, copy.card.xp, loot, lines)


def _hero(state: State, seat: int) -> HeroView:
    member, (name, side, stats, skills) = state.heroes[seat], state.kit(seat)
    abilities = [Titled(side.feat.name, describe_feat(side.feat))] if side.feat else []
    abilities += [_skill(side.skill)] if side.skill else []
    abilities += [Titled(side.guard.name, describe_guard(side.guard))] if side.guard else []
    abilities += [Titled(side.knack.name, describe_exploration_skill(side.knack))] if side.knack else []
    items = [Titled(copy.card.name, wording.item_text(copy.item)) for copy in map(state.card, member.items)]
    held = [_skill(skill) for skill in skills[: len(member.skills)]]
    dice = (stats.strength, stats.agility, stats.magic)
    return HeroView(name, stats.health, member.damage, *dice, member.stored, items, held, abilities)
