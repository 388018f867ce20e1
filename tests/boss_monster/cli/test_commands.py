"""`odd-solver boss-monster`."""

import json
from pathlib import Path

import pytest
from typer.testing import CliRunner

from odd_solver.boss_monster import GAME, Build, Pass, new_game
from odd_solver.boss_monster.cli.commands import app
from odd_solver.boss_monster.cli.narration import narrate
from odd_solver.boss_monster.rules.cards import NAMES
from odd_solver.tabletop import saves
from odd_solver.tabletop.errors import BadFile, BadRequest
from odd_solver.tabletop.match import Match
from tests.support.boss_monster_tables import (
    CAVE,
    cast,
    choose,
    declare,
    list_hand,
    make_adventure,
    make_table,
    pass_to_next_task,
    put_hero_in,
)

EXAMPLE = Path(__file__).parents[3] / "examples" / "boss_monster.toml"
ADVISE = ("advise", "--time-limit", 3600)  # With this limit, the load of the machine cannot change an answer.


def run(*arguments, typed=()):
    result = CliRunner().invoke(
        app, list(map(str, arguments)), "".join(f"{line}\n" for line in typed), catch_exceptions=False
    )
    assert result.exit_code == 0, result.output
    return " ".join(result.output.split())


def resume(tmp_path, state, *options, typed=(), seed=1):
    """Play on from a state. Return the output and the state that was saved."""
    path = tmp_path / "game.json"
    saves.save(GAME, Match.begin(state, seed), path)
    output = run("play", "--resume", path, "--bot", "baseline", *options, typed=typed)
    return output, saves.load(GAME, path).state


def test_advise_prints_each_kind_of_advice():
    output = run(*ADVISE, EXAMPLE, "--samples", 2, "--kill", "Mitchell")
    for part in (
        "an estimate",
        "dies in Gorgona's Recycling Center (room 3)",
        "be killed? Yes",
        "win? No",
        "cleric 2 40% 70%",
    ):
        assert part in output


def test_advise_reads_a_save_and_prints_json(tmp_path):
    saves.save(
        GAME,
        Match.begin(make_adventure({"dungeon": [CAVE], "queue": ["acacia"], "hand": ["giant-size"]})),
        tmp_path / "s",
    )
    reply = json.loads(run(*ADVISE, tmp_path / "s", "--json"))
    assert (list(reply), reply["adventure"]["cost"]) == (["advice", "adventure", "forced", "odds"], 1)
    assert "Cast Giant Size on Neanderthal Cave (room 1), before Acacia goes" in run(*ADVISE, tmp_path / "s")


def test_simulate():
    options = ["simulate", "--players", 2, "--games", 4, "--seed", 1, "--workers", 1]
    reply = json.loads(run(*options, "--json"))
    assert (reply["games"], reply["finished"]) == (4, 4)
    assert "4 of 4 games finished" in run(*options)


def test_a_person_plays_a_seeded_game_to_its_end():
    output = run("play", "--seed", 4, "--bot", "baseline", "--boss", "Gorgona", "--boss", "Xyzax", typed=["1"] * 200)
    assert ("Xyzax is out" in output, "Gorgona wins" in output) == (True, True)


def test_hint_undo_save_and_resume(tmp_path):
    path = tmp_path / "game.json"
    output = run("play", "--seed", 2, "--bot", "baseline", typed=["hint", "nonsense", "1", "undo", f"save {path}", "q"])
    assert "estimated lead" in output and "fits no legal choice" in output
    before = saves.load(GAME, path)
    assert len(list_hand(before.state)) == 7
    run("play", "--resume", path, typed=["1", "q"])
    assert len(list_hand(saves.load(GAME, path).state)) == 6


