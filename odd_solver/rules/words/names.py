"""Decides what each name in a text refers to, from the words around it and from the rest of the text.

`Yeti` is a boss, and is short for a dungeon. `Dodge` is a skill, and is short for an option of two perils.
"""

from collections.abc import Sequence

from odd_solver.rules.cards import FLOORS
from odd_solver.rules.dice import COLOR_NAMES
from odd_solver.rules.words.context import Context
from odd_solver.rules.words.facts import Fact, Sentence
from odd_solver.rules.words.lexicon import Meaning
from odd_solver.rules.words.name_lists import read_alternatives, read_lists
from odd_solver.tabletop.errors import Suggestions, UnknownName
from odd_solver.tabletop.names import quote, slugify

_ROLES = ("name", "item", "door", "used")


def resolve_names(sentence: Sentence, facts: Sequence[Fact], context: Context) -> list[Fact]:
    """Give each name its one `Meaning` as its value. A `name` fact takes the kind of that meaning."""
    read = read_lists(sentence, facts)
    for narrow in (_follow_neighbors, _rule_out, _rule_out, _take_what_is_missing, _rule_out, _prefer_whole_name):
        for index, fact in enumerate(read):
            if fact.kind == "name" and len(fact.value) > 1:
                read[index] = narrow(_Name(sentence, fact, read[:index] + read[index + 1 :], context))
    for index, fact in enumerate(read):
        if fact.kind in _ROLES:
            if len(fact.value) > 1:
                raise _refuse_meanings(sentence, fact, context)
            kind = fact.value[0].kind if fact.kind == "name" else fact.kind
            read[index] = fact._replace(kind=kind, value=fact.value[0])
    return read_alternatives(sentence, read)


class _Name:
    """One name, and what the rest of the text and the caller's fields say."""

    def __init__(self, sentence: Sentence, fact: Fact, others: Sequence[Fact], context: Context) -> None:
        self.sentence, self.fact, self.others, self.context = sentence, fact, others, context
        self.kinds = {meaning.kind for meaning in fact.value}

    def list_ids(self, *kinds: str) -> set[str]:
        """List the things of these kinds that the caller, or other names, surely refer to."""
        sure = [fact.value[0] for fact in self.others if fact.kind == "name" and len(fact.value) == 1]
        given = {self.context.given[kind] for kind in kinds if kind in self.context.given}
        return given | {meaning.id for meaning in sure if meaning.kind in kinds}

    def says(self, *kinds: str) -> bool:
        """Tell whether the rest of the text, or a field, states something of one of these kinds."""
        return any(fact.kind in kinds for fact in self.others) or any(kind in self.context.given for kind in kinds)


def _follow_neighbors(name: _Name) -> Fact:
    """Use the words that stand next to a name, as in `in the yeti`, `yeti floor 2` and `against the yeti`."""
    sentence, fact = name.sentence, name.fact
    before, after = sentence.list_tags_before(fact), sentence.list_tags_after(fact)
    previous, following = sentence.find_neighbor(fact.first, -1), sentence.find_neighbor(fact.last, 1)
    if "versus" in before:
        return fact.keep_kinds("boss", "card")
    if "dungeon" in before | after:
        return fact.keep_kinds("dungeon")
    if "boss" in previous | following and not name.list_ids("card"):
        return fact.keep_kinds("boss")
    if "option" in before | after or ("@card" in previous and not before and _list_fitting_options(name)):
        return fact.keep_kinds("option")
    if {"skill", "option"} <= name.kinds and "@skill" in previous | following:
        return fact.keep_kinds("skill")
    return fact.keep_kinds("dungeon") if "in" in before or "floor" in following else fact


def _list_fitting_options(name: _Name) -> list[Meaning]:
    """List the name's meanings that are an option of the named peril, and of a colour that the text's dice allow."""
    catalog = name.context.catalog
    cards = {catalog.cards[each].id for each in name.list_ids("card")}
    colors = {COLOR_NAMES[die.color] for fact in name.others if fact.kind == "dice" for die in fact.value.faces}
    return [
        meaning
        for meaning in name.fact.value
        if meaning.kind == "option" and meaning.id in cards
        if colors <= {"heroic"} or catalog.cards[meaning.id].options[meaning.number].box.color in colors
    ]


def _rule_out(name: _Name) -> Fact:
    """Drop the meanings for which the text has no room: the party faces one thing, in one dungeon."""
    cards = {name.context.catalog.cards[each].id for each in name.list_ids("card")}
    bosses, heroes = name.list_ids("boss"), name.list_ids("hero", "partner")
    has_option = bool(name.list_ids("option")) or name.says("option_number", "option_ordinal", "color")

    def is_possible(meaning: Meaning) -> bool:
        match meaning.kind:
            case "card":
                return not bosses and (not cards or meaning.id in cards)
            case "boss":
                return not cards and not bosses
            case "dungeon" | "floor_name":
                return not name.list_ids("dungeon", "floor_name")
            case "option":
                return not has_option and meaning.id in cards
            case "ability" | "gamble":
                return meaning.id in heroes
        return True

    return name.fact.keep_meanings(is_possible)


def _take_what_is_missing(name: _Name) -> Fact:
    """Choose the meaning without which the question would be incomplete."""
    if {"boss", "dungeon"} <= name.kinds:
        return name.fact.keep_kinds("boss" if _is_at_boss(name) else "dungeon")
    needs_option = (name.context.needs_option or name.says("dice", "roll")) and not name.list_ids("option")
    if needs_option and _list_fitting_options(name):
        return name.fact.keep_kinds("option")
    return name.fact


def _is_at_boss(name: _Name) -> bool:
    """Tell whether a name such as `yeti` is the boss, in a text that names no card and no dungeon."""
    speaks_of_boss = name.says("boss_damage", "boss_health") or any(fact.mentions("boss") for fact in name.others)
    if speaks_of_boss or name.context.is_boss_fight:
        return True
    is_above = any(fact.kind == "floor" and fact.value < FLOORS for fact in name.others)
    if is_above or name.says("deck", "stairs", "closed", "door", "boxes"):
        return False
    # A position needs something to face. A situation needs only a dungeon, unless it has a roll.
    has_roll = name.says("roll") or any(fact.kind == "dice" and not fact.value.counts for fact in name.others)
    is_described = name.sentence.list_tags_after(name.fact) & {"has", "with", "at"} and name.says("health", "damage")
    is_place = "at" in name.sentence.list_tags_before(name.fact) and not name.says("floor")
    return not name.context.is_situation or has_roll or bool(is_described) or is_place


def _prefer_whole_name(name: _Name) -> Fact:
    """Take a whole name over part of a longer one: `mana` is the potion, and not the skill Mana Fountain."""
    return name.fact.keep_meanings(lambda meaning: meaning.whole)


def _refuse_meanings(sentence: Sentence, fact: Fact, context: Context) -> UnknownName:
    ids, described = [], []
    for meaning in fact.value:
        is_option = meaning.kind == "option"
        own = slugify(context.catalog.cards[meaning.id].options[meaning.number].name) if is_option else meaning.id
        ids.append(own)
        described.append(f"the {meaning.kind} {quote(own)}" + f" of {quote(meaning.id)}" * is_option)
    readings = Suggestions(list(dict.fromkeys(ids)), f"; it could be {' or '.join(described)}")
    typed = quote(sentence.show(fact.first, fact.last))
    return UnknownName(f"{typed} has more than one reading", field="text", suggestions=readings)
