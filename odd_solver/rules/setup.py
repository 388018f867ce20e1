"""A position as people state it, by names and text, in Python, in JSON and on the command line."""

from collections.abc import Mapping, Sequence
from typing import Annotated, Any, Literal, TypedDict, Unpack

import msgspec
from msgspec import Meta, structs

from odd_solver.rules.boxes import MAX_BOXES, Box, Name
from odd_solver.rules.card_file import Cards
from odd_solver.rules.cards import FLOORS
from odd_solver.rules.catalog import Catalog, get_catalog, refuse_missing_option
from odd_solver.rules.completion import complete_steps
from odd_solver.rules.damage import TIME_PER_STAIRS_DAMAGE, PerHero
from odd_solver.rules.dice import COLORS, MAX_DICE, Color, in_order, parse_dice
from odd_solver.rules.hero_setup import (
    FIELD_PREFIXES,
    DiceText,
    HeroSetup,
    find_named,
    list_used_keys,
    parse_party_dice,
    resolve_hero,
)
from odd_solver.rules.position import Position, Tally
from odd_solver.rules.referee import play_step
from odd_solver.rules.rulings import Rules
from odd_solver.rules.scene import (
    SUPPLY,
    Encounter,
    Scene,
    add_floors,
    add_talents,
    build_boss_encounter,
    build_card_encounter,
)
from odd_solver.rules.steps import Place, Step
from odd_solver.rules.words.requests import expand_text, find_sentence
from odd_solver.tabletop.decoding import Value, as_data, check_count, convert
from odd_solver.tabletop.errors import BadRequest, IllegalStep, Impossible
from odd_solver.tabletop.names import quote

MAX_TOKENS = 20

_WHOLE_SUPPLY = tuple(SUPPLY.values())

Natural = Annotated[int, Meta(ge=0)]


class Prevented(Value, frozen=True):
    """The damage and time that skills have already prevented."""

    damage: Tally = 0
    time: Tally = 0


class Placed(Value, frozen=True):
    """Dice that are already on a box. On a Lich's skull, list the lost first die too."""

    box: Natural
    dice: DiceText


class Setup(HeroSetup, frozen=True, kw_only=True):
    """Every field of a position. `docs/reference/requests.md` explains each."""

    text: str | None = None
    card: str | None = None
    option: Annotated[int, Meta(ge=0, le=1)] | Name | None = None
    open_doors: Annotated[int, Meta(ge=1, le=4)] = 1
    boss: str | None = None
    boss_damage: Natural = 0
    boxes: tuple[Box, ...] | None = None
    kind: Literal["combat", "peril"] | None = None
    dungeon: str | None = None
    floor: Annotated[int, Meta(ge=1, le=FLOORS)] = 1
    potions: tuple[str, ...] = ()
    tokens: Natural = 0
    stored: Natural = 0
    supply: dict[Color, Natural] = msgspec.field(default_factory=dict)
    partner: HeroSetup | None = None
    life: Annotated[int, Meta(ge=1, le=1_000_000)] | None = None
    deck: Tally | None = None
    stairs: Annotated[int, Meta(ge=0, lt=TIME_PER_STAIRS_DAMAGE)] = 0
    chance: bool = True
    rules: Rules = Rules()
    cards: Cards | None = None
    placed: Annotated[tuple[Placed, ...], Meta(max_length=2 * MAX_BOXES)] = ()
    prevented: Prevented = Prevented()
    played: tuple[dict[str, Any], ...] = ()

    def get_health_left(self) -> PerHero:
        """What each hero has left, or nothing. A subclass in which `health` means something else overrides this."""
        if self.health is None and (self.partner is None or self.partner.health is None):
            return ()
        if self.life is not None:
            raise BadRequest("give 'health' or 'life', not both", field="life")
        health = [hero.health for hero in _list_heroes(self)]
        if None in health:
            raise BadRequest(
                "give it for both heroes or for neither", field=f"{FIELD_PREFIXES[health.index(None)]}health"
            )
        return tuple(filter(None, health))


