"""The advisor's estimates of what things are worth, in points of treasure. None of these figures is exact."""

from typing import Final

from odd_solver.karak.rules.components import DRAGON_POINTS, FULL_BAG, LOOT, WEAPON_BONUS, Item, Monster, Slot
from odd_solver.karak.rules.player import Player
from odd_solver.karak.state import State

TURN_DISCOUNT: Final = 0.65
"""A gain that comes one turn later is worth this share of its value."""
STEP_DISCOUNT: Final = 0.92
"""A gain that is one step further away is worth this share of its value."""
DISCOVERY: Final = 0.03
"""This is the value of opening a room, on top of what the room holds."""
VICTORY: Final = 5.0
"""This is the value of ending the game as its winner, and the cost of ending it as a loser."""
CONCESSION: Final = 0.01
"""This is the value of ending a lost game when nothing else is left to gain. It is above 0 so that games end."""
TURNS_LOST: Final = (1.7, 0.7, 0.45, 0.25, 0.1, 0.0)
"""At each health from 0 to 5, a hero is expected to lose this many turns to fainting and healing."""

_BONUS_VALUE: Final = 0.12
"""Each +1 of a weapon is worth this much once the bag is empty."""
_EXTRA_BONUS_VALUE: Final = 0.25
"""Each +1 is worth this much more while the bag is full. The extra shrinks with the bag."""
_BOLT_SHARE: Final = 0.3
"""A bolt that is used up when cast is worth this share of a weapon's +1."""
_KEY_FOR_SEEN_CHEST: Final = 0.55
_KEY_FOR_UNSEEN_CHEST: Final = 0.45
_HEALING_PORTAL: Final = 0.05
_CURSE_SHARE: Final = 0.7
"""The curse costs this share of a weapon's +1."""


class Evaluator:
    """Values items, kills and the curse for the hero to move, given how much of the game is left."""

    def __init__(self, state: State) -> None:
        self._expert = state.expert
        self._rivals = [player for seat, player in enumerate(state.players) if seat != state.turn.seat]
        self._per_bonus = _BONUS_VALUE + _EXTRA_BONUS_VALUE * len(state.bag) / len(FULL_BAG)
        seen_chest = any(tile.token == "chest" for tile in state.board.tiles)
        key = _KEY_FOR_SEEN_CHEST if seen_chest else _KEY_FOR_UNSEEN_CHEST * ("chest" in state.bag)
        self.bolt = self._per_bonus * (1 if state.player.hero == "wizard" else _BOLT_SHARE)
        self.curse = self._per_bonus * _CURSE_SHARE
        self._items: dict[Item, float] = {weapon: self._per_bonus * bonus for weapon, bonus in WEAPON_BONUS.items()}
        self._items |= {"magic_bolt": self.bolt, "healing_portal": _HEALING_PORTAL, "key": key}
        self._blocked_slots: dict[Slot, float] = {"spell": 0.0, "weapon": self._per_bonus / 2, "key": key * 0.8}

    def evaluate_hero(self, hero: Player) -> float:
        """Return the value of all that a hero owns, less the cost of the curse. The search values health itself."""
        owned = hero.points + sum(self._items[item] for item in hero.items) - self.curse * hero.cursed
        return owned + (VICTORY if hero.has_full_hoard else -sum(self._blocked_slots[slot] for slot in hero.stored))

    def wins_by_dragon(self, hero: Player) -> bool:
        """Return whether killing the dragon now would make this hero the only winner."""
        return all(hero.points + DRAGON_POINTS > rival.points for rival in self._rivals)

    def evaluate_kill(self, hero: Player, monster: Monster) -> float:
        """Return what the hero gains by beating a monster."""
        if monster == "dragon":
            return DRAGON_POINTS + (VICTORY if self.wins_by_dragon(hero) else -VICTORY)
        loot = LOOT[monster]
        best = max(
            self.evaluate_hero(hero.gaining(loot, way.slot, way.leave)) for way in hero.stowings(loot, self._expert)
        )
        gain = best - self.evaluate_hero(hero)
        if monster == "mummy" and not any(rival.cursed for rival in self._rivals):
            gain += self.curse * (hero.cursed + 1 / len(self._rivals))
        return gain

    def evaluate_curse(self, rival: Player) -> float:
        """Return the gain from cursing a rival, which is in proportion to how much that rival owns."""
        strength = 1 + self.evaluate_hero(rival.healed())
        return self.curse * strength / max(1 + self.evaluate_hero(other.healed()) for other in self._rivals)
