"""The game tab."""

import json

from playwright.sync_api import expect

from odd_solver.game import GAME, Match, new_game
from odd_solver.tabletop.saves import from_data, to_data


def make_save(*heroes, **fields):
    return json.dumps(to_data(GAME, Match.begin(new_game(*heroes, **fields))))


def open_save(user, save, real=False):
    user.open("tab=game")
    if real:
        user.role("radio", "On my table").check()
    user.upload("Open a save", "game.json", save.encode("utf-8-sig"))


def expect_prompt(user, prompt):
    expect(user.role("heading", prompt)).to_be_visible()
    expect(user.role("region", "Your turn")).to_have_attribute("aria-busy", "false")


def test_a_new_game_survives_reloads_and_undo_does_not_change_its_luck(user):
    user.open()
    user.role("link", "Full game").click()
    user.choose("Hero", "Paladin")
    user.press("Start")
    user.press("Explore")
    user.press("Open a closed door")
    expect_prompt(user, "Face the room or flee")
    user.check_layout()
    before = user.stored("game")
    assert before["version"] == 1

    user.page.reload()
    expect_prompt(user, "Face the room or flee")
    user.press("Undo")
    expect_prompt(user, "Explore or enter a room")
    user.press("Open a closed door")
    expect_prompt(user, "Face the room or flee")
    assert user.stored("game") == before

    match = from_data(GAME, json.loads(user.download("Download the save")))
    assert (match.state.phase, match.state.heroes[0].hero) == ("opened", "paladin")
    expect(user.page.locator(".door.here").get_by_role("button", name="Flee")).to_be_visible()


def test_an_encounter_is_played_with_real_dice_and_a_hint(user):
    open_save(user, make_save("warrior", deck=20, closed=1), real=True)
    user.press("Open a closed door")
    user.choose("The card", "Bandit (3 XP; +1 magic; Backstab)")
    user.press("Go on")
    user.press("Fight")
    user.tell("S5 S5 S3 S1 A4 A4 M1")
    user.place("A4 A4", 0)
    expect(user.box(0)).to_contain_text("covered")
    user.check_layout()
    user.press("Hints")
    expect(user.role("list", "Hints")).to_contain_text("Estimated chance to win")
    user.press("Play hint 1")
    user.press("Time discards")
    user.press("Take the skill Backstab")
    user.sees("Skills (1 of 2)")


def test_a_game_is_played_to_its_end(phone):
    open_save(phone, make_save({"hero": "warrior", "damage": 5}, boss_damage=0, tokens=0))
    phone.press("Roll the dice")
    phone.press("Stop here")
    expect_prompt(phone, "You lose")
    phone.press("Play again")
    phone.press("Cancel")
    phone.press("Undo")
    expect_prompt(phone, "Use and place the dice")


def test_a_save_that_cannot_be_opened_is_explained_and_kept(phone):
    phone.expect_refusals()
    newer = json.loads(make_save("mage")) | {"version": 99}
    open_save(phone, json.dumps(newer))
    phone.is_told("game.json cannot be opened. Version: the save has version 99")

    phone.store("game", json.dumps({"version": 1, "value": {"save": newer, "seed": 1, "real": False}}))
    phone.page.reload()
    phone.is_told("upgrade odd-solver")
    assert json.loads(phone.download("Download it")) == newer

    phone.store("game", "{half a rec")
    phone.page.reload()
    phone.is_told("It is damaged, or from a newer release.")
    assert phone.download("Download it") == b"{half a rec"


def test_a_move_in_one_window_shows_in_another(phone):
    open_save(phone, make_save("mage", deck=20))
    expect_prompt(phone, "Explore or enter a room")
    other = phone.page.context.new_page()
    other.goto("/#tab=game")
    other.get_by_role("button", name="Explore").click()
    phone.sees("4 closed")
