"""Taking a beaten card as loot, and spending XP on levels."""

from collections.abc import Iterator

from odd_solver.game.actions import Action, Advance, Loot, LootKind
from odd_solver.game.damage import gain_token, has_room_for_token
from odd_solver.game.party import add_cards, remove_cards
from odd_solver.game.stored_dice import store_dice_on
from odd_solver.game.table import LAST_LEVEL, AnyTable, Table
from odd_solver.tabletop.errors import IllegalStep
from odd_solver.tabletop.names import quote

_FIELDS = {"item": "items", "skill": "skills"}


def get_held_cards(table: Table, seat: int, kind: LootKind) -> tuple[str, ...]:
    """The cards that a hero holds as items, or as skills."""
    cards: tuple[str, ...] = getattr(table.heroes[seat], _FIELDS[kind])
    return cards


def count_level_slots(table: Table, seat: int, kind: LootKind) -> int:
    """How many more items, or skills, the level alone lets a hero hold (R133). It is negative if Crafty holds some."""
    limit: int = getattr(table.level_card, _FIELDS[kind])
    return limit - len(get_held_cards(table, seat, kind))


def count_free_slots(table: Table, seat: int, kind: LootKind) -> int:
    """How many more items, or skills, a hero can hold. Crafty's slot counts unless the other kind has filled it."""
    free = count_level_slots(table, seat, kind)
    if table.heroes[seat].talents:
        filled = -min(0, count_level_slots(table, seat, "skill" if kind == "item" else "item"))
        free += max(0, sum(talent.slots for talent in table.kit(seat).talents) - filled)
    return free


def list_loot_choices(table: Table) -> Iterator[Loot]:
    """Every way to take the beaten card, including some that `check_loot` refuses."""
    kinds: tuple[LootKind, ...] = ("item", "skill")
    for kind in kinds:
        for seat in table.seats:
            if count_free_slots(table, seat, kind) > 0:
                yield Loot(kind, seat)
            if count_level_slots(table, seat, kind) <= 0:
                yield from (Loot(kind, seat, old) for old in get_held_cards(table, seat, kind))
    yield from (Loot("potion"), Loot("xp"))


def check_loot(table: Table, action: Loot) -> IllegalStep | None:
    card = table.card(table.here.card or "")
    if action.kind not in _FIELDS:
        if action.seat or action.replacing:
            return IllegalStep("XP and potions belong to the party, and replace nothing", rule="R112")
        if action.kind == "potion" and card.potion is None:
            return IllegalStep("the card shows no potion", rule="R132")
        known = action.kind == "potion" and card.potion in table.potion_types
        return IllegalStep("that potion type is known already", rule="R45") if known else None
    if action.kind == "skill" and card.skill is None:
        return IllegalStep("the card shows no skill", rule="R132")
    if action.kind == "skill" and card.skill in table.kit(action.seat).skills:
        return IllegalStep("a hero cannot hold the same skill twice", rule="R132")
    if not action.replacing and count_free_slots(table, action.seat, action.kind) > 0:
        return None
    if count_level_slots(table, action.seat, action.kind) > 0:
        return IllegalStep(f"she has room for another {action.kind}, so none is replaced", rule="R136")
    if action.replacing not in get_held_cards(table, action.seat, action.kind):
        olds = " or ".join(map(quote, get_held_cards(table, action.seat, action.kind)))
        return IllegalStep(f"she is at her limit, so the new {action.kind} must be 'replacing' {olds}", rule="R136")
    if action.kind == "item" and table.card(action.replacing or "").item.health > card.item.health:
        fatal = take_loot(table, action).life(action.seat) <= 0 < table.life(action.seat)
        return IllegalStep("without that item's health her damage would be fatal", rule="R137") if fatal else None
    return None


def is_pointless_swap(table: Table, action: Action) -> bool:
    """Whether an action swaps an item for its like, and gains no more XP than the beaten card itself would give."""
    if not (isinstance(action, Loot) and action.kind == "item" and action.replacing):
        return False
    new, old = table.card(table.here.card or ""), table.card(action.replacing)
    return new.item == old.item and old.card.xp <= new.card.xp


def take_loot(table: AnyTable, action: Loot) -> AnyTable:
    card = table.here.card
    table = table.but(stage="level", room=None, doors=remove_cards(table.doors, card))
    if action.kind == "xp":
        return table.but(xp=add_cards(table.xp, card))
    if action.kind == "potion":
        return gain_token(table.but(potions=add_cards(table.potions, card)))
    cards = add_cards(remove_cards(get_held_cards(table, action.seat, action.kind), action.replacing), card)
    return table.with_hero(action.seat, **{_FIELDS[action.kind]: cards}).but(xp=add_cards(table.xp, action.replacing))


def must_advance(table: Table) -> bool:
    """Whether the party must spend XP now (R140). At the last level it waits while it can hold no more tokens."""
    return table.xp_total >= table.level_card.xp and (table.level < LAST_LEVEL or has_room_for_token(table))


def list_level_payments(table: Table) -> Iterator[Advance]:
    """Each way to pay for the next level with no card to spare. Cards of equal XP count as alike."""
    cards = sorted(((table.worth((card,)), card) for card in table.xp), key=lambda pair: -pair[0])

    def complete(chosen: tuple[str, ...], lacking: int, first: int) -> Iterator[Advance]:
        if lacking <= 0:
            yield Advance(add_cards(chosen))
            return
        for index, (xp, card) in enumerate(cards[first:], first):
            if xp and (index == first or xp != cards[index - 1][0]):
                yield from complete((*chosen, card), lacking - xp, index + 1)

    return complete((), table.level_card.xp, 0)


def find_cheapest_payment(table: Table) -> Advance:
    """The payment that wastes the least XP."""
    return min(list_level_payments(table), key=lambda payment: table.worth(payment.cards))


def check_advance(table: Table, action: Advance) -> IllegalStep | None:
    if len(set(action.cards) & set(table.xp)) < len(action.cards):
        return IllegalStep(f"the cards held as XP are {', '.join(map(quote, table.xp))}, once each", rule="R139")
    paid, price = table.worth(action.cards), table.level_card.xp
    return None if paid >= price else IllegalStep(f"it takes {price} XP, and those cards are worth {paid}", rule="R139")


def advance(table: AnyTable, action: Advance) -> AnyTable:
    table = gain_token(table.but(xp=remove_cards(table.xp, *action.cards), spent=add_cards(table.spent, *action.cards)))
    return table if table.level == LAST_LEVEL else store_dice_on(table.but(level=table.level + 1), "on_level")
