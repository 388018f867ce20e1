"""Actions in words."""

from collections import Counter
from collections.abc import Iterator, Mapping
from typing import TYPE_CHECKING, Final, assert_never

from odd_solver.karak import actions as do
from odd_solver.karak.actions import Action
from odd_solver.karak.fight import verdict
from odd_solver.karak.rules import effects
from odd_solver.karak.rules.board import COMPASS, Cell, Tile, beside
from odd_solver.karak.rules.components import LOOT, STEPS, STRENGTH, Hero, Item, Slot, Token, spoken

if TYPE_CHECKING:
    from odd_solver.karak.state import State

MARKS: Final[Mapping[Hero, str]] = {
    "warrior": "W",
    "thief": "T",
    "wizard": "Z",
    "warlock": "L",
    "swordsman": "S",
    "oracle": "O",
}
"""The letter that stands for each hero on a map."""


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
    parts = [f"cast {action.bolts} bolt{'s' * (action.bolts > 1)}"] if action.bolts else []
    return " and ".join(parts + ["sacrifice 1 health"] * action.sacrifice) or "add nothing"


def _stowed(slot: Slot | None, leave: Item | None) -> str:
    return (f" into a {slot} slot" if slot else "") + (f", leaving the {spoken(leave)}" if leave else "")


def _strike(state: "State", strike: do.Strike) -> str:
    assert state.turn.dice
    return verdict(*state.fight, state.turn.dice, strike)


def _roll(state: "State", roll: do.Roll) -> str:
    rolled = effects.apply(state, roll)
    settled = f": {_strike(rolled, do.Strike())}" if len(rolled.legal_actions()) == 1 else ""
    return f"roll {roll.dice[0]} and {roll.dice[1]}{settled}"


def describe(state: "State", action: Action) -> str:
    """What a legal action does, as an order to the hero whose turn it is."""
    match action:
        case do.Begin(seat):
            return f"the {state.players[seat].hero} goes first"
        case do.DrawTile(kind, shape):
            return f"draw a {spoken(shape)} {kind}"
        case do.DrawToken(token):
            return f"draw the {token_name(token)}"
        case do.Roll():
            return _roll(state, action)
        case do.Walk(direction):
            return f"walk {COMPASS[direction]} to {sight(state.board[beside(state.player.at, direction)])}"
        case do.Jump(to):
            return f"jump to the portal at {place(to)}"
        case do.Explore(direction):
            return f"explore {COMPASS[direction]}"
        case do.Swap(seat):
            return f"swap places with the {state.players[seat].hero}"
        case do.Cast(seat, to):
            return f"cast a healing portal on the {state.players[seat].hero}, to the fountain at {place(to)}"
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
            return f"attack the {token_name(state.fight[1])}"
        case do.Sneak():
            return f"sneak past the {token_name(state.fight[1])}"
        case do.Reroll():
            return fight_choice(action)
        case do.Strike():
            return f"{fight_choice(action)}: {_strike(state, action)}"
        case do.Stow(slot, leave):
            assert state.turn.beaten
            loot = LOOT[state.turn.beaten]
            return (
                f"leave the new {spoken(loot)}" if leave == loot else f"take the {spoken(loot)}{_stowed(slot, leave)}"
            )
        case do.Curse(seat):
            return f"curse the {state.players[seat].hero}"
        case do.Revive(to):
            return f"return at the fountain at {place(to)}"
    assert_never(action)


def aftermath(state: "State", action: Action) -> Iterator[str]:
    """What an action brings about without a further choice, and that `describe` leaves out."""
    after = state.apply(action)
    for old, new in zip(state.players, after.players, strict=True):
        if isinstance(action, do.Roll | do.Strike):
            won = Counter(new.items) - Counter(old.items)
            yield from (f"takes the {spoken(item)}" for item in won)
            yield from ["takes the treasure"] * (new.points > old.points)
            yield from [f"the {new.hero} is now at {place(new.at)}"] * (new.at != old.at)
        if new.cursed > old.cursed and not isinstance(action, do.Curse):
            yield f"the {new.hero} is cursed"
        if old.health and not new.health:
            yield f"the {new.hero} is out of health"
    for skipped in range(1, after.turn.number - state.turn.number):
        yield f"the {state.players[(state.turn.seat + skipped) % len(state.players)].hero} misses a turn"


def _standings(state: "State") -> str:
    """Why the game ended, and who won."""
    cause = {
        "dragon": "The dragon is dead.",
        "six_chests": "Six treasures fill an inventory.",
        "closed": "The labyrinth is closed with the dragon unfound.",
    }.get(state.ending or "")
    if cause is None:
        return f"The game stopped in turn {state.turn.number} without a winner."
    names = " and the ".join(state.players[seat].hero for seat in state.winners)
    points = state.players[state.winners[0]].points
    verb = "wins" if len(state.winners) == 1 else "share the win"
    return f"{cause} The {names} {verb} with {points:g} point{'s' * (points != 1)}."


def under_way(state: "State") -> str | None:
    """What has been drawn, rolled or won in the current step and is not yet on the map."""
    turn = state.turn
    if turn.toward:
        drawn = f": a {spoken(turn.tile.shape)} {turn.tile.kind}" if turn.tile else ""
        return f"Exploring {COMPASS[turn.toward]}{drawn}"
    if turn.tokens:
        return f"Drawn: the {' and the '.join(map(token_name, turn.tokens))}"
    if turn.phase in ("meet", "roll", "fight"):
        rolled = f", with {turn.dice[0]} and {turn.dice[1]} on the dice" if turn.dice else ""
        return f"Facing the {token_name(state.fight[1])}{rolled}"
    return f"Loot: the {spoken(LOOT[turn.beaten])}" if turn.beaten else None


def status(state: "State") -> str:
    """Where the game stands, in one line."""
    if state.ending:
        return _standings(state)
    left = f"{sum(state.board.supply.values())} tiles and {len(state.bag)} tokens left"
    if state.turn.phase == "opening":
        return f"A new game: {left}"
    return f"Turn {state.turn.number}, the {state.player.hero}: {state.turn.steps} of {STEPS} steps used; {left}"
