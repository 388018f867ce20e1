"""The chance of winning the boss fight, by dynamic programming on sampled rolls or on predicted rounds."""

import math
from collections.abc import Callable
from functools import lru_cache, partial

import numpy as np
from msgspec import structs

from odd_solver.advisor.caching import SamplingCache
from odd_solver.advisor.evaluator import Evaluator, get_win_chance
from odd_solver.advisor.forecast import build_sampling_position, order_skills
from odd_solver.advisor.model.boss import MOST_POOL, count_pool, solve_fights
from odd_solver.advisor.model.settings import Model
from odd_solver.advisor.model.tables import read_games, read_turns, strip_to_party
from odd_solver.advisor.value import get_model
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
from odd_solver.rules.aftermath import compute_aftermath
from odd_solver.rules.cards import Boss
from odd_solver.rules.damage import PerHero
from odd_solver.rules.outcome import Outcome
from odd_solver.rules.position import PendingDie
from odd_solver.rules.potions import HEALING_OTHERWISE
from odd_solver.rules.scene import Scene
from odd_solver.tabletop.errors import TooLarge
from odd_solver.tabletop.limits import Limit

_FEW_TOKENS = 2
_POOL_STEP = 20  # A predicted fight is solved up to a multiple of this, so that one result serves most rounds.
_SAMPLES_FOR_A_REASON = 8
# A chance that is estimated from samples can be exactly 0 or 1. If the fight goes on, it is moved away from both by
# this much, so that surviving always beats dying, and killing the boss always beats a likely win later.
_MARGIN = 1e-7
_HIT_BONUS = 1e-9  # Where the chances are equal, more hits are better.


def _sample_fight(
    limit: Limit, scene: Scene, boss: Boss, hand: kernel.HandCounts, health: PerHero, samples: int, seed: int
) -> WinChances | None:
    return sample_win_chances(scene, boss, hand, health, limit, samples=samples, seed=seed, quick=True)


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
    """Evaluates the tables of the boss fight by `preroll.boss`, on sampled rolls. No network takes part."""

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
        position = structs.replace(order_skills(encounter.build_table_position(table)), rolling=())
        hand = count_hand(table.here.progress.rolling, len(table.heroes))
        goal, limit = Goal(objective=self.make_objective(table)), self.sample_limit
        samples = range(max(self.samples, _SAMPLES_FOR_A_REASON))
        found = kernel.play_sampled_rolls(position, hand, goal, limit, self.seed, samples)
        if len(found) < len(samples):
            raise TimeoutError
        return position.scene, found


@lru_cache(maxsize=16)
def _predict_fight(model: Model, party: Table, top: int) -> list[list[float]]:
    """The chance of winning by the party's pool of health and by the boss's damage."""
    wins: list[list[float]] = solve_fights(model, read_games(model, [party]), top)[:, 0].tolist()
    return wins


class PredictingBossEvaluator(BossEvaluator):
    """Takes the later rounds from the strength network, which is far quicker. Death and the kill stay exact."""

    def evaluate_roll(self, table: Table) -> float:
        return self.make_win_chance_fn(table)(Outcome())

    def make_win_chance_fn(self, table: Table) -> Callable[[Outcome], float]:
        self.check_limit()
        model, health = get_model(table), tuple(map(table.life, table.seats))
        scene = structs.replace(encounter.build_table_position(table).scene, health=health)
        (pool,) = count_pool(model.settings, np.zeros(1, int), read_turns(model, [table])).tolist()
        top = min(MOST_POOL, _POOL_STEP * math.ceil(pool / _POOL_STEP))
        wins = _predict_fight(model, strip_to_party(table).but(tokens=min(table.tokens, 1)), top)

        def estimate(outcome: Outcome) -> float:
            aftermath = compute_aftermath(scene, outcome)
            if aftermath.death or aftermath.kill:
                return float(aftermath.kill)
            left = max(1, pool - outcome.damage - HEALING_OTHERWISE * outcome.tokens)
            damage = (table.boss_damage or 0) + outcome.hits
            low, high = wins[math.floor(left)][damage], wins[math.ceil(left)][damage]
            return add_margin(min(1, low + (high - low) * (left % 1)))

        return estimate
