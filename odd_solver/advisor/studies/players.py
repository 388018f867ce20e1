"""The policy that plays a study's games, which is a built-in one or the caller's own."""

import inspect
from dataclasses import dataclass
from functools import partial
from hashlib import blake2b
from random import Random

import msgspec

from odd_solver.advisor.policies import POLICIES
from odd_solver.advisor.studies.records import GameRecord, play_game
from odd_solver.game import State
from odd_solver.game.actions import Action
from odd_solver.tabletop.errors import BadRequest, IllegalStep
from odd_solver.tabletop.game import Policy
from odd_solver.tabletop.names import quote, resolve_name

AnyPolicy = str | Policy[State, Action]

_TRIAL_GAMES = 3


@dataclass(frozen=True)
class Player:
    """A policy with its name. `own` is the caller's callable, or None for the built-in policy of that name."""

    name: str
    own: Policy[State, Action] | None = None

    def play(self, start: State, seed: int) -> GameRecord:
        """Play one game. An error says in which game it arose, so that the policy's author can play that again."""
        where = f"the policy {quote(self.name)}, in the game with seed {seed}"
        try:
            return play_game(start, POLICIES[self.name] if self.own is None else self._choose_checked, seed)
        except IllegalStep as error:
            raise error.reword(f"{where}: {error}") from None
        except Exception as error:
            error.add_note(f"This arose from {where}.")
            raise

    def _choose_checked(self, state: State, rng: Random) -> Action:
        assert self.own is not None
        action = self.own(state, rng)
        if not isinstance(action, Action):
            raise IllegalStep(f"expected an action in the phase '{state.phase}', got {quote(action)}")
        return action

    def identify(self, start: State) -> str:
        """A text by which a checkpoint tells this policy from another.

        The name of a callable is not enough, since its author edits it between runs and all lambdas share one. So a
        digest is added of its source code, and of a few games that it plays from `start`.
        """
        if self.own is None:
            return self.name
        try:
            source = inspect.getsource(self.own)
        except (OSError, TypeError):
            source = ""
        games = [self.play(start, seed) for seed in range(_TRIAL_GAMES)]
        return f"{self.name} {blake2b(msgspec.json.encode([source, games]), digest_size=8).hexdigest()}"


def make_player(policy: AnyPolicy, field: str = "policy") -> Player:
    """The player for a policy's name or for a callable. `field` is for the error."""
    if isinstance(policy, str):
        return Player(resolve_name("policy", policy, POLICIES, field=field))
    if not callable(policy):
        raise BadRequest(f"expected a policy's name or a function, got {quote(policy)}", field=field)
    if name := next((name for name, built_in in POLICIES.items() if built_in is policy), None):
        return Player(name)
    try:
        inspect.signature(policy).bind("state", "rng")
    except TypeError:
        raise BadRequest("a policy must take two arguments: a state and a random.Random", field=field) from None
    except ValueError:
        pass  # A compiled function may not tell its signature.
    named = policy.func if isinstance(policy, partial) else policy
    return Player(getattr(named, "__name__", type(named).__name__), policy)
