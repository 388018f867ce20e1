"""Ranks actions by rollouts, which are sampled games played to the end of the turn. The result is an estimate.

Each action is tried on the same deals of the rivals' hands and the same draws. The baseline bot plays the rest of the
turn for everyone, and `evaluate` scores the end. In the adventure phase, a short exact search adds one line of several
plays, which the baseline would never find.
"""

from collections.abc import Sequence
from dataclasses import dataclass, field
from random import Random
from statistics import fmean
from typing import Final

from odd_solver.boss_monster.advice.baseline_bot import baseline
from odd_solver.boss_monster.advice.evaluation import evaluate
from odd_solver.boss_monster.advice.goals import Outcome, get_outcome, make_standing_goal
from odd_solver.boss_monster.advice.perspective import deal_hidden_cards, find_advised_seat, make_exact_view
from odd_solver.boss_monster.advice.relevance import HAND_ONLY, matters_now
from odd_solver.boss_monster.advice.search import Search
from odd_solver.boss_monster.rules import chance, engine, windows, wording
from odd_solver.boss_monster.rules.actions import PASS, Action, Cast, Choose, Use, Wait
from odd_solver.boss_monster.rules.cards import sum_worth
from odd_solver.boss_monster.rules.dungeon import compute_total_damage
from odd_solver.boss_monster.rules.table import Table
from odd_solver.tabletop.errors import BadRequest, TooLarge
from odd_solver.tabletop.game import CHANCE, Advice
from odd_solver.tabletop.limits import Limit, Stop, never
from odd_solver.tabletop.seeds import make_rng

SAMPLES: Final = 8
MAX_SAMPLES: Final = 1000
_PLAN_POSITIONS = 300

_Script = Sequence[tuple[object, Action]]
"""The later actions of the advised seat, each with the key of the moment at which to take it."""


@dataclass
class _Candidate:
    """An action to try, the `script` that the seat follows after it, and the table at the end of each rollout."""

    action: Action
    script: _Script = ()
    script_text: str = ""
    ends: list[Table] = field(default_factory=list)


def advise(state: Table, *, samples: int = SAMPLES, seed: int = 0, stop: Stop = never) -> list[Advice[Action]]:
    """Rank the actions of the player to move, the best first. Plays that change nothing yet are left out.

    A value is the estimated lead over the best rival at the end of the turn, in souls. A win counts 20. Each action is
    tried on `samples` deals of the hidden cards, which come from `seed`. Once `stop` returns true, no further deal is
    tried.
    """
    if samples < 1:
        raise BadRequest(f"expected 1 or more, got {samples}", field="samples")
    if samples > MAX_SAMPLES:
        raise TooLarge(f"{samples:,} is more than the limit of {MAX_SAMPLES:,}", field="samples")
    seat = find_advised_seat(state)
    ranked = _rank(state, seat, _list_candidates(state, seat, stop), samples, seed, stop)
    return [Advice(trial.action, round(value, 3), _explain(state, seat, trial)) for value, trial in ranked]


def advisor(state: Table, rng: Random) -> Action:
    """Pick the action that `advise` ranks first, with its seed drawn from `rng`."""
    seat = engine.find_seat_to_move(state)
    trials = _list_candidates(state, seat, never)
    if len(trials) == 1:
        return trials[0].action
    return _rank(state, seat, trials, SAMPLES, rng.getrandbits(53), never)[0][1].action


def _list_candidates(table: Table, seat: int, stop: Stop) -> list[_Candidate]:
    trials = [_Candidate(action) for action in engine.list_actions(table) if _is_worth_trying(table, seat, action)]
    if table.phase == "adventure" and not table.agenda and len(trials) > 1:
        own = _search_own_actions(table, seat, stop)
        later = [(at, action) for at, action in own[1:] if action != PASS]
        if later and all(at.phase == "adventure" for at, _ in later):
            text = ", then ".join(
                f"{wording.describe(at, action)} {wording.describe_moment(at)}" for at, action in later
            )
            trials.append(_Candidate(own[0][1], [(_make_moment_key(at), action) for at, action in later], text))
    return trials


