"""Opens the save of a whole game for a walk, takes moves back, and corrects what the player misread at her table."""

from collections.abc import Iterable
from dataclasses import replace
from functools import lru_cache, reduce
from typing import Any

import msgspec
from msgspec import structs

from odd_solver.game import GAME, State
from odd_solver.game import actions as do
from odd_solver.game.actions import Action
from odd_solver.game.party import remove_cards
from odd_solver.game.validation import IN_ENCOUNTER
from odd_solver.service.page.fields import Draft
from odd_solver.service.page.trail import Trail
from odd_solver.service.page.walk import find_forced_action
from odd_solver.tabletop.errors import BadRequest, IllegalStep
from odd_solver.tabletop.game import CHANCE
from odd_solver.tabletop.match import Match
from odd_solver.tabletop.saves import from_data, to_data

SavedGame = Match[State, Action]


def open_save(save: dict[str, Any]) -> SavedGame:
    return _open_encoded(msgspec.json.encode(save))


@lru_cache(maxsize=2)
def _open_encoded(save: bytes) -> SavedGame:
    """Opening a save replays its whole log, and the page sends the same save with each die that the player enters."""
    return from_data(GAME, msgspec.json.decode(save))


@lru_cache(maxsize=2)
def follow_log(game: SavedGame, *, from_start: bool = False) -> Trail:
    """The trail to a game's state, from the start of the encounter at hand or else from the start of the game."""
    first, start = (0, game.start) if from_start else (len(game.log), game.state)
    if not from_start and game.state.stage in IN_ENCOUNTER:
        first, start = 0, game.start
        for index, (state, _) in enumerate(game.history()):
            if state.stage not in IN_ENCOUNTER or (state.at_boss and state.stage == "prepare"):
                first, start = index, state
    return reduce(Trail.play, game.log[first:], Trail(start, game.log[:first], roll=start.here.progress.pool))


def take_back_move(game: SavedGame) -> tuple[SavedGame, Draft]:
    """The game before the player's last move. If that was a roll of her own dice, the draft keeps all but the last."""
    moves = [index for index, (state, _) in enumerate(game.history()) if _is_move(state, game)]
    if not moves:
        raise IllegalStep("there is nothing to undo")
    earlier, undone = game.replay(game.start, game.log[: moves[-1]], game.seed), game.log[moves[-1]]
    is_opening_roll = isinstance(undone, do.Rolled) and earlier.state.stage != "dice"
    return earlier, Draft(roll=undone.dice[:-1] if isinstance(undone, do.Rolled) and is_opening_roll else ())


def _is_move(state: State, game: SavedGame) -> bool:
    """Whether the player acts in this state. Opening a door and naming its card are one move."""
    if state.to_move == CHANCE:
        return game.seed is None and state.phase != "time" and state.stage != "door"
    return find_forced_action(state) is None


def forget_discards(game: SavedGame, card: str | None = None) -> SavedGame:
    """The game as if nobody had seen the cards that time discarded, or only the copies of one `card`.

    Discards that the program drew say nothing of a real deck, so any of them may still lie behind a real door.
    """
    state, title = game.state, card and game.state.catalog.find_card(card)[0]
    gone = {each for each in state.discards if not title or state.card(each).card == title}

    def forget(action: Action) -> Action:
        return do.Pass(remove_cards(action.cards, *gone)) if isinstance(action, do.Pass) else action

    return _replay(game, map(forget, game.log)) if gone else game


def swap_copy(game: SavedGame, other: str) -> SavedGame:
    """The game in which the card at hand is its `other` copy, since its door was last opened."""
    state, ours = game.state, game.state.here.card
    if not ours or other not in state.unseen or state.card(other).card != state.card(ours).card:
        raise BadRequest("expected an unseen copy of the card at hand", field="copy")
    opened = max((index for index, action in enumerate(game.log) if action == do.Reveal(ours)), default=None)
    if opened is None:
        raise BadRequest("this card's door was open when the game began, so its copy is fixed", field="copy")
    since = (
        structs.replace(each, card=other) if getattr(each, "card", None) == ours else each for each in game.log[opened:]
    )
    return _replay(game, (*game.log[:opened], *since))


def _replay(game: SavedGame, log: Iterable[Action]) -> SavedGame:
    return game.replay(game.start, log, game.seed)


def write_save(game: SavedGame, trail: Trail) -> dict[str, Any]:
    """The save of the game at the end of a trail that began in it."""
    return _write_game(replace(game, log=trail.log, state=trail.state))


@lru_cache(maxsize=2)
def _write_game(game: SavedGame) -> dict[str, Any]:
    return to_data(GAME, game)
