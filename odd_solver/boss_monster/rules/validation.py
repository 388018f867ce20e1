"""Checks that the cards and the rules can produce a table, and names the broken rule if they cannot."""

from collections import Counter
from collections.abc import Container, Iterable
from itertools import pairwise

from odd_solver.boss_monster.rules import cards, hands, heroes, windows
from odd_solver.boss_monster.rules.actions import MAX_PLAYERS, MAX_STACKS, MIN_PLAYERS
from odd_solver.boss_monster.rules.cards import (
    BOSSES,
    EFFECT_CARDS,
    HEROES,
    KINDS,
    NAMES,
    ROOMS,
    SPELLS,
    UNKNOWN,
    UNKNOWN_HEROES,
    WORTH,
    sum_worth,
)
from odd_solver.boss_monster.rules.chance import CHANCE_STEPS
from odd_solver.boss_monster.rules.choices import CHOICE_STEPS
from odd_solver.boss_monster.rules.dungeon import find_cover_fault, fits_face_down, get_room
from odd_solver.boss_monster.rules.engine import is_possible
from odd_solver.boss_monster.rules.phases import FATAL_WOUNDS, sort_by_xp
from odd_solver.boss_monster.rules.plays import PLAY_RULES
from odd_solver.boss_monster.rules.table import Play, Player, Stack, Table
from odd_solver.tabletop.errors import Impossible, UnknownName
from odd_solver.tabletop.names import quote, suggest_names

_IN_HAND = frozenset((*ROOMS, *SPELLS, *UNKNOWN.values()))
_ROOMS_AND_SPELLS = frozenset((*ROOMS, *SPELLS))
_IN_DUNGEON = frozenset((*ROOMS, UNKNOWN["room"]))
_REMOVABLE = frozenset((*_ROOMS_AND_SPELLS, *WORTH))
_SETUP_STEPS = {"deal-boss": "deal", "keep-boss": "deal", "mulligan": "setup", "first-room": "setup"}
"""Each of these steps occurs only in the phase beside it."""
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
    _check_agenda(table)


def _require(condition: object, rule: str) -> None:
    if not condition:
        raise Impossible(rule)


def _require_cards(found: Iterable[str | None], allowed: Container[str], where: str) -> None:
    """Require that each card is an allowed one. `where` describes the cards' place, for the error."""
    for card in found:
        if card is not None and card not in allowed:
            if card in NAMES:
                raise Impossible(f"{NAMES[card]} cannot be {where}")
            raise UnknownName(
                f"unknown card {quote(card)} {where}", suggestions=suggest_names(card, _REMOVABLE | set(BOSSES))
            )


def _check_names(table: Table) -> None:
    for player in table.players:
        _require_cards((player.boss, *player.offered), BOSSES, "as a boss")
        _require_cards(player.hand, _IN_HAND, "in a hand")
        _require_cards(player.queue, HEROES, "in a queue")
        _require_cards(player.souls + player.wounds, WORTH, "in a score pile")
        for stack in player.dungeon:
            _require_cards(stack.rooms, _IN_DUNGEON, "face up in a dungeon")
            _require_cards(stack.met, HEROES, "met by a Minotaur's Maze")
            _require_cards([stack.face_down], _IN_DUNGEON, "face down in a dungeon")
    _require_cards(table.room_deck, ROOMS, "in the room deck")
    _require_cards(table.spell_deck, SPELLS, "in the spell deck")
    _require_cards(table.discards, _ROOMS_AND_SPELLS, "in the discards")
    _require_cards(table.removed, _REMOVABLE, "out of the game")
    _require_cards(table.town + table.hero_deck, HEROES, "in town or in the hero deck")
    _require_cards(
        [table.visit.hero if table.visit else None, *(fate.hero for fate in table.fates)], HEROES, "on a visit"
    )
    _require_cards([hero for hero, _ in table.extra_health], HEROES, "given more health")
    _require_cards([fate.room_card for fate in table.fates], ROOMS, "where a hero died")
    _require_cards([play.card for play in table.declared], PLAY_RULES, "declared")
    _require_cards([play.target.card for play in table.declared], WORTH, "the target of a play")
    for task in table.agenda:
        _require(
            task.step in CHOICE_STEPS or task.step in CHANCE_STEPS, f"no rule calls for the step {quote(task.step)}"
        )
        _require_cards((task.source, *task.cards), EFFECT_CARDS, "in a task")


