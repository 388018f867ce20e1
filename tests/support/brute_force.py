"""Best play found by trying every legal step. It knows the referee, and nothing of the engines."""

from collections import Counter
from fractions import Fraction
from itertools import product

from odd_solver.rules.dice import FACES, die, in_order
from odd_solver.rules.legal import list_legal_steps
from odd_solver.rules.outcome import list_outcomes
from odd_solver.rules.referee import play_step
from odd_solver.rules.steps import Rolled, Trade, Use

MOST_POSITIONS = 2000


class TooBig(Exception):
    """More positions can be reached than the caller will wait for."""


def _memoised(value_of, most):
    """`value_of(position, recurse)` as a function of the position, which visits at most `most` positions."""
    known = {}

    def recurse(position):
        if position not in known:
            if len(known) >= most:
                raise TooBig
            known[position] = value_of(position, recurse)
        return known[position]

    return recurse


def endings(start, most=MOST_POSITIONS):
    """Each `(covered, outcome)` that a position without chance can end in, and the fewest `(uses, trades)` to it."""

    def reachable(position, recurse):
        found = {(position.covered, outcome): (0, 0) for outcome in list_outcomes(position)}
        for step in list_legal_steps(position):
            for ending, (uses, trades) in recurse(play_step(position, step)).items():
                length = uses + isinstance(step, Use), trades + isinstance(step, Trade)
                found[ending] = min(length, found.get(ending, length))
        return found

    return _memoised(reachable, most)(start)


def best_ending(found, cost):
    """Of some `endings`, the best outcome under `cost`, and the fewest `(uses, trades)` that reach it."""

    def merit(pair):
        outcome, length = pair
        return cost(outcome), outcome.damage, outcome.time, outcome.tokens, not outcome.loot, -outcome.hits, length

    return min(((outcome, length) for (_, outcome), length in found.items()), key=merit)


def trade_offs(found):
    """Of some `endings`, the outcomes that no other equals or beats on every count."""
    reached = {outcome for _, outcome in found}
    return {mine for mine in reached if not any(other != mine and other.no_worse_than(mine) for other in reached)}


def landings(throws):
    """Each way in which the dice in the air can land, as a step, with its probability."""
    rolls = product(*([die(throw.color, face, throw.seat) for face in FACES] for throw in throws))
    if not any(throw.drop for throw in throws):
        rolls = map(in_order, rolls)
    return [(Rolled(dice), Fraction(count, 6 ** len(throws))) for dice, count in Counter(rolls).items()]


def expectimax(cost, most=MOST_POSITIONS):
    """A function from a position to its least expected `cost`, as a fraction. Its calls share one memory."""

    def value(position, recurse):
        if len(position.rolling) > 4:
            raise TooBig
        if position.rolling:
            return sum(chance * recurse(play_step(position, step)) for step, chance in landings(position.rolling))
        stopping = (Fraction(cost(outcome)) for outcome in list_outcomes(position))
        return min((*stopping, *(recurse(play_step(position, step)) for step in list_legal_steps(position))))

    return _memoised(value, most)
