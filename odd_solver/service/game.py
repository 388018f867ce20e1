"""The `game.*` operations: the whole of One Deck Dungeon. The caller holds the state."""

from odd_solver.game import GAME, Match, State
from odd_solver.game.actions import Action
from odd_solver.game.display.view import View, build_view
from odd_solver.game.setup import GameSetup, build_state
from odd_solver.tabletop.limits import Limit
from odd_solver.tabletop.operation import Reply, define_operation
from odd_solver.tabletop.turns import StateRequest, Turn, define_turn_operations, make_turn_reply


class NewRequest(GameSetup, frozen=True, kw_only=True):
    """With a `seed`, the first chance steps are played too."""

    seed: int | None = None


class NewReply(Turn[State, Action], frozen=True):
    """`start` is the state before `played`, from which a save or a review begins."""

    start: State


class ViewReply(Reply, frozen=True):
    """`svg` draws the encounter that the party has entered, and is null between encounters."""

    view: View
    svg: str | None


def new(request: NewRequest, limit: Limit) -> NewReply:
    """Set up a game, at its start or at any point between two turns."""
    match = Match[State, Action].begin(build_state(request), request.seed)
    now = make_turn_reply(match)
    return NewReply(now.state, now.to_move, now.actions, now.played, match.start)


def view(request: StateRequest[State], limit: Limit) -> ViewReply:
    """Spell out all that is needed to draw the table."""
    from odd_solver.rules.display.pictures import position_svg

    state = request.state
    state.validate()
    position = state.position
    return ViewReply(build_view(state), str(position_svg(position)) if position else None)


OPERATIONS = [
    define_operation("game.new", new),
    define_operation("game.view", view),
    *define_turn_operations("game", GAME),
]
