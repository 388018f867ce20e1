"""`odd-solver play`."""

import json
from pathlib import Path

import pytest

from odd_solver import game
from odd_solver.game import Match
from odd_solver.game import actions as do
from tests.support.tables import OWN_CARDS, enter_room, give_dice, make_hero


def resume(run, state, *typed):
    game.save(Match.begin(state), "game.json")
    return run("play --resume game.json", *typed).out, game.load("game.json")


def test_a_game_is_played_to_its_end_by_the_best_moves(run):
    Path("own.json").write_text(json.dumps(OWN_CARDS))
    played = run("play --hero monk --dungeon cellar --cards own.json --seed 1 --save game.json", "h", "r", *"b" * 200)
    assert played.status == 0 and "[wins about" in played.out and "Boss: the Rat King" in played.out
    assert played.out.rstrip().endswith("The Rat King is defeated. You win.")


def test_undo_save_and_resume(run):
    run("play --seed 2", "explore", "open", "u", "save game.json")
    assert game.load("game.json").state.closed == 4
    assert "Behind the door" in run("play --resume game.json", "1").out and game.load("game.json").state.closed == 3


def test_a_real_table_is_typed_in(run):
    typed = ("ogre-1, wraith haste", "explore", "1", "open", "goblin", "goblin dodge", "fight", "6 5", "6543 21 6")
    out = run("play --table --save game.json", *typed).out
    state = game.load("game.json").state
    assert (
        "goblin-1, Goblin (2 XP; +1 strength; Shimmerblast), or goblin-2" in out
        and "expected a value for each of S S S S A A M" in out
    )
    assert (state.discards, state.unseen_discards, state.doors) == (("ogre-1", "wraith-2"), 7, ("goblin-2",))
    assert " ".join(state.position.pool) == "S6 S5 S4 S3 A2 A1 M6"


def test_steps_are_typed_with_their_dice(run):
    party = make_hero(skills=["cleave", "triple strike", "backstab"])
    state = give_dice(enter_room("ogre", party, level=2), "S1 S1 S1 S2 S6 A3 A1 A1 M2 M5")
    typed = ("S6 on 0", "trade M2 M5", "cleave S2 A3", "use triple S1 S1 S1", "2", "backstab A1", "4 4", "discard A1")
    out, match = resume(run, state, "cleave", "haste M5", "1: M6", *typed)
    assert "Cleave costs 1 S die" in out and "fits none" in out and "the pool lacks M6" in out
    assert " ".join(match.state.position.pool) == "S5 S4 S4 A6 A4 M5 H2" and match.state.position.covered[0]


def test_the_solvers_plan_is_one_move(run):
    _, match = resume(run, give_dice(enter_room("goblin"), "S5 S4 S3 A4 A4"), "b")
    assert [type(action) for action in match.log] == [do.Resolve] and match.state.phase == "loot"


def test_a_name_cannot_steer_the_terminal(run):
    Path("own.json").write_text(json.dumps({"hero": [{"name": "[red]M\x1b[2J", "solo": {"stats": {"health": 2}}}]}))
    out = run("play --hero redm2j --cards own.json --seed 1", "q").out
    assert "[red]M\\x1b[2J" in out and "\x1b" not in out


@pytest.mark.parametrize(
    ("command", "message"),
    [
        ("play --table --seed 1", "not both"),
        ("play --resume broken.json --hero mage", "--hero sets up a new game"),
        ("play --resume broken.json", "not valid JSON"),
        ("play --save broken.json", "exists already"),
    ],
)
def test_bad_input_gets_a_message(run, command, message):
    Path("broken.json").write_text('{"format": "odd')
    refused = run(command)
    assert refused.status == 2 and message in refused.err and Path("broken.json").read_text() == '{"format": "odd'


def test_a_game_starts_from_a_described_table_and_resumes(run):
    said = "--hero archer,mage -d lich -f 2 --health 2 --partner-dice '2A 3M' -s cleave --deck 12 --open-doors 1"
    out = run(f"play --table {said} --save game.json", "ogre chaotic", "q").out
    assert "Assumed:" in out and "unnamed open doors" in out
    run("play --resume game.json", "fight", "q")
    state = game.load("game.json").state
    assert (state.here.card, state.life(), state.kit(1).stats.agility, state.deck) == ("ogre-1", 2, 2, 12)


def test_a_game_starts_from_a_sentence(run):
    out = run(
        'play --table "archer, lich\'s tomb floor 2, 3 health, 12 cards left, ogre" --level 2 --save game.json'
    ).out
    state = game.load("game.json").state
    assert "Read as:" in out and (state.phase, state.floor, state.level, state.life()) == ("opened", 2, 2, 3)


def test_the_solvers_plan_is_shown_with_its_notes_and_boxes_are_typed_by_name(run):
    state = give_dice(enter_room("fire elemental", make_hero(damage=3)), "M6 M5 A6")
    out, match = resume(run, state, "s", "A6 on the pink 3")
    assert "Before the roll, this encounter costs 1 damage" in out and match.state.position.pool == ("M6", "M5")
