"""The commands of `odd-solver karak`. Each imports the game only when it runs, so that the program starts quickly."""

from typing import Annotated

import typer

from odd_solver.tabletop.errors import BadRequest
from odd_solver.tabletop.limits import Limit
from odd_solver.terminal import common
from odd_solver.terminal import sister_options as shared

app = typer.Typer(no_args_is_help=True, help="Karak: advice, exact odds, a game in the terminal, and simulations.")

Players = Annotated[int | None, typer.Option(help="2 to 5.", show_default="2, or as many as are named")]
Heroes = Annotated[
    list[str] | None,
    typer.Option("--hero", "--heroes", metavar="LIST", help="One a seat, such as thief,wizard.", show_default="dealt"),
]
Expert = Annotated[
    bool, typer.Option("--expert", help="As --variant expert: treasure fills inventory slots, and six treasures win.")
]
Seat = Annotated[
    str | None, typer.Option("--seat", "--hero", help="Ask for this hero or seat.", show_default="the one to move")
]


def _is_expert(expert: bool, variants: list[str] | None) -> bool:
    from odd_solver.karak.rules.names import resolve_id

    named = [resolve_id("variant", name, ["expert"], "--variant") for name in shared.split_names(variants)]
    return expert or bool(named)


@app.command()
def advise(file: shared.PositionArgument, top: shared.Top = 5, as_json: common.Json = False) -> None:
    """Advise the player to move: ranked choices, each with the best turn that it begins."""
    from odd_solver import karak
    from odd_solver.karak.cli import questions, reports
    from odd_solver.karak.position.reading import interpret_file

    state, assumed = interpret_file(file)
    ranked = karak.advise(state)
    lines = [str(state), "", *reports.report_advice(state, reports.drop_detours(state, ranked)[:top])]
    questions.print_answer({"advice": ranked[:top]}, lines, as_json, assumed)


@app.command()
def room(file: shared.PositionArgument, seat: Seat = None, as_json: common.Json = False) -> None:
    """The risk and reward of opening a new room."""
    from odd_solver.karak import operations, room_odds
    from odd_solver.karak.cli import questions, reports
    from odd_solver.karak.position.reading import interpret_file

    state, assumed = interpret_file(file)
    asked = questions.choose_seat(state, seat)
    odds = room_odds(state, asked)
    lines = reports.report_room(state.players[asked].hero, odds)
    questions.print_answer(operations.make_room_reply(odds), lines, as_json, assumed)


# Unknown options are let through, since a cell such as -1,2 looks like one.
@app.command(context_settings={"ignore_unknown_options": True})
def routes(
    file: shared.PositionArgument,
    goal: Annotated[
        str | None, typer.Argument(help="A cell such as 2,-1, or the nearest of a name such as chest or fountain.")
    ] = None,
    to: Annotated[str | None, typer.Option(metavar="GOAL", help="The goal, as an option.")] = None,
    seat: Seat = None,
    as_json: common.Json = False,
) -> None:
    """The shortest routes to a tile: in steps, in turns and without a fight."""
    from odd_solver.karak import shortest_routes
    from odd_solver.karak.cli import questions, reports
    from odd_solver.karak.position.reading import interpret_file

    if (named := goal or to) is None or (goal and to):
        raise BadRequest("name one goal after the file, such as 2,-1 or chest")
    state = interpret_file(file).state
    asked = questions.choose_seat(state, seat)
    cell = questions.find_goal(state, asked, named)
    found = shortest_routes(state, cell, asked)
    questions.print_answer(found, reports.report_routes(state, asked, cell, found), as_json)


@app.command()
def dragon(
    file: shared.PositionArgument,
    turns: Annotated[int, typer.Option(help="How many of the hero's own turns to look ahead, up to 20.")] = 5,
    seat: Seat = None,
    as_json: common.Json = False,
) -> None:
    """The chance to kill the dragon within a number of turns."""
    from odd_solver.karak import dragon_odds, operations
    from odd_solver.karak.cli import questions, reports
    from odd_solver.karak.position.reading import interpret_file

    state = interpret_file(file).state
    asked = questions.choose_seat(state, seat)
    odds = dragon_odds(state, turns, asked)
    questions.print_answer(operations.make_dragon_reply(odds), reports.report_dragon(state, asked, odds), as_json)


