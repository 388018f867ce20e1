"""Covers a text's tokens with phrases and dice, so that no token is left over.

A number may belong to the words on either side of it, as in `floor 2 3 health 5 4 yellow`. So this is a chart parser:
it tries every way to cover the text, and takes the cheapest. If two are equally cheap and disagree, it refuses.
"""

from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cache
from itertools import product
from typing import Any, NamedTuple

from odd_solver.rules.dice_spelling import parse_color
from odd_solver.rules.words.dice_spans import list_span_ends, read_span
from odd_solver.rules.words.facts import BREAKS, Fact, Sentence
from odd_solver.rules.words.phrases import PHRASES, Phrase
from odd_solver.rules.words.tokens import Token
from odd_solver.tabletop.display.text import format_count
from odd_solver.tabletop.errors import BadDice, OddSolverError

_NEVER_INSIDE_A_PHRASE = {"and", "with", "versus", "rolled", "roll"}
_MAX_FILLER_INSIDE_A_PHRASE = 5
_DICE_COST = 1


@dataclass
class _Node:
    """A node of the trie of patterns: the phrases that end here, and the nodes that each further tag leads to."""

    phrases: list[Phrase] = field(default_factory=list)
    children: dict[str, "_Node"] = field(default_factory=dict)


class _Parse(NamedTuple):
    cost: int
    facts: tuple[Fact, ...]

    @property
    def gist(self) -> list[tuple[str, Any]]:
        """What the parse says, leaving out where it says it and words that only point at other words."""
        return [(fact.kind, fact.value) for fact in self.facts if fact.kind not in ("list", "mention")]


@cache
def _build_trie() -> _Node:
    root = _Node()
    for phrase in PHRASES:
        choices = [each.rstrip("?").split("|") + [""] * each.endswith("?") for each in phrase.pattern.split()]
        for tags in product(*choices):
            node = root
            for tag in filter(None, tags):
                node = node.children.setdefault(tag, _Node())
            node.phrases.append(phrase)
    return root


def parse_sentence(sentence: Sentence) -> list[Fact]:
    """List the facts that a text states, in order."""
    # `chart[i]` holds the cheapest parse of the first `i` tokens, and one that is as cheap but says something else.
    chart: dict[int, list[_Parse]] = {0: [_Parse(0, ())]}
    for start in range(len(sentence.tokens)):
        for end, step in _list_steps(sentence, start) if start in chart else ():
            for earlier in chart[start]:
                parse = _Parse(earlier.cost + step.cost, earlier.facts + step.facts)
                rivals = chart.get(end)
                if not rivals or parse.cost < rivals[0].cost:
                    chart[end] = [parse]
                elif parse.cost == rivals[0].cost and parse.gist != rivals[0].gist:
                    rivals[1:] = [parse]
                elif parse.cost == rivals[0].cost and len(parse.facts) > len(rivals[0].facts):
                    rivals[0] = parse
    if max(chart) < len(sentence.tokens):
        raise _refuse_stray_token(sentence, max(chart))
    best, *rivals = chart[len(sentence.tokens)]
    if rivals:
        raise _refuse_two_parses(sentence, best, rivals[0])
    return list(best.facts)


def _list_steps(sentence: Sentence, start: int) -> Iterator[tuple[int, _Parse]]:
    """List every way to go on from a token: the index after the tokens taken, and what they say."""
    token = sentence.tokens[start]
    yield from _match_phrases(sentence, _build_trie(), start, (), 0)
    for last in list_span_ends(sentence, start):
        try:
            dice = Fact("dice", read_span(sentence, start, last), start, last)
        except BadDice:
            continue
        skipped = (each for each in sentence.tokens[start:last] if "dice_part" not in each.tags)
        yield last + 1, _Parse(_DICE_COST + sum(map(_get_skip_cost, skipped)), (dice,))
    if token.tags & BREAKS or "filler" in token.tags:
        yield start + 1, _Parse(_get_skip_cost(token), ())


def _get_skip_cost(token: Token) -> int:
    """A word that some phrase could use costs a little to skip, so that a parse which uses it wins."""
    return int("filler" in token.tags and len(token.tags) > 1)


