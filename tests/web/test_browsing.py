"""Addresses, the keyboard, dark mode, a user's own cards, and a server that is slow or gone."""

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


def test_the_address_holds_the_position(user):
    user.open()
    user.choose("Card", "Bandit")
    user.tap_in("S5 A4")
    user.sees_verdict("Best plan 2 damage 3 time")
    assert user.page.url.endswith("#card=bandit&roll=S5+A4")
    user.page.reload()
    user.sees_verdict("Best plan 2 damage 3 time")
    user.press("Clear the dice")
    user.sees("Tap in your roll")
    user.page.go_back()
    user.sees_verdict("Best plan 2 damage 3 time")
    user.page.go_back()
    user.sees("Tap in your roll")


def test_a_bad_address_is_explained(phone):
    phone.expect_refusals()
    for address, told in {
        "card=bandit&roll=S9&constructor=1&%zz": "“roll=S9”, “constructor=1”, “%zz=”",
        "card=bandit&roll=S5&played=[": "“played=[”",
        "card=bandit&roll=S5&played=[null,7]": "played[0]",
        'card=bandit&roll=S5&mode=try&steps=[{"do":"place","box":99,"dice":"S5"}]': "there is no box 99",
        "card=bandit&roll=" + "S1+" * 9: "the supply holds only 8",
        "card=bandit&boss=lich": "Give one of",
        "card=gobblin&hero=nobody": "did you mean 'goblin'?",
    }.items():
        phone.open(address)
        phone.is_told(told)
    phone.press("Clear the party too")
    phone.sees("The best play of your dice")


def test_the_keyboard_does_it_all(user):
    keyboard = user.page.keyboard

    def tab_to(target):
        target.wait_for()
        for _ in range(30):
            keyboard.press("Tab")
            if target.evaluate("(node) => node === document.activeElement"):
                return
        raise AssertionError(f"Tab does not reach {target}")

    user.open()
    tab_to(user.role("button", "Party"))
    keyboard.press("Enter")
    expect(user.role("dialog", "Your party")).to_be_visible()
    keyboard.press("Escape")
    expect(user.role("button", "Party")).to_be_focused()
    tab_to(user.role("combobox", "Card"))
    keyboard.type("Band")
    keyboard.press("Tab")
    keyboard.type("s5 a36")
    for key in ("Backspace", "ArrowLeft", "ArrowLeft", "Enter"):
        keyboard.press(key)
    user.sees_verdict("Best plan 2 damage 2 time")
    assert user.page.url.endswith("#card=bandit&roll=S5+A3+A4")

    tab_to(user.role("radio", "Best plan"))
    keyboard.press("ArrowRight")
    tab_to(user.role("group", "Your pool").get_by_role("button", name="strength 5"))
    keyboard.press("Space")
    keyboard.press("Shift+Tab")
    keyboard.press("Enter")
    expect(user.box(4)).to_contain_text("covered")
    expect(user.box(4).get_by_role("button")).to_be_focused()


def test_dark_mode_follows_the_device_until_it_is_chosen(phone):
    light, dark = "rgb(241, 238, 230)", "rgb(18, 20, 25)"
    body, switch = phone.page.locator("body"), phone.role("button", "Dark mode")
    phone.open()
    expect(body).to_have_css("background-color", light)
    phone.page.emulate_media(color_scheme="dark")
    expect(body).to_have_css("background-color", dark)
    expect(switch).to_have_attribute("aria-pressed", "true")
    switch.click()
    phone.page.reload()
    expect(switch).to_have_attribute("aria-pressed", "false")
    expect(body).to_have_css("background-color", light)


def test_own_cards_load_as_people_save_them_and_their_names_stay_text(user):
    user.expect_refusals()
    user.open()
    user.press("Party")
    user.upload("Load a card file", "broken.toml", b"[[card]\n")
    user.is_told("broken.toml cannot be loaded. Not valid TOML")
    user.upload("Load a card file", "mine.toml", CARDS.replace("\n", "\r\n").encode("utf-16"))
    user.role("checkbox", "<img src=x onerror=alert(2)> Épée").check()
    user.press("Done")
    user.choose("Card", SCRIPT)
    user.tap_in("M1")
    user.page.reload()
    user.sees_verdict("Best plan 0 damage 1 time")
    expect(user.page.locator("option:checked")).to_have_text(SCRIPT)
    user.sees("Use <img src=x onerror=alert(2)> Épée")
    expect(user.page.locator("#app :is(script, img)")).to_have_count(0)

    picture = ElementTree.fromstring(user.download("Save as a picture"))
    assert SCRIPT in [node.text for node in picture.findall(".//{*}text")]
    assert picture.findall(".//{*}script") == []


def test_a_late_reply_never_replaces_a_newer_one(phone):
    # The first plan is held back until it is asked for, and arrives even if its request was cancelled.
    phone.page.add_init_script("""
        const send = fetch;
        window.fetch = async (url, request) => {
          if (window.release || !String(url).endsWith("/solve")) return send(url, request);
          const body = await (await send(url, { ...request, signal: null })).json();
          await new Promise((resolve) => (window.release = resolve));
          return { ok: true, json: async () => body };
        };
    """)
    phone.open("card=bandit&roll=M1")
    phone.page.wait_for_function("() => Boolean(window.release)")
    phone.tap_in("S5 A4")
    phone.sees_verdict("Best plan 2 damage 3 time")
    phone.page.evaluate("() => { release(); return new Promise((resolve) => setTimeout(resolve)); }")
    assert phone.page.locator(".verdict").text_content().split() == ["Best", "plan", "2", "damage", "3", "time"]


def test_a_server_that_is_gone_is_named_and_can_be_tried_again(phone):
    phone.expect_refusals()
    phone.page.route("**/v1/solve", lambda route: route.abort())
    phone.open("card=bandit&roll=S5+A4")
    phone.is_told("The server does not answer")
    phone.page.unroute("**/v1/solve")
    phone.press("Try again")
    phone.sees_verdict("Best plan 2 damage 3 time")
