"""`odd-solver odds`, `choices`, `worth` and `boss-fight`."""

import os
import re
import sys
from collections.abc import Callable
from pathlib import Path
from typing import Annotated, Any, TypeVar

import typer

from odd_solver.cli import options, sentences, shorthand
from odd_solver.cli.groups import Fields, add_option_groups, drop_unset, merge_fields
from odd_solver.placement.engines import TIME_LIMIT
from odd_solver.preroll.boss.questions import FightQuestion, plan_round, solve_fight
from odd_solver.preroll.display.text import BAR, format_round
from odd_solver.preroll.hand_odds import WorthQuestion, compute_odds, compute_worth
from odd_solver.preroll.questions import OddsQuestion
from odd_solver.preroll.ranking import ChoicesQuestion, rank_choices
from odd_solver.preroll.settings import MAX_THREADS, Progress
from odd_solver.rules.words.requests import Reading, expand_text, is_sentence, load_catalog
from odd_solver.service import odds as replies
from odd_solver.tabletop.decoding import convert
from odd_solver.tabletop.display.png import save_picture
from odd_solver.tabletop.errors import BadRequest
from odd_solver.tabletop.limits import MEMORY_MB, Limit
from odd_solver.terminal import common

Q = TypeVar("Q")
R = TypeVar("R")

# Matches counts such as 4S. It also matches faces such as S4, so that this slip gets an error about the hand.
_HAND = re.compile(r"(?:(?:[0-9]+\s*(?:x\s*)?[a-z]+|[samh][0-9]+)\b[\s,+]*)*", re.IGNORECASE)


def _make_hand_argument(what: str, example: str, kind: str) -> Any:
    text = f"How many dice of each colour, then the {what}: 4S 2A 1M {example}. Without dice, the hero rolls her own."
    text += f' Or the whole question in a sentence: "warrior, {example}, 3 health".'
    return typer.Argument(metavar=f"HAND {what.upper()}", help=text, autocompletion=options.complete_names(kind))


def _make_option(metavar: str, text: str, default: object = None, panel: str = "The work") -> Any:
    return typer.Option(metavar=metavar, help=text, show_default=bool(default) and str(default), rich_help_panel=panel)


def _make_party_option(metavar: str, text: str, default: object = None) -> Any:
    return _make_option(metavar, text, default, "The party")


Words = Annotated[list[str] | None, _make_hand_argument("card", "goblin", "cards")]
SvgFile = Annotated[Path | None, typer.Option("--svg", metavar="FILE", help="Also draw it in this .svg or .png file.")]


def method_options(
    partner_hand: Annotated[str | None, _make_party_option("HAND", "The second hero's dice.", "her own")] = None,
    exact: Annotated[
        bool | None,
        typer.Option(
            "--exact/--sample",
            help="Count every roll however long it takes, or sample.",
            show_default="count if that is quick",
            rich_help_panel="The work",
        ),
    ] = None,
    precision: Annotated[
        float | None, _make_option("X", "Sample until the 95% range is within this either way.")
    ] = None,
    samples: Annotated[int | None, _make_option("N", "Sample this many rolls.")] = None,
    seed: Annotated[int | None, _make_option("N", "The same seed gives the same samples.", "0")] = None,
    threads: Annotated[int | None, _make_option("N", "Any number gives the same result.", "one a core")] = None,
    time_limit: Annotated[
        float | None, _make_option("SECONDS", "Then give the estimate so far.", f"{TIME_LIMIT:g}")
    ] = None,
    memory_mb: Annotated[int, _make_option("MB", "The cap on the search's tables.", MEMORY_MB)] = MEMORY_MB,
) -> Fields:
    """The partner's hand, and how to go through the rolls."""
    return drop_unset(
        partner=drop_unset(hand=partner_hand),
        exact=exact,
        precision=precision,
        samples=samples,
        seed=seed,
        threads=min(MAX_THREADS, os.cpu_count() or 1) if threads is None else threads,
        time_limit=time_limit,
        memory_mb=memory_mb,
    )


def _read_arguments(shape: type[Q], name: str, words: list[str] | None, *groups: Fields) -> Reading:
    """Read a command's arguments, which are a sentence, or else a hand and then the card or boss, the field `name`."""
    text, fields = " ".join(words or ()).strip(), merge_fields(*groups)
    rest, catalog = _HAND.sub("", text, count=1), load_catalog(fields.get("cards"))
    is_name = bool((catalog.cards if name == "card" else catalog.bosses).match(rest))
    if rest and not is_name and is_sentence(text, fields.get("cards")):
        return expand_text(fields | {"text": text}, shape)
    if rest and name in fields:
        raise BadRequest(f"the {name} is given twice", field=name)
    return Reading(fields | drop_unset(hand=text.removesuffix(rest).strip() or None, **{name: rest or None}))


def _ask_question(ask: Callable[[Q, Limit, Progress | None], R], shape: type[Q], reading: Reading, as_json: bool) -> R:
    """Show how a sentence was read, and call `ask` under a progress bar."""
    sentences.print_reading(reading, as_json)
    fields = dict(reading.fields)
    limit = Limit(memory_mb=fields.pop("memory_mb"))
    with common.show_progress("Rolling") as progress:
        return ask(convert(fields, shape), limit, progress)


