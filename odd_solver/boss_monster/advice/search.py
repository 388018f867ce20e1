"""The exact search finds the best that one player can be sure of by the end of this turn, if the rivals play nothing.

It is a minimax search on the table of `perspective.make_exact_view`. The rivals build and cast nothing. But every
choice that their cards give them, and every random loss of a card, goes against the player. A card that is drawn on the
way is a blank.

The search deepens iteratively on a budget of cards to spend, so the first line that reaches the best score is also the
cheapest. It skips plays that would do as much later (relevance.py), and positions whose upper bound has been reached
(goals.py).
"""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Final

from odd_solver.boss_monster.advice.goals import Goal, Score
from odd_solver.boss_monster.advice.relevance import count_cost, matters_now
from odd_solver.boss_monster.rules import engine, hands, heroes, windows
from odd_solver.boss_monster.rules.actions import PASS, Action, Build, Cast, Choose, Draw, Use, Wait
from odd_solver.boss_monster.rules.cards import BLANK, HEROES, KIND_OF, ROOMS, SPELLS
from odd_solver.boss_monster.rules.chance import CHANCE_STEPS
from odd_solver.boss_monster.rules.table import Table, Task
from odd_solver.tabletop.errors import TooLarge
from odd_solver.tabletop.game import CHANCE
from odd_solver.tabletop.limits import Limit

MAX_POSITIONS: Final = 50_000
_HARD_LIMIT = 2 * MAX_POSITIONS
"""A search that is cut short still tries every choice of the rivals, so that its plan is sure. It gives up here."""
_POSITIONS_AFTER_STOP = 2_000
"""After a stop, the rivals' choices get this many more positions, enough for the longest adventure without plays."""
TAKING_STEPS: Final = ("retrieve", "take-card")

Move = tuple[Action, int]
"""An action and the cards that it costs."""
Moves = Sequence[tuple[Table, Action]]
"""Actions, each with the table on which it is taken."""


@dataclass(slots=True)
class _Node:
    """A position and its moves, the first of which costs no card. `results` has the result for each budget tried."""

    table: Table
    moves: list[Move]
    maximizing: bool
    upper_bound: Score | None = None
    children: dict[int, "_Node"] = field(default_factory=dict)
    results: dict[int, "_Result"] = field(default_factory=dict)


@dataclass(slots=True, frozen=True)
class _Result:
    """The best `score` of a node and the index of its `move`. `needs_budget` says that more cards might do better."""

    score: Score
    move: int = 0
    needs_budget: bool = False


@dataclass(frozen=True)
class Line:
    """The best line that was found. Its `score` is sure to be reached, and is the best possible if `proved`."""

    score: Score
    cost: int
    moves: Moves
    end: Table
    proved: bool