@pytest.mark.parametrize(
    ("options", "seats"),
    [
        ([], ("person", "person", "baseline")),
        (["--people", 1], ("person", "baseline", "baseline")),
        (["--bot", "advisor"], ("person", "person", "advisor")),
    ],
)
def test_a_save_remembers_its_seats_until_an_option_changes_them(tmp_path, options, seats):
    path = tmp_path / "game.json"
    bosses = ["--boss", "Draculord", "--boss", "Cleopatra"]
    run("play", "--players", 3, "--people", 2, "--bot", "baseline", *bosses, "--seed", 1, "--save", path)
    assert f"Seats: {', '.join(seats)}." in run("play", "--resume", path, *options)
    assert saves.load(GAME, path).state.seats == seats


def test_a_seat_with_unseen_cards_is_not_given_to_a_bot(tmp_path):
    with pytest.raises(BadRequest, match="Robobo has unseen ones"):
        resume(tmp_path, make_table({}, {"unknown_rooms": 1}), "--people", 1, seed=None)


def test_a_choice_may_be_typed_in_words(tmp_path):
    state = make_table({"dungeon": [CAVE], "hand": ["open-grave", "jeopardy"]})
    output, saved = resume(tmp_path, state, typed=["grave", "grave entrance"])
    assert "fits 2 choices" in output
    assert saved.players[0].dungeon[0].face_down == "open-grave"


@pytest.mark.parametrize(
    ("typed", "rule"),
    [
        ("cast giant size on cave", "Giant Size is cast only in the adventure phase"),
        ("build liger", "no stack takes it: no advanced room can go on Neanderthal Cave"),
        ("use cave", "Neanderthal Cave has no ability to activate"),
        ("3", "not the number of a listed choice"),
    ],
)
def test_a_play_against_the_rules_is_refused_with_its_rule(tmp_path, typed, rule):
    state = make_table({"dungeon": [CAVE, "open-grave", "jackpot-stash"], "hand": ["giant-size", "ligers-den"]})
    output, saved = resume(tmp_path, state, typed=[typed])
    assert (rule in output, saved.players) == (True, state.players)


def test_a_whole_line_is_taken_even_if_another_holds_it(tmp_path):
    _, saved = resume(
        tmp_path, make_adventure({"dungeon": [CAVE], "queue": ["nick"], "hand": ["jeopardy"]}), typed=["pass"]
    )
    assert saved.visit.hero == "nick"


def test_a_bots_hidden_cards_are_never_shown(tmp_path):
    secrets = ["trepidation", "zombie-prison", CAVE]
    state = make_table({"boss": "gorgona", "hand": ["jeopardy"]}, {"boss": "xyzax", "hand": secrets}, phase="adventure")
    output, saved = resume(tmp_path, state, typed=["1", "hint"])
    rival = saved.players[1]
    assert rival.dungeon[0].face_down and "Xyzax draws an unseen room" in output
    assert [
        card for card in {*rival.hand, rival.dungeon[0].face_down} - set(list_hand(saved)) if NAMES[card] in output
    ] == []


def test_people_hand_the_keyboard_over_before_a_hand_is_shown(tmp_path):
    state = make_table({"hand": ["open-grave"]}, {"hand": ["dark-altar"]})
    output, _ = resume(tmp_path, state, "--people", 2, typed=["", "2", "", ""])
    first, second = output.split("Press Enter to hide your cards")
    assert "Dark Altar" not in first and "Open Grave" not in second
    assert second.index("Give the keyboard to Robobo") < second.index("Dark Altar")


def test_only_the_two_concerned_learn_which_card_changes_hands():
    me = {"dungeon": [put_hero_in("succubus-spa", "nick", 4)]}
    theft = declare(make_adventure(me, {}, {"hand": ["fear"]}), choose(2, pile="spell"))
    me = {"dungeon": [CAVE, CAVE, CAVE, "open-grave"], "hand": ["open-grave"]}
    pick = pass_to_next_task(make_table(me, {}, {"hand": ["fear"]}).apply(Build("open-grave"))).apply(choose(2))
    for state in (theft, pick):
        told = [" ".join(narrate(state, state.legal_actions()[0], viewer)) for viewer in (0, 1, 2, None)]
        assert ["Fear" in line for line in told] == [True, False, True, False]


