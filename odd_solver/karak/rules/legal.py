"""The legal actions of a table, and the probabilities of those that chance picks."""

from collections.abc import Mapping, Sequence
from fractions import Fraction
from typing import assert_never, get_args

from odd_solver.karak import actions as do
from odd_solver.karak.actions import Action, Move
from odd_solver.karak.rules.board import list_rotations
from odd_solver.karak.rules.components import LOOT, STEPS, TOKENS, Kind, Shape, pick_commonest
from odd_solver.karak.rules.table import Table


def weigh_results(table: Table) -> Mapping[Action, int | Fraction]:
    """Return the results of a chance step, each with a weight in proportion to its probability."""
    match table.turn.phase:
        case "opening":
            return {do.Begin(seat): 1 for seat in range(len(table.players))}
        case "tile":
            return {do.DrawTile(*tile_type): count for tile_type, count in table.board.supply.items()}
        case "token":
            return {do.DrawToken(token): count for token in TOKENS if (count := table.bag.count(token))}
        case "roll":
            return {do.Roll(dice): chance for dice, chance in table.player.fighter().get_roll_chances().items()}
    return {}


def compute_chances(table: Table) -> dict[Action, Fraction]:
    """Return the probability of each result of a chance step, or nothing at any other step."""
    weighted = {} if table.ending else weigh_results(table)
    total = sum(weighted.values())
    return {action: Fraction(weight) / total for action, weight in weighted.items()}


def is_unforeseen_draw(table: Table, action: Action) -> bool:
    """Return whether this is a draw that a real table may bring, whatever mix of tiles and tokens is assumed.

    There is still only one start tile and one dragon, and the dragon is the last token if no other is left.
    """
    match action:
        case do.DrawTile(kind, shape) if table.turn.phase == "tile":
            return kind in get_args(Kind) and kind != "start" and shape in get_args(Shape)
        case do.DrawToken(token) if table.turn.phase == "token":
            return token in TOKENS and token != "dragon" and pick_commonest(table.bag) is not None
    return False


def list_actions(table: Table) -> Sequence[Action]:
    """Return every legal action."""
    if table.ending:
        return []
    turn = table.turn
    match turn.phase:
        case "move":
            return _list_moves(table)
        case "opening" | "tile" | "token" | "roll":
            return list(weigh_results(table))
        case "lay":
            assert turn.tile and turn.toward
            return [do.Lay(exits) for exits in list_rotations(turn.tile.shape, turn.toward)]
        case "choose":
            return [do.Choose(token) for token in TOKENS if token in turn.tokens]
        case "meet":
            return [do.Attack(), do.Sneak()]
        case "fight":
            fighter = table.player.fighter()
            return (
                [*fighter.list_strikes(), do.Reroll()]
                if fighter.rerolls and not turn.rerolled
                else fighter.list_strikes()
            )
        case "loot":
            assert turn.beaten
            return table.player.stowings(LOOT[turn.beaten], table.expert)
        case "curse":
            return [do.Curse(seat) for seat in _list_rivals(table)]
        case "retreat":
            return [do.Heal(), do.End()]
        case "revive":
            return [do.Revive(fountain) for fountain in table.board.fountains]
    assert_never(turn.phase)


def _list_rivals(table: Table) -> list[int]:
    return [seat for seat in range(len(table.players)) if seat != table.turn.seat]


def _list_moves(table: Table) -> list[Move]:
    player, board, turn = table.player, table.board, table.turn
    moves: list[Move] = []
    if turn.steps < STEPS:
        moves += [do.Explore(direction) for direction in board.open_exits(player.at)]
        moves += [do.step_to(*step) for step in board.steps_from(player.at, player.walks_through_walls)]
    if turn.steps == 0 and player.swaps:
        moves += map(do.Swap, _list_rivals(table))
    moves += [use for use in player.uses(table.here, table.expert) if not turn.retreated or use == do.Heal()]
    if "healing_portal" in player.items:
        moves += [do.Cast(seat, fountain) for seat in range(len(table.players)) for fountain in board.fountains]
    return [*moves, do.End()]
