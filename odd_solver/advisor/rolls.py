"""What a room is likely to cost, from sampled rolls that the kernel plays. All choices meet the same rolls."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import groupby, product
from typing import NamedTuple

import numpy as np
from msgspec import structs

from odd_solver.advisor.network import Array
from odd_solver.game import encounter
from odd_solver.game.table import Table
from odd_solver.placement import kernel
from odd_solver.placement.goal import Goal, Weights
from odd_solver.preroll.hands import add_to_hero, to_counts, within
from odd_solver.rules import feats
from odd_solver.rules.cards import Gamble
from odd_solver.rules.dice import COLORS, FACES, die
from odd_solver.rules.outcome import Outcome
from odd_solver.rules.position import PendingDie, Position
from odd_solver.tabletop.limits import Limit

PRICES = Weights(damage=100, time=30, token=260, loot=250)
"""How sampled rolls are played. Fixed prices let one sample serve every decision of a turn."""

_NODES_A_SAMPLE = 2000
_SAMPLES_A_GAMBLE_ROLL = 4


class Effort(NamedTuple):
    """How many rolls are sampled for each choice, and the kernel's `nodes` for the dice at hand."""

    samples: int
    nodes: int
    seed: int = 0

    @property
    def sampling(self) -> Limit:
        """The limit of one sampled roll."""
        return Limit(nodes=min(self.nodes, _NODES_A_SAMPLE))


class Forecast(NamedTuple):
    """Outcomes as columns, with the `chance` of each."""

    damage: Array
    time: Array
    tokens: Array
    loot: Array
    chance: Array


class Wager(NamedTuple):
    """A hero's gamble, and the dice that it rolls."""

    seat: int
    gamble: Gamble
    dice: int


def hand_of(throws: Iterable[PendingDie], seats: int) -> kernel.HandCounts:
    """Dice in the air, counted."""
    tally = Counter([throw[:2] for throw in throws])
    return tuple([to_counts({color: tally[seat, color] for color in COLORS}) for seat in range(seats)])


def unrolled(table: Table, tokens: int) -> Position:
    """The room without the dice in the air, for a party that is in no danger and can spend up to `tokens`."""
    position = encounter.build_position(table)
    usable = any(offer.potion for offer in position.scene.offers)
    potions, tokens = (position.scene.potions, min(tokens, table.tokens)) if usable else ((), 0)
    return structs.replace(
        position, rolling=(), scene=structs.replace(position.scene, life=None, potions=potions, tokens=tokens)
    )


@lru_cache(maxsize=512)
def forecast(position: Position, hand: kernel.HandCounts, wager: Wager | None, effort: Effort) -> Forecast:
    """The outcomes of rolling a hand into a position, after a gamble if there is one."""
    tally: defaultdict[Outcome, float] = defaultdict(float)
    for start, rolled, penalty, numbers in _openings(position, hand, wager, effort.samples):
        found, _ = kernel.solve_sampled_rolls(
            start, rolled, Goal(PRICES), effort.sampling, effort.seed, numbers, quick=True
        )
        for distribution, count in Counter(found).items():
            for outcome, chance in distribution:
                suffered = Outcome(outcome.damage + penalty[0], outcome.time + penalty[1], outcome.tokens, outcome.loot)
                tally[suffered] += count * chance
    rows = [(each.damage, each.time, each.tokens, each.loot, weight) for each, weight in tally.items()]
    damage, time, tokens, loot, weight = np.array(rows, float).T
    return Forecast(damage, time, tokens, loot, weight / effort.samples)


def _openings(
    position: Position, hand: kernel.HandCounts, wager: Wager | None, samples: int
) -> Iterator[tuple[Position, kernel.HandCounts, tuple[int, int], range]]:
    """The position, hand and penalty that each run of the samples starts with.

    A gamble's results are sorted and cut into equally likely bands, and the middle of each stands for it.
    """
    if wager is None:
        yield position, hand, (0, 0), range(samples)
        return
    results = _results(position.scene.encounter.traits.discard_rolled, wager)
    bands = max(1, samples // _SAMPLES_A_GAMBLE_ROLL)
    for result, run in groupby(range(bands), lambda band: results[(2 * band + 1) * len(results) // (2 * bands)]):
        alike = list(run)
        numbers = range(alike[0] * samples // bands, (alike[-1] + 1) * samples // bands)
        start = position.with_roll(result.kept)
        rolled = within(add_to_hero(hand, wager.seat, (result.strength, 0, 0, 0)), map(start.in_supply, COLORS))
        yield start, rolled, (result.damage, result.time), numbers


@lru_cache(maxsize=256)
def _results(discarded: tuple[int, ...], wager: Wager) -> list[feats.GambleResult]:
    """The best result of each roll of a gamble, from worst to best."""

    def merit(result: feats.GambleResult) -> tuple[int, ...]:
        pips = [each.pips for each in result.kept if each.pips not in discarded]
        return -result.damage - result.time, sum(pips) + 3 * result.strength, *pips

    rolls = product([die("H", pips, wager.seat) for pips in FACES], repeat=wager.dice)
    return sorted((max(feats.list_results(wager.gamble, roll), key=merit) for roll in rolls), key=merit)
