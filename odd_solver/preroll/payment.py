"""Damage and time that the party pays before it rolls, and what they leave of its health, its tokens and the deck."""

from collections.abc import Iterator
from operator import sub

from msgspec import structs

from odd_solver.preroll.decision_tree import HandToRoll
from odd_solver.rules.aftermath import Aftermath
from odd_solver.rules.damage import PerHero, list_splits, spend_time_on_stairs
from odd_solver.rules.potions import heal_to_survive
from odd_solver.rules.scene import Scene


def list_ways_to_pay(
    start: HandToRoll, time: int, *, shared_damage: int = 0, own_damage: PerHero = ()
) -> Iterator[tuple[HandToRoll, PerHero]]:
    """Yield each way to pay before a roll: the hand afterwards, and the damage that each hero takes.

    Each hero takes her `own_damage`. The players give each point of `shared_damage`, and each point that the time costs
    on the stairs, to a hero of their choice (R79, R128). So one hero has a single way, and two may have several.
    """
    scene, from_stairs = start.position.scene, 0
    if not (time or shared_damage or any(own_damage)):
        yield start, (0,) * scene.seats
        return
    if scene.deck is not None:
        from_stairs, stairs = spend_time_on_stairs(scene.stairs, max(0, time - scene.deck))
        scene = structs.replace(scene, deck=max(0, scene.deck - time), stairs=stairs)
    damage = start.paid.damage + shared_damage + sum(own_damage)
    paid = structs.replace(start.paid, damage=damage, time=start.paid.time + time)
    so_far = start.paid_aftermath._replace(stairs_damage=start.paid_aftermath.stairs_damage + from_stairs)
    for split in list_splits(0, scene.seats, shared_damage + from_stairs):
        taken = tuple(map(sum, zip(split, own_damage, strict=True))) if own_damage else split
        left, aftermath = _take_damage(scene, so_far, taken)
        yield HandToRoll(structs.replace(start.position, scene=left), start.hand, paid, aftermath), taken


def _take_damage(scene: Scene, so_far: Aftermath, taken: PerHero) -> tuple[Scene, Aftermath]:
    """Take damage off the heroes' health. Fatal damage is healed at once if the tokens suffice (R65)."""
    if scene.life and scene.life > sum(taken):
        return structs.replace(scene, life=scene.life - sum(taken)), so_far
    if not scene.life and not scene.health:
        return scene, so_far
    if scene.health:
        health, tokens = heal_to_survive(tuple(map(sub, scene.health, taken)), scene.max_health, scene.first_aid)
        if tokens <= scene.tokens:
            healed = structs.replace(scene, health=health, tokens=scene.tokens - tokens)
            return healed, so_far._replace(healing=so_far.healing + tokens)
    # The game is lost. The roll still gets its figures, in a scene where the party cannot die a second time.
    return structs.replace(scene, life=None, health=(), first_aid=()), Aftermath(so_far.stairs_damage, death=True)
