"""What a room is likely to cost, by the strength network and by sampled rolls that the kernel plays.

All the choices of one decision are tried on the same rolls (common random numbers), so few samples can rank them.
"""

import math
from collections import Counter
from collections.abc import Iterator
from functools import lru_cache
from itertools import groupby, product
from typing import NamedTuple

import numpy as np
from msgspec import structs

from odd_solver.advisor.caching import SamplingCache
from odd_solver.advisor.model.abilities import NO_ABILITY, Figures, list_abilities
from odd_solver.advisor.model.encounters import describe_encounter
from odd_solver.advisor.model.heroes import count_average_dice, count_gamble_dice, describe_gamble, sort_by_content
from odd_solver.advisor.model.turns import Outcomes
from odd_solver.advisor.network import ROOM_DAMAGES, Array, Networks, sigmoid, softmax
from odd_solver.game import encounter
from odd_solver.game.table import Table
from odd_solver.placement import kernel
from odd_solver.placement.goal import Goal, Weights
from odd_solver.preroll.hands import add_to_hero, count_hand
from odd_solver.rules import feats
from odd_solver.rules.cards import Gamble
from odd_solver.rules.dice import COLORS, FACES, die
from odd_solver.rules.outcome import Outcome, TwoHeroOutcome, list_outcomes
from odd_solver.rules.position import Position
from odd_solver.rules.scene import Scene
from odd_solver.rules.supply import draw_hands
from odd_solver.tabletop.limits import Limit

SAMPLE_WEIGHTS = Weights(damage=100, time=30, token=260, loot=250)
"""The weights by which sampled rolls are played. They are fixed, so one sample serves every decision of a turn."""
SAMPLE_NODES = 40_000
"""The most nodes that the kernel searches for one sampled roll."""
NETWORK_AS_SAMPLES = 24
"""A prediction of the strength network is about as accurate as this many sampled rolls."""

_SAMPLES_PER_STRATUM = 4
# The time for one roll grows about with the square of the number of skills, and has doubled at this square.
_SQUARE_THAT_DOUBLES_TIME = 12
_RARE_DAMAGE, _RARE_TIME = 0.001, 0.015


class Forecast(NamedTuple):
    """A distribution: the `outcomes` of a room, and the `chance` of each."""

    outcomes: Outcomes
    chance: Array

    def blend(self, other: "Forecast", share: float) -> "Forecast":
        """The mixture in which the other forecast has this share."""
        outcomes = Outcomes(*map(np.concatenate, zip(self.outcomes, other.outcomes, strict=True)))
        return Forecast(outcomes, np.concatenate([(1 - share) * self.chance, share * other.chance]))


class PendingGamble(NamedTuple):
    """A gamble that the hero in `seat` has taken, and how many dice she is about to roll for it."""

    seat: int
    gamble: Gamble
    dice: int


def get_partner_tokens(outcome: Outcome) -> int:
    """The tokens of an outcome that the second hero spent. It is 0 unless that matters, as it does with First Aid."""
    return outcome.partner_tokens if isinstance(outcome, TwoHeroOutcome) else 0


def order_skills(position: Position) -> Position:
    """The position with its skills and potions sorted by what they do, so that no name settles a tie between plans."""
    scene = position.scene
    skills, potions = tuple(map(sort_by_content, scene.skills)), sort_by_content(scene.potions)
    return structs.replace(position, scene=structs.replace(scene, skills=skills, potions=potions))


def build_sampling_position(table: Table, tokens: int) -> Position:
    """The position that sampled rolls land in, for a party that can spend up to `tokens`.

    It leaves out the party's health and the deck, so that it stays the same, and stays cached, as those change.
    """
    position = order_skills(encounter.build_position(table))
    usable = any(offer.potion for offer in position.scene.offers)
    potions, tokens = (position.scene.potions, min(tokens, table.tokens)) if usable else ((), 0)
    return structs.replace(
        position, rolling=(), scene=structs.replace(position.scene, life=None, potions=potions, tokens=tokens)
    )


