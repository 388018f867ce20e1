"""Turns an event, such as the death of a hero, into the tasks of the cards that it triggers."""

from collections.abc import Sequence

from msgspec.structs import replace

from odd_solver.boss_monster.rules.cards import EFFECT_CARDS, Room, Trigger
from odd_solver.boss_monster.rules.table import Table, Task, Variant, schedule, update_stack


def make_card_tasks(table: Table, seat: int, card: str) -> list[Task]:
    """Return the tasks that carry out the effect of a card."""
    card_data = EFFECT_CARDS[card]
    seats = table.rivals(seat) if card_data.on_rivals else [seat]
    return [Task(step, player, card) for player in seats for step in card_data.steps]


def make_triggered_tasks(table: Table, seat: int, cards: Sequence[str]) -> list[Task]:
    """Return the tasks of cards that were triggered together. If the cards differ, their owner picks the order."""
    if len(set(cards)) > 1:
        return [Task("order-effects", seat, cards=tuple(sorted(cards)))]
    tasks = []
    for card in cards:
        tasks += [Task("accept-effect", seat, card)] if EFFECT_CARDS[card].ask else make_card_tasks(table, seat, card)
    return tasks


def is_once_a_turn(room: Room, variants: Sequence[Variant]) -> bool:
    """Return whether a room works only once a turn."""
    return room.once and not (room.id == "the-crushinator" and "crushinator-faq" in variants)


def mark_used(table: Table, seat: int, slot: int) -> Table:
    """Record that the room in a slot has worked, if it is one that works once a turn."""
    stack = table.players[seat].dungeon[slot]
    if stack.room and is_once_a_turn(stack.room, table.variants):
        return update_stack(table, seat, slot, used=(*stack.used, len(stack.rooms)))
    return table


def _get_triggered_room(table: Table, seat: int, trigger: Trigger, slot: int) -> str | None:
    """Return the room in a slot, if it has this trigger and may still work this turn."""
    stack = table.players[seat].dungeon[slot]
    return room.id if (room := stack.room) and room.trigger == trigger and not stack.spent else None


def trigger_rooms(table: Table, seat: int, trigger: Trigger, slots: Sequence[int]) -> tuple[Table, list[str]]:
    """Mark the rooms in these slots that have the trigger as used, and return the table with their cards."""
    cards = []
    for slot in slots:
        if card := _get_triggered_room(table, seat, trigger, slot):
            table = mark_used(table, seat, slot)
            cards.append(card)
    return table, cards


def schedule_triggers(table: Table, seat: int, trigger: Trigger, slots: Sequence[int]) -> Table:
    """Trigger the rooms in these slots, and schedule their tasks."""
    table, cards = trigger_rooms(table, seat, trigger, slots)
    return schedule(table, *make_triggered_tasks(table, seat, cards)) if cards else table


def schedule_death_effect(table: Table, seat: int, slot: int) -> Table:
    """Schedule the tasks of the room that a hero died in.

    The room keeps its once-a-turn use if its first task is declined or cannot be done.
    """
    card = _get_triggered_room(table, seat, "death", slot)
    if card is None:
        return table
    first, *rest = make_triggered_tasks(table, seat, [card])
    return schedule(table, replace(first, spends=slot), *rest)


def list_other_slots(table: Table, seat: int, slot: int | None) -> list[int]:
    """Return every slot of a dungeon but one."""
    return [other for other in range(len(table.players[seat].dungeon)) if other != slot]
