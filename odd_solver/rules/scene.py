"""All that stays fixed during an encounter: the boxes, the rules in force, and what the party can use."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import chain
from typing import NamedTuple

from msgspec import structs

from odd_solver.rules.boxes import DIE_COLOR, Box, PrintedBox
from odd_solver.rules.cards import Boss, Card, Dungeon, Guard
from odd_solver.rules.damage import PerHero
from odd_solver.rules.dice import COLORS, Color, Dice, Die
from odd_solver.rules.effects import EncounterKind, Prevent, Roll, Skill, Variant, rolls_dice
from odd_solver.rules.rulings import Rules
from odd_solver.rules.talents import Talent, TalentSkill
from odd_solver.rules.traits import Traits
from odd_solver.tabletop.decoding import Value
from odd_solver.tabletop.names import normalize_name

SUPPLY: dict[Color, int] = {"S": 8, "A": 8, "M": 8, "H": 6}
"""The dice in the box (R1)."""


class Encounter(Value, frozen=True, cache_hash=True):
    """What the party faces, with the boxes and traits of the card or boss and of the floors.

    `colors` are those whose dice are rolled, and `option_time` is the time cost of a peril's option. `floors`
    gives the floor of each of the last boxes, which are the dungeon's. `recolored` lists the boxes that are printed
    grey but take only the option's colour, under the other reading of R32.
    """

    name: str
    kind: EncounterKind
    boxes: tuple[Box, ...]
    traits: Traits = Traits()
    colors: tuple[Color, ...] = COLORS
    option_time: int = 0
    boss_health: int = 0
    boss_damage: int = 0
    floors: tuple[int, ...] = ()
    recolored: tuple[int, ...] = ()

    def get_floor(self, box: int) -> int | None:
        """The floor that adds a box, or None for a box of the card or the boss."""
        own = len(self.boxes) - len(self.floors)
        return self.floors[box - own] if box >= own else None

    @property
    def entry_cost(self) -> tuple[int, int]:
        """The damage and time that the foe's ability and the peril's option cost before the roll (R25, R79)."""
        return self.traits.entry_damage, self.traits.entry_time + self.option_time

    def accepts(self, box: Box, candidate: Die) -> bool:
        """Whether a die of this kind may go on the box, whatever it shows (R9, R41, R105)."""
        if candidate.only:
            return candidate.only == "armor" and box.armor and self.takes_heroic(box)
        if candidate.color == "H":
            return self.takes_heroic(box)
        return box.color == "any" or DIE_COLOR[box.color] == candidate.color

    def takes_heroic(self, box: Box) -> bool:
        """Whether H dice may go on the box (R105)."""
        return not (box.hits and self.traits.no_heroic_on_skulls)

    def needs_first_die(self, box: Box) -> bool:
        """Whether the first die on the box is lost (R109). Only single boxes can be like that."""
        return self.traits.skulls_take_two and box.hits > 0 and not box.wide


@lru_cache(maxsize=4096)
def build_card_encounter(
    card: Card, option: int | None, open_doors: int, dungeon: Dungeon | None, floor: int, rules: Rules
) -> Encounter:
    """An encounter card, or a peril's chosen option, on a floor of a dungeon (R17)."""
    name, time = card.name, 0
    printed: tuple[PrintedBox, ...] = card.boxes
    if option is not None:
        chosen = card.options[option]
        name, printed, time = f"{card.name}: {chosen.name}", (chosen.box,), chosen.time
    own = Encounter(
        name, card.kind, tuple(box.resolve_value(open_doors) for box in printed), card.traits, option_time=time
    )
    return add_floors(own, open_doors, dungeon, floor, rules)


def add_floors(own: Encounter, open_doors: int, dungeon: Dungeon | None, floor: int, rules: Rules) -> Encounter:
    """The encounter with the boxes and rules of floors 1 to `floor`."""
    boxes, traits, colors = list(own.boxes), own.traits, COLORS
    floors: list[int] = []
    recolored: tuple[int, ...] = ()
    if dungeon:
        traits |= dungeon.traits(floor)
        for number, row in enumerate(dungeon.floors[:floor], 1):
            for box in row.peril if own.kind == "peril" else row.combat:
                boxes.append(box.resolve_value(open_doors))
                floors.append(number)
    if own.kind == "peril":
        named = sorted({box.color for box in own.boxes} - {"any"})
        colors = tuple(color for color in COLORS if color == "H" or color in map(DIE_COLOR.get, named))
        if not rules.grey_takes_any and len(named) == 1:
            recolored = tuple(index for index, box in enumerate(boxes) if box.color == "any")
            boxes = [structs.replace(box, color=named[0]) if box.color == "any" else box for box in boxes]
    return structs.replace(
        own, boxes=_add_armor(boxes, traits), traits=traits, colors=colors, floors=tuple(floors), recolored=recolored
    )


