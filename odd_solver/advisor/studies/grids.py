"""The win rate of each of several parties in each of several dungeons."""

from collections import Counter
from collections.abc import Sequence
from typing import Unpack

from odd_solver.advisor.studies.players import AnyPolicy, make_player
from odd_solver.advisor.studies.results import Result, Row
from odd_solver.advisor.studies.running import Series, configure_runner, list_pairings, name_party, play_series
from odd_solver.advisor.studies.simulation import Summary, summarize
from odd_solver.game import new_game
from odd_solver.game.setup import Fields, Heroes
from odd_solver.rules.cards import FLOORS
from odd_solver.tabletop.seeds import derive_seed
from odd_solver.tabletop.simulation import Runner

_LOSSES = (*(f"floor {floor}" for floor in range(1, FLOORS + 1)), "boss", "cut off")


class Grid(Result, frozen=True):
    """The games of each party in each dungeon.

    Attributes:
        parties: The name of each row.
        dungeons: The name of each column.
        cells: A `Summary` for each row and column, as `cells[row][column]`.
    """

    parties: tuple[str, ...]
    dungeons: tuple[str, ...]
    cells: tuple[tuple[Summary, ...], ...]

    def to_rows(self) -> list[Row]:
        """A row for each cell, with the `low` and `high` ends of its interval, and a count for each other ending."""
        return [
            {"party": party, "dungeon": dungeon, "games": cell.games, "wins": cell.wins, "win_rate": cell.win_rate}
            | {"low": cell.interval[0], "high": cell.interval[1], "mean_level": cell.mean_level}
            | {ending.replace(" ", "_"): cell.endings.get(ending, 0) for ending in _LOSSES}
            for party, row in zip(self.parties, self.cells, strict=True)
            for dungeon, cell in zip(self.dungeons, row, strict=True)
        ]

    def __str__(self) -> str:
        from odd_solver.advisor.studies.display.text import format_grid

        return format_grid(self)

    def _repr_svg_(self) -> str:
        from odd_solver.advisor.studies.display.pictures import draw_grid

        return draw_grid(self)


def grid(
    parties: str | Sequence[Heroes] | None = None,
    dungeons: str | Sequence[str] | None = None,
    *,
    policy: AnyPolicy = "advisor",
    games: int = 100,
    seed: int = 0,
    workers: int | None = None,
    runner: Runner | None = None,
    **fields: Unpack[Fields],
) -> Grid:
    """Play each party in each dungeon.

    Args:
        parties: The rows. Each is one hero or a list of two, as in `new_game`. By default every hero plays alone,
            except for those whose card is marked as `extra`.
        dungeons: The columns. By default these are all the dungeons that have a boss.
        policy: As in `simulate`.
        games: How many games to play in each cell.
        seed: Each cell derives a seed of its own from this one, whichever other cells there are.
        workers: As in `simulate`.
        runner: As in `simulate`.
        **fields: The other arguments of `new_game`.
    """
    player = make_player(policy)
    starts = [new_game(party, dungeon, **fields) for party, dungeon in list_pairings(parties, dungeons, fields)]
    series = [
        Series(player, [start], derive_seed(seed, *(member.hero for member in start.heroes), start.dungeon))
        for start in starts
    ]
    records = play_series("grid", series, games, configure_runner(runner, workers))
    cells = list(map(summarize, series, records))
    width = len({start.dungeon for start in starts})
    return Grid(
        _number_repeats([name_party(start) for start in starts[::width]]),
        tuple(start.dungeon_card.name for start in starts[:width]),
        tuple(tuple(cells[first : first + width]) for first in range(0, len(cells), width)),
        notes=records.notes,
    )


def _number_repeats(names: list[str]) -> tuple[str, ...]:
    """The names, made different. One hero can have several rows, with other skills or talents in each."""
    counts = Counter(names)
    return tuple(f"{name} (row {row})" if counts[name] > 1 else name for row, name in enumerate(names, 1))
