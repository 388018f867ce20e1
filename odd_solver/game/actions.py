"""Everything that can happen in a game: the party's decisions and the results of chance.

The steps with the dice (`Place`, `Trade`, `Discard`, `Use` and `Rolled`) are the same that a plan of the solver's has.
A `seat` is 0 for the first hero and 1 for her partner, and a `card` is the id of one copy, such as `goblin-1`.
"""

from typing import Annotated, Literal

from msgspec import Meta

from odd_solver.game.party import CardId, CardIds, Seat, Stored
from odd_solver.rules.position import SomeDice
from odd_solver.rules.steps import MAX_STEPS, Discard, Place, Rolled, Trade, Use
from odd_solver.tabletop.decoding import Value

__all__ = [
    "Action",
    "Advance",
    "Assign",
    "Descend",
    "Discard",
    "Drain",
    "Enter",
    "Explore",
    "Feat",
    "Flee",
    "Gather",
    "Heal",
    "Keep",
    "Loot",
    "Open",
    "Pass",
    "Place",
    "Resolve",
    "Reveal",
    "Rolled",
    "Select",
    "Sneak",
    "Stay",
    "Store",
    "Trade",
    "Use",
]

Index = Annotated[int, Meta(ge=0, le=100)]
LootKind = Literal["item", "skill", "potion", "xp"]


class _Action(Value, frozen=True, tag_field="do"):
    pass


class Reveal(_Action, frozen=True, tag="reveal"):
    """Chance: the card behind the door just opened, or the one drawn as XP at the start."""

    card: CardId


class Pass(_Action, frozen=True, tag="pass"):
    """Chance: time passes, and these cards are discarded. List only those that somebody looked at."""

    cards: CardIds = ()


class Explore(_Action, frozen=True, tag="explore"):
    """Deal closed doors up to the limit (R125)."""


class Open(_Action, frozen=True, tag="open"):
    """Open a closed door. The closed doors are all alike, so none is named."""


class Enter(_Action, frozen=True, tag="enter"):
    """Face the card behind an open door. A peril needs the number of the chosen `option` (R28)."""

    card: CardId
    option: Index | None = None


class Sneak(_Action, frozen=True, tag="sneak"):
    """Drink Invisibility, and go straight to the card's loot (R50)."""

    card: CardId


class Flee(_Action, frozen=True, tag="flee"):
    """Leave the door just opened (R24). The solo Rogue may `deal` another (R88)."""

    deal: bool = False


class Drain(_Action, frozen=True, tag="drain"):
    """Give up this item to a foe's Drain (R81)."""

    card: CardId


class Feat(_Action, frozen=True, tag="feat"):
    """Use a hero's feat: take the `gamble` with this number, or roll the `stored` dice of these colours."""

    seat: Seat = 0
    gamble: Index | None = None
    stored: Stored = ()


class Keep(_Action, frozen=True, tag="keep"):
    """Keep these of a feat's dice, and give up the rest (R85)."""

    dice: SomeDice = ()


class Gather(_Action, frozen=True, tag="gather"):
    """Use no more feats, and pick up the dice. The partner takes `partner_bonus` of the level's dice (R115)."""

    partner_bonus: Index = 0


class Select(_Action, frozen=True, tag="select"):
    """Select dice, so that `legal_actions` lists the steps that take exactly these. The game does not change."""

    dice: SomeDice = ()


class Resolve(_Action, frozen=True, tag="resolve"):
    """Play any `steps` and then, unless the last one rolls dice, suffer the consequences.

    `guard` takes Kiting, Shield Aura or the Paladin's Armor if that lowers the damage.
    """

    steps: Annotated[tuple[Place | Trade | Discard | Use, ...], Meta(max_length=MAX_STEPS)] = ()
    guard: bool = True


class Store(_Action, frozen=True, tag="store"):
    """Move leftover dice to the card of a hero whose feat keeps them."""

    dice: SomeDice = ()


class Assign(_Action, frozen=True, tag="assign"):
    """Give a point of damage to one of two heroes (R118)."""

    seat: Seat


class Heal(_Action, frozen=True, tag="heal"):
    """Spend a token on Healing (R64)."""

    seat: Seat = 0


class Loot(_Action, frozen=True, tag="loot"):
    """Take the beaten card (R132). An item or a skill goes to a hero, `replacing` an old one if she is at her limit."""

    kind: LootKind
    seat: Seat = 0
    replacing: CardId | None = None


class Advance(_Action, frozen=True, tag="advance"):
    """Spend XP cards on the next level or, at the last, on a potion token (R139, R141)."""

    cards: CardIds


class Descend(_Action, frozen=True, tag="descend"):
    """Take the stairs (R129)."""


class Stay(_Action, frozen=True, tag="stay"):
    """Take another turn on this floor, though the stairs show."""


Action = (
    Reveal
    | Pass
    | Explore
    | Open
    | Enter
    | Sneak
    | Flee
    | Drain
    | Feat
    | Keep
    | Gather
    | Select
    | Place
    | Trade
    | Discard
    | Use
    | Rolled
    | Resolve
    | Store
    | Assign
    | Heal
    | Loot
    | Advance
    | Descend
    | Stay
)
