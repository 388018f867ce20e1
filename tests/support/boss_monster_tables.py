"""Short ways to set up a table of Boss Monster and to play on from it."""

import pytest

from odd_solver.boss_monster import Cast, Choose, Draw, Pass, Target, Use, read_position
from odd_solver.boss_monster.rules.cards import HEROES, list_heroes
from odd_solver.boss_monster.rules.dungeon import compute_damage
from odd_solver.tabletop.errors import IllegalStep
from odd_solver.tabletop.game import CHANCE, OVER

BOSSES = ("draculord", "robobo", "xyzax", "cerebellus")
CAVE = "neanderthal-cave"  # This room deals 3 damage, and has no ability that could get in the way.
PLAIN = "dragon-hatchery"  # This room has no damage and no ability.


def make_position(*players, late=False, **fields):
    """Write a position of Draculord, who has seat 0 and acts first, against Robobo, unless other bosses are given.

    Robobo holds Jeopardy, which can always be cast, so play stops at each window. If `late` is set, the ordinary heroes
    that are not mentioned are out of the game.
    """
    notes = [
        {"boss": boss, **note} for boss, note in zip(BOSSES, [*players, {}, {}][: max(2, len(players))], strict=False)
    ]
    notes[1].setdefault("hand", ["jeopardy"])
    if late:
        mentioned = repr((notes, fields))
        box = list_heroes(len(notes), False)
        fields["removed"] = [
            *fields.get("removed", []),
            *(h for h in box if not HEROES[h].epic and repr(h) not in mentioned),
        ]
    return {"players": notes, **fields}


def make_table(*players, **fields):
    return read_position(make_position(*players, **fields))


def make_adventure(*players, **fields):
    return make_table(*players, phase="adventure", **fields)


def put_hero_in(room, hero, damage=0, **more):
    return {"rooms": room, "hero": hero, "damage": damage, **more}


def cast(spell, *args, **target):
    return Cast(spell, Target(*args, **target))


def use(slot, *args, **target):
    return Use(slot, Target(*args, **target))


def choose(*args, **target):
    return Choose(Target(*args, **target))


def pass_until(state, done):
    """Pass through windows until `done(state)`. A question or a draw on the way is an error."""
    while not done(state):
        assert not state.agenda, f"unexpected {state.agenda[0]}"
        state = state.apply(Pass())
        state.validate()
    return state


def declare(state, *actions):
    """Take each action at the first moment that allows it. A string is a card that chance turns up."""
    for step in actions:
        action = Draw(step) if isinstance(step, str) else step
        state = pass_until(state, lambda now, action=action: now.agenda or action in now.legal_actions()).apply(action)
        state.validate()
    return state


def play(state, *actions):
    """Take each action as `declare` does, but let each play resolve before the next action."""
    for action in actions:
        state = pass_until(declare(state, action), lambda now: now.agenda or not now.declared)
    return state


def pass_to_next_task(state):
    return pass_until(state, lambda now: now.agenda or now.to_move == OVER)


def pass_to_adventure(state):
    return pass_until(state, lambda now: now.phase == "adventure")


def pass_to_end_of_turn(state):
    return pass_until(state, lambda now: now.phase in ("start", "over"))


def deal(state):
    """Settle the chance steps with the first possible cards."""
    while state.to_move == CHANCE:
        state = state.apply(state.legal_actions()[0])
    return state


def list_top_rooms(state, seat=0):
    return [stack.rooms[0] if stack.rooms else None for stack in state.players[seat].dungeon]


def list_damage(state, seat=0):
    return [compute_damage(state.players[seat], slot) for slot in range(len(state.players[seat].dungeon))]


def list_hand(state, seat=0):
    return list(state.players[seat].hand)


def list_offered_cards(state):
    return [action.target.card for action in state.legal_actions() if isinstance(action, Choose)]


def list_tasks(state):
    return [(task.step, task.player) for task in state.agenda]


def list_fates(state):
    return [(fate.hero, fate.end, fate.room) for fate in state.fates]


def assert_refused(state, action, rule):
    with pytest.raises(IllegalStep, match=rule):
        state.apply(action)
