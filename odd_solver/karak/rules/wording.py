"""Actions in words."""

from collections import Counter
from collections.abc import Iterator
from typing import assert_never

from odd_solver.karak import actions as do
from odd_solver.karak.actions import Action, Dice
from odd_solver.karak.rules import effects, legal
from odd_solver.karak.rules.board import COMPASS, Cell, Tile, beside
from odd_solver.karak.rules.components import LOOT, STEPS, STRENGTH, Item, Monster, Slot, Token, spoken
from odd_solver.karak.rules.fighter import Fighter, health_cost
from odd_solver.karak.rules.table import Table
from odd_solver.tabletop.display.text import format_count


def place(cell: Cell) -> str:
    return f"({cell[0]}, {cell[1]})"


def token_name(token: Token) -> str:
    """A token, with its strength if it has one."""
    return token if token == "chest" else f"{spoken(token)} ({STRENGTH[token]})"


def sight(tile: Tile) -> str:
    """What stands out on a tile, and where it is."""
    if tile.token:
        what = token_name(tile.token)
    else:
        what = " and ".join(map(spoken, dict.fromkeys(tile.items))) or ("fountain" if tile.heals else tile.kind)
    return f"the {what} at {place(tile.at)}"


def fight_choice(action: do.Strike | do.Reroll) -> str:
    """A choice with the dice in view."""
    if isinstance(action, do.Reroll):
        return "reroll both dice"
    parts = [f"cast {format_count(action.bolts, 'bolt')}"] if action.bolts else []
    return " and ".join(parts + ["sacrifice 1 health"] * action.sacrifice) or "add nothing"


def verdict(fighter: Fighter, monster: Monster, dice: Dice, strike: do.Strike) -> str:
    """Describe how a strike ends the fight, such as `8 against 7 is a win`."""
    result = fighter.result(monster, dice, strike)
    outcome = {"win": "a win", "tie": "a tie", "lose": "a loss"}[result]
    cost = f", for {lost} health" if (lost := health_cost(result, strike)) else ""
    return f"{fighter.total(dice, strike)} against {STRENGTH[monster]} is {outcome}{cost}"


def _stowed(slot: Slot | None, leave: Item | None) -> str:
    return (f" into a {slot} slot" if slot else "") + (f", leaving the {spoken(leave)}" if leave else "")


def _strike(table: Table, strike: do.Strike) -> str:
    assert table.turn.dice
    return verdict(*table.fight, table.turn.dice, strike)


def _roll(table: Table, roll: do.Roll) -> str:
    rolled = effects.apply(table, roll)
    settled = f": {_strike(rolled, do.Strike())}" if len(legal.actions(rolled)) == 1 else ""
    return f"roll {roll.dice[0]} and {roll.dice[1]}{settled}"


def describe(table: Table, action: Action) -> str:
    """What a legal action does, as an order to the hero whose turn it is."""
    match action:
        case do.Begin(seat):
            return f"the {table.players[seat].hero} goes first"
        case do.DrawTile(kind, shape):
            return f"draw a {spoken(shape)} {kind}"
        case do.DrawToken(token):
            return f"draw the {token_name(token)}"
        case do.Roll():
            return _roll(table, action)
        case do.Walk(direction):
            return f"walk {COMPASS[direction]} to {sight(table.board[beside(table.player.at, direction)])}"
        case do.Jump(to):
            return f"jump to the portal at {place(to)}"
        case do.Explore(direction):
            return f"explore {COMPASS[direction]}"
        case do.Swap(seat):
            return f"swap places with the {table.players[seat].hero}"
        case do.Cast(seat, to):
            return f"cast a healing portal on the {table.players[seat].hero}, to the fountain at {place(to)}"
        case do.Take(item, leave):
            return f"take the {spoken(item)}{_stowed(None, leave)}"
        case do.Unlock(slot, leave):
            return f"unlock the chest{' and put it' if slot else ''}{_stowed(slot, leave)}"
        case do.Heal():
            return "heal at the fountain"
        case do.End():
            return "end the turn"
        case do.Lay(exits):
            return f"lay it with exits {', '.join(COMPASS[way] for way in exits)}"
        case do.Choose(token):
            return f"place the {token_name(token)}"
        case do.Attack():
            return f"attack the {token_name(table.fight[1])}"
        case do.Sneak():
            return f"sneak past the {token_name(table.fight[1])}"
        case do.Reroll():
            return fight_choice(action)
        case do.Strike():
            return f"{fight_choice(action)}: {_strike(table, action)}"
        case do.Stow(slot, leave):
            assert table.turn.beaten
            loot = LOOT[table.turn.beaten]
            return (
                f"leave the new {spoken(loot)}" if leave == loot else f"take the {spoken(loot)}{_stowed(slot, leave)}"
            )
        case do.Curse(seat):
            return f"curse the {table.players[seat].hero}"
        case do.Revive(to):
            return f"return at the fountain at {place(to)}"
    assert_never(action)


def aftermath(table: Table, action: Action, after: Table) -> Iterator[str]:
    """What an action brings about without a further choice, and that `describe` leaves out."""
    for old, new in zip(table.players, after.players, strict=True):
        if isinstance(action, do.Roll | do.Strike):
            won = Counter(new.items) - Counter(old.items)
            yield from (f"takes the {spoken(item)}" for item in won)
            yield from ["takes the treasure"] * (new.points > old.points)
            yield from [f"the {new.hero} is now at {place(new.at)}"] * (new.at != old.at)
        if new.cursed > old.cursed and not isinstance(action, do.Curse):
            yield f"the {new.hero} is cursed"
        if old.health and not new.health:
            yield f"the {new.hero} is out of health"
    for skipped in range(1, after.turn.number - table.turn.number):
        yield f"the {table.players[(table.turn.seat + skipped) % len(table.players)].hero} misses a turn"


def _standings(table: Table) -> str:
    """Why the game ended, and who won."""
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


def under_way(table: Table) -> str | None:
    """What has been drawn, rolled or won in the current step and is not yet on the map."""
    turn = table.turn
    if turn.toward:
        drawn = f": a {spoken(turn.tile.shape)} {turn.tile.kind}" if turn.tile else ""
        return f"Exploring {COMPASS[turn.toward]}{drawn}"
    if turn.tokens:
        return f"Drawn: the {' and the '.join(map(token_name, turn.tokens))}"
    if turn.phase in ("meet", "roll", "fight"):
        rolled = f", with {turn.dice[0]} and {turn.dice[1]} on the dice" if turn.dice else ""
        return f"Facing the {token_name(table.fight[1])}{rolled}"
    return f"Loot: the {spoken(LOOT[turn.beaten])}" if turn.beaten else None


def status(table: Table) -> str:
    """Where the game stands, in one line."""
    if table.ending:
        return _standings(table)
    left = f"{sum(table.board.supply.values())} tiles and {len(table.bag)} tokens left"
    if table.turn.phase == "opening":
        return f"A new game: {left}"
    return f"Turn {table.turn.number}, the {table.player.hero}: {table.turn.steps} of {STEPS} steps used; {left}"
