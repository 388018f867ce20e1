"""Reads an action from the words that a player types."""

from collections.abc import Sequence

from odd_solver.boss_monster import Action, Build, Cast, Choose, Draw, State, Use
from odd_solver.boss_monster.rules import hands
from odd_solver.boss_monster.rules.cards import BOSSES, HEROES, ROOMS, SPELLS
from odd_solver.boss_monster.rules.refusals import make_refusal
from odd_solver.tabletop.errors import BadRequest
from odd_solver.tabletop.game import CHANCE
from odd_solver.tabletop.names import quote, resolve_name, slugify


def parse_action(state: State, allowed: Sequence[Action], text: str) -> Action:
    """Find the one allowed action whose description or card is this text, or else whose description has its words.

    The order of the words counts only where it tells two actions apart.
    """
    if not any(char.isalpha() for char in text):
        raise BadRequest(f"{quote(text)} is not the number of a listed choice")
    lines, typed = {action: slugify(state.describe(action)) for action in allowed}, slugify(text)
    found = (
        [action for action, line in lines.items() if typed in (line, get_card(action))]
        or [action for action, line in lines.items() if _has_words(line, typed)]
        or [action for action, line in lines.items() if all(_has_words(line, word) for word in typed.split("-"))]
    )
    if len(found) == 1:
        return found[0]
    if found:
        some = "; ".join(state.describe(action) for action in found[:6])
        raise BadRequest(f"{quote(text)} fits {len(found)} choices, so add a word: {some}")
    if state.to_move == CHANCE:
        return Draw(resolve_name("card", text, [*BOSSES, *ROOMS, *SPELLS, *HEROES]))
    if attempt := _find_illegal_play(state, typed):
        raise make_refusal(state, attempt)
    raise BadRequest(f"{quote(text)} fits no legal choice; type a number, or some words of a choice")


def get_card(action: Action) -> str | None:
    """Return the card that an action names, if any."""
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


def _has_words(line: str, typed: str) -> bool:
    """Return whether each word of the slug `typed` starts a word of the slug `line`, in the same order."""
    rest = iter(line.split("-"))
    return all(any(other.startswith(word) for other in rest) for word in typed.split("-"))
