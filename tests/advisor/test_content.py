"""The advisor knows heroes, skills, cards and dungeons only by what they do."""

from itertools import islice

import pytest
from msgspec import structs

from odd_solver import advise
from odd_solver.advisor import POLICIES
from odd_solver.game import actions as do
from odd_solver.game import new_game
from odd_solver.rules.card_file import Cards, load_built_in
from odd_solver.tabletop.game import CHANCE, OVER
from odd_solver.tabletop.match import steps
from odd_solver.tabletop.names import slugify
from odd_solver.tabletop.seeds import make_rng
from tests.support.tables import make_hero, play, start_loot, start_turn

BOX = load_built_in()
GODLIKE = {"name": "Godlike", "effects": [{"do": "gain", "dice": "H6 H6 H6"}, {"do": "prevent", "damage": 5}]}


def rename(name):
    """A name that sorts quite differently. The rules know two potions by name, so those keep theirs."""
    return name if name in (None, "Healing", "Invisibility") else f"{name[::-1]} twin"


def rename_id(name):
    """The id of the renamed entry. That of a card's copy keeps its number."""
    card, _, copy = name.rpartition("-")
    names = {slugify(each.name): each.name for kind in (BOX.card, BOX.skill, BOX.potion, BOX.talent) for each in kind}
    return f"{rename_id(card)}-{copy}" if copy.isdigit() else slugify(rename(names[name])) if name in names else name


def copy_the_box():
    """A card file with a renamed copy of every entry, in reverse order. Its cards take the place of the deck."""

    def copy(entries, **changes):
        return tuple(
            structs.replace(each, name=rename(each.name), **{key: make(each) for key, make in changes.items()})
            for each in reversed(entries)
        )

    def copy_loot(card):
        return tuple(
            structs.replace(each, skill=rename(each.skill), potion=rename(each.potion)) for each in card.copies
        )

    return Cards(
        **{kind: copy(getattr(BOX, kind)) for kind in ("skill", "potion", "boss", "hero", "talent")},
        card=copy(BOX.card, copies=copy_loot),
        dungeon=copy(BOX.dungeon, boss=lambda dungeon: rename(dungeon.boss)),
        remove=tuple(card.name for card in BOX.card),
    )


def rename_action(action):
    if isinstance(action, do.Resolve):
        return structs.replace(action, steps=tuple(map(rename_action, action.steps)))
    names = {key: rename_id(name) for key in ("card", "replacing", "name") if (name := getattr(action, key, None))}
    cards = {"cards": tuple(sorted(map(rename_id, action.cards)))} if hasattr(action, "cards") else {}
    return structs.replace(action, **names, **cards)


def test_a_renamed_hero_in_a_renamed_dungeon_plays_the_same_game():
    paladin = next(hero for hero in BOX.hero if hero.name == "Paladin")
    tomb = next(dungeon for dungeon in BOX.dungeon if dungeon.boss == "Lich")
    cards = Cards(hero=(structs.replace(paladin, name="Twin"),), dungeon=(structs.replace(tomb, name="Crypt"),))
    starts = new_game("paladin", "lichs-tomb"), new_game("twin", "crypt", cards=cards)
    usual, renamed = ([action for action, _ in steps(start, [POLICIES["advisor"]], 3)] for start in starts)
    assert usual == renamed and len(usual) > 100


@pytest.mark.parametrize(("heroes", "talents"), [(["Archer"], ["Planning", "Guile"]), (["Mage", "Warrior"], [])])
def test_with_every_name_changed_the_same_cards_and_dice_get_the_same_moves(heroes, talents):
    usual = new_game([make_hero(hero, talents=talents) for hero in heroes], "Yeti's Cavern")
    party = [make_hero(rename(hero), talents=list(map(rename, talents))) for hero in heroes]
    renamed, rng = new_game(party, rename("Yeti's Cavern"), cards=copy_the_box()), make_rng(1)
    while usual.to_move != OVER:
        if usual.to_move == CHANCE:
            action = usual.sample(rng)
        else:
            action, other = (POLICIES["advisor"](state, rng) for state in (usual, renamed))
            if isinstance(action, do.Advance):  # The game lists only one of the cards that have the same XP.
                assert usual.worth(action.cards) == renamed.worth(other.cards)
            else:
                assert rename_action(action) == other
        usual, renamed = usual.apply(action), renamed.apply(rename_action(action))
    assert usual.at_boss and usual.won == renamed.won


