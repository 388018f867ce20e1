"""The steps of an encounter as a short menu.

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

# No skill of the box comes near this. A user's own, with several effects that pick, could try picks without end.
_MAX_PICKS = 5000


def list_dice_menu(position: Position, selected: Dice) -> Iterator[Action]:
    """With nothing selected: stopping, the placements and what needs no dice. Otherwise, what takes those dice."""
    if selected:
        yield from (trade for trade in list_trades(position) if trade.give == selected)
    else:
        yield from (Resolve(guard=guard) for guard in (True, False)[: len(list_outcomes(position))])
        yield from list_placements(position)
    for offer in position.offers:
        yield from list_uses_of_dice(position, offer, selected)
    yield from (Select(in_order((*selected, each))) for each in dict.fromkeys(remove_dice(position.pool, selected)))
    if selected:
        yield from (Discard(selected), Select())


def list_uses_of_dice(position: Position, offer: UsableSkill, dice: Dice) -> Iterator[Use]:
    """Each use of a skill or potion that pays with some of the dice and chooses to alter the rest."""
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
    """A `Chooser` among the named dice and those that the skill has just made."""
    old = Counter(candidates) & (named - Counter(use.give))
    allowed = tuple((Counter(candidates) & (old + Counter(use.get))).elements())
    picks = list_subsets(allowed, max(effect.least, old.total() if last else 0), effect.count)
    return (pick for _, pick in zip(budget, picks, strict=False))
