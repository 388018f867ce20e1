"""The rules that the model states. Every constraint is filed under one of them."""

from enum import StrEnum


class Rule(StrEnum):
    """A rule in a sentence, with the numbers of its rulings. A listing of the model shows them in this order."""

    SINGLE_BOX = "A single box is covered by one die that reaches its number (R14)"
    WIDE_BOX = "A wide box is covered by dice whose sum reaches its number (R15, R16)"
    SKULL_BOX = "A skull box that takes two dice loses the first (R109, R110)"
    ARMOR = "Armor comes first: while an armor box is open, no other box takes a die (R18 to R20)"
    TRADE = "A trade turns dice into one H die that shows the lowest of their values (R12, R70, R114, R115)"
    SKILL_COST = "A skill is paid for with dice, and a potion with a token (R35, R44, R46)"
    SKILL_EFFECT = "A skill or potion changes the dice as its effects say (R39, R40)"
    POOL = "A die can be spent only once, and only while it is in the pool (R2, R3)"
    SUPPLY = "No die can be drawn that the supply lacks (R1, R6, R7, R13)"
    ORDER = "Skills and potions are used one at a time, in any order (R34, R38)"
    CONSEQUENCES = "Open boxes cost damage and time, and covered skulls hit the boss (R51 to R61)"
    STAIRS = "Time that the deck cannot pay goes on the stairs, where every third token deals 1 damage (R128)"
    HEALING = "A hero dies if Healing cannot keep her damage below her health (R63 to R65, R117)"
    KILL = "The party wins if it survives and the boss's damage reaches its health (R101)"
    COST = "The cost of a plan is the weighted sum of its outcome"
    DEMANDS = "The plan meets the constraints that were asked for"
    SHORTCUT = "The search leaves out plans that cannot be the best"
