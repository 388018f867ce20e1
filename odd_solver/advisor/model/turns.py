"""The figures of a game that change from turn to turn: health, tokens, time, XP and doors.

They are kept in one array, with a column for each game and the rows that the constants below name.
"""

from typing import NamedTuple

import numpy as np

from odd_solver.advisor.network import Array
from odd_solver.game.damage import MAX_TOKENS
from odd_solver.rules.damage import TIME_PER_STAIRS_DAMAGE
from odd_solver.rules.potions import HEALING_AT_START, HEALING_OTHERWISE

# Two rows each, for the two seats. A missing partner has 0 in all.
HEALTH, FULL_HEALTH, FIRST_AID, STORED, CAPACITY, STORED_ON_DAMAGE = (slice(row, row + 2) for row in range(0, 12, 2))
BLOWS = 12
"""The points of damage that the players have still to give to a hero."""
TOKENS = 13
"""The potion tokens. A negative number means that there were too few to heal a fatal wound."""
CLOCK = 14
"""The cards in the deck, less the time that is due or that lies on the stairs."""
XP_HELD = 15
CARDS_LEFT = 16
"""The cards that have not been taken as loot, which make up the deck of the next floor."""
CLOSED = 17
OPENING = 18
"""Whether a door is just being opened."""
OPEN_DOORS = slice(19, 22)
"""The number of open doors, their XP and their threat."""
UNSEEN = slice(22, 26)
"""Over the cards that a closed door may hide: the mean XP and threat, and the shares of perils and of new potions."""
TURN_ROWS = UNSEEN.stop

_HEALTH_STEPS, _CLOCK_STEPS = np.arange(1, 5)[:, None], np.arange(-2, 8)[:, None]
TURN_INPUTS = (
    *(
        "least health",
        "health",
        "damage",
        "log effective health",
        "tokens",
        "any token",
        "stored",
        "deck",
        "any closed",
    ),
    *("xp", "cards left", "closed", "opening", "open", "open xp", "open threat"),
    *("unseen xp", "unseen threat", "unseen perils", "unseen potions"),
    *(f"least health over {health}" for health in _HEALTH_STEPS[:, 0]),
    *(f"clock over {clock}" for clock in _CLOCK_STEPS[:, 0]),
)
"""The names of the inputs that `encode_turns` computes."""

# Larger amounts than these are too rare in the fitting for the network to know them, and count as these.
_MOST_HEALTH, _MOST_TOKENS, _MOST_CARDS, _MOST_XP = 20, MAX_TOKENS + 2, 48, 15


class Outcomes(NamedTuple):
    """Outcomes of a room, as an array for each field. Of the `tokens`, the partner spent `partner_tokens`."""

    damage: Array
    time: Array
    tokens: Array
    partner_tokens: Array = np.zeros(1, np.float32)
    loot: Array = np.ones(1, np.float32)


NO_COST = Outcomes(*np.zeros((3, 1), np.float32))


def apply_consequences(turns: Array, outcomes: Outcomes = NO_COST) -> Array:
    """The figures after a room's outcome, the stairs, and any Healing that is needed to survive.

    This is the array form of what the game plays step by step, and a test holds the two equal. Two heroes split the
    damage evenly and the healthier takes the odd point, unless that is fatal and another legal split is not.
    """
    after, clock = turns.copy(), turns[CLOCK] - outcomes.time
    stairs_damage = np.floor(np.maximum(-clock, 0) / TIME_PER_STAIRS_DAMAGE)
    after[CLOCK], after[BLOWS] = clock + stairs_damage * TIME_PER_STAIRS_DAMAGE, 0
    after[TOKENS] -= outcomes.tokens
    full, first_aid = turns[FULL_HEALTH], turns[FIRST_AID]
    if first_aid.any():
        after[HEALTH][0] += first_aid[0] * (outcomes.tokens - outcomes.partner_tokens)
        after[HEALTH][1] += first_aid[1] * outcomes.partner_tokens
        np.minimum(after[HEALTH], full, out=after[HEALTH])
    taken, is_paired = outcomes.damage + stairs_damage + turns[BLOWS], full[1] > 0
    partners = np.floor((taken + (turns[HEALTH][1] > turns[HEALTH][0])) / 2) * is_paired
    hurt = _suffer(after, taken, partners, stairs_damage)
    if (doomed := np.flatnonzero((hurt[TOKENS] < 0) & is_paired)).size:
        # The odd point, and each one from the stairs, may go to either hero.
        each = (np.floor(outcomes.damage / 2) + 0 * taken)[doomed]
        free_points = taken[doomed] - 2 * each
        for extra in range(int(free_points.max()) + 1):
            partners = each + np.minimum(extra, free_points)
            other = _suffer(after[:, doomed], taken[doomed], partners, stairs_damage[doomed])
            is_saved = (hurt[TOKENS, doomed] < 0) & (other[TOKENS] >= 0)
            hurt[:, doomed[is_saved]] = other[:, is_saved]
    return hurt


