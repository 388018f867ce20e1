"""The consequences: what the open boxes cost, and what the covered ones score (R51 to R61, R101, R108).

This mirrors `rules/outcome.py`, with variables in place of numbers. Every figure is an exact equality, never a bound.
"""

from collections import Counter
from collections.abc import Sequence

from odd_solver.placement.cpsat.model.boxes import BoxVars
from odd_solver.placement.cpsat.model.rulebook import Rule
from odd_solver.placement.cpsat.model.skills import SkillUseVars
from odd_solver.placement.cpsat.model.variables import ZERO, BoundedExpr, Expr, add_up, tally, weighted_sum
from odd_solver.rules.cards import Guard
from odd_solver.rules.effects import Prevent


class OutcomeVars:
    """The figures of an `Outcome`: `damage`, `time`, `tokens`, `lost_loot` and `hits`.

    `takes_guard` says whether the hero uses her guard, which is Kiting, Shield Aura or the Paladin's Armor.
    `partner_tokens` counts the potions that the partner drinks, where that matters (R163).
    """

    def __init__(self, boxes: BoxVars, uses: Sequence[SkillUseVars], all_armor_covered: Expr) -> None:
        self.model, self.position = model, position = boxes.model, boxes.position
        encounter, guard = position.scene.encounter, position.scene.active_guard
        self._open = [(position.boxes[index], 1 - covered) for index, covered in boxes.covered.items()]
        self.takes_guard: Expr = model.new_bool(f"used[{guard.id}]") if guard else 0
        self.damage, time = self._add_damage_and_time(uses, guard)
        self.time = ZERO if encounter.kind == "boss" else time
        tokens = tally(((1, use.used) for use in uses if use.offer.potion), position.spent_tokens)
        self.tokens = tokens._replace(most=min(tokens.most, position.spent_tokens + position.tokens))
        partners = (use for use in uses if use.offer.potion and use.offer.seat and position.scene.tracks_drinker)
        self.partner_tokens = tally(((1, use.used) for use in partners), position.partner_tokens)
        self.lost_loot = tally([(encounter.traits.armor_guards_loot and bool(boxes.armor), 1 - all_armor_covered)])
        self.hits = self._add_hits()

    def _add_damage_and_time(
        self, uses: Sequence[SkillUseVars], guard: Guard | None
    ) -> tuple[BoundedExpr, BoundedExpr]:
        """The damage and the time, worked out in the order of R55."""
        scene, traits = self.position.scene, self.position.scene.encounter.traits
        less_damage, less_time = self._add_prevention(uses)
        damage = tally((box.damage, is_open) for box, is_open in self._open)
        damage = unguarded = self._subtract("damage_after_prevention", damage, less_damage)
        time = tally((box.time, is_open) for box, is_open in self._open)
        time = self._subtract("time_after_prevention", time, less_time)

        unpreventable_time: list[tuple[int, Expr]] = [(use.offer.time, use.used) for use in uses]
        if traits.time_if_open:
            any_open = self._reaches("any_box_open", tally((1, is_open) for _, is_open in self._open), 1)
            unpreventable_time.append((traits.time_if_open, any_open))
        if guard:
            damage = self._subtract("damage_after_guard", damage, tally([(guard.prevent, self.takes_guard)]))
            turned = self._turn_damage_into_time(damage, guard)
            damage = BoundedExpr(damage.value - turned.value, damage.most)
            unpreventable_time.append((scene.guard_time, self.takes_guard))
        spared = unguarded.value - damage.value

        extra = self._add_thresholds("time", time, traits.damage_at_time)
        damage = add_up(damage, extra, self._add_thresholds("damage", damage, traits.damage_at_damage))
        time = add_up(time, tally(unpreventable_time, self.position.spent_time))
        if guard:
            half = self._halve(damage) if guard.halve else 0
            damage, time = BoundedExpr(damage.value - half, damage.most), add_up(time, turned)
            # A hero takes her guard only if it spares her some damage.
            self.model.require(Rule.CONSEQUENCES, self.takes_guard <= spared + half)
        return damage, time

    def _add_prevention(self, uses: Sequence[SkillUseVars]) -> tuple[BoundedExpr, BoundedExpr]:
        """The damage and the time that skills and potions prevent (R52, R57, R58)."""
        position, scene = self.position, self.position.scene
        effects = (
            (each.effect, variant.chosen) for use in uses for variant in use.variants for each in variant.effects
        )
        prevented = [
            (*scene.compute_prevention(effect), chosen) for effect, chosen in effects if isinstance(effect, Prevent)
        ]
        damage = tally(((amount, chosen) for amount, _, chosen in prevented), position.prevented_damage)
        time = tally(((amount, chosen) for _, amount, chosen in prevented), position.prevented_time)
        return ZERO if scene.bars_prevention else damage, time

    def _turn_damage_into_time(self, damage: BoundedExpr, guard: Guard) -> BoundedExpr:
        """The damage that the guard turns into time: any up to `swap_up_to`, or exactly `swap` as for Kiting (R59)."""
        if guard.swap_up_to:
            left = self._subtract("damage_not_turned", damage, tally([(guard.swap_up_to, self.takes_guard)]))
            return BoundedExpr(damage.value - left.value, min(damage.most, guard.swap_up_to))
        if not guard.swap:
            return ZERO
        enough = self._reaches("enough_damage_to_turn", damage, guard.swap)
        too_much = self._reaches("too_much_damage_to_turn", damage, guard.swap + 1)
        turns = self._reaches("damage_becomes_time", BoundedExpr(self.takes_guard + enough - too_much, 2), 2)
        return tally([(guard.swap, turns)])

    def _add_thresholds(self, name: str, amount: BoundedExpr, thresholds: Sequence[int]) -> BoundedExpr:
        """The damage that an ability such as Freezing Winds adds: 1 for each threshold that is reached (R54)."""
        return tally((n, self._reaches(f"{name}_reaches[{at}]", amount, at)) for at, n in Counter(thresholds).items())

    def _halve(self, damage: BoundedExpr) -> Expr:
        """Half of the damage, rounded down, if the hero takes her guard; otherwise 0 (R58)."""
        half = self.model.new_int("damage_halved_away", damage.most // 2)
        self.model.require(Rule.CONSEQUENCES, 2 * half <= damage.value)
        self.model.require(Rule.CONSEQUENCES, 2 * half >= damage.value - 1 - damage.most * (1 - self.takes_guard))
        self.model.require(Rule.CONSEQUENCES, half <= damage.most * self.takes_guard)
        return half

    def _add_hits(self) -> BoundedExpr:
        """The hits on the covered boxes. Against a boss, the change in its damage (R101, R108)."""
        encounter = self.position.scene.encounter
        missed = tally((box.hits, is_open) for box, is_open in self._open)
        hits = weighted_sum((1, tally([], sum(box.hits for box in encounter.boxes))), (-1, missed))
        if encounter.kind != "boss":
            return hits
        before, health = tally([], encounter.boss_damage), tally([], encounter.boss_health)
        healed = (
            self._subtract("boss_damage_once_healed", before, missed) if encounter.traits.open_skulls_heal else before
        )
        health_left = self._subtract("boss_health_left", health, add_up(healed, hits))
        return weighted_sum((1, health), (-1, health_left), (-1, before))

    def _subtract(self, name: str, amount: BoundedExpr, less: BoundedExpr) -> BoundedExpr:
        return self.model.subtract_down_to_zero(Rule.CONSEQUENCES, name, amount, less)

    def _reaches(self, name: str, amount: BoundedExpr, threshold: int) -> Expr:
        return self.model.indicate_at_least(Rule.CONSEQUENCES, name, amount, threshold)
