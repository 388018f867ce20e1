"""`odd-solver solve`."""

from functools import partial
from typing import Annotated

import typer

from odd_solver.cli import options, roll, sentences
from odd_solver.cli.groups import Fields, add_option_groups, drop_unset
from odd_solver.placement.alternatives import find_frontier, find_top_plans
from odd_solver.placement.display.text import format_plan, format_plans
from odd_solver.placement.explain import explain_open_boxes
from odd_solver.placement.solution import Solution
from odd_solver.rules.completion import parse_rolled_dice
from odd_solver.rules.display.wording import describe_step
from odd_solver.rules.position import Position
from odd_solver.rules.referee import play_step
from odd_solver.rules.steps import Rolled
from odd_solver.service.encounter import SolveRequest, make_frontier_reply, make_solve_reply
from odd_solver.tabletop.decoding import convert
from odd_solver.tabletop.display.text import join_paragraphs
from odd_solver.tabletop.errors import BadRequest
from odd_solver.tabletop.limits import Limit
from odd_solver.tabletop.names import escape_controls
from odd_solver.terminal import common
from odd_solver.terminal.shell import quote_argument


@add_option_groups(
    position=options.position_options,
    table=options.table_options,
    progress=options.progress_options,
    weights=options.weight_options,
    constraints=options.constraint_options,
    search=options.search_options,
)
def solve(
    words: roll.Words = None,
    *,
    position: Fields,
    table: Fields,
    progress: Fields,
    weights: Fields,
    constraints: Fields,
    search: Fields,
    played: options.Played = None,
    top: Annotated[int | None, typer.Option(metavar="N", help="Show up to N plans that really differ.")] = None,
    frontier: Annotated[bool, typer.Option("--frontier", help="Show every best trade-off.")] = False,
    why: Annotated[bool, typer.Option("--why", help="Say why each open box stays open.")] = False,
    svg: roll.SvgFile = None,
    as_json: common.Json = False,
) -> None:
    """The best way to spend a roll.

    When a skill rolls dice, it asks how they landed and goes on.

    Try: odd-solver solve "S5 S3 S2 S1 A4 A2 M4" goblin --open-doors 2 --skill crushing-blow
    """
    if frontier and (top is not None or why):
        raise BadRequest("--frontier goes with neither --top nor --why")
    reading = roll.read_arguments(words, position, table, progress, weights, constraints, search, drop_unset(top=top))
    sentences.print_reading(reading, as_json)
    fields = reading.fields
    if played:
        fields["played"] = roll.parse_typed_steps(fields, played)
    request: SolveRequest = convert(fields | {"why_open": why}, SolveRequest)
    start, goal, planner = request.to_problem(Limit())
    plans = find_frontier(start, goal, planner) if frontier else find_top_plans(start, goal, planner, top or 1)
    roll.draw(plans[0], svg)
    if as_json:
        make_reply = make_frontier_reply if frontier else make_solve_reply
        sentences.print_reply(make_reply(request, plans, planner), reading)
    elif frontier or top:
        print(format_plans(plans))
        _print_open_boxes(plans[0], request)
    else:
        last = _play_out(plans[0], request, played or [])
        _print_open_boxes(last, request)
        if last is not plans[0]:
            roll.draw(last, svg)
        if start.scene.encounter.kind == "boss" and last.kill < 1 and not last.death:
            print("\nThis weighs one round alone. For the best chance to win the whole fight, ask: odd-solver advise")


def _play_out(plan: Solution, request: SolveRequest, played: list[str]) -> Solution:
    """Show a plan and, at a terminal, the next one after each roll. Gives the last that was shown."""
    print(format_plan(plan))
    if plan.roll and not roll.is_at_terminal():
        _show_how_to_go_on(plan, played)
        return plan
    while plan.roll:
        landed = roll.ask(
            f"\nHow did {plan.roll} land? (such as {_make_example(plan)}) ", partial(_land_dice, plan.final)
        )
        if landed is None:
            break
        plan = request.make_planner(Limit()).find_best(landed, plan.goal)
        print(f"\n{format_plan(plan)}")
    return plan


def _land_dice(position: Position, text: str) -> Position:
    return play_step(position, Rolled(parse_rolled_dice(text, position)))


def _make_example(plan: Solution) -> str:
    return " ".join("352641"[index % 6] for index in range(len(plan.final.rolling)))


def _show_how_to_go_on(plan: Solution, played: list[str]) -> None:
    steps = [
        *played,
        *(describe_step(step, plan.position.scene) for step in plan.steps),
        f"rolled {_make_example(plan)}",
    ]
    argument = escape_controls(quote_argument("; ".join(steps)))
    print(f"\nTo go on, ask again with your own values in: --played {argument}")


def _print_open_boxes(plan: Solution, request: SolveRequest) -> None:
    if request.why_open and (reasons := explain_open_boxes(plan, request.make_planner(Limit()))):
        print(f"\n{join_paragraphs(list(map(str, reasons)))}")
