"""The options that state a position, and which plan is best. `groups.takes` gives them to a command."""

import re
from collections.abc import Callable
from pathlib import Path
from typing import Annotated, Any

import msgspec
import typer

from odd_solver.cli import shorthand
from odd_solver.cli.groups import Fields, drop_unset
from odd_solver.placement.engines import ENGINES, TIME_LIMIT
from odd_solver.placement.goal import KILL_WEIGHT, Weights
from odd_solver.rules.catalog import get_catalog, load_cards
from odd_solver.rules.dice import COLORS
from odd_solver.rules.rulings import Rules

_ENCOUNTER, _PARTY, _TABLE, _PROGRESS = "The encounter", "The party", "Health and stairs", "Mid-encounter"
_GOAL, _CONSTRAINTS, _SEARCH = "What is best", "Constraints", "The search"

_DEFAULT_WEIGHTS = ", ".join(
    f"{name}={value}" for name, value in msgspec.structs.asdict(Weights(kill=KILL_WEIGHT)).items()
)

Texts = list[str] | None


def complete_names(*kinds: str) -> Callable[[str], list[str]]:
    """Shell completion from indexes of the catalog, such as `skills`."""

    def complete(incomplete: str) -> list[str]:
        return [name for kind in kinds for name in getattr(get_catalog(), kind).by_id if name.startswith(incomplete)]

    return complete


def _make_option(panel: str, metavar: str, text: str, *flags: str, complete: Any = None, default: Any = False) -> Any:
    shown = default and str(default)
    return typer.Option(
        *flags, metavar=metavar, help=text, rich_help_panel=panel, autocompletion=complete, show_default=shown
    )


CardFiles = Annotated[
    list[Path] | None, _make_option(_ENCOUNTER, "FILE", "Your own cards, in TOML or JSON. Repeatable.", "--cards")
]

Played = Annotated[
    Texts, _make_option(_PROGRESS, "STEPS", "Steps since the roll, as in 'backstab pay A1; rolled 3 5'.")
]


def load_own_cards(files: list[Path] | None) -> Any:
    """The `cards` field of a request."""
    return msgspec.to_builtins(load_cards(*files)) if files else None


def position_options(
    option: Annotated[str | None, _make_option(_ENCOUNTER, "0|1|NAME", "The way chosen through a peril.")] = None,
    open_doors: Annotated[int | None, _make_option(_ENCOUNTER, "N", "Open doors, for Swarm.", default=1)] = None,
    dungeon: Annotated[
        str | None,
        _make_option(
            _ENCOUNTER, "NAME", "Add its boxes and rules.", "--dungeon", "-d", complete=complete_names("dungeons")
        ),
    ] = None,
    floor: Annotated[
        int | None, _make_option(_ENCOUNTER, "N", "The dungeon's floor.", "--floor", "-f", default=1)
    ] = None,
    boss: Annotated[
        str | None,
        _make_option(_ENCOUNTER, "NAME", "A boss in place of a card.", "--boss", complete=complete_names("bosses")),
    ] = None,
    boss_damage: Annotated[int | None, _make_option(_ENCOUNTER, "N", "The damage that the boss has taken.")] = None,
    box: Annotated[
        Texts,
        _make_option(_ENCOUNTER, "TEXT", "A box in place of a card, as in 'wide S8: 2 damage, 1 time'. Repeatable."),
    ] = None,
    kind: Annotated[
        str | None, _make_option(_ENCOUNTER, "combat|peril", "What those boxes are.", default="combat")
    ] = None,
    cards: CardFiles = None,
    ruling: Annotated[
        Texts, _make_option(_ENCOUNTER, "NAME=no", "Another reading of an open ruling, as in repeat-potions=no.")
    ] = None,
    hero: Annotated[
        str | None,
        _make_option(_PARTY, "NAME", "Brings the skill on her card.", "--hero", complete=complete_names("heroes")),
    ] = None,
    skill: Annotated[
        Texts,
        _make_option(
            _PARTY, "NAMES", "Skills, with commas or repeated.", "--skill", "-s", complete=complete_names("skills")
        ),
    ] = None,
    talent: Annotated[
        Texts, _make_option(_PARTY, "NAMES", "Campaign talents.", "--talent", complete=complete_names("talents"))
    ] = None,
    potion: Annotated[
        Texts,
        _make_option(_PARTY, "NAMES", "Known potion types.", "--potion", "-p", complete=complete_names("potions")),
    ] = None,
    tokens: Annotated[
        int | None, _make_option(_PARTY, "N", "Potion tokens to spend.", "--tokens", "-t", default="0")
    ] = None,
    life: Annotated[int | None, _make_option(_PARTY, "N", "The least fatal damage, in place of --health.")] = None,
    stored: Annotated[int | None, _make_option(_PARTY, "N", "H dice held on hero cards.")] = None,
    supply: Annotated[Texts, _make_option(_PARTY, "S=N", "Other totals of dice than the box's.")] = None,
    partner: Annotated[
        str | None, _make_option(_PARTY, "NAME", "The second hero.", "--partner", complete=complete_names("heroes"))
    ] = None,
    partner_skill: Annotated[
        Texts, _make_option(_PARTY, "NAMES", "Her skills.", complete=complete_names("skills"))
    ] = None,
    partner_talent: Annotated[
        Texts, _make_option(_PARTY, "NAMES", "Her talents.", complete=complete_names("talents"))
    ] = None,
    no_chance: Annotated[
        bool, typer.Option("--no-chance", help="Leave out every effect that rolls.", rich_help_panel=_PARTY)
    ] = False,
) -> Fields:
    """All of a position that is known before the roll, but for the card."""
    return drop_unset(
        option=int(option) if option and re.fullmatch(r"-?[0-9]{1,9}", option) else option,
        open_doors=open_doors,
        dungeon=dungeon,
        floor=floor,
        boss=boss,
        boss_damage=boss_damage,
        boxes=[shorthand.parse_box(text) for text in box or ()],
        kind=kind,
        cards=load_own_cards(cards),
        rules=shorthand.parse_switches("--ruling", ruling, Rules.__struct_fields__),
        hero=hero,
        skills=shorthand.split_list(skill),
        talents=shorthand.split_list(talent),
        potions=shorthand.split_list(potion),
        tokens=tokens,
        life=life,
        stored=stored,
        supply=shorthand.parse_amounts("--supply", supply, COLORS),
        partner=drop_unset(
            hero=partner, skills=shorthand.split_list(partner_skill), talents=shorthand.split_list(partner_talent)
        ),
        chance=False if no_chance else None,
    )


