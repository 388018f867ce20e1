"""A state from a player's description of her table."""

from random import Random

import msgspec
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from benchmarks import game_random
from odd_solver import game
from odd_solver.game import Match, State
from odd_solver.game import actions as do
from odd_solver.game.loot import count_free_slots
from odd_solver.game.situation import HeroSituation, Situation, SituationFields, build_situation
from odd_solver.rules.dice_counts import format_counts
from odd_solver.tabletop.decoding import convert
from odd_solver.tabletop.errors import OddSolverError
from odd_solver.tabletop.game import CHANCE, OVER
from tests.support.tables import play


def describe(hero="warrior", dungeon="dragons-cave", ask_for_doors=False, **fields):
    situation = convert({"hero": hero, "dungeon": dungeon, **fields}, Situation)
    state, assumed = build_situation(situation, ask_for_doors=ask_for_doors)
    return state, " ".join(assumed)


def test_the_keyword_arguments_are_the_fields():
    assert set(SituationFields.__annotations__) == set(Situation.__struct_fields__)


def test_a_hero_and_a_dungeon_are_the_start_of_a_game():
    state, assumed = describe()
    assert state == play(game.new_game("warrior", "dragons-cave"))
    for part in ("floor 1", "4S 2A 1M", "unhurt", "no skills", "level 1", "1 potion token", "no XP", "37 cards"):
        assert part in assumed


def test_nothing_is_assumed_if_all_is_said():
    said = {"dice": "5S 2A 1M", "health": 4, "max_health": 7, "skills": [], "stored": 1, "floor": 2, "level": 2}
    said |= {"xp": 3, "tokens": 2, "potions": ["mana"], "deck": 12, "closed": 1, "doors": [], "card": "ogre-2"}
    state, assumed = describe(**said)
    assert (assumed, state.phase, state.life(), state.xp_total, state.deck) == ("", "opened", 4, 3, 12)
    assert (state.kit().stats.dice, count_free_slots(state, 0, "item")) == ((5, 2, 1), 2)


@pytest.mark.parametrize(
    ("fields", "phase"),
    [
        ({"closed": 2}, "turn"),
        ({"card": "ooze"}, "opened"),
        ({"card": "ooze", "at": "turn"}, "turn"),
        ({"card": "ooze", "at": "loot"}, "loot"),
        ({"card": "ooze", "roll": "S5 S4"}, "dice"),
        ({"closed": 1, "at": "stairs"}, "stairs"),
        ({"boss_damage": 2, "deck": 7, "floor": 1, "stored": 1}, "prepare"),
        ({"boss_damage": 2, "roll": "S5 S4"}, "dice"),
    ],
)
def test_each_moment(fields, phase):
    assert describe(**fields)[0].phase == phase


def test_a_roll_shows_her_items_and_the_option():
    state, assumed = describe(card="goblin", roll="S1 S2 S3 S4 S5 S6 A1 A1 M1")
    assert (state.kit().stats.dice, state.level) == ((6, 2, 1), 2) and "2 items" in assumed
    state, assumed = describe("mage", card="locked door", roll="A3 A4")
    assert state.here.option == 0 and "as the colours of the roll show" in assumed
    assert describe(boss_damage=0, roll="S1 H2 H3")[0].level == 4


def test_the_roll_meets_the_roll_effects_and_the_entry_is_paid():
    state, assumed = describe(card="fire elemental", roll="S2 S5", dungeon="lich", floor=2, health=1)
    assert (state.position.pool, state.life()) == (("S5",), 1) and "already paid" in assumed


def test_a_hurt_party_is_not_given_a_token_that_it_did_not_name():
    assert [describe(**fields)[0].tokens for fields in ({}, {"health": 2}, {"health": 2, "potions": "mana"})] == [
        1,
        0,
        1,
    ]


def test_the_paladin_has_the_die_of_the_door_that_she_opened():
    assert [describe("paladin", card=card)[0].heroes[0].stored for card in ("ogre", "goblin")] == [("H",), ()]
    assert describe("paladin", card="ogre", stored=0)[0].heroes[0].stored == ()


def test_named_cards_take_the_copies_that_agree_with_the_rest():
    state, _ = describe(items=["bandit", "ogre"], dice="4S 3A 2M", skills=["chaotic aura"], card="bandit")
    assert (state.heroes[0].items, state.doors) == (("bandit-2", "ogre-2"), ("bandit-1",))


