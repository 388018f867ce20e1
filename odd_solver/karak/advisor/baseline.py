"""A simple bot, against which the advisor's strength is measured."""

from collections.abc import Callable, Iterator
from fractions import Fraction
from random import Random
from typing import assert_never

from odd_solver.karak import actions as do
from odd_solver.karak.actions import Action
from odd_solver.karak.fight import compute_odds, rank_options
from odd_solver.karak.rules.board import Tile, find_neighbour
from odd_solver.karak.rules.components import LOOT, WEAPON_BONUS, Monster, Token
from odd_solver.karak.rules.player import Player
from odd_solver.karak.state import State

_MIN_DRAGON_CHANCE = Fraction(1, 4)

Goal = Callable[[Tile], bool]


def play_baseline(state: State, rng: Random) -> Action:
    """Explore the nearest exit, fight whatever is met, open what chests can be opened and heal at 1 health.

    The dragon is attacked once the chance to beat it is 25%, or when nothing else is left to gain.
    """
    legal, turn = state.legal_actions(), state.turn
    match turn.phase:
        case "move":
            return _choose_move(state, rng)
        case "fight" if turn.dice:
            return rank_options(*state.fight, turn.dice, turn.rerolled)[0].action
        case "meet":
            return do.Attack()
        case "retreat":
            return do.Heal()
        case "lay":
            return max(legal, key=lambda lay: (_count_open_exits(state, lay), rng.random()))
        case "choose":
            return do.Choose(max(turn.tokens, key=lambda token: _compute_loot_chance(state.player, token)))
        case "loot":
            return max(legal, key=lambda stow: _rank_inventory(state.apply(stow).players[turn.seat]))
        case "curse":
            return max(legal, key=lambda curse: state.players[curse.seat].points if isinstance(curse, do.Curse) else 0)
        case "fight" | "revive" | "opening" | "tile" | "token" | "roll":
            return rng.choice(legal)
    assert_never(turn.phase)


def _count_open_exits(state: State, lay: Action) -> int:
    assert state.turn.toward
    return len(state.apply(lay).board.open_exits(find_neighbour(state.player.at, state.turn.toward)))


def _compute_loot_chance(player: Player, token: Token) -> Fraction:
    """Return the chance that the hero gains the loot of a token."""
    if token == "chest":
        return Fraction("key" in player.items)
    return compute_odds(player.fighter(), token).win


def _can_beat(player: Player, monster: Monster) -> bool:
    """Return whether the hero has any chance against a monster.

    Against the dragon the oracle's +1 for a first step counts, since after one retreat she starts her next turn beside
    it.
    """
    return compute_odds(player.fighter(first_step=monster == "dragon"), monster).win > 0


def _rank_inventory(player: Player) -> tuple[float, bool, int, bool, int]:
    """Return a sort key that prefers treasure, then a usable key slot, weapons, a key and bolts."""
    weapons = sum(WEAPON_BONUS.get(item, 0) for item in player.items)
    return player.points, "key" not in player.stored, weapons, "key" in player.items, player.items.count("magic_bolt")


def _find_best_use(state: State, tile: Tile) -> do.Use | None:
    """Return the pick-up or unlocking on a tile that leaves the hero best off, if any helps."""
    player = state.player
    best = max(player.uses(tile, state.expert), key=lambda use: _rank_inventory(player.using(use)), default=None)
    return best if best and _rank_inventory(player.using(best)) > _rank_inventory(player) else None


def _has_better_loot(state: State, tile: Tile) -> bool:
    player, monster = state.player, tile.monster
    if monster is None:
        return _find_best_use(state, tile) is not None
    gains = (player.gaining(LOOT[monster], way.slot, way.leave) for way in player.stowings(LOOT[monster], state.expert))
    return monster != "dragon" and any(_rank_inventory(richer) > _rank_inventory(player) for richer in gains)


def _list_goals(state: State) -> Iterator[tuple[Goal, Action | None]]:
    """Yield a test for each kind of tile to head for, the most urgent first, and the action to take on arrival."""
    player, board = state.player, state.board
    if player.health == 1:
        yield (lambda tile: tile.heals), do.Heal()
    if "dragon" not in state.bag and _compute_loot_chance(player, "dragon") >= _MIN_DRAGON_CHANCE:
        yield (lambda tile: tile.token == "dragon"), None
    if "key" in player.items:
        yield (lambda tile: tile.token == "chest"), _find_best_use(state, state.here)
    exit_here = next(map(do.Explore, board.open_exits(player.at)), None)
    yield (lambda tile: tile.token != "dragon" and bool(board.open_exits(tile.at))), exit_here
    yield (lambda tile: _has_better_loot(state, tile)), _find_best_use(state, state.here)
    if player.cursed:
        yield (lambda tile: tile.heals), do.Heal()
    yield (lambda tile: tile.token == "dragon"), None


def _choose_move(state: State, rng: Random) -> Action:
    if state.player.health == 1 and "healing_portal" in state.player.items:
        return do.Cast(state.turn.seat, rng.choice(state.board.fountains))
    for goal, on_arrival in _list_goals(state):
        if action := (on_arrival if goal(state.here) else None) or _find_first_step(state, goal):
            return action if action in state.legal_actions() else do.End()
    return do.End()


def _find_first_step(state: State, goal: Goal) -> Action | None:
    """Return the first step toward the nearest goal, through any monster that the hero can beat but not through the
    dragon.
    """
    player, board = state.player, state.board
    seen = set() if state.here.monster else {player.at}
    queue: list[tuple[Tile, Action | None]] = [(state.here, None)]
    for tile, first in queue:
        for direction, cell in board.steps_from(tile.at, player.walks_through_walls):
            there = board[cell]
            if cell in seen or (there.monster and not _can_beat(player, there.monster)):
                continue
            seen.add(cell)
            step = first or do.step_to(direction, cell)
            if goal(there):
                return step
            if there.token != "dragon":
                queue.append((there, step))
    return None
