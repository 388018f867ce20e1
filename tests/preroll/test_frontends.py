import json
import shlex
from xml.etree import ElementTree

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from typer.testing import CliRunner

from odd_solver import boss_fight, choices, odds, worth
from odd_solver.cli.app import build_app
from odd_solver.service.dispatch import answer
from odd_solver.tabletop.limits import Limit
from tests.support.requests import cases

CASES = cases("odds")
BOXES = [{"color": "strength", "value": 4, "hits": 1}, {"color": "strength", "value": 4, "damage": 2}]
IMP = {"boss": "imp", "cards": {"boss": [{"name": "imp", "health": 3, "boxes": BOXES}]}}


@pytest.mark.parametrize("case", CASES, ids=[case["request"]["id"] for case in CASES])
def test_solved_cases(case):
    reply = answer(case["request"])
    assert reply["cost"] == pytest.approx(case["expect"]["cost"], abs=1e-6)
    assert (reply["exact"], reply["proved"]) == (True, True)
    assert sum(row["probability"] for row in reply["distribution"]) == pytest.approx(1)


def test_a_sampled_reply_has_an_interval_and_its_entry():
    reply = answer({"op": "odds", "hand": {"S": 3}, "card": "ice-elemental", "samples": 100, "svg": True})
    assert (reply["exact"], reply["samples"], reply["entry"]) == (False, 100, {"damage": 0, "time": 3})
    assert reply["interval"][0] < reply["cost"] < reply["interval"][1]
    assert "Estimated from 100 rolls" in reply["svg"]


def test_a_cancelled_request_is_never_passed_off_as_exact():
    request, cancelled = {"op": "odds", "hand": "5S 4A 3M", "card": "ogre"}, Limit(stop=lambda: True)
    assert answer(request, cancelled)["exact"] is False
    assert answer(request | {"exact": True}, cancelled)["error"]["code"] == "too_large"


def test_choices_worth_and_the_boss_in_json():
    best = answer({"op": "odds.choices", "card": "ogre", "hand": "2S", "hero": "mage", "stored": 1})["choices"][0]
    assert best["feats"] == ({"seat": 0, "name": "Mana Charge", "gamble": None, "stored": "1H"},)
    gains = answer({"op": "odds.worth", "boxes": BOXES[1:], "hand": "1S", "of": ["M", "S"]})["gains"]
    assert [(gain["name"], round(gain["worth"])) for gain in gains] == [("S", 50), ("M", 0)]
    fight = answer({"op": "odds.boss", **IMP, "hand": "1S", "health": 3, "boss_damage": 2})
    assert {"boss_damage": 2, "damage": (0,), "tokens": 0, "win": fight["win"]} in fight["table"]


def test_a_boss_round_is_solved_for_the_chance_of_winning():
    request = {**IMP, "roll": "S6", "boss_damage": 2}
    assert answer({"op": "solve", **request})["hits"] == 0
    reply = answer({"op": "odds.boss_round", **request, "hand": "1S", "health": 3})
    assert (reply["hits"], reply["win"], reply["exact"], reply["proved"]) == (1, 1, True, True)


_ODD = st.sampled_from([None, -1, 0, 1, 3, 10**30, 1e-300, True, "", "2S", "S2", "1H", "x", [], ["S"], {}, {"H": 7}])
_NAMES = "hand held of health damage tokens stored life exact precision samples seed threads nodes option roll pool svg"
_FIELDS = st.sampled_from([*_NAMES.split(), "max_health", "deck", "stairs", "text", "talents"])


@settings(max_examples=250)
@given(
    st.sampled_from(["odds", "odds.choices", "odds.worth", "odds.boss", "odds.boss_round"]),
    st.sampled_from([{"card": "ogre"}, {"card": "cave-in"}, {"boss": "hydra"}, {"boxes": []}]),
    st.sampled_from(["archer", "aquamancer", "dragoon", "warrior"]),
    st.dictionaries(_FIELDS, _ODD, max_size=2),
    st.none() | st.dictionaries(_FIELDS, _ODD, max_size=1),
)
def test_no_request_ends_in_an_internal_error(op, foe, hero, fields, partner):
    foe = {"boss": "hydra"} if "boss" in op else foe
    party = {"hero": hero, "hand": "1S", "partner": partner and {"hero": "witch", "hand": "1A", **partner}}
    reply = answer({"op": op, **foe, **party, "time_limit": 0.02, **fields})
    assert reply.get("error", {}).get("code") != "internal"
    json.dumps(reply, allow_nan=False)


