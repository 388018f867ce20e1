"""The `boss_monster.*` operations."""

import json
from random import Random

import msgspec
import pytest

from odd_solver.boss_monster.operations import OPERATIONS
from odd_solver.service.dispatch import answer
from odd_solver.tabletop.limits import Limit
from tests.support.boss_monster_random import play_random_game
from tests.support.boss_monster_tables import make_position, put_hero_in
from tests.support.requests import ask

HOUR = 3600  # With this time limit, the load of the machine cannot change an answer.
CAVE = "Neanderthal Cave"
BUILD = make_position(
    {"dungeon": [CAVE], "hand": ["Haunted Library"]}, {"hand": [], "unknown_rooms": 2}, town=["mage 4"]
)
WALK = make_position(
    {"dungeon": [put_hero_in("Open Grave", "Acacia", 2), CAVE], "hand": ["Giant Size"]}, phase="adventure"
)


def test_a_game_is_played_saved_and_loaded_through_requests():
    start = ask("boss_monster.new", players=3, bosses=["Gorgona"], variants=["Hard Mode"])
    reply, log = start, []
    assert start["to_move"] == "chance"
    for seed in range(25):
        action = None if reply["to_move"] == "chance" else reply["actions"][-1]["action"]
        reply = ask("boss_monster.apply", state=reply["state"], action=action, seed=seed)
        log += [played["action"] for played in reply["played"]]
    assert reply["state"]["turn"] >= 1
    assert (
        ask("boss_monster.load", **ask("boss_monster.save", start=start["state"], log=log))["state"] == reply["state"]
    )


def test_a_view_hides_the_other_hands():
    state = ask("boss_monster.new", seed=1)["state"]
    players = ask("boss_monster.view", state=state, player=1)["state"]["players"]
    assert (set(players[0]["hand"]), players[1]) == ({"unknown-room", "unknown-spell"}, state["players"][1])
    assert ask("boss_monster.view", state=state, player=2)["error"]["code"] == "bad_request"


def test_a_position_and_its_state_get_the_same_advice():
    reply = ask("boss_monster.advise", position=BUILD, time_limit=HOUR)
    assert reply == ask(
        "boss_monster.advise", state=ask("boss_monster.position", position=BUILD)["state"], time_limit=HOUR
    )
    assert (reply["advice"][0]["action"], reply["exact"]) == ({"do": "build", "card": "haunted-library"}, False)


def test_each_kind_of_exact_advice_is_served():
    fate = {"hero": "tieg", "player": 0, "end": "soul", "room": 1, "room_card": "neanderthal-cave"}
    assert ask("boss_monster.builds", position=BUILD, time_limit=HOUR)["builds"][0]["plan"]["fates"] == [fate]
    spell = {"do": "cast", "card": "giant-size", "target": {"player": 0, "room": 1}}
    assert [step["action"] for step in ask("boss_monster.adventure", position=WALK, time_limit=HOUR)["steps"]] == [
        spell
    ]
    assert ask("boss_monster.kill", position=WALK, time_limit=HOUR, hero="acacia")["plan"]["cost"] == 1
    assert [verdict["possible"] for verdict in ask("boss_monster.forced", position=WALK, time_limit=HOUR).values()] == [
        False,
        True,
    ]
    assert ask("boss_monster.odds", position=BUILD)["by_class"][0]["first"] == 3 / 12


def test_a_time_limit_or_a_cancel_cuts_a_search_short():
    assert ask("boss_monster.adventure", position=WALK, time_limit=0)["proved"] is False
    request = {"op": "boss_monster.kill", "position": WALK, "hero": "acacia"}
    assert answer(request, Limit(stop=lambda: True)) == {"possible": None, "plan": None}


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
            {"state": ask("boss_monster.position", position=BUILD)["state"], "action": {"do": "use", "room": 0}},
            "illegal_step",
        ),
    ],
)
def test_a_bad_request_gets_its_code(op, fields, code):
    assert ask(f"boss_monster.{op}", **fields)["error"]["code"] == code


@pytest.mark.parametrize(
    ("player", "field", "suggestion"),
    [
        ({"boss": "Gorgonna"}, "position.players[1].boss", "gorgona"),
        ({"hand": ["Exaustion"]}, "position.players[1].hand", "exhaustion"),
        ({"dungeon": [CAVE, "Opn Grave"]}, "position.players[1].dungeon[1]", "open-grave"),
        ({"dungeon": [put_hero_in(CAVE, "Acasia")]}, "position.players[1].dungeon[0].hero", "acacia"),
        ({"souls": ["Acasia"]}, "position.players[1].souls", "acacia"),
    ],
)
def test_a_misspelt_card_is_reported_with_its_field_and_a_suggestion(player, field, suggestion):
    error = ask("boss_monster.odds", position=make_position({}, player))["error"]
    assert (error["code"], error["field"], error["suggestions"][0]) == ("unknown_name", field, suggestion)


def test_every_operation_has_schemas():
    for op in OPERATIONS:
        assert all(msgspec.json.schema(shape)["$defs"] for shape in (op.request_type, op.reply_type))


def list_paths(data, path=()):
    """Yield the path to each value inside JSON data, except for the cards of the decks."""
    children = data.items() if isinstance(data, dict) else enumerate(data) if isinstance(data, list) else ()
    for key, child in children:
        yield (*path, key), child
        if not str(key).endswith("_deck"):
            yield from list_paths(child, (*path, key))


def mutate(data, donors, rng):
    """Return a copy in which one field is dropped, or takes a value that the same field has in another state."""
    data = json.loads(json.dumps(data))
    (*way, key), _ = rng.choice(list(list_paths(data)))
    parent = data
    for step in way:
        parent = parent[step]
    if isinstance(parent, dict) and rng.random() < 0.8:
        key = rng.choice([name for name in donors if name[:-1] == drop_indexes(way)])[-1]
        parent[key] = rng.choice(donors[(*drop_indexes(way), key)])
    else:
        del parent[key]
    return data


def drop_indexes(path):
    return tuple(step for step in path if isinstance(step, str))


def fuzz(seed, rounds):
    """Yield the error codes that damaged states and stray actions get."""
    rng = Random(seed)
    states = [state for state in play_random_game(seed) if state.declared or state.visit or rng.random() < 0.2]
    plain = [json.loads(msgspec.json.encode(state)) for state in states]
    donors = {}
    for path, value in (place for data in plain for place in list_paths(data) if isinstance(place[0][-1], str)):
        donors.setdefault(drop_indexes(path), []).append(value)
    for _ in range(rounds):
        state = mutate(rng.choice(plain), donors, rng)
        replies = [ask("boss_monster.actions", state=state)]
        if listed := [choice["action"] for choice in replies[0].get("actions", [])]:
            stray = msgspec.to_builtins(rng.choice(rng.choice(states).legal_actions() or [None]))
            replies += [
                ask("boss_monster.apply", state=state, action=action, seed=1) for action in (rng.choice(listed), stray)
            ]
            op = rng.choice(["advise", "builds", "adventure", "forced"])
            replies.append(ask(f"boss_monster.{op}", state=state, time_limit=0))
        yield from (reply.get("error", {}).get("code") for reply in replies)


@pytest.mark.parametrize("seed", range(3))
def test_no_damaged_state_ends_in_an_internal_error(seed):
    codes = set(fuzz(seed, 60))
    assert {None, "impossible", "illegal_step"} <= codes
    assert "internal" not in codes
