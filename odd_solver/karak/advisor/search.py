"""An expectimax search of one turn: the hero picks the steps, and chance picks the tiles, tokens and dice."""

from collections.abc import Iterable, Iterator
from functools import cache
from operator import attrgetter
from typing import Final, NamedTuple

from msgspec.structs import replace

from odd_solver.karak import actions as do
from odd_solver.karak.actions import Action
from odd_solver.karak.advisor import weights
from odd_solver.karak.advisor.evaluation import Evaluator
from odd_solver.karak.advisor.fight_values import FightValue, Payoffs, evaluate_fight
from odd_solver.karak.advisor.gains import Gains
from odd_solver.karak.advisor.tile_values import Target, TileValues
from odd_solver.karak.rules.board import OFFSETS, OPPOSITE, Cell, Direction, find_neighbour, list_rotations
from odd_solver.karak.rules.components import LOOT, POINTS, STEPS, Kind, Monster, Shape, Token
from odd_solver.karak.rules.effects import replace_player
from odd_solver.karak.rules.fighter import Fighter
from odd_solver.karak.rules.player import Player
from odd_solver.karak.rules.turn import Turn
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
    small, a second new tile in one turn is drawn from the same stack and bag as the first, and is laid in open space.
    All that follows the first new tile counts as an estimate.
    """

    def __init__(self, state: State, gains: Gains) -> None:
        self._state, self._board, self._hero, self.gains = state, state.board, state.player, gains
        self.tile_values = TileValues(state, gains)
        self._turn_value = weights.LEAST_TURN_VALUE + weights.TURN_SHARE * self.tile_values.look_up(self._hero.at)[0]
        self._wounds = tuple(self.compute_wound_cost(self._hero, self._hero.health - lost) for lost in range(3))
        self._healing = self.evaluate_change(self._hero.healed())
        self._continue_chance = _compute_continue_chance(self._hero.fighter())
        # The results depend on this state, so each search has caches of its own.
        self._continuations: dict[object, Search] = {}
        self._rivals_tile_values = cache(self._make_rivals_tile_values)
        self.search_from = cache(self._search_from)
        self._evaluate_onward = cache(self._average_over_later_tiles)
        self._evaluate_room = cache(self._average_over_bag)
        self._evaluate_fight = cache(self._average_over_dice)

    def evaluate_change(self, hero: Player) -> float:
        """Return what is gained if the hero's items, treasure and health become those of `hero`."""
        return self.gains.evaluate_hero(hero) - self.compute_wound_cost(self._hero, hero.health)

    def compute_wound_cost(self, hero: Player, health: int) -> float:
        """Return what it costs a hero to go from her present health to this one, through the turns that it loses."""
        if hero.revives:
            return 0.0
        return self._turn_value * (weights.TURNS_LOST[max(health, 0)] - weights.TURNS_LOST[hero.health])

    def evaluate_rivals_place(self, seat: int, cell: Cell) -> float:
        """Return what it is worth to the rival in a seat to start his turn on a cell."""
        return self._rivals_tile_values(seat).look_up(cell)[0]

    def _make_rivals_tile_values(self, seat: int) -> TileValues:
        state = replace(self._state, turn=Turn(seat))
        return TileValues(state, Gains(state, Evaluator(state, sees_threats=False)))

    def continue_after(self, state: State, gain: float) -> "Search":
        """Return the search of the same turn after a cast or a swap, which has led to this state and this gain.

        Actions with the same gain differ only in where heroes land, so one search serves them all.
        """
        key = gain, state.player.items, state.player.health
        if key == (0, self._hero.items, self._hero.health):
            return self
        if key not in self._continuations:
            players = replace_player(state.players, state.turn.seat, replace(state.player, at=self._hero.at))
            moved = replace(state, players=players)
            self._continuations[key] = Search(moved, Gains(moved, self.gains.evaluator))
        return self._continuations[key]

    def evaluate_refuge(self, cell: Cell) -> Refuge:
        return Refuge(self.tile_values.look_up(cell)[0], self._board[cell].heals)

    def _search_from(self, cell: Cell, steps: int, refuge: Refuge) -> Line:
        """Return the best line for the rest of the turn, from a laid tile."""
        return pick_best(self.search_moves(cell, steps, refuge))

    def search_moves(self, cell: Cell, steps: int, refuge: Refuge) -> Iterator[Line]:
        """Yield the best line that starts with each move from a laid tile, except for casts and swaps."""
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
            yield self._average_over_stack(cell, direction, steps + 1, refuge).prepend(do.Explore(direction))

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
        stop_value = self.tile_values.look_up(cell, Target(cell, "content"), key)[0]
        return stop_value + self.gains.evaluate_clearing(cell) - refuge.value

    @staticmethod
    def make_fight_line(monster: Monster, fight: FightValue, stop_value: float) -> Line:
        """Make the line of a fight. `stop_value` is the value of the hero's place, apart from what the fight gains."""
        return Line(fight.gain + stop_value, fight.win * POINTS.get(LOOT[monster], 0))

    def make_payoffs(self, monster: Monster, heals: bool, advantage: float) -> Payoffs:
        """Return the payoffs of a fight. `heals` says that a retreat leads to a fountain.

        `advantage` is how much better the winner's place on the map is than that of a hero who retreats.
        """
        won, not_won, *_ = self.tile_values.payoffs[monster]
        return Payoffs(won, not_won, advantage, self._wounds, (-self._healing,) * 3 if heals else self._wounds)

    def _average_over_dice(self, monster: Monster, first_step: bool, heals: bool, advantage: float) -> FightValue:
        return evaluate_fight(self._hero.fighter(first_step), monster, self.make_payoffs(monster, heals, advantage))

    def _estimate_continuation(self, steps: int) -> float:
        """Return a factor on the value of the hero's place, since the swordsman may move on after a fight."""
        return 1 + self._continue_chance * (1 / weights.TURN_DISCOUNT - 1) * (STEPS - steps) / STEPS

    def _average_over_stack(self, origin: Cell, toward: Direction, steps: int, refuge: Refuge) -> Line:
        """Return the mean value of exploring from a laid tile, over all the tiles in the stack."""
        supply = self._board.supply
        other_targets = self.tile_values.look_up(origin, Target(origin, "exit"))[0]
        values = {
            shape: self._evaluate_shape(origin, toward, steps, other_targets, shape)
            for shape in {shape for _, shape in supply}
        }
        value = points = 0.0
        for (kind, shape), count in supply.items():
            line = self._evaluate_kind(kind, steps, refuge, *values[shape])
            value += count * line.value
            points += count * line.points
        tiles = sum(supply.values())
        return Line(value / tiles, points / tiles)

    def _evaluate_shape(
        self, origin: Cell, toward: Direction, steps: int, other_targets: float, shape: Shape
    ) -> tuple[float, float]:
        """Return two values for a new tile of this shape, turned the best way.

        The first is the value of stopping on it. The second is the value of the better of stopping and moving on.
        `other_targets` is the value of `origin` without its open exits.
        """
        cell, board = find_neighbour(origin, toward), self._board
        ahead = [(way, find_neighbour(cell, way)) for way in _list_possible_exits(shape, toward)]
        leads_on = any(there not in board for _, there in ahead)
        stop_value = max(weights.STEP_DISCOUNT * other_targets, self.tile_values.at_open_exit * leads_on)
        if steps == STEPS:
            return stop_value, stop_value
        refuge, through_walls = Refuge(stop_value, False), self._hero.walks_through_walls
        laid = [
            there for way, there in ahead if there in board and (through_walls or OPPOSITE[way] in board[there].exits)
        ]
        walks = [self.enter(there, steps + 1, refuge).value for there in (origin, *laid)]
        return stop_value, max(stop_value, self._evaluate_onward(steps + 1) * leads_on, *walks)

    def _average_over_later_tiles(self, steps: int) -> float:
        """Return the mean value of exploring again from a tile that this turn would lay."""
        if steps > STEPS or not self._state.bag:
            return 0.0
        stop_value = self.tile_values.at_open_exit
        best_value = max(stop_value, self._evaluate_onward(steps + 1))
        room = self._evaluate_room(steps, Refuge(stop_value, False), stop_value, best_value).value
        return weights.ONWARD_SHARE * (best_value + float(self._board.room_chance) * (room - best_value))

    def _evaluate_kind(self, kind: Kind, steps: int, refuge: Refuge, stop_value: float, best_value: float) -> Line:
        """Return the line for a new tile of this kind, given the two values of its shape from `_evaluate_shape`."""
        if kind == "room":
            return self._evaluate_room(steps, refuge, stop_value, best_value)
        if kind == "fountain":
            return Line(max(best_value, stop_value + self._healing))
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
        chances = self.gains.compute_token_chances({token: line.value for token, line in lines.items()}).items()
        value = sum(lines[token].value * chance for token, chance in chances)
        return Line(weights.DISCOVERY + value, sum(lines[token].points * chance for token, chance in chances))

    def _evaluate_token(self, token: Token, steps: int, refuge: Refuge, stop_value: float, best_value: float) -> Line:
        if token == "chest":
            left = Line(best_value + weights.FOUND_CHEST)
            unlocked = Line(self.gains.chest + stop_value, POINTS["treasure"])
            return pick_best([left, unlocked]) if "key" in self._hero.items else left
        fight = self._evaluate_fight(token, steps == 1, refuge.heals, 0.0)
        # A monster that is not beaten stays next to the hero, and may be the best target of her next turn.
        second_try = max(0.0, weights.TURN_DISCOUNT * self.tile_values.monsters[token] - refuge.value)
        place = (fight.win * stop_value + (1 - fight.win) * refuge.value) * self._estimate_continuation(steps)
        fought = self.make_fight_line(token, fight, place + (1 - fight.win) * second_try)
        return pick_best([fought, Line(best_value + second_try)]) if self._hero.sneaks else fought


@cache
def _list_possible_exits(shape: Shape, toward: Direction) -> tuple[Direction, ...]:
    """Return the directions, other than back, in which some rotation of a new tile has an exit."""
    turned = "".join(list_rotations(shape, toward))
    return tuple(way for way in OFFSETS if way in turned and way != OPPOSITE[toward])


@cache
def _compute_continue_chance(fighter: Fighter) -> float:
    return float(sum(chance for dice, chance in fighter.get_roll_chances().items() if fighter.continues_turn(dice)))
