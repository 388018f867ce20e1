"""The `boss_monster.*` operations of the JSON service."""

from typing import Annotated

from msgspec import Meta

from odd_solver import boss_monster
from odd_solver.boss_monster import GAME, Action, State
from odd_solver.boss_monster.advice.exact import Forced, Forecast, Plan, Verdict
from odd_solver.boss_monster.advice.odds import HeroOdds
from odd_solver.boss_monster.advice.ranking import MAX_SAMPLES, SAMPLES
from odd_solver.boss_monster.position import Position, read_field
from odd_solver.boss_monster.rules.actions import MAX_PLAYERS, MIN_PLAYERS, Card, Seat
from odd_solver.tabletop.decoding import Value
from odd_solver.tabletop.errors import BadRequest
from odd_solver.tabletop.game import Advice
from odd_solver.tabletop.limits import Limit
from odd_solver.tabletop.match import Match
from odd_solver.tabletop.operation import Reply, define_operation
from odd_solver.tabletop.turns import Turn, define_turn_operations, make_turn_reply

_Names = Annotated[tuple[Card, ...], Meta(max_length=10)]
_Seed = Annotated[int, Meta(ge=-(2**63), le=2**63 - 1)]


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

    def to_state(self) -> State:
        """Return the state that the request is about."""
        if (self.position is None) == (self.state is None):
            raise BadRequest("give exactly one of the fields 'position' and 'state'")
        return self.state or read_field("position", boss_monster.read_position, self.position)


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


class BuildsReply(Reply, frozen=True):
    builds: list[Forecast]


def start_game(request: NewGameRequest, limit: Limit) -> Turn[State, Action]:
    """Start a game of Boss Monster."""
    start = boss_monster.new_game(request.players, bosses=request.bosses, variants=request.variants)
    return make_turn_reply(Match[State, Action].begin(start, request.seed))


def open_position(request: PositionRequest, limit: Limit) -> Turn[State, Action]:
    """Turn a position, given by card names, into a state to play on from."""
    return make_turn_reply(
        Match[State, Action].begin(read_field("position", boss_monster.read_position, request.position))
    )


def view(request: ViewRequest, limit: Limit) -> ViewReply:
    """Hide from a state all that one player may not see."""
    request.state.validate()
    return ViewReply(request.state.view(request.player))


def advise(request: AdviseRequest, limit: Limit) -> AdviseReply:
    """Rank the actions of the player to move. An estimate, from samples of the hidden cards."""
    stop = limit.narrow(request.time_limit).is_reached
    return AdviseReply(boss_monster.advise(request.to_state(), samples=request.samples, seed=request.seed, stop=stop))


def answer_builds(request: SearchRequest, limit: Limit) -> BuildsReply:
    """For every legal build: whom each dungeon lures, where each hero dies, and the souls and wounds."""
    return BuildsReply(
        boss_monster.forecast_builds(request.to_state(), stop=limit.narrow(request.time_limit).is_reached)
    )


def answer_adventure(request: SearchRequest, limit: Limit) -> Plan:
    """The best use of one's own spells and abilities in the rest of the adventure phase."""
    return boss_monster.plan_adventure(request.to_state(), stop=limit.narrow(request.time_limit).is_reached)


def answer_kill(request: KillRequest, limit: Limit) -> Verdict:
    """The cheapest way to kill a hero this turn."""
    return boss_monster.cheapest_kill(
        request.to_state(), request.hero, stop=limit.narrow(request.time_limit).is_reached
    )


def answer_forced(request: SearchRequest, limit: Limit) -> Forced:
    """Whether a win, and survival, can be assured this turn if the rivals play nothing."""
    return boss_monster.forced(request.to_state(), stop=limit.narrow(request.time_limit).is_reached)


def answer_odds(request: TableRequest, limit: Limit) -> HeroOdds:
    """Exact odds of the classes and health of the next heroes."""
    return boss_monster.hero_odds(request.to_state())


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
