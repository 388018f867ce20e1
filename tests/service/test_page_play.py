"""`page.play` and `page.advise`, as the page calls them."""

import json
from random import Random

import pytest

from odd_solver import position, solve
from odd_solver.game import GAME, Match, new_game
from odd_solver.game import actions as do
from odd_solver.service.dispatch import answer
from odd_solver.tabletop.saves import from_data, to_data

WARRIOR = {"hero": "warrior", "dungeon": "dragons-cave"}
SHOWN = ("now", "position", "played", "phase", "choices", "forks", "taken")
PARTIES = [["archer"], ["dragoon"], ["aquamancer"], ["witch", "warrior"], ["paladin", "rogue"]]


def ask(op, **fields):
    reply = json.loads(json.dumps(answer({"op": op, **fields})))
    assert "error" not in reply, (reply["error"], fields.get("table"), fields.get("draft"))
    return reply


def play(table, roll="", **draft):
    return ask("page.play", table=table, draft={"roll": roll.split(), **draft})


def apply_best_plan(table, roll, **draft):
    rolled = play(table, roll, **draft)
    plan = ask("solve", **rolled["position"])
    resolve = {"do": "resolve", "steps": plan["steps"], "guard": plan["guard"] is not None}
    return plan, play(table, roll, **draft | {"actions": [*rolled["taken"], resolve]})


def make_save(heroes, seed=None, **fields):
    return to_data(GAME, Match.begin(new_game(heroes, **fields), seed))


@pytest.mark.parametrize(
    ("card", "floor", "rules"),
    [
        ("glooping-ooze", 1, "Each 1 rolled costs 1 time."),
        ("ogre", 2, "{floor}"),
        ("glooping-ooze", 2, "Each 1 rolled costs 1 time. With the dungeon's rules: {floor}"),
    ],
)
def test_a_floors_rule_is_not_shown_as_part_of_a_cards_ability(card, floor, rules):
    room = play({"hero": "mage", "dungeon": "lichs-tomb", "floor": floor}, card=card)["room"]
    assert room["rules"] == rules.format(floor="Each die rolled that shows 2 is discarded.")


def test_a_result_and_the_next_turn_are_carried_over():
    table = WARRIOR | {"health": 5, "deck": 10, "tokens": 1}
    plan, after = apply_best_plan(table, "S5 S3 S2 S1 A4 A2 M4", card="goblin")
    assert plan["damage"] > 0
    assert after["draft"] == {}
    assert (after["table"]["health"], after["table"]["deck"]) == (5 - plan["damage"], 10 - plan["time"])
    assert [choice["label"] for choice in after["choices"]][:3] == ["+1 strength", "Shimmerblast", "2 XP"]

    looted = play(after["table"], actions=after["choices"][0]["actions"])["table"]
    assert (looted["dice"], looted["deck"]) == ("5S 2A 1M", after["table"]["deck"] - 2)
    skipped = play(after["table"], card="ogre")["now"]
    assert (skipped["dice"], skipped["deck"]) == ("4S 2A 1M", looted["deck"])


def test_loot_does_not_offer_to_swap_an_item_for_its_like():
    choices = play({"hero": "warrior", "items": ["goblin-2"], "at": "loot", "beaten": "goblin-1"})["choices"]
    assert [choice["action"]["kind"] for choice in choices] == ["skill", "xp"]


def test_a_table_needs_no_field():
    plan, after = apply_best_plan({}, "S5 S3 A4", card="goblin")
    assert plan["cost"] == solve("S5 S3 A4", "goblin").cost
    assert after["table"] == {}


def test_a_peril_rolls_only_its_own_dice():
    table = {"hero": "mage", "at": "roll"}
    assert play(table, card="locked-door", option=1)["hand"] == ["S"]
    rolled = play(table, "S2 A1 A2 M6 M6 M5 M5", card="locked-door", option=1)
    assert (rolled["position"]["roll"], rolled["left_out"]) == ("S2", ["A1", "A2", "M6", "M6", "M5", "M5"])


def test_the_dice_choose_the_option_and_what_it_costs_is_told():
    assert play({"hero": "mage"}, card="arrow-wall")["forks"][0]["taken"] is None
    reply = play({"hero": "mage", "deck": 9}, "M3", card="arrow-wall")
    assert (reply["hand"], reply["due"]) == (["M"] * 4, ["Magic Shield takes 1 time."])
    assert reply["now"]["deck"] == 9
    assert play({"hero": "mage", "deck": 9}, "M3 M3 M3 M1", card="arrow-wall")["position"]["deck"] == 8


def test_a_feat_adds_its_dice_and_its_penalty():
    reply = play({"hero": "aquamancer", "stored": 6}, card="goblin", actions=[{"do": "feat", "stored": ["H", "H"]}])
    assert sorted(reply["hand"]) == sorted("HHSAAMMMM")
    reply = play({"hero": "rogue"}, "H1", card="goblin", actions=[{"do": "feat", "gamble": 0}])
    assert (reply["due"], reply["now"]["health"]) == (["The 1 costs 1 damage and 3 time."], 4)


