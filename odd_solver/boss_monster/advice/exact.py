"""Exact advice on what is in view, for the player to move. search.py says what "exact" assumes."""

from typing import Literal

from odd_solver.boss_monster.advice.goals import Goal, Result, at_least, best_standing, result, soul_of
from odd_solver.boss_monster.advice.perspective import advised_seat, in_view, rival_face_down
from odd_solver.boss_monster.advice.search import TAKING_STEPS, Line, Search
from odd_solver.boss_monster.rules import engine, windows, wording
from odd_solver.boss_monster.rules.actions import PASS, Action, Build, Cast, Choose, Pass
from odd_solver.boss_monster.rules.cards import HEROES, NAMES, heroes_like, worth
from odd_solver.boss_monster.rules.heroes import fates_since
from odd_solver.boss_monster.rules.table import Fate, Table
from odd_solver.tabletop.decoding import Value
from odd_solver.tabletop.errors import BadRequest, TooLarge
from odd_solver.tabletop.limits import Limit, Stop, never
from odd_solver.tabletop.names import quote, resolve_name

_RESULTS: tuple[Literal["loss", "open", "win"], ...] = ("loss", "open", "win")
_IDLE_STEPS = ("discard", "haunt-rival", "rob-rival", "inspect-hand", "pick-deck")


class Step(Value, frozen=True, omit_defaults=False):
    """One action of a plan, and `when` to take it. Between steps, pass, and keep the cards that later ones need."""

    action: Action
    text: str
    when: str


class Plan(Value, frozen=True, omit_defaults=False):
    """A way to play the rest of the turn, and where it leads.

    `cost` counts the cards that it gives up. `fates` tells of each hero that walks, and `town` of those that stay.
    `souls` and `wounds` are each seat's totals at the end. The plan is `proved` best unless the search was cut short.
    `face_down` counts the rivals' unrevealed rooms, which it leaves out.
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
    """Whether an aim can be assured, and the cheapest plan that does it. None if the search was cut short."""

    possible: bool | None
    plan: Plan | None = None


class Forced(Value, frozen=True, omit_defaults=False):
    """Whether the player can be sure to win this turn, and to end it without losing."""

    win: Verdict
    survival: Verdict


def can_build(state: Table) -> bool:
    """Whether the player to move is about to place the room of the turn."""
    return not state.agenda and windows.may_build(state, engine.to_move(state))


def forecast_builds(state: Table, *, stop: Stop = never) -> list[Forecast]:
    """Every legal build and not building, best first, with the best answers to the questions that each raises."""
    seat = advised_seat(state)
    if not can_build(state):
        raise BadRequest("the player to move has no room to place now: that is done when active in the build phase")
    table = in_view(state, seat)
    search = Search(seat, table.turn, best_standing(seat), Limit(stop=stop), spending=False)
    builds = [action for action in engine.legal_actions(table) if isinstance(action, Build | Pass)]
    lines = [(build, search.run(engine.advance(table, build))) for build in builds]
    lines.sort(key=lambda pair: pair[1].score, reverse=True)
    return [Forecast(build, wording.describe(state, build), _plan(state, seat, line)) for build, line in lines]


def plan_adventure(state: Table, *, stop: Stop = never) -> Plan:
    """The best use of the player's spells and abilities in the rest of the adventure phase, at the least cost."""
    seat = advised_seat(state)
    if state.phase != "adventure":
        raise BadRequest(f"an adventure is planned in the adventure phase, not in the {state.phase} phase")
    return _plan(state, seat, Search(seat, state.turn, best_standing(seat), Limit(stop=stop)).run(in_view(state, seat)))


def cheapest_kill(state: Table, hero: str, *, stop: Stop = never) -> Verdict:
    """The fewest cards that kill a hero this turn: where it is queued or walks, or if in town, for the player.

    `hero` is a name, or a class and health such as `mage 6`.
    """
    seat = advised_seat(state)
    owners = _owners(state, seat)
    found = [card for card in heroes_like(hero) or [resolve_name("hero", hero, HEROES)] if card in owners]
    if not found:
        raise BadRequest(f"{quote(hero)} is neither in town, nor at an entrance, nor in a dungeon", field="hero")
    if len(found) > 1:
        raise BadRequest(f"{quote(hero)} fits {' and '.join(NAMES[card] for card in found)}; give a name", field="hero")
    return _verdict(state, seat, soul_of(found[0], owners[found[0]]), stop)


def forced(state: Table, *, stop: Stop = never) -> Forced:
    """Whether a win, and survival, can be assured this turn if the rivals play nothing."""
    seat = advised_seat(state)
    survival = _verdict(state, seat, at_least(seat, Result.OPEN), stop)
    win = survival if survival.possible is False else _verdict(state, seat, at_least(seat, Result.WIN), stop)
    return Forced(win, survival)


def _owners(table: Table, seat: int) -> dict[str, int]:
    """Each living hero in view, with the seat whose soul it is to be."""
    owners = dict.fromkeys(table.town, seat)
    owners |= {hero: host for host in table.order for hero in table.players[host].queue}
    return owners | ({table.visit.hero: table.active} if table.visit else {})


def _verdict(state: Table, seat: int, goal: Goal, stop: Stop) -> Verdict:
    try:
        line = Search(seat, state.turn, goal, Limit(stop=stop)).run(in_view(state, seat))
    except TooLarge:
        return Verdict(None)
    if line.score[0]:
        return Verdict(True, _plan(state, seat, line))
    return Verdict(False if line.proved else None)


def _steps(seat: int, line: Line) -> tuple[Step, ...]:
    """The seat's actions, without the answers that only move cards which the plan never plays."""
    own = [(table, action) for table, action in line.moves if action != PASS and engine.to_move(table) == seat]
    played = {action.card for _, action in own if isinstance(action, Build | Cast)}

    def needed(table: Table, action: Action) -> bool:
        step = table.agenda[0].step if table.agenda else ""
        if step.startswith(TAKING_STEPS) and isinstance(action, Choose):
            return action.target.card in played
        return not step.startswith(_IDLE_STEPS)

    return tuple(
        Step(action, wording.describe(at, action), wording.moment(at)) for at, action in own if needed(at, action)
    )


def _plan(state: Table, seat: int, line: Line) -> Plan:
    end = line.end
    return Plan(
        steps=_steps(seat, line),
        cost=line.cost,
        fates=fates_since(state, end),
        town=end.town,
        souls=tuple(worth(player.souls) for player in end.players),
        wounds=tuple(worth(player.wounds) for player in end.players),
        result=_RESULTS[result(seat, end)],
        proved=line.proved,
        face_down=rival_face_down(state, seat),
    )
