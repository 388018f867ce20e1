"""The chance of winning a boss fight from every standing, by dynamic programming over rounds (R101 to R103).

A round that hurts the party or costs a token leads to a standing that is already solved. Any other round changes only
the boss's damage, perhaps not at all, so those standings are solved together, by policy iteration.
"""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from itertools import product
from typing import NamedTuple

from odd_solver.placement.goal import RoundObjective
from odd_solver.preroll.potions import HEALING_AT_START, Each, healed, survivals
from odd_solver.rules.cards import Boss
from odd_solver.rules.outcome import Outcome
from odd_solver.rules.position import Position
from odd_solver.tabletop.decoding import Value
from odd_solver.tabletop.errors import BadRequest
from odd_solver.tabletop.names import quote

ROUNDING = 1e-12
_URGENCY = 1e-9


class FightState(NamedTuple):
    """The fight between two rounds."""

    boss_damage: int
    damage: Each
    tokens: int


WinChanceFn = Callable[[Outcome], float]
"""The chance of winning the fight after each outcome of a round."""
Round = Callable[[FightState, WinChanceFn], Iterable[tuple[Outcome, float]]]
"""The outcomes of a round that is played for the greatest prize; none if it cannot be played from that standing."""
Rounds = Mapping[int, Sequence[Round]]
"""For each damage that the boss can have, the ways to play a round. One is picked before the roll."""


class WinChances(Value, frozen=True):
    """The chance of winning from each standing, as a round starts. `early_healing` is the second reading of R103."""

    boss: Boss
    health: Each
    early_healing: bool
    table: dict[FightState, float]

    def __hash__(self) -> int:
        return hash((self.boss, self.health, len(self.table)))

    def follow(self, standing: FightState, outcome: Outcome) -> tuple[float, FightState | None]:
        """The chance of winning after a round, and the next standing unless the fight is over. Damage comes first."""
        boss_damage, tokens = max(0, standing.boss_damage + outcome.hits), standing.tokens - outcome.tokens
        best: tuple[float, FightState | None] = (0.0, None)
        for damage, needed in survivals(self.health, standing.damage, outcome.damage):
            if needed <= tokens:
                if boss_damage >= self.boss.health:
                    return 1.0, None
                after = FightState(boss_damage, damage, tokens - needed)
                if (chance := self.table.get(after, 0.0)) >= best[0]:
                    best = chance, after
        return best

    def prize(self, standing: FightState) -> WinChanceFn:
        return lambda outcome: self.follow(standing, outcome)[0]

    def drinks(self, standing: FightState) -> Iterator[FightState]:
        """Where one Healing as the round starts can lead."""
        boss_damage, damage, tokens = standing
        if self.early_healing and tokens:
            for seat in (seat for seat, own in enumerate(damage) if own):
                yield FightState(boss_damage, healed(damage, seat, HEALING_AT_START), tokens - 1)

    def heal_before_round(self, standing: FightState) -> FightState:
        """The standing in which to roll. It heals where that loses nothing, unless the fight is lost in any case."""
        best = max(self.drinks(standing), key=self.table.__getitem__, default=None)
        worthwhile = best is not None and self.table[best] > max(0.0, self.table[standing] - ROUNDING)
        return self.heal_before_round(best) if best and worthwhile else standing

    @property
    def hits_never_hurt(self) -> bool:
        """Whether more damage on the boss is always as good. A box that grows with it can make that false (R111)."""
        further = (FightState(boss_damage + 1, damage, tokens) for boss_damage, damage, tokens in self.table)
        pairs = zip(self.table.values(), further, strict=True)
        return all(self.table.get(standing, 1.0) >= chance - _URGENCY for chance, standing in pairs)


