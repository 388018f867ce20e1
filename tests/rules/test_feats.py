from odd_solver.rules import feats
from odd_solver.rules.catalog import get_catalog
from odd_solver.rules.dice import parse_dice


def feat(hero, players=1):
    return get_catalog().side(hero, players).feat


def test_the_archer_may_give_up_any_one_die():
    results = feats.list_results(feat("archer").gambles[1], parse_dice("H1 H4 H4"))
    assert results == ((("H4", "H4"), 0, 0, 0), (("H4", "H1"), 0, 0, 0))


def test_the_discard_is_due_when_the_supply_is_short():
    gamble = feat("archer").gambles[0]
    assert feats.count_dice_drawn(gamble, in_supply=1) == 1
    assert feats.list_keepable(gamble, parse_dice("H6")) == ((),)


def test_the_rogue_pays_once_for_two_ones_and_keeps_them():
    gamble = feat("rogue").gambles[1]
    assert feats.list_results(gamble, parse_dice("H1 H1")) == ((("H1", "H1"), 1, 3, 0),)
    assert feats.compute_penalty(gamble, parse_dice("H2 H6")) == (0, 0)


def test_the_witch_earns_a_strength_die_by_keeping_an_even_one():
    results = feats.list_results(feat("witch", 2).gambles[0], parse_dice("H5 H2"))
    assert [(result.kept, result.strength) for result in results] == [(("H5",), 0), (("H2",), 1)]


def test_where_feats_work():
    assert [feats.is_usable(feat("witch", 2), kind) for kind in ("combat", "peril", "boss")] == [True, False, False]
    assert [feats.is_usable(feat("rogue"), kind) for kind in ("combat", "peril", "boss")] == [True, True, False]
    assert not feats.is_usable(None, "combat")
