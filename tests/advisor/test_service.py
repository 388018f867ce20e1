"""The `game.*` operations."""

from copy import deepcopy
from functools import cache

from hypothesis import given, settings
from hypothesis import strategies as st

from tests.support.requests import ask, slots
from tests.support.tables import OWN_CARDS

QUICK = {"samples": 2, "nodes": 500}
PARTY = [{"hero": "dragoon", "skills": ["haste"], "items": ["ogre"]}, "archer"]


@cache
def turns():
    """The replies of a game that is played through the operations alone, by the advice."""
    replies = [ask("game.new", heroes=PARTY, level=2, floor=3, tokens=6, potions=["clarity"], seed=0, cards=OWN_CARDS)]
    while replies[-1]["to_move"] != "over":
        state = replies[-1]["state"]
        action = ask("game.advise", QUICK, state=state, top=1)["advice"][0]["action"]
        replies.append(ask("game.apply", state=state, action=action, seed=len(replies)))
    return replies


def saved(replies):
    log = [choice["action"] for reply in replies for choice in reply["played"]]
    return ask("game.save", start=replies[0]["start"], log=log)["save"]


def test_a_frontend_plays_saves_and_loads_with_no_rules_of_its_own():
    views = [ask("game.view", state=reply["state"]) for reply in turns()]
    assert views[-1]["view"]["prompt"].endswith(("You win.", "You lose."))
    assert all(view["svg"].startswith("<svg") for view in views if view["view"]["phase"] == "dice")
    assert all(view["svg"] is None for view in views if view["view"]["phase"] == "turn")
    assert ask("game.load", save=saved(turns()))["state"] == turns()[-1]["state"]


def test_the_view_spells_out_the_table():
    state = ask("game.new", heroes=PARTY, deck=0, stairs=2, closed=1, doors=["goblin-2"], xp=["bandit"])["state"]
    view = ask("game.view", state=state)["view"]
    dragoon, door = view["heroes"][0], view["doors"][0]
    assert (dragoon["health"], dragoon["strength"], dragoon["skills"][0]["name"]) == (5, 4, "Haste")
    assert (view["stairs"], view["closed"], view["xp"], view["xp_needed"]) == (2, 1, 3, 6)
    assert [loot["name"] for loot in door["loot"]] == ["Item", "Dodge"] and door["lines"][4] == "Box 4  S5: 2 damage"


def test_a_review_of_a_save():
    graded = ask("game.review", QUICK, save=saved(turns()[:8]))
    assert graded["complete"] and graded["decisions"] and graded["chances"] and graded["loss"] == 0


def test_an_illegal_action_names_its_rule():
    error = ask("game.apply", state=turns()[0]["state"], action={"do": "descend"})["error"]
    assert error["code"] == "illegal_step" and "R129" in error["message"]


WORDS = ["S5", "pA1", "H6:armor", "H", "ogre-1", "wraith-2", "imp-1", "mage", "cellar", "haste", "\ud800", ""]
STAGES = "draw begin turn door opened drain prepare roll feat keep dice store strike loot level end stairs won lost"
scalars = st.integers(0, 7) | st.sampled_from([*WORDS, *STAGES.split(), None, True, -1, 100, 500, 2**63])
junk = scalars | st.lists(scalars, max_size=3)
FIELDS = "stage due blows boss_damage stairs tokens room card option feats gamble thrown selected hits rolling stored"


@settings(max_examples=300)
@given(st.data())
def test_no_mangled_request_ends_in_a_bug(data):
    number = data.draw(st.integers(0, len(turns()) - 2))
    state = {name: value for name, value in turns()[number]["state"].items() if name != "cards"}
    request = deepcopy({"state": state, "action": turns()[number + 1]["played"][0]["action"]})
    for _ in range(data.draw(st.integers(1, 2))):
        container, key = data.draw(st.sampled_from(list(slots(request))))
        key = data.draw(st.sampled_from([key, key, *FIELDS.split()])) if isinstance(container, dict) else key
        container[key] = data.draw(
            junk | st.sampled_from([reply["state"].get("room") for reply in turns()]).map(deepcopy)
        )
    if isinstance(request["state"], dict):
        request["state"]["cards"] = OWN_CARDS
    for op, fields in (("apply", {"action": request["action"], "seed": 1}), ("view", {}), ("advise", QUICK)):
        assert ask(f"game.{op}", fields, state=request["state"]).get("error", {}).get("code") != "internal"