class LosingChance(RoundObjective, frozen=True):
    """The objective of a boss round: the chance of losing the fight. Where that is equal, more hits are better."""

    chances: WinChances
    standing: FightState

    def check(self, position: Position) -> None:
        boss, encounter, (boss_damage, _, tokens) = self.chances.boss, position.scene.encounter, self.standing
        if (encounter.kind, encounter.name) != ("boss", boss.name):
            raise BadRequest(f"objective: it is for a round against the boss {quote(boss.id)}")
        if encounter.boss_damage != boss_damage or position.scene.tokens > tokens:
            raise BadRequest(
                f"objective: it is for a round with boss_damage {boss_damage} and {tokens} tokens; "
                f"for this one, call objective(boss_damage={encounter.boss_damage}, tokens={position.scene.tokens})"
            )

    def __call__(self, outcome: Outcome) -> float:
        left = self.chances.boss.health - self.standing.boss_damage - outcome.hits
        return 1 - self.chances.follow(self.standing, outcome)[0] + _URGENCY * max(0, left)


def solve_win_chances(boss: Boss, health: Each, tokens: int, rounds: Rounds, early_healing: bool = False) -> WinChances:
    """The chances for every damage in `rounds`, every damage that the heroes can live with, and up to `tokens`."""
    chances = WinChances(boss, health, early_healing, {})
    wounds = sorted(product(*map(range, health)), key=sum, reverse=True)
    stages = sorted(rounds, reverse=True)
    for left, damage in product(range(tokens + 1), wounds):
        for linked in [stages] if boss.traits.open_skulls_heal else ([stage] for stage in stages):
            _solve_together(chances, [FightState(stage, damage, left) for stage in linked], rounds)
    return chances


class _Move(NamedTuple):
    """A way to play a round: the chance of winning by leaving a group of standings, and those of moving inside it."""

    leaving: float
    staying: Mapping[FightState, float] = {}

    def worth(self, table: Mapping[FightState, float]) -> float:
        return self.leaving + sum([chance * table[standing] for standing, chance in self.staying.items()])


def _solve_together(chances: WinChances, group: list[FightState], rounds: Rounds) -> None:
    """Policy iteration. A move gives way only to a better one, so that stalling for ever never passes for a win."""
    table, idle = chances.table, False
    moves = {standing: _Move(_at_least(chances, standing)) for standing in group}

    def played(standing: FightState, play: Round) -> _Move:
        def prize(outcome: Outcome) -> float:
            nonlocal idle
            chance, after = chances.follow(standing, outcome)
            idle = idle or after in moves
            return chance

        leaving, staying = 0.0, defaultdict[FightState, float](float)
        for outcome, probability in play(standing, prize):
            chance, after = chances.follow(standing, outcome)
            if after and after in moves:
                staying[after] += probability
            else:
                leaving += probability * chance
        return _Move(leaving, staying)

    table.update(_values(moves))
    while True:
        tried = {
            s: max((played(s, play) for play in rounds[s.boss_damage]), key=lambda m: m.worth(table)) for s in group
        }
        better = {s: move for s, move in tried.items() if move.worth(table) > table[s] * (1 + ROUNDING)}
        moves.update(better)
        table.update(_values(moves))
        if not (better and idle):
            return


def _at_least(chances: WinChances, standing: FightState) -> float:
    """The chance after healing, or after a loss for nothing. Starting from it, no prize ever rewards such a loss."""
    losses = (chances.follow(standing, loss)[0] for loss in (Outcome(damage=1), Outcome(tokens=1)))
    return max(*losses, *(chances.table[after] for after in chances.drinks(standing)))


def _values(moves: Mapping[FightState, _Move]) -> dict[FightState, float]:
    """The chance of winning when each standing keeps to its move, found by eliminating one standing at a time."""
    rows = {standing: (move.leaving, dict(move.staying)) for standing, move in moves.items()}
    for standing in moves:
        leaving, staying = rows[standing]
        escape = 1 - staying.pop(standing, 0.0)
        scale = 1 / escape if escape > ROUNDING else 0.0
        leaving, staying = rows[standing] = leaving * scale, {s: chance * scale for s, chance in staying.items()}
        for other, (its_leaving, its_staying) in rows.items():
            if through := its_staying.pop(standing, 0.0):
                for after, chance in staying.items():
                    its_staying[after] = its_staying.get(after, 0.0) + through * chance
                rows[other] = its_leaving + through * leaving, its_staying
    return {standing: min(1.0, leaving) for standing, (leaving, _) in rows.items()}
