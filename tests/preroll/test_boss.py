import pickle
from itertools import count

import pytest
from hypothesis import given, note, settings
from hypothesis import strategies as st

from odd_solver import OddSolverError, boss_fight, position, solve
from odd_solver.preroll.boss.rounds import sample_win_chances
from odd_solver.preroll.sampling import NODES_PER_SAMPLE
from odd_solver.rules.catalog import get_catalog
from odd_solver.tabletop.limits import Limit
from tests.preroll import naive

EARLY = {"boss_round_is_turn": True}


def skull(color, value, damage=1, **more):
    return {"color": color, "value": value, "damage": damage, "hits": 1, **more}


def imp(*boxes, health=3, **traits):
    return {"boss": "imp", "cards": {"boss": [{"name": "imp", "health": health, "boxes": boxes, "traits": traits}]}}


IMP = imp(skull("strength", 4), skull("agility", 5, damage=2))


@st.composite
def fights(draw):
    """A small boss that may heal, grow or be harmless, and one or two heroes with two dice in all."""
    rng = draw(st.randoms(use_true_random=True))
    boxes = [
        {
            "color": color,
            "value": rng.randint(2, 6),
            "damage": rng.choice([0, 1, 1, 2, 3]),
            "hits": rng.choice([0, 1, 1]),
        }
        for color in rng.choices(["strength", "agility", "any"], k=rng.randint(2, 3))
    ]
    boxes[0] |= rng.choice([{}, {"armor": True}, {"wide": True, "per_boss_damage": 4}]) | {"hits": 1}
    fields = imp(*boxes, health=rng.randint(2, 3), open_skulls_heal=rng.random() < 0.4)
    fields |= rng.choice([{}, {"potions": ["heroism"]}, {"skills": ["dodge"]}]) | rng.choice([{}, {"rules": EARLY}])
    hands, health = rng.choice([(["SA"], (4,)), (["SS"], (1,)), (["SA"], (2,)), (["S", "A"], (2, 3))])
    return hands, health, rng.randint(0, 2), fields


def to_arguments(hands, health, fields):
    partner = {"partner": {"hand": naive.counts(hands[1]), "health": health[1]}} if len(hands) > 1 else {}
    return {**fields, "hand": naive.counts(hands[0]), "health": health[0], **partner}


@settings(max_examples=25)
@given(fights())
def test_every_state_is_that_of_a_naive_fight(fight):
    hands, health, tokens, fields = fight
    note(f"boss_fight(**{to_arguments(hands, health, fields)}, tokens={tokens})")
    found = boss_fight(**to_arguments(hands, health, fields), tokens=tokens, exact=True)
    expected = naive.boss_by_iteration(hands, health, tokens, fields | ({"partner": {}} if len(hands) > 1 else {}))
    assert found.proved
    assert found.chances.table == pytest.approx(expected, abs=1e-8)


def test_a_hit_is_held_back_where_it_would_make_a_box_too_hard():
    growing = {"color": "strength", "value": 1, "wide": True, "per_boss_damage": 7, "damage": 3}
    fields = imp(growing, skull("agility", 1, damage=0), skull("agility", 4, damage=0), health=2)
    found = boss_fight("1S 2A", **fields, health=3)
    assert (found.win, found.proved) == (pytest.approx(1), True)
    assert found.chance(boss_damage=1) < 1
    assert not boss_fight("1S 2A", **fields, health=3, samples=50).proved


@pytest.mark.parametrize(
    ("hand", "more"),
    [
        ("SA", {}),
        ("A", {"skills": ["valor"]}),
        ("SA", {"skills": ["lucky-familiar"], "rules": EARLY}),
        ("S", {"potions": ["clarity"]}),
    ],
)
def test_skills_that_roll_are_weighed_for_each_state_in_exact_fractions(hand, more):
    fields = imp(skull("strength", 4), skull("agility", 5, damage=2), health=2) | more
    found = boss_fight(**to_arguments([hand], (3,), fields), tokens=1)
    win = naive.boss_by_recursion([hand], (3,), fields)
    assert (found.exact, found.proved) == (True, True)
    assert found.chances.table == pytest.approx({state: float(win(state)) for state in found.chances.table})


