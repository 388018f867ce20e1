"""The advisor's operations: `advise` for a described situation, and `game.advise` and `game.review` for a game."""

from typing import Annotated, Any

from msgspec import Meta, structs

from odd_solver import advisor
from odd_solver.advisor.advice import MAX_NODES, MAX_SAMPLES, MAX_TOP
from odd_solver.advisor.caveats import list_caveats
from odd_solver.advisor.consultation import Question, Recommendation, consult, recommend
from odd_solver.advisor.rollouts import MAX_ROLLOUTS
from odd_solver.game import GAME, State
from odd_solver.game.actions import Resolve
from odd_solver.rules.steps import MAX_STEPS
from odd_solver.tabletop.decoding import Value
from odd_solver.tabletop.limits import Limit
from odd_solver.tabletop.operation import Reply, define_operation
from odd_solver.tabletop.saves import from_data

Top = Annotated[int, Meta(ge=1, le=MAX_TOP)]
Samples = Annotated[int, Meta(ge=1, le=MAX_SAMPLES)]
Nodes = Annotated[int, Meta(ge=1, le=MAX_NODES)]
Rollouts = Annotated[int, Meta(ge=0, le=MAX_ROLLOUTS)]
Seconds = Annotated[float, Meta(ge=0, le=86_400)]


class SituationRequest(Question, frozen=True, kw_only=True):
    """A table as a player describes it, in fields or in `text`. `played` are the steps taken since the `roll`."""

    played: Annotated[tuple[dict[str, Any], ...], Meta(max_length=MAX_STEPS)] = ()
    top: Top = 3
    samples: Samples | None = None
    nodes: Nodes | None = None
    time_limit: Seconds | None = None
    rollouts: Rollouts | None = None


class _GameRequest(Value, frozen=True, kw_only=True):
    samples: Samples | None = None
    nodes: Nodes | None = None
    time_limit: Seconds | None = None


class AdviseRequest(_GameRequest, frozen=True, kw_only=True):
    """A game's `state`, in which the party has something to decide."""

    state: State
    top: Top = 3
    rollouts: Rollouts | None = None


class ReviewRequest(_GameRequest, frozen=True, kw_only=True):
    """`save` is as `game.save` gives it."""

    save: dict[str, Any]


class AdviseReply(Reply, frozen=True):
    """The best actions first. With the dice rolled, each is a whole plan, which `game.apply` plays in one move.

    `assumed` has a sentence for each thing that had to be filled in, or that the estimates only roughly allow for.
    """

    advice: list[Recommendation]
    assumed: list[str]


class _EmptyPlan(Resolve, frozen=True, tag="resolve"):
    """A plan without steps. It is written with its empty list, which a `Resolve` leaves out as a default."""

    steps: tuple[()]


def get_search_options(request: SituationRequest | _GameRequest, limit: Limit) -> dict[str, Any]:
    """The limits that a request states, as keyword arguments. One that is null keeps its default."""
    stated = {name: getattr(request, name, None) for name in (*_GameRequest.__struct_fields__, "rollouts")}
    return {name: value for name, value in stated.items() if value is not None} | {"stop": limit.stop}


def advise(request: SituationRequest, limit: Limit) -> AdviseReply:
    """Say what to do at any point of a game, from a description of the table."""
    answer = consult(request, request.top, request.played, **get_search_options(request, limit))
    for index, each in enumerate(answer.advice):
        if isinstance(each.action, Resolve) and not each.action.steps:
            answer.advice[index] = structs.replace(each, action=_EmptyPlan((), each.action.guard))
    return AdviseReply(answer.advice, answer.assumed)


def advise_on_state(request: AdviseRequest, limit: Limit) -> AdviseReply:
    """Rank the party's choices by the chance of winning."""
    advice = recommend(request.state, request.top, **get_search_options(request, limit))
    return AdviseReply(advice, list_caveats(request.state))


def review(request: ReviewRequest, limit: Limit) -> advisor.Review:
    """Say what each decision of a saved game lost, and how lucky each card and roll was."""
    return advisor.review(from_data(GAME, request.save), **get_search_options(request, limit))


OPERATIONS = [
    define_operation("advise", advise),
    define_operation("game.advise", advise_on_state),
    define_operation("game.review", review),
]
