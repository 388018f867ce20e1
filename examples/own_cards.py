"""Load a skill of your own from a file, and see what it is worth on one roll."""

from pathlib import Path

from odd_solver import load_cards, solve

cards = load_cards(Path(__file__).with_name("mana_font.toml"))
roll = "S4 S3 S2 A4 A4 M2"

print("Without Mana Font:")
print(solve(roll, "goblin"))
print("\nWith it:")
print(solve(roll, "goblin", skills=["mana font"], cards=cards))
