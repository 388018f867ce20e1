"""The campaign sheet: earning and placing marks, its file, and the games that count for it."""

import json
from random import Random
from xml.etree import ElementTree

import pytest

from benchmarks import game_random
from odd_solver import solve
from odd_solver.game import GAME, Match, new_game, resolving
from odd_solver.game.campaign import award_marks, load_sheet, new_campaign_game, new_sheet, save_sheet
from odd_solver.rules.catalog import get_catalog
from odd_solver.tabletop import saves
from odd_solver.tabletop.errors import BadFile, OddSolverError
from odd_solver.tabletop.game import CHANCE, OVER
from tests.support.tables import BASIC_SKILLS

TALENTS = get_catalog().talents
EASY, MEDIUM, HARD = "dragons-cave", "yetis-cavern", "minotaurs-maze"


def learn(hero, *talents, **fields):
    return new_sheet(hero, marked={name: sum(TALENTS[name].spaces) for name in talents}, **fields)


def win(sheet, dungeon):
    return sheet.record(dungeon, won=True, level=4)


@pytest.mark.parametrize(
    ("result", "unplaced"),
    [
        ({"dungeon": EASY}, (0, 0, 0)),
        ({"dungeon": EASY, "floors": 2, "level": 3}, (4, 0, 0)),
        ({"dungeon": MEDIUM, "won": True, "level": 4}, (0, 9, 0)),
        ({"dungeon": HARD, "floors": 3, "level": 4, "tier": "expert"}, (0, 0, 8)),
        ({"dungeon": HARD, "tier": "standard"}, (0, 0, 1)),
        ({"dungeon": EASY, "level": 3, "tier": "novice"}, (1, 0, 0)),
    ],
)
def test_r144_r145_a_game_earns_marks_whether_won_or_lost(result, unplaced):
    sheet = new_sheet("mage").record(**result)
    assert (sheet.unplaced, len(sheet.games)) == (unplaced, 1)


def test_r146_r159_a_talent_needs_marks_of_each_difficulty_and_then_works():
    sheet = win(win(new_sheet("mage"), EASY), MEDIUM).mark("crafty")
    assert (sheet.get_marks(TALENTS["crafty"]), sheet.unplaced, sheet.talents) == ((6, 4, 0), (3, 5, 0), [])
    with pytest.raises(OddSolverError, match="difficulty 3"):
        sheet.mark("crafty")
    assert win(sheet, HARD).mark("crafty").talents == [TALENTS["crafty"]]


def test_a_mark_takes_the_hardest_space_that_it_fits():
    assert win(new_sheet("mage"), HARD).mark("grit", 5).get_marks(TALENTS["grit"]) == (0, 1, 4)


@pytest.mark.parametrize(
    ("change", "message"),
    [
        (lambda sheet: sheet.mark("flying"), "unknown talent"),
        (lambda sheet: sheet.mark("veteran", 7), "only 6 free spaces"),
        (lambda sheet: sheet.mark("veteran").mark("veteran"), "no free space"),
        (lambda sheet: sheet.mark("veteran").mark("guile", 4), "only 3 marks"),
        (lambda sheet: sheet.mark("durability", 7), "after 6 marks"),
        (lambda sheet: sheet.mark("veteran", 0), "1 or more"),
        (lambda sheet: sheet.record(EASY, floors=4), "0 to 3"),
        (lambda sheet: sheet.record(EASY, floors=1, won=True), "was won"),
        (lambda sheet: sheet.record(EASY, level=1, tier="novice"), "2 to 4"),
        (lambda sheet: new_sheet("mage", marked={"veteran": 7}), "only 6 spaces"),
        (lambda sheet: new_campaign_game(sheet, groups=["combat", "healing"]), "R164"),
        (lambda sheet: new_campaign_game(learn("mage", "guile", "grit")), "'healing' or 'combat'"),
        (lambda sheet: new_campaign_game(sheet, basic_skills=[["cleave"]]), "needs Veteran"),
        (lambda sheet: new_campaign_game([sheet, sheet]), "one card of each hero"),
        (lambda sheet: award_marks(sheet, new_campaign_game(sheet)), "not over"),
        (lambda sheet: award_marks(sheet, new_game("mage")), "not started from this sheet"),
    ],
)
def test_bad_input_is_refused(change, message):
    with pytest.raises(OddSolverError, match=message):
        change(win(new_sheet("mage"), EASY))


def test_each_hero_brings_her_basic_talents_and_one_group():
    sheets = [learn("mage", "veteran", "guile", "grit", cards=BASIC_SKILLS), learn("rogue", "speed", "crafty")]
    state = new_campaign_game(sheets, groups=["combat", None], basic_skills=[["spark"]])
    assert [member.talents for member in state.heroes] == [("guile", "veteran"), ("crafty", "speed")]
    assert state.heroes[0].basic_skills == ("spark",)


def test_a_sheet_survives_its_file_with_talents_of_its_own(tmp_path):
    own = {"talent": [{"name": "<Luck>", "group": "Fate", "spaces": [2, 0, 0], "tokens": 2}]}
    sheet = win(new_sheet("mage", cards=own), EASY).mark("luck")
    save_sheet(sheet, tmp_path / "mage.json")
    assert load_sheet(tmp_path / "mage.json") == sheet and new_campaign_game(sheet).tokens == 3
    texts = list(ElementTree.fromstring(sheet._repr_svg_()).itertext())
    assert "<Luck> (learned)" in texts and "* <Luck>" in str(sheet) and "Bosses beaten: Dragon" in str(sheet)


