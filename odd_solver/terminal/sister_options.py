"""The options that the commands of Karak and Boss Monster share, and what they do."""

import secrets
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from odd_solver.tabletop.errors import BadRequest
from odd_solver.tabletop.names import resolve_name

if TYPE_CHECKING:
    from odd_solver.tabletop.game import A, Game, S
    from odd_solver.tabletop.match import Match

PERSON = "person"
_SEED_RANGE = 10**6

PositionArgument = Annotated[Path, typer.Argument(help="A position in TOML or JSON, or a saved game.")]
Top = Annotated[int, typer.Option(min=1, help="How many ranked actions to print.")]
Variants = Annotated[
    list[str] | None, typer.Option("--variant", "--variants", metavar="LIST", help="Variants of the rules to play by.")
]
Seats = Annotated[
    list[str] | None,
    typer.Option(metavar="LIST", help="Who plays each seat, such as person,advisor.", show_default="by --people"),
]
People = Annotated[
    int | None,
    typer.Option(help="How many of the first seats people play.", show_default="1, or all with --table"),
]
Bot = Annotated[str | None, typer.Option(help="The bot that plays the other seats.", show_default="advisor")]
Bots = Annotated[
    list[str] | None,
    typer.Option("--bot", "--bots", metavar="LIST", help="The bots that take part. Baselines fill the other seats."),
]
PlaySeed = Annotated[int | None, typer.Option(help="Let chance follow this seed.", show_default="a new one")]
RealTable = Annotated[bool, typer.Option("--table", help="Follow a real table: you type in what chance brings.")]
PositionFile = Annotated[
    Path | None, typer.Option("--position", help="Start from this position, or from where this saved game stands.")
]
SaveFile = Annotated[Path | None, typer.Option(help="Keep the game in this new file as it goes.")]
ResumeFile = Annotated[Path | None, typer.Option(help="Go on with a saved game and its seats, and keep saving it.")]


def split_names(values: Iterable[str] | None) -> list[str]:
    """Return the names of an option that may be repeated, and that may list several with commas between them."""
    return [name.strip() for value in values or () for name in value.split(",")]


def pick_seed() -> int:
    """Return a new seed, short enough to be typed again."""
    return secrets.randbelow(_SEED_RANGE)


def open_match(
    game: "Game[S, A]",
    make_new: Callable[[], "S"],
    load_position: Callable[[Path], "S"],
    *,
    setup: Mapping[str, object],
    position: Path | None,
    resume: Path | None,
    seed: int | None,
    table: bool,
) -> "Match[S, A]":
    """Return the match that `play` is to run: a saved one, one from a position, or a new one.

    `setup` maps each flag that describes a new game, such as `--players`, to its value. Only a new game may have one.
    """
    from odd_solver.tabletop.match import Match
    from odd_solver.terminal.game_loop import resume_match

    if position and resume:
        raise BadRequest("give --position or --resume, not both")
    given = [flag for flag, value in setup.items() if value is not None and value is not False]
    if given and (position or resume):
        raise BadRequest(f"a {'saved game' if resume else 'position'} has its own setup, so leave out {given[0]}")
    if resume:
        return resume_match(game, resume, seed=seed, table=table)
    if table and seed is not None:
        raise BadRequest("chance comes from --seed or from --table, not from both")
    start = load_position(position) if position else make_new()
    return Match.begin(start, pick_seed() if seed is None and not table else seed)


def choose_seats(
    stored: Sequence[str],
    players: int,
    bots: Collection[str],
    *,
    table: bool,
    seats: Sequence[str],
    people: int | None,
    bot: str | None,
) -> tuple[str, ...]:
    """Return who plays each seat: as the options say, or else as `stored` in a save, or else by default.

    By default a person plays the first seat and the advisor the others, but at a real `table` people play them all.
    """
    if seats:
        if people is not None or bot is not None:
            raise BadRequest("--seats says who plays every seat, so leave out --people and --bot")
        if len(seats) != players:
            raise BadRequest(f"--seats: {players} players need {players} seats, not {len(seats)}")
        return tuple(resolve_name("player", name, (PERSON, *bots)) for name in seats)
    chosen = list(stored or [PERSON, *[PERSON if table else "advisor"] * (players - 1)])
    if people is not None:
        if not 0 <= people <= players:
            raise BadRequest(f"--people: expected 0 to {players}, got {people}")
        spare = next((who for who in chosen if who != PERSON), "advisor")
        chosen = [PERSON if seat < people else spare if who == PERSON else who for seat, who in enumerate(chosen)]
    if bot is not None:
        named = resolve_name("bot", bot, bots)
        chosen = [who if who == PERSON else named for who in chosen]
    return tuple(chosen)
