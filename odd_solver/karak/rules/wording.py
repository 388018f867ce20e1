"""Actions and positions in words."""

from collections import Counter
from collections.abc import Iterator
from typing import assert_never

from odd_solver.karak import actions as do
from odd_solver.karak.actions import Action, Dice
from odd_solver.karak.rules import effects, legal
from odd_solver.karak.rules.board import COMPASS, Cell, Tile, find_neighbour
from odd_solver.karak.rules.components import LOOT, STEPS, STRENGTH, Item, Monster, Slot, Token, format_id
from odd_solver.karak.rules.fighter import Fighter, count_health_lost
from odd_solver.karak.rules.table import Table
from odd_solver.tabletop.display.text import format_count


def format_cell(cell: Cell) -> str:
    return f"({cell[0]}, {cell[1]})"


def format_token(token: Token) -> str:
    """Name a token, with its strength if it is a monster."""
    return token if token == "chest" else f"{format_id(token)} ({STRENGTH[token]})"


def describe_tile(tile: Tile) -> str:
    """Name the most notable thing on a tile, and its cell."""
    if tile.token:
        what = format_token(tile.token)
    else:
        what = " and ".join(map(format_id, dict.fromkeys(tile.items))) or ("fountain" if tile.heals else tile.kind)
    return f"the {what} at {format_cell(tile.at)}"


def describe_fight_choice(action: do.Strike | do.Reroll) -> str:
    """Describe a reroll, or what a strike adds to the dice."""
    if isinstance(action, do.Reroll):
        return "reroll both dice"
    parts = [f"cast {format_count(action.bolts, 'bolt')}"] if action.bolts else []
    return " and ".join(parts + ["sacrifice 1 health"] * action.sacrifice) or "add nothing"


def describe_fight_result(fighter: Fighter, monster: Monster, dice: Dice, strike: do.Strike) -> str:
    """Describe how a strike ends the fight, such as `8 against 7 is a win`."""
    result = fighter.resolve(monster, dice, strike)
    outcome = {"win": "a win", "tie": "a tie", "lose": "a loss"}[result]
    cost = f", for {lost} health" if (lost := count_health_lost(result, strike)) else ""
    return f"{fighter.compute_attack(dice, strike)} against {STRENGTH[monster]} is {outcome}{cost}"


def _describe_stowing(slot: Slot | None, leave: Item | None) -> str:
    return (f" into a {slot} slot" if slot else "") + (f", leaving the {format_id(leave)}" if leave else "")


def _describe_strike(table: Table, strike: do.Strike) -> str:
    assert table.turn.dice
    return describe_fight_result(*table.fight, table.turn.dice, strike)


def _describe_roll(table: Table, roll: do.Roll) -> str:
    rolled = effects.apply_action(table, roll)
    settled = f": {_describe_strike(rolled, do.Strike())}" if len(legal.list_actions(rolled)) == 1 else ""
    return f"roll {roll.dice[0]} and {roll.dice[1]}{settled}"


