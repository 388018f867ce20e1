"""Play with a house rule, by adding it to the constraint program."""

from odd_solver import position
from odd_solver.cpsat import Model

start = position("S6 S4 S2 S1 A4 A3 M5 M4 M1", "goblin", open_doors=2, skills=["crushing blow"])

model = Model(start)
plan = model.solve()
print(f"By the rulebook: {plan.damage} damage and {plan.time} time.")

# The house rule: a hero who uses Crushing Blow is too busy to trade.
model.cp.add(model.trades == 0).only_enforce_if(model.used["crushing blow"])
print(f"\nWith the house rule:\n\n{model.solve()}")

print("\nThe three best sets of boxes to cover under it:")
for plan in model.solve_all(top=3):
    boxes = [number for number, is_covered in enumerate(plan.final.covered) if is_covered]
    print(f"  boxes {boxes}: {plan.damage} damage and {plan.time} time")
