"""An estimate of what ending the turn on each tile is worth: the best gain within reach, discounted by distance."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from heapq import heapify, heappop, heappush
from typing import Literal, NamedTuple

from odd_solver.karak.advisor.evaluation import CONCESSION, DISCOVERY, STEP_DISCOUNT, TURN_DISCOUNT, Prices
from odd_solver.karak.advisor.fight_values import Stakes, bet
from odd_solver.karak.room import placements
from odd_solver.karak.rules.board import Cell, Tile
from odd_solver.karak.rules.components import STRENGTH, Token
from odd_solver.karak.state import State


class Target(NamedTuple):
    """Something to go for: an open exit of a tile, or what lies on it."""

    cell: Cell
    what: Literal["exit", "content"]


Lure = tuple[float, Cell, Target]
"""What a target is worth to a hero who stands on a cell."""


class Outlook:
    """The two best targets from each tile, so that one is left when the turn uses up the other.

    Chests are kept apart, as a turn may win or spend the key. The work is one pass over the map for each of the two.
    """

    def __init__(self, state: State, prices: Prices) -> None:
        self._state, self._prices, self._hero = state, prices, state.player
        self.prizes = {monster: prices.prize(self._hero, monster) for monster in STRENGTH}
        self._appraise_monsters()
        self.chest = self._chest_gain()
        self.new_room = self._new_room_gain()
        self._lures = self._spread(self._sources())
        chests = [tile.at for tile in state.board.tiles if tile.token == "chest"]
        self._chest_lures = self._spread((self.chest, cell, Target(cell, "content")) for cell in chests)
        if self.prizes["dragon"] < 0 and not self.at(self._hero.at)[0]:
            self.prizes["dragon"] = CONCESSION  # The hero is behind, with nothing else in reach.
            self._appraise_monsters()
            self._lures = self._spread(self._sources())
        if not self.at(self._hero.at)[0]:
            self._appraise_monsters(first_step=True)  # The oracle can wait beside a monster that needs her +1.
            self._lures = self._spread(self._sources())

    def at(self, cell: Cell, spent: Target | None = None, key: bool | None = None) -> tuple[float, Target | None]:
        """The worth of ending the turn on a tile, and the target that gives it. `key` overrides the hero's own."""
        lures = self._lures.get(cell, [])
        has_key = "key" in self._hero.items if key is None else key
        if has_key:
            lures = lures + self._chest_lures.get(cell, [])
        worth, target = max([lure for lure in lures if lure[1] != spent], default=(0.0, None))
        return TURN_DISCOUNT * worth, target

    def _appraise_monsters(self, first_step: bool = False) -> None:
        fighter = self._hero.fighter(first_step)
        self._bets = {m: bet(fighter, m, Stakes(prize, self._prices.bolt)) for m, prize in self.prizes.items()}
        # A fight that is not won can be tried again each turn: this sums the discounts of all the tries.
        self._tries = {monster: 1 / (1 - TURN_DISCOUNT * (1 - odds.win)) for monster, odds in self._bets.items()}

    def _chest_gain(self) -> float:
        """What unlocking a chest adds, for the hero as they would be with a key."""
        holder, worth = self._hero if "key" in self._hero.items else self._hero.gaining("key"), self._prices.worth
        ways = holder.spending("key").stowings("treasure", self._state.expert)
        return max(worth(holder.spending("key").gaining("treasure", w.slot, w.leave)) for w in ways) - worth(holder)

    def _new_room_gain(self) -> float:
        if not self._state.bag:
            return DISCOVERY
        gains: dict[Token, float] = {monster: max(odds.gain, 0.0) for monster, odds in self._bets.items()}
        gains["chest"] = max(self.chest, 0.0) if "key" in self._hero.items else 0.0
        return DISCOVERY + sum(gains[token] * share for token, share in shares(self._state, gains).items())

    def _sources(self) -> Iterator[Lure]:
        board = self._state.board
        for tile in board.tiles:
            content = Target(tile.at, "content")
            if board.open_exits(tile.at):
                yield self.new_room * STEP_DISCOUNT, tile.at, Target(tile.at, "exit")
            if monster := tile.monster:
                gain = self._bets[monster].gain * self._tries[monster] * STEP_DISCOUNT
                yield from ((gain, cell, content) for _, cell in self._steps_from(tile.at))
            elif tile.items or tile.heals:
                yield self._best_use(tile), tile.at, content

    def _best_use(self, tile: Tile) -> float:
        hero, worth = self._hero, self._prices.worth
        return max((worth(hero.using(use)) - worth(hero) for use in hero.uses(tile, self._state.expert)), default=0.0)

    def _steps_from(self, cell: Cell) -> Iterable[tuple[object, Cell]]:
        return self._state.board.steps_from(cell, self._hero.walks_through_walls)

    def _passage(self, cell: Cell) -> float:
        """What a gain keeps for lying beyond a tile."""
        monster = self._state.board[cell].monster
        if monster is None or self._hero.sneaks:
            return STEP_DISCOUNT
        won = 0.0 if monster == "dragon" else self._bets[monster].win * self._tries[monster]
        return STEP_DISCOUNT * TURN_DISCOUNT * won

    def _spread(self, sources: Iterable[Lure]) -> dict[Cell, list[tuple[float, Target]]]:
        """Dijkstra's search outward from all the targets at once, keeping two for each tile."""
        best: dict[Cell, list[tuple[float, Target]]] = {}
        heap = [(-gain, cell, target) for gain, cell, target in sources if gain > 1e-9]
        heapify(heap)
        while heap:
            loss, cell, target = heappop(heap)
            kept = best.setdefault(cell, [])
            if len(kept) == 2 or (kept and kept[0][1] == target):
                continue
            kept.append((-loss, target))
            if onward := loss * self._passage(cell):
                for _, other in self._steps_from(cell):
                    if len(best.get(other, ())) < 2:
                        heappush(heap, (onward, other, target))
        return best


def shares(state: State, worth: Mapping[Token, float]) -> dict[Token, float]:
    """The chance that each token goes into the next room, if the hero keeps the best one drawn."""
    bag = Counter(state.bag)
    ways, total = placements(bag, sorted(bag, key=lambda token: (-worth[token], token)), state.player.draws)
    return {token: count / total for token, count in ways.items()}
