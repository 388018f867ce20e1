"""Time, which discards the cards of the deck and then collects on the stairs."""

from odd_solver.game.actions import Pass
from odd_solver.game.damage import count_tokens_to_survive, deal_damage, hurt
from odd_solver.game.party import add_cards
from odd_solver.game.table import AnyTable, Table
from odd_solver.rules.damage import list_splits, spend_time_on_stairs
from odd_solver.tabletop.errors import IllegalStep
from odd_solver.tabletop.names import quote


def add_time(table: AnyTable, time: int) -> AnyTable:
    """Make more time due. It passes once all damage has been assigned and healed."""
    return table.but(due=table.due + time)


def count_cards_due(table: Table) -> int:
    """How many cards the time that is due takes off the deck (R124)."""
    return min(table.due, table.deck)


def count_healing_ahead(table: Table) -> int:
    """The fewest tokens that Healing will need, once the damage that waits is assigned and the time due has passed."""
    from_stairs, _ = spend_time_on_stairs(table.stairs, max(0, table.due - table.deck))
    needs = []
    for split in list_splits(0, len(table.heroes), table.blows + from_stairs):
        after = table
        for seat, points in enumerate(split):
            after = hurt(after, seat, points)
        needs.append(count_tokens_to_survive(after))
    return min(needs)


def check_unseen(table: Table, cards: tuple[str, ...]) -> IllegalStep | None:
    """Refuse cards that cannot be turned up, because they do not exist or lie elsewhere on the table."""
    seen, deck = set(table.seen), table.catalog.deck.by_id
    for card in cards:
        if card not in deck:
            return IllegalStep(f"the deck has no card {quote(card)}; name a copy by its id, such as 'goblin-1'")
        if card in seen:
            return IllegalStep(f"{quote(card)} has been seen elsewhere on the table", rule="R127")
        seen.add(card)
    return None


def check_pass(table: Table, action: Pass) -> IllegalStep | None:
    if len(action.cards) > count_cards_due(table):
        return IllegalStep(
            f"the time that is due discards {count_cards_due(table)} cards, not {len(action.cards)}", rule="R124"
        )
    return check_unseen(table, action.cards)


def pass_time(table: AnyTable, action: Pass) -> AnyTable:
    count = count_cards_due(table)
    unseen = table.unseen_discards + count - len(action.cards)
    discards = add_cards(table.discards, *action.cards)
    return table.but(deck=table.deck - count, due=table.due - count, discards=discards, unseen_discards=unseen)


def put_time_on_stairs(table: AnyTable) -> AnyTable:
    """Put the time that is due on the stairs, as no card is left to discard (R128, R130)."""
    damage, tokens = spend_time_on_stairs(table.stairs, table.due)
    return deal_damage(table.but(stairs=tokens, due=0), damage)