def test_the_account_tells_what_followed():
    state = make_table({"dungeon": ["open-grave"], "hand": [CAVE]}, {"hand": []}, town=["acacia"])
    assert narrate(state, Build(CAVE), 1) == ["Draculord: Build an unseen room at the entrance"]
    assert narrate(state.apply(Build(CAVE)), Pass(), 1) == [
        "Robobo: Pass without building",
        "Draculord reveals Neanderthal Cave",
        "Acacia (cleric 6) wounds Draculord",
        "Turn 2",
    ]


def test_the_account_reveals_the_last_room_placed_but_none_that_goes_back_to_hand():
    last = make_table({"boss": "gorgona", "hand": [CAVE]}, {"boss": "xyzax", "hand": []})
    assert "Gorgona reveals Neanderthal Cave" in narrate(last, Build(CAVE), 1)
    struck = make_table({"boss": "gorgona", "hand": [CAVE]}, {"boss": "xyzax", "hand": ["kobold-strike"]}).apply(
        Build(CAVE)
    )
    assert narrate(struck, cast("kobold-strike"), 1) == ["Xyzax: Cast Kobold Strike", "Turn 2"]


OPENING = ["draculord", "robobo", "Open Grave", "golem", "Dark Altar", "dark altar", "Liger's Den", "Fear", "freeze"]


def test_a_real_table_is_typed_in_with_the_rivals_cards_unseen(tmp_path):
    typed = [*OPENING[:-2], "Feer", *OPENING[-2:], "fear", "freeze", "assassin", "hatchery", "grave", "unseen", "mimic"]
    output = run("play", "--table", "--save", tmp_path / "g", typed=[*typed, "fool", "4 mage"])
    state = saves.load(GAME, tmp_path / "g").state
    assert "did you mean 'fear'" in output and "Draculord draws Golem Factory" in output
    assert (state.town, state.players[1].dungeon[0].rooms) == (("the-fool", "tieg"), ("mimic-vault",))
    assert list_hand(state, 1) == ["unknown-room"] * 3 + ["unknown-spell"]


def test_the_first_hint_at_a_real_table_comes_after_the_bosses_and_ones_own_cards():
    before, hint = run("play", "--table", typed=[*OPENING, "hint"]).split("estimated lead", 1)
    assert (before.count("q quit) >"), "Discard" in hint) == (len(OPENING) + 1, True)


def test_undo_steps_back_over_what_was_not_asked(tmp_path):
    run("play", "--table", "--save", tmp_path / "g", typed=[*OPENING, "undo"])
    state = saves.load(GAME, tmp_path / "g").state
    assert (len(list_hand(state)), list_hand(state, 1), state.seats) == (6, [], ("person", "rival"))
    assert "Seats: person, rival." in run("play", "--resume", tmp_path / "g", "--bot", "baseline")


def test_the_cards_of_every_person_are_asked_for_until_one_is_unseen(tmp_path):
    run("play", "--table", "--people", 2, "--save", tmp_path / "g", typed=[*OPENING, "mimic", "unseen"])
    hand = list_hand(saves.load(GAME, tmp_path / "g").state, 1)
    assert hand == ["mimic-vault", *["unknown-room"] * 4, *["unknown-spell"] * 2]


def test_a_question_with_one_answer_is_skipped_and_go_passes_for_the_rivals(tmp_path):
    me = {"dungeon": [CAVE, "succubus-spa"], "queue": ["nick"]}
    state = make_adventure(me, {"hand": [], "unknown_spells": 1})
    output, saved = resume(tmp_path, state, typed=["go", "fear"], seed=None)
    assert output.count("Does Robobo play a card?") == 1
    assert "Take a random spell from Robobo" in output
    assert (saved.players[0].souls, list_hand(saved)) == (("nick",), ["fear"])


