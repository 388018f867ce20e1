"""The commands of `odd-solver karak`. Each imports the game only when it runs, so that the program starts quickly."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from odd_solver.terminal import common

if TYPE_CHECKING:
    from odd_solver.karak.simulation import Score

app = typer.Typer(no_args_is_help=True, help="Karak: fight odds, the whole game, and games between bots.")

Players = Annotated[int | None, typer.Option(help="2 to 5.", show_default="2")]
Heroes = Annotated[
    str | None, typer.Option(metavar="LIST", help="One hero a seat, such as thief,wizard.", show_default="dealt")
]
Expert = Annotated[bool, typer.Option("--expert", help="Treasure fills inventory slots, and six treasures win.")]


def _split_list(names: str | None) -> list[str] | None:
    return None if names is None else [name.strip() for name in names.split(",")]


@app.command()
def fight(
    hero: Annotated[str, typer.Argument(help="warrior, thief, wizard, warlock, swordsman or oracle.")],
    monster: Annotated[str, typer.Argument(help="Such as giant-rat, mummy or dragon.")],
    weapon: Annotated[
        list[str] | None, typer.Option("--weapon", "-w", help="daggers, sword or axe; up to two.")
    ] = None,
    bolts: Annotated[int, typer.Option(help="Magic bolts in hand.")] = 0,
    cursed: Annotated[bool, typer.Option("--cursed", help="The hero has no abilities.")] = False,
    first_step: Annotated[bool, typer.Option("--first-step", help="The turn's first step began the fight.")] = False,
    dice: Annotated[tuple[int, int] | None, typer.Option(help="The roll, to be told what to do with it.")] = None,
    rerolled: Annotated[bool, typer.Option("--rerolled", help="The dice are the warrior's second roll.")] = False,
    as_json: common.Json = False,
) -> None:
    """The chances of a fight or, with the dice in view, the best use of reroll, bolts and sacrifice."""
    from odd_solver.karak import operations
    from odd_solver.tabletop.limits import Limit

    weapons = tuple(name for listed in weapon or () for name in _split_list(listed) or ())
    request = operations.FightRequest(hero, monster, weapons, bolts, cursed, first_step, dice, rerolled)
    reply = operations.answer_fight(request, Limit())
    if as_json:
        common.print_json(reply)
    elif reply.options:
        for rank, option in enumerate(reply.options):
            print(f"{'   or' if rank else 'Best:'} {option.text}: {option.reason}")
    else:
        for result, fraction in reply.fractions.items():
            print(f"{result:<4} {getattr(reply, result):>7.2%}  {fraction}")


@app.command()
def play(
    players: Players = None,
    heroes: Heroes = None,
    seats: Annotated[
        str | None,
        typer.Option(
            metavar="LIST",
            help="Who plays each seat: person, advisor, baseline or random.",
            show_default="a person, then advisors; with --table, all people",
        ),
    ] = None,
    expert: Expert = False,
    seed: Annotated[int | None, typer.Option(help="Deal, draw and roll from this seed.", show_default="any")] = None,
    table: Annotated[bool, typer.Option("--table", help="Type in the tiles, tokens and dice of a real table.")] = False,
    save: Annotated[Path | None, typer.Option(help="Keep a new game in this file as it goes.")] = None,
    resume: Annotated[Path | None, typer.Option(help="Go on with the game in this file, and keep it there.")] = None,
) -> None:
    """Play in the terminal, with people and bots."""
    from odd_solver.karak.cli import play as session

    named_seats = _split_list(seats)
    if resume:
        setup = {"players": players, "heroes": heroes, "expert": expert or None}
        match = session.resume_match(resume, [name for name, value in setup.items() if value is not None], seed, table)
    else:
        count = len(named_seats) if players is None and named_seats and heroes is None else players
        match = session.start_match(_split_list(heroes), count, expert, seed, table)
    session.run_match(session.assign_seats(match, named_seats), save, resume)


@app.command()
def simulate(
    players: Players = None,
    games: common.Games = 100,
    seed: common.Seed = 0,
    bots: Annotated[
        str | None,
        typer.Option(
            metavar="LIST",
            help="One bot a player: advisor, baseline or random.",
            show_default="one advisor, then baselines",
        ),
    ] = None,
    heroes: Heroes = None,
    expert: Expert = False,
    workers: common.Workers = None,
    scheduler: common.Scheduler = None,
    checkpoint: common.CheckpointFile = None,
    as_json: common.Json = False,
) -> None:
    """Play many games between bots, each of which takes every seat and hero in turn."""
    from odd_solver import karak
    from odd_solver.karak.state import choose_heroes
    from odd_solver.tabletop.errors import BadRequest

    names = _split_list(bots)
    if names is None:
        count = len(karak.new_game(choose_heroes(_split_list(heroes), players)).players)
        names = ["advisor", *["baseline"] * (count - 1)]
    elif players not in (None, len(names)):
        raise BadRequest(f"--bots: {players} players need {players} bots, not {len(names)}")
    with common.make_runner(workers, scheduler, checkpoint) as runner:
        summary = karak.simulate(
            names, games=games, seed=seed, heroes=_split_list(heroes), expert=expert, runner=runner
        )
    if as_json:
        common.print_json(summary)
        return
    print(f"{summary.games} games of {summary.mean_turns:.0f} turns on average: ", end="")
    print(f"{summary.finished} ended by the rules, {summary.capped} at the turn cap")
    for title, scores in (("bot", summary.bots), ("hero", summary.heroes)):
        print(f"\n{title:<10} games    wins  95% interval  points", *map(_format_score, scores), sep="\n")
    for note in summary.notes:
        print(f"\n{note}")


def _format_score(score: "Score") -> str:
    interval = "-".join(f"{bound:.1%}" for bound in score.interval)
    return f"{score.name:<10} {score.games:>5} {score.win_rate:>7.1%} {interval:>13} {score.mean_points:>7.2f}"


@app.command("map")
def draw_map(save: Annotated[Path, typer.Argument(help="A saved game.")]) -> None:
    """Print the map of a saved game as SVG."""
    from odd_solver.karak import GAME
    from odd_solver.karak.display.pictures import draw_map_svg
    from odd_solver.tabletop import saves

    print(draw_map_svg(saves.load(GAME, save).state))
