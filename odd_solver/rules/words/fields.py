"""Turns a text into the fields of a request."""

from collections.abc import Collection
from typing import Any

from odd_solver.rules.cards import FLOORS, Boss, Card
from odd_solver.rules.catalog import get_level_card
from odd_solver.rules.dice import COLOR_NAMES, COLORS, parse_dice, spell_out
from odd_solver.rules.dice_counts import format_counts, parse_counts
from odd_solver.rules.words.context import Context
from odd_solver.rules.words.facts import Fact, Sentence
from odd_solver.rules.words.hero_fields import Fields, HeroReader, find_only, refuse_contradiction
from odd_solver.rules.words.lexicon import get_lexicon
from odd_solver.rules.words.names import resolve_names
from odd_solver.rules.words.owners import Party, assign_owners
from odd_solver.rules.words.parser import parse_sentence
from odd_solver.rules.words.tokens import tokenize
from odd_solver.tabletop.names import quote, slugify


def read_fields(text: str, context: Context) -> Fields:
    """Read every field that a text states, whether or not the question takes it."""
    sentence = Sentence(text, tokenize(text, get_lexicon(context.catalog)))
    facts = resolve_names(sentence, parse_sentence(sentence), context)
    return _TableReader(sentence, assign_owners(sentence, facts, context), context).read_fields()


