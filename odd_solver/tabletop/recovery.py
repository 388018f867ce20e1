"""Going on with a saved game whose log no longer replays, because a card or a rule has been corrected since."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from odd_solver.tabletop.display.text import format_count
from odd_solver.tabletop.errors import OddSolverError
from odd_solver.tabletop.game import A, Game, S
from odd_solver.tabletop.match import Match


def recover_match(game: Game[S, A], log: Sequence[A], states: Mapping[int, S]) -> tuple[Match[S, A], str] | None:
    """The match that keeps the most of a saved game under today's rules, and a sentence that says what it keeps.

    `states` holds the states that the save records, by the number of actions played, and the last one among them.
    What has happened stays as it happened, so the game goes on from that last state if it can. The result is None if
    today's rules allow none of the states.
    """
    last = states[len(log)]
    replays = {first: _replay_legal_part(states[first], log[first:]) for first in sorted(states)}
    for first, match in replays.items():
        if match and first + len(match.log) == len(log) and match.state == last:
            kept = f"only its last {format_count(len(match.log), 'action')}" if match.log else "none of its actions"
            return match, f"The game goes on from where it stood, but undo and review reach {kept}."
    if match := _fit_state(game, last):
        return match, "The game goes on from where it stood, fitted to today's cards. Check the table."
    for first, match in reversed(replays.items()):
        if match:
            undone = len(log) - first - len(match.log)
            taken_back = f", which take back its last {format_count(undone, 'action')}" if undone else ""
            return match, f"The game was played again by today's rules{taken_back}. Check the table."
    return None


def _replay_legal_part(start: S, log: Sequence[A]) -> Match[S, A] | None:
    """The match up to the first action that is illegal, or None if the start itself is impossible."""
    try:
        match = Match[S, A].begin(start)
    except OddSolverError:
        return None
    state, played = start, 0
    for action in log:
        try:
            state = state.apply(action)
        except OddSolverError:
            break
        played += 1
    return replace(match, log=tuple(log[:played]), state=state)


def _fit_state(game: Game[S, A], state: S) -> Match[S, A] | None:
    """A match that starts from the state as the game fits it to today's cards, or None if that does not mend it."""
    try:
        return Match[S, A].begin(game.fit_to_cards(state)) if game.fit_to_cards else None
    except OddSolverError:
        return None
