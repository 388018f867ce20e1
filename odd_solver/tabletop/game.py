"""The interface that every game and every policy shares."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from random import Random
from typing import Any, Final, Generic, Protocol, Self, TypeVar

from odd_solver.tabletop.decoding import Value

CHANCE: Final = -1
"""`to_move` when dice are to be rolled or something is to be drawn."""
OVER: Final = -2
"""`to_move` when the game has ended."""

A = TypeVar("A")


class State(Protocol[A]):
    """An immutable moment of a game, whose actions are of the type `A`.

    Chance is a step like any other: its result is an action, which `sample` draws or a person at a real table supplies.
    A state therefore never holds the order of a deck or a bag.
    """

    @property
    def to_move(self) -> int:
        """The seat that decides next, from 0, or `CHANCE` or `OVER`."""

    def legal_actions(self) -> Sequence[A]:
        """The choices open now. At a chance step, the possible results, unless they are too many to list."""

    def apply(self, action: A) -> Self:
        """The state after the action. Raises `IllegalStep`, naming the rule, if the action is not allowed."""

    def sample(self, rng: Random) -> A:
        """A result for the chance step, drawn with its true probability."""

    def describe(self, action: A) -> str:
        """One line that says what the action does here."""

    def validate(self) -> None:
        """Raise an `OddSolverError`, naming the rule, if the state is impossible."""


S = TypeVar("S", bound=State[Any])

Policy = Callable[[S, Random], A]
"""Chooses an action for the seat to move. All its randomness comes from the generator."""


class Advice(Value, Generic[A], frozen=True, omit_defaults=False):
    """One ranked action. A higher `value` is better; each game documents the unit."""

    action: A
    value: float
    reason: str
    exact: bool = False


@dataclass(frozen=True)
class Game(Generic[S, A]):
    """What saves and the JSON service need to know of a game.

    `version` numbers the form of its saves. `migrations[n]` turns a save of version `n`, as plain JSON data, into one
    of version `n + 1`. A version that only adds optional fields needs none. `fit_to_cards` may mend a saved state that
    the correction of a card has made impossible.
    """

    name: str
    state_type: type[S]
    action_type: Any
    version: int = 2
    migrations: Mapping[int, Callable[[dict[str, Any]], dict[str, Any]]] = field(default_factory=dict, compare=False)
    fit_to_cards: Callable[[S], S] | None = field(default=None, compare=False)
