"""The data of a position. Decks, hands and score piles are kept sorted, so they hold no hidden order."""

from typing import Annotated, Any, Final, Literal, get_args

from msgspec import Meta
from msgspec.structs import replace

from odd_solver.boss_monster.rules.actions import (
    MAX_PLAYERS,
    MAX_STACKS,
    MIN_PLAYERS,
    NO_TARGET,
    Amount,
    Card,
    Cards,
    Seat,
    Slot,
    Target,
)
from odd_solver.boss_monster.rules.cards import HEROES, ROOMS, Room, sum_worth
from odd_solver.tabletop.decoding import Value

Variant = Literal[
    "i-choose-you", "machinations", "hard-mode", "unlimited-lives", "mulligan", "keep-seven", "crushinator-faq"
]
Phase = Literal["deal", "setup", "start", "build", "turn-over", "reveal", "adventure", "end", "over"]
Seats = Annotated[tuple[Seat, ...], Meta(max_length=MAX_PLAYERS)]
Heights = Annotated[tuple[Amount, ...], Meta(max_length=75)]

VARIANTS: Final[tuple[Variant, ...]] = get_args(Variant)


class Stack(Value, frozen=True, cache_hash=True):
    """One position in a dungeon: its `rooms`, the top one first, and any room placed `face_down` on them.

    The other fields last for one turn. `bonus` is damage that spells have added. `used` marks the once-a-turn rooms
    that have worked, by their height in the stack, from 1 at the bottom. `met` lists the heroes that have already
    arrived at a Minotaur's Maze here. `unboosted` has the height of a Crushinator once for each use of it in the
    variant `crushinator-faq`, where it gains nothing by its own bonus.
    """

    rooms: Cards = ()
    face_down: Card | None = None
    deactivated: bool = False
    bonus: Amount = 0
    used: Heights = ()
    met: Cards = ()
    unboosted: Heights = ()

    @property
    def room(self) -> Room | None:
        """The active room, which is the top one unless it is deactivated or still unknown."""
        return ROOMS.get(self.rooms[0]) if self.rooms and not self.deactivated else None

    @property
    def spent(self) -> bool:
        """Whether the top room has had its one use of the turn."""
        return len(self.rooms) in self.used


class Player(Value, frozen=True, cache_hash=True):
    """The cards of one seat. The `dungeon` runs from the entrance to the boss, and the `queue` waits at the entrance.

    `offered` has the bosses to choose from in the variant `i-choose-you`. The fields from `builds` on last for one
    turn: the rooms still to place, the bonus of The Crushinator, the uses of Jackpot Stash, and whether Trepidation
    bars the entrance.
    """

    boss: Card | None = None
    offered: Cards = ()
    hand: Cards = ()
    dungeon: Annotated[tuple[Stack, ...], Meta(max_length=MAX_STACKS)] = ()
    queue: Cards = ()
    souls: Cards = ()
    wounds: Cards = ()
    levelled: bool = False
    builds: Amount = 0
    damage_bonus: Amount = 0
    doublings: Amount = 0
    barred: bool = False
    gained_soul: bool = False

    @property
    def score(self) -> int:
        """The souls less the wounds."""
        return sum_worth(self.souls) - sum_worth(self.wounds)


class Visit(Value, frozen=True):
    """A hero's walk through the active player's dungeon. The hero is `inside` the stack `room`, or on the way there."""

    hero: Card
    room: Slot = 0
    inside: bool = False
    damage: Amount = 0


class Fate(Value, frozen=True, omit_defaults=False):
    """How a visit ended. `room` and `room_card` say where the hero died, if that was in a room."""

    hero: Card
    player: Seat
    end: Literal["soul", "wound", "town"]
    room: Slot | None = None
    room_card: Card | None = None


