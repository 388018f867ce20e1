"""Karak in the terminal: how a match is set up, shown and typed in."""

import re
from collections.abc import Sequence
from pathlib import Path
from random import SystemRandom
from typing import get_args

from msgspec.structs import replace
from rich.console import RenderableType
from rich.text import Text

from odd_solver.karak import BOTS, GAME, State, TurnAdvice, advise, new_game
from odd_solver.karak import actions as do
from odd_solver.karak.actions import Action
from odd_solver.karak.display.text import draw_table
from odd_solver.karak.rules.board import COMPASS, OFFSETS, find_neighbour
from odd_solver.karak.rules.components import resolve_id
from odd_solver.karak.rules.table import Controller
from odd_solver.karak.rules.turn import Phase
from odd_solver.karak.rules.wording import describe_consequences
from odd_solver.karak.state import choose_heroes
from odd_solver.tabletop.errors import BadRequest
from odd_solver.tabletop.game import Advice
from odd_solver.tabletop.match import Match
from odd_solver.terminal import game_loop
from odd_solver.terminal.common import make_console
from odd_solver.terminal.game_loop import Screen, TerminalGame

_HINTS = 4
_QUESTIONS: dict[Phase, str] = {
    "opening": "Who won the opening roll?",
    "move": "Your move?",
    "tile": "Which tile was drawn?",
    "lay": "Which way round?",
    "token": "Which token was drawn?",
    "roll": "What do the dice show, as in 3 5?",
}


class KarakScreen(Screen[State, Action]):
    """Shows Karak in the terminal. It also reads a compass letter as a step, and two numbers as the dice."""

    def draw(self, state: State) -> RenderableType:
        lines = [Text.assemble(*spans) for spans in draw_table(state, make_console().width)]
        for line in lines:
            line.rstrip()
        return Text("\n").join(lines)

    def advise(self, state: State) -> Sequence[Advice[Action]]:
        return advise(state, _HINTS)

    def format_value(self, advice: Advice[Action]) -> str:
        assert isinstance(advice, TurnAdvice)
        return f"{advice.points:.2f} pt, estimate {advice.estimate:+.2f}"

    def format_prompt(self, state: State) -> str:
        return _QUESTIONS.get(state.turn.phase, "Your choice?")

    def list_menu(self, state: State) -> Sequence[Action]:
        """List the choices by number. Rolls are left out, since a die could be mistaken for a number of the menu."""
        return () if state.turn.phase == "roll" else state.legal_actions()

    def parse(self, state: State, text: str) -> Action:
        if state.turn.phase == "roll":
            dice = re.fullmatch(r"([0-9])[\s,+]*([0-9])", text)
            if not dice:
                raise BadRequest("type both dice, as in: 3 5")
            return do.Roll((int(dice[1]), int(dice[2])))
        if not any(char.isalpha() for char in text):
            raise BadRequest(f"the choices are numbered 1 to {len(self.list_menu(state))}")
        # A compass letter always means a step. Otherwise `s` could match the words of some other choice.
        for way in OFFSETS:
            if text.upper() == way or (text.lower() == COMPASS[way] and state.turn.phase == "move"):
                return do.Walk(way) if find_neighbour(state.player.at, way) in state.board else do.Explore(way)
        return super().parse(state, text)

    def announce(self, state: State, action: Action) -> str:
        who = "" if isinstance(action, do.Begin) else f"{state.player.hero}: "
        return "; ".join([who + state.describe(action), *describe_consequences(state, action, state.apply(action))])


def start_match(
    heroes: list[str] | None, players: int | None, expert: bool, seed: int | None, table: bool
) -> Match[State, Action]:
    """Start a match, whose tiles, tokens and dice come from a seed or from a real table."""
    if table and seed is not None:
        raise BadRequest("give --seed or --table, not both: they are two sources of the same dice")
    if table and heroes is None:
        raise BadRequest("--table needs the heroes at that table, as in: --heroes thief,wizard")
    if seed is None and not table:
        seed = SystemRandom().randrange(10**9)
    return Match.begin(new_game(choose_heroes(heroes, players), expert=expert, seed=seed or 0), seed)


def resume_match(path: Path, setup_options: Sequence[str], seed: int | None, table: bool) -> Match[State, Action]:
    """Load a saved match. `setup_options` names the given options that only suit a new game, and must be empty."""
    if setup_options:
        raise BadRequest(f"--{setup_options[0]} sets up a new game, so it cannot go with --resume")
    return game_loop.resume_match(GAME, path, seed=seed, table=table)


def assign_seats(match: Match[State, Action], names: list[str] | None) -> Match[State, Action]:
    """Put a person or a bot into each seat: those that are named, or else those of the save, or else the default."""
    count = len(match.state.players)
    default = ("person", *["person" if match.seed is None else "advisor"] * (count - 1))
    seats = tuple(resolve_id("player", name, get_args(Controller)) for name in names or match.state.seats or default)
    if len(seats) != count:
        raise BadRequest(f"--seats: {count} players need {count} seats, not {len(seats)}")
    return Match.replay(replace(match.start, seats=seats), match.log, match.seed)


def run_match(match: Match[State, Action], save: Path | None, resume: Path | None) -> None:
    """Play a match whose seats are assigned, until it ends or a person quits."""
    state = match.state
    who = ", ".join(f"{player.hero}: {seat}" for player, seat in zip(state.players, state.seats, strict=True))
    make_console().print(who if match.seed is None else f"{who}; seed {match.seed}")
    bots = {index: BOTS[seat] for index, seat in enumerate(state.seats) if seat != "person"}
    TerminalGame(GAME, match, KarakScreen(), bots, save or resume, resume).run()
