"""A moment of a game of Karak."""

from collections.abc import Mapping, Sequence
from fractions import Fraction
from functools import cached_property
from random import Random
from typing import Annotated, Final, Literal

from msgspec import Meta

from odd_solver.karak.actions import Action
from odd_solver.karak.fight import Fighter
from odd_solver.karak.rules import effects, legal, refusals, validation, wording
from odd_solver.karak.rules.board import START, Board, Cell, Tile
from odd_solver.karak.rules.components import FULL_BAG, HEROES, MAX_PLAYERS, MIN_PLAYERS, Monster, Token, named
from odd_solver.karak.rules.player import Player
from odd_solver.karak.rules.turn import CHANCE_PHASES, Turn
from odd_solver.tabletop.decoding import Value
from odd_solver.tabletop.errors import BadRequest, IllegalStep
from odd_solver.tabletop.game import CHANCE, OVER, Game
from odd_solver.tabletop.names import quote
from odd_solver.tabletop.seeds import make_rng

Ending = Literal["dragon", "six_chests", "closed", "turn_cap"]
Seated = Literal["person", "advisor", "baseline", "random"]


class State(Value, frozen=True, dict=True):
    """All that can be seen at the table. `bag` lists what the bag holds; its order means nothing.

    `seats` may note who plays each seat, so that a save remembers it. The rules and the advice ignore it.
    """

    players: Annotated[tuple[Player, ...], Meta(min_length=MIN_PLAYERS, max_length=MAX_PLAYERS)]
    board: Board
    bag: Annotated[tuple[Token, ...], Meta(max_length=len(FULL_BAG))]
    turn: Turn
    expert: bool = False
    ending: Ending | None = None
    seats: Annotated[tuple[Seated, ...], Meta(max_length=MAX_PLAYERS)] = ()

    @property
    def to_move(self) -> int:
        """The seat that decides next, or `CHANCE` or `OVER`."""
        if self.ending:
            return OVER
        return CHANCE if self.turn.phase in CHANCE_PHASES else self.turn.seat

    @property
    def player(self) -> Player:
        """The hero whose turn it is."""
        return self.players[self.turn.seat]

    @property
    def here(self) -> Tile:
        """The tile on which that hero stands."""
        return self.board[self.player.at]

    @property
    def winners(self) -> tuple[int, ...]:
        """The seats that won or share the win; none while the game goes on, or if it stopped at the turn cap."""
        if self.ending in (None, "turn_cap"):
            return ()
        if self.ending == "six_chests":
            return tuple(seat for seat, player in enumerate(self.players) if player.has_full_hoard)
        best = max(player.points for player in self.players)
        return tuple(seat for seat, player in enumerate(self.players) if player.points == best)

    @property
    def fight(self) -> tuple[Fighter, Monster]:
        """The two sides of the fight on the current tile."""
        monster = self.here.monster
        if monster is None:
            raise BadRequest("there is no monster on the hero's tile")
        return self.player.fighter(first_step=self.turn.steps == 1), monster

    @property
    def refuge(self) -> Cell:
        """Where a retreat ends: the last tile of this turn's trail with no monster, or else where the turn began."""
        trail = self.turn.trail
        return next((cell for cell in reversed(trail) if not self.board[cell].monster), (*trail, self.player.at)[0])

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
        from odd_solver.karak.display.text import table_text

        return table_text(self).plain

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
