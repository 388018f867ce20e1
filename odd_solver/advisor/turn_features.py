"""The value network's inputs that change from turn to turn: health, tokens, time, XP and doors."""

from typing import NamedTuple

import numpy as np

from odd_solver.advisor.network import Array
from odd_solver.game.damage import MAX_TOKENS
from odd_solver.game.table import Table
from odd_solver.rules.catalog import get_level_card
from odd_solver.rules.damage import TIME_PER_STAIRS_DAMAGE
from odd_solver.rules.potions import HEALING_AT_START, HEALING_OTHERWISE

TURN_INPUTS = (
    *("health", "inverse health", "health gap", "tokens", "any token", "effective health", "log effective health"),
    *("stored", "deck", "last cards", "stairs", "time left", "xp", "total xp", "closed", "any closed", "open"),
    "opening",
)
"""The names of the inputs that `encode_turn` computes."""

_TIME_PER_FLOOR = 30  # Roughly the cards in the deck as a later floor begins.
_NO_PARTNER = 10**6
_XP_TO_REACH_LEVEL = np.cumsum([0, 0, *(get_level_card(level, 1).xp for level in (1, 2, 3))])


class Outcomes(NamedTuple):
    """Outcomes of a room, as an array for each field. Of the `tokens`, the partner spent `partner_tokens`."""

    damage: Array
    time: Array
    tokens: Array
    partner_tokens: Array
    loot: Array


NO_COST = Outcomes(*np.array([[0.0], [0], [0], [0], [1]]))


class TurnFeatures(NamedTuple):
    """The part of a table that changes from turn to turn. A field is an array when many tables are judged at once.

    Attributes:
        health: What the first hero has left.
        partner_health: What the second hero has left. Without one it is so large that she never counts as the weaker.
        unassigned_damage: Points of damage that the players have still to give to a hero.
        tokens: Potion tokens. A negative number means that there were too few to heal a fatal wound.
        clock: The cards in the deck, less the time that is due or that lies on the stairs.
        stored: The dice on the heroes' cards.
        free_storage: How many more dice the heroes would store by taking damage, as the Warrior does.
        xp: The XP in hand.
        spent_xp: The XP that the levels so far have cost.
        closed_doors: How many doors are closed.
        open_doors: How many are open.
        later_floors: How many floors lie below this one.
        opening: Whether a door is just being opened.
        max_health: The first hero's health when she is unhurt.
        first_aid: What her talents heal whenever she drinks a potion.
        partner_max_health: The second hero's health when she is unhurt.
        partner_first_aid: What her talents heal whenever she drinks a potion.
    """

    health: Array
    partner_health: Array
    unassigned_damage: Array
    tokens: Array
    clock: Array
    stored: Array
    free_storage: Array
    xp: Array
    spent_xp: Array
    closed_doors: Array
    open_doors: Array
    later_floors: Array
    opening: Array
    max_health: Array
    first_aid: Array
    partner_max_health: Array
    partner_first_aid: Array


def extract_turn_features(table: Table) -> list[int]:
    """The fields of `TurnFeatures` for one table."""
    stored = free_storage = 0
    healths, healing = [_NO_PARTNER] * 2, [0] * 4
    for seat, member in enumerate(table.heroes):
        kit = table.kit(seat)
        storage, healths[seat] = kit.storage, kit.stats.health - member.damage
        healing[2 * seat : 2 * seat + 2] = kit.stats.health, kit.first_aid
        stored += len(member.stored)
        free_storage += storage.capacity - len(member.stored) if storage and storage.on_damage else 0
    party = (*healths, table.blows, table.tokens)
    if table.at_boss:
        return [*party, 0, 0, 0, 0, _XP_TO_REACH_LEVEL[table.level], 0, 0, 0, 0, *healing]
    clock, later = table.deck - table.due - table.stairs, len(table.dungeon_card.floors) - table.floor
    xp, doors = (table.xp_total, _XP_TO_REACH_LEVEL[table.level]), (table.closed, len(table.doors))
    return [*party, clock, stored, free_storage, *xp, *doors, later, table.stage == "door", *healing]


