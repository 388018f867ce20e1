"""`hint` and `steps`."""

import pytest

from odd_solver.service import legal_steps
from tests.support.requests import BACKSTAB, GOBLIN, ask, needs_kernel, place

CRUSHING_BLOW = {"do": "use", "name": "crushing-blow", "pay": ["S1"], "get": ["S6"]}
THROW = {"do": "use", "name": "backstab", "pay": ["A1"], "roll": "S S"}


def test_each_size_of_hint_reveals_no_more_than_was_asked():
    whether, first, whole = (ask("hint", GOBLIN, reveal=size) for size in ("whether", "first", "all"))
    best = ask("solve", GOBLIN)
    assert (whether["better"], whether["undo"], whether["first"], whether["plan"]) == (True, None, None, None)
    assert (first["first"], first["text"], first["plan"]) == (best["steps"][0], best["words"][0] + ".", None)
    assert whole["plan"] == best


def test_a_perfect_plan_gets_no_hint():
    reply = ask("hint", GOBLIN, steps=ask("solve", GOBLIN)["steps"], reveal="all")
    assert (reply["better"], reply["proved"], reply["first"]) == (False, True, None)


@pytest.mark.parametrize(
    ("steps", "undo"),
    [
        ([CRUSHING_BLOW], 0),
        ([CRUSHING_BLOW, place(0, "S6 S2"), place(3, "A4")], 0),
        ([CRUSHING_BLOW, place(0, "S6 S2"), place(2, "A4")], 1),
        ([CRUSHING_BLOW, place(0, "S6 S2"), place(2, "A4"), place(4, "S5")], 2),
        ([{"do": "discard", "give": ["A4"]}, CRUSHING_BLOW], 2),
    ],
)
def test_a_hint_takes_back_only_what_spoils_the_best_plan(steps, undo):
    reply = ask("hint", GOBLIN, steps=steps, reveal="all")
    assert reply["undo"] == undo
    assert ask("check", GOBLIN, steps=steps[: len(steps) - undo] + reply["plan"]["steps"])["loss"] == 0


@needs_kernel
def test_a_hint_never_takes_back_a_roll():
    steps = [{"do": "discard", "give": ["S5"]}, THROW, {"do": "rolled", "dice": "S6 S6"}]
    reply = ask("hint", BACKSTAB, steps=steps, reveal="all")
    assert (reply["undo"], reply["plan"]["damage"], reply["plan"]["time"]) == (0, 0, 1)


def test_steps_shows_the_position_after_played():
    reply = ask("steps", GOBLIN, played=[CRUSHING_BLOW, place(0, "S6")])
    assert (reply["pool"], reply["offers"]) == (["S5", "S3", "S2", "A4", "A2", "M4"], [])
    assert (reply["boxes"][0]["dice"], reply["boxes"][0]["covered"]) == (["S6"], False)
    assert (reply["outcome"]["damage"], reply["outcome"]["time"]) == (4, 2)
    assert {step["box"] for step in reply["steps"] if step["do"] == "place"} == {0}


def test_every_listed_step_is_legal():
    reply = ask("steps", GOBLIN)
    assert reply["complete"]
    assert {step["do"] for step in reply["steps"]} == {"place", "trade", "discard", "use"}
    for step in reply["steps"]:
        assert "error" not in ask("steps", GOBLIN, played=[step], limit=0)


def test_no_step_is_open_while_dice_are_in_the_air():
    reply = ask("steps", BACKSTAB, played=[THROW])
    assert (reply["roll"], reply["steps"], reply["outcome"]) == ("S S", [], None)


def test_a_skill_with_many_uses_hides_no_other():
    fields = GOBLIN | {"skills": ["consistency", "dodge"]}
    reply = ask("steps", fields, limit=30)
    assert (len(reply["steps"]), reply["complete"]) == (30, False)
    assert {"consistency", "dodge"} <= {step.get("name") for step in reply["steps"]}
    assert ask("steps", fields, name="Dodge")["words"] == [
        f"Use Dodge: pay {die}, prevent 1 damage" for die in ("A4", "A2")
    ]
    assert {step["do"] for step in ask("steps", fields, do="trade")["steps"]} == {"trade"}
    assert ask("steps", fields, name="cleave")["error"]["code"] == "unknown_name"


def test_listing_gives_up_on_a_skill_with_billions_of_picks(monkeypatch):
    monkeypatch.setattr(legal_steps, "_SECONDS", 0.01)
    cards = {"skill": [{"name": "Sift", "effects": [{"do": "set", "value": 6, "same_face": True}]}]}
    roll = [f"{color}{pips}" for color in "SAMH" for pips in range(1, 7)] * 4
    supply = dict.fromkeys("SAMH", 24)
    reply = ask("steps", roll=roll, supply=supply, card="goblin", skills=["sift"], cards=cards, do="use")
    assert not reply["complete"]
