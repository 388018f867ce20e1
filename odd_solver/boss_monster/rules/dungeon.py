"""What a dungeon deals, whom it lures, and where a room may be built.

A slot is the position of a stack, from 0 at the entrance. A room is active if it is on top of its stack and not
deactivated.
"""

from collections.abc import Iterator
from functools import lru_cache

from odd_solver.boss_monster.rules.actions import MAX_STACKS
from odd_solver.boss_monster.rules.cards import BOSSES, HEROES, ROOMS, TREASURES, Room, Treasure, sum_worth
from odd_solver.boss_monster.rules.table import Player, Stack, Table


def list_active_rooms(player: Player) -> list[Room]:
    """Return the active rooms, starting at the entrance."""
    return [room for stack in player.dungeon if (room := stack.room)]


def has_active_room(player: Player, card: str) -> bool:
    """Return whether this card is one of the player's active rooms."""
    return any(room.id == card for room in list_active_rooms(player))


def get_room(player: Player, slot: int) -> Room | None:
    """Return the active room in a slot, or None if there is none or the slot lies outside the dungeon."""
    return player.dungeon[slot].room if 0 <= slot < len(player.dungeon) else None


def list_targetable_rooms(player: Player) -> Iterator[tuple[int, Room]]:
    """Yield the slot and the card of each room that an effect can reach: active, and not under a face-down room."""
    for slot, stack in enumerate(player.dungeon):
        if not stack.face_down and (room := stack.room):
            yield slot, room


def compute_damage(player: Player, slot: int) -> int:
    """Return the damage that the room in a slot deals now."""
    stack = player.dungeon[slot]
    room = stack.room
    if room is None:
        return 0
    total = room.damage + stack.bonus + player.damage_bonus
    if stack.unboosted:
        total -= room.amount * stack.unboosted.count(len(stack.rooms))
    before = get_room(player, slot - 1)
    if room.kind == "trap":
        return total + (before.amount if before and before.id == "dizzygas-hallway" else 0)
    if room.id == "monsters-ballroom":
        total += sum(other.kind == "monster" for other in list_active_rooms(player))
    for neighbour in (before, get_room(player, slot + 1)):
        if neighbour and neighbour.id == "goblin-armory":
            total += neighbour.amount
    return total


def pushes_back(player: Player, slot: int) -> bool:
    """Return whether a hero who first arrives here is sent into the room before."""
    room = player.dungeon[slot].room
    return room is not None and room.id == "minotaurs-maze" and get_room(player, slot - 1) is not None


def compute_total_damage(player: Player) -> int:
    """Return the damage that a hero takes on a walk through the whole dungeon, if nobody plays anything."""
    return _sum_damage(player.dungeon, player.damage_bonus)


@lru_cache(maxsize=8192)
def _sum_damage(dungeon: tuple[Stack, ...], bonus: int) -> int:
    return sum(list_damage_on_the_way(Player(dungeon=dungeon, damage_bonus=bonus)))


def list_damage_on_the_way(player: Player) -> list[int]:
    """Return the damage that a hero takes on arriving at each room, with that of any room that it is pushed into."""
    return [
        compute_damage(player, slot) + (compute_damage(player, slot - 1) if pushes_back(player, slot) else 0)
        for slot in range(len(player.dungeon))
    ]


def list_treasure(player: Player) -> tuple[int, ...]:
    """Count the icons of each treasure on the active rooms and the boss, in the order of `TREASURES`."""
    return _count_icons(player.dungeon, player.boss, player.doublings)


@lru_cache(maxsize=8192)
def _count_icons(dungeon: tuple[Stack, ...], boss: str | None, doublings: int) -> tuple[int, ...]:
    icons = [icon for stack in dungeon if (room := stack.room) for icon in room.treasure]
    own = BOSSES[boss].treasure if boss else None
    return tuple([(icons.count(sought) << doublings) + (sought == own) for sought in TREASURES])


def count_treasure(player: Player, sought: Treasure) -> int:
    """Count the icons of one treasure."""
    return list_treasure(player)[TREASURES.index(sought)]


def list_rival_treasure(table: Table, seat: int) -> tuple[int, ...]:
    """Return, for each treasure, the most icons that a rival of the seat shows."""
    first, *others = [list_treasure(table.players[rival]) for rival in table.rivals(seat)]
    return tuple(map(max, first, *others)) if others else first


def find_luring_seat(table: Table, hero: str) -> int | None:
    """Return the seat that would lure a hero now, or None if the lead is shared."""
    sought = HEROES[hero].treasure
    players = [table.players[seat] for seat in table.order]
    pulls = [count_treasure(player, sought) if sought else -sum_worth(player.souls) for player in players]
    best = max(pulls)
    return table.order[pulls.index(best)] if pulls.count(best) == 1 else None


def find_placement_fault(player: Player, card: str, on: int | None) -> str | None:
    """Return the rule that forbids building this room here, if any. An unknown room passes for an ordinary one."""
    if on is None:
        if len(player.dungeon) >= MAX_STACKS:
            return f"a dungeon has at most {MAX_STACKS} stacks, so a new room must cover another"
        return find_cover_fault(card, None)
    if not 0 <= on < len(player.dungeon):
        return "a room can only cover a stack that exists"
    stack = player.dungeon[on]
    if stack.face_down or stack.deactivated:
        return f"a {'face-down' if stack.face_down else 'deactivated'} room cannot be covered"
    return find_cover_fault(card, stack.rooms[0])


def find_cover_fault(card: str, below: str | None) -> str | None:
    """Return the rule that keeps one room from lying on another, or on the bare table. Unknown rooms fit."""
    room = ROOMS.get(card)
    if room is None or not room.advanced:
        return None
    if below is None:
        return "an advanced room must cover another room"
    if below == "neanderthal-cave":
        return "no advanced room can go on Neanderthal Cave"
    if below in ROOMS and set(room.treasure).isdisjoint(ROOMS[below].treasure):
        return "an advanced room must share a treasure with the room that it covers"
    return None


def list_build_slots(player: Player, card: str) -> list[int | None]:
    """Return the slots on which a room may be built. None stands for a new stack."""
    return [on for on in (None, *range(len(player.dungeon))) if not find_placement_fault(player, card, on)]


def fits_face_down(card: str, stack: Stack) -> bool:
    """Return whether this room could be the one face down on a stack."""
    return not find_cover_fault(card, stack.rooms[0] if stack.rooms else None)


def cover_stack(stack: Stack, card: str) -> Stack:
    """Return a stack with a new top room."""
    return Stack((card, *stack.rooms), used=stack.used, unboosted=stack.unboosted)


def add_room(dungeon: tuple[Stack, ...], card: str, on: int | None) -> tuple[Stack, ...]:
    """Return a dungeon with one more room face up, on the stack in the slot `on` or else at the entrance."""
    if on is None:
        return (Stack((card,)), *dungeon)
    return (*dungeon[:on], cover_stack(dungeon[on], card), *dungeon[on + 1 :])
