"""The manual keeps up with the rules."""

import re
from pathlib import Path
from typing import get_args

from odd_solver.rules import boxes, cards, effects
from odd_solver.rules.card_file import Cards
from odd_solver.rules.rulings import Rules
from odd_solver.rules.talents import Talent
from odd_solver.rules.traits import Traits

ROOT = Path(__file__).parents[2]
RULINGS = (ROOT / "docs/reference/rulings.md").read_text(encoding="utf-8")
CARDS = (ROOT / "docs/guide/own-cards.md").read_text(encoding="utf-8")


def test_every_ruling_that_the_code_cites_is_stated():
    sources = (path.read_text(encoding="utf-8") for path in (ROOT / "odd_solver").rglob("*.py"))
    cited = {number for text in sources for number in re.findall(r"\bR\d+\b", text)}
    assert "R18" in cited
    assert cited - set(re.findall(r"^\| (R\d+)", RULINGS, re.MULTILINE)) == set()


def test_every_open_ruling_is_listed_with_its_default():
    listed = dict(re.findall(r"^\| R\d+ \| `(\w+)` \| (True|False)", RULINGS, re.MULTILINE))
    assert listed == {name: str(getattr(Rules(), name)) for name in Rules.__struct_fields__}


def test_every_field_of_a_card_file_is_described():
    printed = (cards.Card, cards.Copy, cards.Option, cards.Dungeon, cards.Floor, cards.Boss, boxes.PrintedBox, Traits)
    heroic = (
        cards.Hero,
        cards.Side,
        cards.Stats,
        cards.Guard,
        cards.Feat,
        cards.Gamble,
        cards.Storage,
        cards.ExplorationSkill,
    )
    shapes = (*printed, *heroic, Cards, Talent, effects.Skill, effects.OneOf, *get_args(effects.Effect))
    fields = {name for shape in shapes for name in shape.__struct_fields__}
    assert fields - set(re.findall(r"`(\w+)", CARDS)) == set()
