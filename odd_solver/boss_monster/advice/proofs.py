"""What the exact search proves of each single action: whether it keeps a sure win, or a sure survival."""

from typing import NamedTuple

from odd_solver.boss_monster.advice.goals import Outcome, make_outcome_goal
from odd_solver.boss_monster.advice.perspective import make_exact_view
from odd_solver.boss_monster.advice.search import Line, Moves, Search, list_own_moves
from odd_solver.boss_monster.rules import engine
from odd_solver.boss_monster.rules.actions import Action
from odd_solver.boss_monster.rules.table import Table
from odd_solver.tabletop.errors import TooLarge
from odd_solver.tabletop.limits import Limit


class Proof(NamedTuple):
    """The best `outcome` that is sure after an action, and the `line` of the player's later moves that reaches it.

    `LOSS` means that survival is not sure. It is `settled` unless a search that was cut short might have shown more.
    """

    outcome: Outcome
    line: Moves = ()
    settled: bool = True


class Prover:
    """Proves the actions of one position. It starts with the searches of `forced`, and so finds all that they find."""

    def __init__(self, table: Table, seat: int, limit: Limit) -> None:
        self._table, self._seat = make_exact_view(table, seat), seat
        self._reached: dict[Outcome, tuple[Search, Line]] = {}
        self._settled = True
        for outcome in (Outcome.OPEN, Outcome.WIN) if table.turn else ():  # The game cannot end in the setup.
            search = Search(seat, table.turn, make_outcome_goal(seat, outcome), limit)
            line = _run(search, self._table)
            if line and line.score[0]:
                self._reached = {outcome: (search, line), **self._reached}
            elif outcome == Outcome.OPEN:
                self._settled = line is not None and line.proved
                if self._settled:
                    break

    def list_first_actions(self) -> list[Action]:
        """Return the actions that the lines to a sure win and to a sure survival start with."""
        return [line.moves[0][1] for _, line in self._reached.values()]

    def prove(self, action: Action) -> Proof:
        """Return the best that is sure after an action."""
        if not self._table.turn:
            return Proof(Outcome.OPEN)
        settled = self._settled
        for outcome, (search, known) in self._reached.items():
            first = action == known.moves[0][1]
            line = known if first else _run(search, engine.apply_action(self._table, action))
            if line and line.score[0]:
                return Proof(outcome, list_own_moves(self._seat, line.moves[first:]))
            settled = line is not None and line.proved
        return Proof(Outcome.LOSS, settled=settled)

    def keeps_best(self, action: Action) -> bool:
        """Return whether an action keeps the best outcome that is sure now."""
        return self.prove(action).outcome >= max(self._reached, default=Outcome.LOSS)


def _run(search: Search, table: Table) -> Line | None:
    """Return the best line from a table, or None if the search had to end before it was sure of any."""
    try:
        return search.run(table)
    except TooLarge:
        return None
