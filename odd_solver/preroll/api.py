"""The questions that can be asked before a roll. What answers them loads on first use, to keep the start quick."""

from collections.abc import Callable, Mapping, Sequence
from typing import Unpack

from odd_solver.placement.goal import Objective, Weights
from odd_solver.preroll.boss.result import BossFight
from odd_solver.preroll.results import Choices, Odds, Worth
from odd_solver.rules.dice import COLORS
from odd_solver.rules.setup import Fields
from odd_solver.tabletop.limits import Stop

StatedHand = str | Mapping[str, int] | None
"""How many dice of each colour, as `"4S 2A 1M"` or `{"S": 4, "A": 2, "M": 1}`; None for those on the hero's card."""


class HandOptions(Fields, total=False):
    """The keyword arguments of every question about a hand."""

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

    health: int | None
    damage: int


def odds(
    hand: StatedHand = None,
    card: str | None = None,
    *,
    objective: Objective | None = None,
    **options: Unpack[OddsOptions],
) -> Odds:
    """How an encounter ends when a hand is rolled, and each roll is played as well as it can be.

    >>> result = odds("4S 2A 1M", "goblin")
    >>> result.exact, result.proved
    (True, True)

    It takes the arguments of `solve`, with a hand in place of the roll. `docs/guide/odds.md` lists the others.
    """
    from odd_solver.preroll.encounter import hand_odds
    from odd_solver.preroll.questions import OddsQuestion, asked

    return hand_odds(*asked(OddsQuestion, {"hand": hand, "card": card, **options}), objective)


def choices(
    hand: StatedHand = None,
    card: str | None = None,
    *,
    held: StatedHand = None,
    objective: Objective | None = None,
    **options: Unpack[OddsOptions],
) -> Choices:
    """Every way into an encounter, best first: each option of a peril with each use of the feats, and Invisibility.

    >>> choices(card="goblin", hero="archer").best.label
    'Eagle Eye (3H for 4 time)'

    Here `life` counts from before the encounter, and the odds of a choice include what is paid before the roll.
    """
    from odd_solver.preroll.questions import asked
    from odd_solver.preroll.ranking import ChoicesQuestion, ranked

    return ranked(*asked(ChoicesQuestion, {"hand": hand, "card": card, "held": held, **options}), objective)


def worth(
    hand: StatedHand = None,
    card: str | None = None,
    *,
    of: Sequence[str] = COLORS,
    objective: Objective | None = None,
    **options: Unpack[OddsOptions],
) -> Worth:
    """How much of the expected cost one more die of a colour, or a skill, would save the first hero.

    >>> worth("2S 2A 1M", "goblin", of=["S", "M", "crushing blow"]).ranked[0].name
    'crushing-blow'
    """
    from odd_solver.preroll.encounter import WorthQuestion, gains
    from odd_solver.preroll.questions import asked

    return gains(*asked(WorthQuestion, {"hand": hand, "card": card, "of": of, **options}), objective)


def boss_fight(hand: StatedHand = None, **options: Unpack[FightOptions]) -> BossFight:
    """The chance of beating a boss with a hand, under best play and with `tokens` for healing and other potions.

    >>> fight = boss_fight("8S 4A 4M 2H", boss="yeti", health=8, tokens=2, samples=200)
    >>> fight.win < fight.chance(boss_damage=3)
    True
    """
    from odd_solver.preroll.boss.questions import FightQuestion, fight_odds
    from odd_solver.preroll.questions import asked

    question, hooks = asked(FightQuestion, {"hand": hand, **options})
    return fight_odds(question, question.work(hooks))
