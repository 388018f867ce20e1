"""The rules of a fight, and its exact chances."""

from collections.abc import Mapping, Sequence
from fractions import Fraction
from functools import cache
from typing import NamedTuple

from odd_solver.karak.actions import Dice, Reroll, Strike
from odd_solver.karak.rules.components import HEROES, SLOTS, STRENGTH, WEAPON_BONUS, Item, Monster, named
from odd_solver.karak.rules.fighter import Fighter, Result
from odd_solver.karak.rules.wording import verdict
from odd_solver.tabletop.decoding import Value, convert
from odd_solver.tabletop.errors import BadDice, BadRequest, Impossible
from odd_solver.tabletop.names import quote


class FightOdds(NamedTuple):
    """Exact chances. As tuples they compare as a player would: by `win`, then by `tie`."""

    win: Fraction
    tie: Fraction
    lose: Fraction


class FightOption(Value, frozen=True):
    """One thing to do with the dice in view, its chances, and what it means in words."""

    action: Strike | Reroll
    odds: FightOdds
    reason: str


_CERTAIN = {
    result: FightOdds(*(Fraction(result == field) for field in FightOdds._fields)) for result in FightOdds._fields
}


def best_strike(fighter: Fighter, monster: Monster, dice: Dice) -> Strike:
    """The cheapest strike that wins or, failing that, ties."""
    return max(fighter.strikes(), key=lambda strike: _CERTAIN[fighter.result(monster, dice, strike)])


@cache
def endings(fighter: Fighter, monster: Monster, rerolled: bool = False) -> Mapping[tuple[Result, Strike], Fraction]:
    """The chance of each way in which a fight ends, if it is played first to win and then to avoid a loss."""
    again = odds_of(fighter, monster, True) if fighter.rerolls and not rerolled else None
    chances: dict[tuple[Result, Strike], Fraction] = {}
    for dice, chance in fighter.rolls().items():
        strike = best_strike(fighter, monster, dice)
        result = fighter.result(monster, dice, strike)
        keeps = again is None or _CERTAIN[result] >= again
        for ending, share in ({(result, strike): Fraction(1)} if keeps else endings(fighter, monster, True)).items():
            chances[ending] = chances.get(ending, Fraction(0)) + chance * share
    return chances


@cache
def odds_of(fighter: Fighter, monster: Monster, rerolled: bool = False) -> FightOdds:
    """The chances of `endings`, by result."""
    ways = endings(fighter, monster, rerolled).items()
    return FightOdds(*(sum((p for (got, _), p in ways if got == result), Fraction(0)) for result in FightOdds._fields))


def options(fighter: Fighter, monster: Monster, dice: Dice, rerolled: bool) -> list[FightOption]:
    """Every choice with the dice in view: the best odds first and, among equals, the cheapest."""
    found = [
        FightOption(strike, _CERTAIN[fighter.result(monster, dice, strike)], verdict(fighter, monster, dice, strike))
        for strike in fighter.strikes()
    ]
    if fighter.rerolls and not rerolled:
        odds = odds_of(fighter, monster, True)
        found.append(FightOption(Reroll(), odds, f"the new roll wins {odds.win} and ties {odds.tie} of the time"))
    return sorted(found, key=lambda option: option.odds, reverse=True)


def fight_odds(
    hero: str,
    monster: str,
    *,
    weapons: Sequence[str] = (),
    bolts: int = 0,
    cursed: bool = False,
    first_step: bool = False,
) -> FightOdds:
    """The chances of a fight in which every bolt, reroll and sacrifice is used first to win, then to avoid a loss."""
    return odds_of(_fighter(hero, weapons, bolts, cursed, first_step), named("monster", monster, STRENGTH))


def fight_options(
    hero: str,
    monster: str,
    dice: Sequence[int],
    *,
    weapons: Sequence[str] = (),
    bolts: int = 0,
    cursed: bool = False,
    first_step: bool = False,
    rerolled: bool = False,
) -> list[FightOption]:
    """Every use of reroll, bolts and sacrifice with the dice in view, the best first, by the aim of `fight_odds`."""
    fighter = _fighter(hero, weapons, bolts, cursed, first_step)
    if len(dice) != 2 or any(type(die) is not int or not 1 <= die <= 6 for die in dice):
        raise BadDice(f"dice: a fight has two dice, each from 1 to 6; got {quote(dice)}")
    pair = min(dice), max(dice)
    if pair not in fighter.rolls():
        raise Impossible("dice: the swordsman throws each 1 again; give the dice as they finally lie")
    if rerolled and not fighter.rerolls:
        raise Impossible("rerolled: only the warrior rerolls, and not under the curse")
    return options(fighter, named("monster", monster, STRENGTH), pair, rerolled)


def _fighter(hero: str, weapons: Sequence[str], bolts: int, cursed: bool, first_step: bool) -> Fighter:
    power = named("hero", hero, HEROES)
    listed: list[str] = convert(weapons, list[str], "weapons")
    items: list[Item] = [named("weapon", weapon, WEAPON_BONUS) for weapon in listed]
    if len(items) > SLOTS["weapon"]:
        raise Impossible(f"weapons: a hero has {SLOTS['weapon']} weapon slots, so cannot carry {len(items)}")
    if type(bolts) is not int or bolts < 0:
        raise BadRequest(f"bolts: expected a whole number from 0, got {quote(bolts)}")
    if bolts > SLOTS["spell"]:
        raise Impossible(f"bolts: a hero has {SLOTS['spell']} spell slots, so cannot carry {quote(bolts)}")
    items += ["magic_bolt" for _ in range(bolts)]
    return Fighter.armed(None if cursed else power, items, bool(first_step))