def test_a_gamble_keeps_its_best_die_and_is_rolled_apart_from_other_black_dice():
    gamble = {"actions": [{"do": "feat", "gamble": 0}]}
    assert play({"hero": "rogue", "level": 2}, card="goblin", **gamble)["hand"] == ["H"]
    assert play({"hero": "archer"}, "H2 H3", card="goblin", **gamble)["taken"][-1] == {"do": "keep", "dice": ["H3"]}
    assert play({"hero": "archer"}, "H2 H3", card="phantom", **gamble)["taken"][-1] == {"do": "keep", "dice": ["H2"]}


@pytest.mark.parametrize("table", [{}, {"health": 9}, {"dice": "5S 2A"}, {"hero": "warrior", "items": ["ogre-1"]}])
def test_drain_asks_nothing_where_there_is_no_choice(table):
    reply = play(table, "S5 S3 S2 S1 A4 A2 M4", card="wraith")
    assert (reply["phase"], reply["now"].get("items")) == ("dice", None)


def test_a_party_with_no_dice_for_a_peril_goes_straight_to_the_result():
    reply = play({"hero": "paladin", "partner": {"hero": "dragoon"}}, card="bear-traps", option=0)
    assert (reply["phase"], reply["hand"]) == ("dice", [])


def test_flames_and_the_stairs_are_told_and_healing_is_taken_when_needed():
    assert play({"hero": "mage"}, card="fire-elemental")["due"] == ["Flames costs 1 damage."]
    assert play({"hero": "mage", "health": 1}, card="fire-elemental")["due"][-1] == "That is fatal."
    table = {"hero": "mage", "health": 1, "tokens": 1, "deck": 0, "stairs": 2, "at": "stairs"}
    reply = play(table, actions=[{"do": "stay"}])
    assert reply["events"] == ["The stairs deal 1 damage.", "Healing gives the Mage 3 health, for a token."]


def test_a_card_met_with_no_closed_door_follows_exploring():
    start = play(WARRIOR | {"at": "new"})["table"]
    assert (start["deck"], start["closed"]) == (44 - 5 - 2, 0)
    now = play(start, card="ogre")["now"]
    assert (now["deck"], now["closed"]) == (start["deck"] - 4 - 2, 3)
    assert play(start | {"at": "door"}, card="ogre")["now"]["deck"] == start["deck"]


def test_the_boss_keeps_its_damage_until_it_dies():
    table = {"hero": "warrior", "boss": "minotaur", "boss_damage": 3, "health": 20, "dice": "5S 1A 1M"}
    plan, after = apply_best_plan(table, "S6 S6 S5 S5 S6 A5 M5")
    assert after["table"]["boss_damage"] == 3 + plan["hits"] > 3
    assert after["room"]["boxes"][0]["value"] == 4 * after["table"]["boss_damage"]
    assert apply_best_plan(after["table"] | {"boss_damage": 9}, "S6 S6 S5 S5 S6 A5 M5")[1]["end"]["won"]


@pytest.mark.parametrize("life", range(1, 8))
def test_life_is_shared_out_so_that_the_same_damage_is_fatal(life):
    now = play({"hero": "warrior", "partner": {"hero": "mage"}, "life": life})["now"]
    healths = sorted([now["health"], now["partner"]["health"]])
    assert 2 * healths[0] - (healths[0] == healths[1]) == life


def test_a_sentence_is_laid_over_the_table():
    table = WARRIOR | {"skills": ["dodge"], "tokens": 2}
    reply = ask("page.play", table=table, sentence="goblin with 2 doors, S5 S3 S2 S1 A4 A2 M4, cleave, 3 health")
    stated = {"roll": "S5 S3 S2 S1 A4 A2 M4", "skills": ["cleave", "dodge"], "health": 3, "open_doors": 2, "tokens": 2}
    assert reply["position"].items() >= stated.items()
    again = ask("page.play", table=reply["table"], draft=reply["draft"])
    assert again["position"] == reply["position"]
    other = ask("page.play", table=table, sentence="mage vs the lich with 3 damage")["table"]
    assert (other["hero"], other["boss"], other["boss_damage"], "skills" in other) == ("mage", "lich", 3, False)


def enter_next_move(reply, sitting, rng):
    """The draft after one tap of a player who chooses at random, but takes the best plan for her dice."""
    draft, taken = sitting["draft"], reply["taken"]
    faces = lambda dice: [f"{each}{rng.randint(1, 6)}" for each in dice]  # noqa: E731
    if reply["rolling"]:
        return draft | {"actions": [*taken, {"do": "rolled", "dice": faces(reply["rolling"])}]}
    if reply["position"]:
        plan = ask("solve", **reply["position"], played=reply["played"], nodes=20_000)
        return draft | {"actions": [*taken, {"do": "resolve", "steps": plan["steps"]}]}
    is_dealt = sitting.get("save", {}).get("seed") is not None
    if reply["forks"] and (reply["forks"][-1]["taken"] is None or (not draft.get("roll") and rng.random() < 0.5)):
        return draft | {"actions": rng.choice(reply["forks"][-1]["choices"])["actions"]}
    if reply["hand"] or reply["forks"]:
        if is_dealt or "That is fatal." in reply["due"]:
            return draft | {"ready": True}
        return draft | {"roll": draft.get("roll", []) + faces(reply["hand"][len(draft.get("roll", [])) :])}
    if reply["phase"] == "draw":
        return {"actions": [{"do": "reveal", "card": rng.choice(reply["unseen"])["id"]}]}
    choice = rng.choice(reply["choices"])
    if choice["action"]["do"] in ("enter", "sneak"):
        return {"card": choice["action"]["card"]}
    if choice["action"]["do"] == "open" and not is_dealt:
        return {"card": rng.choice(reply["unseen"])["id"]}
    return draft | {"actions": choice["actions"]}


