"""Write a policy of your own, and measure it against the greedy baseline on the same seeds.

The command line plays it too: `odd-solver compare greedy examples/own_policy.py:careful`.
"""

from random import Random

from odd_solver.advisor import POLICIES, compare
from odd_solver.game import State, actions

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


if __name__ == "__main__":
    print(compare("greedy", careful, "warrior", "dragons-cave", games=40, workers=1))
