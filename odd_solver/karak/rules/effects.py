"""What each legal action does."""

from typing import TypeVar, assert_never

from msgspec.structs import replace

from odd_solver.karak import actions as do
from odd_solver.karak.actions import Action
from odd_solver.karak.rules.board import Cell, Exits, Tile, beside
from odd_solver.karak.rules.components import LOOT, STEPS, Item, Token, without
from odd_solver.karak.rules.player import Player
from odd_solver.karak.rules.table import Table
from odd_solver.karak.rules.turn import TURN_CAP, Phase, Turn

T = TypeVar("T", bound=Table)
"""A `Table` or a `State`. Each function returns the same type that it is given."""


def apply(table: T, action: Action) -> T:
    """The state after an action that is known to be legal."""
    match action:
        case do.Walk(direction):
            return _step(table, beside(table.player.at, direction))
        case do.Jump(to):
            return _step(table, to)
        case do.Explore(direction):
            return replace(table, turn=replace(table.turn.at("tile"), toward=direction))
        case do.DrawTile():
            return _turn(table, phase="lay", tile=action)
        case do.Lay(exits):
            return _lay(table, exits)
        case do.DrawToken(token):
            return _draw_token(table, token)
        case do.Choose(token):
            return _place_token(table, token)
        case do.Attack():
            return _await(table, "roll")
        case do.Sneak():
            return _await(table, "move")
        case do.Roll(dice):
            return _turn(table, phase="fight", dice=dice)
        case do.Reroll():
            return _turn(table, phase="roll", dice=None, rerolled=True)
        case do.Strike():
            return _strike(table, action)
        case do.Stow():
            return _stow(table, action)
        case do.Curse(victim):
            players = tuple(replace(player, cursed=seat == victim) for seat, player in enumerate(table.players))
            return _after_fight(replace(table, players=players))
        case do.Take() | do.Unlock() | do.Heal():
            return _use(table, action)
        case do.Swap(seat):
            return _swap(table, seat)
        case do.Cast(seat, to):
            return _cast(table, seat, to)
        case do.Revive(to):
            return _next_turn(_seat(table, replace(table.player.healed(), at=to)))
        case do.End():
            return _finish_turn(table)
        case do.Begin(seat):
            return replace(table, turn=Turn(seat))
    assert_never(action)


def _turn(table: T, **changes: object) -> T:
    return replace(table, turn=replace(table.turn, **changes))


def _await(table: T, phase: Phase) -> T:
    return replace(table, turn=table.turn.at(phase))


def _seat(table: T, player: Player, seat: int | None = None) -> T:
    """The state with another `player` in a seat: by default, the seat whose turn it is."""
    index = table.turn.seat if seat is None else seat
    return replace(table, players=(*table.players[:index], player, *table.players[index + 1 :]))


def _here(table: T, **changes: object) -> T:
    return replace(table, board=table.board.put(replace(table.here, **changes)))


def _leave(table: T, item: Item | None) -> T:
    return _here(table, items=tuple(sorted((*table.here.items, item)))) if item else table


def _move(table: T, to: Cell) -> T:
    turn = table.turn
    table = _turn(table, steps=turn.steps + 1, trail=(*turn.trail, table.player.at))
    return _seat(table, replace(table.player, at=to))


def _step(table: T, to: Cell) -> T:
    return _arrive(_move(table, to))


def _arrive(table: T) -> T:
    if not table.here.monster:
        return _await(table, "move")
    return _await(table, "meet" if table.player.sneaks else "roll")


def _lay(table: T, exits: Exits) -> T:
    drawn, toward = table.turn.tile, table.turn.toward
    assert drawn and toward
    tile = Tile(beside(table.player.at, toward), drawn.kind, exits)
    table = _move(replace(table, board=table.board.put(tile)), tile.at)
    return _await(table, "token" if tile.kind == "room" else "move")


def _draw_token(table: T, token: Token) -> T:
    tokens, bag = (*table.turn.tokens, token), without(table.bag, token)
    draws_again = bag and len(tokens) < table.player.draws
    return _turn(replace(table, bag=bag), tokens=tokens, phase="token" if draws_again else "choose")


def _place_token(table: T, token: Token) -> T:
    returned = without(table.turn.tokens, token)
    return _arrive(_here(replace(table, bag=tuple(sorted(table.bag + returned))), token=token))


def _strike(table: T, strike: do.Strike) -> T:
    (fighter, monster), dice = table.fight, table.turn.dice
    assert dice
    result = fighter.result(monster, dice, strike)
    player = table.player.after_strike(result, strike)
    table = _turn(_await(table, "loot"), goes_on=fighter.goes_on(dice))
    if result == "win":
        return _turn(_here(_seat(table, player), token=None), beaten=monster)
    return _after_fight(_turn(_seat(table, replace(player, at=table.refuge)), retreated=True))


def _stow(table: T, stow: do.Stow) -> T:
    beaten = table.turn.beaten
    assert beaten
    table = _leave(_seat(table, table.player.gaining(LOOT[beaten], stow.slot, stow.leave)), stow.leave)
    table = _turn(table, beaten=None)
    if beaten == "dragon":
        return replace(_await(table, "move"), ending="dragon")
    return _turn(table, phase="curse") if beaten == "mummy" else _after_fight(table)


def _after_fight(table: T) -> T:
    turn, player = table.turn, table.player
    if turn.goes_on and player.health and not player.has_full_hoard:
        return _turn(_await(table, "move"), retreated=turn.retreated)
    if table.here.heals and player.needs_healing:
        return _await(table, "retreat")
    return _finish_turn(table)


def _use(table: T, use: do.Use) -> T:
    table = _seat(table, table.player.using(use))
    match use:
        case do.Take(item, leave):
            table = _leave(_here(table, items=without(table.here.items, item)), leave)
        case do.Unlock(_, leave):
            table = _leave(_here(table, token=None), leave)
        case do.Heal():
            pass
        case _:
            assert_never(use)
    return _finish_turn(table)


def _swap(table: T, seat: int) -> T:
    warlock, other = table.player, table.players[seat]
    table = _seat(_seat(table, replace(warlock, at=other.at)), replace(other, at=warlock.at), seat)
    return _turn(table, steps=STEPS)


def _cast(table: T, seat: int, to: Cell) -> T:
    table = _seat(table, table.player.spending("healing_portal"))
    return _seat(table, replace(table.players[seat].healed(), at=to), seat)


def _finish_turn(table: T) -> T:
    if table.player.has_full_hoard:
        return replace(_await(table, "move"), ending="six_chests")
    if not table.player.health and table.player.revives:
        return _await(table, "revive")
    return _next_turn(table)


def is_closed(table: Table) -> bool:
    """Whether the dragon can never be found, as it is in the bag and no exit is open."""
    board = table.board
    return "dragon" in table.bag and not any(board.open_exits(tile.at) for tile in reversed(board.tiles))


def _next_turn(table: T) -> T:
    """Pass the turn on. A hero who has fainted spends it getting back 1 health."""
    if is_closed(table):
        return replace(_await(table, "move"), ending="closed")
    if table.turn.number == TURN_CAP:
        return replace(_await(table, "move"), ending="turn_cap")
    table = replace(table, turn=Turn((table.turn.seat + 1) % len(table.players), table.turn.number + 1))
    return table if table.player.health else _next_turn(_seat(table, replace(table.player, health=1)))
