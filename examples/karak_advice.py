"""Let two bots play Karak until the dragon is found, then ask what the hero to move should do."""

from odd_solver import karak
from odd_solver.tabletop.match import steps

game = steps(karak.new_game(["thief", "warlock"]), [karak.BOTS["baseline"]] * 2, seed=53)
state = next(state for _, state in game if state.board.dragon and state.turn.steps == 0)
print(state, end="\n\n")

room = karak.room_odds(state)
print(f"A new room holds a chest with chance {room.chest}, and a lost fight with {float(room.lose):.0%}.")

route = karak.shortest_routes(state, state.board.dragon).fewest_turns
print(f"Route to the dragon: {' '.join(map(str, route.cells))}")

for turns, chance in enumerate(karak.dragon_odds(state, turns=4).within, 1):
    print(f"Chance to kill it by turn {turns}: {chance}")

print("\nThe best turns:")
for advice in karak.advise(state, top=3):
    print(f"{advice.points:.2f} pt {advice.estimate:+.2f} estimated  {state.describe(advice.action)}: {advice.reason}")
