"""`odd-solver odds`, `choices`, `worth` and `boss-fight`."""

import os
import re
import sys
from collections.abc import Callable
from pathlib import Path
from typing import Annotated, Any, TypeVar

import typer

from odd_solver.cli import options, shorthand
from odd_solver.cli.groups import Fields, add_option_groups, drop_unset, merge_fields
from odd_solver.placement.engines import TIME_LIMIT
from odd_solver.preroll.boss.questions import FightQuestion, best_round, fight_odds
from odd_solver.preroll.display.text import BAR, round_text
from odd_solver.preroll.encounter import WorthQuestion, gains, hand_odds
from odd_solver.preroll.questions import OddsQuestion
from odd_solver.preroll.ranking import ChoicesQuestion, ranked
from odd_solver.preroll.work import MAX_THREADS, Hooks
from odd_solver.service import odds as replies
from odd_solver.tabletop.decoding import convert
from odd_solver.tabletop.errors import BadRequest
from odd_solver.tabletop.files import write_atomically
from odd_solver.tabletop.limits import MEMORY_MB
from odd_solver.terminal import common

Q = TypeVar("Q")
R = TypeVar("R")

# Counts of dice, and also what is likely to be meant for one, so that the error speaks of the hand.
_HAND = re.compile(r"(?:(?:[0-9]+\s*(?:x\s*)?[a-z]+|[samh][0-9]+)\b[\s,+]*)*", re.IGNORECASE)


def _words(what: str, example: str, kind: str) -> Any:
    text = f"How many dice of each colour, then the {what}: 4S 2A 1M {example}. Without dice, the hero rolls her own."
    return typer.Argument(metavar=f"HAND {what.upper()}", help=text, autocompletion=options.names_of(kind))


def _option(metavar: str, text: str, default: object = None, panel: str = "The work") -> Any:
    return typer.Option(metavar=metavar, help=text, show_default=bool(default) and str(default), rich_help_panel=panel)


def _party(metavar: str, text: str, default: object = None) -> Any:
    return _option(metavar, text, default, "The party")


Words = Annotated[list[str] | None, _words("card", "goblin", "cards")]
SvgFile = Annotated[Path | None, typer.Option("--svg", metavar="FILE", help="Also draw the result in this file.")]


def work_options(
    partner_hand: Annotated[str | None, _party("HAND", "The second hero's dice.", "her own")] = None,
    exact: Annotated[
        bool | None,
        typer.Option(
            "--exact/--sample",
            help="Count every roll however long it takes, or sample.",
            show_default="count if that is quick",
            rich_help_panel="The work",
        ),
    ] = None,
    precision: Annotated[float | None, _option("X", "Sample until the 95% range is within this either way.")] = None,
    samples: Annotated[int | None, _option("N", "Sample this many rolls.")] = None,
    seed: Annotated[int | None, _option("N", "The same seed gives the same samples.", "0")] = None,
    threads: Annotated[int | None, _option("N", "Any number gives the same result.", "one a core")] = None,
    time_limit: Annotated[float | None, _option("SECONDS", "Then give the estimate so far.", f"{TIME_LIMIT:g}")] = None,
    memory_mb: Annotated[int, _option("MB", "The cap on the search's tables.", MEMORY_MB)] = MEMORY_MB,
) -> Fields:
    """The partner's hand, and how hard to work."""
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


def _answer(ask: Callable[[Q, Hooks], R], shape: type[Q], name: str, words: list[str] | None, *groups: Fields) -> R:
    """What `ask` makes of a command's arguments, under a progress bar. The words after the hand give `name`."""
    text, fields = " ".join(words or ()).strip(), merge_fields(*groups)
    rest = _HAND.sub("", text, count=1)
    if rest and name in fields:
        raise BadRequest(f"the {name} is given twice")
    fields |= drop_unset(hand=text.removesuffix(rest).strip() or None, **{name: rest or None})
    memory_mb = fields.pop("memory_mb")
    with common.show_progress("Rolling") as progress:
        return ask(convert(fields, shape), {"progress": progress, "memory_mb": memory_mb})


