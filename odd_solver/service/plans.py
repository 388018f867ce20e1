"""Plans and positions as replies show them."""

from collections.abc import Sequence
from typing import Any

from msgspec import UNSET, UnsetType, structs

from odd_solver.placement.explain import OpenBox
from odd_solver.placement.notes import Note, list_notes
from odd_solver.placement.solution import EngineName, Solution
from odd_solver.rules.box_names import name_boxes
from odd_solver.rules.boxes import BoxColor
from odd_solver.rules.dice import Dice
from odd_solver.rules.position import Position
from odd_solver.rules.steps import Step
from odd_solver.tabletop.limits import Limit
from odd_solver.tabletop.operation import Reply

Number = int | float
"""A figure: whole for a complete plan, and an expectation while dice are to be rolled."""


class BoxReply(Reply, frozen=True):
    """A box, with the dice on it. `floor` is the floor that adds it, or null for a box of the card or the boss."""

    color: BoxColor
    value: int
    wide: bool
    armor: bool
    damage: int
    time: int
    hits: int
    dice: Dice
    covered: bool
    name: str
    floor: int | None


class Possibility(Reply, frozen=True):
    """One way in which an encounter can end."""

    damage: int
    time: int
    tokens: int
    loot: bool
    hits: int
    probability: float


class Explanation(OpenBox, frozen=True):
    """Why a box stays open, as data and as a sentence."""

    text: str


class PlanReply(Reply, frozen=True, kw_only=True):
    """Steps in playing order, and what comes of them. `boxes` and `pool` are as the last step leaves them."""

    cost: Number
    damage: Number
    time: Number
    tokens: Number
    loot: bool | float
    hits: Number
    stairs_damage: Number
    healing: Number
    death: Number
    kill: Number
    summary: str
    notes: tuple[Note, ...]
    proved: bool
    bound: Number
    engine: EngineName
    steps: tuple[Step, ...]
    words: list[str]
    roll: str
    guard: str | None
    left_out: tuple[str, ...]
    sampled: int
    distribution: list[Possibility]
    boxes: list[BoxReply]
    pool: Dice
    why_open: list[Explanation] | UnsetType = UNSET
    svg: str | UnsetType = UNSET


def to_json_number(number: float) -> Number:
    """The number, written without a point if it has no fraction."""
    return int(number) if isinstance(number, float) and number.is_integer() else number


def list_box_replies(position: Position) -> list[BoxReply]:
    """Each box of a position."""
    encounter = position.scene.encounter
    rows = zip(position.boxes, position.placed, position.covered, name_boxes(encounter), strict=True)
    return [
        BoxReply(**structs.asdict(box), dice=dice, covered=covered, name=name, floor=encounter.get_floor(index))
        for index, (box, dice, covered, name) in enumerate(rows)
    ]


def make_plan_fields(
    plan: Solution, svg: bool = False, why_open: Sequence[OpenBox] | None = None, limit: Limit | None = None
) -> dict[str, Any]:
    """The fields of a `PlanReply`. Any search for its notes keeps to `limit`."""
    scene, notes = plan.position.scene, list_notes(plan, limit)
    fields: dict[str, Any] = {
        "cost": to_json_number(plan.cost),
        "damage": plan.damage,
        "time": plan.time,
        "tokens": plan.tokens,
        "loot": plan.loot,
        "hits": plan.hits,
        "stairs_damage": plan.stairs_damage,
        "healing": plan.healing,
        "death": plan.death,
        "kill": plan.kill,
        "summary": plan.summary,
        "notes": notes,
        "proved": plan.proved,
        "bound": to_json_number(plan.bound),
        "engine": plan.engine,
        "steps": plan.steps,
        "words": plan.words,
        "roll": plan.roll,
        "guard": scene.guard.name if scene.guard and plan.takes_guard else None,
        "left_out": plan.left_out,
        "sampled": plan.sampled,
        "distribution": [
            Possibility(end.damage, end.time, end.tokens, end.loot, end.hits, chance)
            for end, chance in plan.distribution
        ],
        "boxes": list_box_replies(plan.final),
        "pool": plan.final.pool,
    }
    if why_open is not None:
        fields["why_open"] = [Explanation(**structs.asdict(each), text=str(each)) for each in why_open]
    if svg:
        from odd_solver.placement.display.pictures import draw_plan

        fields["svg"] = str(draw_plan(plan, notes))
    return fields
