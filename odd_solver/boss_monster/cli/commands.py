"""The commands of `odd-solver boss-monster`. Each imports the game only when it runs, for a quick start."""

from typing import Annotated

import typer

from odd_solver.terminal import common
from odd_solver.terminal import sister_options as shared

app = typer.Typer(no_args_is_help=True, help="Boss Monster: advice, a game in the terminal, and simulations.")

Players = Annotated[int | None, typer.Option(help="2 to 4.", show_default="2, or as many as are named")]


@app.command()
def advise(
    file: shared.PositionArgument,
    kill: Annotated[str | None, typer.Option(metavar="HERO", help="Also find the cheapest way to kill it.")] = None,
    top: shared.Top = 5,
    samples: Annotated[int, typer.Option(help="How many deals of the hidden cards to try.")] = 32,
    seed: common.Seed = 0,
    time_limit: Annotated[float, typer.Option(help="Seconds for each kind of advice.")] = 5.0,
    as_json: common.Json = False,
) -> None:
    """Advise the player to move: ranked actions, exact outcomes, and the odds of the next heroes."""
    from odd_solver.boss_monster.cli.report import Report
    from odd_solver.boss_monster.positions.reading import interpret_file

    report = Report.build(interpret_file(file), kill, top, samples, seed, time_limit)
    if as_json:
        common.print_json(report.answers)
    else:
        common.make_console().print(*report.sections)


@app.command()
def play(
    players: Players = None,
    seats: shared.Seats = None,
    people: shared.People = None,
    bot: shared.Bot = None,
    bosses: Annotated[
        list[str] | None,
        typer.Option("--boss", "--bosses", metavar="LIST", help="The bosses of the first seats.", show_default="dealt"),
    ] = None,
    variants: shared.Variants = None,
    seed: shared.PlaySeed = None,
    table: shared.RealTable = False,
    position: shared.PositionFile = None,
    save: shared.SaveFile = None,
    resume: shared.ResumeFile = None,
) -> None:
    """Play in the terminal, with hints, undo and saves.

    The bots are advisor and baseline. With --table, a seat may be a rival, whose hand you do not see. The variants are
    i-choose-you, machinations, hard-mode, unlimited-lives, mulligan, keep-seven and crushinator-faq.
    """
    from odd_solver.boss_monster import GAME, State, new_game
    from odd_solver.boss_monster.cli.play import assign_seats, open_position, run_match

    named_seats, named_bosses = shared.split_names(seats), shared.split_names(bosses)

    def make_new() -> State:
        count = max(2, len(named_seats), len(named_bosses)) if players is None else players
        return new_game(count, bosses=named_bosses, variants=shared.split_names(variants))

    setup = {"--players": players, "--boss": bosses, "--variant": variants}
    match = shared.open_match(
        GAME, make_new, open_position, setup=setup, position=position, resume=resume, seed=seed, table=table
    )
    run_match(assign_seats(match, named_seats, people, bot), save, resume)


@app.command()
def simulate(
    players: Players = None,
    games: common.Games = 100,
    seed: common.Seed = 0,
    bots: shared.Bots = None,
    variants: shared.Variants = None,
    workers: common.Workers = None,
    scheduler: common.Scheduler = None,
    checkpoint: common.CheckpointFile = None,
    as_json: common.Json = False,
) -> None:
    """Play games between bots, which take turns at each seat and boss. The bots are advisor and baseline."""
    from odd_solver import boss_monster

    named = shared.split_names(bots)
    count = max(2, len(named)) if players is None else players
    with common.make_runner(workers, scheduler, checkpoint) as runner:
        summary = boss_monster.simulate(
            count, games=games, seed=seed, bots=named, variants=shared.split_names(variants), runner=runner
        )
    if as_json:
        common.print_json(summary)
    else:
        from odd_solver.boss_monster.cli.advice_text import draw_summary

        common.make_console().print(draw_summary(summary), *summary.notes, sep="\n")
