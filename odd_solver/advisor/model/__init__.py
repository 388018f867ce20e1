"""What the advisor's networks see of a game, and a fast approximate game that is played on those figures alone.

No name of a hero, a skill or a card reaches this package's arrays. `docs/internals/advisor.md` gives the method.
"""
