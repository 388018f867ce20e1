"""All that lies on the table at one moment. Decks, hands and score piles are sorted, so they hold no order."""

from typing import Annotated, Any, Final, Literal, get_args

from msgspec import Meta
from msgspec.structs import replace

from odd_solver.boss_monster.rules.actions import (
    MAX_PLAYERS,
    MAX_STACKS,
    MIN_PLAYERS,
    NOTHING,
    Amount,
    Card,
    Cards,
    Seat,
    Slot,
    Target,
)
from odd_solver.boss_monster.rules.cards import HEROES, ROOMS, Room, worth
from odd_solver.tabletop.decoding import Value

Variant = Literal["i-choose-you", "machinations", "hard-mode"]
Phase = Literal["deal", "setup", "start", "build", "turn-over", "reveal", "adventure", "end", "over"]
Seats = Annotated[tuple[Seat, ...], Meta(max_length=MAX_PLAYERS)]

VARIANTS: Final[tuple[Variant, ...]] = get_args(Variant)


class Stack(Value, frozen=True, cache_hash=True):
    """One place in a dungeon: its `rooms`, top first, and any room placed `face_down` on them.

    The rest lasts for the turn. `used` holds the heights at which a once-a-turn room has worked, and `met` the heroes
    that a maze has seen.
    """

    rooms: Cards = ()
    face_down: Card | None = None
    deactivated: bool = False
    bonus: Amount = 0
    used: Annotated[tuple[Amount, ...], Meta(max_length=75)] = ()
    met: Cards = ()

    @property
    def room(self) -> Room | None:
        """The room that counts here, if any."""
        return ROOMS[self.rooms[0]] if self.rooms and not self.deactivated else None

    @property
    def spent(self) -> bool:
        """Whether the top room has had its one use of the turn."""
        return len(self.rooms) in self.used


class Player(Value, frozen=True, cache_hash=True):
    """One seat. The `dungeon` runs from the entrance to the boss. The fields from `builds` on last for the turn."""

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
        """Souls less wounds."""
        return worth(self.souls) - worth(self.wounds)


class Visit(Value, frozen=True):
    """The hero in the active player's dungeon: `inside` the stack `room`, or else on its way there."""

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
    """A spell, or the ability of the room in the stack `room`, declared and not yet resolved."""

    number: Amount
    player: Seat
    card: Card
    target: Target = NOTHING
    room: Slot | None = None
    wasted: bool = False


class Task(Value, frozen=True):
    """A choice or a draw still to be made for `player`. `source` is the card that calls for it.

    Carrying it out takes the turn's one use of the player's room in the stack `spends`.
    """

    step: Card
    player: Seat
    source: Card | None = None
    rival: Seat | None = None
    cards: Cards = ()
    spends: Slot | None = None


class Table(Value, frozen=True, cache_hash=True):
    """The whole position.

    `order` lists the seats still in the game, by XP. The first task of the `agenda` is what happens next; without one,
    a window for spells is open. The room and spell decks also hold whatever the unknown cards in hands may be.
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
        """The other seats still in the game, by XP."""
        return [other for other in self.order if other != seat]

    def priority(self) -> list[int]:
        """The order in which players are asked: the active one, then the others by XP."""
        return [self.active, *self.rivals(self.active)]

    def health(self, hero: str) -> int:
        """A hero's health, with what spells have added this turn."""
        health = HEROES[hero].health
        for boosted, amount in self.extra_health:
            if boosted == hero:
                health += amount
        return health


def with_player(table: Table, seat: int, **changes: Any) -> Table:
    """The table with some fields of one player changed."""
    players = list(table.players)
    players[seat] = replace(players[seat], **changes)
    return replace(table, players=tuple(players))


def with_stack(table: Table, seat: int, slot: int, **changes: Any) -> Table:
    """The table with some fields of one stack changed."""
    dungeon = list(table.players[seat].dungeon)
    dungeon[slot] = replace(dungeon[slot], **changes)
    return with_player(table, seat, dungeon=tuple(dungeon))


def schedule(table: Table, *tasks: Task) -> Table:
    """The table with tasks that come before all others."""
    return replace(table, agenda=tasks + table.agenda) if tasks else table


def plus(pile: tuple[str, ...], *cards: str) -> tuple[str, ...]:
    """A sorted pile with more cards."""
    return tuple(sorted(pile + cards))


def minus(pile: tuple[str, ...], card: str) -> tuple[str, ...]:
    """A pile without one copy of a card."""
    index = pile.index(card)
    return pile[:index] + pile[index + 1 :]
