"""The steps of an encounter as a short menu.

A skill such as Cleave can be used in thousands of ways. So the menu lists what can be done with the selected dice, and
offers to select one more. Every position that the referee allows can be reached like that.
"""

from collections import Counter
from collections.abc import Iterable, Iterator

from msgspec import structs

from odd_solver.game.actions import Action, Resolve, Select
from odd_solver.rules.dice import Dice, in_order
from odd_solver.rules.effects import Pick
from odd_solver.rules.legal import payments, placements, trades
from odd_solver.rules.outcome import outcomes
from odd_solver.rules.position import Position
from odd_solver.rules.scene import Offer
from odd_solver.rules.steps import Discard, Use
from odd_solver.rules.uses import Effected, paid, resolve, subsets, without


def dice_menu(position: Position, selected: Dice) -> Iterator[Action]:
    """With nothing selected: stopping, the placements and what needs no dice. Otherwise, what takes those dice."""
    if selected:
        yield from (trade for trade in trades(position) if trade.give == selected) if len(selected) <= 4 else ()
    else:
        yield from (Resolve(guard=guard) for guard in (True, False)[: len(outcomes(position))])
        yield from placements(position)
    for offer in position.offers:
        yield from uses_of(position, offer, selected)
    yield from (Select(in_order((*selected, each))) for each in dict.fromkeys(without(position.pool, selected)))
    if selected:
        yield from (Discard(selected), Select())


def uses_of(position: Position, offer: Offer, dice: Dice) -> Iterator[Use]:
    """Each use of a skill or potion that pays with some of the dice and chooses to alter the rest."""
    for pay in payments(structs.replace(position, pool=dice), offer):
        rest, start, seen = without(dice, pay), Effected(paid(position, offer, pay)), set()
        for number, variant in offer.variants:
            for after, give, get in resolve(start, offer.seat, variant, _Picker(rest)):
                if after not in seen and not Counter(rest) - Counter(give):
                    seen.add(after)
                    yield Use.of(offer, number, pay, give, get, after.rolling)


class _Picker:
    """The `Chooser` that picks among the named dice and those that the skill has just made."""

    def __init__(self, named: Dice) -> None:
        self._named = Counter(named)

    def __call__(self, use: Effected, effect: Pick, candidates: Dice, last: bool) -> Iterable[Dice]:
        old = Counter(candidates) & (self._named - Counter(use.give))
        allowed = tuple((Counter(candidates) & (old + Counter(use.get))).elements())
        return subsets(allowed, max(effect.least, old.total() if last else 0), effect.count)
