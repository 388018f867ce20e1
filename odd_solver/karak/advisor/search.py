"""The expectimax over one turn: the hero picks steps, and chance picks tiles, tokens and dice."""

from collections.abc import Iterable, Iterator
from functools import cache
from operator import attrgetter
from typing import Final, NamedTuple

from odd_solver.karak import actions as do
from odd_solver.karak.actions import Action
from odd_solver.karak.advisor.evaluation import DISCOVERY, STEP_DISCOUNT, TURN_DISCOUNT, TURNS_LOST, Prices
from odd_solver.karak.advisor.fight_values import Bet, Stakes, bet
from odd_solver.karak.advisor.tile_values import Outlook, Target, shares
from odd_solver.karak.rules.board import OFFSETS, OPPOSITE, Cell, Direction, beside, rotations
from odd_solver.karak.rules.components import LOOT, POINTS, STEPS, Kind, Monster, Shape, Token
from odd_solver.karak.rules.fighter import Fighter
from odd_solver.karak.rules.player import Player
from odd_solver.karak.state import State

_HASTE: Final = 1 - 1e-6
"""Makes the shorter of two otherwise equal plans the better."""


class Line(NamedTuple):
    """A plan up to its first chance step, its value, and the treasure that it is expected to win."""

    value: float
    points: float = 0.0
    plan: tuple[Action, ...] = ()

    def after(self, action: Action) -> "Line":
        return Line(min(self.value * _HASTE, self.value / _HASTE), self.points, (action, *self.plan))


def best(lines: Iterable[Line]) -> Line:
    return max(lines, key=attrgetter("value"))


class Refuge(NamedTuple):
    """The tile that a fight would throw the hero back to: the worth of ending there, and whether it heals."""

    outlook: float
    heals: bool


