"""Writes a state down as a position."""

from collections.abc import Sequence
from typing import Any

import msgspec

from odd_solver.boss_monster.positions.fields import EPIC, UNSEEN, VERSION, Pile, PlayerSpec, Position, StackSpec
from odd_solver.boss_monster.positions.moment import count_usual_builds
from odd_solver.boss_monster.rules.actions import MAX_STACKS
from odd_solver.boss_monster.rules.cards import NAMES, UNKNOWN, UNKNOWN_HEROES
from odd_solver.boss_monster.rules.hands import PLACEHOLDERS
from odd_solver.boss_monster.rules.heroes import stands_in
from odd_solver.boss_monster.state import State
from odd_solver.tabletop.errors import BadRequest


def write_position(state: State) -> dict[str, Any]:
    """Return a position, as dicts and lists, in which the player to move has the same choices as in the `state`.

    It names every card that the state does. To keep the other hands secret, pass `state.view(seat)`.
    """
    state.validate()
    if (mover := state.to_move) < 0:
        raise BadRequest("a position needs a player to move, but here a card is to be drawn or the game is over")
    inside = state.visit is not None and state.visit.inside
    position = Position(
        tuple(_write_player(state, seat) for seat in range(len(state.players))),
        phase="setup" if state.phase == "deal" else state.phase,  # type: ignore[arg-type]  # The rest have no choices.
        to_move=_name_boss(state, mover) if mover else None,
        active=_name_boss(state, state.active),
        town=_name_cards(state.town),
        discards=_name_cards(state.discards),
        removed=_write_pile(state.removed),
        variants=state.variants,
        turn=state.turn,
        agenda=state.agenda,
        declared=state.declared,
        visit=None if inside else state.visit,
        extra_health=state.extra_health,
        building_banned=state.building_banned,
    )
    return {"version": VERSION, **msgspec.json.decode(msgspec.json.encode(position))}


def _name_boss(state: State, seat: int) -> str | None:
    boss = state.players[seat].boss
    return boss and NAMES[boss]


def _name_cards(cards: Sequence[str]) -> tuple[str, ...]:
    return tuple(UNSEEN if card in PLACEHOLDERS else NAMES[card] for card in cards)


def _write_pile(cards: Sequence[str]) -> Pile:
    ordinary, epic = map(cards.count, UNKNOWN_HEROES)
    named = _name_cards([card for card in cards if card not in UNKNOWN_HEROES])
    return (*named, *([ordinary] if ordinary else []), *[EPIC] * epic)


def _write_player(state: State, seat: int) -> PlayerSpec:
    player = state.players[seat]
    known = _name_cards([card for card in player.hand if card not in PLACEHOLDERS])
    full = sum(bool(stack.rooms) for stack in player.dungeon) == MAX_STACKS
    return PlayerSpec(
        boss=_name_boss(state, seat) or _name_cards(player.offered),
        dungeon=tuple(_write_stack(state, seat, slot) for slot in range(len(player.dungeon))),
        hand=known if known or not player.hand else None,
        unknown_rooms=player.hand.count(UNKNOWN["room"]) or None,
        unknown_spells=player.hand.count(UNKNOWN["spell"]) or None,
        queue=_name_cards(player.queue),
        souls=_write_pile(player.souls),
        wounds=_write_pile(player.wounds),
        levelled=None if player.levelled == full else player.levelled,
        damage_bonus=player.damage_bonus,
        barred=player.barred,
        out=seat not in state.order,
        builds=None if player.builds == count_usual_builds(state, seat) else player.builds,
        doublings=player.doublings,
        gained_soul=player.gained_soul and "machinations" in state.variants,
    )


def _write_stack(state: State, seat: int, slot: int) -> str | tuple[str, ...] | StackSpec:
    stack = state.players[seat].dungeon[slot]
    names = _name_cards(stack.rooms)
    if stack.face_down:
        names = (UNSEEN if stack.face_down in PLACEHOLDERS else UNSEEN + NAMES[stack.face_down], *names)
    rooms = names[0] if len(names) == 1 else names
    visit = state.visit if stands_in(state, seat, slot) else None
    spec = StackSpec(
        rooms,
        stack.deactivated,
        stack.bonus,
        used=stack.unboosted.count(len(stack.rooms)) or stack.spent,
        hero=NAMES[visit.hero] if visit else None,
        damage=visit.damage if visit else None,
        met=stack.met if stack.rooms[:1] == ("minotaurs-maze",) else (),
    )
    return rooms if spec == StackSpec(rooms) else spec
