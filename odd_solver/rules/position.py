"""An encounter at any point between the roll and the consequences."""

from collections.abc import Iterable
from itertools import chain, repeat
from operator import attrgetter
from typing import Annotated, NamedTuple, Self

from msgspec import Meta, structs

from odd_solver.rules.boxes import MAX_BOXES, Box
from odd_solver.rules.dice import COLOR_NAMES, COLORS, MAX_DICE, Color, Dice, Die, in_order, respell_dice
from odd_solver.rules.effects import rolls_dice
from odd_solver.rules.scene import Scene, UsableSkill
from odd_solver.tabletop.decoding import Value
from odd_solver.tabletop.errors import Impossible
from odd_solver.tabletop.shorthands import spelled_by

_COLOR = attrgetter("color")

Tally = Annotated[int, Meta(ge=0, le=10_000)]
SomeDice = Annotated[Dice, Meta(max_length=4 * MAX_DICE), spelled_by(respell_dice)]


class PendingDie(NamedTuple):
    """A die that is being rolled: whose it is, its colour, and how far its skill lowers it once it has landed."""

    seat: Annotated[int, Meta(ge=0, le=1)]
    color: Color
    drop: Tally = 0

    def __str__(self) -> str:
        return "p" * self.seat + self.color


PendingDice = Annotated[tuple[PendingDie, ...], Meta(max_length=4 * MAX_DICE)]


class Progress(Value, frozen=True):
    """All that changes during an encounter.

    `placed` holds the dice on each box, and `fed` the skull boxes that have already lost their first die (R109).
    `used` lists the skills and potions that are used up, by `UsableSkill.key`. `rolling` are dice whose faces are still
    to be told; `queued` are those that the same skill will draw after them if a discard refills the supply.
    `partner_tokens` are those of `spent_tokens` that the partner drank. They are counted only if
    `Scene.tracks_drinker`.
    """

    pool: SomeDice = ()
    placed: Annotated[tuple[SomeDice, ...], Meta(max_length=MAX_BOXES)] = ()
    fed: Annotated[tuple[Tally, ...], Meta(max_length=MAX_BOXES)] = ()
    used: Annotated[tuple[str, ...], Meta(max_length=200)] = ()
    prevented_damage: Tally = 0
    prevented_time: Tally = 0
    spent_time: Tally = 0
    spent_tokens: Tally = 0
    rolling: PendingDice = ()
    queued: PendingDice = ()
    partner_tokens: Tally = 0


class Position(Progress, frozen=True, kw_only=True):
    """A scene and the progress made in it. `odd_solver.position` builds one from names."""

    scene: Scene

    @classmethod
    def start(cls, scene: Scene, roll: Iterable[Die] = (), pool: Iterable[Die] = ()) -> Self:
        """The position once the opening `roll` has met the roll effects and joined the settled `pool`."""
        settled = cls(
            in_order(pool), ((),) * len(scene.encounter.boxes), prevented_time=scene.prevented_time, scene=scene
        )
        return settled.with_roll(roll) if roll else settled

    @classmethod
    def at(cls, scene: Scene, progress: Progress) -> Self:
        """The position that `progress` was taken from."""
        return cls(*structs.astuple(progress)[: len(Progress.__struct_fields__)], scene=scene)

    @property
    def progress(self) -> Progress:
        """The position without its scene."""
        return Progress(*structs.astuple(self)[:-1])

    def with_roll(self, roll: Iterable[Die]) -> Self:
        """The position with more dice of the opening roll."""
        if not self.scene.encounter.traits.has_roll_effects:
            return structs.replace(self, pool=in_order((*self.pool, *roll)))
        return self.landed(zip(roll, repeat(0)), opening=True)

    def landed(self, rolled: Iterable[tuple[Die, int]], *, opening: bool) -> Self:
        """The position after dice land. Each comes with how far its skill then lowers it."""
        pool, spent, landing = list(self.pool), self.spent_time, self.scene.apply_roll_effects
        for each, drop in rolled:
            pips, time = (each.pips, 0) if each.only else landing(each.color, each.pips, opening=opening)
            spent += time
            if pips:
                pool.append(each if pips - drop == each.pips else each.showing(pips - drop))
        return structs.replace(self, pool=in_order(pool), spent_time=spent)

    def without_chance(self) -> Self:
        """The position without the effects that roll dice."""
        return structs.replace(self, scene=structs.replace(self.scene, chance=False))

    @property
    def boxes(self) -> tuple[Box, ...]:
        """The boxes in play: those of the card or boss, and then those of each floor."""
        return self.scene.encounter.boxes

    @property
    def tokens(self) -> int:
        """The potion tokens left."""
        return self.scene.tokens - self.spent_tokens

    @property
    def offers(self) -> tuple[UsableSkill, ...]:
        """The skills and potions that can still be used, if paid for."""
        tokens, used = self.tokens, self.used
        return tuple(o for o in self.scene.offers if (tokens > 0 or not o.potion) and not (used and o.key in used))

    @property
    def has_chance(self) -> bool:
        """Whether dice are being rolled, or a skill or potion that can still be used would roll some."""
        return bool(self.rolling) or any(rolls_dice(variant) for offer in self.offers for _, variant in offer.variants)

    def shortfall(self, box: int) -> int:
        """The pips that a box still needs: 0 once it is covered."""
        lacking = self.scene.encounter.boxes[box].value
        for each in self.placed[box]:
            lacking -= each.pips
        return lacking if lacking > 0 else 0

    @property
    def covered(self) -> tuple[bool, ...]:
        """Whether each box is covered."""
        return tuple([bool(dice) and not self.shortfall(box) for box, dice in enumerate(self.placed)])

    def _list_colors_in_use(self) -> list[Color]:
        """The colour of each die that is not in the supply (R2, R6)."""
        return list(map(_COLOR, chain(self.pool, *self.placed, self.rolling)))

    def in_supply(self, color: Color) -> int:
        """The dice of a colour that can be drawn now."""
        return self.scene.supply[COLORS.index(color)] - self._list_colors_in_use().count(color)

    def check_supply(self) -> None:
        """Refuse more dice of a colour than there are."""
        out = self._list_colors_in_use()
        for color, total in zip(COLORS, self.scene.supply, strict=True):
            if (count := out.count(color)) > total:
                name = f"{color} ({COLOR_NAMES[color]})"
                raise Impossible(
                    f"the position has {count} {name} dice, but the supply holds only {total}", field="roll", rule="R1"
                )

    def __str__(self) -> str:
        from odd_solver.rules.display.text import format_position

        return format_position(self)

    def _repr_svg_(self) -> str:
        from odd_solver.rules.display.pictures import position_svg

        return position_svg(self)
