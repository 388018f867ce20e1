"""Wherever the public functions take a number or a list, numpy's kind of it gives the same answer."""

from functools import partial

import msgspec
import numpy as np
import pytest

import odd_solver as odd
from odd_solver import advisor, boss_monster, game, karak
from odd_solver.game import campaign
from odd_solver.rules.dice import die, parse_dice
from odd_solver.tabletop import saves
from odd_solver.tabletop.match import play_out, steps
from odd_solver.tabletop.simulation import Runner

ROLL = ["S5", "S3", "A4", "M2"]
EFFORT = {"time_limit": 60.0, "nodes": 10**6, "memory_mb": 64}
SCENE = {"open_doors": 2, "skills": ["cleave"], "tokens": 1, "floor": 2, "dungeon": "lichs-tomb", "health": 4}
GOAL = {"weights": {"damage": 3, "time": 1}, "constraints": {"max_damage": 9}}
HAND = {"hand": {"S": 1, "A": 1}, "card": "goblin"}
TURN = game.Match.begin(game.new_game(deck=20, closed=1), 1).state
KARAK = game.Match.begin(karak.new_game(2), 1).state
KARAK_GAME = (state for _, state in steps(KARAK, [karak.BOTS["baseline"]] * 2, 1))
DRAGON = next(state for state in KARAK_GAME if "dragon" not in state.bag and state.turn.phase == "move")
BOSS = game.Match.begin(boss_monster.new_game(2), 1).state
SHEET = campaign.new_sheet("mage").record("lichs-tomb", won=True, level=4)


def save_game(seed):
    return saves.to_data(game.GAME, game.Match.begin(game.new_game(), seed))


def simulate(workers, **arguments):
    return advisor.simulate(policy="random", runner=Runner(workers=workers), **arguments)


CALLS = [
    (odd.solve, {"roll": ROLL, "card": "goblin", "top": 2} | SCENE | GOAL | EFFORT),
    (odd.solve, {"roll": ROLL, "card": "bear-traps", "option": 1, "chance": False, "supply": {"H": 3}, "deck": 9}),
    (odd.solve, {"roll": ROLL, "boxes": [{"color": "magic", "value": 2, "damage": 1, "wide": True}], "life": 3}),
    (odd.frontier, {"roll": ROLL, "boss": "lich", "boss_damage": 1} | EFFORT),
    (odd.hint, {"roll": ROLL, "card": "goblin"} | EFFORT),
    (odd.check, {"roll": ROLL, "card": "goblin", "steps": [{"do": "place", "box": 0, "dice": ["S5"]}]}),
    (partial(odd.solve_many, [odd.position(ROLL, "goblin")]), {"threads": 2} | EFFORT),
    (odd.odds, HAND | SCENE | {"samples": 20, "seed": 3, "time_limit": 60.0, "threads": 1}),
    (odd.odds, HAND | {"exact": False, "precision": 32.0, "seed": 3}),
    (odd.choices, {"hand": {"S": 1}, "card": "bear-traps", "hero": "warrior", "stored": 1, "seed": 1}),
    (odd.worth, HAND | {"of": ["S", "A"], "seed": 1}),
    (odd.boss_fight, {"hand": {"S": 2}, "boss": "yeti", "health": 2, "tokens": 0, "boss_damage": 1, "seed": 1}),
    (
        odd.advise,
        {"hero": "mage", "dungeon": "lichs-tomb", "deck": 9, "level": 1, "top": 2, "samples": 2} | {"nodes": 99},
    ),
    (partial(advisor.advise, TURN), {"top": 2, "samples": 2, "nodes": 99, "time_limit": 60.0}),
    (partial(advisor.review, game.Match.begin(TURN)), {"samples": 2, "nodes": 99, "time_limit": 60.0}),
    (simulate, {"heroes": ["mage"], "games": 2, "seed": 4, "workers": 1, "level": 2}),
    (partial(advisor.compare, "random", "random"), {"games": 2, "seed": 4, "workers": 1}),
    (partial(advisor.grid, policy="random"), {"parties": ["mage"], "dungeons": ["lich"], "games": 1, "seed": 4}),
    (
        partial(advisor.tier_list, policy="random"),
        {"parties": ["mage"], "dungeons": ["lich"], "only": ["haste"], "games": 1},
    ),
    (lambda weights: odd.solve(ROLL, "goblin", weights=odd.Weights(**weights)), {"weights": {"damage": 3}}),
    (lambda cost: odd.solve(ROLL, "goblin", objective=lambda outcome: cost * outcome.damage).steps, {"cost": 2}),
    (game.new_game, {"heroes": ["mage", "rogue"], "level": 2, "deck": 9, "doors": ["ogre-1"]}),
    (save_game, {"seed": 5}),
    (partial(play_out, game.new_game(), [advisor.POLICIES["random"]]), {"seed": 5}),
    (lambda **fields: campaign.new_sheet("mage", **fields).marked, {"marked": {"veteran": 2}}),
    (partial(SHEET.record, "lichs-tomb", id="a"), {"floors": 1, "level": 2, "won": False}),
    (partial(SHEET.mark, "veteran"), {"count": 2}),
    (parse_dice, {"dice": ROLL}),
    (partial(die, "S"), {"pips": 3, "seat": 1}),
    (karak.new_game, {"heroes": 3, "seed": 2, "expert": True}),
    (karak.new_game, {"heroes": ["thief", "wizard"]}),
    (partial(karak.fight_odds, "wizard", "mummy"), {"weapons": ["daggers", "axe"], "bolts": 1, "cursed": True}),
    (
        partial(karak.fight_options, "warrior", "mummy"),
        {"dice": [2, 3], "weapons": ["sword"], "bolts": 1, "rerolled": True},
    ),
    (partial(karak.advise, KARAK), {"top": 2}),
    (partial(karak.room_odds, KARAK), {"seat": 1}),
    (partial(karak.dragon_odds, DRAGON), {"seat": 1, "turns": 1}),
    (partial(karak.shortest_routes, KARAK), {"seat": 1, "to": [0, 0]}),
    (karak.simulate, {"bots": ["baseline"] * 2, "heroes": ["thief", "wizard"], "games": 1, "seed": 2}),
    (boss_monster.new_game, {"players": 3, "bosses": ["robobo", "gorgona"], "variants": ["hard-mode"]}),
    (partial(boss_monster.advise, BOSS), {"samples": 1, "seed": 2}),
    (boss_monster.simulate, {"players": 2, "bots": ["baseline"] * 2, "games": 1, "seed": 2}),
]


def to_numpy(value):
    if isinstance(value, dict):
        return {key: to_numpy(each) for key, each in value.items()}
    if isinstance(value, list):
        return list(map(to_numpy, value)) if isinstance(value[0], dict) else np.array(value)
    return {bool: np.bool_, int: np.int64, float: np.float32, str: np.str_}[type(value)](value)


def describe(answer):
    """The answer in full. Any value of numpy that has found its way into it shows, as in `np.int64(2)`."""
    if isinstance(answer, msgspec.Struct):
        return {name: describe(each) for name, each in msgspec.structs.asdict(answer).items() if name != "seconds"}
    return list(map(describe, answer)) if isinstance(answer, list | tuple) else repr(answer)


@pytest.mark.parametrize(("call", "arguments"), CALLS, ids=[getattr(call, "func", call).__name__ for call, _ in CALLS])
def test_numpy_values_stand_for_pythons_own(call, arguments):
    assert describe(call(**to_numpy(arguments))) == describe(call(**arguments))
