"""An expectimax search of one turn: the hero picks the steps, and chance picks the tiles, tokens and dice."""

from collections.abc import Iterable, Iterator
from functools import cache
from operator import attrgetter
from typing import Final, NamedTuple

from odd_solver.karak import actions as do
from odd_solver.karak.actions import Action
from odd_solver.karak.advisor.evaluation import DISCOVERY, STEP_DISCOUNT, TURN_DISCOUNT, TURNS_LOST, Evaluator
from odd_solver.karak.advisor.fight_values import FightValue, Payoffs, evaluate_fight
from odd_solver.karak.advisor.tile_values import Target, TileValues, compute_token_chances
from odd_solver.karak.rules.board import OFFSETS, OPPOSITE, Cell, Direction, find_neighbour, list_rotations
from odd_solver.karak.rules.components import LOOT, POINTS, STEPS, Kind, Monster, Shape, Token
from odd_solver.karak.rules.fighter import Fighter
from odd_solver.karak.rules.player import Player
from odd_solver.karak.state import State

_LENGTH_PENALTY: Final = 1 - 1e-6
"""Each action shrinks a line's value by this factor, so that the shorter of two equal plans is the better."""


class Line(NamedTuple):
    """A `plan` up to its first chance step, with its `value` and the `points` of treasure that it expects to win."""

    value: float
    points: float = 0.0
    plan: tuple[Action, ...] = ()

    def prepend(self, action: Action) -> "Line":
        """Return this line with one more action at its start."""
        return Line(min(self.value * _LENGTH_PENALTY, self.value / _LENGTH_PENALTY), self.points, (action, *self.plan))


def pick_best(lines: Iterable[Line]) -> Line:
    return max(lines, key=attrgetter("value"))


class Refuge(NamedTuple):
    """The tile that the hero would retreat to: the `value` of ending the turn there, and whether it `heals`."""

    value: float
    heals: bool