def results_against(name):
    cards = {"card": [{"name": name, "boxes": BOXES}], "boss": [{"name": name, "health": 2, "boxes": BOXES}]}
    asked = [ask("2S", name, cards=cards, hero="archer") for ask in (odds, choices, worth)]
    return [*asked, boss_fight("2S", boss=name, cards=cards, health=3)]


def test_results_print_and_draw_themselves_and_names_stay_text():
    for result in results_against("<b>&\x1b[31m"):
        assert "<b>&\\x1b[31m" in str(result)
        assert "Exact, over every roll." in str(result)
        assert "<b>&\\x1b[31m" in "".join(ElementTree.fromstring(result._repr_svg_()).itertext())


def run(command):
    result = CliRunner().invoke(build_app([command.split()[0]]), shlex.split(command), catch_exceptions=False)
    assert result.exit_code == 0, result.output
    return result.output


def test_the_odds_command_prints_a_histogram(tmp_path):
    lines = run(f"odds 1S --box 'S5: 2 damage' --life 2 --svg '{tmp_path}/odds.svg'").splitlines()
    assert lines[2:5] == ["Damage: 1.33 on average", f"   0   33.3% {'█' * 20}", f"   2   66.7% {'█' * 40}"]
    assert "Death: 66.7%" in lines
    assert (tmp_path / "odds.svg").read_text("utf-8").startswith("<svg")


@pytest.mark.parametrize("words", ["4S 2A 1M fire elemental", "'4S 2A 1M' fire-elemental-1", "fire-elemental"])
def test_the_hand_and_the_card_are_told_apart(words):
    expected = odds("4S 2A 1M", "fire-elemental").cost
    assert json.loads(run(f"odds {words} --hero warrior --json"))["cost"] == expected


def test_a_boss_round_says_when_it_needs_healing():
    request = {"op": "odds.boss_round", **IMP, "roll": "S6", "boss_damage": 2, "hand": "1S", "tokens": 1}
    reply = answer(request | {"health": 5, "damage": 3})
    assert [reply[name] for name in ("healing", "death", "kill", "win")] == [1, 0, 1, 1]


@pytest.mark.parametrize(
    ("ask", "op", "command", "text", "fields"),
    [
        (odds, "odds", "odds", "mage, goblin, 2 health", {"card": "goblin", "health": 2}),
        (choices, "odds.choices", "choices", "mage, bear traps, 1 card left", {"card": "bear-traps", "deck": 1}),
        (worth, "odds.worth", "worth", "mage, 2S 1M, goblin", {"card": "goblin", "hand": "2S 1M"}),
        (
            boss_fight,
            "odds.boss",
            "boss-fight",
            "mage, 2S, yeti, 3 health",
            {"boss": "yeti", "hand": "2S", "damage": 2},
        ),
    ],
)
def test_a_sentence_equals_its_fields_and_is_shown_back(ask, op, command, text, fields):
    assert ask(text) == ask(text=text) == ask(hero="mage", **fields)
    reply = answer({"op": op, "text": text})
    assert reply.pop("read")["hero"] == json.loads(run(f"{command} {text} --json"))["read"]["hero"] == "mage"
    assert reply == answer({"op": op, "hero": "mage", **fields})
    assert run(f"{command} {text}").startswith("Read as: ")


def test_the_table_reaches_the_text_the_picture_and_the_reply(tmp_path):
    fields = {"hand": "1S", "card": "goblin", "health": 3, "tokens": 1, "deck": 0, "stairs": 2}
    found, reply = odds(**fields), answer({"op": "odds", **fields})
    assert [reply[name] for name in ("stairs_damage", "healing", "death")] == [
        found.stairs_damage,
        found.healing,
        found.death,
    ]
    for shown in (str(found), found._repr_svg_()):
        assert "Damage from the stairs: 1 " in shown
        assert f"Death: {found.death:.1%}" in shown
    table = run(f"choices 1S goblin --health 3 -t 1 --deck 0 --stairs 2 --svg '{tmp_path}/choices.png'")
    assert {"Stairs", "Death"} <= set(table.splitlines()[2].split())
    assert (tmp_path / "choices.png").read_bytes().startswith(b"\x89PNG")


def test_the_other_commands():
    assert "Invisibility" in run("choices 1S ogre --potion invisibility --tokens 1").splitlines()[3]
    assert "Crushing Blow" in run("worth 2S ogre --of crushing-blow,M")
    assert "Estimated from 20 rolls" in run("boss-fight 7S 4A 4M yeti --health 8 --samples 20")
    assert "before the roll" in run("boss-fight 2S yeti --health 8 --roll 'S6 S6'")
