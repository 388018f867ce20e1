"""Skills and potions: their costs and their effects (R7, R34 to R46)."""

from collections.abc import Mapping, Sequence
from itertools import pairwise
from typing import NamedTuple

from ortools.sat.python.cp_model import CpModel, IntVar

from odd_solver.placement.cpsat.counts import (
    Count,
    Counts,
    Reader,
    fewest,
    flag,
    listed,
    number,
    pips,
    plus,
    some,
    take,
    unknown,
)
from odd_solver.placement.cpsat.moves import Cast
from odd_solver.placement.cpsat.stock import Stock
from odd_solver.rules.dice import Color, Die
from odd_solver.rules.effects import Convert, Effect, Gain, Pick, Prevent
from odd_solver.rules.scene import UsableSkill


class Change(NamedTuple):
    """What one effect does to the pool. `short` flags each colour of which the supply gave less than it asked for."""

    effect: Effect
    taken: Counts
    added: Counts
    short: Mapping[Color, IntVar]


class Way(NamedTuple):
    """One variant of a skill, and whether it is the `chosen` one."""

    number: int
    chosen: IntVar
    changes: Sequence[Change]


class Usage:
    """One use of a skill or potion, which the plan makes if it is `active`.

    Unless `scarce`, each effect gets all the dice that it asks for, whatever the supply holds.
    """

    def __init__(self, model: CpModel, stock: Stock, offer: UsableSkill, *, scarce: bool) -> None:
        self.model, self.stock, self.offer, self.scarce = model, stock, offer, scarce
        self.active = flag(model)
        self.pay = self._payment()
        self.ways = []
        for variant, effects in offer.variants:
            chosen = flag(model) if len(offer.variants) > 1 else self.active
            self.ways.append(Way(variant, chosen, [self._change(effect, chosen) for effect in effects]))
        if len(self.ways) > 1:
            model.add(sum(way.chosen for way in self.ways) == self.active)
        changes = [change for way in self.ways for change in way.changes]
        self.picked = plus(*(change.taken for change in changes))
        self.taken = plus(self.pay, self.picked)
        self.added = plus(*(change.added for change in changes))

    def _payment(self) -> Counts:
        cost, at_once = self.offer.skill.cost, self.stock.at_once
        kinds = [kind for kind in at_once if kind.seat == self.offer.seat and cost.accepts(kind)]
        if not cost.magic:
            pay = some(self.model, {kind: min(at_once[kind], cost.amount) for kind in kinds})
            self.model.add(number(pay) == cost.amount * self.active)
            return pay
        pay = some(self.model, {kind: min(at_once[kind], fewest(cost.magic, [kind])) for kind in kinds})
        self.model.add(pips(pay, cost.magic) >= cost.magic * self.active)
        self.model.add(pips(pay, cost.magic) <= (cost.magic + min(5, cost.magic - 1)) * self.active)
        return pay

    def _change(self, effect: Effect, chosen: IntVar) -> Change:
        seat = self.offer.seat ^ effect.partner
        if isinstance(effect, Gain):
            return self._drawn(effect, {}, [(each.held_by(seat), chosen) for each in effect.gained])
        if not isinstance(effect, Pick):
            return Change(effect, {}, {}, {})
        picked = self._picked(effect, seat, chosen)
        made = plus(*({new: count} for kind, count in picked.items() for new in effect.result(kind)))
        if isinstance(effect, Convert) and effect.value is not None:
            return self._drawn(effect, picked, list(made.items()))
        return Change(effect, picked, made, {})

    def _picked(self, effect: Pick, seat: int, chosen: IntVar) -> Counts:
        model, at_once = self.model, self.stock.at_once
        kinds = self.stock.worth_picking(effect, seat, at_once)
        limits = {kind: min(at_once[kind], effect.count or at_once[kind]) for kind in kinds}
        picked = some(model, limits)
        if effect.least:
            model.add(number(picked) >= effect.least * chosen)
        if effect.count:
            model.add(number(picked) <= effect.count * chosen)
        allowed = {kind.pips: chosen for kind in picked}
        if effect.same_face:
            allowed = {face: flag(model) for face in allowed}
            model.add(sum(allowed.values()) <= chosen)
        for kind, count in picked.items():
            model.add(count <= limits[kind] * allowed[kind.pips])
        return picked

    def _drawn(self, effect: Effect, taken: Counts, wanted: Sequence[tuple[Die, Count]]) -> Change:
        """An effect that draws dice in order, for as long as the supply has their colour (R7)."""
        model = self.model
        added: list[Counts] = []
        short: dict[Color, IntVar] = {}
        for kind, count in wanted:
            if not (self.scarce and self.stock.can_run_out(kind.color)):
                added.append({kind: count})
                continue
            got, lacking = unknown(model, self.stock.room[kind.color]), flag(model)
            model.add(got <= count)
            model.add(got == count).only_enforce_if(~lacking)
            model.add(got < count).only_enforce_if(lacking)
            if kind.color in short:
                model.add(got == 0).only_enforce_if(short[kind.color])
            short[kind.color] = lacking
            added.append({kind: got})
        return Change(effect, taken, plus(*added), short)

    def finds_its_dice(self, pool: Counts, *when: IntVar) -> None:
        """The pool holds the payment, and then the dice that each effect picks (R7, R38)."""
        paid = take(self.model, pool, self.pay, *when)
        for way in self.ways:
            now = paid
            for change in way.changes:
                now = plus(take(self.model, now, change.taken, *when), change.added)

    def is_played_on(self, pool: Counts, boxed: Counts, when: IntVar) -> None:
        """If `when` is set, the use happens with just this pool, and with these dice newly on boxes."""
        model = self.model
        paid = take(model, pool, self.pay, when)
        for way in self.ways:
            now = paid
            for effect, taken, added, short in way.changes:
                if isinstance(effect, Pick) and effect.every:
                    for kind, count in taken.items():
                        model.add(count == now.get(kind, 0)).only_enforce_if(when, way.chosen)
                now = plus(take(model, now, taken, when), added)
                for color in dict.fromkeys(kind.color for kind in added if isinstance(effect, Gain | Convert)):
                    supply = self.stock.room[color] - number(now, color) - number(boxed, color)
                    model.add(supply >= 0).only_enforce_if(when)
                    if color in short:
                        model.add(supply == 0).only_enforce_if(when, short[color])

    def prevents(self) -> list[tuple[int, int, IntVar]]:
        """The damage and the time that each effect prevents, and whether it takes place."""
        prevented_by = self.stock.position.scene.prevented_by
        effects = ((change.effect, way.chosen) for way in self.ways for change in way.changes)
        return [(*prevented_by(effect), chosen) for effect, chosen in effects if isinstance(effect, Prevent)]

    def cast(self, read: Reader) -> Cast:
        """The use in a solution where it is active."""
        way = next(way for way in self.ways if read(way.chosen))
        picks = tuple(listed(change.taken, read) for change in way.changes)
        return Cast(self.offer, way.number, listed(self.pay, read), picks, listed(self.added, read))


def usages(model: CpModel, stock: Stock, *, scarce: bool) -> list[Usage]:
    """Every use that the plan may make. A skill works once, and each potion takes a token (R34, R44, R46)."""
    position = stock.position
    found = [Usage(model, stock, offer, scarce=scarce) for offer in stock.uses]
    potions = [usage for usage in found if usage.offer.potion]
    if len(potions) > position.tokens:
        model.add(sum(usage.active for usage in potions) <= position.tokens)
    if not position.scene.rules.repeat_potions:
        for key in dict.fromkeys(usage.offer.key for usage in potions):
            model.add_at_most_one(usage.active for usage in potions if usage.offer.key == key)
    for first, again in pairwise(potions):
        if first.offer == again.offer:
            model.add_implication(again.active, first.active)
    return found
