"""Play the first turns of a seeded game by the advice, make one poor move, and have the log reviewed."""

from odd_solver.advisor import advise, review
from odd_solver.game import Match, actions, new_game

match = Match.begin(new_game("paladin", "dragons-cave"), seed=4)

while not (match.state.phase == "dice" and match.state.heroes[0].items):
    best = advise(match.state)[0]
    print(f"{best.value:4.0%}  {match.state.describe(best.action)}\n      {best.reason}")
    match = match.play(best.action)

print(f"\n{match.state}\n")
match = match.play(actions.Resolve())  # Take the consequences without placing a die.
print(review(match))
