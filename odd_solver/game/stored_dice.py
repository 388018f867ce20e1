"""The dice that a feat stores on a hero's card when certain things happen (R83)."""

from odd_solver.game.table import AnyTable


def store_dice(table: AnyTable, seat: int, count: int) -> AnyTable:
    """Put H dice on a hero's card, as far as it has room and the supply lasts. None are stored at the boss (R104)."""
    storage, held = table.kit(seat).storage, table.heroes[seat].stored
    if not count or storage is None or table.at_boss:
        return table
    count = min(count, storage.capacity - len(held), table.in_supply("H"))
    return table.with_hero(seat, stored=held + ("H",) * count)


def store_dice_on(table: AnyTable, event: str, xp: int | None = None) -> AnyTable:
    """Let each hero store the dice that her feat gives for an event.

    `event` is a field of `Storage`, such as `on_flee`. For `on_door`, `xp` is that of the card behind the door.
    """
    for seat in table.seats:
        if (storage := table.kit(seat).storage) and (xp is None or xp >= storage.door_xp):
            table = store_dice(table, seat, getattr(storage, event))
    return table
