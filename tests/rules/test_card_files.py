"""A user's own cards."""

import json
import pickle
import tomllib
from pathlib import Path

import msgspec
import pytest
from msgspec import structs

from odd_solver import Outcome, load_cards, position, solve
from odd_solver.rules.card_file import Cards
from odd_solver.rules.cards import Stats
from odd_solver.rules.catalog import get_catalog
from odd_solver.rules.outcome import list_outcomes
from odd_solver.rules.traits import Traits
from odd_solver.tabletop.decoding import convert
from odd_solver.tabletop.errors import BadFile, OddSolverError, TooLarge, UnknownName
from tests.support.engines import both_engines, box

MANA_FONT = Path(__file__).parents[2] / "examples" / "mana_font.toml"
CALIANA = MANA_FONT.with_name("caliana.toml")
TOML = MANA_FONT.read_text()
JSON = json.dumps(tomllib.loads(TOML), indent=2)

WORLD = """
[[card]]
name = "Cave Troll"
traits = { time_if_open = 3 }
boxes = [{ color = "strength", value = 2, per_open_door = 2, damage = 2 }]

[[dungeon]]
name = "Élan's Pit"
boss = "Worm"
floors = [{ name = "Mud", combat = [{ color = "agility", value = 6, damage = 1 }] }]

[[boss]]
name = "Worm"
health = 2
boxes = [{ color = "magic", value = 5, hits = 1 }]

[[hero]]
name = "Bard"
solo.stats = { magic = 3, health = 4 }
solo.skill = { name = "Encore", effects = [{ do = "gain", dice = "H5" }] }
"""


@pytest.fixture
def save_file(tmp_path):
    def save(text, name="cards.toml", encoding="utf-8"):
        (tmp_path / name).write_bytes(text.encode(encoding))
        return tmp_path / name

    return save


@both_engines
@pytest.mark.parametrize(
    ("pool", "needs", "damage"),
    [
        ("S4 S3 S2 M2", "S5 S4 S3", 0),
        ("S4 A4 M2", "S5 A5", 1),
        ("H4 M2", "S5", 1),
        ("S4 M1", "S5", 1),
        ("M4 M1 M1", "M5", 0),
    ],
)
def test_mana_font_raises_the_dice_of_one_colour(engine, pool, needs, damage):
    fields = {"pool": pool, "boxes": [*map(box, needs.split())], "skills": ["Mana Font"]}
    assert solve(**fields, cards=load_cards(MANA_FONT), engine=engine).damage == damage


@both_engines
def test_a_five_must_be_converted_before_mana_font_raises_it(engine):
    fields = {"pool": "A5 A4 A3 M2", "boxes": [box("S6"), box("A5"), box("A4")], "skills": ["mana-font", "brute-force"]}
    plan = solve(**fields, cards=load_cards(MANA_FONT), engine=engine)
    assert (plan.damage, len(plan.final.used)) == (0, 2)


@both_engines
def test_own_cards_dungeons_bosses_and_heroes(engine, save_file):
    own = {"cards": load_cards(save_file(WORLD)), "hero": "bard", "engine": engine}
    assert solve("", "cave troll", open_doors=2, dungeon="elans pit", **own).outcome == Outcome(1, 3)
    assert solve(boss="worm", **own).hits == 1


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le"])
@pytest.mark.parametrize(("text", "name"), [(TOML, "cards.toml"), (JSON, "cards.JSON"), (JSON, "cards.txt")], ids=len)
def test_a_file_may_have_a_mark_crlf_and_blank_lines(save_file, text, name, encoding):
    assert load_cards(save_file(f"\n\n{text}\n\n".replace("\n", "\r\n"), name, encoding)) == load_cards(MANA_FONT)


def test_a_later_file_wins_and_own_cards_replace_built_in_ones(save_file):
    def blow(dice):
        return save_file(
            f'[[skill]]\nname = "crushing blow"\neffects = [{{ do = "gain", dice = "{dice}" }}]', f"{dice}.toml"
        )

    fields = {"boxes": [box("A6")], "skills": ["crushing-blow"]}
    assert solve(**fields, cards=load_cards(blow("M6"), blow("A6"))).damage == 0
    assert solve(**fields, cards=load_cards(blow("A6"), blow("M6"))).damage == 1


def test_own_cards_stay_with_the_call():
    position(card="goblin", skills=["mana-font"], cards=load_cards(MANA_FONT))
    with pytest.raises(UnknownName):
        position(card="goblin", skills=["mana-font"])


def write_skill(effects):
    return f'[[skill]]\nname = "x"\neffects = [{effects}]'


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("[[skill]\n", "line 1"),
        ('{"skill": [', "JSON"),
        ("version = 2", "version 1, not 2"),
        ('[[skills]]\nname = "x"', "skills"),
        ('[[skill]]\nname = "x"\n[[potion]]\nname = "X"', "defined twice"),
        ('[[skill]]\nname = "!"', "a letter or a digit"),
        ('[[skill]]\nname = "x"\ncost = { strength = 1, magic = 2 }', "one colour"),
        ('[[potion]]\nname = "x"\ncost = { magic = 2 }', "takes no 'cost'"),
        (write_skill('{ do = "explode" }'), "explode"),
        (write_skill('{ do = "gain", dice = "S7" }'), "1 to 6"),
        (write_skill('{ do = "set", value = 7 }'), "value"),
        (write_skill('{ do = "raise", every = true, count = 2 }'), "'every'"),
        (write_skill('{ do = "raise", least = 2, count = 1 }'), "'least'"),
        (write_skill('{ do = "reroll" }, { do = "raise" }'), "only 'roll' may follow"),
        ('[[card]]\nname = "x"', "either 'boxes'"),
        (WORLD.replace('boss = "Worm"', 'boss = "Wurm"'), "did you mean 'worm'"),
        ("x = " + "[" * 5000, "nested too deeply"),
    ],
    ids=lambda value: value[:20],
)
def test_a_faulty_file_is_named_with_its_fault(save_file, text, message):
    with pytest.raises(BadFile, match=rf"cannot load .*cards\.toml: .*{message}"):
        load_cards(save_file(text))


