"""`solve`, `frontier` and `check`."""

from xml.etree import ElementTree

import pytest

from tests.support.requests import BACKSTAB, ENDLESS, GOBLIN, ask, cases, needs_kernel, place


def test_solve_gives_the_outcome_the_steps_and_the_boxes():
    reply = ask("solve", GOBLIN, id="a")
    assert [reply[name] for name in ("id", "cost", "damage", "time", "proved", "bound")] == ["a", 1, 0, 1, True, 1]
    assert len(reply["words"]) == len(reply["steps"])
    assert [box["covered"] for box in reply["boxes"]] == [True, True, False, True, True]
    for number, box in enumerate(reply["boxes"]):
        placed = [die for step in reply["steps"] if step.get("box") == number for die in step["dice"]]
        assert sorted(box["dice"]) == sorted(placed)
    assert reply["distribution"] == [{"damage": 0, "time": 1, "tokens": 0, "loot": True, "hits": 0, "probability": 1}]
    assert not reply.keys() & {"svg", "why_open", "alternatives"}


@pytest.mark.parametrize("engine", ["cpsat", pytest.param("search", marks=needs_kernel)])
def test_whole_numbers_stay_whole(engine):
    reply = ask("check", GOBLIN, id=2**70, engine=engine, steps=[place(0, "S5 S3")])
    for plan in (reply, reply["best"]):
        assert {type(plan[name]) for name in ("cost", "damage", "time", "tokens", "hits", "bound")} == {int}
        assert plan["loot"] is True
    assert (reply["id"], type(reply["loss"])) == (2**70, int)


def test_top_adds_plans_that_differ():
    reply = ask("solve", GOBLIN, top=3)
    plans = [reply, *reply["alternatives"]]
    assert len({tuple(box["covered"] for box in plan["boxes"]) for plan in plans}) == 3
    assert [plan["cost"] for plan in plans] == sorted(plan["cost"] for plan in plans)
    assert ask("solve", GOBLIN, top=1)["alternatives"] == []


def test_why_open_names_the_smallest_change():
    (reason,) = ask("solve", GOBLIN, why_open=True)["why_open"]
    assert (reason["box"], reason["cause"], reason["extra_cost"]) == (2, "trade_off", 100)
    assert reason["text"].startswith("The pink 4 with 1 time: covering it would mean +1 damage")
    assert reason["change"]["new"]


def test_constraints_bind_or_are_refused():
    assert ask("solve", GOBLIN, constraints={"cover": [2]})["boxes"][2]["covered"]
    assert ask("solve", GOBLIN, constraints={"max_time": 0, "max_damage": 0})["error"]["code"] == "impossible"
    assert "no box 9" in ask("solve", GOBLIN, constraints={"cover": [9]})["error"]["message"]


def test_a_guard_that_is_taken_is_named():
    fields = {"roll": "S5", "boxes": [{"color": "magic", "value": 3, "damage": 1}]}
    assert [ask("solve", fields, hero=hero)["guard"] for hero in ("archer", "rogue")] == ["Kiting", None]


def test_a_name_is_text_in_the_picture():
    name = "<script>alert(1)</script>"
    cards = {"card": [{"name": name, "boxes": [{"color": "any", "value": 2}]}]}
    picture = ElementTree.fromstring(ask("solve", roll="S5", card=name, cards=cards, svg=True)["svg"])
    assert name in "".join(picture.itertext())
    assert not [node for node in picture.iter() if node.tag.endswith("script")]


@needs_kernel
def test_a_plan_that_rolls_goes_on_with_played():
    first = ask("solve", BACKSTAB)
    assert first["roll"] == first["steps"][-1]["roll"] == "S S"
    assert sum(end["probability"] for end in first["distribution"]) == pytest.approx(1)
    costs = [
        ask("solve", BACKSTAB, played=[*first["steps"], {"do": "rolled", "dice": f"S{one} S{other}"}])["cost"]
        for one in range(1, 7)
        for other in range(1, 7)
    ]
    assert sum(costs) / 36 == pytest.approx(first["cost"])


@needs_kernel
def test_a_search_that_is_cut_short_says_so():
    reply = ask("solve", ENDLESS, time_limit=0.01)
    assert not reply["proved"]
    assert reply["bound"] < reply["cost"]


def test_frontier_lists_each_trade_off_with_steps_that_reach_it():
    case = cases("frontier")[0]
    reply = ask("frontier", case["request"])
    assert reply["proved"]
    found = [{name: plan[name] for name in case["expect"]["outcomes"][0]} for plan in reply["outcomes"]]
    assert sorted(found, key=str) == sorted(case["expect"]["outcomes"], key=str)
    fields = {name: value for name, value in case["request"].items() if name != "op"}
    assert ask("check", fields, steps=reply["outcomes"][0]["steps"])["loss"] == 0


def test_check_gives_the_loss_and_the_best_plan():
    reply = ask("check", GOBLIN, steps=[place(0, "S5 S3"), place(3, "A4")])
    assert [reply[name] for name in ("damage", "time", "cost", "loss", "proved")] == [3, 1, 301, 300, True]
    assert reply["best"] == ask("solve", GOBLIN)


def test_check_names_the_illegal_step_and_its_rule():
    error = ask("check", GOBLIN, steps=[place(0, "S5"), place(3, "A4")])["error"]
    assert error["code"] == "illegal_step"
    assert "step 2" in error["message"] and "R18" in error["message"]
    assert ask("check", GOBLIN)["error"]["message"] == "the field 'steps' is missing"


@pytest.mark.parametrize("case", cases("errors"), ids=lambda case: case["request"]["id"])
def test_the_requests_to_refuse(case):
    reply = ask("", case["request"])
    assert (reply["id"], reply["error"]["code"]) == (case["request"]["id"], case["expect"]["error"]["code"])


def test_each_box_says_where_it_comes_from():
    boxes = ask("solve", roll="A6", card="boulder", option=1, dungeon="dragons-cave", floor=2)["boxes"]
    assert [box["floor"] for box in boxes] == [None, 1, 2]
    assert boxes[2]["name"] == f"floor 2's grey {boxes[2]['value']}"


def test_a_skill_to_avoid_may_be_named_in_short():
    assert (
        ask("solve", GOBLIN, constraints={"avoid": "crushing"})["cost"] == ask("solve", GOBLIN, skills=[])["cost"] > 1
    )
