"""The kernel's relaxation on crowded positions, its limits, and the positions that it leaves to CP-SAT."""

import random
import signal
import threading

import pytest
from hypothesis import given, note, reject, settings
from hypothesis import strategies as st

from odd_solver import position, solve
from odd_solver.placement import kernel
from odd_solver.tabletop.errors import Unsupported
from tests.support import brute_force
from tests.support.engines import box, needs_kernel

pytestmark = needs_kernel

ENDLESS = {
    "roll": "S3 S4 A2 A6 A6 A6 A2 A3 A4 M1 M1 H3",
    "boss": "minotaur",
    "boss_damage": 9,
    "skills": ["shimmerblast", "flurry", "persistence", "lucky-familiar", "backstab"],
    "potions": ["mana", "clarity"],
    "tokens": 3,
}
# The skills that change dice come twice, as they are what the relaxation can get wrong.
CHANGING = ["brute-force", "chaotic-aura", "cleave", "consistency", "critical-strikes", "static-burst"]
GAINING = ["accuracy", "armor-crush", "crushing-fist", "dexterity", "flameweave", "mana-fountain", "triple-strike"]


def deal_crowded(rng, heroes):
    """Few dice, several printed skills and more boxes than can be covered, so that every pip counts."""
    fields = {"chance": False, "weights": {"token": 50}, "potions": ["heroism"], "tokens": rng.choice([0, 0, 1, 2])}
    dice = []
    for hero in [fields, fields.setdefault("partner", {})] if heroes == 2 else [fields]:
        hero["pool"] = [f"{rng.choice('SAMMH')}{rng.randint(1, 6)}" for _ in range(rng.randint(3, 7) // heroes)]
        hero["skills"] = sorted(set(rng.choices([*CHANGING * 2, *GAINING, "lucky-familiar"], k=4 // heroes)))
        hero["hero"] = rng.choice(["archer", "mage", None])
        dice += hero["pool"]
    fields["supply"] = {color: sum(die[0] == color for die in dice) + rng.choice([0, 1, 6, 6, 6]) for color in "SAMH"}
    needs = [rng.choice([3, 4, 5, 6, 6, 9, 13]) for _ in range(6)]
    fields["boxes"] = [box(f"{rng.choice('SAM')}{need}", rng.randint(1, 4), wide=need > 6) for need in needs]
    return fields


@pytest.mark.parametrize("heroes", [1, 2])
@given(seed=st.integers(0, 10**9))
@settings(max_examples=12)
def test_the_relaxation_agrees_with_cpsat(heroes, seed):
    fields = deal_crowded(random.Random(seed), heroes)
    note(f"solve(**{fields})")
    mine, theirs = (solve(**fields, engine=engine, time_limit=None) for engine in ("search", "cpsat"))
    assert (mine.outcome, mine.proved, theirs.proved) == (theirs.outcome, True, True)


@pytest.mark.parametrize(
    ("fields", "cost"),
    [
        # Cleave adds a pip to each of three dice, where a fourth die would otherwise be needed.
        ({"pool": "S1 A5 A5 A5", "skills": ["cleave"], "boxes": [box("A18", wide=True)]}, 0),
        # Chaotic Aura cannot be paid with the 6 that it makes.
        ({"pool": "M1 S1", "skills": ["chaotic-aura"], "boxes": [box("S6")]}, 100),
        # It must leave a die of its face alone, to be paid with it.
        ({"pool": "M2 M4 S2", "skills": ["chaotic-aura"], "boxes": [box("S6")]}, 0),
        # Heroism must take the dice that Static Burst gains, as the lower ones are traded to pay for it.
        (
            {
                "pool": "M2 S2 A2 A2",
                "skills": ["static-burst"],
                "potions": ["heroism"],
                "tokens": 1,
                "boxes": [box("S6", 5), box("A6", 5), box("A5", 5)],
            },
            250,
        ),
        # One hero raises a die, and the other raises the H die that it is traded for.
        (
            {
                "pool": "A5",
                "skills": ["lucky-familiar"],
                "partner": {"pool": "S1 M1", "skills": ["cleave"]},
                "boxes": [box("S3")],
                "chance": False,
            },
            0,
        ),
        # Brute Force and Consistency reach the partner's dice through a joint trade.
        ({"pool": "A6", "skills": ["brute-force"], "partner": {"pool": "M5"}, "boxes": [box("S6")]}, 0),
        ({"pool": "A1 M1", "skills": ["consistency"], "partner": {"pool": "S1"}, "boxes": [box("S4")]}, 0),
        # The partner's Consistency raises her M1, but must leave her S2 to be traded for Chaotic Aura's 2s.
        (
            {
                "pool": "M6 S2 S5",
                "skills": ["chaotic-aura"],
                "partner": {"pool": "S2 A1 M1", "skills": ["consistency"]},
                "boxes": [box("S6"), box("A6"), box("M4")],
            },
            0,
        ),
        # The hero's only die must go into the trade that pays for Dexterity, so it cannot also make an H5.
        (
            {
                "pool": "M5",
                "skills": ["dexterity"],
                "partner": {"pool": "S5 S1 M1"},
                "boxes": [box("A6", 2), box("A5")],
            },
            100,
        ),
        # Consistency takes the partner's lowest S, but her Chaotic Aura wants that one.
        (
            {
                "pool": "A1 M4",
                "skills": ["consistency"],
                "partner": {"pool": "S1 S3 A1 M6", "skills": ["chaotic-aura"]},
                "boxes": [box("S6"), box("A6"), box("A4")],
            },
            0,
        ),
        # The partner's Cleave raises a die that is traded to pay for Chaotic Aura.
        (
            {
                "pool": "M3 S4 A1",
                "skills": ["chaotic-aura"],
                "partner": {"pool": "S1 A2", "skills": ["cleave"]},
                "boxes": [box("A6")],
            },
            0,
        ),
    ],
)
def test_corners_of_the_relaxation(fields, cost):
    plan = solve(**fields, engine="search")
    assert (plan.cost, plan.proved) == (cost, True)


@given(seed=st.integers(0, 10**9))
@settings(max_examples=25)
def test_two_heroes_with_skills_that_change_dice_agree_with_the_brute_force(seed):
    rng = random.Random(seed)
    hero, partner = (
        {"pool": [f"{rng.choice('SAMH')}{rng.randint(1, 6)}" for _ in range(2)], "skills": [rng.choice(CHANGING)]}
        for _ in range(2)
    )
    needs = rng.choices([4, 5, 6, 6, 8, 11], k=2)
    boxes = [box(f"{rng.choice('SAM')}{need}", rng.randint(1, 3), wide=need > 6) for need in needs]
    note(f"position(**{hero}, partner={partner}, boxes={boxes})")
    start = position(**hero, partner=partner, boxes=boxes)
    try:
        expected = brute_force.expectimax(lambda outcome: outcome.damage)(start)
    except brute_force.TooBig:
        reject()
    plan = solve(start, engine="search", time_limit=None)
    assert (plan.damage, plan.proved) == (expected, True)


def test_two_heroes_whose_skills_reach_each_others_dice_are_proved_in_few_nodes():
    partner = {"pool": "S3 S3 A6 A1 M6 H4 H2", "hero": "archer", "skills": ["chaotic-aura", "crushing-blow", "dodge"]}
    place = {"card": "shadow", "dungeon": "yetis-cavern", "floor": 3}
    plan = solve(pool="S1 S2 S5 S3 M4 M2", skills=["consistency"], partner=partner, **place, nodes=500_000)
    assert (plan.engine, plan.proved) == ("search", True)


def test_a_node_limit_gives_the_same_plan_each_time_and_says_that_it_is_not_proved():
    first, second = (solve(**ENDLESS, nodes=200_000, time_limit=None) for _ in range(2))
    assert first == second
    assert not first.proved
    assert first.bound <= first.cost <= solve(**ENDLESS, chance=False).cost


def test_a_time_limit_of_nothing_still_gives_the_best_plan_without_chance():
    plan = solve(**ENDLESS, time_limit=0)
    assert not plan.proved
    assert plan.cost <= solve(**ENDLESS, chance=False).cost


def test_another_thread_runs_during_a_search_and_can_stop_it():
    searching, stopping = threading.Event(), threading.Event()
    plans = []

    def stop():
        searching.set()
        return stopping.is_set()

    thread = threading.Thread(target=lambda: plans.append(solve(**ENDLESS, time_limit=None, stop=stop)))
    thread.start()
    searching.wait()
    stopping.set()
    thread.join()
    assert not plans[0].proved


def test_ctrl_c_ends_a_search():
    searching = threading.Event()

    def interrupt():
        searching.wait()
        signal.raise_signal(signal.SIGINT)

    thread = threading.Thread(target=interrupt)
    thread.start()
    with pytest.raises(KeyboardInterrupt):
        solve(**ENDLESS, time_limit=None, stop=searching.set)
    thread.join()


def test_little_memory_changes_no_answer():
    fields = {"roll": "S1 S4 S6 S2 A1 A4 A3 M5 M4", "boss": "minotaur", "skills": ["backstab", "valor", "haste"]}
    small, large = (solve(**fields, memory_mb=megabytes, time_limit=None) for megabytes in (16, 512))
    assert small.proved
    assert small.cost == pytest.approx(large.cost)


def test_an_error_in_the_objective_reaches_the_caller():
    with pytest.raises(ZeroDivisionError):
        solve("S5 S3", "goblin", objective=lambda outcome: 1 / 0, engine="search")


def test_an_objective_may_prefer_fewer_hits():
    fields = {"pool": "S6 S6", "boxes": [box("S1", 0, hits=1)] * 2, "objective": lambda outcome: abs(outcome.hits - 1)}
    plan = solve(**fields, engine="search")
    assert (plan.hits, plan.proved) == (1, True)
    assert not solve(**fields, engine="cpsat").proved


def test_dice_in_the_air_get_an_estimate_when_time_is_short():
    steps = [{"do": "use", "name": "clarity", "give": "S1 S1 S2 S2 A1 A1 A2 A2 M1 M1 M2 M2"}]
    plan = solve(steps[0]["give"], "ogre", potions=["clarity"], tokens=1, played=steps, time_limit=0)
    assert (len(plan.roll.split()), plan.steps, plan.proved) == (13, (), False)
    assert sum(chance for _, chance in plan.distribution) == pytest.approx(1)


def test_an_oversized_position_goes_to_cpsat_which_names_what_it_left_out():
    start = position("S3 S3 A1", boxes=[box("S3")] * (kernel.calls.BOX_CAPACITY + 1), skills=["backstab"])
    plan = solve(start, engine="search")
    assert (plan.engine, plan.left_out, plan.proved, plan.damage) == ("cpsat", ("backstab",), False, 13)


@pytest.mark.filterwarnings("ignore:the C.. kernel was not built")
def test_without_the_kernel_cpsat_answers_and_chance_says_how_to_get_it(monkeypatch):
    monkeypatch.setattr(kernel.calls, "find_problem", lambda: "was not built")
    assert solve("S5 S3", "goblin").engine == "cpsat"
    for options in ({"skills": ["backstab"]}, {"engine": "search"}):
        with pytest.raises(Unsupported, match="C\\+\\+20 compiler"):
            solve("S5 A3", "goblin", **options)


def test_a_plan_that_is_hard_to_shorten_still_has_no_idle_skill():
    partner = {"roll": "M6 S6 S5 S3 A4 M1 S1", "hero": "archer", "skills": ["static-burst", "accuracy"]}
    party = {"hero": "rogue", "skills": ["mana-fountain", "cleave", "dodge"], "partner": partner}
    place = {"dungeon": "dragons-cave", "floor": 2, "weights": {"damage": 30, "time": 30}}
    plan = solve("A4 S1 A3 M6 S1 A2 S6", "fire-elemental", **party, **place, engine="search", time_limit=None)
    assert (plan.cost, plan.proved) == (0, True)
    assert "M6:spell" not in plan.final.pool
