"""Odds by brute force: every roll, every legal step, and every way to heal."""

from fractions import Fraction
from functools import cache
from itertools import product

from odd_solver import position
from odd_solver.rules.position import PendingDie
from tests.support import brute_force


def rolls(*hands):
    """Each roll of the heroes' hands, given as letters such as `SSA`, with its probability."""
    throws = [PendingDie(seat, color) for seat, hand in enumerate(hands) for color in hand]
    return [(step.dice, chance) for step, chance in brute_force.landings(throws)]


def counts(letters):
    return {color: letters.count(color) for color in "SAMH"}


def mean_cost(start, hands, cost, most=20_000):
    """The mean of the least expected cost when the hands are rolled into a position, as a fraction."""
    best = brute_force.expectimax(cost, most)
    return sum(chance * best(start.with_roll(dice)) for dice, chance in rolls(*hands))


def _win_after_round(win, boss_health, health, state, outcome):
    """The best chance after a round, over every split of the damage and any healing by 2."""
    boss_damage, damage, tokens = state
    boss_damage, tokens = boss_damage + outcome.hits, tokens - outcome.tokens
    splits = [s for s in product(range(outcome.damage + 1), repeat=len(health)) if sum(s) == outcome.damage]
    best = 0
    for split, drinks in product(splits, product(range(tokens + 1), repeat=len(health))):
        left = tuple(max(0, old + new - 2 * drunk) for old, new, drunk in zip(damage, split, drinks, strict=True))
        if max(split) - min(split) <= 1 and sum(drinks) <= tokens and all(map(int.__lt__, left, health)):
            best = max(best, 1 if boss_damage >= boss_health else win((boss_damage, left, tokens - sum(drinks))))
    return best


def _list_healed_states(state, fields):
    boss_damage, damage, tokens = state
    seats = range(len(damage)) if tokens and fields.get("rules", {}).get("boss_round_is_turn") else ()
    return [
        (boss_damage, tuple(max(0, d - 3 * (s == seat)) for s, d in enumerate(damage)), tokens - 1) for seat in seats
    ]


def boss_by_recursion(hands, health, fields):
    """The chance of winning from a state, as a fraction. No round may leave the state as it was."""
    boss_health = position(**fields).scene.encounter.boss_health

    @cache
    def win(state):
        start = position(**fields, boss_damage=state[0], tokens=state[2])
        losing = cache(lambda outcome: 1 - Fraction(_win_after_round(win, boss_health, health, state, outcome)))
        return max([1 - mean_cost(start, hands, losing), *map(win, _list_healed_states(state, fields))])

    return win


def boss_by_iteration(hands, health, tokens, fields):
    """The chance of winning from every state, as the limit of ever longer fights. Nothing on offer may roll."""
    boss_health = position(**fields).scene.encounter.boss_health

    @cache
    def reachable(boss_damage, left):
        start, found = position(**fields, boss_damage=boss_damage, tokens=left), {}
        for dice, chance in rolls(*hands):
            ends = frozenset(outcome for _, outcome in brute_force.endings(start.with_roll(dice)))
            found[ends] = found.get(ends, 0) + float(chance)
        return found

    wins = dict.fromkeys(product(range(boss_health), product(*map(range, health)), range(tokens + 1)), 0.0)
    while True:
        before = dict(wins)
        for state in wins:
            rows = reachable(state[0], state[2])
            chances_after = {
                end: _win_after_round(wins.get, boss_health, health, state, end) for end in frozenset().union(*rows)
            }
            rolled = sum(chance * max(map(chances_after.get, ends)) for ends, chance in rows.items())
            wins[state] = max([rolled, *map(wins.get, _list_healed_states(state, fields))])
        if all(wins[state] - before[state] < 1e-12 for state in wins):
            return wins
