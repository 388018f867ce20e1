"""The advisor's estimates of what things are worth, in points of treasure. None of these figures is exact."""

from typing import Final

from odd_solver.karak.rules.components import DRAGON_POINTS, FULL_BAG, LOOT, WEAPON_BONUS, Item, Monster, Slot
from odd_solver.karak.rules.player import Player
from odd_solver.karak.state import State

TURN_DISCOUNT: Final = 0.65
"""What a gain keeps of its worth for each turn that it is put off."""
STEP_DISCOUNT: Final = 0.92
"""The same, for each step that it is away."""
DISCOVERY: Final = 0.03
"""A new room, apart from what it holds."""
VICTORY: Final = 5.0
"""Ending the game as its winner; ending it as a loser costs as much."""
CONCESSION: Final = 0.01
"""Ending a lost game when nothing else is left to gain, which makes sure that games end."""
TURNS_LOST: Final = (1.7, 0.7, 0.45, 0.25, 0.1, 0.0)
"""The turns that fainting and healing will take, by health."""

_WEAPON_LATE: Final = 0.12
_WEAPON_EARLY: Final = 0.25
_BOLT_SHARE: Final = 0.3
_KEY_FOR_SEEN_CHEST: Final = 0.55
_KEY_FOR_UNSEEN_CHEST: Final = 0.45
_HEALING_PORTAL: Final = 0.05
_CURSE_SHARE: Final = 0.7


class Prices:
    """What the hero to move would give for each thing, given how much of the game is left."""

    def __init__(self, state: State) -> None:
        self._expert = state.expert
        self._rivals = [player for seat, player in enumerate(state.players) if seat != state.turn.seat]
        self._plus_one = _WEAPON_LATE + _WEAPON_EARLY * len(state.bag) / len(FULL_BAG)
        seen_chest = any(tile.token == "chest" for tile in state.board.tiles)
        key = _KEY_FOR_SEEN_CHEST if seen_chest else _KEY_FOR_UNSEEN_CHEST * ("chest" in state.bag)
        self.bolt = self._plus_one * (1 if state.player.hero == "wizard" else _BOLT_SHARE)
        self.curse = self._plus_one * _CURSE_SHARE
        self._items: dict[Item, float] = {weapon: self._plus_one * bonus for weapon, bonus in WEAPON_BONUS.items()}
        self._items |= {"magic_bolt": self.bolt, "healing_portal": _HEALING_PORTAL, "key": key}
        self._blocked: dict[Slot, float] = {"spell": 0.0, "weapon": self._plus_one / 2, "key": key * 0.8}

    def worth(self, hero: Player) -> float:
        """All that a hero owns, less the curse. Health is priced by the search, in turns."""
        owned = hero.points + sum(self._items[item] for item in hero.items) - self.curse * hero.cursed
        return owned + (VICTORY if hero.has_full_hoard else -sum(self._blocked[slot] for slot in hero.stored))

    def wins_by_dragon(self, hero: Player) -> bool:
        return all(hero.points + DRAGON_POINTS > rival.points for rival in self._rivals)

    def prize(self, hero: Player, monster: Monster) -> float:
        """What beating a monster adds."""
        if monster == "dragon":
            return DRAGON_POINTS + (VICTORY if self.wins_by_dragon(hero) else -VICTORY)
        loot = LOOT[monster]
        best = max(self.worth(hero.gaining(loot, way.slot, way.leave)) for way in hero.stowings(loot, self._expert))
        gain = best - self.worth(hero)
        if monster == "mummy" and not any(rival.cursed for rival in self._rivals):
            gain += self.curse * (hero.cursed + 1 / len(self._rivals))
        return gain

    def threat(self, rival: Player) -> float:
        """The gain from cursing a rival: the whole of the curse for the strongest, less for the others."""
        strength = 1 + self.worth(rival.healed())
        return self.curse * strength / max(1 + self.worth(other.healed()) for other in self._rivals)