def describe(table: Table, action: Action) -> str:
    """Say what a legal action does, as an order to the hero whose turn it is."""
    match action:
        case do.Begin(seat):
            return f"the {table.players[seat].hero} goes first"
        case do.DrawTile(kind, shape):
            return f"draw a {format_id(shape)} {kind}"
        case do.DrawToken(token):
            return f"draw the {format_token(token)}"
        case do.Roll():
            return _describe_roll(table, action)
        case do.Walk(direction):
            return (
                f"walk {COMPASS[direction]} to {describe_tile(table.board[find_neighbour(table.player.at, direction)])}"
            )
        case do.Jump(to):
            return f"jump to the portal at {format_cell(to)}"
        case do.Explore(direction):
            return f"explore {COMPASS[direction]}"
        case do.Swap(seat):
            return f"swap places with the {table.players[seat].hero}"
        case do.Cast(seat, to):
            return f"cast a healing portal on the {table.players[seat].hero}, to the fountain at {format_cell(to)}"
        case do.Take(item, leave):
            return f"take the {format_id(item)}{_describe_stowing(None, leave)}"
        case do.Unlock(slot, leave):
            return f"unlock the chest{' and put it' if slot else ''}{_describe_stowing(slot, leave)}"
        case do.Heal():
            return "heal at the fountain"
        case do.End():
            return "end the turn"
        case do.Lay(exits):
            return f"lay it with exits {', '.join(COMPASS[way] for way in exits)}"
        case do.Choose(token):
            return f"place the {format_token(token)}"
        case do.Attack():
            return f"attack the {format_token(table.fight[1])}"
        case do.Sneak():
            return f"sneak past the {format_token(table.fight[1])}"
        case do.Reroll():
            return describe_fight_choice(action)
        case do.Strike():
            return f"{describe_fight_choice(action)}: {_describe_strike(table, action)}"
        case do.Stow(slot, leave):
            assert table.turn.beaten
            loot = LOOT[table.turn.beaten]
            return (
                f"leave the new {format_id(loot)}"
                if leave == loot
                else f"take the {format_id(loot)}{_describe_stowing(slot, leave)}"
            )
        case do.Curse(seat):
            return f"curse the {table.players[seat].hero}"
        case do.Revive(to):
            return f"return at the fountain at {format_cell(to)}"
    assert_never(action)


def describe_consequences(table: Table, action: Action, after: Table) -> Iterator[str]:
    """Yield what an action led to on the table `after` it, as far as `describe` does not say so."""
    for old, new in zip(table.players, after.players, strict=True):
        if isinstance(action, do.Roll | do.Strike):
            won = Counter(new.items) - Counter(old.items)
            yield from (f"takes the {format_id(item)}" for item in won)
            yield from ["takes the treasure"] * (new.points > old.points)
            yield from [f"the {new.hero} is now at {format_cell(new.at)}"] * (new.at != old.at)
        if new.cursed > old.cursed and not isinstance(action, do.Curse):
            yield f"the {new.hero} is cursed"
        if old.health and not new.health:
            yield f"the {new.hero} is out of health"
    for skipped in range(1, after.turn.number - table.turn.number):
        yield f"the {table.players[(table.turn.seat + skipped) % len(table.players)].hero} misses a turn"


def _describe_ending(table: Table) -> str:
    """Say why the game ended, and who won."""
    cause = {
        "dragon": "The dragon is dead.",
        "six_chests": "Six treasures fill an inventory.",
        "closed": "The labyrinth is closed with the dragon unfound.",
    }.get(table.ending or "")
    if cause is None:
        return f"The game stopped in turn {table.turn.number} without a winner."
    names = " and the ".join(table.players[seat].hero for seat in table.winners)
    points = table.players[table.winners[0]].points
    verb = "wins" if len(table.winners) == 1 else "share the win"
    return f"{cause} The {names} {verb} with {format_count(points, 'point')}."


def describe_unfinished_step(table: Table) -> str | None:
    """Say what has been drawn, rolled or won in the current step and is not yet on the map."""
    turn = table.turn
    if turn.toward:
        drawn = f": a {format_id(turn.tile.shape)} {turn.tile.kind}" if turn.tile else ""
        return f"Exploring {COMPASS[turn.toward]}{drawn}"
    if turn.tokens:
        return f"Drawn: the {' and the '.join(map(format_token, turn.tokens))}"
    if turn.phase in ("meet", "roll", "fight"):
        rolled = f", with {turn.dice[0]} and {turn.dice[1]} on the dice" if turn.dice else ""
        return f"Facing the {format_token(table.fight[1])}{rolled}"
    return f"Loot: the {format_id(LOOT[turn.beaten])}" if turn.beaten else None


def describe_status(table: Table) -> str:
    """Say in one line where the game stands."""
    if table.ending:
        return _describe_ending(table)
    left = f"{sum(table.board.supply.values())} tiles and {len(table.bag)} tokens left"
    if table.turn.phase == "opening":
        return f"A new game: {left}"
    return f"Turn {table.turn.number}, the {table.player.hero}: {table.turn.steps} of {STEPS} steps used; {left}"
