"""`odd-solver simulate`, `compare`, `grid` and `tier-list`."""

import os
import runpy
from collections.abc import Callable
from pathlib import Path
from typing import Annotated, Any

import msgspec
import typer

from odd_solver.cli import shorthand
from odd_solver.cli.game_options import Dungeon, Heroes, Rulings, Tier, game_options
from odd_solver.cli.groups import Fields, add_option_groups, drop_unset
from odd_solver.cli.options import CardFiles, Texts, complete_names
from odd_solver.game.setup import GameSetup
from odd_solver.rules.catalog import load_cards
from odd_solver.tabletop.errors import BadFile, BadRequest
from odd_solver.tabletop.files import check_output
from odd_solver.tabletop.names import quote
from odd_solver.terminal import common

_BUILT_IN_CARDS = "built-in"
_ALTERNATIVE = f"A policy, a card file, or '{_BUILT_IN_CARDS}' for no further card file."

Policy = Annotated[
    str, typer.Option(metavar="NAME", help="advisor, greedy or random; or FILE.py:FUNCTION for a policy of your own.")
]
SoloHeroes = Annotated[
    Texts,
    typer.Option(
        metavar="NAMES",
        help="Heroes who each play alone: mage,rogue.",
        show_default="those of the base game",
        autocompletion=complete_names("heroes"),
    ),
]
Pairs = Annotated[Texts, typer.Option(metavar="NAME,NAME", help="Two heroes who play together. Repeatable.")]
Dungeons = Annotated[
    Texts,
    typer.Option(
        "--dungeon",
        "-d",
        metavar="NAMES",
        help="Where to play.",
        show_default="all",
        autocompletion=complete_names("dungeons"),
    ),
]
Talents = Annotated[
    Texts,
    typer.Option(metavar="NAMES", help="Campaign talents for each hero.", autocompletion=complete_names("talents")),
]
CsvFile = Annotated[Path | None, typer.Option("--csv", metavar="FILE", help="Also write the rows to this CSV file.")]
SvgFile = Annotated[Path | None, typer.Option("--svg", metavar="FILE", help="Also draw it in this .svg or .png file.")]


def run_options(
    policy: Policy = "advisor",
    seed: common.Seed = 0,
    workers: common.Workers = None,
    scheduler: common.Scheduler = None,
    checkpoint: common.CheckpointFile = None,
    csv: CsvFile = None,
    svg: SvgFile = None,
    as_json: common.Json = False,
) -> Fields:
    """The options that all studies share, for `_run_study`."""
    _check_outputs(checkpoint, csv, svg)
    for path in filter(None, (csv, svg)):
        check_output(path)
    runner = {"workers": workers, "scheduler": scheduler, "checkpoint": checkpoint}
    return {"policy": _load_policy(policy), "seed": seed, "runner": runner, "csv": csv, "svg": svg, "json": as_json}


def pairing_options(
    hero: SoloHeroes = None,
    pair: Pairs = None,
    dungeon: Dungeons = None,
    tier: Tier = None,
    ruling: Rulings = None,
    cards: CardFiles = None,
) -> Fields:
    """The parties and dungeons of a grid or a tier list, and the other arguments of `new_game`."""
    pairs = [shorthand.split_list([text]) for text in pair or ()]
    if any(len(names) != 2 for names in pairs):
        raise BadRequest("expected two heroes with a comma between them, as in mage,rogue", field="--pair")
    listed = drop_unset(parties=[*shorthand.split_list(hero), *pairs], dungeons=shorthand.split_list(dungeon))
    return listed | game_options(tier=tier, ruling=ruling, cards=cards)


def _check_outputs(*paths: Path | None) -> None:
    """Refuse now, and not after hours of games, a file in a missing folder or one that is named twice."""
    given = [path for path in paths if path]
    if len(set(map(os.path.realpath, given))) < len(given):
        raise BadRequest("--checkpoint, --csv and --svg each need a file of their own")
    for path in given:
        if not os.path.isdir(path.parent):
            raise BadFile(f"cannot write {path}: there is no folder {path.parent}")