class Fields(TypedDict, total=False):
    """The keyword arguments that state a position, beside the roll and the card. All are optional.

    Attributes:
        text: The position, or part of it, as a sentence.
        pool: Dice that roll effects such as Ethereal are done with. They join what is left of the roll.
        hero: The hero, who brings the skill on her card.
        skills: The skills that she holds. One that does not work in this kind of encounter is left aside.
        used: The skills and talents that are used up.
        option: For a peril, the way chosen: 0, 1 or its name.
        open_doors: The open doors, 1 to 4, for Swarm; 1 by default.
        boss: A boss to fight one round against, in place of a card.
        boss_damage: The damage that the boss has taken.
        boxes: Any boxes, in place of a card or a boss.
        kind: Whether `boxes` are a `"combat"`, the default, or a `"peril"`.
        dungeon: The dungeon, whose floors add their boxes and rules. A boss ignores it.
        floor: The floor reached, 1 to 3; 1 by default.
        potions: The potion types that the party knows.
        tokens: The potion tokens that may be spent now; 0 by default.
        stored: The H dice that are on hero cards, and so not in the supply.
        supply: Other totals of dice than the box's, such as `{"S": 16}`.
        partner: The second hero: a dict with her own `roll`, `pool`, `hero`, `skills`, `talents`, `health`,
            `max_health` and `used`.
        life: In place of `health`, the least damage that is fatal. It allows for no Healing.
        health: What the hero has left, from 1. Give it for both heroes or for neither.
        max_health: Her health when unhurt; by default the printed one, or `health` if that is more.
        talents: Her campaign talents.
        deck: The cards above the stairs. By default the stairs are far.
        stairs: The tokens on the stairs, 0 to 2. It needs a `deck` of 0.
        chance: False leaves out every effect that rolls dice.
        rules: Other readings of the open rulings, as a `Rules` or a dict.
        cards: Your own cards: what `load_cards` returns, or the contents of a card file.
        placed: Dice that are already on boxes, as in `[{"box": 0, "dice": "S5 S3"}]`.
        prevented: Damage and time that are already prevented, as in `{"damage": 1}`.
        played: The steps since the roll. They stand in place of `placed`, `used` and `prevented`.
    """

    text: str | None
    pool: str | Sequence[str]
    hero: str | None
    skills: Sequence[str]
    used: Sequence[str]
    option: int | str | None
    open_doors: int
    boss: str | None
    boss_damage: int
    boxes: Sequence[Box | Mapping[str, Any]] | None
    kind: Literal["combat", "peril"] | None
    dungeon: str | None
    floor: int
    potions: Sequence[str]
    tokens: int
    stored: int
    supply: Mapping[Color, int]
    partner: Mapping[str, Any] | None
    life: int | None
    health: int | None
    max_health: int | None
    talents: Sequence[str]
    deck: int | None
    stairs: int
    chance: bool
    rules: Rules | Mapping[str, bool]
    cards: Cards | Mapping[str, Any] | None
    placed: Sequence[Mapping[str, Any]]
    prevented: Mapping[str, int]
    played: Sequence[Step | Mapping[str, Any]]


def position(roll: str | Sequence[str] | Position = "", card: str | None = None, **fields: Unpack[Fields]) -> Position:
    """The position of a roll against a card, a boss or any boxes. A `Position` given alone is returned as it is.

    >>> position("s5 s3 a4", "goblin", open_doors=2).pool
    ('S5', 'S3', 'A4')

    A sentence may stand in place of the roll, or be given as `text`. `docs/guide/words.md` says what it may hold.

    >>> position("goblin with 2 doors: 5 3 yellow, 4 pink").pool
    ('S5', 'S3', 'A4')
    """
    if isinstance(roll, Position):
        for name, value in {"card": card, **fields}.items():
            if value is not None:
                raise BadRequest(f"a Position is complete, so it takes no {quote(name)}")
        return roll
    stated = find_sentence(to_plain_fields({"roll": roll, "card": card, **fields}), "roll")
    return build_position(convert(expand_text(stated, Setup).fields, Setup))


def to_plain_fields(fields: dict[str, Any]) -> dict[str, Any]:
    """Keyword arguments with a caller's own `Box`, `Rules` and the like turned into dicts, to be checked like JSON."""
    for name in ("boxes", "played"):
        if isinstance(listed := fields.get(name), list | tuple | set | frozenset):
            fields[name] = list(map(as_data, listed))
    for name in ("rules", "weights"):
        if name in fields:
            fields[name] = as_data(fields[name])
    return fields


def build_position(setup: Setup) -> Position:
    """The position that a setup states."""
    if setup.text is not None:
        raise BadRequest("a sentence cannot be given here; state the fields", field="text")
    heroes = _list_heroes(setup)
    roll, pool = parse_party_dice(heroes, "roll"), parse_party_dice(heroes, "pool")
    placed = [Place(entry.box, parse_dice(entry.dice, "placed")) for entry in setup.placed]
    check_count("roll", len(roll) + len(pool) + sum(len(step.dice) for step in placed), MAX_DICE, "dice")
    scene = build_scene(setup)
    colors = scene.encounter.colors
    if colors != COLORS and (off_color := [each for each in roll if each.color not in colors]):
        scene = structs.replace(scene, off_color=in_order(off_color))
    start = Position.start(scene, pool=pool)
    if placed or setup.prevented != Prevented() or any(hero.used for hero in heroes):
        start = structs.replace(
            _place_dice(start, placed),
            used=list_used_keys(heroes, get_catalog(setup.cards), setup.rules),
            prevented_damage=setup.prevented.damage,
            prevented_time=start.prevented_time + setup.prevented.time,
        )
    structs.replace(start, pool=start.pool + roll).check_supply()
    start = start.with_roll(roll)
    return complete_steps(start, setup.played, "played")[1] if setup.played else start


