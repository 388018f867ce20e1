"""The result of an encounter, once the dice are spent."""

from collections.abc import Sequence

from odd_solver.rules.cards import Guard
from odd_solver.rules.position import Position
from odd_solver.tabletop.decoding import Value


class Outcome(Value, frozen=True, order=True, omit_defaults=False, repr_omit_defaults=False):
    """Damage and time suffered, potion tokens spent, whether the loot is kept, and the change in the boss's damage."""

    damage: int = 0
    time: int = 0
    tokens: int = 0
    loot: bool = True
    hits: int = 0

    def no_worse_than(self, other: "Outcome") -> bool:
        """Whether this equals or beats `other` on every count."""
        spent = self.damage <= other.damage and self.time <= other.time and self.tokens <= other.tokens
        return spent and self.loot >= other.loot and self.hits >= other.hits


class TwoHeroOutcome(Outcome, frozen=True):
    """An outcome where it matters who drank the potions (R163). The partner spent `partner_tokens` of the tokens."""

    partner_tokens: int = 0


def count_drinks(outcome: Outcome) -> tuple[int, int]:
    """The tokens that the hero and her partner each spent. They all count as the hero's where that does not matter."""
    partner_tokens = outcome.partner_tokens if isinstance(outcome, TwoHeroOutcome) else 0
    return outcome.tokens - partner_tokens, partner_tokens


def list_outcomes(position: Position, covered: Sequence[bool] | None = None) -> tuple[Outcome, ...]:
    """The outcome of stopping here; then, if taking the hero's guard changes it, the outcome with the guard.

    `covered` says for each box whether to count it as covered. By default that is read from the position.
    """
    covered = position.covered if covered is None else covered
    plain = _compute_outcome(position, covered, None)
    guard = position.scene.active_guard
    guarded = _compute_outcome(position, covered, guard) if guard else plain
    return (plain, guarded) if guarded.damage < plain.damage else (plain,)


def _compute_outcome(position: Position, covered: Sequence[bool], guard: Guard | None) -> Outcome:
    """The consequences, in the order of R55."""
    scene = position.scene
    encounter, traits = scene.encounter, scene.encounter.traits
    damage = time = hits = missed_hits = 0
    armor_open = False
    for box, is_covered in zip(encounter.boxes, covered, strict=True):
        if is_covered:
            hits += box.hits
        else:
            damage, time, missed_hits = damage + box.damage, time + box.time, missed_hits + box.hits
            armor_open |= box.armor

    prevented = (0 if scene.bars_prevention else position.prevented_damage) + (guard.prevent if guard else 0)
    damage, time = max(0, damage - prevented), max(0, time - position.prevented_time)
    unpreventable_time = (
        position.spent_time + (0 if all(covered) else traits.time_if_open) + (scene.guard_time if guard else 0)
    )
    if guard and (swapped := guard.count_swapped(damage)):
        damage, unpreventable_time = damage - swapped, unpreventable_time + swapped
    damage += sum(time >= at for at in traits.damage_at_time) + sum(damage >= at for at in traits.damage_at_damage)
    if guard and guard.halve:
        damage -= damage // 2

    loot = not (armor_open and traits.armor_guards_loot)
    time += unpreventable_time
    if encounter.kind == "boss":
        before = encounter.boss_damage
        healed = max(0, before - missed_hits) if traits.open_skulls_heal else before
        time, hits = 0, min(encounter.boss_health, healed + hits) - before
    if scene.tracks_drinker:
        return TwoHeroOutcome(damage, time, position.spent_tokens, loot, hits, position.partner_tokens)
    return Outcome(damage, time, position.spent_tokens, loot, hits)
