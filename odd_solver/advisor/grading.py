"""The review of a game, as in GNU Backgammon: what each decision lost, and how lucky each card and roll was."""

from collections.abc import Callable
from statistics import fmean
from typing import Literal

from odd_solver.advisor.advice import MAX_NODES, MAX_SAMPLES, NODES, SAMPLES, check_count, rank_actions
from odd_solver.advisor.caveats import list_caveats
from odd_solver.advisor.evaluator import Evaluator, get_win_chance
from odd_solver.advisor.policies import POLICY_LIMIT, make_evaluator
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

_LUCK_SAMPLES = 24
_ROUNDING = 1e-6


class _Entry(Value, frozen=True, omit_defaults=False):
    """An action of the log, and its `text`. `number` counts the log from 1, and `floor` is None in the boss fight."""

    number: int
    floor: int | None
    action: Action
    text: str


class Decision(_Entry, frozen=True):
    """A choice that the players made. `value` is the chance of winning after it, and `loss` is what `best` adds."""

    value: float
    best: Action
    best_text: str
    loss: float
    grade: Grade


class Luck(_Entry, frozen=True):
    """A card or a roll, and how far the chance of winning after it lies above the mean of what could have come."""

    luck: float


class Review(Value, frozen=True, omit_defaults=False):
    """A graded game. Its figures are differences in the estimated chance of winning, from 0 to 1.

    Attributes:
        decisions: Each choice that the players made, in order.
        chances: Each card that was turned up and each roll, in order.
        loss: What all the decisions lost.
        luck: What all the cards and rolls gave, which is negative for bad luck.
        result: How the game stands at the end of the log.
        complete: False if time ran out before the end of the log.
        assumed: A sentence for each thing in this game that the estimates only roughly allow for, such as a talent.
    """

    decisions: tuple[Decision, ...]
    chances: tuple[Luck, ...]
    loss: float
    luck: float
    result: Result
    complete: bool
    assumed: tuple[str, ...] = ()

    def __str__(self) -> str:
        from odd_solver.advisor.display import format_review

        return format_review(self)


def review(
    match: Match[State, Action],
    *,
    samples: int = SAMPLES,
    nodes: int = NODES,
    time_limit: float | None = None,
    stop: Stop | None = None,
    progress: Callable[[int, int], None] | None = None,
) -> Review:
    """Grade a match, finished or not, by the estimates of `advise`. Forced moves and discards are left out.

    Args:
        match: The game, with its log.
        samples: On how many sampled rolls each choice is tried, up to 2,000.
        nodes: How many nodes the kernel may search for each roll of the game.
        time_limit: The most seconds to take. The review then ends early, and says so.
        stop: A function that is called now and then. Once it returns true, the review ends early.
        progress: A function that is called with the number of entries of the log that are done, and their total.
    """
    check_count("samples", samples, MAX_SAMPLES)
    limit = Limit(time_limit, stop, nodes=check_count("nodes", nodes, MAX_NODES))
    entries = []
    for number, (state, action) in enumerate(match.history(), 1):
        try:
            entry = _grade_entry(number, state, action, limit, samples)
        except TimeoutError:
            break
        if limit.is_reached():  # The last search may have been cut short, so its entry is dropped.
            break
        entries.append(entry)
        if progress:
            progress(number, len(match.log))
    decisions = tuple(entry for entry in entries if isinstance(entry, Decision))
    chances = tuple(entry for entry in entries if isinstance(entry, Luck))
    loss, luck = sum(each.loss for each in decisions), sum(each.luck for each in chances)
    result: Result = "won" if match.state.won else "lost" if match.state.stage == "lost" else "unfinished"
    assumed = (*match.notes, *list_caveats(match.start))
    return Review(decisions, chances, loss, luck, result, len(entries) == len(match.log), assumed)


def _grade_entry(number: int, state: State, action: Action, limit: Limit, samples: int) -> Decision | Luck | None:
    """The review of one action of the log, or None if it was neither a choice nor a matter of luck."""
    entry = (number, None if state.at_boss else state.floor, action, state.describe(action))
    if state.phase in ("draw", "door", "roll"):
        return Luck(*entry, _measure_luck(state, action, number, limit))
    if state.to_move == CHANCE or isinstance(action, Select) or len(state.legal_actions()) == 1:
        return None
    value, best, loss = _compare_with_best(state, action, make_evaluator(state, limit, samples))
    grade = max((name for name, least in GRADES.items() if loss >= least), key=GRADES.__getitem__)
    return Decision(*entry, value, best, state.describe(best), loss, grade)


def _compare_with_best(state: State, action: Action, evaluator: Evaluator) -> tuple[float, Action, float]:
    """The action's value, the best action, and how much more that one is worth."""
    if state.phase == "dice":
        plan = evaluator.rank_plans(state, 1)[0]
        ranked: list[tuple[Action, float]] = [(resolving(plan), get_win_chance(plan))]
    else:
        ranked = rank_actions(state, evaluator)
    (best, most), known = ranked[0], dict(ranked)
    value = known[action] if action in known else evaluator.evaluate_actions(state, [action])[0]
    return (value, best, most - value) if most > value + _ROUNDING else (value, action, 0.0)


def _measure_luck(state: State, action: Action, number: int, limit: Limit) -> float:
    """The value after a card or a roll, less the mean over every card that could have come or a sample of rolls."""
    evaluator, rng = make_evaluator(state, limit.narrow(nodes=POLICY_LIMIT.nodes)), make_rng(number, "review")
    others = state.legal_actions() or [state.sample(rng) for _ in range(_LUCK_SAMPLES)]
    values = {each: evaluator.evaluate(phases.apply_action(state, each)) for each in dict.fromkeys((action, *others))}
    return values[action] - fmean(values[each] for each in others)
