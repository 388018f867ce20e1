"""What the exact search proves of each single action: whether it keeps a sure win, or a sure survival."""

from collections.abc import Iterable
from dataclasses import replace
from typing import NamedTuple

from odd_solver.boss_monster.advice.goals import Outcome, make_outcome_goal
from odd_solver.boss_monster.advice.perspective import make_exact_view
from odd_solver.boss_monster.advice.search import Line, Moves, Search, list_own_moves
from odd_solver.boss_monster.rules import engine
from odd_solver.boss_monster.rules.actions import Action
from odd_solver.boss_monster.rules.table import Table
from odd_solver.tabletop.errors import TooLarge
from odd_solver.tabletop.limits import Limit

_SHORT_SEARCH = 200
"""A short search is cut short after this many positions."""


class Proof(NamedTuple):
    """The best `outcome` that is sure after an action, and the `line` of the player's later moves that reaches it.

    `LOSS` means that survival is not sure. It is `settled` unless a search that was cut short might have shown more.
    """

    outcome: Outcome
    line: Moves = ()
    settled: bool = True


class Prover:
    """Proves the actions of one position. It runs the searches of `forced`, and so finds all that they find.

    The search for a win may use up the `limit`. So the `likely` actions first get a short search for their survival.
    """

    def __init__(self, table: Table, seat: int, limit: Limit, likely: Iterable[Action] = ()) -> None:
        self._table, self._seat = make_exact_view(table, seat), seat
        self._reached: dict[Outcome, tuple[Search, Line]] = {}
        self._survivals: dict[Action, Line] = {}
        self._doomed = False
        if not table.turn:  # The game cannot end in the setup.
            return
        survival = self._search_from_start(Outcome.OPEN, limit)
        self._doomed = survival is not None and survival.proved and not survival.score[0]
        if self._doomed:
            return
        for action in likely:
            short = self._make_search(Outcome.OPEN, Limit(stop=limit.is_reached, nodes=_SHORT_SEARCH))
            if (line := _run(short, engine.apply_action(self._table, action))) and (line.score[0] or line.proved):
                self._survivals[action] = line
        self._search_from_start(Outcome.WIN, limit)

    def _make_search(self, outcome: Outcome, limit: Limit) -> Search:
        return Search(self._seat, self._table.turn, make_outcome_goal(self._seat, outcome), limit)

    def _search_from_start(self, outcome: Outcome, limit: Limit) -> Line | None:
        search = self._make_search(outcome, limit)
        if (line := _run(search, self._table)) and line.score[0]:
            self._reached[outcome] = search, line
        return line

    def _search_after(self, action: Action, outcome: Outcome) -> Line | None:
        """Return the best line towards an outcome after an action, or None if nothing is known."""
        if outcome == Outcome.OPEN and action in self._survivals:
            return self._survivals[action]
        if outcome not in self._reached:
            return None
        search, line = self._reached[outcome]
        if action == line.moves[0][1]:
            return replace(line, moves=line.moves[1:])
        return _run(search, engine.apply_action(self._table, action))

    def list_first_actions(self) -> list[Action]:
        """Return the actions that the lines to a sure win and to a sure survival start with."""
        return [line.moves[0][1] for _, line in reversed(self._reached.values())]

    def prove(self, action: Action) -> Proof:
        """Return the best that is sure after an action."""
        if not self._table.turn:
            return Proof(Outcome.OPEN)
        for outcome in (Outcome.WIN, Outcome.OPEN):
            if (line := self._search_after(action, outcome)) and line.score[0]:
                return Proof(outcome, list_own_moves(self._seat, line.moves))
        return Proof(Outcome.LOSS, settled=self._doomed or (line is not None and line.proved))

    def keeps_best(self, action: Action) -> bool:
        """Return whether an action keeps the best outcome that is sure now."""
        return self.prove(action).outcome >= max(self._reached, default=Outcome.LOSS)


def _run(search: Search, table: Table) -> Line | None:
    """Return the best line from a table, or None if the search had to end before it was sure of any."""
    try:
        return search.run(table)
    except TooLarge:
        return None
