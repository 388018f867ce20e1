"""The operation `page.advise`: the advisor's view of each choice that `page.play` offers."""

from typing import Annotated

from msgspec import Meta, structs

from odd_solver.advisor.caveats import list_caveats
from odd_solver.advisor.consultation import recommend
from odd_solver.game import State, encounter
from odd_solver.game.actions import Action, Resolve
from odd_solver.rules.outcome import Outcome, list_outcomes
from odd_solver.service.page.fields import PageTable, Sitting
from odd_solver.service.page.play import list_open_actions, walk_sitting
from odd_solver.tabletop.errors import BadRequest
from odd_solver.tabletop.limits import Limit
from odd_solver.tabletop.operation import Reply, define_operation

_MOST_CHOICES, _MOST_PLANS = 50, 6
_ASSUMED_DECK = 15


class PageAdviceRequest(Sitting, frozen=True, kw_only=True):
    """A sitting, as for `page.play`. The advisor shares `time_limit` among its decisions."""

    time_limit: Annotated[float, Meta(ge=0, le=600)] | None = None


class PageAdvice(Reply, frozen=True):
    """An action, the estimated chance of winning after it, and why. A plan that rolls no dice has its `outcome`."""

    action: Action
    value: float
    reason: str
    outcome: Outcome | None


class PageAdviceReply(Reply, frozen=True):
    """The advice for each decision on the screen, best first, and a sentence for each thing that had to be assumed."""

    decisions: list[list[PageAdvice]]
    assumed: list[str]


def advise(request: PageAdviceRequest, limit: Limit) -> PageAdviceReply:
    """Rank the choices that `page.play` offers, or the plans for its roll, by the chance of winning."""
    assumed: list[str] = []
    if request.table is not None:
        request = structs.replace(request, table=_complete_table(request.table, assumed))
    walk = walk_sitting(request)
    state, others = walk.firm.trail.state, list_open_actions(walk)
    decisions: list[tuple[State, list[Action] | None]]
    if state.phase == "dice":
        decisions = [(state, None)]
    elif walk.forks:
        # Healing before a boss round is weighed against rolling at once.
        decisions = [(fork.state, fork.options + others) for fork in walk.forks if len(fork.options + others) > 1]
    else:
        decisions = [(state, others)] if others else []
    seconds = None if request.time_limit is None else request.time_limit / max(1, len(decisions))
    ranked = [_rank(at, actions, seconds, limit) for at, actions in decisions]
    return PageAdviceReply(ranked, assumed + list_caveats(state))


def _complete_table(table: PageTable, assumed: list[str]) -> PageTable:
    if table.dungeon is None or not all(hero.hero for hero in table.heroes):
        raise BadRequest("the advisor needs the heroes and the dungeon", field="table")
    if table.boss or table.at == "new":
        return table
    if table.closed is None:
        assumed.append("You do not count the closed doors, so the advisor assumes that some are left.")
    if table.deck is None:
        assumed.append(f"You do not count the deck, so the advisor assumes {_ASSUMED_DECK} cards.")
        return structs.replace(table, deck=_ASSUMED_DECK)
    return table


def _rank(state: State, actions: list[Action] | None, seconds: float | None, limit: Limit) -> list[PageAdvice]:
    ranked = recommend(state, _MOST_CHOICES if actions else _MOST_PLANS, actions, time_limit=seconds, stop=limit.stop)
    return [PageAdvice(each.action, each.value, each.reason, _find_outcome(state, each.action)) for each in ranked]


def _find_outcome(state: State, action: Action) -> Outcome | None:
    if not isinstance(action, Resolve):
        return None
    _, final = encounter.play_steps(encounter.build_position(state), action.steps)
    return None if final.rolling else list_outcomes(final)[-1 if action.guard else 0]


OPERATIONS = [define_operation("page.advise", advise)]
