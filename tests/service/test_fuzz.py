"""No request, however odd, ends in `internal`."""

from copy import deepcopy

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from odd_solver.service.dispatch import find_operation
from odd_solver.tabletop.names import escape_controls
from tests.support.requests import BACKSTAB, GOBLIN, ask, place, slots

THROW = [{"do": "use", "name": "backstab", "pay": ["A1"], "roll": "S S"}, {"do": "rolled", "dice": ["S2", "S6"]}]
OWN = {
    "skill": [
        {"name": "Zap", "cost": {"magic": 2}, "effects": [{"do": "raise", "count": 2}, {"do": "gain", "dice": "H2"}]}
    ],
    "card": [{"name": "Imp", "boxes": [{"color": "any", "value": 3, "damage": 1}], "traits": {"trade_size": 3}}],
}
POSITIONS = [
    GOBLIN | {"hero": "archer", "life": 2, "placed": [{"box": 0, "dice": "S4"}], "prevented": {"time": 1}},
    BACKSTAB | {"played": THROW, "dungeon": "hydras-reef", "floor": 2, "rules": {"grey_takes_any": False}},
    BACKSTAB | {"played": THROW[:1], "potions": ["clarity"], "tokens": 1},
    {"roll": "S5 S3 M4", "boss": "lich", "boss_damage": 1, "partner": {"roll": "A3 S4", "hero": "mage"}},
    {"roll": "S5 M4 M1", "card": "imp", "skills": ["zap"], "cards": OWN, "supply": {"H": 1}, "weights": {"time": 2}},
    {"pool": "S5 H2", "boxes": [{"color": "strength", "value": 6, "wide": True, "hits": 1}], "kind": "peril"},
]
EXTRAS = {
    "solve": {"top": 2, "why_open": True, "svg": True},
    "frontier": {"constraints": {"cover": [0]}},
    "check": {"steps": [place(0, "S5")], "svg": True},
    "hint": {"steps": [{"do": "discard", "give": ["S5"]}], "reveal": "all"},
    "steps": {"limit": 20, "svg": True},
}

WORDS = [
    "",
    "S5",
    "pS5",
    "H6:armor",
    "M6:spell",
    "goblin",
    "boulder",
    "valor",
    "mage",
    "mana",
    "any",
    "place",
    "\ud800",
]
numbers = st.integers(0, 7) | st.sampled_from([-1, 100, 1000, 2**31, 2**63, 10**40, 0.5, 1e300])
scalars = numbers | st.sampled_from([*WORDS, None, True, False]) | st.text(max_size=5)
junk = scalars | st.lists(scalars, max_size=3) | st.dictionaries(st.sampled_from(["do", "S", "roll", "box"]), scalars)


@st.composite
def mangled(draw, op, seeds):
    """A good request with a few values removed, added or replaced, often by one of the same type."""
    request = deepcopy(draw(st.sampled_from(seeds)))
    fields = find_operation(op).request_type.__struct_fields__
    for _ in range(draw(st.integers(0, 2))):
        holder, key = draw(st.sampled_from([*slots(request), *((request, name) for name in fields)]))
        old = holder.get(key) if isinstance(holder, dict) else holder[key]
        if old is not None and draw(st.integers(0, 4)) == 0:
            del holder[key]
        else:
            holder[key] = draw({int: numbers, str: st.sampled_from(WORDS)}.get(type(old), scalars) | junk)
    return request | {"time_limit": 0.05} if "time_limit" in fields else request


SEEDS = {op: [position | extra for position in POSITIONS] for op, extra in EXTRAS.items()}
SEEDS |= {"cards": [{"name": "zap", "cards": OWN}, {"kind": "cards", "cards": OWN}], "schema": [{"of": "hello"}]}


@pytest.mark.parametrize("op", SEEDS)
@settings(max_examples=150)
@given(data=st.data())
def test_a_mangled_request_is_answered_or_refused(op, data):
    error = ask(op, data.draw(mangled(op, SEEDS[op]))).get("error", {})
    assert error.get("code") != "internal"
    assert escape_controls(error.get("message", "")) == error.get("message", "")
