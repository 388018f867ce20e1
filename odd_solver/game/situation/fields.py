"""The fields in which a player describes her table. `docs/guide/whole-game.md` explains each."""

from collections.abc import Mapping, Sequence
from typing import Annotated, Any, Literal, TypedDict

from msgspec import Meta

from odd_solver.game.party import CardId, Stored
from odd_solver.game.table import LAST_LEVEL, USUAL_RULES, Count
from odd_solver.rules.card_file import Cards
from odd_solver.rules.cards import FLOORS
from odd_solver.rules.damage import TIME_PER_STAIRS_DAMAGE
from odd_solver.rules.dice_counts import CountsText
from odd_solver.rules.hero_setup import DiceText
from odd_solver.rules.rulings import Rules
from odd_solver.tabletop.decoding import Value

Moment = Literal["turn", "door", "roll", "loot", "stairs"]
Names = Annotated[tuple[CardId, ...], Meta(max_length=40)]
Health = Annotated[int, Meta(ge=1, le=30)]


class HeroSituation(Value, frozen=True, kw_only=True):
    """What is said of one hero. None means that nothing was said, so that it has to be assumed.

    `dice` counts her dice with those of her items, and `health` is what she has left. `stored` are the dice on her
    card, as a number of H dice or as a list of colours. `roll` holds her dice as they landed.
    """

    hero: CardId | None = None
    dice: CountsText | None = None
    health: Health | None = None
    max_health: Health | None = None
    items: Names | None = None
    skills: Names | None = None
    talents: Names = ()
    stored: Annotated[int, Meta(ge=0, le=30)] | Stored | None = None
    roll: DiceText | None = None


class Situation(HeroSituation, frozen=True, kw_only=True):
    """What is said of the first hero and of the table. Only `hero` and `dungeon` are required.

    `doors` are the cards of the open doors other than `card`, and `open_doors` counts them all. `xp` is a number, or
    the cards. `at` is the moment of the question: by default `roll` with a roll, `door` with a card, and else `turn`.
    """

    dungeon: CardId | None = None
    partner: CardId | HeroSituation | None = None
    floor: Annotated[int, Meta(ge=1, le=FLOORS)] | None = None
    level: Annotated[int, Meta(ge=1, le=LAST_LEVEL)] | None = None
    xp: Annotated[int, Meta(ge=0, le=100)] | Names | None = None
    tokens: Annotated[int, Meta(ge=0, le=100)] | None = None
    potions: Names | None = None
    deck: Count | None = None
    stairs: Annotated[int, Meta(ge=0, lt=TIME_PER_STAIRS_DAMAGE)] | None = None
    closed: Count | None = None
    doors: Names | None = None
    open_doors: Count | None = None
    card: CardId | None = None
    option: Annotated[int, Meta(ge=0, le=1)] | CardId | None = None
    boss_damage: Count | None = None
    at: Moment | None = None
    rules: Rules = USUAL_RULES
    cards: Cards | None = None


class SituationFields(TypedDict, total=False):
    """The fields of a `Situation`, as keyword arguments."""

    hero: str | None
    dice: str | Mapping[str, int] | None
    health: int | None
    max_health: int | None
    items: Sequence[str] | None
    skills: Sequence[str] | None
    talents: Sequence[str]
    stored: int | Sequence[str] | None
    roll: str | Sequence[str] | None
    dungeon: str | None
    partner: str | Mapping[str, Any] | None
    floor: int | None
    level: int | None
    xp: int | Sequence[str] | None
    tokens: int | None
    potions: Sequence[str] | None
    deck: int | None
    stairs: int | None
    closed: int | None
    doors: Sequence[str] | None
    open_doors: int | None
    card: str | None
    option: int | str | None
    boss_damage: int | None
    at: Moment | None
    rules: Rules | Mapping[str, bool]
    cards: Cards | Mapping[str, Any] | None
