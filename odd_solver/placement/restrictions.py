"""What the constraints `keep` and `avoid` take away from a position. Both engines solve what is left."""

from collections.abc import Iterator

from msgspec import structs

from odd_solver.placement.goal import Constraints
from odd_solver.rules.dice import COLORS, Dice
from odd_solver.rules.effects import Convert, Effect, Pick
from odd_solver.rules.position import Position
from odd_solver.rules.scene import UsableSkill
from odd_solver.rules.uses import remove_dice


def list_allowed_offers(position: Position, constraints: Constraints) -> Iterator[UsableSkill]:
    """Each skill and potion that `avoid` and `keep` allow, once for every time that it can be used."""
    for offer in position.offers:
        if (offer := restrict_offer(offer, constraints)).variants:
            yield from [offer] * (position.tokens if offer.potion and position.scene.rules.repeat_potions else 1)


def restrict_offer(offer: UsableSkill, constraints: Constraints) -> UsableSkill:
    """The skill or potion with only the variants that `avoid` and `keep` allow, which may be none."""
    if constraints.avoids(offer.skill.name):
        return offer._replace(variants=())
    kept = constraints.kept
    allowed = (each for each in offer.variants if not any(_changes(effect, offer.seat, kept) for effect in each[1]))
    return offer._replace(variants=tuple(allowed))


def _changes(effect: Effect, seat: int, dice: Dice) -> bool:
    """Whether an effect cannot help changing one of these dice."""
    if not (isinstance(effect, Pick) and effect.every):
        return False
    picked = (each for each in dice if each.seat == seat ^ effect.partner and effect.matches(each))
    return any(isinstance(effect, Convert) or effect.result(each) != (each,) for each in picked)


def set_kept_dice_aside(position: Position, constraints: Constraints) -> Position:
    """The position as if the dice that the caller wants to `keep` were not in the game."""
    if not (kept := constraints.kept):
        return position
    colors = [each.color for each in kept]
    supply = tuple(total - colors.count(color) for color, total in zip(COLORS, position.scene.supply, strict=True))
    scene = structs.replace(position.scene, supply=supply)
    return structs.replace(position, pool=remove_dice(position.pool, kept), scene=scene)
