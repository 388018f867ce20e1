"""The rules of one encounter: dice, boxes, effects, cards, a position, its steps and the referee."""
