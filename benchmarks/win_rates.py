"""Win rates of `greedy` and `advisor` for each base hero, or each pair of them, in each dungeon.

    python benchmarks/win_rates.py --games 200 --keep win-rates --svg docs/images/win-rates.svg
    python benchmarks/win_rates.py --games 40 --keep win-rates --pairs

Prints the Markdown tables of docs/benchmarks.md. Both policies get the same seeds. With --keep, a killed run resumes.
Exits 1 unless the advisor wins twice as often in all, and more often in each pairing where either wins.
"""

import argparse
import sys
from collections import Counter
from collections.abc import Iterable
from itertools import combinations
from pathlib import Path
from statistics import fmean

from odd_solver.advisor import Grid, Summary, advise, grid
from odd_solver.advisor.studies.display.text import tabulate_grid
from odd_solver.game import actions, new_game
from odd_solver.rules.catalog import get_catalog
from odd_solver.tabletop.display.png import save_picture
from odd_solver.terminal.common import make_runner

POLICIES = ("greedy", "advisor")
ENDINGS = ("floor 1", "floor 2", "floor 3", "boss", "won")


def format_markdown(header: list[str], rows: Iterable[list[str]]) -> str:
    return "\n".join(f"| {' | '.join(row)} |" for row in (header, ["---"] * len(header), *rows))


def format_rates(greedy: Grid, advisor: Grid) -> str:
    headings, *pairs = zip(tabulate_grid(greedy), tabulate_grid(advisor), strict=True)
    rows = (row for one, other in pairs for row in ([one[0], "`greedy`", *one[1:]], ["", "`advisor`", *other[1:]]))
    return format_markdown(["Hero", "Policy", *headings[0][1:]], rows)


def estimate_at_start(cell: Summary) -> float:
    """The advisor's own chance of winning, at the first decision of a game."""
    return advise(new_game(cell.heroes, cell.dungeon).apply(actions.Pass()), top=1, time_limit=None)[0].value


def format_endings(advisor: Grid) -> str:
    rows = []
    for dungeon, cells in zip(advisor.dungeons, zip(*advisor.cells, strict=True), strict=True):
        counts = sum((Counter(cell.endings) for cell in cells), Counter())
        shares = [*(counts[ending] / counts.total() for ending in ENDINGS), fmean(map(estimate_at_start, cells))]
        rows.append([dungeon, *(f"{share:.0%}" for share in shares)])
    header = ["Dungeon", "Lost on floor 1", "Floor 2", "Floor 3", "Lost to the boss", "Won", "Its first estimate"]
    return format_markdown(header, rows)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--games", type=int, default=200, help="for each policy in each pairing")
    parser.add_argument("--pairs", action="store_true", help="play two heroes")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--workers", type=int)
    parser.add_argument("--keep", type=Path, help="a folder for checkpoints")
    parser.add_argument("--svg", type=Path, help="where to write the advisor's heat map")
    options = parser.parse_args()
    if options.keep:
        options.keep.mkdir(parents=True, exist_ok=True)
    heroes = [hero.id for hero in get_catalog().heroes if not hero.extra]
    parties, grids = list(combinations(heroes, 2)) if options.pairs else heroes, []
    for policy in POLICIES:
        checkpoint = options.keep and options.keep / f"{policy}{'-pairs' * options.pairs}.jsonl"
        with make_runner(options.workers, None, checkpoint) as runner:
            grids.append(grid(parties, policy=policy, games=options.games, seed=options.seed, runner=runner))
    print(format_rates(*grids), format_endings(grids[1]), sep="\n\n")
    if options.svg:
        save_picture(options.svg, grids[1])
    greedy, advisor = ([row["wins"] for row in each.to_rows()] for each in grids)
    behind = sum(theirs >= ours and theirs > 0 for theirs, ours in zip(greedy, advisor, strict=True))
    print(f"\nWins: advisor {sum(advisor):,}, greedy {sum(greedy):,}.", end=" ")
    print(f"Pairings in which the advisor is not ahead: {behind}")
    sys.exit(sum(advisor) < 2 * sum(greedy) or behind > 0)


if __name__ == "__main__":
    main()
