"""What a position gives the model to work with, and which rules can matter in it."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence

from odd_solver.rules.dice import COLORS, FACES, Color, Die, die, in_order
from odd_solver.rules.effects import Convert, Gain, Pick, Variant
from odd_solver.rules.position import Position
from odd_solver.rules.scene import UsableSkill


class Stock:
    """The dice that a plan could ever hold, if it makes no use of a skill or potion but those of `uses`."""

    def __init__(self, position: Position, uses: Sequence[UsableSkill]) -> None:
        self.position, self.uses = position, uses
        self.pool = Counter(position.pool)
        self.trade_size = position.scene.encounter.traits.trade_size
        self.seats = range(position.scene.seats if uses or any(each.seat for each in self.pool) else 1)

        in_pool = Counter(each.color for each in position.pool)
        self.room = {color: position.in_supply(color) + in_pool[color] for color in COLORS}
        """The dice of each colour that are in the pool or the supply."""

        effects = [effect for offer in uses for _, variant in offer.variants for effect in variant]
        self.shelters = any(isinstance(effect, Pick) and effect.every for effect in effects)
        """Whether placing a die early can save it from an effect (R23)."""
        self.higher_is_better = not any(isinstance(effect, Pick) and _minds_faces(effect) for effect in effects)
        """Whether a die can do all that a lower one can."""

        self.untraded, self.at_once = self._limits()
        """Of each kind, the most dice that can come from the pool and effects, and the most that the pool can hold."""

    def _limits(self) -> tuple[dict[Die, int], dict[Die, int]]:
        """Add what the effects make of the dice known so far, until no new kind turns up."""
        untraded = self.pool
        at_once = self._with_trades(untraded)
        while True:
            untraded = self.pool.copy()
            for offer in self.uses:
                untraded.update(self._yield(offer, at_once))
            known, at_once = at_once, self._with_trades(untraded)
            if known.keys() == at_once.keys():
                return {kind: untraded[kind] for kind in in_order(untraded)}, at_once

    def _with_trades(self, untraded: Counter[Die]) -> dict[Die, int]:
        most = untraded.copy()
        for kind, count in untraded.items():
            if self.tradable(kind):
                most.update({die("H", kind.pips, seat): count for seat in self.seats})
        return {kind: min(most[kind], self.room[kind.color]) for kind in in_order(most)}

    def _yield(self, offer: UsableSkill, kinds: Iterable[Die]) -> Counter[Die]:
        """The most dice of each kind that one use can make."""
        most: Counter[Die] = Counter()
        for _, variant in offer.variants:
            made: Counter[Die] = Counter()
            for effect in variant:
                seat = offer.seat ^ effect.partner
                if isinstance(effect, Gain):
                    made.update(each.held_by(seat) for each in effect.gained)
                elif isinstance(effect, Pick):
                    results = {effect.result(kind) for kind in self.worth_picking(effect, seat, kinds)}
                    for new in results:
                        made[new[0]] += len(new) * (effect.count or sum(self.room.values()))
            most |= made
        return most

    def worth_picking(self, effect: Pick, seat: int, kinds: Iterable[Die]) -> Iterator[Die]:
        """The kinds that an effect may pick, less those that it is free to leave and could not improve."""
        free = not (effect.every or effect.least or isinstance(effect, Convert))
        for kind in kinds:
            if kind.seat == seat and effect.matches(kind):
                rise = effect.result(kind)[0].pips - kind.pips
                if not free or rise > 0 or (rise < 0 and not self.higher_is_better):
                    yield kind

    def tradable(self, kind: Die) -> bool:
        """Whether a die is worth trading. An H die is, but only to lower it or to hand it over (R13, R42, R114)."""
        return not kind.only and (kind.color != "H" or len(self.seats) > 1 or not self.higher_is_better)

    def can_run_out(self, color: Color) -> bool:
        """Whether an effect could find the supply of a colour empty."""
        drawn = sum(max(_draws(variant, color) for _, variant in offer.variants) for offer in self.uses)
        return color == "H" or drawn > self.position.in_supply(color)


def _minds_faces(effect: Pick) -> bool:
    return effect.same_face or set(effect.faces) != set(FACES)


def _draws(variant: Variant, color: Color) -> float:
    """The most dice of a colour that the effects take from the supply."""
    gains = sum(each.color == color for effect in variant if isinstance(effect, Gain) for each in effect.gained)
    converts = (effect for effect in variant if isinstance(effect, Convert) and effect.color in (None, color))
    return gains + sum(effect.copies * (effect.count or float("inf")) for effect in converts)
