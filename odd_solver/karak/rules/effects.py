"""What each legal action does."""

from typing import TYPE_CHECKING, assert_never

from msgspec.structs import replace

from odd_solver.karak import actions as do
from odd_solver.karak.actions import Action
from odd_solver.karak.rules.board import Cell, Exits, Tile, beside
from odd_solver.karak.rules.components import LOOT, STEPS, Item, Token, without
from odd_solver.karak.rules.player import Player
from odd_solver.karak.rules.turn import TURN_CAP, Phase, Turn

if TYPE_CHECKING:
    from odd_solver.karak.state import State


def apply(state: "State", action: Action) -> "State":
    """The state after an action that is known to be legal."""
    match action:
        case do.Walk(direction):
            return _step(state, beside(state.player.at, direction))
        case do.Jump(to):
            return _step(state, to)
        case do.Explore(direction):
            return replace(state, turn=replace(state.turn.at("tile"), toward=direction))
        case do.DrawTile():
            return _turn(state, phase="lay", tile=action)
        case do.Lay(exits):
            return _lay(state, exits)
        case do.DrawToken(token):
            return _draw_token(state, token)
        case do.Choose(token):
            return _place_token(state, token)
        case do.Attack():
            return _await(state, "roll")
        case do.Sneak():
            return _await(state, "move")
        case do.Roll(dice):
            return _turn(state, phase="fight", dice=dice)
        case do.Reroll():
            return _turn(state, phase="roll", dice=None, rerolled=True)
        case do.Strike():
            return _strike(state, action)
        case do.Stow():
            return _stow(state, action)
        case do.Curse(victim):
            players = tuple(replace(player, cursed=seat == victim) for seat, player in enumerate(state.players))
            return _after_fight(replace(state, players=players))
        case do.Take() | do.Unlock() | do.Heal():
            return _use(state, action)
        case do.Swap(seat):
            return _swap(state, seat)
        case do.Cast(seat, to):
            return _cast(state, seat, to)
        case do.Revive(to):
            return _next_turn(_seat(state, replace(state.player.healed(), at=to)))
        case do.End():
            return _finish_turn(state)
        case do.Begin(seat):
            return replace(state, turn=Turn(seat))
    assert_never(action)


def _turn(state: "State", **changes: object) -> "State":
    return replace(state, turn=replace(state.turn, **changes))


def _await(state: "State", phase: Phase) -> "State":
    return replace(state, turn=state.turn.at(phase))


def _seat(state: "State", player: Player, seat: int | None = None) -> "State":
    """The state with another `player` in a seat: by default, the seat whose turn it is."""
    index = state.turn.seat if seat is None else seat
    return replace(state, players=(*state.players[:index], player, *state.players[index + 1 :]))


def _here(state: "State", **changes: object) -> "State":
    return replace(state, board=state.board.put(replace(state.here, **changes)))


def _leave(state: "State", item: Item | None) -> "State":
    return _here(state, items=tuple(sorted((*state.here.items, item)))) if item else state


def _move(state: "State", to: Cell) -> "State":
    turn = state.turn
    state = _turn(state, steps=turn.steps + 1, trail=(*turn.trail, state.player.at))
    return _seat(state, replace(state.player, at=to))


def _step(state: "State", to: Cell) -> "State":
    return _arrive(_move(state, to))


def _arrive(state: "State") -> "State":
    if not state.here.monster:
        return _await(state, "move")
    return _await(state, "meet" if state.player.sneaks else "roll")


def _lay(state: "State", exits: Exits) -> "State":
    drawn, toward = state.turn.tile, state.turn.toward
    assert drawn and toward
    tile = Tile(beside(state.player.at, toward), drawn.kind, exits)
    state = _move(replace(state, board=state.board.put(tile)), tile.at)
    return _await(state, "token" if tile.kind == "room" else "move")


def _draw_token(state: "State", token: Token) -> "State":
    tokens, bag = (*state.turn.tokens, token), without(state.bag, token)
    draws_again = bag and len(tokens) < state.player.draws
    return _turn(replace(state, bag=bag), tokens=tokens, phase="token" if draws_again else "choose")


def _place_token(state: "State", token: Token) -> "State":
    returned = without(state.turn.tokens, token)
    return _arrive(_here(replace(state, bag=tuple(sorted(state.bag + returned))), token=token))


def _strike(state: "State", strike: do.Strike) -> "State":
    (fighter, monster), dice = state.fight, state.turn.dice
    assert dice
    result = fighter.result(monster, dice, strike)
    player = state.player.after_strike(result, strike)
    state = _turn(_await(state, "loot"), goes_on=fighter.goes_on(dice))
    if result == "win":
        return _turn(_here(_seat(state, player), token=None), beaten=monster)
    return _after_fight(_turn(_seat(state, replace(player, at=state.refuge)), retreated=True))


def _stow(state: "State", stow: do.Stow) -> "State":
    beaten = state.turn.beaten
    assert beaten
    state = _leave(_seat(state, state.player.gaining(LOOT[beaten], stow.slot, stow.leave)), stow.leave)
    state = _turn(state, beaten=None)
    if beaten == "dragon":
        return replace(_await(state, "move"), ending="dragon")
    return _turn(state, phase="curse") if beaten == "mummy" else _after_fight(state)


def _after_fight(state: "State") -> "State":
    turn, player = state.turn, state.player
    if turn.goes_on and player.health and not player.has_full_hoard:
        return _turn(_await(state, "move"), retreated=turn.retreated)
    if state.here.heals and player.needs_healing:
        return _await(state, "retreat")
    return _finish_turn(state)


def _use(state: "State", use: do.Use) -> "State":
    state = _seat(state, state.player.using(use))
    if isinstance(use, do.Take):
        state = _leave(_here(state, items=without(state.here.items, use.item)), use.leave)
    elif isinstance(use, do.Unlock):
        state = _leave(_here(state, token=None), use.leave)
    return _finish_turn(state)


def _swap(state: "State", seat: int) -> "State":
    warlock, other = state.player, state.players[seat]
    state = _seat(_seat(state, replace(warlock, at=other.at)), replace(other, at=warlock.at), seat)
    return _turn(state, steps=STEPS)


def _cast(state: "State", seat: int, to: Cell) -> "State":
    state = _seat(state, state.player.spending("healing_portal"))
    return _seat(state, replace(state.players[seat].healed(), at=to), seat)


def _finish_turn(state: "State") -> "State":
    if state.player.has_full_hoard:
        return replace(_await(state, "move"), ending="six_chests")
    if not state.player.health and state.player.revives:
        return _await(state, "revive")
    return _next_turn(state)


def is_closed(state: "State") -> bool:
    """Whether the dragon can never be found, as it is in the bag and no exit is open."""
    board = state.board
    return "dragon" in state.bag and not any(board.open_exits(tile.at) for tile in reversed(board.tiles))


def _next_turn(state: "State") -> "State":
    """Pass the turn on. A hero who has fainted spends it getting back 1 health."""
    if is_closed(state):
        return replace(_await(state, "move"), ending="closed")
    if state.turn.number == TURN_CAP:
        return replace(_await(state, "move"), ending="turn_cap")
    state = replace(state, turn=Turn((state.turn.seat + 1) % len(state.players), state.turn.number + 1))
    return state if state.player.health else _next_turn(_seat(state, replace(state.player, health=1)))
