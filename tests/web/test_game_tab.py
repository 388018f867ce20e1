"""The game tab."""

import json
import re

from playwright.sync_api import expect

from odd_solver.game import GAME, Match, new_game
from odd_solver.game import actions as do
from odd_solver.tabletop.saves import from_data, to_data


def make_save(*heroes, seed=None, **fields):
    return json.dumps(to_data(GAME, Match.begin(new_game(*heroes, **fields), seed)))


def open_save(user, save):
    user.open("tab=game")
    user.upload("Open a save", "game.json", save.encode("utf-8-sig"))


def download_game(user):
    user.press("Menu")
    match = from_data(GAME, json.loads(user.download("Download the save")))
    user.press("Done")
    return match


def test_a_new_game_survives_reloads_and_undo_does_not_change_its_luck(user):
    user.open()
    user.role("link", "Full game").click()
    user.tick("radio", "Paladin")
    user.go_on("Start")
    user.press("Hints")
    user.go_on("Explore")
    user.go_on("Open a closed door")
    expect(user.role("group", "Way in")).to_be_visible()
    before = user.stored("game")

    user.page.goto("/")
    expect(user.role("button", "Hints")).to_have_attribute("aria-pressed", "false")
    user.press("Undo")
    user.go_on("Open a closed door")
    expect(user.role("group", "Way in")).to_be_visible()
    assert user.stored("game") == before
    match = download_game(user)
    assert (match.state.phase, match.state.heroes[0].hero) == ("opened", "paladin")
    assert match.seed is not None


def test_a_double_tap_plays_one_move(user):
    open_save(user, make_save("warrior", seed=1, deck=20))
    user.press("Hints")
    # The second tap comes at the worst moment: just as the next move has appeared under the finger.
    user.main.evaluate("""(main) => new MutationObserver((_, observer) => {
        if (!main.textContent.includes("Open a closed door")) return;
        observer.disconnect();
        main.click();
    }).observe(main, { subtree: true, characterData: true })""")
    user.go_on("Explore")
    expect(user.main).to_contain_text("Open a closed door")
    assert download_game(user).state.closed == 4


def test_a_real_table_stays_real_and_undo_takes_back_one_die(user):
    open_save(user, make_save("warrior", deck=20, closed=1))
    user.face("Fire Elemental")
    user.sees("Flames costs 1 damage.")
    user.tap_in("S5 S5 S3 S1 A4 A4 M1")
    expect(user.page.locator(".verdict")).to_be_visible()
    user.page.reload()
    user.press("Undo")
    expect(user.role("group", "Your roll").get_by_role("button")).to_have_count(6)
    user.tap_in("M6")
    user.go_on("Apply")
    user.press("Other copy")
    user.press("Take the skill")
    user.sees("The new turn discards 2 cards")
    match = download_game(user)
    assert (match.seed, match.state.discards, match.state.heroes[0].skills) == (None, (), ("fire-elemental-2",))
    user.press("Menu")
    user.press("All that happened")
    user.sees("Flames costs 1 damage.")


def test_a_game_switches_between_the_page_and_the_table(user):
    dealt = Match.begin(new_game("mage"), 3).play(do.Explore())
    open_save(user, json.dumps(to_data(GAME, dealt)))
    expect(user.role("group", "Doors")).to_be_visible()
    user.press("Menu")
    user.tick("radio", "My table")
    user.press("Done")
    name = dealt.state.card(dealt.state.discards[0]).card.name
    user.face(name)
    expect(user.role("heading", name)).to_be_visible()
    assert download_game(user).seed is None
    user.settle()
    user.press("Menu")
    user.tick("radio", "The page")
    user.press("Done")
    expect(user.role("toolbar")).to_be_hidden()
    assert download_game(user).seed is not None


def test_a_game_is_played_by_hand_to_its_end(user):
    open_save(user, make_save({"hero": "warrior", "damage": 5}, seed=1, boss_damage=0, tokens=0))
    user.press("Hints")
    user.go_on("Roll the dice")
    user.go_on(re.compile("Stop here.*fatal"))
    user.sees("You lose")
    user.go_on("New game")
    user.press("Cancel")
    user.press("Undo")
    expect(user.role("group", "Your pool")).to_be_visible()


def test_a_save_that_cannot_be_opened_is_explained_and_kept(user):
    user.expect_refusals()
    newer = json.loads(make_save("mage")) | {"version": 99}
    open_save(user, json.dumps(newer))
    user.is_told("game.json cannot be opened. The save has version 99")

    damaged = json.loads(make_save("mage")) | {"log": [{"do": "fly"}]}
    user.upload("Open a save", "game.json", json.dumps(damaged).encode())
    user.is_told("It is damaged: move 1 is none that the game has.")

    user.store("game", json.dumps({"version": 2, "value": {"save": newer, "draft": {}}}))
    user.page.reload()
    user.is_told("upgrade odd-solver")
    assert json.loads(user.download("Download it")) == newer

    user.store("game", "{half a rec")
    user.page.reload()
    user.is_told("It is damaged, or from a newer release.")
    assert user.download("Download it") == b"{half a rec"


def test_a_move_in_one_window_shows_in_another(user):
    open_save(user, make_save("mage", deck=20))
    user.sees("0 closed doors")
    other = user.page.context.new_page()
    other.goto("/#tab=game")
    other.get_by_role("button", name="Explore").click()
    user.sees("4 closed doors")
