"""Takes out of a plan each die and each move that it can do without."""

from collections.abc import Callable, Iterator
from itertools import accumulate

from msgspec import structs

from odd_solver.placement.cpsat.moves import Cast, Move, performed, played, spends
from odd_solver.rules.dice import Dice, Die
from odd_solver.rules.effects import Pick
from odd_solver.rules.outcome import list_outcomes
from odd_solver.rules.position import Position
from odd_solver.rules.steps import Discard, Place, Trade
from odd_solver.rules.uses import remove_dice
from odd_solver.tabletop.limits import Stop


def tidied(start: Position, moves: list[Move], as_good: Callable[[Position], bool], stop: Stop) -> list[Move]:
    """The plan, cut down for as long as it ends in a position that is `as_good`."""
    positions = _positions(start, moves)
    index, changed = len(moves) - 1, False
    # From the last move back, so that a die which is freed late is free by the time that its source is looked at.
    while index >= 0 and not stop():
        for rest in _simpler(positions[-1], moves[index], moves[index + 1 :]):
            if (tried := performed(positions[index], rest)) and as_good(tried[0]):
                moves, changed = moves[:index] + rest, True
                positions[index:] = _positions(positions[index], rest)
                index = min(index + 1, len(moves))
                break
        index -= 1
    return tidied(start, moves, as_good, stop) if changed else moves


def _positions(start: Position, moves: list[Move]) -> list[Position]:
    """The position before each move, and after the last."""
    return list(accumulate(moves, lambda position, move: played(position, [move])[0], initial=start))


def _simpler(final: Position, move: Move, after: list[Move]) -> Iterator[list[Move]]:
    """Simpler plans to try in place of a move and those after it."""
    if isinstance(move, Place):
        yield from _placing_less(final, move, after)
        return
    yield after
    if isinstance(move, Discard) and len(move.give) > 1:
        yield from ([Discard(fewer), *after] for fewer in _one_fewer(move.give))
    if isinstance(move, Cast):
        enough = filter(move.offer.skill.cost.met_by, _one_fewer(move.pay))
        yield from ([move._replace(pay=fewer), *after] for fewer in enough)
        yield from _picking_less(move, after)


def _one_fewer(dice: Dice) -> Iterator[Dice]:
    return (remove_dice(dice, [each]) for each in reversed(dict.fromkeys(dice)))


def _placing_less(final: Position, place: Place, after: list[Move]) -> Iterator[list[Move]]:
    others = [done and index != place.box for index, done in enumerate(final.covered)]
    if not final.covered[place.box] or set(list_outcomes(final, others)) & set(list_outcomes(final)):
        yield after
    excess = sum(each.pips for each in final.placed[place.box]) - final.boxes[place.box].value
    for each in reversed(dict.fromkeys(place.dice)):
        if each.pips <= excess and final.boxes[place.box].wide:
            fewer = remove_dice(place.dice, [each])
            yield [Place(place.box, fewer), *after] if fewer else after


def _picking_less(cast: Cast, after: list[Move]) -> Iterator[list[Move]]:
    """The cast leaves one more die alone, which may stand in later for the die that it would have become."""
    for index, effect in enumerate(dict(cast.offer.variants)[cast.variant]):
        if isinstance(effect, Pick) and not effect.every:
            for each in dict.fromkeys(cast.picks[index]):
                picks = (*cast.picks[:index], remove_dice(cast.picks[index], [each]), *cast.picks[index + 1 :])
                lighter, became = cast._replace(picks=picks), effect.result(each)[0]
                yield [lighter, *after]
                for later, move in enumerate(after):
                    if became in spends(move):
                        yield [lighter, *after[:later], _with_stand_in(move, became, each), *after[later + 1 :]]


def _with_stand_in(move: Move, old: Die, new: Die) -> Move:
    def swapped(dice: Dice) -> Dice:
        return (*remove_dice(dice, [old]), new) if old in dice else dice

    if isinstance(move, Place):
        return Place(move.box, swapped(move.dice))
    if isinstance(move, Trade | Discard):
        return structs.replace(move, give=swapped(move.give))
    return (
        move._replace(pay=swapped(move.pay))
        if old in move.pay
        else move._replace(picks=tuple(map(swapped, move.picks)))
    )
