"""Each rule of a foe, a floor, a boss and a hero, and each open ruling."""

import pytest

from odd_solver import Outcome, Rules, position, solve
from odd_solver.rules.outcome import list_outcomes
from tests.support.engines import both_engines, box


def list_stated_outcomes(*args, **fields):
    """The outcomes of a position as it stands."""
    return list_outcomes(position(*args, **fields))


def place_in_order(*dice):
    """The `placed` field with these dice on boxes 0, 1 and so on."""
    return [{"box": index, "dice": each} for index, each in enumerate(dice) if each]


def roll_with_valor(face):
    return {"skills": ["valor"], "played": [{"do": "use", "name": "valor"}, {"do": "rolled", "dice": f"H{face}"}]}


@pytest.mark.parametrize(
    ("fields", "pool"),
    [
        ({"card": "goblin"}, "S3 S2 S1 A1 H4 H2 H1"),
        ({"card": "phantom"}, "S2 A1 H4 H2"),
        ({"card": "goblin", "dungeon": "lichs-tomb", "floor": 2}, "S3 S1 A1 H4 H1"),
        ({"card": "goblin", "dungeon": "hydras-reef", "floor": 3}, "S3 S2 S1 A1 H3 H1 H1"),
        ({"card": "phantom", "dungeon": "hydras-reef", "floor": 3}, "S2 A1 H3 H1"),
        ({"boss": "yeti", "dungeon": "lichs-tomb", "floor": 2}, "S3 S2 A1 H4 H2"),
    ],
    ids=["no rule", "Ethereal", "Weakness Curse", "Poison Aura", "Ethereal before Poison Aura", "Yeti"],
)
def test_roll_effects_act_on_the_roll_and_not_on_settled_dice(fields, pool):
    assert " ".join(position("S1 S2 S3 H1 H2 H4", pool="A1", **fields).pool) == pool


def test_roll_effects_act_on_the_dice_that_a_skill_rolls():
    assert [position(card="phantom", **roll_with_valor(face)).pool for face in (3, 4)] == [(), ("H4",)]
    assert position(card="glooping-ooze", **roll_with_valor(1)).spent_time == 1


def test_split_costs_time_that_nothing_prevents():
    split = position("S1 M1 S2", "glooping-ooze", prevented={"time": 50})
    assert (len(split.pool), list_outcomes(split)[0].time) == (3, 2)


@both_engines
def test_the_bandit_makes_a_trade_take_three_dice(engine):
    plan = solve("M6 M5 M3", "bandit", engine=engine)
    assert (plan.steps[0].give, plan.steps[0].get) == (("M6", "M5", "M3"), ("H3",))
    assert solve("M6 M5", "bandit", engine=engine).steps == ()


@both_engines
def test_fade_charges_for_skills_and_not_for_potions(engine):
    fields = {"card": "shadow", "pool": "A6 A4 S5 M3 M4 M1 S1", "weights": {"token": 0}, "engine": engine}
    assert solve(**fields, skills=["flameweave", "mana-fountain"]).outcome == Outcome(0, 2)
    assert solve(**fields, potions=["heroism"], tokens=1).outcome == Outcome(0, 0, tokens=1)


@pytest.mark.parametrize(("card", "color"), [("goblin", "S"), ("plague-rat", "A")])
def test_swarm_grows_with_the_open_doors(card, color):
    labels = [position(card=card, open_doors=doors).boxes[0].label for doors in (1, 4)]
    assert labels == [f"wide armor {color}4", f"wide armor {color}16"]


def test_undying_counts_the_dungeons_boxes_and_cannot_be_prevented():
    fields = {
        "card": "skeleton",
        "placed": place_in_order("M2", "M4", "S3", "S5", "A5", "S6"),
        "prevented": {"time": 9},
    }
    assert list_stated_outcomes(**fields) == (Outcome(0, 0),)
    assert list_stated_outcomes(**fields, dungeon="dragons-cave") == (Outcome(1, 2),)


def test_survivor_counts_the_dungeons_armor():
    fields = {"card": "beetle", "placed": place_in_order("A3", "A4", "S5", "M3")}
    assert list_stated_outcomes(**fields)[0].loot
    assert not list_stated_outcomes(**fields, dungeon="lichs-tomb")[0].loot


@pytest.mark.parametrize(("prevented", "outcome"), [(0, Outcome(1, 6)), (3, Outcome(1, 3)), (4, Outcome(0, 2))])
def test_freezing_winds_adds_one_damage_from_three_time(prevented, outcome):
    fields = {"boxes": [box("S6", 0, time=4)], "dungeon": "yetis-cavern", "prevented": {"time": prevented}}
    assert list_stated_outcomes(**fields) == (outcome,)


def test_biting_cold_armors_strength_boxes_but_not_grey_ones():
    fields = {"boxes": [box("S6"), box("A6")], "kind": "peril", "dungeon": "yetis-cavern", "floor": 3}
    assert [each.armor for each in position(**fields).boxes] == [True, False, True, False, True]


