"""Messages that say which rule an illegal action breaks."""

from typing import assert_never, get_args

from odd_solver.karak import actions as do
from odd_solver.karak.actions import Action
from odd_solver.karak.rules import legal
from odd_solver.karak.rules.board import COMPASS, OPPOSITE, find_neighbour
from odd_solver.karak.rules.components import STEPS, format_id
from odd_solver.karak.rules.table import Table
from odd_solver.karak.rules.turn import AWAITED, Phase
from odd_solver.tabletop.errors import IllegalStep
from odd_solver.tabletop.names import quote

_ACTIONS_BY_PHASE: dict[Phase, tuple[type, ...]] = {
    "opening": (do.Begin,),
    "move": get_args(do.Move),
    "tile": (do.DrawTile,),
    "lay": (do.Lay,),
    "token": (do.DrawToken,),
    "choose": (do.Choose,),
    "meet": (do.Attack, do.Sneak),
    "roll": (do.Roll,),
    "fight": (do.Strike, do.Reroll),
    "loot": (do.Stow,),
    "curse": (do.Curse,),
    "retreat": (do.Heal, do.End),
    "revive": (do.Revive,),
}


def make_refusal(table: Table, action: Action) -> IllegalStep:
    """Make the error for an action that is not legal. If a numbered ruling forbids it, the error names that ruling."""
    phase = table.turn.phase
    if table.ending:
        return IllegalStep("the game is over")
    if not isinstance(action, Action):
        return IllegalStep(f"{quote(action)} is not an action of Karak")
    if not isinstance(action, _ACTIONS_BY_PHASE[phase]):
        cause = f"'{action.__struct_config__.tag}' is not allowed now: the game awaits {AWAITED[phase]}"
        return IllegalStep(cause, rule="6.8" if isinstance(action, do.Cast) and phase in ("roll", "fight") else None)
    if not 0 <= getattr(action, "seat", 0) < len(table.players):
        return IllegalStep(f"the seats of this game are 0 to {len(table.players) - 1}")
    if isinstance(action, do.Take | do.Unlock) and table.turn.retreated:
        return IllegalStep("nothing is picked up or unlocked on the tile that a hero retreats to", rule="5.10")
    return IllegalStep(_explain_action(table, action))


def _explain_step(table: Table, step: do.Walk | do.Explore | do.Jump) -> str:
    if table.turn.steps == STEPS:
        return f"a turn has at most {STEPS} steps"
    if isinstance(step, do.Jump):
        return "a jump leads from a portal tile to another laid portal tile"
    if step.direction not in COMPASS:
        return f"a direction is N, E, S or W, not {quote(step.direction)}"
    way, laid = COMPASS[step.direction], find_neighbour(table.player.at, step.direction) in table.board
    if isinstance(step, do.Walk):
        if laid:
            return f"a wall is in the way to the {way}: to walk, both tiles need an exit on their shared edge"
        return f"a walk leads to a laid tile, and there is none to the {way}"
    if laid:
        return f"exploring needs an empty cell, and there is a tile to the {way}"
    if not table.board.supply:
        return "there is no exploring once every tile is laid"
    return f"exploring needs an exit, and this tile has none to the {way}"


def _explain_action(table: Table, action: Action) -> str:
    """Name the rule that forbids an action of a kind that the current phase allows."""
    player, here = table.player, table.here
    match action:
        case do.Walk() | do.Explore() | do.Jump():
            return _explain_step(table, action)
        case do.Swap() if not player.swaps:
            return "only the warlock swaps places, and not under the curse"
        case do.Swap():
            return f"a swap takes all {STEPS} steps of the turn, and another hero to swap with"
        case do.Cast() if "healing_portal" not in player.items:
            return f"the {player.hero} has no healing portal to cast"
        case do.Cast():
            return "a healing portal leads to a laid fountain"
        case do.Heal():
            return f"the {player.hero} has nothing to heal" if here.heals else "healing needs a fountain"
        case do.Take(item) if item not in here.items:
            return f"only a loose item on the hero's tile can be picked up, and there is no {format_id(item)} here"
        case do.Unlock() if here.token != "chest":
            return "there is no chest to unlock on this tile"
        case do.Unlock() if "key" not in player.items:
            return "unlocking a chest needs a key"
        case do.DrawTile(kind, shape):
            return f"the stack holds no {format_id(shape)} {kind}"
        case do.DrawToken(token):
            return f"the bag holds no {format_id(token)}{', only the dragon' * (table.bag == ('dragon',))}"
        case do.Lay():
            assert table.turn.toward
            ways = " or ".join(lay.exits for lay in legal.list_actions(table) if isinstance(lay, do.Lay))
            back = COMPASS[OPPOSITE[table.turn.toward]]
            return f"the tile keeps its shape and needs an exit facing back to the {back}: lay it as {ways}"
        case do.Choose():
            return "the oracle places one of the two tokens that she drew"
        case do.Roll(dice) if table.player.power == "swordsman" and 1 in dice:
            return "the swordsman throws each 1 again; give the dice as they finally lie"
        case do.Roll():
            return "a fight has two dice, each from 1 to 6"
        case do.Reroll():
            return "only the warrior rerolls, once in a fight, and not under the curse"
        case do.Strike(sacrifice=True) if do.Strike(sacrifice=True) not in legal.list_actions(table):
            return "only the warlock sacrifices health, and not under the curse"
        case do.Strike():
            return f"a hero casts only the magic bolts in hand, and this one has {table.player.fighter().bolts}"
        case do.Curse():
            return "the curse must go to another player"
        case do.Revive():
            return "the warrior returns at a laid fountain"
        case do.Take() | do.Unlock() | do.Stow():
            return _explain_slots(table)
        case do.Begin() | do.End() | do.Attack() | do.Sneak():  # These are always legal in their own phase.
            return f"the game awaits {AWAITED[table.turn.phase]}"
    assert_never(action)


def _explain_slots(table: Table) -> str:
    treasure = "treasure needs a slot that holds no treasure yet" if table.expert else "treasure needs no slot"
    return f"an item is left behind when, and only when, the slots of its kind are full; {treasure}"
