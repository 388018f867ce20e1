"""Ranked advice for a whole turn. It is an estimate: the rivals' hands are sampled, and so is every draw.

Each action is tried on the same samples. The baseline plays the rest of the turn for everyone, and `evaluate` judges
the end. In an adventure, the exact search adds a line of several plays, which the baseline would never find.
"""

from collections.abc import Sequence
from dataclasses import dataclass, field
from random import Random
from statistics import fmean
from typing import Final

from odd_solver.boss_monster.advice.baseline_bot import baseline
from odd_solver.boss_monster.advice.evaluation import evaluate
from odd_solver.boss_monster.advice.goals import Result, best_standing, result
from odd_solver.boss_monster.advice.perspective import advised_seat, guess, in_view
from odd_solver.boss_monster.advice.relevance import HAND_ONLY, matters_now
from odd_solver.boss_monster.advice.search import Search
from odd_solver.boss_monster.rules import chance, engine, windows, wording
from odd_solver.boss_monster.rules.actions import PASS, Action, Cast, Choose, Use, Wait
from odd_solver.boss_monster.rules.cards import worth
from odd_solver.boss_monster.rules.dungeon import total_damage
from odd_solver.boss_monster.rules.table import Table
from odd_solver.tabletop.errors import BadRequest, TooLarge
from odd_solver.tabletop.game import CHANCE, Advice
from odd_solver.tabletop.limits import Limit, Stop, never
from odd_solver.tabletop.seeds import make_rng

SAMPLES: Final = 8
MAX_SAMPLES: Final = 1000
_PLAN_POSITIONS = 300

_Script = Sequence[tuple[object, Action]]
"""Later actions of the advised seat, each with the moment for it."""


@dataclass
class _Trial:
    """An action, what the seat means to do after it, and how the samples ended."""

    action: Action
    script: _Script = ()
    then: str = ""
    ends: list[Table] = field(default_factory=list)


def advise(state: Table, *, samples: int = SAMPLES, seed: int = 0, stop: Stop = never) -> list[Advice[Action]]:
    """The actions of the player to move, best first. Plays that change nothing yet are left out.

    A value is the estimated lead, in souls, over the best rival at the end of the turn; a win counts 20.
    """
    if samples < 1:
        raise BadRequest(f"expected 1 or more, got {samples}", field="samples")
    if samples > MAX_SAMPLES:
        raise TooLarge(f"{samples:,} is more than the limit of {MAX_SAMPLES:,}", field="samples")
    seat = advised_seat(state)
    ranked = _ranked(state, seat, _trials(state, seat, stop), samples, seed, stop)
    return [Advice(trial.action, round(value, 3), _reason(state, seat, trial)) for value, trial in ranked]


def advisor(state: Table, rng: Random) -> Action:
    """The bot that takes the first line of `advise`."""
    seat = engine.to_move(state)
    trials = _trials(state, seat, never)
    if len(trials) == 1:
        return trials[0].action
    return _ranked(state, seat, trials, SAMPLES, rng.getrandbits(53), never)[0][1].action


def _trials(table: Table, seat: int, stop: Stop) -> list[_Trial]:
    trials = [_Trial(action) for action in engine.legal_actions(table) if _worth_a_look(table, seat, action)]
    if table.phase == "adventure" and not table.agenda and len(trials) > 1:
        own = _planned(table, seat, stop)
        later = [(at, action) for at, action in own[1:] if action != PASS]
        if later and all(at.phase == "adventure" for at, _ in later):
            then = ", then ".join(f"{wording.describe(at, action)} {wording.moment(at)}" for at, action in later)
            trials.append(_Trial(own[0][1], [(_moment(at), action) for at, action in later], then))
    return trials


def _planned(table: Table, seat: int, stop: Stop) -> list[tuple[Table, Action]]:
    """The seat's actions in the line of a short exact search, if that finds one."""
    search = Search(seat, table.turn, best_standing(seat), Limit(stop=stop, nodes=_PLAN_POSITIONS))
    try:
        return [(at, action) for at, action in search.run(in_view(table, seat)).moves if engine.to_move(at) == seat]
    except TooLarge:
        return []


def _worth_a_look(table: Table, seat: int, action: Action) -> bool:
    if not isinstance(action, Cast | Use):
        return not isinstance(action, Wait)
    if table.declared:
        return True
    if table.phase == "build":
        # The same plays are open in each player's time to build. Weigh them in one's own, and again in the last.
        last = table.active == table.order[-1] and windows.as_play(table, seat, action).card not in HAND_ONLY
        return seat == table.active or last
    return matters_now(table, seat, action)


def _moment(table: Table) -> object:
    visit = table.visit and (table.visit.room, table.visit.inside)
    return table.active, len(table.fates), visit


def _ranked(
    table: Table, seat: int, trials: list[_Trial], samples: int, seed: int, stop: Stop
) -> list[tuple[float, _Trial]]:
    """The best trial of each action with its mean value, best first."""
    searching = bool(table.agenda) and table.agenda[0].step.startswith("fetch")
    picks = [trial.action.target for trial in trials if isinstance(trial.action, Choose)]
    in_deck = [pick.card for pick in picks if searching and pick.card and pick.pile == "room"]
    for sample in range(samples):
        world = guess(table, seat, make_rng(seed, "hands", sample), in_deck)
        for trial in trials:
            trial.ends.append(_play_out(world, seat, trial, make_rng(seed, "draws", sample)))
        if stop():
            break
    valued = [(fmean(evaluate(end, seat) for end in trial.ends), trial) for trial in trials]
    best: dict[Action, tuple[float, _Trial]] = {}
    for value, trial in sorted(valued, key=lambda pair: -pair[0]):
        best.setdefault(trial.action, (value, trial))
    return list(best.values())


def _play_out(table: Table, seat: int, trial: _Trial, rng: Random) -> Table:
    """The table at the end of the turn; the setup belongs to the first."""
    last_turn, script = max(table.turn, 1), list(trial.script)
    table = engine.advance(table, trial.action)
    while table.turn <= last_turn and table.phase != "over":
        mover = engine.to_move(table)
        if mover == CHANCE:
            action: Action = chance.sample(table, table.agenda[0], rng)
        elif mover != seat or not script:
            action = baseline(table, rng)
        elif script[0][0] == _moment(table) and script[0][1] in engine.legal_actions(table):
            action = script.pop(0)[1]
        else:
            action = baseline(table, rng) if table.agenda else PASS
        table = engine.advance(table, action)
    return table


def _reason(table: Table, seat: int, trial: _Trial) -> str:
    now, ends = table.players[seat], [end.players[seat] for end in trial.ends]
    souls = fmean(worth(end.souls) for end in ends) - worth(now.souls)
    wounds = fmean(worth(end.wounds) for end in ends) - worth(now.wounds)
    damage = fmean(map(total_damage, ends))
    parts = [f"about {souls:+.1f} souls and {wounds:+.1f} wounds this turn, leaving {damage:.1f} damage"]
    if wins := sum(end.winner == seat for end in trial.ends):
        parts.append(f"wins in {wins} of {len(ends)} samples")
    if losses := sum(result(seat, end) == Result.LOSS for end in trial.ends):
        parts.append(f"loses in {losses} of {len(ends)} samples")
    return "; ".join([*parts, f"next {trial.then}"] if trial.then else parts)
