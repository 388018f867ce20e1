"""Karak in the terminal: how a match is set up, shown and typed in."""

import re
from collections.abc import Sequence
from pathlib import Path
from random import SystemRandom

from rich.console import RenderableType

from odd_solver.cli.common import console
from odd_solver.cli.terminal_game import Screen, TerminalGame
from odd_solver.karak import BOTS, GAME, State, TurnAdvice, advise, new_game
from odd_solver.karak import actions as do
from odd_solver.karak.actions import Action
from odd_solver.karak.board import COMPASS, OFFSETS, beside
from odd_solver.karak.components import named
from odd_solver.karak.state import seating
from odd_solver.karak.turn import AWAITED
from odd_solver.karak.wording import aftermath
from odd_solver.render.karak_text import table_text
from odd_solver.tabletop import saves
from odd_solver.tabletop.errors import BadFile, BadRequest
from odd_solver.tabletop.game import Advice
from odd_solver.tabletop.match import Match

_HINTS = 4


class KarakScreen(Screen[State, Action]):
    """Beside a choice's number or words, it reads a compass letter as a step and two numbers as dice."""

    def draw(self, state: State) -> RenderableType:
        return table_text(state, console().width)

    def advise(self, state: State) -> Sequence[Advice[Action]]:
        return advise(state, _HINTS)

    def value(self, advice: Advice[Action]) -> str:
        assert isinstance(advice, TurnAdvice)
        return f"{advice.points:.2f} pt, estimate {advice.estimate:+.2f}"

    def question(self, state: State) -> str:
        if state.turn.phase == "roll":
            return "Type the dice, as in: 3 5"
        return "Your move?" if state.turn.phase == "move" else f"{AWAITED[state.turn.phase].capitalize()}?"

    def menu(self, state: State) -> Sequence[Action]:
        """Rolls are left out, as a die's number could be taken for a number of the menu."""
        return () if state.turn.phase == "roll" else state.legal_actions()

    def parse(self, state: State, text: str) -> Action:
        if state.turn.phase == "roll":
            dice = re.fullmatch(r"([0-9])[\s,+]*([0-9])", text)
            if not dice:
                raise BadRequest("type both dice, as in: 3 5")
            return do.Roll((int(dice[1]), int(dice[2])))
        for way in OFFSETS if state.turn.phase == "move" else ():
            if text.lower() in (way.lower(), COMPASS[way]):
                return do.Walk(way) if beside(state.player.at, way) in state.board else do.Explore(way)
        return super().parse(state, text)

    def announce(self, state: State, action: Action) -> str:
        who = "" if isinstance(action, do.Begin) else f"{state.player.hero}: "
        return "; ".join([who + state.describe(action), *aftermath(state, action)])


def fresh(
    heroes: list[str] | None, players: int | None, expert: bool, seed: int | None, table: bool
) -> Match[State, Action]:
    """A new match, with its chance from a seed or from a real table."""
    if table and seed is not None:
        raise BadRequest("give --seed or --table, not both: they are two sources of the same dice")
    if table and heroes is None:
        raise BadRequest("--table needs the heroes at that table, as in: --heroes thief,wizard")
    if seed is None and not table:
        seed = SystemRandom().randrange(10**9)
        console().print(f"Seed {seed}")
    return Match.begin(new_game(seating(heroes, players), expert=expert, seed=seed or 0), seed)


def resumed(path: Path, setup_options: Sequence[str]) -> Match[State, Action]:
    """The match in a save."""
    if setup_options:
        raise BadRequest(f"--{setup_options[0]} sets up a new game, so it cannot go with --resume")
    return saves.load(GAME, path)


def run(match: Match[State, Action], seats: list[str] | None, save: Path | None, resume: Path | None) -> None:
    """Play with the named person or bot in each seat."""
    count = len(match.state.players)
    if seats is None:
        seats = ["person"] + ["person" if match.seed is None else "advisor"] * (count - 1)
    if len(seats) != count:
        raise BadRequest(f"--seats: {count} players need {count} seats, not {len(seats)}")
    if save and save.exists() and not (resume and save.samefile(resume)):
        raise BadFile(f"{save} exists already: go on with it by --resume, or save under another name")
    kinds = [named("player", name, ("person", *BOTS)) for name in seats]
    console().print(
        ", ".join(f"{player.hero}: {kind}" for player, kind in zip(match.state.players, kinds, strict=True))
    )
    bots = {seat: BOTS[kind] for seat, kind in enumerate(kinds) if kind != "person"}
    TerminalGame(GAME, match, KarakScreen(), bots, save or resume).run()
