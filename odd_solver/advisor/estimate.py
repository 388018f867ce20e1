"""The chance of winning from the end of a turn, as the value network sees it, for many consequences at once."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from odd_solver.advisor.build import BUILD_INPUTS, build_inputs, build_of
from odd_solver.advisor.network import Array, Model, logistic
from odd_solver.game.damage import MAX_TOKENS
from odd_solver.game.table import Table
from odd_solver.game.timekeeping import TIME_PER_DAMAGE
from odd_solver.preroll.potions import HEALING_AT_START, HEALING_OTHERWISE
from odd_solver.rules.catalog import get_level_card

VITAL_INPUTS = (
    *("life", "frailty", "spare life", "tokens", "a token", "reserve", "log reserve", "stored"),
    *("clock", "last cards", "stairs", "time left", "xp", "growth", "closed", "a closed door", "doors", "opening"),
)
VALUE_INPUTS = (*BUILD_INPUTS, *VITAL_INPUTS)

_A_FLOOR = 30  # The time that a later floor gives, roughly.
_NO_PARTNER = 10**6
_XP_BY_LEVEL = np.cumsum([0, 0, *(get_level_card(level, 1).xp for level in (1, 2, 3))])


class Vitals(NamedTuple):
    """The part of a table that changes from turn to turn, as numbers or as arrays of them.

    `clock` is the deck less all the time that is due or lies on the stairs. `blows` are points of damage still to be
    assigned, and `frenzy` is the room on the card of a hero who stores dice as she takes damage.
    """

    life: Array
    partner_life: Array
    blows: Array
    tokens: Array
    clock: Array
    stored: Array
    frenzy: Array
    xp: Array
    earned: Array
    closed: Array
    doors: Array
    later_floors: Array
    opening: Array


def vitals(table: Table) -> list[int]:
    """The fields of `Vitals` for one table."""
    stored = frenzy = 0
    for seat, member in enumerate(table.heroes):
        storage = table.kit(seat).storage
        stored += len(member.stored)
        frenzy += storage.capacity - len(member.stored) if storage and storage.on_damage else 0
    lives = (table.life(0), table.life(1) if len(table.heroes) > 1 else _NO_PARTNER)
    if table.at_boss:
        return [*lives, table.blows, table.tokens, 0, 0, 0, 0, _XP_BY_LEVEL[table.level], 0, 0, 0, 0]
    clock, later = table.deck - table.due - table.stairs, len(table.dungeon_card.floors) - table.floor
    growth = (table.xp_total, _XP_BY_LEVEL[table.level], table.closed, len(table.doors), later, table.stage == "door")
    return [*lives, table.blows, table.tokens, clock, stored, frenzy, *growth]


def _suffered(now: Vitals, damage: Array | int, time: Array | int, tokens: Array | int) -> Vitals:
    """The vitals after consequences, the stairs and any healing to survive. Tokens below 0 mean that the game is lost.

    This foresees, for whole arrays, what `game.damage` would do step by step. The stronger partner takes the odd point.
    """
    clock = now.clock - time
    wounds = np.maximum(-clock, 0) // TIME_PER_DAMAGE
    taken = damage + wounds + now.blows
    half = taken // 2
    share = np.where(now.partner_life == _NO_PARTNER, 0, np.where(now.partner_life > now.life, taken - half, half))
    lives = np.stack([now.life - taken + share, now.partner_life - share])
    heals = np.maximum(-lives // HEALING_OTHERWISE + 1, 0)
    life, partner_life = lives + heals * HEALING_OTHERWISE
    return now._replace(
        life=life,
        partner_life=partner_life,
        tokens=now.tokens - tokens - heals[0] - heals[1],
        clock=clock + wounds * TIME_PER_DAMAGE,
        stored=now.stored + np.minimum(taken, now.frenzy),
    )


def _inputs(builds: Array, now: Vitals) -> Array:
    """Rows of `VALUE_INPUTS`."""
    weaker, stronger = np.minimum(now.life, now.partner_life), np.maximum(now.life, now.partner_life)
    paired = stronger < _NO_PARTNER / 2
    life, spare = np.maximum(weaker + paired * weaker, 1), paired * (stronger - weaker)
    tokens = np.clip(now.tokens, 0, MAX_TOKENS + 2)
    reserve, deck = life + spare / 2 + tokens * (HEALING_AT_START + HEALING_OTHERWISE) / 2, np.clip(now.clock, 0, 44)
    columns = (
        *(life / 3 - 1.5, 2 / life - 0.5, spare / 3, tokens / 2 - 0.5, tokens > 0, reserve / 5 - 1.5),
        *(np.log(reserve / 7) * 2, now.stored / 2),
        *(deck / 12 - 1, np.minimum(deck, 6) / 3 - 1, np.minimum(now.clock, 0) / 2),
        *((deck + now.later_floors * _A_FLOOR) / 25 - 2, np.minimum(now.xp, 15) / 4 - 0.7),
        *((now.earned + np.minimum(now.xp, 15)) / 8 - 1.5, now.closed / 2 - 1, now.closed > 0, now.doors, now.opening),
    )
    rows = np.empty((len(life), len(VALUE_INPUTS)), np.float32)
    rows[:, : len(BUILD_INPUTS)] = builds
    for number, column in enumerate(columns, len(BUILD_INPUTS)):
        rows[:, number] = column
    return rows


def inputs_of(model: Model, tables: Sequence[Table]) -> tuple[Array, Array]:
    """The value network's inputs for each table, and whether the party survives what is due there."""
    now = _suffered(Vitals(*np.array([vitals(table) for table in tables], float).T), 0, 0, 0)
    builds = np.stack([build_inputs(model, build_of(table)) for table in tables])
    return _inputs(builds, now), now.tokens >= 0


def estimates(model: Model, tables: Sequence[Table]) -> Array:
    """The chance of winning from each table: the end of a turn, a door about to be opened, or the boss's threshold."""
    rows, alive = inputs_of(model, tables)
    return logistic(model.value(rows)[:, 0]) * alive


class Reward(NamedTuple):
    """What is left after a room if it is survived: the party's cards, and the `gain` in its vitals."""

    build: Array
    gain: Array

    @classmethod
    def of(cls, model: Model, before: Table, after: Table) -> "Reward":
        return cls(build_inputs(model, build_of(after)), np.subtract(vitals(after), vitals(before), dtype=float))

    def chances(self, model: Model, table: Table, damage: Array, time: Array, tokens: Array) -> Array:
        """The chance of winning after each of several consequences in the room of `table`."""
        hurt = _suffered(Vitals(*np.array(vitals(table), float)), damage, time, tokens)
        rewarded = Vitals(*(field + gain if gain else field for field, gain in zip(hurt, self.gain, strict=True)))
        return logistic(model.value(_inputs(self.build, rewarded))[:, 0]) * (hurt.tokens >= 0)
