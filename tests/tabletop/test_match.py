"""The game-neutral parts, on a toy game: roll a die until you stop or pass 10."""

import json
from dataclasses import replace

import pytest

from odd_solver.tabletop import saves
from odd_solver.tabletop.decoding import Value, convert
from odd_solver.tabletop.errors import BadFile, IllegalStep
from odd_solver.tabletop.game import CHANCE, OVER, Game
from odd_solver.tabletop.limits import Limit
from odd_solver.tabletop.match import Match, play_out
from odd_solver.tabletop.turns import define_turn_operations


class Move(Value, frozen=True, tag=True):
    again: bool


class Face(Value, frozen=True, tag=True):
    pips: int


class Toy(Value, frozen=True):
    total: int = 0
    to_move: int = 0

    def legal_actions(self):
        return {0: [Move(True), Move(False)], CHANCE: [Face(n) for n in range(1, 7)], OVER: []}[self.to_move]

    def apply(self, action):
        if action not in self.legal_actions():
            raise IllegalStep("not now")
        if isinstance(action, Move):
            return Toy(self.total, CHANCE if action.again else OVER)
        return Toy(self.total + action.pips, OVER if self.total + action.pips > 10 else 0)

    def sample(self, rng):
        return rng.choice(self.legal_actions())

    def describe(self, action):
        return repr(action)

    def validate(self):
        pass


TOY = Game("toy", Toy, Move | Face)


@pytest.fixture
def match():
    return Match.begin(Toy(), seed=1).play(Move(True))


def test_a_seed_plays_the_chance_steps_and_undo_does_not_reroll(match):
    assert match.state == Toy(match.log[1].pips)
    assert match.undo().state == Toy()
    assert match.undo().play(Move(True)) == match


def test_at_a_table_undo_takes_back_a_die():
    match = Match.begin(Toy()).play(Move(True)).play(Face(4))
    assert match.undo().state == Toy(0, CHANCE)
    with pytest.raises(IllegalStep, match="nothing to undo"):
        match.undo().undo().undo()


def test_play_out_depends_on_the_seed_alone():
    totals = [play_out(Toy(), [lambda state, rng: Move(True)], seed % 10).total for seed in range(20)]
    assert totals[:10] == totals[10:]
    assert len(set(totals)) > 1


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be"])
def test_a_save_loads_as_editors_leave_it(match, tmp_path, encoding):
    path = tmp_path / "game.json"
    saves.save(TOY, match, path)
    text = json.dumps(json.loads(path.read_text()), indent=4, sort_keys=True)
    path.write_bytes(text.replace("\n", "\r\n").encode(encoding))
    assert saves.load(TOY, path) == match


@pytest.mark.parametrize(
    ("spoil", "message"),
    [
        (lambda text: text[:-30], "not valid JSON"),
        (lambda text: text.replace('"version": 2', '"version": 3'), "upgrade"),
        (lambda text: text.replace('"toy"', '"chess"'), "a save of 'chess'"),
        (lambda text: text.replace('"total": ', '"total": 1'), "does not lead to"),
        (lambda text: text.replace("true", "false"), "action 2 of the log"),
    ],
)
def test_a_spoilt_save_is_refused_and_never_overwritten(match, tmp_path, spoil, message):
    path = tmp_path / "game.json"
    saves.save(TOY, match, path)
    spoilt = spoil(path.read_text())
    path.write_text(spoilt)
    with pytest.raises(BadFile, match=message):
        saves.load(TOY, path)
    with pytest.raises(BadFile, match="left as it is"):
        saves.save(TOY, match, path)
    assert path.read_text() == spoilt


def test_an_old_save_goes_through_the_migrations(match):
    newer = replace(TOY, version=3, migrations={2: lambda data: data | {"seed": 7}})
    assert saves.from_data(newer, saves.to_data(TOY, match)).seed == 7


def test_the_json_operations_play_save_and_load():
    ops = {op.name: op for op in define_turn_operations("toy", TOY)}

    def ask(name, **fields):
        return ops[name].run(convert(fields, ops[name].request_type), Limit())

    again = {"type": "Move", "again": True}
    assert ask("toy.apply", state={}, action=again).to_move == "chance"
    assert len(ask("toy.apply", state={}, action=again, seed=1).played) == 2
    save = ask("toy.save", start={}, log=[again, {"type": "Face", "pips": 3}]).save
    loaded = ask("toy.load", save=save)
    assert (loaded.start, loaded.state, loaded.seed, loaded.notes) == (Toy(), Toy(3), None, [])
    assert ask("toy.load", save=ask("toy.save", start={}, log=[], seed=4).save).seed == 4


def save_long_game(*faces):
    match = Match.begin(Toy(-100))
    for pips in faces:
        match = match.play(Move(True)).play(Face(pips))
    return match, saves.to_data(TOY, match)


def test_after_a_correction_of_the_rules_the_part_of_the_log_that_still_replays_is_kept(monkeypatch):
    match, save = save_long_game(6, *[1] * 29)
    apply = Toy.apply
    monkeypatch.setattr(Toy, "apply", lambda state, action: apply(state, Face(5) if action == Face(6) else action))
    opened = saves.from_data(TOY, save)
    assert (opened.state, opened.log) == (match.state, match.log[-48:])
    assert "only its last 48 actions" in opened.notes[0]


def test_a_state_that_the_rules_now_forbid_falls_back_to_the_last_legal_one(monkeypatch):
    match, save = save_long_game(6, *[1] * 28, 6)
    apply = Toy.apply

    def refuse(condition):
        if condition:
            raise IllegalStep("a die has no 6")

    monkeypatch.setattr(Toy, "apply", lambda state, action: refuse(action == Face(6)) or apply(state, action))
    monkeypatch.setattr(Toy, "validate", lambda state: refuse(state == match.state))
    opened = saves.from_data(TOY, save)
    assert opened.state == Toy(match.state.total - 6, CHANCE) and "take back its last 1 action." in opened.notes[0]
