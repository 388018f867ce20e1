"""The data of a game state, and the figures that follow from it. The rules that change it are in other modules."""

from functools import lru_cache
from typing import Annotated, Any, Literal, Self, TypeVar

from msgspec import Meta, structs

from odd_solver.game.actions import Index
from odd_solver.game.party import MAX_CARDS, Amount, CardId, CardIds, Kit, Member, Seat, build_kit
from odd_solver.game.stand_ins import StandIn, index_cards
from odd_solver.rules.card_file import Cards
from odd_solver.rules.cards import FLOORS, HEALING, Boss, DeckCard, Dungeon, Level
from odd_solver.rules.catalog import Catalog, get_catalog, get_level_card
from odd_solver.rules.dice import COLORS, MAX_DICE, Color
from odd_solver.rules.effects import Skill
from odd_solver.rules.position import Progress, SomeDice
from odd_solver.rules.rulings import Rules
from odd_solver.rules.scene import SUPPLY
from odd_solver.rules.traits import Traits
from odd_solver.tabletop.decoding import Value

LAST_LEVEL = 4
TIERS = ("novice", "standard", "veteran", "expert", "fearless")
"""The difficulty tiers (R142, R143). `veteran` and `expert` are two editions' names for the unmodified rules."""
USUAL_RULES = Rules()
_USUAL_SUPPLY = tuple(SUPPLY.values())

DiceTotal = Annotated[int, Meta(ge=0, le=MAX_DICE)]
Count = Annotated[int, Meta(ge=0, le=MAX_CARDS)]
# The steps of a turn and of a boss round, in order.
Stage = Literal[
    "draw",  # Chance: a card is drawn as XP (R142).
    "begin",  # A turn is about to start.
    "turn",  # Its time is paid: explore, or choose a room.
    "door",  # Chance: a door is turned over.
    "opened",  # Face it or flee.
    "drain",  # Give up an item.
    "prepare",  # Use feats, then gather the dice.
    "roll",  # Chance: the hand is rolled.
    "feat",  # Chance: a feat's dice are rolled.
    "keep",  # Choose among them.
    "dice",  # Use skills and potions, trade and place.
    "store",  # Store leftover dice.
    "strike",  # The boss is about to take the round's hits.
    "loot",  # Take the card.
    "level",  # Spend XP.
    "end",  # The turn is about to end.
    "stairs",  # Descend or stay.
    "won",
    "lost",
]


class Room(Value, frozen=True):
    """The encounter at hand: a `card` with its `option`, or a round against the boss if there is no card.

    `feats` lists the seats of the heroes who have used their feat. If the last of them took a `gamble`, `thrown` holds
    its dice until she has chosen which to keep. `selected` are the dice of the last `Select`. `hits` are those of a
    boss round, which count only once the party has survived it (R101).
    """

    card: CardId | None = None
    option: Index | None = None
    feats: Annotated[tuple[Seat, ...], Meta(max_length=2)] = ()
    gamble: Index | None = None
    thrown: SomeDice = ()
    progress: Progress = Progress()
    selected: SomeDice = ()
    hits: Annotated[int, Meta(ge=-100, le=100)] = 0


class CampaignGame(Value, frozen=True):
    """What ties a game to the campaign sheets of its heroes.

    The `id` lets a sheet record the game once only, and the `tier` adds to its marks. `sheets` holds the id of each
    hero's sheet, and `files` the paths at which the terminal found them.
    """

    id: CardId
    tier: CardId
    sheets: Annotated[tuple[CardId, ...], Meta(min_length=1, max_length=2)]
    files: Annotated[tuple[str, ...], Meta(max_length=2)] = ()