def _search_own_actions(table: Table, seat: int, stop: Stop) -> list[tuple[Table, Action]]:
    """Return the seat's actions in the best line of a short exact search, or nothing if the search finds no line."""
    search = Search(seat, table.turn, make_standing_goal(seat), Limit(stop=stop, nodes=_PLAN_POSITIONS))
    try:
        return [
            (at, action)
            for at, action in search.run(make_exact_view(table, seat)).moves
            if engine.find_seat_to_move(at) == seat
        ]
    except TooLarge:
        return []


def _is_worth_trying(table: Table, seat: int, action: Action) -> bool:
    if not isinstance(action, Cast | Use):
        return not isinstance(action, Wait)
    if table.declared:
        return True
    if table.phase == "build":
        # The same plays are open while each player builds. They are tried only during the seat's own build, and
        # again during the last player's, which is the last chance.
        last = table.active == table.order[-1] and windows.make_play(table, seat, action).card not in HAND_ONLY
        return seat == table.active or last
    return matters_now(table, seat, action)


def _make_moment_key(table: Table) -> object:
    """Return a key for how far the adventure has come, which is the same in every rollout."""
    visit = table.visit and (table.visit.room, table.visit.inside)
    return table.active, len(table.fates), visit


def _rank(
    table: Table, seat: int, trials: list[_Candidate], samples: int, seed: int, stop: Stop
) -> list[tuple[float, _Candidate]]:
    """Roll the candidates out, and return the best one for each action with its mean value, the best first."""
    searching = bool(table.agenda) and table.agenda[0].step.startswith("fetch")
    picks = [trial.action.target for trial in trials if isinstance(trial.action, Choose)]
    in_deck = [pick.card for pick in picks if searching and pick.card and pick.pile == "room"]
    for sample in range(samples):
        deal = deal_hidden_cards(table, seat, make_rng(seed, "hands", sample), in_deck)
        for trial in trials:
            trial.ends.append(_roll_out(deal, seat, trial, make_rng(seed, "draws", sample)))
        if stop():
            break
    valued = [(fmean(evaluate(end, seat) for end in trial.ends), trial) for trial in trials]
    best: dict[Action, tuple[float, _Candidate]] = {}
    for value, trial in sorted(valued, key=lambda pair: -pair[0]):
        best.setdefault(trial.action, (value, trial))
    return list(best.values())


def _roll_out(table: Table, seat: int, trial: _Candidate, rng: Random) -> Table:
    """Play a candidate to the end of the turn. The setup counts as part of the first turn."""
    last_turn, script = max(table.turn, 1), list(trial.script)
    table = engine.apply_action(table, trial.action)
    while table.turn <= last_turn and table.phase != "over":
        mover = engine.find_seat_to_move(table)
        if mover == CHANCE:
            action: Action = chance.sample(table, table.agenda[0], rng)
        elif mover != seat or not script:
            action = baseline(table, rng)
        elif script[0][0] == _make_moment_key(table) and script[0][1] in engine.list_actions(table):
            action = script.pop(0)[1]
        else:
            action = baseline(table, rng) if table.agenda else PASS
        table = engine.apply_action(table, action)
    return table


def _explain(table: Table, seat: int, trial: _Candidate) -> str:
    now, ends = table.players[seat], [end.players[seat] for end in trial.ends]
    souls = fmean(sum_worth(end.souls) for end in ends) - sum_worth(now.souls)
    wounds = fmean(sum_worth(end.wounds) for end in ends) - sum_worth(now.wounds)
    damage = fmean(map(compute_total_damage, ends))
    parts = [f"about {souls:+.1f} souls and {wounds:+.1f} wounds this turn, leaving {damage:.1f} damage"]
    if wins := sum(end.winner == seat for end in trial.ends):
        parts.append(f"wins in {wins} of {len(ends)} samples")
    if losses := sum(get_outcome(seat, end) == Outcome.LOSS for end in trial.ends):
        parts.append(f"loses in {losses} of {len(ends)} samples")
    return "; ".join([*parts, f"next {trial.script_text}"] if trial.script_text else parts)
