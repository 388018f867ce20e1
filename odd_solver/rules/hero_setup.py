"""One hero's part of a position as people state it, and what its names stand for."""

from collections.abc import Iterable, Sequence
from operator import attrgetter
from typing import Annotated, Any, NamedTuple, TypeVar

from msgspec import Meta

from odd_solver.rules.cards import Guard
from odd_solver.rules.catalog import Catalog
from odd_solver.rules.dice import Dice, parse_dice
from odd_solver.rules.effects import Named, Skill
from odd_solver.rules.rulings import Rules
from odd_solver.rules.talents import Talent
from odd_solver.tabletop.decoding import Value, check_count
from odd_solver.tabletop.errors import BadRequest
from odd_solver.tabletop.index import Index
from odd_solver.tabletop.names import quote

MAX_SKILLS = 40
FIELD_PREFIXES = ("", "partner.")
"""What comes before the fields of each hero, in the path of an error."""

_ID = attrgetter("id")
_SEAT = attrgetter("seat")

N = TypeVar("N", bound=Named)

DiceText = str | tuple[str, ...]
Health = Annotated[int, Meta(ge=1, le=1000)]


class HeroSetup(Value, frozen=True, kw_only=True):
    """One hero's part of a position. `used` names her skills and talents that are used up."""

    roll: DiceText = ""
    pool: DiceText = ""
    hero: str | None = None
    skills: tuple[str, ...] = ()
    used: tuple[str, ...] = ()
    health: Health | None = None
    max_health: Health | None = None
    talents: tuple[str, ...] = ()


class ResolvedHero(NamedTuple):
    """What a hero brings to an encounter. `max_health` is 0 if nothing tells it."""

    skills: tuple[Skill, ...]
    talents: tuple[Talent, ...]
    guard: Guard | None
    max_health: int


def resolve_hero(hero: HeroSetup, seat: int, players: int, health: int, cards: Catalog) -> ResolvedHero:
    """What a hero's names stand for. `health` is what she has left, or 0 if that is not given."""
    prefix, guard, printed_health = FIELD_PREFIXES[seat], None, 0
    skills = find_named(hero.skills, cards.skills, f"{prefix}skills")
    talents = find_named(hero.talents, cards.talents, f"{prefix}talents")
    if hero.hero is not None:
        side = cards.side(hero.hero, players, f"{prefix}hero")
        guard, printed_health = side.guard, side.stats.health + sum([talent.health for talent in talents])
        if side.skill and side.skill.id not in [skill.id for skill in skills]:
            skills += (side.skill,)
    if hero.max_health is not None and hero.max_health < health:
        raise BadRequest(f"expected no less than her 'health', {health}", field=f"{prefix}max_health")
    return ResolvedHero(skills, talents, guard, hero.max_health or max(health, printed_health))


def parse_party_dice(heroes: Iterable[HeroSetup], field: str) -> Dice:
    """The dice in the field `roll` or `pool` of each hero, with the partner's marked as hers."""
    dice: Dice = ()
    for seat, hero in enumerate(heroes):
        if text := getattr(hero, field):
            own = parse_dice(text, FIELD_PREFIXES[seat] + field)
            if not seat and any(map(_SEAT, own)):
                raise BadRequest(f"a partner's dice belong in her own '{field}'", field=field)
            dice += tuple(each.held_by(seat) for each in own) if seat else own
    return dice


def find_named(names: Sequence[str], index: Index[N], field: str) -> tuple[N, ...]:
    """The skills, potion types or talents of these names, sorted. None may be listed twice."""
    if not names:
        return ()
    check_count(field, len(names), MAX_SKILLS, f"{index.kind}s")
    found = tuple([index.find(name, field) for name in names])
    if len(set(found)) < len(found):
        twice = next(skill for skill in found if found.count(skill) > 1)
        raise BadRequest(f"{quote(twice.id)} is listed twice", field=field)
    return tuple(sorted(found, key=_ID)) if len(found) > 1 else found


def list_used_keys(heroes: Iterable[HeroSetup], cards: Catalog, rules: Rules) -> tuple[str, ...]:
    """The entries of `Position.used`. A potion type is used up only if the rules let it work once (R46)."""
    keys = set()
    for seat, hero in enumerate(heroes):
        check_count(f"{FIELD_PREFIXES[seat]}used", len(hero.used), MAX_SKILLS, "skills")
        for name in hero.used:
            indexes: list[Index[Any]] = [cards.potions, cards.skills, cards.talents]
            fitting = [index for index in indexes if name in index] or [index for index in indexes if index.match(name)]
            index = fitting[0] if fitting else cards.skills
            used = index.find(name, f"{FIELD_PREFIXES[seat]}used").id
            if index is not cards.potions:
                keys.add("partner:" * seat + used)
            elif not rules.repeat_potions:
                keys.add(used)
    return tuple(sorted(keys))
