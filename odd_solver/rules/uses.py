"""What a skill's effects do to a position."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple, assert_never

from msgspec import structs

from odd_solver.rules.dice import Dice, Die, in_order
from odd_solver.rules.effects import Convert, Effect, Gain, Pick, Prevent, Raise, Reroll, Roll, Set, Variant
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

    def choose(index: int, chosen: Dice, free: int, remaining: int) -> Iterator[Dice]:
        if len(chosen) + remaining < least:
            return
        if index == len(kinds) or not free:
            if len(chosen) >= least:
                yield chosen
            return
        kind, count = kinds[index]
        for taken in range(min(count, free), -1, -1):
            yield from choose(index + 1, chosen + (kind,) * taken, free - taken, remaining - count)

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
        spent_time=position.spent_time + offer.time,
        partner_tokens=position.partner_tokens + (offer.potion and offer.seat == 1 and scene.tracks_drinker),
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
    for after in _apply_effect(use, effect, seat ^ effect.partner, rest, choose):
        yield from apply_effects(after, seat, rest, choose)


def _apply_effect(use: PartialUse, effect: Effect, seat: int, later: Variant, choose: Chooser) -> Iterator[PartialUse]:
    """Each way in which one effect on a hero's pool can turn out. `later` are the effects that follow it."""
    position = use.position
    match effect:
        case Gain():
            yield _add_dice(use, draw_dice((each.held_by(seat) for each in effect.gained), position.in_supply))
        case Roll():
            wanted = (PendingDie(seat, color, position.scene.compute_drop(effect)) for color in effect.colors)
            yield use._replace(position=draw_to_roll(position, wanted))
        case Prevent():
            damage, time = position.scene.compute_prevention(effect)
            damage, time = damage + position.prevented_damage, time + position.prevented_time
            yield use._replace(position=structs.replace(position, prevented_damage=damage, prevented_time=time))
        case Raise() | Set() | Convert() | Reroll():
            candidates = tuple(each for each in position.pool if each.seat == seat and effect.matches(each))
            last = not any(isinstance(other, Pick) for other in later)
            for picked in [candidates] if effect.every else choose(use, effect, candidates, last):
                if _is_allowed_pick(effect, picked) and (after := _change_dice(use, effect, in_order(picked))):
                    yield after
        case _:
            assert_never(effect)


def _is_allowed_pick(effect: Pick, picked: Dice) -> bool:
    one_face = len({each.pips for each in picked}) <= 1
    return effect.least <= len(picked) <= (effect.count or len(picked)) and (one_face or not effect.same_face)


def _change_dice(use: PartialUse, effect: Raise | Set | Convert | Reroll, picked: Dice) -> PartialUse | None:
    """The use once an effect has acted on the picked dice, or None if the supply does not allow that."""
    give, get = list(use.give), list(use.get)
    for each in picked:
        if each in get:
            get.remove(each)
        else:
            give.append(each)
    position = structs.replace(use.position, pool=remove_dice(use.position.pool, picked))
    taken = PartialUse(position, tuple(give), tuple(get))
    made = tuple(new for each in picked for new in effect.result(each))
    match effect:
        case Raise() | Set():
            return _add_dice(taken, made)
        case Convert():
            drawn = draw_dice(made, position.in_supply)
            return _add_dice(taken, drawn) if effect.value or drawn == made else None
        case Reroll():
            rerolled = tuple(PendingDie(each.seat, each.color) for each in picked)
            return taken._replace(position=structs.replace(position, rolling=rerolled))
        case _:
            assert_never(effect)


def _add_dice(use: PartialUse, dice: Dice) -> PartialUse:
    return PartialUse(structs.replace(use.position, pool=in_order(use.position.pool + dice)), use.give, use.get + dice)
