"""The plain player that the advisor is measured against."""

from collections.abc import Callable, Iterator
from fractions import Fraction
from random import Random
from typing import assert_never

from odd_solver.karak import actions as do
from odd_solver.karak.actions import Action
from odd_solver.karak.fight import odds_of, options
from odd_solver.karak.rules.board import Tile, beside
from odd_solver.karak.rules.components import LOOT, WEAPON_BONUS, Monster, Token
from odd_solver.karak.rules.player import Player
from odd_solver.karak.state import State

_BOLD_ENOUGH = Fraction(1, 4)

Goal = Callable[[Tile], bool]


def baseline(state: State, rng: Random) -> Action:
    """Explore the nearest exit, fight whatever is met, open what chests can be opened and heal at 1 health.

    The dragon is attacked once the chance to beat it is 25%, or when nothing else is left to gain.
    """
    legal, turn = state.legal_actions(), state.turn
    match turn.phase:
        case "move":
            return _move(state, rng)
        case "fight" if turn.dice:
            return options(*state.fight, turn.dice, turn.rerolled)[0].action
        case "meet":
            return do.Attack()
        case "retreat":
            return do.Heal()
        case "lay":
            return max(legal, key=lambda lay: (_exits_opened(state, lay), rng.random()))
        case "choose":
            return do.Choose(max(turn.tokens, key=lambda token: _chance(state.player, token)))
        case "loot":
            return max(legal, key=lambda stow: _wealth(state.apply(stow).players[turn.seat]))
        case "curse":
            return max(legal, key=lambda curse: state.players[curse.seat].points if isinstance(curse, do.Curse) else 0)
        case "fight" | "revive" | "opening" | "tile" | "token" | "roll":
            return rng.choice(legal)
    assert_never(turn.phase)


def _exits_opened(state: State, lay: Action) -> int:
    assert state.turn.toward
    return len(state.apply(lay).board.open_exits(beside(state.player.at, state.turn.toward)))


def _chance(player: Player, token: Token) -> Fraction:
    if token == "chest":
        return Fraction("key" in player.items)
    return odds_of(player.fighter(), token).win


def _can_beat(player: Player, monster: Monster) -> bool:
    """The oracle's first step counts against the dragon: thrown back once, she starts her next turn beside it."""
    return odds_of(player.fighter(first_step=monster == "dragon"), monster).win > 0


def _wealth(player: Player) -> tuple[float, bool, int, bool, int]:
    """Orders what a hero may own: treasure, a usable key slot, weapons, a key, bolts."""
    weapons = sum(WEAPON_BONUS.get(item, 0) for item in player.items)
    return player.points, "key" not in player.stored, weapons, "key" in player.items, player.items.count("magic_bolt")


def _best_use(state: State, tile: Tile) -> do.Use | None:
    """The pick-up or unlocking on a tile that leaves the hero best off, if any helps."""
    player = state.player
    best = max(player.uses(tile, state.expert), key=lambda use: _wealth(player.using(use)), default=None)
    return best if best and _wealth(player.using(best)) > _wealth(player) else None


def _has_better_loot(state: State, tile: Tile) -> bool:
    player, monster = state.player, tile.monster
    if monster is None:
        return _best_use(state, tile) is not None
    gains = (player.gaining(LOOT[monster], way.slot, way.leave) for way in player.stowings(LOOT[monster], state.expert))
    return monster != "dragon" and any(_wealth(richer) > _wealth(player) for richer in gains)


def _goals(state: State) -> Iterator[tuple[Goal, Action | None]]:
    """The tiles to head for, the most urgent first, each with what to do if the hero is on one."""
    player, board = state.player, state.board
    if player.health == 1:
        yield (lambda tile: tile.heals), do.Heal()
    if "dragon" not in state.bag and _chance(player, "dragon") >= _BOLD_ENOUGH:
        yield (lambda tile: tile.token == "dragon"), None
    if "key" in player.items:
        yield (lambda tile: tile.token == "chest"), _best_use(state, state.here)
    exit_here = next(map(do.Explore, board.open_exits(player.at)), None)
    yield (lambda tile: tile.token != "dragon" and bool(board.open_exits(tile.at))), exit_here
    yield (lambda tile: _has_better_loot(state, tile)), _best_use(state, state.here)
    if player.cursed:
        yield (lambda tile: tile.heals), do.Heal()
    yield (lambda tile: tile.token == "dragon"), None


def _move(state: State, rng: Random) -> Action:
    if state.player.health == 1 and "healing_portal" in state.player.items:
        return do.Cast(state.turn.seat, rng.choice(state.board.fountains))
    for goal, on_arrival in _goals(state):
        if action := (on_arrival if goal(state.here) else None) or _first_step(state, goal):
            return action if action in state.legal_actions() else do.End()
    return do.End()


def _first_step(state: State, goal: Goal) -> Action | None:
    """The first step toward the nearest goal, through any monster that the hero can beat but not through the dragon."""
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
