"""What a room is likely to cost, from sampled rolls that the kernel plays.

All the choices of one decision are tried on the same rolls (common random numbers), so few samples can rank them.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator
from functools import lru_cache
from itertools import groupby, product
from typing import NamedTuple

import numpy as np
from msgspec import structs

from odd_solver.advisor.caching import SamplingCache
from odd_solver.advisor.network import Array
from odd_solver.advisor.turn_features import Outcomes
from odd_solver.game import encounter
from odd_solver.game.table import Table
from odd_solver.placement import kernel
from odd_solver.placement.goal import Goal, Weights
from odd_solver.preroll.hands import add_to_hero, count_hand
from odd_solver.rules import feats
from odd_solver.rules.cards import Gamble
from odd_solver.rules.dice import FACES, die
from odd_solver.rules.outcome import Outcome, TwoHeroOutcome
from odd_solver.rules.position import Position
from odd_solver.rules.supply import draw_hands
from odd_solver.tabletop.limits import Limit

SAMPLE_WEIGHTS = Weights(damage=100, time=30, token=260, loot=250)
"""The weights by which sampled rolls are played. They are fixed, so one sample serves every decision of a turn."""
SAMPLE_NODES = 2000
"""The most nodes that the kernel searches for one sampled roll."""

_SAMPLES_PER_STRATUM = 4


class Forecast(NamedTuple):
    """A distribution: the `outcomes` of a room, and the `chance` of each."""

    outcomes: Outcomes
    chance: Array


class PendingGamble(NamedTuple):
    """A gamble that the hero in `seat` has taken, and how many dice she is about to roll for it."""

    seat: int
    gamble: Gamble
    dice: int


def get_partner_tokens(outcome: Outcome) -> int:
    """The tokens of an outcome that the second hero spent. It is 0 unless that matters, as it does with First Aid."""
    return outcome.partner_tokens if isinstance(outcome, TwoHeroOutcome) else 0


def build_sampling_position(table: Table, tokens: int) -> Position:
    """The position that sampled rolls land in, for a party that can spend up to `tokens`.

    It leaves out the party's health and the deck, so that it stays the same, and stays cached, as those change.
    """
    position = encounter.build_position(table)
    usable = any(offer.potion for offer in position.scene.offers)
    potions, tokens = (position.scene.potions, min(tokens, table.tokens)) if usable else ((), 0)
    return structs.replace(
        position, rolling=(), scene=structs.replace(position.scene, life=None, potions=potions, tokens=tokens)
    )


def _sample_outcomes(
    limit: Limit, position: Position, hand: kernel.HandCounts, pending: PendingGamble | None, samples: int, seed: int
) -> Forecast | None:
    """The outcomes of rolling a hand into a position, after the pending gamble if there is one."""
    tally: defaultdict[tuple[int, ...], float] = defaultdict(float)
    goal = Goal(SAMPLE_WEIGHTS)
    for start, dice, (damage, time), numbers in _stratify(position, hand, pending, samples):
        found, _ = kernel.solve_sampled_rolls(start, dice, goal, limit, seed, numbers, quick=True)
        if limit.is_reached():
            return None
        for distribution, count in Counter(found).items():
            for each, chance in distribution:
                row = (each.damage + damage, each.time + time, each.tokens, get_partner_tokens(each), each.loot)
                tally[row] += count * chance
    return Forecast(Outcomes(*np.array(list(tally), float).T), np.array(list(tally.values())) / samples)


sample_outcomes = SamplingCache(_sample_outcomes, maxsize=512)


def _stratify(
    position: Position, hand: kernel.HandCounts, pending: PendingGamble | None, samples: int
) -> Iterator[tuple[Position, kernel.HandCounts, tuple[int, int], range]]:
    """Share the samples among a gamble's results, by stratified sampling.

    The results are sorted and cut into equally likely strata, and the median of each stands for it. For each such
    result, this yields the position and the hand after it, its penalty in damage and time, and its samples' numbers.
    """
    if pending is None:
        yield position, hand, (0, 0), range(samples)
        return
    results = _rank_gamble_results(position.scene.encounter.traits.discard_rolled, pending)
    strata = max(1, samples // _SAMPLES_PER_STRATUM)
    for result, run in groupby(range(strata), lambda index: results[(2 * index + 1) * len(results) // (2 * strata)]):
        alike = list(run)
        numbers = range(alike[0] * samples // strata, (alike[-1] + 1) * samples // strata)
        start = position.with_roll(result.kept)
        drawn = draw_hands(add_to_hero(hand, pending.seat, (result.strength, 0, 0, 0)), start.in_supply)
        yield start, count_hand(drawn, len(hand)), (result.damage, result.time), numbers


@lru_cache(maxsize=256)
def _rank_gamble_results(discarded_faces: tuple[int, ...], pending: PendingGamble) -> list[feats.GambleResult]:
    """For each way in which a gamble's dice can land, the result that the player would pick; the worst comes first."""

    def score(result: feats.GambleResult) -> tuple[int, ...]:
        pips = [each.pips for each in result.kept if each.pips not in discarded_faces]
        return -result.damage - result.time, sum(pips) + 3 * result.strength, *pips

    rolls = product([die("H", pips, pending.seat) for pips in FACES], repeat=pending.dice)
    return sorted((max(feats.list_results(pending.gamble, roll), key=score) for roll in rolls), key=score)