class Play(Value, frozen=True):
    """A spell, or the ability of the room at position `room`, that is declared and has yet to resolve.

    It is `wasted` if its room or its target room has been destroyed since.
    """

    number: Amount
    player: Seat
    card: Card
    target: Target = NO_TARGET
    room: Slot | None = None
    wasted: bool = False


class Task(Value, frozen=True):
    """A choice or a draw that is still to be made for `player`. `source` is the card that calls for it.

    `step` is a key of `CHOICE_STEPS` or `CHANCE_STEPS`. If `spends` is set, carrying out the task takes the once-a-turn
    use of the player's room at that position.
    """

    step: Card
    player: Seat
    source: Card | None = None
    rival: Seat | None = None
    cards: Cards = ()
    spends: Slot | None = None


class Table(Value, frozen=True, cache_hash=True):
    """All that lies on the table at one moment.

    `order` lists the seats that are still in the game, by descending XP. The first task of the `agenda` is what happens
    next. If there is none, a window is open, in which the players may declare spells and abilities until all have
    `passed`. Those who are `waiting` pass until the hero's `visit` ends.

    The room and spell decks also hold whatever the unknown cards in hands and dungeons may be, and the hero deck
    whatever the unnamed heroes may be. `fates` records how each visit of this turn ended, and
    `town_stirred` says that a hero has left town this turn.
    """

    players: Annotated[tuple[Player, ...], Meta(min_length=MIN_PLAYERS, max_length=MAX_PLAYERS)]
    order: Seats
    phase: Phase
    variants: Annotated[tuple[Variant, ...], Meta(max_length=len(VARIANTS))] = ()
    turn: Amount = 0
    active: Seat = 0
    agenda: Annotated[tuple[Task, ...], Meta(max_length=200)] = ()
    declared: Annotated[tuple[Play, ...], Meta(max_length=60)] = ()
    passed: Seats = ()
    waiting: Seats = ()
    visit: Visit | None = None
    town: Cards = ()
    discards: Cards = ()
    removed: Cards = ()
    room_deck: Cards = ()
    spell_deck: Cards = ()
    hero_deck: Cards = ()
    extra_health: Annotated[tuple[tuple[Card, Amount], ...], Meta(max_length=60)] = ()
    building_banned: bool = False
    town_stirred: bool = False
    fates: Annotated[tuple[Fate, ...], Meta(max_length=200)] = ()
    winner: Seat | None = None

    def rivals(self, seat: int) -> list[int]:
        """Return the other seats still in the game, by XP."""
        return [other for other in self.order if other != seat]

    def priority(self) -> list[int]:
        """Return the order in which the players are asked: the active one first, and then the others by XP."""
        return [self.active, *self.rivals(self.active)]

    def health(self, hero: str) -> int:
        """Return a hero's health, with what spells have added this turn."""
        health = HEROES[hero].health
        for boosted, amount in self.extra_health:
            if boosted == hero:
                health += amount
        return health


def update_player(table: Table, seat: int, **changes: Any) -> Table:
    """Return the table with some fields of one player changed."""
    players = list(table.players)
    players[seat] = replace(players[seat], **changes)
    return replace(table, players=tuple(players))


def update_stack(table: Table, seat: int, slot: int, **changes: Any) -> Table:
    """Return the table with some fields of one stack changed."""
    dungeon = list(table.players[seat].dungeon)
    dungeon[slot] = replace(dungeon[slot], **changes)
    return update_player(table, seat, dungeon=tuple(dungeon))


def schedule(table: Table, *tasks: Task) -> Table:
    """Put tasks at the front of the agenda."""
    return replace(table, agenda=tasks + table.agenda) if tasks else table


def add_cards(pile: tuple[str, ...], *cards: str) -> tuple[str, ...]:
    """Return the pile with more cards, sorted."""
    return tuple(sorted(pile + cards))


def remove_card(pile: tuple[str, ...], card: str) -> tuple[str, ...]:
    """Return the pile without one copy of a card."""
    index = pile.index(card)
    return pile[:index] + pile[index + 1 :]
