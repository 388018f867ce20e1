"""The game as a Gymnasium environment: `gymnasium.make("odd_solver.game.environment:OneDeckDungeon-v0")`.

The version in the id rises whenever the rules, the numbers or the rewards change.
"""

from random import Random
from typing import Any, Unpack, cast

import numpy as np
from numpy.typing import NDArray

from odd_solver.game import numbering
from odd_solver.game.actions import Action
from odd_solver.game.encounter import build_position, resolving
from odd_solver.game.setup import Fields, Heroes, new_game
from odd_solver.placement.goal import Weights
from odd_solver.placement.solving import solve
from odd_solver.tabletop.errors import Unsupported
from odd_solver.tabletop.game import CHANCE, OVER

try:
    import gymnasium
    from gymnasium import spaces
except ImportError:
    raise Unsupported("the environment needs the 'gym' extra: pip install '.[gym]' in a checkout") from None

Observation = dict[str, NDArray[np.int16]]

_MAX_OBSERVED = 1000
_NODES = 100_000


class DungeonEnv(gymnasium.Env[Observation, np.int64]):
    """Each step is one decision; chance plays itself. A win gives the reward 1, and all else 0.

    `info["action_mask"]` marks the legal actions, and any other changes nothing. With `manual_dice`, the agent may
    play the dice step by step; otherwise the solver places them, with the default weights. The other arguments are
    those of `new_game`.
    """

    metadata = {"render_modes": ["ansi"], "render_fps": 4}  # noqa: RUF012

    def __init__(
        self,
        heroes: Heroes = "warrior",
        dungeon: str = "dragons-cave",
        *,
        manual_dice: bool = False,
        render_mode: str | None = None,
        **fields: Unpack[Fields],
    ) -> None:
        self.state = self._start = new_game(heroes, dungeon, **fields)
        self.manual_dice, self.render_mode = manual_dice, render_mode
        self.actions: dict[int, Action | None] = {}
        """What each legal number does now; None for the solver's plan."""
        self.action_space = spaces.Discrete(numbering.ACTIONS)
        sizes = {name: len(figures) for name, figures in numbering.observe(self.state).items()}
        parts: dict[str, spaces.Space[Any]] = {
            name: spaces.Box(0, _MAX_OBSERVED, (n,), np.int16) for name, n in sizes.items()
        }
        self.observation_space = cast(spaces.Space[Observation], spaces.Dict(parts))
        self._rng = Random()

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Observation, dict[str, Any]]:
        super().reset(seed=seed)
        self._rng, self.state = Random(int(self.np_random.integers(2**62))), self._start
        self._play_to_decision()
        return self._observe(), {"action_mask": self.action_masks()}

    def step(self, action: np.int64) -> tuple[Observation, float, bool, bool, dict[str, Any]]:
        legal = int(action) in self.actions
        if legal:
            self.state = self.state.apply(self.actions[int(action)] or self._solve_dice())
            self._play_to_decision()
        info = {"action_mask": self.action_masks(), "legal": legal}
        return self._observe(), float(legal and self.state.won), self.state.to_move == OVER, False, info

    def action_masks(self) -> NDArray[np.int8]:
        """1 for each legal action."""
        mask = np.zeros(numbering.ACTIONS, np.int8)
        mask[list(self.actions)] = 1
        return mask

    def render(self) -> Any:
        return str(self.state) if self.render_mode == "ansi" else None

    def _play_to_decision(self) -> None:
        """Play chance, and the dice unless the agent does, up to her next decision."""
        while self.state.to_move == CHANCE or (self.state.phase == "dice" and not self.manual_dice):
            self.state = self.state.apply(
                self._solve_dice() if self.state.phase == "dice" else self.state.sample(self._rng)
            )
        self.actions = {numbering.SOLVE: None} if self.state.phase == "dice" else {}
        self.actions |= numbering.number_actions(self.state)

    def _solve_dice(self) -> Action:
        """Version 0 is a baseline, so its solver knows the fatal damage and nothing else of the table."""
        position = build_position(self.state)
        return resolving(solve(position, weights=Weights(kill=0), nodes=_NODES, time_limit=None))

    def _observe(self) -> Observation:
        figures = numbering.observe(self.state)
        return {name: np.minimum(listed, _MAX_OBSERVED).astype(np.int16) for name, listed in figures.items()}


gymnasium.register("OneDeckDungeon-v0", f"{__name__}:DungeonEnv", max_episode_steps=5000)
