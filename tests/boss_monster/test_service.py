"""The `boss_monster.*` operations."""

import json
from random import Random

import msgspec
import pytest

from odd_solver.boss_monster.operations import OPERATIONS
from odd_solver.service.dispatch import answer
from odd_solver.tabletop.limits import Limit
from tests.boss_monster.random_play import random_game
from tests.boss_monster.tables import inside, position

CAVE = "Neanderthal Cave"
BUILD = position({"dungeon": [CAVE], "hand": ["Haunted Library"]}, {"hand": [], "unknown_rooms": 2}, town=["mage 4"])
WALK = position({"dungeon": [inside("Open Grave", "Acacia", 2), CAVE], "hand": ["Giant Size"]}, phase="adventure")


def ask(op, limit=None, **fields):
    return json.loads(json.dumps(answer(json.loads(json.dumps({"op": f"boss_monster.{op}", **fields})), limit)))


def test_a_game_is_played_saved_and_loaded_through_requests():
    start = ask("new", players=3, bosses=["Gorgona"], variants=["Hard Mode"])
    reply, log = start, []
    assert start["to_move"] == "chance"
    for seed in range(25):
        action = None if reply["to_move"] == "chance" else reply["actions"][-1]["action"]
        reply = ask("apply", state=reply["state"], action=action, seed=seed)
        log += [played["action"] for played in reply["played"]]
    assert reply["state"]["turn"] >= 1
    assert ask("load", **ask("save", start=start["state"], log=log))["state"] == reply["state"]


def test_a_view_hides_the_other_hands():
    state = ask("new", seed=1)["state"]
    players = ask("view", state=state, player=1)["state"]["players"]
    assert (set(players[0]["hand"]), players[1]) == ({"unknown-room", "unknown-spell"}, state["players"][1])
    assert ask("view", state=state, player=2)["error"]["code"] == "bad_request"


def test_a_position_and_its_state_get_the_same_advice():
    reply = ask("advise", position=BUILD)
    assert reply == ask("advise", state=ask("position", position=BUILD)["state"])
    assert (reply["advice"][0]["action"], reply["exact"]) == ({"do": "build", "card": "haunted-library"}, False)


def test_each_kind_of_exact_advice_is_served():
    fate = {"hero": "tieg", "player": 0, "end": "soul", "room": 1, "room_card": "neanderthal-cave"}
    assert ask("builds", position=BUILD)["builds"][0]["plan"]["fates"] == [fate]
    spell = {"do": "cast", "card": "giant-size", "target": {"player": 0, "room": 1}}
    assert [step["action"] for step in ask("adventure", position=WALK)["steps"]] == [spell]
    assert ask("kill", position=WALK, hero="acacia")["plan"]["cost"] == 1
    assert [verdict["possible"] for verdict in ask("forced", position=WALK).values()] == [False, True]
    assert ask("odds", position=BUILD)["by_class"][0]["first"] == 3 / 12


def test_a_time_limit_or_a_cancel_cuts_a_search_short():
    assert ask("adventure", position=WALK, time_limit=0)["proved"] is False
    assert ask("kill", Limit(stop=lambda: True), position=WALK, hero="acacia") == {"possible": None, "plan": None}


@pytest.mark.parametrize(
    ("op", "fields", "code"),
    [
        ("advise", {}, "bad_request"),
        ("advise", {"position": BUILD, "samples": 10**6}, "bad_request"),
        ("new", {"players": 5}, "bad_request"),
        ("new", {"bosses": ["Bowser"]}, "unknown_name"),
        ("new", {"bosses": ["Xyzax", "Xyzax"]}, "impossible"),
        ("kill", {"position": WALK, "hero": "Link"}, "unknown_name"),
        (
            "apply",
            {"state": ask("position", position=BUILD)["state"], "action": {"do": "use", "room": 0}},
            "illegal_step",
        ),
    ],
)
def test_a_bad_request_gets_its_code(op, fields, code):
    assert ask(op, **fields)["error"]["code"] == code


def test_every_operation_has_schemas():
    for op in OPERATIONS:
        assert all(msgspec.json.schema(shape)["$defs"] for shape in (op.request_type, op.reply_type))


def places(data, path=()):
    """The path to each value inside JSON data, but for the cards of the decks."""
    children = data.items() if isinstance(data, dict) else enumerate(data) if isinstance(data, list) else ()
    for key, child in children:
        yield (*path, key), child
        if not str(key).endswith("_deck"):
            yield from places(child, (*path, key))


def mutated(data, donors, rng):
    """A copy in which one field is dropped, or takes a value that the same field has in another state."""
    data = json.loads(json.dumps(data))
    (*way, key), _ = rng.choice(list(places(data)))
    parent = data
    for step in way:
        parent = parent[step]
    if isinstance(parent, dict) and rng.random() < 0.8:
        key = rng.choice([name for name in donors if name[:-1] == shape(way)])[-1]
        parent[key] = rng.choice(donors[(*shape(way), key)])
    else:
        del parent[key]
    return data


def shape(path):
    return tuple(step for step in path if isinstance(step, str))


def fuzz(seed, rounds):
    """The codes that damaged states and stray actions get."""
    rng = Random(seed)
    states = [state for state in random_game(seed) if state.declared or state.visit or rng.random() < 0.2]
    plain = [json.loads(msgspec.json.encode(state)) for state in states]
    donors = {}
    for path, value in (place for data in plain for place in places(data) if isinstance(place[0][-1], str)):
        donors.setdefault(shape(path), []).append(value)
    for _ in range(rounds):
        state = mutated(rng.choice(plain), donors, rng)
        replies = [ask("actions", state=state)]
        if listed := [choice["action"] for choice in replies[0].get("actions", [])]:
            stray = msgspec.to_builtins(rng.choice(rng.choice(states).legal_actions() or [None]))
            replies += [ask("apply", state=state, action=action, seed=1) for action in (rng.choice(listed), stray)]
            op = rng.choice(["advise", "builds", "adventure", "forced"])
            replies.append(ask(op, state=state, time_limit=0))
        yield from (reply.get("error", {}).get("code") for reply in replies)


@pytest.mark.parametrize("seed", range(3))
def test_no_damaged_state_ends_in_an_internal_error(seed):
    codes = set(fuzz(seed, 60))
    assert {None, "impossible", "illegal_step"} <= codes
    assert "internal" not in codes
