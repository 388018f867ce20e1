"""A room, from its first ability to the consequences."""

import pytest

from odd_solver.game import actions as do
from odd_solver.rules.dice import parse_dice
from odd_solver.tabletop.errors import IllegalStep
from tests.support.tables import (
    count_losses,
    enter_room,
    gather_dice,
    give_dice,
    list_damage,
    make_hero,
    place,
    play,
    spell_pool,
    spell_rolling,
    start_turn,
    trade,
    use,
)

STORED = do.Feat(stored=("H",))


def with_skills(card, dice, *skills, name="warrior", **fields):
    return give_dice(enter_room(card, make_hero(name, skills=skills), **{"level": 4, "tokens": 6, **fields}), dice)


def test_r25_the_order_of_an_encounter():
    state, phases = start_turn("archer", doors=["cave-in-1"]), []
    keep, roll = do.Keep(parse_dice("H6")), do.Rolled(parse_dice("S1 S1"))
    feat = (do.Feat(gamble=0), do.Pass(), do.Rolled(parse_dice("H6 H1")), keep)
    for action in (do.Enter("cave-in-1", 0), do.Pass(), *feat, roll, do.Resolve(), do.Pass()):
        state = state.apply(action)
        phases.append(state.phase)
    assert phases == ["time", "prepare", "time", "roll", "keep", "roll", "dice", "time", "loot"]


def test_r26_r79_flames_come_first_and_the_warrior_can_roll_the_die_they_give():
    state = enter_room("fire-elemental")
    assert list_damage(state) == [1] and spell_pool(play(state, STORED, "H5")) == "H5"
    assert enter_room("ice-elemental").deck == 17


def test_r27_a_combat_rolls_every_die_of_hero_items_and_level():
    assert spell_rolling(enter_room("ogre", make_hero(items=["bandit-1"]), level=2)) == "S S S S A A M M H"
    eight = make_hero(items=["goblin-1", "goblin-2", "wraith-1", "wraith-2", "phantom-1"])
    assert spell_rolling(enter_room("ogre", eight, level=3)).count("S") == 8


def test_r28_r29_a_peril_costs_its_options_time_and_rolls_one_colour_with_the_bonus():
    state = enter_room("cave-in", make_hero(stored=["H"]), option=0, level=2)
    assert (state.deck, spell_rolling(state)) == (18, "S S S S H") and STORED in state.legal_actions()
    assert spell_rolling(enter_room("cave-in", option=1)) == "A A"
    with pytest.raises(IllegalStep, match="R28"):
        enter_room("cave-in")


def test_r30_r31_r32_r33_skills_and_other_colours_in_a_peril():
    state = with_skills("cave-in", "S1 M2", "flameweave", "crushing blow", option=0, dungeon="dragons-cave")
    with pytest.raises(IllegalStep, match="R30"):
        state.apply(use("crushing-blow", "S1", get="S6"))
    state = state.apply(use("flameweave", "M2", get="M5"))
    assert [box.label for box in state.position.boxes] == ["wide S6", "armor any 2"]
    assert state.apply(place(1, "M5")).position.covered == (False, True)
    with pytest.raises(IllegalStep, match="R15"):
        state.apply(place(0, "M5"))


def test_r32_the_other_reading_of_a_grey_box():
    state = enter_room("cave-in", option=0, dungeon="dragons-cave", rules={"grey_takes_any": False})
    assert state.position.boxes[1].color == "strength"


def test_r34_r35_r36_r37_r38_r39_paying_for_skills():
    state = with_skills("ogre", "S1 S2 M6 M2", "crushing blow", "flameweave", "haste", "shimmerblast")
    state = play(state, use("crushing-blow", "S1", get="S6"), place(0, "S6"))
    for step, rule in ((use("crushing-blow", "S2", get="S6"), "R34"), (use("haste", "M2", roll="A A"), "R35")):
        with pytest.raises(IllegalStep, match=rule):
            state.apply(step)
    state = play(state, use("flameweave", "M6", get="M5"), use("haste", "M5", roll="A A"))
    assert state.phase == "roll" and spell_pool(play(state, "A4 A1")) == "S2 A4 A1 M2"


def test_r40_r41_r42_raising_and_the_restricted_dice():
    state = with_skills("ogre", "S1 S2 A2", "cleave", "armor crush")
    with pytest.raises(IllegalStep):
        state.apply(use("cleave", "S1", "A2", "A4"))
    state = state.apply(use("armor-crush", "S1", get="H6:armor"))
    for step, rule in ((place(0, "H6:armor"), "R41"), (trade("S2 H6:armor", "H2"), "R42")):
        with pytest.raises(IllegalStep, match=rule):
            state.apply(step)


def test_r46_r49_a_potion_works_among_the_dice_for_a_token_each_time():
    drink = use("heroism", give="S1", get="S6")
    with pytest.raises(IllegalStep):
        enter_room("ogre", make_hero(stored=["H"]), potions=["heroism"]).apply(drink)
    state = play(with_skills("goblin", "S1 S1", potions=["heroism"], tokens=2), drink, drink)
    assert play(state, do.Resolve()).tokens == 0
    with pytest.raises(IllegalStep, match="R46"):
        play(with_skills("goblin", "S1 S1", potions=["heroism"], rules={"repeat_potions": False}), drink, drink)


