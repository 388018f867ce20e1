"""Every step that a position allows."""

from collections.abc import Iterable, Iterator
from itertools import takewhile

from odd_solver.rules.dice import Dice, die
from odd_solver.rules.effects import Pick
from odd_solver.rules.position import Position
from odd_solver.rules.referee import find_open_armor, fits_box
from odd_solver.rules.scene import UsableSkill
from odd_solver.rules.steps import Discard, Place, Step, Trade, Use
from odd_solver.rules.uses import Chooser, PartialUse, apply_effects, list_picks, list_subsets, pay_for
from odd_solver.tabletop.limits import Stop, never


def list_legal_steps(position: Position) -> Iterator[Step]:
    """The steps that are legal now. There are none while rolled dice wait for their faces to be told.

    They are made one by one, since a skill such as Consistency has thousands of uses.
    Dice are placed and discarded one at a time, and no spell is overpaid by a whole die. Every legal position can still
    be reached.
    """
    if not position.rolling:
        yield from list_placements(position)
        yield from list_trades(position)
        yield from (Discard((each,)) for each in dict.fromkeys(position.pool))
        for offer in position.offers:
            yield from list_uses(position, offer)


def list_placements(position: Position) -> Iterator[Place]:
    """Each die that can go on each open box."""
    for index, box in enumerate(position.boxes):
        is_first_die = position.scene.encounter.needs_first_die(box) and index not in position.fed
        if position.shortfall(index) and (is_first_die or find_open_armor(position, index) is None):
            fitting = (each for each in dict.fromkeys(position.pool) if fits_box(position, index, each))
            yield from (Place(index, (each,)) for each in fitting)


def list_trades(position: Position) -> Iterator[Trade]:
    """Each trade for an H die."""
    size, in_supply = position.scene.encounter.traits.trade_size, position.in_supply("H")
    for give in list_subsets(tuple(each for each in position.pool if not each.only), size, size):
        if in_supply or any(each.color == "H" for each in give):
            yield from (Trade(give, (made,)) for made in list_trade_results(give))


def list_trade_results(give: Dice) -> Dice:
    """The H die that a trade of these dice makes, once for each hero who may take it (R12, R115)."""
    return tuple(die("H", min(each.pips for each in give), seat) for seat in sorted({each.seat for each in give}))


def list_payments(position: Position, offer: UsableSkill, stop: Stop = never) -> Iterator[Dice]:
    """Each way to pay for an offer with no die to spare."""
    cost = offer.skill.cost
    usable = tuple(each for each in position.pool if each.seat == offer.seat and cost.accepts(each))
    for pay in takewhile(lambda _: not stop(), list_subsets(usable, most=cost.amount)):
        has_spare_die = (
            cost.magic and sum(each.pips for each in pay) - min((each.pips for each in pay), default=0) >= cost.magic
        )
        if cost.met_by(pay) and not has_spare_die:
            yield pay


def make_stoppable_chooser(stop: Stop) -> Chooser:
    """The `Chooser` that tries everything until `stop`. A huge pool can have billions of picks between two uses."""

    def choose(use: PartialUse, effect: Pick, candidates: Dice, last: bool) -> Iterable[Dice]:
        return takewhile(lambda _: not stop(), list_picks(use, effect, candidates, last))

    return choose


def list_uses(position: Position, offer: UsableSkill, stop: Stop = never) -> Iterator[Use]:
    """Each way to use one skill or potion, until `stop`."""
    choose = make_stoppable_chooser(stop)
    for pay in list_payments(position, offer, stop):
        start, seen = PartialUse(pay_for(position, offer, pay)), set()
        for number, variant in offer.variants:
            for after, give, get in apply_effects(start, offer.seat, variant, choose):
                if after not in seen:
                    seen.add(after)
                    yield Use.of(offer, number, pay, give, get, after.rolling)
