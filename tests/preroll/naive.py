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


def _has_talent(fields, name):
    return [name in hero.get("talents", ()) for hero in (fields, fields.get("partner", {}))]


@cache
def _list_decisions(damage, tokens, heroes):
    """Each even split of the damage, with each way to spend tokens on Healing."""
    splits = [s for s in product(range(damage + 1), repeat=heroes) if sum(s) == damage and max(s) - min(s) <= 1]
    return list(product(splits, [d for d in product(range(tokens + 1), repeat=heroes) if sum(d) <= tokens]))


def _win_after_round(win, boss_health, health, state, outcome, fields):
    """The best chance after a round, over every split of the damage and any Healing."""
    boss_damage, damage, tokens = state
    boss_damage, tokens = boss_damage + outcome.hits, tokens - outcome.tokens
    aid, grit, seats = _has_talent(fields, "first-aid"), _has_talent(fields, "grit"), range(len(health))
    by_partner = getattr(outcome, "partner_tokens", 0)
    damage = [max(0, damage[s] - aid[s] * (outcome.tokens - by_partner, by_partner)[s]) for s in seats]
    best = 0
    for split, drinks in _list_decisions(outcome.damage, tokens, len(health)):
        left = [max(0, damage[s] + split[s] - (2 + aid[s]) * drinks[s]) for s in seats]
        if all(map(int.__lt__, left, health)):
            after = (boss_damage, tuple(max(0, left[s] - grit[s]) for s in seats), tokens - sum(drinks))
            best = max(best, 1 if boss_damage >= boss_health else win(after))
    return best


def _list_healed_states(state, fields):
    boss_damage, damage, tokens = state
    seats = range(len(damage)) if tokens and fields.get("rules", {}).get("boss_round_is_turn") else ()
    aid = _has_talent(fields, "first-aid")
    return [
        (boss_damage, tuple(max(0, d - (3 + aid[s]) * (s == seat)) for s, d in enumerate(damage)), tokens - 1)
        for seat in seats
    ]


def boss_by_recursion(hands, health, fields):
    """The chance of winning from a state, as a fraction. No round may leave the state as it was."""
    boss_health = position(**fields).scene.encounter.boss_health

    @cache
    def win(state):
        start = position(**fields, boss_damage=state[0], tokens=state[2])
        losing = cache(lambda outcome: 1 - Fraction(_win_after_round(win, boss_health, health, state, outcome, fields)))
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
                end: _win_after_round(wins.get, boss_health, health, state, end, fields)
                for end in frozenset().union(*rows)
            }
            rolled = sum(chance * max(map(chances_after.get, ends)) for ends, chance in rows.items())
            wins[state] = max([rolled, *map(wins.get, _list_healed_states(state, fields))])
        if all(wins[state] - before[state] < 1e-12 for state in wins):
            return wins
