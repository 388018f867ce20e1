"""Works out which heroes lie behind souls and wounds that a position gives only as numbers."""

from collections.abc import Mapping

from msgspec.structs import replace

from odd_solver.boss_monster.rules.cards import UNKNOWN_HEROES
from odd_solver.boss_monster.rules.heroes import count_heroes_left
from odd_solver.boss_monster.rules.table import Table, add_cards, update_player
from odd_solver.boss_monster.rules.validation import has_passed_ordinary_heroes
from odd_solver.boss_monster.rules.wording import format_player
from odd_solver.tabletop.display.text import format_count
from odd_solver.tabletop.errors import Impossible

_ORDINARY, _EPIC = UNKNOWN_HEROES


def add_unnamed_heroes(table: Table, totals: Mapping[tuple[int, str], int], assumed: list[str]) -> Table:
    """Fill the piles of `totals`, whose keys are a seat and `souls` or `wounds`, and add what that assumes to a list.

    A pile gets an epic hero only where the ordinary ones do not suffice. Once an epic hero has come, every ordinary one
    that is not accounted for is put out of the game.
    """
    ordinary_left, epic_left = count_heroes_left(table)
    if min(ordinary_left, epic_left) < 0:
        raise Impossible(f"the position has more unnamed heroes than a game of {len(table.players)} has left")
    ordinary, epic = dict(totals), dict.fromkeys(totals, 0)
    while sum(ordinary.values()) > ordinary_left:
        largest = max(ordinary, key=ordinary.__getitem__)
        if ordinary[largest] < 2 or sum(epic.values()) == epic_left:
            raise Impossible(f"the souls and wounds add up to more than the heroes of a game of {len(table.players)}")
        ordinary[largest] -= 2
        epic[largest] += 1
    for (seat, pile), count in epic.items():
        heroes = (_EPIC,) * count + (_ORDINARY,) * ordinary[seat, pile]
        table = update_player(table, seat, **{pile: heroes})
        if count:
            owner = format_player(table, seat)
            assumed.append(f"{owner}'s {pile} include {format_count(count, 'epic hero', 'epic heroes')}.")
    if (missing := count_heroes_left(table)[0]) and has_passed_ordinary_heroes(table):
        heroes_text = format_count(missing, "ordinary hero", "ordinary heroes")
        assumed.append(f"Epic heroes have come, so the {heroes_text} not accounted for left the game.")
        table = replace(table, removed=add_cards(table.removed, *(_ORDINARY,) * missing))
    return table
