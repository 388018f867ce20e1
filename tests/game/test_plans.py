"""A plan of the solver's, played in the whole game, does just what it predicted."""

from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from odd_solver import solve
from odd_solver.game import actions as do
from odd_solver.game import resolving
from odd_solver.game.damage import assign
from odd_solver.game.situation import Situation, build_situation
from odd_solver.game.timekeeping import count_healing_ahead
from odd_solver.rules.catalog import get_catalog
from odd_solver.tabletop.decoding import convert
from tests.support.tables import enter_room, give_dice, make_hero

CARDS = get_catalog()


def deal_situation(rng):
    """A rolled encounter or boss round, with little health and the stairs near."""
    players = rng.choice([1, 2])
    names = rng.sample([each.id for each in CARDS.heroes if each.side(players)], players)
    skills = rng.sample(list(CARDS.skills.by_id), 4)

    def deal_hero(seat):
        group = rng.choice(["healing", "healing", "combat", "dungeon"])
        talents = [each.id for each in CARDS.talents if each.group in (group, "basic") and rng.random() < 0.5]
        roll = [f"{color}{rng.randint(1, 6)}" for color in "SAM" for _ in range(rng.randint(1, 4))]
        held = skills[2 * seat : 2 * seat + rng.randint(0, 2)]
        return {"hero": names[seat], "health": rng.randint(1, 3), "roll": roll, "skills": held, "talents": talents}

    said = deal_hero(0) | {"partner": deal_hero(1) if players > 1 else None, "level": 4, "floor": rng.randint(1, 3)}
    said |= {"dungeon": rng.choice(list(CARDS.dungeons.by_id)), "tokens": rng.randint(0, 5)}
    said |= {"potions": rng.sample(["heroism", "mana"], rng.randint(0, 2)), "deck": rng.choice([0, 0, 1, 3])}
    said |= {"stairs": 0 if said["deck"] else rng.randrange(3)}
    if rng.random() < 0.3:
        return said | {"boss_damage": CARDS.bosses[CARDS.dungeons[said["dungeon"]].boss].health - rng.randint(1, 2)}
    card = rng.choice([copy.card for copy in CARDS.deck if not copy.skill or copy.skill.id not in skills])
    return said | {"card": card.id, "option": rng.randrange(2) if card.options else None, "closed": 1}


def play_plan(state, rng):
    """The last plan, and the game once its damage is assigned, its time has passed and the dying are healed."""
    while state.phase in ("dice", "roll"):
        if state.phase == "roll":
            state = state.apply(state.sample(rng))
        else:
            plan, before = solve(state.position, nodes=3000), state
            state = state.apply(resolving(plan))
    heals = 0
    while state.phase in ("assign", "rescue", "time") and state.stage != "turn":
        heals += state.phase == "rescue"
        if state.phase == "assign":
            state = state.apply(
                min(map(do.Assign, state.seats), key=lambda each: count_healing_ahead(assign(state, each)))
            )
        else:
            state = state.apply(state.legal_actions()[0])
    return plan, before, state, heals


@settings(max_examples=400)
@given(st.integers(0, 2**32))
def test_a_plan_gives_the_predicted_damage_stairs_healing_and_ending(seed):
    rng = Random(seed)
    start, _ = build_situation(convert(deal_situation(rng), Situation))
    plan, before, after, heals = play_plan(start, rng)
    if not plan.loot and before.deck > plan.time:
        return  # With no loot to take, the next turn has begun and charged its own time.
    assert (after.stage == "lost", after.won) == (plan.death, plan.kill)
    if plan.death:
        return
    assert (heals, before.tokens - after.tokens) == (plan.healing, plan.tokens + plan.healing)
    if before.at_boss:
        assert after.boss_damage - before.boss_damage == plan.hits
    else:
        assert before.deck - after.deck + after.stairs - before.stairs + 3 * plan.stairs_damage == plan.time
    if not {"first-aid", "grit"} & {talent for member in before.heroes for talent in member.talents}:
        lost = sum(before.life(seat) - after.life(seat) for seat in before.seats)
        assert lost == plan.damage + plan.stairs_damage - 2 * plan.healing


def test_the_stairs_do_not_kill_a_hero_who_could_take_damage_instead():
    said = {"hero": "warrior", "health": 2, "deck": 0, "stairs": 1, "card": "bandit", "dungeon": "lich", "floor": 2}
    state, _ = build_situation(convert(said | {"roll": "S6 S5 S5 S5 A6 A4 A2 M6 M2 M1 H3"}, Situation))
    assert state.apply(resolving(solve(state.position))).phase in ("time", "loot")


def test_the_choices_say_what_they_lead_to():
    state = give_dice(enter_room("goblin", ["warrior", make_hero("mage", damage=1)], tokens=0), "S4 S3")
    assert "(fatal)" in state.describe(do.Resolve())
    action = resolving(solve(state.position))
    assert "on the wide yellow 4" in state.describe(action)
    state = state.apply(action)
    assert list(map(state.describe, state.legal_actions())) == [
        "The Warrior takes 1 damage",
        "The Mage takes 1 damage (fatal)",
    ]


@pytest.mark.parametrize("wrap", [lambda step: step, lambda step: do.Resolve((step,))])
def test_a_step_with_one_legal_reading_is_completed(wrap):
    state = give_dice(enter_room("goblin", make_hero(skills=["crushing blow"])), "S1")
    assert "gain S6" in state.describe(wrap(do.Use("crushing")))
    assert state.apply(wrap(do.Use("crushing"))) != state
