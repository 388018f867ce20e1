"""A hero's health, inventory and treasure."""

from typing import Annotated, assert_never

from msgspec import Meta
from msgspec.structs import replace

from odd_solver.karak.actions import Heal, Stow, Strike, Take, Unlock, Use
from odd_solver.karak.rules.board import START, Cell, Tile
from odd_solver.karak.rules.components import (
    DRAGON_POINTS,
    FULL_BAG,
    MAX_HEALTH,
    SLOT_OF,
    SLOTS,
    Hero,
    Item,
    Loot,
    Slot,
    remove_one,
)
from odd_solver.karak.rules.fighter import Fighter, Result, count_health_lost
from odd_solver.tabletop.decoding import Value

_MAX_COUNT = len(FULL_BAG)


class Player(Value, frozen=True):
    """One `hero`, who stands on the cell `at` and carries `items`. At a `health` of 0 the hero has fainted.

    A `cursed` hero has no abilities. `treasures` counts opened chests and treasures won from the Fallen, and `ruby`
    says that the hero has the dragon's treasure. In the expert variant, `stored` names the slot that each of the
    `treasures` fills.
    """

    hero: Hero
    at: Cell = START
    health: Annotated[int, Meta(ge=0, le=MAX_HEALTH)] = MAX_HEALTH
    items: Annotated[tuple[Item, ...], Meta(max_length=_MAX_COUNT)] = ()
    cursed: bool = False
    treasures: Annotated[int, Meta(ge=0, le=_MAX_COUNT)] = 0
    stored: Annotated[tuple[Slot, ...], Meta(max_length=_MAX_COUNT)] = ()
    ruby: bool = False

    @property
    def power(self) -> Hero | None:
        """The hero whose abilities this player has, or None under the curse."""
        return None if self.cursed else self.hero

    @property
    def sneaks(self) -> bool:
        return self.power == "thief"

    @property
    def walks_through_walls(self) -> bool:
        return self.power == "wizard"

    @property
    def swaps(self) -> bool:
        return self.power == "warlock"

    @property
    def revives(self) -> bool:
        return self.power == "warrior"

    @property
    def draws(self) -> int:
        """How many tokens the hero draws for a new room, if the bag has that many."""
        return 2 if self.power == "oracle" else 1

    @property
    def points(self) -> float:
        return self.treasures + DRAGON_POINTS * self.ruby

    @property
    def needs_healing(self) -> bool:
        return self.health < MAX_HEALTH or self.cursed

    @property
    def has_full_hoard(self) -> bool:
        """Whether treasure fills every slot, which wins the expert variant."""
        return len(self.stored) == sum(SLOTS.values())

    def wins_by_dragon(self, best_rival_points: float) -> bool:
        """Return whether the dragon's treasure would put the hero ahead of all her rivals."""
        return self.treasures + DRAGON_POINTS > best_rival_points

    def fighter(self, first_step: bool = False) -> Fighter:
        """Return what the hero brings to a fight. `first_step` says that the turn's first step began it."""
        return Fighter.from_items(self.power, self.items, first_step)

    def held(self, slot: Slot) -> list[Item]:
        """Return the items in the slots of one kind."""
        return [item for item in self.items if SLOT_OF[item] == slot]

    def free(self, slot: Slot) -> int:
        """Return how many slots of a kind are empty."""
        return SLOTS[slot] - self.stored.count(slot) - len(self.held(slot))

    def healed(self) -> "Player":
        """Return the hero at full health and without the curse."""
        return replace(self, health=MAX_HEALTH, cursed=False)

    def spending(self, item: Item) -> "Player":
        """Return the hero without one copy of an item."""
        return replace(self, items=remove_one(self.items, item))

    def after_strike(self, result: Result, strike: Strike) -> "Player":
        """Return the hero after paying the health and the bolts that a fight cost."""
        items = self.items
        for _ in range(self.fighter().count_spent_bolts(strike)):
            items = remove_one(items, "magic_bolt")
        return replace(self, items=items, health=max(0, self.health - count_health_lost(result, strike)))

    def stowings(self, loot: Loot, expert: bool) -> list[Stow]:
        """Return the ways to fit this loot into the inventory."""
        if loot == "dragon_treasure" or (loot == "treasure" and not expert):
            return [Stow()]
        if loot == "treasure":
            return [Stow(slot, leave) for slot in SLOTS for leave in self._list_drops(slot)]
        leaves = self._list_drops(SLOT_OF[loot])
        return [Stow()] if None in leaves else [Stow(leave=leave) for leave in dict.fromkeys([*leaves, loot])]

    def _list_drops(self, slot: Slot) -> list[Item | None]:
        """Return the items that could be dropped to free a slot of this kind, or `[None]` if one is free."""
        return [None] if self.free(slot) else list(dict.fromkeys(self.held(slot)))

    def gaining(self, loot: Loot, slot: Slot | None = None, leave: Item | None = None) -> "Player":
        """Return the hero with new loot. `slot` and `leave` are those of one of the `stowings`."""
        if loot == "dragon_treasure":
            return replace(self, ruby=True)
        if loot == "treasure":
            richer = replace(self, treasures=self.treasures + 1, stored=(*self.stored, slot) if slot else self.stored)
        else:
            richer = replace(self, items=tuple(sorted((*self.items, loot))))
        return richer.spending(leave) if leave else richer

    def uses(self, tile: Tile, expert: bool) -> list[Use]:
        """Return the ways to use a tile: healing, unlocking its chest or picking up an item."""
        found: list[Use] = [Heal()] if tile.heals and self.needs_healing else []
        if tile.token == "chest" and "key" in self.items:
            found += [Unlock(way.slot, way.leave) for way in self.spending("key").stowings("treasure", expert)]
        for item in dict.fromkeys(tile.items):
            found += [Take(item, way.leave) for way in self.stowings(item, expert) if way.leave != item]
        return found

    def using(self, use: Use) -> "Player":
        """Return the hero after one of the actions that `uses` lists."""
        match use:
            case Take(item, leave):
                return self.gaining(item, leave=leave)
            case Unlock(slot, leave):
                return self.spending("key").gaining("treasure", slot, leave)
            case Heal():
                return self.healed()
        assert_never(use)
