"""Boss rounds as distributions of frontiers.

A roll's frontier lists its best trade-offs between damage, hits and tokens. It does not depend on the heroes' damage,
so each roll is solved once, and every state of the fight then picks the outcome that suits it.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache

from msgspec import structs

from odd_solver.placement import kernel
from odd_solver.placement.goal import Goal
from odd_solver.placement.kernel.calls import Frontier
from odd_solver.preroll.boss.win_chances import FightState, WinChanceFn, WinChances, solve_win_chances
from odd_solver.rules.cards import Boss
from odd_solver.rules.damage import PerHero
from odd_solver.rules.effects import rolls_dice
from odd_solver.rules.outcome import Outcome, list_outcomes
from odd_solver.rules.position import Position
from odd_solver.rules.scene import Scene, build_boss_encounter
from odd_solver.tabletop.limits import Limit

RoundPositions = Mapping[Position, Sequence[int]]
"""Each different position that a round can start from, and the damages of the boss that it stands for."""


def list_boss_damages(boss: Boss, now: int) -> range:
    """List the damages that a boss can have from now on."""
    return range(0 if boss.traits.open_skulls_heal else now, boss.health)


def list_round_positions(scene: Scene, boss: Boss, now: int) -> RoundPositions:
    """List the positions of the rounds to come, for the party of a scene and a boss whose damage is `now`.

    In these positions the boss neither dies nor heals, so `hits` is simply the number of covered skulls, and rounds
    with the same boxes share one position. Whether to drink a potion that rolls dice is decided before the roll: there
    is one position without such potions, and one in which the kernel's heuristic may spend a single token.
    """
    scene = structs.replace(scene, encounter=build_boss_encounter(boss, now), life=None, health=())
    rolling = {o.skill for o in scene.offers if o.potion and any(rolls_dice(variant) for _, variant in o.variants)}
    parties = [structs.replace(scene, potions=tuple(potion for potion in scene.potions if potion not in rolling))]
    parties += [structs.replace(scene, tokens=1)] if rolling and scene.tokens else []
    found = defaultdict(list)
    for damage in list_boss_damages(boss, now):
        real = build_boss_encounter(boss, damage)
        traits, skulls = structs.replace(real.traits, open_skulls_heal=False), sum(box.hits for box in real.boxes)
        unkillable = structs.replace(real, traits=traits, boss_health=skulls + 1, boss_damage=0)
        for party in parties:
            found[Position.start(structs.replace(party, encounter=unkillable))].append(damage)
    return found


@lru_cache(maxsize=256)
def _compute_net_hits(boss: Boss, damage: int) -> dict[int, int]:
    """Compute the real change in the boss's damage for each number of covered skulls."""
    start = Position.start(Scene(build_boss_encounter(boss, damage)))
    covers: dict[int, tuple[bool, ...]] = {0: ()}
    for box in start.boxes:
        covers = {hits + box.hits * on: (*cover, on) for hits, cover in covers.items() for on in (False, True)}
    return {hits: list_outcomes(start, cover)[0].hits for hits, cover in covers.items()}


class FrontierRound:
    """A `Round` for one damage of the boss, made from the frontiers of a round position and their probabilities."""

    def __init__(self, position: Position, frontiers: Mapping[Frontier, float], boss: Boss, damage: int) -> None:
        net_hits = _compute_net_hits(boss, damage)
        outcomes = sorted({outcome for frontier in frontiers for outcome in frontier}, key=lambda o: (-o.hits, o))
        indices = {outcome: index for index, outcome in enumerate(outcomes)}
        self.position, self.frontiers = position, frontiers
        self._outcomes = [structs.replace(outcome, hits=net_hits[outcome.hits]) for outcome in outcomes]
        self._frontier_indices = [sorted([indices[outcome] for outcome in frontier]) for frontier in frontiers]
        self._tokens_needed = max(min(outcome.tokens for outcome in frontier) for frontier in frontiers)

    def pick_outcomes(self, win_chance: WinChanceFn) -> list[Outcome]:
        """Pick the best outcome of each frontier. Of equal ones, pick that with the most hits."""
        return [self._outcomes[index] for index in self._pick_indices(win_chance)]

    def _pick_indices(self, win_chance: WinChanceFn) -> list[int]:
        get_chance = list(map(win_chance, self._outcomes)).__getitem__
        return [max(indices, key=get_chance) for indices in self._frontier_indices]

    def __call__(self, state: FightState, win_chance: WinChanceFn) -> Iterable[tuple[Outcome, float]]:
        if state.tokens < self._tokens_needed:
            return ()
        chances = [0.0] * len(self._outcomes)
        for index, chance in zip(self._pick_indices(win_chance), self.frontiers.values(), strict=True):
            chances[index] += chance
        return [row for row in zip(self._outcomes, chances, strict=True) if row[1]]


def build_frontier_rounds(
    boss: Boss, positions: RoundPositions, frontiers: Mapping[Position, Mapping[Frontier, float]]
) -> dict[int, list[FrontierRound]]:
    """Build the ways to play a round, for each damage of the boss."""
    rounds = defaultdict(list)
    for position, damages in positions.items():
        for damage in damages:
            rounds[damage].append(FrontierRound(position, frontiers[position], boss, damage))
    return rounds


def count_frequencies(sampled: Sequence[Frontier]) -> dict[Frontier, float]:
    return {frontier: count / len(sampled) for frontier, count in Counter(sampled).items()}


def sample_win_chances(
    scene: Scene,
    boss: Boss,
    hand: kernel.HandCounts,
    health: PerHero,
    limit: Limit,
    *,
    samples: int,
    seed: int = 0,
    quick: bool = False,
) -> WinChances | None:
    """Estimate a party's chances from a fixed number of sampled rolls. Return None if the limit is reached first.

    The result covers up to `scene.tokens` tokens, and the boss's damage from that of the scene's encounter on. For a
    fight that is yet to start, the scene may be that of any other encounter. `limit.nodes` applies to each roll. With
    `quick`, the kernel's quick player finds the frontiers.
    """
    positions, frontiers = list_round_positions(scene, boss, scene.encounter.boss_damage), {}
    for position in positions:
        question = (position, hand, Goal(), limit, seed, range(samples))
        sampled = kernel.play_sampled_frontiers(*question) if quick else kernel.find_sampled_frontiers(*question)[0]
        if limit.is_reached():
            return None
        frontiers[position] = count_frequencies(sampled)
    return solve_win_chances(scene, boss, health, build_frontier_rounds(boss, positions, frontiers), limit.is_reached)
