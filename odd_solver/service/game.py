"""The `game.*` operations: the whole of One Deck Dungeon. The caller holds the state."""

from typing import Annotated, Any

from msgspec import Meta

from odd_solver import advisor
from odd_solver.advisor.advice import MAX_NODES, MAX_SAMPLES, MAX_TOP
from odd_solver.game import GAME, Match, State
from odd_solver.game.actions import Action
from odd_solver.game.display.view import View, build_view
from odd_solver.game.setup import GameSetup, build_state
from odd_solver.tabletop.decoding import Value
from odd_solver.tabletop.limits import Limit
from odd_solver.tabletop.operation import Reply, define_operation
from odd_solver.tabletop.saves import from_data
from odd_solver.tabletop.turns import Choice, StateRequest, Turn, define_turn_operations, make_turn_reply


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


class _Effort(Value, frozen=True, kw_only=True):
    """Null leaves a limit at its default."""

    samples: Annotated[int, Meta(ge=1, le=MAX_SAMPLES)] | None = None
    nodes: Annotated[int, Meta(ge=1, le=MAX_NODES)] | None = None
    time_limit: Annotated[float, Meta(ge=0, le=86_400)] | None = None

    def limits(self) -> dict[str, Any]:
        return {name: value for name in _Effort.__struct_fields__ if (value := getattr(self, name)) is not None}


class AdviseRequest(_Effort, frozen=True, kw_only=True):
    state: State
    top: Annotated[int, Meta(ge=1, le=MAX_TOP)] = 3


class Hint(Choice[Action], frozen=True):
    """`value` is the estimated chance of winning the game after the action."""

    value: float
    reason: str


class AdviseReply(Reply, frozen=True):
    """The best actions first. Among the dice, each is a whole plan, which `game.apply` plays in one move."""

    advice: list[Hint]


class ReviewRequest(_Effort, frozen=True, kw_only=True):
    """`save` is as `game.save` gives it."""

    save: dict[str, Any]


def advise(request: AdviseRequest, limit: Limit) -> AdviseReply:
    """Rank the party's choices by the chance of winning."""
    state = request.state
    ranked = advisor.advise(state, request.top, stop=limit.stop, **request.limits())
    return AdviseReply([Hint(each.action, state.describe(each.action), each.value, each.reason) for each in ranked])


def review(request: ReviewRequest, limit: Limit) -> advisor.Review:
    """Say what each decision of a saved game lost, and how lucky each card and roll was."""
    return advisor.review(from_data(GAME, request.save), stop=limit.stop, **request.limits())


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
    define_operation("game.advise", advise),
    define_operation("game.review", review),
    *define_turn_operations("game", GAME),
]
