"""The heroes of a described situation: the cards that account for their dice and health, and the party's level."""

from collections.abc import Sequence
from itertools import islice, product

from msgspec import structs

from odd_solver.game.copies import CopyPicker
from odd_solver.game.loot import count_free_slots
from odd_solver.game.party import CardIds, Member, add_cards, sum_stats
from odd_solver.game.situation.fields import HeroSituation
from odd_solver.game.table import LAST_LEVEL, Table
from odd_solver.rules.cards import DeckCard, Stats
from odd_solver.rules.catalog import Catalog, get_level_card
from odd_solver.rules.dice import COLORS, Color, Dice, parse_dice
from odd_solver.rules.dice_counts import format_counts, parse_counts
from odd_solver.rules.hero_setup import find_named
from odd_solver.tabletop.display.text import format_count, join_words
from odd_solver.tabletop.errors import BadRequest, Impossible
from odd_solver.tabletop.names import normalize_name, quote

# Eight items with two copies each can be read in this many ways.
_MAX_READINGS = 256
_ONE_DIE = (Stats(strength=1), Stats(agility=1), Stats(magic=1))
_HEROIC: tuple[Color, ...] = ("H",)


class DescribedHero:
    """One hero as she was described. It turns the description into a `Member`, and notes what it has to assume."""

    def __init__(self, said: HeroSituation, seat: int, players: int, cards: Catalog, assumed: list[str]) -> None:
        self.said, self.seat, self._players, self._cards, self._assumed = said, seat, players, cards, assumed
        self.prefix = "partner." * seat
        if said.hero is None:
            raise BadRequest("say which hero plays", field=f"{self.prefix}hero")
        self.card = cards.heroes.find(said.hero, f"{self.prefix}hero")
        self.side = cards.side(self.card.id, players, f"{self.prefix}hero")
        self.talents = find_named(said.talents, cards.talents, f"{self.prefix}talents")
        self.stats = sum_stats([self.side.stats, *(Stats(health=talent.health) for talent in self.talents)])
        self.counts = None if said.dice is None else parse_counts(said.dice, f"{self.prefix}dice")
        self.roll: Dice = parse_dice(said.roll or "", f"{self.prefix}roll")
        if not seat and any(each.seat for each in self.roll):
            raise BadRequest("a partner's dice belong in her own 'roll'", field="roll")
        self.roll = tuple(each.held_by(seat) for each in self.roll)
        self.stored = _HEROIC * said.stored if isinstance(said.stored, int) else said.stored or ()

    def take_skills(self, picker: CopyPicker) -> tuple[CardIds, CardIds]:
        """Her skills, as `CopyPicker.take_skills` gives them. What is printed on her own card may be listed too."""
        side = self.side
        printed = [normalize_name(part.name) for part in (side.skill, side.guard, side.knack, side.feat) if part]
        names = [name for name in self.said.skills or () if normalize_name(name) not in printed]
        return picker.take_skills(names, self.talents, f"{self.prefix}skills")

    def build_member(self, picker: CopyPicker, skills: tuple[CardIds, CardIds], level: int) -> Member:
        """The hero with her items. `level` is the highest that the party can be at."""
        said, name = self.said, self.card.name
        named = self._take_named_items(picker)
        known = sum_stats([self.stats, *(copy.item for copy in named)])
        max_health = said.max_health or max(known.health, said.health or 0)
        self._check_health(max_health, known.health)
        unnamed = self._list_unnamed_items(known, max_health - known.health, level, len(named))

        dice = format_counts(sum_stats([known, *unnamed]).dice)
        if self.counts is None and (unnamed or said.items is None):
            items = format_count(len(named) + len(unnamed), "item") if unnamed else "no items"
            self._assumed.append(f"The {name} has {items}, and her dice are {dice}.")
        if said.health is None:
            self._assumed.append(f"The {name} is unhurt, with {max_health} health.")
        elif said.max_health is None and unnamed:
            self._assumed.append(f"The {name} has {max_health} health when she is unhurt.")
        if said.skills is None:
            self._assumed.append(f"The {name} has learned no skills.")
        items_held = add_cards((), *(copy.id for copy in named), *map(picker.add_item, unnamed))
        damage = max_health - (said.health or max_health)
        (learned, basic), talents = skills, tuple(talent.id for talent in self.talents)
        return Member(self.card.id, damage, items_held, learned, self.stored, talents, basic)

    def _check_health(self, max_health: int, known: int) -> None:
        field = f"{self.prefix}max_health"
        if max_health < (self.said.health or 0):
            raise BadRequest(f"expected no less than her 'health', {self.said.health}", field=field)
        if max_health < known:
            raise Impossible(f"the {self.card.name} has at least {known} health when she is unhurt", field=field)

    def _take_named_items(self, picker: CopyPicker) -> list[DeckCard]:
        """The copies that her items are. Where a title fits several, one that agrees with her dice and health."""
        names, field = self.said.items or (), f"{self.prefix}items"
        copies = [picker.list_free_copies(name, field) for name in names]
        readings = [
            reading
            for reading in islice(product(*copies), _MAX_READINGS)
            if len({copy.id for copy in reading}) == len(reading)
        ]
        if not readings:
            raise Impossible("a card is listed more often than the deck has it", field=field)
        fitting = [reading for reading in readings if self._agrees_with(reading)] or readings[:1]
        if len({sum_stats([copy.item for copy in reading]) for reading in fitting}) > 1:
            ids = join_words([quote(copy.id) for copy in fitting[0]])
            self._assumed.append(f"The items of the {self.card.name} are the copies {ids}.")
        for copy in fitting[0]:
            picker.take(copy)
        return list(fitting[0])

    def _agrees_with(self, items: Sequence[DeckCard]) -> bool:
        stats = sum_stats([self.stats, *(copy.item for copy in items)])
        has_the_dice = all(have <= said for have, said in zip(stats.dice, self.counts or stats.dice, strict=False))
        return has_the_dice and stats.health <= (self.said.max_health or stats.health)

    def _list_unnamed_items(self, known: Stats, health: int, level: int, named: int) -> list[Stats]:
        """An item for each die that her card and her named items do not explain, with the unexplained `health`."""
        if self.counts and any(said < have for said, have in zip(self.counts, known.dice, strict=False)):
            whose = "card and items give" if named else "card gives"
            least = format_counts(known.dice)
            raise Impossible(f"the {self.card.name}'s {whose} her at least {least}", field=f"{self.prefix}dice")
        counts = self.counts or [sum(each.color == color for each in self.roll) for color in COLORS]
        dice = [color for color, have in enumerate(known.dice) for _ in range(counts[color] - have)]
        if self.counts is None:
            # A roll may also hold dice from a feat or a skill, so one that is too large is no contradiction.
            slots = sum(talent.slots for talent in self.talents)
            del dice[max(0, get_level_card(level, self._players).items + slots - named) :]
        elif health > len(dice):
            self._assumed.append(
                f"The {self.card.name}'s items give her more health than dice, as no printed item does."
            )
        count = max(len(dice), min(health, 1) if self.counts else health)
        return [
            structs.replace(
                _ONE_DIE[dice[n]] if n < len(dice) else Stats(), health=health // count + (n < health % count)
            )
            for n in range(count)
        ]

    def count_bonus_dice(self, *, at_boss: bool) -> int:
        """The H dice that she must owe to the level. No feat works against the boss, so there her roll shows them."""
        from_talents = sum(talent.heroic_dice for talent in self.talents)
        if self.counts:
            return max(0, self.counts[-1] - from_talents - (0 if at_boss else self.stored.count("H")))
        return max(0, sum(each.color == "H" for each in self.roll) - from_talents) if at_boss else 0


