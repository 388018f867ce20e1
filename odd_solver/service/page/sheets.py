"""The operation `page.sheet`: a campaign sheet, for a frontend that keeps it."""

from typing import Any

from msgspec import structs

from odd_solver.game.campaign import Sheet, new_sheet
from odd_solver.game.campaign.files import sheet_from_data, sheet_to_data
from odd_solver.game.campaign.games import choose_talents
from odd_solver.game.campaign.marks import place_marks
from odd_solver.game.party import CardId
from odd_solver.rules.card_file import Cards
from odd_solver.rules.display.abilities import describe_talent_effects
from odd_solver.rules.talents import BASIC_GROUP, Talent
from odd_solver.tabletop.decoding import Value
from odd_solver.tabletop.errors import BadRequest
from odd_solver.tabletop.limits import Limit
from odd_solver.tabletop.operation import Reply, define_operation


class PlayedGame(Value, frozen=True):
    """A game to record, as in `Sheet.record`. A sheet records each `id` once."""

    id: CardId
    dungeon: CardId
    floors: int
    level: int
    won: bool = False
    tier: CardId = "veteran"


class SheetRequest(Value, frozen=True):
    """A `sheet` as its file holds it, or the `hero` of a new one. `mark` names a talent that gets one more mark.

    `cards` are the user's own. A new sheet keeps them, and a recorded game may have been played with them.
    """

    sheet: dict[str, Any] | None = None
    hero: CardId | None = None
    cards: Cards | None = None
    record: PlayedGame | None = None
    mark: CardId | None = None


class SheetTalent(Reply, frozen=True):
    """A talent's `spaces` and `marks`, counted for the difficulties 1, 2 and 3, and whether a waiting mark fits it."""

    id: str
    name: str
    group: str
    text: str
    spaces: list[int]
    marks: list[int]
    can_mark: bool


class SheetGroup(Reply, frozen=True):
    """A group that the hero can bring to a game, and all the talents that she then has."""

    name: str
    talents: list[str]


class SheetReply(Reply, frozen=True):
    """The sheet to keep, and what it shows. `unplaced` counts the marks that wait for a talent."""

    sheet: dict[str, Any]
    unplaced: int
    talents: list[SheetTalent]
    groups: list[SheetGroup]


def update_sheet(request: SheetRequest, limit: Limit) -> SheetReply:
    """Start or open a campaign sheet, record a game on it, or place a mark."""
    if (request.sheet is None) == (request.hero is None):
        raise BadRequest("give one of 'sheet' and 'hero'")
    sheet = new_sheet(request.hero, cards=request.cards) if request.hero else sheet_from_data(request.sheet)
    if request.record:
        recorded = structs.replace(sheet, cards=request.cards or sheet.cards).record(**structs.asdict(request.record))
        sheet = structs.replace(recorded, cards=sheet.cards)
    if request.mark:
        sheet = sheet.mark(request.mark, 1)
    groups = [
        SheetGroup(group.capitalize(), [talent.id for talent in choose_talents(sheet, group)])
        for group in sheet.groups or [BASIC_GROUP]
    ]
    talents = [_describe_talent(sheet, talent) for talent in sheet.catalog.talents]
    return SheetReply(sheet_to_data(sheet), sum(sheet.unplaced), talents, groups)


def _describe_talent(sheet: Sheet, talent: Talent) -> SheetTalent:
    marks = sheet.get_marks(talent)
    easy, medium, hard = (spaces - marked for spaces, marked in zip(talent.spaces, marks, strict=True))
    can_mark = place_marks(sheet.unplaced, (easy, medium, hard), 1)[0] != sheet.unplaced
    text = describe_talent_effects(talent)
    return SheetTalent(talent.id, talent.name, talent.group.capitalize(), text, [*talent.spaces], [*marks], can_mark)


OPERATIONS = [define_operation("page.sheet", update_sheet)]
