"""What each legal action does to the table."""

from typing import TypeVar, assert_never

from msgspec.structs import replace

from odd_solver.karak import actions as do
from odd_solver.karak.actions import Action
from odd_solver.karak.rules.board import Cell, Exits, Tile, find_neighbour
from odd_solver.karak.rules.components import LOOT, STEPS, Item, Token, pick_commonest, remove_one
from odd_solver.karak.rules.player import Player
from odd_solver.karak.rules.table import Table
from odd_solver.karak.rules.turn import TURN_CAP, Phase, Turn

T = TypeVar("T", bound=Table)
"""A `Table` or a `State`. Each function returns the same type that it is given."""


def apply_action(table: T, action: Action) -> T:
    """Return the table after an action that is known to be legal."""
    match action:
        case do.Walk(direction):
            return _take_step(table, find_neighbour(table.player.at, direction))
        case do.Jump(to):
            return _take_step(table, to)
        case do.Explore(direction):
            return replace(table, turn=replace(table.turn.at("tile"), toward=direction))
        case do.DrawTile():
            return _update_turn(table, phase="lay", tile=action)
        case do.Lay(exits):
            return _lay_tile(table, exits)
        case do.DrawToken(token):
            return _draw_token(table, token)
        case do.Choose(token):
            return _place_token(table, token)
        case do.Attack():
            return _start_phase(table, "roll")
        case do.Sneak():
            return _start_phase(table, "move")
        case do.Roll(dice):
            return _update_turn(table, phase="fight", dice=dice)
        case do.Reroll():
            return _update_turn(table, phase="roll", dice=None, rerolled=True)
        case do.Strike():
            return _strike(table, action)
        case do.Stow():
            return _stow(table, action)
        case do.Curse(victim):
            return _finish_fight(replace(table, players=move_curse(table.players, victim)))
        case do.Take() | do.Unlock() | do.Heal():
            return _use_tile(table, action)
        case do.Swap(seat):
            return _swap(table, seat)
        case do.Cast(seat, to):
            return _cast(table, seat, to)
        case do.Revive(to):
            return _pass_turn(_update_player(table, replace(table.player.healed(), at=to)))
        case do.End():
            return _finish_turn(table)
        case do.Begin(seat):
            return replace(table, turn=Turn(seat))
    assert_never(action)


def move_curse(players: tuple[Player, ...], victim: int) -> tuple[Player, ...]:
    """Return the heroes with the curse on the one in the seat `victim`, and on no other."""
    return tuple(replace(player, cursed=seat == victim) for seat, player in enumerate(players))


def replace_player(players: tuple[Player, ...], seat: int, player: Player) -> tuple[Player, ...]:
    """Return the heroes with a changed one in a seat."""
    return (*players[:seat], player, *players[seat + 1 :])


def _update_turn(table: T, **changes: object) -> T:
    return replace(table, turn=replace(table.turn, **changes))


def _start_phase(table: T, phase: Phase) -> T:
    """Move to another phase, and clear the fields of the unfinished step."""
    return replace(table, turn=table.turn.at(phase))


def _update_player(table: T, player: Player, seat: int | None = None) -> T:
    """Put a changed `player` into a seat, by default the one whose turn it is."""
    index = table.turn.seat if seat is None else seat
    return replace(table, players=replace_player(table.players, index, player))


def _update_tile(table: T, **changes: object) -> T:
    return replace(table, board=table.board.put(replace(table.here, **changes)))


def _drop_item(table: T, item: Item | None) -> T:
    return _update_tile(table, items=tuple(sorted((*table.here.items, item)))) if item else table


def _move_hero(table: T, to: Cell) -> T:
    turn = table.turn
    table = _update_turn(table, steps=turn.steps + 1, trail=(*turn.trail, table.player.at))
    return _update_player(table, replace(table.player, at=to))


def _take_step(table: T, to: Cell) -> T:
    return _arrive(_move_hero(table, to))


def _arrive(table: T) -> T:
    """Start the fight with any monster on the hero's new tile. The thief first chooses whether to attack."""
    if not table.here.monster:
        return _start_phase(table, "move")
    return _start_phase(table, "meet" if table.player.sneaks else "roll")


