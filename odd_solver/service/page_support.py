"""The operations `page.table` and `page.read`, which spare a frontend from knowing rules or parsing files."""

from collections import Counter
from itertools import islice
from typing import Annotated, Any, Literal

import msgspec
from msgspec import UNSET, Meta, UnsetType, structs

from odd_solver.game import State
from odd_solver.game.dice_menu import list_dice_menu
from odd_solver.placement.goal import Goal
from odd_solver.rules.card_file import Cards
from odd_solver.rules.catalog import MAX_FILE_BYTES, get_catalog, parse_cards
from odd_solver.rules.completion import complete_steps
from odd_solver.rules.dice import Dice, in_order, spell_out
from odd_solver.rules.display.abilities import describe_skill_use, describe_traits
from odd_solver.rules.display.wording import describe_step
from odd_solver.rules.effects import EncounterKind
from odd_solver.rules.outcome import Outcome
from odd_solver.rules.position import Position
from odd_solver.rules.referee import play_step
from odd_solver.rules.setup import Setup, build_position
from odd_solver.rules.steps import Discard, Step, Trade, Use
from odd_solver.rules.traits import Traits
from odd_solver.rules.words.requests import Reading, expand_text
from odd_solver.service.plans import BoxReply, list_box_replies
from odd_solver.tabletop.decoding import Value, convert
from odd_solver.tabletop.errors import BadRequest
from odd_solver.tabletop.files import decode_text
from odd_solver.tabletop.limits import Limit
from odd_solver.tabletop.operation import Reply, define_operation
from odd_solver.tabletop.syntax import parse_json
from odd_solver.tabletop.turns import Choice

MAX_SELECTED = 16
MAX_MOVES = 100

# The floor rules that act between encounters, with their defaults. The description of an encounter leaves them out.
_BETWEEN_ENCOUNTERS = {
    name: getattr(Traits(), name) for name in ("floor_time", "turn_time", "explore_time", "door_limit")
}


class TableRequest(Value, frozen=True):
    """A `position`, or the `state` of a game inside an encounter, and the pool dice that the player has `selected`."""

    position: Setup | None = None
    state: State | None = None
    selected: Annotated[Dice, Meta(max_length=MAX_SELECTED)] = ()


class Ready(Reply, frozen=True):
    """A skill or potion that can still be used, and what it does."""

    name: str
    text: str
    by: Literal["hero", "partner"]


class TableReply(Reply, frozen=True):
    """An encounter under way.

    `moves` are the trades, uses and discards that take exactly the selected dice, and `played` are the steps so far.
    `fed` lists the Lich's boxes whose first die is already paid. `outcome` is what stopping now would cost; it is null
    while the dice in `roll` have yet to land.
    """

    name: str
    kind: EncounterKind
    rules: str
    boxes: list[BoxReply]
    fed: tuple[int, ...]
    pool: Dice
    roll: str
    ready: list[Ready]
    moves: list[Choice[Step]]
    played: list[str]
    outcome: Outcome | None
    read: dict[str, Any] | UnsetType = UNSET
    unused: dict[str, Any] | UnsetType = UNSET


class ReadRequest(Value, frozen=True):
    """The `content` of a file, in base64, and what it should hold. A card file is added to any earlier `cards`."""

    content: Annotated[bytes, Meta(max_length=MAX_FILE_BYTES)]
    kind: Literal["cards", "save", "sheet"]
    cards: Cards | None = None


class ReadReply(Reply, frozen=True):
    """The file's data, to send as `cards`, `save` or `sheet` in a request, and `notes` to show."""

    data: dict[str, Any]
    notes: tuple[str, ...] = ()


def describe_table(request: TableRequest, limit: Limit) -> TableReply:
    """Show an encounter under way, and what can be done with some of its dice."""
    reading = Reading({})
    if request.position is not None and request.position.text is not None:
        reading = expand_text(msgspec.to_builtins(request.position), Setup)
        request = structs.replace(request, position=convert(reading.fields, Setup, "position"))
    played, position = _find_position(request)
    scene, encounter = position.scene, position.scene.encounter
    return TableReply(
        name=encounter.name,
        kind=encounter.kind,
        rules=describe_traits(structs.replace(encounter.traits, **_BETWEEN_ENCOUNTERS)),
        boxes=list_box_replies(position),
        fed=position.fed,
        pool=position.pool,
        roll=spell_out(map(str, position.rolling)),
        ready=[
            Ready(
                offer.skill.name,
                describe_skill_use(offer.skill, potion=offer.potion),
                "partner" if offer.seat else "hero",
            )
            for offer in position.offers
        ],
        moves=[Choice(step, describe_step(step, scene)) for step in _list_moves(position, in_order(request.selected))],
        played=[describe_step(step, scene) for step in played],
        outcome=None if position.rolling else Goal().outcome(position),
        **reading.reply_fields,
    )


def _find_position(request: TableRequest) -> tuple[tuple[Step, ...], Position]:
    """Return the steps that the request has played, with what they leave out filled in, and the position after them."""
    if request.position is not None and request.state is None:
        start = build_position(structs.replace(request.position, played=()))
        return complete_steps(start, request.position.played, "played")
    if request.position is not None or request.state is None:
        raise BadRequest("give one of 'position' and 'state'")
    request.state.validate()
    if (position := request.state.position) is None:
        raise BadRequest("the party is not in an encounter", field="state")
    return (), position


def _list_moves(position: Position, selected: Dice) -> list[Step]:
    if missing := Counter(selected) - Counter(position.pool):
        raise BadRequest(f"the pool lacks {spell_out(missing.elements())}", field="selected")
    menu = () if position.rolling else list_dice_menu(position, selected)
    steps = (step for step in menu if isinstance(step, Trade | Use | Discard))
    return list(islice((step for step in steps if not _wastes_skill(position, step)), MAX_MOVES))


def _wastes_skill(position: Position, step: Step) -> bool:
    """Tell whether a step uses a skill to no effect. That is legal, but not worth offering in a menu."""
    if not isinstance(step, Use) or step.give != step.get or step.roll:
        return False
    after = play_step(position, step)
    return (after.prevented_damage, after.prevented_time) == (position.prevented_damage, position.prevented_time)


def read_file(request: ReadRequest, limit: Limit) -> ReadReply:
    """Turn the bytes of a card file, a save or a sheet, in any encoding that the command line reads, into data."""
    text = decode_text(request.content, "the file")
    if request.kind != "cards":
        return ReadReply(convert(parse_json(text), dict[str, Any], "the file"))
    cards, notes = parse_cards(text, earlier=request.cards)
    get_catalog(cards)
    return ReadReply(msgspec.to_builtins(cards), tuple(notes))


OPERATIONS = [define_operation("page.table", describe_table), define_operation("page.read", read_file)]
