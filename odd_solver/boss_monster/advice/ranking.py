"""Ranks actions, first by what the exact search proves of them and then by an estimate from rollouts.

Each action is rolled out on the same deals of the rivals' hands and the same draws, and `estimate_win_chance` scores
the end of the turn. A rollout finds only simple lines, so those of the exact search are rolled out too.
"""

from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import accumulate
from operator import gt
from random import Random
from typing import Final

from odd_solver.boss_monster.advice.evaluation import convert_to_lead, estimate_win_chance
from odd_solver.boss_monster.advice.goals import Outcome, get_outcome, make_standing_goal
from odd_solver.boss_monster.advice.habits import find_play, guess_face_down_rooms
from odd_solver.boss_monster.advice.perspective import deal_hidden_cards, find_advised_seat, make_exact_view
from odd_solver.boss_monster.advice.proofs import Proof, Prover
from odd_solver.boss_monster.advice.reasons import explain
from odd_solver.boss_monster.advice.relevance import is_worth_estimating
from odd_solver.boss_monster.advice.rollouts import Rollout, get_moment, roll_out
from odd_solver.boss_monster.advice.search import Moves, Search, list_own_moves
from odd_solver.boss_monster.rules import engine
from odd_solver.boss_monster.rules.actions import Action, Build, Cast, Choose, Use
from odd_solver.boss_monster.rules.table import Table
from odd_solver.tabletop.errors import BadRequest, TooLarge
from odd_solver.tabletop.game import Advice
from odd_solver.tabletop.limits import Limit, Stop, never
from odd_solver.tabletop.seeds import make_rng
from odd_solver.tabletop.shorthands import to_builtin

SAMPLES: Final = 8
MAX_SAMPLES: Final = 1000
_PLAN_POSITIONS = 300
"""The search for a line of several plays is cut short after this many positions."""
_BOT_POSITIONS = 300
"""The bot's searches for a sure win and for survival are cut short after this many positions."""
_BOT_SAMPLES = 12
_BOT_ROLLOUTS = 24
"""After `n` samples, the bot goes on with only the best `_BOT_ROLLOUTS // n` candidates."""
_FEW_SAMPLES = 3
"""From this many samples on, the bot also drops a candidate that has beaten the best one in none."""


@dataclass(eq=False)
class _Candidate:
    """An action, the `line` of later moves that the seat follows after it, and each rollout with its chance to win."""

    action: Action
    line: Moves = ()
    rollouts: list[Rollout] = field(default_factory=list)
    chances: list[float] = field(default_factory=list)

    @property
    def chance(self) -> float:
        return sum(self.chances) / len(self.chances)


@dataclass
class _Sampler:
    """Rolls candidates out. Every candidate meets the same deal and the same draws in its sample of each number."""

    table: Table
    seat: int
    seed: int
    _deals: list[Table] = field(default_factory=list)

    def sample(self, candidates: Sequence[_Candidate], count: int, stop: Stop = never) -> None:
        """Give each candidate `count` rollouts or, after a stop, as many as any has had."""
        for number in range(count):
            if number == len(self._deals):
                if number and stop():
                    return
                self._deals.append(self._deal(make_rng(self.seed, "hands", number)))
            for candidate in candidates:
                if len(candidate.rollouts) == number:
                    self._roll_out(candidate, number)

    def _deal(self, rng: Random) -> Table:
        searching = self.table.agenda and self.table.agenda[0].step.startswith("fetch")
        answers = engine.list_actions(self.table) if searching else []
        picks = [answer.target for answer in answers if isinstance(answer, Choose)]
        in_deck = [pick.card for pick in picks if pick.card and pick.pile == "room"]
        return guess_face_down_rooms(deal_hidden_cards(self.table, self.seat, rng, in_deck), rng)

    def _roll_out(self, candidate: _Candidate, number: int) -> None:
        script = [(get_moment(at), action) for at, action in candidate.line]
        start = engine.apply_action(self._deals[number], candidate.action)
        last_turn = max(self.table.turn, 1)  # The setup counts as part of the first turn.
        rollout = roll_out(start, self.seat, last_turn, script, Random(self.seed * MAX_SAMPLES + number))
        candidate.rollouts.append(rollout)
        candidate.chances.append(estimate_win_chance(rollout.end, self.seat))


