import json
from fractions import Fraction
from itertools import product
from pathlib import Path

import pytest

from odd_solver.karak import fight_odds, fight_options
from odd_solver.karak.actions import Reroll, Strike
from odd_solver.karak.rules.components import HEROES
from tests.support.requests import ask

STRENGTHS = {"giant_rat": 5, "giant_spider": 6, "mummy": 7, "skeleton_turnkey": 8, "skeleton_warrior": 9}
STRENGTHS |= {"skeleton_king": 10, "fallen": 12, "dragon": 15}
ARMS = {0: [], 1: ["daggers"], 3: ["sword", "daggers"], 4: ["sword", "sword"], 6: ["axe", "axe"]}


def solve_by_brute_force(power, strength, bonus):
    """Add every bonus to every roll, and try each rule for when the warrior rerolls."""
    faces = range(2 if power == "swordsman" else 1, 7)
    margins = [a + b + bonus + (power == "warlock") - strength for a in faces for b in faces]
    ranks = [0 if m > 0 or (m == 0 and power == "thief") else 1 if m == 0 else 2 for m in margins]
    once = [Fraction(ranks.count(rank), len(ranks)) for rank in range(3)]
    habits = list(product((0, 1), repeat=3)) if power == "warrior" else [(0, 0, 0)]
    return max(
        tuple(
            once[r] * (1 - again[r]) + once[r] * sum(p * a for p, a in zip(once, again, strict=True)) for r in range(3)
        )
        for again in habits
    )


@pytest.mark.parametrize("hero", HEROES)
def test_odds_equal_a_naive_count(hero):
    for monster, arms, bolts, cursed, first in product(STRENGTHS, ARMS, (0, 1, 3), (False, True), (False, True)):
        power = None if cursed else hero
        expected = solve_by_brute_force(power, STRENGTHS[monster], arms + bolts + (power == "oracle" and first))
        assert fight_odds(hero, monster, weapons=ARMS[arms], bolts=bolts, cursed=cursed, first_step=first) == expected


def test_solved_cases():
    cases = [json.loads(line) for line in Path(__file__).with_name("fights.jsonl").read_text().splitlines()]
    assert len(cases) == 80
    for case in cases:
        reply = ask(**case["request"])
        assert {key: reply[key] for key in case["expect"]} == pytest.approx(case["expect"], abs=1e-8)


@pytest.mark.parametrize("hero", HEROES)
def test_the_best_option_of_each_roll_averages_to_the_odds(hero):
    faces = range(2 if hero == "swordsman" else 1, 7)
    rolls = [fight_options(hero, "fallen", dice, weapons=["sword"], bolts=2) for dice in product(faces, faces)]
    best = [max(option.odds for option in options) for options in rolls]
    means = tuple(sum(odds[result] for odds in best) / len(best) for result in range(3))
    assert means == fight_odds(hero, "fallen", weapons=["sword"], bolts=2)


@pytest.mark.parametrize(
    ("hero", "monster", "dice", "fields", "best"),
    [
        ("oracle", "mummy", (3, 4), {"bolts": 3}, Strike(1)),
        ("oracle", "mummy", (1, 2), {"bolts": 3}, Strike(0)),
        ("thief", "mummy", (3, 4), {"bolts": 3}, Strike(0)),
        ("warlock", "mummy", (3, 4), {"bolts": 1}, Strike(1)),
        ("warlock", "mummy", (3, 3), {"bolts": 1}, Strike(1, sacrifice=True)),
        ("warlock", "mummy", (2, 3), {"bolts": 1}, Strike(0)),
        ("warrior", "mummy", (3, 4), {}, Reroll()),
        ("warrior", "mummy", (3, 4), {"rerolled": True}, Strike(0)),
        ("warrior", "fallen", (6, 6), {}, Strike(0)),
    ],
)
def test_the_best_option_wins_then_ties_then_saves(hero, monster, dice, fields, best):
    assert fight_options(hero, monster, dice, **fields)[0].action == best


@pytest.mark.parametrize(
    ("fields", "code", "words"),
    [
        ({"hero": "theif"}, "unknown_name", "did you mean 'thief'"),
        ({"monster": "chest"}, "unknown_name", "unknown monster"),
        ({"monster": 11}, "unknown_name", "no monster has the strength '11'"),
        ({"monster": "skeleton"}, "unknown_name", "more than one monster"),
        ({"health": 0}, "bad_request", "health"),
        ({"weapons": ["key"]}, "unknown_name", "unknown weapon"),
        ({"weapons": 3}, "bad_request", "weapons"),
        ({"weapons": ["axe"] * 3}, "impossible", "2 weapon slots"),
        ({"bolts": 4}, "impossible", "3 spell slots"),
        ({"bolts": -1}, "bad_request", "bolts"),
        ({"bolts": True}, "bad_request", "bolts"),
        ({"curse": True}, "bad_request", "did you mean 'cursed'"),
        ({"dice": [7, 1]}, "bad_dice", "from 1 to 6"),
        ({"dice": [1]}, "bad_dice", "two dice"),
        ({"dice": [1, 4], "hero": "swordsman"}, "impossible", "throws each 1 again"),
        ({"dice": [1, 4], "rerolled": True}, "impossible", "only the warrior"),
        ({"rerolled": True}, "bad_request", "give the dice"),
    ],
)
def test_bad_requests_name_their_cause(fields, code, words):
    error = ask("karak.fight", {"hero": "thief", "monster": "Giant Rat"} | fields)["error"]
    assert error["code"] == code
    assert words in error["message"]


@pytest.mark.parametrize(
    ("hero", "monster", "weapon"),
    [("Xanros", "rat", "dagger"), ("lord xanros", 5, "+1"), ("WARLOCK", "rat giant", "daggers")],
)
def test_short_and_personal_names_and_strengths_are_understood(hero, monster, weapon):
    assert ask("karak.fight", hero=hero, monster=monster, weapons=[weapon]) == ask(
        "karak.fight", hero="warlock", monster="giant_rat", weapons=["daggers"]
    )


def test_a_reply_says_what_the_warlock_pays_and_when_he_faints():
    reply = ask("karak.fight", hero="warlock", monster="mummy", health=1)
    assert (reply["sacrifice"], reply["faint"]) == ({"win": 6 / 36, "tie": 5 / 36}, 21 / 36)
    assert ask("karak.fight", hero="warlock", monster="mummy", health=2)["faint"] == 0
    assert ask("karak.fight", hero="warrior", monster="mummy", health=1)["faint"] == 0
    assert fight_options("warlock", "mummy", (3, 4), health=1)[0].reason.endswith("and the hero faints")


def test_the_chances_of_a_reroll_are_put_in_plain_words():
    assert fight_options("warrior", "mummy", (1, 1))[0].reason == (
        "the new roll wins 41.7%, ties 16.7% and loses 41.7% of the time"
    )
    assert fight_options("warrior", "rat", (1, 1), weapons=["axe", "axe"])[1].reason == "the new roll always wins"