class Search:
    """Searches the turn of the hero to move. Every value is a gain over what that hero has now.

    A fight or the use of a tile ends a line, so the hero's health and items do not change along one. A node is
    therefore just a cell, the steps used and the refuge, and many lines share their nodes. To keep the nodes that
    small, a second new tile in one turn is drawn from the same stack and bag as the first, and all that follows the
    first new tile counts as an estimate.
    """

    def __init__(self, state: State, evaluator: Evaluator) -> None:
        self._state, self._board, self._hero, self.evaluator = state, state.board, state.player, evaluator
        self.tile_values = TileValues(state, evaluator)
        self._turn_value = self.tile_values.look_up(self._hero.at)[0] * (1 - TURN_DISCOUNT) / TURN_DISCOUNT
        self._hero_value = evaluator.evaluate_hero(self._hero)
        self._continue_chance = _compute_continue_chance(self._hero.fighter())
        # The results depend on this state, so each search has caches of its own.
        self.search_from = cache(self._search_from)
        self._evaluate_exploring = cache(self._average_over_stack)
        self._evaluate_room = cache(self._average_over_bag)
        self._evaluate_fight = cache(self._average_over_dice)

    def evaluate_change(self, hero: Player) -> float:
        """Return what is gained if the hero's items, treasure and health become those of `hero`."""
        return self.evaluator.evaluate_hero(hero) - self._hero_value - self._compute_wound_cost(hero.health)

    def _compute_wound_cost(self, health: int) -> float:
        """Return the cost of going from the hero's present health to this one, through the turns that it loses."""
        if self._hero.revives:
            return 0.0
        return self._turn_value * (TURNS_LOST[max(health, 0)] - TURNS_LOST[self._hero.health])

    def evaluate_refuge(self, cell: Cell) -> Refuge:
        return Refuge(self.tile_values.look_up(cell)[0], self._board[cell].heals)

    def _search_from(self, cell: Cell, steps: int, refuge: Refuge) -> Line:
        """Return the best line for the rest of the turn, from a laid tile."""
        return pick_best(self.search_moves(cell, steps, refuge))

    def search_moves(self, cell: Cell, steps: int, refuge: Refuge) -> Iterator[Line]:
        """Yield the best line that starts with each move from a laid tile, except for casts of a healing portal."""
        hero, board = self._hero, self._board
        yield Line(self.tile_values.look_up(cell)[0], 0.0, (do.End(),))
        for use in hero.uses(board[cell], self._state.expert):
            after = hero.using(use)
            stop_value = self.tile_values.look_up(cell, Target(cell, "content"), "key" in after.items)[0]
            yield Line(self.evaluate_change(after) + stop_value, after.points - hero.points, (use,))
        if steps == STEPS:
            return
        for direction, there in board.steps_from(cell, hero.walks_through_walls):
            yield self.enter(there, steps + 1, refuge).prepend(do.step_to(direction, there))
        for direction in board.open_exits(cell):
            other_targets = self.tile_values.look_up(cell, Target(cell, "exit"))[0]
            line = self._evaluate_exploring(cell, direction, steps + 1, refuge, other_targets)
            yield line.prepend(do.Explore(direction))
        for seat, rival in enumerate(self._state.players if steps == 0 and hero.swaps else ()):
            if rival is not hero:
                yield self.search_from(rival.at, STEPS, self.evaluate_refuge(rival.at)).prepend(do.Swap(seat))

    def enter(self, cell: Cell, steps: int, refuge: Refuge) -> Line:
        """Return the best rest of the turn for a hero who has just stepped onto a laid tile."""
        if not self._board[cell].monster:
            return self.search_from(cell, steps, self.evaluate_refuge(cell))
        if self._hero.sneaks:
            return pick_best(self.search_meeting(cell, steps, refuge))
        return self._fight(cell, steps, refuge)

    def search_meeting(self, cell: Cell, steps: int, refuge: Refuge) -> list[Line]:
        """Return the lines of the thief's two choices on a monster's tile, which are to attack and to sneak."""
        return [
            self._fight(cell, steps, refuge).prepend(do.Attack()),
            self.search_from(cell, steps, refuge).prepend(do.Sneak()),
        ]

    def _fight(self, cell: Cell, steps: int, refuge: Refuge) -> Line:
        """Return the line that fights the monster on a laid tile."""
        monster = self._board[cell].monster
        assert monster
        fight = self._evaluate_fight(monster, steps == 1, refuge.heals, self.compute_advantage(cell, refuge))
        return self.make_fight_line(monster, fight, refuge.value * self._estimate_continuation(steps))

    def compute_advantage(self, cell: Cell, refuge: Refuge) -> float:
        """Return how much more it is worth to end the turn on a monster's tile, after a win, than on the refuge."""
        monster = self._board[cell].monster
        if monster == "dragon":
            return -refuge.value
        key = True if monster == "skeleton_turnkey" else None
        return self.tile_values.look_up(cell, Target(cell, "content"), key)[0] - refuge.value

    @staticmethod
    def make_fight_line(monster: Monster, fight: FightValue, stop_value: float) -> Line:
        """Make the line of a fight. `stop_value` is the value of the hero's place, apart from what the fight gains."""
        return Line(fight.gain + stop_value, fight.win * POINTS.get(LOOT[monster], 0))

    def make_payoffs(self, monster: Monster, heals: bool, advantage: float) -> Payoffs:
        """Return the payoffs of a fight. `heals` says that a retreat leads to a fountain.

        `advantage` is how much better the winner's place on the map is than that of a hero who retreats.
        """
        wounds = tuple(self._compute_wound_cost(self._hero.health - lost) for lost in range(3))
        retreat = (-self.evaluate_change(self._hero.healed()),) * 3 if heals else wounds
        return Payoffs(self.tile_values.prizes[monster] + advantage, self.evaluator.bolt, wounds, retreat)

    def _average_over_dice(self, monster: Monster, first_step: bool, heals: bool, advantage: float) -> FightValue:
        return evaluate_fight(self._hero.fighter(first_step), monster, self.make_payoffs(monster, heals, advantage))

    def _estimate_continuation(self, steps: int) -> float:
        """Return a factor on the value of the hero's place, since the swordsman may move on after a fight."""
        return 1 + self._continue_chance * (1 / TURN_DISCOUNT - 1) * (STEPS - steps) / STEPS

    def _average_over_stack(
        self, origin: Cell, toward: Direction, steps: int, refuge: Refuge, other_targets: float
    ) -> Line:
        """Return the mean value of exploring from `origin`, over all the tiles in the stack.

        `other_targets` is the value of `origin` without its open exits.
        """
        supply = self._board.supply
        types = {(shape, kind == "fountain") for kind, shape in supply}
        values = {
            tile_type: self._evaluate_shape(origin, toward, steps, other_targets, *tile_type) for tile_type in types
        }
        value = points = 0.0
        for (kind, shape), count in supply.items():
            line = self._evaluate_kind(kind, steps, refuge, *values[shape, kind == "fountain"])
            value += count * line.value
            points += count * line.points
        tiles = sum(supply.values())
        return Line(value / tiles, points / tiles)

    def _evaluate_shape(
        self, origin: Cell, toward: Direction, steps: int, other_targets: float, shape: Shape, heals: bool
    ) -> tuple[float, float]:
        """Return two values for a new tile of this shape, turned the best way.

        The first is the value of stopping on it. The second is the value of the better of stopping and moving on.
        """
        cell, exits = find_neighbour(origin, toward), _list_possible_exits(shape, toward)
        leads_on = any(find_neighbour(cell, way) not in self._board for way in exits)
        stop_value = STEP_DISCOUNT * max(other_targets, TURN_DISCOUNT * self.tile_values.new_room * leads_on)
        if steps == STEPS:
            return stop_value, stop_value
        refuge = Refuge(stop_value, heals)
        moves = [self._evaluate_exit(cell, way, steps, refuge) for way in exits]
        if origin in self._board:
            moves.append(self.enter(origin, steps + 1, refuge).value)
        return stop_value, max(stop_value, *moves)

    def _evaluate_exit(self, cell: Cell, way: Direction, steps: int, refuge: Refuge) -> float:
        """Return the value of leaving, in one direction, a tile that this turn would lay."""
        there = find_neighbour(cell, way)
        if there not in self._board:
            return self._evaluate_exploring(cell, way, steps + 1, refuge, refuge.value).value
        passable = self._hero.walks_through_walls or OPPOSITE[way] in self._board[there].exits
        return self.enter(there, steps + 1, refuge).value if passable else 0.0

    def _evaluate_kind(self, kind: Kind, steps: int, refuge: Refuge, stop_value: float, best_value: float) -> Line:
        """Return the line for a new tile of this kind, given the two values of its shape from `_evaluate_shape`."""
        if kind == "room":
            return self._evaluate_room(steps, refuge, stop_value, best_value)
        if kind == "fountain":
            return Line(max(best_value, stop_value + self.evaluate_change(self._hero.healed())))
        if kind == "portal" and steps < STEPS:
            jumps = [self.enter(portal, steps + 1, refuge).value for portal in self._board.portals]
            return Line(max([best_value, *jumps]))
        return Line(best_value)

    def evaluate_new_room(self, cell: Cell, steps: int, refuge: Refuge) -> Line:
        """Return the line for a room that has been laid and waits for its token."""
        best_value = self.search_from(cell, steps, self.evaluate_refuge(cell)).value
        return self._evaluate_room(steps, refuge, self.tile_values.look_up(cell)[0], best_value)

    def _average_over_bag(self, steps: int, refuge: Refuge, stop_value: float, best_value: float) -> Line:
        """Return the mean value of a new room, over all the tokens in the bag."""
        lines = {
            token: self._evaluate_token(token, steps, refuge, stop_value, best_value) for token in set(self._state.bag)
        }
        chances = compute_token_chances(self._state, {token: line.value for token, line in lines.items()}).items()
        value = sum(lines[token].value * chance for token, chance in chances)
        return Line(DISCOVERY + value, sum(lines[token].points * chance for token, chance in chances))

    def _evaluate_token(self, token: Token, steps: int, refuge: Refuge, stop_value: float, best_value: float) -> Line:
        if token == "chest":
            unlocked = Line(self.tile_values.chest + stop_value, POINTS["treasure"])
            return pick_best([Line(best_value), unlocked]) if "key" in self._hero.items else Line(best_value)
        fight = self._evaluate_fight(token, steps == 1, refuge.heals, 0.0)
        position_value = fight.win * stop_value + (1 - fight.win) * refuge.value
        fought = self.make_fight_line(token, fight, position_value * self._estimate_continuation(steps))
        return pick_best([fought, Line(best_value)]) if self._hero.sneaks else fought


@cache
def _list_possible_exits(shape: Shape, toward: Direction) -> tuple[Direction, ...]:
    """Return the directions, other than back, in which some rotation of a new tile has an exit."""
    turned = "".join(list_rotations(shape, toward))
    return tuple(way for way in OFFSETS if way in turned and way != OPPOSITE[toward])


@cache
def _compute_continue_chance(fighter: Fighter) -> float:
    return float(sum(chance for dice, chance in fighter.get_roll_chances().items() if fighter.continues_turn(dice)))
