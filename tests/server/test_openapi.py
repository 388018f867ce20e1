"""The OpenAPI document suits the generators of clients. `.ci/clients` runs two of them on it."""

import json
import re

import pytest
from jsonschema import Draft202012Validator

from odd_solver.server.http.openapi import build_document
from odd_solver.service.dispatch import find_operation, list_operations
from odd_solver.service.schemas import build_schemas, rewrite_schema
from odd_solver.tabletop.decoding import Value
from odd_solver.tabletop.operation import Operation
from tests.support.requests import GOBLIN, ask


@pytest.fixture(scope="module")
def document():
    return json.loads(json.dumps(build_document()))


@pytest.fixture(scope="module")
def schemas(document):
    return document["components"]["schemas"]


def find_validator(document, body):
    return Draft202012Validator(body["content"]["application/json"]["schema"] | {"components": document["components"]})


def test_names_are_short_and_every_reference_leads_to_one(document, schemas):
    assert [name for name in schemas if not re.fullmatch("[A-Z][A-Za-z]{2,39}", name)] == []
    assert [name for name, schema in schemas.items() if schema["title"] != name] == []
    assert set(re.findall(r'"#/components/schemas/([^"]+)"', json.dumps(document))) == schemas.keys()
    assert "odd_solver." not in re.sub(r'"description": "(\\.|[^"\\])*"', "", json.dumps(document))


def test_a_name_does_not_depend_on_the_other_operations(schemas):
    alone = {op: build_schemas([find_operation(op)]).definitions.keys() for op in ("solve", "game.new", "karak.new")}
    assert set().union(*alone.values()) <= schemas.keys()
    assert {"KarakState", "KarakChoice"} <= alone["karak.new"]
    assert {"State", "GameChoice", "GameFeat", "Feat"} <= alone["game.new"]


def test_the_names_that_clients_of_solve_use_stay(schemas):
    names = """Boss Box BoxReply Card Cards Change Changes Constraints Convert Copy Cost Die Discard Dungeon
    ErrorDetails Explanation ExplorationSkill Feat Floor Gain Gamble Guard Hero HeroSetup Note OneOf Option Place Placed
    PlanReply Possibility Prevent Prevented PrintedBox Raise Refusal Reroll Roll Rolled Rules SetEffect Side Skill
    SolveReply SolveRequest Stats Storage Talent Trade Traits Use Weights"""
    assert set(names.split()) - schemas.keys() == set()


def test_two_classes_of_one_name_are_refused():
    class Box(Value, frozen=True):
        lid: bool

    class Shelf(Value, frozen=True):
        box: Box

    with pytest.raises(TypeError, match="two types are named Box"):
        build_schemas([find_operation("solve"), Operation("shelve", "", Shelf, Shelf, print)])


def test_every_operation_needs_a_body_and_may_fail(document):
    for name in list_operations().keys() - {"cancel"}:
        post = document["paths"][f"/v1/{name}"]["post"]
        assert (post["requestBody"]["required"], list(post["responses"])) == (True, ["200", "4XX", "500"])


def test_requests_and_replies_fit(document):
    post = document["paths"]["/v1/solve"]["post"]
    find_validator(document, post["requestBody"]).validate(GOBLIN)
    find_validator(document, post["responses"]["200"]).validate(ask("solve", GOBLIN))
    find_validator(document, post["responses"]["4XX"]).validate(ask("solve", card="gobiln"))
    assert not find_validator(document, post["responses"]["200"]).is_valid({"cost": 1})


def test_a_reply_requires_the_fields_that_it_always_holds(schemas):
    assert set(schemas["SolveReply"]["required"]) == ask("solve", GOBLIN).keys()
    assert schemas["SolveRequest"]["required"] == []


def test_a_default_is_stated_in_words_and_a_tuple_ends_by_its_length(schemas):
    def check(part):
        assert "default" not in part and part.get("items") is not False
        assert "prefixItems" not in part or part["maxItems"] == len(part["prefixItems"])
        return part

    for schema in schemas.values():
        Draft202012Validator.check_schema(rewrite_schema(schema, check))
    assert schemas["SolveRequest"]["properties"]["open_doors"]["description"] == "The default is 1."
