"""A game of Boss Monster in the terminal."""

from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from random import Random
from typing import cast

from msgspec.structs import replace
from rich.console import RenderableType

from odd_solver.boss_monster import GAME, Action, Choose, State, advise
from odd_solver.boss_monster.advice.habits import guess_face_down_rooms
from odd_solver.boss_monster.advice.perspective import deal_unknown_cards
from odd_solver.boss_monster.cli.advice_text import draw_assumed
from odd_solver.boss_monster.cli.narration import narrate
from odd_solver.boss_monster.cli.table_text import draw_heading, draw_table
from odd_solver.boss_monster.cli.typing_in import get_card, parse_action
from odd_solver.boss_monster.positions.reading import interpret_file
from odd_solver.boss_monster.rules import hands, wording
from odd_solver.boss_monster.rules.actions import PASS, WAIT
from odd_solver.boss_monster.rules.windows import may_build
from odd_solver.boss_monster.simulation import BOTS
from odd_solver.tabletop.errors import BadRequest
from odd_solver.tabletop.game import CHANCE, Advice
from odd_solver.tabletop.limits import Limit
from odd_solver.tabletop.match import Match
from odd_solver.tabletop.seeds import make_rng
from odd_solver.terminal.common import make_console
from odd_solver.terminal.game_loop import Screen, TerminalGame
from odd_solver.terminal.sister_options import PERSON, choose_seats

_HINTS = 5
_HINT_SAMPLES = 16
_HINT_SECONDS = 5
_LONGEST_CARD_MENU = 12
_GO_ON = "go"
RIVAL = "rival"


class BossMonsterScreen(Screen[State, Action]):
    """Shows each person only what that person may see.

    People who share one keyboard are told when to hand it over. That is not needed when the game follows a real table,
    since whoever types a card in has seen it.
    """

    def __init__(self, seats: Sequence[str], real_table: bool) -> None:
        self._people, self._real_table = [seat for seat, who in enumerate(seats) if who not in BOTS], real_table
        self._viewer = seats.index(PERSON) if seats.count(PERSON) == 1 else None
        self._at_keyboard: int | None = None
        self._news: list[str] = []
        self._going_on = False

    def answer_unasked(self, state: State) -> Action | None:
        """At a real table, give the answer that is the only one, or the only one that the typist can know."""
        if not self._real_table:
            return None
        allowed = [action for action in self._list_allowed(state) if action != WAIT]
        if len(allowed) == 1:
            return allowed[0]
        if not state.agenda:
            return PASS if self._going_on and _may_only_play(state) else None
        task = state.agenda[0]
        if not all(_is_hidden(state, seat) for seat in (task.player, task.rival) if seat is not None):
            return None
        if task.step == "mulligan":  # A new unseen hand is just like the old one.
            return PASS if hands.PLACEHOLDERS.issuperset(state.players[task.player].hand) else None
        return next(filter(_is_unseen, allowed), None) if state.to_move == CHANCE else None

    def draw(self, state: State) -> RenderableType:
        seat, self._going_on = state.to_move, False
        if seat == CHANCE:
            return ""
        if seat >= 0 and self._real_table and _is_hidden(state, seat):
            return draw_heading(state)
        if seat >= 0 and len(self._people) > 1 and not self._real_table and seat != self._at_keyboard:
            self._hand_over(state, seat)
        return draw_table(state, seat if seat >= 0 else self._viewer)

    def _hand_over(self, state: State, seat: int) -> None:
        with suppress(EOFError, UnicodeError):
            if self._at_keyboard is not None:
                input("Press Enter to hide your cards > ")
                make_console().clear()
                print("\x1b[3J" if make_console().is_terminal else "", end="")  # This clears the scrollback too.
                print(*self._news, sep="\n")
            input(f"Give the keyboard to {wording.format_player(state, seat)}, and press Enter > ")
        self._at_keyboard, self._news = seat, []

    def advise(self, state: State) -> Sequence[Advice[Action]]:
        return advise(state, samples=_HINT_SAMPLES, stop=Limit(_HINT_SECONDS).is_reached)[:_HINTS]

    def format_value(self, advice: Advice[Action]) -> str:
        return f"estimated lead {advice.value:+.2f}"

    def format_prompt(self, state: State) -> str:
        if state.to_move == CHANCE:
            unseen = " Type its name, or 'unseen'." if any(map(_is_unseen, self._list_allowed(state))) else ""
            return f"{wording.describe_task(state, state.agenda[0])}?{unseen}"
        name = wording.format_player(state, state.to_move)
        if self._real_table and _may_only_play(state):
            return f"Does {name} play a card? Type its name, or '{_GO_ON}' if no rival plays before the next question"
        asked = wording.describe_task(state, state.agenda[0]) if state.agenda else "your move"
        unlisted = self.list_menu(state) != self._list_allowed(state)
        return f"{name}, {asked}{'; type the name of a card that is not listed' if unlisted else ''}"

    def list_menu(self, state: State) -> Sequence[Action]:
        """List the legal actions, except those with an unseen card that the player would have to name first."""
        actions = self._list_allowed(state)
        if state.to_move == CHANCE:
            return actions if len(actions) <= _LONGEST_CARD_MENU else [a for a in actions if _is_unseen(a)]
        hand = state.players[state.to_move].hand
        if hands.PLACEHOLDERS.isdisjoint(hand):
            return actions
        from_hand = bool(state.agenda) and state.agenda[0].step.startswith("discard")
        return [a for a in actions if get_card(a) in (None, *hand) or (isinstance(a, Choose) and not from_hand)]

    def parse(self, state: State, text: str) -> Action:
        if text.lower() == _GO_ON and self._real_table and _may_only_play(state):
            self._going_on = True
            return PASS
        return parse_action(state, self._list_allowed(state), text)

    def announce(self, state: State, action: Action) -> str | None:
        typed_in = self._real_table and state.to_move == CHANCE
        lines = narrate(state, action, state.agenda[0].player if typed_in else self._viewer)
        self._news += lines
        return "; ".join(lines) or None

    def _list_allowed(self, state: State) -> list[Action]:
        """Return the legal actions. A bot must know its own cards, so a card that a bot gets may not stay unseen."""
        task = state.agenda[0] if state.to_move == CHANCE else None
        for_bot = task is not None and any(seat not in (None, *self._people) for seat in (task.player, task.rival))
        return [action for action in state.legal_actions() if not (for_bot and _is_unseen(action))]


