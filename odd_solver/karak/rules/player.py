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
    without,
)
from odd_solver.karak.rules.fighter import Fighter, Result, health_cost
from odd_solver.tabletop.decoding import Value

_MOST = len(FULL_BAG)


class Player(Value, frozen=True):
    """One hero, who has fainted if `health` is 0.

    `treasures` counts chests and the treasures of the Fallen, and `ruby` is the dragon's. In the expert variant,
    `stored` names the slot that each of the `treasures` blocks.
    """

    hero: Hero
    at: Cell = START
    health: Annotated[int, Meta(ge=0, le=MAX_HEALTH)] = MAX_HEALTH
    items: Annotated[tuple[Item, ...], Meta(max_length=_MOST)] = ()
    cursed: bool = False
    treasures: Annotated[int, Meta(ge=0, le=_MOST)] = 0
    stored: Annotated[tuple[Slot, ...], Meta(max_length=_MOST)] = ()
    ruby: bool = False

    @property
    def power(self) -> Hero | None:
        """The hero whose abilities this player has: none under the curse."""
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
        """How many tokens the hero draws for a new room, bag permitting."""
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

    def fighter(self, first_step: bool = False) -> Fighter:
        return Fighter.armed(self.power, self.items, first_step)

    def held(self, slot: Slot) -> list[Item]:
        return [item for item in self.items if SLOT_OF[item] == slot]

    def free(self, slot: Slot) -> int:
        """How many slots of a kind are empty."""
        return SLOTS[slot] - self.stored.count(slot) - len(self.held(slot))

    def healed(self) -> "Player":
        return replace(self, health=MAX_HEALTH, cursed=False)

    def spending(self, item: Item) -> "Player":
        return replace(self, items=without(self.items, item))

    def after_strike(self, result: Result, strike: Strike) -> "Player":
        """The hero once a fight's health and bolts are paid."""
        items = self.items
        for _ in range(self.fighter().bolts_spent(strike)):
            items = without(items, "magic_bolt")
        return replace(self, items=items, health=max(0, self.health - health_cost(result, strike)))

    def stowings(self, loot: Loot, expert: bool) -> list[Stow]:
        """The ways to make room for loot."""
        if loot == "dragon_treasure" or (loot == "treasure" and not expert):
            return [Stow()]
        if loot == "treasure":
            return [Stow(slot, leave) for slot in SLOTS for leave in self._pushed_out(slot)]
        leaves = self._pushed_out(SLOT_OF[loot])
        return [Stow()] if None in leaves else [Stow(leave=leave) for leave in dict.fromkeys([*leaves, loot])]

    def _pushed_out(self, slot: Slot) -> list[Item | None]:
        return [None] if self.free(slot) else list(dict.fromkeys(self.held(slot)))

    def gaining(self, loot: Loot, slot: Slot | None = None, leave: Item | None = None) -> "Player":
        """The hero with loot, stowed in one of the ways that `stowings` lists."""
        if loot == "dragon_treasure":
            return replace(self, ruby=True)
        if loot == "treasure":
            richer = replace(self, treasures=self.treasures + 1, stored=(*self.stored, slot) if slot else self.stored)
        else:
            richer = replace(self, items=tuple(sorted((*self.items, loot))))
        return richer.spending(leave) if leave else richer

    def uses(self, tile: Tile, expert: bool) -> list[Use]:
        """What the hero can do on a tile that costs no step and ends the turn."""
        found: list[Use] = [Heal()] if tile.heals and self.needs_healing else []
        if tile.token == "chest" and "key" in self.items:
            found += [Unlock(way.slot, way.leave) for way in self.spending("key").stowings("treasure", expert)]
        for item in dict.fromkeys(tile.items):
            found += [Take(item, way.leave) for way in self.stowings(item, expert) if way.leave != item]
        return found

    def using(self, use: Use) -> "Player":
        """The hero after one of `uses`."""
        match use:
            case Take(item, leave):
                return self.gaining(item, leave=leave)
            case Unlock(slot, leave):
                return self.spending("key").gaining("treasure", slot, leave)
            case Heal():
                return self.healed()
        assert_never(use)
