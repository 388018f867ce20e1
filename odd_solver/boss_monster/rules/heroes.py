"""Moves heroes from town to an entrance, through the rooms, and into a player's souls or wounds."""

from collections.abc import Iterator

from msgspec.structs import replace

from odd_solver.boss_monster.rules.cards import HEROES, UNKNOWN_HEROES, sum_worth
from odd_solver.boss_monster.rules.dungeon import compute_damage, find_luring_seat, pushes_back
from odd_solver.boss_monster.rules.table import (
    Fate,
    Player,
    Table,
    Visit,
    add_cards,
    remove_card,
    update_player,
    update_stack,
)
from odd_solver.boss_monster.rules.triggers import schedule_death_effect


def list_unseen_heroes(table: Table, epic: bool) -> list[str]:
    """Return the unseen heroes of one kind: those in its deck, and those that the placeholders stand for."""
    return [hero for hero in table.hero_deck if HEROES[hero].epic == epic]


def count_heroes_left(table: Table) -> tuple[int, int]:
    """Count the ordinary heroes and the epic ones that are really in their decks."""
    gone = table.removed
    for player in table.players:
        gone += player.souls + player.wounds
    epic = sum_worth(table.hero_deck) - len(table.hero_deck)
    return len(table.hero_deck) - epic - gone.count(UNKNOWN_HEROES[0]), epic - gone.count(UNKNOWN_HEROES[1])


def list_heroes_to_come(table: Table) -> list[str]:
    """Return the heroes that may lie in the decks."""
    left = count_heroes_left(table)
    return [hero for hero in table.hero_deck if left[HEROES[hero].epic] > 0]


def leave_town(table: Table, hero: str) -> Table:
    """Remove a hero from town."""
    return replace(table, town=remove_card(table.town, hero), town_stirred=True)


def enqueue(table: Table, seat: int, hero: str) -> Table:
    """Put a hero at the back of a player's queue."""
    return update_player(table, seat, queue=(*table.players[seat].queue, hero))


def summon(table: Table, seat: int, hero: str) -> Table:
    """Move a hero from town to a player's entrance."""
    return enqueue(leave_town(table, hero), seat, hero)


def gain_soul(table: Table, seat: int, hero: str) -> Table:
    """Add a hero to a player's souls."""
    return update_player(table, seat, souls=add_cards(table.players[seat].souls, hero), gained_soul=True)


def lose_soul(table: Table, seat: int, hero: str) -> Table:
    """Remove a hero from a player's souls."""
    return update_player(table, seat, souls=remove_card(table.players[seat].souls, hero))


def raise_dead(table: Table, seat: int, hero: str, health: int) -> Table:
    """Send a hero from a player's souls back to her entrance, with so much more health for this turn."""
    table = enqueue(lose_soul(table, seat, hero), seat, hero)
    return strengthen(table, hero, health) if health else table


def bait(table: Table) -> Table:
    """Send each hero in town, the oldest first, to the player who lures it."""
    for hero in table.town:
        if (seat := find_luring_seat(table, hero)) is not None:
            table = summon(table, seat, hero)
    return table


def get_current_hero(table: Table) -> str | None:
    """Return the hero in the active player's dungeon, or else the next one to go in."""
    if table.visit:
        return table.visit.hero
    player = table.players[table.active]
    return player.queue[0] if player.queue and not player.barred else None


def stands_in(table: Table, seat: int, slot: int | None) -> bool:
    """Return whether a hero is in this room."""
    visit = table.visit
    return visit is not None and visit.inside and table.active == seat and visit.room == slot


def step_hero(table: Table) -> Table:
    """Move the current hero into a room, or out of one."""
    if table.visit is None:
        hero, *rest = table.players[table.active].queue
        return _enter(update_player(table, table.active, queue=tuple(rest)), Visit(hero))
    return leave_room(table) if table.visit.inside else _enter(table, table.visit)


def walk(table: Table) -> Iterator[Table]:
    """Yield the table after each step of the current hero until its visit ends, if nobody plays anything."""
    visits = len(table.fates)
    while len(table.fates) == visits:
        yield (table := step_hero(table))


def foresee_fate(table: Table, index: int) -> Fate:
    """Return `table.fates[index]`, or what it will be once the current hero has walked on, if nobody plays anything."""
    while len(table.fates) == index:
        table = step_hero(table)
    return table.fates[index]


def _find_next_slot(player: Player, start: int) -> int | None:
    for slot in range(start, len(player.dungeon)):
        if player.dungeon[slot].room:
            return slot
    return None


def _enter(table: Table, visit: Visit) -> Table:
    seat = table.active
    player = table.players[seat]
    slot = _find_next_slot(player, visit.room)
    if slot is None:
        return _reach_boss(table, visit)
    stack = player.dungeon[slot]
    if stack.rooms[0] == "minotaurs-maze" and visit.hero not in stack.met:
        table = update_stack(table, seat, slot, met=add_cards(stack.met, visit.hero))
        if pushes_back(player, slot):
            return _enter(table, replace(visit, room=slot - 1))
    return replace(table, visit=Visit(visit.hero, slot, True, visit.damage + compute_damage(player, slot)))


def leave_room(table: Table, *, killed: bool = False) -> Table:
    """Take the hero out of its room. It dies there if it has taken enough damage, or if `killed` is set."""
    visit, seat = table.visit, table.active
    assert visit is not None
    player = table.players[seat]
    if killed or visit.damage >= table.health(visit.hero):
        fate = Fate(visit.hero, seat, "soul", visit.room, player.dungeon[visit.room].rooms[0])
        return schedule_death_effect(end_visit(table, fate), seat, visit.room)
    if _find_next_slot(player, visit.room + 1) is None:
        return _reach_boss(table, visit)
    return replace(table, visit=Visit(visit.hero, visit.room + 1, False, visit.damage))


def _reach_boss(table: Table, visit: Visit) -> Table:
    dead = visit.damage >= table.health(visit.hero)
    return end_visit(table, Fate(visit.hero, table.active, "soul" if dead else "wound"))


def end_visit(table: Table, fate: Fate) -> Table:
    """End the visit: the hero becomes a soul or a wound, or goes back to town."""
    table = replace(table, visit=None, waiting=(), fates=(*table.fates, fate))
    if fate.end == "soul":
        return gain_soul(table, fate.player, fate.hero)
    if fate.end == "wound":
        return update_player(table, fate.player, wounds=add_cards(table.players[fate.player].wounds, fate.hero))
    return replace(table, town=(*table.town, fate.hero))


def list_fates_since(before: Table, after: Table) -> tuple[Fate, ...]:
    """Return the visits that ended between two tables.

    The bait phase clears the record of visits, so at most one may lie between the two.
    """
    if before.phase in ("adventure", "end"):
        return after.fates[len(before.fates) :]
    baited = after.phase in ("adventure", "end", "over") or after.turn > before.turn
    return after.fates if baited else ()


def hurt(table: Table, amount: int) -> Table:
    """Deal damage to the visiting hero."""
    assert table.visit is not None
    return replace(table, visit=replace(table.visit, damage=table.visit.damage + amount))


def strengthen(table: Table, hero: str, amount: int) -> Table:
    """Give a hero more health for the rest of the turn."""
    return replace(table, extra_health=(*table.extra_health, (hero, amount)))
