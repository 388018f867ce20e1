from fractions import Fraction

import pytest

from odd_solver import OddSolverError, Weights, choices, odds, position
from tests.preroll import naive

BOXES = [
    {"color": "strength", "value": 7, "wide": True, "damage": 2, "time": 1},
    {"color": "agility", "value": 2, "damage": 1, "time": 2},
]


def foe(**traits):
    return {"card": "foe", "cards": {"card": [{"name": "foe", "boxes": BOXES, "traits": traits}]}}


def costs(found):
    return {choice.label: choice.odds.cost for choice in found.ranked}


def naive_cost(fields, hands, feat_dice, results, life=None):
    """The mean cost when `results` maps a feat's dice to the player's options: kept dice, damage, time, more dice."""
    start, known = position(**fields), {}

    def rest(kept, damage, time, more):
        def cost(end):
            return Weights().cost(type(end)(end.damage + damage, end.time + time, end.tokens, end.loot), life)

        return naive.mean_cost(start.with_roll(kept), [hands[0] + more, *hands[1:]], cost)

    total = Fraction(0)
    for dice, chance in naive.rolls("H" * feat_dice):
        known.update({option: rest(*option) for option in results(dice) if option not in known})
        total += chance * min(known[option] for option in results(dice))
    return float(total)


@pytest.mark.parametrize("traits", [{}, {"discard_rolled": [1, 3]}, {"heroic_drop": 1, "time_per_one": 1}])
def test_the_archer_gives_up_the_die_that_helps_least(traits):
    fields = {**foe(**traits), "hero": "archer"}

    def eagle_eye(time):
        return lambda dice: [(dice[:index] + dice[index + 1 :], 0, time, "") for index in range(len(dice))]

    assert costs(choices("1S", **fields)) == pytest.approx(
        {
            "Roll the hand alone": odds("1S", **fields).cost,
            "Eagle Eye (2H for 2 time)": naive_cost(fields, ["S"], 2, eagle_eye(2)),
            "Eagle Eye (3H for 4 time)": naive_cost(fields, ["S"], 3, eagle_eye(4)),
        }
    )


@pytest.mark.parametrize("how", [{}, {"samples": 300}])
def test_against_ethereal_the_archer_keeps_a_2_over_a_3(how):
    found = choices("1S", **foe(discard_rolled=[1, 3]), hero="archer", **how)
    keep = next(choice.keep for choice in found.ranked if choice.feats and choice.feats[0].gamble == 0)
    assert [(each.rolled, each.kept) for each in keep] == [(("H3", "H2"), ("H2",))]
    assert found.best.odds.proved == found.best.odds.exact


@pytest.mark.parametrize("life", [None, 1, 2, 3])
def test_the_rogues_penalty_counts_toward_death(life):
    def gamble(dice):
        return [(dice, 1, 3, "") if "H1" in dice else (dice, 0, 0, "")]

    found = costs(choices("1S", **foe(), hero="rogue", life=life))
    for size in (1, 2):
        assert found[f"Daring Gamble ({size}H)"] == pytest.approx(naive_cost(foe(), ["S"], size, gamble, life))


def test_an_objective_includes_what_was_paid_before_the_roll():
    found = choices("1S", **foe(), hero="rogue", objective=lambda outcome: Weights().cost(outcome, 2))
    assert costs(found) == pytest.approx(costs(choices("1S", **foe(), hero="rogue", life=2)))


def test_the_witch_weighs_an_even_die_against_a_high_one():
    def hammersmash(dice):
        return [((kept,), 0, 1, "S" * (kept.pips % 2 == 0)) for kept in dice]

    found = choices("1A", **foe(), hero="witch", partner={"hand": ""})
    expected = naive_cost({**foe(), "partner": {}}, ["A", ""], 2, hammersmash)
    assert costs(found)["Hammersmash (2H for 1 time)"] == pytest.approx(expected)
    assert len(choices("1A", "bear-traps", hero="witch", partner={"hand": ""}).ranked) == 2


