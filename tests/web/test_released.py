"""The addresses and the `localStorage` entries that the page of release ae65912 wrote still open, whole."""

import json
from pathlib import Path
from urllib.parse import parse_qs, urlsplit

import pytest
from playwright.sync_api import expect

WRITTEN = json.loads((Path(__file__).parents[1] / "released" / "ae65912" / "page.json").read_text())
SHOWN = {
    "plan": "Best plan 1 damage 1 time",
    "peril": "Best plan 3 damage 2 time",
    "played": "Best plan 4 damage 2 time",
    "steps": "If you stop here 3 damage 4 time",
    "odds": "Swim, Frenzy",
    "boss": "Best plan 10 damage 1 hit",
    "game": "Locked Door",
}
SHOWN_IN = {"odds": "dialog", "game": ".card-head"}
# A link of today says these in other words: `life` as each hero's health, and the steps as `actions`.
RENAMED = {"life", "mode", "played", "steps", "hand", "partner_hand"}


def restore_storage(user, address="mana-font"):
    user.page.evaluate("(entries) => Object.assign(localStorage, entries)", WRITTEN["storage"])
    if "mana-font" not in address:  # The stored card file replaces the Goblin, and these were written without it.
        user.page.evaluate("() => localStorage.removeItem('odd-solver.cards')")


def expect_shown(user, name):
    expect(user.page.locator(SHOWN_IN.get(name, ".verdict"))).to_contain_text(SHOWN[name])


@pytest.mark.parametrize("name", WRITTEN["addresses"])
def test_an_address_opens_with_every_field(user, name):
    address = WRITTEN["addresses"][name]
    user.page.goto("/page/icon.svg")
    restore_storage(user, address)
    if name == "boss":  # The advisor declines its stored die, which no boss fight has.
        user.expect_refusals()
    user.open(address)
    expect_shown(user, name)
    if name == "game":
        return
    if name == "odds":
        user.press("Done")
    user.press("Share")
    old, new = parse_qs(address), parse_qs(urlsplit(user.role("textbox", "Link").input_value()).fragment)
    assert {field: new[field] for field in old.keys() - RENAMED} == {f: old[f] for f in old.keys() - RENAMED}
    for field in old.keys() & {"hand", "partner_hand"}:
        assert old[field] == [f"{new[field][0]} 0H"]
    for field in old.keys() & {"played", "steps"}:
        assert json.loads(new["actions"][0]) == json.loads(old[field][0])
    if "life" in old:
        assert (old["life"], new["health"], new["partner_health"]) == (["3"], ["2"], ["2"])


def test_the_stored_party_cards_theme_and_game_open_and_stay_unchanged(user):
    user.page.goto("/page/icon.svg")
    restore_storage(user)
    user.open()
    user.sees_counters("2 Warrior 2 Archer 1 potion")
    expect(user.role("button", "Moat")).to_be_visible()
    expect(user.page.locator("html")).to_have_attribute("data-theme", "dark")
    user.press("Party")
    expect(user.role("combobox", "Dungeon")).to_have_value("yetis-cavern")
    expect(user.role("checkbox", checked=True).locator("..")).to_have_text(["Heroism", "Cleave", "Mana Font"])
    user.press("Done")
    user.role("link", "Full game").click()
    expect_shown(user, "game")
    assert user.page.evaluate("() => ({ ...localStorage })").items() >= WRITTEN["storage"].items()

    # That release kept the seed beside the save, and not in it.
    user.press("Menu")
    seed = json.loads(WRITTEN["storage"]["odd-solver.game"])["value"]["seed"]
    assert json.loads(user.download("Download the save"))["seed"] == seed
