"""The simple habits by which everyone plays in a rollout.

A player builds for damage and for the heroes in town. She makes plays only to turn a wound of her own into a soul, or a
rival's soul into a wound.
"""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import pairwise
from random import Random

from msgspec.structs import replace

from odd_solver.boss_monster.advice.relevance import ROOM_SPELLS
from odd_solver.boss_monster.rules import heroes, windows
from odd_solver.boss_monster.rules.actions import Build, Cast, Target, Use
from odd_solver.boss_monster.rules.cards import HEROES, ROOMS, TREASURES, UNKNOWN, sum_worth
from odd_solver.boss_monster.rules.dungeon import (
    add_room,
    compute_damage,
    compute_total_damage,
    fits_face_down,
    list_build_slots,
    list_rival_treasure,
    list_treasure,
)
from odd_solver.boss_monster.rules.hands import give, mark_seen, take
from odd_solver.boss_monster.rules.phases import FATAL_WOUNDS, SOULS_TO_WIN
from odd_solver.boss_monster.rules.plays import carry_out, list_targets
from odd_solver.boss_monster.rules.table import Player, Table, update_stack

_RESCUES = ("giant-size", "annihilator", "exhaustion", "teleportation", "bottomless-pit")
"""These cards can kill a hero who would wound their owner."""
_DEAR_RESCUES = ("boulder-ramp", "cave-in")
"""These can too, but cost so much that they are kept for an epic hero or a wound that leaves `_MANY_WOUNDS`."""
_MANY_WOUNDS = 3
HINDRANCES = ("assassin", "freeze")
"""These cards can bring a hero through a rival's dungeon alive."""
_MOST_PLAYS = 3
"""So many plays may be spent on an epic hero or a grave wound. Any other visit gets one."""
_LAST_RESORT = "fear"
"""This spell only puts a visit off, so it is kept for one that would decide the game."""
_PER_DAMAGE, _PER_ICON = 0.4, 0.15
"""In choosing a build, a point of damage and an icon of treasure count for this many souls."""


# Plays


def find_play(table: Table, seat: int) -> Cast | Use | None:
    """Return the play that a seat would make at this moment of a visit, if any."""
    if table.phase != "adventure" or table.declared or not heroes.get_current_hero(table):
        return None
    found = find_turning_play(trace_visit(table), seat)
    return found[1] if found and found[0] is table else None


def trace_visit(table: Table) -> list[Table]:
    """Return each table from this one to the end of the visit, if nobody plays anything."""
    return [table, *heroes.walk(replace(table, passed=()))]


def find_turning_play(path: Sequence[Table], seat: int) -> tuple[Table, Cast | Use] | None:
    """If a visit ends badly for a seat, return the first of the fewest plays that change that, with its table."""
    fate = path[-1].fates[-1]
    host, at_home = path[-1].players[fate.player], seat == fate.player
    if at_home != (fate.end == "wound"):
        return None
    decisive = sum_worth(host.wounds) >= FATAL_WOUNDS if at_home else sum_worth(host.souls) >= SOULS_TO_WIN
    grave = decisive or HEROES[fate.hero].epic or (at_home and sum_worth(host.wounds) >= _MANY_WOUNDS)
    cards = (_RESCUES + _DEAR_RESCUES * grave if at_home else HINDRANCES) + (_LAST_RESORT,) * decisive
    player = path[0].players[seat]
    held = [*player.hand, *[stack.rooms[0] for stack in player.dungeon]]
    most = min(_MOST_PLAYS if grave else 1, sum([card in cards for card in held]))
    for plays in range(1, most + 1):
        if found := _search_plays(path, seat, [card for card in cards if card in held], plays):
            return found
    return None


def _search_plays(
    path: Sequence[Table], seat: int, cards: Sequence[str], plays: int
) -> tuple[Table, Cast | Use] | None:
    """Return the first of so many plays of these cards that together change the end of a visit, if there are any."""
    index, end = len(path[0].fates), path[-1].fates[-1].end
    for card in cards:
        for table, play in _list_timely_plays(path, seat, card):
            after = carry_out(windows.declare(table, seat, play), windows.make_play(table, seat, play))
            if heroes.foresee_fate(after, index).end != end:
                return table, play
            goes_on = plays > 1 and len(after.fates) == index
            if goes_on and _search_plays(trace_visit(replace(after, passed=(), declared=())), seat, cards, plays - 1):
                return table, play
            if card != "freeze":  # Any other card does as much on one target as on the next.
                break
    return None


