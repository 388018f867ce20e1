"""A game state together with the way that led to it."""

from dataclasses import dataclass, replace
from typing import Self

from odd_solver.game import State, encounter
from odd_solver.game import actions as do
from odd_solver.game.actions import Action
from odd_solver.game.validation import IN_ENCOUNTER
from odd_solver.rules import feats
from odd_solver.rules.dice import Dice
from odd_solver.rules.steps import Step
from odd_solver.service.page.events import list_events


@dataclass(frozen=True)
class Trail:
    """A state, the `log` that led to it, and the sentences for what happened on the way.

    The other fields are about the encounter at hand, of which a state forgets the start. `due` are the sentences from
    before its dice landed, `roll` is its opening roll as it landed, and `steps` have been played with those dice.
    """

    state: State
    log: tuple[Action, ...] = ()
    events: tuple[str, ...] = ()
    due: tuple[str, ...] = ()
    roll: Dice = ()
    steps: tuple[Step, ...] = ()

    def play(self, action: Action) -> Self:
        """The trail after one more action."""
        before = self.state
        after = before.apply(action)
        told = tuple(list_events(before, action, after))
        moved = replace(self, state=after, log=(*self.log, action), events=self.events + told)
        if after.stage not in IN_ENCOUNTER or (before.stage == "dice" and after.stage != "dice"):
            return replace(moved, due=(), roll=(), steps=())
        if before.stage == "dice":
            steps = action.steps if isinstance(action, do.Resolve) else (action,) if isinstance(action, Step) else ()
            return replace(moved, steps=self.steps + steps)
        is_cost = not isinstance(action, do.Pass | do.Descend) and before.stage != "strike"
        return replace(moved, due=self.due + told * is_cost, roll=self.roll + _list_joining_dice(before, action))

    def with_state(self, state: State) -> Self:
        """The trail with a state that no action led to."""
        return replace(self, state=state)


def _list_joining_dice(before: State, action: Action) -> Dice:
    """The dice that an action adds to the opening roll. The game keeps a gamble's dice itself if there is no choice."""
    if isinstance(action, do.Rolled) and before.here.gamble is not None:
        only, *others = feats.list_keepable(encounter.get_gamble(before), action.dice)
        return () if others else only
    return action.dice if isinstance(action, do.Rolled | do.Keep) else ()