def test_unnamed_cards_leave_every_copy_free_to_turn_up_and_can_be_lost():
    state, _ = describe(dice="5S 2A 1M", skills=["cleave"], potions=["mana"], xp=5, closed=1)
    assert len(state.unseen) == 44
    state = play(state, do.Open(), do.Reveal("wraith-1"), do.Enter("wraith-1"))
    drained = state.apply(state.legal_actions()[0])
    assert drained.kit().stats.strength == 4 and drained.xp_total > 5


def test_unnamed_open_doors_count_for_swarm_and_are_asked_for_at_the_next_turn():
    state, _ = describe(card="goblin", open_doors=3, closed=1)
    assert play(state, do.Enter("goblin-1")).position.boxes[0].value == 12
    state = play(state, do.Flee())
    assert state.phase == "door" and "unnamed open doors" in str(state)
    state = play(state, do.Reveal("ogre-1"), do.Reveal("ogre-2"))
    assert (state.phase, state.closed, len(state.doors)) == ("turn", 1, 3)
    assert [describe(open_doors=1, ask_for_doors=ask)[0].phase for ask in (False, True)] == ["turn", "door"]


@pytest.mark.parametrize(
    ("fields", "field"),
    [
        ({"hero": None}, "hero"),
        ({"dungeon": None}, "dungeon"),
        ({"hero": "witch"}, "hero"),
        ({"partner": {"health": 2}}, "partner.hero"),
        ({"partner": "warrior"}, "partner.hero"),
        ({"partner": {"hero": "mage", "dice": "1M"}}, "partner.dice"),
        ({"dice": "3S 2A 1M"}, "dice"),
        ({"dice": "S5 S3"}, "dice"),
        ({"dice": "6S 2A 1M", "level": 1}, "dice"),
        ({"dice": "4S 2A 1M 1H", "level": 1}, "dice"),
        ({"health": 7, "max_health": 6}, "max_health"),
        ({"max_health": 5}, "max_health"),
        ({"health": 9, "level": 1}, "health"),
        ({"skills": ["cleave", "dodge", "haste"], "level": 1}, "skills"),
        ({"skills": ["cleave", "cleave"]}, "skills"),
        ({"skills": ["cleeve"]}, "skills"),
        ({"items": ["ogre"] * 3}, "items"),
        ({"stored": 3}, "stored"),
        ({"tokens": 7}, "tokens"),
        ({"potions": ["mana", "mana"]}, "potions"),
        ({"deck": 3, "stairs": 1}, "stairs"),
        ({"deck": 45}, "deck"),
        ({"closed": 4, "card": "ogre"}, "closed"),
        ({"doors": ["ogre"], "card": "goblin", "open_doors": 1}, "open_doors"),
        ({"doors": ["ogre-1"], "card": "ogre-1"}, "card"),
        ({"roll": "S5"}, "card"),
        ({"at": "loot"}, "card"),
        ({"at": "roll", "card": "ogre"}, "roll"),
        ({"at": "door", "card": "ogre", "roll": "S5"}, "roll"),
        ({"card": "ogre", "roll": "H1 " * 5, "stored": 2}, "roll"),
        ({"card": "ogre", "option": 0}, "option"),
        ({"card": "boulder", "roll": "H5"}, "option"),
        ({"card": "ogre", "boss_damage": 0}, "card"),
        ({"boss_damage": 6}, "boss_damage"),
    ],
)
def test_a_contradiction_names_its_field(fields, field):
    with pytest.raises(OddSolverError) as refused:
        describe(**fields)
    assert refused.value.field == field


def tell(state):
    """The fields in which a player would describe this state, naming no card that she holds."""

    def tell_hero(seat):
        kit, member = state.kit(seat), state.heroes[seat]
        said = {"hero": member.hero, "dice": format_counts(kit.stats.dice), "stored": member.stored}
        said |= {"health": state.life(seat), "max_health": kit.stats.health, "skills": [each.id for each in kit.skills]}
        pool = [each.held_by(0) for each in state.here.progress.pool if each.seat == seat]
        return said | ({"roll": pool} if state.phase == "dice" else {})

    said = tell_hero(0) | {"partner": tell_hero(1) if len(state.heroes) > 1 else None, "xp": state.xp_total}
    said |= {name: getattr(state, name) for name in ("dungeon", "floor", "level", "tokens", "deck", "stairs", "closed")}
    said |= {"potions": [potion.id for potion in state.potion_types], "boss_damage": state.boss_damage}
    said |= {"card": state.here.card, "option": state.here.option, "doors": set(state.doors) - {state.here.card}}
    return said | {"at": {"opened": "door", "dice": "roll", "prepare": "turn"}.get(state.phase, state.phase)}


