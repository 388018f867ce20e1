"""Decides what each name in a text refers to, from the words around it and from the rest of the text.

`Yeti` is a boss and is short for a dungeon. `Dodge` is a skill and is short for two options. `Ogre` may be the card
that the party faces, an item, or another open door.
"""

from collections.abc import Callable, Iterator, Sequence

from odd_solver.rules.cards import FLOORS
from odd_solver.rules.words.context import Context
from odd_solver.rules.words.facts import BREAKS, Fact, Sentence
from odd_solver.rules.words.lexicon import Meaning
from odd_solver.tabletop.errors import Suggestions, UnknownName
from odd_solver.tabletop.names import quote, slugify

# For each word that heads a list: the kinds of name that it takes, and the kind of fact that they become.
_LISTS = {
    "skill": (("skill", "ability", "talent"), ""),
    "potion": (("potion",), ""),
    "talent": (("talent",), ""),
    "used": (("skill", "talent"), "used"),
    "item": (("card",), "item"),
    "items": (("card",), "item"),
    "door": (("card",), "door"),
    "open": (("card",), "door"),
}
_NOT_A_CHOICE = {"@skill", "@potion", "@talent", "@hero", "@option", "dice_part"}


def resolve_names(sentence: Sentence, facts: list[Fact], context: Context) -> list[Fact]:
    """Replace each `name` fact with one of the kind that it refers to, whose value is its one `Meaning`."""
    facts, roles = list(facts), {}
    for index in range(len(facts)):
        if facts[index].kind == "list":
            kinds, role = _LISTS[facts[index].value]
            listed = _find_listed(sentence, facts, index, kinds)
            for each in listed:
                facts[each] = _keep_kinds(facts[each], kinds)
                roles[each] = role
            if not listed and role in ("used", "item"):
                facts[index] = _read_empty_list(sentence, facts[index], context)
    names = [index for index, fact in enumerate(facts) if fact.kind == "name"]
    for choose in (_follow_neighbors, _rule_out, _rule_out, _take_what_is_missing, _rule_out, _prefer_whole_name):
        for index in names:
            if not roles.get(index):
                others = [facts[each] for each in range(len(facts)) if each != index and not roles.get(each)]
                facts[index] = choose(_Name(sentence, facts[index], others, context))
    for index in names:
        if len(facts[index].value) > 1:
            raise _refuse_meanings(sentence, facts[index], context)
        (meaning,) = facts[index].value
        facts[index] = facts[index]._replace(kind=roles.get(index) or meaning.kind, value=meaning)
    return list(_read_alternatives(sentence, [fact for fact in facts if fact.kind != "list"]))


def _narrow(fact: Fact, keep: Callable[[Meaning], bool]) -> Fact:
    """Keep only some of a name's meanings, unless that leaves none."""
    return fact._replace(value=tuple(filter(keep, fact.value)) or fact.value)


def _keep_kinds(fact: Fact, kinds: Sequence[str]) -> Fact:
    return _narrow(fact, lambda meaning: meaning.kind in kinds)


def _find_listed(sentence: Sentence, facts: Sequence[Fact], index: int, kinds: Sequence[str]) -> list[int]:
    """Find the names that a word such as `items` heads, or else those that it ends, as in `ogre and rat items`."""
    head = facts[index]

    def walk(step: int) -> Iterator[int]:
        at = index
        while 0 <= (at := at + step) < len(facts) and facts[at].kind == "name":
            between = sentence.list_tags_between(*sorted((facts[at - step], facts[at]), key=lambda fact: fact.first))
            is_first = at == index + step
            if not any(meaning.kind in kinds for meaning in facts[at].value) or "versus" in between:
                return
            if between & BREAKS if is_first else "stop" in between or (step < 0 and "and" not in between):
                return
            if (is_first and between & {"and", "with"}) or (not is_first and between & {"with", "in", "has"}):
                return
            yield at
            if step > 0 and (head.value == "item" or "and" in between):
                return

    following, preceding = list(walk(1)), list(walk(-1))
    has_colon = "colon" in sentence.list_tags_after(head)
    if head.value in ("door", "open") and not has_colon:
        # `I open the door: ogre` and `behind the door is an ogre` name the card that the party faces.
        words = {token.word for token in sentence.tokens[head.first : head.last + 1]}
        is_other = any("other" in token.tags for token in sentence.tokens[head.first : head.last + 1])
        following = following if is_other or words & {"doors", "rooms"} else []
        preceding = preceding if is_other or head.value == "open" or "open" in words else []
    if following and preceding and not has_colon and head.value in ("used", "item"):
        one, other = (sentence.show(facts[each[0]].first, facts[each[0]].last) for each in (preceding, following))
        word = sentence.show(head.first, head.last)
        raise sentence.refuse(head, "may go with either name", [f"{one} {word}, {other}", f"{one}, {word} {other}"])
    return following or preceding


def _read_empty_list(sentence: Sentence, head: Fact, context: Context) -> Fact:
    """`item` with no card beside it asks about loot, as in `item or skill?`."""
    if head.value != "item" or not context.is_situation:
        raise sentence.refuse(head, f"needs the name of a {'skill' if head.value == 'used' else 'card'} beside it")
    return head._replace(kind="at", value="loot")


