"""The addresses and the `localStorage` entries that the page of release ae65912 wrote still open, whole."""

import json
from pathlib import Path
from urllib.parse import parse_qs

import pytest
from playwright.sync_api import expect

WRITTEN = json.loads((Path(__file__).parents[1] / "released" / "ae65912" / "page.json").read_text())
PARTY = "Warrior and Archer · 3 skills · 1 potion · 3 health · Yeti's Cavern, floor 2"
SHOWN = {
    "plan": "Best plan 1 damage 1 time",
    "peril": "Best plan 3 damage 2 time",
    "played": "Best plan 4 damage 2 time",
    "steps": "If you stop here 3 damage 4 time",
    "odds": "Swim, Frenzy (1H stored)",
    "boss": "Best plan 10 damage 1 hit",
    "game": "Locked Door",
}


@pytest.fixture
def returning(phone):
    """A visitor whose browser holds all that the released page stored."""
    phone.page.goto("/page/icon.svg")
    phone.page.evaluate("(entries) => Object.assign(localStorage, entries)", WRITTEN["storage"])
    return phone


@pytest.mark.parametrize("name", WRITTEN["addresses"])
def test_an_address_opens_with_every_field(returning, name):
    address = WRITTEN["addresses"][name]
    if "mana-font" not in address:  # The stored card file replaces the Goblin, and these were written without it.
        returning.page.evaluate("() => localStorage.removeItem('odd-solver.cards')")
    returning.open(address)
    expect(returning.page.locator(".verdict, .choice, .door.here").first).to_contain_text(SHOWN[name])
    own_link = returning.page.locator("nav [aria-current=page]").get_attribute("href")
    assert parse_qs(own_link.removeprefix("#")) == parse_qs(address)


def test_the_stored_party_cards_theme_and_game_open_and_stay_unchanged(returning):
    returning.open()
    returning.sees(PARTY)
    expect(returning.role("option", "Moat")).to_be_attached()
    expect(returning.role("button", "Dark mode")).to_have_attribute("aria-pressed", "true")
    returning.role("link", "Full game").click()
    expect(returning.role("heading", "Paladin")).to_be_visible()
    expect(returning.page.locator(".door.here")).to_contain_text("Locked Door")
    assert returning.page.evaluate("() => ({ ...localStorage })") == WRITTEN["storage"]
