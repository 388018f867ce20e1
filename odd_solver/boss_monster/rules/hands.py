"""Moves cards between decks, hands and discards, whether or not their faces were seen."""

from collections.abc import Iterable
from itertools import takewhile

from msgspec.structs import replace

from odd_solver.boss_monster.rules.cards import BLANK, KIND_OF, KINDS, UNKNOWN, Kind, is_in_category
from odd_solver.boss_monster.rules.table import Table, add_cards, remove_card, update_player

PLACEHOLDERS = frozenset((*UNKNOWN.values(), *BLANK.values()))
"""These ids stand for cards whose faces have not been seen."""


def get_unseen(table: Table, kind: Kind) -> tuple[str, ...]:
    """Return the unseen cards of a kind: those in the deck, and those that the placeholders stand for."""
    return table.room_deck if kind == "room" else table.spell_deck


def _replace_unseen(table: Table, kind: Kind, cards: tuple[str, ...]) -> Table:
    """Replace the unseen cards of a kind."""
    return replace(table, room_deck=cards) if kind == "room" else replace(table, spell_deck=cards)


def count_placeholders(table: Table, kind: Kind) -> int:
    """Count the unseen cards of a kind that have left the deck."""
    unknown, blank = UNKNOWN[kind], BLANK[kind]
    count = table.discards.count(blank)
    for player in table.players:
        count += player.hand.count(unknown) + player.hand.count(blank)
        for stack in player.dungeon:
            count += (stack.face_down in (unknown, blank)) + stack.rooms.count(unknown)
    return count


def count_deck(table: Table, kind: Kind) -> int:
    """Count the cards that are really in a deck."""
    return len(get_unseen(table, kind)) - count_placeholders(table, kind)


def restock(table: Table, kind: Kind) -> Table:
    """If a deck has run out, make the discards of its kind the new deck."""
    if count_deck(table, kind) > 0:
        return table
    returning = [card for card in table.discards if KIND_OF[card] == kind and card not in PLACEHOLDERS]
    table = replace(table, discards=tuple(card for card in table.discards if KIND_OF[card] != kind))
    return _replace_unseen(table, kind, add_cards(get_unseen(table, kind), *returning))


def list_held(table: Table, seat: int, category: str) -> list[str]:
    """Return the cards of a category in a hand, placeholders included."""
    return [card for card in table.players[seat].hand if is_in_category(card, category)]


def knows_own_cards(table: Table, seat: int) -> bool:
    """Return whether every card in a player's hand, and any room that the player has face down, is named."""
    player = table.players[seat]
    return PLACEHOLDERS.isdisjoint([*player.hand, *(stack.face_down for stack in player.dungeon)])


def list_candidates(table: Table, cards: Iterable[str]) -> list[str]:
    """Return the distinct cards that these may be: first the known ones, then all that an unknown one could be."""
    found = dict.fromkeys(cards)
    for kind in KINDS:
        if UNKNOWN[kind] in found:
            del found[UNKNOWN[kind]]
            found.update(dict.fromkeys(get_unseen(table, kind)))
    return list(found)


def list_possibly_held(table: Table, seat: int, category: str) -> list[str]:
    """Return the distinct cards of a category that a player holds, or may hold as an unknown card."""
    return [card for card in list_candidates(table, table.players[seat].hand) if is_in_category(card, category)]


def mark_seen(table: Table, card: str) -> Table:
    """Remove a card from the unseen ones."""
    if card in PLACEHOLDERS:
        return table
    kind = KIND_OF[card]
    return _replace_unseen(table, kind, remove_card(get_unseen(table, kind), card))


def give(table: Table, seat: int, card: str) -> Table:
    """Add a card to a hand."""
    return update_player(table, seat, hand=add_cards(table.players[seat].hand, card))


def take(table: Table, seat: int, card: str) -> Table:
    """Remove a card from a hand. A card that was not known to be there must have been one of the unknown ones."""
    kind = KIND_OF[card]
    if card == UNKNOWN[kind]:
        table = forget(table, seat, kind)  # Any card of the hand may be the one that left.
    elif card not in table.players[seat].hand:
        table, card = mark_seen(table, card), UNKNOWN[kind]
    return update_player(table, seat, hand=remove_card(table.players[seat].hand, card))


def add_to_discards(table: Table, *cards: str) -> Table:
    """Add cards to the discards."""
    return replace(table, discards=add_cards(table.discards, *cards))


def discard(table: Table, seat: int, card: str) -> Table:
    """Move a card from a hand to the discards."""
    return add_to_discards(take(table, seat, card), card)


def forget(table: Table, seat: int, kind: Kind) -> Table:
    """Make every card of a kind in one hand unknown."""
    hand = table.players[seat].hand
    known = [card for card in hand if KIND_OF[card] == kind and card not in PLACEHOLDERS]
    table = update_player(table, seat, hand=tuple(sorted(UNKNOWN[kind] if card in known else card for card in hand)))
    return _replace_unseen(table, kind, add_cards(get_unseen(table, kind), *known))


def view(table: Table, seat: int | None) -> Table:
    """Return the table as one seat sees it or, if `seat` is None, as an onlooker does."""
    task = table.agenda[0] if table.agenda else None
    shown = task.rival if task and task.step == "take-card" and task.player == seat else None
    for other in range(len(table.players)):
        if other != seat:
            table = _hide_face_down(table, other)
            if other != shown:
                table = forget(forget(table, other, "room"), other, "spell")
    return _hide_waiting(table, seat)


def _hide_waiting(table: Table, seat: int | None) -> Table:
    """Show each rival who waits as one who has passed.

    Only a player with something to play is asked, so to be seen waiting would give that away.
    """
    if set(table.waiting) <= {seat}:
        return table
    heard = () if table.agenda else takewhile((table.passed + table.waiting).__contains__, table.priority())
    own = tuple(other for other in table.waiting if other == seat)
    return replace(table, passed=tuple(other for other in heard if other not in own), waiting=own)


def _hide_face_down(table: Table, seat: int) -> Table:
    dungeon = table.players[seat].dungeon
    known = [stack.face_down for stack in dungeon if stack.face_down and stack.face_down not in PLACEHOLDERS]
    hidden = tuple(replace(stack, face_down=UNKNOWN["room"]) if stack.face_down else stack for stack in dungeon)
    return replace(update_player(table, seat, dungeon=hidden), room_deck=add_cards(table.room_deck, *known))
