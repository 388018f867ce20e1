"""The exact chances of a fight, and the best choice once the dice are rolled."""

from collections.abc import Mapping, Sequence
from fractions import Fraction
from functools import cache
from typing import NamedTuple

from odd_solver.karak.actions import Dice, Reroll, Strike
from odd_solver.karak.rules.components import HEROES, SLOTS, STRENGTH, WEAPON_BONUS, Item, Monster, resolve_id
from odd_solver.karak.rules.fighter import Fighter, Result
from odd_solver.karak.rules.wording import describe_fight_result
from odd_solver.tabletop.decoding import Value, convert
from odd_solver.tabletop.errors import BadDice, BadRequest, Impossible
from odd_solver.tabletop.names import quote
from odd_solver.tabletop.shorthands import to_builtin


class FightOdds(NamedTuple):
    """The exact chances to `win`, `tie` and `lose`. Odds compare as a player would: by `win`, and then by `tie`."""

    win: Fraction
    tie: Fraction
    lose: Fraction


class FightOption(Value, frozen=True):
    """An `action` that is open once the dice are rolled, with its `odds` and a `reason` in words."""

    action: Strike | Reroll
    odds: FightOdds
    reason: str


_CERTAIN = {
    result: FightOdds(*(Fraction(result == field) for field in FightOdds._fields)) for result in FightOdds._fields
}


def find_best_strike(fighter: Fighter, monster: Monster, dice: Dice) -> Strike:
    """Return the cheapest strike that wins or, failing that, ties."""
    return max(fighter.list_strikes(), key=lambda strike: _CERTAIN[fighter.resolve(monster, dice, strike)])


@cache
def compute_outcomes(
    fighter: Fighter, monster: Monster, rerolled: bool = False
) -> Mapping[tuple[Result, Strike], Fraction]:
    """Return the chance of each result and strike, for a hero who plays first to win and then to avoid a loss."""
    again = compute_odds(fighter, monster, True) if fighter.rerolls and not rerolled else None
    chances: dict[tuple[Result, Strike], Fraction] = {}
    for dice, chance in fighter.get_roll_chances().items():
        strike = find_best_strike(fighter, monster, dice)
        result = fighter.resolve(monster, dice, strike)
        keeps = again is None or _CERTAIN[result] >= again
        for ending, share in (
            {(result, strike): Fraction(1)} if keeps else compute_outcomes(fighter, monster, True)
        ).items():
            chances[ending] = chances.get(ending, Fraction(0)) + chance * share
    return chances


@cache
def compute_odds(fighter: Fighter, monster: Monster, rerolled: bool = False) -> FightOdds:
    """Return the chances to win, tie and lose, for a hero who plays first to win and then to avoid a loss."""
    ways = compute_outcomes(fighter, monster, rerolled).items()
    return FightOdds(*(sum((p for (got, _), p in ways if got == result), Fraction(0)) for result in FightOdds._fields))


def rank_options(fighter: Fighter, monster: Monster, dice: Dice, rerolled: bool) -> list[FightOption]:
    """Return every choice for these dice, with the best odds first and, among equal odds, the cheapest first."""
    found = [
        FightOption(
            strike,
            _CERTAIN[fighter.resolve(monster, dice, strike)],
            describe_fight_result(fighter, monster, dice, strike),
        )
        for strike in fighter.list_strikes()
    ]
    if fighter.rerolls and not rerolled:
        odds = compute_odds(fighter, monster, True)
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
    """Return the exact chances of a fight between a `hero` and a `monster`, both given by name.

    `weapons` names up to two weapons, and `bolts` counts the magic bolts in hand. A `cursed` hero has no abilities.
    `first_step` says that the turn's first step began the fight, which gives the oracle +1. Bolts, the reroll and the
    sacrifice are used first to win, and then to avoid a loss.
    """
    return compute_odds(
        _parse_fighter(hero, weapons, bolts, cursed, first_step), resolve_id("monster", monster, STRENGTH, "monster")
    )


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
    """Rank every use of the reroll, bolts and the sacrifice for the two rolled `dice`, the best first.

    `rerolled` says that the dice are the warrior's second roll. The other arguments are those of `fight_odds`.
    """
    fighter = _parse_fighter(hero, weapons, bolts, cursed, first_step)
    dice = [to_builtin(die) for die in dice]
    if len(dice) != 2 or any(type(die) is not int or not 1 <= die <= 6 for die in dice):
        raise BadDice(f"a fight has two dice, each from 1 to 6; got {quote(dice)}", field="dice")
    pair = min(dice), max(dice)
    if pair not in fighter.get_roll_chances():
        raise Impossible("the swordsman throws each 1 again; give the dice as they finally lie", field="dice")
    if rerolled and not fighter.rerolls:
        raise Impossible("only the warrior rerolls, and not under the curse", field="rerolled")
    return rank_options(fighter, resolve_id("monster", monster, STRENGTH, "monster"), pair, rerolled)


def _parse_fighter(hero: str, weapons: Sequence[str], bolts: int, cursed: bool, first_step: bool) -> Fighter:
    power = resolve_id("hero", hero, HEROES, "hero")
    listed: list[str] = convert(weapons, list[str], "weapons")
    items: list[Item] = [resolve_id("weapon", weapon, WEAPON_BONUS, "weapons") for weapon in listed]
    if len(items) > SLOTS["weapon"]:
        raise Impossible(f"a hero has {SLOTS['weapon']} weapon slots, so cannot carry {len(items)}", field="weapons")
    bolts = to_builtin(bolts)
    if type(bolts) is not int or bolts < 0:
        raise BadRequest(f"expected a whole number from 0, got {quote(bolts)}", field="bolts")
    if bolts > SLOTS["spell"]:
        raise Impossible(f"a hero has {SLOTS['spell']} spell slots, so cannot carry {quote(bolts)}", field="bolts")
    items += ["magic_bolt" for _ in range(bolts)]
    return Fighter.from_items(None if cursed else power, items, bool(first_step))
