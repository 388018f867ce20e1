"""Damage to the heroes, Healing, and the potion tokens that pay for it."""

from odd_solver.game.actions import Assign, Heal
from odd_solver.game.stored_dice import store_dice
from odd_solver.game.table import AnyTable, Table
from odd_solver.preroll.potions import HEALING_AT_START, HEALING_OTHERWISE

MAX_TOKENS = 6


def hurt(table: AnyTable, seat: int, damage: int) -> AnyTable:
    """One hero takes damage, even beyond her health (R65)."""
    if not damage:
        return table
    storage = table.kit(seat).storage
    table = table.with_hero(seat, damage=table.heroes[seat].damage + damage)
    return store_dice(table, seat, storage.on_damage * damage) if storage else table


def deal_damage(table: AnyTable, blows: int) -> AnyTable:
    """Points of damage that each go to a hero of the party's choice."""
    return hurt(table, 0, blows) if len(table.heroes) == 1 else table.but(blows=table.blows + blows)


def split_damage(table: AnyTable, damage: int) -> AnyTable:
    """A batch of damage, split as evenly as can be (R117, R118)."""
    each, odd = divmod(damage, len(table.heroes))
    for seat in table.seats:
        table = hurt(table, seat, each)
    return deal_damage(table, odd)


def assign(table: AnyTable, action: Assign) -> AnyTable:
    return hurt(table.but(blows=table.blows - 1), action.seat, 1)


def compute_fatal_damage(table: Table) -> int:
    """The least batch of damage that kills a hero however it is split."""
    lives = sorted(map(table.life, table.seats))
    return lives[0] if len(lives) == 1 else 2 * lives[0] - (lives[0] == lives[1])


def remove_damage(table: AnyTable, seat: int, amount: int) -> AnyTable:
    return table.with_hero(seat, damage=max(0, table.heroes[seat].damage - amount))


def get_healing_amount(table: Table) -> int:
    """What a token removes now (R64, R103). The start of a turn lasts until the party explores or picks a room."""
    round_starts = table.at_boss and table.stage == "prepare" and table.rules.boss_round_is_turn
    return HEALING_AT_START if table.stage == "turn" or round_starts else HEALING_OTHERWISE


def list_dying(table: Table) -> list[int]:
    """The heroes whose damage has reached their health (R63)."""
    return [seat for seat in table.seats if table.life(seat) <= 0]


def count_tokens_to_survive(table: Table) -> int:
    """The tokens that it takes to bring every hero's damage below her health (R65)."""
    return sum(-table.life(seat) // get_healing_amount(table) + 1 for seat in list_dying(table))


def check_heal(table: Table, action: Heal) -> str | None:
    if table.tokens_left < 1:
        return "Healing needs a token, and none is left (R44)"
    if not table.heroes[action.seat].damage:
        return "she has no damage to heal (R64)"
    if (in_need := list_dying(table)) and action.seat not in in_need:
        return "the dying hero must be healed first (R65)"
    return None


def heal(table: AnyTable, action: Heal) -> AnyTable:
    return remove_damage(table, action.seat, get_healing_amount(table)).but(tokens=table.tokens - 1)


def has_room_for_token(table: Table) -> bool:
    """Whether the party can hold another token (R47, R48)."""
    return table.tokens < MAX_TOKENS or not table.rules.cap_tokens


def gain_token(table: AnyTable) -> AnyTable:
    return table.but(tokens=table.tokens + has_room_for_token(table))
