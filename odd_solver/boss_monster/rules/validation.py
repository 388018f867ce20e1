"""Whether a table could arise, and the rule that it breaks if not."""

from collections import Counter
from collections.abc import Container, Iterable
from itertools import pairwise

from odd_solver.boss_monster.rules import cards, hands, windows
from odd_solver.boss_monster.rules.actions import MAX_PLAYERS, MAX_STACKS, MIN_PLAYERS
from odd_solver.boss_monster.rules.cards import BOSSES, HEROES, KINDS, NAMES, POWERS, ROOMS, SPELLS, UNKNOWN, worth
from odd_solver.boss_monster.rules.chance import CHANCES
from odd_solver.boss_monster.rules.choices import CHOICES
from odd_solver.boss_monster.rules.dungeon import cover_fault, fits_face_down, room_at
from odd_solver.boss_monster.rules.engine import is_open
from odd_solver.boss_monster.rules.phases import FATAL_WOUNDS, by_xp
from odd_solver.boss_monster.rules.plays import RULES
from odd_solver.boss_monster.rules.table import Play, Player, Stack, Table
from odd_solver.tabletop.errors import Impossible, UnknownName
from odd_solver.tabletop.names import quote, suggest_names

_IN_HAND = frozenset((*ROOMS, *SPELLS, *UNKNOWN.values()))
_OPEN = frozenset((*ROOMS, *SPELLS))
_FACE_DOWN = frozenset((*ROOMS, UNKNOWN["room"]))
_REMOVABLE = frozenset((*_OPEN, *HEROES))
_FACE_DOWN_PHASES = ("setup", "build", "turn-over")


def validate(table: Table) -> None:
    """Raise `Impossible`, or `UnknownName` for a card that does not exist, unless the table is sound."""
    _check_names(table)
    _check_seats(table)
    _check_count(table)
    for seat, player in enumerate(table.players):
        _check_dungeon(table, player, seat in table.order)
    _check_visit(table)
    for play in table.declared:
        _check_play(table, play)
    _check_next(table)


def _need(condition: object, rule: str) -> None:
    if not condition:
        raise Impossible(rule)


def _all_in(found: Iterable[str | None], allowed: Container[str], where: str) -> None:
    for card in found:
        if card is not None and card not in allowed:
            if card in NAMES:
                raise Impossible(f"{NAMES[card]} cannot be {where}")
            raise UnknownName(f"unknown card {quote(card)} {where}{suggest_names(card, _REMOVABLE | set(BOSSES))}")


def _check_names(table: Table) -> None:
    for player in table.players:
        _all_in((player.boss, *player.offered), BOSSES, "as a boss")
        _all_in(player.hand, _IN_HAND, "in a hand")
        _all_in(player.queue + player.souls + player.wounds, HEROES, "in a queue or a score pile")
        for stack in player.dungeon:
            _all_in(stack.rooms, ROOMS, "face up in a dungeon")
            _all_in([stack.face_down], _FACE_DOWN, "face down in a dungeon")
    _all_in(table.room_deck, ROOMS, "in the room deck")
    _all_in(table.spell_deck, SPELLS, "in the spell deck")
    _all_in(table.discards, _OPEN, "in the discards")
    _all_in(table.removed, _REMOVABLE, "out of the game")
    _all_in(table.town + table.hero_deck, HEROES, "in town or in the hero deck")
    _all_in([table.visit.hero if table.visit else None, *(fate.hero for fate in table.fates)], HEROES, "on a visit")
    _all_in([fate.room_card for fate in table.fates], ROOMS, "where a hero died")
    _all_in([play.card for play in table.declared], RULES, "declared")
    _all_in([play.target.card for play in table.declared], HEROES, "the target of a play")
    for task in table.agenda:
        _need(task.step in CHOICES or task.step in CHANCES, f"no rule calls for the step {quote(task.step)}")
        _all_in((task.source, *task.cards), POWERS, "in a task")


def _check_seats(table: Table) -> None:
    seats = range(len(table.players))
    _need(MIN_PLAYERS <= len(seats) <= MAX_PLAYERS, f"a game has {MIN_PLAYERS} to {MAX_PLAYERS} players")
    named = [*table.order, table.active, *(fate.player for fate in table.fates), table.winner or 0]
    _need(all(seat in seats for seat in named), f"the seats of this game are 0 to {seats[-1]}")
    _need(len(set(table.order)) == len(table.order), "a seat stands once in the order of play")
    bosses = [boss for player in table.players for boss in (player.boss, *player.offered) if boss]
    _need(len(set(bosses)) == len(bosses), "the box has one copy of each boss")
    if table.phase != "deal":
        _need(all(player.boss for player in table.players), "each player has a boss")
        _need(table.order == by_xp(table.players, table.order), "players act in descending order of XP")
    for seat in set(seats) - set(table.order):
        _need(worth(table.players[seat].wounds) >= FATAL_WOUNDS, f"only {FATAL_WOUNDS} wounds put a player out")
    _need((table.phase == "over") == (table.winner is not None), "a game has a winner once it is over, and only then")
    if table.phase != "over":
        _need(len(table.order) > 1, "the game is over when one player is left")
        acting = [table.active, *table.passed, *table.waiting, *(play.player for play in table.declared)]
        acting += [seat for task in table.agenda for seat in (task.player, task.rival) if seat is not None]
        _need(set(acting) <= set(table.order), "only a player who is in the game can act")


