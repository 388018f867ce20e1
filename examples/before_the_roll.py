"""The decisions that come before a die lands: at a door, over the loot, and in the boss fight."""

from odd_solver import boss_fight, choices, odds, solve, worth

print(odds(card="goblin", hero="warrior", open_doors=2, health=3), end="\n\n")

print(choices(card="bear traps", hero="archer", potions=["invisibility"], tokens=1), end="\n\n")

print(worth(card="ogre", hero="mage", of=["S", "M", "flameweave", "crushing fist"]), end="\n\n")

party = {"boss": "yeti", "hero": "warrior", "skills": ["crushing blow", "accuracy"], "tokens": 2}
fight = boss_fight("7S 4A 3M 2H", health=8, samples=400, **party)
print(fight, end="\n\n")

plan = solve("S6 S5 S5 S4 S3 S2 S1 A6 A4 A3 A2 M5 M4 M2 H6 H3", objective=fight.objective(), **party)
print(f"After this roll the best play takes {plan.damage} damage, hits {plan.hits} and wins {1 - plan.cost:.0%}.")
