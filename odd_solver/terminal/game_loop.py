"""The loop of a game in the terminal: menus, bots, hints, undo, save and resume."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Generic

from rich.console import RenderableType
from rich.text import Text

from odd_solver.tabletop import saves
from odd_solver.tabletop.errors import BadRequest, OddSolverError
from odd_solver.tabletop.game import CHANCE, OVER, A, Advice, Game, Policy, S
from odd_solver.tabletop.match import Match
from odd_solver.tabletop.names import escape_controls, normalize_name, quote
from odd_solver.tabletop.seeds import make_rng
from odd_solver.terminal.autosave import Autosave
from odd_solver.terminal.common import make_console
from odd_solver.terminal.shell import parse_file_name

_COMMANDS = "h hint, u undo, save [FILE], q quit"


class Screen(ABC, Generic[S, A]):
    """The part of the game loop that differs from game to game: what it prints, and how it reads a move."""

    @abstractmethod
    def draw(self, state: S) -> RenderableType:
        """Draw the table as the player to move may see it, with the result if the game is over."""

    @abstractmethod
    def advise(self, state: S) -> Sequence[Advice[A]]:
        """Rank the best actions, for a hint."""

    def answer_unasked(self, state: S) -> A | None:
        """Return the action to play without a prompt, as for a question with one answer. Undo steps back over it."""
        return None

    def format_prompt(self, state: S) -> str:
        """Word the prompt at which the player types."""
        return "What happened at the table?" if state.to_move == CHANCE else "Your choice?"

    def list_menu(self, state: S) -> Sequence[A]:
        """List the actions that the player can choose by number."""
        return state.legal_actions()

    def parse(self, state: S, text: str) -> A:
        """Read an action typed in words. By default the text must occur in exactly one entry of the menu."""
        key = normalize_name(text)
        found = [action for action in self.list_menu(state) if key and key in normalize_name(state.describe(action))]
        if len(found) != 1:
            raise BadRequest(f"{quote(text)} fits {len(found) or 'none'} of the choices; type a number, or {_COMMANDS}")
        return found[0]

    def announce(self, state: S, action: A) -> str | None:
        """Word the line that is printed when an action is played. Return None to print nothing, as for a secret."""
        return state.describe(action)

    def format_value(self, advice: Advice[A]) -> str:
        """Format the value of a hint, in the game's own unit."""
        return f"{advice.value:.2f}"


def resume_match(game: Game[S, A], path: Path, *, seed: int | None = None, table: bool = False) -> Match[S, A]:
    """Load a saved match. Its dice and cards come from where they did, unless `seed` or `table` switches that."""
    if table and seed is not None:
        raise BadRequest("give --seed or --table, not both: they are two sources of the same dice")
    match = saves.load(game, path)
    return match.reseed(seed if table or seed is not None else match.seed)