def table_options(
    health: Annotated[int | None, _make_option(_TABLE, "N", "The health that the hero has left.")] = None,
    max_health: Annotated[
        int | None, _make_option(_TABLE, "N", "Her health when unhurt.", default="as printed")
    ] = None,
    partner_health: Annotated[
        int | None, _make_option(_TABLE, "N", "The health that the second hero has left.")
    ] = None,
    partner_max_health: Annotated[int | None, _make_option(_TABLE, "N", "Her health when unhurt.")] = None,
    deck: Annotated[int | None, _make_option(_TABLE, "N", "Cards above the stairs.", default="many")] = None,
    stairs: Annotated[int | None, _make_option(_TABLE, "N", "Tokens on the stairs, with --deck 0.")] = None,
) -> Fields:
    """What else a player sees on the table: the heroes' health, and how near the stairs are."""
    partner = drop_unset(health=partner_health, max_health=partner_max_health)
    return drop_unset(health=health, max_health=max_health, deck=deck, stairs=stairs, partner=partner)


def progress_options(
    partner_roll: Annotated[str | None, _make_option(_PARTY, "DICE", "The second hero's roll.")] = None,
    pool: Annotated[str | None, _make_option(_PROGRESS, "DICE", "Dice that roll effects have already met.")] = None,
    partner_pool: Annotated[str | None, _make_option(_PROGRESS, "DICE", "Such dice of the second hero.")] = None,
    placed: Annotated[Texts, _make_option(_PROGRESS, "BOX:DICE", "Dice already on a box, as in '0: S5 S3'.")] = None,
    used: Annotated[
        Texts, _make_option(_PROGRESS, "NAMES", "Skills that are used up.", complete=complete_names("skills"))
    ] = None,
    partner_used: Annotated[Texts, _make_option(_PROGRESS, "NAMES", "Those of the second hero.")] = None,
    prevented: Annotated[Texts, _make_option(_PROGRESS, "damage=N", "Damage or time already prevented.")] = None,
) -> Fields:
    """The dice beside the hero's roll, and what was already done with them."""
    return drop_unset(
        pool=pool,
        placed=[shorthand.parse_placed_dice(text) for text in placed or ()],
        used=shorthand.split_list(used),
        prevented=shorthand.parse_amounts("--prevented", prevented, ("damage", "time")),
        partner=drop_unset(roll=partner_roll, pool=partner_pool, used=shorthand.split_list(partner_used)),
    )


def weight_options(
    weight: Annotated[
        Texts,
        _make_option(
            _GOAL,
            "NAME=N",
            "What a point costs.",
            "--weight",
            "-w",
            default=_DEFAULT_WEIGHTS,
        ),
    ] = None,
) -> Fields:
    """The prices that decide which plan is best."""
    return drop_unset(weights=shorthand.parse_amounts("--weight", weight, Weights.__struct_fields__))


def constraint_options(
    cover: Annotated[list[int] | None, _make_option(_CONSTRAINTS, "BOX", "Cover this box. Repeatable.")] = None,
    keep: Annotated[str | None, _make_option(_CONSTRAINTS, "DICE", "Leave these dice untouched.")] = None,
    avoid: Annotated[
        Texts,
        _make_option(
            _CONSTRAINTS, "NAMES", "Skills or potions not to use.", complete=complete_names("skills", "potions")
        ),
    ] = None,
    max_damage: Annotated[int | None, _make_option(_CONSTRAINTS, "N", "Take at most this damage.")] = None,
    max_time: Annotated[int | None, _make_option(_CONSTRAINTS, "N", "Spend at most this time.")] = None,
) -> Fields:
    """Extra demands on a plan."""
    demands = drop_unset(
        cover=cover, keep=keep, avoid=shorthand.split_list(avoid), max_damage=max_damage, max_time=max_time
    )
    return drop_unset(constraints=demands)


def search_options(
    engine: Annotated[
        str | None, _make_option(_SEARCH, "|".join(ENGINES), "The solver.", complete=lambda: ENGINES, default="auto")
    ] = None,
    time_limit: Annotated[
        float | None, _make_option(_SEARCH, "SECONDS", "Then give the best plan so far.", default=f"{TIME_LIMIT:g}")
    ] = None,
) -> Fields:
    """The engine and its time."""
    return drop_unset(engine=engine, time_limit=time_limit)
