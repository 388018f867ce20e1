"""All that stays fixed during a game, as arrays: the deck, the floors, the boss, and the heroes' feats and talents."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from odd_solver.advisor.model import heroes
from odd_solver.advisor.model.abilities import KINDS
from odd_solver.advisor.model.encounters import (
    ENCOUNTER_INPUTS,
    HIT_WEIGHTS,
    build_plain_round,
    describe_encounter,
    describe_mixture,
    list_ways_in,
)
from odd_solver.advisor.model.heroes import GAMBLE_FIGURES, TRAITS, spell_content
from odd_solver.advisor.network import EMBEDDING, Array, Networks, list_blocks
from odd_solver.game import turns
from odd_solver.game.party import Kit
from odd_solver.game.table import LAST_LEVEL, Table
from odd_solver.rules import feats
from odd_solver.rules.boxes import BOX_COLORS
from odd_solver.rules.card_file import Cards
from odd_solver.rules.cards import FLOORS, DeckCard
from odd_solver.rules.catalog import get_catalog, get_level_card
from odd_solver.rules.dice import COLORS
from odd_solver.rules.effects import Skill
from odd_solver.rules.scene import build_boss_encounter

COMBAT, PERIL, BOSS = range(len(KINDS))
ITEM, SKILL, POTION, XP = range(4)
"""The ways to take a card as loot."""
FEAT_CHOICES = 4
"""The choices of one hero's feat: none, and up to three gambles or numbers of stored dice."""

TIME_PER_DAMAGE = 3
"""About how much time is as bad as one damage."""


class Settings(NamedTuple):
    """The first axis of each array is the setting. Arrays over cards are padded at the end with cards that are absent.

    Attributes:
        players: 1 or 2.
        supply: The numbers of S, A, M and H dice in the game.
        levels: For each level, the limits on items and skills, the bonus dice, and the XP for the next one.
        traits: Each hero's `TRAITS`.
        talent_dice: The H dice that talents give each hero in each kind of encounter.
        gambles: The `GAMBLE_FIGURES` of each choice of each hero's feat.
        gamble_dice: The H dice that each such choice gives if it succeeds, and if it fails.
        feat_works: Whether each hero's feat works in a combat and in a peril.
        floors: How many floors there are.
        floor_rules: For each floor, the time for arriving, for a turn and for exploring, and the limit on doors.
        typical_rooms: For each floor, the figures of a random combat and a random peril.
        xp: Each card's XP.
        kind: Each card's kind of encounter.
        drains: Whether each card takes an item.
        gains: What each card adds to a hero's row as an item, a skill, a potion or XP.
        ability: For each card, a number that the cards with the same skill or potion share; 0 if it has neither.
        threat: What each card would cost the heroes as they begin the game, counted in damage.
        rooms: The figures of each card's encounter, by card, floor and option. They are 0 for a missing option.
        growth: What each further open door adds to those figures, by card and option.
        entry_costs: The damage and time that each of those costs before the roll.
        typical_skill: The mean of what the deck's skills add to a hero's row.
        boss_health: The boss's health.
        healing_skulls: How much the boss heals in a round in which no skull is covered.
        boss_pips: The pips of each colour that the boss's boxes ask for, halfway through the fight.
        rounds: The figures of a round, for each damage of the boss and each of the `HIT_WEIGHTS`.
    """

    players: Array
    supply: Array
    levels: Array
    traits: Array
    talent_dice: Array
    gambles: Array
    gamble_dice: Array
    feat_works: Array
    floors: Array
    floor_rules: Array
    typical_rooms: Array
    xp: Array
    kind: Array
    drains: Array
    gains: Array
    ability: Array
    threat: Array
    rooms: Array
    growth: Array
    entry_costs: Array
    typical_skill: Array
    boss_health: Array
    healing_skulls: Array
    boss_pips: Array
    rounds: Array


@dataclass(eq=False)
class Model:
    """The networks, and the settings of the games that they are to judge. It compares by identity, as a cache's key."""

    networks: Networks
    settings: Settings


def join_settings(several: Sequence[Settings]) -> Settings:
    """The settings of several games in one, in order."""
    joined = []
    for arrays in zip(*several, strict=True):
        shape = np.max([array.shape for array in arrays], axis=0)[1:]
        joined.append(np.zeros((len(arrays), *shape), arrays[0].dtype))
        for index, array in enumerate(arrays):
            joined[-1][(slice(index, index + 1), *map(slice, array.shape[1:]))] = array
    return Settings(*joined)


