"""Seeded games of Karak between bots, with every tile and token accounted for after every action.

    python benchmarks/karak_games.py --games 2000

Games go through 2 to 5 players. One in five is of the expert variant. One in 11 is played by advisors alone, one in
11 by an advisor and baselines, and the rest by baselines. Exits 1 if 2% or more stop at the turn cap.
"""

import argparse
import sys
from collections import Counter

from odd_solver import karak
from odd_solver.karak import actions as do
from odd_solver.karak.rules.components import LOOT, TILES, TOKENS
from odd_solver.tabletop.match import steps
from odd_solver.tabletop.simulation import Runner

EXPERT_EVERY = 5
ALL_TILES = Counter(TILES)
ALL_LOOT = Counter(LOOT[token] for token in Counter(TOKENS).elements())


class Ledger:
    """Follows the actions alone, and checks that each state agrees with them."""

    def __init__(self) -> None:
        self.stack = ALL_TILES - Counter({("start", "cross"): 1})
        self.spent: Counter[str] = Counter()

    def record(self, before: karak.State, action: do.Action) -> None:
        match action:
            case do.DrawTile(kind, shape):
                self.stack[kind, shape] -= 1
            case do.Cast():
                self.spent["healing_portal"] += 1
            case do.Unlock():
                self.spent["key"] += 1
            case do.Strike(bolts) if before.player.hero != "wizard" or before.player.cursed:
                self.spent["magic_bolt"] += bolts

    def check(self, state: karak.State) -> None:
        """Each of the 80 tiles and 53 tokens is in exactly one place. A token counts as the loot on its back."""
        turn, laid = state.turn, state.board.tiles
        tiles = self.stack + Counter((tile.kind, tile.shape) for tile in laid)
        if turn.tile:
            tiles[turn.tile.kind, turn.tile.shape] += 1
        face_up = [*state.bag, *turn.tokens, turn.beaten, *(tile.token for tile in laid)]
        loot = self.spent + Counter(LOOT[token] for token in face_up if token)
        loot.update(item for holder in (*state.players, *laid) for item in holder.items)
        loot["treasure"] += sum(player.treasures for player in state.players)
        loot["dragon_treasure"] += sum(player.ruby for player in state.players)
        if (tiles, loot) != (ALL_TILES, ALL_LOOT) or (tiles.total(), loot.total()) != (80, 53):
            raise AssertionError(f"the components do not add up in {state!r}")


def audit(index: int, seed: int) -> tuple[str, int]:
    """Play one game, check it against a ledger, and return its ending and its number of actions."""
    players = 2 + index % 4
    advisors = {0: players, 1: 1}.get(index % 11, 0)
    bots = [karak.BOTS["advisor" if seat < advisors else "baseline"] for seat in range(players)]
    state, ledger, count = karak.new_game(players, expert=index % EXPERT_EVERY == 0, seed=seed), Ledger(), 0
    for action, after in steps(state, bots, seed):
        ledger.record(state, action)
        ledger.check(after)
        state, count = after, count + 1
    state.validate()
    return str(state.ending), count


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--games", type=int, default=2000)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--workers", type=int)
    args = parser.parse_args()
    results = Runner(workers=args.workers).run(audit, tuple[str, int], games=args.games, seed=args.seed, settings=None)
    endings = Counter(ending for ending, _ in results)
    print(f"{len(results):,} games; 80 tiles and 53 tokens accounted for after {sum(n for _, n in results):,} actions")
    expert = Counter(ending for ending, _ in results[::EXPERT_EVERY])
    for ending, count in endings.most_common():
        print(f"{ending:<11}{count:>6}{count / len(results):>8.2%}  ({expert[ending]} expert)")
    return int(endings["turn_cap"] >= 0.02 * len(results))


if __name__ == "__main__":
    sys.exit(main())
