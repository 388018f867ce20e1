"""`odd-solver advise`."""

from functools import partial
from typing import TYPE_CHECKING, Annotated

import typer

from odd_solver.cli import options, roll, sentences
from odd_solver.cli.game_options import party_options, situation_options, to_situation_fields
from odd_solver.cli.groups import Fields, add_option_groups, drop_unset
from odd_solver.cli.typed_steps import read_typed_steps
from odd_solver.game import State
from odd_solver.game.actions import Resolve
from odd_solver.game.encounter import build_position
from odd_solver.game.situation import build_situation
from odd_solver.rules.completion import parse_rolled_dice
from odd_solver.rules.dice import spell_out
from odd_solver.rules.steps import Rolled
from odd_solver.rules.words.requests import expand_text
from odd_solver.tabletop.decoding import as_data, convert
from odd_solver.tabletop.errors import BadRequest
from odd_solver.tabletop.limits import Limit
from odd_solver.tabletop.names import escape_controls
from odd_solver.terminal import common
from odd_solver.terminal.shell import quote_argument

if TYPE_CHECKING:
    from odd_solver.advisor.consultation import Consultation

Sentence = Annotated[
    list[str] | None,
    typer.Argument(metavar="SITUATION", help="The table in words, as you would tell a friend.", show_default=False),
]
TimeLimit = Annotated[
    float | None, typer.Option(metavar="SECONDS", help="Then give the best advice so far.", show_default="5")
]
Rollouts = Annotated[
    int | None,
    typer.Option(metavar="N", help="Check the best choices by playing N games on from each. This is slow."),
]


@add_option_groups(party=party_options, situation=situation_options)
def advise(
    words: Sentence = None,
    *,
    party: Fields,
    situation: Fields,
    played: options.Played = None,
    top: Annotated[int, typer.Option(metavar="N", help="Show up to N choices.")] = 3,
    time_limit: TimeLimit = None,
    rollouts: Rollouts = None,
    as_json: common.Json = False,
) -> None:
    """What to do at any point of a game, by the chance of winning it.

    Only the hero and the dungeon are required. The answer lists what else it assumed.

    Try: odd-solver advise "archer, lich's tomb floor 2, level 2, 3 health, 12 cards left, ogre"
    """
    # The advisor loads numpy, which `odd-solver --help` should not wait for.
    from odd_solver.advisor import consultation
    from odd_solver.service import advise as service

    stated = drop_unset(text=" ".join(words) if words else None, top=top, time_limit=time_limit, rollouts=rollouts)
    reading = expand_text(to_situation_fields(party, situation) | stated, service.SituationRequest)
    request: service.SituationRequest = convert(reading.fields, service.SituationRequest)
    if played:
        state, _ = build_situation(request)
        if state.phase != "dice":
            raise BadRequest("steps can only follow a roll", field="--played")
        steps, _ = read_typed_steps(build_position(state), played)
        request = convert(reading.fields | {"played": list(map(as_data, steps))}, service.SituationRequest)
    if as_json:
        sentences.print_reply(service.advise(request, Limit()), reading)
        return

    limits = service.get_search_options(request, Limit())
    answer = consultation.consult(request, top, request.played, **limits)
    sentences.print_reading(reading)
    print(answer)
    while state_after_roll := _follow_roll(answer, played or []):
        answer = consultation.advise(state_after_roll, top=top, **limits)
        print(f"\n{answer}")


def _follow_roll(answer: "Consultation", played: list[str]) -> State | None:
    """If the best plan ends by rolling dice, ask how they landed. With nobody to ask, say how to go on."""
    best = answer.advice[0]
    if not isinstance(best.action, Resolve) or (state := answer.state.apply(best.action)).phase != "roll":
        return None
    rolling = state.here.progress.rolling
    example = " ".join("352641"[index % 6] for index in range(len(rolling)))
    if roll.is_at_terminal():
        question = f"\nIf you follow the first plan, how did {spell_out(map(str, rolling))} land? (such as {example}) "
        return roll.ask(question, partial(_land_dice, state))
    steps = quote_argument("; ".join([*played, *best.words, f"rolled {example}"]))
    print(f"\nTo go on with the first plan, ask again with your own values in: --played {escape_controls(steps)}")
    return None


def _land_dice(state: State, text: str) -> State:
    return state.apply(Rolled(parse_rolled_dice(text, build_position(state))))
