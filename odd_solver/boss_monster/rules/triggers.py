"""From something that has happened to the tasks of the cards that it sets off."""

from collections.abc import Sequence

from msgspec.structs import replace

from odd_solver.boss_monster.rules.cards import POWERS, Trigger
from odd_solver.boss_monster.rules.table import Table, Task, schedule, with_stack


def steps_of(table: Table, seat: int, card: str) -> list[Task]:
    """The tasks that carry out a card."""
    power = POWERS[card]
    seats = table.rivals(seat) if power.on_rivals else [seat]
    return [Task(step, player, card) for player in seats for step in power.steps]


def effects(table: Table, seat: int, cards: Sequence[str]) -> list[Task]:
    """The tasks of cards that were set off together. Their owner picks the order."""
    if len(set(cards)) > 1:
        return [Task("order-effects", seat, cards=tuple(sorted(cards)))]
    tasks = []
    for card in cards:
        tasks += [Task("accept-effect", seat, card)] if POWERS[card].ask else steps_of(table, seat, card)
    return tasks


def spend(table: Table, seat: int, slot: int) -> Table:
    """The table once a room has worked, which a once-a-turn room remembers."""
    stack = table.players[seat].dungeon[slot]
    if stack.room and stack.room.once:
        return with_stack(table, seat, slot, used=(*stack.used, len(stack.rooms)))
    return table


def _answering(table: Table, seat: int, trigger: Trigger, slot: int) -> str | None:
    """The room in a place, if it answers a trigger and is not spent."""
    stack = table.players[seat].dungeon[slot]
    return room.id if (room := stack.room) and room.trigger == trigger and not stack.spent else None


def set_off(table: Table, seat: int, trigger: Trigger, slots: Sequence[int]) -> tuple[Table, list[str]]:
    """The rooms in these places that answer a trigger, and the table on which they have been spent."""
    cards = []
    for slot in slots:
        if card := _answering(table, seat, trigger, slot):
            table = spend(table, seat, slot)
            cards.append(card)
    return table, cards


def fire(table: Table, seat: int, trigger: Trigger, slots: Sequence[int]) -> Table:
    """The table with the tasks of the rooms in these places that answer a trigger."""
    table, cards = set_off(table, seat, trigger, slots)
    return schedule(table, *effects(table, seat, cards)) if cards else table


def on_death(table: Table, seat: int, slot: int) -> Table:
    """The table with the tasks of the room that a hero died in. It keeps its use if the first is declined or void."""
    card = _answering(table, seat, "death", slot)
    if card is None:
        return table
    first, *rest = effects(table, seat, [card])
    return schedule(table, replace(first, spends=slot), *rest)


def other_slots(table: Table, seat: int, slot: int | None) -> list[int]:
    """Every place in a dungeon but one."""
    return [other for other in range(len(table.players[seat].dungeon)) if other != slot]
