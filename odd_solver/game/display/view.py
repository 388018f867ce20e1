"""The table as a frontend draws it: every name, figure and rule spelled out, so that it needs no cards of its own."""

from odd_solver.game.display import wording
from odd_solver.game.phases import Phase
from odd_solver.game.state import State
from odd_solver.rules.cards import HEALING, INVISIBILITY
from odd_solver.rules.dice import Color, Dice, spell_out
from odd_solver.rules.display.abilities import (
    describe_exploration_skill,
    describe_feat,
    describe_guard,
    describe_skill_use,
    describe_talent_effects,
    describe_traits,
)
from odd_solver.rules.display.cards import describe_boss, describe_card
from odd_solver.rules.effects import EncounterKind, Skill
from odd_solver.rules.potions import HEALING_AT_START, HEALING_OTHERWISE, INVISIBLE
from odd_solver.tabletop.decoding import Value


class _View(Value, frozen=True, omit_defaults=False):
    pass


class NamedText(_View, frozen=True):
    """A skill, item, potion or rule, and what it does."""

    name: str
    text: str


class CardView(_View, frozen=True):
    """An encounter card. `loot` is what it can become, and `lines` are its ability and its boxes or options."""

    id: str
    name: str
    kind: EncounterKind
    xp: int
    loot: list[NamedText]
    lines: list[str]


class HeroView(_View, frozen=True):
    """A hero. Her dice and health count her items; `abilities` are printed on her card, or are basic skills."""

    name: str
    health: int
    damage: int
    strength: int
    agility: int
    magic: int
    stored: tuple[Color, ...]
    items: list[NamedText]
    skills: list[NamedText]
    abilities: list[NamedText]
    talents: list[NamedText]


class BossView(_View, frozen=True):
    """The boss. `damage` is null until the fight starts."""

    name: str
    health: int
    damage: int | None
    lines: list[str]


class View(_View, frozen=True, kw_only=True):
    """`floors` holds the rule of each floor reached, and `xp_needed` buys the next level or, at the last, a token.

    `stairs` is null until they show, then the tokens on them. `room` is the id of the card at hand, `roll` names the
    dice to roll, and `selected` are the dice of the last `select`. `unnamed_doors` are open doors whose cards have not
    been named, so that they are missing from `doors`.
    """

    phase: Phase
    prompt: str
    dungeon: str
    floor: int
    last_floor: int
    floors: list[NamedText]
    boss: BossView
    heroes: list[HeroView]
    level: int
    item_limit: int
    skill_limit: int
    bonus_dice: int
    xp: int
    xp_needed: int
    tokens: int
    potions: list[NamedText]
    deck: int
    discards: list[str]
    unseen_discards: int
    stairs: int | None
    closed: int
    unnamed_doors: int
    doors: list[CardView]
    door_limit: int
    room: str | None
    roll: str
    selected: Dice


def build_view(state: State) -> View:
    """All that the players see of a state."""
    dungeon, level, room = state.dungeon_card, state.level_card, state.here
    return View(
        phase=state.phase,
        prompt=wording.format_prompt(state, state.phase),
        dungeon=dungeon.name,
        floor=state.floor,
        last_floor=len(dungeon.floors),
        floors=[NamedText(row.name, describe_traits(row.traits)) for row in dungeon.floors[: state.floor]],
        boss=BossView(state.boss.name, state.boss.health, state.boss_damage, describe_boss(state.boss).lines),
        heroes=[_view_hero(state, seat) for seat in state.seats],
        level=state.level,
        item_limit=level.items,
        skill_limit=level.skills,
        bonus_dice=level.bonus_dice,
        xp=state.xp_total,
        xp_needed=level.xp,
        tokens=state.tokens_left,
        potions=[NamedText(potion.name, _describe_potion(potion)) for potion in state.potion_types],
        deck=state.deck,
        discards=[wording.format_card(state, card) for card in state.discards],
        unseen_discards=state.unseen_discards,
        stairs=None if state.deck or state.at_boss else state.stairs,
        closed=state.closed - state.unnamed_doors,
        unnamed_doors=state.unnamed_doors,
        doors=[_view_card(state, card) for card in state.doors],
        door_limit=state.traits.door_limit,
        room=room.card,
        roll=spell_out(map(str, room.progress.rolling)) if state.phase == "roll" else "",
        selected=room.selected,
    )


def _view_skill(skill: Skill) -> NamedText:
    return NamedText(skill.name, describe_skill_use(skill))


def _describe_potion(potion: Skill) -> str:
    if potion.id == HEALING:
        return f"Remove {HEALING_AT_START} damage at the start of a turn, or {HEALING_OTHERWISE} at any other moment."
    if potion.id == INVISIBILITY:
        return f"Spend {INVISIBLE.time} time to skip an encounter and take its loot."
    return describe_skill_use(potion, potion=True)


def _view_card(state: State, name: str) -> CardView:
    copy = state.card(name)
    loot = [NamedText("Item", wording.format_item(copy.item))]
    loot += [_view_skill(copy.skill)] if copy.skill else []
    loot += [NamedText(f"{copy.potion.name} potion", _describe_potion(copy.potion))] if copy.potion else []
    lines = describe_card(copy.card).lines[: -len(copy.card.copies)]
    return CardView(copy.id, copy.card.name, copy.card.kind, copy.card.xp, loot, lines)


def _view_hero(state: State, seat: int) -> HeroView:
    member, kit = state.heroes[seat], state.kit(seat)
    side = kit.side
    abilities = [NamedText(side.feat.name, describe_feat(side.feat))] if side.feat else []
    abilities += [_view_skill(side.skill)] if side.skill else []
    abilities += [NamedText(side.guard.name, describe_guard(side.guard))] if side.guard else []
    abilities += [NamedText(side.knack.name, describe_exploration_skill(side.knack))] if side.knack else []
    abilities += [_view_skill(skill) for skill in kit.skills if skill.id in member.basic_skills]
    talents = [NamedText(talent.name, describe_talent_effects(talent)) for talent in kit.talents]
    items = [NamedText(copy.card.name, wording.format_item(copy.item)) for copy in map(state.card, member.items)]
    held = [_view_skill(skill) for skill in kit.skills[: len(member.skills)]]
    return HeroView(
        kit.name, kit.stats.health, member.damage, *kit.stats.dice, member.stored, items, held, abilities, talents
    )
