"""The exact chances of a fight, and the best choice once the dice are rolled."""

from collections.abc import Mapping, Sequence
from fractions import Fraction
from functools import cache
from typing import Annotated, NamedTuple

from msgspec import Meta

from odd_solver.karak.actions import Dice, Reroll, Strike
from odd_solver.karak.rules.components import MAX_HEALTH, SLOTS, Item, Monster
from odd_solver.karak.rules.fighter import Fighter, Result, count_health_lost
from odd_solver.karak.rules.names import resolve_hero, resolve_monster, resolve_weapon
from odd_solver.karak.rules.wording import describe_fight_result
from odd_solver.tabletop.decoding import Value, convert
from odd_solver.tabletop.display.text import format_percent, join_words
from odd_solver.tabletop.errors import BadDice, BadRequest, Impossible
from odd_solver.tabletop.names import quote
from odd_solver.tabletop.shorthands import to_builtin

Health = Annotated[int, Meta(ge=1, le=MAX_HEALTH)]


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


def rank_options(
    fighter: Fighter, monster: Monster, dice: Dice, rerolled: bool, health: int | None = None
) -> list[FightOption]:
    """Return every choice for these dice, with the best odds first and, among equal odds, the cheapest first."""
    found = []
    for strike in fighter.list_strikes():
        result, reason = fighter.resolve(monster, dice, strike), describe_fight_result(fighter, monster, dice, strike)
        if health and faints(fighter, monster, result, strike, health):
            reason += ", and the hero faints"
        if strike.sacrifice and result == "tie":
            reason += "; a loss costs no more"
        found.append(FightOption(strike, _CERTAIN[result], reason))
    if fighter.rerolls and not rerolled:
        odds = compute_odds(fighter, monster, True)
        found.append(FightOption(Reroll(), odds, f"the new roll {_describe_odds(odds)}"))
    return sorted(found, key=lambda option: option.odds, reverse=True)


def _describe_odds(odds: FightOdds) -> str:
    parts = {verb: chance for verb, chance in zip(("wins", "ties", "loses"), odds, strict=True) if chance}
    if len(parts) == 1:
        return f"always {next(iter(parts))}"
    return f"{join_words([f'{verb} {format_percent(float(chance))}' for verb, chance in parts.items()])} of the time"


def faints(fighter: Fighter, monster: Monster, result: Result, strike: Strike, health: int) -> bool:
    """Return whether a hero faints after a strike, if she does not retreat to a fountain."""
    saved = fighter.power == "warrior" or (monster, result) == ("dragon", "win")
    return count_health_lost(result, strike) >= health and not saved


def fight_odds(
    hero: str,
    monster: str | int,
    *,
    weapons: Sequence[str] = (),
    bolts: int = 0,
    cursed: bool = False,
    first_step: bool = False,
) -> FightOdds:
    """Return the exact chances of a fight between a `hero`, given by name, and a `monster`, by name or strength.

    `weapons` names up to two weapons, and `bolts` counts the magic bolts in hand. A `cursed` hero has no abilities.
    `first_step` says that the turn's first step began the fight, which gives the oracle +1. Bolts, the reroll and the
    sacrifice are used first to win, and then to avoid a loss.
    """
    return compute_odds(parse_fighter(hero, weapons, bolts, cursed, first_step), resolve_monster(monster, "monster"))


def fight_options(
    hero: str,
    monster: str | int,
    dice: Sequence[int],
    *,
    weapons: Sequence[str] = (),
    bolts: int = 0,
    cursed: bool = False,
    first_step: bool = False,
    rerolled: bool = False,
    health: int | None = None,
) -> list[FightOption]:
    """Rank every use of the reroll, bolts and the sacrifice for the two rolled `dice`, the best first.

    `rerolled` says that the dice are the warrior's second roll. Given the hero's `health`, each reason says if she
    faints. The other arguments are those of `fight_odds`.
    """
    fighter = parse_fighter(hero, weapons, bolts, cursed, first_step)
    dice = [to_builtin(die) for die in dice]
    if len(dice) != 2 or any(type(die) is not int or not 1 <= die <= 6 for die in dice):
        raise BadDice(f"a fight has two dice, each from 1 to 6; got {quote(dice)}", field="dice")
    pair = min(dice), max(dice)
    if pair not in fighter.get_roll_chances():
        raise Impossible("the swordsman throws each 1 again; give the dice as they finally lie", field="dice")
    if rerolled and not fighter.rerolls:
        raise Impossible("only the warrior rerolls, and not under the curse", field="rerolled")
    checked_health: int | None = convert(health, Health | None, "health")
    ranked = rank_options(fighter, resolve_monster(monster, "monster"), pair, rerolled, checked_health)
    return sorted(ranked, key=_wastes_bolts)


def _wastes_bolts(option: FightOption) -> bool:
    """Return whether the warlock spends bolts and health without winning. A plain loss costs only the health."""
    strike = option.action
    return isinstance(strike, Strike) and strike.sacrifice and strike.bolts > 0 and not option.odds.win


def parse_fighter(hero: str, weapons: Sequence[str], bolts: int, cursed: bool, first_step: bool) -> Fighter:
    """Return the fighter that the arguments of `fight_odds` describe."""
    power = resolve_hero(hero, "hero")
    listed: list[str] = convert(weapons, list[str], "weapons")
    items: list[Item] = [resolve_weapon(weapon, "weapons") for weapon in listed]
    if len(items) > SLOTS["weapon"]:
        raise Impossible(f"a hero has {SLOTS['weapon']} weapon slots, so cannot carry {len(items)}", field="weapons")
    bolts = to_builtin(bolts)
    if type(bolts) is not int or bolts < 0:
        raise BadRequest(f"expected a whole number from 0, got {quote(bolts)}", field="bolts")
    if bolts > SLOTS["spell"]:
        raise Impossible(f"a hero has {SLOTS['spell']} spell slots, so cannot carry {quote(bolts)}", field="bolts")
    items += ["magic_bolt" for _ in range(bolts)]
    return Fighter.from_items(None if cursed else power, items, bool(first_step))