def test_dying_in_the_round_that_would_have_won_is_a_loss():
    fields = imp(skull("strength", 1), {"color": "magic", "value": 6, "damage": 2}, health=1)
    assert [boss_fight("1S", **fields, health=2, tokens=tokens).win for tokens in (0, 1)] == pytest.approx([0, 1])


def test_a_harmless_boss_falls_in_the_end_unless_it_cannot_be_hit():
    assert boss_fight("1S", **imp(skull("strength", 6, damage=0)), health=1).win == pytest.approx(1)
    assert boss_fight("1S", **imp(skull("magic", 6, damage=0)), health=1).win == 0
    seesaw = imp(skull("strength", 6, damage=0), health=8, open_skulls_heal=True)
    assert boss_fight("1S", **seesaw, health=1).win == pytest.approx(1)


def test_early_healing_is_advised_only_under_the_second_reading():
    usual, early = (boss_fight("1S 1A", **IMP, health=5, damage=3, tokens=1, rules=rules) for rules in ({}, EARLY))
    assert (usual.heal, early.heal) == ((0,), (1,))
    assert early.win == early.chance(damage=0, tokens=0) > usual.win


def test_the_objective_plays_for_the_chance_of_winning():
    fields = {**imp(skull("strength", 4, damage=0), {"color": "strength", "value": 4, "damage": 2}), "life": None}
    fight = boss_fight("1S", **fields, health=9)
    assert solve("S6", **fields, boss_damage=2).hits == 0
    plan = solve("S6", **fields, boss_damage=2, objective=fight.objective(boss_damage=2))
    assert (plan.hits, plan.cost) == (1, 0)
    assert pickle.loads(pickle.dumps(plan)) == plan
    assert hash(fight) == hash(pickle.loads(pickle.dumps(fight)))


def test_a_fight_that_looks_lost_is_still_played_to_survive():
    fields = imp(skull("strength", 4, damage=0), {"color": "strength", "value": 4, "damage": 1}, health=9)
    hopeless = boss_fight("1A", **fields, health=1)
    plan = solve("S6", **fields, objective=hopeless.objective())
    assert (hopeless.win, plan.damage) == (0, 0)


def test_the_plans_of_all_rolls_average_to_the_chance():
    fight = boss_fight("1S 1A", **IMP, health=5, damage=1, boss_damage=1, tokens=1, potions=["heroism"])
    now = {**IMP, "boss_damage": 1, "tokens": 1, "potions": ["heroism"], "objective": fight.objective()}
    losing = sum(chance * solve(dice, **now).cost for dice, chance in naive.rolls("SA"))
    assert 1 - losing == pytest.approx(fight.win, abs=1e-6)


def test_intervals_cover_the_exact_chance_about_95_times_in_100():
    fields = {**IMP, "health": 4, "tokens": 1}
    exact = boss_fight("1S 2A", **fields).win
    runs = [boss_fight("1S 2A", **fields, samples=100, seed=seed) for seed in range(100)]
    assert sum(run.interval[0] <= exact <= run.interval[1] for run in runs) >= 90
    spread = (sum((run.win - exact) ** 2 for run in runs) / len(runs)) ** 0.5
    assert sum(run.interval[1] - run.interval[0] for run in runs) / len(runs) < 1.5 * 3.92 * spread


def test_a_fight_that_no_sample_wins_is_not_called_hopeless():
    found = boss_fight("3S", **imp(skull("strength", 18, wide=True), health=1), health=1, samples=20)
    assert found.win == 0
    assert found.interval[1] > 1 / 216