class TerminalGame(Generic[S, A]):
    """Plays a match with people at the keyboard. Given a `path`, it saves there before each question.

    `resumed` is the file from which the match was loaded. No other file that holds something else is replaced.
    """

    def __init__(
        self,
        game: Game[S, A],
        match: Match[S, A],
        screen: Screen[S, A],
        bots: Mapping[int, Policy[S, A]] | None = None,
        path: Path | None = None,
        resumed: Path | None = None,
    ) -> None:
        self.game, self.match, self.screen, self.bots, self.path = game, match, screen, bots or {}, path
        self._out = make_console()
        self._autosave = Autosave(game, resumed)
        self._saved: Match[S, A] | None = None

    def run(self) -> Match[S, A]:
        """Play until the game ends or the person quits."""
        if self.path and self.match.state.to_move != OVER:
            self._save(self.path)  # A file that cannot be written is refused before any move is made.
        while (seat := self.match.state.to_move) != OVER:
            if seat in self.bots:
                self._let_bot_play(self.bots[seat])
            elif (answer := self.screen.answer_unasked(self.match.state)) is not None:
                self._play(answer)
            elif not self._ask():
                self._report_save()
                return self.match
        self._try_to_save()
        self._out.print(self.screen.draw(self.match.state))
        return self.match

    def _let_bot_play(self, bot: Policy[S, A]) -> None:
        try:
            self._play(bot(self.match.state, make_rng(self.match.seed or 0, "bot", len(self.match.log))))
        except KeyboardInterrupt:
            self._try_to_save()  # The person's last move is not in the file yet.
            raise

    def _play(self, action: A) -> None:
        state, known = self.match.state, len(self.match.log)
        self.match = self.match.play(action)
        for played in self.match.log[known:]:
            if line := self.screen.announce(state, played):
                self._out.print(Text(f"  {escape_controls(line)}", style="dim"))
            state = state.apply(played)

    def _save(self, path: Path) -> None:
        self._autosave.write(self.match, path)
        self.path, self._saved = path, self.match

    def _try_to_save(self) -> bool:
        """Bring the file up to date, if there is one. If that fails, say so and return False: the game goes on."""
        try:
            if self.path and self._saved is not self.match:
                self._save(self.path)
        except OddSolverError as error:
            self._out.print(Text(escape_controls(f"Not saved: {error}. To keep the game, type: save FILE"), "red"))
            return False
        return True

    def _report_save(self) -> None:
        if self._saved is self.match:
            self._out.print(f"Saved in {escape_controls(str(self.path))}.", soft_wrap=True)
        else:
            self._out.print("The last moves were not saved." if self._saved else "The game was not saved.")

    def _ask(self) -> bool:
        """Prompt until the player makes or undoes a move. Return False if she quits."""
        self._try_to_save()
        asked, state = self.match, self.match.state
        menu = self.screen.list_menu(state)
        self._out.print(self.screen.draw(state))
        for number, action in enumerate(menu, 1):
            self._out.print(Text.assemble((f"{number:>3} ", "bold"), escape_controls(state.describe(action))))
        warned = False
        while self.match is asked:
            try:
                text = input(f"{self.screen.format_prompt(state)} ({_COMMANDS}) > ").strip()
            except (EOFError, KeyboardInterrupt):
                self._out.print()
                return False
            except UnicodeError:
                self._out.print(Text("That was not UTF-8 text.", style="red"))
                continue
            if text.lower() in ("q", "quit"):
                if warned or self._try_to_save():
                    return False
                self._out.print("To quit all the same, type q again.")
                warned = True
                continue
            try:
                self._run_command(text, menu)
            except OddSolverError as error:
                self._out.print(Text(escape_controls(str(error)), style="red"))
        return True

    def _run_command(self, text: str, menu: Sequence[A]) -> None:
        word, _, rest = text.partition(" ")
        numbers = {str(number): action for number, action in enumerate(menu, 1)}
        if text.lower() in ("h", "hint", "?"):
            self._print_hints(menu)
        elif text.lower() in ("u", "undo"):
            self._undo()
        elif word.lower() == "save":
            if not (path := parse_file_name(rest) if rest else self.path):
                raise BadRequest("name a file, as in: save game.json")
            self._save(path)
            self._report_save()
        elif text in numbers:
            self._play(numbers[text])
        elif text:
            self._play(self.screen.parse(self.match.state, text))

    def _undo(self) -> None:
        """Go back to the last question that was asked."""
        seats = {state.to_move for state, _ in self.match.history()} - set(self.bots)
        asked = seats if self.match.seed is None else seats - {CHANCE}
        earlier = self.match.undo(asked)
        while self.screen.answer_unasked(earlier.state) is not None:
            earlier = earlier.undo(asked)
        self.match = earlier

    def _print_hints(self, menu: Sequence[A]) -> None:
        state = self.match.state
        if state.to_move == CHANCE:
            raise BadRequest("there is nothing to decide: say what was rolled or drawn")
        for advice in self.screen.advise(state):
            number = f"{menu.index(advice.action) + 1:>3} " if advice.action in menu else "    "
            what = escape_controls(f"{state.describe(advice.action)} [{self.screen.format_value(advice)}]")
            self._out.print(Text.assemble((number + what, "bold"), f": {escape_controls(advice.reason)}"))
