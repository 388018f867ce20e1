"""Prepares a table for advice. Each function starts from one seat's view, so that no hidden card can leak in."""

from collections.abc import Iterable
from random import Random

from msgspec.structs import replace

from odd_solver.boss_monster.rules import engine, hands
from odd_solver.boss_monster.rules.cards import BLANK, KIND_OF, KINDS, UNKNOWN
from odd_solver.boss_monster.rules.chance import get_rival
from odd_solver.boss_monster.rules.table import Table, add_cards, update_player
from odd_solver.boss_monster.rules.validation import validate
from odd_solver.tabletop.errors import BadRequest
from odd_solver.tabletop.game import CHANCE, OVER


def find_advised_seat(table: Table) -> int:
    """Validate the table, and return the seat to move. Raise `BadRequest` if that seat cannot be advised."""
    validate(table)
    seat = engine.find_seat_to_move(table)
    if seat in (CHANCE, OVER):
        raise BadRequest(f"nobody has a decision: {'the game is over' if seat == OVER else 'a card is to be drawn'}")
    if not hands.knows_own_cards(table, seat):
        raise BadRequest("advice is for the player to move, whose own cards must all be known, even one face down")
    task = table.agenda[0] if table.agenda else None
    if task and task.step == "take-card" and not hands.PLACEHOLDERS.isdisjoint(table.players[get_rival(task)].hand):
        raise BadRequest("the player to move is looking at a rival's hand, so its cards must all be known")
    return seat


def count_rival_face_down(table: Table, seat: int) -> int:
    """Return how many rooms the rivals have face down."""
    return sum(bool(stack.face_down) for rival in table.rivals(seat) for stack in table.players[rival].dungeon)


def make_exact_view(table: Table, seat: int) -> Table:
    """Return the table of the exact search, on which unseen cards are blanks.

    A blank that lies face down shields the room under it as any room would, and goes back to the hand at the reveal.
    """
    table = hands.view(table, seat)
    for other, player in enumerate(table.players):
        if other != seat:
            hand = [BLANK[KIND_OF[card]] if card in hands.PLACEHOLDERS else card for card in player.hand]
            dungeon = [replace(stack, face_down=stack.face_down and BLANK["room"]) for stack in player.dungeon]
            table = update_player(table, other, hand=tuple(sorted(hand)), dungeon=tuple(dungeon))
    return table


def deal_hidden_cards(table: Table, seat: int, rng: Random, in_deck: Iterable[str] = ()) -> Table:
    """Deal the other players' hands at random from the cards that the seat has not seen.

    One copy of each room of `in_deck` stays in the deck. Face-down rooms stay unknown until chance names them at the
    reveal.
    """
    return deal_unknown_cards(hands.view(table, seat), rng, in_deck)


def deal_unknown_cards(table: Table, rng: Random, in_deck: Iterable[str] = ()) -> Table:
    """Replace each unknown card in a hand by a random unseen one. One copy of each room of `in_deck` is spared."""
    pools = {kind: list(hands.get_unseen(table, kind)) for kind in KINDS}
    kept = sorted(set(in_deck))[: hands.count_deck(table, "room")]
    for card in kept:
        pools["room"].remove(card)
    for pool in pools.values():
        rng.shuffle(pool)
    players = []
    for player in table.players:
        hand = [pools[KIND_OF[card]].pop() if card in UNKNOWN.values() else card for card in player.hand]
        players.append(replace(player, hand=tuple(sorted(hand))))
    rooms, spells = add_cards(tuple(pools["room"]), *kept), tuple(sorted(pools["spell"]))
    return replace(table, players=tuple(players), room_deck=rooms, spell_deck=spells)
