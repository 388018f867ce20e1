"""The tasks that a player settles: the questions of the setup, of rooms and of level-ups."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import partial
from itertools import combinations
from typing import Any, Final, NamedTuple

from msgspec.structs import replace

from odd_solver.boss_monster.rules import building, hands, heroes
from odd_solver.boss_monster.rules.actions import Build, Target
from odd_solver.boss_monster.rules.cards import HEROES, KINDS, ROOMS, is_a
from odd_solver.boss_monster.rules.chance import rival_of, steal
from odd_solver.boss_monster.rules.dungeon import exposed
from odd_solver.boss_monster.rules.table import Table, Task, minus, schedule, with_player
from odd_solver.boss_monster.rules.triggers import effects, steps_of


class Choice(NamedTuple):
    """A kind of question: its answers, what one does, how it is asked, and how an answer reads."""

    answers: Callable[[Table, Task], Sequence[Target | Build]]
    take: Callable[[Table, Task, Any], Table]
    question: str
    text: str = ""
    optional: bool = False


def cards(pile: Iterable[str]) -> list[Target]:
    """A target for each distinct card."""
    return [Target(card=card) for card in dict.fromkeys(pile)]


def rivals_holding(sort: str, table: Table, seat: int) -> list[Target]:
    """A target for each rival with a card of this sort in hand."""
    return [Target(rival) for rival in table.rivals(seat) if hands.held(table, rival, sort)]


# Cards in hands, decks and discards


def _discard(sort: str) -> Choice:
    return Choice(
        lambda table, task: cards(hands.holdable(table, task.player, sort)),
        lambda table, task, pick: hands.discard(table, task.player, pick.card),
        f"discard a {sort}",
        "Discard {card}",
    )


def _discards(sort: str, table: Table) -> list[str]:
    return [card for card in table.discards if is_a(card, sort) and card not in hands.STAND_INS]


def _from_discards(table: Table, task: Task, pick: Any) -> Table:
    return hands.give(replace(table, discards=minus(table.discards, pick.card)), task.player, pick.card)


def _retrieve(sort: str) -> Choice:
    return Choice(
        lambda table, task: cards(_discards(sort, table)),
        _from_discards,
        f"take a {sort} from the discards",
        "Take {card} from the discards",
    )


def _advanced_rooms(sort: str, table: Table, task: Task) -> list[Target]:
    deck = table.room_deck if hands.deck_size(table, "room") > 0 else ()
    found = [Target(card=card, pile="discards") for card in _discards(sort, table) if ROOMS[card].advanced]
    found += [Target(card=card, pile="room") for card in deck if ROOMS[card].advanced and is_a(card, sort)]
    return list(dict.fromkeys(found))


def _take_advanced(table: Table, task: Task, pick: Any) -> Table:
    if pick.pile == "discards":
        table = _from_discards(table, task, pick)
    else:
        table = hands.give(hands.out_of_deck(table, pick.card), task.player, pick.card)
    return schedule(table, Task("extra-room", task.player, task.source, cards=(pick.card,)))


def _fetch(sort: str) -> Choice:
    question = f"search for an advanced {sort} room"
    return Choice(partial(_advanced_rooms, sort), _take_advanced, question, "Take {card} from {pile}", optional=True)


def _decks(table: Table, task: Task) -> list[Target]:
    return [Target(pile=kind) for kind in KINDS]


def _draw_from(table: Table, task: Task, pick: Any) -> Table:
    return schedule(table, replace(task, step=f"draw-{pick.pile}"))


def _pockets(table: Table, task: Task) -> list[Target]:
    return [replace(rival, pile=kind) for kind in KINDS for rival in rivals_holding(kind, table, task.player)]


def _inspect(table: Table, task: Task, pick: Any) -> Table:
    return schedule(table, *(replace(task, step=step, rival=pick.player) for step in ("show-hand", "take-card")))


# Rooms


def _first_rooms(table: Table, task: Task) -> list[Build]:
    return building.builds_of(table, task.player, building.buildable(table, task.player, face_down=True))


def _extra_rooms(table: Table, task: Task) -> list[Build]:
    rooms = building.buildable(table, task.player, face_down=False)
    return building.builds_of(table, task.player, [room for room in rooms if not task.cards or room in task.cards])


def _swaps(table: Table, task: Task) -> list[Target]:
    slots = {seat: [slot for slot, _ in exposed(table.players[seat])] for seat in table.order}
    return [Target(seat, *pair) for seat in slots for pair in combinations(slots[seat], 2)]


def _swap(table: Table, task: Task, pick: Any) -> Table:
    dungeon = list(table.players[pick.player].dungeon)
    dungeon[pick.room], dungeon[pick.other_room] = dungeon[pick.other_room], dungeon[pick.room]
    return with_player(table, pick.player, dungeon=tuple(dungeon))


def _first_effect(table: Table, task: Task, pick: Any) -> Table:
    first, rest = [pick.card], minus(task.cards, pick.card)
    return schedule(table, *effects(table, task.player, first), *effects(table, task.player, rest))


# Heroes


def _heal(table: Table, task: Task, pick: Any) -> Table:
    table = with_player(table, task.player, wounds=minus(table.players[task.player].wounds, pick.card))
    return heroes.gain_soul(table, task.player, pick.card)


def _bring(table: Table, task: Task, pick: Any) -> Table:
    if pick.card in table.town:
        return heroes.summon(table, task.player, pick.card)
    return heroes.enqueue(replace(table, hero_deck=minus(table.hero_deck, pick.card)), task.player, pick.card)


CHOICES: Final[Mapping[str, Choice]] = {
    **{f"discard-{sort}": _discard(sort) for sort in ("card", "room", "spell", "monster")},
    **{f"retrieve-{sort}": _retrieve(sort) for sort in ("card", "room", "monster")},
    **{f"fetch-{sort}": _fetch(sort) for sort in ("monster", "trap")},
    "pick-deck": Choice(_decks, _draw_from, "draw a room or a spell", "Draw from {pile}"),
    "machinate": Choice(
        lambda table, task: [] if table.players[task.player].gained_soul else _decks(table, task),
        _draw_from,
        "draw a card for a turn without a soul",
        "Draw from {pile}",
        optional=True,
    ),
    "keep-boss": Choice(
        lambda table, task: cards(table.players[task.player].offered),
        lambda table, task, pick: with_player(table, task.player, boss=pick.card, offered=()),
        "keep one boss",
        "Keep {card}",
    ),
    "first-room": Choice(
        _first_rooms,
        lambda table, task, build: building.place(table, task.player, build),
        "place a first room",
        optional=True,
    ),
    "extra-room": Choice(
        _extra_rooms,
        lambda table, task, build: building.build_at_once(table, task.player, build),
        "build at once",
        optional=True,
    ),
    "order-effects": Choice(
        lambda table, task: cards(task.cards), _first_effect, "pick the next effect", "Resolve {card} first"
    ),
    "accept-effect": Choice(
        lambda table, task: cards([task.source] if task.source else []),
        lambda table, task, pick: schedule(table, *steps_of(table, task.player, pick.card)),
        "take or decline the effect",
        "Draw for {card}",
        optional=True,
    ),
    "haunt-rival": Choice(
        lambda table, task: rivals_holding("spell", table, task.player),
        lambda table, task, pick: schedule(table, Task("lose-spell", pick.player, task.source)),
        "name a rival who holds a spell",
        "Make {player} discard a spell",
    ),
    "rob-rival": Choice(
        _pockets,
        lambda table, task, pick: schedule(table, replace(task, step=f"steal-{pick.pile}", rival=pick.player)),
        "name a rival and a kind of card",
        "Take a random {kind} from {player}",
    ),
    "inspect-hand": Choice(
        lambda table, task: rivals_holding("card", table, task.player),
        _inspect,
        "name a rival who holds a card",
        "Look at the hand of {player}",
    ),
    "take-card": Choice(
        lambda table, task: cards(hands.holdable(table, rival_of(task), "card")),
        lambda table, task, pick: steal(table, task, pick.card),
        "keep a card from that hand",
        "Take {card}",
    ),
    "swap-rooms": Choice(_swaps, _swap, "swap two active rooms", "Swap {room} with {other_room}", optional=True),
    "sacrifice-room": Choice(
        lambda table, task: [Target(task.player, slot) for slot, _ in exposed(table.players[task.player])],
        lambda table, task, pick: building.destroy(table, task.player, pick.room),
        "destroy an active room",
        "Destroy {room}",
    ),
    "heal-wound": Choice(
        lambda table, task: cards(table.players[task.player].wounds),
        _heal,
        "turn a wound into a soul",
        "Heal the wound of {card}",
        optional=True,
    ),
    "trick-hero": Choice(
        lambda table, task: cards(hero for hero in table.town if not HEROES[hero].epic),
        _bring,
        "bring an ordinary hero from town",
        "Bring {card} to the entrance",
    ),
    "seduce-hero": Choice(
        lambda table, task: cards(table.town + table.hero_deck),
        _bring,
        "bring a hero from town or the decks",
        "Bring {card} to the entrance",
        optional=True,
    ),
    "petrify-hero": Choice(
        lambda table, task: cards(table.town),
        lambda table, task, pick: heroes.gain_soul(heroes.leave_town(table, pick.card), task.player, pick.card),
        "take a hero in town as a soul",
        "Take the soul of {card}",
    ),
}
