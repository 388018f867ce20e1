"""The exact search: the best that one player can be sure of by the end of this turn, if the rivals play nothing.

It runs on the table of `perspective.in_view`. Rivals build and cast nothing, but what their cards oblige or allow them
to choose, and every random loss, goes against the player. A card drawn on the way is a blank.

The search deepens on the number of cards spent, so the first line that reaches the best score is also the cheapest.
It skips plays that would do as much later (relevance.py), and positions whose ceiling is reached (goals.py).
"""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Final

from odd_solver.boss_monster.advice.goals import Goal, Score
from odd_solver.boss_monster.advice.relevance import matters_now, price
from odd_solver.boss_monster.rules import engine, hands, windows
from odd_solver.boss_monster.rules.actions import PASS, Action, Build, Cast, Choose, Draw, Use, Wait
from odd_solver.boss_monster.rules.cards import BLANK, KIND_OF, ROOMS, SPELLS
from odd_solver.boss_monster.rules.chance import CHANCES
from odd_solver.boss_monster.rules.table import Table, Task
from odd_solver.tabletop.errors import TooLarge
from odd_solver.tabletop.game import CHANCE
from odd_solver.tabletop.limits import Limit

MAX_POSITIONS: Final = 50_000
_HARD_LIMIT = 2 * MAX_POSITIONS
"""A search that is cut short still tries every choice of a rival, so that its plan is assured. This ends that too."""
_AFTER_STOP = 2_000
"""The positions that it gets for those choices once it is told to stop: enough for the longest plain adventure."""
TAKING_STEPS: Final = ("retrieve", "take-card")

Move = tuple[Action, int]
"""An action and the cards that it costs."""


@dataclass(slots=True)
class _Node:
    """A position with its moves, of which the first is free. `results` holds what each budget was found to give."""

    table: Table
    moves: list[Move]
    mine: bool
    ceiling: Score | None = None
    children: dict[int, "_Node"] = field(default_factory=dict)
    results: dict[int, "_Result"] = field(default_factory=dict)


@dataclass(slots=True, frozen=True)
class _Result:
    score: Score
    move: int = 0
    wants_more: bool = False


@dataclass(frozen=True)
class Line:
    """The best play found. Its `score` is always assured; it is the best possible if `proved`."""

    score: Score
    cost: int
    moves: list[tuple[Table, Action]]
    end: Table
    proved: bool


