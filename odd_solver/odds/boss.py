"""The boss fight: the chance of winning, and the play of a round that makes it greatest."""

import math
from collections.abc import Sequence
from typing import Annotated, Any, Unpack

from msgspec import Meta, structs

from odd_solver.odds.fight import Chances, LosingChance, Standing
from odd_solver.odds.hands import hand_text
from odd_solver.odds.intervals import Interval
from odd_solver.odds.potions import HEALING_AT_START, Each
from odd_solver.odds.prospects import check_size
from odd_solver.odds.questions import HandOptions, HandQuestion, Partner, StatedHand, asked
from odd_solver.odds.siege import Siege
from odd_solver.odds.work import Hooks, Work
from odd_solver.placement.engines import Search
from odd_solver.placement.goal import Goal, Objective
from odd_solver.placement.plan import Plan
from odd_solver.rules.cards import Side
from odd_solver.rules.catalog import catalog
from odd_solver.rules.setup import Prevented, build
from odd_solver.tabletop.decoding import Value
from odd_solver.tabletop.errors import BadRequest, TooLarge
from odd_solver.tabletop.names import quoted

MAX_STANDINGS = 20_000

Health = Annotated[int, Meta(ge=1, le=100)]
Damage = Annotated[int, Meta(ge=0, le=100)]

_PREFIXES = ("", "partner.")
_HERO_IN_ROUND: dict[str, Any] = {"roll": "", "pool": "", "used": ()}
_IN_ROUND: dict[str, Any] = {**_HERO_IN_ROUND, "placed": (), "played": (), "prevented": Prevented()}


class Fighter(Partner, frozen=True, kw_only=True):
    """The second hero of a boss fight."""

    health: Health | None = None
    damage: Damage = 0


class FightQuestion(HandQuestion, frozen=True, kw_only=True):
    """A boss, and a party that rolls `hand` each round. `health` defaults to that on the hero's card."""

    health: Health | None = None
    damage: Damage = 0
    partner: Fighter | None = None


class BossFight(Value, frozen=True, kw_only=True):
    """The chance to `win` from `start`, with its 95% interval unless it is `exact`.

    Unless `proved`, there may be better play than that found, so the true chance may be higher.
    """

    title: str
    start: Standing
    win: float
    interval: Interval
    exact: bool
    proved: bool
    samples: int
    chances: Chances

    @property
    def heal(self) -> Each:
        """The tokens that each hero should drink before this round. Always none under the first reading of R103."""
        rolling = self.chances.after_drinks(self.start)
        pairs = zip(self.start.damage, rolling.damage, strict=True)
        return tuple(math.ceil((before - after) / HEALING_AT_START) for before, after in pairs)

    def chance(
        self, boss_damage: int | None = None, damage: int | Sequence[int] | None = None, tokens: int | None = None
    ) -> float:
        """The chance of winning as another round starts. `damage` lists both heroes'. What is left out is as now."""
        return self.chances.table[self._standing(boss_damage, damage, tokens)]

    def objective(
        self, boss_damage: int | None = None, damage: int | Sequence[int] | None = None, tokens: int | None = None
    ) -> Objective:
        """The objective for `solve` in a round that is rolled like this. A plan's cost is then the chance of losing."""
        return LosingChance(self.chances, self._standing(boss_damage, damage, tokens))

    def _standing(self, boss_damage: int | None, damage: int | Sequence[int] | None, tokens: int | None) -> Standing:
        wounds = self.start.damage if damage is None else tuple(damage) if isinstance(damage, Sequence) else (damage,)
        standing = Standing(
            self.start.boss_damage if boss_damage is None else boss_damage,
            wounds,
            self.start.tokens if tokens is None else tokens,
        )
        if standing not in self.chances.table:
            low, high = min(self.chances.table), max(self.chances.table)
            raise BadRequest(
                f"this fight knows boss_damage {low.boss_damage} to {high.boss_damage}, tokens up to {high.tokens} and "
                f"damage up to {' and '.join(map(str, high.damage))}, not {quoted(tuple(standing))}"
            )
        return standing

    def __repr__(self) -> str:
        return f"<BossFight win={self.win:.4g}, exact={self.exact}, proved={self.proved}>"

    def __str__(self) -> str:
        from odd_solver.render.odds_text import fight_text

        return fight_text(self)

    def _repr_svg_(self) -> str:
        from odd_solver.render.odds_svg import fight_svg

        return fight_svg(self)