def test_a_token_spent_on_the_dice_cannot_heal_too():
    state = give_dice(enter_room("goblin", make_hero(damage=2), potions=["heroism"]), "S1")
    assert do.Heal() not in state.apply(use("heroism", give="S1", get="S6")).legal_actions()


def test_r51_r52_r53_r57_prevention_lowers_the_consequences_and_nothing_else():
    state = with_skills("goblin", "A1 A1", "dodge", "poison")
    assert count_losses(state) == (4, 2)
    assert count_losses(state, use("dodge", "A1"), use("poison", "A1")) == (3, 0)
    state = with_skills("fire-elemental", "A1 A3 A6 M3 M6 M6 M5", "dodge")
    steps = (place(0, "M3"), place(1, "A3"), place(2, "M6"), place(3, "M6 M5"), place(4, "A6"), use("dodge", "A1"))
    assert list_damage(play(state, do.Resolve(steps))) == [1]


def test_r54_r55_r91_r92_freezing_winds_adds_one_to_what_prevention_leaves():
    state = with_skills("goblin", "A1", "poison", dungeon="yetis-cavern")
    assert count_losses(state) == (4 + 1, 4) and count_losses(state, use("poison", "A1")) == (4, 2)
    assert enter_room("cave-in", option=0, dungeon="yetis-cavern", floor=3).position.boxes[0].armor


def test_r95_the_tomb_discards_twos_and_adds_to_any_damage():
    assert spell_pool(play(enter_room("cave-in", option=1, dungeon="lichs-tomb", floor=2), "A2 A3")) == "A3"
    state = with_skills("cave-in", "S4 S4 S6", option=0, dungeon="lichs-tomb", floor=3)
    assert count_losses(state, place(1, "S4"), place(3, "S4"), place(0, "S6")) == (2, 1)


def test_r56_the_stairs_hurt_after_the_consequences():
    state = play(give_dice(enter_room("goblin", make_hero(damage=2), deck=0, stairs=1, tokens=1), ""), do.Resolve())
    assert (state.phase, list_damage(state), state.stairs) == ("rescue", [6], 1)
    after = state.apply(do.Heal())
    assert (after.phase, list_damage(after), after.stairs) == ("loot", [5], 0)


def test_r58_r59_r60_r61_the_guards_are_optional():
    assert count_losses(with_skills("goblin", "A1", "dodge", name="paladin"), use("dodge", "A1")) == (2, 2)
    archer, steps = with_skills("goblin", "S4 S5 A4", name="archer"), (place(0, "S4"), place(4, "S5"), place(3, "A4"))
    assert (count_losses(archer, *steps), count_losses(archer, *steps, guard=False)) == ((0, 2), (1, 1))
    assert count_losses(with_skills("cave-in", "", name="mage", option=1)) == (1, 2)


def test_r63_r65_equal_damage_is_fatal_and_each_token_heals_two_of_all_that_was_taken():
    def after_goblin(wounds, tokens):
        return play(give_dice(enter_room("goblin", make_hero(damage=wounds), tokens=tokens), ""), do.Resolve())

    assert [after_goblin(*case).phase for case in ((1, 0), (2, 0), (4, 1), (4, 2))] == [
        "loot",
        "lost",
        "lost",
        "rescue",
    ]
    assert after_goblin(4, 2).legal_actions() == [do.Heal()]
    assert list_damage(play(after_goblin(4, 2), do.Heal(), do.Heal())) == [4]


def test_r66_r67_ethereal_discards_what_any_roll_shows():
    state = play(
        enter_room("phantom", make_hero(stored=["H"], skills=["backstab"])), STORED, "H3", "S1 S2 S3 S4 A5 A1 M6"
    )
    assert spell_pool(state) == "S4 S2 A5 M6"
    assert spell_pool(play(state, use("backstab", "A5", roll="S S"), "S1 S6")) == "S6 S4 S2 M6"


def test_r68_r69_split_charges_each_one_that_is_rolled():
    state = play(enter_room("glooping-ooze", make_hero(skills=["lucky familiar"])), "S1 S1 S3 S4 A5 A2 M6")
    state = play(state, use("lucky-familiar", give="S1", roll="S"), "S1")
    assert count_losses(state) == (3, 5 + 3)


def test_r70_r71_the_bandit_makes_trades_dearer_but_not_skills():
    state = with_skills("bandit", "S3 S4 A5", "critical strikes")
    with pytest.raises(IllegalStep, match="R70"):
        state.apply(trade("S3 S4", "H3"))
    assert spell_pool(state.apply(use("critical-strikes", give="A5", get="H5"))) == "S4 S3 H5"


def test_r72_r73_fade_charges_skills_and_guards_but_not_trades():
    state = with_skills("shadow", "S1 A1 A1", "crushing blow")
    assert count_losses(state, use("crushing-blow", "S1", get="S6"), trade("A1 A1", "H1")) == (4, 5)
    assert count_losses(with_skills("shadow", "", name="paladin")) == (2, 5)