def scale_samples(scene: Scene, samples: int) -> int:
    """How many rolls in a scene take about as long as `samples` rolls without skills. A potion counts half."""
    skills = sum(0.5 if offer.potion else 1 for offer in scene.offers)
    return math.ceil(samples / (1 + skills**2 / _SQUARE_THAT_DOUBLES_TIME))


@lru_cache(maxsize=256)
def predict_outcomes(
    networks: Networks, position: Position, hand: kernel.HandCounts, pending: PendingGamble | None
) -> Forecast:
    """The strength network's forecast for rolling a hand into a position, after the pending gamble if there is one."""
    dice = np.zeros((2, len(COLORS)), np.float32)
    dice[: len(hand)] = hand
    for each in position.pool:
        dice[each.seat, COLORS.index(each.color)] += count_average_dice([each])
    if not (pending and pending.dice):
        return _predict_roll(networks, position, dice)
    gamble = structs.replace(pending.gamble, dice=pending.dice)
    _, _, strength, _, risk, damage, time = describe_gamble(gamble)

    def predict_with(heroic: float) -> Forecast:
        more = dice.copy()
        more[pending.seat] += strength, 0, 0, heroic
        return _predict_roll(networks, position, more)

    on_success, on_failure = count_gamble_dice(gamble)
    if not risk:
        return predict_with(on_success)
    outcomes, chance = predict_with(on_failure)
    failed = Forecast(outcomes._replace(damage=outcomes.damage + damage, time=outcomes.time + time), chance)
    return predict_with(on_success).blend(failed, risk)


def _predict_roll(networks: Networks, position: Position, dice: Array) -> Forecast:
    """The forecast for each hero's numbers of S, A, M and H dice, which need not be whole."""
    network, scene = networks.strength, position.scene
    held, encounter = (
        _embed_abilities(networks, *map(tuple, list_abilities(scene))),
        describe_encounter(scene.encounter),
    )
    hidden = network.compute_hidden(dice[None], held[None, :2], held[2:], network.encounter(encounter))[0]

    damages = softmax(network.room_damage(hidden)[: ROOM_DAMAGES * (1 + bool(scene.tokens))])
    times, lost = softmax(network.room_time(hidden)), sigmoid(network.lost_loot(hidden))[0]
    lost *= scene.encounter.traits.armor_guards_loot
    chances = np.outer(damages * (damages > _RARE_DAMAGE), times * (times > _RARE_TIME))
    chances = np.multiply.outer((lost, 1 - lost), chances)
    loot, row, time = where = np.nonzero(chances)
    tokens, damage = np.divmod(row, ROOM_DAMAGES)
    damage = np.minimum(damage, list_outcomes(position, [False] * len(position.boxes))[0].damage)
    outcomes = np.array([damage, time, tokens, 0 * tokens, loot], np.float32)
    return Forecast(Outcomes(*outcomes), chances[where] / chances.sum())


@lru_cache(maxsize=64)
def _embed_abilities(networks: Networks, *groups: tuple[Figures, ...]) -> Array:
    """The sum of the embeddings of each group."""
    return np.array([networks.strength.embed(np.array([NO_ABILITY, *group], np.float32)).sum(0) for group in groups])


def _sample_outcomes(
    limit: Limit, position: Position, hand: kernel.HandCounts, pending: PendingGamble | None, samples: int, seed: int
) -> Forecast | None:
    """The outcomes of rolling a hand into a position, after the pending gamble if there is one."""
    tally: Counter[tuple[int, ...]] = Counter()
    goal = Goal(SAMPLE_WEIGHTS)
    for start, dice, (damage, time), numbers in _stratify(position, hand, pending, samples):
        found = kernel.play_sampled_rolls(start, dice, goal, limit, seed, numbers)
        if limit.is_reached():
            return None
        for each in found:
            tally[each.damage + damage, each.time + time, each.tokens, get_partner_tokens(each), each.loot] += 1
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
