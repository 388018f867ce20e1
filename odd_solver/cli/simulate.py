"""`odd-solver simulate`."""

from typing import Annotated

import typer

from odd_solver.cli.game_options import game_options
from odd_solver.cli.groups import Fields, add_option_groups
from odd_solver.terminal import common


@add_option_groups(game=game_options)
def simulate(
    game: Fields,
    policy: Annotated[str, typer.Option(metavar="NAME", help="advisor, greedy or random.")] = "advisor",
    games: common.Games = 100,
    seed: common.Seed = 0,
    workers: common.Workers = None,
    scheduler: common.Scheduler = None,
    checkpoint: common.CheckpointFile = None,
    as_json: common.Json = False,
) -> None:
    """Let the computer play many whole games, and count its wins."""
    from odd_solver import advisor
    from odd_solver.advisor.display import format_summary

    with common.make_runner(workers, scheduler, checkpoint) as runner:
        summary = advisor.simulate(**game, policy=policy, games=games, seed=seed, runner=runner)
    if as_json:
        common.print_json(summary)
    else:
        print(format_summary(summary))
