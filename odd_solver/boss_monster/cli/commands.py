"""The commands of `odd-solver boss-monster`. Each imports the game only when it runs, for a quick start."""

from pathlib import Path
from typing import Annotated

import typer

from odd_solver.terminal import common

app = typer.Typer(no_args_is_help=True, help="Boss Monster: advice, a game in the terminal, and simulations.")

Variants = Annotated[
    list[str] | None, typer.Option("--variant", help="i-choose-you, machinations or hard-mode. May be repeated.")
]


@app.command()
def advise(
    file: Annotated[Path, typer.Argument(help="A position in TOML or JSON, or a saved game.")],
    kill: Annotated[str | None, typer.Option(metavar="HERO", help="Also find the cheapest way to kill it.")] = None,
    top: Annotated[int, typer.Option(min=1, help="How many ranked actions to print.")] = 5,
    samples: Annotated[int, typer.Option(help="How many deals of the hidden cards to try.")] = 32,
    seed: common.Seed = 0,
    time_limit: Annotated[float, typer.Option(help="Seconds for each kind of advice.")] = 5.0,
    as_json: common.Json = False,
) -> None:
    """Advise the player to move: ranked actions, exact outcomes, and the odds of the next heroes."""
    from odd_solver.boss_monster import load_position
    from odd_solver.boss_monster.cli.report import Report

    report = Report.build(load_position(file), kill, top, samples, seed, time_limit)
    if as_json:
        common.print_json(report.answers)
    else:
        common.make_console().print(*report.sections)


@app.command()
def play(
    players: Annotated[int | None, typer.Option(help="2 to 4.", show_default="2")] = None,
    people: Annotated[
        int | None, typer.Option(help="The first seats; bots take the rest.", show_default="1, or all with --table")
    ] = None,
    bot: Annotated[str | None, typer.Option(help="advisor or baseline.", show_default="advisor")] = None,
    boss: Annotated[list[str] | None, typer.Option(help="The boss of the next seat. May be repeated.")] = None,
    variants: Variants = None,
    seed: Annotated[int | None, typer.Option(help="Shuffle with this seed.", show_default="a new one")] = None,
    table: Annotated[bool, typer.Option("--table", help="Follow a real table: you type in each card.")] = False,
    save: Annotated[Path | None, typer.Option(help="Keep the game in this new file as it goes.")] = None,
    resume: Annotated[
        Path | None, typer.Option(help="Go on with a saved game and its seats, and keep saving it.")
    ] = None,
) -> None:
    """Play in the terminal, with hints, undo and saves."""
    from odd_solver.boss_monster.cli.play import assign_seats, resume_match, run_match, start_match

    if resume is None:
        match = start_match(players, boss or (), variants or (), seed, table)
    else:
        match = resume_match(resume, [players, boss or None, variants or None], seed, table)
    run_match(assign_seats(match, people, bot), save, resume)


@app.command()
def simulate(
    players: Annotated[int, typer.Option(help="2 to 4.")] = 2,
    games: common.Games = 100,
    seed: common.Seed = 0,
    bots: Annotated[
        list[str] | None, typer.Option("--bot", help="advisor or baseline, once an entrant.", show_default="baseline")
    ] = None,
    variants: Variants = None,
    workers: common.Workers = None,
    scheduler: common.Scheduler = None,
    checkpoint: common.CheckpointFile = None,
    as_json: common.Json = False,
) -> None:
    """Play games between bots, which take turns at each seat and boss."""
    from odd_solver import boss_monster

    with common.make_runner(workers, scheduler, checkpoint) as runner:
        summary = boss_monster.simulate(
            players, games=games, seed=seed, bots=bots or (), variants=variants or (), runner=runner
        )
    if as_json:
        common.print_json(summary)
    else:
        from odd_solver.boss_monster.cli.advice_text import draw_summary

        common.make_console().print(draw_summary(summary), *summary.notes, sep="\n")
