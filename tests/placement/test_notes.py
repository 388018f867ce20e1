"""A plan says plainly when it wins, dies or needs Healing, and its notes tell what the player may have overlooked."""

import pytest

from odd_solver import solve
from odd_solver.render.pictures import plan_svg
from tests.support.engines import both_engines, box
from tests.support.requests import GOBLIN, ask

LICH = {
    "roll": "S6 S5 S4 S4 S4 S2 A6 A5 A3 M3 M3 M2 M1 H5 H1",
    "boss": "lich",
    "boss_damage": 3,
    "hero": "warrior",
    "skills": ["dodge", "cleave", "static-burst"],
}
SHADOW = {"roll": "S1 A2 A1 M2 M1 M1 M1", "card": "shadow", "hero": "mage", "dungeon": "dragons-cave"}
SHADOW |= {"potions": ["heroism"], "tokens": 1}
LOCKED_DOOR = {"card": "locked-door", "option": 1, "hero": "mage"}


@pytest.mark.parametrize(
    ("fields", "codes"),
    [
        (GOBLIN, []),
        (LOCKED_DOOR | {"roll": "S2 A1 A2 M6 M6 M5 M5"}, ["off_color"]),
        (LOCKED_DOOR | {"roll": "S2", "pool": "M6 M6"}, []),
        ({"roll": "M6 M5 M3 A6 A3", "card": "fire-elemental", "hero": "warrior", "life": 2}, ["entry"]),
        (SHADOW, ["may_be_fatal"]),
        (SHADOW | {"health": 5}, []),
        (GOBLIN | {"potions": ["heroism"]}, ["no_tokens"]),
        (LICH, ["may_win"]),
        (LICH | {"life": 8}, []),
        (LICH | {"life": 8, "weights": {}}, ["may_win"]),
        (LICH | {"boss_damage": 0}, []),
    ],
)
def test_each_note_comes_when_it_is_due_and_shows_everywhere(fields, codes):
    plan = solve(**fields)
    assert [note.code for note in plan.notes] == codes
    assert ask("solve", fields)["notes"] == [{"code": note.code, "text": note.text} for note in plan.notes]
    assert all(f"Note: {note}" in str(plan) for note in plan.notes)
    assert plan_svg(plan).count("Note: ") == len(codes)


@both_engines
@pytest.mark.parametrize("known", [{"life": 8}, {"health": 8}, {"health": 8, "weights": {}}])
def test_the_killing_blow_is_struck(engine, known):
    plan = solve(**LICH, **known, engine=engine)
    assert (plan.hits, plan.damage, plan.kill, plan.cost) == (2, 2, 1, 200 - 300 - 10_000)
    assert plan.summary == "2 damage, 2 hits. You kill the boss and win the game."


@both_engines
def test_a_plan_keeps_off_the_stairs_when_they_would_kill(engine):
    bandit = {"roll": "S6 S5 S5 S5 A6 A4 A2 M6 M2 M1 H3", "card": "bandit", "dungeon": "lichs-tomb", "floor": 2}
    assert solve(**bandit, hero="warrior", engine=engine).time == 5
    plan = solve(**bandit, hero="warrior", health=2, deck=0, stairs=1, engine=engine)
    assert (plan.damage, plan.time, plan.stairs_damage, plan.death) == (1, 1, 0, 0)


@pytest.mark.parametrize(
    ("table", "sentences"),
    [
        ({"health": 4}, ""),
        ({"health": 3}, " You die and lose the game."),
        ({"health": 3, "tokens": 1}, " To survive, you must spend 1 token on Healing."),
        ({"health": 4, "deck": 0, "stairs": 1}, " The stairs deal 1 damage. You die and lose the game."),
    ],
)
def test_the_summary_says_what_follows(table, sentences):
    plan = solve(boxes=[box("S6", damage=3, time=2)], **table)
    assert plan.summary == f"3 damage, 2 time.{sentences}"
    assert all(sentence.strip() in str(plan) for sentence in sentences.split("."))


def test_a_plan_that_rolls_gives_its_chance_of_death():
    plan = solve("A1", boxes=[box("S6", damage=3)], skills=["backstab"], health=3)
    assert plan.death == pytest.approx(25 / 36)
    assert plan.summary.endswith("You die and lose the game 69.4% of the time.")
