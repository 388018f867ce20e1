"""From the tables of the real game to the arrays of the model."""

from collections.abc import Sequence
from functools import lru_cache

import numpy as np
from msgspec import structs

from odd_solver.advisor.model import games, turns
from odd_solver.advisor.model.games import Games
from odd_solver.advisor.model.heroes import describe_party
from odd_solver.advisor.model.parties import Parties, encode_parties
from odd_solver.advisor.model.settings import SKILL, Model, describe_setting, join_settings, sort_deck
from odd_solver.advisor.network import Array, Networks
from odd_solver.game.party import Member
from odd_solver.game.table import Table
from odd_solver.rules.card_file import Cards

_EMPTY_TABLE = Table(heroes=(), dungeon="", stage="end", deck=0)
_MISSING_PARTNER = (0,) * 6
_NO_DOORS = [0.0] * (turns.TURN_ROWS - turns.OPEN_DOORS.start)


def strip_table(table: Table) -> Table:
    """A table with only what stays fixed during the game, as a cache's key."""
    party = tuple([Member(each.hero, talents=each.talents, basic_skills=each.basic_skills) for each in table.heroes])
    fixed = {"dungeon": table.dungeon, "rules": table.rules, "cards": table.cards, "supply": table.supply}
    return _EMPTY_TABLE.but(heroes=party, **fixed)


def strip_to_party(table: Table) -> Table:
    """A table with only that, the floor, and the party's level and loot."""
    party = tuple([structs.replace(each, damage=0, stored=()) for each in table.heroes])
    loot = {"heroes": party, "level": table.level, "potions": table.potions, "stand_ins": table.stand_ins}
    return strip_table(table).but(floor=table.floor, boss_damage=0 if table.at_boss else None, **loot)


def build_model(networks: Networks, table: Table) -> Model:
    """The model whose one setting is that of the table."""
    return _build_model(networks, strip_table(table))


@lru_cache(maxsize=128)
def _build_model(networks: Networks, bare: Table) -> Model:
    return Model(networks, describe_setting(networks, bare))


def read_party_inputs(model: Model, tables: Sequence[Table]) -> Array:
    """The value network's inputs for the party of each table. The array is shared, so do not change it."""
    return _encode_parties(model, tuple(map(strip_to_party, tables)))


# A party's inputs are rounded a little differently in each batch. So the batch is the key, and not each party, which
# keeps a result from depending on what was asked before.
@lru_cache(maxsize=512)
def _encode_parties(model: Model, tables: tuple[Table, ...]) -> Array:
    return encode_parties(model, _read_parties(model.networks, tables))


def _read_parties(networks: Networks, tables: Sequence[Table]) -> Parties:
    """The party of each table. All have the setting 0."""
    floor = np.array([table.floor - 1 + table.at_boss for table in tables])
    level, rows = np.array([table.level - 1 for table in tables]), [describe_party(networks, each) for each in tables]
    return Parties(0 * floor, floor, level, np.array(rows))


def _read_places(table: Table) -> Array:
    """Where each card of the deck lies."""
    places = dict.fromkeys(table.discards, games.DISCARDED) | dict.fromkeys(table.doors, games.DOOR)
    places |= dict.fromkeys(table.xp + table.spent, games.SPENT) | dict.fromkeys(table.potions, games.AS_POTION)
    for seat, member in enumerate(table.heroes):
        places |= dict.fromkeys(member.items, games.HELD + seat)
        places |= dict.fromkeys(member.skills, games.HELD + 2 * SKILL + seat)
    return _arrange_places(table.cards, places)


def _arrange_places(cards: Cards | None, places: dict[str, int]) -> Array:
    return np.array([*[places.get(card.id, games.UNSEEN) for card in sort_deck(cards)], games.ABSENT], np.int8)


def read_counts(table: Table) -> list[float]:
    """The turn's figures before `OPEN_DOORS`. Any damage and time are still due. At the boss, the floors' are 0."""
    seats: list[tuple[int, ...]] = [_MISSING_PARTNER] * 2
    for seat, member in enumerate(table.heroes):
        kit = table.kit(seat)
        storage = (kit.storage.capacity, kit.storage.on_damage * (not table.at_boss)) if kit.storage else (0, 0)
        seats[seat] = (kit.stats.health - member.damage, kit.stats.health, kit.first_aid, len(member.stored), *storage)
    counts: list[float] = [*[figure for pair in zip(*seats, strict=True) for figure in pair], table.blows, table.tokens]
    if table.at_boss:
        return counts + [0] * (turns.OPEN_DOORS.start - turns.CLOCK)
    left = table.deck + table.door_count + len(table.discards) + table.unseen_discards
    return [*counts, table.deck - table.due - table.stairs, table.xp_total, left, table.closed, table.stage == "door"]


def read_turns(model: Model, tables: Sequence[Table]) -> Array:
    """The turn's figures of each table, in a column. Any damage and time are still due."""
    columns = [
        read_counts(table)
        + (
            _NO_DOORS
            if table.at_boss
            else _describe_doors(model, table.cards, table.doors, table.potions, frozenset(table.seen))
        )
        for table in tables
    ]
    return np.array(columns, np.float32).T


def describe_open_door(model: Model, table: Table) -> list[float]:
    """What the card of the table's room adds to the rows `OPEN_DOORS`."""
    figures = _describe_doors(model, table.cards, (table.here.card or "",), (), frozenset())
    return figures[: turns.UNSEEN.start - turns.OPEN_DOORS.start]


@lru_cache(maxsize=1024)
def _describe_doors(
    model: Model, cards: Cards | None, doors: tuple[str, ...], potions: tuple[str, ...], seen: frozenset[str]
) -> list[float]:
    places = dict.fromkeys(seen, games.SPENT) | dict.fromkeys(doors, games.DOOR)
    row = _arrange_places(cards, places | dict.fromkeys(potions, games.AS_POTION))
    figures: list[float] = games.describe_doors(model.settings, np.zeros(1, int), row[None])[:, 0].tolist()
    return figures


def read_games(model: Model, tables: Sequence[Table]) -> Games:
    """A game for each table of the model's one setting, after the damage and time that are due."""
    parties, places = _read_parties(model.networks, tables), np.array(list(map(_read_places, tables)))
    number, figures = np.arange(len(tables)), turns.apply_consequences(read_turns(model, tables))
    return Games(number, number.astype(np.uint64), parties, encode_parties(model, parties), places, figures)


def read_groups(networks: Networks, groups: Sequence[Sequence[Table]]) -> tuple[Model, Games]:
    """One model for several groups of tables, each group with a setting of its own, and a game for each table."""
    models = [build_model(networks, group[0]) for group in groups]
    settings, parts = join_settings([model.settings for model in models]), []
    for setting, (model, group) in enumerate(zip(models, groups, strict=True)):
        distinct = list(dict.fromkeys(group))
        part = read_games(model, distinct).take(np.array(list(map(distinct.index, group))))
        part.parties.setting[:] = setting
        absent_cards = settings.xp.shape[1] - part.places.shape[1]
        parts.append(part._replace(places=np.pad(part.places, ((0, 0), (0, absent_cards)))))
    joined = games.join_games(parts)
    return Model(networks, settings), joined._replace(number=np.arange(joined.size))


def rewind_first_turn(start: Table) -> Table:
    """A new game before the time of its first turn is due, since the fast game goes on from the end of a turn."""
    return start.but(stage="end", due=start.traits.floor_time)