def _load_policy(text: str) -> Any:
    """The function that `FILE.py:FUNCTION` names. Any other text is returned, as the name of a built-in policy."""
    path, _, name = text.rpartition(":")
    if text.endswith(".py"):
        raise BadRequest(f"name the function too, as in {quote(text + ':my_policy')}", field="policy")
    if not path.endswith(".py"):
        return text
    try:
        defined = runpy.run_path(path)
    except Exception as error:
        raise BadFile(f"cannot run {path}: {type(error).__name__}: {error}", field="policy") from None
    if not callable(defined.get(name)):
        raise BadRequest(f"{path} defines no function {quote(name)}", field="policy")
    return defined[name]


def _run_study(study: Callable[..., Any], run: Fields, **arguments: Any) -> None:
    """Play a study with a progress bar, print its result, and then write the files that were asked for."""
    from odd_solver.tabletop.display.png import save_picture

    with common.make_runner(**run["runner"]) as runner:
        result = study(**arguments, policy=run["policy"], seed=run["seed"], runner=runner)
    if run["json"]:
        common.print_json(_drop_records(result))
    else:
        print(result)
    if run["csv"]:
        result.to_csv(run["csv"])
    if run["svg"]:
        save_picture(run["svg"], result)


def _drop_records(value: Any) -> Any:
    """A result as plain data without the records of single games, which can run to a million."""
    if isinstance(value, msgspec.Struct):
        return {name: _drop_records(each) for name, each in msgspec.structs.asdict(value).items() if name != "records"}
    return list(map(_drop_records, value)) if isinstance(value, tuple) else value


@add_option_groups(game=game_options, run=run_options)
def simulate(game: Fields, *, talent: Talents = None, games: common.Games = 100, run: Fields) -> None:
    """Let the computer play many whole games, and count its wins."""
    from odd_solver import advisor

    if talents := shorthand.split_list(talent):
        game["heroes"] = [{"hero": name, "talents": talents} for name in game.get("heroes", GameSetup().heroes)]
    _run_study(advisor.simulate, run, games=games, **game)


@add_option_groups(run=run_options)
def compare(
    first: Annotated[str, typer.Argument(help=_ALTERNATIVE)],
    second: Annotated[str, typer.Argument(help=_ALTERNATIVE)],
    *,
    hero: Heroes = None,
    dungeon: Dungeon = None,
    tier: Tier = None,
    ruling: Rulings = None,
    cards: CardFiles = None,
    games: Annotated[int, typer.Option(help="How many games each of the two plays.")] = 100,
    run: Fields,
) -> None:
    """Play two policies, or two card files, on the same seeds, and estimate the difference in wins."""
    from odd_solver import advisor

    one, other = (_read_alternative(text, cards or []) for text in (first, second))
    game = game_options(hero, dungeon, tier, ruling, cards)
    _run_study(advisor.compare, run, first=one, second=other, games=games, **game)


def _read_alternative(text: str, shared_cards: list[Path]) -> Fields:
    if text == _BUILT_IN_CARDS:
        return {"name": text}
    if text.lower().endswith((".toml", ".json")):
        return {"name": text, "cards": load_cards(*shared_cards, text)}
    policy = _load_policy(text)
    return {"policy": policy} if isinstance(policy, str) else {"name": text, "policy": policy}


@add_option_groups(pairings=pairing_options, run=run_options)
def grid(
    pairings: Fields,
    *,
    games: Annotated[int, typer.Option(help="How many games to play in each cell.")] = 100,
    run: Fields,
) -> None:
    """Play each hero in each dungeon, and show the win rates."""
    from odd_solver import advisor

    _run_study(advisor.grid, run, games=games, **pairings)


@add_option_groups(pairings=pairing_options, run=run_options)
def tier_list(
    pairings: Fields,
    *,
    only: Annotated[
        Texts, typer.Option(metavar="NAMES", help="skills, potions, items or talents, or single ones by name.")
    ] = None,
    sheet: Annotated[
        Path | None, typer.Option(metavar="FILE", help="A campaign sheet: play its hero, and count her marks.")
    ] = None,
    group: Annotated[str | None, typer.Option(metavar="NAME", help="The group of talents that she brings now.")] = None,
    games: Annotated[int, typer.Option(help="How many games to play with each entry.")] = 200,
    run: Fields,
) -> None:
    """Rank skills, potions, items and talents by what each adds to the chance of winning."""
    from odd_solver import advisor
    from odd_solver.game.campaign import load_sheet

    chosen = drop_unset(only=shorthand.split_list(only), sheet=sheet and load_sheet(sheet), group=group)
    _run_study(advisor.tier_list, run, games=games, **chosen, **pairings)
