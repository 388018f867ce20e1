"""The moves of a solution, played out as steps."""

from collections import Counter
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from odd_solver.rules.dice import Dice, Die
from odd_solver.rules.effects import Pick
from odd_solver.rules.position import Position
from odd_solver.rules.referee import play_step
from odd_solver.rules.scene import UsableSkill
from odd_solver.rules.steps import Discard, Place, Step, Trade, Use
from odd_solver.rules.uses import PartialUse, apply_effects, pay_for
from odd_solver.tabletop.errors import IllegalStep


class Cast(NamedTuple):
    """A use of a skill or potion, with the dice that each effect `picks`. It hopes for the dice of `get`."""

    offer: UsableSkill
    variant: int
    pay: Dice
    picks: tuple[Dice, ...]
    get: Dice


Move = Cast | Trade | Discard | Place


def spends(move: Move) -> Dice:
    """The dice that a move takes from the pool."""
    if isinstance(move, Cast):
        return sum(move.picks, move.pay)
    return move.dice if isinstance(move, Place) else move.give


def perform(position: Position, move: Move) -> tuple[Position, Step] | None:
    """The position after a move, and the move as a step. None if it is illegal here."""
    if isinstance(move, Cast):
        return _cast(position, move)
    try:
        return (play_step(position, move), move) if _holds(position.pool, spends(move)) else None
    except IllegalStep:
        return None


def performed(position: Position, moves: Iterable[Move]) -> tuple[Position, tuple[Step, ...]] | None:
    """The position after all the moves, and their steps. None if one is illegal."""
    steps = []
    for move in moves:
        if (done := perform(position, move)) is None:
            return None
        position = done[0]
        steps.append(done[1])
    return position, tuple(steps)


def played(position: Position, moves: Iterable[Move]) -> tuple[Position, tuple[Step, ...]]:
    """As `performed`, for moves that are known to be legal."""
    if (done := performed(position, moves)) is None:
        raise RuntimeError("the cpsat engine made an illegal plan, which is a bug")
    return done


def _holds(pool: Dice, dice: Dice) -> bool:
    return all(dice.count(each) <= pool.count(each) for each in dice)


def _cast(position: Position, cast: Cast) -> tuple[Position, Step] | None:
    offer = cast.offer
    if not (_holds(position.pool, cast.pay) and offer.skill.cost.met_by(cast.pay)):
        return None
    effects = dict(offer.variants)[cast.variant]
    choices = (
        pair[1] for pair in zip(effects, cast.picks, strict=True) if isinstance(pair[0], Pick) and not pair[0].every
    )

    def choose(use: PartialUse, effect: Pick, candidates: Dice, last: bool) -> list[Dice]:
        picked = next(choices)
        return [picked] if _holds(candidates, picked) else []

    done = next(apply_effects(PartialUse(pay_for(position, offer, cast.pay)), offer.seat, effects, choose), None)
    return None if done is None else (done.position, Use.of(offer, cast.variant, cast.pay, done.give, done.get))


def seated(position: Position, steps: Sequence[Step]) -> tuple[Step, ...]:
    """Steps that treat two heroes' dice as one pool, with each die given back to its owner."""
    pool = Counter(position.pool)

    def owned(each: Die) -> Die:
        each = each if pool[each] else each.held_by(1)
        pool[each] -= 1
        return each

    def restated(step: Step) -> Step:
        if isinstance(step, Place):
            return Place(step.box, tuple(map(owned, step.dice)))
        assert isinstance(step, Trade | Discard), "a skill belongs to one hero"
        give = tuple(map(owned, step.give))
        if isinstance(step, Discard):
            return Discard(give)
        made = step.get[0].held_by(give[0].seat)
        pool[made] += 1
        return Trade(give, (made,))

    return tuple(map(restated, steps))
