"""Looks for a legal order in which to play the moves of a relaxation's solution."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import chain

from odd_solver.placement.moves import Move, SkillMove, list_spent_dice, try_moves
from odd_solver.rules.dice import Dice, in_order
from odd_solver.rules.position import Position
from odd_solver.rules.steps import Discard, Place, Trade

_MAX_DEAD_ENDS = 30


def find_playing_order(position: Position, moves: Sequence[Move], placements: Sequence[Place]) -> list[Move]:
    """As many of the moves as a short search can put in a legal order, and then the placements.

    If a move had to be left out, some placements may lack their dice.
    """
    search = _OrderSearch(placements)
    search.extend(position, [], tuple(moves))
    return [*search.furthest, *placements]


class _OrderSearch:
    """A depth-first search, which tries the moves in the order given and remembers how far it got."""

    def __init__(self, placements: Sequence[Place]) -> None:
        self.placements = placements
        self.dead_ends: list[tuple[Move, ...]] = []
        self.fewest_left = float("inf")

    def extend(self, position: Position, played: list[Move], left: tuple[Move, ...]) -> bool:
        """Try to play the moves that are `left`, and tell whether all of them could be played."""
        if len(left) < self.fewest_left:
            self.fewest_left, self.furthest = len(left), played
        for index, move in enumerate(left):
            rest = left[:index] + left[index + 1 :]
            if move not in left[:index] and rest not in self.dead_ends and len(self.dead_ends) < _MAX_DEAD_ENDS:
                moves = [*self._refill_supply(position, move, left), move]
                done = try_moves(position, moves)
                if done and self.extend(done[0], played + moves, rest):
                    return True
        self.dead_ends.append(left)
        return not left

    def _refill_supply(self, position: Position, move: Move, left: Sequence[Move]) -> Iterator[Discard]:
        """The discard, if any, that frees the dice which a move draws (R3). It spares those that are needed later."""
        if isinstance(move, SkillMove | Trade):
            lacking = Counter(each.color for each in move.get)
            lacking.subtract(each.color for each in list_spent_dice(move))
            give: Dice = ()
            for color, drawn in lacking.items():
                if drawn > 0 and (short := drawn - position.in_supply(color)) > 0:
                    spare = Counter(position.pool) - Counter(chain(*map(list_spent_dice, (*left, *self.placements))))
                    give += tuple(each for each in spare.elements() if each.color == color)[-short:]
            if give:
                yield Discard(in_order(give))
