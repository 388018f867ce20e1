"""A save opens after a card in it has been corrected, and the game goes on from where it stood."""

import gzip
import json
from contextlib import contextmanager
from pathlib import Path

import pytest

from odd_solver import game
from odd_solver.advisor import POLICIES
from odd_solver.game import GAME, Match, campaign, new_game
from odd_solver.game import actions as do
from odd_solver.rules import card_file
from odd_solver.rules.dice import parse_dice
from odd_solver.tabletop import saves
from odd_solver.tabletop.errors import BadRequest, Notice
from odd_solver.tabletop.game import OVER
from odd_solver.tabletop.match import play_out, steps
from tests.support.caches import clear_caches
from tests.support.requests import ask

RELEASED = json.loads(gzip.decompress((Path(__file__).parents[1] / "released/ae65912/saves.json.gz").read_bytes()))
OLD_SAVES = [load["save"] for load in RELEASED if load["op"] == "game.load"]
ITEMS = ["ogre-1", "phantom-1", "goblin-1", "bandit-1"]
VETERAN = {"hero": "warrior", "items": ITEMS, "skills": ["dodge", "cleave", "static burst"]}


@contextmanager
def correcting(kind, correct):
    """Run as a later release would, in whose data `correct` has changed each entry of this kind."""
    read_data = card_file.read_data

    def read_corrected(name):
        data = read_data(name)
        for entry in data.get(kind, ()):
            correct(entry)
        return data

    try:
        with pytest.MonkeyPatch.context() as patch:
            patch.setattr(card_file, "read_data", read_corrected)
            clear_caches()
            yield
    finally:
        clear_caches()


def raise_boxes(card):
    for box in card.get("boxes", []) + [option["box"] for option in card.get("options", [])]:
        box["value"] += 1
        box["damage"] = box.get("damage", 0) + 1


def lower_health(entry):
    for holder in [entry] if "health" in entry else [entry[side]["stats"] for side in ("solo", "duo") if side in entry]:
        holder["health"] = 1


def add_copy(card):
    card["copies"].append(card["copies"][0])


def as_first_version(save):
    return {key: value for key, value in save.items() if key not in ("checksum", "snapshots")} | {"version": 1}


def fight_goblin():
    """A game at a real table in which an A4 lies on the Goblin's box of that value."""
    match = Match.begin(new_game("warrior", deck=20, doors=["goblin"]))
    match = match.play(next(each for each in match.state.legal_actions() if isinstance(each, do.Enter)))
    while match.state.phase != "roll":
        match = match.play(match.state.legal_actions()[0])
    match = match.play(do.Rolled(parse_dice("S6 S3 S2 S1 A4 A2 M1")))
    labels = [box.label for box in match.state.position.boxes]
    return match.play(do.Place(0, parse_dice("S6"))).play(do.Place(labels.index("A4"), parse_dice("A4")))


def test_saves_of_the_first_release_keep_their_state_when_every_card_is_corrected():
    with correcting("card", raise_boxes):
        replies = [ask("game.load", save=save) for save in OLD_SAVES]
    assert [reply["state"] for reply in replies] == [save["state"] for save in OLD_SAVES]
    shortened = [reply for reply, save in zip(replies, OLD_SAVES, strict=True) if reply["start"] != save["start"]]
    assert len(shortened) > 5 and all("corrected" in reply["notes"][0] for reply in shortened)


@pytest.mark.parametrize(
    ("kind", "correct"), [("card", raise_boxes), ("hero", lower_health), ("boss", lower_health), ("card", add_copy)]
)
def test_a_save_from_any_moment_of_an_old_game_opens_and_plays_on(kind, correct):
    start = new_game(VETERAN, "lichs-tomb", level=4, tokens=3, floor=3, deck=6, closed=2)
    log = [action for action, _ in steps(start, [POLICIES["greedy"]], 2)]
    moments = [Match.replay(start, log[:played]) for played in range(len(log), 0, -3)]
    stored = [as_first_version(saves.to_data(GAME, match)) for match in moments]
    with correcting(kind, correct):
        opened = [saves.from_data(GAME, save) for save in stored]
        assert play_out(opened[2].state, [POLICIES["random"]], 1).to_move == OVER
    assert any(match.notes for match in opened)
    for now, then in zip(opened, moments, strict=True):
        for field in ("stage", "floor", "level", "xp", "doors"):
            assert getattr(now.state, field) == getattr(then.state, field)


def test_dice_on_a_corrected_box_go_back_to_the_pool():
    save = saves.to_data(GAME, fight_goblin())
    with correcting("card", raise_boxes):
        match = saves.from_data(GAME, save)
        assert match.state.position.pool == parse_dice("S6 S3 S2 S1 A4 A2 M1")
    assert "Check the table" in match.notes[0]


def test_the_terminal_says_so_and_keeps_the_old_file(run):
    game.save(fight_goblin(), "game.json")
    before = Path("game.json").read_bytes()
    with correcting("card", raise_boxes):
        first, second = run("play --resume game.json", "q"), run("play --resume game.json", "q")
        with pytest.warns(Notice, match="corrected"):
            game.load("game.old1.json")
    assert first.status == 0 and first.err.startswith("note: game.json: The log of this save no longer replays")
    assert "game.old1.json" in first.err and Path("game.old1.json").read_bytes() == before
    assert (second.status, second.err) == (0, "")


def test_a_review_says_that_it_lacks_part_of_the_log():
    save = saves.to_data(GAME, fight_goblin())
    with correcting("card", raise_boxes):
        assert "no longer replays" in ask("game.review", save=save)["assumed"][0]


def test_an_edited_save_is_not_taken_for_a_corrected_one():
    save = saves.to_data(GAME, fight_goblin())
    save["state"]["tokens"] = 5
    with pytest.raises(BadRequest, match="does not lead to"):
        saves.from_data(GAME, save)


def test_a_sheet_gets_back_the_marks_for_which_a_corrected_talent_has_no_space(tmp_path):
    campaign.save_sheet(campaign.new_sheet("mage", marked={"veteran": 6}), tmp_path / "mage.json")
    with correcting("talent", lambda talent: talent.update(spaces=[4, 0, 0])), pytest.warns(Notice, match="anew"):
        sheet = campaign.load_sheet(tmp_path / "mage.json")
        assert ([talent.id for talent in sheet.talents], sheet.unplaced) == (["veteran"], (2, 0, 0))