def test_a_file_that_cannot_be_read(save_file, tmp_path):
    with pytest.raises(BadFile, match="cannot read"):
        load_cards(tmp_path / "missing.toml")
    with pytest.raises(BadFile, match="save it as UTF-8"):
        load_cards(save_file(WORLD, encoding="latin-1"))
    with pytest.raises(TooLarge):
        load_cards(save_file("#" * 2**21))


def read_catalog(**own):
    return get_catalog(convert(own, Cards))


def test_a_change_leaves_the_other_fields_as_they_are():
    change = {
        "boss": [{"name": "dragon", "health": 8}],
        "hero": [{"name": "Mage", "solo": {"stats": {"health": 6}}}],
        "card": [{"name": "Goblin", "boxes": {"1": {"damage": 2}}}],
    }
    old, new = get_catalog(), read_catalog(change=change)
    assert new.bosses["dragon"] == structs.replace(old.bosses["dragon"], health=8)
    assert new.side("mage", 1) == structs.replace(old.side("mage", 1), stats=Stats(1, 2, 4, 6))
    assert [each.damage for each in new.cards["goblin"].boxes] == [0, 2, 0, 1, 2]
    assert list(new.deck.by_id) == list(old.deck.by_id)


def test_the_changes_of_several_files_add_up(save_file):
    first = save_file(WORLD + '[[change.boss]]\nname = "Dragon"\nhealth = 8', "first.toml")
    second = save_file(
        '[[change.boss]]\nname = "Dragon"\ntraits.trade_size = 3\n[[change.boss]]\nname = "Worm"\nhealth = 3'
    )
    bosses = get_catalog(load_cards(first, second)).bosses
    assert (bosses["dragon"].health, bosses["worm"].health) == (8, 3)
    assert bosses["dragon"].traits == Traits(no_heroic_on_skulls=True, trade_size=3)


def test_a_removed_card_leaves_the_deck_and_can_still_be_named():
    catalog = read_catalog(remove=["ogre", "Goblin 1", "Plague Rat"])
    gone = get_catalog().deck.by_id.keys() - catalog.deck.by_id.keys()
    assert gone == {"ogre-1", "ogre-2", "goblin-1", "plague-rat-1", "plague-rat-2"}
    assert catalog.cards["ogre-1"].name == "Ogre"


def test_a_file_without_the_newer_keys_is_stored_without_them():
    stored = msgspec.to_builtins(convert({"talent": [], "remove": [], "change": {}}, Cards))
    assert list(stored) == ["version", "skill", "potion", "card", "dungeon", "boss", "hero"]
    assert convert(stored, Cards) == Cards()


def test_changed_cards_come_back_from_storage_the_same():
    cards = convert({"remove": "ogre", "change": {"talent": [{"name": "grit", "heal_after_round": 2}]}}, Cards)
    assert msgspec.json.decode(msgspec.json.encode(cards), type=Cards) == pickle.loads(pickle.dumps(cards)) == cards


@pytest.mark.parametrize(
    ("cards", "field"),
    [
        ({"change": {"boss": [{"name": "Dargon", "health": 8}]}}, "cards.change.boss[0].name"),
        ({"change": {"boss": [{"health": 8}]}}, "cards.change.boss[0].name"),
        ({"change": {"boss": [{"name": "Dragon", "helth": 8}]}}, "cards.change.boss[0].helth"),
        ({"change": {"boss": [{"name": "Dragon", "health": 99}]}}, "cards.change.boss[0].health"),
        ({"change": {"boss": [{"name": "Dragon", "boxes": {"9": {}}}]}}, "cards.change.boss[0].boxes"),
        ({"remove": ["goblin-3"]}, "cards.remove"),
        ({"boss": [{"name": "Dragon", "health": 8}]}, "cards.boss[0].boxes"),
        ({"talent": [{"name": "Luck", "group": "basic", "spaces": [0, 0, 0]}]}, "cards.talent[0]"),
        ({"potion": [{"name": "Ale", "basic": True}]}, "cards"),
    ],
)
def test_a_faulty_change_is_refused_with_its_place(cards, field):
    with pytest.raises(OddSolverError) as caught:
        position(card="ogre", cards=cards)
    assert caught.value.field == field


@pytest.mark.parametrize(("damage", "outcome"), [(2, Outcome(0, 2)), (3, Outcome(0, 3)), (5, Outcome(2, 3))])
def test_caliana_turns_up_to_three_damage_into_time(damage, outcome):
    start = position(boxes=[box("S6", damage)], hero="caliana", cards=load_cards(CALIANA))
    assert list_outcomes(start) == (Outcome(damage), outcome)


def test_caliana_prevents_four_damage_in_a_boss_round():
    plain, guarded = list_outcomes(position(boss="dragon", hero="caliana", cards=load_cards(CALIANA)))
    assert guarded == Outcome(plain.damage - 4)


@both_engines
def test_caliana_plays_faerie_fire_and_her_guard_to_take_no_damage(engine):
    boxes = [box("S5", 2), box("A5", 2), box("M6", 3)]
    plan = solve("M5", boxes=boxes, hero="caliana", cards=load_cards(CALIANA), engine=engine)
    assert plan.outcome == Outcome(0, 3)
