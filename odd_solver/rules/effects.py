"""The vocabulary of skills and potions. Engines know these effects, and never a card's name."""

from functools import lru_cache
from itertools import chain, permutations, product, starmap
from math import prod
from typing import Annotated, Literal

from msgspec import Meta

from odd_solver.rules.boxes import Amount, Name, respell_box_color
from odd_solver.rules.dice import COLORS, FACES, Color, Dice, Die, die, parse_dice
from odd_solver.tabletop.decoding import Value
from odd_solver.tabletop.names import slugify

MAX_EFFECTS = 6
MAX_VARIANTS = 16
MAX_DRAWN = 8

EncounterKind = Literal["combat", "peril", "boss"]
Face = Annotated[int, Meta(ge=1, le=6)]


class _Effect(Value, frozen=True, tag_field="do", kw_only=True):
    partner: bool = False
    """Whether it acts on the other hero's pool."""

    @property
    def higher_is_never_worse(self) -> bool:
        """Whether, for this effect, a die can do all that a lower die of its colour can. Engines prune by this."""
        return True


class Gain(_Effect, frozen=True, tag="gain"):
    """Take dice from the supply at stated values, in order, as far as it lasts (R7)."""

    dice: str

    def __post_init__(self) -> None:
        if not 0 < len(self.gained) <= MAX_DRAWN or any(each.seat for each in self.gained):
            raise ValueError(f"a gain lists 1 to {MAX_DRAWN} dice; use 'partner = true' to give them away")

    @property
    def gained(self) -> Dice:
        return parse_dice(self.dice)


class Roll(_Effect, frozen=True, tag="roll"):
    """Take dice from the supply and roll them. Each then drops by 1 for every `drop_per_stored` stored dice."""

    colors: Annotated[tuple[Color, ...], Meta(min_length=1, max_length=MAX_DRAWN)]
    drop_per_stored: Amount = 0


class Prevent(_Effect, frozen=True, tag="prevent"):
    """Lower the consequences (R52). `boss_damage`, if given, replaces `damage` against a boss."""

    damage: Amount = 0
    time: Amount = 0
    boss_damage: Amount | None = None


class Pick(_Effect, frozen=True, kw_only=True):
    """An effect on chosen dice: from `least` to `count` (by default any number) of those that match, or `every` one."""

    colors: Annotated[tuple[Color, ...], Meta(min_length=1, max_length=4)] = COLORS
    faces: Annotated[tuple[Face, ...], Meta(min_length=1, max_length=6)] = FACES
    count: Annotated[int, Meta(ge=1, le=100)] | None = None
    least: Annotated[int, Meta(ge=0, le=MAX_DRAWN)] = 0
    every: bool = False
    same_face: bool = False

    def __post_init__(self) -> None:
        if self.every and (self.count is not None or self.same_face):
            raise ValueError("'every' takes all the dice that match, so it cannot go with 'count' or 'same_face'")
        if self.count is not None and self.least > self.count:
            raise ValueError("'least' is more than 'count'")

    @property
    def higher_is_never_worse(self) -> bool:
        """False if raising a die could keep the player from picking it, or force her to pick it."""
        faces = set(self.faces)
        up_to_six = faces == set(range(min(faces), 7))
        return up_to_six and not self.same_face and (faces == set(FACES) or not self.every)

    def matches(self, candidate: Die) -> bool:
        """Whether the effect may pick this die. It goes by physical colour (R11) and never takes a restricted die."""
        return candidate.color in self.colors and candidate.pips in self.faces and not candidate.only

    def result(self, picked: Die) -> Dice:
        """The dice that take the place of one picked die. For a reroll there are none until the die lands."""
        return ()


class Raise(Pick, frozen=True, tag="raise"):
    """Add to each picked die."""

    by: Annotated[int, Meta(ge=1, le=5)] = 1

    def result(self, picked: Die) -> Dice:
        return (picked.showing(picked.pips + self.by),)


class Set(Pick, frozen=True, tag="set"):
    """Turn each picked die to a face."""

    value: Face

    def result(self, picked: Die) -> Dice:
        return (picked.showing(self.value),)


class Convert(Pick, frozen=True, tag="convert"):
    """Return the picked dice, then draw `copies` for each, of `color` and `value`; either defaults to the old die's.

    With a `value`, a short supply gives what is left. Without, the supply must hold every new die.
    """

    color: Color | None = None
    value: Face | None = None
    copies: Annotated[int, Meta(ge=1, le=4)] = 1

    def result(self, picked: Die) -> Dice:
        return (die(self.color or picked.color, self.value or picked.pips, picked.seat),) * self.copies


class Reroll(Pick, frozen=True, tag="reroll"):
    """Roll the picked dice again."""


Effect = Gain | Roll | Prevent | Raise | Set | Convert | Reroll
Variant = tuple[Effect, ...]
"""One way to use a skill: its effects in order, with every `one_of` decided."""


