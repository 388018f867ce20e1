"""The game as a Gymnasium environment: `gymnasium.make("odd_solver.game.environment:OneDeckDungeon-v1")`.

The version in the id rises whenever the rules, the numbers or the rewards change.
"""

from collections.abc import Mapping
from math import isfinite
from random import Random
from typing import Any, Unpack, cast

import numpy as np
from numpy.typing import NDArray

from odd_solver.game import numbering
from odd_solver.game.actions import Action
from odd_solver.game.encounter import build_position, build_table_position, resolving
from odd_solver.game.setup import Fields, Heroes, new_game
from odd_solver.game.state import State
from odd_solver.game.table import LAST_LEVEL
from odd_solver.placement import kernel
from odd_solver.placement.goal import Weights
from odd_solver.placement.solving import solve
from odd_solver.tabletop.errors import BadRequest
from odd_solver.tabletop.extras import refuse_without_extra
from odd_solver.tabletop.game import CHANCE, OVER
from odd_solver.tabletop.names import quote

try:
    import gymnasium
    from gymnasium import spaces
except ImportError:
    raise refuse_without_extra("gym", "the environment") from None

Observation = dict[str, NDArray[np.int16]]

_MAX_OBSERVED = 1000
_NODES = 100_000


class DungeonEnv(gymnasium.Env[Observation, np.int64]):
    """Version 0. Each step is one decision; chance plays itself. A win gives the reward 1, and all else 0.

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
        if not manual_dice:
            kernel.require("without manual_dice, the environment")
        kernel.warn_if_missing()
        self.state = self._start = new_game(heroes, dungeon, **fields)
        self.manual_dice, self.render_mode = manual_dice, render_mode
        self.actions: dict[int, Action | None] = {}
        """What each legal number does now; None for the solver's plan."""
        self.action_space = spaces.Discrete(numbering.ACTIONS)
        sizes = {name: len(figures) for name, figures in self._observe().items()}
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
        self.actions = {numbering.SOLVE: None} if self.state.phase == "dice" and kernel.is_available() else {}
        self.actions |= numbering.number_actions(self.state)

    def _solve_dice(self) -> Action:
        """Version 0 is a baseline, so its solver knows the fatal damage and nothing else of the table."""
        position = build_position(self.state)
        return resolving(solve(position, weights=Weights(kill=0), nodes=_NODES, time_limit=None))

    def _observe(self) -> Observation:
        return _make_arrays(numbering.observe(self.state))


class DungeonEnvV1(DungeonEnv):
    """Version 1, in which one agent can learn every party and dungeon.

    The `options` of `reset` replace arguments of `new_game` for one episode, and the observation shows the party and
    the dungeon. Each step adds `shaping` times the progress that it made to the reward.
    """

    def __init__(
        self,
        heroes: Heroes = "warrior",
        dungeon: str = "dragons-cave",
        *,
        shaping: float = 0.0,
        manual_dice: bool = False,
        render_mode: str | None = None,
        **fields: Unpack[Fields],
    ) -> None:
        if not isinstance(shaping, int | float | np.number) or not isfinite(shaping) or shaping < 0:
            raise BadRequest(f"expected a number, 0 or more, got {quote(shaping)}", field="shaping")
        self.shaping: float = float(shaping)
        self._arguments: dict[str, Any] = {"heroes": heroes, "dungeon": dungeon, **fields}
        super().__init__(heroes, dungeon, manual_dice=manual_dice, render_mode=render_mode, **fields)

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Observation, dict[str, Any]]:
        if not isinstance(options, Mapping | None):
            raise BadRequest(f"expected a dict of arguments of new_game, got {quote(options)}", field="options")
        if "cards" in (options or {}):
            raise BadRequest("they fix the size of the observation, so give them to gymnasium.make", field="cards")
        self._start = new_game(**{**self._arguments, **(options or {})})
        observation, info = super().reset(seed=seed)
        return observation, info | self._report()

    def step(self, action: np.int64) -> tuple[Observation, float, bool, bool, dict[str, Any]]:
        before = _measure_progress(self.state)
        observation, reward, over, cut_off, info = super().step(action)
        info |= self._report()
        return observation, reward + self.shaping * (info["progress"] - before), over, cut_off, info

    def _report(self) -> dict[str, Any]:
        return {"won": self.state.won, "progress": _measure_progress(self.state)}

    def _solve_dice(self) -> Action:
        """This solver knows the whole table: the stairs, Healing, and whether a hit kills the boss."""
        return resolving(solve(build_table_position(self.state), nodes=_NODES, time_limit=None))

    def _observe(self) -> Observation:
        return _make_arrays(numbering.observe_with_setup(self.state))


def _make_arrays(figures: Mapping[str, list[int]]) -> Observation:
    return {name: np.minimum(listed, _MAX_OBSERVED).astype(np.int16) for name, listed in figures.items()}


def _measure_progress(state: State) -> float:
    """The mean of three shares from 0 to 1: of the floors cleared, the levels gained, and the boss's health taken."""
    floors = (state.floor - 1 + state.at_boss) / len(state.dungeon_card.floors)
    level = min(LAST_LEVEL, state.level + min(1, state.xp_total / state.level_card.xp))
    return (floors + (level - 1) / (LAST_LEVEL - 1) + min(1, (state.boss_damage or 0) / state.boss.health)) / 3


gymnasium.register("OneDeckDungeon-v0", f"{__name__}:DungeonEnv", max_episode_steps=5000)
gymnasium.register("OneDeckDungeon-v1", f"{__name__}:DungeonEnvV1", max_episode_steps=5000)
