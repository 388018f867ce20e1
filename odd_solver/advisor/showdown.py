"""The chance of winning in the boss fight, from the dynamic programming of `odds` on sampled rolls."""

import math
from functools import lru_cache

from msgspec import structs

from odd_solver.advisor.judge import Judge, sensible
from odd_solver.advisor.rolls import Effort, hand_of, unrolled
from odd_solver.game import encounter, phases
from odd_solver.game.actions import Gather
from odd_solver.game.damage import MAX_TOKENS
from odd_solver.game.table import Room, Table
from odd_solver.placement import kernel
from odd_solver.placement.goal import Objective
from odd_solver.preroll.boss.questions import MAX_FIGHT_STATES
from odd_solver.preroll.boss.rounds import estimate_win_chances
from odd_solver.preroll.boss.win_chances import FightState, LosingChance, WinChances
from odd_solver.rules.cards import Boss
from odd_solver.rules.outcome import Outcome
from odd_solver.rules.position import PendingDie
from odd_solver.rules.scene import Scene
from odd_solver.tabletop.errors import TooLarge

_FEW_TOKENS = 2


@lru_cache(maxsize=16)
def _chances(scene: Scene, boss: Boss, hand: kernel.HandCounts, health: tuple[int, ...], effort: Effort) -> WinChances:
    if (size := boss.health * math.prod(health) * (scene.tokens + 1)) > MAX_FIGHT_STATES:
        raise TooLarge(
            f"the healths and tokens make {size:,} standings of the fight; the limit is {MAX_FIGHT_STATES:,}"
        )
    nodes = effort.sampling.nodes or 1
    return estimate_win_chances(scene, boss, hand, health, samples=effort.samples, seed=effort.seed, nodes=nodes)


def _standing(table: Table) -> FightState:
    return FightState(table.boss_damage or 0, tuple([member.damage for member in table.heroes]), table.tokens)


class Showdown(Judge):
    """The judge of the boss fight."""

    def chances(self, table: Table, gather: Gather | None = None) -> WinChances:
        """The whole fight, with the bonus dice shared in this way in every round."""
        # Rounding the tokens up lets one solution serve most fights from start to end.
        tokens = _FEW_TOKENS if table.tokens <= _FEW_TOKENS else max(table.tokens, MAX_TOKENS)
        start = table.but(room=Room(), boss_damage=0, tokens=tokens)
        scene = structs.replace(unrolled(start, tokens).scene, tokens=tokens)
        hand = hand_of(encounter.list_hand(start, gather or Gather()), len(table.heroes))
        health = tuple([table.kit(seat).stats.health for seat in table.seats])
        return _chances(scene, table.boss, hand, health, self.effort)

    def worth(self, table: Table) -> float:
        match table.stage:
            case "won" | "lost":
                return float(table.stage == "won")
            case "dice":
                return self.worth_of_dice(table)
            case "strike":
                return self.chances(table).follow(_standing(table), Outcome(table.blows, hits=table.here.hits))[0]
            case "roll":
                return self._before_roll(table)
        return max(self.worth(phases.apply_action(table, action)) for action in sensible(table, "prepare"))

    def _before_roll(self, table: Table) -> float:
        gather, standing = Gather(table.here.progress.rolling.count(PendingDie(1, "H"))), _standing(table)
        chances = self.chances(table, gather)
        if standing in chances.table and chances.heal_before_round(standing) != standing:
            # That chance counts on a Healing as the round starts (R103), which the party has just passed up.
            chances = self.chances(table.but(rules=structs.replace(table.rules, boss_round_is_turn=False)), gather)
        return chances.follow(standing, Outcome(table.blows))[0]

    def objective(self, table: Table) -> Objective:
        return LosingChance(self.chances(table), _standing(table))