@lru_cache(maxsize=256)
def build_boss_encounter(boss: Boss, damage: int) -> Encounter:
    """One round against a boss that has taken some damage. No floor counts (R99)."""
    boxes = _add_armor([box.resolve_value(boss_damage=damage) for box in boss.boxes], boss.traits)
    return Encounter(boss.name, "boss", boxes, boss.traits, boss_health=boss.health, boss_damage=damage)


def _add_armor(boxes: list[Box], traits: Traits) -> tuple[Box, ...]:
    return tuple(structs.replace(box, armor=True) if box.color in traits.armored else box for box in boxes)


class UsableSkill(NamedTuple):
    """A skill or potion that one hero can use here, also called an offer.

    `variants` holds the ways to use it that are allowed here, each with its index in `Skill.variants`. `time` is
    what each use costs under Fade (R72, R73, R161).
    """

    seat: int
    skill: Skill
    potion: bool
    variants: tuple[tuple[int, Variant], ...]
    time: int = 0

    @property
    def key(self) -> str:
        """The entry in `Position.used` once it is used. Potion types are shared, so they have no seat."""
        return f"partner:{self.skill.id}" if self.seat and not self.potion else self.skill.id


class Scene(Value, frozen=True, cache_hash=True):
    """An encounter and the party that meets it.

    Attributes:
        skills: Each hero's skills, and those of her talents that act on dice.
        supply: The numbers of S, A, M and H dice that are not on hero cards.
        stored: The stored dice that a skill such as Water Blessing counts.
        life: The least damage that is fatal, for a caller who gives no `health`.
        chance: Whether the effects that roll dice may be used.
        health: What each hero has left before the consequences; empty if that is not known.
        max_health: Each hero's health when unhurt; empty if that is not known for all. It is known if `health` is.
        deck: The cards above the stairs; None if the stairs are far, as they are in a boss round.
        stairs: The time tokens on the stairs.
        first_aid: What each hero heals whenever she drinks a potion (R163); empty if neither heals anything.
        off_color: The dice of a peril's opening roll that R28 would not have let the party roll.
        talents: Each hero's talents; empty if neither has any. `add_talents` sets it, and all that follows from it.
        prevented_time: The time of the consequences that talents prevent before any step is taken (R162).
    """

    encounter: Encounter
    skills: tuple[tuple[Skill, ...], ...] = ((),)
    potions: tuple[Skill, ...] = ()
    tokens: int = 0
    guard: Guard | None = None
    supply: tuple[int, ...] = tuple(SUPPLY.values())
    stored: int = 0
    life: int | None = None
    chance: bool = True
    rules: Rules = Rules()
    health: PerHero = ()
    max_health: PerHero = ()
    deck: int | None = None
    stairs: int = 0
    first_aid: PerHero = ()
    off_color: Dice = ()
    talents: tuple[tuple[Talent, ...], ...] = ()
    prevented_time: int = 0

    @property
    def seats(self) -> int:
        """The number of heroes. Seat 0 is the hero, and seat 1 her partner."""
        return len(self.skills)

    @property
    def offers(self) -> tuple[UsableSkill, ...]:
        """Every skill and potion that works here, used or not."""
        kind, time = self.encounter.kind, self.encounter.traits.time_per_skill
        return _list_offers(self.skills, self.potions, kind, self.chance, time, self.rules.fade_charges_talents)

    @property
    def talent_dice(self) -> PerHero:
        """The H dice that talents add to each hero's opening roll here (R162)."""
        return tuple(
            sum(talent.heroic_dice for talent in own if talent.skill.works_in(self.encounter.kind))
            for own in self.talents or [()] * self.seats
        )

    @property
    def active_guard(self) -> Guard | None:
        """The hero's guard if it works here, with its amounts as they count in this kind of encounter."""
        guard, kind = self.guard, self.encounter.kind
        if guard is None or kind not in guard.where:
            return None
        if kind != "boss":
            return guard
        if "combat" not in guard.where and not self.rules.shield_aura_on_boss:
            return None
        return structs.replace(guard, prevent=_choose_for_boss(guard.boss_prevent, guard.prevent), swap=0, swap_up_to=0)

    @property
    def guard_time(self) -> int:
        """The time that taking the guard costs under Fade (R73)."""
        exempt = self.guard is not None and self.guard.passive and not self.rules.fade_charges_passives
        return 0 if exempt else self.encounter.traits.time_per_skill

    @property
    def tracks_drinker(self) -> bool:
        """Whether it matters which hero drinks a potion, as it does for two heroes with First Aid (R163)."""
        return len(self.first_aid) > 1

    @property
    def bars_prevention(self) -> bool:
        """Whether skills prevent no damage for this hero (R58)."""
        return self.guard is not None and self.guard.halve

    def find_skill(self, name: str) -> Skill | None:
        """The party's skill or potion type that has this whole name, whether or not it works here."""
        key = normalize_name(name)
        return next((skill for skill in chain(*self.skills, self.potions) if normalize_name(skill.name) == key), None)

    def compute_prevention(self, effect: Prevent) -> tuple[int, int]:
        """The damage and time that an effect prevents here (R57)."""
        on_boss = self.encounter.kind == "boss"
        return _choose_for_boss(effect.boss_damage, effect.damage) if on_boss else effect.damage, effect.time

    def compute_drop(self, effect: Roll) -> int:
        """How far the dice of a roll drop for the stored dice."""
        return self.stored // effect.drop_per_stored if effect.drop_per_stored else 0

    def apply_roll_effects(self, color: Color, pips: int, *, opening: bool) -> tuple[int, int]:
        """What a rolled die ends up showing, 0 if it is discarded, and the time that it costs (R67, R68, R94)."""
        traits = self.encounter.traits
        time = traits.time_per_one if pips == 1 else 0
        if pips in traits.discard_rolled:
            return 0, time
        drops = color == "H" and (opening or self.rules.poison_every_roll)
        return max(1, pips - traits.heroic_drop) if drops else pips, time


