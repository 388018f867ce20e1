"""A game's log, graded as in GNU Backgammon: what each decision lost and, apart from that, each piece of luck."""

from collections.abc import Callable
from statistics import fmean
from typing import Literal

from odd_solver.advisor.advice import NODES, SAMPLES, checked_effort, valued
from odd_solver.advisor.judge import Judge, chance_with
from odd_solver.advisor.policies import PLAYING, judge_of
from odd_solver.advisor.rolls import Effort
from odd_solver.game import Match, State, phases
from odd_solver.game.actions import Action, Select
from odd_solver.game.encounter import resolving
from odd_solver.tabletop.decoding import Value
from odd_solver.tabletop.game import CHANCE
from odd_solver.tabletop.limits import Limit, Stop
from odd_solver.tabletop.seeds import make_rng

Result = Literal["won", "lost", "unfinished"]
Grade = Literal["good", "doubtful", "mistake", "blunder"]
GRADES: dict[Grade, float] = {"good": 0, "doubtful": 0.01, "mistake": 0.03, "blunder": 0.08}
"""The least loss, in the chance of winning, that earns each grade."""

_OTHER_ROLLS = 24
_ROUNDING = 1e-6


class _Entry(Value, frozen=True, omit_defaults=False):
    """`number` counts the log from 1, and `floor` is null in the boss fight."""

    number: int
    floor: int | None
    action: Action
    text: str


class Decision(_Entry, frozen=True):
    """A choice, the chance of winning after it, and the `loss` against the `best` one."""

    value: float
    best: Action
    best_text: str
    loss: float
    grade: Grade


class Luck(_Entry, frozen=True):
    """A card or a roll, and how far the chance of winning after it lies above the mean of what could have come."""

    luck: float


class Review(Value, frozen=True, omit_defaults=False):
    """`loss` and `luck` add up those of the entries. It is not `complete` if time ran out before the log did."""

    decisions: tuple[Decision, ...]
    chances: tuple[Luck, ...]
    loss: float
    luck: float
    result: Result
    complete: bool

    def __str__(self) -> str:
        from odd_solver.advisor.display import review_text

        return review_text(self)


def review(
    match: Match[State, Action],
    *,
    samples: int = SAMPLES,
    nodes: int = NODES,
    time_limit: float | None = None,
    stop: Stop | None = None,
    progress: Callable[[int, int], None] | None = None,
) -> Review:
    """Grade a match, finished or not, by the estimates of `advise`. Forced moves and discards are left out."""
    effort, deadline = checked_effort(samples, nodes), Limit(time_limit, stop)
    entries = []
    for number, (state, action) in enumerate(match.history(), 1):
        entry = _graded(number, state, action, effort, deadline.is_reached)
        if deadline.is_reached():  # The last search may have been cut short, so its entry is dropped.
            break
        entries.append(entry)
        if progress:
            progress(number, len(match.log))
    decisions = tuple(entry for entry in entries if isinstance(entry, Decision))
    chances = tuple(entry for entry in entries if isinstance(entry, Luck))
    loss, luck = sum(each.loss for each in decisions), sum(each.luck for each in chances)
    result: Result = "won" if match.state.won else "lost" if match.state.stage == "lost" else "unfinished"
    return Review(decisions, chances, loss, luck, result, len(entries) == len(match.log))


def _graded(number: int, state: State, action: Action, effort: Effort, stop: Stop) -> Decision | Luck | None:
    entry = (number, None if state.at_boss else state.floor, action, state.describe(action))
    if state.phase in ("draw", "door", "roll"):
        return Luck(*entry, _luck(state, action, number))
    if state.to_move == CHANCE or isinstance(action, Select) or len(state.legal_actions()) == 1:
        return None
    value, best, loss = _against_best(state, action, judge_of(state, effort, stop))
    grade = max((name for name, least in GRADES.items() if loss >= least), key=GRADES.__getitem__)
    return Decision(*entry, value, best, state.describe(best), loss, grade)


def _against_best(state: State, action: Action, judge: Judge) -> tuple[float, Action, float]:
    """The action's value, the best action, and the difference."""
    if state.phase == "dice":
        plan = judge.plans(state)[0]
        ranked: list[tuple[Action, float]] = [(resolving(plan), chance_with(plan))]
    else:
        ranked = valued(state, judge)
    (best, most), known = ranked[0], dict(ranked)
    value = known[action] if action in known else judge.worths(state, [action])[0]
    return (value, best, most - value) if most > value + _ROUNDING else (value, action, 0.0)


def _luck(state: State, action: Action, number: int) -> float:
    """Every card that could have come is weighed, but only a sample of the rolls."""
    judge, rng = judge_of(state, PLAYING), make_rng(number, "review")
    others = state.legal_actions() or [state.sample(rng) for _ in range(_OTHER_ROLLS)]
    worths = {each: judge.worth(phases.apply_action(state, each)) for each in dict.fromkeys((action, *others))}
    return worths[action] - fmean(worths[each] for each in others)
