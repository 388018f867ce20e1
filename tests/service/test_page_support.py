"""The operations `page.table` and `page.read`."""

import json
from base64 import b64encode

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.support.requests import ask

CARD = {"card": [{"name": "Hérisson", "boxes": [{"color": "magic", "value": 3}]}]}
TOML = '[[card]]\r\nname = "Hérisson"\r\nboxes = [{ value = 3, color = "magic" }]\r\n'


def list_moves(selected, **position):
    reply = ask("page.table", position={"card": "goblin", **position}, selected=selected.split())
    return [move["text"] for move in reply["moves"]]


def read(content, kind="cards"):
    return ask("page.read", content=b64encode(content).decode(), kind=kind)


def test_a_table_shows_the_position_after_the_steps_played():
    played = [{"do": "place", "box": 3, "dice": "S5"}]
    position = {"card": "bandit", "roll": "S5 A2", "dungeon": "dragons-cave", "skills": ["cleave"], "played": played}
    reply = ask("page.table", position=position)
    assert (reply["pool"], reply["boxes"][3]["covered"], reply["rules"]) == (["A2"], True, "A trade takes 3 dice.")
    assert reply["played"] == ["Place S5 on the yellow 5 with 2 time"]
    assert [each["name"] for each in reply["ready"]] == ["Cleave"]


def test_the_moves_take_just_the_selected_dice():
    assert list_moves("A2 S1", roll="S1 A2 M4", skills=["cleave"]) == [
        "Trade S1 A2 for H1",
        "Use Cleave: pay S1, turn A2 into A3",
        "Discard S1 A2",
    ]


def test_a_use_that_does_nothing_is_left_out_but_one_that_prevents_is_not():
    assert list_moves("S1", roll="S1 A2", skills=["cleave"]) == ["Discard S1"]
    assert list_moves("S6 S6", roll="S6 S6", skills=["cleave"]) == ["Trade S6 S6 for H6", "Discard S6 S6"]
    assert "prevent" in list_moves("A2", roll="S1 A2", skills=["dodge"])[0]


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        ({}, "give one of"),
        ({"position": {"card": "goblin", "roll": "S1"}, "selected": ["S1", "S1"]}, "the pool lacks S1"),
        ({"position": {"card": "goblin"}, "selected": ["S1"] * 17}, "selected"),
    ],
)
def test_a_bad_table_is_refused(fields, cause):
    assert cause in ask("page.table", **fields)["error"]["message"]


def test_a_game_between_encounters_has_no_table():
    assert "not in an encounter" in ask("page.table", state=ask("game.new", seed=1)["state"])["error"]["message"]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be"])
@pytest.mark.parametrize("text", [TOML, json.dumps(CARD, indent=3, ensure_ascii=False)], ids=["toml", "json"])
def test_a_card_file_reads_the_same_however_it_was_saved(text, encoding):
    assert read(text.encode(encoding))["data"]["card"] == CARD["card"]


@pytest.mark.parametrize(
    ("content", "kind", "cause"),
    [
        (TOML.encode("latin-1"), "cards", "save it as UTF-8"),
        (b"a = " + b"[" * 5000, "cards", "not valid TOML"),
        (b"version = 2", "cards", "version 1, not 2"),
        (b"version = 1979-05-27", "cards", "version"),
        (b"[]", "save", "the file"),
    ],
    ids=["latin-1", "deep", "newer", "date", "list"],
)
def test_a_bad_file_is_refused_with_its_cause(content, kind, cause):
    assert cause in read(content, kind)["error"]["message"]


@given(st.integers(0, len(TOML)), st.binary(max_size=8), st.sampled_from(["cards", "save"]))
def test_a_damaged_file_never_causes_an_internal_error(cut, noise, kind):
    reply = read(TOML[:cut].encode() + noise + TOML[cut:].encode(), kind)
    assert "data" in reply or reply["error"]["code"] != "internal"
