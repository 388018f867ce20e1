"""What a heroic feat does to dice. Feats come before the hand is gathered, so they draw on the supply first (R25)."""

from itertools import combinations
from typing import NamedTuple

from odd_solver.rules.cards import Feat, Gamble
from odd_solver.rules.dice import Dice, in_order
from odd_solver.rules.effects import EncounterKind


class GambleResult(NamedTuple):
    """One way in which a gamble ends. The `Gamble.time` that it always costs is not included.

    The `kept` dice join the opening roll, and meet the roll effects with it (R67). `damage` and `time` are the penalty,
    suffered at once and beyond prevention (R53). `strength` more S dice are rolled, as far as the supply lasts.
    """

    kept: Dice
    damage: int
    time: int
    strength: int


def is_usable(feat: Feat | None, kind: EncounterKind) -> bool:
    """Whether a hero's feat works in this kind of encounter. None does against a boss (R82)."""
    return feat is not None and kind in feat.where


def count_dice_drawn(gamble: Gamble, in_supply: int) -> int:
    """How many H dice a gamble rolls when the supply holds `in_supply` (R7). The discard is due even if it is short."""
    return min(gamble.dice, in_supply)


def compute_penalty(gamble: Gamble, rolled: Dice) -> tuple[int, int]:
    """The damage and time that the rolled dice cost: once, however many 1s they show (R86, R87)."""
    return (gamble.damage_on_one, gamble.time_on_one) if any(each.pips == 1 for each in rolled) else (0, 0)


def list_keepable(gamble: Gamble, rolled: Dice) -> tuple[Dice, ...]:
    """Each different set of dice that can be left after the discard (R85), highest first."""
    return tuple(dict.fromkeys(combinations(in_order(rolled), max(0, len(rolled) - gamble.discard))))


def count_extra_strength(gamble: Gamble, kept: Dice) -> int:
    """The S dice that an even kept die earns. It is read before the hand is rolled and before any roll effect."""
    return gamble.strength_on_even if any(each.pips % 2 == 0 for each in kept) else 0


def list_results(gamble: Gamble, rolled: Dice) -> tuple[GambleResult, ...]:
    """The results that the player can choose from once a gamble's dice have landed."""
    damage, time = compute_penalty(gamble, rolled)
    return tuple(
        GambleResult(kept, damage, time, count_extra_strength(gamble, kept)) for kept in list_keepable(gamble, rolled)
    )
