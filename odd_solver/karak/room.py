"""The exact risk and reward of opening a new room."""

from collections import Counter
from collections.abc import Mapping, Sequence
from fractions import Fraction
from math import comb

from odd_solver.karak.fight import endings
from odd_solver.karak.perspective import next_refuge, standing
from odd_solver.karak.rules.components import LOOT, POINTS, STEPS, TOKENS, Loot, Token
from odd_solver.karak.rules.fighter import health_cost
from odd_solver.karak.rules.player import Player
from odd_solver.karak.rules.turn import AWAITED
from odd_solver.karak.state import State
from odd_solver.tabletop.decoding import Value
from odd_solver.tabletop.errors import BadRequest, Impossible


class RoomOdds(Value, frozen=True, omit_defaults=False):
    """`room` is the chance that the next tile is a room. Every other figure takes it that it is one.

    `chest`, `win`, `tie` and `lose` add up to 1. `damage` and `points` are expected health lost and treasure won.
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
    """What a room opened with the hero's next step holds in store, from what is left in the bag.

    Every monster is fought as in `fight_odds`, and a chest is unlocked if the hero has a key. The oracle places the
    token with more points to expect, then the one with less damage, then the one more often beaten. With no step
    left in this turn, the next step is the first of a new one.
    """
    player, used = standing(state, seat)
    if state.turn.phase in ("lay", "token", "choose"):
        raise BadRequest(f"the stack and the bag are not settled while the game awaits {AWAITED[state.turn.phase]}")
    if not state.bag:
        raise Impossible("the bag is empty, so no room is left to open")
    refuge = state.board[next_refuge(state, player, used)]
    return room_odds_for(state, player, first_step=used in (0, STEPS), on_fountain=refuge.heals)


def room_odds_for(state: State, player: Player, first_step: bool, on_fountain: bool) -> RoomOdds:
    """`room_odds` for a hero anywhere on the map."""
    figures = {token: _meeting(player, token, first_step, on_fountain) for token in TOKENS if token in state.bag}

    def liking(token: Token) -> tuple[Fraction, ...]:
        return figures[token]["points"], -figures[token]["damage"], figures[token]["win"]

    ways, total = placements(Counter(state.bag), sorted(figures, key=liking, reverse=True), player.draws)
    tokens = {token: Fraction(ways[token], total) for token in figures if ways[token]}
    loot: dict[Loot, Fraction] = {}
    for token, chance in tokens.items():
        if gained := chance * figures[token]["loot"]:
            loot[LOOT[token]] = loot.get(LOOT[token], Fraction(0)) + gained
    means = {name: sum((p * figures[token][name] for token, p in tokens.items()), Fraction(0)) for name in _FIGURES}
    return RoomOdds(room=Fraction(len(state.bag), sum(state.board.supply.values())), tokens=tokens, loot=loot, **means)


def placements(bag: Mapping[Token, int], liked: Sequence[Token], draws: int) -> tuple[dict[Token, int], int]:
    """In how many of the possible draws each token is the one placed, and how many draws there are.

    `liked` lists the kinds in the bag, the most wanted first.
    """
    left = sum(bag.values())
    draws = min(draws, left)
    ways, total = {}, comb(left, draws)
    for token in liked:
        ways[token] = comb(left, draws) - comb(left - bag[token], draws)
        left -= bag[token]
    return ways, total


def _meeting(player: Player, token: Token, first_step: bool, on_fountain: bool) -> dict[str, Fraction]:
    """The figures for one token, and the chance of its `loot`."""
    figures = dict.fromkeys(_FIGURES, Fraction(0))
    if token == "chest":
        figures |= {"chest": Fraction(1), "loot": Fraction("key" in player.items)}
    else:
        for (result, strike), chance in endings(player.fighter(first_step), token).items():
            saved = player.revives or (on_fountain and result != "win") or (token, result) == ("dragon", "win")
            cost = min(health_cost(result, strike), max(player.health, 1))
            figures[result] += chance
            figures["damage"] += chance * cost
            figures["faint"] += chance * (cost >= max(player.health, 1) and not saved)
        figures["loot"] = figures["win"]
    return figures | {"points": figures["loot"] * Fraction(POINTS.get(LOOT[token], 0))}
