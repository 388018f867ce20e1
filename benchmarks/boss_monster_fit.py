"""Fits the weights of the Boss Monster advisor's evaluation, and writes them to its weights.toml.

Two-player games are played with the habits of the rollouts. A logistic regression then learns the winner from the table
at the end of each turn. One game in five is held out of it, to measure the fit.
Run: python benchmarks/boss_monster_fit.py [GAMES]
"""

import sys
from collections.abc import Iterator
from pathlib import Path

import numpy as np

from odd_solver.boss_monster import new_game
from odd_solver.boss_monster.advice import evaluation
from odd_solver.boss_monster.advice.evaluation import Features, list_weighted_cards, measure_features, measure_progress
from odd_solver.boss_monster.advice.rollouts import roll_out
from odd_solver.boss_monster.rules.cards import EFFECT_CARDS, SPELLS
from odd_solver.boss_monster.rules.table import Table
from odd_solver.tabletop.files import write_atomically
from odd_solver.tabletop.seeds import make_rng

CARDS = sorted(EFFECT_CARDS)
FEATURE_PENALTY, CARD_PENALTY = 3.0, 100.0
"""The strength of the ridge penalty on the weights of the features, and on those of single cards."""
SWEEPS = 500
CARRY = 0.6
"""A turn's target is the next turn's estimate, mixed with this share of the next turn's target, as in TD(lambda)."""
UNPLAYED = {
    "princess-in-peril": 0.25,
    "zombie-attack": 0.25,
    "counterspell": 0.15,
    "motivation": 0.1,
    "kobold-strike": 0.08,
    "trepidation": 0.08,
    "jeopardy": 0.05,
    "soul-harvest": 0.05,
}
"""The rollouts never cast these spells, so the fit finds them worthless. These guesses are added to it."""


def play_turns(seed: int) -> Iterator[Table]:
    """Yield the table at the end of each turn of a game. The last one has the winner."""
    table, rng = new_game(), make_rng(seed, "fit")
    while table.winner is None:
        yield (table := roll_out(table, 0, max(table.turn, 1), (), rng).end)


def describe(table: Table) -> np.ndarray:
    """Return the early features, the late features and the cards of seat 0, less those of seat 1."""
    progress = measure_progress(table)
    features = np.subtract(measure_features(table, 0), measure_features(table, 1))
    own, rival = (list_weighted_cards(player) for player in table.players)
    cards = [own.count(card) - rival.count(card) for card in CARDS]
    return np.concatenate([features * (1 - progress), features * progress, cards])


def predict(rows: np.ndarray, weights: np.ndarray) -> np.ndarray:
    return 1 / (1 + np.exp(-rows @ weights))


def regress(rows: np.ndarray, targets: np.ndarray, weights: np.ndarray) -> np.ndarray:
    """Improve the weights of a ridge logistic regression by a few steps of Newton's method.

    No feature and no spell may get a negative weight. The advisor would exploit one, by throwing good cards away.
    """
    features = 2 * len(Features._fields)
    penalty = np.array([FEATURE_PENALTY] * features + [CARD_PENALTY] * len(CARDS))
    least = [0] * features + [0 if card in SPELLS else -np.inf for card in CARDS]
    for _ in range(3):
        chances = predict(rows, weights)
        curvature = (rows.T * (chances * (1 - chances))) @ rows + np.diag(penalty)
        slope = rows.T @ (targets - chances) - penalty * weights
        weights = weights.copy()
        for at in list(range(len(weights))) * SWEEPS:  # Coordinate descent solves for the step within its bounds.
            step = max(least[at] - weights[at], slope[at] / curvature[at, at])
            weights[at] += step
            slope -= step * curvature[at]
    return weights


def fit(games: list[tuple[np.ndarray, float]]) -> np.ndarray:
    """Fit to the winners first, and then to targets that lean on the estimate of the next turn, which vary less."""
    rows = np.concatenate([turns for turns, _ in games])
    weights = regress(rows, np.concatenate([[won] * len(turns) for turns, won in games]), np.zeros(rows.shape[1]))
    for _ in range(3):
        targets = []
        for turns, won in games:
            backwards = [won]
            for chance in predict(turns, weights)[:0:-1]:
                backwards.append(CARRY * backwards[-1] + (1 - CARRY) * chance)
            targets += reversed(backwards)
        weights = regress(rows, np.array(targets), weights)
    return weights


def format_weights(weights: np.ndarray) -> str:
    count = len(Features._fields)
    lines = ["# Written by benchmarks/boss_monster_fit.py. A feature has an early weight and a late one.", "[features]"]
    lines += [f"{name} = [{weights[at]:.3f}, {weights[count + at]:.3f}]" for at, name in enumerate(Features._fields)]
    lines += ["", "[cards]"]
    lines += [f"{card} = {weights[2 * count + at] + UNPLAYED.get(card, 0):.3f}" for at, card in enumerate(CARDS)]
    return "\n".join(lines) + "\n"


def record_game(seed: int) -> tuple[np.ndarray, float]:
    *turns, end = play_turns(seed)
    return np.array([describe(table) for table in turns]), float(end.winner == 0)


def main(games: list[tuple[np.ndarray, float]]) -> None:
    held_out = len(games) // 5
    weights = fit(games[held_out:])
    given = np.concatenate([np.abs(1 - won - predict(turns, weights)) for turns, won in games[:held_out]])
    print(f"On {len(given):,} held-out turns, the winner is the favourite in {np.mean(given > 0.5):.1%}.")
    print(f"The log loss is {-np.mean(np.log(given)):.4f}, against {np.log(2):.4f} for a coin.")
    write_atomically(Path(evaluation.__file__).with_name("weights.toml"), format_weights(weights).encode())


if __name__ == "__main__":
    main([record_game(seed) for seed in range(int(sys.argv[1]) if sys.argv[1:] else 6000)])
