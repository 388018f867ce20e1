"""Damage to the heroes, Healing, and the potion tokens that pay for it."""

from odd_solver.game.actions import Assign, Heal
from odd_solver.game.stored_dice import store_dice
from odd_solver.game.table import AnyTable, Table
from odd_solver.rules.damage import split_evenly
from odd_solver.rules.potions import HEALING_AT_START, HEALING_OTHERWISE, count_healing_tokens
from odd_solver.tabletop.errors import IllegalStep

MAX_TOKENS = 6


def hurt(table: AnyTable, seat: int, damage: int) -> AnyTable:
    """Give one hero damage. It may go beyond her health, and must then be healed in full (R65)."""
    if not damage:
        return table
    storage = table.kit(seat).storage
    table = table.with_hero(seat, damage=table.heroes[seat].damage + damage)
    return store_dice(table, seat, storage.on_damage * damage) if storage else table


def deal_damage(table: AnyTable, points: int) -> AnyTable:
    """Deal single points of damage. With two heroes each point waits in `blows` until the players assign it."""
    return hurt(table, 0, points) if len(table.heroes) == 1 else table.but(blows=table.blows + points)


def split_damage(table: AnyTable, damage: int) -> AnyTable:
    """Deal a batch of damage, which the heroes share as evenly as they can (R117, R118)."""
    each, odd = split_evenly(damage, len(table.heroes))
    for seat in table.seats:
        table = hurt(table, seat, each)
    return deal_damage(table, odd)


def assign(table: AnyTable, action: Assign) -> AnyTable:
    return hurt(table.but(blows=table.blows - 1), action.seat, 1)


def remove_damage(table: AnyTable, seat: int, amount: int) -> AnyTable:
    return table.with_hero(seat, damage=max(0, table.heroes[seat].damage - amount))


def give_first_aid(table: AnyTable, seat: int, potions: int) -> AnyTable:
    """Heal a hero by what First Aid gives her for drinking this many potions other than Healing (R163)."""
    return remove_damage(table, seat, potions * table.kit(seat).first_aid)


def get_healing_amount(table: Table, seat: int = 0) -> int:
    """The damage that Healing removes from a hero now (R64, R103, R163).

    A turn is starting until the party explores or picks a room.
    """
    round_starts = table.at_boss and table.stage == "prepare" and table.rules.boss_round_is_turn
    amount = HEALING_AT_START if table.stage == "turn" or round_starts else HEALING_OTHERWISE
    return amount + table.kit(seat).first_aid


def list_dying(table: Table) -> list[int]:
    """The seats of the heroes whose damage has reached their health (R63)."""
    return [seat for seat, member in enumerate(table.heroes) if member.damage and table.life(seat) <= 0]


def count_tokens_to_survive(table: Table) -> int:
    """The tokens that it takes to bring every hero's damage below her health (R65)."""
    return sum(count_healing_tokens(table.life(seat), get_healing_amount(table, seat)) for seat in list_dying(table))


def check_heal(table: Table, action: Heal) -> IllegalStep | None:
    if table.tokens_left < 1:
        return IllegalStep("Healing needs a token, and none is left", rule="R44")
    if not table.heroes[action.seat].damage:
        return IllegalStep("she has no damage to heal", rule="R64")
    if (dying := list_dying(table)) and action.seat not in dying:
        return IllegalStep("the dying hero must be healed first", rule="R65")
    return None


def heal(table: AnyTable, action: Heal) -> AnyTable:
    return remove_damage(table, action.seat, get_healing_amount(table, action.seat)).but(tokens=table.tokens - 1)


def has_room_for_token(table: Table) -> bool:
    """Whether the party can hold another potion token (R47, R48)."""
    return table.tokens < MAX_TOKENS or not table.rules.cap_tokens


def gain_token(table: AnyTable) -> AnyTable:
    return table.but(tokens=table.tokens + has_room_for_token(table))
