"""Each talent in a game, and the cards and supply of a player's own."""

from pathlib import Path

import pytest

from odd_solver import load_cards, solve
from odd_solver.game import Match, new_game, resolving
from odd_solver.game import actions as do
from odd_solver.game.situation import Situation, build_situation
from odd_solver.game.table import Room
from odd_solver.tabletop.decoding import convert
from odd_solver.tabletop.errors import IllegalStep, OddSolverError
from tests.support.tables import (
    BASIC_SKILLS,
    count_losses,
    enter_room,
    gather_dice,
    give_dice,
    list_damage,
    make_hero,
    play,
    spell_pool,
    spell_rolling,
    start_game,
    start_loot,
    start_turn,
    use,
)


def having(*talents, name="warrior", **fields):
    return make_hero(name, talents=talents, **fields)


def test_veteran_gives_a_basic_skill_that_takes_no_slot():
    party = having("veteran", skills=["jab", "cleave", "dodge"])
    state = new_game(party, cards=BASIC_SKILLS, deck=9, doors=["goblin-1"])
    assert (state.heroes[0].basic_skills, len(state.heroes[0].skills)) == (("jab",), 2)
    assert spell_pool(give_dice(play(state, do.Enter("goblin-1")), "").apply(use("jab", get="S2"))) == "S2"
    with pytest.raises(OddSolverError, match="R133"):
        new_game(party | {"talents": []}, cards=BASIC_SKILLS)


def test_durability_adds_health():
    assert [start_game([having("durability"), "mage"]).life(seat) for seat in (0, 1)] == [5, 3]
    assert give_dice(enter_room("goblin", having("durability", damage=6)), "").position.scene.max_health == (7,)


def test_crafty_holds_one_more_item_or_skill_but_not_both():
    state = start_loot("goblin-2", having("crafty", items=["ogre-1"], skills=["haste", "cleave"]))
    assert {do.Loot("item"), do.Loot("item", replacing="ogre-1"), do.Loot("skill")} < set(state.legal_actions())
    assert len(state.apply(do.Loot("item")).heroes[0].items) == 2
    full = start_loot("goblin-2", having("crafty", items=["ogre-1", "ogre-2"], skills=["haste", "cleave"]))
    assert not {do.Loot("item"), do.Loot("skill")} & set(full.legal_actions())
    with pytest.raises(OddSolverError, match="R133"):
        start_game(having("crafty", items=["ogre-1", "ogre-2"], skills=["haste", "cleave", "dodge"]))


def test_prepared_adds_a_token_for_each_hero_who_has_it():
    parties = (having("prepared"), [having("prepared"), having("prepared", name="mage")])
    assert [start_game(party).tokens for party in parties] == [2, 3]
    assert start_game(having("prepared"), tier="fearless").tokens == 1


def test_r163_first_aid_adds_to_healing_and_to_every_other_potion():
    wounded = having("first aid", damage=5)
    assert list_damage(start_turn(wounded).apply(do.Heal())) == [1]
    assert list_damage(give_dice(enter_room("goblin", wounded), "").apply(do.Heal())) == [2]
    assert list_damage(start_turn(wounded, doors=["ogre-1"], potions=["invisibility"]).apply(do.Sneak("ogre-1"))) == [4]


@pytest.mark.parametrize(("by", "after"), [("hero", [3, 3]), ("partner", [3, 2])])
def test_r163_first_aid_heals_only_the_drinker(by, after):
    party = [make_hero(damage=1), having("first aid", "durability", name="mage", damage=1)]
    state = give_dice(enter_room("goblin", party, potions=["heroism"]), "")
    assert list_damage(state.apply(do.Resolve((do.Use("heroism", by=by),)))) == after


def test_recovery_heals_at_each_descent():
    party = [having("recovery", name="mage", damage=2), make_hero("rogue", damage=2)]
    assert [list_damage(start_turn(party, deck=0, floor=floor).apply(do.Descend())) for floor in (1, 3)] == [
        [1, 2],
        [1, 2],
    ]
    assert list_damage(start_turn(having("recovery", damage=4), deck=0).apply(do.Descend())) == [1]


def test_r163_grit_heals_after_a_boss_round_but_does_not_save_her():
    def fight(wounds):
        state = start_game(
            having("grit", "durability", name="paladin", damage=wounds), boss_damage=0, tokens=0, level=4
        )
        return give_dice(state, "A5 A5 S6 S6 S6 M6 M6 M6")

    plan = solve(fight(0).position)
    assert plan.damage and list_damage(fight(0).apply(resolving(plan))) == [plan.damage - 1]
    assert fight(6 - int(plan.damage)).apply(resolving(plan)).phase == "lost"


