"""Moves: steps that can still be replayed after the steps before them have changed.

A `Use` step lists the dice that a skill took and gave, so it fits only one pool and one supply. A `SkillMove` lists
the player's choices instead, and the rules work out the rest.
"""

from collections import Counter
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from odd_solver.rules.dice import Dice
from odd_solver.rules.effects import Pick, Variant
from odd_solver.rules.position import Position
from odd_solver.rules.referee import play_step
from odd_solver.rules.scene import UsableSkill
from odd_solver.rules.steps import Discard, Place, Rolled, Step, Trade, Use
from odd_solver.rules.uses import PartialUse, apply_effects, list_subsets, pay_for
from odd_solver.tabletop.errors import IllegalStep


class SkillMove(NamedTuple):
    """One use of a skill or potion. `picks` holds the dice chosen for each effect, and `get` those expected from it."""

    offer: UsableSkill
    variant: int
    pay: Dice
    picks: tuple[Dice, ...]
    get: Dice


Move = SkillMove | Trade | Discard | Place


def list_spent_dice(move: Move) -> Dice:
    """The dice that a move takes from the pool."""
    if isinstance(move, SkillMove):
        return sum(move.picks, move.pay)
    return move.dice if isinstance(move, Place) else move.give


def try_move(position: Position, move: Move) -> tuple[Position, Step] | None:
    """The position after a move, and the move as a step; or None if the move is illegal here."""
    if isinstance(move, SkillMove):
        return _try_skill(position, move)
    try:
        return (play_step(position, move), move) if _contains(position.pool, list_spent_dice(move)) else None
    except IllegalStep:
        return None


def try_moves(position: Position, moves: Iterable[Move]) -> tuple[Position, tuple[Step, ...]] | None:
    """The position after all the moves, and their steps; or None if one of them is illegal."""
    steps = []
    for move in moves:
        if (done := try_move(position, move)) is None:
            return None
        position = done[0]
        steps.append(done[1])
    return position, tuple(steps)


def apply_moves(position: Position, moves: Iterable[Move]) -> tuple[Position, tuple[Step, ...]]:
    """The position after moves that an engine made, and their steps."""
    if (done := try_moves(position, moves)) is None:
        raise RuntimeError("an engine made an illegal plan, which is a bug")
    return done


def convert_to_moves(position: Position, steps: Iterable[Step]) -> list[Move]:
    """The moves of an engine's plan that rolls no dice."""
    moves: list[Move] = []
    for step in steps:
        assert not isinstance(step, Rolled), "a plan ends with its roll"
        after = play_step(position, step)
        moves.append(next(_match_skill_moves(position, step, after)) if isinstance(step, Use) else step)
        position = after
    return moves


def _match_skill_moves(position: Position, step: Use, after: Position) -> Iterator[SkillMove]:
    """Each choice of a variant and of picks with which the step leads to the position `after`."""
    offer = next(o for o in position.offers if o.skill.id == step.name and o.seat == (step.by == "partner"))

    def search(use: PartialUse, effects: Variant) -> Iterator[tuple[Dice, ...]]:
        if not effects:
            yield from [()] if use.position == after else []
            return
        picked: Dice = ()

        def choose(use: PartialUse, effect: Pick, candidates: Dice, last: bool) -> Iterator[Dice]:
            nonlocal picked
            named = Counter(candidates) & Counter(step.give + use.get)
            for each in list_subsets(tuple(named.elements()), effect.least, effect.count):
                yield (picked := each)

        for applied in apply_effects(use, offer.seat, effects[:1], choose):
            yield from ((picked, *rest) for rest in search(applied, effects[1:]))

    for number, effects in offer.variants:
        for picks in search(PartialUse(pay_for(position, offer, step.pay)), effects):
            yield SkillMove(offer, number, step.pay, picks, step.get)


def _contains(pool: Dice, dice: Dice) -> bool:
    return all(dice.count(each) <= pool.count(each) for each in dice)


def _try_skill(position: Position, move: SkillMove) -> tuple[Position, Step] | None:
    offer = move.offer
    is_own = all(each.seat == offer.seat for each in move.pay)  # A skill is paid from its owner's pool (R113).
    if not (is_own and _contains(position.pool, move.pay) and offer.skill.cost.met_by(move.pay)):
        return None
    effects = dict(offer.variants)[move.variant]
    pairs = zip(effects, move.picks, strict=True)
    choices = (picked for effect, picked in pairs if isinstance(effect, Pick) and not effect.every)

    def choose(use: PartialUse, effect: Pick, candidates: Dice, last: bool) -> list[Dice]:
        picked = next(choices)
        return [picked] if _contains(candidates, picked) else []

    done = next(apply_effects(PartialUse(pay_for(position, offer, move.pay)), offer.seat, effects, choose), None)
    return None if done is None else (done.position, Use.of(offer, move.variant, move.pay, done.give, done.get))
