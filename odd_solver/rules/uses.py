"""What a skill's effects do to a position."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple

from msgspec import structs

from odd_solver.rules.dice import Dice, Die, in_order
from odd_solver.rules.effects import Convert, Effect, Gain, Pick, Prevent, Reroll, Roll, Variant
from odd_solver.rules.position import PendingDie, Position
from odd_solver.rules.scene import UsableSkill
from odd_solver.rules.supply import draw_dice, draw_to_roll


class PartialUse(NamedTuple):
    """A skill part-way through its effects: the position, the dice taken from the old pool and the dice added."""

    position: Position
    give: Dice = ()
    get: Dice = ()


Chooser = Callable[[PartialUse, Pick, Dice, bool], Iterable[Dice]]
"""Given the dice that an effect could pick, and whether it is the last effect that picks, the picks to try."""


def remove_dice(dice: Dice, taken: Iterable[Die]) -> Dice:
    """The dice less those taken. Raises `ValueError` if one is not there."""
    left = list(dice)
    for each in taken:
        left.remove(each)
    return tuple(left)


def list_subsets(dice: Dice, least: int = 0, most: int | None = None) -> Iterator[Dice]:
    """Each different choice of `least` to `most` of the dice, taking as many as it can first."""
    kinds = list(Counter(dice).items())

    def choose(index: int, chosen: Dice, room: int, ahead: int) -> Iterator[Dice]:
        if len(chosen) + ahead < least:
            return
        if index == len(kinds) or not room:
            if len(chosen) >= least:
                yield chosen
            return
        kind, count = kinds[index]
        for taken in range(min(count, room), -1, -1):
            yield from choose(index + 1, chosen + (kind,) * taken, room - taken, ahead - count)

    return choose(0, (), len(dice) if most is None else most, len(dice))


def pay_for(position: Position, offer: UsableSkill, pay: Dice) -> Position:
    """The position once a skill or potion is paid for (R34, R46, R72)."""
    scene = position.scene
    reusable = offer.potion and scene.rules.repeat_potions
    return structs.replace(
        position,
        pool=remove_dice(position.pool, pay),
        used=position.used if reusable else tuple(sorted((*position.used, offer.key))),
        spent_tokens=position.spent_tokens + offer.potion,
        spent_time=position.spent_time + (0 if offer.potion else scene.encounter.traits.time_per_skill),
    )


def list_picks(use: PartialUse, effect: Pick, candidates: Dice, last: bool) -> Iterable[Dice]:
    """The `Chooser` that tries everything."""
    return list_subsets(candidates, effect.least, effect.count)


def apply_effects(use: PartialUse, seat: int, effects: Variant, choose: Chooser = list_picks) -> Iterator[PartialUse]:
    """Each way in which the effects of a hero's skill can turn out, one after another (R38)."""
    if not effects:
        yield use
        return
    effect, rest = effects[0], effects[1:]
    target = seat ^ effect.partner
    if isinstance(effect, Pick):
        candidates = tuple(each for each in use.position.pool if each.seat == target and effect.matches(each))
        last = not any(isinstance(later, Pick) for later in rest)
        for picked in [candidates] if effect.every else choose(use, effect, candidates, last):
            if _allowed(effect, picked) and (after := _changed(use, effect, in_order(picked))):
                yield from apply_effects(after, seat, rest, choose)
    else:
        yield from apply_effects(_granted(use, effect, target), seat, rest, choose)


def _allowed(effect: Pick, picked: Dice) -> bool:
    one_face = len({each.pips for each in picked}) <= 1
    return effect.least <= len(picked) <= (effect.count or len(picked)) and (one_face or not effect.same_face)


def _changed(use: PartialUse, effect: Pick, picked: Dice) -> PartialUse | None:
    give, get = list(use.give), list(use.get)
    for each in picked:
        if each in get:
            get.remove(each)
        else:
            give.append(each)
    position = structs.replace(use.position, pool=remove_dice(use.position.pool, picked))
    if isinstance(effect, Reroll):
        throws = tuple(PendingDie(each.seat, each.color) for each in picked)
        return PartialUse(structs.replace(position, rolling=throws), tuple(give), tuple(get))
    made = tuple(new for each in picked for new in effect.result(each))
    if isinstance(effect, Convert):
        drawn = draw_dice(made, position.in_supply)
        if effect.value is None and drawn != made:
            return None
        made = drawn
    return _added(PartialUse(position, tuple(give), tuple(get)), made)


def _granted(use: PartialUse, effect: Effect, seat: int) -> PartialUse:
    position = use.position
    if isinstance(effect, Gain):
        return _added(use, draw_dice((each.held_by(seat) for each in effect.gained), position.in_supply))
    if isinstance(effect, Roll):
        drop = position.scene.drop_of(effect)
        return use._replace(position=draw_to_roll(position, (PendingDie(seat, color, drop) for color in effect.colors)))
    assert isinstance(effect, Prevent)
    damage, time = position.scene.prevented_by(effect)
    damage, time = damage + position.prevented_damage, time + position.prevented_time
    return use._replace(position=structs.replace(position, prevented_damage=damage, prevented_time=time))


def _added(use: PartialUse, dice: Dice) -> PartialUse:
    return PartialUse(structs.replace(use.position, pool=in_order(use.position.pool + dice)), use.give, use.get + dice)