@dataclass
class Search:
    """A search for one seat, within one turn.

    Without `spending`, the seat builds and chooses but plays no spell or ability. Past `max_positions`, or on `stop`,
    the seat's untried moves are left untried. It raises `TooLarge` if it must end before any line is assured.
    """

    seat: int
    turn: int
    goal: Goal
    limit: Limit
    spending: bool = True
    _nodes: dict[Table, _Node] = field(default_factory=dict, init=False)
    _cut_short: bool = field(default=False, init=False)
    _stopped_at: int | None = field(default=None, init=False)

    def run(self, table: Table) -> Line:
        """The cheapest of the best lines from a table."""
        self._stopped_at = None
        root = self._node(table)
        best, cost, budget = self._solve(root, 0), 0, 0
        with suppress(TooLarge):  # The best line of a smaller budget stands.
            while root.results[budget].wants_more and not self._exhausted():
                budget += 1
                if (result := self._solve(root, budget)).score > best.score:
                    best, cost = result, budget
        *path, (end, _) = self._path(root, cost)
        return Line(best.score, cost, path, end, not self._cut_short)

    def _cannot_beat(self, node: _Node, score: Score) -> bool:
        if not node.moves or node.table.agenda or node.table.declared:
            return False
        if node.ceiling is None:
            node.ceiling = self.goal.ceiling(node.table)
        return node.ceiling <= score

    def _exhausted(self) -> bool:
        full = len(self._nodes) > (self.limit.nodes or MAX_POSITIONS)
        self._cut_short = self._cut_short or full or self.limit.is_reached()
        return self._cut_short

    def _path(self, node: _Node, budget: int) -> Iterator[tuple[Table, Action]]:
        while node.moves:
            index = node.results[budget].move
            action, cost = node.moves[index]
            yield node.table, action
            node, budget = node.children[index], budget - cost
        yield node.table, PASS

    def _solve(self, root: _Node, budget: int) -> _Result:
        """Walks along the free first moves and recurses only into the others, which keeps the stack shallow."""
        chain = [root]
        while budget not in chain[-1].results and chain[-1].moves:
            chain.append(self._child(chain[-1], 0))
        for node in reversed(chain):
            if budget not in node.results:
                node.results[budget] = self._best(node, budget) if node.moves else _Result(self.goal.score(node.table))
        return root.results[budget]

    def _best(self, node: _Node, budget: int) -> _Result:
        best = node.children[0].results[budget]
        score, move, wants_more = best.score, 0, best.wants_more
        for index, (_, cost) in enumerate(node.moves[1:], 1):
            if node.mine and (self._cannot_beat(node, score) or (cost <= budget and self._exhausted())):
                break
            if cost > budget:
                wants_more = True
            elif not (node.mine and self._cannot_beat(self._child(node, index), score)):
                result = self._solve(self._child(node, index), budget - cost)
                wants_more = wants_more or result.wants_more
                if result.score > score if node.mine else result.score < score:
                    score, move = result.score, index
        return _Result(score, move, wants_more and not self._cannot_beat(node, score))

    def _child(self, node: _Node, index: int) -> _Node:
        if index not in node.children:
            node.children[index] = self._node(engine.advance(node.table, node.moves[index][0]))
        return node.children[index]

    def _node(self, table: Table) -> _Node:
        if table not in self._nodes:
            self._require_room()
            ended = table.turn != self.turn or table.phase == "over"
            mine = not ended and engine.to_move(table) == self.seat
            self._nodes[table] = _Node(table, [] if ended else self._moves(table), mine)
        return self._nodes[table]

    def _require_room(self) -> None:
        count = len(self._nodes)
        if self._stopped_at is None and self.limit.is_reached():
            self._stopped_at = count
        if count > _HARD_LIMIT:
            self._cut_short = True
            raise TooLarge(f"the rivals' choices alone lead to more than {_HARD_LIMIT:,} positions this turn")
        if self._stopped_at is not None and count > self._stopped_at + _AFTER_STOP:
            self._cut_short = True
            raise TooLarge("the search was stopped before it had tried the rivals' choices, so no plan is assured")

    def _moves(self, table: Table) -> list[Move]:
        seat = engine.to_move(table)
        if table.agenda:
            task = table.agenda[0]
            return [(action, 0) for action in (_results(table, task) if seat == CHANCE else self._answers(table, task))]
        if seat != self.seat:
            return [(PASS, 0)]
        moves: list[Move] = []
        for action in windows.options(table, seat):
            if isinstance(action, Cast | Use):
                if self.spending and matters_now(table, seat, action):
                    moves.append((action, price(windows.as_play(table, seat, action))))
            elif not isinstance(action, Wait):
                moves.append((action, 0))
        return moves

    def _answers(self, table: Table, task: Task) -> Sequence[Action]:
        answers = engine.legal_actions(table)
        if task.player != self.seat and isinstance(answers[-1], Build):
            return [PASS]
        if task.step.startswith("fetch"):
            return [answer for answer in answers if _surely_there(table, answer)]
        if task.step.startswith((*TAKING_STEPS, "discard")):
            # Cards that cannot be played this turn are all alike.
            idle = [answer for answer in answers if isinstance(answer, Choose) and not self._live(table, answer)]
            return [answer for answer in answers if answer not in idle[1:]]
        return answers

    def _live(self, table: Table, answer: Choose) -> bool:
        card = answer.target.card
        if card in SPELLS:
            return self.spending and table.phase != "end"
        again = any(task.step == "extra-room" or "construction-zone" in task.cards for task in table.agenda)
        return card in ROOMS and (table.phase == "build" or again)


def _results(table: Table, task: Task) -> list[Action]:
    """What chance may do. A card from a deck is a blank."""
    cards = CHANCES[task.step].cards(table, task)
    if task.step.startswith("draw"):
        return [Draw(BLANK[KIND_OF[cards[0]]])]
    return [Draw(card) for card in dict.fromkeys(cards)]


def _surely_there(table: Table, answer: Action) -> bool:
    """False for a room sought in the deck if all its unseen copies could be in hands."""
    if not isinstance(answer, Choose) or answer.target.pile != "room":
        return True
    return table.room_deck.count(answer.target.card) > hands.stand_ins(table, "room")
