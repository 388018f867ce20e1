"""The best way to spend a roll: an engine solves the position, and the referee replays the plan."""