def add_talents(scene: Scene, talents: Sequence[tuple[Talent, ...]]) -> Scene:
    """A scene without talents, once each hero's have been added. Its `max_health` must count theirs already.

    A talent's effects are left out if the hero holds a skill of the same name, since nobody has a skill twice (R132).
    """
    if not any(talents):
        return scene
    encounter, skills = scene.encounter, []
    for held, own in zip(scene.skills, talents, strict=True):
        taken = {skill.id for skill in (*held, *scene.potions)}
        skills.append((*held, *(talent.skill for talent in own if talent.effects and talent.id not in taken)))
    first_aid = tuple(sum(talent.heal_on_potion for talent in own) for own in talents)
    saved = sum(talent.save_time for talent in chain(*talents) if talent.skill.works_in(encounter.kind))
    off_option = min(saved, encounter.option_time)
    return structs.replace(
        scene,
        encounter=structs.replace(encounter, option_time=encounter.option_time - off_option),
        skills=tuple(skills),
        first_aid=first_aid if any(first_aid) else (),
        talents=tuple(talents),
        prevented_time=saved - off_option,
    )


def _choose_for_boss(special: int | None, usual: int) -> int:
    return usual if special is None else special


@lru_cache(maxsize=1024)
def _list_offers(
    skills: tuple[tuple[Skill, ...], ...],
    potions: tuple[Skill, ...],
    kind: EncounterKind,
    chance: bool,
    fade_time: int,
    fade_charges_talents: bool,
) -> tuple[UsableSkill, ...]:
    def is_allowed(variant: Variant) -> bool:
        lacks_partner = len(skills) == 1 and any(effect.partner for effect in variant)
        return bool(variant) and not lacks_partner and (chance or not rolls_dice(variant))

    offers = []
    for seat, own in enumerate(skills):
        for skill, potion in [*((skill, False) for skill in own), *((skill, True) for skill in potions)]:
            variants = tuple((number, variant) for number, variant in enumerate(skill.variants) if is_allowed(variant))
            if variants and skill.works_in(kind):
                is_free = potion or (isinstance(skill, TalentSkill) and not fade_charges_talents)
                offers.append(UsableSkill(seat, skill, potion, variants, 0 if is_free else fade_time))
    return tuple(offers)
