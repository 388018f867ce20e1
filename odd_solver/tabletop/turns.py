"""The operations that every game has. They are stateless: the caller holds the state."""

from typing import Any, Generic, Literal

from odd_solver.tabletop.decoding import Value
from odd_solver.tabletop.game import CHANCE, OVER, A, Game, S
from odd_solver.tabletop.limits import Limit
from odd_solver.tabletop.match import Match
from odd_solver.tabletop.operation import Operation, Reply, define_operation
from odd_solver.tabletop.saves import from_data, to_data


class Choice(Reply, Generic[A], frozen=True):
    """An action, and what it does in words."""

    action: A
    text: str


class Turn(Reply, Generic[S, A], frozen=True):
    """A state, whose move it is, the actions open in it, and those that the request played."""

    state: S
    to_move: int | Literal["chance", "over"]
    actions: list[Choice[A]]
    played: list[Choice[A]]


class StateRequest(Value, Generic[S], frozen=True):
    state: S


class ApplyRequest(Value, Generic[S, A], frozen=True):
    """With a `seed`, the chance steps after `action` are played too; send a new seed with each request."""

    state: S
    action: A | None = None
    seed: int | None = None


class SaveRequest(Value, Generic[S, A], frozen=True):
    """A `seed` records that the program deals this game. Without one it is played at a real table."""

    start: S
    log: list[A]
    seed: int | None = None


class Saved(Reply, frozen=True):
    save: dict[str, Any]


class LoadRequest(Value, frozen=True):
    save: dict[str, Any]


class Loaded(Turn[S, A], Generic[S, A], frozen=True):
    """`played` is the log from `start`. If that is less than the save's own log, the `notes` say why."""

    start: S
    seed: int | None
    notes: list[str]


def make_turn_reply(match: Match[S, A]) -> Turn[S, A]:
    """The reply that shows where a match stands."""
    state = match.state
    seat = state.to_move
    return Turn(
        state,
        "chance" if seat == CHANCE else "over" if seat == OVER else seat,
        [Choice(action, state.describe(action)) for action in state.legal_actions()],
        [Choice(action, before.describe(action)) for before, action in match.history()],
    )


def define_turn_operations(prefix: str, game: Game[S, A]) -> list[Operation]:
    """`<prefix>.actions`, `.apply`, `.save` and `.load` for a game."""

    def actions(request: StateRequest[S], limit: Limit) -> Turn[S, A]:
        """Check a state and list its legal actions."""
        return make_turn_reply(Match[S, A].begin(request.state))

    def apply(request: ApplyRequest[S, A], limit: Limit) -> Turn[S, A]:
        """Play an action and, given a seed, the chance steps that follow."""
        match = Match[S, A].begin(request.state)
        if request.action is not None:
            match = match.play(request.action)
        after_chance = Match[S, A].begin(match.state, request.seed)
        return make_turn_reply(Match(request.state, match.log + after_chance.log, after_chance.state))

    def save(request: SaveRequest[S, A], limit: Limit) -> Saved:
        """Make a versioned save from a first state and all that was played since."""
        return Saved(to_data(game, Match[S, A].replay(request.start, request.log, request.seed)))

    def load(request: LoadRequest, limit: Limit) -> Loaded[S, A]:
        """Open a save of any version."""
        match = from_data(game, request.save)
        now = make_turn_reply(match)
        return Loaded(now.state, now.to_move, now.actions, now.played, match.start, match.seed, list(match.notes))

    def specialize(generic: Any, *arguments: Any) -> Any:
        return generic[arguments]

    both = (game.state_type, game.action_type)
    return [
        define_operation(
            f"{prefix}.actions", actions, specialize(StateRequest, game.state_type), specialize(Turn, *both)
        ),
        define_operation(f"{prefix}.apply", apply, specialize(ApplyRequest, *both), specialize(Turn, *both)),
        define_operation(f"{prefix}.save", save, specialize(SaveRequest, *both)),
        define_operation(f"{prefix}.load", load, reply_type=specialize(Loaded, *both)),
    ]