@dataclass
class Search:
    """A search for one seat, within one turn.

    Without `spending`, the seat builds and answers questions, but plays no spell or ability. Once the `limit` is
    reached, the seat tries no further moves. Its `nodes` count positions, and default to `MAX_POSITIONS`. The search
    raises `TooLarge` if it must end before it is sure of any line.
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
        """Return the cheapest of the best lines from a table."""
        self._stopped_at = None
        root = self._get_node(table)
        best, cost, budget = self._solve(root, 0), 0, 0
        with suppress(TooLarge):  # If the search must end here, the best line of a smaller budget is kept.
            while root.results[budget].needs_budget and not self._check_limit():
                budget += 1
                if (result := self._solve(root, budget)).score > best.score:
                    best, cost = result, budget
        *path, (end, _) = self._trace_path(root, cost)
        return Line(best.score, cost, path, end, not self._cut_short)

    def _cannot_beat(self, node: _Node, score: Score) -> bool:
        if not node.moves or node.table.agenda or node.table.declared:
            return False
        if node.upper_bound is None:
            node.upper_bound = self.goal.upper_bound(node.table)
        return node.upper_bound <= score

    def _check_limit(self) -> bool:
        """Return whether the search must be cut short, and remember it if so."""
        full = len(self._nodes) > (self.limit.nodes or MAX_POSITIONS)
        self._cut_short = self._cut_short or full or self.limit.is_reached()
        return self._cut_short

    def _trace_path(self, node: _Node, budget: int) -> Iterator[tuple[Table, Action]]:
        while node.moves:
            index = node.results[budget].move
            action, cost = node.moves[index]
            yield node.table, action
            node, budget = node.children[index], budget - cost
        yield node.table, PASS

    def _solve(self, root: _Node, budget: int) -> _Result:
        """Solve a node for a budget. The first moves are followed in a loop, which keeps the recursion shallow."""
        chain = [root]
        while budget not in chain[-1].results and chain[-1].moves:
            chain.append(self._get_child(chain[-1], 0))
        for node in reversed(chain):
            if budget not in node.results:
                node.results[budget] = (
                    self._find_best_move(node, budget) if node.moves else _Result(self.goal.score(node.table))
                )
        return root.results[budget]

    def _find_best_move(self, node: _Node, budget: int) -> _Result:
        best = node.children[0].results[budget]
        score, move, needs_budget = best.score, 0, best.needs_budget
        for index, (_, cost) in enumerate(node.moves[1:], 1):
            if node.maximizing and (self._cannot_beat(node, score) or (cost <= budget and self._check_limit())):
                break
            if cost > budget:
                needs_budget = True
            elif not (node.maximizing and self._cannot_beat(self._get_child(node, index), score)):
                result = self._solve(self._get_child(node, index), budget - cost)
                needs_budget = needs_budget or result.needs_budget
                if result.score > score if node.maximizing else result.score < score:
                    score, move = result.score, index
        return _Result(score, move, needs_budget and not self._cannot_beat(node, score))

    def _get_child(self, node: _Node, index: int) -> _Node:
        if index not in node.children:
            node.children[index] = self._get_node(engine.apply_action(node.table, node.moves[index][0]))
        return node.children[index]

    def _get_node(self, table: Table) -> _Node:
        if table not in self._nodes:
            self._check_hard_limits()
            ended = table.turn != self.turn or table.phase == "over"
            maximizing = not ended and engine.find_seat_to_move(table) == self.seat
            self._nodes[table] = _Node(table, [] if ended else self._list_moves(table), maximizing)
        return self._nodes[table]

    def _check_hard_limits(self) -> None:
        """Raise `TooLarge` if not even the rivals' choices may be given another position."""
        count = len(self._nodes)
        if self._stopped_at is None and self.limit.is_reached():
            self._stopped_at = count
        if count > _HARD_LIMIT:
            self._cut_short = True
            raise TooLarge(f"the rivals' choices alone lead to more than {_HARD_LIMIT:,} positions this turn")
        if self._stopped_at is not None and count > self._stopped_at + _POSITIONS_AFTER_STOP:
            self._cut_short = True
            raise TooLarge("the search was stopped before it had tried the rivals' choices, so no plan is assured")

    def _list_moves(self, table: Table) -> list[Move]:
        seat = engine.find_seat_to_move(table)
        if table.agenda:
            task = table.agenda[0]
            return [
                (action, 0)
                for action in (_list_chance_results(table, task) if seat == CHANCE else self._list_answers(table, task))
            ]
        if seat != self.seat:
            return [(PASS, 0)]
        moves: list[Move] = []
        for action in windows.list_actions(table, seat):
            if isinstance(action, Cast | Use):
                if self.spending and matters_now(table, seat, action):
                    moves.append((action, count_cost(windows.make_play(table, seat, action))))
            elif not isinstance(action, Wait):
                moves.append((action, 0))
        return moves

    def _list_answers(self, table: Table, task: Task) -> Sequence[Action]:
        answers = engine.list_actions(table)
        if task.player != self.seat and isinstance(answers[-1], Build):
            return [PASS]
        if task.step.startswith("fetch") or (task.step == "seduce-hero" and task.player == self.seat):
            return [answer for answer in answers if _is_surely_available(table, answer)]
        if task.step.startswith((*TAKING_STEPS, "discard")):
            # It makes no difference which unplayable card is picked, so only one of them is tried.
            idle = [answer for answer in answers if isinstance(answer, Choose) and not self._is_playable(table, answer)]
            return [answer for answer in answers if answer not in idle[1:]]
        return answers

    def _is_playable(self, table: Table, answer: Choose) -> bool:
        """Return whether the card that an answer picks could still be played this turn."""
        card = answer.target.card
        if card in SPELLS:
            return self.spending and table.phase != "end"
        again = any(task.step == "extra-room" or "construction-zone" in task.cards for task in table.agenda)
        return card in ROOMS and (table.phase == "build" or again)


def list_own_moves(seat: int, moves: Moves) -> Moves:
    """Return the moves of one seat, without its passes."""
    return tuple(
        (table, action) for table, action in moves if action != PASS and engine.find_seat_to_move(table) == seat
    )


def _list_chance_results(table: Table, task: Task) -> list[Action]:
    """Return the results that chance may give. A card drawn from a deck is always a blank."""
    cards = CHANCE_STEPS[task.step].cards(table, task)
    if task.step.startswith("draw"):
        return [Draw(BLANK[KIND_OF[cards[0]]])]
    return [Draw(card) for card in dict.fromkeys(cards)]


def _is_surely_available(table: Table, answer: Action) -> bool:
    """Return False for a card that is sought in a deck, if it could be among the unknown cards that lie elsewhere."""
    if isinstance(answer, Choose) and answer.target.card in table.hero_deck:
        epic = HEROES[answer.target.card or ""].epic
        return heroes.count_heroes_left(table)[epic] == len(heroes.list_unseen_heroes(table, epic))
    if not isinstance(answer, Choose) or answer.target.pile != "room":
        return True
    return table.room_deck.count(answer.target.card) > hands.count_placeholders(table, "room")
