"""Win rates of `greedy` and `advisor` for each base hero in each dungeon, under the unmodified rules.

    python benchmarks/win_rates.py --games 200 --keep win-rates --svg docs/images/win-rates.svg

Prints the Markdown tables of docs/benchmarks.md. Both policies get the same seeds. With --keep, a killed run resumes.
Exits 1 unless the advisor wins twice as often in all, and more often in each pairing where either wins.
"""

import argparse
import sys
from collections import Counter
from collections.abc import Iterable
from pathlib import Path
from statistics import fmean

from odd_solver.advisor import Summary, advise, simulate
from odd_solver.game import actions, new_game
from odd_solver.rules.catalog import get_catalog
from odd_solver.tabletop.display.svg import make_document, make_element
from odd_solver.tabletop.seeds import derive_seed
from odd_solver.tabletop.simulation import Runner
from odd_solver.tabletop.statistics import wilson_interval

POLICIES = ("greedy", "advisor")
HEROES = [hero for hero in get_catalog().heroes if not hero.extra]
DUNGEONS = list(get_catalog().dungeons)
ENDINGS = ("floor 1", "floor 2", "floor 3", "boss", "won")

Results = dict[tuple[str, str, str], Summary]
"""By policy, hero and dungeon."""


def measure(games: int, seed: int, workers: int | None, keep: Path | None) -> Results:
    results = {}
    for policy in POLICIES:
        for dungeon in DUNGEONS:
            for hero in HEROES:
                runner = Runner(workers=workers, checkpoint=keep and keep / f"{policy}-{hero.id}-{dungeon.id}.jsonl")
                cell_seed = derive_seed(seed, hero.id, dungeon.id)
                summary = simulate(hero.id, dungeon.id, policy=policy, games=games, seed=cell_seed, runner=runner)
                results[policy, hero.id, dungeon.id] = summary
                print(policy, hero.id, dungeon.id, summary.wins, file=sys.stderr, flush=True)
    return results


def select(results: Results, *wanted: str) -> list[Summary]:
    """The summaries whose policy, hero and dungeon include all these names."""
    return [summary for key, summary in results.items() if set(wanted) <= set(key)]


def format_rate(summaries: list[Summary]) -> str:
    wins, games = sum(each.wins for each in summaries), sum(each.games for each in summaries)
    low, high = wilson_interval(wins, games)
    return f"{100 * wins / games:.1f} ({100 * low:.0f}-{100 * high:.0f})"


def format_markdown(header: list[str], rows: Iterable[list[str]]) -> str:
    return "\n".join(f"| {' | '.join(row)} |" for row in (header, ["---"] * len(header), *rows))


def format_rates(results: Results) -> str:
    columns = [*((dungeon.id,) for dungeon in DUNGEONS), ()]
    rows = (
        [
            name * (policy == POLICIES[0]),
            f"`{policy}`",
            *(format_rate(select(results, policy, *row, *c)) for c in columns),
        ]
        for name, *row in (*((hero.name, hero.id) for hero in HEROES), ("All",))
        for policy in POLICIES
    )
    return format_markdown(["Hero", "Policy", *(dungeon.name for dungeon in DUNGEONS), "All"], rows)


def estimate_at_start(hero: str, dungeon: str) -> float:
    """The advisor's own chance of winning, at the first decision of a game."""
    return advise(new_game(hero, dungeon).apply(actions.Pass()), top=1, time_limit=None)[0].value


def format_endings(results: Results) -> str:
    rows = []
    for dungeon in DUNGEONS:
        counts = sum((Counter(each.endings) for each in select(results, "advisor", dungeon.id)), Counter())
        shares = [counts[ending] / counts.total() for ending in ENDINGS]
        shares.append(fmean(estimate_at_start(hero.id, dungeon.id) for hero in HEROES))
        rows.append([dungeon.name, *(f"{share:.0%}" for share in shares)])
    header = ["Dungeon", "Lost on floor 1", "Floor 2", "Floor 3", "Lost to the boss", "Won", "Its first estimate"]
    return format_markdown(header, rows)


def draw_heat_map(results: Results) -> str:
    """One panel for each policy, on the same scale from white to blue."""
    wide, high, left, top = 68, 34, 72, 62
    panel = len(DUNGEONS) * wide + 20
    width, height = left + 2 * panel, top + len(HEROES) * high + 16
    parts = [make_element("rect", width=width, height=height, fill="white")]

    def add_text(words: str, x: float, y: float, **style: object) -> None:
        parts.append(make_element("text", words, x=x, y=y, **{"font_size": 12, "text_anchor": "middle", **style}))

    for row, hero in enumerate(HEROES):
        add_text(hero.name, left - 8, top + row * high + 21, text_anchor="end")
    for number, policy in enumerate(POLICIES):
        add_text(policy, left + number * panel + (panel - 20) / 2, 20, font_size=15, font_weight="bold")
        for column, dungeon in enumerate(DUNGEONS):
            x = left + number * panel + column * wide
            for line, word in enumerate(dungeon.name.split()):
                add_text(word, x + wide / 2, top - 22 + 14 * line)
            for row, hero in enumerate(HEROES):
                share, y = results[policy, hero.id, dungeon.id].win_rate, top + row * high
                shade = ",".join(
                    str(round(pale + share * (deep - pale))) for pale, deep in ((244, 8), (248, 60), (253, 130))
                )
                parts.append(
                    make_element("rect", x=x + 1, y=y + 1, width=wide - 2, height=high - 2, fill=f"rgb({shade})")
                )
                add_text(f"{share:.1%}", x + wide / 2, y + 22, font_size=14, fill="white" if share > 0.62 else "black")
    return make_document(width, height, "Win rates of greedy and advisor, by hero and dungeon", *parts)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--games", type=int, default=200, help="for each policy in each pairing")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--workers", type=int)
    parser.add_argument("--keep", type=Path, help="a folder for checkpoints")
    parser.add_argument("--svg", type=Path, help="where to write the heat map")
    options = parser.parse_args()
    if options.keep:
        options.keep.mkdir(parents=True, exist_ok=True)
    results = measure(options.games, options.seed, options.workers, options.keep)
    print(format_rates(results), format_endings(results), sep="\n\n")
    if options.svg:
        options.svg.write_text(draw_heat_map(results) + "\n")
    pairs = [
        [results[policy, hero.id, dungeon.id].wins for policy in POLICIES] for hero in HEROES for dungeon in DUNGEONS
    ]
    greedy, advisor = map(sum, zip(*pairs, strict=True))
    behind = sum(theirs >= ours and theirs > 0 for theirs, ours in pairs)
    print(f"\nWins: advisor {advisor:,}, greedy {greedy:,}. Pairings in which the advisor is not ahead: {behind}")
    sys.exit(advisor < 2 * greedy or behind > 0)


if __name__ == "__main__":
    main()
