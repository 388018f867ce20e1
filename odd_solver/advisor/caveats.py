"""Warnings for content that lies far outside what the advisor's networks were fitted on."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import chain

import numpy as np
from msgspec import structs

from odd_solver.advisor.model import heroes
from odd_solver.advisor.model.abilities import KINDS, describe_skill
from odd_solver.advisor.model.encounters import describe_encounter, list_ways_in
from odd_solver.advisor.model.tables import strip_table
from odd_solver.advisor.network import Array
from odd_solver.advisor.weights import get_networks
from odd_solver.game.stand_ins import StandIn, index_cards
from odd_solver.game.table import Table
from odd_solver.rules.cards import Card, Dungeon
from odd_solver.rules.effects import Skill
from odd_solver.rules.rulings import Rules
from odd_solver.rules.scene import SUPPLY, Encounter, add_floors, build_boss_encounter
from odd_solver.tabletop.display.text import join_words

# A figure is far outside if it passes the highest usual one by this factor, and by this amount too.
_FACTOR, _AMOUNT = 1.3, 0.5
_MOST_NAMES = 5
_DECK_SIZES = range(30, 56)


def list_caveats(table: Table) -> list[str]:
    """A sentence on such content, if there is any. The boss fight is then worked out without the networks."""
    names = [] if table.at_boss else list(_list_unfamiliar(table))
    if len(names) > _MOST_NAMES:
        names[_MOST_NAMES - 1 :] = [f"{len(names) - _MOST_NAMES + 1} more"]
    text = "The advisor has seen nothing like {}, so its estimates for later turns may be far off."
    return [text.format(join_words(names))] if names else []


def is_familiar(table: Table) -> bool:
    """Whether the networks were fitted on content like all that of this game."""
    return not _list_unfamiliar(table)


def _list_unfamiliar(table: Table) -> tuple[str, ...]:
    return _name_unfamiliar(strip_table(table), table.stand_ins)


@lru_cache(maxsize=64)
def _name_unfamiliar(bare: Table, stand_ins: tuple[StandIn, ...]) -> tuple[str, ...]:
    table, ranges = bare.but(stand_ins=stand_ins), get_networks().ranges
    names = [name for kind, name, row in list_content(table) if (row > ranges[kind] * _FACTOR + _AMOUNT).any()]
    names += ["this supply of dice"] * (table.dice_totals != tuple(SUPPLY.values()))
    names += [f"a deck of {table.count_cards()} cards"] * (table.count_cards() not in _DECK_SIZES)
    return tuple(dict.fromkeys(names))


def list_content(table: Table) -> Iterator[tuple[str, str, Array]]:
    """The kind, the name and the figures of each part of a game: heroes, abilities, cards, floors and the boss."""
    players, deck, boss = len(table.heroes), table.catalog.deck, table.boss
    abilities = [card.skill or card.potion for card in index_cards(table.cards, table.stand_ins).values()]
    for kit in map(table.kit, table.seats):
        gambles = [heroes.describe_gamble(gamble) for gamble in kit.side.feat.gambles] if kit.side.feat else []
        stats, most = structs.astuple(kit.side.stats), np.max([[0] * len(heroes.GAMBLE_FIGURES), *gambles], axis=0)
        yield "hero", f"the {kit.name}", np.array([*stats, sum(stats), *heroes.describe_traits(kit), *most])
        yield "ability", f"the {kit.name}", np.max(heroes.list_guard_figures(kit.side.guard, table.rules), axis=0)
        abilities += chain(kit.skills, (talent.skill for talent in kit.talents))
    for skill in dict.fromkeys(filter(None, abilities)):
        yield "ability", skill.name, _describe_ability(skill, players)
    for card in deck:
        yield "card", card.card.name, np.array([*_describe_card(card.card, table.rules), *structs.astuple(card.item)])
    yield "dungeon", table.dungeon_card.name, _describe_dungeon(table.dungeon_card, table)
    yield "boss", f"the {boss.name}", np.array([boss.health, *describe_encounter(build_boss_encounter(boss, 0))])


@lru_cache(maxsize=256)
def _describe_ability(skill: Skill, players: int) -> Array:
    figures: Array = np.max([describe_skill(skill, kind, players) for kind in KINDS], axis=0)
    return figures


@lru_cache(maxsize=256)
def _describe_card(card: Card, rules: Rules) -> list[float]:
    ways = list_ways_in(card, None, 1, rules)
    return [card.xp, *np.max([way.entry_cost for way in ways], axis=0), *_describe_hardest(ways)]


def _describe_dungeon(dungeon: Dungeon, table: Table) -> Array:
    floors, traits = len(dungeon.floors), dungeon.traits(len(dungeon.floors))
    added = [add_floors(Encounter("", kind, ()), 1, dungeon, floors, table.rules) for kind in KINDS[:2]]
    costs = traits.floor_time, traits.turn_time, traits.explore_time, traits.entry_damage, traits.entry_time
    return np.array([*costs, traits.drains_item, *_describe_hardest(added)])


def _describe_hardest(encounters: Sequence[Encounter]) -> Array:
    figures: Array = np.max([describe_encounter(each) for each in encounters], axis=0)
    return figures
