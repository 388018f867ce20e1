"""Decides whether some dice are a roll, whose numbers are faces, or a hand, whose numbers are counts.

`5 3 yellow` can only be a roll, and `7 yellow` only a hand. `5 yellow 2 pink` is a roll in `solve`, and a hand in
`odds`. `advise` takes both, so there it depends on the rest of the text.
"""

from collections.abc import Sequence

from odd_solver.rules.words.draft import Draft
from odd_solver.rules.words.facts import BREAKS, Fact, Sentence

_CUES = ("rolled", "roll", "hand", "pool")


def classify_dice(draft: Draft, spans: Sequence[Fact]) -> list[str]:
    """Say of each of one hero's `dice` facts whether it is her `roll`, her `pool` or her `hand`."""
    found, cue = [], ""
    for index, fact in enumerate(spans):
        between = draft.sentence.tokens[spans[index - 1].last + 1 : fact.first]
        goes_on = index > 0 and cue != "dice" and all(token.tags & (BREAKS | {"and"}) for token in between)
        cue = _find_cue(draft.sentence, fact) or (cue if goes_on else "")
        found.append(_classify_alone(draft, fact, cue))
    if all(found):
        return found
    colors: dict[str, set[str]] = {"": set(), "roll": set(), "hand": set(), "pool": set()}
    for fact, field in zip(spans, found, strict=True):
        colors[field] |= {color for color, _ in fact.value.counts} | {die.color for die in fact.value.faces}
    if colors["roll"] or colors["hand"]:
        rest = "hand" if colors["roll"] & colors[""] else "roll"
    elif not (draft.has("card") or draft.has("boss_damage")) or len(colors[""] - {"H"}) > 1:
        rest = "hand"  # There is nothing to roll against, or it would be a roll of just one die of each colour.
    else:
        fact = spans[found.index("")]
        typed = draft.sentence.show(fact.first, fact.last)
        raise draft.sentence.refuse(fact, "could be a roll or a count of dice", [f"rolled {typed}", f"{typed} dice"])
    return [field or rest for field in found]


def _find_cue(sentence: Sentence, fact: Fact) -> str:
    """Find the word that says what some dice are, such as `rolled`. It comes before them, or ends their clause."""
    tags = sentence.list_tags_before(fact)
    if not tags & {*_CUES, "dice"} and sentence.find_neighbor(fact.last, 1) & BREAKS:
        tags = sentence.list_tags_after(fact)
    if cue := next((cue for cue in _CUES if cue in tags), None):
        return cue
    if any("dice" in token.tags for token in sentence.tokens[fact.first : fact.last + 2]):
        return "hand"  # As in `4 yellow dice`.
    return "dice" if "dice" in tags else ""


def _classify_alone(draft: Draft, fact: Fact, cue: str) -> str:
    """Classify one fact. The answer is empty if that depends on the hero's other dice."""
    span, context = fact.value, draft.context
    if cue == "pool":
        return "pool"
    if cue == "rolled" or not span.counts:
        return "roll"
    if cue == "hand":
        return "hand"
    if not (context.takes_hand or context.is_situation) or (span.is_notation and cue != "dice"):
        return "roll"
    return "hand" if context.takes_hand or not span.faces or (cue == "dice" and not span.is_notation) else ""
