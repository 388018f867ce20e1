"""The rules of a fight, and its exact chances."""

from collections import Counter
from collections.abc import Mapping, Sequence
from fractions import Fraction
from functools import cache
from itertools import product
from typing import Literal, NamedTuple

from odd_solver.karak.actions import Dice, Reroll, Strike
from odd_solver.karak.rules.components import HEROES, SLOTS, STRENGTH, WEAPON_BONUS, Hero, Item, Monster, named
from odd_solver.tabletop.decoding import Value, convert
from odd_solver.tabletop.errors import BadDice, BadRequest, Impossible
from odd_solver.tabletop.names import quote

Result = Literal["win", "tie", "lose"]


class Fighter(Value, frozen=True):
    """What a hero brings to a fight. `power` is the hero whose abilities apply: None under the curse."""

    power: Hero | None
    bonus: int
    bolts: int

    @classmethod
    def armed(cls, power: Hero | None, items: Sequence[Item], first_step: bool) -> "Fighter":
        """A hero with these items, in a fight that the turn's first step did or did not begin."""
        bonus = sum(WEAPON_BONUS.get(item, 0) for item in items) + (power == "oracle" and first_step)
        return cls(power, bonus, items.count("magic_bolt"))

    @property
    def rerolls(self) -> bool:
        return self.power == "warrior"

    def rolls(self) -> Mapping[Dice, Fraction]:
        """The chance of each pair of final dice, the lower first. The swordsman throws every 1 again."""
        return _rolls(2 if self.power == "swordsman" else 1)

    def strikes(self) -> tuple[Strike, ...]:
        """Every way to add to the dice, the cheapest first."""
        return _strikes(self.bolts, self.power == "warlock")

    def total(self, dice: Dice, strike: Strike) -> int:
        return dice[0] + dice[1] + self.bonus + strike.bolts + strike.sacrifice

    def result(self, monster: Monster, dice: Dice, strike: Strike) -> Result:
        margin = self.total(dice, strike) - STRENGTH[monster]
        if margin == 0 and self.power != "thief":
            return "tie"
        return "win" if margin >= 0 else "lose"

    def bolts_spent(self, strike: Strike) -> int:
        return 0 if self.power == "wizard" else strike.bolts

    def goes_on(self, dice: Dice) -> bool:
        """Whether the turn outlasts a fight with these dice."""
        return self.power == "swordsman" and 6 in dice


def health_cost(result: Result, strike: Strike) -> int:
    """The health that a fight takes."""
    return (result == "lose") + strike.sacrifice


@cache
def _rolls(lowest: int) -> Mapping[Dice, Fraction]:
    counts = Counter((min(pair), max(pair)) for pair in product(range(lowest, 7), repeat=2))
    return {dice: Fraction(count, counts.total()) for dice, count in counts.items()}


@cache
def _strikes(bolts: int, may_sacrifice: bool) -> tuple[Strike, ...]:
    return tuple(Strike(cast, bool(paid)) for paid in range(1 + may_sacrifice) for cast in range(bolts + 1))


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


def verdict(fighter: Fighter, monster: Monster, dice: Dice, strike: Strike) -> str:
    """How a strike ends the fight, in words."""
    result = fighter.result(monster, dice, strike)
    outcome = {"win": "a win", "tie": "a tie", "lose": "a loss"}[result]
    cost = health_cost(result, strike)
    return f"{fighter.total(dice, strike)} against {STRENGTH[monster]} is {outcome}" + f", for {cost} health" * bool(
        cost
    )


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
