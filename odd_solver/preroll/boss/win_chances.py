"""The chance of winning a boss fight from every state, by dynamic programming over rounds (R101 to R103).

A round that hurts the party or costs a token leads to a state that is already solved. Any other round changes only the
boss's damage, perhaps not at all. States that can lead back to one another are solved together, by policy iteration.
That covers the Hydra, which heals, and heroes who heal after each round.
"""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from itertools import product
from typing import NamedTuple, TypeVar

from msgspec import structs

from odd_solver.placement.goal import RoundObjective
from odd_solver.rules.cards import Boss
from odd_solver.rules.damage import PerHero
from odd_solver.rules.outcome import Outcome, count_drinks
from odd_solver.rules.position import Position
from odd_solver.rules.potions import HEALING_AT_START, heal_hero, list_survivals
from odd_solver.rules.scene import Scene
from odd_solver.tabletop.decoding import Value
from odd_solver.tabletop.errors import BadRequest, TooLarge
from odd_solver.tabletop.limits import Stop
from odd_solver.tabletop.names import quote

MAX_GROUP = 1000
"""The most states that may have to be solved together. The work grows with the cube of their number."""

_ROUNDING = 1e-12
# Chances of winning that differ by less than this count as equal.
_TIE = 1e-9

T = TypeVar("T")


class FightState(NamedTuple):
    """The fight between two rounds: the boss's damage, each hero's damage, and the party's potion tokens."""

    boss_damage: int
    damage: PerHero
    tokens: int


WinChanceFn = Callable[[Outcome], float]
"""Gives the chance of winning the fight after an outcome of the current round."""
Round = Callable[[FightState, WinChanceFn], Iterable[tuple[Outcome, float]]]
"""Plays every roll for the best chance of winning, and gives the outcomes; none if the state has too few tokens."""
Rounds = Mapping[int, Sequence[Round]]
"""For each damage that the boss can have, the ways to play a round. The party picks one before it rolls."""


class WinChances(Value, frozen=True):
    """The chance of winning from each state of a fight, as a round starts.

    Attributes:
        health: Each hero's health when unhurt.
        early_healing: Whether Healing is stronger as a round starts, which is the second reading of R103.
        first_aid: What each hero heals whenever she drinks a potion; empty if neither heals anything.
        heal_after_round: What each hero heals after each round, as with Grit; empty if neither heals anything.
    """

    boss: Boss
    health: PerHero
    early_healing: bool
    table: dict[FightState, float]
    first_aid: PerHero = ()
    heal_after_round: PerHero = ()

    def __hash__(self) -> int:
        return hash((self.boss, self.health, len(self.table)))

    def follow(self, state: FightState, outcome: Outcome) -> tuple[float, FightState | None]:
        """Return the chance of winning after a round, and the next state unless the fight is over.

        The heroes must survive the round before their hits count (R101). They split its damage as suits them best.
        """
        boss_damage, tokens = max(0, state.boss_damage + outcome.hits), state.tokens - outcome.tokens
        best: tuple[float, FightState | None] = (0.0, None)
        before = self._give_first_aid(state.damage, outcome) if self.first_aid else state.damage
        for damage, needed in list_survivals(self.health, before, outcome.damage, self.first_aid):
            if needed <= tokens:
                if boss_damage >= self.boss.health:
                    return 1.0, None
                for seat, amount in enumerate(self.heal_after_round):
                    damage = heal_hero(damage, seat, amount)
                after = FightState(boss_damage, damage, tokens - needed)
                if (chance := self.table.get(after, 0.0)) >= best[0]:
                    best = chance, after
        return best

    def _give_first_aid(self, damage: PerHero, outcome: Outcome) -> PerHero:
        """Heal each hero for the potions that she drank in a round, which comes before its damage (R163)."""
        for seat, (per_potion, drunk) in enumerate(zip(self.first_aid, count_drinks(outcome), strict=False)):
            damage = heal_hero(damage, seat, per_potion * drunk)
        return damage

    def get_early_healing(self, seat: int) -> int:
        """Return the damage that a token of Healing removes from a hero as a round starts, under `early_healing`."""
        return HEALING_AT_START + (self.first_aid[seat] if self.first_aid else 0)

    def make_win_chance_fn(self, state: FightState) -> WinChanceFn:
        return lambda outcome: self.follow(state, outcome)[0]

    def list_healed_states(self, state: FightState) -> Iterator[FightState]:
        """Yield the states that one token of Healing can lead to as the round starts."""
        boss_damage, damage, tokens = state
        if self.early_healing and tokens:
            for seat in (seat for seat, own in enumerate(damage) if own):
                yield FightState(boss_damage, heal_hero(damage, seat, self.get_early_healing(seat)), tokens - 1)

    def heal_before_round(self, state: FightState) -> FightState:
        """Return the state in which to roll. The party heals if that loses nothing, unless it is lost in any case."""
        best = max(self.list_healed_states(state), key=self.table.__getitem__, default=None)
        worthwhile = best is not None and self.table[best] > max(0.0, self.table[state] - _ROUNDING)
        return self.heal_before_round(best) if best and worthwhile else state

    @property
    def hits_never_hurt(self) -> bool:
        """Whether more damage on the boss is always as good. A box that grows with it can make that false (R111)."""
        further = (FightState(boss_damage + 1, damage, tokens) for boss_damage, damage, tokens in self.table)
        pairs = zip(self.table.values(), further, strict=True)
        return all(self.table.get(state, 1.0) >= chance - _TIE for chance, state in pairs)

    @property
    def damage_never_helps(self) -> bool:
        """Whether more damage on a hero is never better, as must hold under best play."""
        return all(
            self.table[FightState(boss_damage, heal_hero(damage, seat, 1), tokens)] >= chance - _TIE
            for (boss_damage, damage, tokens), chance in self.table.items()
            for seat in range(len(damage))
        )


