"""The options that set up a game, for `play` and `simulate`."""

from typing import Annotated

import typer

from odd_solver.cli import shorthand
from odd_solver.cli.groups import Fields, drop_unset
from odd_solver.cli.options import CardFiles, Texts, names_of, own_cards
from odd_solver.rules.rulings import Rules


def game_options(
    hero: Annotated[
        Texts,
        typer.Option(
            metavar="NAMES",
            help="One hero, or two: mage,rogue.",
            show_default="warrior",
            autocompletion=names_of("heroes"),
        ),
    ] = None,
    dungeon: Annotated[
        str | None,
        typer.Option(
            "--dungeon",
            "-d",
            metavar="NAME",
            help="Where to play.",
            show_default="dragons-cave",
            autocompletion=names_of("dungeons"),
        ),
    ] = None,
    tier: Annotated[
        str | None,
        typer.Option(metavar="NAME", help="novice, standard, veteran (or expert) or fearless.", show_default="veteran"),
    ] = None,
    ruling: Annotated[
        Texts, typer.Option(metavar="NAME=no", help="Another reading of an open ruling, as in cap-tokens=no.")
    ] = None,
    cards: CardFiles = None,
) -> Fields:
    """The arguments of `new_game` that were given."""
    rules = shorthand.switches("--ruling", ruling, Rules.__struct_fields__)
    return drop_unset(heroes=shorthand.listed(hero), dungeon=dungeon, tier=tier, rules=rules, cards=own_cards(cards))
