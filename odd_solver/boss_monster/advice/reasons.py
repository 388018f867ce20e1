"""The reason that is given with each ranked action."""

from collections import Counter
from collections.abc import Iterator, Sequence
from statistics import fmean

from odd_solver.boss_monster.advice.exact import list_steps
from odd_solver.boss_monster.advice.goals import Outcome, get_outcome
from odd_solver.boss_monster.advice.proofs import Proof
from odd_solver.boss_monster.advice.rollouts import Rollout
from odd_solver.boss_monster.advice.search import Moves
from odd_solver.boss_monster.rules import windows
from odd_solver.boss_monster.rules.actions import Cast, Use
from odd_solver.boss_monster.rules.cards import NAMES, ROOMS, sum_worth
from odd_solver.boss_monster.rules.dungeon import compute_total_damage
from odd_solver.boss_monster.rules.table import Table


def explain(table: Table, seat: int, rollouts: Sequence[Rollout], line: Moves, proof: Proof | None) -> str:
    """Say what is sure after an action, what its rollouts came to, and which cards both rely on.

    The rollouts followed the `line`. Without a `proof`, nothing is said of what is sure.
    """
    proved = proof.line if proof else ()
    parts = [_describe_proof(proof)] if proof else []
    parts += _describe_ends(table, seat, [rollout.end for rollout in rollouts])
    if line != proved and (steps := _describe_line(line)):
        parts.append(f"next {steps}")
    return "; ".join([*parts, *_describe_plays(table, seat, rollouts, (*line, *proved))])


def _describe_plays(table: Table, seat: int, rollouts: Sequence[Rollout], lines: Moves) -> Iterator[str]:
    """Name the cards that the rollouts played, apart from those that the lines name."""
    named = {windows.make_play(at, seat, action).card for at, action in lines if isinstance(action, Cast | Use)}
    held = table.players[seat].hand
    played: Counter[str] = Counter()
    for rollout in rollouts:
        cards = [card for card in rollout.played if card not in named]
        names = [NAMES[card] if card in held or card in ROOMS else "a spell not yet in hand" for card in cards]
        played.update(dict.fromkeys(names, 1))
    for name, count in played.most_common():
        yield f"needs {name} in {count} of {len(rollouts)} samples"


def _describe_line(line: Moves) -> str:
    return ", then ".join(f"{step.text} {step.when}" for step in list_steps(line))


def _describe_proof(proof: Proof) -> str:
    if proof.outcome == Outcome.LOSS:
        return "no sure survival" if proof.settled else "no sure survival was found before the search was cut short"
    sure, steps = "a sure win" if proof.outcome == Outcome.WIN else "sure survival", _describe_line(proof.line)
    return f"{sure} if the rivals play nothing" + (f": next {steps}" if steps else "")


def _describe_ends(table: Table, seat: int, ends: Sequence[Table]) -> Iterator[str]:
    now, players = table.players[seat], [end.players[seat] for end in ends]
    souls = fmean(sum_worth(player.souls) for player in players) - sum_worth(now.souls)
    wounds = fmean(sum_worth(player.wounds) for player in players) - sum_worth(now.wounds)
    damage = fmean(map(compute_total_damage, players))
    yield f"about {souls:+.1f} souls and {wounds:+.1f} wounds this turn, leaving {damage:.1f} damage"
    for outcome, verb in ((Outcome.WIN, "wins"), (Outcome.LOSS, "loses")):
        if count := sum(get_outcome(seat, end) == outcome for end in ends):
            yield f"{verb} in {count} of {len(ends)} samples"