def _match_phrases(
    sentence: Sentence, node: _Node, index: int, matched: tuple[int, ...], cost: int
) -> Iterator[tuple[int, _Parse]]:
    """Walk down the trie from a node, with the token at `index` next. `matched` are the tokens taken so far."""
    if index == len(sentence.tokens):
        return
    token = sentence.tokens[index]
    for tag in sorted(token.tags & node.children.keys()):
        child, taken = node.children[tag], (*matched, index)
        for phrase in child.phrases:
            if _fits_surroundings(sentence, phrase, taken):
                yield index + 1, _Parse(cost + phrase.cost, tuple(_make_facts(sentence, phrase, taken)))
        yield from _match_phrases(sentence, child, index + 1, taken, cost)
    is_skippable = "filler" in token.tags and not token.tags & _NEVER_INSIDE_A_PHRASE
    if is_skippable and matched and node.children and index - matched[-1] <= _MAX_FILLER_INSIDE_A_PHRASE:
        yield from _match_phrases(sentence, node, index + 1, matched, cost + _get_skip_cost(token))


def _fits_surroundings(sentence: Sentence, phrase: Phrase, taken: tuple[int, ...]) -> bool:
    if not (phrase.is_tight or phrase.not_before):
        return True
    skipped = (sentence.tokens[index] for index in range(taken[0], taken[-1]) if index not in taken)
    if phrase.is_tight and any("colon" not in token.tags for token in skipped):
        return False
    following = sentence.find_neighbor(taken[-1], 1) | sentence.list_tags_after(Fact("", None, taken[0], taken[-1]))
    return not following & set(phrase.not_before.split())


def _make_facts(sentence: Sentence, phrase: Phrase, taken: tuple[int, ...]) -> Iterator[Fact]:
    tokens = {index: sentence.tokens[index] for index in taken if not sentence.tokens[index].tags & BREAKS}
    numbers = (token.number for token in tokens.values() if token.tags & {"#", "ordinal"})
    for fact in phrase.facts.split():
        kind, _, constant = fact.partition("=")
        if kind == "name":
            index = next(index for index, token in tokens.items() if token.meanings)
            kinds = [each[1:] for each in phrase.pattern.split() if each[0] == "@"]
            meanings = tuple(each for each in tokens[index].meanings if not kinds or each.kind in kinds)
            yield Fact(kind, meanings, index, index)
            continue
        value: Any = (int(constant) if constant.isdigit() else constant) if constant else next(numbers, None)
        if kind in ("color", "extra_dice"):
            word = next(token.word for token in tokens.values() if "color" in token.tags)
            color = parse_color(word.removeprefix("x"))[1]
            value = color if kind == "color" else (color, value)
        yield Fact(kind, value, min(tokens), max(tokens))


def _refuse_stray_token(sentence: Sentence, index: int) -> OddSolverError:
    """Make the error for the first token that no parse gets past."""
    token, stray = sentence.tokens[index], Fact("", None, index, index)
    if "not" in token.tags:
        return sentence.refuse(stray, "is a negation that cannot be placed; leave out what the party does not have")
    if token.tags & {"dice_part", "joint"}:
        first = index
        while first and sentence.tokens[first - 1].tags & {"dice_part", "joint"}:
            first -= 1
        for last in list_span_ends(sentence, first)[:1]:
            try:
                read_span(sentence, first, last)
            except BadDice as error:
                return error.within("text")
    if "#" in token.tags:
        number = token.number
        readings = [f"{number} yellow", f"{number} health", f"floor {number}", format_count(number, "door")]
        fitting = [each for each, most in zip(readings, (6, 99, 3, 4), strict=True) if number <= most]
        return sentence.refuse(stray, "does not say what it counts", fitting)
    return sentence.refuse(stray, "cannot be placed; it needs a number or a name beside it")


def _refuse_two_parses(sentence: Sentence, one: _Parse, other: _Parse) -> OddSolverError:
    own = [[fact for fact in a.facts if fact not in b.facts] for a, b in ((one, other), (other, one))]
    readings = [", ".join(dict.fromkeys(sentence.show(fact.first, fact.last) for fact in facts)) for facts in own]
    differing = own[0] + own[1]
    words = Fact("", None, min(fact.first for fact in differing), max(fact.last for fact in differing))
    return sentence.refuse(words, "can be read in two ways", readings)