class LosingChance(RoundObjective, frozen=True):
    """The objective of a boss round: the chance of losing the fight.

    Where that is equal, surviving the round is better, since a sampled chance of 0 may be wrong, and so are more hits.
    """

    chances: WinChances
    state: FightState

    def check(self, position: Position) -> None:
        boss, encounter, (boss_damage, _, tokens) = self.chances.boss, position.scene.encounter, self.state
        if (encounter.kind, encounter.name) != ("boss", boss.name):
            raise BadRequest(f"it is for a round against the boss {quote(boss.id)}", field="objective")
        if encounter.boss_damage != boss_damage or position.scene.tokens > tokens:
            raise BadRequest(
                f"it is for a round with boss_damage {boss_damage} and {tokens} tokens; "
                f"for this one, call objective(boss_damage={encounter.boss_damage}, tokens={position.scene.tokens})",
                field="objective",
            )

    def __call__(self, outcome: Outcome) -> float:
        boss_health_left = self.chances.boss.health - self.state.boss_damage - outcome.hits
        chance, after = self.chances.follow(self.state, outcome)
        dies = after is None and not chance
        return 1 - chance + _TIE * (self.chances.boss.health + 1 if dies else max(0, boss_health_left))


def solve_win_chances(scene: Scene, boss: Boss, health: PerHero, rounds: Rounds, stop: Stop) -> WinChances | None:
    """Solve the fight for each boss damage in `rounds`, any damage of the heroes, and up to the scene's tokens.

    There is no partial answer, so the result is None if `stop` comes first or a round raises `TimeoutError`.
    """
    per_round = tuple(sum(talent.heal_after_round for talent in own) for own in scene.talents)
    per_round = per_round if any(per_round) else ()
    chances = WinChances(boss, health, scene.rules.boss_round_is_turn, {}, scene.first_aid, per_round)
    # The most damaged states come first. Damage that can go down again links all its values in one group.
    hero_groups = _group(sorted(product(*map(range, health)), key=sum, reverse=True), linked=bool(per_round))
    boss_groups = _group(sorted(rounds, reverse=True), linked=boss.traits.open_skulls_heal)
    if (size := len(hero_groups[0]) * len(boss_groups[0])) > MAX_GROUP:
        raise TooLarge(f"healing between rounds links {size:,} states of the fight; the limit is {MAX_GROUP:,}")
    try:
        for tokens, hero_damages, boss_damages in product(range(scene.tokens + 1), hero_groups, boss_groups):
            group = [FightState(*damages, tokens) for damages in product(boss_damages, hero_damages)]
            _solve_group(chances, group, rounds, stop)
    except TimeoutError:
        return None
    return chances


