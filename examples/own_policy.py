"""Write a policy of your own, and measure it against the greedy baseline on the same seeds."""

from random import Random

from odd_solver.advisor import POLICIES
from odd_solver.game import State, actions, new_game
from odd_solver.tabletop.match import play_out

GAMES = 40
greedy = POLICIES["greedy"]


def careful(state: State, rng: Random) -> actions.Action:
    """Greedy, except that it heals when a token removes 3, and runs from the strongest cards at level 1."""
    if state.phase == "turn" and state.tokens and state.heroes[0].damage >= 3:
        return actions.Heal()
    if state.phase == "opened" and state.level == 1 and state.card(state.doors[-1]).card.xp >= 4:
        return actions.Flee()
    if state.phase == "turn" and state.level == 1 and state.doors:
        fresh = [action for action in state.legal_actions() if action in (actions.Open(), actions.Explore())]
        return fresh[0] if fresh else greedy(state, rng)
    return greedy(state, rng)


start = new_game("warrior", "dragons-cave")
for policy in (greedy, careful):
    finals = [play_out(start, [policy], seed) for seed in range(GAMES)]
    reached, won = sum(final.at_boss for final in finals), sum(final.won for final in finals)
    print(f"{policy.__name__:<8} reached the boss in {reached} of {GAMES} games, and won {won}")
