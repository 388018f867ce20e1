"""The questions that can be parse_question before a roll. Their code loads on first use, to keep imports quick."""

from collections.abc import Callable, Mapping, Sequence
from typing import Unpack

from odd_solver.placement.goal import Objective, Weights
from odd_solver.preroll.boss.result import BossFight
from odd_solver.preroll.results import Choices, Odds, Worth
from odd_solver.rules.dice import COLORS
from odd_solver.rules.setup import Fields
from odd_solver.tabletop.limits import Stop

Hand = str | Mapping[str, int] | None
"""How many dice of each colour, as `"4S 2A 1M"` or `{"S": 4, "A": 2, "M": 1}`; None for those on the hero's card."""


class HandOptions(Fields, total=False):
    """The keyword arguments of every question about a hand, beside those of a position.

    Attributes:
        exact: True counts every roll, and False samples. By default a hand is counted if that is quick.
        precision: Sample until no 95% interval reaches further than this either way.
        samples: Sample exactly this many rolls.
        seed: The same seed gives the same samples.
        threads: How many threads to use. Any number gives the same result.
        time_limit: Seconds until the estimate so far is returned, or None for no limit. It is 10 unless `exact`.
        nodes: The most steps of search for each roll.
        memory_mb: The cap on the search's tables, for all threads together.
        stop: A function that returns true to end the work, as a time limit would.
        progress: A function that is called with the work done and the total.
    """

    exact: bool | None
    precision: float | None
    samples: int | None
    seed: int
    threads: int
    time_limit: float | None
    nodes: int | None
    memory_mb: int
    stop: Stop | None
    progress: Callable[[int, int], None] | None


class OddsOptions(HandOptions, total=False):
    """The keyword arguments of `odds`, `choices` and `worth`."""

    weights: Weights | Mapping[str, int] | None


class FightOptions(HandOptions, total=False):
    """The keyword arguments of `boss_fight`."""

    damage: int


def odds(
    hand: Hand = None,
    card: str | None = None,
    *,
    objective: Objective | None = None,
    **options: Unpack[OddsOptions],
) -> Odds:
    """How an encounter ends when a hand is rolled, and each roll is played as well as it can be.

    >>> result = odds("4S 2A 1M", "goblin")
    >>> result.exact, result.proved
    (True, True)

    Args:
        hand: How many dice of each colour are rolled, as in `"4S 2A 1M"`. By default the `hero` rolls her own.
            It may also be the whole question in words, as in `"warrior, goblin, 3 health"`.
        card: The encounter card.
        objective: A function that gives the cost of an outcome, in place of `weights`.
        **options: The fields of a position and the `weights`, as for `solve`, and those of `HandOptions`.
    """
    from odd_solver.preroll.hand_odds import compute_odds
    from odd_solver.preroll.questions import OddsQuestion, parse_question

    return compute_odds(*parse_question(OddsQuestion, {"hand": hand, "card": card, **options}), objective)


def choices(
    hand: Hand = None,
    card: str | None = None,
    *,
    held: Hand = None,
    objective: Objective | None = None,
    **options: Unpack[OddsOptions],
) -> Choices:
    """Every way into an encounter, best first: each option of a peril with each use of the feats, and Invisibility.

    >>> choices(card="goblin", hero="archer").best.label
    'Eagle Eye (3H for 4 time)'

    Here `health`, `life`, `deck` and `stairs` count from before the encounter, and the odds of a choice include what is
    paid before the roll.

    Args:
        hand: As for `odds`.
        card: The encounter card. A peril's `option` may be left open.
        held: The dice on the hero's card. By default she holds as many of the `stored` H dice as she can.
        objective: As for `odds`.
        **options: As for `odds`.
    """
    from odd_solver.preroll.questions import parse_question
    from odd_solver.preroll.ranking import ChoicesQuestion, rank_choices

    return rank_choices(
        *parse_question(ChoicesQuestion, {"hand": hand, "card": card, "held": held, **options}), objective
    )


def worth(
    hand: Hand = None,
    card: str | None = None,
    *,
    of: Sequence[str] = COLORS,
    objective: Objective | None = None,
    **options: Unpack[OddsOptions],
) -> Worth:
    """How much of the expected cost one more die of a colour, or a skill, would save the first hero.

    >>> worth("2S 2A 1M", "goblin", of=["S", "M", "crushing blow"]).ranked[0].name
    'crushing-blow'

    Args:
        hand: As for `odds`.
        card: The encounter card.
        of: The colours and skills to try, one at a time.
        objective: As for `odds`.
        **options: As for `odds`.
    """
    from odd_solver.preroll.hand_odds import WorthQuestion, compute_worth
    from odd_solver.preroll.questions import parse_question

    return compute_worth(*parse_question(WorthQuestion, {"hand": hand, "card": card, "of": of, **options}), objective)


def boss_fight(hand: Hand = None, **options: Unpack[FightOptions]) -> BossFight:
    """The chance of beating a boss with a hand, under best play and with `tokens` for healing and other potions.

    >>> fight = boss_fight("8S 4A 4M 2H", boss="yeti", health=8, tokens=2, samples=200)
    >>> fight.win < fight.chance(boss_damage=3)
    True

    Args:
        hand: The dice that the hero rolls in each round. By default the `hero` rolls her own.
        **options: The `boss`, the other fields of a position, and those of `HandOptions`. Here `health` is the hero's
            health when unhurt, by default that of her card and talents, and `damage` is what she has taken so far.
    """
    from odd_solver.preroll.boss.questions import FightQuestion, solve_fight
    from odd_solver.preroll.questions import parse_question

    return solve_fight(*parse_question(FightQuestion, {"hand": hand, **options}))
