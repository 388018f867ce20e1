"""The tasks that chance settles, such as drawing a card."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from random import Random
from typing import Final, NamedTuple

from msgspec.structs import replace

from odd_solver.boss_monster.rules import hands, heroes
from odd_solver.boss_monster.rules.actions import Draw
from odd_solver.boss_monster.rules.cards import BOSSES, EFFECT_CARDS, KIND_OF, UNKNOWN, UNKNOWN_HEROES, Kind
from odd_solver.boss_monster.rules.dungeon import find_cover_fault, fits_face_down
from odd_solver.boss_monster.rules.table import (
    Table,
    Task,
    add_cards,
    remove_card,
    schedule,
    update_player,
    update_stack,
)


class ChanceStep(NamedTuple):
    """A kind of task that chance settles.

    `cards` lists its equally likely results, `apply` carries one out, and `text` describes one. If `secret` is set, not
    every player sees the card, so at a real table the result may be an unknown card of that kind.
    """

    cards: Callable[[Table, Task], Sequence[str]]
    apply: Callable[[Table, Task, str], Table]
    text: str
    secret: Kind | None = None


def list_results(table: Table, task: Task) -> list[Draw]:
    """Return each possible result of a random step, once."""
    step = CHANCE_STEPS[task.step]
    drawable = step.cards(table, task)
    cards = hands.list_candidates(table, drawable)
    if step.secret and cards:
        cards.append(UNKNOWN[step.secret])
    elif task.step == "show-hand" and not hands.knows_own_cards(table, task.player):
        cards += drawable  # A hand that is shown to a player whose own cards are unknown may stay unknown too.
    return [Draw(card) for card in cards]


def sample(table: Table, task: Task, rng: Random) -> Draw:
    """Draw a result, with its true probability."""
    card = rng.choice(CHANCE_STEPS[task.step].cards(table, task))
    return Draw(rng.choice(hands.get_unseen(table, KIND_OF[card])) if card in UNKNOWN.values() else card)


def list_next_heroes(table: Table) -> list[str]:
    """Return the heroes that may come to town next. The epic ones come only once the ordinary ones are gone."""
    ordinary, epic = heroes.count_heroes_left(table)
    return heroes.list_unseen_heroes(table, epic=not ordinary) if ordinary or epic else []


def _list_spare_bosses(table: Table, task: Task) -> list[str]:
    dealt = {boss for player in table.players for boss in (player.boss, *player.offered)}
    return [boss for boss in BOSSES if boss not in dealt]


def _deal_boss(table: Table, task: Task, boss: str) -> Table:
    if "i-choose-you" in table.variants:
        return update_player(table, task.player, offered=add_cards(table.players[task.player].offered, boss))
    return update_player(table, task.player, boss=boss)


def _reveal_hero(table: Table, task: Task, hero: str) -> Table:
    return replace(table, hero_deck=remove_card(table.hero_deck, hero), town=(*table.town, hero))


def _list_unnamed_souls(epic: bool, table: Table, task: Task) -> list[str]:
    return heroes.list_unseen_heroes(table, epic) if UNKNOWN_HEROES[epic] in table.players[task.player].souls else []


def _raise_unnamed(epic: bool, table: Table, task: Task, hero: str) -> Table:
    """Name one of the player's unnamed souls, and send that hero back to her entrance."""
    souls = add_cards(remove_card(table.players[task.player].souls, UNKNOWN_HEROES[epic]), hero)
    table = update_player(replace(table, hero_deck=remove_card(table.hero_deck, hero)), task.player, souls=souls)
    return heroes.raise_dead(table, task.player, hero, EFFECT_CARDS[task.source].amount if task.source else 0)


def _list_drawable(kind: Kind, table: Table, task: Task) -> Sequence[str]:
    if hands.count_deck(table, kind) > 0:
        return hands.get_unseen(table, kind)
    return [card for card in table.discards if KIND_OF[card] == kind]


def _draw(table: Table, task: Task, card: str) -> Table:
    return hands.give(hands.mark_seen(hands.restock(table, KIND_OF[card]), card), task.player, card)


def _lay_out(table: Table, task: Task, card: str) -> Table:
    return hands.add_to_discards(hands.mark_seen(table, card), card)


def _list_own_hand(kind: Kind, table: Table, task: Task) -> list[str]:
    return hands.list_held(table, task.player, kind)


def _lose(table: Table, task: Task, card: str) -> Table:
    return hands.discard(table, task.player, card)


def get_rival(task: Task) -> int:
    """Return the seat at which a task is aimed."""
    return task.player if task.rival is None else task.rival


def _list_rival_hand(kind: Kind, table: Table, task: Task) -> list[str]:
    return hands.list_held(table, get_rival(task), kind)


