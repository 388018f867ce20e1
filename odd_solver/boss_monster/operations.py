"""The `boss_monster.*` operations of the JSON service."""

from collections.abc import Callable
from typing import Annotated, TypeVar

from msgspec import UNSET, Meta, Struct, UnsetType
from msgspec.structs import asdict

from odd_solver import boss_monster
from odd_solver.boss_monster import GAME, Action, State
from odd_solver.boss_monster.advice.exact import Forced, Forecast, Plan, Verdict
from odd_solver.boss_monster.advice.odds import HeroOdds
from odd_solver.boss_monster.advice.ranking import MAX_SAMPLES, SAMPLES
from odd_solver.boss_monster.positions.fields import Position
from odd_solver.boss_monster.positions.reading import interpret_position, read_field
from odd_solver.boss_monster.rules.actions import MAX_PLAYERS, MIN_PLAYERS, Card, Seat
from odd_solver.tabletop.decoding import Value
from odd_solver.tabletop.errors import BadRequest
from odd_solver.tabletop.game import Advice
from odd_solver.tabletop.limits import Limit
from odd_solver.tabletop.match import Match
from odd_solver.tabletop.operation import Reply, define_operation
from odd_solver.tabletop.positions import Reading
from odd_solver.tabletop.turns import Turn, define_turn_operations, make_turn_reply

_Names = Annotated[tuple[Card, ...], Meta(max_length=10)]
_Seed = Annotated[int, Meta(ge=-(2**63), le=2**63 - 1)]
_Assumed = Annotated[tuple[str, ...], Meta(description="What the position left open and was assumed, if anything.")]
R = TypeVar("R")


class NewGameRequest(Value, frozen=True):
    """With a `seed`, cards are dealt up to the first decision; without, the caller supplies each."""

    players: Annotated[int, Meta(ge=MIN_PLAYERS, le=MAX_PLAYERS)] = MIN_PLAYERS
    bosses: _Names = ()
    variants: _Names = ()
    seed: _Seed | None = None


class PositionRequest(Value, frozen=True):
    position: Position


class ViewRequest(Value, frozen=True):
    """Without a `player`, the view is an onlooker's."""

    state: State
    player: Seat | None = None


class ViewReply(Reply, frozen=True):
    state: State


class TableRequest(Value, frozen=True, kw_only=True):
    """Give either a `position`, by card names, or a `state` from another reply."""

    position: Position | None = None
    state: State | None = None

    def read(self) -> Reading[State]:
        """Return the state that the request is about, with what was assumed."""
        if (self.position is None) == (self.state is None):
            raise BadRequest("give exactly one of the fields 'position' and 'state'")
        return Reading(self.state) if self.state else read_field("position", interpret_position, self.position)


class SearchRequest(TableRequest, frozen=True, kw_only=True):
    """A `position` or a `state`. After `time_limit` seconds the best answer so far is returned."""

    time_limit: Annotated[float, Meta(ge=0, le=3600)] = 5.0


class KillRequest(SearchRequest, frozen=True, kw_only=True):
    """A `position` or a `state`, and the name of a hero in it."""

    hero: Card


class AdviseRequest(SearchRequest, frozen=True, kw_only=True):
    """A `position` or a `state`. The same `seed` and number of `samples` give the same estimate."""

    samples: Annotated[int, Meta(ge=1, le=MAX_SAMPLES)] = SAMPLES
    seed: _Seed = 0


class AdviseReply(Reply, frozen=True):
    advice: list[Advice[Action]]
    exact: bool = False
    assumed: _Assumed | UnsetType = UNSET


class BuildsReply(Reply, frozen=True):
    builds: list[Forecast]
    assumed: _Assumed | UnsetType = UNSET


class PositionReply(Turn[State, Action], frozen=True):
    assumed: _Assumed | UnsetType = UNSET


class AdventureReply(Plan, frozen=True):
    assumed: _Assumed | UnsetType = UNSET


