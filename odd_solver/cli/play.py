"""`odd-solver play`."""

from pathlib import Path
from random import SystemRandom
from typing import Annotated

import typer

from odd_solver.cli.game_options import game_options
from odd_solver.cli.groups import Fields, add_option_groups, drop_unset
from odd_solver.tabletop.errors import BadFile, BadRequest

_FLAGS = {"heroes": "hero", "rules": "ruling"}


@add_option_groups(setup=game_options)
def play(
    setup: Fields,
    seed: Annotated[int | None, typer.Option(help="Draw and roll from this seed.", show_default="any")] = None,
    table: Annotated[bool, typer.Option("--table", help="Type in the cards and dice of a real table.")] = False,
    save: Annotated[Path | None, typer.Option(help="Keep a new game in this file as it goes.")] = None,
    resume: Annotated[Path | None, typer.Option(help="Go on with the game in this file, and keep it there.")] = None,
) -> None:
    """Play a whole game in the terminal, with hints and undo."""
    from odd_solver import game
    from odd_solver.cli.play_screen import DungeonGame

    if save and save.exists() and not (resume and resume.exists() and save.samefile(resume)):
        raise BadFile(f"{save} exists already: go on with it by --resume, or save under another name")
    if resume:
        for name in setup | drop_unset(seed=seed, table=table or None):
            raise BadRequest(f"--{_FLAGS.get(name, name)} sets up a new game, so it cannot go with --resume")
        match = game.load(resume)
    else:
        if table and seed is not None:
            raise BadRequest("give --seed or --table, not both: they are two sources of the same dice")
        start = game.new_game(**setup)
        if seed is None and not table:
            seed = SystemRandom().randrange(10**9)
            print(f"Seed {seed}")
        match = game.Match.begin(start, seed)
    DungeonGame(match, save or resume).run()
