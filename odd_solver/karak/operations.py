"""The `karak.*` operations of the JSON service.

Each chance is given as a number, and again under `fractions` as exact text such as `5/12`.
"""

from collections import defaultdict
from collections.abc import Mapping
from fractions import Fraction
from typing import Annotated, Any

from msgspec import Meta, field
from msgspec.structs import asdict

from odd_solver import karak
from odd_solver.karak import GAME, DragonOdds, FightOption, RoomOdds, Routes, State, TurnAdvice
from odd_solver.karak.actions import Action, Reroll, Seat, Strike
from odd_solver.karak.display.pictures import draw_map_svg
from odd_solver.karak.fight import Health, compute_odds, compute_outcomes, faints, parse_fighter
from odd_solver.karak.position.reading import find_seat, interpret_position
from odd_solver.karak.position.schema import Position
from odd_solver.karak.rules.board import TILE_COUNT, Cell
from odd_solver.karak.rules.components import MAX_HEALTH
from odd_solver.karak.rules.names import resolve_monster
from odd_solver.karak.rules.wording import describe_fight_choice
from odd_solver.karak.state import choose_heroes
from odd_solver.tabletop.decoding import Value
from odd_solver.tabletop.errors import BadRequest, OddSolverError
from odd_solver.tabletop.limits import Limit
from odd_solver.tabletop.match import Match
from odd_solver.tabletop.operation import Reply, define_operation
from odd_solver.tabletop.positions import Reading
from odd_solver.tabletop.turns import Turn, define_turn_operations, make_turn_reply

# These bounds lie above what the rules allow, so that a near miss is refused with the rule that it breaks.
_MAX_COUNT = 100
Name = Annotated[str, Meta(max_length=200)]
Names = Annotated[tuple[Name, ...], Meta(max_length=_MAX_COUNT)]
Count = Annotated[int, Meta(ge=0, le=_MAX_COUNT)]


class FightRequest(Value, frozen=True):
    """With `dice`, the reply is about that roll and ranks the `options`."""

    hero: Name
    monster: Name | Count
    weapons: Names = ()
    bolts: Count = 0
    cursed: bool = False
    first_step: bool = False
    dice: Annotated[tuple[Count, ...], Meta(max_length=_MAX_COUNT)] | None = None
    rerolled: bool = False
    health: Health | None = None


class Odds(Reply, frozen=True):
    win: float
    tie: float
    lose: float
    fractions: dict[str, str]


class Option(Odds, frozen=True):
    action: Strike | Reroll
    text: str
    reason: str


class FightReply(Odds, frozen=True):
    """Before the roll, `sacrifice` has the chance of each result that the warlock pays 1 health for.

    `faint` is the chance to faint, if the request gives the hero's `health` and no dice.
    """

    options: list[Option]
    sacrifice: dict[str, float] = field(default_factory=dict)
    faint: float | None = None


class TableRequest(Value, frozen=True):
    """Give either a short `position` or a `state` from another reply."""

    state: State | None = None
    position: Position | None = None

    def read(self) -> Reading[State]:
        if self.state and not self.position:
            return Reading(self.state)
        if self.state or not self.position:
            raise BadRequest("give exactly one of the fields 'position' and 'state'", field="state")
        try:
            return interpret_position(self.position)
        except OddSolverError as error:
            raise error.within("position") from None


class SeatRequest(TableRequest, frozen=True):
    """A `position` or a `state`. `seat` is a number or a hero's name, and defaults to the one whose turn it is."""

    seat: Seat | Name | None = None

    def find_seat(self, state: State) -> int | None:
        return find_seat(state.players, self.seat, "seat") if isinstance(self.seat, str) else self.seat


class RoomReply(Value, frozen=True):
    room: float
    chest: float
    win: float
    tie: float
    lose: float
    faint: float
    damage: float
    points: float
    tokens: dict[str, float]
    loot: dict[str, float]
    fractions: dict[str, str | dict[str, str]]
    assumed: tuple[str, ...] = ()


class RoutesRequest(SeatRequest, frozen=True, kw_only=True):
    to: Cell


class DragonRequest(SeatRequest, frozen=True, kw_only=True):
    turns: Annotated[int, Meta(ge=1, le=2**31)]


class DragonReply(Reply, frozen=True):
    chance: float
    within: list[float]
    fractions: dict[str, str | list[str]]
    first: Action | None
    complete: bool


class AdviseRequest(TableRequest, frozen=True):
    top: Annotated[int, Meta(ge=1, le=_MAX_COUNT)] | None = None


class AdviseReply(Value, frozen=True):
    advice: list[TurnAdvice]
    assumed: tuple[str, ...] = ()


class NewRequest(Value, frozen=True):
    """Name the `heroes`, have them dealt to `players`, or start from a short `position`.

    A `seed` deals the heroes and plays the opening roll.
    """

    heroes: Names | None = None
    players: Count | None = None
    expert: bool = False
    seed: Annotated[int, Meta(ge=-(2**63), le=2**63 - 1)] | None = None
    position: Position | None = None