def _list_timely_plays(path: Sequence[Table], seat: int, card: str) -> Iterator[tuple[Table, Cast | Use]]:
    """Yield the ways to play a card in a visit. A room is aimed at only as the hero comes to it, the last one first."""
    if card not in ROOMS and card not in path[0].players[seat].hand:
        return
    for table, following in reversed(list(pairwise(path))):
        if seat in table.passed:
            continue
        here = table.visit.room if table.visit and table.visit.inside else None
        if card in ROOMS:
            if here is not None and table.players[seat].dungeon[here].rooms[0] == card:
                yield from ((table, Use(here, aim)) for aim in _sort_by_loss(table, seat, card, here))
        elif card in ROOM_SPELLS:
            aim = Target(table.active, following.visit.room) if here is None and following.visit else None
            if aim and aim in list_targets(table, seat, card):
                yield table, Cast(card, aim)
        elif following is path[-1]:
            aims = [aim for aim in list_targets(table, seat, card) if aim.room in (None, here)]
            yield from ((table, Cast(card, aim)) for aim in aims)


def _sort_by_loss(table: Table, seat: int, card: str, slot: int) -> list[Target]:
    """Return the targets of an ability, starting with the one that destroys the room of least damage."""
    player = table.players[seat]
    return sorted(list_targets(table, seat, card, slot), key=lambda aim: compute_damage(player, aim.room or 0))


# Builds


@lru_cache(maxsize=1024)
def pick_build(player: Player, town: tuple[str, ...], rival_icons: tuple[int, ...]) -> Build | None:
    """Return the build that looks best at a glance, or None if no build does."""
    builds = []
    for card in dict.fromkeys(card for card in player.hand if card in ROOMS):
        slots = list_build_slots(player, card)
        builds += [Build(card, on) for on in ([None] if None in slots else slots)]

    def rate(build: Build | None) -> float:
        dungeon = add_room(player.dungeon, build.card, build.on) if build else player.dungeon
        return _rate_dungeon(replace(player, dungeon=dungeon), town, rival_icons)

    return max((None, *builds), key=rate)


def _rate_dungeon(player: Player, town: tuple[str, ...], rival_icons: tuple[int, ...]) -> float:
    """Rate a dungeon in souls, by its damage, its treasure, and the heroes in town that it lures."""
    damage, icons = compute_total_damage(player), list_treasure(player)
    rating = _PER_DAMAGE * damage + _PER_ICON * sum(icons)
    for hero in (HEROES[hero] for hero in town):
        if hero.treasure:
            lead = icons[index := TREASURES.index(hero.treasure)] - rival_icons[index]
            if lead > 0:
                rating += hero.worth if damage >= hero.health else -hero.worth
            elif lead < 0 and damage >= hero.health:
                rating -= hero.worth / 2
    return rating


def guess_face_down_rooms(table: Table, rng: Random) -> Table:
    """Name each unknown face-down room as the one that its owner would have chosen, had she held one more room."""
    for seat in table.order:
        for slot, stack in enumerate(table.players[seat].dungeon):
            if stack.face_down == UNKNOWN["room"]:
                table = _guess_face_down(table, seat, slot, rng)
    return table


def _guess_face_down(table: Table, seat: int, slot: int, rng: Random) -> Table:
    drawn = rng.choice(table.room_deck)
    richer = give(mark_seen(table, drawn), seat, drawn)
    player, rival_icons = richer.players[seat], list_rival_treasure(table, seat)
    stack = player.dungeon[slot]

    def rate(card: str) -> float:
        return _rate_dungeon(replace(player, dungeon=add_room(player.dungeon, card, slot)), table.town, rival_icons)

    card = max((card for card in player.hand if card in ROOMS and fits_face_down(card, stack)), key=rate, default=None)
    return update_stack(take(richer, seat, card), seat, slot, face_down=card) if card else table
