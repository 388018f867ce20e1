"""Heroes on the move: from town to an entrance, through the rooms, and into souls or wounds."""

from msgspec.structs import replace

from odd_solver.boss_monster.rules.dungeon import damage, lured_by, pushes_back
from odd_solver.boss_monster.rules.table import Fate, Player, Table, Visit, minus, plus, with_player, with_stack
from odd_solver.boss_monster.rules.triggers import on_death


def leave_town(table: Table, hero: str) -> Table:
    """The table without a hero in town."""
    return replace(table, town=minus(table.town, hero), town_stirred=True)


def enqueue(table: Table, seat: int, hero: str) -> Table:
    """The table with a hero at the back of a queue."""
    return with_player(table, seat, queue=(*table.players[seat].queue, hero))


def summon(table: Table, seat: int, hero: str) -> Table:
    """The table after a hero goes from town to an entrance."""
    return enqueue(leave_town(table, hero), seat, hero)


def gain_soul(table: Table, seat: int, hero: str) -> Table:
    """The table with a hero among a player's souls."""
    return with_player(table, seat, souls=plus(table.players[seat].souls, hero), gained_soul=True)


def lose_soul(table: Table, seat: int, hero: str) -> Table:
    """The table without a hero among a player's souls."""
    return with_player(table, seat, souls=minus(table.players[seat].souls, hero))


def bait(table: Table) -> Table:
    """The table after each hero in town, oldest first, has gone to whoever lures it."""
    for hero in table.town:
        if (seat := lured_by(table, hero)) is not None:
            table = summon(table, seat, hero)
    return table


def walker(table: Table) -> str | None:
    """The hero in the active dungeon, or else the next to go in."""
    if table.visit:
        return table.visit.hero
    player = table.players[table.active]
    return player.queue[0] if player.queue and not player.barred else None


def stands_in(table: Table, seat: int, slot: int | None) -> bool:
    """Whether a hero is in this room."""
    visit = table.visit
    return visit is not None and visit.inside and table.active == seat and visit.room == slot


def step_hero(table: Table) -> Table:
    """The table after the `walker` has gone into a room or out of one."""
    if table.visit is None:
        hero, *rest = table.players[table.active].queue
        return _enter(with_player(table, table.active, queue=tuple(rest)), Visit(hero))
    return leave_room(table) if table.visit.inside else _enter(table, table.visit)


def _next_slot(player: Player, start: int) -> int | None:
    for slot in range(start, len(player.dungeon)):
        if player.dungeon[slot].room:
            return slot
    return None


def _enter(table: Table, visit: Visit) -> Table:
    seat = table.active
    player = table.players[seat]
    slot = _next_slot(player, visit.room)
    if slot is None:
        return _reach_boss(table, visit)
    stack = player.dungeon[slot]
    if stack.rooms[0] == "minotaurs-maze" and visit.hero not in stack.met:
        table = with_stack(table, seat, slot, met=plus(stack.met, visit.hero))
        if pushes_back(player, slot):
            return _enter(table, replace(visit, room=slot - 1))
    return replace(table, visit=Visit(visit.hero, slot, True, visit.damage + damage(player, slot)))


def leave_room(table: Table, *, killed: bool = False) -> Table:
    """The table after the hero has left the room that it stands in, dead or alive."""
    visit, seat = table.visit, table.active
    assert visit is not None
    player = table.players[seat]
    if killed or visit.damage >= table.health(visit.hero):
        fate = Fate(visit.hero, seat, "soul", visit.room, player.dungeon[visit.room].rooms[0])
        return on_death(end_visit(table, fate), seat, visit.room)
    if _next_slot(player, visit.room + 1) is None:
        return _reach_boss(table, visit)
    return replace(table, visit=Visit(visit.hero, visit.room + 1, False, visit.damage))


def _reach_boss(table: Table, visit: Visit) -> Table:
    dead = visit.damage >= table.health(visit.hero)
    return end_visit(table, Fate(visit.hero, table.active, "soul" if dead else "wound"))


def end_visit(table: Table, fate: Fate) -> Table:
    """The table after the hero has met its fate."""
    table = replace(table, visit=None, waiting=(), fates=(*table.fates, fate))
    if fate.end == "soul":
        return gain_soul(table, fate.player, fate.hero)
    if fate.end == "wound":
        return with_player(table, fate.player, wounds=plus(table.players[fate.player].wounds, fate.hero))
    return replace(table, town=(*table.town, fate.hero))


def fates_since(before: Table, after: Table) -> tuple[Fate, ...]:
    """The visits that ended between two moments, at most one bait apart. The bait wipes the record."""
    if before.phase in ("adventure", "end"):
        return after.fates[len(before.fates) :]
    baited = after.phase in ("adventure", "end", "over") or after.turn > before.turn
    return after.fates if baited else ()


def hurt(table: Table, amount: int) -> Table:
    """The table after the hero has taken damage."""
    assert table.visit is not None
    return replace(table, visit=replace(table.visit, damage=table.visit.damage + amount))


def strengthen(table: Table, hero: str, amount: int) -> Table:
    """The table on which a hero has more health for the turn."""
    return replace(table, extra_health=(*table.extra_health, (hero, amount)))
