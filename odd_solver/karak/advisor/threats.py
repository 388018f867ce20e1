"""The chance of each rival to end the game as its winner on his next turn."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from functools import cache

from msgspec.structs import replace

from odd_solver.karak.dragon import compute_next_turn_chance
from odd_solver.karak.fight import compute_odds
from odd_solver.karak.routes import find_paths_without_fights
from odd_solver.karak.rules.board import Board, Cell
from odd_solver.karak.rules.components import SLOTS, STEPS
from odd_solver.karak.rules.player import Player

_NEVER = Fraction(0)


def list_contenders(players: Sequence[Player]) -> list[bool]:
    """Return for each hero whether she would win the game by killing the dragon now."""
    best = max([player.treasures for player in players])
    return [player.wins_by_dragon(best) for player in players]


class Threats:
    """Computes the threats against the hero in one seat, on one board.

    A rival may walk, cast his own healing portal and fight at his best. He wins by the dragon if its treasure puts him
    ahead, and in the expert variant by a sixth treasure. What he might find by exploring is left out.
    """

    def __init__(self, board: Board, seat: int) -> None:
        self._board, self._seat = board, seat
        self._compute_chance = cache(self._search_next_turn)

    def compute_chances(self, players: Sequence[Player]) -> list[Fraction]:
        """Return the chance of the hero in each seat, with 0 for the threatened hero herself."""
        return [
            _NEVER if seat == self._seat else self._compute_chance(player, contends)
            for seat, (player, contends) in enumerate(zip(players, list_contenders(players), strict=True))
        ]

    def _search_next_turn(self, rival: Player, contends: bool) -> Fraction:
        chances = [_NEVER]
        if contends and self._may_kill_dragon(rival):
            chances.append(compute_next_turn_chance(self._board, rival))
        if rival.health and len(rival.stored) == sum(SLOTS.values()) - 1:
            chances += [chance for start in self._list_starts(rival) for chance in self._list_treasure_chances(start)]
        return max(chances)

    def _may_kill_dragon(self, rival: Player) -> bool:
        """Test quickly whether the rival is strong enough and near enough for a search to be worth its time."""
        if not self._board.dragon or not compute_odds(rival.healed().fighter(first_step=True), "dragon").win:
            return False
        return any(cell == self._board.dragon for start in self._list_starts(rival) for cell, _ in self._reach(start))

    def _list_starts(self, rival: Player) -> list[Player]:
        """List the rival as he is and, if he has a healing portal, as he would be on each fountain."""
        fountains = self._board.fountains if "healing_portal" in rival.items else ()
        return [rival, *(replace(rival.healed(), at=fountain) for fountain in fountains)]

    def _reach(self, rival: Player) -> Iterator[tuple[Cell, int]]:
        """Yield each cell that the rival can step onto in one turn, with the number of that step."""
        for last, path in find_paths_without_fights(self._board, rival, STEPS - 1).items():
            yield from ((cell, len(path)) for _, cell in self._board.steps_from(last, rival.walks_through_walls))

    def _list_treasure_chances(self, rival: Player) -> Iterator[Fraction]:
        for cell, step in self._reach(rival):
            if self._board[cell].token == "chest" and "key" in rival.items:
                yield Fraction(1)
            elif self._board[cell].token == "fallen":
                yield compute_odds(rival.fighter(first_step=step == 1), "fallen").win
