"""Positions as the flat lists of numbers that `problem.cpp` reads, and the kernel's numbers as steps and outcomes."""

from collections.abc import Iterable, Sequence
from functools import lru_cache

from odd_solver.placement.goal import Distribution, Goal
from odd_solver.rules.boxes import DIE_COLOR
from odd_solver.rules.dice import COLORS, DICE, FACES, Dice, Die
from odd_solver.rules.effects import Convert, Effect, Gain, Prevent, Raise, Reroll, Roll, Set
from odd_solver.rules.outcome import Outcome
from odd_solver.rules.position import PendingDie, Position
from odd_solver.rules.scene import Encounter, Scene, UsableSkill
from odd_solver.rules.steps import Discard, Place, Step, Trade, Use

_EFFECTS = (Gain, Roll, Prevent, Raise, Set, Convert, Reroll)
_NONE = -1


def _listed(items: Sequence[int]) -> list[int]:
    return [len(items), *items]


def _bits(indices: Iterable[int]) -> int:
    bits = 0
    for index in indices:
        bits |= 1 << index
    return bits


def _ranks(dice: Iterable[Die]) -> list[int]:
    return _listed([each.rank for each in dice])


@lru_cache(maxsize=2048)
def _encounter(encounter: Encounter) -> list[int]:
    traits = encounter.traits
    data = [len(encounter.boxes)]
    for box in encounter.boxes:
        colors = 0b111 if box.color == "any" else 1 << COLORS.index(DIE_COLOR[box.color])
        data += (colors, box.wide, box.armor, box.damage, box.time, box.hits)
        data += (encounter.takes_heroic(box), encounter.needs_first_die(box))
    data += (traits.trade_size, traits.time_per_skill, traits.time_if_open, traits.armor_guards_loot)
    data += (traits.open_skulls_heal, encounter.boss_health, encounter.boss_damage)
    return data + _listed(traits.damage_at_time) + _listed(traits.damage_at_damage)


@lru_cache(maxsize=256)
def _landings(scene: Scene) -> list[int]:
    rolls = ((color, pips, opening) for opening in (False, True) for color in COLORS for pips in FACES)
    return [number for color, pips, opening in rolls for number in scene.landing(color, pips, opening=opening)]


def _effect(scene: Scene, offer: UsableSkill, effect: Effect) -> list[int]:
    data = [_EFFECTS.index(type(effect)), offer.seat ^ effect.partner]
    if isinstance(effect, Gain):
        return data + _ranks(each.held_by(data[1]) for each in effect.gained)
    if isinstance(effect, Roll):
        return [*data, *_listed([COLORS.index(color) for color in effect.colors]), scene.drop_of(effect)]
    if isinstance(effect, Prevent):
        return [*data, *scene.prevented_by(effect)]
    data += (_bits(map(COLORS.index, effect.colors)), _bits(face - 1 for face in effect.faces))
    data += (effect.count or 0, effect.least, effect.every, effect.same_face)
    if isinstance(effect, Convert):
        return [*data, effect.value or 0, COLORS.index(effect.color) if effect.color else _NONE, effect.copies]
    return [*data, effect.by if isinstance(effect, Raise) else getattr(effect, "value", 0), _NONE, 1]


@lru_cache(maxsize=2048)
def _scene(scene: Scene) -> list[int]:
    data = _encounter(scene.encounter) + _landings(Scene(_bare(scene.encounter), rules=scene.rules))
    guard = scene.active_guard
    data += (True, guard.prevent, guard.swap, guard.halve) if guard else (False, 0, 0, False)
    data += (scene.guard_time, scene.bars_prevention, scene.life or 0, scene.seats, *scene.supply)
    data += (scene.tokens, scene.rules.repeat_potions, len(scene.offers))
    keys = [offer.key for offer in scene.offers]
    for offer in scene.offers:
        cost = offer.skill.cost
        data += (offer.seat, offer.potion, keys.index(offer.key), COLORS.index(cost.color or "S"), cost.amount)
        data.append(len(offer.variants))
        for number, variant in offer.variants:
            data += (number, len(variant), *(n for effect in variant for n in _effect(scene, offer, effect)))
    return data


def _bare(encounter: Encounter) -> Encounter:
    """An encounter with the same traits and nothing else, so that many scenes share one table of landings."""
    return Encounter("", "combat", (), encounter.traits)


def encode(position: Position, goal: Goal) -> list[int]:
    """The scene, then the progress, then the goal."""
    data = _scene(position.scene) + _ranks(position.pool)
    data += map(position.shortfall, range(len(position.placed)))
    data += _ranks([each for dice in position.placed for each in dice])
    used = [i for i, offer in enumerate(position.scene.offers) if offer.key in position.used] if position.used else ()
    data += (_bits(position.fed), _bits(used), position.prevented_damage, position.prevented_time)
    data += (position.spent_time, position.spent_tokens)
    for throws in (position.rolling, position.queued):
        data.append(len(throws))
        for seat, color, drop in throws:
            data += (seat, COLORS.index(color), drop)
    weights = goal.weights
    data += (weights.damage, weights.time, weights.token, weights.loot, weights.hit, weights.death)
    data += (_bits(goal.constraints.cover), len(goal.excluded))
    for covered, outcome in goal.excluded:
        data.append(_bits(index for index, done in enumerate(covered) if done))
        data += (outcome.damage, outcome.time, outcome.tokens, outcome.loot, outcome.hits)
    return data


@lru_cache(maxsize=4096)
def decode_outcome(code: int) -> Outcome:
    """The outcome that `Outcome::code` packed."""
    return Outcome(code >> 48, code >> 28 & 0xFFFFF, code >> 16 & 0xFFF, bool(code >> 15 & 1), (code & 0x7FFF) - 0x4000)


def decode_distribution(rows: list[tuple[int, float]]) -> Distribution:
    return tuple([(decode_outcome(code), chance) for code, chance in rows])


def _dice(ranks: list[int]) -> Dice:
    return tuple([DICE[rank] for rank in sorted(ranks)])


def decode_steps(
    position: Position, rows: list[tuple[int, int, int, list[int], list[int], list[int], list[int]]]
) -> tuple[Step, ...]:
    """The steps of rows that hold a kind, a box or an offer, a variant, and the dice paid, given, got and rolled."""
    steps: list[Step] = []
    for kind, index, variant, pay, give, get, rolled in rows:
        if kind == 0:
            steps.append(Place(index, _dice(give)))
        elif kind == 1:
            steps.append(Trade(_dice(give), _dice(get)))
        elif kind == 2:
            steps.append(Discard(_dice(give)))
        else:
            throws = [PendingDie(DICE[rank].seat, DICE[rank].color) for rank in rolled]
            steps.append(Use.of(position.scene.offers[index], variant, _dice(pay), _dice(give), _dice(get), throws))
    return tuple(steps)
