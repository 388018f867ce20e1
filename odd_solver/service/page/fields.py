"""What a request to `page.play` or `page.advise` holds."""

from typing import Annotated, Any, Literal

from msgspec import Meta

from odd_solver.game.actions import Action
from odd_solver.game.party import CardId, Stored
from odd_solver.game.situation.fields import Names
from odd_solver.game.table import LAST_LEVEL, Count
from odd_solver.rules.card_file import Cards
from odd_solver.rules.cards import FLOORS
from odd_solver.rules.damage import TIME_PER_STAIRS_DAMAGE
from odd_solver.rules.dice import MAX_DICE, Dice
from odd_solver.rules.dice_counts import CountsText
from odd_solver.rules.hero_setup import Health
from odd_solver.rules.setup import MAX_TOKENS
from odd_solver.rules.steps import MAX_STEPS
from odd_solver.tabletop.decoding import Value

Small = Annotated[int, Meta(ge=0, le=100)]


class PageHero(Value, frozen=True, kw_only=True):
    """One hero, as in a situation. Without a name she has no abilities, and her dice and health may be unknown."""

    hero: CardId | None = None
    dice: CountsText | None = None
    health: Health | None = None
    max_health: Health | None = None
    items: Names = ()
    skills: Names = ()
    talents: Names = ()
    stored: Annotated[int, Meta(ge=0, le=30)] | Stored = 0


class PageTable(PageHero, frozen=True, kw_only=True):
    """A table as its player keeps count of it. Unlike a situation it needs no field, and may break the game's limits.

    A `deck` or a number of `closed` doors that is left out is not counted. `xp` is a total or the value of each card,
    and `spent` counts the cards that levels took. `life` stands for the heroes' health, as in a position.

    `at` is the moment: a `new` game of this `tier`, a `turn` whose time is paid, such a turn for which the party
    `stayed` with the stairs showing, the `door` of the draft's card, its `roll` with all before it paid, the `loot` of
    the card `beaten`, or the `stairs`.
    """

    partner: PageHero | None = None
    dungeon: CardId | None = None
    tier: CardId | None = None
    floor: Annotated[int, Meta(ge=1, le=FLOORS)] = 1
    level: Annotated[int, Meta(ge=1, le=LAST_LEVEL)] = 1
    xp: Small | Annotated[tuple[Small, ...], Meta(max_length=100)] = 0
    spent: Small | None = None
    tokens: Annotated[int, Meta(ge=0, le=MAX_TOKENS)] = 0
    potions: Names = ()
    life: Health | None = None
    deck: Count | None = None
    stairs: Annotated[int, Meta(ge=0, lt=TIME_PER_STAIRS_DAMAGE)] = 0
    closed: Count | None = None
    doors: Names = ()
    boss: CardId | None = None
    boss_damage: Count = 0
    beaten: CardId | None = None
    at: Literal["new", "turn", "stayed", "door", "roll", "loot", "stairs"] = "turn"

    @property
    def heroes(self) -> tuple[PageHero, ...]:
        return (self, self.partner) if self.partner else (self,)


class Draft(Value, frozen=True, kw_only=True):
    """What the player has entered since the last pause.

    She faces `card`, by its `option`. `roll` holds her dice as they landed, those of feats first. `actions` are her
    other choices, in order. With `ready` she stands by the choices before the roll, and by the dice that she entered.
    """

    card: CardId | None = None
    option: Annotated[int, Meta(ge=0, le=1)] | None = None
    open_doors: Annotated[int, Meta(ge=1, le=4)] | None = None
    roll: Annotated[Dice, Meta(max_length=MAX_DICE)] = ()
    actions: Annotated[tuple[Action, ...], Meta(max_length=MAX_STEPS)] = ()
    ready: bool = False


class Sitting(Value, frozen=True, kw_only=True):
    """A `table` with the user's `cards`, or else the `save` of a whole game, and the `draft` to play from there."""

    table: PageTable | None = None
    cards: Cards | None = None
    save: dict[str, Any] | None = None
    draft: Draft = Draft()
