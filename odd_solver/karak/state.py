"""A moment of a game of Karak."""

from collections.abc import Mapping, Sequence
from fractions import Fraction
from functools import cached_property
from random import Random
from typing import Final

from odd_solver.karak.actions import Action
from odd_solver.karak.rules import effects, legal, refusals, validation, wording
from odd_solver.karak.rules.board import START, Board, Tile
from odd_solver.karak.rules.components import FULL_BAG, HEROES, MAX_PLAYERS, MIN_PLAYERS, named
from odd_solver.karak.rules.player import Player
from odd_solver.karak.rules.table import Table
from odd_solver.karak.rules.turn import Turn
from odd_solver.tabletop.errors import BadRequest, IllegalStep
from odd_solver.tabletop.game import CHANCE, Game
from odd_solver.tabletop.names import quote
from odd_solver.tabletop.seeds import make_rng


class State(Table, frozen=True, dict=True):
    """Doc."""

    @cached_property
    def _legal(self) -> tuple[Action, ...]:
        return tuple(legal.actions(self))

    def legal_actions(self) -> Sequence[Action]:
        """The choices open now or, at a chance step, the possible results."""
        return self._legal

    def chances(self) -> Mapping[Action, Fraction]:
        """The possible results of a chance step, with their probabilities; empty at any other step."""
        return legal.chances(self)

    def sample(self, rng: Random) -> Action:
        """A result for the chance step, drawn with its true probability."""
        if self.to_move != CHANCE:
            raise IllegalStep("nothing is to be rolled or drawn now")
        weights = legal.weights(self)
        return rng.choices(list(weights), list(weights.values()))[0]

    def apply(self, action: Action) -> "State":
        """The state after the action, and after any choices that follow with only one option."""
        if action not in self._legal:
            raise IllegalStep(refusals.why_not(self, action))
        state = effects.apply(self, action)
        while state.to_move >= 0 and state.turn.phase != "move" and len(state._legal) == 1:
            state = effects.apply(state, state._legal[0])
        return state

    def describe(self, action: Action) -> str:
        """One line that says what a legal action does here."""
        if action not in self._legal:
            raise IllegalStep(refusals.why_not(self, action))
        return wording.describe(self, action)

    def validate(self) -> None:
        """Raise an error that names the rule, if the box and the rules cannot make this state."""
        validation.validate(self)

    def __str__(self) -> str:
        from odd_solver.karak.display.text import format_table

        return format_table(self)

    def _repr_svg_(self) -> str:
        from odd_solver.karak.display.pictures import map_svg

        return map_svg(self)


GAME: Final[Game[State, Action]] = Game("karak", State, Action)


def new_game(heroes: Sequence[str] | int = MIN_PLAYERS, *, expert: bool = False, seed: int = 0) -> State:
    """A game before its opening roll. `heroes` names one a seat, or is a number of heroes to deal by the `seed`."""
    if isinstance(heroes, str):
        raise BadRequest(f"heroes: expected a list of heroes or a number of players, got {quote(heroes)}")
    count = heroes if isinstance(heroes, int) else len(heroes)
    if not MIN_PLAYERS <= count <= MAX_PLAYERS:
        raise BadRequest(f"Karak is for {MIN_PLAYERS} to {MAX_PLAYERS} players, not {count}")
    names = make_rng(seed, "heroes").sample(HEROES, count) if isinstance(heroes, int) else heroes
    players = tuple(Player(named("hero", name, HEROES)) for name in names)
    state = State(players, Board((Tile(START, "start", "NESW"),)), FULL_BAG, Turn(phase="opening"), bool(expert))
    state.validate()
    return state


def seating(heroes: Sequence[str] | None, players: int | None) -> Sequence[str] | int:
    """The `heroes` argument of `new_game`, for a caller who may give names, a number, both or neither."""
    if heroes is None:
        return MIN_PLAYERS if players is None else players
    if players not in (None, len(heroes)):
        raise BadRequest(f"heroes: {players} players need {players} heroes, not {len(heroes)}")
    return heroes