class MapRequest(TableRequest, frozen=True):
    route: Annotated[tuple[Cell, ...], Meta(max_length=TILE_COUNT)] = ()


class MapReply(Reply, frozen=True):
    svg: str


def _convert_fractions(figure: Any, form: type[float | str]) -> Any:
    """Convert a fraction, or all the fractions in a collection, to `float` or to `str`."""
    if isinstance(figure, Fraction):
        return form(figure)
    if isinstance(figure, Mapping):
        return {name: _convert_fractions(part, form) for name, part in figure.items()}
    return [_convert_fractions(part, form) for part in figure]


def _make_fields(figures: Mapping[str, Any]) -> dict[str, Any]:
    """Return the fields of a reply: the figures as numbers, and again as text under `fractions`."""
    return {**_convert_fractions(figures, float), "fractions": _convert_fractions(figures, str)}


def _make_option(option: FightOption) -> Option:
    action = option.action
    return Option(
        **_make_fields(option.odds._asdict()), action=action, text=describe_fight_choice(action), reason=option.reason
    )


def answer_fight(request: FightRequest, limit: Limit) -> FightReply:
    """The chances of a fight or, with the dice in view, the best use of reroll, bolts and sacrifice."""
    if request.dice is not None:
        options = karak.fight_options(**asdict(request))
        return FightReply(
            **_make_fields(max(option.odds for option in options)._asdict()), options=list(map(_make_option, options))
        )
    if request.rerolled:
        raise BadRequest("it says that the dice are a second roll, so give the dice", field="rerolled")
    monster = resolve_monster(request.monster, "monster")
    fighter = parse_fighter(request.hero, request.weapons, request.bolts, request.cursed, request.first_step)
    sacrifice: dict[str, Fraction] = defaultdict(Fraction)
    faint = Fraction(0)
    for (result, strike), chance in compute_outcomes(fighter, monster).items():
        sacrifice[result] += chance * strike.sacrifice
        faint += chance * faints(fighter, monster, result, strike, request.health or MAX_HEALTH)
    return FightReply(
        **_make_fields(compute_odds(fighter, monster)._asdict()),
        options=[],
        sacrifice={result: float(chance) for result, chance in sacrifice.items() if chance},
        faint=float(faint) if request.health else None,
    )


def answer_room(request: SeatRequest, limit: Limit) -> RoomReply:
    """The risk and reward of opening a new room."""
    state, assumed = request.read()
    return make_room_reply(karak.room_odds(state, request.find_seat(state)), assumed)


def make_room_reply(odds: RoomOdds, assumed: tuple[str, ...] = ()) -> RoomReply:
    return RoomReply(**_make_fields(asdict(odds)), assumed=assumed)


def answer_routes(request: RoutesRequest, limit: Limit) -> Routes:
    """The shortest routes to a tile, in steps, in turns and without a fight."""
    state = request.read().state
    return karak.shortest_routes(state, request.to, request.find_seat(state))


def answer_dragon(request: DragonRequest, limit: Limit) -> DragonReply:
    """The chance to kill the dragon within a number of turns."""
    state = request.read().state
    return make_dragon_reply(karak.dragon_odds(state, request.turns, request.find_seat(state), stop=limit.is_reached))


def make_dragon_reply(odds: DragonOdds) -> DragonReply:
    figures = _make_fields({"chance": odds.chance, "within": odds.within})
    return DragonReply(**figures, first=odds.first, complete=odds.complete)


def advise(request: AdviseRequest, limit: Limit) -> AdviseReply:
    """Rank the choices of the seat to move, each with the best turn that it begins."""
    state, assumed = request.read()
    return AdviseReply(karak.advise(state, request.top), assumed)


def start_game(request: NewRequest, limit: Limit) -> Turn[State, Action]:
    """Set up a game."""
    if request.position is None:
        heroes = choose_heroes(request.heroes, request.players)
        start = karak.new_game(heroes, expert=request.expert, seed=request.seed or 0)
    elif request.heroes is None and request.players is None and not request.expert:
        start = TableRequest(position=request.position).read().state
    else:
        raise BadRequest("it has its own setup, so leave out 'heroes', 'players' and 'expert'", field="position")
    return make_turn_reply(Match.begin(start, request.seed))


def draw_map(request: MapRequest, limit: Limit) -> MapReply:
    """Draw the map as SVG."""
    state = request.read().state
    state.validate()
    return MapReply(str(draw_map_svg(state, request.route)))


OPERATIONS = [
    define_operation("karak.fight", answer_fight),
    define_operation("karak.room", answer_room),
    define_operation("karak.routes", answer_routes),
    define_operation("karak.dragon", answer_dragon),
    define_operation("karak.advise", advise),
    define_operation("karak.new", start_game),
    define_operation("karak.map", draw_map),
    *define_turn_operations("karak", GAME),
]
