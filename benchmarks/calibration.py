"""How near the advisor's first estimate is to its wins, with random variations of the heroes, skills and bosses.

    python benchmarks/calibration.py --games 100 --keep calibration

The variations are drawn as in the fitting, from other seeds. With --keep, a killed run resumes. Exits 1 if the estimate
is off by more than 10 points on average. That average includes the luck of the games, which is printed beside it.
The estimate of the slow setting, with rollouts, is measured too.
"""

import argparse
import math
import sys
from pathlib import Path
from statistics import fmean

from odd_solver.advisor import advise
from odd_solver.advisor.fitting.variations import draw_variation
from odd_solver.advisor.studies.players import make_player
from odd_solver.advisor.studies.running import Series, play_series
from odd_solver.game import State, actions, new_game
from odd_solver.rules.catalog import get_catalog
from odd_solver.tabletop.seeds import make_rng
from odd_solver.terminal.common import make_runner

VARIATIONS = 20
MOST_ERROR = 0.1
ROLLOUTS = 128


def draw_start(number: int) -> State:
    rng = make_rng(number, "calibration")
    cards = draw_variation(rng, ("hero", "skill", "boss"))
    hero = rng.choice([hero.id for hero in cards.hero if hero.solo])
    return new_game(hero, rng.choice(list(get_catalog().dungeons.by_id)), cards=cards)


def estimate_at_start(start: State, rollouts: int) -> float:
    return advise(start.apply(actions.Pass()), top=1, time_limit=None, rollouts=rollouts)[0].value


def compute_mean_luck(chance: float, games: int) -> float:
    """How far the share of wins would be from a perfect estimate, on average."""
    shares = ((wins / games, math.comb(games, wins), wins, games - wins) for wins in range(games + 1))
    return sum(abs(share - chance) * ways * chance**won * (1 - chance) ** lost for share, ways, won, lost in shares)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--games", type=int, default=100, help="for each variation")
    parser.add_argument("--workers", type=int)
    parser.add_argument("--keep", type=Path, help="a checkpoint file")
    options = parser.parse_args()
    starts = list(map(draw_start, range(VARIATIONS)))
    series = [Series(make_player("advisor"), [start], seed) for seed, start in enumerate(starts)]
    with make_runner(options.workers, None, options.keep) as runner:
        played = play_series("calibration", series, options.games, runner)
    estimates, slow = ([estimate_at_start(start, rollouts) for start in starts] for rollouts in (0, ROLLOUTS))
    rates = [fmean(record.won for record in records) for records in played]
    for start, estimate, rate in zip(starts, estimates, rates, strict=True):
        print(f"{start.kit().name:12}{start.dungeon_card.name:18}estimate {estimate:4.0%}, won {rate:4.0%}")
    errors = [abs(estimate - rate) for estimate, rate in zip(estimates, rates, strict=True)]
    luck = fmean(compute_mean_luck(estimate, options.games) for estimate in estimates)
    print(f"Off by {100 * fmean(errors):.1f} points on average, and by {100 * max(errors):.0f} at most.")
    print(f"Luck alone would make it {100 * luck:.1f}. Mean estimate {fmean(estimates):.1%}, won {fmean(rates):.1%}.")
    slow_error = fmean(abs(estimate - rate) for estimate, rate in zip(slow, rates, strict=True))
    print(f"With {ROLLOUTS} rollouts it is off by {100 * slow_error:.1f} points on average.")
    sys.exit(fmean(errors) > MOST_ERROR)


if __name__ == "__main__":
    main()
