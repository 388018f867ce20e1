"""The table tab: the best plan, the odds, and "Let me try"."""

from playwright.sync_api import expect

from odd_solver.placement.solving import solve
from odd_solver.service.dispatch import call
from odd_solver.tabletop.display.text import format_number

BANDIT = "card=bandit&roll=S5+S5+A4+A3+M1&mode=try"


def format_verdict(title, plan):
    return f"{title} {format_number(plan.damage)} damage {format_number(plan.time)} time"


def test_a_roll_gives_the_plan_its_reasons_and_the_trade_offs(user):
    user.open("skills=crushing-blow")
    user.tap_in("S5 S3 S2 S1 A4 A2 M4")
    user.choose("Card", "Goblin")
    user.role("radio", "2").check()
    user.sees_verdict("Best plan 0 damage 1 time")
    expect(user.page.locator(".verdict")).to_be_in_viewport(ratio=1)
    expect(user.page.locator("#spoken")).to_have_text("Best plan: 0 damage, 1 time.")
    user.sees("Use Crushing Blow")
    expect(user.box(0).get_by_role("img", name="strength 6")).to_be_visible()
    expect(user.box(2)).to_contain_text("open")
    user.sees("Covering it would mean +1 damage. To cover it as well, you would need A4 in place of A2.")
    user.check_layout()

    user.press("2 damage 0 time")
    user.sees_verdict("Another trade-off 2 damage 0 time")
    expect(user.box(2)).to_contain_text("covered")
    assert b"2 damage, 0 time" in user.download("Save as a picture")


def test_the_party_is_remembered_between_rolls_and_visits(user):
    user.open()
    user.press("Party")
    user.choose("Hero", "Mage")
    user.choose("Dungeon", "Yeti's Cavern")
    user.role("radio", "2").check()
    user.role("checkbox", "Cleave").check()
    user.role("checkbox", "Heroism").check()
    user.press("Potion tokens: more")
    user.check_layout()
    user.press("Done")
    user.choose("Card", "Bandit")
    user.tap_in("S5 A4")
    party = {"hero": "mage", "skills": ["cleave"], "potions": ["heroism"], "tokens": 1, "dungeon": "yetis-cavern"}
    user.sees_verdict(format_verdict("Best plan", solve("S5 A4", "bandit", floor=2, **party)))

    user.press("Next encounter")
    user.sees("Tap each die")
    user.sees("Mage · Cleave · 1 potion · Yeti's Cavern, floor 2")
    user.open("card=ogre&hero=rogue")
    user.sees("Rogue")
    user.open()
    user.sees("Mage · Cleave · 1 potion · Yeti's Cavern, floor 2")


def test_a_skill_that_rolls_asks_for_the_result_and_goes_on(user):
    plan = solve("S5 S3 S2 A1 A4", "ogre", skills=["backstab"])
    user.open("card=ogre&roll=S5+S3+S2+A1+A4&skills=backstab")
    user.sees_verdict(format_verdict("Best plan, on average", plan))
    expect(user.role("button", "Go on")).to_be_disabled()
    user.tell("S6 S4")
    user.sees_verdict(format_verdict("Best plan", plan.after("S6 S4")))
    user.page.reload()
    user.sees_verdict(format_verdict("Best plan", plan.after("S6 S4")))
    user.press("Change the roll")
    user.sees("How did they land?")


def test_two_heroes_against_a_boss(phone):
    phone.open("boss=dragon&hero=warrior&partner=archer&life=2")
    phone.press("Damage on the boss: more")
    phone.tap_in("S6 S6")
    phone.role("radio", "Partner").check()
    phone.tap_in("pS6 pA6")
    partner = {"hero": "archer", "roll": "S6 A6"}
    plan = solve("S6 S6", boss="dragon", boss_damage=1, hero="warrior", partner=partner, life=2)
    expect(phone.page.locator(".verdict")).to_contain_text(f"{plan.damage} damage {plan.hits} hit")
    phone.sees("This damage is fatal")


def test_the_odds_of_each_option_come_before_the_roll(user):
    request = {"op": "odds.choices", "card": "arrow-wall", "hero": "warrior", "hand": "4S 3A 1M"}
    best, other = call(request)["choices"]
    user.open("card=arrow-wall&hero=warrior")
    user.press("Odds before the roll")
    user.press("agility dice: more")
    for choice, shown in zip((best, other), map(user.page.locator(".choice").nth, (0, 1)), strict=True):
        expect(shown).to_contain_text(choice["label"])
        expect(shown).to_contain_text(f"{format_number(choice['damage'])} damage {format_number(choice['time'])} time")
    user.sees("Exact, over every roll")
    user.check_layout()
    user.page.locator(".choice", has_text="Rush Through").get_by_role("button").click()
    expect(user.role("radio", "Rush Through")).to_be_checked()
    user.sees("Tap in your roll")


def test_a_player_is_graded_and_led_by_hints_to_the_best_plan(user):
    user.expect_refusals()
    user.open(BANDIT)
    user.place("M1", 1)
    user.is_told("takes agility and H dice, not M1.")
    user.role("button", "magic 1", pressed=True).click()
    user.place("A4", 1)
    user.press("Grade me")
    expect(user.role("region", "Grade")).to_contain_text("There is a better plan")

    hint = user.role("note", "Hint")
    user.press("Hint")
    expect(hint).to_have_text("There is a better plan. You must take something back to reach it.")
    user.press("First move")
    expect(hint).to_contain_text("Take back 1 step. Place")
    user.press("Whole plan")
    expect(hint.get_by_role("listitem")).to_have_count(5)
    user.check_layout()

    user.press("Undo")
    for dice, box in (("A3", 1), ("A4", 2), ("S5", 3), ("S5", 4)):
        user.place(dice, box)
    user.sees_verdict("If you stop here 2 damage 0 time")
    user.press("Grade me")
    expect(user.role("region", "Grade")).to_contain_text("Perfect")


def test_a_player_can_trade_and_use_a_skill_that_rolls(phone):
    phone.open(f"{BANDIT}&skills=backstab")
    phone.select("A3")
    phone.press("Use Backstab")
    phone.tell("S4 S6")
    phone.select("S4 S5 S6")
    phone.press("Trade")
    phone.place("H4", 2)
    expect(phone.box(2)).to_contain_text("covered")
    phone.press("Grade me")
    phone.sees("leaves luck aside")