def _lay_tile(table: T, exits: Exits) -> T:
    drawn, toward = table.turn.tile, table.turn.toward
    assert drawn and toward
    tile = Tile(find_neighbour(table.player.at, toward), drawn.kind, exits)
    table = _move_hero(replace(table, board=table.board.put(tile)), tile.at)
    return _start_phase(table, "token" if tile.kind == "room" and table.bag else "move")


def _draw_token(table: T, token: Token) -> T:
    # A token that the bag was not thought to hold takes the place of the commonest one.
    counted = token if token in table.bag else pick_commonest(table.bag)
    assert counted
    tokens, bag = (*table.turn.tokens, token), remove_one(table.bag, counted)
    draws_again = bag and len(tokens) < table.player.draws
    return _update_turn(replace(table, bag=bag), tokens=tokens, phase="token" if draws_again else "choose")


def _place_token(table: T, token: Token) -> T:
    returned = remove_one(table.turn.tokens, token)
    return _arrive(_update_tile(replace(table, bag=tuple(sorted(table.bag + returned))), token=token))


def _strike(table: T, strike: do.Strike) -> T:
    (fighter, monster), dice = table.fight, table.turn.dice
    assert dice
    result = fighter.resolve(monster, dice, strike)
    player = table.player.after_strike(result, strike)
    table = _update_turn(_start_phase(table, "loot"), goes_on=fighter.continues_turn(dice))
    if result == "win":
        return _update_turn(_update_tile(_update_player(table, player), token=None), beaten=monster)
    return _finish_fight(_update_turn(_update_player(table, replace(player, at=table.refuge)), retreated=True))


def _stow(table: T, stow: do.Stow) -> T:
    beaten = table.turn.beaten
    assert beaten
    table = _drop_item(_update_player(table, table.player.gaining(LOOT[beaten], stow.slot, stow.leave)), stow.leave)
    table = _update_turn(table, beaten=None)
    if beaten == "dragon":
        return replace(_start_phase(table, "move"), ending="dragon")
    return _update_turn(table, phase="curse") if beaten == "mummy" else _finish_fight(table)


def _finish_fight(table: T) -> T:
    """Let the swordsman move on after a 6, offer healing on a fountain, or else end the turn."""
    turn, player = table.turn, table.player
    if turn.goes_on and player.health and not player.has_full_hoard:
        return _update_turn(_start_phase(table, "move"), retreated=turn.retreated)
    if table.here.heals and player.needs_healing:
        return _start_phase(table, "retreat")
    return _finish_turn(table)


def _use_tile(table: T, use: do.Use) -> T:
    table = _update_player(table, table.player.using(use))
    match use:
        case do.Take(item, leave):
            table = _drop_item(_update_tile(table, items=remove_one(table.here.items, item)), leave)
        case do.Unlock(_, leave):
            table = _drop_item(_update_tile(table, token=None), leave)
        case do.Heal():
            pass
        case _:
            assert_never(use)
    return _finish_turn(table)


def _swap(table: T, seat: int) -> T:
    warlock, other = table.player, table.players[seat]
    table = _update_player(_update_player(table, replace(warlock, at=other.at)), replace(other, at=warlock.at), seat)
    return _update_turn(table, steps=STEPS)


def _cast(table: T, seat: int, to: Cell) -> T:
    table = _update_player(table, table.player.spending("healing_portal"))
    return _update_player(table, replace(table.players[seat].healed(), at=to), seat)


def _finish_turn(table: T) -> T:
    if table.player.has_full_hoard:
        return replace(_start_phase(table, "move"), ending="six_chests")
    if not table.player.health and table.player.revives:
        return _start_phase(table, "revive")
    return _pass_turn(table)


def is_closed(table: Table) -> bool:
    """Return whether the dragon can never be found, as it is in the bag and no exit is open."""
    board = table.board
    return "dragon" in table.bag and not any(board.open_exits(tile.at) for tile in reversed(board.tiles))


def _pass_turn(table: T) -> T:
    """Start the next seat's turn. A hero who has fainted misses it and regains 1 health."""
    if is_closed(table):
        return replace(_start_phase(table, "move"), ending="closed")
    if table.turn.number == TURN_CAP:
        return replace(_start_phase(table, "move"), ending="turn_cap")
    table = replace(table, turn=Turn((table.turn.seat + 1) % len(table.players), table.turn.number + 1))
    return table if table.player.health else _pass_turn(_update_player(table, replace(table.player, health=1)))
