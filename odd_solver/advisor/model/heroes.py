"""A hero as a row of figures. A card that she takes adds a row of the same kind to hers."""

from collections.abc import Iterable
from functools import lru_cache
from itertools import product
from statistics import fmean

import numpy as np
from msgspec import structs

from odd_solver.advisor.model.abilities import KINDS, Figures, describe_guard, describe_skill
from odd_solver.advisor.network import EMBEDDING, Array, Networks
from odd_solver.game.party import Kit
from odd_solver.game.table import Table
from odd_solver.rules import feats
from odd_solver.rules.cards import INVISIBILITY, Gamble, Guard, Stats
from odd_solver.rules.dice import FACES, Die, die
from odd_solver.rules.effects import Skill
from odd_solver.rules.rulings import Rules
from odd_solver.rules.scene import Encounter, Scene

# The columns of a hero's row. The party's potion types are counted in the row of the first hero.
DICE, FULL_HEALTH, HELD = slice(0, 3), 3, slice(4, 6)
ITEMS_HELD, SKILLS_HELD, POTION_TYPES, CAN_SNEAK = 4, 5, 6, 7
ABILITIES = slice(8, 8 + len(KINDS) * EMBEDDING)
POTIONS = slice(ABILITIES.stop, ABILITIES.stop + len(KINDS) * EMBEDDING)
HERO_COLUMNS = POTIONS.stop

_STORING_EVENTS = ("on_damage", "on_explore", "on_flee", "on_door", "door_xp", "on_floor", "on_level", "leftovers")
_TALENT_FIGURES = ("heal_on_potion", "heal_after_round", "slots", "save_time")
TRAITS = ("capacity", *_STORING_EVENTS, *_TALENT_FIGURES, "heal_on_descent", "doors_on_flee")
"""The names of the figures that say what a hero's feat, exploration skill and talents do apart from the dice."""
TRAIT = {name: index for index, name in enumerate(TRAITS)}

GAMBLE_FIGURES = ("usable", "heroic dice", "strength dice", "time", "risk", "penalty damage", "penalty time")
# A die of some value counts as this many pips more, so that a high die is not quite worth two low ones.
_WORTH_OF_A_DIE = 1.5


def describe_party(networks: Networks, table: Table) -> Array:
    """A row for each of the two seats. That of a missing partner is all 0."""
    rows, players = np.zeros((2, HERO_COLUMNS), np.float32), len(table.heroes)
    for seat, member in enumerate(table.heroes):
        kit = table.kit(seat)
        rows[seat, :POTION_TYPES] = (*structs.astuple(kit.stats), len(member.items), len(member.skills))
        for skill in sort_by_content([*kit.skills, *(talent.skill for talent in kit.talents)]):
            rows[seat, ABILITIES] += _embed_skill(networks, skill, players, False)
        rows[seat, ABILITIES] += _embed_guard(networks, kit.side.guard, table.rules)
    for potion in sort_by_content(table.potion_types[1:]):
        rows[0] += describe_potion(networks, potion, players)
    return rows


def describe_item(item: Stats) -> Array:
    """What an item adds to a hero's row."""
    row = np.zeros(HERO_COLUMNS, np.float32)
    row[:SKILLS_HELD] = (*structs.astuple(item), 1)
    return row


def describe_learned_skill(networks: Networks, skill: Skill | None, players: int) -> Array:
    """What a skill adds to a hero's row."""
    row = np.zeros(HERO_COLUMNS, np.float32)
    if skill:
        row[SKILLS_HELD], row[ABILITIES] = 1, _embed_skill(networks, skill, players, False)
    return row


def describe_potion(networks: Networks, potion: Skill | None, players: int) -> Array:
    """What a potion type adds to the first hero's row."""
    row = np.zeros(HERO_COLUMNS, np.float32)
    if potion:
        row[POTION_TYPES], row[CAN_SNEAK] = 1, potion.id == INVISIBILITY
        row[POTIONS] = _embed_skill(networks, potion, players, True)
    return row


@lru_cache(maxsize=4096)
def spell_content(skill: Skill | None) -> str:
    """All that a skill does, without its name, as a text to sort by."""
    return repr((skill.cost, skill.effects, sorted(skill.where))) if skill else ""


def sort_by_content(skills: Iterable[Skill]) -> tuple[Skill, ...]:
    """The skills in an order that does not depend on their names."""
    return tuple(sorted(skills, key=spell_content))


@lru_cache(maxsize=4096)
def _embed_skill(networks: Networks, skill: Skill, players: int, is_potion: bool) -> Array:
    return _embed(networks, [describe_skill(skill, kind, players, is_potion=is_potion) for kind in KINDS])


@lru_cache(maxsize=256)
def _embed_guard(networks: Networks, guard: Guard | None, rules: Rules) -> Array:
    return _embed(networks, list_guard_figures(guard, rules))


def list_guard_figures(guard: Guard | None, rules: Rules) -> list[Figures]:
    """The figures of a guard in each kind of encounter."""
    return [describe_guard(Scene(Encounter("", kind, ()), guard=guard, rules=rules).active_guard) for kind in KINDS]


def _embed(networks: Networks, figures: list[Figures]) -> Array:
    return networks.strength.embed(np.array(figures, np.float32)).ravel()


def describe_traits(kit: Kit) -> list[int]:
    """A hero's `TRAITS`."""
    knack = kit.side.knack
    return [
        *(getattr(kit.storage, name, 0) for name in ("capacity", *_STORING_EVENTS)),
        *(sum(getattr(talent, name) for talent in kit.talents) for name in _TALENT_FIGURES),
        sum(ability.heal_on_descent for ability in (knack, *kit.talents) if ability),
        knack.doors_on_flee if knack else 0,
    ]


def count_average_dice(dice: Iterable[Die]) -> float:
    """How many dice that are yet to be rolled are about as good as these, which have landed."""
    return sum(each.pips + _WORTH_OF_A_DIE for each in dice) / (fmean(FACES) + _WORTH_OF_A_DIE)


def _list_gamble_results(gamble: Gamble) -> list[feats.GambleResult]:
    rolls = product([die("H", pips) for pips in FACES], repeat=gamble.dice)
    return [feats.list_results(gamble, roll)[0] for roll in rolls]


def _has_failed(result: feats.GambleResult) -> bool:
    return bool(result.damage or result.time)


@lru_cache(maxsize=256)
def count_gamble_dice(gamble: Gamble) -> Figures:
    """How many H dice of average value a gamble gives if it succeeds, and if it fails.

    A failure leaves a 1, so its penalty and a poor roll tend to come together.
    """
    results = _list_gamble_results(gamble)
    groups = ([each for each in results if _has_failed(each) == failed] or results for failed in (False, True))
    return tuple([fmean(count_average_dice(each.kept) for each in group) for group in groups])


@lru_cache(maxsize=256)
def describe_gamble(gamble: Gamble) -> Figures:
    """A gamble's `GAMBLE_FIGURES`, if the highest dice are kept. They count as so many H dice of average value."""
    results = _list_gamble_results(gamble)
    dice = fmean(count_average_dice(each.kept) for each in results), fmean(each.strength for each in results)
    risk = fmean(map(_has_failed, results))
    return 1, *dice, gamble.time, risk, gamble.damage_on_one, gamble.time_on_one