def cards_in_game(table: Table) -> list[str]:
    """Every room, spell and hero, wherever it lies. An unknown card is counted among the unseen ones of its deck."""
    found = [*table.room_deck, *table.spell_deck, *table.hero_deck, *table.town, *table.discards, *table.removed]
    found += [play.card for play in table.declared if play.card in SPELLS]
    if table.visit:
        found.append(table.visit.hero)
    for player in table.players:
        found += player.hand + player.queue + player.souls + player.wounds
        for stack in player.dungeon:
            found += (*stack.rooms, stack.face_down) if stack.face_down else stack.rooms
    return [card for card in found if card not in hands.STAND_INS]


def _check_count(table: Table) -> None:
    heroes = cards.hero_deck(len(table.players), "hard-mode" in table.variants)
    found, expected = Counter(cards_in_game(table)), Counter(cards.ROOM_DECK + cards.SPELL_DECK + heroes)
    if found.items() != expected.items():
        card = next(iter((found - expected) or (expected - found)))
        _need(expected[card], f"{NAMES[card]} takes no part in a game of {len(table.players)} with these variants")
        raise Impossible(f"the position has {found[card]} of {NAMES[card]}, but the box has {expected[card]}")
    _check_epic_heroes(table)
    for kind in KINDS:
        _need(hands.deck_size(table, kind) >= 0, f"the players hold more unknown {kind}s than there are unseen")


def _check_epic_heroes(table: Table) -> None:
    ordinary = [hero for hero in table.hero_deck if not HEROES[hero].epic]
    epic = sum(HEROES[hero].epic for hero in cards.hero_deck(len(table.players), False))
    seduced = any(player.boss == "seducia" and player.levelled for player in table.players)
    if ordinary and epic - (len(table.hero_deck) - len(ordinary)) > seduced:
        missing = ", ".join(NAMES[hero] for hero in ordinary)
        raise Impossible(f"all ordinary heroes come before any epic one, but these have not been seen: {missing}")


def _check_dungeon(table: Table, player: Player, in_game: bool) -> None:
    _need(len(player.dungeon) <= MAX_STACKS, f"a dungeon has at most {MAX_STACKS} stacks")
    for stack in player.dungeon:
        _need(stack.rooms or stack.face_down, "a stack holds at least one room")
        for card, below in pairwise((*stack.rooms, None)):
            if card and (fault := cover_fault(card, below)):
                raise Impossible(f"{NAMES[card]} cannot lie there: {fault}")
        if stack.face_down:
            _need(in_game and table.phase in _FACE_DOWN_PHASES, "rooms lie face down only until the build phase ends")
            _check_face_down(stack, stack.face_down)
    new = [not stack.rooms for stack in player.dungeon]
    _need(new == sorted(new, reverse=True), "a new stack starts at the entrance")


def _check_face_down(stack: Stack, card: str) -> None:
    _need(not stack.deactivated, "a deactivated room cannot be covered")
    _need(fits_face_down(card, stack), "an advanced room must cover a room that takes it and shares a treasure with it")


def _check_visit(table: Table) -> None:
    if visit := table.visit:
        _need(table.phase == "adventure", "heroes are inside a dungeon only in the adventure phase")
        stacks = len(table.players[table.active].dungeon)
        _need(0 <= visit.room < stacks + (not visit.inside), "a hero can only stand in a room that exists")


def _check_play(table: Table, play: Play) -> None:
    _need(table.phase in windows.WINDOW_PHASES, "spells and abilities belong to the build and adventure phases")
    _need(sum(other.number == play.number for other in table.declared) == 1, "each declared play has its own number")
    _need((play.room is None) == (play.card in SPELLS), "an ability names its room, and a spell does not")
    target = play.target
    _need(target.player in (None, *table.order), "a play can only be aimed at a player who is in the game")
    if not play.wasted:
        for owner, slot in ((play.player, play.room), (target.player, target.room)):
            stacks = () if owner is None else table.players[owner].dungeon
            _need(slot is None or (slot < len(stacks) and stacks[slot].rooms), "a play must name rooms that exist")


def _check_next(table: Table) -> None:
    for index, task in enumerate(table.agenda):
        if task.spends is not None:
            room = room_at(table.players[task.player], task.spends) if task.player in table.order else None
            _need(index == 0 and room and room.id == task.source, "only the next task spends a room, and only its own")
    if table.phase == "over":
        _need(not table.agenda, "nothing is left to do once the game is over")
    elif table.agenda:
        _need(is_open(table, table.agenda[0]), "the first task of the agenda cannot be done")
    else:
        _need(table.phase in windows.WINDOW_PHASES, f"nobody has a move in the {table.phase} phase without a task")
        _need(windows.unheard(table), "a window closes once everyone has passed")