class KillReply(Verdict, frozen=True):
    assumed: _Assumed | UnsetType = UNSET


class ForcedReply(Forced, frozen=True):
    assumed: _Assumed | UnsetType = UNSET


class OddsReply(HeroOdds, frozen=True):
    assumed: _Assumed | UnsetType = UNSET


def _make_reply(reply_type: Callable[..., R], answer: Struct, assumed: tuple[str, ...]) -> R:
    return reply_type(**asdict(answer), assumed=assumed or UNSET)


def start_game(request: NewGameRequest, limit: Limit) -> Turn[State, Action]:
    """Start a game of Boss Monster."""
    start = boss_monster.new_game(request.players, bosses=request.bosses, variants=request.variants)
    return make_turn_reply(Match[State, Action].begin(start, request.seed))


def open_position(request: PositionRequest, limit: Limit) -> PositionReply:
    """Turn a position, given by card names, into a state to play on from."""
    state, assumed = read_field("position", interpret_position, request.position)
    return _make_reply(PositionReply, make_turn_reply(Match[State, Action].begin(state)), assumed)


def view(request: ViewRequest, limit: Limit) -> ViewReply:
    """Hide from a state all that one player may not see."""
    request.state.validate()
    return ViewReply(request.state.view(request.player))


def advise(request: AdviseRequest, limit: Limit) -> AdviseReply:
    """Rank the actions of the player to move: by what is sure, then by an estimate from samples of the hidden cards."""
    (state, assumed), stop = request.read(), limit.narrow(request.time_limit).is_reached
    advice = boss_monster.advise(state, samples=request.samples, seed=request.seed, stop=stop)
    return AdviseReply(advice, assumed=assumed or UNSET)


def answer_builds(request: SearchRequest, limit: Limit) -> BuildsReply:
    """For every legal build: whom each dungeon lures, where each hero dies, and the souls and wounds."""
    (state, assumed), stop = request.read(), limit.narrow(request.time_limit).is_reached
    return BuildsReply(boss_monster.forecast_builds(state, stop=stop), assumed or UNSET)


def answer_adventure(request: SearchRequest, limit: Limit) -> AdventureReply:
    """The best use of one's own spells and abilities in the rest of the adventure phase."""
    (state, assumed), stop = request.read(), limit.narrow(request.time_limit).is_reached
    return _make_reply(AdventureReply, boss_monster.plan_adventure(state, stop=stop), assumed)


def answer_kill(request: KillRequest, limit: Limit) -> KillReply:
    """The cheapest way to kill a hero this turn."""
    (state, assumed), stop = request.read(), limit.narrow(request.time_limit).is_reached
    return _make_reply(KillReply, boss_monster.cheapest_kill(state, request.hero, stop=stop), assumed)


def answer_forced(request: SearchRequest, limit: Limit) -> ForcedReply:
    """Whether a win, and survival, can be assured this turn if the rivals play nothing."""
    (state, assumed), stop = request.read(), limit.narrow(request.time_limit).is_reached
    return _make_reply(ForcedReply, boss_monster.forced(state, stop=stop), assumed)


def answer_odds(request: TableRequest, limit: Limit) -> OddsReply:
    """Exact odds of the classes and health of the next heroes."""
    state, assumed = request.read()
    return _make_reply(OddsReply, boss_monster.hero_odds(state), assumed)


OPERATIONS = [
    define_operation("boss_monster.new", start_game),
    define_operation("boss_monster.position", open_position),
    *define_turn_operations("boss_monster", GAME),
    define_operation("boss_monster.view", view),
    define_operation("boss_monster.advise", advise),
    define_operation("boss_monster.builds", answer_builds),
    define_operation("boss_monster.adventure", answer_adventure),
    define_operation("boss_monster.kill", answer_kill),
    define_operation("boss_monster.forced", answer_forced),
    define_operation("boss_monster.odds", answer_odds),
]
