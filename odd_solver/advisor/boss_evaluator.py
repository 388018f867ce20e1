"""The chance of winning the boss fight, by the dynamic programming of `preroll.boss` on sampled rolls."""

import math
from functools import lru_cache

from msgspec import structs

from odd_solver.advisor.evaluator import Evaluator, get_win_chance, list_candidates
from odd_solver.advisor.forecast import build_sampling_position, count_hand
from odd_solver.game import encounter
from odd_solver.game.actions import Gather
from odd_solver.game.damage import MAX_TOKENS
from odd_solver.game.table import Room, Table
from odd_solver.placement.goal import Objective
from odd_solver.preroll.boss.questions import MAX_FIGHT_STATES
from odd_solver.preroll.boss.rounds import estimate_win_chances
from odd_solver.preroll.boss.win_chances import FightState, LosingChance, WinChances
from odd_solver.rules.outcome import Outcome
from odd_solver.rules.position import PendingDie
from odd_solver.tabletop.errors import TooLarge

_FEW_TOKENS = 2

_estimate_win_chances = lru_cache(maxsize=16)(estimate_win_chances)


def _get_fight_state(table: Table) -> FightState:
    return FightState(table.boss_damage or 0, tuple([member.damage for member in table.heroes]), table.tokens)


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
        return _estimate_win_chances(
            scene, table.boss, hand, health, samples=self.samples, seed=self.seed, nodes=self.sample_nodes
        )

    def evaluate(self, table: Table) -> float:
        match table.stage:
            case "won" | "lost":
                return float(table.stage == "won")
            case "dice":
                return get_win_chance(self.find_plans(table)[0])
            case "strike":
                outcome = Outcome(table.blows, hits=table.here.hits)
                return self.solve_fight(table).follow(_get_fight_state(table), outcome)[0]
            case "roll":
                return self._evaluate_roll(table)
        return max(self.evaluate_actions(table, list_candidates(table, "prepare")))

    def _evaluate_roll(self, table: Table) -> float:
        gather, now = Gather(table.here.progress.rolling.count(PendingDie(1, "H"))), _get_fight_state(table)
        fight = self.solve_fight(table, gather)
        if now in fight.table and fight.heal_before_round(now) != now:
            # The chance found for this state assumes a Healing as the round starts (R103). The party has just declined
            # it, so the fight is solved again without that rule.
            fight = self.solve_fight(table.but(rules=structs.replace(table.rules, boss_round_is_turn=False)), gather)
        return fight.follow(now, Outcome(table.blows))[0]

    def make_objective(self, table: Table) -> Objective:
        return LosingChance(self.solve_fight(table), _get_fight_state(table))