def _group(values: list[T], *, linked: bool) -> list[list[T]]:
    return [values] if linked else [[each] for each in values]


class _Transition(NamedTuple):
    """Where one way to play a round leads, seen from a group of states that are solved together.

    Attributes:
        leaving: The chance of leaving the group and then winning.
        staying: The chance of moving to each state inside the group.
    """

    leaving: float
    staying: Mapping[FightState, float] = {}

    def compute_win_chance(self, table: Mapping[FightState, float]) -> float:
        return self.leaving + sum([chance * table[state] for state, chance in self.staying.items()])


def _solve_group(chances: WinChances, group: list[FightState], rounds: Rounds, stop: Stop) -> None:
    """Add a group of states to the table, by policy iteration.

    A state changes its play only for a strictly better one, so stalling for ever never passes for a win.
    """
    table, can_stay = chances.table, False
    policy = {state: _Transition(_find_lower_bound(chances, state)) for state in group}

    def play(state: FightState, play_round: Round) -> _Transition:
        def win_chance(outcome: Outcome) -> float:
            nonlocal can_stay
            chance, after = chances.follow(state, outcome)
            can_stay = can_stay or after in policy
            return chance

        if stop():
            raise TimeoutError
        leaving, staying = 0.0, defaultdict[FightState, float](float)
        for outcome, probability in play_round(state, win_chance):
            chance, after = chances.follow(state, outcome)
            if after and after in policy:
                staying[after] += probability
            else:
                leaving += probability * chance
        return _Transition(leaving, staying)

    table.update(_evaluate_policy(policy))
    while True:
        improved = False
        for state in group:
            tried = (play(state, each) for each in rounds[state.boss_damage])
            best = max(tried, key=lambda transition: transition.compute_win_chance(table))
            if best.compute_win_chance(table) > table[state] * (1 + _ROUNDING):
                policy[state], improved = best, True
        table.update(_evaluate_policy(policy))
        if not (improved and can_stay):
            return


def _find_lower_bound(chances: WinChances, state: FightState) -> float:
    """Find the best chance after healing, or after giving up 1 health or 1 token for nothing.

    Policy iteration starts from this bound so that no state ever looks worse than one with more damage or fewer tokens.
    The kernel's search relies on that.
    """
    hurt, _ = structs.replace(chances, heal_after_round=()).follow(state, Outcome(damage=1))
    others = (state._replace(tokens=state.tokens - 1), *chances.list_healed_states(state))
    return max(hurt, *(chances.table.get(after, 0.0) for after in others))


def _evaluate_policy(policy: Mapping[FightState, _Transition]) -> dict[FightState, float]:
    """Compute the chance of winning if each state keeps to its play, by Gauss-Jordan elimination."""
    rows = {state: (transition.leaving, dict(transition.staying)) for state, transition in policy.items()}
    for state in policy:
        leaving, staying = rows[state]
        escape = 1 - staying.pop(state, 0.0)
        scale = 1 / escape if escape > _ROUNDING else 0.0
        leaving, staying = rows[state] = leaving * scale, {after: chance * scale for after, chance in staying.items()}
        for other, (its_leaving, its_staying) in rows.items():
            if through := its_staying.pop(state, 0.0):
                for after, chance in staying.items():
                    its_staying[after] = its_staying.get(after, 0.0) + through * chance
                rows[other] = its_leaving + through * leaving, its_staying
    return {state: min(1.0, leaving) for state, (leaving, _) in rows.items()}
