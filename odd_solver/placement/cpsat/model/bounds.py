"""Which dice can turn up in a position and how many, which gives the model its variables and their ranges."""

from collections import Counter
from collections.abc import Iterable, Sequence
from typing import assert_never

from odd_solver.rules.dice import COLORS, Color, Die, die, in_order
from odd_solver.rules.effects import Convert, Effect, Gain, Pick, Prevent, Raise, Reroll, Roll, Set
from odd_solver.rules.position import Position
from odd_solver.rules.scene import UsableSkill


class DiceBounds:
    """The dice that a plan could ever hold, if it uses no skill or potion but those of `offers`.

    Attributes:
        offers: Each skill and potion, once for every time that it can be used.
        not_on_boxes: For each colour, the number of dice that start in the pool or in the supply.
        max_untraded: For each kind, the most dice that can come from the pool and from effects.
        max_in_pool: For each kind, the most dice that the pool can hold at once.
        early_placement_matters: Whether an effect takes every die that it can, so that a box keeps a die from it (R23).
    """

    allows_idle_trades = True
    """Whether the model includes the trades that gain nothing, and only add to the number of trades."""

    def __init__(self, position: Position, offers: Sequence[UsableSkill]) -> None:
        self.position, self.offers = position, offers
        self.pool = Counter(position.pool)
        self.trade_size = position.scene.encounter.traits.trade_size
        self.seats = range(position.scene.seats if offers or any(each.seat for each in self.pool) else 1)
        in_pool = Counter(each.color for each in position.pool)
        self.not_on_boxes = {color: position.in_supply(color) + in_pool[color] for color in COLORS}
        self.early_placement_matters = any(isinstance(each, Pick) and each.every for each in list_effects(offers))
        self.max_untraded, self.max_in_pool = self._compute_limits()
        self.max_trades = sum(self.max_untraded.values()) // (self.trade_size - 1)

    def _compute_limits(self) -> tuple[dict[Die, int], dict[Die, int]]:
        """Add what the effects can make of the dice known so far, until no new kind turns up."""
        in_pool = self._add_traded_dice(self.pool)
        while True:
            untraded = self.pool.copy()
            for offer in self.offers:
                most: Counter[Die] = Counter()
                for _, variant in offer.variants:
                    most |= sum((self._count_new_dice(each, offer, in_pool) for each in variant), Counter[Die]())
                untraded.update(most)
            known, in_pool = in_pool, self._add_traded_dice(untraded) if self.offers else in_pool
            if known.keys() == in_pool.keys():
                return {kind: untraded[kind] for kind in in_order(untraded)}, in_pool

    def _add_traded_dice(self, untraded: Counter[Die]) -> dict[Die, int]:
        most = untraded.copy()
        for kind, count in untraded.items():
            for seat in self.seats if self.can_trade(kind) else ():
                most[die("H", kind.pips, seat)] += count
        return {kind: min(most[kind], self.not_on_boxes[kind.color]) for kind in in_order(most)}

    def _count_new_dice(self, effect: Effect, offer: UsableSkill, kinds: Iterable[Die]) -> Counter[Die]:
        """The most dice of each kind that an effect can put into a pool that holds these kinds."""
        seat = offer.seat ^ effect.partner
        match effect:
            case Gain():
                return Counter(each.held_by(seat) for each in effect.gained)
            case Raise() | Set() | Convert():
                results = {effect.result(kind) for kind in self.list_pickable(effect, seat, kinds)}
                picks = effect.count or sum(self.not_on_boxes.values())
                return Counter({new[0]: len(new) * picks for new in results})
            case Prevent():
                return Counter()
            case Roll() | Reroll():
                raise AssertionError("a position without chance offers nothing that rolls")
            case _:
                assert_never(effect)

    def list_pickable(self, effect: Pick, seat: int, kinds: Iterable[Die]) -> list[Die]:
        """Those of the kinds that an effect may pick from a hero's pool."""
        return [kind for kind in kinds if kind.seat == seat and effect.matches(kind)]

    def can_trade(self, kind: Die) -> bool:
        """Whether a die may be traded: any but the two restricted ones (R13, R42)."""
        return not kind.only

    def can_run_out(self, color: Color) -> bool:
        """Whether an effect could find the supply of a colour empty."""
        made = sum(count - self.pool[kind] for kind, count in self.max_untraded.items() if kind.color == color)
        return color == "H" or made > self.position.in_supply(color)

    def needs_second_round_of_trades(self, *, has_skull_boxes: bool) -> bool:
        """Whether a plan may have to make one trade just to free the H die that another trade needs (R13).

        That takes a supply with no H die left. Even then, a lone hero who trades dice in pairs can do the same with a
        discard, unless a skull box is waiting for the die.
        """
        heroic = sum(count for kind, count in self.max_untraded.items() if kind.color == "H")
        most_held = heroic + (sum(self.max_untraded.values()) - heroic) // self.trade_size * bool(self.offers)
        return most_held >= self.not_on_boxes["H"] and (has_skull_boxes or len(self.seats) > 1 or self.trade_size > 2)


def list_effects(offers: Iterable[UsableSkill]) -> list[Effect]:
    """Every effect of every variant of these skills and potions."""
    return [effect for offer in offers for _, variant in offer.variants for effect in variant]
