"""The operations that set up and show a game."""

from tests.support.requests import ask


def test_one_hero_stands_for_a_list_of_one():
    assert ask("game.new", heroes="mage") == ask("game.new", heroes=["mage"])


def test_a_game_without_talents_holds_no_field_for_them():
    assert set(ask("game.new", supply={"S": 8})["state"]) == {"heroes", "dungeon", "stage", "deck", "tokens", "due"}


def test_the_view_spells_out_talents_and_the_supply_is_kept():
    state = ask("game.new", heroes=[{"hero": "mage", "talents": "durability"}], supply={"H": 4})["state"]
    (mage,) = ask("game.view", state=state)["view"]["heroes"]
    assert (mage["health"], mage["talents"][0]["name"], state["supply"]) == (6, "Durability", [8, 8, 8, 4])
