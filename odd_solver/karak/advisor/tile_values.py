"""Estimates the value of ending the turn on each tile: the best gain on the map, discounted by its distance."""

from collections.abc import Iterable, Iterator, Mapping
from functools import cached_property
from heapq import heapify, heappop, heappush
from typing import Literal, NamedTuple

from odd_solver.karak.advisor import weights
from odd_solver.karak.advisor.fight_values import FightValue, evaluate_fight
from odd_solver.karak.advisor.gains import Gains
from odd_solver.karak.advisor.weights import STEP_DISCOUNT, TURN_DISCOUNT
from odd_solver.karak.rules.board import Cell, Tile
from odd_solver.karak.rules.components import STEPS, Monster, Token
from odd_solver.karak.state import State


class Target(NamedTuple):
    """Something that a hero can head for: an open exit of a tile, or what lies on the tile."""

    cell: Cell
    what: Literal["exit", "content"]


Source = tuple[float, Cell, Target]
"""The value of a target to a hero who stands on a cell, followed by that cell and the target."""


class TileValues:
    """Knows the two best targets from each tile, so that one is left if this turn uses up the other.

    `payoffs` has the stakes of a fight with each monster, and `monsters` its value from a tile beside it.
    `at_open_exit` is the value of ending the turn on a tile with an open exit. Chests are searched apart from the other
    targets, because the turn may win or spend the key that they need.
    """

    def __init__(self, state: State, gains: Gains) -> None:
        self._state, self._gains, self._hero, self.payoffs = state, gains, state.player, gains.payoffs
        self._has_key, self._through_walls = "key" in self._hero.items, self._hero.walks_through_walls
        self._open_exit = weights.OPEN_EXIT_SHARE * self._evaluate_new_room()
        self.at_open_exit = TURN_DISCOUNT * self._open_exit
        self._find_targets(gains.fights)
        for first_step in (False, True):
            if self.look_up(self._hero.at)[0]:
                break
            # With nothing else to gain, a hero who is losing ends the game. Failing that, the oracle can wait beside a
            # monster that she can only beat with the +1 of a turn's first step.
            dragon, fighter = self.payoffs["dragon"], self._hero.fighter(first_step)
            self.payoffs = self.payoffs | {"dragon": dragon._replace(won=(max(dragon.won[0], weights.CONCESSION),))}
            self._find_targets({each: evaluate_fight(fighter, each, stakes) for each, stakes in self.payoffs.items()})

    def look_up(
        self, cell: Cell, exclude: Target | None = None, key: bool | None = None
    ) -> tuple[float, Target | None]:
        """Return the value of ending the turn on a cell, and the target that gives this value.

        `exclude` is a target that the turn has used up. `key` says whether the hero has a key by then, if that changes.
        """
        targets = self._targets.get(cell, [])
        if self._has_key if key is None else key:
            targets = targets + self._chest_targets.get(cell, [])
        value, target = max([pair for pair in targets if pair[1] != exclude], default=(0.0, None))
        return TURN_DISCOUNT * value, target

    @cached_property
    def _chest_targets(self) -> dict[Cell, list[tuple[float, Target]]]:
        chests = [tile.at for tile in self._state.board.tiles if tile.token == "chest"]
        return self._propagate((self._gains.chest, cell, Target(cell, "content")) for cell in chests)

    def _find_targets(self, fights: Mapping[Monster, FightValue]) -> None:
        self.monsters: dict[Monster, float] = {}
        self._passing_shares: dict[Monster, float] = {}
        for monster, fight in fights.items():
            # A fight that is not won can be tried again each turn, so its value is a geometric series over the tries.
            retries = 1 / (1 - TURN_DISCOUNT * (1 - fight.win))
            self.monsters[monster] = STEP_DISCOUNT * fight.gain * retries
            self._passing_shares[monster] = 0.0 if monster == "dragon" else TURN_DISCOUNT * fight.win * retries
        self._targets = self._propagate(self._list_sources())

    def _evaluate_new_room(self) -> float:
        if not self._state.bag:
            return 0.0
        gains: dict[Token, float] = {monster: max(fight.gain, 0.0) for monster, fight in self._gains.fights.items()}
        gains["chest"] = max(self._gains.chest, 0.0) * self._has_key
        chances = self._gains.compute_token_chances(gains)
        return weights.DISCOVERY + sum(gains[token] * chance for token, chance in chances.items())

    def _list_sources(self) -> Iterator[Source]:
        """Yield each target but the chests, with the cells from which it can be used."""
        board = self._state.board
        for tile in board.tiles:
            if board.open_exits(tile.at):
                yield self._open_exit, tile.at, Target(tile.at, "exit")
            if monster := tile.monster:
                for _, cell in board.steps_from(tile.at, self._through_walls):
                    yield self.monsters[monster], cell, Target(tile.at, "content")
            elif tile.items or tile.heals:
                yield self._evaluate_best_use(tile), tile.at, Target(tile.at, "content")

    def _evaluate_best_use(self, tile: Tile) -> float:
        uses = self._hero.uses(tile, self._state.expert)
        return max((self._gains.evaluate_hero(self._hero.using(use)) for use in uses), default=0.0)

    def _propagate(self, sources: Iterable[Source]) -> dict[Cell, list[tuple[float, Target]]]:
        """Run Dijkstra's algorithm outward from all the targets at once, and keep the two best for each tile.

        Each entry of the heap counts the steps that its way takes in one turn. Exploring and attacking take one.
        """
        board, sneaks = self._state.board, self._hero.sneaks
        best: dict[Cell, list[tuple[float, Target]]] = {}
        heap = [
            (-gain, cell, target, int(target.what == "exit" or target.cell != cell))
            for gain, cell, target in sources
            if gain > 1e-6
        ]
        heapify(heap)
        while heap:
            negated, cell, target, steps = heappop(heap)
            kept = best.setdefault(cell, [])
            if len(kept) == 2 or (kept and kept[0][1] == target):
                continue
            kept.append((-negated, target))
            if not sneaks and (monster := board[cell].monster):
                negated, steps = negated * self._passing_shares[monster], 0
            elif steps == STEPS:
                negated, steps = negated * weights.EXTRA_TURN_DISCOUNT, 0
            for _, other in board.steps_from(cell, self._through_walls) if negated else ():
                found = best.get(other)
                if not found or (len(found) == 1 and found[0][1] != target):
                    heappush(heap, (negated * STEP_DISCOUNT, other, target, steps + 1))
        return best
