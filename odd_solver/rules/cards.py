"""What is printed on the cards: encounters, dungeons, bosses, heroes and levels."""

from typing import Annotated, Literal

from msgspec import Meta

from odd_solver.rules.boxes import Amount, Name, PrintedBox, respell_box_color
from odd_solver.rules.effects import EncounterKind, Named, Skill
from odd_solver.rules.traits import Traits
from odd_solver.tabletop.decoding import Value

FLOORS = 3
HEALING = "healing"
INVISIBILITY = "invisibility"

Boxes = Annotated[tuple[PrintedBox, ...], Meta(max_length=32)]
CardCount = Annotated[int, Meta(ge=0, le=30)]


class Stats(Value, frozen=True):
    """Dice and health, of a hero or of an item."""

    strength: CardCount = 0
    agility: CardCount = 0
    magic: CardCount = 0
    health: CardCount = 0

    respell_field = staticmethod(respell_box_color)

    @property
    def dice(self) -> tuple[int, int, int]:
        """The numbers of S, A and M dice."""
        return self.strength, self.agility, self.magic


class Option(Value, frozen=True):
    """One of the two ways through a peril, and the time that choosing it costs."""

    name: Name
    box: PrintedBox
    time: Amount = 0


class Copy(Value, frozen=True):
    """What sets one copy of an encounter card apart: its item, and its skill or potion type."""

    item: Stats = Stats()
    skill: Name | None = None
    potion: Name | None = None

    def __post_init__(self) -> None:
        if self.skill and self.potion:
            raise ValueError("a card offers a skill or a potion, not both")


class Card(Named, frozen=True, cache_hash=True):
    """An encounter: a combat has `boxes`, a peril has `options`."""

    xp: CardCount = 2
    boxes: Boxes = ()
    options: Annotated[tuple[Option, ...], Meta(max_length=2)] = ()
    ability: Name | None = None
    traits: Traits = Traits()
    copies: Annotated[tuple[Copy, ...], Meta(max_length=8)] = ()

    def __post_init__(self) -> None:
        super().__post_init__()
        if bool(self.boxes) == bool(self.options):
            raise ValueError("a card has either 'boxes' (a combat) or 'options' (a peril)")

    @property
    def kind(self) -> EncounterKind:
        return "peril" if self.options else "combat"


class DeckCard(Value, frozen=True):
    """One physical card of the deck, such as `goblin-1`."""

    id: str
    card: Card
    item: Stats
    skill: Skill | None
    potion: Skill | None


class Floor(Value, frozen=True):
    """What one row of a dungeon card adds (R89)."""

    name: Name
    peril: Boxes = ()
    combat: Boxes = ()
    traits: Traits = Traits()


class Dungeon(Named, frozen=True, cache_hash=True):
    """A dungeon card: its floors from the top, and the name of its boss."""

    floors: Annotated[tuple[Floor, ...], Meta(min_length=1, max_length=FLOORS)]
    boss: Name | None = None
    difficulty: Annotated[int, Meta(ge=1, le=3)] = 1

    def traits(self, floor: int) -> Traits:
        """The rules of floors 1 to `floor` together."""
        merged = Traits()
        for row in self.floors[:floor]:
            merged |= row.traits
        return merged


class Boss(Named, frozen=True, cache_hash=True):
    """A boss, which is beaten once it has taken as many hits as its `health`."""

    health: Annotated[int, Meta(ge=1, le=30)]
    boxes: Annotated[tuple[PrintedBox, ...], Meta(min_length=1, max_length=32)]
    traits: Traits = Traits()


class Guard(Named, frozen=True):
    """A solo hero's skill that softens the consequences. It is optional and needs no step.

    `prevent` lowers the damage (`boss_prevent`, if given, against a boss). With `swap`, a damage of exactly that much
    becomes as much time; with `swap_up_to`, any damage up to that much does, and the rest stays. `halve` halves the
    final damage, rounding up, and bars all other damage prevention (R58). A `passive` guard is free under Fade if
    `Rules.fade_charges_passives` is false.
    """

    where: Annotated[tuple[EncounterKind, ...], Meta(max_length=3)] = ("combat", "boss")
    prevent: Amount = 0
    boss_prevent: Amount | None = None
    swap: Amount = 0
    halve: bool = False
    passive: bool = True
    swap_up_to: Amount = 0

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.swap and self.swap_up_to:
            raise ValueError("a guard has 'swap' or 'swap_up_to', not both")

    def count_swapped(self, damage: int) -> int:
        """How much of the damage that is left after prevention becomes time."""
        return damage if damage == self.swap else min(damage, self.swap_up_to)


class Gamble(Value, frozen=True):
    """One use of a feat that rolls H dice from the supply.

    It costs `time`, rolls `dice` and gives `discard` of them up (R85). If any shows 1, it costs `damage_on_one` and
    `time_on_one`, once (R86). If a kept die is even, `strength_on_even` S dice are rolled as well.
    """

    dice: Annotated[int, Meta(ge=1, le=4)]
    time: Amount = 0
    discard: Annotated[int, Meta(ge=0, le=3)] = 0
    damage_on_one: Amount = 0
    time_on_one: Amount = 0
    strength_on_even: Annotated[int, Meta(ge=0, le=4)] = 0


class Storage(Value, frozen=True):
    """A feat that keeps up to `capacity` dice on the hero card, to roll later (R83).

    Each field says how many H dice an event stores; `on_door` counts for doors worth at least `door_xp`. With
    `leftovers`, dice of any colour that end an encounter in her pool may be stored.
    """

    capacity: Annotated[int, Meta(ge=1, le=6)]
    on_damage: CardCount = 0
    on_explore: CardCount = 0
    on_flee: CardCount = 0
    on_door: CardCount = 0
    door_xp: CardCount = 0
    on_floor: CardCount = 0
    on_level: CardCount = 0
    leftovers: bool = False


class Feat(Value, frozen=True):
    """A heroic feat. None works against a boss (R82)."""

    name: Name
    where: Annotated[tuple[Literal["combat", "peril"], ...], Meta(max_length=2)] = ("combat", "peril")
    gambles: Annotated[tuple[Gamble, ...], Meta(max_length=4)] = ()
    storage: Storage | None = None


class ExplorationSkill(Value, frozen=True):
    """A hero's skill that acts between encounters (R88)."""

    name: Name
    heal_on_descent: CardCount = 0
    doors_on_flee: CardCount = 0


class Side(Value, frozen=True):
    """One face of a hero card. `knack` is the key that card files use for her exploration skill."""

    stats: Stats
    feat: Feat | None = None
    skill: Skill | None = None
    guard: Guard | None = None
    knack: ExplorationSkill | None = None

    def __post_init__(self) -> None:
        if self.stats.health < 1:
            raise ValueError("a hero needs at least 1 health")


class Hero(Named, frozen=True, cache_hash=True):
    """A hero, with the side for one player and the side for two. `extra` marks those outside the base game."""

    solo: Side | None = None
    duo: Side | None = None
    extra: bool = False

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.solo is None and self.duo is None:
            raise ValueError("a hero needs a 'solo' or a 'duo' side")
        if self.duo and self.duo.guard:
            raise ValueError("a 'guard' belongs on the solo side, since partners share their consequences")

    def side(self, players: int) -> Side | None:
        return self.solo if players == 1 else self.duo


class Level(Value, frozen=True):
    """One side of a level card (R133). At the last level `xp` buys a potion token, not a level (R141)."""

    players: int
    level: int
    items: int
    skills: int
    bonus_dice: int
    xp: int
