"""What a dungeon shows: its damage, its treasure, whom it lures and where a room may go."""

from collections.abc import Iterator

from odd_solver.boss_monster.rules.actions import MAX_STACKS
from odd_solver.boss_monster.rules.cards import BOSSES, HEROES, ROOMS, Room, Treasure, worth
from odd_solver.boss_monster.rules.table import Player, Stack, Table


def active_rooms(player: Player) -> list[Room]:
    """The rooms that count, from the entrance."""
    return [room for stack in player.dungeon if (room := stack.room)]


def shows(player: Player, card: str) -> bool:
    """Whether this room is one of those that count."""
    return any(room.id == card for room in active_rooms(player))


def room_at(player: Player, slot: int) -> Room | None:
    """The room that counts at a place, which may lie outside the dungeon."""
    return player.dungeon[slot].room if 0 <= slot < len(player.dungeon) else None


def exposed(player: Player) -> Iterator[tuple[int, Room]]:
    """The rooms that an effect can reach, with their places: neither deactivated nor under a face-down room."""
    for slot, stack in enumerate(player.dungeon):
        if not stack.face_down and (room := stack.room):
            yield slot, room


def damage(player: Player, slot: int) -> int:
    """What a room deals now."""
    stack = player.dungeon[slot]
    room = stack.room
    if room is None:
        return 0
    total = room.damage + stack.bonus + player.damage_bonus
    before = room_at(player, slot - 1)
    if room.kind == "trap":
        return total + (before.amount if before and before.id == "dizzygas-hallway" else 0)
    if room.id == "monsters-ballroom":
        total += sum(other.kind == "monster" for other in active_rooms(player))
    for neighbour in (before, room_at(player, slot + 1)):
        if neighbour and neighbour.id == "goblin-armory":
            total += neighbour.amount
    return total


def pushes_back(player: Player, slot: int) -> bool:
    """Whether a hero who first arrives here is sent into the room before."""
    room = player.dungeon[slot].room
    return room is not None and room.id == "minotaurs-maze" and room_at(player, slot - 1) is not None


def total_damage(player: Player) -> int:
    """What a hero takes on an undisturbed walk through the whole dungeon."""
    slots = range(len(player.dungeon))
    return sum(damage(player, slot) + (damage(player, slot - 1) if pushes_back(player, slot) else 0) for slot in slots)


def treasure(player: Player, sought: Treasure) -> int:
    """The icons of one treasure on the rooms and the boss."""
    icons = sum(room.treasure.count(sought) for room in active_rooms(player))
    return (icons << player.doublings) + (player.boss is not None and BOSSES[player.boss].treasure == sought)


def lured_by(table: Table, hero: str) -> int | None:
    """The seat that would lure a hero now, or None if the lead is shared."""
    sought = HEROES[hero].treasure
    players = [table.players[seat] for seat in table.order]
    pulls = [treasure(player, sought) if sought else -worth(player.souls) for player in players]
    best = max(pulls)
    return table.order[pulls.index(best)] if pulls.count(best) == 1 else None


def placement_fault(player: Player, card: str, on: int | None) -> str | None:
    """The rule that forbids building this room here, if any. An unknown room passes for an ordinary one."""
    if on is None:
        if len(player.dungeon) >= MAX_STACKS:
            return f"a dungeon has at most {MAX_STACKS} stacks, so a new room must cover another"
        return cover_fault(card, None)
    if not 0 <= on < len(player.dungeon):
        return "a room can only cover a stack that exists"
    stack = player.dungeon[on]
    if stack.face_down or stack.deactivated:
        return f"a {'face-down' if stack.face_down else 'deactivated'} room cannot be covered"
    return cover_fault(card, stack.rooms[0])


def cover_fault(card: str, below: str | None) -> str | None:
    """The rule that keeps one room from lying on another, or on the bare table."""
    room = ROOMS.get(card)
    if room is None or not room.advanced:
        return None
    if below is None:
        return "an advanced room must cover another room"
    if below == "neanderthal-cave":
        return "no advanced room can go on Neanderthal Cave"
    if set(room.treasure).isdisjoint(ROOMS[below].treasure):
        return "an advanced room must share a treasure with the room that it covers"
    return None


def places(player: Player, card: str) -> list[int | None]:
    """Where a room may be built; None is a new stack."""
    return [on for on in (None, *range(len(player.dungeon))) if not placement_fault(player, card, on)]


def fits_face_down(card: str, stack: Stack) -> bool:
    """Whether this room could be the one face down on a stack."""
    return not cover_fault(card, stack.rooms[0] if stack.rooms else None)


def covered(stack: Stack, card: str) -> Stack:
    """A stack with a new top room."""
    return Stack((card, *stack.rooms), used=stack.used)