@lru_cache(maxsize=1024)
def spell_card(card: DeckCard) -> str:
    """All that a card does, without any name, as a text to sort by."""
    face = card.card
    options = [(way.box, way.time) for way in face.options]
    return repr((face.xp, card.item, face.boxes, options, face.traits, spell_content(card.skill or card.potion)))


@lru_cache(maxsize=16)
def sort_deck(cards: Cards | None) -> list[DeckCard]:
    """The deck of a game with this card file, in the order of the arrays, which does not depend on any name."""
    return sorted(get_catalog(cards).deck, key=spell_card)


def describe_setting(networks: Networks, bare: Table) -> Settings:
    """The one setting of a table whose heroes hold no loot."""
    deck, players = sort_deck(bare.cards), len(bare.heroes)
    fields = _describe_heroes(bare) | _describe_floors(bare, deck) | _describe_boss(bare)
    fields |= _describe_loot(networks, deck, players)
    levels = (get_level_card(level, players) for level in range(1, LAST_LEVEL + 1))
    fields["levels"] = [(card.items, card.skills, card.bonus_dice, card.xp) for card in levels]
    fields |= {"players": players, "supply": bare.dice_totals, "threat": 0}
    whole_numbers = ("players", "floors", "kind", "ability", "boss_health", "healing_skulls")
    arrays = {name: np.array([value], int if name in whole_numbers else np.float32) for name, value in fields.items()}
    settings = Settings(**arrays)
    return settings._replace(threat=_estimate_threats(networks, settings, bare)[None])


def _describe_heroes(bare: Table) -> dict[str, object]:
    traits, talent_dice = np.zeros((2, len(TRAITS))), np.zeros((2, len(KINDS)))
    gambles, works = np.zeros((2, FEAT_CHOICES, len(GAMBLE_FIGURES))), np.zeros((2, BOSS))
    gamble_dice = np.zeros((2, FEAT_CHOICES, 2))
    for seat in bare.seats:
        kit, feat = bare.kit(seat), bare.kit(seat).side.feat
        traits[seat], talent_dice[seat] = heroes.describe_traits(kit), _count_talent_dice(kit)
        works[seat] = [feats.is_usable(feat, kind) for kind in KINDS[:BOSS]]
        for choice, gamble in zip(range(1, FEAT_CHOICES), feat.gambles if feat else (), strict=False):
            gambles[seat, choice] = heroes.describe_gamble(gamble)
            gamble_dice[seat, choice] = heroes.count_gamble_dice(gamble)
    of_feats = {"gambles": gambles, "gamble_dice": gamble_dice, "feat_works": works}
    return {"traits": traits, "talent_dice": talent_dice, **of_feats}


def _count_talent_dice(kit: Kit) -> list[int]:
    return [sum(talent.heroic_dice for talent in kit.talents if talent.skill.works_in(kind)) for kind in KINDS]


def _describe_floors(bare: Table, deck: list[DeckCard]) -> dict[str, object]:
    """The floors and their rooms. A dungeon with fewer than three repeats its last."""
    dungeon = bare.dungeon_card
    rooms, costs = np.zeros((len(deck) + 1, FLOORS, 2, len(ENCOUNTER_INPUTS))), np.zeros((len(deck) + 1, FLOORS, 2, 2))
    rules, typical = [], []
    for floor in range(FLOORS):
        here = bare.but(floor=min(floor + 1, len(dungeon.floors)))
        traits = here.traits
        rules.append((traits.floor_time, turns.get_turn_time(here), traits.explore_time, traits.door_limit))
        ways = [list_ways_in(card.card, dungeon, here.floor, bare.rules) for card in deck]
        for index, options in enumerate(ways):
            for option, way in enumerate(options):
                rooms[index, floor, option], costs[index, floor, option] = describe_encounter(way), way.entry_cost
        typical.append([describe_mixture([w for each in ways for w in each if w.kind == k]) for k in KINDS[:BOSS]])
    floors, growth = len(dungeon.floors), np.zeros_like(rooms[:, 0])
    for index, card in enumerate(deck):
        for option, way in enumerate(list_ways_in(card.card, dungeon, 1, bare.rules, open_doors=2)):
            growth[index, option] = describe_encounter(way) - rooms[index, 0, option]
    by_card = {"rooms": rooms, "growth": growth, "entry_costs": costs}
    return {"floors": floors, "floor_rules": rules, "typical_rooms": typical, **by_card}


