"""Filling in what a player leaves out of a step, where the rules allow only one reading."""

import re
from collections.abc import Collection, Iterable, Iterator, Mapping
from itertools import count, islice
from typing import Any, assert_never

from msgspec import structs

from odd_solver.rules.dice import Dice, in_order, parse_dice, spell_out
from odd_solver.rules.legal import list_payments, list_trade_results, make_stoppable_chooser
from odd_solver.rules.position import Position
from odd_solver.rules.referee import choose_among_given, locate_error, play_step
from odd_solver.rules.scene import UsableSkill
from odd_solver.rules.steps import Discard, Place, Rolled, Step, Trade, Use, check_step_list, read_step
from odd_solver.rules.uses import PartialUse, apply_effects, pay_for, remove_dice
from odd_solver.tabletop.errors import BadDice, IllegalStep
from odd_solver.tabletop.limits import Stop
from odd_solver.tabletop.names import match_names, normalize_name, quote, refuse_ambiguous_name

_MAX_TRIES = 20_000
"""How many choices of dice are tried for one step. Past that, the player is asked to say more."""


def complete_steps(
    position: Position, steps: Iterable[Step | Mapping[str, Any]], field: str = "steps"
) -> tuple[tuple[Step, ...], Position]:
    """Read, complete and play a caller's steps. The result is the whole steps and the position that they reach."""
    played = []
    for index, given in enumerate(check_step_list(steps, field)):
        if isinstance(given, Mapping) and given.get("do") == "rolled" and isinstance(given.get("dice"), str):
            given = {**given, "dice": parse_rolled_dice(given["dice"], position, f"{field}[{index}].dice", index)}
        step = read_step(given, index, field)
        try:
            step = complete_step(position, step)
            after = play_step(position, step)
        except IllegalStep as error:
            raise locate_error(error, position, step, index, field) from None
        played.append(step)
        position = after
    return tuple(played), position


def complete_step(position: Position, step: Step) -> Step:
    """The one legal step that has all that `step` says. A step that is legal as it stands is not added to.

    If there is no such step, `step` is returned, for the referee to refuse. Several raise `IllegalStep`.
    """
    match step:
        case Trade():
            return _complete_trade(step)
        case Use():
            use = resolve_skill(position, step)
            stated = [name for name in ("pay", "give", "get", "roll") if getattr(use, name)]
            return use if is_legal(position, use) else complete_use(position, use, stated)
        case Discard() | Place() | Rolled():
            return step
        case _:
            assert_never(step)


def is_legal(position: Position, step: Step) -> bool:
    """Whether the referee accepts a step as it stands."""
    try:
        play_step(position, step)
    except IllegalStep:
        return False
    return True


def _complete_trade(trade: Trade) -> Trade:
    if trade.get or not trade.give:
        return trade
    made = list_trade_results(trade.give)
    if len(made) > 1:
        raise IllegalStep(
            f"either hero may take the H die; say in 'get' whether it is {' or '.join(made)}", rule="R115"
        )
    return Trade(trade.give, made)


def resolve_skill(position: Position, use: Use) -> Use:
    """The use with a short name replaced by the skill's id, and `by` set to the partner if it can only be hers."""
    scene = position.scene
    readings = match_names(use.name, [skill.id for skills in (*scene.skills, scene.potions) for skill in skills])
    if len(readings) > 1:
        error = refuse_ambiguous_name("skill or potion", use.name, readings)
        raise error.reword(str(error), IllegalStep)
    if not readings:
        return use
    offers = [offer for offer in scene.offers if offer.skill.id == readings[0]]
    dice_owners = {each.seat for each in use.give + use.get}
    is_partners = [offer.seat for offer in offers] == [1] or (dice_owners == {1} and all(map(_acts_on_drinker, offers)))
    return structs.replace(use, name=readings[0], by="partner" if offers and is_partners else use.by)


def _acts_on_drinker(offer: UsableSkill) -> bool:
    return offer.potion and not any(effect.partner for _, variant in offer.variants for effect in variant)


def complete_use(position: Position, use: Use, stated: Collection[str]) -> Use:
    """The one legal use that agrees with `use` in the `stated` fields, or else `use`. Several raise `IllegalStep`."""
    seat, key = int(use.by == "partner"), normalize_name(use.name)
    offer = next((o for o in position.offers if o.seat == seat and normalize_name(o.skill.name) == key), None)
    if offer is None or position.rolling:
        return use
    tries = count()

    def is_exhausted() -> bool:
        return next(tries) >= _MAX_TRIES

    ways = list(islice(_list_completions(position, offer, use, stated, is_exhausted), 2))
    if len(ways) > 1 or is_exhausted():
        examples = " or ".join(f"'{structs.replace(way, name=offer.skill.name)}'" for way in ways)
        advice = f"say which, as in {examples}" if ways else "say which dice it takes"
        raise IllegalStep(f"{quote(offer.skill.name)} can be used in several ways; {advice}")
    return ways[0] if ways else use


def _list_completions(
    position: Position, offer: UsableSkill, use: Use, stated: Collection[str], stop: Stop
) -> Iterator[Use]:
    """The legal uses that agree with `use` in the `stated` fields, one for each position that they lead to."""
    choose = choose_among_given(use.give) if "give" in stated else make_stoppable_chooser(stop)
    reached = set()
    for pay in _check_payment(position, offer, use.pay) if "pay" in stated else list_payments(position, offer, stop):
        paid = PartialUse(pay_for(position, offer, pay))
        for number, variant in offer.variants:
            if use.option not in (None, number):
                continue
            for after, give, get in apply_effects(paid, offer.seat, variant, choose):
                if stop():
                    return
                way = Use.of(offer, number, pay, give, get, after.rolling)
                if after not in reached and all(_agrees(use, way, name) for name in stated):
                    reached.add(after)
                    yield way


def _check_payment(position: Position, offer: UsableSkill, pay: Dice) -> list[Dice]:
    """The payment in a list if it is legal; otherwise an empty list."""
    try:
        remove_dice(tuple(each for each in position.pool if each.seat == offer.seat), pay)
    except ValueError:
        return []
    return [pay] if offer.skill.cost.met_by(pay) else []


def _agrees(use: Use, way: Use, field: str) -> bool:
    if field == "roll":
        return use.list_rolled() in (way.list_rolled(), sorted(each[-1] for each in way.list_rolled()))
    return field == "option" or in_order(getattr(use, field)) == in_order(getattr(way, field))


def parse_rolled_dice(text: str, position: Position, field: str = "rolled", step: int | None = None) -> Dice:
    """The dice that landed. Bare values, such as `3 5`, go to the dice that are being rolled, in their order."""
    try:
        if not re.fullmatch(r"[0-9\s,]+", text) or not position.rolling:
            return parse_dice(text, field)
        values, pending = re.findall("[0-9]", text), list(map(str, position.rolling))
        if len(values) != len(pending):
            raise BadDice(f"expected a value for each of {spell_out(pending)}, got {quote(text)}", field=field)
        return parse_dice([each + value for each, value in zip(pending, values, strict=True)], field)
    except BadDice as error:
        error.step = step
        raise
