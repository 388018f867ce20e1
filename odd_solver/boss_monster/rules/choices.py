"""The tasks that a player settles: the questions of the setup, of rooms and of level-ups."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import partial
from itertools import combinations
from typing import Any, Final, NamedTuple

from msgspec.structs import replace

from odd_solver.boss_monster.rules import building, hands, heroes
from odd_solver.boss_monster.rules.actions import NO_TARGET, Build, Target
from odd_solver.boss_monster.rules.cards import HEROES, KIND_OF, KINDS, ROOMS, TREASURES, is_in_category
from odd_solver.boss_monster.rules.chance import get_rival, steal
from odd_solver.boss_monster.rules.dungeon import list_targetable_rooms
from odd_solver.boss_monster.rules.table import Table, Task, remove_card, schedule, update_player
from odd_solver.boss_monster.rules.triggers import make_card_tasks, make_triggered_tasks

_MULLIGAN_ROOMS = 4


class ChoiceStep(NamedTuple):
    """A kind of task that a player settles.

    `answers` lists what she may choose, and `apply` carries one answer out. `question` and `text` put the task and an
    answer into words. An `optional` task may be declined.
    """

    answers: Callable[[Table, Task], Sequence[Target | Build]]
    apply: Callable[[Table, Task, Any], Table]
    question: str
    text: str = ""
    optional: bool = False


def target_cards(pile: Iterable[str]) -> list[Target]:
    """Return a target for each distinct card."""
    return [Target(card=card) for card in dict.fromkeys(pile)]


def target_rivals_holding(category: str, table: Table, seat: int) -> list[Target]:
    """Return a target for each rival with a card of this sort in hand."""
    return [Target(rival) for rival in table.rivals(seat) if hands.list_held(table, rival, category)]


# Cards in hands, decks and discards


def _make_discard_step(category: str) -> ChoiceStep:
    return ChoiceStep(
        lambda table, task: target_cards(hands.list_possibly_held(table, task.player, category)),
        lambda table, task, pick: hands.discard(table, task.player, pick.card),
        f"discard a {category}",
        "Discard {card}",
    )


def _list_discards(category: str, table: Table) -> list[str]:
    return [card for card in table.discards if is_in_category(card, category) and card not in hands.PLACEHOLDERS]


def _take_from_discards(table: Table, task: Task, pick: Any) -> Table:
    return hands.give(replace(table, discards=remove_card(table.discards, pick.card)), task.player, pick.card)


def _make_retrieve_step(category: str) -> ChoiceStep:
    return ChoiceStep(
        lambda table, task: target_cards(_list_discards(category, table)),
        _take_from_discards,
        f"take a {category} from the discards",
        "Take {card} from the discards",
    )


def _target_advanced_rooms(category: str, table: Table, task: Task) -> list[Target]:
    deck = table.room_deck if hands.count_deck(table, "room") > 0 else ()
    found = [Target(card=card, pile="discards") for card in _list_discards(category, table) if ROOMS[card].advanced]
    found += [
        Target(card=card, pile="room") for card in deck if ROOMS[card].advanced and is_in_category(card, category)
    ]
    return list(dict.fromkeys(found))


def _take_advanced(table: Table, task: Task, pick: Any) -> Table:
    if pick.pile == "discards":
        table = _take_from_discards(table, task, pick)
    else:
        table = hands.give(hands.mark_seen(table, pick.card), task.player, pick.card)
    return schedule(table, Task("extra-room", task.player, task.source, cards=(pick.card,)))


def _make_fetch_step(category: str) -> ChoiceStep:
    question = f"search for an advanced {category} room"
    return ChoiceStep(
        partial(_target_advanced_rooms, category), _take_advanced, question, "Take {card} from {pile}", optional=True
    )


def _target_decks(table: Table, task: Task) -> list[Target]:
    return [Target(pile=kind) for kind in KINDS]


def _draw_from(table: Table, task: Task, pick: Any) -> Table:
    return schedule(table, replace(task, step=f"draw-{pick.pile}"))


def _target_rival_cards(table: Table, task: Task) -> list[Target]:
    """Return a target for each rival and each kind of card that the rival holds."""
    return [replace(rival, pile=kind) for kind in KINDS for rival in target_rivals_holding(kind, table, task.player)]


def _inspect(table: Table, task: Task, pick: Any) -> Table:
    return schedule(table, *(replace(task, step=step, rival=pick.player) for step in ("show-hand", "take-card")))


def _target_shown_cards(table: Table, task: Task) -> list[Target]:
    """Return a target for each card that the rival may hold, and for the unknown ones of a hand that was not named."""
    rival = get_rival(task)
    return target_cards([*hands.list_possibly_held(table, rival, "card"), *table.players[rival].hand])


def _allow_mulligan(table: Table, task: Task) -> list[Target]:
    """Allow a new opening hand if enough of its rooms are advanced or share a treasure. Unknown ones may."""
    held = hands.list_held(table, task.player, "room")
    rooms = [ROOMS[card] for card in held if card in ROOMS]
    groups = [[room for room in rooms if room.advanced]]
    groups += [[room for room in rooms if sought in room.treasure] for sought in TREASURES]
    return [NO_TARGET] if max(map(len, groups)) + len(held) - len(rooms) >= _MULLIGAN_ROOMS else []


def _redraw_hand(table: Table, task: Task, pick: Any) -> Table:
    draws = [Task(f"draw-{KIND_OF[card]}", task.player) for card in table.players[task.player].hand]
    for kind in KINDS:
        table = hands.forget(table, task.player, kind)
    return schedule(update_player(table, task.player, hand=()), *sorted(draws, key=lambda draw: draw.step))


# Rooms


def _list_first_builds(table: Table, task: Task) -> list[Build]:
    return building.list_builds(table, task.player, building.list_buildable_rooms(table, task.player, face_down=True))


def _list_extra_builds(table: Table, task: Task) -> list[Build]:
    rooms = building.list_buildable_rooms(table, task.player, face_down=False)
    return building.list_builds(table, task.player, [room for room in rooms if not task.cards or room in task.cards])


def _target_room_pairs(table: Table, task: Task) -> list[Target]:
    slots = {seat: [slot for slot, _ in list_targetable_rooms(table.players[seat])] for seat in table.order}
    return [Target(seat, *pair) for seat in slots for pair in combinations(slots[seat], 2)]


def _swap(table: Table, task: Task, pick: Any) -> Table:
    dungeon = list(table.players[pick.player].dungeon)
    dungeon[pick.room], dungeon[pick.other_room] = dungeon[pick.other_room], dungeon[pick.room]
    return update_player(table, pick.player, dungeon=tuple(dungeon))


def _schedule_effect_first(table: Table, task: Task, pick: Any) -> Table:
    first, rest = [pick.card], remove_card(task.cards, pick.card)
    return schedule(
        table, *make_triggered_tasks(table, task.player, first), *make_triggered_tasks(table, task.player, rest)
    )


# Heroes


def _heal(table: Table, task: Task, pick: Any) -> Table:
    table = update_player(table, task.player, wounds=remove_card(table.players[task.player].wounds, pick.card))
    return heroes.gain_soul(table, task.player, pick.card)


def _bring_hero(table: Table, task: Task, pick: Any) -> Table:
    if pick.card in table.town:
        return heroes.summon(table, task.player, pick.card)
    return heroes.enqueue(replace(table, hero_deck=remove_card(table.hero_deck, pick.card)), task.player, pick.card)


CHOICE_STEPS: Final[Mapping[str, ChoiceStep]] = {
    **{f"discard-{category}": _make_discard_step(category) for category in ("card", "room", "spell", "monster")},
    **{f"retrieve-{category}": _make_retrieve_step(category) for category in ("card", "room", "monster")},
    **{f"fetch-{category}": _make_fetch_step(category) for category in ("monster", "trap")},
    "pick-deck": ChoiceStep(_target_decks, _draw_from, "draw a room or a spell", "Draw from {pile}"),
    "machinate": ChoiceStep(
        lambda table, task: [] if table.players[task.player].gained_soul else _target_decks(table, task),
        _draw_from,
        "draw a card for a turn without a soul",
        "Draw from {pile}",
        optional=True,
    ),
    "keep-boss": ChoiceStep(
        lambda table, task: target_cards(table.players[task.player].offered),
        lambda table, task, pick: update_player(table, task.player, boss=pick.card, offered=()),
        "keep one boss",
        "Keep {card}",
    ),
    "mulligan": ChoiceStep(
        _allow_mulligan,
        _redraw_hand,
        "take or decline a mulligan",
        "Shuffle the hand back and draw anew",
        optional=True,
    ),
    "first-room": ChoiceStep(
        _list_first_builds,
        lambda table, task, build: building.place_room(table, task.player, build),
        "place a first room",
        optional=True,
    ),
    "extra-room": ChoiceStep(
        _list_extra_builds,
        lambda table, task, build: building.build_at_once(table, task.player, build),
        "build at once",
        optional=True,
    ),
    "order-effects": ChoiceStep(
        lambda table, task: target_cards(task.cards),
        _schedule_effect_first,
        "pick the next effect",
        "Resolve {card} first",
    ),
    "accept-effect": ChoiceStep(
        lambda table, task: target_cards([task.source] if task.source else []),
        lambda table, task, pick: schedule(table, *make_card_tasks(table, task.player, pick.card)),
        "take or decline the effect",
        "Draw for {card}",
        optional=True,
    ),
    "haunt-rival": ChoiceStep(
        lambda table, task: target_rivals_holding("spell", table, task.player),
        lambda table, task, pick: schedule(table, Task("lose-spell", pick.player, task.source)),
        "name a rival who holds a spell",
        "Make {player} discard a spell",
    ),
    "rob-rival": ChoiceStep(
        _target_rival_cards,
        lambda table, task, pick: schedule(table, replace(task, step=f"steal-{pick.pile}", rival=pick.player)),
        "name a rival and a kind of card",
        "Take a random {kind} from {player}",
    ),
    "inspect-hand": ChoiceStep(
        lambda table, task: target_rivals_holding("card", table, task.player),
        _inspect,
        "name a rival who holds a card",
        "Look at the hand of {player}",
    ),
    "take-card": ChoiceStep(
        _target_shown_cards,
        lambda table, task, pick: steal(table, task, pick.card),
        "keep a card from that hand",
        "Take {card}",
    ),
    "swap-rooms": ChoiceStep(
        _target_room_pairs, _swap, "swap two active rooms", "Swap {room} with {other_room}", optional=True
    ),
    "sacrifice-room": ChoiceStep(
        lambda table, task: [
            Target(task.player, slot) for slot, _ in list_targetable_rooms(table.players[task.player])
        ],
        lambda table, task, pick: building.destroy(table, task.player, pick.room),
        "destroy an active room",
        "Destroy {room}",
    ),
    "heal-wound": ChoiceStep(
        lambda table, task: target_cards(table.players[task.player].wounds),
        _heal,
        "turn a wound into a soul",
        "Heal the wound of {card}",
        optional=True,
    ),
    "trick-hero": ChoiceStep(
        lambda table, task: target_cards(hero for hero in table.town if not HEROES[hero].epic),
        _bring_hero,
        "bring an ordinary hero from town",
        "Bring {card} to the entrance",
    ),
    "seduce-hero": ChoiceStep(
        lambda table, task: target_cards([*table.town, *heroes.list_heroes_to_come(table)]),
        _bring_hero,
        "bring a hero from town or the decks",
        "Bring {card} to the entrance",
        optional=True,
    ),
    "petrify-hero": ChoiceStep(
        lambda table, task: target_cards(table.town),
        lambda table, task, pick: heroes.gain_soul(heroes.leave_town(table, pick.card), task.player, pick.card),
        "take a hero in town as a soul",
        "Take the soul of {card}",
    ),
}
