"""Skills and potions: what they cost, and what their effects do to the pool (R7, R34 to R46)."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from itertools import pairwise
from typing import NamedTuple, assert_never

from ortools.sat.python.cp_model import IntVar

from odd_solver.placement.cpsat.model.bounds import DiceBounds
from odd_solver.placement.cpsat.model.rulebook import Rule
from odd_solver.placement.cpsat.model.variables import (
    Builder,
    Counts,
    Expr,
    add_dice,
    count_dice,
    count_fewest_dice,
    sum_pips,
)
from odd_solver.rules.dice import Color, Die
from odd_solver.rules.effects import Convert, Effect, Gain, Pick, Prevent, Raise, Reroll, Roll, Set
from odd_solver.rules.scene import UsableSkill


class EffectVars(NamedTuple):
    """The dice that one effect takes from the pool and adds to it.

    `ran_out` says, for each colour, whether the supply gave fewer dice than the effect asked for.
    """

    effect: Effect
    taken: Counts
    added: Counts
    ran_out: Mapping[Color, IntVar]


class VariantVars(NamedTuple):
    """One way to use a skill: its number, whether it is the chosen one, and its effects in order."""

    number: int
    chosen: IntVar
    effects: Sequence[EffectVars]


class SkillUseVars:
    """One use of a skill or potion, which the plan makes if `used` is true.

    It takes the dice of `taken` from the pool, of which `paid` are its cost, and puts in those of `added`. Without
    `model_supply`, each effect gets all the dice that it asks for, whatever the supply holds.
    """

    def __init__(self, model: Builder, bounds: DiceBounds, offer: UsableSkill, name: str, model_supply: bool) -> None:
        self.model, self.bounds, self.offer, self.name, self.model_supply = model, bounds, offer, name, model_supply
        self.used = model.new_bool(f"used[{name}]")
        self.paid = self._add_cost()
        self.variants = [self._add_variant(number, effects) for number, effects in offer.variants]
        if len(self.variants) > 1:
            model.require(Rule.SKILL_EFFECT, sum(variant.chosen for variant in self.variants) == self.used)
        effects = [each for variant in self.variants for each in variant.effects]
        self.taken = add_dice(self.paid, *(each.taken for each in effects))
        self.added = add_dice(*(each.added for each in effects))

    def _add_cost(self) -> Counts:
        """An S or A cost is a number of dice, and an M cost is a total to reach (R35)."""
        model, cost = self.model, self.offer.skill.cost
        limits = {
            kind: min(most, count_fewest_dice(cost.magic, [kind]) if cost.magic else cost.amount)
            for kind, most in self.bounds.max_in_pool.items()
            if kind.seat == self.offer.seat and cost.accepts(kind)
        }
        paid = model.new_counts(f"paid[{self.name}]", limits)
        if cost.magic:
            # To pay with a die that is not needed comes to the same as to discard it.
            total, most = sum_pips(paid, cost.magic), cost.magic + min(5, cost.magic - 1)
            model.require(Rule.SKILL_COST, total >= cost.magic * self.used)
            model.require(Rule.SKILL_COST, total <= most * self.used)
        elif cost.amount:
            model.require(Rule.SKILL_COST, count_dice(paid) == cost.amount * self.used)
        return paid

    def _add_variant(self, number: int, effects: Sequence[Effect]) -> VariantVars:
        has_options = len(self.offer.variants) > 1
        name = f"{self.name}.option{number}" if has_options else self.name
        chosen = self.model.new_bool(f"used[{name}]") if has_options else self.used
        names = [f"{name}.effect{index}" for index in range(len(effects))] if len(effects) > 1 else [name]
        return VariantVars(
            number, chosen, [self._add_effect(*pair, chosen) for pair in zip(effects, names, strict=True)]
        )

    def _add_effect(self, effect: Effect, name: str, chosen: IntVar) -> EffectVars:
        seat = self.offer.seat ^ effect.partner
        match effect:
            case Gain():
                wanted = [(each.held_by(seat), chosen) for each in effect.gained]
                return EffectVars(effect, {}, *self._add_draws(name, wanted))
            case Raise() | Set() | Convert():
                picked = self._add_picks(effect, name, seat, chosen)
                made = add_dice(*({new: count} for kind, count in picked.items() for new in effect.result(kind)))
                if isinstance(effect, Convert) and effect.value is not None:
                    return EffectVars(effect, picked, *self._add_draws(name, made.items()))
                return EffectVars(effect, picked, made, {})
            case Prevent():
                return EffectVars(effect, {}, {}, {})
            case Roll() | Reroll():
                raise AssertionError("a position without chance offers nothing that rolls")
            case _:
                assert_never(effect)

    def _add_picks(self, effect: Pick, name: str, seat: int, chosen: IntVar) -> Counts:
        """The dice that an effect picks: none unless it takes place, and otherwise as many as it allows."""
        model, most = self.model, self.bounds.max_in_pool
        kinds = self.bounds.list_pickable(effect, seat, most)
        limits = {kind: min(most[kind], effect.count or most[kind]) for kind in kinds}
        picked = model.new_counts(f"picked[{name}]", limits)
        if effect.least:
            model.require(Rule.SKILL_EFFECT, count_dice(picked) >= effect.least * chosen)
        if effect.count and picked:
            model.require(Rule.SKILL_EFFECT, count_dice(picked) <= effect.count * chosen)
        may_pick = {kind.pips: chosen for kind in picked}
        if effect.same_face:
            may_pick = {face: model.new_bool(f"picked_face[{name}][{face}]") for face in may_pick}
            model.require(Rule.SKILL_EFFECT, sum(may_pick.values()) <= chosen)
        for kind, count in picked.items():
            model.require(Rule.SKILL_EFFECT, count <= limits[kind] * may_pick[kind.pips])
        return picked

    def _add_draws(self, name: str, wanted: Iterable[tuple[Die, Expr]]) -> tuple[Counts, dict[Color, IntVar]]:
        """The dice that an effect draws in order, as long as the supply lasts (R7), and whether each colour ran out."""
        model = self.model
        drawn: list[Counts] = []
        ran_out: dict[Color, IntVar] = {}
        for index, (kind, count) in enumerate(wanted):
            if not (self.model_supply and self.bounds.can_run_out(kind.color)):
                drawn.append({kind: count})
                continue
            got = model.new_int(f"drawn[{name}][{index}:{kind}]", self.bounds.not_on_boxes[kind.color])
            is_short = model.new_bool(f"supply_lacks[{name}][{index}:{kind}]")
            model.require(Rule.SUPPLY, got <= count)
            model.require(Rule.SUPPLY, got == count, ~is_short)
            model.require(Rule.SUPPLY, got < count, is_short)
            if kind.color in ran_out:
                model.require(Rule.SUPPLY, got == 0, ran_out[kind.color])
            ran_out[kind.color] = is_short
            drawn.append({kind: got})
        return add_dice(*drawn), ran_out

    def require_dice_in(self, pool: Counts) -> None:
        """State that a pool holds the payment, and after that the dice that each effect picks (R7, R38)."""
        after_paying = self.model.take_dice(Rule.POOL, pool, self.paid)
        for variant in self.variants:
            now = after_paying
            for effect in variant.effects:
                now = add_dice(self.model.take_dice(Rule.POOL, now, effect.taken), effect.added)

    def require_legal_in(self, pool: Counts, on_boxes: Counts, when: IntVar) -> None:
        """State that if `when` is true, the use takes place with exactly this pool and these new dice on boxes."""
        model = self.model
        after_paying = model.take_dice(Rule.POOL, pool, self.paid, when)
        for variant in self.variants:
            now = after_paying
            for effect, taken, added, ran_out in variant.effects:
                if isinstance(effect, Pick) and effect.every:
                    for kind, count in taken.items():
                        model.require(Rule.SKILL_EFFECT, count == now.get(kind, 0), when, variant.chosen)
                now = add_dice(model.take_dice(Rule.POOL, now, taken, when), added)
                for color in dict.fromkeys(kind.color for kind in added if not isinstance(effect, Raise | Set)):
                    supply = self.bounds.not_on_boxes[color] - count_dice(now, color) - count_dice(on_boxes, color)
                    model.require(Rule.SUPPLY, supply >= 0, when)
                    if color in ran_out:
                        model.require(Rule.SUPPLY, supply == 0, when, ran_out[color])


def add_skill_uses(model: Builder, bounds: DiceBounds, *, model_supply: bool) -> list[SkillUseVars]:
    """Every use that the plan may make. A skill works once, and each use of a potion takes a token (R34, R44, R46)."""
    position, uses = bounds.position, []
    copies: Counter[UsableSkill] = Counter()
    for offer in bounds.offers:
        copies[offer] += 1
        name = f"{'partner:' * offer.seat}{offer.skill.id}{f'#{copies[offer]}' * offer.potion}"
        uses.append(SkillUseVars(model, bounds, offer, name, model_supply))
    potions = [use for use in uses if use.offer.potion]
    if len(potions) > position.tokens:
        model.require(Rule.SKILL_COST, sum(use.used for use in potions) <= position.tokens)
    if not position.scene.rules.repeat_potions:
        for key in dict.fromkeys(use.offer.key for use in potions):
            model.require(Rule.SKILL_COST, sum(use.used for use in potions if use.offer.key == key) <= 1)
    for first, second in pairwise(potions):
        if first.offer == second.offer:  # There is a second use of a potion only if there is a first.
            model.require_any(Rule.SKILL_COST, first.used, ~second.used)
    return uses
