"""The tasks that chance settles."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from random import Random
from typing import Final, NamedTuple

from msgspec.structs import replace

from odd_solver.boss_monster.rules import hands
from odd_solver.boss_monster.rules.actions import Draw
from odd_solver.boss_monster.rules.cards import BOSSES, HEROES, KIND_OF, UNKNOWN, Kind
from odd_solver.boss_monster.rules.dungeon import fits_face_down
from odd_solver.boss_monster.rules.table import Table, Task, minus, plus, schedule, with_player, with_stack


class Chance(NamedTuple):
    """A kind of random step.

    `cards` lists equally likely results, and `take` plays one. `text` describes a result. A step with a `secret` shows
    its card to few, so at a real table its result may be the unknown card of that kind.
    """

    cards: Callable[[Table, Task], Sequence[str]]
    take: Callable[[Table, Task, str], Table]
    text: str
    secret: Kind | None = None


def results(table: Table, task: Task) -> list[Draw]:
    """Each possible result of a random step, once."""
    step = CHANCES[task.step]
    cards = hands.candidates(table, step.cards(table, task))
    return [Draw(card) for card in ([*cards, UNKNOWN[step.secret]] if step.secret and cards else cards)]


def sample(table: Table, task: Task, rng: Random) -> Draw:
    """A result, drawn with its true probability."""
    card = rng.choice(CHANCES[task.step].cards(table, task))
    return Draw(rng.choice(hands.unseen(table, KIND_OF[card])) if card in UNKNOWN.values() else card)


def next_heroes(table: Table) -> list[str]:
    """The heroes of which the next is one: the ordinary ones while there are any."""
    return [hero for hero in table.hero_deck if not HEROES[hero].epic] or list(table.hero_deck)


def _spare_bosses(table: Table, task: Task) -> list[str]:
    dealt = {boss for player in table.players for boss in (player.boss, *player.offered)}
    return [boss for boss in BOSSES if boss not in dealt]


def _deal_boss(table: Table, task: Task, boss: str) -> Table:
    if "i-choose-you" in table.variants:
        return with_player(table, task.player, offered=plus(table.players[task.player].offered, boss))
    return with_player(table, task.player, boss=boss)


def _reveal_hero(table: Table, task: Task, hero: str) -> Table:
    return replace(table, hero_deck=minus(table.hero_deck, hero), town=(*table.town, hero))


def _drawable(kind: Kind, table: Table, task: Task) -> Sequence[str]:
    if hands.deck_size(table, kind) > 0:
        return hands.unseen(table, kind)
    return [card for card in table.discards if KIND_OF[card] == kind]


def _draw(table: Table, task: Task, card: str) -> Table:
    return hands.give(hands.out_of_deck(hands.restocked(table, KIND_OF[card]), card), task.player, card)


def _own_hand(kind: Kind, table: Table, task: Task) -> list[str]:
    return hands.held(table, task.player, kind)


def _lose(table: Table, task: Task, card: str) -> Table:
    return hands.discard(table, task.player, card)


def rival_of(task: Task) -> int:
    """The seat at which a task is aimed."""
    return task.player if task.rival is None else task.rival


def _rival_hand(kind: Kind, table: Table, task: Task) -> list[str]:
    return hands.held(table, rival_of(task), kind)


def steal(table: Table, task: Task, card: str) -> Table:
    """The table after a card goes from the rival's hand to the player's."""
    return hands.give(hands.take(table, rival_of(task), card), task.player, card)


def _first_unknown(table: Table, task: Task) -> list[str]:
    return [card for card in table.players[rival_of(task)].hand if card in UNKNOWN.values()][:1]


def _show(table: Table, task: Task, card: str) -> Table:
    seat = rival_of(task)
    hand = plus(minus(table.players[seat].hand, UNKNOWN[KIND_OF[card]]), card)
    return schedule(with_player(hands.out_of_deck(table, card), seat, hand=hand), task)


def _unknown_slot(table: Table, task: Task) -> int | None:
    cards = [stack.face_down for stack in table.players[task.player].dungeon]
    return cards.index(UNKNOWN["room"]) if UNKNOWN["room"] in cards else None


def _fitting_rooms(table: Table, task: Task) -> list[str]:
    if (slot := _unknown_slot(table, task)) is None:
        return []
    stack = table.players[task.player].dungeon[slot]
    return [card for card in table.room_deck if fits_face_down(card, stack)]


def _turn_over(table: Table, task: Task, card: str) -> Table:
    slot = _unknown_slot(table, task)
    assert slot is not None
    return schedule(with_stack(hands.out_of_deck(table, card), task.player, slot, face_down=card), task)


CHANCES: Final[Mapping[str, Chance]] = {
    "deal-boss": Chance(_spare_bosses, _deal_boss, "{player} is dealt {card}"),
    "reveal-hero": Chance(lambda table, task: next_heroes(table), _reveal_hero, "{card} comes to town"),
    "draw-room": Chance(partial(_drawable, "room"), _draw, "{player} draws {card}", "room"),
    "draw-spell": Chance(partial(_drawable, "spell"), _draw, "{player} draws {card}", "spell"),
    "lose-room": Chance(partial(_own_hand, "room"), _lose, "{player} discards {card}"),
    "lose-spell": Chance(partial(_own_hand, "spell"), _lose, "{player} discards {card}"),
    "steal-room": Chance(partial(_rival_hand, "room"), steal, "{player} takes {card} from {rival}", "room"),
    "steal-spell": Chance(partial(_rival_hand, "spell"), steal, "{player} takes {card} from {rival}", "spell"),
    "show-hand": Chance(_first_unknown, _show, "{rival} shows {card}"),
    "turn-over": Chance(_fitting_rooms, _turn_over, "{player} turns over {card}"),
}
