"""A request for each operation whose reply does not depend on the host. No reply depends on a clock."""

from functools import cache

import msgspec

from tests.support.boss_monster_tables import make_position, put_hero_in
from tests.support.karak_tables import face_monster, hero
from tests.support.requests import BACKSTAB, GOBLIN, ask, place

HAND = {"hand": {"S": 2, "A": 1, "M": 1}, "card": "goblin"}
FIGHT = {"hero": "warrior", "boss": "yeti", "hand": {"S": 2, "A": 1}, "health": 3}
WALK = make_position({"dungeon": [put_hero_in("Open Grave", "Acacia", 2)], "hand": ["Giant Size"]}, phase="adventure")
TABLE = {"town": ["mage 4"], "players": [{"boss": "Seducia", "hand": ["Open Grave"]}, {"boss": "Robobo"}]}
SHEET = {"format": "odd-solver-campaign", "version": 1, "id": "1", "hero": "mage"}
NEW_GAMES = {
    "game": {"heroes": ["warrior"], "dungeon": "dragons-cave", "seed": 1},
    "karak": {"players": 2, "seed": 1},
    "boss_monster": {"players": 2, "seed": 1},
}


@cache
def list_requests():
    fields = {
        "schema": {"of": "solve"},
        "solve": BACKSTAB | {"svg": True, "why_open": True, "top": 2},
        "frontier": GOBLIN,
        "check": GOBLIN | {"steps": [place(0, "S5")]},
        "hint": {"text": "goblin with 2 doors, S5 S3 S2 S1 A4 A2 M4, crushing blow"},
        "steps": GOBLIN,
        "cards": {},
        "advise": {"text": "warrior, dragon's cave, goblin, 2 health", "samples": 8, "nodes": 2000},
        "odds": HAND,
        "odds.choices": HAND,
        "odds.worth": HAND,
        "odds.boss": FIGHT,
        "odds.boss_round": FIGHT | {"roll": "S5 S6 A3"},
        "page.table": {"position": GOBLIN},
        "page.read": {"content": "e30=", "kind": "cards"},
        "page.play": {"table": {"hero": "rogue"}, "sentence": "yeti, 9 cards left, bear traps, disarm, 5 4 3 1 pink"},
        "page.advise": {"table": {"hero": "mage", "dungeon": "yeti", "at": "loot", "beaten": "ogre"}},
        "page.sheet": {"sheet": SHEET, "record": {"id": "1", "dungeon": "yeti", "floors": 2, "level": 2}},
        "karak.fight": {"hero": "warrior", "monster": "giant-rat"},
        "boss_monster.position": {"position": TABLE},
    }
    states = {}
    for game, setup in NEW_GAMES.items():
        turn = ask(f"{game}.new", setup)
        states[game] = {"state": turn["state"]}
        save = {"start": turn["state"], "log": []}
        fields[f"{game}.new"] = setup
        fields[f"{game}.actions"] = states[game]
        fields[f"{game}.apply"] = states[game] | {"action": turn["actions"][0]["action"], "seed": 2}
        fields[f"{game}.save"] = save
        fields[f"{game}.load"] = {"save": ask(f"{game}.save", save)["save"]}
    for op in ("game.view", "karak.room", "karak.advise", "karak.map", "boss_monster.view"):
        fields[op] = states[op.partition(".")[0]]
    fields["game.advise"] = states["game"] | {"samples": 8, "nodes": 2000}
    fields["game.review"] = fields["game.load"]
    fields["karak.routes"] = states["karak"] | {"to": [0, 0]}
    fields["karak.dragon"] = {"state": msgspec.to_builtins(face_monster("dragon", hero("wizard", "axe"))), "turns": 2}
    fields["boss_monster.odds"] = {"position": TABLE}
    fields["boss_monster.builds"] = {"position": TABLE, "time_limit": 60}
    fields["boss_monster.adventure"] = fields["boss_monster.forced"] = {"position": WALK, "time_limit": 60}
    fields["boss_monster.kill"] = {"position": WALK, "hero": "acacia", "time_limit": 60}
    fields["boss_monster.advise"] = {"position": TABLE, "samples": 2, "seed": 1, "time_limit": 60}
    return [{"op": op, **request} for op, request in fields.items()]
