"""The vocabulary of foe abilities, floor rules and boss abilities."""

from typing import Annotated, Any

from msgspec import Meta, structs

from odd_solver.rules.boxes import Amount, BoxColor
from odd_solver.rules.effects import Face
from odd_solver.tabletop.decoding import Value

Thresholds = Annotated[tuple[Annotated[int, Meta(ge=1, le=100)], ...], Meta(max_length=8)]


class Traits(Value, frozen=True):
    """How a foe, a floor or a boss changes the rules. The defaults change nothing."""

    # On every roll (R67)
    discard_rolled: Annotated[tuple[Face, ...], Meta(max_length=24)] = ()
    time_per_one: Amount = 0
    heroic_drop: Amount = 0

    # While dice are spent
    trade_size: Annotated[int, Meta(ge=2, le=4)] = 2
    time_per_skill: Amount = 0
    armored: Annotated[tuple[BoxColor, ...], Meta(max_length=16)] = ()
    no_heroic_on_skulls: bool = False
    skulls_take_two: bool = False

    # In the consequences. Each threshold that is reached adds 1 damage (R54).
    damage_at_time: Thresholds = ()
    damage_at_damage: Thresholds = ()
    time_if_open: Amount = 0
    armor_guards_loot: bool = False
    open_skulls_heal: bool = False

    # Before the roll (R79)
    entry_damage: Amount = 0
    entry_time: Amount = 0
    drains_item: bool = False

    # Between encounters
    floor_time: Amount = 0
    turn_time: Amount = 0
    explore_time: Amount = 0
    door_limit: Annotated[int, Meta(ge=1, le=4)] = 4

    @property
    def has_roll_effects(self) -> bool:
        """Whether anything happens to a die as it lands (R67)."""
        return bool(self.discard_rolled or self.time_per_one or self.heroic_drop)

    def __or__(self, other: "Traits") -> "Traits":
        """Both at once (R89): amounts and lists add up, and of two limits the harsher holds."""
        if _NO_TRAITS in (self, other):
            return other if self == _NO_TRAITS else self
        merged: dict[str, Any] = {
            name: (mine or theirs) if isinstance(mine, bool) else mine + theirs
            for name, mine, theirs in zip(self.__struct_fields__, *map(structs.astuple, (self, other)), strict=True)
        }
        merged["trade_size"] = max(self.trade_size, other.trade_size)
        merged["door_limit"] = min(self.door_limit, other.door_limit)
        return Traits(**merged)


_NO_TRAITS = Traits()
