"""What the hero to move would gain from a kill, a chest or any other change, wherever it happens."""

from collections import Counter
from collections.abc import Mapping
from functools import cache

from msgspec.structs import replace

from odd_solver.karak.advisor.evaluation import Evaluator, Players
from odd_solver.karak.advisor.fight_values import Payoffs, evaluate_fight
from odd_solver.karak.advisor.threats import Threats
from odd_solver.karak.room import count_placements
from odd_solver.karak.rules.board import Cell
from odd_solver.karak.rules.components import STRENGTH, Token
from odd_solver.karak.rules.effects import replace_player
from odd_solver.karak.rules.player import Player
from odd_solver.karak.state import State


class Gains:
    """Each value is a gain over what the players have now, in points of treasure, and leaves out health.

    `payoffs` and `fights` have the stakes and the mean value of a fight with each monster. `chest` is the gain from
    unlocking a chest, for a hero who has a key by then.
    """

    def __init__(self, state: State, evaluator: Evaluator) -> None:
        self._state, self._hero, self.evaluator = state, state.player, evaluator
        self._bag = Counter(state.bag)
        self._present_value = evaluator.evaluate(state.players)
        self.evaluate_clearing = cache(self._evaluate_clearing)
        fighter, heroes = self._hero.fighter(), [self._hero]
        for _ in range(fighter.count_spent_bolts(fighter.list_strikes()[-1])):
            heroes.append(heroes[-1].spending("magic_bolt"))
        by_bolts_spent = [replace_player(state.players, state.turn.seat, hero) for hero in heroes]
        not_won = tuple(map(self.evaluate, by_bolts_spent))
        self.payoffs = {
            monster: Payoffs(
                tuple(
                    evaluator.find_best_kill(players, monster)[0] - self._present_value for players in by_bolts_spent
                ),
                not_won,
            )
            for monster in STRENGTH
        }
        self.fights = {monster: evaluate_fight(fighter, monster, stakes) for monster, stakes in self.payoffs.items()}
        self.chest = self._evaluate_chest()

    def evaluate(self, players: Players) -> float:
        """Return the gain if the players become these."""
        return self.evaluator.evaluate(players) - self._present_value

    def evaluate_hero(self, hero: Player) -> float:
        """Return the gain if the hero to move becomes this one."""
        return self.evaluate(replace_player(self._state.players, self._state.turn.seat, hero))

    def _evaluate_clearing(self, cell: Cell) -> float:
        """Return the gain, 0 or less, from removing a monster that may stand between a rival and his victory."""
        if not self.evaluator.has_threats:
            return 0.0
        board = self._state.board
        threats = Threats(board.put(replace(board[cell], token=None)), self._state.turn.seat)
        return self.evaluator.evaluate(self._state.players, threats) - self._present_value

    def _evaluate_chest(self) -> float:
        holder = self._hero if "key" in self._hero.items else self._hero.gaining("key")
        keyless = holder.spending("key")
        ways = keyless.stowings("treasure", self._state.expert)
        best = max(self.evaluate_hero(keyless.gaining("treasure", way.slot, way.leave)) for way in ways)
        return best - self.evaluate_hero(holder)

    def compute_token_chances(self, worth: Mapping[Token, float]) -> dict[Token, float]:
        """Return the chance that each token goes into the next room, if the hero places the best one that she draws."""
        preferred = sorted(self._bag, key=lambda token: (-worth[token], token))
        ways, total = count_placements(self._bag, preferred, self._hero.draws)
        return {token: count / total for token, count in ways.items()}