def find_level(table: Table, heroes: Sequence[DescribedHero], stated: int | None, *, at_boss: bool) -> int:
    """The stated level, or else the lowest that allows the heroes' items, skills and bonus dice."""
    bonus_dice = sum(hero.count_bonus_dice(at_boss=at_boss) for hero in heroes)
    for level in [stated] if stated else range(1, LAST_LEVEL + 1):
        table = table.but(level=level)
        excess = next(filter(None, (_find_excess(table, hero) for hero in heroes)), None)
        if not excess and bonus_dice <= table.level_card.bonus_dice:
            return level
    if excess:
        raise excess
    for hero in heroes:
        if hero.counts and hero.count_bonus_dice(at_boss=at_boss) > table.level_card.bonus_dice:
            given = format_count(table.level_card.bonus_dice, "H die", "H dice")
            raise Impossible(f"level {table.level} gives {given}", field=f"{hero.prefix}dice", rule="R133")
    return table.level


def _find_excess(table: Table, hero: DescribedHero) -> Impossible | None:
    """The error for a hero who holds more items or skills than the table's level allows."""
    member, said, limits = table.heroes[hero.seat], hero.said, table.level_card
    if count_free_slots(table, hero.seat, "skill") < 0 and len(member.skills) > limits.skills:
        held, most, field = format_count(len(member.skills), "skill"), limits.skills, "skills"
    elif count_free_slots(table, hero.seat, "item") < 0:
        held, most = format_count(len(member.items), "item"), limits.items
        causes = {"items": len(said.items or ()) > most, "dice": hero.counts, "max_health": said.max_health}
        field = next((name for name, is_cause in causes.items() if is_cause), "health")
    else:
        return None
    cause = f"that takes {held}, but at level {table.level} the {hero.card.name} holds at most {most}"
    return Impossible(cause, field=hero.prefix + field, rule="R133")
