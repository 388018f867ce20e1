"""Spells and activated abilities: what each may be aimed at, and what it does."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import Any, Final, NamedTuple

from msgspec.structs import replace

from odd_solver.boss_monster.rules import building, hands, heroes
from odd_solver.boss_monster.rules.actions import NOTHING, Target
from odd_solver.boss_monster.rules.cards import KIND_OF, POWERS, SPELLS, UNKNOWN, worth
from odd_solver.boss_monster.rules.choices import cards, rivals_holding
from odd_solver.boss_monster.rules.dungeon import active_rooms, exposed
from odd_solver.boss_monster.rules.table import Fate, Play, Table, Task, plus, schedule, with_player, with_stack
from odd_solver.boss_monster.rules.triggers import steps_of

_TREPIDATION_LEAD = 2


class Rule(NamedTuple):
    """One spell or ability.

    `targets` takes the table, the seat and, for an ability, the place of its room; without targets it cannot be played.
    `effect` is what it does besides the `destroys` and `steps` of its card. `needs` puts the targets into words.
    """

    targets: Callable[[Table, int, int | None], Sequence[Target]]
    effect: Callable[[Table, Any], Table] = lambda table, play: table
    needs: str = ""


def targets(table: Table, seat: int, card: str, slot: int | None = None) -> Sequence[Target]:
    """What a spell, or the room in the place `slot`, may be aimed at now."""
    if slot is not None and POWERS[card].destroys == "itself" and table.players[seat].dungeon[slot].face_down:
        return ()
    return RULES[card].targets(table, seat, slot)


def carry_out(table: Table, play: Play) -> Table:
    """The table after a play whose target is still there."""
    power = POWERS[play.card]
    table = RULES[play.card].effect(schedule(table, *steps_of(table, play.player, play.card)), play)
    doomed = play.room if power.destroys == "itself" else play.target.room
    if power.destroys and doomed is not None:
        return building.destroy(table, play.player, doomed, killing=play.card in ("bottomless-pit", "cave-in"))
    return table


# Targets


def _if(condition: object) -> list[Target]:
    return [NOTHING] if condition else []


def _anytime(table: Table, seat: int, slot: int | None) -> list[Target]:
    return [NOTHING]


def _any_room(kind: str | None, table: Table, seat: int, slot: int | None) -> list[Target]:
    rooms = ((owner, place, room) for owner in table.order for place, room in exposed(table.players[owner]))
    return [Target(owner, place) for owner, place, room in rooms if kind in (None, room.kind)]


def _other_own_room(table: Table, seat: int, slot: int | None) -> list[Target]:
    return [Target(seat, place) for place, _ in exposed(table.players[seat]) if place != slot]


def _any_visitor(table: Table, seat: int, slot: int | None) -> list[Target]:
    return [Target(card=table.visit.hero)] if table.visit else []


def _own_visitor(table: Table, seat: int, slot: int | None) -> list[Target]:
    return _any_visitor(table, seat, slot) if table.active == seat else []


def _rival_visitor(table: Table, seat: int, slot: int | None) -> list[Target]:
    return _any_visitor(table, seat, slot) if table.active != seat else []


def _rival_souls(table: Table, seat: int, slot: int | None) -> list[Target]:
    return [Target(rival, card=hero) for rival in table.rivals(seat) for hero in table.players[rival].souls]


def _leaders(table: Table, seat: int, slot: int | None) -> list[Target]:
    least = worth(table.players[seat].souls) + _TREPIDATION_LEAD
    return [Target(rival) for rival in table.rivals(seat) if worth(table.players[rival].souls) >= least]


def _declared_spells(table: Table, seat: int, slot: int | None) -> list[Target]:
    return [Target(play=play.number) for play in table.declared if play.card in SPELLS]


def _rival_spells(table: Table, seat: int, slot: int | None) -> list[Target]:
    spells = [Target(play=play.number) for play in table.declared if play.card in SPELLS and play.player != seat]
    return spells if spells and hands.held(table, seat, "spell") else []


def _if_outbuilt(table: Table, seat: int, slot: int | None) -> list[Target]:
    if table.building_banned or table.order.index(seat) < table.order.index(table.active):
        return []
    own = len(active_rooms(table.players[seat]))
    return _if(any(len(active_rooms(table.players[rival])) > own for rival in table.rivals(seat)))


# Effects


def _empower(table: Table, play: Any) -> Table:
    owner, slot = play.target.player, play.target.room
    return with_stack(table, owner, slot, bonus=table.players[owner].dungeon[slot].bonus + POWERS[play.card].amount)


def _cancel(table: Table, play: Play) -> Table:
    spell = next(other for other in table.declared if other.number == play.target.play)
    declared = tuple(other for other in table.declared if other is not spell)
    return hands.to_discards(replace(table, declared=declared), spell.card)


def _jeopardy(table: Table, play: Play) -> Table:
    losses: list[Task] = []
    for seat in table.order:
        for card in table.players[seat].hand:
            if card in UNKNOWN.values():
                losses.append(Task(f"lose-{KIND_OF[card]}", seat, play.card))
            else:
                table = hands.discard(table, seat, card)
    draws = [Task(step, seat, play.card) for seat in table.order for step in ("draw-room", "draw-room", "draw-spell")]
    return schedule(table, *losses, *draws)


def _kobold_strike(table: Table, play: Play) -> Table:
    for seat in table.order:
        table = with_player(building.take_back(table, seat), seat, builds=0)
    return replace(table, building_banned=True)


def _harvest(table: Table, play: Any) -> Table:
    hero = play.target.card
    return replace(heroes.lose_soul(table, play.player, hero), removed=plus(table.removed, hero))


def _teleport(table: Table, play: Play) -> Table:
    assert table.visit is not None
    return replace(table, visit=replace(table.visit, room=0, inside=False))


def _raise_dead(table: Table, play: Any) -> Table:
    owner, hero = play.target.player, play.target.card
    table = heroes.enqueue(heroes.lose_soul(table, owner, hero), owner, hero)
    return heroes.strengthen(table, hero, amount) if (amount := POWERS[play.card].amount) else table


def _gain(field: str, amount: int, table: Table, play: Play) -> Table:
    return with_player(table, play.player, **{field: getattr(table.players[play.player], field) + amount})


_OWN_VISITOR = "a hero inside your dungeon; one at the entrance is still outside"
_RIVAL_SOUL = "a hero among a rival's souls"

RULES: Final[Mapping[str, Rule]] = {
    "annihilator": Rule(partial(_any_room, "trap"), _empower, "an active trap room"),
    "assassin": Rule(
        _rival_visitor,
        lambda table, play: heroes.strengthen(table, play.target.card, POWERS[play.card].amount),
        "a hero inside a rival's dungeon; one at the entrance is still outside",
    ),
    "cave-in": Rule(_other_own_room, needs="an active room of yours"),
    "counterspell": Rule(_declared_spells, _cancel, "a spell that is declared and not yet resolved"),
    "exhaustion": Rule(
        _own_visitor,
        lambda table, play: heroes.hurt(table, len(active_rooms(table.players[play.player]))),
        _OWN_VISITOR,
    ),
    "fear": Rule(
        _any_visitor,
        lambda table, play: heroes.end_visit(table, Fate(play.target.card, table.active, "town")),
        "a hero inside a dungeon; one at the entrance is still outside",
    ),
    "freeze": Rule(
        partial(_any_room, None),
        lambda table, play: with_stack(table, play.target.player, play.target.room, deactivated=True),
        "an active room with no face-down room on it",
    ),
    "giant-size": Rule(partial(_any_room, "monster"), _empower, "an active monster room"),
    "jeopardy": Rule(_anytime, _jeopardy, "no target"),
    "kobold-strike": Rule(_anytime, _kobold_strike, "no target"),
    "motivation": Rule(
        _if_outbuilt, partial(_gain, "builds", 1), "no target, a rival with more rooms, and your time to build not over"
    ),
    "princess-in-peril": Rule(
        lambda table, seat, slot: cards(table.town),
        lambda table, play: heroes.summon(table, play.player, play.target.card),
        "a hero in town",
    ),
    "soul-harvest": Rule(
        lambda table, seat, slot: cards(table.players[seat].souls), _harvest, "a hero among your souls"
    ),
    "teleportation": Rule(_own_visitor, _teleport, _OWN_VISITOR),
    "trepidation": Rule(
        _leaders,
        lambda table, play: with_player(table, play.target.player, barred=True),
        f"a rival with at least {_TREPIDATION_LEAD} souls more than you",
    ),
    "zombie-attack": Rule(_rival_souls, _raise_dead, _RIVAL_SOUL),
    "all-seeing-eye": Rule(_rival_spells, _cancel, "a rival's declared spell, and a spell in hand to discard"),
    "bottomless-pit": Rule(
        lambda table, seat, slot: _if(heroes.stands_in(table, seat, slot)), needs="no target, and a hero standing in it"
    ),
    "boulder-ramp": Rule(
        lambda table, seat, slot: _other_own_room(table, seat, slot) if heroes.stands_in(table, seat, slot) else [],
        lambda table, play: heroes.hurt(table, POWERS[play.card].amount),
        "a hero standing in it, and another active room of yours",
    ),
    "dark-altar": Rule(_anytime, needs="no target"),
    "dracolich-lair": Rule(
        lambda table, seat, slot: _if(len(hands.held(table, seat, "room")) > 1),
        needs="no target, and two rooms in hand",
    ),
    "jackpot-stash": Rule(_anytime, partial(_gain, "doublings", 1), "no target"),
    "the-crushinator": Rule(
        _other_own_room,
        partial(_gain, "damage_bonus", POWERS["the-crushinator"].amount),
        "another active room of yours with no face-down room on it",
    ),
    "torture-chamber": Rule(
        lambda table, seat, slot: rivals_holding("room", table, seat),
        lambda table, play: schedule(table, Task("lose-room", play.target.player, play.card)),
        "a rival who holds a room",
    ),
    "witchs-kitchen": Rule(
        lambda table, seat, slot: _if(hands.holdable(table, seat, "monster")),
        needs="no target, and a monster room in hand",
    ),
    "zombie-prison": Rule(_rival_souls, _raise_dead, _RIVAL_SOUL),
}