class _Name:
    """One name, and what the rest of the text and the caller's fields say."""

    def __init__(self, sentence: Sentence, fact: Fact, others: Sequence[Fact], context: Context) -> None:
        self.sentence, self.fact, self.others, self.context = sentence, fact, others, context

    def list_ids(self, kind: str) -> set[str]:
        """List the things of a kind that other names surely refer to."""
        sure = [fact.value[0] for fact in self.others if fact.kind == "name" and len(fact.value) == 1]
        ids = {each.id for each in sure if each.kind == kind or (each.kind, kind) == ("floor", "dungeon")}
        ids |= {self.context.given[kind]} if kind in self.context.given else set()
        return {self.context.catalog.cards[each].id for each in ids} if kind == "card" else ids

    def says(self, *kinds: str) -> bool:
        """Tell whether the rest of the text, or a field, states something of one of these kinds."""
        return any(fact.kind in kinds for fact in self.others) or any(kind in self.context.given for kind in kinds)

    def keep(self, *kinds: str) -> Fact:
        return _keep_kinds(self.fact, kinds)


def _follow_neighbors(name: _Name) -> Fact:
    """Use the words that stand next to a name, as in `in the yeti`, `yeti floor 2` and `against the yeti`."""
    sentence, fact = name.sentence, name.fact
    before, after = sentence.list_tags_before(fact), sentence.list_tags_after(fact)
    neighbors = sentence.find_neighbor(fact.first, -1) | sentence.find_neighbor(fact.last, 1)
    if "dungeon" in before | after:
        return name.keep("dungeon")
    if "versus" in before or ("boss" in neighbors and not name.list_ids("card")):
        return name.keep("boss", "card")
    if "option" in before | after:
        return name.keep("option")
    return name.keep("dungeon") if "in" in before or "floor" in sentence.find_neighbor(fact.last, 1) else fact


def _rule_out(name: _Name) -> Fact:
    """Drop the meanings for which the text has no room: the party faces one thing, in one dungeon."""
    cards, bosses, dungeons = map(name.list_ids, ("card", "boss", "dungeon"))
    heroes = name.list_ids("hero") | name.list_ids("partner")
    has_option = bool(name.list_ids("option")) or name.says("option_number", "option_ordinal")

    def is_possible(meaning: Meaning) -> bool:
        match meaning.kind:
            case "card":
                return not bosses and (not cards or meaning.id in cards)
            case "boss":
                return not cards and not bosses
            case "dungeon" | "floor":
                return not dungeons
            case "option":
                return not has_option and (meaning.id in cards or (not cards and not bosses))
            case "ability":
                return meaning.id in heroes
        return True

    fact = _narrow(name.fact, is_possible)
    # With no peril named, a word is an option only if it can be nothing else.
    return fact if cards else _narrow(fact, lambda meaning: meaning.kind != "option")


def _take_what_is_missing(name: _Name) -> Fact:
    """Choose the meaning without which the question would be incomplete."""
    kinds, context = {meaning.kind for meaning in name.fact.value}, name.context
    if {"boss", "dungeon"} <= kinds:
        floors = [fact.value for fact in name.others if fact.kind == "floor"]
        in_fight = name.says("boss_damage", "boss_health") or ("mention", "boss") in [each[:2] for each in name.others]
        if in_fight or context.is_boss_fight:
            return name.keep("boss")
        if min(floors, default=FLOORS) < FLOORS or name.says("deck", "stairs", "closed", "boxes"):
            return name.keep("dungeon")
        speaks_of_it = name.sentence.list_tags_after(name.fact) & {"has", "with"} and name.says("health", "damage")
        has_roll = any(fact.kind == "dice" and not fact.value.counts for fact in name.others) or name.says("roll")
        return name.keep("dungeon" if context.is_situation and not (has_roll or speaks_of_it) else "boss")
    if "option" in kinds and (context.needs_option or name.says("dice", "roll")):
        return name.keep("option")
    if {"card", "dungeon"} <= kinds and not name.list_ids("card") and name.list_ids("dungeon"):
        return name.keep("card")
    return name.fact


def _prefer_whole_name(name: _Name) -> Fact:
    """Take a whole name over part of a longer one, where the text leaves no real doubt."""
    kinds = {meaning.kind for meaning in name.fact.value}
    if "option" in kinds or ("potion" in kinds and not name.says("tokens", "potion_count")):
        return name.fact
    return _narrow(name.fact, lambda meaning: meaning.whole)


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


def _read_alternatives(sentence: Sentence, facts: list[Fact]) -> Iterator[Fact]:
    """Read `or`. Between cards it lists open doors, and between a peril's options it leaves the choice open."""
    for index, fact in enumerate(facts):
        beside = [at for at in (index - 1, index + 1) if 0 <= at < len(facts) and fact.kind == "or"]
        kinds = {facts[at].kind for at in beside}
        if len(beside) == 2 and (kinds <= {"card", "door"} or kinds == {"option"}):
            for at in beside:
                facts[at] = facts[at]._replace(kind="card" if "option" in kinds else "door")
        elif beside and (sentence.find_neighbor(fact.first, -1) | sentence.find_neighbor(fact.last, 1)) & _NOT_A_CHOICE:
            raise sentence.refuse(fact, "leaves open what the party has or does; state one thing, or leave both out")
    return (fact for fact in facts if fact.kind != "or")