def apply_consequences(now: TurnFeatures, outcomes: Outcomes = NO_COST) -> TurnFeatures:
    """The features after each of a room's outcomes, the stairs, and any Healing that is needed to survive.

    This is the array form of what the game plays step by step, and a test holds the two equal. Two heroes split the
    damage evenly and the healthier takes the odd point, unless that is fatal and another legal split is not.
    """
    clock = now.clock - outcomes.time
    stairs_damage = np.maximum(-clock, 0) // TIME_PER_STAIRS_DAMAGE
    taken = outcomes.damage + stairs_damage + now.unassigned_damage
    heroes = [(now.health, now.max_health, now.first_aid, outcomes.tokens - outcomes.partner_tokens)]
    if is_paired := (now.partner_health != _NO_PARTNER).any():
        heroes.append((now.partner_health, now.partner_max_health, now.partner_first_aid, outcomes.partner_tokens))

    def suffer(partners_share: Array | int) -> list[Array]:
        """The first hero's health, her partner's, and the tokens, once each has taken her share of the damage."""
        healths, tokens = [now.partner_health] * 2, now.tokens - outcomes.tokens
        for seat, ((health, full, first_aid, drunk), share) in enumerate(
            zip(heroes, (taken - partners_share, partners_share), strict=False)
        ):
            health, per_token = np.minimum(health + first_aid * drunk, full), HEALING_OTHERWISE + first_aid
            # If Healing would heal her past her full health, she needs it anew for each wound: one that is already
            # fatal, the room's, and that of the stairs. Otherwise their sum needs just as many tokens.
            late = np.minimum(share, stairs_damage)
            for wound in (0, share - late, late) if (full < per_token).any() else (share,):
                heals = np.maximum((wound - health) // per_token + 1, 0)
                health, tokens = np.minimum(health - wound + heals * per_token, full), tokens - heals
            healths[seat] = health
        return [*healths, tokens]

    half = taken // 2
    after = suffer(np.where(now.partner_health > now.health, taken - half, half) if is_paired else 0)
    if is_paired and np.any(after[-1] < 0):
        each = outcomes.damage // 2
        free_points = taken - 2 * each  # The odd point, and each one from the stairs, may go to either hero.
        for extra in range(int(free_points.max()) + 1):
            other = suffer(each + np.minimum(extra, free_points))
            after = list(np.where((after[-1] < 0) & (other[-1] >= 0), other, after))
    return now._replace(
        health=after[0],
        partner_health=after[1],
        tokens=after[2],
        clock=clock + stairs_damage * TIME_PER_STAIRS_DAMAGE,
        stored=now.stored + np.minimum(taken, now.free_storage),
    )


def encode_turn(now: TurnFeatures) -> tuple[Array, ...]:
    """A column for each of `TURN_INPUTS`, scaled to lie near 0.

    Two heroes count as one with twice the health of the weaker. Effective health adds what the tokens could heal.
    """
    weaker, stronger = np.minimum(now.health, now.partner_health), np.maximum(now.health, now.partner_health)
    paired = stronger < _NO_PARTNER / 2
    health, gap = np.maximum(weaker + paired * weaker, 1), paired * (stronger - weaker)
    tokens, deck, xp = np.clip(now.tokens, 0, MAX_TOKENS + 2), np.clip(now.clock, 0, 44), np.minimum(now.xp, 15)
    per_token = (HEALING_AT_START + HEALING_OTHERWISE) / 2 + np.maximum(now.first_aid, now.partner_first_aid)
    effective = health + gap / 2 + tokens * per_token
    return (
        *(health / 3 - 1.5, 2 / health - 0.5, gap / 3, tokens / 2 - 0.5, tokens > 0),
        *(effective / 5 - 1.5, np.log(effective / 7) * 2, now.stored / 2),
        *(deck / 12 - 1, np.minimum(deck, 6) / 3 - 1, np.minimum(now.clock, 0) / 2),
        *((deck + now.later_floors * _TIME_PER_FLOOR) / 25 - 2, xp / 4 - 0.7, (now.spent_xp + xp) / 8 - 1.5),
        *(now.closed_doors / 2 - 1, now.closed_doors > 0, now.open_doors, now.opening),
    )
