"""Exact advice for the player to move, about the cards in view. search.py says what "exact" assumes."""

from typing import Literal

from odd_solver.boss_monster.advice.goals import (
    Goal,
    Outcome,
    get_outcome,
    make_kill_goal,
    make_outcome_goal,
    make_standing_goal,
)
from odd_solver.boss_monster.advice.perspective import count_rival_face_down, find_advised_seat, make_exact_view
from odd_solver.boss_monster.advice.search import TAKING_STEPS, Line, Moves, Search, list_own_moves
from odd_solver.boss_monster.rules import engine, windows, wording
from odd_solver.boss_monster.rules.actions import Action, Build, Cast, Choose, Pass
from odd_solver.boss_monster.rules.cards import HEROES, NAMES, match_heroes, sum_worth
from odd_solver.boss_monster.rules.heroes import list_fates_since
from odd_solver.boss_monster.rules.table import Fate, Table
from odd_solver.tabletop.decoding import Value
from odd_solver.tabletop.errors import BadRequest, TooLarge
from odd_solver.tabletop.limits import Limit, Stop, never
from odd_solver.tabletop.names import quote, resolve_name

_OUTCOME_NAMES: tuple[Literal["loss", "open", "win"], ...] = ("loss", "open", "win")
_UNLISTED_STEPS = ("discard", "haunt-rival", "rob-rival", "inspect-hand", "pick-deck")
"""A plan does not list the answers to these tasks."""


class Step(Value, frozen=True, omit_defaults=False):
    """One action of a plan, and `when` to take it. Between steps, pass, and keep the cards that later ones need."""

    action: Action
    text: str
    when: str


class Plan(Value, frozen=True, omit_defaults=False):
    """A way to play the rest of the turn, and where it leads.

    `cost` counts the cards that the plan gives up. `fates` says what becomes of each hero that enters a dungeon, and
    `town` lists those that stay in town. `souls` and `wounds` are each seat's totals at the end. The plan is `proved`
    best unless the search was cut short. `face_down` counts the rivals' face-down rooms, which it ignores.
    """

    steps: tuple[Step, ...]
    cost: int
    fates: tuple[Fate, ...]
    town: tuple[str, ...]
    souls: tuple[int, ...]
    wounds: tuple[int, ...]
    result: Literal["loss", "open", "win"]
    proved: bool
    face_down: int


class Forecast(Value, frozen=True, omit_defaults=False):
    """What follows from one build, or from none, if nobody plays a spell or an ability."""

    action: Build | Pass
    text: str
    plan: Plan


class Verdict(Value, frozen=True, omit_defaults=False):
    """Whether a goal is sure to be reached, and the cheapest plan for it. `possible` is None if that is not known."""

    possible: bool | None
    plan: Plan | None = None


class Forced(Value, frozen=True, omit_defaults=False):
    """Whether the player can be sure to win this turn, and to end it without losing."""

    win: Verdict
    survival: Verdict


def can_build(state: Table) -> bool:
    """Return whether the player to move is about to place the room of the turn."""
    return not state.agenda and windows.may_build(state, engine.find_seat_to_move(state))


def forecast_builds(state: Table, *, stop: Stop = never) -> list[Forecast]:
    """Forecast the turn after each legal build and after building nothing, the best first.

    Nobody plays a spell or an ability, and the player gives the best answer to each question that a room asks. The
    search is cut short once `stop` returns true.
    """
    seat = find_advised_seat(state)
    if not can_build(state):
        raise BadRequest("the player to move has no room to place now: that is done when active in the build phase")
    table = make_exact_view(state, seat)
    search = Search(seat, table.turn, make_standing_goal(seat), Limit(stop=stop), spending=False)
    builds = [action for action in engine.list_actions(table) if isinstance(action, Build | Pass)]
    lines = [(build, search.run(engine.apply_action(table, build))) for build in builds]
    lines.sort(key=lambda pair: pair[1].score, reverse=True)
    return [Forecast(build, wording.describe(state, build), _make_plan(state, seat, line)) for build, line in lines]


