"""Takes out of a plan each die and each move that it can do without."""

from collections.abc import Callable, Iterator

from msgspec import structs

from odd_solver.placement.cpsat.moves import Cast, Move, performed, spends
from odd_solver.rules.dice import Dice, Die
from odd_solver.rules.effects import Pick
from odd_solver.rules.outcome import outcomes
from odd_solver.rules.position import Position
from odd_solver.rules.steps import Discard, Place, Trade
from odd_solver.rules.uses import without


def tidied(start: Position, moves: list[Move], as_good: Callable[[Position], bool], *, whole: bool) -> list[Move]:
    """The plan, cut down for as long as it ends in a position that is `as_good`.

    Trades and uses are tried for removal only with `whole`, since a proved plan has the fewest already.
    """
    done = performed(start, moves)
    assert done is not None, "the plan is legal"
    shortened = True
    while shortened:
        shortened = False
        for index in reversed(range(len(moves))):
            before, move, after = moves[:index], moves[index], moves[index + 1 :]
            for rest in _simpler(done[0], move, after, whole):
                if (tried := performed(start, before + rest)) and as_good(tried[0]):
                    moves, done, shortened = before + rest, tried, True
                    break
    return moves


def _simpler(final: Position, move: Move, after: list[Move], whole: bool) -> Iterator[list[Move]]:
    """Simpler plans to try in place of a move and those after it."""
    if isinstance(move, Place):
        yield from _placing_less(final, move, after)
        return
    if whole or isinstance(move, Discard):
        yield after
    if isinstance(move, Discard) and len(move.give) > 1:
        yield from ([Discard(fewer), *after] for fewer in _one_fewer(move.give))
    if isinstance(move, Cast):
        enough = filter(move.offer.skill.cost.met_by, _one_fewer(move.pay))
        yield from ([move._replace(pay=fewer), *after] for fewer in enough)
        yield from _picking_less(move, after)


def _one_fewer(dice: Dice) -> Iterator[Dice]:
    return (without(dice, [each]) for each in reversed(dict.fromkeys(dice)))


def _placing_less(final: Position, place: Place, after: list[Move]) -> Iterator[list[Move]]:
    others = [done and index != place.box for index, done in enumerate(final.covered)]
    if not final.covered[place.box] or set(outcomes(final, others)) & set(outcomes(final)):
        yield after
    excess = sum(each.pips for each in final.placed[place.box]) - final.boxes[place.box].value
    for each in reversed(dict.fromkeys(place.dice)):
        if each.pips <= excess and final.boxes[place.box].wide:
            fewer = without(place.dice, [each])
            yield [Place(place.box, fewer), *after] if fewer else after


def _picking_less(cast: Cast, after: list[Move]) -> Iterator[list[Move]]:
    """The cast leaves one more die alone, which may stand in later for the die that it would have become."""
    for index, effect in enumerate(dict(cast.offer.variants)[cast.variant]):
        if isinstance(effect, Pick) and not effect.every:
            for each in dict.fromkeys(cast.picks[index]):
                picks = (*cast.picks[:index], without(cast.picks[index], [each]), *cast.picks[index + 1 :])
                lighter, became = cast._replace(picks=picks), effect.result(each)[0]
                yield [lighter, *after]
                for later, move in enumerate(after):
                    if became in spends(move):
                        yield [lighter, *after[:later], _with_stand_in(move, became, each), *after[later + 1 :]]


def _with_stand_in(move: Move, old: Die, new: Die) -> Move:
    def swapped(dice: Dice) -> Dice:
        return (*without(dice, [old]), new) if old in dice else dice

    if isinstance(move, Place):
        return Place(move.box, swapped(move.dice))
    if isinstance(move, Trade | Discard):
        return structs.replace(move, give=swapped(move.give))
    return (
        move._replace(pay=swapped(move.pay))
        if old in move.pay
        else move._replace(picks=tuple(map(swapped, move.picks)))
    )
