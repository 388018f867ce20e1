"""Finds the dice in a text. They may be a roll, whose numbers are faces, or a hand, whose numbers are counts."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from odd_solver.rules.dice import Color, Dice, parse_dice
from odd_solver.rules.dice_spelling import NUMBER_WORDS, Group, parse_color, split_groups
from odd_solver.rules.words.facts import Sentence
from odd_solver.rules.words.tokens import Token
from odd_solver.tabletop.errors import BadDice
from odd_solver.tabletop.names import quote

_MAX_COUNT = 20
_MAX_TOKENS_LEFT = 4
"""How many of the numbers after the dice may belong to the next phrase, as in `yellow 5 3, 3 of 5 health`."""


class DiceSpan(NamedTuple):
    """Dice as they were written, read both ways."""

    faces: Dice
    """The dice of a roll. It is empty if the words are not one, and then `fault` says why."""
    fault: str
    counts: tuple[tuple[Color, int], ...]
    """The dice of a hand. It is empty if the words are not one."""
    is_notation: bool
    """Whether the dice are written as in `S5 A4`, which is how a roll is written and a hand is not."""


def list_span_ends(sentence: Sentence, first: int) -> list[int]:
    """List the tokens at which dice that start at `first` may end, the furthest first."""
    tokens, parts = sentence.tokens, []
    for index in range(first, len(tokens)):
        if "dice_part" in tokens[index].tags:
            parts.append(index)
        elif not parts or not _may_stand_among_dice(tokens, index):
            break
    if not any("color" in tokens[index].tags for index in parts):
        return []
    colors = [index for index in parts if "color" in tokens[index].tags and "filler" not in tokens[index].tags]
    return [index for index in reversed(parts) if index >= max(colors, default=first)][:_MAX_TOKENS_LEFT]


def _may_stand_among_dice(tokens: Sequence[Token], index: int) -> bool:
    tags, follows_color = tokens[index].tags, "color" in tokens[index - 1].tags
    if "dice" in tags:
        return follows_color  # As in `5 3 yellow dice`. Elsewhere the word introduces other dice.
    if tags & {"rolled", "roll"}:
        return (follows_color or "dice" in tokens[index - 1].tags) and "#" not in tokens[max(0, index - 2)].tags
    return bool(tags & {"filler", "comma", "joint"}) and not tags & {"hand", "pool", "doors", "cards", "round"}


def read_span(sentence: Sentence, first: int, last: int) -> DiceSpan:
    """Read the dice from one token to another. Raises `BadDice` if they are neither a roll nor a hand."""
    text = "".join(_spell_tokens(sentence, first, last))
    if counted := _read_counted_faces(sentence.tokens[first : last + 1]):
        return DiceSpan(counted, "", (), False)
    try:
        groups = split_groups(text)
        _refuse_doubtful_groups(groups)
        faces, fault = parse_dice(text, ""), ""
    except BadDice as error:
        groups = _split_counts(text, error)
        faces, fault = (), error.reason
    counts = _count_groups(groups)
    if not faces and not counts:
        raise BadDice(fault)
    return DiceSpan(faces, fault, counts, all(group.color_first and group.touching for group in groups))


def _read_counted_faces(tokens: Sequence[Token]) -> Dice:
    """Read dice such as `3 yellow dice: 5 3 2`, where each count is right. Any other words give no dice."""
    parts = [index for index, token in enumerate(tokens) if "dice_part" in token.tags]
    spelled = []
    while len(parts) > 2:
        count, color, *parts = parts
        faces, parts = [tokens[at] for at in parts[: tokens[count].number]], parts[tokens[count].number :]
        is_announced = "color" in tokens[color].tags and (tokens[color].tags | tokens[color + 1].tags) & {
            "dice",
            "colon",
        }
        if not (
            is_announced and faces and len(faces) == tokens[count].number and all(1 <= f.number <= 6 for f in faces)
        ):
            return ()
        spelled += [f"{tokens[color].word} {face.number}" for face in faces]
    return () if parts else parse_dice(spelled, "")


def _spell_tokens(sentence: Sentence, first: int, last: int) -> Iterator[str]:
    """Write the tokens for the dice parser, with `&` in place of filler."""
    for index in range(first, last + 1):
        token = sentence.tokens[index]
        yield " " * (index > first and sentence.tokens[index - 1].end < token.start)
        if "dice_part" in token.tags or token.word in (",", "/", "-", "+", "."):
            yield token.word.replace("\u2019", "'")
        else:
            yield "," if token.tags & {"comma", "joint"} else " " if "colon" in token.tags else " & "


def _split_counts(text: str, error: BadDice) -> list[Group]:
    """Group a hand such as `4x yellow`. If that fails too, raise the error that reading it as a roll gave."""
    try:
        return split_groups(re.sub(r"(?<![a-z])x|x(?=[0-9])", " ", text))
    except BadDice:
        raise error from None


def _refuse_doubtful_groups(groups: list[Group]) -> None:
    """Refuse what would be good dice on their own, but in a sentence may be dice and something else."""
    for group in groups:
        # In `S5 S3 3`, each die has its own letter, so the last number is not one of them.
        is_exception = len(groups) > 1 and not any(other.gaps for other in groups if other is not group)
        is_cut_off = group.touching and any(gap.startswith(", ") or (is_exception and " " in gap) for gap in group.gaps)
        if group.color_first and (is_cut_off or not group.is_evenly_spaced):
            raise BadDice(f"it is not clear whether {quote(group.numbers[-1])} is a die, or of which colour")
    colors = [parse_color(group.word) for group in groups]
    returning = {color for i, color in enumerate(colors) if color in colors[: max(0, i - 1)] and color != colors[i - 1]}
    if len(returning) > 1 and any(len(group.numbers) > 1 for group in groups):
        raise BadDice("the colours come round twice; say 'rolled' before a roll, and whose it is if two heroes play")


def _count_groups(groups: list[Group]) -> tuple[tuple[Color, int], ...]:
    counts: dict[Color, int] = {}
    for group in groups:
        (mark, color), (number, *others) = parse_color(group.word), group.numbers
        count = int(number) if number.isdecimal() else NUMBER_WORDS.get(number, -1)
        if mark or others or color in counts or not 0 <= count <= _MAX_COUNT:
            return ()
        counts[color] = count
    return tuple(counts.items())
