"""A position of Karak, behind the interface that every game shares."""

from collections.abc import Mapping, Sequence
from fractions import Fraction
from functools import cached_property
from random import Random
from typing import Final

from odd_solver.karak.actions import Action
from odd_solver.karak.rules import effects, legal, refusals, validation, wording
from odd_solver.karak.rules.board import START, Board, Tile
from odd_solver.karak.rules.components import FULL_BAG, HEROES, MAX_PLAYERS, MIN_PLAYERS
from odd_solver.karak.rules.names import resolve_hero
from odd_solver.karak.rules.player import Player
from odd_solver.karak.rules.table import Table
from odd_solver.karak.rules.turn import Turn
from odd_solver.tabletop.errors import BadRequest, IllegalStep
from odd_solver.tabletop.game import CHANCE, Game
from odd_solver.tabletop.names import quote
from odd_solver.tabletop.seeds import make_rng
from odd_solver.tabletop.shorthands import to_builtin


class State(Table, frozen=True, dict=True):
    """An immutable position, with all that can be seen at the table.

    `players` has one hero for each seat, `board` holds the laid tiles, and `turn` says whose turn it is and what the
    game waits for. `bag` lists the tokens in the bag, in an order that means nothing. `expert` turns on the expert
    variant, and `ending` says why the game ended, once it has.

    `seats` may note who plays each seat, so that a save remembers it. The rules and the advice ignore it.
    """

    @cached_property
    def _legal(self) -> tuple[Action, ...]:
        return tuple(legal.list_actions(self))

    def _check_action(self, action: Action) -> None:
        if action not in self._legal and not legal.is_unforeseen_draw(self, action):
            raise refusals.make_refusal(self, action)

    def legal_actions(self) -> Sequence[Action]:
        """Return the choices that are open now or, at a chance step, the possible results."""
        return self._legal

    def chances(self) -> Mapping[Action, Fraction]:
        """Return the probability of each result of a chance step. At any other step the mapping is empty."""
        return legal.compute_chances(self)

    def sample(self, rng: Random) -> Action:
        """Draw a result for the chance step from `rng`, with its true probability."""
        if self.to_move != CHANCE:
            raise IllegalStep("nothing is to be rolled or drawn now")
        weights = legal.weigh_results(self)
        return rng.choices(list(weights), list(weights.values()))[0]

    def apply(self, action: Action) -> "State":
        """Return the state after an action. Any choices that follow and have only one option are made too.

        An action that is not legal raises `IllegalStep`, which names the rule. A tile or a token that was drawn at a
        real table is accepted even if `legal_actions` lacks it, since the mix in the box is not certain.
        """
        self._check_action(action)
        state = effects.apply_action(self, action)
        while state.to_move >= 0 and state.turn.phase != "move" and len(state._legal) == 1:
            state = effects.apply_action(state, state._legal[0])
        return state

    def describe(self, action: Action) -> str:
        """Say in one line what a legal action does here."""
        self._check_action(action)
        return wording.describe(self, action)

    def validate(self) -> None:
        """Raise an error that names the rule, if the box and the rules cannot make this state."""
        validation.validate(self)

    def __str__(self) -> str:
        from odd_solver.karak.display.text import format_table

        return format_table(self)

    def _repr_svg_(self) -> str:
        from odd_solver.karak.display.pictures import draw_map_svg

        return draw_map_svg(self)


GAME: Final[Game[State, Action]] = Game("karak", State, Action)


def new_game(heroes: Sequence[str] | int = MIN_PLAYERS, *, expert: bool = False, seed: int = 0) -> State:
    """Set up a game, up to its opening roll.

    `heroes` names the hero of each seat, or is a number of heroes to deal at random from `seed`. `expert` turns on the
    expert variant.
    """
    heroes = to_builtin(heroes)
    if isinstance(heroes, str):
        raise BadRequest(f"expected a list of heroes or a number of players, got {quote(heroes)}", field="heroes")
    count = heroes if isinstance(heroes, int) else len(heroes)
    if not MIN_PLAYERS <= count <= MAX_PLAYERS:
        raise BadRequest(f"Karak is for {MIN_PLAYERS} to {MAX_PLAYERS} players, not {count}")
    names = make_rng(seed, "heroes").sample(HEROES, count) if isinstance(heroes, int) else heroes
    players = tuple(Player(resolve_hero(name, "heroes")) for name in names)
    state = State(players, Board((Tile(START, "start", "NESW"),)), FULL_BAG, Turn(phase="opening"), bool(expert))
    state.validate()
    return state


def choose_heroes(heroes: Sequence[str] | None, players: int | None) -> Sequence[str] | int:
    """Return the `heroes` argument of `new_game` for a user who gives names, a number, both or neither."""
    if heroes is None:
        return MIN_PLAYERS if players is None else players
    if players not in (None, len(heroes)):
        raise BadRequest(f"{players} players need {players} heroes, not {len(heroes)}", field="heroes")
    return heroes