def plan_adventure(state: Table, *, stop: Stop = never) -> Plan:
    """Find the best use of the player's spells and abilities in the rest of the adventure phase, at the least cost.

    The search is cut short once `stop` returns true.
    """
    seat = find_advised_seat(state)
    if state.phase != "adventure":
        raise BadRequest(f"an adventure is planned in the adventure phase, not in the {state.phase} phase")
    return _make_plan(
        state,
        seat,
        Search(seat, state.turn, make_standing_goal(seat), Limit(stop=stop)).run(make_exact_view(state, seat)),
    )


def cheapest_kill(state: Table, hero: str, *, stop: Stop = never) -> Verdict:
    """Find the fewest cards that kill a hero this turn.

    `hero` is a name, or a class and health such as `mage 6`. A hero in a queue or a dungeon must die there, and one in
    town must become the player's own soul. The search is cut short once `stop` returns true.
    """
    seat = find_advised_seat(state)
    owners = _find_owners(state, seat)
    found = [card for card in match_heroes(hero) or [resolve_name("hero", hero, HEROES, "hero")] if card in owners]
    if not found:
        raise BadRequest(f"{quote(hero)} is neither in town, nor at an entrance, nor in a dungeon", field="hero")
    if len(found) > 1:
        raise BadRequest(f"{quote(hero)} fits {' and '.join(NAMES[card] for card in found)}; give a name", field="hero")
    return _search_goal(state, seat, make_kill_goal(found[0], owners[found[0]]), stop)


def forced(state: Table, *, stop: Stop = never) -> Forced:
    """Decide whether the player can be sure to win this turn, and to survive it, if the rivals play nothing.

    The search is cut short once `stop` returns true.
    """
    seat = find_advised_seat(state)
    survival = _search_goal(state, seat, make_outcome_goal(seat, Outcome.OPEN), stop)
    win = (
        survival
        if survival.possible is False
        else _search_goal(state, seat, make_outcome_goal(seat, Outcome.WIN), stop)
    )
    return Forced(win, survival)


def _find_owners(table: Table, seat: int) -> dict[str, int]:
    """Return each living hero in view, with the seat that gains its soul if it is killed."""
    owners = dict.fromkeys(table.town, seat)
    owners |= {hero: host for host in table.order for hero in table.players[host].queue}
    return owners | ({table.visit.hero: table.active} if table.visit else {})


def _search_goal(state: Table, seat: int, goal: Goal, stop: Stop) -> Verdict:
    try:
        line = Search(seat, state.turn, goal, Limit(stop=stop)).run(make_exact_view(state, seat))
    except TooLarge:
        return Verdict(None)
    if line.score[0]:
        return Verdict(True, _make_plan(state, seat, line))
    return Verdict(False if line.proved else None)


def list_steps(own: Moves) -> tuple[Step, ...]:
    """Put one seat's moves into words, without the answers that only move cards which the line never plays."""
    played = {action.card for _, action in own if isinstance(action, Build | Cast)}

    def is_needed(table: Table, action: Action) -> bool:
        step = table.agenda[0].step if table.agenda else ""
        if step.startswith(TAKING_STEPS) and isinstance(action, Choose):
            return action.target.card in played
        return not step.startswith(_UNLISTED_STEPS)

    return tuple(
        Step(action, wording.describe(at, action), wording.describe_moment(at))
        for at, action in own
        if is_needed(at, action)
    )


def _make_plan(state: Table, seat: int, line: Line) -> Plan:
    end = line.end
    return Plan(
        steps=list_steps(list_own_moves(seat, line.moves)),
        cost=line.cost,
        fates=list_fates_since(state, end),
        town=end.town,
        souls=tuple(sum_worth(player.souls) for player in end.players),
        wounds=tuple(sum_worth(player.wounds) for player in end.players),
        result=_OUTCOME_NAMES[get_outcome(seat, end)],
        proved=line.proved,
        face_down=count_rival_face_down(state, seat),
    )
