"""Many games as arrays, and the value network's verdict on them."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from odd_solver.advisor.model import heroes, turns
from odd_solver.advisor.model.heroes import TRAIT
from odd_solver.advisor.model.parties import Parties, encode_parties
from odd_solver.advisor.model.settings import POTION, Model, Settings
from odd_solver.advisor.network import Array, list_blocks, sigmoid

ABSENT, UNSEEN, DISCARDED, DOOR, SPENT, AS_POTION, HELD = range(7)
"""Where a card lies. One that a hero holds has `HELD`, plus 2 if it is a skill, plus her seat."""


class Games(NamedTuple):
    """Some games at the same point of a turn.

    Attributes:
        number: Each game's number, by which it is known as others end.
        seed: The source of each game's luck. Games with one seed share their cards and dice as far as they can.
        parties: The party of each.
        party_inputs: The value network's inputs for it.
        places: Where each card lies.
        turns: The figures that `turns.py` describes. This alone has a column for each game, and not a row.
    """

    number: Array
    seed: Array
    parties: Parties
    party_inputs: Array
    places: Array
    turns: Array

    def take(self, rows: Array) -> "Games":
        """A copy of some of the games."""
        number, seed, parties, inputs, places, figures = self
        return Games(number[rows], seed[rows], parties.take(rows), inputs[rows], places[rows], figures[:, rows])

    @property
    def size(self) -> int:
        """How many games there are."""
        return len(self.number)


def join_games(several: Sequence[Games]) -> Games:
    """All these games in one."""
    number, seed, parties, inputs, places, figures = zip(*several, strict=True)
    joined = Parties(*map(np.concatenate, zip(*parties, strict=True)))
    join = np.concatenate
    return Games(join(number), join(seed), joined, join(inputs), join(places), join(figures, axis=1))


def change_parties(model: Model, games: Games, parties: Parties) -> Games:
    """The games with other parties. A hero keeps her damage if her full health changes."""
    figures, full = games.turns.copy(), parties.heroes[:, :, heroes.FULL_HEALTH].T
    figures[turns.HEALTH] += full - figures[turns.FULL_HEALTH]
    figures[turns.FULL_HEALTH] = full
    return games._replace(parties=parties, party_inputs=encode_parties(model, parties), turns=figures)


def get_traits(settings: Settings, games: Games, name: str) -> Array:
    """One of the heroes' `TRAITS`, with a row for each seat."""
    traits: Array = settings.traits[games.parties.setting, :, TRAIT[name]].T
    return traits


def is_known(settings: Settings, setting: Array, places: Array, place: Array | int) -> Array:
    """For each card of each game, whether a card with the same skill or potion lies in this place."""
    abilities = settings.ability[setting]
    known = np.zeros((len(places), places.shape[1] + 1), bool)
    game, card = np.nonzero(places == place)
    known[game, abilities[game, card]] = True
    return np.take_along_axis(known, abilities, 1)


def describe_doors(settings: Settings, setting: Array, places: Array) -> Array:
    """The rows of the turn's figures from `OPEN_DOORS` on, which follow from where the cards lie."""
    xp, threat = settings.xp[setting], settings.threat[setting]
    is_new_potion = (settings.gains[:, :, POTION, heroes.POTION_TYPES] > 0)[setting]
    is_new_potion &= ~is_known(settings, setting, places, AS_POTION)
    is_open, is_unseen = places == DOOR, places == UNSEEN
    shares = is_unseen / np.maximum(is_unseen.sum(1, keepdims=True), 1)
    sums = [(is_open * figure).sum(1) for figure in (1, xp, threat)]
    return np.array(sums + [(shares * each).sum(1) for each in (xp, threat, settings.kind[setting], is_new_potion)])


def update_doors(settings: Settings, games: Games) -> None:
    """Bring the figures of the doors up to date, after cards have moved."""
    games.turns[turns.OPEN_DOORS.start :] = describe_doors(settings, games.parties.setting, games.places)


def compute_logits(model: Model, party_inputs: Array, figures: Array, rows: Array | None = None) -> Array:
    """The log-odds of winning for each column of figures. `rows` says which of the parties each belongs to."""
    network = model.networks.value
    parties, inputs = network.party(party_inputs), turns.encode_turns(figures)
    if rows is None:
        return network(parties, inputs)
    return np.concatenate([network(parties[rows[block]], inputs[block]) for block in list_blocks(len(rows))])


def evaluate_games(model: Model, games: Games) -> Array:
    """The chance of winning each game."""
    chances: Array = sigmoid(compute_logits(model, games.party_inputs, games.turns)) * (games.turns[turns.TOKENS] >= 0)
    return chances


def draw_uniform(seeds: Array, *labels: Array | int) -> Array:
    """Numbers from 0 to 1 that depend only on the seeds and the labels, by SplitMix64.

    Games that share a seed thereby share their luck, and the browser, which lacks `numpy.random`, can draw them too.
    """
    bits = seeds
    for label in labels:
        bits = bits + (np.atleast_1d(label).astype(np.uint64) + np.uint64(1)) * np.uint64(0x9E3779B97F4A7C15)
        bits = (bits ^ bits >> np.uint64(30)) * np.uint64(0xBF58476D1CE4E5B9)
        bits = (bits ^ bits >> np.uint64(27)) * np.uint64(0x94D049BB133111EB)
        bits ^= bits >> np.uint64(31)
    return (bits >> np.uint64(11)) / 2.0**53


def find_best(groups: Array, scores: Array) -> Array:
    """The index of the highest score in each group, in the order of the groups' numbers."""
    order = np.lexsort((-scores, groups))
    best: Array = order[np.diff(groups[order], prepend=-1) > 0]
    return best