def _describe_loot(networks: Networks, deck: list[DeckCard], players: int) -> dict[str, object]:
    """The figures of each card apart from its room. One absent card follows, so that the index -1 stands for none."""
    gains = np.zeros((len(deck) + 1, XP + 1, heroes.HERO_COLUMNS), np.float32)
    numbers: dict[Skill | None, int] = {None: 0}
    for index, card in enumerate(deck):
        gains[index, ITEM] = heroes.describe_item(card.item)
        gains[index, SKILL] = heroes.describe_learned_skill(networks, card.skill, players)
        gains[index, POTION] = heroes.describe_potion(networks, card.potion, players)

    def pad(values: Iterable[int]) -> list[int]:
        return [*values, 0]

    return {
        "gains": gains,
        "xp": pad(card.card.xp for card in deck),
        "kind": pad(KINDS.index(card.card.kind) for card in deck),
        "drains": pad(card.card.traits.drains_item for card in deck),
        "ability": pad(numbers.setdefault(card.skill or card.potion, len(numbers)) for card in deck),
        "typical_skill": gains[:, SKILL].sum(0) / max(1, sum(card.skill is not None for card in deck)),
    }


def _describe_boss(bare: Table) -> dict[str, object]:
    boss = bare.boss
    boxes = build_boss_encounter(boss, boss.health // 2).boxes
    rounds = [build_plain_round(boss, damage) for damage in range(boss.health)]
    return {
        "boss_health": boss.health,
        "healing_skulls": sum(box.hits for box in boxes) * boss.traits.open_skulls_heal,
        "boss_pips": [sum(box.value for box in boxes if box.color == color) for color in BOX_COLORS],
        "rounds": [[describe_encounter(each, weight) for weight in HIT_WEIGHTS] for each in rounds],
    }


def predict_rolls(model: Model, setting: Array, party: Array, kind: Array | int, added: Array, rooms: Array) -> Array:
    """The strength network's hidden layer for each party's roll in an encounter of some `kind`.

    `party` has the heroes' rows, `added` their bonus and feat dice, and `rooms` the figures of the encounters.
    """
    settings, network, rows = model.settings, model.networks.strength, np.arange(len(party))
    dice = added.astype(np.float32)
    dice[:, :, heroes.DICE] += party[:, :, heroes.DICE]
    dice[:, :, -1] += settings.talent_dice[setting, :, kind]
    dice *= rooms[:, None, : len(COLORS)] > 0  # The figures of an encounter begin with the colours that are rolled.
    dice *= np.minimum(1, settings.supply[setting] / (dice[:, 0] + dice[:, 1] + 1e-6))[:, None]
    abilities = party[:, :, heroes.ABILITIES].reshape(-1, 2, len(KINDS), EMBEDDING)[rows, :, kind]
    potions = party[:, 0, heroes.POTIONS].reshape(-1, len(KINDS), EMBEDDING)[rows, kind]
    blocks = list_blocks(len(party))
    return np.concatenate(
        [network.compute_hidden(dice[at], abilities[at], potions[at], network.encounter(rooms[at])) for at in blocks]
    )


def _estimate_threats(networks: Networks, settings: Settings, bare: Table) -> Array:
    """The mean cost of each card's cheaper option on the first floor, for the heroes without any loot."""
    rooms, entry = settings.rooms[0, :, 0], settings.entry_costs[0, :, 0]
    card, option = np.nonzero(rooms.any(-1))
    party = np.repeat(heroes.describe_party(networks, bare)[None], len(card), 0)
    none = np.zeros((len(card), 2, len(COLORS)))
    model = Model(networks, settings)
    hidden = predict_rolls(model, 0 * card, party, settings.kind[0, card], none, rooms[card, option])
    costs = np.exp(networks.strength.means(hidden)[:, :2]) + entry[card, option]
    threats = np.full(rooms.shape[:2], np.inf, np.float32)
    threats[card, option] = costs[:, 0] + costs[:, 1] / TIME_PER_DAMAGE
    least: Array = np.nan_to_num(threats.min(1), posinf=0)
    return least
