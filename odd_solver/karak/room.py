"""The exact risk and reward of opening a new room."""

from collections import Counter
from collections.abc import Mapping, Sequence
from fractions import Fraction
from math import comb

from odd_solver.karak.fight import compute_outcomes, faints
from odd_solver.karak.perspective import find_next_refuge, locate_hero
from odd_solver.karak.rules.components import LOOT, POINTS, STEPS, TOKENS, Loot, Token
from odd_solver.karak.rules.fighter import count_health_lost
from odd_solver.karak.rules.player import Player
from odd_solver.karak.rules.turn import AWAITED
from odd_solver.karak.state import State
from odd_solver.tabletop.decoding import Value
from odd_solver.tabletop.errors import BadRequest, Impossible


class RoomOdds(Value, frozen=True, omit_defaults=False):
    """The chances of a new room. `room` is the chance that the next tile is a room, and the rest assume that it is.

    `chest`, `win`, `tie` and `lose` add up to 1, and `faint` is the chance to lose the last health. `damage` is the
    expected health lost, and `points` the expected treasure won. `tokens` has the chance that each token is placed, and
    `loot` the chance to gain each kind of loot.
    """

    room: Fraction
    chest: Fraction
    win: Fraction
    tie: Fraction
    lose: Fraction
    faint: Fraction
    damage: Fraction
    points: Fraction
    tokens: dict[Token, Fraction]
    loot: dict[Loot, Fraction]


_FIGURES = ("chest", "win", "tie", "lose", "faint", "damage", "points")


def room_odds(state: State, seat: int | None = None) -> RoomOdds:
    """Return the chances of a room that a hero opens with her next step, given what is left in the bag.

    `seat` defaults to the one whose turn it is. Every monster is fought as in `fight_odds`, and a chest is unlocked if
    the hero has a key. Of her two tokens the oracle places the one with more expected points, then the one with less
    damage, and then the one that she beats more often. If no step is left in this turn, the next step is the first of a
    new turn.
    """
    player, steps_used = locate_hero(state, seat)
    if state.turn.phase in ("lay", "token", "choose"):
        raise BadRequest(f"the stack and the bag are not settled while the game awaits {AWAITED[state.turn.phase]}")
    if not state.bag:
        raise Impossible("the bag is empty, so no room is left to open")
    refuge = state.board[find_next_refuge(state, player, steps_used)]
    return compute_room_odds(state, player, first_step=steps_used in (0, STEPS), on_fountain=refuge.heals)


def compute_room_odds(state: State, player: Player, first_step: bool, on_fountain: bool) -> RoomOdds:
    """Return the chances of a new room. `on_fountain` says that a retreat would end on a fountain."""
    figures = {token: _evaluate_token(player, token, first_step, on_fountain) for token in TOKENS if token in state.bag}

    def rank(token: Token) -> tuple[Fraction, ...]:
        return figures[token]["points"], -figures[token]["damage"], figures[token]["win"]

    ways, total = count_placements(Counter(state.bag), sorted(figures, key=rank, reverse=True), player.draws)
    tokens = {token: Fraction(ways[token], total) for token in figures if ways[token]}
    loot: dict[Loot, Fraction] = {}
    for token, chance in tokens.items():
        if gained := chance * figures[token]["loot"]:
            loot[LOOT[token]] = loot.get(LOOT[token], Fraction(0)) + gained
    means = {name: sum((p * figures[token][name] for token, p in tokens.items()), Fraction(0)) for name in _FIGURES}
    return RoomOdds(room=state.board.room_chance, tokens=tokens, loot=loot, **means)


def count_placements(bag: Mapping[Token, int], preferred: Sequence[Token], draws: int) -> tuple[dict[Token, int], int]:
    """Count the possible draws in which each token is the one placed, and all possible draws.

    The hero draws `draws` tokens, and places the one that comes first in `preferred`.
    """
    left = sum(bag.values())
    draws = min(draws, left)
    ways, total = {}, comb(left, draws)
    for token in preferred:
        ways[token] = comb(left, draws) - comb(left - bag[token], draws)
        left -= bag[token]
    return ways, total


def _evaluate_token(player: Player, token: Token, first_step: bool, on_fountain: bool) -> dict[str, Fraction]:
    """Return the figures of `RoomOdds` for a room with this token. `loot` is the chance to gain its loot."""
    figures = dict.fromkeys(_FIGURES, Fraction(0))
    if token == "chest":
        figures |= {"chest": Fraction(1), "loot": Fraction("key" in player.items)}
    else:
        for (result, strike), chance in compute_outcomes(player.fighter(first_step), token).items():
            health, heals = max(player.health, 1), on_fountain and result != "win"
            figures[result] += chance
            figures["damage"] += chance * min(count_health_lost(result, strike), health)
            figures["faint"] += chance * (faints(player.fighter(), token, result, strike, health) and not heals)
        figures["loot"] = figures["win"]
    return figures | {"points": figures["loot"] * Fraction(POINTS.get(LOOT[token], 0))}
