"""The dice that heroes hold on their cards for their feats (R83)."""

from collections.abc import Sequence

from msgspec import structs

from odd_solver.preroll.hands import add_counts
from odd_solver.preroll.questions import FIELD_PREFIXES
from odd_solver.rules.cards import Feat
from odd_solver.rules.damage import PerHero
from odd_solver.rules.dice import COLORS, Color
from odd_solver.rules.dice_counts import Counts, CountsText, parse_counts, to_counts
from odd_solver.rules.position import Position
from odd_solver.rules.scene import SUPPLY
from odd_solver.tabletop.errors import BadRequest, Impossible


def find_held_dice(stated: Sequence[CountsText | None], feats: Sequence[Feat | None], stored: int) -> list[Counts]:
    """Find the dice on each hero's card. Heroes who state none share the rest of `stored`, the first hero first."""
    given = [
        None if own is None else _parse_held_dice(own, feat, f"{prefix}held")
        for own, feat, prefix in zip(stated, feats, FIELD_PREFIXES, strict=False)
    ]
    left, found = max(0, stored - add_counts(*filter(None, given))[-1]), []
    for own, feat in zip(given, feats, strict=True):
        share = min(left, feat.storage.capacity) if own is None and feat and feat.storage else 0
        left -= share
        found.append(own or to_counts({"H": share}))
    return found


def _parse_held_dice(stated: CountsText, feat: Feat | None, field: str) -> Counts:
    held, storage = parse_counts(stated, field), feat.storage if feat else None
    if not any(held):
        return held
    if storage is None:
        raise BadRequest("it needs a hero whose feat stores dice", field=field)
    if sum(held) > storage.capacity or (any(held[:-1]) and not storage.leftovers):
        raise Impossible(f"her card holds at most {storage.capacity}{' H' * (not storage.leftovers)} dice", field=field)
    return held


def remove_from_supply(totals: dict[Color, int], held: Counts) -> dict[Color, int]:
    """Take held S, A and M dice out of a question's `supply`. Held H dice are counted by its `stored` instead."""
    supply = SUPPLY | totals
    for color, count in zip(COLORS, held[:-1], strict=False):
        if count > supply[color]:
            cause = f"{count} {color} dice are more than the {supply[color]} of the supply"
            raise Impossible(cause, field="held", rule="R1")
        supply[color] -= count
    return supply


def store_dice_for_damage(
    start: Position, feats: Sequence[Feat | None], held: Sequence[Counts], taken: PerHero
) -> tuple[Position, list[Counts]]:
    """Store the dice that heroes earn by the damage that each takes (R26). Return the position and the held dice."""
    now_held = []
    for feat, own, damage in zip(feats, held, taken, strict=True):
        storage = feat.storage if feat else None
        earned = min(storage.capacity - sum(own), start.in_supply("H"), damage * storage.on_damage) if storage else 0
        *colored, heroic = start.scene.supply
        scene = structs.replace(start.scene, supply=(*colored, heroic - earned), stored=start.scene.stored + earned)
        start = structs.replace(start, scene=scene)
        now_held.append(add_counts(own, to_counts({"H": earned})))
    return start, now_held
