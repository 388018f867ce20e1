"""One Deck Dungeon in the terminal: what is shown, and the commands that it adds to the shared loop."""

from collections.abc import Sequence
from pathlib import Path

from rich.console import RenderableType
from rich.text import Text

from odd_solver.cli import play_input
from odd_solver.game import GAME, Match, State
from odd_solver.game.actions import Action, Assign, Place, Resolve, Select
from odd_solver.game.display.text import list_table_lines
from odd_solver.placement.solving import solve
from odd_solver.tabletop.display.text import format_percent
from odd_solver.tabletop.errors import BadRequest
from odd_solver.tabletop.game import CHANCE, Advice
from odd_solver.terminal.game_loop import Screen, TerminalGame

_HINTS = 3
_QUESTIONS = {
    "dice": "Your choice, b for the best one, s for the solver's plan, or r for the rules",
    "roll": "Type the values in that order, as in 5 3 4, or the dice, as in S5 S3 A4",
    "time": "Type 1, or the cards with commas between",
    "door": "Type its name",
    "draw": "Type its name",
}


def _draw_table(state: State, *, rules: bool = False) -> Text:
    return Text("\n").join(Text(text, style) for text, style in (("", ""), *list_table_lines(state, rules=rules)))


def _solve_roll(state: State) -> str:
    """The solver's plan for this roll alone, with its notes."""
    if state.phase != "dice" or state.position is None:
        raise BadRequest("there is no roll to solve; type h for a hint")
    return str(solve(state.position))


class DungeonScreen(Screen[State, Action]):
    """Beside a choice's number or words, it reads steps with their dice, and the cards and rolls of a real table."""

    def draw(self, state: State) -> RenderableType:
        if state.phase == "time":  # It comes several times a turn, so it gets one line.
            return Text(list_table_lines(state)[-1][0], "bold")
        table = _draw_table(state)
        return table + Text(f" {play_input.STEPS_HELP}", "dim") if state.phase == "dice" else table

    def advise(self, state: State) -> Sequence[Advice[Action]]:
        from odd_solver.advisor import advise

        return advise(state, _HINTS)

    def format_value(self, advice: Advice[Action]) -> str:
        return f"wins about {format_percent(advice.value)}"

    def format_prompt(self, state: State) -> str:
        return _QUESTIONS.get(state.phase, "Your choice, b for the best one, or r for the rules")

    def list_menu(self, state: State) -> Sequence[Action]:
        """Cards are typed by name, and dice are placed and selected by typing them."""
        if state.phase in ("draw", "door"):
            return ()
        typed = (action for action in state.legal_actions() if not isinstance(action, Place))
        return [action for action in typed if not (isinstance(action, Select) and action.dice)]

    def parse(self, state: State, text: str) -> Action:
        if state.to_move == CHANCE:
            return play_input.parse_chance_result(state, text)
        if text.lower() in ("b", "best"):
            return self.advise(state)[0].action
        position = state.position if state.phase == "dice" else None
        return (position and play_input.parse_step(position, text)) or super().parse(state, text)

    def announce(self, state: State, action: Action) -> str:
        """The action, with any damage that it does not mention itself, as from Flames or the stairs."""
        after = state.apply(action)
        taken = {seat: after.heroes[seat].damage - state.heroes[seat].damage for seat in state.seats}
        wounds = [f"the {state.kit(seat).name} takes {damage} damage" for seat, damage in taken.items() if damage > 0]
        return "; ".join([state.describe(action), *([] if isinstance(action, Assign | Resolve) else wounds)])


class DungeonGame(TerminalGame[State, Action]):
    """The shared loop, with commands that show the rules in force and the solver's plan for a roll."""

    def __init__(self, match: Match[State, Action], path: Path | None, resumed: Path | None) -> None:
        super().__init__(GAME, match, DungeonScreen(), path=path, resumed=resumed)

    def _run_command(self, text: str, menu: Sequence[Action]) -> None:
        if text.lower() in ("r", "rules"):
            self._out.print(_draw_table(self.match.state, rules=True))
        elif text.lower() in ("s", "solve"):
            self._out.print(Text(_solve_roll(self.match.state)))
        else:
            super()._run_command(text, menu)
