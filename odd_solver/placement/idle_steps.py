"""Takes out of a plan each die and each step that it can do without. Both engines' plans go through this."""

from collections.abc import Callable, Iterator, Sequence
from itertools import accumulate

from msgspec import structs

from odd_solver.placement.goal import Goal
from odd_solver.placement.moves import Move, SkillMove, apply_moves, convert_to_moves, list_spent_dice, try_moves
from odd_solver.rules.dice import Dice, Die
from odd_solver.rules.effects import Pick
from odd_solver.rules.outcome import list_outcomes
from odd_solver.rules.position import Position
from odd_solver.rules.referee import play
from odd_solver.rules.steps import Discard, Place, Step, Trade
from odd_solver.rules.uses import remove_dice
from odd_solver.tabletop.limits import Stop, never


def drop_idle_steps(start: Position, goal: Goal, steps: Sequence[Step]) -> tuple[Step, ...]:
    """A plan that rolls no dice, shortened for as long as it covers the same boxes with the same outcome."""
    end = play(start, steps)
    covered, outcome = end.covered, goal.outcome(end)

    def is_as_good(final: Position) -> bool:
        return final.covered == covered and goal.outcome(final) == outcome

    return apply_moves(start, drop_idle_moves(start, convert_to_moves(start, steps), is_as_good))[1]


def drop_idle_moves(
    start: Position, moves: list[Move], is_as_good: Callable[[Position], bool], stop: Stop = never
) -> list[Move]:
    """The moves, simplified for as long as they end in a position that `is_as_good` accepts."""
    positions = _list_positions(start, moves)
    index, changed = len(moves) - 1, False
    # Working from the last move back frees a die before the move that made it is looked at.
    while index >= 0 and not stop():
        for rest in _simplify(positions[-1], moves[index], moves[index + 1 :]):
            if (tried := try_moves(positions[index], rest)) and is_as_good(tried[0]):
                moves, changed = moves[:index] + rest, True
                positions[index:] = _list_positions(positions[index], rest)
                index = min(index + 1, len(moves))
                break
        index -= 1
    return drop_idle_moves(start, moves, is_as_good, stop) if changed else moves


def _list_positions(start: Position, moves: list[Move]) -> list[Position]:
    """The position before each move, and the one after the last."""
    return list(accumulate(moves, lambda position, move: apply_moves(position, [move])[0], initial=start))


def _simplify(final: Position, move: Move, later: list[Move]) -> Iterator[list[Move]]:
    """Simpler lists of moves to try in place of a move and the later ones."""
    if isinstance(move, Place):
        yield from _place_less(final, move, later)
        return
    yield later
    if isinstance(move, Trade):
        for each in dict.fromkeys(move.give):
            yield from _substitute(later, move.get[0], each)
    elif isinstance(move, SkillMove):
        enough = filter(move.offer.skill.cost.met_by, _leave_one_out(move.pay))
        yield from ([move._replace(pay=fewer), *later] for fewer in enough)
        yield from _pick_less(move, later)
    elif len(move.give) > 1:
        yield from ([Discard(fewer), *later] for fewer in _leave_one_out(move.give))


def _leave_one_out(dice: Dice) -> Iterator[Dice]:
    return (remove_dice(dice, [each]) for each in reversed(dict.fromkeys(dice)))


def _place_less(final: Position, place: Place, later: list[Move]) -> Iterator[list[Move]]:
    """The moves without a placement that changes nothing, or without a die that a wide box does not need."""
    others = [done and index != place.box for index, done in enumerate(final.covered)]
    if not final.covered[place.box] or set(list_outcomes(final, others)) & set(list_outcomes(final)):
        yield later
    excess = sum(each.pips for each in final.placed[place.box]) - final.boxes[place.box].value
    for each in reversed(dict.fromkeys(place.dice)):
        if each.pips <= excess and final.boxes[place.box].wide:
            fewer = remove_dice(place.dice, [each])
            yield [Place(place.box, fewer), *later] if fewer else later


def _pick_less(move: SkillMove, later: list[Move]) -> Iterator[list[Move]]:
    """The moves with one more die left alone by a skill. That die may then take the place of what it would become."""
    for index, effect in enumerate(dict(move.offer.variants)[move.variant]):
        if isinstance(effect, Pick) and not effect.every:
            for each in dict.fromkeys(move.picks[index]):
                picks = (*move.picks[:index], remove_dice(move.picks[index], [each]), *move.picks[index + 1 :])
                for rest in (later, *_substitute(later, effect.result(each)[0], each)):
                    yield [move._replace(picks=picks), *rest]


def _substitute(moves: list[Move], old: Die, new: Die) -> Iterator[list[Move]]:
    """For each move that spends the die `old`, the moves with `new` spent there in its place."""

    def swap(dice: Dice) -> Dice:
        return (*remove_dice(dice, [old]), new) if old in dice else dice

    for index, move in enumerate(moves):
        if old not in list_spent_dice(move):
            continue
        changed: Move
        if isinstance(move, Place):
            changed = Place(move.box, swap(move.dice))
        elif isinstance(move, Trade | Discard):
            changed = structs.replace(move, give=swap(move.give))
        elif old in move.pay:
            changed = move._replace(pay=swap(move.pay))
        else:
            changed = move._replace(picks=tuple(map(swap, move.picks)))
        yield [*moves[:index], changed, *moves[index + 1 :]]