@pytest.mark.parametrize(
    ("card", "option", "step", "after"),
    [
        ("goblin", None, use("guile", give="S5", get="A5"), "S2 S1 A5"),
        ("goblin", None, use("planning", get="H3"), "S5 S2 S1 H3"),
        ("goblin", None, use("direct-hit", give="S5", get="S6"), "S6 S2 S1"),
        ("goblin", None, use("fortitude", give="S2 S1", roll="S S"), "S5"),
        ("locked-door", 1, use("cunning", give="S5", get="S6"), "S6 S2 S1"),
        ("locked-door", 1, use("foresight", give="S1", roll="S"), "S5 S2"),
    ],
)
def test_r160_a_talent_acts_on_dice_once_and_only_where_it_works(card, option, step, after):
    state = give_dice(enter_room(card, having(step.name), option=option), "S5 S2 S1").apply(step)
    assert spell_pool(state) == after and step.name in state.position.used
    other = (
        enter_room("locked-door", having(step.name), option=1)
        if option is None
        else enter_room("ogre", having(step.name))
    )
    with pytest.raises(IllegalStep, match="R30"):
        give_dice(other, "S5 S2 S1").apply(step)


def test_a_partner_uses_her_own_talent_against_the_boss():
    state = give_dice(start_game(["warrior", having("planning", name="mage")], boss_damage=0), "")
    assert spell_pool(state.apply(use("planning", get="pH3", by="partner"))) == "pH3"
    with pytest.raises(IllegalStep):
        state.apply(use("planning", get="H3"))


@pytest.mark.parametrize("charged", [False, True])
def test_r161_fade_charges_for_a_talent_only_by_the_other_reading(charged):
    state = give_dice(enter_room("shadow", having("planning"), rules={"fade_charges_talents": charged}), "")
    assert state.apply(use("planning", get="H3")).position.spent_time == charged


@pytest.mark.parametrize("option", [0, 1])
def test_r162_speed_saves_one_time_on_the_option_or_else_on_the_consequences(option):
    def spend(party):
        state = enter_room("locked-door", party, option=option, tokens=6)
        return 20 - state.deck, count_losses(give_dice(state, ""))[1]

    (entry, later), (fast_entry, fast_later) = spend("paladin"), spend(having("speed", name="paladin"))
    assert (entry - fast_entry, later - fast_later) == ((1, 0) if entry else (0, 1))


def test_r162_knowledge_adds_a_die_against_the_boss_alone():
    assert (
        spell_rolling(start_game(["warrior", having("knowledge", name="mage")], boss_damage=0))
        == "S S S A pA pM pM pM pH"
    )
    assert "H" not in spell_rolling(enter_room("ogre", having("knowledge")))


def test_r148_r164_a_hero_brings_one_group_beside_the_basic_one():
    assert start_game([having("durability", "grit", "recovery"), having("guile", name="mage")])
    with pytest.raises(OddSolverError, match="not 'combat' and 'healing'") as refused:
        start_game(having("grit", "guile"))
    assert refused.value.rule == "R164"


def test_talents_count_in_a_described_situation():
    said = {"hero": "warrior", "dungeon": "lich", "talents": ["durability", "crafty", "prepared"], "health": 7}
    state, _ = build_situation(convert(said | {"dice": "6S 2A 1M"}, Situation))
    assert (state.life(), state.level, state.tokens, len(state.heroes[0].items)) == (7, 1, 2, 2)


def test_a_skill_that_no_card_carries_takes_a_slot_and_is_worth_no_xp():
    state = new_game(make_hero(skills=["jab", "haste"]), cards=BASIC_SKILLS, deck=42, doors=["goblin-2"])
    state = state.but(stage="loot", room=Room("goblin-2"))
    after = state.apply(do.Loot("skill", replacing=state.heroes[0].skills[-1]))
    after.validate()
    assert ([skill.id for skill in after.kit().skills], after.xp_total) == (["dodge", "haste"], 0)


def test_a_short_supply_limits_the_hand_and_the_stored_dice():
    assert spell_rolling(enter_room("ogre", supply={"S": 2, "H": 1}, level=4)) == "S S A A M H"
    assert play(start_turn("mage", supply={"H": 0}), do.Explore()).heroes[0].stored == ()
    assert gather_dice(enter_room("ogre", supply={"S": 16})).position.scene.supply == (16, 8, 8, 6)


def play_out(state):
    match = Match.begin(state, 3)
    while actions := match.state.legal_actions():
        dice = match.state.phase == "dice"
        match = match.play(resolving(solve(match.state.position, nodes=2000)) if dice else actions[0])
    match.state.validate()
    return match


def test_removed_cards_never_turn_up():
    cards = {"remove": ["goblin", "ogre-1"]}
    state = new_game(cards=cards)
    assert state.deck == 41 and not {"goblin-1", "goblin-2", "ogre-1"} & set(state.unseen)
    for name in ("goblin", "ogre-1"):
        with pytest.raises(OddSolverError, match="no copy"):
            new_game(cards=cards, doors=[name])
    everything = [card.id for card in state.catalog.cards]
    assert all(play_out(new_game(cards={"remove": everything[kept:]})).state.stage == "lost" for kept in (0, 1))


def test_caliana_turns_damage_into_time():
    cards = load_cards(Path(__file__).parents[2] / "examples" / "caliana.toml")
    state = new_game("caliana", cards=cards, deck=20, doors=["goblin-1"], tokens=0)
    state = give_dice(play(state, do.Enter("goblin-1")), "S4 S3 A4")
    plan = solve(state.position)
    after = play(state, resolving(plan))
    assert (after.phase, after.life(), 20 - after.deck) == ("loot", 1, plan.time)
    assert any(isinstance(action, do.Loot) for action in play_out(new_game("caliana", cards=cards)).log)