def test_a_hand_that_one_rival_shows_to_another_stays_unseen(tmp_path):
    rivals = [{"boss": boss, "hand": [], "unknown_rooms": 2} for boss in ("draculord", "xyzax")]
    agenda = [{"step": "inspect-hand", "player": 1, "source": "draculord"}]
    state = make_table({"boss": "gorgona"}, *rivals, phase="reveal", agenda=agenda)
    _, saved = resume(tmp_path, state, typed=["unseen"], seed=None)
    assert [len(list_hand(saved, seat)) for seat in (1, 2)] == [3, 1]


@pytest.mark.parametrize(("source", "seats"), [(["--table"], "person, rival"), (["--seed", 1], "person, advisor")])
def test_play_starts_from_a_position(source, seats):
    output = run("play", "--position", EXAMPLE, *source, typed=["recycling boulder"])
    assert f"Seats: {seats}." in output and "Gorgona: Build Recycling Center on Boulder Ramp" in output


@pytest.mark.parametrize(("source", "other"), [(["--table"], "rival"), (["--seed", 1], "advisor")])
def test_the_person_takes_the_seat_that_is_to_move_in_a_position(tmp_path, source, other):
    players = '[{ boss = "Gorgona" }, { boss = "Xyzax", hand = ["Open Grave"] }]'
    (tmp_path / "p").write_text(f'to_move = "Xyzax"\nplayers = {players}')
    assert f"Seats: {other}, person." in run("play", "--position", tmp_path / "p", *source)


def test_what_is_assumed_is_printed(tmp_path):
    (tmp_path / "p").write_text('players = [{ boss = "Gorgona", souls = 3 }, { boss = "Xyzax" }]')
    assert "Assumed Xyzax holds no cards" in run(*ADVISE, tmp_path / "p")
    assert len(json.loads(run(*ADVISE, tmp_path / "p", "--json"))["assumed"]) == 1


def test_lists_may_be_given_with_commas_and_set_the_number_of_players():
    assert "Seats: person, baseline, baseline." in run("play", "--seats", "person,baseline,baseline", "--seed", 1)
    options = ["simulate", "--games", 1, "--workers", 1, "--json", "--variant", "mulligan,keep-seven"]
    reply = json.loads(run(*options, "--bots", "baseline,baseline", "--bot", "baseline"))
    assert (reply["players"], reply["variants"]) == (3, ["mulligan", "keep-seven"])


def test_an_unknown_spell_can_be_typed_as_it_is_cast(tmp_path):
    state = make_table({"dungeon": [CAVE]}, {"hand": [], "unknown_spells": 2})
    output, saved = resume(tmp_path, state, typed=["freeze cave"], seed=None)
    assert "Kobold" not in output
    assert (saved.players[0].dungeon[0].deactivated, saved.discards) == (True, ("freeze",))


def test_a_bot_at_a_real_table_must_be_told_its_cards(tmp_path):
    start = new_game(2, bosses=["robobo", "draculord"])
    _, saved = resume(tmp_path, start, "--people", 1, typed=["unseen", "open grave"], seed=None)
    assert list_hand(saved, 1) == ["open-grave"]


@pytest.mark.parametrize(
    ("options", "error", "cause"),
    [
        (["--seed", 1, "--table"], BadRequest, "not from both"),
        (["--people", 3], BadRequest, "expected 0 to 2"),
        (["--resume", "game.json", "--players", 3], BadRequest, "has its own"),
        (["--position", EXAMPLE, "--boss", "Xyzax"], BadRequest, "has its own setup, so leave out --boss"),
        (["--position", EXAMPLE, "--resume", "game.json"], BadRequest, "not both"),
        (["--seats", "person,advisor", "--people", 1], BadRequest, "leave out --people"),
        (["--seats", "person"], BadRequest, "2 players need 2 seats"),
        (["--save", EXAMPLE], BadFile, "exists"),
    ],
)
def test_options_that_clash_are_refused(options, error, cause):
    with pytest.raises(error, match=cause):
        run("play", *options)
