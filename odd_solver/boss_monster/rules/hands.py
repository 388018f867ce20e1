"""Cards on their way between decks, hands and discards, whether or not their faces were seen."""

from collections.abc import Iterable
from itertools import takewhile

from msgspec.structs import replace

from odd_solver.boss_monster.rules.cards import BLANK, KIND_OF, KINDS, UNKNOWN, Kind, is_a
from odd_solver.boss_monster.rules.table import Table, minus, plus, with_player

STAND_INS = frozenset((*UNKNOWN.values(), *BLANK.values()))


def unseen(table: Table, kind: Kind) -> tuple[str, ...]:
    """The deck, together with whatever the unknown cards of its kind may be."""
    return table.room_deck if kind == "room" else table.spell_deck


def with_unseen(table: Table, kind: Kind, cards: tuple[str, ...]) -> Table:
    """The table with other unseen cards of a kind."""
    return replace(table, room_deck=cards) if kind == "room" else replace(table, spell_deck=cards)


def stand_ins(table: Table, kind: Kind) -> int:
    """How many of the unseen cards have left the deck."""
    unknown, blank = UNKNOWN[kind], BLANK[kind]
    count = table.discards.count(blank)
    for player in table.players:
        count += player.hand.count(unknown) + player.hand.count(blank)
        for stack in player.dungeon:
            count += stack.face_down == unknown
    return count


def deck_size(table: Table, kind: Kind) -> int:
    """The cards really in a deck."""
    return len(unseen(table, kind)) - stand_ins(table, kind)


def restocked(table: Table, kind: Kind) -> Table:
    """The table with the discards of a kind as its new deck, if that deck has run out."""
    if deck_size(table, kind) > 0:
        return table
    returning = [card for card in table.discards if KIND_OF[card] == kind and card not in STAND_INS]
    table = replace(table, discards=tuple(card for card in table.discards if KIND_OF[card] != kind))
    return with_unseen(table, kind, plus(unseen(table, kind), *returning))


def held(table: Table, seat: int, sort: str) -> list[str]:
    """The cards of a sort in a hand, stand-ins included."""
    return [card for card in table.players[seat].hand if is_a(card, sort)]


def knows_own_cards(table: Table, seat: int) -> bool:
    """Whether every card in a player's hand, and any room that the player has face down, is named."""
    player = table.players[seat]
    return STAND_INS.isdisjoint([*player.hand, *(stack.face_down for stack in player.dungeon)])


def candidates(table: Table, cards: Iterable[str]) -> list[str]:
    """The distinct cards that these may be: the known ones first, then all that an unknown one could turn out to be."""
    found = dict.fromkeys(cards)
    for kind in KINDS:
        if UNKNOWN[kind] in found:
            del found[UNKNOWN[kind]]
            found.update(dict.fromkeys(unseen(table, kind)))
    return list(found)


def holdable(table: Table, seat: int, sort: str) -> list[str]:
    """The distinct cards of a sort that a player holds, or may hold."""
    return [card for card in candidates(table, table.players[seat].hand) if is_a(card, sort)]


def out_of_deck(table: Table, card: str) -> Table:
    """The table once a card is no longer unseen."""
    if card in STAND_INS:
        return table
    kind = KIND_OF[card]
    return with_unseen(table, kind, minus(unseen(table, kind), card))


def give(table: Table, seat: int, card: str) -> Table:
    """The table with one more card in a hand."""
    return with_player(table, seat, hand=plus(table.players[seat].hand, card))


def take(table: Table, seat: int, card: str) -> Table:
    """The table with one card fewer in a hand. A card not known to be there was one of the unknown ones."""
    kind = KIND_OF[card]
    if card == UNKNOWN[kind]:
        table = forget(table, seat, kind)  # Any card of the hand may be the one that left.
    elif card not in table.players[seat].hand:
        table, card = out_of_deck(table, card), UNKNOWN[kind]
    return with_player(table, seat, hand=minus(table.players[seat].hand, card))


def to_discards(table: Table, *cards: str) -> Table:
    """The table with more discards."""
    return replace(table, discards=plus(table.discards, *cards))


def discard(table: Table, seat: int, card: str) -> Table:
    """The table after a card goes from a hand to the discards."""
    return to_discards(take(table, seat, card), card)


def forget(table: Table, seat: int, kind: Kind) -> Table:
    """The table with every card of a kind in one hand unknown."""
    hand = table.players[seat].hand
    known = [card for card in hand if KIND_OF[card] == kind and card not in STAND_INS]
    table = with_player(table, seat, hand=tuple(sorted(UNKNOWN[kind] if card in known else card for card in hand)))
    return with_unseen(table, kind, plus(unseen(table, kind), *known))


def view(table: Table, seat: int | None) -> Table:
    """The table as one seat sees it, or with None as an onlooker does."""
    task = table.agenda[0] if table.agenda else None
    shown = task.rival if task and task.step == "take-card" and task.player == seat else None
    for other in range(len(table.players)):
        if other != seat:
            table = _hide_face_down(table, other)
            if other != shown:
                table = forget(forget(table, other, "room"), other, "spell")
    return _hide_waiting(table, seat)


def _hide_waiting(table: Table, seat: int | None) -> Table:
    """Only a player with something to play is asked, so a rival who waits is shown as one who was passed over."""
    if set(table.waiting) <= {seat}:
        return table
    heard = () if table.agenda else takewhile((table.passed + table.waiting).__contains__, table.priority())
    own = tuple(other for other in table.waiting if other == seat)
    return replace(table, passed=tuple(other for other in heard if other not in own), waiting=own)


def _hide_face_down(table: Table, seat: int) -> Table:
    dungeon = table.players[seat].dungeon
    known = [stack.face_down for stack in dungeon if stack.face_down and stack.face_down not in STAND_INS]
    hidden = tuple(replace(stack, face_down=UNKNOWN["room"]) if stack.face_down else stack for stack in dungeon)
    return replace(with_player(table, seat, dungeon=hidden), room_deck=plus(table.room_deck, *known))
