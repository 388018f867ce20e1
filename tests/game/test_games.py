"""Whole games: invariants, the menu of the dice, saves and undo."""

import json
from pathlib import Path
from random import Random
from typing import get_args

import msgspec
import pytest
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, precondition, rule

from benchmarks import game_random
from odd_solver import game, solve
from odd_solver.game import GAME, Match, State, new_game, numbering, phases
from odd_solver.game import actions as do
from odd_solver.rules.legal import list_legal_steps
from odd_solver.rules.referee import play_step
from odd_solver.tabletop import saves
from odd_solver.tabletop.errors import BadFile, IllegalStep
from odd_solver.tabletop.game import CHANCE, OVER
from tests.support.tables import OWN_CARDS, enter_room, give_dice, make_hero, start_turn

SAVE_V1 = Path(__file__).with_name("save_v1.json")


def play_on(match, moves=10**6):
    """Play on with the solver's dice, and else the first action."""
    for _ in range(moves):
        if (state := match.state).to_move != OVER:
            dice = state.phase == "dice"
            match = match.play(game.resolving(solve(state.position, nodes=9999)) if dice else state.legal_actions()[0])
    return match


class Games(RuleBasedStateMachine):
    @initialize(index=st.integers(0, 999), seed=st.integers(0, 2**32))
    def begin(self, index, seed):
        self.rng, self.earlier = Random(seed), []
        self.match = Match.begin(game_random.draw_start(index, self.rng))
        self.table = game_random.RealTable(self.match.state, self.rng)

    def play(self, action):
        before = self.match.state
        assert before.describe(action)
        self.match = self.match.play(action)
        self.table.follow(before, action, self.match.state)
        self.earlier.append(action)

    @precondition(lambda self: self.match.state.to_move != OVER)
    @rule(data=st.data(), use_solver=st.booleans())
    def move(self, data, use_solver):
        while self.match.state.to_move == CHANCE:
            self.play(self.table.draw_chance(self.match.state))
        if (state := self.match.state).phase == "dice" and use_solver:
            self.play(game.resolving(solve(state.position, nodes=999)))
        elif state.to_move != OVER:
            self.play(data.draw(st.sampled_from(state.legal_actions())))

    @precondition(lambda self: self.earlier and self.match.state.to_move != CHANCE)
    @rule(data=st.data())
    def an_old_action_is_refused_or_leads_to_a_sound_state(self, data):
        action, state = data.draw(st.sampled_from(self.earlier)), self.match.state
        try:
            state.apply(action).validate()
        except IllegalStep:
            assert action not in state.legal_actions()

    @rule()
    def save_load_and_undo(self):
        assert saves.from_data(GAME, json.loads(json.dumps(saves.to_data(GAME, self.match)))) == self.match
        if self.match.log:
            assert self.match.undo().play(self.match.log[-1]) == self.match

    @invariant()
    def is_sound_and_never_stuck(self):
        state = self.match.state
        state.validate()
        assert msgspec.json.decode(msgspec.json.encode(state), type=State) == state
        assert state.legal_actions() or state.phase in ("roll", "won", "lost")


TestGames = Games.TestCase
TestGames.settings = settings(max_examples=25, stateful_step_count=60)


def test_every_kind_of_action_has_a_handler_and_numbers():
    assert set(phases._HANDLERS) == set(get_args(do.Action))
    assert set(numbering.FIRST) == set(get_args(do.Action)) - {do.Reveal, do.Pass, do.Rolled}


def test_a_refusal_carries_its_rule():
    with pytest.raises(IllegalStep) as refused:
        start_turn().apply(do.Descend())
    assert refused.value.rule == "R129"


def test_random_games_account_for_every_card_and_die():
    reached = {phase for index in range(0, 350, 5) for phase in game_random.play(index, index)}
    assert reached >= {"assign", "rescue", "loot", "stairs", "keep", "lost"}


@pytest.mark.parametrize(
    ("card", "heroes", "dice", "potions"),
    [
        ("ogre", make_hero(skills=["cleave", "static burst", "lucky familiar"]), "S1 S2 A4 M4 H3", ["clarity"]),
        ("bandit", make_hero("dragoon", skills=["chaotic aura", "brute force"]), "S5 A5 A1 M3 M3", ["heroism", "mana"]),
        ("goblin", ["dragoon", make_hero("archer", skills=["consistency"])], "S4 A5 pS1 pA2 pM6", []),
    ],
)
def test_the_menu_reaches_just_what_the_referee_allows(card, heroes, dice, potions):
    start = give_dice(enter_room(card, heroes, level=4, potions=potions), dice)
    reached, selections, seen = set(), [start], {start}
    while selections:
        state = selections.pop()
        for action in state.legal_actions():
            after = state.apply(action)
            if isinstance(action, do.Select):
                selections += {after} - seen
                seen.add(after)
            elif not isinstance(action, do.Resolve | do.Discard) or len(getattr(action, "give", "")) == 1:
                reached.add(after.position)
    assert reached == {play_step(start.position, step) for step in list_legal_steps(start.position)}


def test_the_menu_stays_short_where_a_skill_has_thousands_of_uses():
    dice = "S1 S2 S3 S4 S5 S6 A1 A2 A3 A4 A5 M1 M2 M3 M5 M6 H2 H3"
    state = give_dice(enter_room("ogre", make_hero(skills=["cleave", "consistency"]), level=4), dice)
    assert len(state.legal_actions()) < 60
    assert len(state.apply(do.Select(state.position.pool[3:8])).legal_actions()) < 30


def test_own_cards_and_rulings_are_played_and_survive_a_save(tmp_path):
    party = make_hero("monk", skills=["smite"])
    match = play_on(Match.begin(new_game(party, "cellar", cards=OWN_CARDS, rules={"cap_tokens": False}), seed=1), 300)
    assert match.state.won and len(match.start.unseen) == 44
    game.save(match, tmp_path / "own.json")
    assert game.load(tmp_path / "own.json") == match


def test_a_save_of_version_1_loads_and_plays_on():
    match = game.load(SAVE_V1)
    assert json.loads(SAVE_V1.read_text())["version"] == 1
    assert [member.hero for member in match.state.heroes] == ["archer", "dragoon"]
    assert play_on(match, 500).state.to_move == OVER


@pytest.mark.parametrize(
    ("spoil", "message"),
    [
        (lambda text: text[: len(text) // 2], "not valid JSON"),
        (lambda text: text.replace('"do": "open"', '"do": "descend"', 1), "action .* of the log"),
        (lambda text: text.replace('"state": {', '"state": {"blows": 1, ', 1), "does not lead to this state"),
    ],
)
def test_a_spoiled_save_is_refused_and_left_alone(tmp_path, spoil, message):
    path = tmp_path / "game.json"
    path.write_text(spoiled := spoil(json.dumps(saves.to_data(GAME, game.load(SAVE_V1)))))
    with pytest.raises(BadFile, match=message):
        game.load(path)
    with pytest.raises(BadFile, match="left as it is"):
        game.save(Match.begin(new_game(), 1), path)
    assert path.read_text() == spoiled


def test_undo_goes_back_to_the_last_decision_and_the_seed_repeats_itself():
    match = play_on(Match.begin(new_game(), seed=5), 3)
    later = play_on(match, 1)
    assert later.undo() == match and play_on(later.undo(), 1) == later
