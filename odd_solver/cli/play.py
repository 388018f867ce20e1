"""`odd-solver play`."""

from pathlib import Path
from random import SystemRandom
from typing import Annotated

import typer

from odd_solver import game
from odd_solver.cli import play_campaign, shorthand
from odd_solver.cli.game_options import game_options, situation_options, to_situation_fields
from odd_solver.cli.groups import Fields, add_option_groups, drop_unset
from odd_solver.cli.options import Texts
from odd_solver.cli.play_screen import DungeonGame
from odd_solver.cli.sentences import print_reading
from odd_solver.game import Match, State
from odd_solver.game.actions import Action
from odd_solver.game.campaign import load_sheet
from odd_solver.game.situation import Situation, build_situation
from odd_solver.rules.words.requests import expand_text
from odd_solver.tabletop.decoding import convert
from odd_solver.tabletop.errors import BadFile, BadRequest
from odd_solver.tabletop.game import OVER
from odd_solver.tabletop.names import escape_controls
from odd_solver.terminal.game_loop import resume_match

_CAMPAIGN = "Campaign"
# The fields whose flags are not simply their names.
_FLAGS = {"heroes": "hero", "rules": "ruling"} | {
    f"{flag}s": flag for flag in ("item", "skill", "talent", "potion", "door")
}


class _SituationInWords(Situation, frozen=True, kw_only=True):
    text: str | None = None


@add_option_groups(setup=game_options, said=situation_options)
def play(
    words: Annotated[
        list[str] | None, typer.Argument(metavar="[SITUATION]", help="A game under way, in words.", show_default=False)
    ] = None,
    *,
    setup: Fields,
    said: Fields,
    seed: Annotated[int | None, typer.Option(help="Draw and roll from this seed.", show_default="any")] = None,
    table: Annotated[bool, typer.Option("--table", help="Type in the cards and dice of a real table.")] = False,
    save: Annotated[Path | None, typer.Option(help="Keep a new game in this file as it goes.")] = None,
    resume: Annotated[
        Path | None, typer.Option(help="Go on with the game in this file. --seed or --table switches its dice.")
    ] = None,
    campaign: Annotated[
        list[Path] | None,
        typer.Option(metavar="FILE", help="A hero's sheet. Give it twice for two heroes.", rich_help_panel=_CAMPAIGN),
    ] = None,
    group: Annotated[
        Texts, typer.Option(metavar="NAME", help="The group of talents that she brings.", rich_help_panel=_CAMPAIGN)
    ] = None,
    basic_skill: Annotated[
        Texts, typer.Option(metavar="NAME", help="The skill that Veteran gives her.", rich_help_panel=_CAMPAIGN)
    ] = None,
) -> None:
    """Play a whole game in the terminal, with hints and undo. By default the Warrior enters the Dragon's Cave.

    To join a game at a real table: odd-solver play --table "archer, lich's tomb floor 2, level 2, 12 cards left"
    """
    sheet_files = campaign or []
    if save and sheet_files and not resume and save.exists():  # Say so before the questions about talents.
        raise BadFile(f"{save} exists already: go on with it by --resume, or save under another name")
    choices = drop_unset(group=shorthand.split_list(group), basic_skill=shorthand.split_list(basic_skill))
    said |= drop_unset(text=" ".join(words) if words else None)
    if resume:
        if words:
            raise BadRequest("a situation sets up a new game, so it cannot go with --resume")
        _refuse_flags(setup | said | choices, "a new game", "--resume")
        match = resume_match(game.GAME, resume, seed=seed, table=table)
        sheet_files = play_campaign.find_sheets(match.state, sheet_files)
    else:
        if table and seed is not None:
            raise BadRequest("give --seed or --table, not both: they are two sources of the same dice")
        match = _begin_match(_set_up(setup, said, sheet_files, choices), seed, table)
    final = DungeonGame(match, save or resume, resume).run().state
    if final.to_move == OVER:
        play_campaign.settle_marks(final, sheet_files)


def _refuse_flags(given: Fields, purpose: str, other: str) -> None:
    for name in given:
        raise BadRequest(
            f"--{_FLAGS.get(name, name).replace('_', '-')} sets up {purpose}, so it cannot go with {other}"
        )


def _set_up(setup: Fields, said: Fields, sheet_files: list[Path], choices: Fields) -> State:
    """The first state: the start of a game, or the situation that was described."""
    if not sheet_files:
        _refuse_flags(choices, "a campaign game", "a game that has no --campaign FILE")
        return _describe_game(setup, said) if said else game.new_game(**setup)
    if len(sheet_files) > 2:
        raise BadRequest("a party has one hero or two, with a sheet each", field="--campaign")
    sheets = [load_sheet(path) for path in sheet_files]
    setup = play_campaign.prepare_heroes(sheets, setup, choices.get("group", []), choices.get("basic_skill", []))
    tier = setup.get("tier")
    if said:
        setup.pop("tier", None)
        heroes = setup.pop("heroes")
        state = _describe_game(setup, _add_talents(said, heroes))
        if any(set(member.talents) != set(hero["talents"]) for member, hero in zip(state.heroes, heroes, strict=False)):
            raise BadRequest("the sheet says which talents she has", field="talents")
    else:
        state = game.new_game(**setup)
    return play_campaign.start_campaign_game(state, sheets, sheet_files, tier)


def _add_talents(said: Fields, heroes: list[Fields]) -> Fields:
    """The described situation, with the name, talents and basic skills that each hero has from her sheet."""
    described = [said, said.get("partner", {})]
    for hero, fields in zip(heroes, described, strict=False):
        fields |= drop_unset(**{name: hero[name] + fields.get(name, []) for name in ("talents", "skills")})
        fields.setdefault("hero", hero["hero"])
    return said | drop_unset(partner=described[1])


def _describe_game(setup: Fields, said: Fields) -> State:
    if "tier" in setup:
        _refuse_flags({"tier": setup["tier"]}, "the start of a game", "one that is under way")
    reading = expand_text(to_situation_fields(setup, said), _SituationInWords)
    state, assumed = build_situation(convert(reading.fields, Situation), ask_for_doors=True)
    print_reading(reading)
    if assumed:
        print("Assumed:", *(f"  {escape_controls(sentence)}" for sentence in assumed), sep="\n")
    return state


def _begin_match(start: State, seed: int | None, table: bool) -> Match[State, Action]:
    if seed is None and not table:
        seed = SystemRandom().randrange(10**9)
        print(f"Seed {seed}")
    return Match.begin(start, seed)
