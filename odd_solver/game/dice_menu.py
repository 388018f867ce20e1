"""The legal steps with the dice, as a menu that is short enough to show.

A skill such as Cleave can be used in thousands of ways. So the menu lists what can be done with the selected dice, and
offers to select one more. Every position that the referee allows can be reached like that.
"""

from collections import Counter
from collections.abc import Iterator
from functools import partial

from msgspec import structs

from odd_solver.game.actions import Action, Resolve, Select
from odd_solver.rules.dice import Dice, Die, in_order
from odd_solver.rules.effects import Pick
from odd_solver.rules.legal import list_payments, list_placements, list_trades
from odd_solver.rules.outcome import list_outcomes
from odd_solver.rules.position import Position
from odd_solver.rules.scene import UsableSkill
from odd_solver.rules.steps import Discard, Use
from odd_solver.rules.uses import PartialUse, apply_effects, list_subsets, pay_for, remove_dice

# A cap on the choices of dice that are tried for one skill. No built-in skill comes near it, but a player's own skill
# with several effects that choose dice could have millions.
_MAX_PICKS = 5000


def list_dice_menu(position: Position, selected: Dice) -> Iterator[Action]:
    """The menu for the selected dice: the trades, uses and discard that take exactly those, and each die to add.

    With no dice selected, it holds stopping, the placements, and the skills that need no dice.
    """
    if len(selected) == position.scene.encounter.traits.trade_size:
        yield from (trade for trade in list_trades(position) if trade.give == selected)
    elif not selected:
        yield from (Resolve(guard=guard) for guard in (True, False)[: len(list_outcomes(position))])
        yield from list_placements(position)
    for offer in position.offers:
        yield from list_uses_of_dice(position, offer, selected)
    yield from (Select(in_order((*selected, each))) for each in dict.fromkeys(remove_dice(position.pool, selected)))
    if selected:
        yield from (Discard(selected), Select())


def list_uses_of_dice(position: Position, offer: UsableSkill, dice: Dice) -> Iterator[Use]:
    """Each use of a skill or potion that takes exactly these dice: some as its cost, and the rest to alter."""
    budget = iter(range(_MAX_PICKS))
    for pay in list_payments(structs.replace(position, pool=dice), offer):
        rest, start, seen = Counter(remove_dice(dice, pay)), PartialUse(pay_for(position, offer, pay)), set()
        for number, variant in offer.variants:
            for after, give, get in apply_effects(start, offer.seat, variant, partial(_choose_picks, rest, budget)):
                if after not in seen and rest <= Counter(give):
                    seen.add(after)
                    yield Use.of(offer, number, pay, give, get, after.rolling)


def _choose_picks(
    named: Counter[Die], budget: Iterator[int], use: PartialUse, effect: Pick, candidates: Dice, last: bool
) -> Iterator[Dice]:
    """The dice that an effect may alter: only the `named` ones, and those that the same skill has just made."""
    old = Counter(candidates) & (named - Counter(use.give))
    allowed = tuple((Counter(candidates) & (old + Counter(use.get))).elements())
    picks = list_subsets(allowed, max(effect.least, old.total() if last else 0), effect.count)
    return (pick for _, pick in zip(budget, picks, strict=False))
