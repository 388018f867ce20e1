"""Estimates the value of ending the turn on each tile: the best gain on the map, discounted by its distance."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from heapq import heapify, heappop, heappush
from typing import Literal, NamedTuple

from odd_solver.karak.advisor.evaluation import CONCESSION, DISCOVERY, STEP_DISCOUNT, TURN_DISCOUNT, Evaluator
from odd_solver.karak.advisor.fight_values import Payoffs, evaluate_fight
from odd_solver.karak.room import count_placements
from odd_solver.karak.rules.board import Cell, Tile
from odd_solver.karak.rules.components import STRENGTH, Token
from odd_solver.karak.state import State


class Target(NamedTuple):
    """Something that a hero can head for: an open exit of a tile, or what lies on the tile."""

    cell: Cell
    what: Literal["exit", "content"]


Source = tuple[float, Cell, Target]
"""The value of a target to a hero who stands on a cell, followed by that cell and the target."""


class TileValues:
    """Knows the two best targets from each tile, so that one is left if this turn uses up the other.

    `prizes` has the value of beating each monster, `chest` that of unlocking a chest, and `new_room` that of opening a
    room. Chests are searched apart from the other targets, because the turn may win or spend the key that they need.
    """

    def __init__(self, state: State, evaluator: Evaluator) -> None:
        self._state, self._evaluator, self._hero = state, evaluator, state.player
        self.prizes = {monster: evaluator.evaluate_kill(self._hero, monster) for monster in STRENGTH}
        self._evaluate_monsters()
        self.chest = self._evaluate_chest()
        self.new_room = self._evaluate_new_room()
        self._targets = self._propagate(self._list_sources())
        chests = [tile.at for tile in state.board.tiles if tile.token == "chest"]
        self._chest_targets = self._propagate((self.chest, cell, Target(cell, "content")) for cell in chests)
        if self.prizes["dragon"] < 0 and not self.look_up(self._hero.at)[0]:
            self.prizes["dragon"] = CONCESSION  # The hero is losing and has nothing else to gain.
            self._evaluate_monsters()
            self._targets = self._propagate(self._list_sources())
        if not self.look_up(self._hero.at)[0]:
            # The oracle can wait beside a monster that she can only beat with the +1 of a turn's first step.
            self._evaluate_monsters(first_step=True)
            self._targets = self._propagate(self._list_sources())

    def look_up(
        self, cell: Cell, exclude: Target | None = None, key: bool | None = None
    ) -> tuple[float, Target | None]:
        """Return the value of ending the turn on a cell, and the target that gives this value.

        `exclude` is a target that the turn has used up. `key` says whether the hero has a key by then, if that changes.
        """
        targets = self._targets.get(cell, [])
        has_key = "key" in self._hero.items if key is None else key
        if has_key:
            targets = targets + self._chest_targets.get(cell, [])
        value, target = max([pair for pair in targets if pair[1] != exclude], default=(0.0, None))
        return TURN_DISCOUNT * value, target

    def _evaluate_monsters(self, first_step: bool = False) -> None:
        fighter = self._hero.fighter(first_step)
        self._fights = {
            m: evaluate_fight(fighter, m, Payoffs(prize, self._evaluator.bolt)) for m, prize in self.prizes.items()
        }
        # A fight that is not won can be tried again each turn, so its value is a geometric series over the tries.
        self._retry_factors = {
            monster: 1 / (1 - TURN_DISCOUNT * (1 - fight.win)) for monster, fight in self._fights.items()
        }

    def _evaluate_chest(self) -> float:
        """Return what a hero with a key gains by unlocking a chest."""
        holder = self._hero if "key" in self._hero.items else self._hero.gaining("key")
        keyless, evaluate = holder.spending("key"), self._evaluator.evaluate_hero
        ways = keyless.stowings("treasure", self._state.expert)
        return max(evaluate(keyless.gaining("treasure", way.slot, way.leave)) for way in ways) - evaluate(holder)

    def _evaluate_new_room(self) -> float:
        if not self._state.bag:
            return DISCOVERY
        gains: dict[Token, float] = {monster: max(fight.gain, 0.0) for monster, fight in self._fights.items()}
        gains["chest"] = max(self.chest, 0.0) if "key" in self._hero.items else 0.0
        return DISCOVERY + sum(
            gains[token] * share for token, share in compute_token_chances(self._state, gains).items()
        )

    def _list_sources(self) -> Iterator[Source]:
        """Yield each target but the chests, with the cells from which it can be used."""
        board = self._state.board
        for tile in board.tiles:
            content = Target(tile.at, "content")
            if board.open_exits(tile.at):
                yield self.new_room * STEP_DISCOUNT, tile.at, Target(tile.at, "exit")
            if monster := tile.monster:
                gain = self._fights[monster].gain * self._retry_factors[monster] * STEP_DISCOUNT
                yield from ((gain, cell, content) for _, cell in self._list_steps(tile.at))
            elif tile.items or tile.heals:
                yield self._evaluate_best_use(tile), tile.at, content

    def _evaluate_best_use(self, tile: Tile) -> float:
        hero, evaluate = self._hero, self._evaluator.evaluate_hero
        uses = hero.uses(tile, self._state.expert)
        return max((evaluate(hero.using(use)) - evaluate(hero) for use in uses), default=0.0)

    def _list_steps(self, cell: Cell) -> Iterable[tuple[object, Cell]]:
        return self._state.board.steps_from(cell, self._hero.walks_through_walls)

    def _compute_discount(self, cell: Cell) -> float:
        """Return the share of a target's value that is left if the way to it leads through this cell."""
        monster = self._state.board[cell].monster
        if monster is None or self._hero.sneaks:
            return STEP_DISCOUNT
        won = 0.0 if monster == "dragon" else self._fights[monster].win * self._retry_factors[monster]
        return STEP_DISCOUNT * TURN_DISCOUNT * won

    def _propagate(self, sources: Iterable[Source]) -> dict[Cell, list[tuple[float, Target]]]:
        """Run Dijkstra's algorithm outward from all the targets at once, and keep the two best for each tile."""
        best: dict[Cell, list[tuple[float, Target]]] = {}
        heap = [(-gain, cell, target) for gain, cell, target in sources if gain > 1e-9]
        heapify(heap)
        while heap:
            negated, cell, target = heappop(heap)
            kept = best.setdefault(cell, [])
            if len(kept) == 2 or (kept and kept[0][1] == target):
                continue
            kept.append((-negated, target))
            if onward := negated * self._compute_discount(cell):
                for _, other in self._list_steps(cell):
                    if len(best.get(other, ())) < 2:
                        heappush(heap, (onward, other, target))
        return best


def compute_token_chances(state: State, worth: Mapping[Token, float]) -> dict[Token, float]:
    """Return the chance that each token goes into the next room, if the hero places the best one that she draws."""
    bag = Counter(state.bag)
    ways, total = count_placements(bag, sorted(bag, key=lambda token: (-worth[token], token)), state.player.draws)
    return {token: count / total for token, count in ways.items()}
