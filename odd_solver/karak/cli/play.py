"""Karak in the terminal: how a match is set up, shown and typed in."""

from collections.abc import Sequence
from pathlib import Path

from msgspec.structs import replace
from rich.console import RenderableType
from rich.text import Text

from odd_solver.karak import BOTS, GAME, State, TurnAdvice, advise
from odd_solver.karak import actions as do
from odd_solver.karak.actions import Action
from odd_solver.karak.cli.moves import parse_move
from odd_solver.karak.cli.reports import drop_detours, format_worth
from odd_solver.karak.display.text import draw_table
from odd_solver.karak.position.reading import interpret_file
from odd_solver.karak.rules.turn import Phase
from odd_solver.karak.rules.wording import describe_consequences
from odd_solver.tabletop.game import Advice
from odd_solver.tabletop.match import Match
from odd_solver.terminal.common import make_console
from odd_solver.terminal.game_loop import Screen, TerminalGame
from odd_solver.terminal.sister_options import choose_seats

_HINTS = 4
_QUESTIONS: dict[Phase, str] = {
    "opening": "Who won the opening roll?",
    "move": "Your move?",
    "tile": "Which tile was drawn, as in room straight?",
    "lay": "Which way round?",
    "token": "Which token was drawn, as in rat, 9 or chest?",
    "roll": "What do the dice show, as in 3 5?",
}


class KarakScreen(Screen[State, Action]):
    """Shows Karak in the terminal, and reads what is typed there."""

    def draw(self, state: State) -> RenderableType:
        lines = [Text.assemble(*spans) for spans in draw_table(state, make_console().width)]
        for line in lines:
            line.rstrip()
        return Text("\n").join(lines)

    def advise(self, state: State) -> Sequence[Advice[Action]]:
        return drop_detours(state, advise(state))[:_HINTS]

    def format_value(self, advice: Advice[Action]) -> str:
        assert isinstance(advice, TurnAdvice)
        return format_worth(advice)

    def format_prompt(self, state: State) -> str:
        return _QUESTIONS.get(state.turn.phase, "Your choice?")

    def list_menu(self, state: State) -> Sequence[Action]:
        """List the choices by number. A die or a monster's strength could be mistaken for one, so they have none."""
        return () if state.turn.phase in ("roll", "token") else state.legal_actions()

    def parse(self, state: State, text: str) -> Action:
        return parse_move(state, text) or super().parse(state, text)

    def announce(self, state: State, action: Action) -> str:
        who = "" if isinstance(action, do.Begin) else f"{state.player.hero}: "
        return "; ".join([who + state.describe(action), *describe_consequences(state, action, state.apply(action))])


def load_start(path: Path) -> State:
    """Load the position from which a game starts, and say what it left to be assumed."""
    state, assumed = interpret_file(path)
    for sentence in assumed:
        make_console().print(f"Assumed: {sentence}")
    return state


def assign_seats(
    match: Match[State, Action], seats: Sequence[str], people: int | None, bot: str | None
) -> Match[State, Action]:
    """Put a person or a bot into each seat, as the options or else the save say."""
    state = match.state
    chosen = choose_seats(
        state.seats, len(state.players), BOTS, table=match.seed is None, seats=seats, people=people, bot=bot
    )
    return Match.replay(replace(match.start, seats=chosen), match.log, match.seed)


def run_match(match: Match[State, Action], save: Path | None, resume: Path | None) -> None:
    """Play a match whose seats are assigned, until it ends or a person quits."""
    state = match.state
    who = ", ".join(f"{player.hero}: {seat}" for player, seat in zip(state.players, state.seats, strict=True))
    make_console().print(who if match.seed is None else f"{who}; seed {match.seed}")
    bots = {index: BOTS[seat] for index, seat in enumerate(state.seats) if seat != "person"}
    TerminalGame(GAME, match, KarakScreen(), bots, save or resume, resume).run()
