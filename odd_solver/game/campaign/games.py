"""Games that count for a campaign: the talents that the heroes bring, and the marks that they take home."""

from collections.abc import Mapping, Sequence
from functools import reduce
from operator import or_
from typing import Any, Unpack
from uuid import uuid4

from msgspec import structs

from odd_solver.game.campaign.sheet import Sheet
from odd_solver.game.setup import Fields, new_game
from odd_solver.game.state import State
from odd_solver.game.table import TIERS, CampaignGame
from odd_solver.rules.card_file import Cards
from odd_solver.rules.talents import BASIC_GROUP, Talent
from odd_solver.tabletop.decoding import convert
from odd_solver.tabletop.display.text import join_words
from odd_solver.tabletop.errors import BadRequest, Impossible
from odd_solver.tabletop.game import OVER
from odd_solver.tabletop.names import quote, resolve_name


def choose_talents(sheet: Sheet, group: str | None) -> list[Talent]:
    """The talents that a hero brings: the basic ones and those of one group. If she has only one, it may be None."""
    if group is not None:
        groups = dict.fromkeys(talent.group for talent in sheet.catalog.talents)
        group = resolve_name("group of talents", group, groups, "group")
    elif len(sheet.groups) > 1:
        choices = join_words([quote(each) for each in sheet.groups], "or")
        raise BadRequest(f"say which group of talents she brings: {choices}", field="group", rule="R148")
    brought = [BASIC_GROUP, *([group] if group else sheet.groups)]
    return [talent for talent in sheet.talents if talent.group in brought]


def share_out(given: Sequence[str | None] | str, heroes: int) -> list[str | None]:
    """The group of each hero, from one for each, one for both, or none."""
    groups: list[str | None] = [given] if isinstance(given, str) else list(given)
    if len(groups) > heroes:
        raise Impossible("a hero brings only one group beside the basic talents to a game", field="group", rule="R164")
    return [groups[seat % len(groups)] if groups else None for seat in range(heroes)]


def merge_cards(sheets: Sequence[Sheet], more: Cards | Mapping[str, Any] | None) -> Cards | None:
    """The own cards of the sheets, and then any more."""
    own = [*(sheet.cards for sheet in sheets), convert(more, Cards | None, "cards")]
    return reduce(or_, filter(None, own)) if any(own) else None


def join_campaign(state: State, sheets: Sequence[Sheet], tier: str) -> State:
    """The state as the start of a game that counts for these sheets, one for each of its heroes."""
    if [member.hero for member in state.heroes] != [sheet.hero for sheet in sheets]:
        raise BadRequest("each hero needs her own sheet, in the same order", field="campaign")
    tier = resolve_name("tier", tier, TIERS, "tier")
    return state.but(campaign=CampaignGame(uuid4().hex, tier, tuple(sheet.id for sheet in sheets)))


def new_campaign_game(
    sheets: Sheet | Sequence[Sheet],
    dungeon: str = "dragons-cave",
    *,
    groups: Sequence[str | None] | str = (),
    basic_skills: Sequence[Sequence[str]] = (),
    **fields: Unpack[Fields],
) -> State:
    """Start a game for the heroes of one or two sheets, with their talents. `award_marks` records its result.

    Args:
        sheets: The sheet of each hero.
        dungeon: The dungeon's name.
        groups: The group of talents that each hero brings. It may be left out for a hero who has only one.
        basic_skills: For each hero with Veteran, a list with the basic skill that she begins with.
        **fields: As for `new_game`.
    """
    sheets = [sheets] if isinstance(sheets, Sheet) else sheets
    heroes = [
        {"hero": sheet.hero, "talents": [talent.id for talent in choose_talents(sheet, group)]}
        for sheet, group in zip(sheets, share_out(groups, len(sheets)), strict=True)
    ]
    if len(basic_skills) > len(heroes):
        raise BadRequest("expected one list for each hero", field="basic_skills")
    for hero, skills in zip(heroes, basic_skills, strict=False):
        hero["skills"] = skills
    fields["cards"] = merge_cards(sheets, fields.get("cards"))
    state = new_game(heroes, dungeon, **fields)
    if any(member.skills for member in state.heroes):
        cause = "a hero needs Veteran to begin with a skill, and it must be one that a card file marks as basic"
        raise Impossible(cause, field="basic_skills", rule="R149")
    return join_campaign(state, sheets, fields.get("tier") or "veteran")


def award_marks(sheet: Sheet, state: State) -> Sheet:
    """The sheet with a finished game recorded. If it has recorded that game before, it is returned unchanged.

    Args:
        sheet: The sheet of one of the game's heroes.
        state: The last state of a game that `new_campaign_game` started.
    """
    if state.campaign is None or sheet.id not in state.campaign.sheets:
        raise BadRequest("this game was not started from this sheet", field="campaign")
    if state.to_move != OVER:
        raise BadRequest("the game is not over, so it has earned no marks yet", field="state")
    floors = state.floor - (not state.at_boss)
    # The game may have had cards that the sheet lacks, such as its dungeon.
    recorded = structs.replace(sheet, cards=state.cards).record(
        state.dungeon, floors=floors, level=state.level, won=state.won, tier=state.campaign.tier, id=state.campaign.id
    )
    return structs.replace(recorded, cards=sheet.cards)
