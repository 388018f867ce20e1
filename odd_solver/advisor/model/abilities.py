"""A skill, a potion, a talent or a guard as a row of figures, which are taken from its cost and its effects."""

from collections import defaultdict
from collections.abc import Iterator
from functools import lru_cache
from statistics import fmean
from typing import assert_never

from odd_solver.rules.cards import Guard
from odd_solver.rules.dice import COLORS, FACES, die
from odd_solver.rules.effects import (
    Convert,
    Effect,
    EncounterKind,
    Gain,
    Pick,
    Prevent,
    Raise,
    Reroll,
    Roll,
    Set,
    Skill,
)
from odd_solver.rules.scene import Scene

KINDS: tuple[EncounterKind, ...] = ("combat", "peril", "boss")

ABILITY_INPUTS = (
    *("present", "potion", "options", "free", "strength cost", "agility cost", "magic cost", "costs magic"),
    *(f"{figure} {color}" for figure in ("gained", "gained pips", "rolled", "recolored") for color in COLORS),
    *(f"picked {color}" for color in COLORS),
    *("for armor", "for spells", "lowered", "prevented damage", "prevented time", "raised pips", "set to"),
    *("copies", "rerolled", "rerolled pips", "same face", "forced", "for partner", "guard", "swap", "swap up to"),
    "halve",
)
"""The names of the figures. Pips are counted in sixes, so that each figure is about a number of dice."""

Figures = tuple[float, ...]
NO_ABILITY: Figures = (0.0,) * len(ABILITY_INPUTS)

_TYPICAL_POOL = 10
_MOST_WORTH_PICKING = 5
_MEAN_FACE = fmean(FACES)


@lru_cache(maxsize=4096)
def describe_skill(skill: Skill, kind: EncounterKind, players: int, *, is_potion: bool = False) -> Figures:
    """A skill's figures in one kind of encounter. If it offers options, they are the mean over those."""
    variants = [each for each in skill.variants if each and (players > 1 or not any(e.partner for e in each))]
    if not variants or not skill.works_in(kind):
        return NO_ABILITY
    cost = skill.cost
    figures: defaultdict[str, float] = defaultdict(float)
    figures |= {"present": 1, "potion": is_potion, "options": len(variants) > 1, "free": not cost.amount}
    figures |= {"strength cost": cost.strength, "agility cost": cost.agility, "magic cost": cost.magic / 4}
    figures["costs magic"] = cost.magic > 0
    for variant in variants:
        for effect in variant:
            figures["for partner"] += effect.partner / len(variant) / len(variants)
            for name, amount in _describe_effect(effect, kind):
                figures[name] += amount / len(variants)
    return tuple([float(figures[name]) for name in ABILITY_INPUTS])


def describe_guard(guard: Guard | None) -> Figures:
    """The figures of a guard as it works in one encounter, which `Scene.active_guard` gives."""
    if guard is None:
        return NO_ABILITY
    figures = {"present": 1, "guard": 1, "prevented damage": guard.prevent, "halve": guard.halve}
    figures |= {"swap": guard.swap, "swap up to": min(guard.swap_up_to, _MOST_WORTH_PICKING)}
    return tuple([float(figures.get(name, 0)) for name in ABILITY_INPUTS])


def list_abilities(scene: Scene) -> list[list[Figures]]:
    """The figures of the first hero's abilities, of her partner's, and of the potions that the party can pay for."""
    kind, players = scene.encounter.kind, scene.seats
    held = [[describe_skill(skill, kind, players) for skill in skills] for skills in (*scene.skills, ())[:2]]
    held[0].append(describe_guard(scene.active_guard))
    held.append([describe_skill(potion, kind, players, is_potion=True) for potion in scene.potions if scene.tokens])
    return [[figures for figures in own if figures != NO_ABILITY] for own in held]


def _describe_effect(effect: Effect, kind: EncounterKind) -> Iterator[tuple[str, float]]:
    match effect:
        case Gain():
            for each in effect.gained:
                yield from ((f"gained {each.color}", 1), (f"gained pips {each.color}", each.pips / 6))
                yield from (("for armor", each.only == "armor"), ("for spells", each.only == "spell"))
        case Roll():
            yield from ((f"rolled {color}", 1) for color in effect.colors)
            yield "lowered", effect.drop_per_stored > 0
        case Prevent():
            is_special = kind == "boss" and effect.boss_damage is not None
            yield "prevented damage", ((effect.boss_damage or 0) if is_special else effect.damage)
            yield "prevented time", effect.time / 2 * (kind != "boss")
        case Raise() | Set() | Convert() | Reroll():
            yield from _describe_pick(effect)
        case _:
            assert_never(effect)


def _describe_pick(effect: Pick) -> Iterator[tuple[str, float]]:
    """What an effect does to the dice that it can pick from a typical pool, on average over the dice that match."""
    matching = [each for color in COLORS for pips in FACES if effect.matches(each := die(color, pips))]
    in_pool = _TYPICAL_POOL * len(matching) / (len(COLORS) * len(FACES))
    share = min(effect.count or _MOST_WORTH_PICKING, _MOST_WORTH_PICKING, in_pool) / len(matching)
    yield from (("same face", effect.same_face), ("forced", effect.every or effect.least > 0))
    yield "set to", (getattr(effect, "value", None) or 0) / 6
    for picked in matching:
        yield f"picked {picked.color}", share
        if isinstance(effect, Reroll):
            yield from (("rerolled", share / 2), ("rerolled pips", share * max(0, _MEAN_FACE - picked.pips) / 3))
            continue
        results = effect.result(picked)
        yield "raised pips", share * max(0, sum(each.pips for each in results) - picked.pips) / 3
        yield "copies", share * (len(results) - 1)
        yield from ((f"recolored {each.color}", share) for each in results[:1] if each.color != picked.color)