@pytest.mark.parametrize("source", ["table", "real", "dealt"])
@pytest.mark.parametrize("heroes", PARTIES, ids="+".join)
def test_a_game_is_played_to_its_end(source, heroes):
    rng = Random(f"{source}{heroes}")
    dungeon = rng.choice(["dragons-cave", "yetis-cavern", "hydras-reef", "lichs-tomb", "minotaurs-maze"])
    partner = {"partner": {"hero": heroes[1]}} if heroes[1:] else {}
    table = {"hero": heroes[0], **partner, "dungeon": dungeon, "tier": "standard", "at": "new"}
    save = make_save(heroes, 5 if source == "dealt" else None, dungeon=dungeon, tier="standard")
    key = "table" if source == "table" else "save"
    sitting = {key: table if source == "table" else save, "draft": {}}
    for _ in range(600):
        reply = ask("page.play", **sitting)
        sitting = {key: reply[key], "draft": reply["draft"]}
        if rng.random() < 0.3:
            again = ask("page.play", **sitting)
            assert [again[name] for name in SHOWN] == [reply[name] for name in SHOWN]
        if reply["position"] and key == "save":
            state = from_data(GAME, ask("page.play", **sitting, whole=True)["save"]).state
            stated = position(**reply["position"], played=reply["played"])
            assert (stated.progress, stated.scene.supply) == (state.position.progress, state.position.scene.supply)
        if reply["end"]:
            return
        sitting["draft"] = enter_next_move(reply, sitting, rng)
    raise AssertionError("the game does not end")


def test_a_save_says_who_deals_and_can_switch():
    dealt = make_save("mage", seed=3)
    (discard, *_) = from_data(GAME, dealt).state.discards
    real = ask("page.play", save=dealt, real=True, draft={"actions": [{"do": "explore"}]})["save"]
    assert (real["seed"], from_data(GAME, real).state.discards) == (None, ())
    assert ask("page.play", save=real, seed=7)["save"]["seed"] == 7
    explored = ask("page.play", save=dealt, draft={"actions": [{"do": "explore"}]})["save"] | {"seed": None}
    assert ask("page.play", save=explored, draft={"card": discard})["room"]["copy"]["id"] == discard


def test_undo_keeps_all_dice_but_the_last_and_a_copy_can_be_corrected():
    roll = ["S6", "S6", "S5", "S5", "A4", "A4", "M1"]
    start = make_save("warrior", deck=20, closed=1)
    rolled = ask("page.play", save=start, draft={"card": "goblin", "roll": roll}, whole=True)["save"]
    undone = ask("page.play", save=rolled, undo=True)
    assert undone["draft"] == {"roll": roll[:-1]}
    assert ask("page.play", save=undone["save"], draft=undone["draft"])["hand"] == list("SSSSAAM")

    swapped = ask("page.play", save=rolled, copy="goblin-2")["save"]
    assert do.Reveal("goblin-2") in from_data(GAME, swapped).log


def test_a_sheet_records_a_game_once_and_takes_its_marks():
    record = {"id": "a", "dungeon": "dragons-cave", "floors": 2, "level": 2}
    sheet = ask("page.sheet", hero="mage", record=record)["sheet"]
    reply = ask("page.sheet", sheet=sheet, record=record, mark="durability")
    assert reply["unplaced"] == 2
    assert [talent["id"] for talent in reply["talents"] if any(talent["marks"])] == ["durability"]
    assert reply["groups"] == [{"name": "Basic", "talents": []}]


def test_the_advisor_ranks_each_choice_on_the_screen():
    sitting = {"table": {"hero": "archer", "dungeon": "dragons-cave", "at": "door"}, "draft": {"card": "goblin"}}
    advice = ask("page.advise", **sitting, time_limit=0.5)
    forks = ask("page.play", **sitting)["forks"]
    for fork, ranked in zip(forks, advice["decisions"], strict=True):
        assert sorted(str(each["action"]) for each in ranked) == sorted(str(each["action"]) for each in fork["choices"])
    assert "assumes 15 cards" in advice["assumed"][-1]
    refused = answer({"op": "page.advise", "table": {}, "draft": {"card": "goblin"}})
    assert "needs the heroes and the dungeon" in refused["error"]["message"]
