"""Fitting a saved state to cards that have been corrected since it was saved."""

from itertools import chain

from msgspec import structs

from odd_solver.game import encounter, phases, validation
from odd_solver.game.damage import list_dying
from odd_solver.game.table import AnyTable
from odd_solver.rules.dice import in_order


def fit_to_cards(table: AnyTable) -> AnyTable:
    """The nearest state that today's cards allow. A correction never ends a game, nor opens one that has ended."""
    validation.check_names(table)
    return phases.settle(_take_back_placed_dice(_fit_boss_damage(_fit_damage(_fit_piles(table)))))


def _fit_piles(table: AnyTable) -> AnyTable:
    """Count cards that the deck has gained as unseen discards. Those that it has lost come from there first."""
    hidden = max(0, table.count_cards() - len(table.seen) - table.closed)
    return table.but(deck=min(table.deck, hidden), unseen_discards=max(0, hidden - table.deck))


def _fit_damage(table: AnyTable) -> AnyTable:
    if table.stage == "lost":
        weakest = min(table.seats, key=table.life)
        return table if list_dying(table) else table.with_hero(weakest, damage=table.kit(weakest).stats.health)
    for seat in list_dying(table):
        table = table.with_hero(seat, damage=table.kit(seat).stats.health - 1)
    return table


def _fit_boss_damage(table: AnyTable) -> AnyTable:
    if table.boss_damage is None:
        return table
    health = table.boss.health
    return table.but(boss_damage=health if table.stage == "won" else min(table.boss_damage, health - 1))


def _take_back_placed_dice(table: AnyTable) -> AnyTable:
    """Return the dice on the boxes to the pool, since the boxes may have changed."""
    if table.stage not in validation.IN_ENCOUNTER:
        return table
    progress = table.here.progress
    pool = in_order(chain(progress.pool, *progress.placed))
    empty = ((),) * len(encounter.build_scene(table).encounter.boxes) if progress.placed else ()
    return table.with_room(progress=structs.replace(progress, pool=pool, placed=empty))