def _check_seats(table: Table) -> None:
    seats = range(len(table.players))
    _require(MIN_PLAYERS <= len(seats) <= MAX_PLAYERS, f"a game has {MIN_PLAYERS} to {MAX_PLAYERS} players")
    named = [*table.order, table.active, *(fate.player for fate in table.fates), table.winner or 0]
    _require(all(seat in seats for seat in named), f"the seats of this game are 0 to {seats[-1]}")
    _require(len(set(table.order)) == len(table.order), "a seat stands once in the order of play")
    bosses = [boss for player in table.players for boss in (player.boss, *player.offered) if boss]
    _require(len(set(bosses)) == len(bosses), "the box has one copy of each boss")
    if table.phase != "deal":
        _require(all(player.boss for player in table.players), "each player has a boss")
        _require(table.order == sort_by_xp(table.players, table.order), "players act in descending order of XP")
    for seat in set(seats) - set(table.order):
        _require("unlimited-lives" not in table.variants, "nobody is put out in a game with unlimited lives")
        _require(sum_worth(table.players[seat].wounds) >= FATAL_WOUNDS, f"only {FATAL_WOUNDS} wounds put a player out")
    _require(
        (table.phase == "over") == (table.winner is not None), "a game has a winner once it is over, and only then"
    )
    if table.phase != "over":
        _require(len(table.order) > 1, "the game is over when one player is left")
        acting = [table.active, *table.passed, *table.waiting, *(play.player for play in table.declared)]
        acting += [seat for task in table.agenda for seat in (task.player, task.rival) if seat is not None]
        _require(set(acting) <= set(table.order), "only a player who is in the game can act")


def list_cards_in_game(table: Table) -> list[str]:
    """Return every room, spell and hero, wherever it lies.

    An unknown card is counted among the unseen ones of its deck.
    """
    found = [*table.room_deck, *table.spell_deck, *table.hero_deck, *table.town, *table.discards, *table.removed]
    found += [play.card for play in table.declared if play.card in SPELLS]
    if table.visit:
        found.append(table.visit.hero)
    for player in table.players:
        found += player.hand + player.queue + player.souls + player.wounds
        for stack in player.dungeon:
            found += (*stack.rooms, stack.face_down) if stack.face_down else stack.rooms
    return [card for card in found if card not in hands.PLACEHOLDERS and card not in UNKNOWN_HEROES]


def _check_count(table: Table) -> None:
    box = cards.list_heroes(len(table.players), "hard-mode" in table.variants)
    found, expected = Counter(list_cards_in_game(table)), Counter(cards.ROOM_DECK + cards.SPELL_DECK + box)
    if found.items() != expected.items():
        card = next(iter((found - expected) or (expected - found)))
        _require(expected[card], f"{NAMES[card]} takes no part in a game of {len(table.players)} with these variants")
        raise Impossible(f"the position has {found[card]} of {NAMES[card]}, but the box has {expected[card]}")
    _check_epic_heroes(table)
    for kind in KINDS:
        _require(hands.count_deck(table, kind) >= 0, f"the players hold more unknown {kind}s than there are unseen")


def _check_epic_heroes(table: Table) -> None:
    ordinary_left, epic_left = heroes.count_heroes_left(table)
    _require(min(ordinary_left, epic_left) >= 0, "there are more unnamed heroes than unseen ones")
    if ordinary_left and has_passed_ordinary_heroes(table):
        missing = ", ".join(NAMES[hero] for hero in heroes.list_unseen_heroes(table, epic=False))
        raise Impossible(f"all ordinary heroes come before any epic one, but these have not been seen: {missing}")


