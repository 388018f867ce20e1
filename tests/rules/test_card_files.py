"""A user's own cards."""

import json
import tomllib
from pathlib import Path

import pytest

from odd_solver import Outcome, load_cards, position, solve
from odd_solver.tabletop.errors import BadFile, TooLarge, UnknownName
from tests.support.engines import both_engines, box

MANA_FONT = Path(__file__).parents[2] / "examples" / "mana_font.toml"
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
