"""Links, the browser's Back button, the user's own cards, and a server that is slow or gone."""

import re
from xml.etree import ElementTree

from playwright.sync_api import expect

SCRIPT = "<script>alert(1)</script>"
CARDS = f"""
[[card]]
name = "{SCRIPT}"
boxes = [{{ color = "strength", value = 6, damage = 2 }}, {{ color = "magic", value = 2, time = 1 }}]

[[skill]]
name = "<img src=x onerror=alert(2)> Épée {"W" * 60}"
effects = [{{ do = "gain", dice = "S6" }}]
"""
GOBLIN = '[[card]]\nname = "Goblin"\nboxes = [{{ color = "magic", value = 6, damage = {} }}]'


def get_link(user):
    user.settle()
    user.press("Share")
    return user.role("textbox", "Link").input_value()


def test_a_link_never_changes_the_stored_table_until_it_is_kept(user):
    user.open_table(hero="mage", skills=["cleave"])
    stored = user.stored("table")
    user.open("card=bear-traps&hero=rogue&mode=odds")
    user.press("Done")
    user.press("Party")
    user.tick("checkbox", "Dodge")
    user.page.go_back()
    expect(user.role("dialog")).to_be_hidden()
    expect(user.page).to_have_url(re.compile("skills=dodge"))
    assert user.stored("table") == stored
    user.press("Make it my table")
    expect(user.page.locator(".banner")).to_be_hidden()
    assert user.stored("table")["value"]["doc"]["table"]["hero"] == "rogue"
    user.press("Undo")
    expect(user.role("button", "Party")).to_contain_text("Mage")


def test_back_closes_the_dialog_and_keeps_its_edits(user):
    user.open()
    user.press("Party")
    user.choose("Hero", "Paladin")
    user.page.go_back()
    expect(user.role("dialog")).to_be_hidden()
    expect(user.role("button", "Party")).to_contain_text("Paladin")
    user.page.reload()
    expect(user.role("button", "Party")).to_contain_text("Paladin")


def test_a_shared_link_holds_the_whole_table(user):
    partner = {"hero": "mage", "health": 2, "stored": 1, "talents": ["guile"]}
    user.open_table(hero="warrior", partner=partner, dungeon="lichs-tomb", xp=[3], deck=0, stairs=1, doors=["ogre-1"])
    user.face("Bandit")
    user.sees("Roll 3 yellow")
    user.tap_in("S6 S5 S1 A4 pA3 pM6 pM2 pM1")
    expect(user.page.locator(".verdict")).to_be_visible()
    link, shown = get_link(user), user.page.locator(".status, .verdict, .board").all_text_contents()
    user.page.evaluate("() => localStorage.clear()")
    user.page.goto(link)
    user.sees("This table comes from a link")
    expect(user.page.locator(".status, .verdict, .board")).to_have_text(shown)


def test_a_bad_address_is_explained(user):
    user.expect_refusals()
    for address, told in {
        "card=bandit&roll=S9&constructor=1&%zz": "“roll=S9”, “constructor=1”, “%zz=”",
        "card=bandit&roll=S5&played=[": "“played=[”",
        "card=bandit&roll=S5&played=[null,7]": "Expected",
        'card=bandit&roll=S5&mode=try&steps=[{"do":"place","box":99,"dice":["S5"]}]': "no box 99",
        "card=bandit&roll=" + "S1+" * 9: "the supply holds only 8",
        "card=bandit&boss=lich": "a card or a boss",
        "v=3&card=bandit": "a newer release",
        "card=gobblin": "did you mean 'goblin'?",
    }.items():
        user.open(address)
        user.is_told(told)
    user.press("Clear the table")
    user.sees("The best play of your dice")


def test_own_cards_load_as_people_save_them_and_their_names_stay_text(user):
    user.expect_refusals()
    user.open()
    user.press("Menu")
    user.upload("Load a card file", "broken.toml", b"[[card]\n")
    user.is_told("broken.toml cannot be loaded.")
    user.upload("Load a card file", "mine.toml", CARDS.replace("\n", "\r\n").encode("utf-16"))
    user.is_told("mine.toml is loaded.")
    user.press("Done")
    user.press("Party")
    user.tick("checkbox", "<img src=x onerror=alert(2)> Épée")
    user.press("Done")
    user.face(SCRIPT)
    user.tap_in("M1")
    user.page.reload()
    user.sees_verdict("Best plan 0 damage 1 time")
    user.sees("Use <img src=x onerror=alert(2)> Épée")
    expect(user.page.locator("main :is(script, img)")).to_have_count(0)
    user.press("Share")
    picture = ElementTree.fromstring(user.download("Save the plan as a picture"))
    assert SCRIPT in [node.text for node in picture.findall(".//{*}text")]
    assert picture.findall(".//{*}script") == []


def test_a_second_card_file_is_added_and_a_link_carries_its_own_cards(user):
    user.open("card=goblin&roll=M1")
    plain = get_link(user)
    user.open("tab=table")
    user.press("Menu")
    user.upload("Load a card file", "a.toml", (CARDS + GOBLIN.format(8)).encode())
    user.upload("Add a card file", "b.toml", GOBLIN.format(9).encode())
    user.is_told("b.toml is added to a.toml. It replaces Goblin.")
    user.press("Done")
    expect(user.role("button", SCRIPT)).to_be_visible()
    user.face("Goblin")
    user.tap_in("M1")
    user.sees_verdict("Best plan 9 damage 0 time")
    own = get_link(user)
    user.page.goto(plain)
    user.sees_verdict("Best plan 4 damage 2 time")
    user.page.evaluate("() => localStorage.clear()")
    user.page.goto(own)
    user.page.reload()
    user.sees_verdict("Best plan 9 damage 0 time")


def test_a_late_reply_never_replaces_a_newer_one(user):
    # The first plan is held back until it is asked for, and arrives even if its request was cancelled.
    user.page.add_init_script("""
        const send = fetch;
        window.fetch = async (url, request) => {
          if (window.release || !String(url).endsWith("/solve")) return send(url, request);
          const body = await (await send(url, { ...request, signal: null })).json();
          await new Promise((resolve) => (window.release = resolve));
          return { ok: true, json: async () => body };
        };
    """)
    user.open()
    user.face("Bandit")
    user.tap_in("M1")
    user.page.wait_for_function("() => Boolean(window.release)")
    user.tap_in("S5 A4")
    user.sees_verdict("Best plan 2 damage 3 time")
    user.page.evaluate("() => { release(); return new Promise((resolve) => setTimeout(resolve)); }")
    assert user.page.locator(".verdict").text_content().split() == ["Best", "plan", "2", "damage", "3", "time"]


def test_a_server_that_hangs_or_is_gone_is_named_and_can_be_tried_again(user):
    user.expect_refusals()
    held = []
    user.page.clock.install()
    user.page.route("**/v1/solve", lambda route: route.abort() if held else held.append(route))
    with user.page.expect_request("**/v1/solve"):
        user.open("card=bandit&roll=S5+A4")
    user.page.clock.fast_forward(9000)
    user.is_told("taking unusually long")
    user.press("Try again")
    user.is_told("The server does not answer")
    user.page.unroute("**/v1/solve")
    user.press("Try again")
    user.sees_verdict("Best plan 2 damage 3 time")
