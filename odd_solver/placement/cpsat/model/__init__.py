"""The variables and constraints of an encounter, with one file for each part of the rulebook.

Dice of the same colour, face and owner are one *kind*. The model counts the dice of each kind, and never tells them
apart. `boxes`, `armor`, `trades`, `skills`, `consequences` and `aftermath` state the rules, and `objective` what the
caller wants. `base` joins them, `exact` adds the order of play, and `decode` reads a solution back as moves.
"""
