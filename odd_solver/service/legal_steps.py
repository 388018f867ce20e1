"""`steps`: what a player may do next, for frontends that let her place the dice herself."""

from collections.abc import Iterator
from itertools import islice
from typing import Annotated, Literal

from msgspec import UNSET, Meta, UnsetType

from odd_solver.placement.goal import Goal, Weights
from odd_solver.rules import legal
from odd_solver.rules.dice import Dice, spell_out
from odd_solver.rules.display.wording import describe_step
from odd_solver.rules.outcome import Outcome
from odd_solver.rules.position import Position
from odd_solver.rules.setup import Setup, build_position
from odd_solver.rules.steps import Discard, Step
from odd_solver.service.plans import BoxReply, list_box_replies
from odd_solver.tabletop.limits import Limit, Stop
from odd_solver.tabletop.names import resolve_name
from odd_solver.tabletop.operation import Reply

MAX_LISTED = 5000
_SECONDS = 2


class StepsRequest(Setup, frozen=True, kw_only=True):
    """`do` lists only one kind of step, and `name` only the uses of one skill or potion."""

    do: Literal["place", "trade", "discard", "use"] | None = None
    name: Annotated[str, Meta(max_length=200)] | None = None
    limit: Annotated[int, Meta(ge=0, le=MAX_LISTED)] = 500
    weights: Weights = Weights()
    svg: bool = False


class Usable(Reply, frozen=True):
    """A skill or potion that is still on offer."""

    name: str
    title: str
    by: Literal["hero", "partner"]
    potion: bool


class StepsReply(Reply, frozen=True):
    """The position after `played`. `outcome` is that of stopping here, and null while `roll` is in the air."""

    name: str
    boxes: list[BoxReply]
    pool: Dice
    roll: str
    tokens: int
    offers: list[Usable]
    outcome: Outcome | None
    steps: list[Step]
    words: list[str]
    complete: bool
    svg: str | UnsetType = UNSET


def steps(request: StepsRequest, limit: Limit) -> StepsReply:
    """Show a position after the steps `played`, and list the legal next steps."""
    position = build_position(request)
    stop = Limit(_SECONDS, limit.stop).is_reached
    listed, complete = _take_in_turn(_list_sources(position, request, stop), request.limit)
    return StepsReply(
        name=position.scene.encounter.name,
        boxes=list_box_replies(position),
        pool=position.pool,
        roll=spell_out(map(str, position.rolling)),
        tokens=position.tokens,
        offers=[Usable(o.skill.id, o.skill.name, "partner" if o.seat else "hero", o.potion) for o in position.offers],
        outcome=None if position.rolling else Goal(request.weights).outcome(position),
        steps=listed,
        words=[describe_step(step, position.scene) for step in listed],
        complete=complete and not stop(),
        svg=_draw(position) if request.svg else UNSET,
    )


def _draw(position: Position) -> str:
    from odd_solver.rules.display.pictures import position_svg

    return str(position_svg(position))


def _list_sources(position: Position, request: StepsRequest, stop: Stop) -> list[Iterator[Step]]:
    """The steps asked for, by kind and by skill."""
    offers, kind = position.offers, request.do
    if request.name is not None:
        name = resolve_name("skill or potion of this party", request.name, [o.skill.id for o in position.scene.offers])
        offers, kind = tuple(offer for offer in offers if offer.skill.id == name), kind or "use"
    sources: list[tuple[str, Iterator[Step]]] = [
        ("place", legal.list_placements(position)),
        ("trade", legal.list_trades(position)),
        ("discard", (Discard((each,)) for each in dict.fromkeys(position.pool))),
        *(("use", legal.list_uses(position, offer, stop)) for offer in offers),
    ]
    return [source for do, source in sources if kind in (None, do) and not position.rolling]


def _take_in_turn(sources: list[Iterator[Step]], limit: int) -> tuple[list[Step], bool]:
    """Up to `limit` steps, and whether those are all. Sources take turns, so a skill with thousands hides no other."""
    shares: dict[Iterator[Step], list[Step]] = {source: [] for source in sources}

    def alternate() -> Iterator[tuple[Iterator[Step], Step]]:
        while sources:
            source = sources.pop(0)
            if (step := next(source, None)) is not None:
                sources.append(source)
                yield source, step

    drawn = alternate()
    for source, step in islice(drawn, limit):
        shares[source].append(step)
    return [step for share in shares.values() for step in share], next(drawn, None) is None
