"""What the referee allows and refuses."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from odd_solver import position
from odd_solver.rules.legal import list_legal_steps
from odd_solver.rules.referee import play_step
from odd_solver.tabletop.errors import BadRequest, IllegalStep, Impossible
from tests.support.engines import box
from tests.support.strategies import positions

BOXES = [box("S4"), box("A8", wide=True)]
ARMORED = [box("S8", wide=True, armor=True), box("A2")]


def place(index, dice):
    return {"do": "place", "box": index, "dice": dice}


def trade(give, get):
    return {"do": "trade", "give": give, "get": get}


def use(name, pay="", give="", get="", **more):
    return {"do": "use", "name": name, "pay": pay, "give": give, "get": get, **more}


def play_steps(pool, *steps, **fields):
    """The position after the steps, for a hero who has the skills that they name."""
    foe = {} if fields.keys() & {"card", "boss", "boxes"} else {"boxes": BOXES}
    named = {step["name"] for step in steps if step["do"] == "use"}
    held = {"potions": ["heroism"], "tokens": 1} if "heroism" in named else {"skills": sorted(named)}
    return position(pool=pool, played=steps, **foe | held | fields)


@pytest.mark.parametrize(
    ("pool", "step", "left"),
    [
        ("S5 A3", trade("S5 A3", "H3"), "H3"),
        ("H5 A3", trade("H5 A3", "H3"), "H3"),
        ("S5 H6:armor", {"do": "discard", "give": "H6:armor"}, "S5"),
        ("A6 A6 H6", place(1, "A6 A6 H6"), ""),
        ("A1 A1 H1", use("accuracy", "A1 A1 H1", get="H6"), "H6"),
        ("S1", use("armor-crush", "S1", get="H6:armor"), "H6:armor"),
        ("S5 A5 H5 M4", use("brute-force", give="A5 H5", get="S6 S6"), "S6 S6 S5 M4"),
        ("M6 S2 A2 H2", use("chaotic-aura", "M6", "S2 A2 H2", "S6 A6 H6"), "S6 A6 H6"),
        ("S1 A3 A4 M6", use("cleave", "S1", "A3 A4 M6", "A4 A5 M6"), "A5 A4 M6"),
        ("S1 A3", use("cleave", "S1"), "A3"),
        ("A1 S6 M1", use("consistency", "A1", "S6 M1", "S4 M4"), "S4 M4"),
        ("A6 A2", use("critical-strikes", give="A6 A2", get="H6 H2"), "H6 H2"),
        ("M3 H3", use("crushing-fist", "M3 H3", get="S6 S6"), "S6 S6"),
        ("A1", use("dexterity", "A1", get="A6"), "A6"),
        ("M6:spell M6", use("flameweave", "M6:spell M6", get="M5"), "M5"),
        ("S4", use("lucky-familiar", give="S4", get="S5"), "S5"),
        ("M4", use("static-burst", "M4", get="S4 A4"), "S4 A4"),
        ("M4", use("static-burst", "M4", get="S5 A4"), "S5 A4"),
        ("M4 M1", use("static-burst", "M4", "M1", "S4 A4 M2"), "S4 A4 M2"),
        ("S1 S1 S1", use("triple-strike", "S1 S1 S1", get="S5 A5 M6"), "S5 A5 M6"),
        ("S1 A2", use("heroism", give="S1", get="S6"), "S6 A2"),
        ("A5", use("trident", give="A5", get="A2 A2 A2"), "A2 A2 A2"),
    ],
)
def test_a_legal_step(pool, step, left):
    assert " ".join(play_steps(pool, step).pool) == left


@pytest.mark.parametrize(
    ("pool", "steps", "fields", "rule"),
    [
        ("S3", [place(0, "S3")], {}, "R14"),
        ("A5", [place(0, "A5")], {}, "R14"),
        ("S4 S4", [place(0, "S4 S4")], {}, "R14"),
        ("S6 A2", [place(1, "S6 A2")], {}, "R15"),
        ("S4", [place(0, "S5")], {}, "the pool lacks S5"),
        ("S4", [place(2, "S4")], {}, "there is no box 2"),
        ("S4", [place(-1, "S4")], {}, "there is no box -1"),
        ("S4", [place(0, "")], {}, "needs a die"),
        ("S6 A2", [place(0, "S6"), place(1, "A2")], {"boxes": ARMORED}, "R18"),
        ("H6:armor", [place(0, "H6:armor")], {}, "R41"),
        ("M6:spell", [place(0, "M6:spell")], {"boxes": [box("M1")]}, "R41"),
        ("A5 A5 H6", [place(0, "A5"), place(1, "A5"), place(2, "H6")], {"boss": "dragon"}, "R105"),
        ("S2 S3", [place(0, "S2 S3")], {"boss": "lich"}, "R14"),
        ("S5 A3", [trade("S5 A3", "H5")], {}, "R12"),
        ("S5 A3", [trade("S5", "H5")], {}, "R12"),
        ("S5 A3", [trade("S5 A3", "H3")], {"card": "bandit"}, "R70"),
        ("S5 A3", [trade("S5 A3", "H3")], {"stored": 6}, "R13"),
        ("S5 M6:spell", [trade("S5 M6:spell", "H5")], {}, "R42"),
        ("S5 A3", [trade("S5 A3", "pH3")], {"partner": {"pool": "S1"}}, "R115"),
        ("A1", [use("crushing-blow", "A1", get="S6")], {}, "R35"),
        ("S1 S1", [use("crushing-blow", "S1 S1", get="S6")], {}, "R35"),
        ("H6:armor", [use("crushing-blow", "H6:armor", get="S6")], {}, "R35"),
        ("M5", [use("crushing-fist", "M5", get="S6 S6")], {}, "R35"),
        ("", [use("crushing-blow", "pS1", get="S6")], {"partner": {"pool": "S1"}}, "R113"),
        ("S1 S1", [use("crushing-blow", "S1", get="S6")] * 2, {}, "R34"),
        ("S1", [use("crushing-blow", "S1", get="S6")], {"boxes": BOXES, "kind": "peril"}, "R30"),
        ("S1", [use("crushing-blow", "S1", get="S6")], {"skills": []}, "has no skill"),
        ("M6", [use("crushing-fist", "M6", get="S6 S6")], {"supply": {"S": 1}}, "R7"),
        ("S1 A3", [use("cleave", "S1", "A3", "A5")], {}, "R39"),
        ("S1 A1 A1 A1 A1 A1", [use("cleave", "S1", "A1 " * 5, "A2 " * 5)], {}, "R39"),
        ("M6 S2 S3", [use("chaotic-aura", "M6", "S2 S3", "S6 S6")], {}, "R39"),
        ("A1 H6:armor", [use("consistency", "A1", "H6:armor", "H4")], {}, "R39"),
        ("A1 A2", [use("critical-strikes", give="A1 A2", get="H1")], {"stored": 5}, "R39"),
        ("H1", [use("heroism", give="H1", get="H6")], {}, "R39"),
        ("S1", [use("heroism")] * 2, {}, "R44"),
        ("S1", [use("heroism")] * 2, {"tokens": 2, "rules": {"repeat_potions": False}}, "R46"),
        ("S1", [use("kiting")], {"hero": "archer", "skills": []}, "needs no step"),
        ("S4", [use("valor"), place(0, "S4")], {}, "R38"),
        ("S4", [use("valor"), {"do": "rolled", "dice": "H1 H1"}], {}, "the dice rolled are H"),
        ("S4", [{"do": "rolled", "dice": "H1"}], {}, "no dice are being rolled"),
        ("S4", [use("valor")], {"chance": False}, "'chance' off"),
        ("S4", [use("cleave", by="partner")], {}, "there is no partner"),
    ],
)
def test_an_illegal_step_is_named_with_its_rule(pool, steps, fields, rule):
    with pytest.raises(IllegalStep, match=rf"^step {len(steps)} .*{rule}"):
        play_steps(pool, *steps, **fields)


def test_a_cost_is_back_in_the_supply_before_the_draw():
    assert play_steps("S1", use("crushing-blow", "S1", get="S6"), supply={"S": 1}).pool == ("S6",)


def test_a_die_on_a_box_stays_out_of_the_supply():
    assert play_steps("S4 M6", place(0, "S4"), use("crushing-fist", "M6", get="S6"), supply={"S": 2}).pool == ("S6",)


def test_a_lichs_skull_takes_its_dice_in_one_step_or_two():
    together = play_steps("S3 S4", place(0, "S3 S4"), boss="lich")
    assert together == play_steps("S3 S4", place(0, "S3"), place(0, "S4"), boss="lich")
    assert together.placed[0] == ("S4",)


def test_clarity_must_reroll_every_one_and_two():
    fields = {"potions": ["clarity"], "tokens": 1, "skills": []}
    assert [*map(str, play_steps("S1 A2 M3", use("clarity", give="S1 A2"), **fields).rolling)] == ["S", "A", "H"]
    with pytest.raises(IllegalStep):
        play_steps("S1 A2 M3", use("clarity", give="S1"), **fields)


def test_a_position_is_the_same_stated_or_played():
    played = play_steps("S4 A1 A3", place(0, "S4"), use("dodge", "A1"))
    stated = {"placed": [{"box": 0, "dice": "S4"}], "used": ["dodge"], "prevented": {"damage": 1}}
    assert played == position(pool="A3", boxes=BOXES, skills=["dodge"], **stated)


@pytest.mark.parametrize(
    ("fields", "error", "message"),
    [
        ({"pool": "S1 " * 5, "partner": {"roll": "S1 " * 4}}, Impossible, "9 S"),
        ({"stored": 7}, Impossible, "stored"),
        ({"placed": [{"box": 0, "dice": "S1"}]}, Impossible, "placed"),
        ({"pool": "pS1"}, BadRequest, "partner"),
        ({"floor": 2}, BadRequest, "needs a dungeon"),
        ({"card": "goblin"}, BadRequest, "give one of"),
        ({"hero": "witch"}, BadRequest, "no side for one player"),
        ({"played": [{"do": "jump"}]}, BadRequest, r"played\[0\]"),
    ],
)
def test_a_position_that_cannot_be_is_refused(fields, error, message):
    with pytest.raises(error, match=message):
        position(boxes=BOXES, **fields)


@given(positions(chance=True, dice=6), st.randoms(use_true_random=True))
def test_the_referee_takes_every_listed_step_and_the_supply_holds(current, rng):
    while successors := [play_step(current, step) for step in list_legal_steps(current)]:
        assert all(each.in_supply(color) >= 0 for each in successors for color in "SAMH")
        current = rng.choice(successors)
    assert current.rolling or not current.pool


@pytest.mark.parametrize(
    ("pool", "step"),
    [
        ("S1", use("crushing-blow", "S1", "M3", "S6 M3")),
        ("S1 M3", use("crushing-blow", "S1", "M3", "S6 M3")),
        ("S1 H6:armor", use("cleave", "S1", "H6:armor", "H6:armor")),
        ("M4", use("static-burst", "M4", "M3", "S4 A4 M3")),
    ],
)
def test_a_use_may_not_name_a_die_that_its_effect_cannot_take(pool, step):
    with pytest.raises(IllegalStep, match="R39"):
        play_steps(pool, step)


@pytest.mark.parametrize(("give", "get"), [("", "S5 A4"), ("S4", "S4 A4 S5")])
def test_a_die_that_is_gained_and_then_raised_may_be_named_or_not(give, get):
    assert play_steps("M4", use("static-burst", "M4", give, get)).pool == ("S5", "A4")


@pytest.mark.parametrize("roll", ["pH", "H", ""])
def test_the_colours_of_a_partners_roll_need_no_mark(roll):
    final = play_steps("", use("valor", roll=roll, by="partner"), partner={"skills": ["valor"]})
    assert list(map(str, final.rolling)) == ["pH"]


@pytest.mark.parametrize("roll", ["S", "pS"])
def test_the_mark_tells_whose_die_is_rolled_where_it_could_be_either(roll):
    options = [[{"do": "roll", "colors": ["S"], "partner": partner}] for partner in (True, False)]
    cards = {"skill": [{"name": "toss", "effects": [{"do": "one_of", "options": options}]}]}
    assert list(map(str, play_steps("", use("toss", roll=roll), partner={}, cards=cards).rolling)) == [roll]


@pytest.mark.parametrize(("repeat", "offers"), [(True, 1), (False, 0)])
def test_a_used_potion_is_used_up_only_if_potions_work_once(repeat, offers):
    held = {"potions": ["heroism"], "tokens": 1, "used": ["heroism"], "rules": {"repeat_potions": repeat}}
    assert len(position(boxes=BOXES, **held).offers) == offers
