"""Reads lists of names: those that a word heads, as in `items: ogre and rat`, and those joined by `or`."""

from collections.abc import Iterator, Sequence

from odd_solver.rules.words.facts import BREAKS, Fact, Sentence

# For each word that heads a list: the kinds of name that it takes, and the kind of fact that they become.
_LISTS = {
    "skill": (("skill", "ability", "gamble", "talent"), ""),
    "potion": (("potion",), ""),
    "talent": (("talent",), ""),
    "used": (("skill", "talent"), "used"),
    "item": (("card",), "item"),
    "items": (("card",), "item"),
    "door": (("card",), "door"),
    "open": (("card",), "door"),
}
_NOT_A_CHOICE = {"@skill", "@potion", "@talent", "@hero", "@option", "dice_part"}


def read_lists(sentence: Sentence, facts: Sequence[Fact]) -> list[Fact]:
    """Drop the `list` facts. Their names keep only the meanings that fit, and may become `item`, `door` or `used`."""
    read = list(facts)
    for index, head in enumerate(facts):
        if head.kind != "list":
            continue
        kinds, role = _LISTS[head.value]
        listed = _find_listed(sentence, read, index, kinds)
        for at in listed:
            read[at] = read[at].keep_kinds(*kinds)._replace(kind=role or "name")
        beside = {fact.kind for fact in facts[max(0, index - 1) : index + 2]}
        if listed or role not in ("used", "item") or (role == "item" and beside & {"extra_dice", "extra_health"}):
            continue
        if role == "used" or "or" not in beside:
            raise sentence.refuse(head, f"needs the name of a {'skill' if role == 'used' else 'card'} beside it")
        read[index] = head._replace(kind="at", value="loot")  # As in `item or skill?`.
    return [fact for fact in read if fact.kind != "list"]


def _find_listed(sentence: Sentence, facts: Sequence[Fact], index: int, kinds: Sequence[str]) -> list[int]:
    """Find the names that a word such as `items` heads, or else those that it ends, as in `ogre and rat items`."""
    head = facts[index]
    following, preceding = (list(_walk_list(sentence, facts, index, step, kinds)) for step in (1, -1))
    if "colon" in sentence.list_tags_after(head) and head.value not in ("door", "open"):
        return following or preceding
    if head.value in ("door", "open"):
        # `I open the door: ogre` and `behind the door is an ogre` name the card that the party faces.
        words = sentence.tokens[head.first : head.last + 1]
        is_other, is_open = (any(tag in token.tags for token in words) for tag in ("other", "open"))
        is_heading = any(token.word in ("doors", "rooms") for token in words)
        is_heading |= head.value == "open" and "colon" in sentence.list_tags_after(head)
        following, preceding = following * (is_other or is_heading), preceding * (is_other or is_open)
    if following and preceding and head.value in ("used", "item"):
        one, word, other = (sentence.show(*facts[at][2:]) for at in (preceding[0], index, following[0]))
        raise sentence.refuse(head, "may go with either name", [f"{one} {word}, {other}", f"{one}, {word} {other}"])
    return following or preceding


def _walk_list(sentence: Sentence, facts: Sequence[Fact], head: int, step: int, kinds: Sequence[str]) -> Iterator[int]:
    """Go from the head of a list through its names. Forwards, it ends with the name after `and`."""
    at = head + step
    while 0 <= at < len(facts) and facts[at].kind == "name" and any(each.kind in kinds for each in facts[at].value):
        between = sentence.list_tags_between(facts[min(at, at - step)], facts[max(at, at - step)])
        if at == head + step:
            is_cut = bool(between & {*BREAKS, "and", "with", "versus"})
        else:
            is_cut = bool(between & {"stop", "with", "versus", "in", "has"}) or (step < 0 and "and" not in between)
        if is_cut:
            return
        yield at
        if step > 0 and (facts[head].value == "item" or "and" in between):
            return
        at += step


def read_alternatives(sentence: Sentence, facts: list[Fact]) -> list[Fact]:
    """Read `or`. Between cards it lists open doors, and between a peril's options it leaves the choice open."""
    for index, fact in enumerate(facts):
        beside = [at for at in (index - 1, index + 1) if 0 <= at < len(facts) and fact.kind == "or"]
        kinds = {facts[at].kind for at in beside}
        if len(beside) == 2 and (kinds <= {"card", "door"} or kinds == {"option"}):
            for at in beside:
                facts[at] = facts[at]._replace(kind="card" if "option" in kinds else "door")
        elif beside and (sentence.find_neighbor(fact.first, -1) | sentence.find_neighbor(fact.last, 1)) & _NOT_A_CHOICE:
            raise sentence.refuse(fact, "leaves open what the party has or does; state one thing, or leave both out")
    return [fact for fact in facts if fact.kind != "or"]