def _suffer(turns: Array, damage: Array, partners_share: Array, from_stairs: Array) -> Array:
    """The figures once each hero has taken her share of the damage, and has healed if she must."""
    after, shares = turns.copy(), np.array([damage - partners_share, partners_share])
    full, per_token = turns[FULL_HEALTH], HEALING_OTHERWISE + turns[FIRST_AID]
    is_present, late = full > 0, np.minimum(shares, from_stairs)
    # If Healing would heal her past her full health, she needs it anew for each wound: one that is already fatal, the
    # room's, and that of the stairs. Otherwise their sum needs just as many tokens.
    for wound in (0, shares - late, late) if ((full < per_token) & is_present).any() else (shares,):
        left = after[HEALTH] - wound
        heals = np.maximum(np.floor(-left / per_token) + 1, 0) * is_present
        after[HEALTH] = np.minimum(left + heals * per_token, full)
        after[TOKENS] -= heals[0] + heals[1]
    store_dice(after, turns[STORED_ON_DAMAGE] * shares)
    return after


def add_gains(turns: Array, gains: Array) -> Array:
    """The figures after loot that adds these to them. No hero would give up health that she needs to live."""
    after: Array = turns + gains
    np.maximum(after[HEALTH], after[FULL_HEALTH] > 0, out=after[HEALTH])
    np.minimum(after[STORED], after[CAPACITY], out=after[STORED])
    return after


def store_dice(turns: Array, dice: Array) -> None:
    """Put dice on each hero's card, as far as it has room."""
    np.minimum(turns[STORED] + dice, turns[CAPACITY], out=turns[STORED])


def count_effective_health(turns: Array) -> Array:
    """The heroes' health together, with what the tokens could heal. Health that only one of two has counts half."""
    (health, partners), (first_aid, partners_aid) = turns[HEALTH], turns[FIRST_AID]
    lead = np.abs(health - partners) * (turns[FULL_HEALTH][1] > 0)
    per_token = (HEALING_AT_START + HEALING_OTHERWISE) / 2 + np.maximum(first_aid, partners_aid)
    effective: Array = np.maximum(health + partners - lead / 2 + turns[TOKENS] * per_token, 1)
    return effective


def encode_turns(turns: Array) -> Array:
    """A row of `TURN_INPUTS` for each column of figures."""
    (health, partners), (full, partners_full) = turns[HEALTH], turns[FULL_HEALTH]
    least = np.where(partners_full > 0, np.minimum(health, partners), health)
    inputs = np.empty((len(TURN_INPUTS), turns.shape[1]), np.float32)
    inputs[:2] = np.minimum([least, health + partners], _MOST_HEALTH)
    inputs[2] = np.minimum(full + partners_full - health - partners, _MOST_HEALTH)
    inputs[3] = np.log(count_effective_health(turns))
    inputs[4], inputs[5] = np.minimum(turns[TOKENS], _MOST_TOKENS), turns[TOKENS] > 0
    inputs[6] = turns[STORED][0] + turns[STORED][1]
    inputs[7], inputs[8] = np.minimum(turns[CLOCK], _MOST_CARDS), turns[CLOSED] > 0
    inputs[9], inputs[10] = np.minimum(turns[XP_HELD], _MOST_XP), np.minimum(turns[CARDS_LEFT], _MOST_CARDS)
    steps = 11 + TURN_ROWS - CLOSED
    inputs[11:steps] = turns[CLOSED:]
    inputs[steps : -len(_CLOCK_STEPS)] = least > _HEALTH_STEPS
    inputs[-len(_CLOCK_STEPS) :] = turns[CLOCK] > _CLOCK_STEPS
    return inputs.T