def test_the_policy_draws_nothing_from_the_seed():
    for _, state in islice(steps(new_game("rogue"), [POLICIES["advisor"]], 2), 40):
        if state.to_move != CHANCE:
            assert POLICIES["advisor"](state, None) == POLICIES["advisor"](state, make_rng(9))


def test_a_boss_that_cannot_be_beaten_gets_a_chance_near_0():
    dragon = BOX.boss[0]
    boxes = tuple(structs.replace(box, value=3 * box.value) for box in dragon.boxes)
    answer = advise(play(new_game("mage", cards=Cards(boss=(structs.replace(dragon, health=30, boxes=boxes),)))))
    assert answer.advice[0].value < 0.02 and "nothing like the Dragon" in answer.assumed[0]


def test_a_mighty_skill_is_taken_and_its_worth_is_told():
    cards = {"skill": [GODLIKE], "change": {"card": [{"name": "Goblin", "copies": [{"skill": "Godlike"}] * 2}]}}
    state = new_game("rogue", "lichs-tomb", deck=30, doors=["goblin-1"], cards=cards)
    best = advise(state.but(stage="loot", room=start_loot("goblin-1").room)).advice[0]
    assert best.action == do.Loot("skill") and best.value > 0.9 and "less damage in a boss round" in best.reason


def test_a_closed_door_is_valued_by_the_cards_not_yet_seen():
    def get_values(hidden):
        state = start_turn(make_hero("warrior", damage=2), "dragons-cave", deck=0, closed=1, tokens=0)
        discards = tuple(card for card in state.unseen if card != hidden)
        answer = advise(state.but(stage="stairs", discards=discards, unseen_discards=0))
        return {each.action: each.value for each in answer.advice}

    easy, deadly = get_values("locked-door-1"), get_values("ogre-1")
    assert easy[do.Stay()] > deadly[do.Stay()] + 0.02 and easy[do.Descend()] == deadly[do.Descend()]


@pytest.mark.parametrize("boss_health", [1, 30])
def test_near_0_and_1_a_free_item_beats_xp_that_buys_nothing(boss_health):
    cards = {"change": {"boss": [{"name": "Dragon", "health": boss_health}]}}
    party = make_hero("paladin", items=["ogre-1", "ogre-2", "phantom-2", "bandit-2", "wraith-1"], skills=["valor"])
    state = new_game(party, floor=3, level=4, deck=0, tokens=5, doors=["goblin-1"], cards=cards)
    ranked = advise(state.but(stage="loot", room=start_loot("goblin-1").room, just_uncovered=False)).advice
    assert ranked[-1].action == do.Loot("xp") and not 0.02 < ranked[0].value < 0.98


@pytest.mark.parametrize(
    ("fields", "words"),
    [
        ({"supply": {"S": 3, "H": 0}}, "this supply of dice"),
        ({"cards": {"remove": [card.name for card in BOX.card[:12]]}}, "a deck of 20 cards"),
        ({"cards": {"hero": [{"name": "Warrior", "solo": {"stats": {"strength": 8, "health": 25}}}]}}, "the Warrior"),
        ({"cards": {"skill": [{"name": "Dodge", "effects": [{"do": "prevent", "damage": 40}]}]}}, "Dodge"),
    ],
)
def test_content_far_outside_the_fitting_is_named(fields, words):
    assert advise(play(new_game(**fields))).assumed == [
        f"The advisor has seen nothing like {words}, so its estimates for later turns may be far off."
    ]


def test_nothing_in_the_box_needs_a_warning():
    talents = [talent.name for talent in BOX.talent if talent.group in ("basic", "healing")]
    for hero, dungeon in zip(BOX.hero, BOX.dungeon * 2, strict=False):
        parties = [[make_hero(hero.name, talents=talents)]] * bool(hero.solo)
        for party in [*parties, [hero.name, "rogue" if hero.name == "Mage" else "mage"]]:
            assert advise(play(new_game(party, dungeon.name)), samples=1).assumed == []