class _TableReader:
    """Fills in `fields` one subject at a time. Later subjects look at what earlier ones have filled in."""

    def __init__(self, sentence: Sentence, party: Party, context: Context) -> None:
        self.sentence, self.party, self.context, self.catalog = sentence, party, context, context.catalog
        self.fields: Fields = {}

    def read_fields(self) -> Fields:
        self._read_dungeon()
        self._read_cards()
        self._read_boss()
        self._read_heroes()
        self._read_option()
        self._read_doors()
        self._read_deck()
        self._read_potions()
        self._read_level()
        self._read_moment()
        return self.fields

    def _list(self, *kinds: str) -> list[Fact]:
        return [fact for fact in self.party.table if fact.kind in kinds]

    def _find(self, *kinds: str) -> Fact | None:
        return find_only(self.sentence, self.party.table, *kinds)

    def _get(self, field: str) -> Any:
        """Return what the text, or else the caller, gave for `card`, `boss` or `dungeon`."""
        return self.fields.get(field) or self.context.given.get(field)

    def _state(self, field: str, *claims: tuple[Fact, Any]) -> None:
        """Set a field from the facts that give it a value. They must all give the same."""
        for fact, value in claims:
            if self.fields.setdefault(field, value) != value:
                raise refuse_contradiction(self.sentence, claims[0][0], fact)

    def _copy(self, field: str) -> None:
        self._state(field, *((fact, fact.value) for fact in self._list(field)))

    def _read_dungeon(self) -> None:
        named = [fact for fact in self._list("dungeon", "floor") if not isinstance(fact.value, int)]
        self._state("dungeon", *((fact, fact.value.id) for fact in named))
        dungeon = self._get("dungeon")
        last = len(self.catalog.dungeons[dungeon].floors) if dungeon else FLOORS
        floors = [(fact, getattr(fact.value, "number", fact.value)) for fact in self._list("floor")]
        self._state("floor", *floors, *((fact, last) for fact in self._list("last_floor")))

    def _read_cards(self) -> None:
        cards, doors = self._list("card"), self._list("door")
        ids = list(dict.fromkeys(fact.value.id for fact in cards))
        counted = self._find("open_doors", "door_count")
        if len(cards) > 1 and counted and counted.value == len(cards) + len(doors) and self.context.is_situation:
            cards, doors = [], cards + doors  # As in `2 open doors, ogre and bandit`.
        elif len(ids) > 1:
            other = next(fact for fact in cards if fact.value.id != ids[0])
            readings = [f"{ids[0]}, other door {other.value.id}", f"{other.value.id}, other door {ids[0]}"]
            raise self.sentence.refuse(other, f"is a second card beside {quote(ids[0])}", readings)
        elif len(doors) == 1 and not (cards or self._get("card") or self.context.is_situation):
            cards, doors = doors, []
        # Two options with `or` between them have become facts of the kind `card`, and so leave the choice open.
        self._state("card", *((fact, fact.value.id) for fact in cards))
        if not self._get("card") and (option := self._find("option")):
            self.fields["card"] = option.value.id
        if doors:
            self.fields["doors"] = [fact.value.id for fact in doors]

    def _read_boss(self) -> None:
        named, context = self._find("boss"), self.context
        clues = [*self._list("boss"), *self.party.boss, *(f for f in self._list("mention") if f.value == "boss")]
        dungeon = self.catalog.dungeons[self._get("dungeon")] if self._get("dungeon") else None
        if not clues and not (context.is_boss_fight and dungeon):
            return
        if card := self._get("card"):
            raise self.sentence.refuse(clues[0], f"speaks of a boss, but the party faces {quote(card)}")
        own = self.catalog.bosses[dungeon.boss].id if dungeon and dungeon.boss else None
        if not (name := named.value.id if named else context.given.get("boss") or own):
            raise self.sentence.refuse(clues[0], "needs the name of the boss or of its dungeon")
        if named and own and own != name:
            raise self.sentence.refuse(named, f"is not the boss of {quote(self._get('dungeon'))}", [own])
        boss = self.catalog.bosses[name]
        self._state(
            "boss_damage",
            *((fact, self._count_boss_damage(fact, boss)) for fact in self.party.boss if fact.kind != "max_health"),
        )
        for fact in self.party.boss:
            if fact.kind == "max_health" and fact.value != boss.health:
                raise self.sentence.refuse(fact, f"does not fit {quote(boss.name)}, which has {boss.health} health")
        if not context.is_situation:
            self.fields["boss"] = name
            return
        if "boss_damage" not in context.given:
            self.fields.setdefault("boss_damage", 0)
        lairs = [each.id for each in self.catalog.dungeons if each.boss and self.catalog.bosses[each.boss] == boss]
        if not dungeon and len(lairs) == 1:
            self.fields["dungeon"] = lairs[0]

    def _count_boss_damage(self, fact: Fact, boss: Boss) -> int:
        damage: int = fact.value if fact.kind.endswith("damage") else boss.health - fact.value
        if not 0 <= damage < boss.health:
            raise self.sentence.refuse(fact, f"does not fit {quote(boss.name)}, which has {boss.health} health")
        return damage

    def _read_heroes(self) -> None:
        context, heroes = self.context, []
        has_encounter = bool(self._get("card")) or "boss_damage" in self.fields.keys() | context.given.keys()
        self.readers: list[HeroReader] = []
        for facts, field in zip(self.party.heroes, ("hero", "partner"), strict=False):
            named = find_only(self.sentence, facts, "hero")
            hero = named.value.id if named else context.given.get(field)
            for fact in facts:
                if fact.kind == "ability" and fact.value.id != hero:
                    raise self.sentence.refuse(fact, f"comes with the hero {quote(fact.value.id)}, so name her")
            side = self.catalog.side(hero, len(self.party.heroes), "text") if hero else None
            self.readers.append(HeroReader(self.sentence, facts, side, context))
            heroes.append(({"hero": hero} if named else {}) | self.readers[-1].read_fields(has_encounter=has_encounter))
        heroes = _move_partners_dice(heroes)
        if not context.is_situation and (stored := [each.pop("stored") for each in heroes if "stored" in each]):
            heroes[0]["stored"] = sum(stored)
        self.fields = heroes[0] | self.fields | ({"partner": heroes[1]} if heroes[1:] and heroes[1] else {})
        if heroes[1:] and not heroes[1] and "partner" not in context.given:
            mention = next(fact for fact in self._list("mention") if fact.value == "partner")
            raise self.sentence.refuse(mention, "needs the name of a hero, or her dice")

    def _read_option(self) -> None:
        facts = self._list("option", "option_number", "option_ordinal", "color")
        card = self.catalog.cards[self._get("card")] if self._get("card") else None
        if facts and not (card and card.options):
            raise self.sentence.refuse(facts[0], "goes with a peril, but none is named")
        if not card or not card.options:
            return
        rolls = " ".join(each.get("roll", "") for each in (self.fields, self.fields.get("partner", {})))
        rolled = _list_options_of_color(card, {each.color for each in parse_dice(rolls)} - {"H"})
        self._state("option", *((fact, self._number_option(fact, card, rolled)) for fact in facts))
        if self.context.needs_option and len(rolled) == 1:
            self.fields.setdefault("option", rolled[0])  # Only the chosen option's colour is rolled (R28).

    def _number_option(self, fact: Fact, card: Card, rolled: list[int]) -> int:
        if fact.kind == "option":
            numbers = [fact.value.number] * (fact.value.id == card.id)
        elif fact.kind == "color":
            numbers = _list_options_of_color(card, {fact.value})
        else:
            numbers = [fact.value - (fact.kind == "option_ordinal")]
        # Options are numbered from 0, but a player whose dice fit only option 0 may well call it option 1.
        counts_from_one = fact[:2] == ("option_number", 1) and rolled == [0]
        if len(numbers) != 1 or numbers[0] >= len(card.options) or counts_from_one:
            names = [slugify(option.name) for option in card.options]
            raise self.sentence.refuse(fact, f"does not name one option of {quote(card.name)}", names)
        return int(numbers[0])

    def _read_doors(self) -> None:
        has_card = bool(self._get("card"))
        for fact in self._list("doors_left") + ([] if has_card else self._list("door_count")):
            if "doors" not in self.fields or fact.value != len(self.fields["doors"]):
                readings = [f"{fact.value} {'other ' * has_card}open doors", f"{fact.value} closed doors"]
                raise self.sentence.refuse(fact, "does not say whether the doors are open", readings)
        counts = [(fact, fact.value) for fact in self._list("open_doors", "door_count")]
        self._state("open_doors", *counts, *((fact, fact.value + has_card) for fact in self._list("other_doors")))
        self._copy("closed")
        if "doors" in self.fields and not self.context.is_situation:
            named = len(self.fields["doors"]) + 1
            if self.fields.setdefault("open_doors", named) < named:
                raise self.sentence.refuse(self._list("door")[-1], "is one open door more than were counted")

    def _read_deck(self) -> None:
        shows_stairs = any(fact.value == 0 for fact in self._list("deck")) or self._list("stairs")
        for fact in self._list("tokens_on_it"):
            if not shows_stairs:
                raise self.sentence.refuse(fact, "does not say what they lie on", [f"{fact.value} on the stairs"])
        stairs = self._list("stairs", "tokens_on_it")
        self._state("stairs", *((fact, fact.value) for fact in stairs))
        self._state(
            "deck", *((fact, fact.value) for fact in self._list("deck")), *((fact, 0) for fact in stairs if fact.value)
        )
        if stairs and "deck" not in self.context.given:
            self.fields.setdefault("deck", 0)

    def _read_potions(self) -> None:
        if types := list(dict.fromkeys(fact.value.id for fact in self._list("potion"))):
            self.fields["potions"] = types
        self._copy("tokens")
        if (counted := self._list("potion_count")) and "tokens" not in self.context.given:
            self.fields.setdefault("tokens", sum(fact.value for fact in counted))

    def _read_level(self) -> None:
        self._copy("xp")
        self._copy("level")
        if not (level := self._find("level")):
            return
        beside = self.sentence.find_neighbor(level.first, -1) | self.sentence.find_neighbor(level.last, 1)
        in_dungeon = "@dungeon" in beside or "dungeon" in self.sentence.list_tags_before(level)
        if (
            in_dungeon
            and "floor" not in self.fields.keys() | self.context.given.keys()
            and "dungeon" in self.fields
            and not self.party.boss
            and "@hero" not in beside
            and level.value > 1
            and "boss" not in self.fields
        ):
            readings = [f"floor {level.value}", f"floor 1, level {level.value}"]
            raise self.sentence.refuse(level, "may be the dungeon's floor or the party's level", readings)
        if self.context.takes_hand and 1 <= level.value <= 4 and "hand" not in self.context.given:
            self._add_bonus_dice(level)

    def _add_bonus_dice(self, level: Fact) -> None:
        """A hand includes the H dice of the party's level (R27), unless it already has some."""
        hands = [each.get("hand", "") for each in (self.fields, self.fields.get("partner", {}))]
        bonus = get_level_card(level.value, len(self.readers)).bonus_dice
        if not bonus or "H" in "".join(hands):
            return
        if len(self.readers) > 1:
            raise self.sentence.refuse(level, "adds H dice that either hero may roll, so give them in a hand")
        counts = parse_counts(hands[0] or self.readers[0].count_printed_dice(level), "text")
        self.fields["hand"] = format_counts([*counts[:3], bonus])

    def _read_moment(self) -> None:
        """Words such as `flee` and `loot` say what the player asks. With a roll, she asks how to spend it."""
        has_roll = any("roll" in each for each in (self.fields, self.fields.get("partner", {}), self.context.given))
        facts = self._list("at")
        if not facts or has_roll or not self.context.is_situation or "boss_damage" in self.fields:
            return
        if self._get("card") and {fact.value for fact in facts} & {"door", "loot"}:
            facts = [fact for fact in facts if fact.value != "door" or all(f.value != "loot" for f in facts)]
            facts = [fact for fact in facts if fact.value != "turn" or any(f.value == "loot" for f in facts)]
        self._state("at", *((fact, {"descend": "turn"}.get(fact.value, fact.value)) for fact in facts))
        if any(fact.value == "descend" for fact in facts) and "deck" not in self.context.given:
            self.fields.setdefault("deck", 0)
        if self.fields["at"] in ("turn", "stairs") and "card" in self.fields and "option" not in self.fields:
            self.fields["doors"] = [*self.fields.get("doors", ()), self.fields.pop("card")]


def _list_options_of_color(card: Card, colors: Collection[str]) -> list[int]:
    names = {COLOR_NAMES[color] for color in COLORS if color in colors}
    return [number for number, option in enumerate(card.options) if {option.box.color} == names]


def _move_partners_dice(heroes: list[Fields]) -> list[Fields]:
    """Move the dice that are marked as the partner's, such as `pS4`, into her own fields."""
    for field in ("roll", "pool"):
        dice = [
            die.held_by(die.seat or seat) for seat, own in enumerate(heroes) for die in parse_dice(own.pop(field, ""))
        ]
        heroes += [{}] * (len(heroes) == 1 and any(die.seat for die in dice))
        for seat, own in enumerate(heroes):
            if text := spell_out(die.held_by(0) for die in dice if die.seat == seat):
                own[field] = text
    return heroes
