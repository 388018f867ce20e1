"""Estimates a hero's chance to win the game, from what each player owns."""

from collections.abc import Iterator
from functools import cache
from math import exp, prod, sqrt
from operator import itemgetter

from odd_solver.karak.advisor import weights
from odd_solver.karak.advisor.threats import Threats, list_contenders
from odd_solver.karak.rules.components import FULL_BAG, LOOT, WEAPON_BONUS, Monster
from odd_solver.karak.rules.effects import move_curse, replace_player
from odd_solver.karak.rules.player import Player
from odd_solver.karak.state import State

Players = tuple[Player, ...]


class Evaluator:
    """Values any change to the players for the hero to move, given how much of the game is left.

    Each hero gets a rating, and the chances to win are in proportion to the exponentials of the ratings. The hero's
    chance is then reduced by the threats of her rivals, unless `sees_threats` is false. A value is that chance, scaled
    so that one more point of treasure is worth about 1.
    """

    def __init__(self, state: State, sees_threats: bool = True) -> None:
        self._seat, self._expert = state.turn.seat, state.expert
        self.threats = Threats(state.board, self._seat)
        self.has_threats = sees_threats and bool(state.board.dragon or state.expert)
        tokens = [*state.bag, *state.turn.tokens, *(tile.token for tile in state.board.tiles)]
        chests = tokens.count("chest")
        # The fewer treasures are left to win, the harder it is to make up for one.
        self._point = weights.POINT / sqrt(1 + chests + tokens.count("fallen"))
        self._key = weights.KEY_SHARE * self._point * bool(chests)
        self._best_weapon = weights.BEST_WEAPON * len(state.bag) / len(FULL_BAG)
        self._rate = cache(self._compute_rating)
        chance = self._estimate_chance(state.players)
        self._chance_per_point = max(self._point * chance * (1 - chance), 1e-12)  # A vast lead rounds to 1.

    def evaluate(self, players: Players, threats: Threats | None = None) -> float:
        """Return the value of these players to the hero. `threats` are those of another board, if that changes too."""
        hero = players[self._seat]
        if hero.ruby or hero.has_full_hoard:
            wins = hero.has_full_hoard or list_contenders(players)[self._seat]
            return wins * (1 / self._chance_per_point + weights.VICTORY)
        chance = self._estimate_chance(players)
        if self.has_threats:
            chance *= prod(1 - float(threat) for threat in (threats or self.threats).compute_chances(players) if threat)
        return chance / self._chance_per_point

    def _estimate_chance(self, players: Players) -> float:
        shares = [exp(rating) for rating in map(self._rate, players, list_contenders(players))]
        return shares[self._seat] / sum(shares)

    def _compute_rating(self, hero: Player, contends: bool) -> float:
        """Rate a hero. `contends` says that killing the dragon would win her the game."""
        weapons = [WEAPON_BONUS[item] for item in hero.items if item in WEAPON_BONUS]
        bolts = hero.items.count("magic_bolt")
        return (
            self._point * hero.treasures
            + weights.BONUS * sum(weapons)
            + self._best_weapon * max(weapons, default=0)
            + (weights.BONUS if hero.hero == "wizard" else weights.BOLT) * bolts
            - (0.0 if contends else weights.IDLE_ATTACK * (sum(weapons) + bolts))
            + self._key * (("key" in hero.items) - weights.BLOCKED_KEY_SHARE * hero.stored.count("key"))
            + weights.HEALING_PORTAL * hero.items.count("healing_portal")
            - weights.BLOCKED_WEAPON * hero.stored.count("weapon")
            - weights.CURSE[hero.hero] * hero.cursed
        )

    def find_best_kill(self, players: Players, monster: Monster) -> tuple[float, Players]:
        """Return the value and the players after the hero beats a monster and makes the best of its loot and curse."""
        return max(((self.evaluate(after), after) for after in self._list_kills(players, monster)), key=itemgetter(0))

    def _list_kills(self, players: Players, monster: Monster) -> Iterator[Players]:
        hero, loot = players[self._seat], LOOT[monster]
        for way in hero.stowings(loot, self._expert):
            looted = replace_player(players, self._seat, hero.gaining(loot, way.slot, way.leave))
            if monster == "mummy":
                yield from (move_curse(looted, seat) for seat in range(len(players)) if seat != self._seat)
            else:
                yield looted