class Table(Value, frozen=True, kw_only=True):
    """The fields of a state. `docs/guide/whole-game.md` explains each.

    Cards that nobody has seen are only counted: in the `deck`, as `closed` doors, or as `unseen_discards`.
    In a game that began from a description, `unnamed_doors` of the `closed` ones are in fact open. The game asks for
    their cards when the next turn starts.

    `stage` is what the game does next. Three things come before it: the players assign the points of damage in
    `blows`, they heal any dying hero, and the time that is `due` passes.
    """

    heroes: Annotated[tuple[Member, ...], Meta(min_length=1, max_length=2)]
    dungeon: CardId
    stage: Stage
    deck: Count
    floor: Annotated[int, Meta(ge=1, le=FLOORS)] = 1
    level: Annotated[int, Meta(ge=1, le=LAST_LEVEL)] = 1
    tokens: Annotated[int, Meta(ge=0, le=1000)] = 0
    potions: CardIds = ()
    xp: CardIds = ()
    spent: CardIds = ()
    closed: Count = 0
    doors: CardIds = ()
    discards: CardIds = ()
    unseen_discards: Count = 0
    stairs: Annotated[int, Meta(ge=0, le=2)] = 0
    just_uncovered: bool = False
    boss_damage: Count | None = None
    room: Room | None = None
    blows: Amount = 0
    due: Amount = 0
    rules: Rules = USUAL_RULES
    cards: Cards | None = None
    stand_ins: Annotated[tuple[StandIn, ...], Meta(max_length=MAX_CARDS)] = ()
    unnamed_doors: Count = 0
    supply: tuple[DiceTotal, DiceTotal, DiceTotal, DiceTotal] | None = None
    campaign: CampaignGame | None = None

    def but(self, **changes: Any) -> Self:
        """A copy with some fields changed. It is not checked; `validate` does that."""
        return structs.replace(self, **changes)

    def with_hero(self, seat: int, **changes: Any) -> Self:
        """A copy with some fields of one hero changed."""
        changed = structs.replace(self.heroes[seat], **changes)
        return structs.replace(self, heroes=(*self.heroes[:seat], changed, *self.heroes[seat + 1 :]))

    def with_room(self, **changes: Any) -> Self:
        """A copy with some fields of the room changed."""
        return structs.replace(self, room=structs.replace(self.here, **changes))

    @property
    def here(self) -> Room:
        """The room, or an empty one between encounters."""
        return self.room or _NO_ROOM

    @property
    def catalog(self) -> Catalog:
        """The cards of this game by name, the player's own among them."""
        return get_catalog(self.cards)

    def card(self, name: str) -> DeckCard:
        """The card with this id."""
        return index_cards(self.cards, self.stand_ins)[name]

    def count_cards(self) -> int:
        """How many cards the game has in all its piles together."""
        return len(self.catalog.deck) + sum(each.extra for each in self.stand_ins)

    @property
    def seats(self) -> range:
        """0 for the first hero, and 1 for her partner if she has one."""
        return range(len(self.heroes))

    def kit(self, seat: int = 0) -> Kit:
        """A hero's dice, health and skills."""
        return build_kit(self.cards, self.stand_ins, self.heroes[seat], len(self.heroes))

    def life(self, seat: int = 0) -> int:
        """The health that a hero has left. It is 0 or less if she is dying (R63)."""
        return self.kit(seat).stats.health - self.heroes[seat].damage

    @property
    def level_card(self) -> Level:
        """The limits, bonus dice and price of the next level, at the party's level."""
        return get_level_card(self.level, len(self.heroes))

    @property
    def xp_total(self) -> int:
        """The XP that the party holds."""
        return self.worth(self.xp)

    def worth(self, cards: tuple[str, ...]) -> int:
        """The XP of these cards."""
        return sum([self.card(card).card.xp for card in cards])

    @property
    def tokens_left(self) -> int:
        """The potion tokens, less those already spent on the dice at hand."""
        return self.tokens - self.here.progress.spent_tokens

    @property
    def potion_types(self) -> tuple[Skill, ...]:
        """Healing and every type identified (R44)."""
        return (self.catalog.potions[HEALING], *filter(None, (self.card(card).potion for card in self.potions)))

    @property
    def dungeon_card(self) -> Dungeon:
        """The dungeon, with its floors."""
        return self.catalog.dungeons.by_id[self.dungeon]

    @property
    def boss(self) -> Boss:
        """The dungeon's boss."""
        return self.catalog.bosses[self.dungeon_card.boss or ""]

    @property
    def at_boss(self) -> bool:
        """Whether the boss fight has begun."""
        return self.boss_damage is not None

    @property
    def traits(self) -> Traits:
        """The rules of the floors reached (R89)."""
        return _traits(self.dungeon_card, self.floor)

    @property
    def door_count(self) -> int:
        """The doors, open and closed."""
        return self.closed + len(self.doors)

    @property
    def open_door_count(self) -> int:
        """The open doors, whether or not their cards have been named."""
        return len(self.doors) + self.unnamed_doors

    @property
    def won_cards(self) -> list[str]:
        """Every card that was taken as loot."""
        held = [card for member in self.heroes for card in member.items + member.skills]
        return [*held, *self.potions, *self.xp, *self.spent]

    @property
    def seen(self) -> list[str]:
        """Every card whose place is known."""
        return [*self.won_cards, *self.doors, *self.discards]

    @property
    def unseen(self) -> list[str]:
        """The cards that a closed door can hide, each as likely as the next (R127)."""
        return sorted(self.catalog.deck.by_id.keys() - self.seen)

    @property
    def dice_totals(self) -> tuple[int, ...]:
        """How many S, A, M and H dice the game has: those of the box, unless it was given another `supply`."""
        return self.supply or _USUAL_SUPPLY

    def in_supply(self, color: Color) -> int:
        """The dice of a colour that are neither stored nor in the encounter (R1, R4)."""
        room = self.here
        out = [each.color for dice in (room.thrown, room.progress.pool, *room.progress.placed) for each in dice]
        out += [each.color for each in room.progress.rolling]
        stored = sum([member.stored.count(color) for member in self.heroes])
        return self.dice_totals[COLORS.index(color)] - out.count(color) - stored


AnyTable = TypeVar("AnyTable", bound=Table)
"""A `Table` or a `State`. A rule returns the kind that it was given."""

_NO_ROOM = Room()
_traits = lru_cache(maxsize=256)(Dungeon.traits)
