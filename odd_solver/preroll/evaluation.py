"""Turns choices before the roll into odds, by counting every roll or else by sampling."""

import math
from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import partial
from operator import mul
from typing import NamedTuple

from odd_solver.placement.goal import Distribution, Goal
from odd_solver.preroll.counting import count_outcomes, try_counting
from odd_solver.preroll.decision_tree import (
    HandToRoll,
    PreRollChoice,
    WeightedHands,
    apply_picks,
    find_cost_range,
    list_hands,
)
from odd_solver.preroll.intervals import Interval, compute_half_width, compute_mean_interval
from odd_solver.preroll.notes import list_odds_notes
from odd_solver.preroll.results import Entry, Odds
from odd_solver.preroll.sampling import NODES_PER_SAMPLE, Sample, Sampler, Tally, needs_heuristic
from odd_solver.preroll.settings import RunSettings
from odd_solver.rules.outcome import Outcome
from odd_solver.rules.scene import Scene
from odd_solver.tabletop.limits import Limit
from odd_solver.tabletop.seeds import derive_seed
from odd_solver.tabletop.statistics import wilson_interval

DEFAULT_PRECISION = 0.005
"""The precision of a sampled cost, as a share of the span from the best outcome's cost to the worst's."""

_SAMPLES_FOR_PICKS = 400

Picks = tuple[int, ...]
"""For each feat roll of a choice, the index of the hand that is best to go on with."""


class Evaluation(NamedTuple):
    """The results of several choices, with an entry for each in every list. `sample` is None if they are exact."""

    goal: Goal
    picks: list[Picks]
    hands: list[WeightedHands]
    tallies: list[Tally]
    proved: bool
    sample: Sample | None = None

    def build_odds(self, index: int, title: str, entry: Entry, scene: Scene) -> Odds:
        """Build the odds of one choice. `scene` is the one that was asked about, before anything was paid."""
        tally, size = self.tallies[index], self.sample.size if self.sample else 0
        whole = math.fsum(tally.values())
        chances: dict[Outcome, float] = defaultdict(float)
        for (hand, outcome), weight in tally.items():
            chances[hand.add_paid(outcome)] += weight / whole
        best_cases = {hand: hand.find_best_case() for hand, _ in self.hands[index]}

        def compute_mean(figures: Iterable[float]) -> float:
            return math.fsum(map(mul, figures, tally.values())) / whole

        def compute_interval(chance: float, can_vary: bool = True) -> Interval:
            return wilson_interval(chance * size, size) if size and can_vary else (chance, chance)

        cost = compute_mean(hand.compute_cost(outcome, self.goal) for hand, outcome in tally)
        sweep = compute_mean(_is_sweep(outcome, best_cases[hand]) for hand, outcome in tally)
        aftermaths = [hand.compute_aftermath(outcome) for hand, outcome in tally]
        stairs_damage, healing, death, kill = map(compute_mean, zip(*aftermaths, strict=True))
        distribution = tuple(sorted(chances.items()))
        return Odds(
            title=title,
            distribution=distribution,
            cost=cost,
            interval=self._compute_cost_interval(index) if size else (cost, cost),
            sweep=sweep,
            sweep_interval=compute_interval(sweep),
            death=death,
            death_interval=compute_interval(death, bool(scene.life or scene.health)),
            kill=kill,
            kill_interval=compute_interval(
                kill, any(hand.compute_aftermath(end).kill for hand, end in best_cases.items())
            ),
            stairs_damage=stairs_damage,
            healing=healing,
            life=scene.life,
            health=scene.health,
            entry=entry,
            exact=not size,
            proved=self.proved,
            samples=size,
            notes=tuple(list_odds_notes(scene, distribution)),
        )

    def compute_gap_interval(self, index: int, other: int) -> Interval | None:
        """Compute the interval for how much more one choice costs than another; None if that is known exactly."""
        if self.sample is None or self.hands[index] == self.hands[other]:
            return None
        mine, theirs = (find_cost_range(self.hands[each], self.goal) for each in (index, other))
        gaps = ((row[index] - row[other], count) for row, count in self.sample.costs.items())
        return compute_mean_interval(gaps, mine[0] - theirs[1], mine[1] - theirs[0])

    def _compute_cost_interval(self, index: int) -> Interval:
        assert self.sample is not None
        costs = ((row[index], count) for row, count in self.sample.costs.items())
        return compute_mean_interval(costs, *find_cost_range(self.hands[index], self.goal))

    def compute_precision(self) -> float:
        """Compute the half-width of the widest interval of a cost."""
        return max(compute_half_width(self._compute_cost_interval(index)) for index in range(len(self.hands)))


