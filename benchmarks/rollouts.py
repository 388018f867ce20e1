"""What the advisor's default setting gives away, as far as rollouts can show it.

    python benchmarks/rollouts.py --decisions 200 --rollouts 256

It draws decisions on the floors from the advisor's own solo games, and asks the slow setting about each. Where that
picks another action, fresh rollouts measure the gain, since those that picked it would flatter it. The result is a
lower bound on the distance from perfect play: the rollouts play the later turns no better than the default does.
"""

import argparse
from statistics import fmean, stdev

from odd_solver.advisor import POLICIES, advise
from odd_solver.advisor.rollouts import roll_out
from odd_solver.advisor.studies.running import list_pairings
from odd_solver.game import State, new_game
from odd_solver.tabletop.limits import Limit
from odd_solver.tabletop.match import steps
from odd_solver.tabletop.seeds import derive_seed, make_rng
from odd_solver.tabletop.statistics import Z95

DECISIONS_PER_GAME = 4
PAIRING_STEP = 6  # This changes both the hero and the dungeon from one game to the next.


def list_decisions(start: State, seed: int) -> list[State]:
    """The states of one game at which there is a choice on the floors, apart from the placing of dice."""
    states = (state for _, state in steps(start, [POLICIES["advisor"]], seed) if state.to_move == 0)
    return [each for each in states if not each.at_boss and each.phase != "dice" and len(each.legal_actions()) > 1]


def measure_gain(state: State, rollouts: int) -> float:
    """How much more often the slow setting's action wins than the default's."""
    values = {each.action: each.value for each in advise(state, 50, time_limit=None)}
    usual, slow = next(iter(values)), advise(state, 1, time_limit=None, rollouts=rollouts)[0].action
    if slow == usual:
        return 0
    errors = roll_out(state, [usual, slow], 2 * rollouts, Limit(), seed=1).mean(1)
    return values[slow] - values[usual] + errors[1] - errors[0]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--decisions", type=int, default=200)
    parser.add_argument("--rollouts", type=int, default=256)
    options, pairings = parser.parse_args(), list_pairings(None, None, {})
    gains, totals, lengths = [], [], []
    for game in range(-(-options.decisions // DECISIONS_PER_GAME)):
        start = new_game(*pairings[game * PAIRING_STEP % len(pairings)])
        states = list_decisions(start, derive_seed(game, "rollout benchmark"))
        own = [measure_gain(state, options.rollouts) for state in make_rng(game).choices(states, k=DECISIONS_PER_GAME)]
        gains += own
        totals.append(100 * fmean(own) * len(states))
        lengths.append(len(states))
        if len(totals) > 1:
            changed, half = sum(gain != 0 for gain in gains), Z95 * stdev(totals) / len(totals) ** 0.5
            print(f"It changed {changed} of {len(gains)} decisions. A game has {fmean(lengths):.0f}.", end=" ")
            print(f"The gain in a whole game is {fmean(totals):+.1f} ±{half:.1f} points.", flush=True)


if __name__ == "__main__":
    main()
