"""Advice at a table of Boss Monster, where the rival's hand is not known."""

from pathlib import Path

from odd_solver.boss_monster import advise, cheapest_kill, forecast_builds, hero_odds, load_position

state = load_position(Path(__file__).with_suffix(".toml"))

print("Each build without spells, exactly:")
for forecast in forecast_builds(state):
    print(f"  {forecast.text}: souls {forecast.plan.souls[0]}, wounds {forecast.plan.wounds[0]}")

print("To kill the thief:")
if plan := cheapest_kill(state, "Sir Digby Apple").plan:
    for step in plan.steps:
        print(f"  {step.text}, {step.when}")

print("The advisor's estimate:")
for advice in advise(state)[:3]:
    print(f"  {advice.value:+.2f} {state.describe(advice.action)}: {advice.reason}")

likeliest = max(hero_odds(state).by_class, key=lambda group: group.at_least_one)
print(f"Next turn brings a {likeliest.treasure} with a chance of {likeliest.at_least_one:.0%}.")
