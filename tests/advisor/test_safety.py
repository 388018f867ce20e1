"""The advice never passes up a sure kill, and never walks into a death that it can avoid."""

from random import Random

import pytest

from odd_solver import solve
from odd_solver.advisor import advise
from odd_solver.advisor.fitting.parties import draw_game, equip_party
from odd_solver.game import actions as do
from odd_solver.game import new_game, turns
from tests.support.tables import enter_room, give_dice, make_hero, play

QUICK = {"samples": 2, "time_limit": None}


def draw_danger(seed):
    """A roll of a wounded party, against a boss that is near its end or with the stairs showing."""
    rng = Random(seed)
    state = equip_party(rng, draw_game(rng, None), level=rng.choice((2, 3))).but(
        floor=2, tokens=rng.randint(0, 1), due=0
    )
    for seat in state.seats:
        state = state.with_hero(seat, damage=rng.randrange(state.kit(seat).stats.health))
    if seed % 2:
        state = turns.begin_boss(state.but(floor=3), state.boss.health - rng.randint(1, 2)).apply(do.Gather())
    else:
        card = rng.choice(state.unseen)
        state = state.but(stage="turn", deck=0, stairs=rng.randrange(3), doors=(card,), unseen_discards=state.deck - 1)
        state = state.apply(do.Enter(card, 0 if state.card(card).card.options else None))
    while state.phase not in ("dice", "lost"):
        state = state.apply(state.sample(rng) if state.phase == "roll" else state.legal_actions()[0])
    return state


def test_it_kills_and_survives_whenever_the_solver_can():
    kills = escapes = 0
    for state in filter(lambda state: state.phase == "dice", map(draw_danger, range(60))):
        sure = solve(state.position.without_chance(), nodes=10**7)
        advice = advise(state, 1, nodes=50_000, **QUICK)[0]
        assert advice.value == pytest.approx(1, abs=1e-12) or not sure.kill
        assert (advice.value > 0 and state.apply(advice.action).phase != "lost") or sure.death
        kills += sure.kill
        escapes += not sure.death and state.apply(do.Resolve()).phase == "lost"
    assert kills >= 5 and escapes >= 15


def test_in_a_hopeless_fight_it_lives_rather_than_score_a_last_hit():
    boxes = [{"color": "strength", "value": 6, "hits": 1}, {"color": "any", "value": 6, "damage": 5}]
    boxes.append({"color": "magic", "value": 30, "wide": True, "damage": 1})
    cards = {"boss": [{"name": "Dragon", "health": 9, "boxes": boxes}]}
    state = give_dice(new_game("rogue", boss_damage=0, tokens=0, cards=cards), "S6")
    best, fatal = advise(state, 2, **QUICK)
    assert state.apply(best.action).phase == "prepare" and state.apply(fatal.action).phase == "lost"
    assert 0 == fatal.value < best.value < 1e-6


def test_it_takes_damage_when_the_stairs_would_kill():
    party = make_hero(damage=4, items=["goblin-1"])
    state = enter_room("bandit", party, "lichs-tomb", floor=2, deck=0, stairs=2, tokens=0)
    state = give_dice(state, "S6 S5 S5 S5 A6 A4 A2 M6 M2 M1 H3")
    assert play(state, advise(state)[0].action).phase == "loot"