def advise(state: Table, *, samples: int = SAMPLES, seed: int = 0, stop: Stop = never) -> list[Advice[Action]]:
    """Rank the actions of the player to move, the best first. Plays that change nothing yet are left out.

    First come the actions that keep a sure win, and then those that keep a sure survival, as `forced` proves them.
    Otherwise the order is that of the values. A value is the estimated lead over the best rival, in souls, where a win
    counts 20, and it is never put above that of an earlier action. Each action is tried on `samples` deals of the
    hidden cards, which come from `seed`. Once `stop` returns true, the searches end and no further deal is tried.
    """
    if samples < 1:
        raise BadRequest(f"expected 1 or more, got {samples}", field="samples")
    if samples > MAX_SAMPLES:
        raise TooLarge(f"{samples:,} is more than the limit of {MAX_SAMPLES:,}", field="samples")
    seat = find_advised_seat(state)
    sampler, candidates = _Sampler(state, seat, to_builtin(seed)), _list_candidates(state, seat)
    sampler.sample(candidates, min(samples, SAMPLES), stop)  # A long search must not leave the estimate without time.
    listed = [candidate.action for candidate in candidates]
    prover = Prover(state, seat, Limit(stop=stop), listed)
    candidates += [_Candidate(action) for action in prover.list_first_actions() if action not in listed]
    candidates += _plan_adventure(state, seat, stop)
    proofs = {action: prover.prove(action) for action in dict.fromkeys(each.action for each in candidates)}
    telling = _select_telling_proofs(proofs)
    candidates += [_Candidate(action, proof.line) for action, proof in telling.items() if proof.line]
    sampler.sample(candidates, samples, stop)

    best: dict[Action, _Candidate] = {}
    for candidate in candidates:  # Where a line does as well as the habits of a rollout, it makes the clearer reason.
        if candidate.action not in best or candidate.chance >= best[candidate.action].chance:
            best[candidate.action] = candidate
    ranked = sorted(best.values(), key=lambda each: (-proofs[each.action].outcome, -each.chance))
    values = accumulate((round(convert_to_lead(each.chance), 3) for each in ranked), min)
    return [
        Advice(each.action, value, explain(state, seat, each.rollouts, each.line, telling.get(each.action)))
        for each, value in zip(ranked, values, strict=True)
    ]


def _select_telling_proofs(proofs: dict[Action, Proof]) -> dict[Action, Proof]:
    """Leave out each survival that goes without saying: it takes no card, and no other action puts it at risk."""
    if any(proof.outcome == Outcome.LOSS for proof in proofs.values()):
        return proofs
    return {
        action: proof
        for action, proof in proofs.items()
        if proof.outcome == Outcome.WIN or any(isinstance(move, Build | Cast | Use) for _, move in proof.line)
    }


def advisor(state: Table, rng: Random) -> Action:
    """Pick an action as `advise` does, with its seed drawn from `rng`.

    To save time, it stops sampling the actions that fall behind. It runs the exact search only if a rollout has ended
    the game, and cuts it short sooner.
    """
    seat = engine.find_seat_to_move(state)
    candidates = _list_candidates(state, seat)
    if len(candidates) == 1:
        return candidates[0].action
    ranked = _race(_Sampler(state, seat, rng.getrandbits(53)), candidates)
    ends = (rollout.end for candidate in candidates for rollout in candidate.rollouts)
    if all(get_outcome(seat, end) == Outcome.OPEN for end in ends):
        return ranked[0]
    prover = Prover(state, seat, Limit(nodes=_BOT_POSITIONS))
    return next(filter(prover.keeps_best, (*ranked, *prover.list_first_actions())), ranked[0])


def _race(sampler: _Sampler, leaders: list[_Candidate]) -> list[Action]:
    """Rank candidates by the estimate, dropping the worst ones after each sample."""
    dropped: list[_Candidate] = []
    for count in range(1, _BOT_SAMPLES + 1):
        sampler.sample(leaders, count)
        ranked = sorted(leaders, key=lambda candidate: -candidate.chance)
        best, *others = ranked[: _BOT_ROLLOUTS // count]
        leaders = [best, *(each for each in others if count < _FEW_SAMPLES or any(map(gt, each.chances, best.chances)))]
        dropped[:0] = [each for each in ranked if each not in leaders]
        if len(leaders) == 1:
            break
    return [candidate.action for candidate in (*leaders, *dropped)]


def _list_candidates(table: Table, seat: int) -> list[_Candidate]:
    """Return the actions that are worth an estimate. The play that a rollout would make now is always one."""
    actions = engine.list_actions(table)
    worthy = [action for action in actions if is_worth_estimating(table, seat, action)]
    skipped = any(isinstance(action, Cast | Use) and action not in worthy for action in actions)
    if skipped and (play := find_play(table, seat)) and play not in worthy:
        worthy.append(play)
    return [_Candidate(action) for action in worthy]


def _plan_adventure(table: Table, seat: int, stop: Stop) -> list[_Candidate]:
    """Return the best line of a short exact search as a candidate, if this is an adventure and the line has a play."""
    if table.phase != "adventure":
        return []
    search = Search(seat, table.turn, make_standing_goal(seat), Limit(stop=stop, nodes=_PLAN_POSITIONS))
    try:
        (_, first), *later = search.run(make_exact_view(table, seat)).moves
    except TooLarge:
        return []
    line = list_own_moves(seat, later)
    return [_Candidate(first, line)] if line or isinstance(first, Cast | Use) else []