def test_r74_swarm_counts_open_doors_with_its_own():
    assert enter_room("goblin", doors=["ogre"], closed=2).position.boxes[0].value == 8


def test_r75_r76_undying_is_beyond_prevention():
    assert count_losses(with_skills("skeleton", "A1", "poison"), use("poison", "A1")) == (2, 5 - 2 + 2)


def test_r77_r78_survivor_is_discarded_if_any_armor_is_open():
    steps = (place(0, "A3"), place(1, "A4"), place(2, "S5"), place(3, "M3"))
    assert play(with_skills("beetle", "A3 A4 S5 M3"), do.Resolve(steps)).phase == "loot"
    state = play(with_skills("beetle", "A3 A4 S5 M3", dungeon="lichs-tomb"), do.Resolve(steps))
    assert (state.phase, state.doors, state.discards, list_damage(state)) == ("turn", (), ("beetle-1",), [1])


def test_r80_r81_r138_drain_takes_an_item_of_the_partys_choice_and_brings_no_level_yet():
    assert enter_room("wraith").phase == "roll"
    state = enter_room("wraith", make_hero(items=["ogre-1"]), xp=["bandit"])
    assert state.legal_actions() == [do.Drain("ogre-1")]
    state = state.apply(do.Drain("ogre-1"))
    assert (state.level, state.xp_total, spell_rolling(state)) == (1, 7, "S S S S A A M")
    dying = make_hero(items=["ogre-1"], damage=6)
    assert [enter_room("wraith", dying, tokens=n).apply(do.Drain("ogre-1")).phase for n in (0, 1)] == ["lost", "rescue"]


def test_r82_r83_r84_heroes_store_dice_and_may_keep_them():
    assert play(give_dice(enter_room("goblin"), ""), do.Resolve()).heroes[0].stored == ("H", "H")
    mage = play(start_turn("mage"), do.Explore(), do.Open(), do.Reveal("ogre-1"), do.Flee(), do.Enter("ogre-1"))
    assert mage.legal_actions() == [do.Gather(), do.Feat(stored=("H", "H")), STORED]
    assert play(mage, STORED).heroes[0].stored == ("H",)
    paladin = play(start_turn("paladin", closed=2), do.Open(), do.Reveal("bandit-1"), do.Flee())
    assert paladin.heroes[0].stored == ()
    paladin = play(paladin, do.Open(), do.Reveal("ogre-1"), do.Flee(), do.Enter("ogre-1"))
    assert paladin.heroes[0].stored == ("H",)


def test_r85_the_archer_gives_up_a_die_before_anything_looks_at_them():
    state = play(enter_room("glooping-ooze", "archer"), do.Feat(gamble=1), "H1 H4 H6")
    assert state.deck == 16 and len(state.legal_actions()) == 3
    state = state.apply(do.Keep(parse_dice("H6 H4")))
    assert (spell_pool(state), state.here.progress.spent_time) == ("H6 H4", 0)


def test_r86_r87_the_rogue_pays_once_for_ones_and_keeps_them():
    state = play(enter_room("ogre", "rogue"), do.Feat(gamble=1), "H1 H1")
    assert (list_damage(state), state.deck, spell_pool(state)) == ([1], 17, "H1 H1")


def test_r94_poison_aura_lowers_a_feats_dice_too():
    state = enter_room(
        "ogre", make_hero(stored=["H"]), dungeon="hydras-reef", floor=3, rules={"poison_every_roll": False}
    )
    assert spell_pool(play(state, STORED, "H4")) == "H3"


def test_the_aquamancers_dice_come_with_each_floor_and_leave_none_for_the_bonus():
    state = start_turn("aquamancer", deck=0, level=2).apply(do.Descend())
    assert state.heroes[0].stored == ("H",) * 6
    assert "H" not in spell_rolling(enter_room("ogre", make_hero("aquamancer", stored=["H"] * 6), level=2))


def test_the_dragoon_stores_leftover_dice_of_any_colour():
    state = play(give_dice(enter_room("goblin", "dragoon"), "S1 S2 M3 A1"), do.Resolve())
    assert state.phase == "store" and len(state.legal_actions()) == 3 * 2 * 2 - 1
    state = state.apply(do.Store(parse_dice("S1 M3")))
    assert (state.phase, state.heroes[0].stored, state.in_supply("M")) == ("loot", ("S", "M"), 7)


def test_the_witch_rolls_a_strength_die_for_an_even_one():
    state = play(enter_room("ogre", ["witch", "mage"]), do.Feat(gamble=0), "H4 H5")
    assert spell_rolling(state.apply(do.Keep(parse_dice("H4")))) == "S"
    assert spell_rolling(state.apply(do.Keep(parse_dice("H5")))) == "S A M pA pM pM pM"


def test_a_roll_must_be_of_the_dice_in_the_air():
    with pytest.raises(IllegalStep, match="the dice rolled are A A, not A1"):
        play(gather_dice(enter_room("cave-in", option=1)), "A1")
