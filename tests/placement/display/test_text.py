"""Positions, plans, grades and cards in words."""

from textwrap import dedent

import pytest
from msgspec import structs

from odd_solver import check, frontier, position, solve
from odd_solver.placement.display.text import format_plans
from odd_solver.rules.catalog import get_catalog
from odd_solver.rules.display.abilities import describe_skill_use, describe_traits
from odd_solver.rules.traits import Traits
from odd_solver.tabletop.display.text import format_number, format_percent
from tests.support.requests import BACKSTAB, needs_kernel, place


def box(color, value, **marks):
    return {"color": color, "value": value, **marks}


def test_a_position_shows_what_is_still_to_use():
    start = position(
        "S3 A4",
        "goblin",
        open_doors=2,
        hero="archer",
        skills=["dodge", "cleave", "steady-hands"],
        used=["dodge"],
        prevented={"damage": 1},
        potions=["heroism"],
        tokens=2,
        placed=[{"box": 0, "dice": "S5"}],
    )
    assert str(start) == dedent("""\
        Goblin (combat)
        Dice: S3 A4
        Skills: Cleave, Kiting
        Potions: Heroism (2 tokens)
        Prevented: 1 damage

        [ ] 0  wide yellow 8 (armor)            S5, 3 short, open
        [ ] 1  yellow 3                         open: 1 damage
        [ ] 2  pink 4 with 1 time               open: 1 time
        [ ] 3  pink 4 with 1 damage and 1 time  open: 1 damage, 1 time
        [ ] 4  yellow 5                         open: 2 damage""")


def test_a_plan_shows_steps_boxes_and_result():
    boxes = [box("strength", 6, damage=3), box("magic", 6, damage=1, time=2)]
    assert str(solve("S1 M2", boxes=boxes, skills=["crushing-blow"], hero="archer")) == dedent("""\
        Boxes (combat)
        Dice: S1 M2

        1. Use Crushing Blow: pay S1, gain S6
        2. Place S6 on the yellow 6
        3. Take Kiting

        [x] 0  yellow 6  S6
        [ ] 1  blue 6    open: 1 damage, 2 time
        Left over: M2

        Result: 0 damage, 3 time

        Proved best (cost 3).""")


def test_the_heading_gives_the_rules_that_bear_on_the_encounter():
    assert str(solve("S1 S3 S4", "phantom", dungeon="dragons-cave")).splitlines()[:3] == [
        "Phantom (combat)",
        "Rule: Each die rolled that shows 1 or 3 is discarded.",
        "Dice: S4",
    ]


def test_the_result_names_all_that_is_at_stake():
    assert "Result: 14 damage, 1 hit\nYou die and lose the game.\n" in str(solve("S3 S3", boss="lich", life=5))
    assert ", loot lost\n" in str(solve("M1", "beetle"))
    potion = solve("S1", boxes=[box("strength", 6, damage=5)], potions=["heroism"], tokens=1)
    assert "Use Heroism: turn S1 into S6 (1 token)" in str(potion)
    assert "Result: 0 damage, 0 time, 1 token\n" in str(potion)


def test_a_plan_that_is_not_proved_gives_its_bound_and_what_it_left_out():
    plan = structs.replace(solve("S5", "goblin"), proved=False, bound=12.5, left_out=("valor",))
    assert str(plan).splitlines()[-2:] == [
        "Not proved best. This costs 402, and no plan costs less than 12.5.",
        "Left out, as this engine cannot weigh their dice: valor.",
    ]
    assert "Not proved" in format_plans([plan])
    assert "Not proved" not in format_plans(frontier("S5", "goblin"))


@needs_kernel
def test_a_plan_that_rolls_gives_expectations_and_the_distribution():
    plan = solve(boxes=[box("any", 5, damage=3)], skills=["valor"])
    assert str(plan).split("\n\n")[3] == dedent("""\
        Now roll H. On average: 2 damage, 0 time
          0 damage, 0 time   33.3%  ##########
          3 damage, 0 time   66.7%  ####################""")


@needs_kernel
def test_a_grade_with_luck_in_it_speaks_of_the_average():
    assert str(check(**BACKSTAB, steps=[place(0, "S5")])).endswith(" on average.")


def test_a_grade_shows_the_best_plan_only_if_it_is_better():
    poor, perfect = (str(check("S5 A4", "goblin", steps=[place(0, "S5"), place(last, "A4")])) for last in (2, 3))
    assert "The best plan" in poor and poor.endswith("Loss: 100 (+1 damage).")
    assert "The best plan" not in perfect and perfect.endswith("Perfect: no plan is better.")


def test_a_name_cannot_steer_the_terminal():
    name = "Imp\x1b[2J\n"
    cards = {
        "card": [{"name": name, "boxes": [box("any", 2, damage=1)]}],
        "skill": [{"name": name, "effects": [{"do": "gain", "dice": "H6"}]}],
    }
    start = position("", name, skills=[name], cards=cards)
    for text in (str(start), str(solve(start)), str(check(start, steps=[])), format_plans(frontier(start))):
        assert "\x1b" not in text and "Imp\\x1b[2J\\n" in text


def test_rounding_never_hides_a_chance():
    assert [format_percent(each) for each in (0, 1e-6, 0.5, 0.99999, 1)] == [
        "0.0%",
        "<0.1%",
        "50.0%",
        ">99.9%",
        "100.0%",
    ]
    assert [format_number(each) for each in (100, 1.5, 2 / 3, -0.001)] == ["100", "1.5", "0.67", "0"]


@pytest.mark.parametrize(
    ("name", "words"),
    [
        ("cleave", "In combat, for 1 S die: add 1 to up to 4 dice."),
        ("dodge", "In combat, for 1 A die: prevent 1 damage (2 damage against a boss)."),
        ("chaotic-aura", "In combat, for M dice totalling 6: turn up to 5 dice of one value to 6."),
        ("power-transfer", "In combat: either gain S1 for the partner; or gain A1 for the partner."),
    ],
)
def test_a_skill_in_words(name, words):
    assert describe_skill_use(get_catalog().skills[name]) == words


@pytest.mark.parametrize("field", structs.fields(Traits), ids=lambda field: field.name)
def test_every_trait_has_a_sentence_that_holds_its_value(field):
    value = {bool: True, int: 3, tuple: (3,)}[type(field.default)]
    words = describe_traits(Traits(**{field.name: value}))
    assert words.endswith(".")
    assert ("3" in words) == (value is not True)