def build_scene(setup: Setup) -> Scene:
    """The part of a setup that no roll changes."""
    cards = get_catalog(setup.cards)
    heroes = _list_heroes(setup)
    check_count("tokens", setup.tokens, MAX_TOKENS, "tokens")
    encounter = _build_encounter(setup, cards)
    if setup.stairs and setup.deck != 0:
        raise BadRequest("tokens lie on the stairs only once they show, so give a 'deck' of 0", field="stairs")
    health, on_boss = setup.get_health_left(), encounter.kind == "boss"
    party = [
        resolve_hero(hero, seat, len(heroes), health[seat] if health else 0, cards) for seat, hero in enumerate(heroes)
    ]
    skills, talents, guards, max_health = zip(*party, strict=True)
    scene = Scene(
        encounter,
        skills,
        potions=find_named(setup.potions, cards.potions, "potions"),
        tokens=setup.tokens,
        guard=guards[0],
        supply=_count_supply(setup),
        stored=setup.stored,
        life=setup.life,
        chance=setup.chance,
        rules=setup.rules,
        health=health,
        max_health=max_health if all(max_health) else (),
        deck=None if on_boss else setup.deck,
        stairs=0 if on_boss else setup.stairs,
    )
    return add_talents(scene, talents)


def _list_heroes(setup: Setup) -> tuple[HeroSetup, ...]:
    return (setup, setup.partner) if setup.partner else (setup,)


def _build_encounter(setup: Setup, cards: Catalog) -> Encounter:
    given = [name for name in ("card", "boss", "boxes") if getattr(setup, name) is not None]
    if len(given) != 1:
        excess = f", not {' and '.join(given)}" if given else ""
        raise BadRequest(f"give one of 'card', 'boss' and 'boxes'{excess}", field=given[-1] if given else "card")
    for field, needs in (("option", "card"), ("boss_damage", "boss"), ("kind", "boxes")):
        if getattr(setup, field) and given != [needs]:
            raise BadRequest(f"it goes with '{needs}', not with '{given[0]}'", field=field)
    dungeon = cards.dungeons.find(setup.dungeon, "dungeon") if setup.dungeon is not None else None
    if setup.boss is not None:
        boss = cards.bosses.find(setup.boss, "boss")
        if setup.boss_damage >= boss.health:
            raise BadRequest(f"expected less than the boss's health, {boss.health}", field="boss_damage")
        return build_boss_encounter(boss, setup.boss_damage)
    if setup.floor > (len(dungeon.floors) if dungeon else 1):
        raise BadRequest("this dungeon has no such floor" if dungeon else "it needs a dungeon", field="floor")
    if setup.card is not None:
        card, option = cards.find_card(setup.card, setup.option)
        if card.options and option is None:
            raise refuse_missing_option(card)
        encounter = build_card_encounter(card, option, setup.open_doors, dungeon, setup.floor, setup.rules)
    else:
        check_count("boxes", len(setup.boxes or ()), MAX_BOXES, "boxes")
        own = Encounter("Boxes", setup.kind or "combat", setup.boxes or ())
        encounter = add_floors(own, setup.open_doors, dungeon, setup.floor, setup.rules)
    check_count(given[0], len(encounter.boxes), MAX_BOXES, "boxes, with those of the floors,")
    return encounter


def _count_supply(setup: Setup) -> tuple[int, ...]:
    """The dice of each colour that are not stored on hero cards."""
    if not setup.supply and not setup.stored:
        return _WHOLE_SUPPLY
    totals = SUPPLY | setup.supply
    check_count("supply", max(totals.values()), MAX_DICE, "dice of a colour")
    if setup.stored > totals["H"]:
        raise Impossible(
            f"{setup.stored} H dice are more than the {totals['H']} of the supply", field="stored", rule="R4"
        )
    totals["H"] -= setup.stored
    return tuple([totals[color] for color in COLORS])


def _place_dice(start: Position, steps: list[Place]) -> Position:
    """The position with dice on its boxes, which the referee puts there, armor first."""
    boxes = start.boxes
    if missing := [step.box for step in steps if step.box >= len(boxes)]:
        raise BadRequest(f"there is no box {missing[0]}", field="placed")
    for step in sorted(steps, key=lambda step: not boxes[step.box].armor):
        if any(each.seat >= start.scene.seats for each in step.dice):
            raise BadRequest("there is no partner", field="placed")
        try:
            start = play_step(structs.replace(start, pool=in_order(start.pool + step.dice)), step)
        except IllegalStep as error:
            raise error.within("placed", Impossible) from None
    return start
