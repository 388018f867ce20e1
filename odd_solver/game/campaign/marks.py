"""The marks that a game earns, and the spaces of a talent that they fit (R142 to R146)."""

from typing import Annotated

from msgspec import Meta

from odd_solver.game.party import CardId
from odd_solver.game.table import LAST_LEVEL
from odd_solver.rules.boxes import Name
from odd_solver.rules.cards import FLOORS
from odd_solver.tabletop.decoding import Value

MARKS_FOR_BOSS = 3
TIER_BONUS = {"standard": 1, "expert": 2}
"""The extra marks of the tiers of version 1.5 (R142). Those of the later tiers are not known, so they give none."""

Tally = Annotated[int, Meta(ge=0, le=1_000_000)]
ByDifficulty = tuple[Tally, Tally, Tally]
"""A number for each of the difficulties 1, 2 and 3. A space of one difficulty also takes a mark from a higher one."""


class GameResult(Value, frozen=True):
    """One game on a sheet: where it was played, the `floors` cleared, the `levels` gained, and the `boss` if beaten."""

    id: CardId
    dungeon: Name
    difficulty: Annotated[int, Meta(ge=1, le=3)]
    tier: CardId
    floors: Annotated[int, Meta(ge=0, le=FLOORS)]
    levels: Annotated[int, Meta(ge=0, lt=LAST_LEVEL)]
    boss: Name | None = None

    @property
    def marks(self) -> int:
        """The marks that the game earns (R145)."""
        return self.floors + self.levels + MARKS_FOR_BOSS * bool(self.boss) + TIER_BONUS.get(self.tier, 0)


def place_marks(unplaced: ByDifficulty, free: ByDifficulty, count: int) -> tuple[ByDifficulty, ByDifficulty]:
    """The marks that are left, and the spaces that are still free, once up to `count` marks have been placed.

    Marks from easy dungeons go first, as the others may be needed elsewhere. Each takes the hardest space that it fits,
    so no other order would place more of them.
    """
    marks, spaces = list(unplaced), list(free)
    for difficulty in range(len(marks)):
        for kind in range(difficulty, -1, -1):
            placed = min(count, marks[difficulty], spaces[kind])
            count -= placed
            marks[difficulty] -= placed
            spaces[kind] -= placed
    return (marks[0], marks[1], marks[2]), (spaces[0], spaces[1], spaces[2])
