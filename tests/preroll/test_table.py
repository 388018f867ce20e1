"""Health, the deck and the stairs in the questions before a roll."""

import pytest
from hypothesis import given, note, settings
from hypothesis import strategies as st

from odd_solver import choices, odds, worth
from tests.preroll import naive
from tests.preroll.naive_table import Table, hurt_anyone, make_roller, spend_time

ONE_BOX = [{"color": "strength", "value": 5, "damage": 2, "time": 1}]


def deal_question(rng):
    """A small random question: its fields without the hands, the hands as letters, and its table."""
    seats = rng.choice([1, 2])
    boxes = [
        {"color": color, "value": rng.randint(3, 6), "damage": rng.randint(0, 3), "time": rng.randint(0, 3)}
        for color in ("strength", "any")
    ]
    traits = {"entry_damage": rng.randint(0, 1), "entry_time": rng.choice([0, 0, 3])}
    heroes = [
        {"health": rng.randint(1, 3), "max_health": rng.randint(3, 4), "talents": rng.choice([[], ["first-aid"]])}
        for _ in range(seats)
    ]
    deck, tokens = rng.choice([None, 0, 0, 1, 3]), rng.randint(0, 2)
    fields = {"card": "foe", "cards": {"card": [{"name": "foe", "boxes": boxes, "traits": traits}]}, **heroes[0]}
    fields |= {"deck": deck, "stairs": rng.randint(0, 2) if deck == 0 else 0, "tokens": tokens}
    fields |= {"potions": rng.choice([["invisibility"], ["invisibility", "heroism"]])}
    fields |= {"partner": heroes[1]} if seats == 2 else {}
    health, max_health = (tuple(hero[name] for hero in heroes) for name in ("health", "max_health"))
    first_aid = tuple(int("first-aid" in hero["talents"]) for hero in heroes)
    return fields, ["S", ""][:seats], Table(health, max_health, tokens, deck, fields["stairs"], first_aid)


def add_hands(fields, hands):
    partner = {"partner": fields["partner"] | {"hand": naive.counts(hands[1])}} if len(hands) > 1 else {}
    return fields | {"hand": naive.counts(hands[0])} | partner


@settings(max_examples=20)
@given(st.randoms(use_true_random=True))
def test_odds_and_worth_count_the_table_from_after_the_entry(rng):
    fields, hands, table = deal_question(rng)
    note(add_hands(fields, hands))
    found = worth(**add_hands(fields, hands), of=["A"])
    assert found.base == odds(**add_hands(fields, hands))
    for result, own in ((found.base, hands[0]), (found.ranked[0].odds, hands[0] + "A")):
        assert result.cost == pytest.approx(float(make_roller(fields, [own, *hands[1:]])(table)))
        harm = 100 * (result.damage + result.stairs_damage) + 50 * result.healing + 10_000 * result.death
        assert result.cost == pytest.approx(harm + result.time + 250 * result.tokens)


@settings(max_examples=30)
@given(st.randoms(use_true_random=True), st.sampled_from(["rogue", "archer"]))
def test_choices_count_the_table_from_before_the_entry(rng, hero):
    fields, hands, table = deal_question(rng)
    fields["hero"] = hero
    note(add_hands(fields, hands))
    traits, roll = fields["cards"]["card"][0]["traits"], make_roller(fields, hands)
    entered = spend_time(hurt_anyone({table}, traits["entry_damage"]), traits["entry_time"])

    def gamble(now):
        penalized = spend_time({now.hurt(0)}, 3)
        return sum(
            p * min(roll(end, dice) for end in (penalized if "H1" in dice else [now])) for dice, p in naive.rolls("H")
        )

    def aim(now):
        return sum(chance * min(roll(now, (kept,)) for kept in dice) for dice, chance in naive.rolls("HH"))

    expected = {"Roll the hand alone": min(map(roll, entered))}
    if hero == "rogue":
        expected["Daring Gamble (1H)"] = min(map(gamble, entered))
    else:
        expected["Eagle Eye (2H for 2 time)"] = min(map(aim, spend_time(entered, 2)))
    if table.tokens:
        drunk = {table.drink(seat) for seat in range(len(hands))}
        expected["Invisibility"] = min(end.total for end in spend_time(drunk, 2))
    ranked = choices(**add_hands(fields, hands)).ranked
    found = {choice.label: choice.odds.cost for choice in ranked}
    assert len(found) == len(ranked)
    assert {label: found[label] for label in expected} == pytest.approx({k: float(v) for k, v in expected.items()})


def test_healing_saves_her_with_health_but_not_with_life():
    fields = {"card": "goblin", "hero": "warrior", "tokens": 3}
    with_life, with_health = odds(**fields, life=2), odds(**fields, health=2)
    assert (round(with_life.death, 2), with_health.death) == (0.16, 0)
    assert with_health.healing >= with_life.death
    assert ([note.code for note in with_life.notes], with_health.notes) == (["may_heal"], ())


def test_damage_that_would_be_fatal_is_pointed_out_without_health():
    (warning,) = odds(card="ogre", hero="mage").notes
    assert warning.code == "may_be_fatal"
    assert odds(card="ogre", hero="mage", health=5).notes == ()


def test_the_stairs_make_the_quick_option_the_safe_one():
    fields = {"card": "bear-traps", "hero": "archer", "health": 1}
    far, near = choices(**fields), choices(**fields, deck=0, stairs=0)
    assert (far.best.option, near.best.option) == (0, 1)
    assert {choice.odds.death for choice in near.ranked if choice.option == 0} == {1}
    assert [note.code for note in near.notes] == ["see_advisor"]
    assert "ask 'advise'" in str(near)


def test_the_warrior_takes_the_flames_for_a_die_only_if_she_survives_them():
    def rank(health):
        foe = {"name": "foe", "boxes": ONE_BOX, "traits": {"entry_damage": 1}}
        party = {"hero": "warrior", "health": health, "partner": {"hand": "", "health": 5}}
        found = choices("1S", "foe", cards={"card": [foe]}, **party)
        return found.best.label, found.notes[0].text.rpartition(": ")[2]

    assert rank(5) == ("Frenzy (1H stored)", "1 to the hero.")
    assert rank(1) == ("Roll the hand alone", "1 to her partner.")


@pytest.mark.parametrize("how", [{}, {"samples": 600}])
def test_a_boss_round_is_played_for_the_kill(how):
    boxes = [{"color": "strength", "value": 4, "hits": 1}, {"color": "strength", "value": 4, "damage": 2}]
    fields = {"boss": "imp", "cards": {"boss": [{"name": "imp", "health": 1, "boxes": boxes}]}, **how}
    assert odds("1S", **fields).kill == odds("1S", **fields, health=2).kill == 0
    for table in ({"health": 3}, {"health": 2, "tokens": 1}, {"life": 3}):
        found = odds("1S", **fields, **table)
        assert found.kill_interval[0] - 1e-9 <= 0.5 <= found.kill_interval[1] + 1e-9
        assert found.kill == pytest.approx(0.5, abs=0.06)
        assert "Boss killed: " in str(found)


def test_a_sampled_death_is_covered_by_its_interval():
    fields = {"hand": "2S 2A", "card": "ice-elemental", "hero": "rogue", "health": 4, "tokens": 1, "deck": 2}
    exact = {choice.label: choice.odds for choice in choices(**fields).ranked}
    for choice in choices(**fields, samples=2000).ranked:
        assert choice.odds.death_interval[0] <= exact[choice.label].death <= choice.odds.death_interval[1]
        assert choice.odds.interval[0] <= exact[choice.label].cost <= choice.odds.interval[1]