def _is_unseen(action: Action) -> bool:
    return get_card(action) in hands.PLACEHOLDERS


def _is_hidden(state: State, seat: int) -> bool:
    """Return whether a seat keeps its hand from the one who types: it is a rival's, or has had an unseen card."""
    return state.seats[seat] == RIVAL or not hands.knows_own_cards(state, seat)


def _may_only_play(state: State) -> bool:
    """Return whether a hidden hand is asked, in a window, for nothing but a spell or an ability."""
    seat = state.to_move
    return seat >= 0 and _is_hidden(state, seat) and not state.agenda and not may_build(state, seat)


def open_position(path: Path) -> State:
    """Read a position to play on from, and print what was assumed."""
    state, assumed = interpret_file(path)
    if assumed:
        make_console().print(draw_assumed(assumed))
    return state


def assign_seats(
    match: Match[State, Action], seats: Sequence[str], people: int | None, bot: str | None
) -> Match[State, Action]:
    """Put a person or a bot into each seat, as the options `--seats`, `--people` and `--bot` say.

    By default, a person plays the first seat or, in a position, the one that is to move. At a real table the others are
    rivals.
    """
    state, table = match.state, match.seed is None
    usual: Sequence[str] = state.seats
    if not usual and people is None and not (table and match.log):
        own = 0 if match.log else max(0, state.to_move)
        usual = [PERSON if seat == own else RIVAL if table else "advisor" for seat in range(len(state.players))]
    kinds = (*BOTS, RIVAL) if table and seats else BOTS
    stored = [PERSON if who == RIVAL else who for who in usual]
    chosen = choose_seats(stored, len(state.players), kinds, table=table, seats=seats, people=people, bot=bot)
    if table and usual and not seats and people is None:
        chosen = tuple(RIVAL if was == RIVAL else who for was, who in zip(usual, chosen, strict=True))
    if match.seed is not None and not match.log and state.to_move >= 0:
        match = Match.begin(_deal_unknown_cards(state, make_rng(match.seed, "hands")), match.seed)
    for seat, who in enumerate(chosen):
        if who in BOTS and not hands.knows_own_cards(match.state, seat):
            raise BadRequest(f"a bot must know its cards, but {wording.format_player(state, seat)} has unseen ones")
    return Match.replay(replace(match.start, seats=chosen), match.log, match.seed)


def _deal_unknown_cards(state: State, rng: Random) -> State:
    """Give a face to each unknown card in a hand or face down, so that a position can be played on from a seed."""
    return cast(State, guess_face_down_rooms(deal_unknown_cards(state, rng), rng))


def run_match(match: Match[State, Action], save: Path | None, resume: Path | None) -> None:
    """Play a match whose seats are assigned, until it ends or the people quit."""
    seats, real_table = match.state.seats, match.seed is None
    make_console().print(
        f"Seats: {', '.join(seats)}. Cards from {'the table' if real_table else f'seed {match.seed}'}."
    )
    make_console().print("Rooms show their damage, then treasure: C cleric, F fighter, M mage, T thief.")
    bots = {seat: BOTS[who] for seat, who in enumerate(seats) if who in BOTS}
    TerminalGame(GAME, match, BossMonsterScreen(seats, real_table), bots, save or resume, resume).run()
