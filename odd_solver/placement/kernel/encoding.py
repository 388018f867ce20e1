"""Writes the kernel's requests, which are JSON. `src/api/problem_reader.cpp` reads them, field by field and by name.

A scene seldom changes between calls, so its parts are cached as finished JSON.
"""

import math
from collections.abc import Iterable, Mapping
from functools import lru_cache
from typing import assert_never

from msgspec import Raw, json, structs

from odd_solver.placement.goal import Constraints, Goal, Weights
from odd_solver.placement.restrictions import restrict_offer
from odd_solver.rules.boxes import DIE_COLOR
from odd_solver.rules.dice import COLORS, FACES, die
from odd_solver.rules.effects import Convert, Effect, Gain, Pick, Prevent, Raise, Reroll, Roll, Set
from odd_solver.rules.position import PendingDie, Position
from odd_solver.rules.rulings import Rules
from odd_solver.rules.scene import Encounter, Scene, UsableSkill
from odd_solver.rules.traits import Traits
from odd_solver.tabletop.limits import Limit

Fields = Mapping[str, object]

_MAX_SECONDS = 1e9


def encode_request(question: Fields, position: Position, goal: Goal, limit: Limit) -> bytes:
    """The request that asks a question of a position, from which the caller has set aside any dice to `keep`."""
    seconds = limit.remaining
    microseconds = math.ceil(seconds * 1e6) if seconds < _MAX_SECONDS else None
    request = {
        "question": question,
        "limit": {"microseconds": microseconds, "nodes": limit.nodes, "memory_mb": limit.memory_mb},
        "scene": _encode_scene(
            position.scene, goal.constraints if goal.constraints.keep or goal.constraints.avoid else None
        ),
        "progress": _describe_progress(position),
        "goal": _describe_goal(goal, position.scene),
    }
    return json.encode(request)


def _describe_progress(position: Position) -> Fields:
    used = position.used
    return {
        "pool": position.pool,
        "placed": position.placed,
        "need": list(map(position.shortfall, range(len(position.placed)))),
        "first_die_paid": position.fed,
        "used": [index for index, offer in enumerate(position.scene.offers) if offer.key in used] if used else (),
        "prevented_damage": position.prevented_damage,
        "prevented_time": position.prevented_time,
        "spent_time": position.spent_time,
        "spent_tokens": position.spent_tokens,
        "partner_tokens": position.partner_tokens,
        "rolling": position.rolling and _describe_pending(position.rolling),
        "queued": position.queued and _describe_pending(position.queued),
    }


def _describe_pending(dice: Iterable[PendingDie]) -> list[Fields]:
    return [each._asdict() for each in dice]


def _describe_goal(goal: Goal, scene: Scene) -> Fields:
    return {
        "weights": _encode_weights(goal.weights, goal.get_kill_weight(scene)),
        "cover": goal.constraints.cover,
        "max_damage": goal.constraints.max_damage,
        "max_time": goal.constraints.max_time,
        "excluded": [
            {"covered": [box for box, done in enumerate(covered) if done], "outcome": outcome}
            for covered, outcome in goal.excluded
        ],
    }


@lru_cache(maxsize=256)
def _encode_weights(weights: Weights, kill: int) -> Raw:
    return Raw(json.encode(structs.asdict(weights) | {"kill": kill, "healing": weights.healing}))


@lru_cache(maxsize=2048)
def _encode_scene(scene: Scene, constraints: Constraints | None) -> Raw:
    guard = scene.active_guard
    offers = [restrict_offer(offer, constraints) for offer in scene.offers] if constraints else scene.offers
    keys = [offer.key for offer in offers]
    fields = {
        "encounter": _encode_encounter(scene.encounter),
        "landings": _encode_landings(scene.encounter.traits, scene.rules),
        "seats": scene.seats,
        "table": _describe_table(scene),
        "tracks_drinker": scene.tracks_drinker,
        "guard": guard
        and {
            "prevent": guard.prevent,
            "swap": guard.swap,
            "swap_up_to": guard.swap_up_to,
            "halve": guard.halve,
            "time": scene.guard_time,
        },
        "bars_prevention": scene.bars_prevention,
        "repeat_potions": scene.rules.repeat_potions,
        "skills": [_describe_skill(scene, offer, keys.index(offer.key)) for offer in offers],
        "supply": scene.supply,
    }
    return Raw(json.encode(fields))


