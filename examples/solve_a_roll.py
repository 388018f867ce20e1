"""Solve a roll, ask why a box stays open, and grade a placement of your own."""

from odd_solver import check, position, solve

start = position("S5 S3 S2 S1 A4 A2 M4", "goblin", open_doors=2, skills=["crushing blow"])

plan = solve(start)
print(plan, end="\n\n")
for reason in plan.why_open():
    print(reason)

mine = [{"do": "place", "box": 0, "dice": "S5 S3"}, {"do": "place", "box": 3, "dice": "A4"}]
grade = check(start, steps=mine)
print(f"\nWithout the skill: {grade.damage} damage and {grade.time} time, a loss of {grade.loss}.")