class Search:
    """Values for the hero to move, as gains over what that hero has now.

    A fight or the use of a tile ends a line, so along one the hero stays the same. A node is thus only a cell, the
    steps used and the refuge, and the tree folds into a small graph. To keep it so, a second new tile in one turn is
    drawn from the same stack and bag as the first, and all that follows the first counts as an estimate.
    """

    def __init__(self, state: State, prices: Prices) -> None:
        self._state, self._board, self._hero, self.prices = state, state.board, state.player, prices
        self.outlook = Outlook(state, prices)
        self._turn_worth = self.outlook.at(self._hero.at)[0] * (1 - TURN_DISCOUNT) / TURN_DISCOUNT
        self._worth = prices.worth(self._hero)
        self._goes_on = _chance_to_go_on(self._hero.fighter())
        self.stand = cache(self._stand)
        self._explore = cache(self._mean_over_stack)
        self._room = cache(self._mean_over_bag)
        self._bet = cache(self._mean_over_dice)

    def gain(self, hero: Player) -> float:
        """What it is worth to become this hero."""
        return self.prices.worth(hero) - self._worth - self._wound(hero.health)

    def _wound(self, health: int) -> float:
        if self._hero.revives:
            return 0.0
        return self._turn_worth * (TURNS_LOST[max(health, 0)] - TURNS_LOST[self._hero.health])

    def refuge(self, cell: Cell) -> Refuge:
        return Refuge(self.outlook.at(cell)[0], self._board[cell].heals)

    def _stand(self, cell: Cell, used: int, refuge: Refuge) -> Line:
        """The best rest of the turn from a laid tile."""
        return best(self.lines(cell, used, refuge))

    def lines(self, cell: Cell, used: int, refuge: Refuge) -> Iterator[Line]:
        """The best line for each move from a laid tile, but for healing portals."""
        hero, board = self._hero, self._board
        yield Line(self.outlook.at(cell)[0], 0.0, (do.End(),))
        for use in hero.uses(board[cell], self._state.expert):
            after = hero.using(use)
            ahead = self.outlook.at(cell, Target(cell, "content"), "key" in after.items)[0]
            yield Line(self.gain(after) + ahead, after.points - hero.points, (use,))
        if used == STEPS:
            return
        for direction, there in board.steps_from(cell, hero.walks_through_walls):
            yield self.enter(there, used + 1, refuge).after(do.step_to(direction, there))
        for direction in board.open_exits(cell):
            line = self._explore(cell, direction, used + 1, refuge, self.outlook.at(cell, Target(cell, "exit"))[0])
            yield line.after(do.Explore(direction))
        for seat, rival in enumerate(self._state.players if used == 0 and hero.swaps else ()):
            if rival is not hero:
                yield self.stand(rival.at, STEPS, self.refuge(rival.at)).after(do.Swap(seat))

    def enter(self, cell: Cell, used: int, refuge: Refuge) -> Line:
        """The best rest of the turn for a hero who has just stepped onto a laid tile."""
        if not self._board[cell].monster:
            return self.stand(cell, used, self.refuge(cell))
        return best(self.meeting(cell, used, refuge)) if self._hero.sneaks else self.fight(cell, used, refuge)

    def meeting(self, cell: Cell, used: int, refuge: Refuge) -> list[Line]:
        """The thief's two choices on a monster's tile."""
        return [self.fight(cell, used, refuge).after(do.Attack()), self.stand(cell, used, refuge).after(do.Sneak())]

    def fight(self, cell: Cell, used: int, refuge: Refuge) -> Line:
        """The fight with the monster on a laid tile."""
        monster = self._board[cell].monster
        assert monster
        odds = self._bet(monster, used == 1, refuge.heals, self.edge(cell, refuge))
        return self.settled(monster, odds, refuge.outlook * self._second_wind(used))

    def edge(self, cell: Cell, refuge: Refuge) -> float:
        """How much better placed the winner of the fight on a tile is than one who retreats."""
        monster = self._board[cell].monster
        if monster == "dragon":
            return -refuge.outlook
        key = True if monster == "skeleton_turnkey" else None
        return self.outlook.at(cell, Target(cell, "content"), key)[0] - refuge.outlook

    @staticmethod
    def settled(monster: Monster, odds: Bet, ahead: float) -> Line:
        """A fight's bet as a line, for a hero whose outlook is otherwise `ahead`."""
        return Line(odds.gain + ahead, odds.win * POINTS.get(LOOT[monster], 0))

    def stakes(self, monster: Monster, heals: bool, edge: float) -> Stakes:
        """What rides on a fight whose winner is better placed by `edge`, and whose retreat may lead to a fountain."""
        wounds = tuple(self._wound(self._hero.health - lost) for lost in range(3))
        retreat = (-self.gain(self._hero.healed()),) * 3 if heals else wounds
        return Stakes(self.outlook.prizes[monster] + edge, self.prices.bolt, wounds, retreat)

    def _mean_over_dice(self, monster: Monster, first_step: bool, heals: bool, edge: float) -> Bet:
        return bet(self._hero.fighter(first_step), monster, self.stakes(monster, heals, edge))

    def _second_wind(self, used: int) -> float:
        """An estimate, as a factor on the outlook, of the swordsman's chance to go on with the steps left."""
        return 1 + self._goes_on * (1 / TURN_DISCOUNT - 1) * (STEPS - used) / STEPS

    def _mean_over_stack(self, origin: Cell, toward: Direction, used: int, refuge: Refuge, behind: float) -> Line:
        """The mean over the stack of exploring from a tile, from which the other targets are worth `behind`."""
        supply = self._board.supply
        sorts = {(shape, kind == "fountain") for kind, shape in supply}
        prospects = {sort: self._prospect(origin, toward, used, behind, *sort) for sort in sorts}
        value = points = 0.0
        for (kind, shape), count in supply.items():
            line = self._new_tile(kind, used, refuge, *prospects[shape, kind == "fountain"])
            value += count * line.value
            points += count * line.points
        tiles = sum(supply.values())
        return Line(value / tiles, points / tiles)

    def _prospect(
        self, origin: Cell, toward: Direction, used: int, behind: float, shape: Shape, heals: bool
    ) -> tuple[float, float]:
        """On a new tile, turned the best way: the worth of stopping, and of the best of stopping and going on."""
        cell, exits = beside(origin, toward), _possible_exits(shape, toward)
        leads_on = any(beside(cell, way) not in self._board for way in exits)
        ahead = STEP_DISCOUNT * max(behind, TURN_DISCOUNT * self.outlook.new_room * leads_on)
        if used == STEPS:
            return ahead, ahead
        refuge = Refuge(ahead, heals)
        onward = [self._onward(cell, way, used, refuge) for way in exits]
        if origin in self._board:
            onward.append(self.enter(origin, used + 1, refuge).value)
        return ahead, max(ahead, *onward)

    def _onward(self, cell: Cell, way: Direction, used: int, refuge: Refuge) -> float:
        """The value of leaving a tile that this turn would lay."""
        there = beside(cell, way)
        if there not in self._board:
            return self._explore(cell, way, used + 1, refuge, refuge.outlook).value
        passable = self._hero.walks_through_walls or OPPOSITE[way] in self._board[there].exits
        return self.enter(there, used + 1, refuge).value if passable else 0.0

    def _new_tile(self, kind: Kind, used: int, refuge: Refuge, ahead: float, onward: float) -> Line:
        """A tile just laid, where stopping is worth `ahead` and the best of stopping and going on `onward`."""
        if kind == "room":
            return self._room(used, refuge, ahead, onward)
        if kind == "fountain":
            return Line(max(onward, ahead + self.gain(self._hero.healed())))
        if kind == "portal" and used < STEPS:
            return Line(max([onward, *(self.enter(portal, used + 1, refuge).value for portal in self._board.portals)]))
        return Line(onward)

    def new_room(self, cell: Cell, used: int, refuge: Refuge) -> Line:
        """A room that is laid and waits for its token."""
        return self._room(used, refuge, self.outlook.at(cell)[0], self.stand(cell, used, self.refuge(cell)).value)

    def _mean_over_bag(self, used: int, refuge: Refuge, ahead: float, onward: float) -> Line:
        """The mean over the bag of a new room."""
        lines = {token: self._reveal(token, used, refuge, ahead, onward) for token in set(self._state.bag)}
        chances = shares(self._state, {token: line.value for token, line in lines.items()}).items()
        value = sum(lines[token].value * chance for token, chance in chances)
        return Line(DISCOVERY + value, sum(lines[token].points * chance for token, chance in chances))

    def _reveal(self, token: Token, used: int, refuge: Refuge, ahead: float, onward: float) -> Line:
        if token == "chest":
            unlocked = Line(self.outlook.chest + ahead, POINTS["treasure"])
            return best([Line(onward), unlocked]) if "key" in self._hero.items else Line(onward)
        odds = self._bet(token, used == 1, refuge.heals, 0.0)
        placed = odds.win * ahead + (1 - odds.win) * refuge.outlook
        fought = self.settled(token, odds, placed * self._second_wind(used))
        return best([fought, Line(onward)]) if self._hero.sneaks else fought


@cache
def _possible_exits(shape: Shape, toward: Direction) -> tuple[Direction, ...]:
    """The ways on that some rotation of a new tile gives."""
    turned = "".join(rotations(shape, toward))
    return tuple(way for way in OFFSETS if way in turned and way != OPPOSITE[toward])


@cache
def _chance_to_go_on(fighter: Fighter) -> float:
    return float(sum(chance for dice, chance in fighter.rolls().items() if fighter.goes_on(dice)))