def test_a_peril_ranks_both_options_with_their_time():
    found = choices("2S 2A 2M", "locked-door")
    assert sorted(choice.option for choice in found.ranked) == [0, 1]
    for choice in found.ranked:
        plain = odds("2S 2A 2M", "locked-door", option=choice.option)
        assert choice.odds.cost == pytest.approx(plain.cost + plain.entry.time)
        assert choice.loss == pytest.approx(choice.odds.cost - found.best.odds.cost)
    assert any(choice.odds.entry.time for choice in found.ranked)
    assert [choice.option for choice in choices("2S", "locked-door", option=1).ranked] == [1]


def test_stored_dice_return_to_the_supply_as_they_are_rolled():
    assert costs(choices("1S", **foe(), hero="mage", stored=2, supply={"H": 2})) == pytest.approx(
        {
            "Roll the hand alone": odds("1S", **foe(), supply={"H": 0}).cost,
            "Mana Charge (1H stored)": odds("1S 1H", **foe(), supply={"H": 1}).cost,
            "Mana Charge (2H stored)": odds("1S 2H", **foe(), supply={"H": 2}).cost,
        }
    )


def test_the_warrior_rolls_the_die_that_flames_give_her():
    found = costs(choices("1S", **foe(entry_damage=1), hero="warrior"))
    assert found["Frenzy (1H stored)"] == pytest.approx(100 + odds("1S 1H", **foe()).cost)
    assert len(choices("1S", **foe(entry_damage=1), hero="warrior", stored=2).ranked) == 3


def test_the_dragoon_rolls_stored_dice_of_any_colour_even_in_a_peril():
    found = choices("2M", "rune-puzzle", option=0, hero="dragoon", held="2S")
    assert [choice.feats[0].stored for choice in found.ranked if choice.feats] == ["2S", "1S"]
    assert found.best.odds.cost < found.ranked[-1].odds.cost


def test_the_aquamancers_blessing_counts_the_dice_that_stay_stored():
    party = {**foe(), "hero": "aquamancer", "partner": {"hand": "1S"}}
    found = costs(choices("", **party, stored=4))
    assert found["Tsunami (1H stored)"] == pytest.approx(odds("1H", **party, stored=3).cost)
    assert len(found) == 5


def test_a_feat_draws_on_a_short_supply_before_the_hand():
    found = costs(choices("1S 1H", **foe(), hero="rogue", supply={"H": 1}))
    assert found["Daring Gamble (2H)"] == pytest.approx(found["Roll the hand alone"] + 103 / 6)


def test_partners_combine_their_feats():
    found = choices("1S", **foe(), hero="rogue", partner={"hero": "mage", "hand": "", "held": "1H"})
    assert found.best.label == "Daring Gamble (1H), the partner's Mana Charge (1H stored)"
    assert [use.seat for use in found.best.feats] == [0, 1]
    assert len(found.ranked) == 4


def test_invisibility_skips_all_but_a_boss():
    potion = {"potions": ["invisibility"], "tokens": 1}
    best = choices("1S", "fire-elemental", life=2, **potion).best
    assert (best.invisibility, best.odds.cost, best.odds.death, best.odds.time) == (True, 252, 0, 2)
    assert len(choices("1S", "ogre", potions=["invisibility"]).ranked) == 1
    assert len(choices("1S", boss="yeti", hero="archer", **potion).ranked) == 1


def test_sampled_losses_cover_the_exact_ones():
    fields = {"hand": "2S 2A", "card": "goblin", "hero": "rogue", "life": 4}
    exact, covered, tried = costs(choices(**fields)), 0, 0
    for seed in range(40):
        found = choices(**fields, samples=150, seed=seed)
        for choice in found.ranked[1:]:
            low, high = choice.loss_interval
            covered, tried = covered + (low <= exact[choice.label] - exact[found.best.label] <= high), tried + 1
    assert covered >= 0.9 * tried
    assert choices(**fields, samples=500, threads=2) == choices(**fields, samples=500)


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        ({"hero": "rogue", "held": "1H"}, "stores dice"),
        ({"hero": "mage", "held": "3H"}, "at most 2 H dice"),
        ({"hero": "mage", "held": "1S"}, "at most 2 H dice"),
        ({"hero": "dragoon", "held": "3S", "hand": "6S"}, "supply holds 5"),
    ],
)
def test_held_dice_are_checked(fields, cause):
    with pytest.raises(OddSolverError, match=cause):
        choices(card="ogre", **fields)
