"""The chance of winning the boss fight, by the dynamic programming of `preroll.boss` on sampled rolls."""

import math
from collections.abc import Callable
from functools import partial

from msgspec import structs

from odd_solver.advisor.caching import SamplingCache
from odd_solver.advisor.evaluator import Evaluator, get_win_chance
from odd_solver.advisor.forecast import build_sampling_position
from odd_solver.game import encounter
from odd_solver.game.actions import Gather
from odd_solver.game.damage import MAX_TOKENS
from odd_solver.game.table import Room, Table
from odd_solver.placement import kernel
from odd_solver.placement.goal import Goal, Objective
from odd_solver.preroll.boss.questions import MAX_FIGHT_STATES
from odd_solver.preroll.boss.rounds import sample_win_chances
from odd_solver.preroll.boss.win_chances import FightState, WinChances
from odd_solver.preroll.hands import count_hand
from odd_solver.rules.cards import Boss
from odd_solver.rules.damage import PerHero
from odd_solver.rules.outcome import Outcome
from odd_solver.rules.position import PendingDie
from odd_solver.rules.scene import Scene
from odd_solver.tabletop.errors import TooLarge
from odd_solver.tabletop.limits import Limit

_FEW_TOKENS = 2
# A chance that is estimated from samples can be exactly 0 or 1. If the fight goes on, it is moved away from both by
# this much, so that surviving always beats dying, and killing the boss always beats a likely win later.
_MARGIN = 1e-7
_HIT_BONUS = 1e-9  # Where the chances are equal, more hits are better.


def _sample_fight(
    limit: Limit, scene: Scene, boss: Boss, hand: kernel.HandCounts, health: PerHero, samples: int, seed: int
) -> WinChances | None:
    return sample_win_chances(scene, boss, hand, health, limit, samples=samples, seed=seed)


sample_fight = SamplingCache(_sample_fight, maxsize=16)


def _get_fight_state(table: Table) -> FightState:
    return FightState(table.boss_damage or 0, tuple([member.damage for member in table.heroes]), table.tokens)


def add_margin(chance: float) -> float:
    """An estimate for a fight that goes on, moved away from 0 and 1."""
    return _MARGIN + (1 - 2 * _MARGIN) * chance


def _follow(fight: WinChances, table: Table, outcome: Outcome) -> float:
    """The chance of winning after an outcome of the round at a table."""
    chance, following = fight.follow(_get_fight_state(table), outcome)
    return chance if following is None else add_margin(chance)


class BossEvaluator(Evaluator):
    """Evaluates the tables of the boss fight. No network takes part."""

    def solve_fight(self, table: Table, gather: Gather | None = None) -> WinChances:
        """The chance of winning from each state of the fight, if every round shares the bonus dice as `gather` does."""
        # The fight is solved from its start and with the tokens rounded up, so one cached result serves most rounds.
        tokens = _FEW_TOKENS if table.tokens <= _FEW_TOKENS else max(table.tokens, MAX_TOKENS)
        start = table.but(room=Room(), boss_damage=0, tokens=tokens)
        scene = structs.replace(build_sampling_position(start, tokens).scene, tokens=tokens)
        hand = count_hand(encounter.list_hand(start, gather or Gather()), len(table.heroes))
        health = tuple([table.kit(seat).stats.health for seat in table.seats])
        if (size := table.boss.health * math.prod(health) * (tokens + 1)) > MAX_FIGHT_STATES:
            raise TooLarge(f"health and tokens give the fight {size:,} states; the limit is {MAX_FIGHT_STATES:,}")
        return sample_fight(self.sample_limit, scene, table.boss, hand, health, self.samples, self.seed)

    def evaluate(self, table: Table) -> float:
        match table.stage:
            case "won" | "lost":
                return float(table.stage == "won")
            case "dice":
                return get_win_chance(self.find_plans(table)[0])
            case "strike":
                return self.make_win_chance_fn(table)(Outcome(table.blows, hits=table.here.hits))
            case "roll":
                return self.evaluate_roll(table)
        return max(self.evaluate_actions(table, self.list_candidates(table, "prepare")))

    def evaluate_roll(self, table: Table) -> float:
        """The chance of winning from a round whose dice are about to be rolled."""
        gather, now = Gather(table.here.progress.rolling.count(PendingDie(1, "H"))), _get_fight_state(table)
        fight = self.solve_fight(table, gather)
        if now in fight.table and fight.heal_before_round(now) != now:
            # The chance found for this state assumes a Healing as the round starts (R103). The party has just declined
            # it, so the fight is solved again without that rule.
            fight = self.solve_fight(table.but(rules=structs.replace(table.rules, boss_round_is_turn=False)), gather)
        # A state is missing from the table only if a hero is dying, and `_follow` heals her.
        return add_margin(fight.table[now]) if now in fight.table else _follow(fight, table, Outcome())

    def make_win_chance_fn(self, table: Table) -> Callable[[Outcome], float]:
        """A function that gives the chance of winning the fight after each outcome of the round at a table."""
        return partial(_follow, self.solve_fight(table), table)

    def make_objective(self, table: Table) -> Objective:
        win_chance, health = self.make_win_chance_fn(table), table.boss.health - (table.boss_damage or 0)
        return lambda outcome: 1 - win_chance(outcome) + _HIT_BONUS * max(0, health - outcome.hits)

    def sample_round(self, table: Table) -> tuple[Scene, list[Outcome]]:
        """The scene of a round whose dice are about to be rolled, and its outcome for each sampled roll."""
        position = structs.replace(encounter.build_table_position(table), rolling=())
        hand = count_hand(table.here.progress.rolling, len(table.heroes))
        goal, limit = Goal(objective=self.make_objective(table)), self.sample_limit
        found, _ = kernel.solve_sampled_rolls(position, hand, goal, limit, self.seed, range(self.samples), quick=True)
        if len(found) < self.samples:
            raise TimeoutError
        return position.scene, [distribution[0][0] for distribution in found]
