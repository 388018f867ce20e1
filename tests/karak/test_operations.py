"""The `karak.*` operations."""

import json
from random import Random

import msgspec
import pytest

from odd_solver.karak import actions as do
from odd_solver.karak.operations import OPERATIONS
from odd_solver.service.dispatch import answer
from odd_solver.tabletop.limits import Limit
from tests.support.karak_tables import face_monster, hero, play_game
from tests.support.requests import ask


def to_json_data(value):
    return json.loads(msgspec.json.encode(value))


BESIDE_DRAGON = to_json_data(face_monster("dragon", hero("wizard", "axe", "axe")))
IN_A_FIGHT = to_json_data(face_monster("mummy", hero("wizard", "healing_portal")).apply(do.Walk("E")))


def test_a_fight_gives_numbers_and_fractions():
    reply = ask("karak.fight", hero="warrior", monster="fallen", bolts=2)
    assert (reply["win"], reply["fractions"]) == (23 / 144, {"win": "23/144", "tie": "11/144", "lose": "55/72"})


def test_a_fight_with_dice_ranks_the_options():
    reply = ask("karak.fight", hero="wizard", monster="mummy", bolts=2, dice=[4, 3])
    assert (reply["win"], reply["options"][0]["action"]) == (1, {"do": "strike", "bolts": 1})


def test_the_exact_advice_on_a_state():
    assert ask("karak.room", state=BESIDE_DRAGON)["fractions"]["tokens"]["chest"] == "1/5"
    assert ask("karak.routes", state=BESIDE_DRAGON, to=[2, 0], seat=1)["fewest_steps"]["cells"] == [
        [0, 0],
        [1, 0],
        [2, 0],
    ]
    dragon = ask("karak.dragon", state=BESIDE_DRAGON, turns=2)
    assert dragon["fractions"] == {"chance": "11/36", "within": ["1/6", "11/36"]}
    assert dragon["first"] == {"do": "walk", "direction": "E"}


def test_a_cancel_cuts_the_search_for_the_dragon_short():
    reply = answer({"op": "karak.dragon", "state": BESIDE_DRAGON, "turns": 20}, Limit(stop=lambda: True))
    assert (reply["within"], reply["complete"]) == ([1 / 6], False)


def test_advice_says_which_part_is_an_estimate():
    (advice,) = ask("karak.advise", state=BESIDE_DRAGON, top=1)["advice"]
    assert (advice["points"], advice["exact"]) == (pytest.approx(1.5 / 6), False)
    assert advice["value"] == pytest.approx(advice["points"] + advice["estimate"])


def test_a_game_is_played_saved_loaded_and_drawn():
    reply = ask("karak.new", heroes=["thief", "oracle"])
    start, log = reply["state"], []
    assert reply["to_move"] == "chance"
    for seed in range(20):
        action = (
            None if reply["to_move"] == "chance" else ask("karak.advise", state=reply["state"])["advice"][0]["action"]
        )
        reply = ask("karak.apply", state=reply["state"], action=action, seed=seed)
        log += [entry["action"] for entry in reply["played"]]
    assert ask("karak.load", **ask("karak.save", start=start, log=log))["state"] == reply["state"]
    assert len(reply["state"]["board"]["tiles"]) > 3
    assert ask("karak.map", state=reply["state"], route=[[0, 0]])["svg"].startswith("<svg")


def test_a_seed_deals_the_heroes_and_opens_the_game():
    reply = ask("karak.new", players=4, seed=3)
    assert (len(reply["state"]["players"]), reply) == (4, ask("karak.new", players=4, seed=3))
    assert reply["to_move"] in range(4)


@pytest.mark.parametrize(
    ("op", "fields", "code"),
    [
        ("new", {"players": 2, "position": {"players": ["thief", "oracle"]}}, "bad_request"),
        ("new", {"players": 6}, "bad_request"),
        ("new", {"players": 3, "heroes": ["thief", "oracle"]}, "bad_request"),
        ("new", {"heroes": ["thief", "bard"]}, "unknown_name"),
        ("apply", {"state": BESIDE_DRAGON, "action": {"do": "heal"}}, "illegal_step"),
        ("dragon", {"state": BESIDE_DRAGON, "turns": 21}, "too_large"),
        ("map", {"state": BESIDE_DRAGON, "route": [[7, 7]]}, "bad_request"),
        ("room", {"state": BESIDE_DRAGON | {"bag": []}}, "impossible"),
    ],
)
def test_refusals_carry_their_codes(op, fields, code):
    assert ask(f"karak.{op}", **fields)["error"]["code"] == code


@pytest.mark.parametrize(
    ("op", "fields", "expected"),
    [
        ("fight", {"hero": "theif", "monster": "mummy"}, {"field": "hero", "suggestions": ["thief"]}),
        ("fight", {"hero": "thief", "monster": "mummy", "bolts": 4}, {"field": "bolts"}),
        ("routes", {"state": BESIDE_DRAGON, "to": [7, 7]}, {"field": "to"}),
        ("room", {"state": BESIDE_DRAGON | {"ending": "dragon"}}, {"field": "state.ending"}),
        ("apply", {"state": IN_A_FIGHT, "action": {"do": "cast", "seat": 0, "to": [0, 0]}}, {"rule": "6.8"}),
    ],
)
def test_an_error_names_its_field_rule_or_suggestions(op, fields, expected):
    error = ask(f"karak.{op}", fields)["error"]
    assert {key: error.get(key) for key in expected} == expected


def test_every_operation_has_schemas():
    for op in OPERATIONS:
        assert all("$defs" in msgspec.json.schema(shape) for shape in (op.request_type, op.reply_type))


def mutate(states, rng):
    """Return a state with a field or two from another moment of the game, which often leaves it nearly possible."""
    index = rng.randrange(len(states))
    state = to_json_data(states[index])
    for _ in range(rng.randint(1, 2)):
        donor = to_json_data(states[rng.choice([rng.randrange(len(states)), index - rng.randint(1, 6)])])
        seat = states[index].turn.seat
        pairs = [(state["turn"], donor["turn"])] * 3 + [(state["players"][seat], rng.choice(donor["players"]))] * 2
        part, other = rng.choice([*pairs, (state["board"]["tiles"][-1], donor["board"]["tiles"][-1])])
        field = rng.choice(sorted(part | other))
        part.pop(field, None)
        part.update({field: other[field]} if field in other else {})
    return state


def test_no_nearly_possible_state_reaches_a_bug(rounds=150, seed=0):
    rng, accepted = Random(seed), 0
    by_phase = {}
    for state in play_game(seed, 5, expert=True)[:300]:
        by_phase.setdefault(state.turn.phase, []).append(state)
    states = [state for group in by_phase.values() for state in (group * 8)[:8]]
    for _ in range(rounds):
        state = mutate(states, rng)
        replies = [ask("karak.actions", state=state)]
        if "error" not in replies[0]:
            accepted += 1
            replies += [ask(f"karak.{op}", state=state) for op in ("advise", "room", "map")] + [
                ask("karak.dragon", state=state, turns=2)
            ]
            for choice in replies[0]["actions"][-3:]:
                after = ask("karak.apply", state=state, action=choice["action"], seed=1)
                assert "error" not in after, (state, choice, after)
        assert all(reply.get("error", {}).get("code") != "internal" for reply in replies), state
    assert 0 < accepted < rounds