def _is_sweep(outcome: Outcome, best_case: Outcome) -> bool:
    return not outcome.damage and not outcome.time and outcome.loot and outcome.hits >= best_case.hits


def evaluate(choices: Sequence[PreRollChoice], goal: Goal, limit: Limit, settings: RunSettings) -> Evaluation:
    """Evaluate the choices under best play. Either all are counted, or all are sampled on the same rolls."""
    goals = {hand: hand.adapt_goal(goal) for hand in list_hands(choices)}
    for hand in goals:
        hand.check_size()
    if counted := try_counting(partial(count_outcomes, goals), list(goals), limit, settings):
        result = _evaluate_counted(choices, goal, *counted)
    else:
        result = _evaluate_by_sampling(choices, goal, limit.narrow(nodes=limit.nodes or NODES_PER_SAMPLE), settings)
    return result._replace(proved=result.proved and all(hand.can_prove(own) for hand, own in goals.items()))


def _pick_hands(choices: Sequence[PreRollChoice], get_cost: Callable[[HandToRoll], float]) -> list[Picks]:
    """Pick the cheapest hand of each feat roll. Of hands that differ by rounding alone, pick the first."""

    def pick(candidates: Sequence[HandToRoll]) -> int:
        costs = [round(get_cost(hand), 9) for hand in candidates] if len(candidates) > 1 else [0.0]
        return costs.index(min(costs))

    return [tuple(pick(feat_roll.hands) for feat_roll in choice) for choice in choices]


def _evaluate_counted(
    choices: Sequence[PreRollChoice], goal: Goal, found: Mapping[HandToRoll, Distribution], proved: bool
) -> Evaluation:
    picks = _pick_hands(choices, lambda hand: hand.compute_mean_cost(found[hand], goal))
    picked = list(map(apply_picks, choices, picks))
    tallies = [
        {(hand, outcome): share * chance for hand, share in hands for outcome, chance in found[hand]}
        for hands in picked
    ]
    return Evaluation(goal, picks, picked, tallies, proved)


def _evaluate_by_sampling(
    choices: Sequence[PreRollChoice], goal: Goal, limit: Limit, settings: RunSettings
) -> Evaluation:
    heuristic = needs_heuristic(list_hands(choices), goal, limit, settings.seed)
    undecided = list_hands([tuple(roll for choice in choices for roll in choice if len(roll.hands) > 1)])
    picks = _pick_hands(choices, _estimate_costs(undecided, goal, limit, settings, heuristic).__getitem__)
    picked = list(map(apply_picks, choices, picks))
    span = max(highest - lowest for lowest, highest in (find_cost_range(hands, goal) for hands in picked))
    precision = settings.precision or DEFAULT_PRECISION * span or 1

    def to_evaluation(sample: Sample) -> Evaluation:
        return Evaluation(goal, picks, picked, sample.tallies, sample.proved and not undecided, sample)

    sampler = Sampler(picked, goal, settings.seed, heuristic)
    return to_evaluation(
        sampler.draw(limit, settings, lambda so_far: to_evaluation(so_far).compute_precision() / precision)
    )


def _estimate_costs(
    hands: list[HandToRoll], goal: Goal, limit: Limit, settings: RunSettings, heuristic: bool
) -> dict[HandToRoll, float]:
    """Estimate rough costs to pick hands by. They come from rolls of their own, so the picks cannot bias the result."""
    if not hands:
        return {}
    sampler = Sampler([((hand, 1.0),) for hand in hands], goal, derive_seed(settings.seed, "discards"), heuristic)
    settings = settings._replace(samples=_SAMPLES_FOR_PICKS, progress=None)
    sample = sampler.draw(limit.narrow(limit.remaining * 0.3), settings, lambda _: 0)
    return {hand: sample.compute_mean_cost(index) for index, hand in enumerate(hands)}
