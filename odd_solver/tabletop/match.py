"""One game in progress: where it started, all that has happened since, and where its dice come from."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from typing import Generic, Self

from odd_solver.tabletop.errors import IllegalStep
from odd_solver.tabletop.game import CHANCE, OVER, A, Policy, S
from odd_solver.tabletop.seeds import make_rng


@dataclass(frozen=True)
class Match(Generic[S, A]):
    """A game with its log. With a `seed`, chance steps play themselves; without, the caller supplies them.

    `notes` are sentences for the player about a match from a save, if that could not be opened whole.
    """

    start: S
    log: tuple[A, ...]
    state: S
    seed: int | None = None
    notes: tuple[str, ...] = field(default=(), compare=False, repr=False)

    @classmethod
    def begin(cls, start: S, seed: int | None = None) -> Self:
        """A new match, which may start from any state that the rules allow."""
        start.validate()
        return cls(start, (), start, seed)._play_chance_steps()

    @classmethod
    def replay(cls, start: S, log: Iterable[A], seed: int | None = None) -> Self:
        """The match that the log, chance steps included, leads to."""
        start.validate()
        actions, state = tuple(log), start
        for index, action in enumerate(actions):
            try:
                state = state.apply(action)
            except IllegalStep as error:
                raise error.reword(f"action {index + 1} of the log: {error}", step=index) from None
        return cls(start, actions, state, seed)

    def play(self, action: A) -> Self:
        """The match after an action and, with a seed, the chance steps that follow it."""
        return replace(self, log=(*self.log, action), state=self.state.apply(action))._play_chance_steps()

    def reseed(self, seed: int | None) -> Self:
        """The same game, with its dice and cards drawn from this seed from now on, or with None from a real table."""
        return replace(self, seed=seed)._play_chance_steps()

    def undo(self, seats: Iterable[int] | None = None) -> Self:
        """The match before the last entry by one of `seats`: by default, anything that the seed did not play."""
        if seats is None:
            entries = [i for i, (state, _) in enumerate(self.history()) if state.to_move >= 0 or self.seed is None]
        else:
            wanted = set(seats)
            entries = [i for i, (state, _) in enumerate(self.history()) if state.to_move in wanted]
        if not entries:
            raise IllegalStep("there is nothing to undo")
        return self.replay(self.start, self.log[: entries[-1]], self.seed)

    def history(self) -> Iterator[tuple[S, A]]:
        """Each action of the log, with the state in which it was taken."""
        state = self.start
        for action in self.log:
            yield state, action
            state = state.apply(action)

    def _play_chance_steps(self) -> Self:
        if self.seed is None:
            return self
        state, log = self.state, list(self.log)
        while state.to_move == CHANCE:
            log.append(state.sample(make_rng(self.seed, "chance", len(log))))
            state = state.apply(log[-1])
        return replace(self, log=tuple(log), state=state)


def steps(start: S, policies: Sequence[Policy[S, A]], seed: int) -> Iterator[tuple[A, S]]:
    """Each action, and the state after it, as a game is played to its end with one policy for each seat."""
    chance = make_rng(seed, "chance")
    choices = [make_rng(seed, "seat", seat) for seat in range(len(policies))]
    state = start
    while (seat := state.to_move) != OVER:
        action = state.sample(chance) if seat == CHANCE else policies[seat](state, choices[seat])
        state = state.apply(action)
        yield action, state


def play_out(start: S, policies: Sequence[Policy[S, A]], seed: int) -> S:
    """The final state of the game that `steps` plays."""
    final = start
    for _, state in steps(start, policies, seed):
        final = state
    return final
