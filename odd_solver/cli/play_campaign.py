"""The campaign in `odd-solver play`: the questions before a game, and the marks after it."""

from collections.abc import Sequence
from pathlib import Path

from msgspec import structs

from odd_solver.cli.campaign import report_marks
from odd_solver.cli.groups import Fields
from odd_solver.game import State
from odd_solver.game.campaign import Sheet, award_marks, load_sheet
from odd_solver.game.campaign.files import update_sheet
from odd_solver.game.campaign.games import choose_talents, join_campaign, merge_cards, share_out
from odd_solver.rules.catalog import Catalog, get_catalog
from odd_solver.rules.display.abilities import describe_skill_use
from odd_solver.rules.talents import Talent
from odd_solver.tabletop.display.text import join_words
from odd_solver.tabletop.errors import BadFile, BadRequest, OddSolverError
from odd_solver.tabletop.names import escape_controls, quote, resolve_name


def _ask(question: str, choices: dict[str, str], flag: str) -> str:
    """Ask until the player has picked one of the choices, which map a name to what it gives."""
    numbers = {str(number): name for number, name in enumerate(choices, 1)}
    for number, name in numbers.items():
        print(escape_controls(f"{number:>3} {name}: {choices[name]}"))
    while True:
        try:
            text = input(escape_controls(f"{question} > ")).strip()
        except (EOFError, UnicodeError):
            raise BadRequest(f"choose {join_words([quote(name) for name in choices], 'or')}", field=flag) from None
        try:
            return numbers.get(text) or resolve_name("choice", text, choices)
        except OddSolverError as error:
            print(escape_controls(str(error)))


def _ask_for_group(sheet: Sheet, hero: str) -> str | None:
    if len(sheet.groups) < 2:
        return None
    groups = {name: ", ".join(each.name for each in sheet.talents if each.group == name) for name in sheet.groups}
    return _ask(f"Which group of talents does the {hero} bring?", groups, "--group")


def _ask_for_basic_skills(hero: str, talents: Sequence[Talent], given: list[str], cards: Catalog) -> list[str]:
    """The basic skills that a hero begins with. She takes them from the front of `given`, or else is asked."""
    offered = {skill.name: describe_skill_use(skill) for skill in cards.skills if skill.basic}
    allowed, chosen = sum(talent.basic_skills for talent in talents), list[str]()
    if allowed and not offered:
        print("Veteran gives no skill yet: odd-solver lacks the basic skills, so write yours in a file for --cards.")
    while offered and len(chosen) < allowed:
        if given:
            chosen.append(resolve_name("basic skill", given.pop(0), offered, "--basic-skill"))
        elif len(offered) == 1:
            chosen.append(next(iter(offered)))
        else:
            chosen.append(_ask(f"Which basic skill does the {hero} begin with?", offered, "--basic-skill"))
        del offered[chosen[-1]]
    return chosen


def prepare_heroes(sheets: Sequence[Sheet], setup: Fields, groups: list[str], basic_skills: list[str]) -> Fields:
    """The arguments of `new_game`, with the sheets' cards and heroes, and the talents that each hero brings."""
    own = merge_cards(sheets, setup.get("cards"))
    cards, heroes, given = get_catalog(own), [], list(basic_skills)
    named = [cards.heroes.find(name, "--hero").id for name in setup.get("heroes", ())]
    if named and named != [sheet.hero for sheet in sheets]:
        raise BadRequest("the sheets say who plays; give one --campaign FILE for each hero", field="--hero")
    for sheet, group in zip(sheets, share_out(groups, len(sheets)), strict=True):
        name = cards.heroes[sheet.hero].name
        talents = choose_talents(sheet, group or _ask_for_group(sheet, name))
        print(escape_controls(f"The {name} brings {join_words([each.name for each in talents]) or 'no talents'}."))
        skills = _ask_for_basic_skills(name, talents, given, cards)
        heroes.append({"hero": sheet.hero, "talents": [talent.id for talent in talents], "skills": skills})
    if given:
        cause = f"{quote(given[0])} needs Veteran, and a card file that marks it as basic"
        raise BadRequest(cause, field="--basic-skill", rule="R149")
    return setup | {"heroes": heroes, "cards": own}


def start_campaign_game(state: State, sheets: Sequence[Sheet], paths: Sequence[Path], tier: str | None) -> State:
    """The state as a game for these sheets. It remembers their files, so that a resumed game finds them."""
    state = join_campaign(state, sheets, tier or "veteran")
    assert state.campaign is not None
    return state.but(campaign=structs.replace(state.campaign, files=tuple(str(path.resolve()) for path in paths)))


def find_sheets(state: State, given: Sequence[Path]) -> list[Path]:
    """The files of a resumed game's sheets: those that are given, and for the rest those that the game remembers."""
    campaign = state.campaign
    found = {load_sheet(path).id: path for path in given}
    for id, path in found.items():
        if campaign is None or id not in campaign.sheets:
            raise BadRequest(f"this game was not started from the sheet {path}", field="--campaign")
    if campaign is None:
        return []
    for id, file in zip(campaign.sheets, campaign.files, strict=False):
        if id not in found and Path(file).exists() and load_sheet(file).id == id:
            found[id] = Path(file)
    if len(found) < len(campaign.sheets):
        raise BadFile("this game belongs to a campaign whose sheet has moved; give it with --campaign FILE")
    return [found[id] for id in campaign.sheets]


def settle_marks(state: State, paths: Sequence[Path]) -> None:
    """Record a finished game on each sheet that does not have it yet."""
    for path in paths:
        try:
            sheet, is_new = update_sheet(path, lambda before: award_marks(before, state))
        except OddSolverError as error:
            remedy = "Once the sheet is mended, resume this game or enter it with 'campaign record'"
            raise error.reword(f"the game's marks were not recorded: {error}. {remedy}") from None
        if is_new:
            report_marks(sheet, path)
        else:
            print(escape_controls(f"{path} has recorded this game already, so it earns no more marks."))