def summarize(state):
    heroes = [(state.kit(seat).stats, state.kit(seat).skills, state.life(seat)) for seat in state.seats]
    slots = [count_free_slots(state, seat, kind) for seat in state.seats for kind in ("item", "skill")]
    scene = state.position and state.position.scene
    scene = scene and msgspec.structs.replace(scene, potions=())
    return state.phase, heroes, slots, scene, set(state.potion_types), state.at_boss or state.xp_total, set(state.doors)


@pytest.mark.parametrize("first", range(0, 350, 50))
def test_every_moment_of_a_real_game_can_be_described(first):
    told = set()
    for index in range(first, first + 50, 3):
        rng = Random(index)
        state = game_random.draw_start(index, rng)
        while state.to_move != OVER:
            just_rolled = state.stage == "roll"
            state = state.apply(state.sample(rng) if state.to_move == CHANCE else rng.choice(state.legal_actions()))
            begins_round = state.phase == "prepare" and state.at_boss
            if (
                state.phase in ("turn", "opened", "loot", "stairs")
                or begins_round
                or (just_rolled and state.phase == "dice")
            ):
                assert summarize(describe(**tell(state))[0]) == summarize(state)
                told.add(state.phase)
    assert told >= {"turn", "opened", "dice", "loot"}


CARDS = st.sampled_from(["ogre", "ogre-1", "goblin", "boulder", "disarm", "wraith"])
HERO = {
    "dice": st.sampled_from(["4S 2A 1M", "5S 4A 4M 1H", "9S", {"S": 4, "A": 4, "M": 4}]),
    "health": st.integers(1, 12),
    "max_health": st.integers(3, 30),
    "items": st.lists(CARDS, max_size=3),
    "skills": st.lists(st.sampled_from(["cleave", "chaotic aura", "ogre", "skeleton", "trident"]), max_size=3),
    "stored": st.integers(0, 2) | st.just(["S"]),
    "roll": st.sampled_from(["", "S1 S2 A3", "H1 H2 H3 H4 H5", "H6:armor"]),
}
TABLE = {
    **dict.fromkeys(("floor", "level"), st.integers(1, 3)),
    **dict.fromkeys(("stairs", "closed", "open_doors", "boss_damage", "tokens"), st.integers(0, 2)),
    "xp": st.integers(0, 100) | st.lists(CARDS, max_size=2),
    "deck": st.integers(0, 44),
    "potions": st.lists(st.sampled_from(["healing", "mana", "skeleton", "ogre"]), max_size=2),
    "doors": st.lists(CARDS, max_size=2),
    "card": CARDS,
    "option": st.integers(0, 1),
    "at": st.sampled_from(["turn", "door", "roll", "loot", "stairs"]),
    "partner": st.fixed_dictionaries({"hero": st.just("aquamancer")}, optional={"roll": HERO["roll"]}),
}
ANY = HERO | TABLE


@settings(max_examples=300)
@given(st.sampled_from(["warrior", "dragoon", "paladin"]), st.sets(st.sampled_from(list(ANY)), max_size=6), st.data())
def test_any_fields_give_our_error_or_a_game_that_plays_on_and_saves(hero, names, data):
    fields = {name: data.draw(ANY[name], label=name) for name in sorted(names)}
    try:
        state, _ = describe(hero, **fields)
    except OddSolverError as error:
        assert error.field.removeprefix("partner.") in {*Situation.__struct_fields__, *HeroSituation.__struct_fields__}
        return
    assert state.to_move == 0 and str(state)
    match, rng = Match.begin(state, 1), Random(1)
    for _ in range(12):
        if actions := match.state.legal_actions():
            action = rng.choice(actions)
            assert match.state.describe(action)
            match = match.play(action)
    match.state.validate()
    assert msgspec.json.decode(msgspec.json.encode(match.state), type=State) == match.state