def test_sampled_skills_that_roll_say_that_they_are_an_estimate():
    fields = {**IMP, "skills": ["valor"], "potions": ["clarity"], "health": 3, "tokens": 1}
    exact, sampled = boss_fight("1A", **fields, exact=True), boss_fight("1A", **fields, samples=2000)
    assert (sampled.exact, sampled.proved) == (False, False)
    assert 0.5 * exact.win < sampled.win
    assert sampled.interval[0] <= exact.win


@pytest.mark.parametrize("boss", [boss.id for boss in get_catalog().bosses])
def test_the_printed_bosses(boss):
    fields = {"boss": boss, "hero": "paladin", "health": 8, "tokens": 2, "skills": ["crushing-blow"], "samples": 40}
    fight = boss_fight("6S 4A 4M 2H", **fields)
    assert fight == boss_fight("6S 4A 4M 2H", **fields, threads=2)
    assert fight.chance(damage=5, tokens=0) <= fight.chance(tokens=0) <= fight.win
    assert fight.interval[0] <= fight.win <= fight.interval[1]
    scene = position(boss=boss, hero="paladin", tokens=2, skills=["crushing-blow"]).scene
    limit = Limit(nodes=NODES_PER_SAMPLE)
    assert (
        sample_win_chances(scene, get_catalog().bosses[boss], ((6, 4, 4, 2),), (8,), limit, samples=40) == fight.chances
    )


def test_an_estimate_on_fixed_samples_gives_nothing_once_it_is_stopped():
    scene, yeti, calls = position(boss="yeti").scene, get_catalog().bosses["yeti"], count()
    for stop in (lambda: True, lambda: next(calls) > 20):
        assert sample_win_chances(scene, yeti, ((3, 2, 2, 0),), (8,), Limit(stop=stop), samples=5) is None


def test_out_of_time_gives_a_rough_estimate_or_with_exact_an_error():
    assert 0 < boss_fight("5S 3A 3M", boss="lich", health=6, time_limit=0).samples < 100
    with pytest.raises(OddSolverError, match="exact: stopped before"):
        boss_fight("5S 3A 3M", boss="lich", health=6, exact=True, stop=lambda: True)


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        ({"health": 5}, "needs a boss"),
        ({"boss": "yeti"}, "health: give it"),
        ({"boss": "yeti", "hero": "mage", "damage": 5}, "less than her health, 5"),
        ({"boss": "yeti", "health": 5, "life": 5}, "life: a whole fight"),
        ({"boss": "yeti", "health": 3, "max_health": 5}, "give what she has lost as 'damage'"),
        ({"boss": "yeti", "health": 5, "pool": "S1"}, "pool: it belongs to one round"),
        ({"boss": "yeti", "health": 5, "partner": {"hand": "1S"}}, "partner.health"),
        ({"boss": "yeti", "health": 100, "partner": {"hand": "1S", "health": 100}}, "60,000 states"),
    ],
)
def test_bad_fights_are_refused_with_their_cause(fields, cause):
    with pytest.raises(OddSolverError, match=cause):
        boss_fight("1S", **fields)


def test_a_state_outside_the_fight_is_refused():
    with pytest.raises(OddSolverError, match="tokens up to 0"):
        boss_fight("1S", **IMP, health=3).chance(tokens=1)


@pytest.mark.parametrize(
    ("fields", "message"),
    [
        ({"boss": "yeti"}, "against the boss 'imp'"),
        ({"boss_damage": 1}, r"call objective\(boss_damage=1, tokens=0\)"),
        ({"tokens": 1}, r"call objective\(boss_damage=0, tokens=1\)"),
    ],
)
def test_an_objective_is_refused_in_another_round_than_its_own(fields, message):
    foe = imp(skull("strength", 4))
    with pytest.raises(OddSolverError, match=message):
        solve("S4", objective=boss_fight("1S", health=3, **foe).objective(), **foe | fields)


def test_a_state_is_made_of_numbers():
    with pytest.raises(OddSolverError, match="this fight knows"):
        boss_fight("1S", health=3, **imp(skull("strength", 4))).chance(tokens=[])
