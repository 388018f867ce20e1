"""The table tab: what it carries from one encounter to the next, and what it says before and after a roll."""

import json
import re

from playwright.sync_api import expect

from odd_solver.game.campaign import new_sheet
from odd_solver.game.campaign.files import sheet_from_data, sheet_to_data
from odd_solver.placement.solving import solve

WARRIOR = {"hero": "warrior", "dungeon": "dragons-cave"}
ROLL = "S5 S3 S2 S1 A4 A2 M4"
BANDIT = "card=bandit&roll=S5+S5+A4+A3+M1&mode=try"


def format_verdict(plan):
    return f"Best plan {plan.damage} damage {plan.time} time"


def test_a_result_is_applied_with_one_tap_and_can_be_undone_after_a_reload(user):
    user.open()
    user.go_on("Set up a game")
    user.go_on("Start")
    user.go_on("Explore")
    user.sees_counters("6/6 health 1 potion 31 in deck")
    user.face("Goblin")
    expect(user.role("group", "Way in")).to_contain_text(re.compile(r"Fight.*% to win.*Flee.*%"))
    user.tap_in(ROLL)
    plan = solve(ROLL, "goblin", **WARRIOR, health=6)
    user.sees_verdict(format_verdict(plan))
    user.go_on("Apply")
    user.sees_counters(f"{6 - plan.damage}/6 health 1 potion {31 - plan.time} in deck")
    expect(user.role("region", "Loot")).to_contain_text("to win, best")
    user.press("Other copy")
    user.press(re.compile("^Dodge"))
    user.sees("You take the skill Dodge. The new turn discards 2 cards.")
    assert user.stored("table")["value"]["doc"]["table"]["skills"] == ["dodge"]

    user.page.reload()
    for _ in range(3):
        user.press("Undo")
    user.sees_verdict(format_verdict(plan))
    user.sees_counters("6/6 health 1 potion 31 in deck")


def test_a_plan_has_its_reasons_and_other_plans_in_a_players_words(user):
    user.open()
    user.role("link", "See an example").click()
    user.sees_verdict("Best plan 0 damage 1 time")
    expect(user.page.locator("#spoken")).to_contain_text("Use Crushing Blow: pay yellow 1, gain yellow 6")
    expect(user.box("the wide yellow 8")).to_have_accessible_name(re.compile("covered, yellow 6"))
    user.press("Why, and other plans")
    user.sees("The pink 4 with 1 time: covering it would mean +1 damage")
    user.press("2 damage 0 time")
    user.sees_verdict("Another plan 2 damage 0 time")
    user.go_on("Apply")
    user.sees("Goblin: 2 damage, 0 time.")
    assert user.stored("table") is None


def test_dice_that_are_not_rolled_are_left_out_and_the_page_says_which_to_roll(user):
    user.open("card=locked-door&option=1&hero=mage&roll=S2+A1+A2+M6+M6+M5+M5")
    user.sees_verdict(format_verdict(solve("S2", "locked-door", option=1, hero="mage")))
    user.sees("Not rolled here")
    user.sees("You roll 1 yellow.")
    user.press("Change the roll")
    user.press("Clear the dice")
    user.sees("Roll 1 yellow")
    expect(user.role("toolbar").get_by_role("button", name="blue 6")).to_be_disabled()


def test_a_choice_from_the_odds_keeps_its_feat_and_its_costs(user):
    user.open("card=boulder&hero=aquamancer&stored=6&mode=odds")
    choice = user.role("list", "Choices").locator("> li").first
    expect(choice).to_contain_text("Tsunami")
    choice.get_by_role("button", name="Take this and roll").click()
    expect(user.page.locator(".hand")).to_contain_text("black")
    blanks = user.page.locator(".blanks .die").evaluate_all("(dice) => dice.map((die) => die.classList[1])")
    user.tap_in(" ".join({"black": "H4", "blue": "M3", "pink": "A3"}[color] for color in reversed(blanks)))
    expect(user.role("list", "Boxes")).to_be_visible()
    expect(user.main).to_contain_text(re.compile("Apply|Roll"))


def test_a_gambles_penalty_flames_and_the_cards_rule_stay_beside_the_plan(user):
    user.open("card=fire-elemental&hero=rogue")
    user.role("group", "Daring Gamble").get_by_role("button").nth(1).click()
    user.sees("Roll 1 yellow, 4 pink, 2 blue, 1 black")
    user.tap_in("H1 S6 A6 A6 A5 A5 M6 M6")
    expect(user.main).to_contain_text("Apply")
    user.sees("Flames costs 1 damage. The 1 costs 1 damage and 3 time.")
    user.sees("1 damage is taken before the roll.")
    user.sees_counters("3/5 health")


def test_the_boss_keeps_its_damage_and_its_death_is_announced(user):
    user.open_table(hero="warrior", dice="4S 1A 1M", health=30, boss="minotaur", boss_damage=4)
    user.tap_in("S6 S5 S5 S5 A5 M5")
    user.sees_verdict(re.compile("4 hits"))
    user.go_on("Apply")
    user.sees_counters("8/10 on boss")
    expect(user.box("the wide yellow 32")).to_be_visible()
    user.tap_in("S6 S5 S5 S5 A5 M5")
    user.sees("This kills the boss and wins the game!")
    user.go_on("Apply")
    user.sees("The Minotaur is defeated.")


