"""The odds of the next heroes, counted over the cards not yet seen."""

from collections.abc import Callable
from fractions import Fraction
from math import comb

from odd_solver.boss_monster.rules.cards import HEROES, Hero
from odd_solver.boss_monster.rules.heroes import count_heroes_left, list_unseen_heroes
from odd_solver.boss_monster.rules.table import Table
from odd_solver.boss_monster.rules.validation import validate
from odd_solver.tabletop.decoding import Value


class Chances(Value, frozen=True, omit_defaults=False):
    """The odds of one group of heroes, of which `left` are unseen and of a kind that the next reveal may bring.

    `first` is the chance that the very next hero is of the group. `at_least_one` and `expected` are for the whole of
    the next reveal. `treasure` is `none` for The Fool. `treasure` or `health` is null if the group does not depend on
    it.
    """

    treasure: str | None
    health: int | None
    left: int
    first: float
    at_least_one: float
    expected: float


class HeroOdds(Value, frozen=True, omit_defaults=False):
    """The odds of the `arriving` heroes of the next reveal, grouped by class, by health and by both."""

    arriving: int
    by_class: tuple[Chances, ...]
    by_health: tuple[Chances, ...]
    by_both: tuple[Chances, ...]


_Group = tuple[str | None, int | None]


def hero_odds(state: Table) -> HeroOdds:
    """Return the exact odds of the heroes that come to town next.

    The epic heroes come once the ordinary ones have run out, which may happen in the middle of a reveal. An unnamed
    soul or wound is as likely to be one unseen hero of its kind as any other.
    """
    validate(state)
    due = sum(task.step == "reveal-hero" for task in state.agenda) or len(state.players)
    ordinary, epic = count_heroes_left(state)
    early = min(due, ordinary)
    counts = {False: early, True: min(due - early, epic)}
    draws = [
        ([HEROES[hero] for hero in list_unseen_heroes(state, kind)], count) for kind, count in counts.items() if count
    ]

    def group_by(group_of: Callable[[Hero], _Group]) -> tuple[Chances, ...]:
        groups = sorted({group_of(hero) for deck, _ in draws for hero in deck})
        return tuple(_compute_chances(group, group_of, draws) for group in groups)

    return HeroOdds(
        arriving=sum(count for _, count in draws),
        by_class=group_by(lambda hero: (hero.treasure or "none", None)),
        by_health=group_by(lambda hero: (None, hero.health)),
        by_both=group_by(lambda hero: (hero.treasure or "none", hero.health)),
    )


def _compute_chances(group: _Group, group_of: Callable[[Hero], _Group], draws: list[tuple[list[Hero], int]]) -> Chances:
    members = [sum(group_of(hero) == group for hero in deck) for deck, _ in draws]
    none, expected = Fraction(1), Fraction(0)
    for inside, (deck, count) in zip(members, draws, strict=True):
        none *= Fraction(comb(len(deck) - inside, count), comb(len(deck), count))
        expected += Fraction(inside * count, len(deck))
    return Chances(*group, sum(members), members[0] / len(draws[0][0]), float(1 - none), float(expected))
