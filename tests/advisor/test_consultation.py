"""One question to the advisor: in Python, as a request, and on the command line."""

import doctest
import json
import re
import shlex
import subprocess
import sys
from pathlib import Path

import pytest

import odd_solver
from odd_solver import OddSolverError, advise, advisor
from odd_solver.game import actions as do
from tests.support.requests import ask

CAVE = {"hero": "rogue", "dungeon": "dragons-cave"}
BACKSTAB = "rogue, dragon's cave, backstab, goblin: S2 A1 A3 A5 A6 M2 M2"
GUIDE = (Path(__file__).parents[2] / "docs/guide/advisor.md").read_text("utf-8")


@pytest.mark.parametrize(
    ("fields", "kinds"),
    [
        ({}, {"explore"}),
        ({"closed": 1, "doors": ["goblin"]}, {"explore", "open", "enter"}),
        ({"card": "goblin"}, {"enter", "flee"}),
        ({"card": "goblin", "roll": "S5 A6 A4 A3 A1 M2 M2"}, {"resolve"}),
        ({"card": "goblin", "at": "loot"}, {"loot"}),
        ({"deck": 0, "closed": 1}, {"open", "descend"}),
        ({"closed": 1, "at": "stairs"}, {"stay", "descend"}),
        ({"boss_damage": 2}, {"gather"}),
        ({"boss_damage": 2, "roll": "S5 A6 A4 A3 A1 M2 M2"}, {"resolve"}),
        ({"card": "ogre", "partner": {"hero": "mage", "health": 2}}, {"enter", "flee"}),
    ],
)
def test_each_moment_of_a_game_gets_its_choices(fields, kinds):
    reply = ask("advise", CAVE | fields, top=9, samples=4)
    assert {each["action"]["do"] for each in reply["advice"]} == kinds
    assert reply["assumed"] and "read" not in reply and all(each["reason"] for each in reply["advice"])


def test_words_and_fields_give_the_advice_of_their_state():
    answer = advise("archer, lich's tomb floor 2, level 2, 3 health, 12 cards left, ogre", time_limit=None)
    fields = {"hero": "archer", "dungeon": "lichs-tomb", "floor": 2, "level": 2, "health": 3, "deck": 12}
    assert answer.read == fields | {"card": "ogre"}
    assert advise(**answer.read, time_limit=None).advice == answer.advice == advise(answer.state).advice
    assert [each.value for each in answer.advice] == [each.value for each in advisor.advise(answer.state)]
    assert any("usually has items and skills" in sentence for sentence in answer.assumed)


def test_a_plans_steps_are_those_of_check_even_if_there_are_none():
    position = CAVE | {"card": "goblin", "roll": "S5 A6 A4 A3 A1 M2 M2"}
    best = ask("advise", position)["advice"][0]
    checked = ask("check", position, steps=best["action"]["steps"])
    assert f"for {checked['damage']} damage, {checked['time']} time" in best["reason"]
    assert len(best["words"]) == len(best["action"]["steps"])
    assert ask("advise", CAVE, card="ogre", roll="S1")["advice"][0]["action"] == {"do": "resolve", "steps": []}


def test_it_takes_the_killing_blow():
    dice, skills = "S6 S5 S4 S4 S4 S2 A6 A5 A3 M3 M3 M2 M1 H5 H1", ["dodge", "cleave", "static-burst"]
    answer = advise(hero="warrior", dungeon="lichs-tomb", boss_damage=3, roll=dice, skills=skills, health=8)
    assert answer.state.apply(answer.advice[0].action).won
    assert "[wins the game]" in str(answer) and "2. " not in str(answer)


def test_it_says_when_no_plan_survives_and_when_to_take_a_guard():
    assert advise(**CAVE, card="ogre", roll="S1", health=1).advice[0].reason.endswith("No plan survives this roll.")
    assert advise("paladin, dragon's cave, ogre: S1 S1 S1 A1 M1 M1 M1").advice[0].words[-1] == "Take Armor"


def test_a_named_option_is_kept_and_a_better_one_is_mentioned():
    answer = advise(hero="warrior", dungeon="dragons-cave", card="locked-door", option=0, top=9)
    assert [each.action.option for each in answer.advice if isinstance(each.action, do.Enter)] == [0]
    assert "is better" in answer.assumed[-1]
    assert "is better" not in advise(hero="warrior", dungeon="dragons-cave", card="locked-door", option=1).assumed[-1]


def test_pointless_and_repeated_choices_are_left_out():
    texts = [each.text for each in advise("warrior, yeti, 7S 4A 3M, 5 health, 1 token, loot, goblin", top=50).advice]
    assert len(set(texts)) == len(texts) and "Take 2 XP" in texts
    assert not any("Heal" in text or "+1 strength in place of +1 strength" in text for text in texts)


def test_it_goes_on_after_a_skill_has_rolled(run):
    first = advise(BACKSTAB).advice[0]
    after = advise(BACKSTAB, played=[*first.action.steps, {"do": "rolled", "dice": "S3 S5"}])
    assert "S5" in after.state.position.pool and not any("Backstab" in words for words in after.advice[0].words)
    command = f"advise {shlex.quote(BACKSTAB)}"
    again = run(f"{command} --played {run(command).out.rpartition('--played')[2]}").out
    asked = run(command, "3 5").out
    assert all(words in again and words in asked for words in after.advice[0].words)


def test_the_command_and_the_request_agree(run):
    printed = json.loads(run('advise "ogre, 3 closed doors" --hero mage,rogue -d yeti --partner-health 2 --json').out)
    partner = {"hero": "rogue", "health": 2}
    assert printed == json.loads(
        json.dumps(ask("advise", text="ogre, 3 closed doors", hero="mage", partner=partner, dungeon="yeti"))
    )
    assert printed["read"] == {"card": "ogre", "closed": 3}


@pytest.mark.parametrize(
    ("command", "shown"), re.findall(r"^\$ odd-solver (advise .*)\n((?:(?!```).*\n)*)", GUIDE, re.M)
)
def test_the_guides_commands_print_what_it_shows(run, command, shown):
    assert doctest.OutputChecker().check_output(shown, run(command).out, doctest.ELLIPSIS)


@pytest.mark.parametrize(
    ("fields", "field"),
    [
        ({"hero": "mage"}, "dungeon"),
        ({"dungeon": "yeti"}, "hero"),
        (CAVE | {"top": 0}, "top"),
        (CAVE | {"helth": 3}, "helth"),
        (CAVE | {"text": "flibble"}, "text"),
        (CAVE | {"played": [{"do": "discard", "give": ["S1"]}]}, "played"),
        ({"text": BACKSTAB, "played": [{"do": "use", "name": "backstab", "pay": ["A1"]}]}, "played"),
    ],
)
def test_a_bad_question_names_its_field(fields, field):
    with pytest.raises(OddSolverError) as refused:
        advise(**fields)
    assert refused.value.field == ask("advise", fields)["error"]["field"] == field


def test_a_state_takes_no_fields():
    with pytest.raises(OddSolverError, match="health: a state describes the whole table"):
        advise(advise(**CAVE).state, health=2)


def test_numpy_loads_only_when_advice_is_asked_for():
    script = "import sys, odd_solver; print('numpy' in sys.modules); odd_solver.advise; print('numpy' in sys.modules)"
    assert subprocess.check_output([sys.executable, "-c", script], text=True).split() == ["False", "True"]
    assert "advise" in dir(odd_solver) and not hasattr(odd_solver, "advize")
