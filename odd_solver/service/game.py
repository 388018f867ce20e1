"""The `game.*` operations: the whole of One Deck Dungeon. The caller holds the state."""

from odd_solver.game import GAME, Match, State
from odd_solver.game.actions import Action
from odd_solver.game.setup import GameSetup, build
from odd_solver.render.game_view import View
from odd_solver.render.game_view import view as view_of
from odd_solver.service.operation import Context, Reply, operation
from odd_solver.service.turns import StateRequest, Turn, turn, turn_operations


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


def new(request: NewRequest, context: Context) -> NewReply:
    """Set up a game, at its start or at any point between two turns."""
    match = Match[State, Action].begin(build(request), request.seed)
    now = turn(match)
    return NewReply(now.state, now.to_move, now.actions, now.played, match.start)


def view(request: StateRequest[State], context: Context) -> ViewReply:
    """Spell out all that is needed to draw the table."""
    from odd_solver.render.pictures import position_svg

    state = request.state
    state.validate()
    position = state.position
    return ViewReply(view_of(state), str(position_svg(position)) if position else None)


OPERATIONS = [
    operation("game.new", new),
    operation("game.view", view),
    *turn_operations("game", GAME),
]