class FightOptions(HandOptions, total=False):
    """The keyword arguments of `boss_fight`."""

    health: int | None
    damage: int


def boss_fight(hand: StatedHand = None, **options: Unpack[FightOptions]) -> BossFight:
    """The chance of beating a boss with a hand, under best play and with `tokens` for healing and other potions.

    >>> fight = boss_fight("8S 4A 4M 2H", boss="yeti", health=8, tokens=2, samples=200)
    >>> fight.win < fight.chance(boss_damage=3)
    True
    """
    question, hooks = asked(FightQuestion, {"hand": hand, **options})
    return fight_odds(question, question.work(hooks))


def fight_odds(question: FightQuestion, work: Work) -> BossFight:
    """The answer to `boss_fight`."""
    siege = _siege(question)
    chances, interval, proved, samples = siege.verdict(work)
    return BossFight(
        title=f"{hand_text(siege.hand)} against {siege.boss.name}",
        start=siege.start,
        win=chances.table[siege.start],
        interval=interval,
        exact=not samples,
        proved=proved and chances.hits_never_hurt,
        samples=samples,
        chances=chances,
    )


def best_round(question: FightQuestion, hooks: Hooks) -> tuple[BossFight, Plan, float]:
    """The fight as the round began, the best plan for the question's `roll`, and the chance of winning after it."""
    work, start = question.work(hooks), build(question)
    partner = question.partner and structs.replace(question.partner, **_HERO_IN_ROUND)
    fight = fight_odds(structs.replace(question, partner=partner, **_IN_ROUND), work.with_share_of_time(0.7))
    deadline, nodes, memory_mb = work.budget
    search = Search("search", deadline.remaining, nodes, memory_mb, deadline.stop)
    plan, prize = search.best(start, Goal(objective=fight.objective())), fight.chances.prize(fight.start)
    return fight, plan, min(1.0, math.fsum(chance * prize(outcome) for outcome, chance in plan.distribution))


def _siege(question: FightQuestion) -> Siege:
    if question.boss is None:
        raise BadRequest("the field 'boss' is missing")
    if question.life is not None:
        raise BadRequest("life: a whole fight takes each hero's 'health' and 'damage' instead")
    heroes: list[FightQuestion | Fighter] = [question, question.partner] if question.partner else [question]
    for hero, fields, prefix in zip(heroes, (_IN_ROUND, _HERO_IN_ROUND), _PREFIXES, strict=False):
        if given := [field for field, unset in fields.items() if getattr(hero, field) not in (unset, ())]:
            raise BadRequest(f"{prefix}{given[0]}: it belongs to one round, and this is about a whole fight")
    start, hand = question.before_roll()
    check_size(start, hand)
    health = tuple(map(_health, heroes, question.sides, _PREFIXES))
    standing = Standing(question.boss_damage, tuple(hero.damage for hero in heroes), question.tokens)
    siege = Siege(start.scene, catalog(question.cards).bosses[question.boss], hand, health, standing)
    if siege.standings > MAX_STANDINGS:
        raise TooLarge(f"the healths and tokens make {siege.standings:,} standings; the limit is {MAX_STANDINGS:,}")
    return siege


def _health(hero: FightQuestion | Fighter, side: Side | None, prefix: str) -> int:
    health = hero.health or (side.stats.health if side else None)
    if health is None:
        raise BadRequest(f"{prefix}health: give it, or a hero, who then has that of her card")
    if hero.damage >= health:
        raise BadRequest(f"{prefix}damage: expected less than her health, {health} (R63)")
    return health
