"""A game of Boss Monster in the terminal."""

from collections.abc import Collection, Sequence
from contextlib import suppress
from pathlib import Path

from msgspec.structs import replace
from rich.console import RenderableType

from odd_solver.boss_monster import GAME, Action, Build, Cast, Choose, Draw, State, Use, advise
from odd_solver.boss_monster.cli.narration import narrate
from odd_solver.boss_monster.cli.table_text import draw_table
from odd_solver.boss_monster.rules import hands, wording
from odd_solver.boss_monster.rules.cards import NAMES, SPELLS
from odd_solver.boss_monster.rules.refusals import make_refusal
from odd_solver.boss_monster.simulation import BOTS
from odd_solver.tabletop.errors import BadRequest
from odd_solver.tabletop.game import CHANCE, Advice
from odd_solver.tabletop.match import Match
from odd_solver.tabletop.names import quote, resolve_name, slugify
from odd_solver.terminal.common import make_console
from odd_solver.terminal.game_loop import Screen, TerminalGame
from odd_solver.terminal.sister_options import PERSON, choose_seats

_HINTS = 5
_HINT_SAMPLES = 16
_LONGEST_CARD_MENU = 12


class BossMonsterScreen(Screen[State, Action]):
    """Shows each person only what that person may see.

    People who share one keyboard are told when to hand it over. That is not needed when the game follows a real table,
    since whoever types a card in has seen it.
    """

    def __init__(self, people: Collection[int], real_table: bool) -> None:
        self._people, self._real_table = people, real_table
        self._viewer = next(iter(people)) if len(people) == 1 else None
        self._at_keyboard: int | None = None
        self._news: list[str] = []

    def draw(self, state: State) -> RenderableType:
        seat = state.to_move
        if seat == CHANCE:
            return ""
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
        return advise(state, samples=_HINT_SAMPLES)[:_HINTS]

    def format_value(self, advice: Advice[Action]) -> str:
        return f"estimated lead {advice.value:+.2f}"

    def format_prompt(self, state: State) -> str:
        if state.to_move == CHANCE:
            unseen = " Type its name, or 'unseen'." if any(map(_is_unseen, self._list_allowed(state))) else ""
            return f"{wording.describe_task(state, state.agenda[0])}?{unseen}"
        asked = wording.describe_task(state, state.agenda[0]) if state.agenda else "your move"
        unlisted = (
            "; type the name of any unseen card that is played"
            if self.list_menu(state) != self._list_allowed(state)
            else ""
        )
        return f"{wording.format_player(state, state.to_move)}, {asked}{unlisted}"

    def list_menu(self, state: State) -> Sequence[Action]:
        """List the legal actions, except those with an unseen card that the player would have to name first."""
        actions = self._list_allowed(state)
        if state.to_move == CHANCE:
            return actions if len(actions) <= _LONGEST_CARD_MENU else [a for a in actions if _is_unseen(a)]
        hand = state.players[state.to_move].hand
        if hands.PLACEHOLDERS.isdisjoint(hand):
            return actions
        from_hand = bool(state.agenda) and state.agenda[0].step.startswith("discard")
        return [a for a in actions if _get_card(a) in (None, *hand) or (isinstance(a, Choose) and not from_hand)]

    def parse(self, state: State, text: str) -> Action:
        """Find the one legal action whose description or card is this text, or else whose description has its words."""
        if not any(char.isalpha() for char in text):
            raise BadRequest(f"{quote(text)} is not the number of a listed choice")
        lines, typed = {action: slugify(state.describe(action)) for action in self._list_allowed(state)}, slugify(text)
        found = [action for action, line in lines.items() if typed in (line, _get_card(action))]
        found = found or [action for action, line in lines.items() if typed and _has_words(line, typed)]
        if len(found) == 1:
            return found[0]
        if found:
            some = "; ".join(state.describe(action) for action in found[:6])
            raise BadRequest(f"{quote(text)} fits {len(found)} choices, so add a word: {some}")
        if state.to_move == CHANCE:
            return Draw(resolve_name("card", text, [card for card in NAMES if card not in hands.PLACEHOLDERS]))
        if attempt := _find_illegal_play(state, typed):
            raise make_refusal(state, attempt)
        raise BadRequest(f"{quote(text)} fits no legal choice; type a number, or some words of a choice")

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


def _get_card(action: Action) -> str | None:
    if isinstance(action, Choose):
        return action.target.card
    return action.card if isinstance(action, Build | Cast | Draw) else None


def _find_illegal_play(state: State, typed: str) -> Action | None:
    """If the words name one card of the player's that cannot be played now, return an action that tries to play it."""
    verb, _, rest = typed.partition("-")
    verb, name = (verb, rest) if verb in ("build", "cast", "use") else ("", typed)
    player, legal = state.players[state.to_move], state.legal_actions()
    tries: list[tuple[str, Action]] = []
    if verb != "use":
        playable = {action.card for action in legal if isinstance(action, Build | Cast)}
        for card in set(player.hand) - playable - hands.PLACEHOLDERS:
            tries.append((card, Cast(card) if card in SPELLS else Build(card)))
    if verb in ("", "use"):
        usable = {action.room for action in legal if isinstance(action, Use)}
        tries += [(s.rooms[0], Use(slot)) for slot, s in enumerate(player.dungeon) if s.rooms and slot not in usable]
    named = [action for card, action in tries if _has_words(card, name) or _has_words(name, card)]
    return named[0] if len(named) == 1 else None


def _is_unseen(action: Action) -> bool:
    return _get_card(action) in hands.PLACEHOLDERS


def _has_words(line: str, typed: str) -> bool:
    """Return whether each word of the slug `typed` starts a word of the slug `line`, in the same order."""
    rest = iter(line.split("-"))
    return all(any(other.startswith(word) for other in rest) for word in typed.split("-"))


def assign_seats(
    match: Match[State, Action], seats: Sequence[str], people: int | None, bot: str | None
) -> Match[State, Action]:
    """Put a person or a bot into each seat, as the options `--seats`, `--people` and `--bot` say."""
    state = match.state
    chosen = choose_seats(
        state.seats, len(state.players), BOTS, table=match.seed is None, seats=seats, people=people, bot=bot
    )
    for seat, who in enumerate(chosen):
        if who != PERSON and not hands.knows_own_cards(state, seat):
            raise BadRequest(f"a bot must know its cards, but {wording.format_player(state, seat)} has unseen ones")
    return Match.replay(replace(match.start, seats=chosen), match.log, match.seed)


def run_match(match: Match[State, Action], save: Path | None, resume: Path | None) -> None:
    """Play a match whose seats are assigned, until it ends or the people quit."""
    seats, real_table = match.state.seats, match.seed is None
    make_console().print(
        f"Seats: {', '.join(seats)}. Cards from {'the table' if real_table else f'seed {match.seed}'}."
    )
    make_console().print("Rooms show their damage, then treasure: C cleric, F fighter, M mage, T thief.")
    bots = {seat: BOTS[who] for seat, who in enumerate(seats) if who != PERSON}
    people = [seat for seat in range(len(seats)) if seat not in bots]
    TerminalGame(GAME, match, BossMonsterScreen(people, real_table), bots, save or resume, resume).run()
