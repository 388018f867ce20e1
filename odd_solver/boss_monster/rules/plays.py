"""What each spell and each activated ability may be aimed at, and what it does. Both are called plays."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import Any, Final, NamedTuple

from msgspec.structs import replace

from odd_solver.boss_monster.rules import building, hands, heroes
from odd_solver.boss_monster.rules.actions import NO_TARGET, Target
from odd_solver.boss_monster.rules.cards import EFFECT_CARDS, KIND_OF, SPELLS, UNKNOWN, UNKNOWN_HEROES, WORTH, sum_worth
from odd_solver.boss_monster.rules.choices import target_cards, target_rivals_holding
from odd_solver.boss_monster.rules.dungeon import list_active_rooms, list_targetable_rooms
from odd_solver.boss_monster.rules.table import (
    Fate,
    Play,
    Table,
    Task,
    add_cards,
    schedule,
    update_player,
    update_stack,
)
from odd_solver.boss_monster.rules.triggers import make_card_tasks

_TREPIDATION_LEAD = 2


class PlayRule(NamedTuple):
    """The rule of one spell or ability.

    `targets` takes the table, the seat and, for an ability, the slot of its room. A play that has no targets cannot be
    declared. `effect` is what the play does besides the `destroys` and `steps` of its card. `needs` describes the
    targets, for error messages.
    """

    targets: Callable[[Table, int, int | None], Sequence[Target]]
    effect: Callable[[Table, Any], Table] = lambda table, play: table
    needs: str = ""


def list_targets(table: Table, seat: int, card: str, slot: int | None = None) -> Sequence[Target]:
    """Return what a spell, or the room in `slot`, may be aimed at now."""
    if slot is not None and EFFECT_CARDS[card].destroys == "itself" and table.players[seat].dungeon[slot].face_down:
        return ()
    return PLAY_RULES[card].targets(table, seat, slot)


def carry_out(table: Table, play: Play) -> Table:
    """Carry out a play whose target is still there."""
    card_data = EFFECT_CARDS[play.card]
    table = PLAY_RULES[play.card].effect(schedule(table, *make_card_tasks(table, play.player, play.card)), play)
    doomed = play.room if card_data.destroys == "itself" else play.target.room
    if card_data.destroys and doomed is not None:
        return building.destroy(table, play.player, doomed, killing=play.card in ("bottomless-pit", "cave-in"))
    return table


# Targets


def _allow_if(condition: object) -> list[Target]:
    """Return the targets of a play that aims at nothing, and that can be declared only if the condition holds."""
    return [NO_TARGET] if condition else []


def _allow_always(table: Table, seat: int, slot: int | None) -> list[Target]:
    return [NO_TARGET]


def _target_any_room(kind: str | None, table: Table, seat: int, slot: int | None) -> list[Target]:
    rooms = (
        (owner, place, room) for owner in table.order for place, room in list_targetable_rooms(table.players[owner])
    )
    return [Target(owner, place) for owner, place, room in rooms if kind in (None, room.kind)]


def _target_other_own_room(table: Table, seat: int, slot: int | None) -> list[Target]:
    return [Target(seat, place) for place, _ in list_targetable_rooms(table.players[seat]) if place != slot]


def _target_any_visitor(table: Table, seat: int, slot: int | None) -> list[Target]:
    return [Target(card=table.visit.hero)] if table.visit else []


def _target_own_visitor(table: Table, seat: int, slot: int | None) -> list[Target]:
    return _target_any_visitor(table, seat, slot) if table.active == seat else []


def _target_rival_visitor(table: Table, seat: int, slot: int | None) -> list[Target]:
    return _target_any_visitor(table, seat, slot) if table.active != seat else []


def _target_rival_souls(table: Table, seat: int, slot: int | None) -> list[Target]:
    piles = {rival: dict.fromkeys(table.players[rival].souls) for rival in table.rivals(seat)}
    return [Target(rival, card=hero) for rival, souls in piles.items() for hero in souls]


def _target_leaders(table: Table, seat: int, slot: int | None) -> list[Target]:
    least = sum_worth(table.players[seat].souls) + _TREPIDATION_LEAD
    return [Target(rival) for rival in table.rivals(seat) if sum_worth(table.players[rival].souls) >= least]


def _target_declared_spells(table: Table, seat: int, slot: int | None) -> list[Target]:
    return [Target(play=play.number) for play in table.declared if play.card in SPELLS]


def _target_rival_spells(table: Table, seat: int, slot: int | None) -> list[Target]:
    spells = [Target(play=play.number) for play in table.declared if play.card in SPELLS and play.player != seat]
    return spells if spells and hands.list_held(table, seat, "spell") else []


def _allow_if_rival_has_more_rooms(table: Table, seat: int, slot: int | None) -> list[Target]:
    if table.building_banned or table.order.index(seat) < table.order.index(table.active):
        return []
    own = len(list_active_rooms(table.players[seat]))
    return _allow_if(any(len(list_active_rooms(table.players[rival])) > own for rival in table.rivals(seat)))


# Effects


def _add_room_damage(table: Table, play: Any) -> Table:
    owner, slot = play.target.player, play.target.room
    return update_stack(
        table, owner, slot, bonus=table.players[owner].dungeon[slot].bonus + EFFECT_CARDS[play.card].amount
    )


def _cancel(table: Table, play: Play) -> Table:
    spell = next(other for other in table.declared if other.number == play.target.play)
    declared = tuple(other for other in table.declared if other is not spell)
    return hands.add_to_discards(replace(table, declared=declared), spell.card)


def _redeal_hands(table: Table, play: Play) -> Table:
    losses: list[Task] = []
    for seat in table.order:
        for card in table.players[seat].hand:
            if card in UNKNOWN.values():
                losses.append(Task(f"lose-{KIND_OF[card]}", seat, play.card))
            else:
                table = hands.discard(table, seat, card)
    draws = [Task(step, seat, play.card) for seat in table.order for step in ("draw-room", "draw-room", "draw-spell")]
    return schedule(table, *losses, *draws)


def _ban_building(table: Table, play: Play) -> Table:
    for seat in table.order:
        table = update_player(building.take_back(table, seat), seat, builds=0)
    return replace(table, building_banned=True)


def _remove_soul(table: Table, play: Any) -> Table:
    hero = play.target.card
    return replace(heroes.lose_soul(table, play.player, hero), removed=add_cards(table.removed, hero))


def _teleport(table: Table, play: Play) -> Table:
    assert table.visit is not None
    return replace(table, visit=replace(table.visit, room=0, inside=False))


def _raise_dead(table: Table, play: Any) -> Table:
    owner, hero = play.target.player, play.target.card
    if hero in UNKNOWN_HEROES:
        return schedule(table, Task("raise-epic-hero" if WORTH[hero] > 1 else "raise-hero", owner, play.card))
    return heroes.raise_dead(table, owner, hero, EFFECT_CARDS[play.card].amount)


def _increase(field: str, amount: int, table: Table, play: Play) -> Table:
    return update_player(table, play.player, **{field: getattr(table.players[play.player], field) + amount})


def _boost_rooms(table: Table, play: Any) -> Table:
    if "crushinator-faq" in table.variants:
        stack = table.players[play.player].dungeon[play.room]
        table = update_stack(table, play.player, play.room, unboosted=(*stack.unboosted, len(stack.rooms)))
    return _increase("damage_bonus", EFFECT_CARDS[play.card].amount, table, play)


_OWN_VISITOR = "a hero inside your dungeon; one at the entrance is still outside"
_RIVAL_SOUL = "a hero among a rival's souls"

PLAY_RULES: Final[Mapping[str, PlayRule]] = {
    "annihilator": PlayRule(partial(_target_any_room, "trap"), _add_room_damage, "an active trap room"),
    "assassin": PlayRule(
        _target_rival_visitor,
        lambda table, play: heroes.strengthen(table, play.target.card, EFFECT_CARDS[play.card].amount),
        "a hero inside a rival's dungeon; one at the entrance is still outside",
    ),
    "cave-in": PlayRule(_target_other_own_room, needs="an active room of yours"),
    "counterspell": PlayRule(_target_declared_spells, _cancel, "a spell that is declared and not yet resolved"),
    "exhaustion": PlayRule(
        _target_own_visitor,
        lambda table, play: heroes.hurt(table, len(list_active_rooms(table.players[play.player]))),
        _OWN_VISITOR,
    ),
    "fear": PlayRule(
        _target_any_visitor,
        lambda table, play: heroes.end_visit(table, Fate(play.target.card, table.active, "town")),
        "a hero inside a dungeon; one at the entrance is still outside",
    ),
    "freeze": PlayRule(
        partial(_target_any_room, None),
        lambda table, play: update_stack(table, play.target.player, play.target.room, deactivated=True),
        "an active room with no face-down room on it",
    ),
    "giant-size": PlayRule(partial(_target_any_room, "monster"), _add_room_damage, "an active monster room"),
    "jeopardy": PlayRule(_allow_always, _redeal_hands, "no target"),
    "kobold-strike": PlayRule(_allow_always, _ban_building, "no target"),
    "motivation": PlayRule(
        _allow_if_rival_has_more_rooms,
        partial(_increase, "builds", 1),
        "no target, a rival with more rooms, and your time to build not over",
    ),
    "princess-in-peril": PlayRule(
        lambda table, seat, slot: target_cards(table.town),
        lambda table, play: heroes.summon(table, play.player, play.target.card),
        "a hero in town",
    ),
    "soul-harvest": PlayRule(
        lambda table, seat, slot: target_cards(table.players[seat].souls), _remove_soul, "a hero among your souls"
    ),
    "teleportation": PlayRule(_target_own_visitor, _teleport, _OWN_VISITOR),
    "trepidation": PlayRule(
        _target_leaders,
        lambda table, play: update_player(table, play.target.player, barred=True),
        f"a rival with at least {_TREPIDATION_LEAD} souls more than you",
    ),
    "zombie-attack": PlayRule(_target_rival_souls, _raise_dead, _RIVAL_SOUL),
    "all-seeing-eye": PlayRule(
        _target_rival_spells, _cancel, "a rival's declared spell, and a spell in hand to discard"
    ),
    "bottomless-pit": PlayRule(
        lambda table, seat, slot: _allow_if(heroes.stands_in(table, seat, slot)),
        needs="no target, and a hero standing in it",
    ),
    "boulder-ramp": PlayRule(
        lambda table, seat, slot: (
            _target_other_own_room(table, seat, slot) if heroes.stands_in(table, seat, slot) else []
        ),
        lambda table, play: heroes.hurt(table, EFFECT_CARDS[play.card].amount),
        "a hero standing in it, and another active room of yours",
    ),
    "dark-altar": PlayRule(_allow_always, needs="no target"),
    "dracolich-lair": PlayRule(
        lambda table, seat, slot: _allow_if(len(hands.list_held(table, seat, "room")) > 1),
        needs="no target, and two rooms in hand",
    ),
    "jackpot-stash": PlayRule(_allow_always, partial(_increase, "doublings", 1), "no target"),
    "the-crushinator": PlayRule(
        _target_other_own_room,
        _boost_rooms,
        "another active room of yours with no face-down room on it",
    ),
    "torture-chamber": PlayRule(
        lambda table, seat, slot: target_rivals_holding("room", table, seat),
        lambda table, play: schedule(table, Task("lose-room", play.target.player, play.card)),
        "a rival who holds a room",
    ),
    "witchs-kitchen": PlayRule(
        lambda table, seat, slot: _allow_if(hands.list_possibly_held(table, seat, "monster")),
        needs="no target, and a monster room in hand",
    ),
    "zombie-prison": PlayRule(_target_rival_souls, _raise_dead, _RIVAL_SOUL),
}