@app.command()
def fight(
    hero: Annotated[str, typer.Argument(help="warrior, thief, wizard, warlock, swordsman or oracle.")],
    monster: Annotated[str, typer.Argument(help="Its name or its strength, such as rat, mummy or 9.")],
    weapon: Annotated[
        list[str] | None, typer.Option("--weapon", "-w", help="daggers, sword or axe; up to two.")
    ] = None,
    bolts: Annotated[int, typer.Option(help="Magic bolts in hand.")] = 0,
    cursed: Annotated[bool, typer.Option("--cursed", help="The hero has no abilities.")] = False,
    first_step: Annotated[bool, typer.Option("--first-step", help="The turn's first step began the fight.")] = False,
    dice: Annotated[tuple[int, int] | None, typer.Option(help="The roll, to be told what to do with it.")] = None,
    rerolled: Annotated[bool, typer.Option("--rerolled", help="The dice are the warrior's second roll.")] = False,
    health: Annotated[int | None, typer.Option(min=1, max=5, help="The hero's health, to be told of fainting.")] = None,
    as_json: common.Json = False,
) -> None:
    """The chances of a fight or, with the dice in view, the best use of reroll, bolts and sacrifice."""
    from odd_solver.karak import operations
    from odd_solver.karak.cli import questions, reports

    weapons = tuple(shared.split_names(weapon))
    hero, monster = questions.order_fighters(hero, monster)
    request = operations.FightRequest(hero, monster, weapons, bolts, cursed, first_step, dice, rerolled, health)
    reply = operations.answer_fight(request, Limit())
    questions.print_answer(reply, reports.report_fight(reply), as_json)


@app.command()
def play(
    players: Players = None,
    seats: shared.Seats = None,
    people: shared.People = None,
    bot: shared.Bot = None,
    heroes: Heroes = None,
    variants: shared.Variants = None,
    expert: Expert = False,
    seed: shared.PlaySeed = None,
    table: shared.RealTable = False,
    position: shared.PositionFile = None,
    save: shared.SaveFile = None,
    resume: shared.ResumeFile = None,
) -> None:
    """Play in the terminal, with hints, undo and saves. The bots are advisor, baseline and random."""
    from odd_solver.karak import GAME, State, new_game
    from odd_solver.karak.cli.play import assign_seats, load_start, run_match
    from odd_solver.karak.state import choose_heroes

    named_seats, named_heroes = shared.split_names(seats), shared.split_names(heroes)
    if seed is None and not (table or resume):
        seed = shared.pick_seed()

    def make_new() -> State:
        if table and not named_heroes:
            raise BadRequest("--table needs the heroes at that table, as in --heroes thief,wizard, or a --position")
        count = len(named_seats) if players is None and named_seats and not named_heroes else players
        lineup = choose_heroes(named_heroes or None, count)
        return new_game(lineup, expert=_is_expert(expert, variants), seed=seed or 0)

    setup = {"--players": players, "--heroes": heroes, "--variant": variants, "--expert": expert}
    match = shared.open_match(
        GAME, make_new, load_start, setup=setup, position=position, resume=resume, seed=seed, table=table
    )
    run_match(assign_seats(match, named_seats, people, bot), save, resume)


@app.command()
def simulate(
    players: Players = None,
    games: common.Games = 100,
    seed: common.Seed = 0,
    bots: shared.Bots = None,
    heroes: Heroes = None,
    variants: shared.Variants = None,
    expert: Expert = False,
    workers: common.Workers = None,
    scheduler: common.Scheduler = None,
    checkpoint: common.CheckpointFile = None,
    as_json: common.Json = False,
) -> None:
    """Play games between bots, which take turns at each seat and hero. By default one is the advisor."""
    from odd_solver import karak
    from odd_solver.karak.cli import questions, reports
    from odd_solver.karak.state import choose_heroes

    named, lineup = shared.split_names(bots) or ["advisor"], shared.split_names(heroes) or None
    wanted = max(2, len(named)) if players is None and lineup is None else players
    count = len(karak.new_game(choose_heroes(lineup, wanted)).players)
    if len(named) > count:
        raise BadRequest(f"--bots: {count} players need at most {count} bots, not {len(named)}")
    named += ["baseline"] * (count - len(named))
    with common.make_runner(workers, scheduler, checkpoint) as runner:
        summary = karak.simulate(
            named, games=games, seed=seed, heroes=lineup, expert=_is_expert(expert, variants), runner=runner
        )
    questions.print_answer(summary, reports.report_summary(summary), as_json)


@app.command("map")
def draw_map(file: shared.PositionArgument) -> None:
    """Print the map of a position or a saved game as SVG."""
    from odd_solver.karak import load_position
    from odd_solver.karak.display.pictures import draw_map_svg

    print(draw_map_svg(load_position(file)))