def test_a_skills_roll_outlasts_a_change_of_health_and_a_potion_needs_a_token(user):
    plan = solve("S5 S3 S2 A1 A4", "ogre", skills=["backstab"]).after("S6 S4")
    user.open("card=ogre&roll=S5+S3+S2+A1+A4&skills=backstab&potions=heroism&life=9")
    user.sees("You have no potion token")
    expect(user.main).to_contain_text("Roll 2 yellow")
    user.tap_in("S6 S4")
    user.sees_verdict(format_verdict(plan))
    user.press("Counters")
    user.press("Health: less")
    user.press("Done")
    user.sees_counters("8/9 health")
    user.page.reload()
    user.sees("After you rolled")
    user.sees_verdict(format_verdict(plan))


def test_the_keypad_follows_two_heroes_and_the_witch_keeps_her_partner(user):
    user.open_table(hero="witch", partner={"hero": "archer"})
    user.face("Bandit")
    user.sees("Roll 2 yellow, 3 pink, 2 blue")
    user.tap_in("S1 A1 M1 pS1")
    user.tick("radio", "Witch")
    user.tick("radio", "Archer")
    user.press("Clear the dice")
    expect(user.role("radio", "Witch")).to_be_checked()
    user.press("Party")
    user.choose("Partner", "None")
    user.is_told("The Witch cannot play alone")
    expect(user.role("combobox", "Partner")).to_have_value("archer")
    expect(user.role("combobox", "Hero")).to_have_value("witch")


def test_the_stairs_and_healing_are_told(user):
    user.open_table(**WARRIOR, health=1, tokens=1, deck=0, stairs=2, at="stairs")
    user.sees_counters("2 on stairs")
    user.press("Stay")
    user.sees(re.compile("The stairs deal 1 damage.*Healing gives the Warrior 3 health, for a token."))
    user.sees_counters("3/6 health 0 potions 1 on stairs")


def test_a_sentence_is_read_or_can_be_mended(user):
    user.expect_refusals()
    user.open()
    user.say("warrior, goblim with 2 doors: 5 3 2 1 yellow, 4 2 pink, 4 blue; cleave; 3 health")
    user.is_told("goblin")
    user.role("textbox").fill(user.role("textbox").input_value().replace("goblim", "goblin"))
    user.press("Read it")
    user.sees_verdict(format_verdict(solve(ROLL, "goblin", hero="warrior", skills=["cleave"], open_doors=2, health=3)))
    user.sees_counters("3/6 health")


def test_a_campaign_sheet_brings_its_talents_and_takes_the_games_marks(user):
    sheet = sheet_to_data(new_sheet("warrior", marked={"durability": 10}))
    user.open_table(**WARRIOR, boss="dragon", boss_damage=5, level=2)
    user.press("Menu")
    user.press("Campaign sheets")
    user.upload("Open a sheet", "warrior.json", json.dumps(sheet).encode())
    user.press("Bring the Basic talents")
    user.sees_counters("/7 health")
    user.say("20 health, S6 S6 S6 S6 A6 A6 M6")
    user.go_on("Apply")
    user.press("Record it on the Warrior's sheet")
    user.press("Place the Warrior's marks")
    user.press("Mark Prepared")
    user.sees("6 marks to place")
    kept = sheet_from_data(json.loads(user.download("Download the sheet")))
    assert (kept.games[0].marks, sum(kept.unplaced)) == (7, 6)


def test_a_player_is_graded_and_led_by_hints_to_the_best_plan(user):
    user.expect_refusals()
    user.open(BANDIT)
    user.place("M1", "the pink 3")
    user.is_told("takes agility and H dice")
    user.role("button", "blue 1", pressed=True).click()
    user.place("A4", "the pink 3")
    user.sees("Your steps (1)")
    user.press("Grade me")
    expect(user.role("region", "Grade")).to_contain_text("There is a better plan")
    hint = user.role("note", "Hint")
    user.press("Hint", exact=True)
    expect(hint).to_have_text("There is a better plan. You must take something back to reach it.")
    user.press("First move")
    user.press("Whole plan")
    expect(hint.get_by_role("listitem")).to_have_count(5)
    user.press("Best plan")
    user.sees_verdict("Best plan 2 damage 0 time")


def test_a_player_can_trade_and_use_a_skill_that_rolls(user):
    user.open(f"{BANDIT}&skills=backstab")
    user.select("A3")
    user.press("Use Backstab")
    user.tap_in("S4 S6")
    user.select("S4 S5 S6")
    user.press("Trade")
    user.place("H4", "the pink 4")
    expect(user.box("the pink 4")).to_have_accessible_name(re.compile("covered"))
    user.press("Grade me")
    user.sees("leaves luck aside")