class OneOf(Value, frozen=True, tag_field="do", tag="one_of"):
    """The player picks one list of effects."""

    options: Annotated[tuple[Variant, ...], Meta(min_length=1, max_length=MAX_VARIANTS)]


def rolls_dice(variant: Variant) -> bool:
    """Whether any of these effects rolls a die."""
    return any(isinstance(effect, Roll | Reroll) for effect in variant)


class Cost(Value, frozen=True):
    """A number of strength dice, a number of agility dice, or a total of magic pips (R35). All zero is free."""

    strength: Annotated[int, Meta(ge=0, le=8)] = 0
    agility: Annotated[int, Meta(ge=0, le=8)] = 0
    magic: Annotated[int, Meta(ge=0, le=30)] = 0

    respell_field = staticmethod(respell_box_color)

    def __post_init__(self) -> None:
        if (self.strength > 0) + (self.agility > 0) + (self.magic > 0) > 1:
            raise ValueError("a cost has one colour")

    @property
    def color(self) -> Color | None:
        return "S" if self.strength else "A" if self.agility else "M" if self.magic else None

    @property
    def amount(self) -> int:
        return self.strength + self.agility + self.magic

    def accepts(self, candidate: Die) -> bool:
        """Whether a die can go toward this cost: its own colour or H (R10), and no armor die (R42)."""
        return self.amount > 0 and candidate.color in (self.color, "H") and candidate.only != "armor"

    def met_by(self, dice: Dice) -> bool:
        """Whether these dice pay it. Only magic may be overpaid."""
        enough = sum(each.pips for each in dice) >= self.magic if self.magic else len(dice) == self.amount
        return enough and all(map(self.accepts, dice))

    def __str__(self) -> str:
        if self.magic:
            return f"M dice totalling {self.magic}"
        return f"{self.amount} {self.color} {'die' if self.amount == 1 else 'dice'}" if self.amount else "nothing"


class Named(Value, frozen=True):
    """Anything that a catalog lists."""

    name: Name

    def __post_init__(self) -> None:
        if not self.id:
            raise ValueError("a name needs a letter or a digit")

    @property
    def id(self) -> str:
        return _slugify_cached(self.name)


_slugify_cached = lru_cache(maxsize=1024)(slugify)


class Skill(Named, frozen=True, cache_hash=True):
    """A skill or a potion type: a cost and effects. What works in combat works against a boss too (R98).

    A `basic` skill is one that the talent Veteran offers (R149).
    """

    effects: Annotated[tuple[Effect | OneOf, ...], Meta(max_length=MAX_EFFECTS)] = ()
    cost: Cost = Cost()
    where: Annotated[tuple[EncounterKind, ...], Meta(max_length=3)] = ("combat",)
    basic: bool = False

    def __post_init__(self) -> None:
        super().__post_init__()
        if prod(len(effect.options) for effect in self.effects if isinstance(effect, OneOf)) > MAX_VARIANTS:
            raise ValueError(f"a skill may offer at most {MAX_VARIANTS} combinations of options")
        for variant in self.variants:
            if len(variant) > MAX_EFFECTS:
                raise ValueError(f"a skill has at most {MAX_EFFECTS} effects")
            if any(rolls_dice(variant[:i]) and not isinstance(effect, Roll) for i, effect in enumerate(variant)):
                raise ValueError("only 'roll' may follow a 'roll' or 'reroll', since a skill's dice land together")

    @property
    def variants(self) -> tuple[Variant, ...]:
        """Each way to use the skill, one for each combination of its `one_of` options."""
        return _expand_variants(self.effects)

    @property
    def needs_option(self) -> bool:
        """Whether a step must say which variant it takes, as its dice alone would not show that."""
        invisible = (
            isinstance(effect, Prevent) or (isinstance(effect, Roll) and effect.drop_per_stored)
            for effect in chain(*self.variants)
        )
        hides_queued_dice = any(starmap(_may_queue_like, permutations(self.variants, 2)))
        return hides_queued_dice or (len(self.variants) > 1 and any(invisible))

    def works_in(self, kind: EncounterKind) -> bool:
        return kind in self.where or (kind == "boss" and "combat" in self.where)


def _may_queue_like(variant: Variant, other: Variant) -> bool:
    """Whether a short supply can queue a die of one variant, which no step shows, in a colour that the other rolls."""

    def list_colors(effects: Variant, kind: type[Roll | Reroll]) -> list[Color]:
        return [color for effect in effects if isinstance(effect, kind) for color in effect.colors]

    drawn, rolled_by_other = list_colors(variant, Roll), list_colors(other, Roll) + list_colors(other, Reroll)
    rolled = drawn + list_colors(variant, Reroll)
    return any(rolled.count(color) > 1 and color in rolled_by_other for color in drawn)


@lru_cache(maxsize=1024)
def _expand_variants(effects: tuple[Effect | OneOf, ...]) -> tuple[Variant, ...]:
    choices = [effect.options if isinstance(effect, OneOf) else ((effect,),) for effect in effects]
    return tuple(tuple(chain(*parts)) for parts in product(*choices))