def _show_result(result: Any, reply: object, reading: Reading, svg: Path | None, as_json: bool, text: str = "") -> None:
    if svg:
        save_picture(svg, result)
    if as_json:
        sentences.print_reply(reply, reading)
    else:
        bar = BAR if BAR.encode(sys.stdout.encoding or "ascii", "ignore") else "#"
        print((text or str(result)).replace(BAR, bar))


_add_hand_options = add_option_groups(
    position=options.position_options,
    table=options.table_options,
    weights=options.weight_options,
    method=method_options,
)


@_add_hand_options
def odds(
    words: Words = None,
    *,
    position: Fields,
    table: Fields,
    weights: Fields,
    method: Fields,
    svg: SvgFile = None,
    as_json: common.Json = False,
) -> None:
    """The odds of a hand before it is rolled.

    Try: odd-solver odds 4S 2A 1M goblin --open-doors 2 --health 3
    """
    reading = _read_arguments(OddsQuestion, "card", words, position, table, weights, method)
    found = _ask_question(compute_odds, OddsQuestion, reading, as_json)
    _show_result(found, replies.build_odds_reply(found), reading, svg, as_json)


@_add_hand_options
def choices(
    words: Words = None,
    *,
    position: Fields,
    table: Fields,
    held: Annotated[
        str | None, _make_party_option("HAND", "The dice on the hero's card.", "her share of --stored")
    ] = None,
    partner_held: Annotated[str | None, _make_party_option("HAND", "Those on the second hero's.")] = None,
    weights: Fields,
    method: Fields,
    svg: SvgFile = None,
    as_json: common.Json = False,
) -> None:
    """Rank a peril's options, the feats and Invisibility.

    Try: odd-solver choices bear-traps --hero archer --potion invisibility --tokens 1
    """
    dice = drop_unset(held=held, partner=drop_unset(held=partner_held))
    reading = _read_arguments(ChoicesQuestion, "card", words, position, table, dice, weights, method)
    found = _ask_question(rank_choices, ChoicesQuestion, reading, as_json)
    _show_result(found, replies.build_choices_reply(found), reading, svg, as_json)


@_add_hand_options
def worth(
    words: Words = None,
    *,
    of: Annotated[
        options.Texts,
        typer.Option(
            metavar="NAMES",
            help="Colours and skills to try, with commas or repeated.",
            show_default="S,A,M,H",
            autocompletion=options.complete_names("skills"),
        ),
    ] = None,
    position: Fields,
    table: Fields,
    weights: Fields,
    method: Fields,
    svg: SvgFile = None,
    as_json: common.Json = False,
) -> None:
    """What one more die, or a skill, would be worth.

    Try: odd-solver worth ogre --hero warrior --of S,H,crushing-blow,valor
    """
    reading = _read_arguments(
        WorthQuestion, "card", words, position, table, drop_unset(of=shorthand.split_list(of)), weights, method
    )
    found = _ask_question(compute_worth, WorthQuestion, reading, as_json)
    _show_result(found, replies.build_worth_reply(found), reading, svg, as_json)


@add_option_groups(position=options.position_options, progress=options.progress_options, method=method_options)
def boss_fight(
    words: Annotated[list[str] | None, _make_hand_argument("boss", "dragon", "bosses")] = None,
    *,
    roll: Annotated[
        str | None, typer.Option(metavar="DICE", help="This round's roll, to be told its best play.")
    ] = None,
    position: Fields,
    health: Annotated[int | None, _make_party_option("N", "The hero's health, with her items.", "her card's")] = None,
    damage: Annotated[int | None, _make_party_option("N", "The damage that she has taken.")] = None,
    partner_health: Annotated[int | None, _make_party_option("N", "The second hero's health.", "her card's")] = None,
    partner_damage: Annotated[int | None, _make_party_option("N", "The damage that she has taken.")] = None,
    progress: Fields,
    method: Fields,
    svg: SvgFile = None,
    as_json: common.Json = False,
) -> None:
    """The chance of beating a boss, and the best play of a round.

    Try: odd-solver boss-fight 7S 4A 4M 2H yeti --hero warrior --health 8 --tokens 2
    """
    party = drop_unset(
        roll=roll, health=health, damage=damage, partner=drop_unset(health=partner_health, damage=partner_damage)
    )
    reading = _read_arguments(FightQuestion, "boss", words, position, party, progress, method)
    if reading.fields.keys() & {"roll", "pool"}:
        fight, plan, win = _ask_question(plan_round, FightQuestion, reading, as_json)
        text = format_round(fight, plan, win)
        _show_result(plan, replies.build_round_reply(fight, plan, win), reading, svg, as_json, text)
    else:
        fight = _ask_question(solve_fight, FightQuestion, reading, as_json)
        _show_result(fight, replies.build_fight_reply(fight), reading, svg, as_json)
