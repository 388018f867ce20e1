"""The `karak.*` operations of the JSON service.

Each chance is given as a number, and again under `fractions` as exact text such as `5/12`.
"""

from collections.abc import Mapping
from fractions import Fraction
from typing import Annotated, Any

from msgspec import Meta
from msgspec.structs import asdict

from odd_solver import karak
from odd_solver.karak import GAME, FightOption, Routes, State, TurnAdvice
from odd_solver.karak.actions import Action, Reroll, Seat, Strike
from odd_solver.karak.display.pictures import draw_map_svg
from odd_solver.karak.rules.board import TILE_COUNT, Cell
from odd_solver.karak.rules.wording import describe_fight_choice
from odd_solver.karak.state import choose_heroes
from odd_solver.tabletop.decoding import Value
from odd_solver.tabletop.errors import BadRequest
from odd_solver.tabletop.limits import Limit
from odd_solver.tabletop.match import Match
from odd_solver.tabletop.operation import Reply, define_operation
from odd_solver.tabletop.turns import Turn, define_turn_operations, make_turn_reply

# These bounds lie above what the rules allow, so that a near miss is refused with the rule that it breaks.
_MAX_COUNT = 100
Name = Annotated[str, Meta(max_length=200)]
Names = Annotated[tuple[Name, ...], Meta(max_length=_MAX_COUNT)]
Count = Annotated[int, Meta(ge=0, le=_MAX_COUNT)]


class FightRequest(Value, frozen=True):
    """With `dice`, the reply is about that roll and ranks the `options`."""

    hero: Name
    monster: Name
    weapons: Names = ()
    bolts: Count = 0
    cursed: bool = False
    first_step: bool = False
    dice: Annotated[tuple[Count, ...], Meta(max_length=_MAX_COUNT)] | None = None
    rerolled: bool = False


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
    options: list[Option]


class SeatRequest(Value, frozen=True):
    """`seat` defaults to the one whose turn it is."""

    state: State
    seat: Seat | None = None


class RoomReply(Reply, frozen=True):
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


class AdviseRequest(Value, frozen=True):
    state: State
    top: Annotated[int, Meta(ge=1, le=_MAX_COUNT)] | None = None


class AdviseReply(Reply, frozen=True):
    advice: list[TurnAdvice]


class NewRequest(Value, frozen=True):
    """Name the `heroes`, or have them dealt to `players`. A `seed` deals them and plays the opening roll."""

    heroes: Names | None = None
    players: Count | None = None
    expert: bool = False
    seed: Annotated[int, Meta(ge=-(2**63), le=2**63 - 1)] | None = None


class MapRequest(Value, frozen=True):
    state: State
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
    fields = asdict(request)
    if request.dice is not None:
        options = karak.fight_options(**fields)
        return FightReply(**_make_fields(options[0].odds._asdict()), options=list(map(_make_option, options)))
    if fields.pop("rerolled"):
        raise BadRequest("it says that the dice are a second roll, so give the dice", field="rerolled")
    del fields["dice"]
    return FightReply(**_make_fields(karak.fight_odds(**fields)._asdict()), options=[])


def answer_room(request: SeatRequest, limit: Limit) -> RoomReply:
    """The risk and reward of opening a new room."""
    return RoomReply(**_make_fields(asdict(karak.room_odds(request.state, request.seat))))


def answer_routes(request: RoutesRequest, limit: Limit) -> Routes:
    """The shortest routes to a tile, in steps, in turns and without a fight."""
    return karak.shortest_routes(request.state, request.to, request.seat)


def answer_dragon(request: DragonRequest, limit: Limit) -> DragonReply:
    """The chance to kill the dragon within a number of turns."""
    odds = karak.dragon_odds(request.state, request.turns, request.seat, stop=limit.is_reached)
    figures = _make_fields({"chance": odds.chance, "within": odds.within})
    return DragonReply(**figures, first=odds.first, complete=odds.complete)


def advise(request: AdviseRequest, limit: Limit) -> AdviseReply:
    """Rank the choices of the seat to move, each with the best turn that it begins."""
    return AdviseReply(karak.advise(request.state, request.top))


def start_game(request: NewRequest, limit: Limit) -> Turn[State, Action]:
    """Set up a game."""
    heroes = choose_heroes(request.heroes, request.players)
    return make_turn_reply(
        Match.begin(karak.new_game(heroes, expert=request.expert, seed=request.seed or 0), request.seed)
    )


def draw_map(request: MapRequest, limit: Limit) -> MapReply:
    """Draw the map as SVG."""
    request.state.validate()
    return MapReply(str(draw_map_svg(request.state, request.route)))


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