def _describe_table(scene: Scene) -> Fields:
    health = [
        {"left": left, "max": scene.max_health[seat], "first_aid": scene.first_aid[seat] if scene.first_aid else 0}
        for seat, left in enumerate(scene.health)
    ]
    return {"tokens": scene.tokens, "health": health, "life": scene.life, "deck": scene.deck, "stairs": scene.stairs}


@lru_cache(maxsize=2048)
def _encode_encounter(encounter: Encounter) -> Raw:
    boxes = [
        {
            "colors": COLORS[:3] if box.color == "any" else (DIE_COLOR[box.color],),
            "wide": box.wide,
            "armor": box.armor,
            "damage": box.damage,
            "time": box.time,
            "hits": box.hits,
            "takes_heroic": encounter.takes_heroic(box),
            "needs_first_die": encounter.needs_first_die(box),
        }
        for box in encounter.boxes
    ]
    traits = encounter.traits
    fields = {
        "boxes": boxes,
        "trade_size": traits.trade_size,
        "time_if_open": traits.time_if_open,
        "armor_guards_loot": traits.armor_guards_loot,
        "open_skulls_heal": traits.open_skulls_heal,
        "boss_health": encounter.boss_health,
        "boss_damage": encounter.boss_damage,
        "damage_at_time": traits.damage_at_time,
        "damage_at_damage": traits.damage_at_damage,
    }
    return Raw(json.encode(fields))


@lru_cache(maxsize=256)
def _encode_landings(traits: Traits, rules: Rules) -> Raw:
    """The rolled dice that the encounter's rules change, discard or charge time for."""
    scene = Scene(Encounter("", "combat", (), traits), rules=rules)
    fields = {
        name: [
            {"rolled": die(color, pips), "face": landing[0], "time": landing[1]}
            for color in COLORS
            for pips in FACES
            if (landing := scene.apply_roll_effects(color, pips, opening=name == "opening")) != (pips, 0)
        ]
        for name in ("opening", "by_skill")
    }
    return Raw(json.encode(fields))


def _describe_skill(scene: Scene, offer: UsableSkill, used_bit: int) -> Fields:
    variants = [
        {"number": number, "effects": [_describe_effect(scene, offer.seat ^ each.partner, each) for each in effects]}
        for number, effects in offer.variants
    ]
    return {
        "seat": offer.seat,
        "potion": offer.potion,
        "used_bit": used_bit,
        "cost_color": offer.skill.cost.color or "S",
        "cost": offer.skill.cost.amount,
        "time": offer.time,
        "variants": variants,
    }


def _describe_effect(scene: Scene, seat: int, effect: Effect) -> Fields:
    common = {"seat": seat}
    match effect:
        case Gain():
            return {"do": "gain", **common, "gains": [each.held_by(seat) for each in effect.gained]}
        case Roll():
            dice = [PendingDie(seat, color, scene.compute_drop(effect)) for color in effect.colors]
            return {"do": "roll", **common, "new_dice": _describe_pending(dice)}
        case Prevent():
            damage, time = scene.compute_prevention(effect)
            return {"do": "prevent", **common, "damage": damage, "time": time}
        case Raise():
            return {"do": "raise", **common, **_describe_picks(effect), "by": effect.by}
        case Set():
            return {"do": "set", **common, **_describe_picks(effect), "new_face": effect.value}
        case Convert():
            result = {"new_face": effect.value, "new_color": effect.color, "copies": effect.copies}
            return {"do": "convert", **common, **_describe_picks(effect), **result}
        case Reroll():
            return {"do": "reroll", **common, **_describe_picks(effect)}
        case _:
            assert_never(effect)


def _describe_picks(effect: Pick) -> Fields:
    return {
        "colors": effect.colors,
        "faces": effect.faces,
        "min_dice": effect.least,
        "max_dice": effect.count,
        "every": effect.every,
        "same_face": effect.same_face,
    }
