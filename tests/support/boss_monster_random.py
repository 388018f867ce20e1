"""Random games and small random positions of Boss Monster."""

from random import Random

from odd_solver.boss_monster import new_game, read_position
from odd_solver.boss_monster.rules.cards import BOSSES, HEROES, ROOMS, SPELLS, list_heroes
from odd_solver.boss_monster.rules.dungeon import find_cover_fault
from odd_solver.boss_monster.rules.table import VARIANTS
from odd_solver.tabletop.match import steps

_ORDINARY = [hero for hero in list_heroes(2, False) if not HEROES[hero].epic]
_ADVENTURE_SPELLS = [spell.id for spell in SPELLS.values() if "adventure" in spell.phases]


def play_randomly(state, rng):
    return rng.choice(state.legal_actions())


def play_random_game(seed):
    """Return each state of a game of 2 to 4 players who act at random."""
    rng = Random(seed)
    start = new_game(2 + seed % 3, variants=[variant for variant in VARIANTS if rng.random() < 0.3])
    return [start, *(state for _, state in steps(start, [play_randomly] * 4, seed))]


def _make_dungeons(rng, *sizes):
    """Make dungeons of distinct rooms, and return them with the rooms that are left.

    An advanced room covers another.
    """
    rooms = rng.sample(sorted(ROOMS), len(ROOMS))

    def stack():
        top = rooms.pop()
        if not ROOMS[top].advanced:
            return [top]
        below = next(room for room in rooms if not ROOMS[room].advanced and not find_cover_fault(top, room))
        rooms.remove(below)
        return [top, below]

    return *([stack() for _ in range(size)] for size in sizes), rooms


def make_small_adventure(seed):
    """Make an adventure with two or three rooms and up to two heroes a side. The first player holds two spells."""
    rng = Random(seed)
    mine, theirs, _ = _make_dungeons(rng, 3, 2)
    heroes, spells = rng.sample(_ORDINARY, 6), rng.sample(_ADVENTURE_SPELLS, 3)
    me = {"dungeon": mine, "hand": spells[:2], "queue": heroes[: rng.randint(1, 2)], "wounds": heroes[2:3]}
    rival = {"dungeon": theirs, "queue": heroes[3 : rng.randint(3, 4)], "souls": heroes[4 : rng.randint(4, 6)]}
    bosses = rng.sample(["draculord", "robobo"], 2)
    players = [{"boss": bosses[0], **me}, {"boss": bosses[1], "unknown_spells": 1, **rival}]
    return read_position({"phase": "adventure", "players": players, "discards": spells[2:]})


def make_close_finish(seed):
    """Make a build phase in which a hero or two can decide the game. The first player holds a room and a spell."""
    rng = Random(seed)
    mine, theirs, spare = _make_dungeons(rng, 2, 2)
    heroes, spells, bosses = rng.sample(_ORDINARY, 13), rng.sample(sorted(SPELLS), 2), rng.sample(sorted(BOSSES), 2)
    souls = ["katelyn", "frankov", "tempros", "hya", *heroes[2 : rng.randint(2, 3)]]
    me = {"dungeon": mine, "hand": [spells[0], spare[0]], "souls": souls, "wounds": heroes[3 : rng.randint(5, 7)]}
    rival = {"dungeon": theirs, "souls": heroes[7:8], "wounds": heroes[8 : rng.randint(11, 12)]}
    placed = [*heroes[:2], *souls, *me["wounds"], *rival["souls"], *rival["wounds"]]
    players = [{"boss": bosses[0], **me}, {"boss": bosses[1], **rival}]
    removed = [hero for hero in heroes if hero not in placed]
    return read_position({"players": players, "town": heroes[:2], "discards": spells[1:], "removed": removed})
