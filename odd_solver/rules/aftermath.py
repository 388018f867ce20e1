"""What an outcome means at the table: damage from the stairs, Healing, death, and the end of the boss."""

from typing import NamedTuple

from odd_solver.rules.damage import PerHero, list_splits, spend_time_on_stairs
from odd_solver.rules.outcome import Outcome, count_drinks
from odd_solver.rules.potions import HEALING_OTHERWISE, count_healing_tokens
from odd_solver.rules.scene import Scene


class Aftermath(NamedTuple):
    """What follows from an outcome, given the heroes' health, the deck and the boss's damage.

    Attributes:
        stairs_damage: The damage dealt by time that the deck cannot pay (R128).
        healing: The fewest tokens that Healing must take for every hero to survive (R65). It is 0 on death.
        death: Whether a hero dies, even with Healing (R63).
        kill: Whether the party survives and the boss's damage reaches its health (R101).
    """

    stairs_damage: int = 0
    healing: int = 0
    death: bool = False
    kill: bool = False


def compute_aftermath(scene: Scene, outcome: Outcome) -> Aftermath:
    """The aftermath of an outcome, with damage and Healing shared between two heroes as suits them best."""
    stairs_damage = healing = 0
    if scene.deck is not None:
        stairs_damage, _ = spend_time_on_stairs(scene.stairs, max(0, outcome.time - scene.deck))
    if scene.health:
        health = apply_first_aid(scene, outcome.tokens, count_drinks(outcome)[1])
        healing = _count_least_healing(health, scene.first_aid, outcome.damage, stairs_damage)
        death = healing > scene.tokens - outcome.tokens
    else:
        death = scene.life is not None and outcome.damage + stairs_damage >= scene.life
    if death:
        return Aftermath(stairs_damage, death=True)
    encounter = scene.encounter
    kill = encounter.kind == "boss" and encounter.boss_damage + outcome.hits >= encounter.boss_health
    return Aftermath(stairs_damage, healing, False, kill)


def apply_first_aid(scene: Scene, tokens: int, partner_tokens: int = 0) -> PerHero:
    """The health that each hero has as the consequences start, once First Aid has acted on the potions she drank.

    The party has spent `tokens` on potions, and the partner `partner_tokens` of them (R163).
    """
    if not scene.first_aid:
        return scene.health
    heroes = zip(
        scene.health, scene.max_health, scene.first_aid, (tokens - partner_tokens, partner_tokens), strict=False
    )
    return tuple([min(full, left + per_potion * drunk) for left, full, per_potion, drunk in heroes])


def _count_least_healing(health: PerHero, first_aid: PerHero, damage: int, stairs_damage: int) -> int:
    """The tokens that the best split of the damage needs. Each point from the stairs may go to either hero (R128)."""
    if damage + stairs_damage < min(health):
        return 0
    per_token = [HEALING_OTHERWISE + extra for extra in first_aid or (0,) * len(health)]
    return min(
        sum(map(count_healing_tokens, [left - taken for left, taken in zip(health, split, strict=True)], per_token))
        for split in list_splits(damage, len(health), stairs_damage)
    )
