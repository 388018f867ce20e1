from xml.etree import ElementTree

import pytest
from hypothesis import given
from hypothesis import strategies as st
from msgspec import structs

from odd_solver.placement.display.pictures import distribution_svg, plan_svg
from odd_solver.placement.goal import EngineResult, Goal
from odd_solver.placement.plan import Plan
from odd_solver.rules.display.pictures import position_svg
from odd_solver.rules.outcome import Outcome
from odd_solver.rules.referee import play
from odd_solver.rules.setup import position
from odd_solver.rules.steps import read_steps
from odd_solver.tabletop.display.layout import estimate_width

SVG = "{http://www.w3.org/2000/svg}"
SCRIPT = "<script>alert(1)</script>"


def texts(svg):
    return [node.text for node in ElementTree.fromstring(svg).iter(f"{SVG}text") if node.text]


def words(svg):
    return " ".join(texts(svg))


def plan_of(start, *steps, distribution=None):
    read = read_steps(steps)
    distribution = distribution or ((Goal().outcome(play(start, read)), 1.0),)
    return Plan.refereed(start, Goal(), EngineResult(read, distribution, True, 0), "search")


def place(box, dice):
    return {"do": "place", "box": box, "dice": dice}


def card_named(name):
    return {"card": [{"name": name, "boxes": [{"color": "strength", "value": 3, "damage": 1}]}]}


def corners(node, x=0.0, y=0.0):
    """The far corner of every rectangle and line of text."""
    dx, dy = map(float, node.get("transform", "translate(0 0)")[10:-1].split())
    left, top = x + float(node.get("x", 0)), y + float(node.get("y", 0))
    if node.tag == f"{SVG}rect":
        yield left + float(node.get("width")), top + float(node.get("height"))
    if node.tag == f"{SVG}text" and not node.get("text-anchor"):
        yield left + estimate_width(node.text or "", float(node.get("font-size")), bool(node.get("font-weight"))), top
    for child in node:
        yield from corners(child, x + dx, y + dy)


def assert_fits(svg):
    root = ElementTree.fromstring(svg)
    for x, y in corners(root):
        assert x <= float(root.get("width")) and y <= float(root.get("height"))


def test_a_position_names_in_words_all_that_its_colours_show():
    shown = words(position_svg(position("S5 A4 H6:armor", "beetle", skills=["cleave"], potions=["mana"], tokens=1)))
    assert "Pink 3 armor" in shown
    assert "Yellow 6 1 damage, 1 time" in shown
    assert "Dice S 5 A 4 H 6 armor" in shown
    assert "Ready Cleave, Mana (potion)" in shown


def test_a_plan_shows_its_steps_in_order_and_its_dice_on_their_boxes():
    start = position("S5 S1 A4 M4 M3", "bandit", skills=["cleave"])
    cleave = {"do": "use", "name": "cleave", "pay": "S1", "give": "S5", "get": "S6"}
    plan = plan_of(start, cleave, {"do": "trade", "give": "A4 M4 M3", "get": "H3"}, place(1, "H3"), place(4, "S6"))
    shown = words(plan_svg(plan))
    assert "2 damage, 3 time" in shown
    assert "1 Cleave pay S 1 turn S 5 S 6 2 Trade A 4 M 4 M 3 H 3 3 Place the dice as below" in shown
    assert "H 3 Pink 3 1 damage covered" in shown
    assert "Wide pink 8 2 damage open" in shown


def test_a_plan_that_rolls_gives_averages_and_calls_no_box_open():
    backstab = {"do": "use", "name": "backstab", "pay": "A1", "roll": "S S"}
    chances = ((Outcome(1, 0), 0.5), (Outcome(2, 1), 0.5))
    shown = words(plan_svg(plan_of(position("A1", "bandit", skills=["backstab"]), backstab, distribution=chances)))
    assert "On average 1.5 damage, 0.5 time" in shown
    assert "roll S ? S ?" in shown
    assert "open" not in shown


def test_a_plan_says_what_it_counts_on_and_whether_it_is_proved():
    plan = plan_of(position("S1", "bandit", hero="paladin"))
    assert "This counts on Armor." in texts(plan_svg(plan))
    assert "Not proved" not in words(plan_svg(plan))
    assert "Not proved" in words(plan_svg(structs.replace(plan, proved=False)))


def test_the_die_that_a_lich_takes_is_shown():
    start = position("H6 H6", boss="lich")
    skull = next(index for index, box in enumerate(start.boxes) if box.hits)
    assert "Place H 6 H 6 on the yellow 3" in words(plan_svg(plan_of(start, place(skull, "H6 H6"))))


def test_two_heroes_and_a_hundred_dice_stay_on_the_sheet():
    boxes = [{"color": "strength", "value": 1000, "wide": True, "armor": True, "damage": 100, "time": 100, "hits": 100}]
    start = position("S6 " * 60, boxes=boxes * 3, supply={"S": 100}, partner={"roll": "S2 " * 40})
    svg = plan_svg(plan_of(start, place(0, "S6 " * 60 + "pS2 " * 30)))
    assert texts(svg).count("P2") == 80
    assert_fits(svg)


@pytest.mark.parametrize("name", [SCRIPT, "W" * 100, "龍" * 100, "a \" & ' b " * 10])
def test_a_name_stays_text_and_stays_on_the_sheet(name):
    start = position("S5", name, cards=card_named(name))
    for svg in (position_svg(start), plan_svg(plan_of(start)), distribution_svg(((Outcome(), 1.0),), name)):
        assert name.replace(" ", "") in words(svg).replace(" ", "")
        assert {node.tag.removeprefix(SVG) for node in ElementTree.fromstring(svg).iter()} <= {
            *("svg", "title", "g", "rect", "text")
        }
        assert_fits(svg)


@given(st.text(max_size=100))
def test_any_title_gives_a_well_formed_picture(title):
    assert_fits(distribution_svg(((Outcome(), 1.0),), title))


def test_a_distribution_has_a_chart_for_each_count_that_matters():
    shown = words(distribution_svg(((Outcome(0, 0, hits=2), 0.75), (Outcome(2, 0, loot=False, hits=-1), 0.25)), "Odds"))
    assert "Damage: 0.50 on average 0 75.0% 1 0.0% 2 25.0%" in shown
    assert "Hits: 1.25 on average -1 25.0%" in shown
    assert "kept 75.0% lost 25.0%" in shown
    assert "Time" not in shown


def test_a_long_distribution_is_grouped_into_ranges():
    svg = distribution_svg(tuple((Outcome(damage), 0.01) for damage in range(100)), "Odds")
    assert "0 to 8 9.0% 9 to 17 9.0%" in words(svg)
    assert_fits(svg)


def test_notebooks_get_the_same_pictures():
    plan = plan_of(position("S5", "goblin"))
    assert (plan._repr_svg_(), plan.position._repr_svg_()) == (plan_svg(plan), position_svg(plan.position))
