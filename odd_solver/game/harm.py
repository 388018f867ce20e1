"""Damage, healing and time, and the dice that heroes store as things happen to them."""

from typing import TypeVar

from odd_solver.game.actions import Assign, Heal, Pass
from odd_solver.game.party import plus
from odd_solver.game.table import Table
from odd_solver.preroll.potions import HEALING_AT_START, HEALING_OTHERWISE
from odd_solver.tabletop.names import quote

TIME_A_WOUND = 3
MOST_TOKENS = 6

T = TypeVar("T", bound=Table)


def stored(table: T, seat: int, count: int) -> T:
    """A hero stores H dice, as far as her card and the supply allow (R83). Against the boss she cannot (R104)."""
    storage, held = table.kit(seat).storage, table.heroes[seat].stored
    if not count or storage is None or table.at_boss:
        return table
    count = min(count, storage.capacity - len(held), table.in_supply("H"))
    return table.with_hero(seat, stored=held + ("H",) * count)


def stored_on(table: T, event: str, xp: int | None = None) -> T:
    """Each hero stores what her feat gives for an event, named as a field of `Storage`. `xp` is a door's."""
    for seat in table.seats:
        if (storage := table.kit(seat).storage) and (xp is None or xp >= storage.door_xp):
            table = stored(table, seat, getattr(storage, event))
    return table


def hurt(table: T, seat: int, damage: int) -> T:
    """One hero takes damage, even beyond her health (R65)."""
    if not damage:
        return table
    storage = table.kit(seat).storage
    table = table.with_hero(seat, damage=table.heroes[seat].damage + damage)
    return stored(table, seat, storage.on_damage * damage) if storage else table


def struck(table: T, blows: int) -> T:
    """Points of damage that each go to a hero of the party's choice."""
    return hurt(table, 0, blows) if len(table.heroes) == 1 else table.but(blows=table.blows + blows)


def shared(table: T, damage: int) -> T:
    """A batch of damage, split as evenly as can be (R117, R118)."""
    each, odd = divmod(damage, len(table.heroes))
    for seat in table.seats:
        table = hurt(table, seat, each)
    return struck(table, odd)


def assign(table: T, action: Assign) -> T:
    return hurt(table.but(blows=table.blows - 1), action.seat, 1)


def fatal_damage(table: Table) -> int:
    """The least batch of damage that kills a hero however it is split."""
    lives = sorted(map(table.life, table.seats))
    return lives[0] if len(lives) == 1 else 2 * lives[0] - (lives[0] == lives[1])


def healed(table: T, seat: int, amount: int) -> T:
    return table.with_hero(seat, damage=max(0, table.heroes[seat].damage - amount))


def healing(table: Table) -> int:
    """What a token removes now (R64, R103). The start of a turn lasts until the party explores or picks a room."""
    round_starts = table.at_boss and table.stage == "prepare" and table.rules.boss_round_is_turn
    return HEALING_AT_START if table.stage == "turn" or round_starts else HEALING_OTHERWISE


def dying(table: Table) -> list[int]:
    """The heroes whose damage has reached their health (R63)."""
    return [seat for seat in table.seats if table.life(seat) <= 0]


def tokens_to_survive(table: Table) -> int:
    """The tokens that it takes to bring every hero's damage below her health (R65)."""
    return sum(-table.life(seat) // healing(table) + 1 for seat in dying(table))


def heal_refusal(table: Table, action: Heal) -> str | None:
    if table.tokens_left < 1:
        return "Healing needs a token, and none is left (R44)"
    if not table.heroes[action.seat].damage:
        return "she has no damage to heal (R64)"
    if (in_need := dying(table)) and action.seat not in in_need:
        return "the dying hero must be healed first (R65)"
    return None


def heal(table: T, action: Heal) -> T:
    return healed(table, action.seat, healing(table)).but(tokens=table.tokens - 1)


def has_room_for_token(table: Table) -> bool:
    """Whether the party can hold another token (R47, R48)."""
    return table.tokens < MOST_TOKENS or not table.rules.cap_tokens


def with_token(table: T) -> T:
    return table.but(tokens=table.tokens + has_room_for_token(table))


def delayed(table: T, time: int) -> T:
    """Time falls due."""
    return table.but(due=table.due + time)


def cards_due(table: Table) -> int:
    """How many cards the time that is due takes off the deck (R124)."""
    return min(table.due, table.deck)


def hidden_refusal(table: Table, cards: tuple[str, ...]) -> str | None:
    """Why chance cannot turn up these cards."""
    seen, deck = set(table.seen), table.catalog.deck.by_id
    for card in cards:
        if card not in deck:
            return f"the deck has no card {quote(card)}; name a copy by its id, such as '{next(iter(deck))}'"
        if card in seen:
            return f"{quote(card)} has been seen elsewhere on the table (R127)"
        seen.add(card)
    return None


def pass_refusal(table: Table, action: Pass) -> str | None:
    if len(action.cards) > cards_due(table):
        return f"the time that is due discards {cards_due(table)} cards, not {len(action.cards)} (R124)"
    return hidden_refusal(table, action.cards)


def pass_time(table: T, action: Pass) -> T:
    count = cards_due(table)
    unseen = table.unseen_discards + count - len(action.cards)
    discards = plus(table.discards, *action.cards)
    return table.but(deck=table.deck - count, due=table.due - count, discards=discards, unseen_discards=unseen)


def on_the_stairs(table: T) -> T:
    """With the deck gone, the time that is due goes on the stairs (R128, R130)."""
    wounds, tokens = divmod(table.stairs + table.due, TIME_A_WOUND)
    return struck(table.but(stairs=tokens, due=0), wounds)