@pytest.mark.parametrize(
    ("spoil", "message"),
    [
        (lambda data: json.dumps(data)[:40], "not valid JSON"),
        (lambda data: json.dumps([data]), "not a campaign sheet"),
        (lambda data: json.dumps(data | {"version": 2}), "upgrade"),
        (lambda data: json.dumps(data | {"hero": "nobody"}), "unknown hero"),
        (lambda data: json.dumps(data | {"unplaced": [9, 0, 0]}), "15 marks, but 9 were earned"),
        (lambda data: json.dumps(data | {"games": data["games"] * 2}), "twice"),
        (lambda data: json.dumps(data | {"marked": [{"talent": "flying", "marks": [6, 0, 0]}]}), "unknown talent"),
        (
            lambda data: json.dumps(data | {"marked": [{"talent": "guile", "marks": [5, 2, 0]}]}),
            "10 marks, but 9 were earned",
        ),
    ],
)
def test_a_damaged_sheet_is_refused_and_left_alone(tmp_path, spoil, message):
    sheet, path = win(new_sheet("mage"), EASY).mark("guile"), tmp_path / "mage.json"
    save_sheet(sheet, path)
    path.write_text(spoiled := spoil(json.loads(path.read_text())))
    with pytest.raises(BadFile, match=message):
        load_sheet(path)
    with pytest.raises(BadFile, match="left as it is"):
        save_sheet(sheet, path)
    assert path.read_text() == spoiled


def test_neither_another_sheet_nor_a_stale_one_replaces_a_file(tmp_path):
    stale, path = new_sheet("mage"), tmp_path / "mage.json"
    save_sheet(current := win(stale, EASY), path)
    for sheet in (stale, new_sheet("mage")):
        with pytest.raises(BadFile, match="left as it is"):
            save_sheet(sheet, path)
    assert load_sheet(path) == current


def play_checked(start, rng):
    """A game from a real deck, with random decisions but the solver's dice. Every state on the way must be sound."""
    match, table = Match.begin(start), game_random.RealTable(start, rng)
    while (state := match.state).to_move != OVER:
        if state.to_move == CHANCE:
            action = table.draw_chance(state)
        elif state.phase == "dice" and rng.random() < 0.9:
            action = resolving(solve(state.position, nodes=300))
        else:
            action = rng.choice(state.legal_actions())
        match = match.play(action)
        table.follow(state, action, match.state)
        match.state.validate()
    return match


@pytest.mark.parametrize("seed", range(8))
def test_random_campaigns_keep_the_invariants_and_count_each_game_once(seed):
    rng = Random(seed)
    sheets = [
        learn(hero, *rng.sample(list(TALENTS.by_id), rng.randint(3, 13)), cards=BASIC_SKILLS)
        for hero in rng.choice([party for party in game_random.PARTIES if len(party) == 1 + seed % 2])
    ]
    for played in range(1, 4):
        groups = [rng.choice(sheet.groups or [None]) for sheet in sheets]
        skills = [["jab"] * (TALENTS["veteran"] in sheet.talents) for sheet in sheets]
        tier, dungeon = rng.choice(["novice", "standard", "expert"]), rng.choice(game_random.DUNGEONS)
        match = play_checked(new_campaign_game(sheets, dungeon, groups=groups, basic_skills=skills, tier=tier), rng)
        assert saves.from_data(GAME, json.loads(json.dumps(saves.to_data(GAME, match)))) == match
        descents = sum(type(action).__name__ == "Descend" for action in match.log)
        earned = descents + match.state.level - match.start.level + 3 * match.state.won
        for seat, before in enumerate(sheets):
            sheets[seat] = sheet = award_marks(before, match.state)
            sheet.validate()
            assert len(sheet.games) == played and award_marks(sheet, match.undo().play(match.log[-1]).state) == sheet
            assert sum(sheet.unplaced) - sum(before.unplaced) == earned + {"standard": 1, "expert": 2}.get(tier, 0)


def test_strong_parties_with_random_talents_keep_the_invariants_down_to_the_boss():
    endings = set()
    for index in range(300):
        rng = Random(index)
        if (state := game_random.draw_start(index, rng)).level == 4 and index % 2:
            for seat in state.seats:
                groups = ("basic", rng.choice(["healing", "combat", "dungeon"]))
                talents = [each.id for each in TALENTS if each.group in groups and rng.random() < 0.7]
                state = state.with_hero(seat, talents=tuple(talents))
            final = play_checked(state, rng).state
            endings.add((final.stage, final.at_boss, len(final.heroes)))
    assert {("won", True, 1), ("won", True, 2), ("lost", True, 1)} <= endings


def test_a_sheet_opens_with_its_names_spelled_another_way(tmp_path):
    sheet, path = new_sheet("mage").record("lich", floors=1, tier="fearless"), tmp_path / "mage.json"
    save_sheet(sheet, path)
    path.write_bytes(path.read_bytes().replace(b'"mage"', b'" Mage"').replace(b'"fearless"', b'"Fearless"'))
    assert load_sheet(path) == sheet
