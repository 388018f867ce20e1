"""The rules that the whole game and the odds share: the supply, the split of damage, and Healing."""

import pytest

from odd_solver.rules.damage import find_fatal_damage, list_splits
from odd_solver.rules.effects import Convert, Gain, Raise, Reroll, Set
from odd_solver.rules.potions import list_survivals
from odd_solver.rules.supply import draw_hands


def test_feats_draw_first_and_the_partner_last():
    drawn = draw_hands([(1, 1, 0, 0), (2, 0, 0, 1)], lambda color: 2, "SH", feat_dice=[(0, 0, 0, 0), (1, 0, 1, 0)])
    assert list(map(str, drawn)) == ["pS", "pM", "S", "pH"]


@pytest.mark.parametrize("health", [(1,), (4,), (2, 2), (2, 3), (5, 1)])
def test_fatal_damage_is_the_least_that_no_split_survives(health):
    def can_survive(damage):
        return any(all(map(int.__lt__, split, health)) for split in list_splits(damage, len(health)))

    fatal = find_fatal_damage(health)
    assert (can_survive(fatal - 1), can_survive(fatal)) == (True, False)


def test_healing_counts_the_damage_beyond_health():
    assert list_survivals((5,), (4,), 3) == (((3,), 2),)
    assert list_survivals((3, 3), (2, 0), 1) == (((1, 0), 1), ((2, 1), 0))


@pytest.mark.parametrize(
    ("effect", "expected"),
    [
        (Gain(dice="S6"), True),
        (Raise(every=True), True),
        (Convert(faces=(4, 5, 6), value=2), True),
        (Convert(faces=(5,), value=6), False),
        (Reroll(faces=(6,), every=True), False),
        (Set(value=6, same_face=True), False),
    ],
)
def test_whether_a_higher_die_is_never_worse(effect, expected):
    assert effect.higher_is_never_worse is expected