def has_passed_ordinary_heroes(table: Table) -> bool:
    """Return whether the epic heroes have begun to come to town. Only Seducia's level-up can bring one sooner."""
    epic = sum(HEROES[hero].epic for hero in cards.list_heroes(len(table.players), False))
    seduced = any(player.boss == "seducia" and player.levelled for player in table.players)
    return epic - heroes.count_heroes_left(table)[1] > seduced


def _check_dungeon(table: Table, player: Player, in_game: bool) -> None:
    _require(len(player.dungeon) <= MAX_STACKS, f"a dungeon has at most {MAX_STACKS} stacks")
    for stack in player.dungeon:
        _require(stack.rooms or stack.face_down, "a stack holds at least one room")
        if stack.rooms[:1] == (UNKNOWN["room"],) and not stack.face_down:
            _require(any(task.step == "uncover" for task in table.agenda), "a room that lies face up must be named")
        _require(
            all(
                0 < height <= len(stack.rooms) and stack.rooms[-height] == "the-crushinator"
                for height in stack.unboosted
            )
            and len(stack.unboosted) * ROOMS["the-crushinator"].amount <= player.damage_bonus,
            "only a Crushinator goes without a bonus, and only without one that it gave",
        )
        for card, below in pairwise((*stack.rooms, None)):
            if card and (fault := find_cover_fault(card, below)):
                raise Impossible(f"{NAMES[card]} cannot lie there: {fault}")
        if stack.face_down:
            _require(
                in_game and table.phase in _FACE_DOWN_PHASES, "rooms lie face down only until the build phase ends"
            )
            _check_face_down(stack, stack.face_down)
    new = [not stack.rooms for stack in player.dungeon]
    _require(new == sorted(new, reverse=True), "a new stack starts at the entrance")


def _check_face_down(stack: Stack, card: str) -> None:
    _require(not stack.deactivated, "a deactivated room cannot be covered")
    _require(
        fits_face_down(card, stack), "an advanced room must cover a room that takes it and shares a treasure with it"
    )


def _check_visit(table: Table) -> None:
    if visit := table.visit:
        _require(table.phase == "adventure", "heroes are inside a dungeon only in the adventure phase")
        stacks = len(table.players[table.active].dungeon)
        _require(0 <= visit.room < stacks + (not visit.inside), "a hero can only stand in a room that exists")


def _check_play(table: Table, play: Play) -> None:
    _require(table.phase in windows.WINDOW_PHASES, "spells and abilities belong to the build and adventure phases")
    _require(sum(other.number == play.number for other in table.declared) == 1, "each declared play has its own number")
    _require((play.room is None) == (play.card in SPELLS), "an ability names its room, and a spell does not")
    target = play.target
    _require(target.player in (None, *table.order), "a play can only be aimed at a player who is in the game")
    if not play.wasted:
        for owner, slot in ((play.player, play.room), (target.player, target.room)):
            stacks = () if owner is None else table.players[owner].dungeon
            _require(slot is None or (slot < len(stacks) and stacks[slot].rooms), "a play must name rooms that exist")


def _check_agenda(table: Table) -> None:
    for index, task in enumerate(table.agenda):
        _require(
            _SETUP_STEPS.get(task.step) in (None, table.phase), f"the step {quote(task.step)} belongs to the setup"
        )
        if task.spends is not None:
            room = get_room(table.players[task.player], task.spends) if task.player in table.order else None
            _require(
                index == 0 and room and room.id == task.source, "only the next task spends a room, and only its own"
            )
    if table.phase == "over":
        _require(not table.agenda, "nothing is left to do once the game is over")
    elif table.agenda:
        _require(is_possible(table, table.agenda[0]), "the first task of the agenda cannot be done")
    else:
        _require(table.phase in windows.WINDOW_PHASES, f"nobody has a move in the {table.phase} phase without a task")
        _require(windows.list_seats_to_ask(table), "a window closes once everyone has passed")
