"""Health, Healing and the stairs, played one point at a time, with no use of the package's own rules for them."""

from functools import cache
from typing import NamedTuple

from odd_solver import position
from tests.preroll import naive


class Table(NamedTuple):
    """What a player sees, and the cost so far under the default weights. `health` is empty once a hero is dead."""

    health: tuple
    max_health: tuple
    tokens: int
    deck: int | None
    stairs: int
    first_aid: tuple = (0, 0)
    cost: int = 0
    healings: int = 0

    def heal(self, seat, amount):
        health = [
            min(self.max_health[seat], left + amount) if i == seat else left for i, left in enumerate(self.health)
        ]
        return self._replace(health=tuple(health))

    def hurt(self, seat):
        """One point of damage, which is healed at once if it is fatal."""
        table = self.heal(seat, -1)._replace(cost=self.cost + 100)
        if not table.health or table.health[seat]:
            return table
        if not table.tokens:
            return table._replace(health=())
        return table.heal(seat, 2 + table.first_aid[seat])._replace(
            tokens=table.tokens - 1, healings=table.healings + 1
        )

    def drink(self, seat):
        return self.heal(seat, self.first_aid[seat])._replace(tokens=self.tokens - 1, cost=self.cost + 250)

    @property
    def total(self):
        return self.cost + (50 * self.healings if self.health else 10_000)


def hurt_anyone(tables, points=1):
    for _ in range(points):
        tables = {table.hurt(seat) for table in tables for seat in range(len(table.max_health))}
    return tables


def spend_time(tables, time):
    for _ in range(time):
        later = set()
        for table in (each._replace(cost=each.cost + 1) for each in tables):
            if table.deck != 0:
                later.add(table._replace(deck=table.deck and table.deck - 1))
            elif table.stairs < 2:
                later.add(table._replace(stairs=table.stairs + 1))
            else:
                later |= hurt_anyone({table._replace(stairs=0)})
        tables = later
    return tables


def find_least_cost(table, outcome):
    """The cost of an outcome when its damage is shared out in the best way."""
    partner_tokens, seats = getattr(outcome, "partner_tokens", 0), len(table.max_health)
    for seat in [0] * (outcome.tokens - partner_tokens) + [1] * partner_tokens:
        table = table.drink(seat)
    for seat in [*range(seats)] * (outcome.damage // seats):
        table = table.hurt(seat)
    return min(end.total for end in spend_time(hurt_anyone({table}, outcome.damage % seats), outcome.time))


def make_roller(fields, hands):
    """A function for the mean cost of rolling the hands at a table, with some kept dice of a feat."""

    @cache
    def roll(table, kept=()):
        start = position(**fields | {"tokens": table.tokens}).with_roll(kept)
        return naive.mean_cost(start, hands, cache(lambda outcome: find_least_cost(table, outcome)))

    return roll
