"""The cards of the box."""

from collections import Counter

import pytest

from odd_solver import position
from odd_solver.rules.catalog import get_catalog, get_level_card
from odd_solver.rules.effects import rolls_dice
from odd_solver.rules.traits import Traits

CARDS = get_catalog()


def list_labels(**fields):
    return [box.label for box in position(**fields).boxes]


def test_the_deck_has_two_copies_of_22_encounters():
    assert Counter(Counter(copy.card for copy in CARDS.deck).values()) == {2: 22}


def test_each_copy_offers_one_die_and_a_skill_or_a_potion():
    for copy in CARDS.deck:
        assert copy.item.strength + copy.item.agility + copy.item.magic == 1
        assert (copy.skill is None) != (copy.potion is None)
    assert {copy.skill for copy in CARDS.deck} - {None} == set(CARDS.skills)
    assert {copy.potion.id for copy in CARDS.deck if copy.potion} == {"clarity", "heroism", "invisibility", "mana"}


def test_16_of_the_24_skills_roll_no_dice():
    assert Counter(any(map(rolls_dice, skill.variants)) for skill in CARDS.skills) == {False: 16, True: 8}


def test_a_peril_has_two_options_with_a_wide_box_each():
    perils = [card for card in CARDS.cards if card.kind == "peril"]
    assert {tuple(option.box.wide for option in card.options) for card in perils} == {(True, True)}


def test_each_floor_adds_one_single_grey_box_to_a_peril():
    floors = [floor for dungeon in CARDS.dungeons for floor in dungeon.floors]
    assert [[(box.color, box.wide) for box in floor.peril] for floor in floors] == [[("any", False)]] * 15


def test_the_dungeons_and_their_bosses():
    found = {dungeon.id: (dungeon.difficulty, CARDS.bosses[dungeon.boss].health) for dungeon in CARDS.dungeons}
    assert found == {
        "dragons-cave": (1, 6),
        "yetis-cavern": (2, 6),
        "hydras-reef": (2, 5),
        "lichs-tomb": (3, 5),
        "minotaurs-maze": (3, 10),
    }


def test_each_base_hero_rolls_seven_dice_alone_and_four_with_a_partner():
    base = [hero for hero in CARDS.heroes if not hero.extra]
    assert [hero.id for hero in base] == ["archer", "mage", "paladin", "rogue", "warrior"]
    for hero in base:
        dice = [side.stats.strength + side.stats.agility + side.stats.magic for side in (hero.solo, hero.duo)]
        assert dice == [7, 4]


@pytest.mark.parametrize(
    ("players", "items", "skills"), [(1, [1, 3, 5, 7], [2, 3, 4, 5]), (2, [1, 2, 3, 4], [1, 2, 3, 4])]
)
def test_the_level_cards(players, items, skills):
    sides = [get_level_card(level, players) for level in (1, 2, 3, 4)]
    assert [(side.items, side.skills) for side in sides] == list(zip(items, skills, strict=True))
    assert [(side.bonus_dice, side.xp) for side in sides] == [(0, 6), (1, 8), (1, 10), (2, 5)]


def test_boxes_are_numbered_card_first_then_floor_by_floor():
    floors = ["S3", "M5", "wide armor S10"]
    assert list_labels(card="goblin", dungeon="dragons-cave", floor=3) == [
        "wide armor S4",
        "S3",
        "A4",
        "A4",
        "S5",
        *floors,
    ]
    assert list_labels(card="boulder", option=1, dungeon="dragons-cave", floor=2) == [
        "wide A14",
        "armor any 2",
        "any 6",
    ]


@pytest.mark.parametrize(
    ("fields", "traits"),
    [
        ({"card": "fire-elemental"}, Traits(entry_damage=1)),
        ({"card": "ice-elemental"}, Traits(entry_time=3)),
        ({"card": "wraith"}, Traits(drains_item=True)),
        ({"card": "goblin", "dungeon": "dragons-cave", "floor": 3}, Traits(floor_time=5)),
        ({"card": "goblin", "dungeon": "hydras-reef"}, Traits(turn_time=1)),
        ({"card": "goblin", "dungeon": "minotaurs-maze"}, Traits(door_limit=3)),
        ({"card": "goblin", "dungeon": "minotaurs-maze", "floor": 2}, Traits(door_limit=3, explore_time=1)),
    ],
)
def test_the_rules_that_act_outside_the_roll(fields, traits):
    assert position(**fields).scene.encounter.traits == traits
