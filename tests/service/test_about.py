"""`hello`, `schema` and `cards`."""

import pytest
from jsonschema import Draft202012Validator

import odd_solver
from odd_solver.service.dispatch import list_operations
from tests.support.requests import BACKSTAB, GOBLIN, ask, needs_kernel, place


def test_hello_lists_every_operation():
    reply = ask("hello")
    assert (reply["version"], reply["protocol"]) == (odd_solver.__version__, 1)
    assert {"solve", "cancel", "odds", "game.new", "karak.fight", "boss_monster.advise"} <= reply["operations"].keys()
    too_many = {"roll": "S1 " * (reply["limits"]["dice"] + 1), "card": "goblin"}
    assert ask("solve", too_many)["error"]["code"] == "too_large"


@pytest.mark.parametrize("op", list_operations())
def test_every_operation_has_schemas_that_refuse_an_unknown_field(op):
    schema = ask("schema", of=op)["request"]
    assert schema["properties"]["op"] == {"const": op}
    faults = Draft202012Validator(schema).iter_errors({"op": op, "id": 1, "nonsense": 1})
    assert any("nonsense" in fault.message for fault in faults)
    assert "unknown field 'nonsense'" in ask(op, nonsense=1)["error"]["message"]


@pytest.mark.parametrize(
    ("op", "fields"),
    [
        ("hello", {}),
        ("schema", {"of": "hint"}),
        ("cards", {}),
        ("solve", GOBLIN | {"top": 2, "why_open": True, "svg": True, "weights": {"time": 3}}),
        ("solve", {"roll": ["S5"], "boss": "hydra", "hero": "mage", "partner": {"roll": "A3", "hero": "archer"}}),
        ("frontier", GOBLIN),
        ("check", GOBLIN | {"steps": [place(0, "S5 S3")]}),
        ("hint", GOBLIN | {"reveal": "all"}),
        ("steps", BACKSTAB | {"svg": True}),
        ("karak.fight", {"hero": "warrior", "monster": "mummy"}),
        ("karak.new", {"players": 2, "seed": 1}),
        pytest.param("solve", BACKSTAB, marks=needs_kernel),
        pytest.param("odds", {"hand": {"S": 3}, "card": "goblin"}, marks=needs_kernel),
    ],
)
def test_requests_and_replies_fit_their_schemas(op, fields):
    schemas = {part: Draft202012Validator(schema) for part, schema in ask("schema", of=op).items()}
    schemas["request"].validate({"op": op, "id": 7, **fields})
    schemas["reply"].validate(ask(op, fields, id=7))
    refusal = ask(op, fields, nonsense=1)
    schemas["refusal"].validate(refusal)
    assert not schemas["reply"].is_valid(refusal)


def test_schema_names_its_own_field_in_an_error():
    assert ask("schema", of="slove")["error"]["message"] == "of: unknown operation 'slove'; did you mean 'solve'?"


def test_cards_lists_the_whole_box():
    reply = ask("cards")
    assert [len(reply[kind]) for kind in ("cards", "dungeons", "bosses", "skills", "potions")] == [22, 5, 5, 24, 5]
    assert [kind for kind, entries in ask("cards", kind="heroes").items() if entries] == ["heroes"]


def test_cards_finds_a_name_as_people_type_it():
    assert [entry["id"] for entry in ask("cards", name="DRAGON'S cave")["dungeons"]] == ["dragons-cave"]
    assert "did you mean 'goblin'" in ask("cards", name="gobiln")["error"]["message"]


def test_the_data_of_a_card_is_a_card_that_a_request_can_carry():
    twin = ask("cards", name="goblin")["cards"][0]["data"] | {"name": "Twin"}
    assert ask("solve", GOBLIN, card="twin", cards={"card": [twin]}) == ask("solve", GOBLIN)