def steal(table: Table, task: Task, card: str) -> Table:
    """Move a card from the rival's hand to the player's."""
    return hands.give(hands.take(table, get_rival(task), card), task.player, card)


def _list_first_unknown(table: Table, task: Task) -> list[str]:
    return [card for card in table.players[get_rival(task)].hand if card in UNKNOWN.values()][:1]


def _show(table: Table, task: Task, card: str) -> Table:
    """Name one unknown card of the rival's hand, and schedule the same task for the next one."""
    if card in hands.PLACEHOLDERS:
        return table
    seat = get_rival(task)
    hand = add_cards(remove_card(table.players[seat].hand, UNKNOWN[KIND_OF[card]]), card)
    return schedule(update_player(hands.mark_seen(table, card), seat, hand=hand), task)


def _find_unknown_slot(table: Table, task: Task) -> int | None:
    cards = [stack.face_down for stack in table.players[task.player].dungeon]
    return cards.index(UNKNOWN["room"]) if UNKNOWN["room"] in cards else None


def _list_fitting_rooms(table: Table, task: Task) -> list[str]:
    if (slot := _find_unknown_slot(table, task)) is None:
        return []
    stack = table.players[task.player].dungeon[slot]
    return [card for card in table.room_deck if fits_face_down(card, stack)]


def _turn_over(table: Table, task: Task, card: str) -> Table:
    """Name one unknown face-down room, and schedule the same task for the next one."""
    slot = _find_unknown_slot(table, task)
    assert slot is not None
    return schedule(update_stack(hands.mark_seen(table, card), task.player, slot, face_down=card), task)


def _find_uncovered_slot(table: Table, task: Task) -> int | None:
    tops = [None if stack.face_down else stack.rooms[0] for stack in table.players[task.player].dungeon]
    return tops.index(UNKNOWN["room"]) if UNKNOWN["room"] in tops else None


def _list_uncovered_rooms(table: Table, task: Task) -> list[str]:
    """Return what an unknown room that has come to the top of its stack may be. The task's `source` lay on it."""
    if (slot := _find_uncovered_slot(table, task)) is None:
        return []
    below = next(iter(table.players[task.player].dungeon[slot].rooms[1:]), None)
    fitting = [card for card in table.room_deck if not find_cover_fault(card, below)]
    return [card for card in fitting if not find_cover_fault(task.source or "", card)] or fitting


def _name_uncovered(table: Table, task: Task, card: str) -> Table:
    slot = _find_uncovered_slot(table, task)
    assert slot is not None
    rooms = (card, *table.players[task.player].dungeon[slot].rooms[1:])
    return update_stack(hands.mark_seen(table, card), task.player, slot, rooms=rooms)


def _make_raise_step(epic: bool) -> ChanceStep:
    text = "{card} goes back to the entrance of {player}"
    return ChanceStep(partial(_list_unnamed_souls, epic), partial(_raise_unnamed, epic), text)


CHANCE_STEPS: Final[Mapping[str, ChanceStep]] = {
    "deal-boss": ChanceStep(_list_spare_bosses, _deal_boss, "{player} is dealt {card}"),
    "reveal-hero": ChanceStep(lambda table, task: list_next_heroes(table), _reveal_hero, "{card} comes to town"),
    "draw-room": ChanceStep(partial(_list_drawable, "room"), _draw, "{player} draws {card}", "room"),
    "draw-spell": ChanceStep(partial(_list_drawable, "spell"), _draw, "{player} draws {card}", "spell"),
    "lose-room": ChanceStep(partial(_list_own_hand, "room"), _lose, "{player} discards {card}"),
    "lose-spell": ChanceStep(partial(_list_own_hand, "spell"), _lose, "{player} discards {card}"),
    "steal-room": ChanceStep(partial(_list_rival_hand, "room"), steal, "{player} takes {card} from {rival}", "room"),
    "steal-spell": ChanceStep(partial(_list_rival_hand, "spell"), steal, "{player} takes {card} from {rival}", "spell"),
    "show-hand": ChanceStep(_list_first_unknown, _show, "{rival} shows {card}"),
    "turn-over": ChanceStep(_list_fitting_rooms, _turn_over, "{player} turns over {card}"),
    "uncover": ChanceStep(_list_uncovered_rooms, _name_uncovered, "{player} uncovers {card}"),
    "raise-hero": _make_raise_step(epic=False),
    "raise-epic-hero": _make_raise_step(epic=True),
    "lay-out-room": ChanceStep(
        lambda table, task: table.room_deck, _lay_out, "From the room deck, {card} is discarded"
    ),
    "lay-out-spell": ChanceStep(
        lambda table, task: table.spell_deck, _lay_out, "From the spell deck, {card} is discarded"
    ),
}