def _show(result: Any, reply: object, svg: Path | None, as_json: bool, text: str = "") -> None:
    if svg:
        write_atomically(svg, result._repr_svg_().encode())
    if as_json:
        common.print_json(reply)
    else:
        bar = BAR if BAR.encode(sys.stdout.encoding or "ascii", "ignore") else "#"
        print((text or str(result)).replace(BAR, bar))


_takes_hand = add_option_groups(position=options.position_options, weights=options.weight_options, work=work_options)


@_takes_hand
def odds(
    words: Words = None,
    *,
    position: Fields,
    weights: Fields,
    work: Fields,
    svg: SvgFile = None,
    as_json: common.Json = False,
) -> None:
    """The odds of a hand before it is rolled.

    Try: odd-solver odds 4S 2A 1M goblin --open-doors 2 --life 3
    """
    found = _answer(hand_odds, OddsQuestion, "card", words, position, weights, work)
    _show(found, replies.odds_reply(found), svg, as_json)


@_takes_hand
def choices(
    words: Words = None,
    *,
    position: Fields,
    held: Annotated[str | None, _party("HAND", "The dice on the hero's card.", "her share of --stored")] = None,
    partner_held: Annotated[str | None, _party("HAND", "Those on the second hero's.")] = None,
    weights: Fields,
    work: Fields,
    svg: SvgFile = None,
    as_json: common.Json = False,
) -> None:
    """Rank a peril's options, the feats and Invisibility.

    Try: odd-solver choices bear-traps --hero archer --potion invisibility --tokens 1
    """
    dice = drop_unset(held=held, partner=drop_unset(held=partner_held))
    found = _answer(ranked, ChoicesQuestion, "card", words, position, dice, weights, work)
    _show(found, replies.choices_reply(found), svg, as_json)


@_takes_hand
def worth(
    words: Words = None,
    *,
    of: Annotated[
        options.Texts,
        typer.Option(
            metavar="NAMES",
            help="Colours and skills to try, with commas or repeated.",
            show_default="S,A,M,H",
            autocompletion=options.names_of("skills"),
        ),
    ] = None,
    position: Fields,
    weights: Fields,
    work: Fields,
    svg: SvgFile = None,
    as_json: common.Json = False,
) -> None:
    """What one more die, or a skill, would be worth.

    Try: odd-solver worth ogre --hero warrior --of S,H,crushing-blow,valor
    """
    found = _answer(gains, WorthQuestion, "card", words, position, drop_unset(of=shorthand.listed(of)), weights, work)
    _show(found, replies.worth_reply(found), svg, as_json)


@add_option_groups(position=options.position_options, progress=options.progress_options, work=work_options)
def boss_fight(
    words: Annotated[list[str] | None, _words("boss", "dragon", "bosses")] = None,
    *,
    roll: Annotated[
        str | None, typer.Option(metavar="DICE", help="This round's roll, to be told its best play.")
    ] = None,
    position: Fields,
    health: Annotated[int | None, _party("N", "The hero's health, with her items.", "her card's")] = None,
    damage: Annotated[int | None, _party("N", "The damage that she has taken.")] = None,
    partner_health: Annotated[int | None, _party("N", "The second hero's health.", "her card's")] = None,
    partner_damage: Annotated[int | None, _party("N", "The damage that she has taken.")] = None,
    progress: Fields,
    work: Fields,
    svg: SvgFile = None,
    as_json: common.Json = False,
) -> None:
    """The chance of beating a boss, and the best play of a round.

    Try: odd-solver boss-fight 7S 4A 4M 2H yeti --hero warrior --health 8 --tokens 2
    """
    party = drop_unset(
        roll=roll, health=health, damage=damage, partner=drop_unset(health=partner_health, damage=partner_damage)
    )
    groups = (position, party, progress, work)
    if roll is None and "pool" not in progress:
        fight = _answer(
            lambda asked, hooks: fight_odds(asked, asked.work(hooks)), FightQuestion, "boss", words, *groups
        )
        _show(fight, replies.fight_reply(fight), svg, as_json)
    else:
        fight, plan, win = _answer(best_round, FightQuestion, "boss", words, *groups)
        _show(plan, replies.round_reply(fight, plan, win), svg, as_json, round_text(fight, plan, win))