@pytest.mark.parametrize(("prevented", "damage"), [(0, 3), (1, 2), (2, 0)])
def test_blade_storm_adds_one_to_any_damage(prevented, damage):
    assert (
        list_stated_outcomes(boxes=[], dungeon="lichs-tomb", floor=3, prevented={"damage": prevented})[0].damage
        == damage
    )


@both_engines
def test_the_dragons_skulls_refuse_heroic_dice(engine):
    assert [solve(pool=f"A5 A5 {last}", boss="dragon", engine=engine).hits for last in ("H6", "S6")] == [0, 1]


@pytest.mark.parametrize(("damage", "hits"), [(0, 1), (1, 0), (4, -1)])
def test_the_hydra_heals_before_it_is_hit(damage, hits):
    assert list_stated_outcomes(boss="hydra", boss_damage=damage, placed=place_in_order("S6 S6 S1"))[0].hits == hits


@both_engines
def test_a_lichs_skull_takes_two_dice(engine):
    assert solve(pool="S3", boss="lich", engine=engine).hits == 0
    plan = solve(pool="S3 S3", boss="lich", engine=engine)
    assert (plan.hits, plan.final.in_supply("S")) == (1, 7)


def test_the_minotaurs_box_grows_with_its_damage():
    assert [position(boss="minotaur", boss_damage=damage).boxes[0].value for damage in (0, 3, 4, 9)] == [12, 12, 16, 36]


def test_hits_stop_at_the_bosss_health():
    assert list_stated_outcomes(boss="minotaur", boss_damage=9, placed=place_in_order("", "", "S5", "M5"))[0].hits == 1


@both_engines
@pytest.mark.parametrize(
    ("hero", "kind", "damage", "outcome"),
    [
        ("archer", "combat", 1, Outcome(0, 1)),
        ("archer", "combat", 2, Outcome(2, 0)),
        ("archer", "peril", 1, Outcome(1, 0)),
        ("mage", "peril", 2, Outcome(1, 0)),
        ("mage", "combat", 2, Outcome(2, 0)),
        ("paladin", "combat", 5, Outcome(3, 0)),
        ("paladin", "peril", 1, Outcome(1, 0)),
        ("warrior", "combat", 2, Outcome(2, 0)),
    ],
)
def test_the_guards(engine, hero, kind, damage, outcome):
    assert solve(boxes=[box("S6", damage)], kind=kind, hero=hero, engine=engine).outcome == outcome


def test_kiting_comes_before_freezing_winds_and_the_paladins_armor_after():
    fields = {"boxes": [box("S6", 1, time=1)], "dungeon": "yetis-cavern"}
    assert list_stated_outcomes(**fields, hero="archer") == (Outcome(2, 3), Outcome(1, 4))
    assert list_stated_outcomes(**fields, hero="paladin") == (Outcome(2, 3), Outcome(1, 3))


@both_engines
def test_against_a_boss_dodge_prevents_two_and_kiting_one(engine):
    plain = solve(boss="yeti", engine=engine).damage
    assert solve(boss="yeti", pool="A1", skills=["dodge"], hero="archer", engine=engine).damage == plain - 3


HEROISM = {"potions": ["heroism"], "tokens": 2, "weights": {"token": 0}}
ONE_SHORT = {"card": "shadow", "pool": "A5 A5 S5 M5 M4"}


@both_engines
@pytest.mark.parametrize(
    ("option", "fields", "by_default", "otherwise"),
    [
        ("grey_takes_any", {"boxes": [box("S6", 0), box("*3")], "kind": "peril", "pool": "M3"}, 0, 100),
        ("repeat_potions", {"boxes": [box("S6")] * 3, "pool": "S1 S1 S1", **HEROISM}, 0, 100),
        ("repeat_potions", {"boxes": [box("S6")] * 2, "pool": "S1", "partner": {"pool": "S1"}, **HEROISM}, 0, 100),
        ("shield_aura_on_boss", {"boss": "dragon", "hero": "mage"}, 1000, 1100),
        ("fade_charges_passives", {**ONE_SHORT, "hero": "archer"}, 3, 2),
    ],
)
def test_an_open_ruling_changes_the_cost(engine, option, fields, by_default, otherwise):
    assert solve(**fields, engine=engine).cost == by_default
    assert solve(**fields, rules={option: False}, engine=engine).cost == otherwise


@pytest.mark.parametrize(("rules", "pool"), [(Rules(), ("H5", "H3")), (Rules(poison_every_roll=False), ("H5", "H4"))])
def test_poison_aura_may_spare_later_rolls(rules, pool):
    assert position("H6", "goblin", dungeon="hydras-reef", floor=3, rules=rules, **roll_with_valor(4)).pool == pool
