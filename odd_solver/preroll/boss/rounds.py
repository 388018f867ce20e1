"""Boss rounds as distributions of frontiers, so that each roll is solved once for every standing of the fight."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache

from msgspec import structs

from odd_solver.placement import kernel
from odd_solver.placement.goal import Goal
from odd_solver.placement.kernel.calls import Frontier
from odd_solver.preroll.boss.win_chances import FightState, WinChanceFn, WinChances, solve_win_chances
from odd_solver.preroll.potions import Each
from odd_solver.preroll.sampling import NODES
from odd_solver.rules.cards import Boss
from odd_solver.rules.effects import rolls_dice
from odd_solver.rules.outcome import Outcome, list_outcomes
from odd_solver.rules.position import Position
from odd_solver.rules.scene import Scene, build_boss_encounter
from odd_solver.tabletop.limits import Limit

Stages = Mapping[Position, Sequence[int]]
"""Each different round to solve, and the damages of the boss for which it stands."""


def boss_damages(boss: Boss, now: int) -> range:
    """The damages that a boss can have from now on."""
    return range(0 if boss.traits.open_skulls_heal else now, boss.health)


def stages(scene: Scene, boss: Boss, now: int) -> Stages:
    """The rounds that are still to come for the party of a scene. Their `hits` are the covered skulls, as they are.

    Whether to drink a potion that rolls is settled here before the roll: there is a round without such potions, and one
    in which the kernel's rule of thumb has a single token.
    """
    scene = structs.replace(scene, encounter=build_boss_encounter(boss, now), life=None)
    rolling = {o.skill for o in scene.offers if o.potion and any(rolls_dice(variant) for _, variant in o.variants)}
    parties = [structs.replace(scene, potions=tuple(potion for potion in scene.potions if potion not in rolling))]
    parties += [structs.replace(scene, tokens=1)] if rolling and scene.tokens else []
    found = defaultdict(list)
    for damage in boss_damages(boss, now):
        real = build_boss_encounter(boss, damage)
        traits, skulls = structs.replace(real.traits, open_skulls_heal=False), sum(box.hits for box in real.boxes)
        tireless = structs.replace(real, traits=traits, boss_health=skulls + 1, boss_damage=0)
        for party in parties:
            found[Position.start(structs.replace(party, encounter=tireless))].append(damage)
    return found


@lru_cache(maxsize=256)
def _net_hits(boss: Boss, damage: int) -> dict[int, int]:
    """The change in the boss's damage for each number of covered skulls."""
    start = Position.start(Scene(build_boss_encounter(boss, damage)))
    covers: dict[int, tuple[bool, ...]] = {0: ()}
    for box in start.boxes:
        covers = {hits + box.hits * on: (*cover, on) for hits, cover in covers.items() for on in (False, True)}
    return {hits: list_outcomes(start, cover)[0].hits for hits, cover in covers.items()}


class FrontierRound:
    """A `Round` for one damage of the boss, from the frontiers of a stage and their probabilities."""

    def __init__(self, stage: Position, frontiers: Mapping[Frontier, float], boss: Boss, damage: int) -> None:
        net = _net_hits(boss, damage)
        listed = sorted({outcome for frontier in frontiers for outcome in frontier}, key=lambda o: (-o.hits, o))
        numbers = {outcome: number for number, outcome in enumerate(listed)}
        self.stage, self.frontiers = stage, frontiers
        self._outcomes = [structs.replace(outcome, hits=net[outcome.hits]) for outcome in listed]
        self._options = [sorted([numbers[outcome] for outcome in frontier]) for frontier in frontiers]
        self._tokens = max(min(outcome.tokens for outcome in frontier) for frontier in frontiers)

    def picks(self, prize: WinChanceFn) -> list[Outcome]:
        """The outcome to take from each frontier. Of equal ones, that with the most hits."""
        return [self._outcomes[number] for number in self._picked(prize)]

    def _picked(self, prize: WinChanceFn) -> list[int]:
        prize_of = list(map(prize, self._outcomes)).__getitem__
        return [max(options, key=prize_of) for options in self._options]

    def __call__(self, standing: FightState, prize: WinChanceFn) -> Iterable[tuple[Outcome, float]]:
        if standing.tokens < self._tokens:
            return ()
        chances = [0.0] * len(self._outcomes)
        for number, chance in zip(self._picked(prize), self.frontiers.values(), strict=True):
            chances[number] += chance
        return [row for row in zip(self._outcomes, chances, strict=True) if row[1]]


def frontier_rounds(
    boss: Boss, needed: Stages, frontiers: Mapping[Position, Mapping[Frontier, float]]
) -> dict[int, list[FrontierRound]]:
    """The ways to play a round, for each damage of the boss."""
    rounds = defaultdict(list)
    for stage, damages in needed.items():
        for damage in damages:
            rounds[damage].append(FrontierRound(stage, frontiers[stage], boss, damage))
    return rounds


def shares(sampled: Sequence[Frontier]) -> dict[Frontier, float]:
    return {frontier: count / len(sampled) for frontier, count in Counter(sampled).items()}


def estimate_win_chances(
    scene: Scene,
    boss: Boss,
    hand: kernel.HandCounts,
    health: Each,
    *,
    samples: int = 50,
    seed: int = 0,
    nodes: int = NODES,
) -> WinChances:
    """The chances of a scene's party from a few sampled rolls, without a clock or an interval.

    They cover up to `scene.tokens` tokens, and the boss's damage from that of the scene's encounter on. The encounter
    may be any other, for a fight that is yet to start.
    """
    needed, limit = stages(scene, boss, scene.encounter.boss_damage), Limit(nodes=nodes)
    frontiers = {
        stage: shares(kernel.find_sampled_frontiers(stage, hand, Goal(), limit, seed, range(samples))[0])
        for stage in needed
    }
    rounds = frontier_rounds(boss, needed, frontiers)
    return solve_win_chances(boss, health, scene.tokens, rounds, scene.rules.boss_round_is_turn)
