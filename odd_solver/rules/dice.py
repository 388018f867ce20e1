"""Dice, and their text as people type it."""

from collections.abc import Iterable
from contextlib import suppress
from enum import StrEnum
from functools import lru_cache
from operator import attrgetter

from odd_solver.rules.dice_spelling import COLOR_WORDS, EXAMPLE, spell_faces
from odd_solver.rules.dice_spelling import Color as Color
from odd_solver.tabletop.errors import BadDice, TooLarge
from odd_solver.tabletop.names import quote

COLORS: tuple[Color, ...] = ("S", "A", "M", "H")
COLOR_NAMES: dict[Color, str] = {"S": "strength", "A": "agility", "M": "magic", "H": "heroic"}
FACES = (1, 2, 3, 4, 5, 6)
MAX_DICE = 100

_COLORS_AND_RESTRICTIONS = (("S", ""), ("A", ""), ("M", ""), ("H", ""), ("H", ":armor"), ("M", ":spell"))
_TEXTS = [
    f"{seat}{color}{pips}{only}"
    for seat in ("", "p")
    for color, only in _COLORS_AND_RESTRICTIONS
    for pips in reversed(FACES)
]


class Die(StrEnum):
    """A die, equal to its text: `S5`, the partner's `pA3`, or the restricted `H6:armor` and `M6:spell`."""

    color: Color
    pips: int
    only: str
    """`armor` or `spell` if that is the die's one use; otherwise empty."""
    seat: int
    """0 for the hero's die, 1 for her partner's."""
    rank: int
    """Its place in a sorted pool."""

    vars().update({text.replace(":", "_"): text for text in _TEXTS})

    def __init__(self, text: str) -> None:
        plain, _, self.only = text.removeprefix("p").partition(":")
        self.color, self.pips = COLORS["SAMH".index(plain[0])], int(plain[1])
        self.seat, self.rank = int(text[0] == "p"), _TEXTS.index(text)

    def __repr__(self) -> str:
        return repr(str(self))

    def showing(self, pips: int) -> "Die":
        """This die, turned to another face; values stay within 1 to 6 (R8)."""
        return DICE[self.rank + self.pips - max(1, min(6, pips))]

    def held_by(self, seat: int) -> "Die":
        """This die in a hero's pool."""
        return DICE[self.rank % _KINDS_PER_SEAT + seat * _KINDS_PER_SEAT]


Dice = tuple[Die, ...]
DICE: Dice = tuple(map(Die, _TEXTS))
"""Every kind of die, by `rank`."""
_KINDS_PER_SEAT = len(DICE) // 2
_RANK = attrgetter("rank")


def die(color: Color, pips: int, seat: int = 0) -> Die:
    """An unrestricted die."""
    return DICE[seat * _KINDS_PER_SEAT + COLORS.index(color) * 6 + 6 - pips]


def in_order(dice: Iterable[Die]) -> Dice:
    """The dice by hero and colour, highest first."""
    return tuple(sorted(dice, key=_RANK))


def spell_out(dice: Iterable[str]) -> str:
    """The dice as one line of text."""
    return " ".join(dice)


_MAX_TEXT = 40 * MAX_DICE


def parse_dice(dice: str | Iterable[str], field: str = "dice") -> Dice:
    """The dice in text such as `S5 S3`, `s5,s3`, `yellow 5 3 pink 4`, `5 3 yellow` or `2xS5`, in the order given."""
    try:
        text = dice if isinstance(dice, str) else " ".join(dice)
    except TypeError:
        raise BadDice(f"{quote(dice)} is not text; {EXAMPLE}", field=field) from None
    if len(text) > _MAX_TEXT:
        raise TooLarge(f"the text is too long for the limit of {MAX_DICE} dice", field=field)
    try:
        found = _parse_text(text)
    except BadDice as error:
        raise error.within(field) from None
    if len(found) > MAX_DICE:
        raise TooLarge(f"{len(found)} dice are more than the limit of {MAX_DICE}", field=field)
    return found


def respell_dice(given: object) -> object:
    """The dice in a text, or in a list of texts. Anything else, and whatever spells no dice, is returned as it is."""
    texts = [given] if isinstance(given, str) else given
    if isinstance(texts, list | tuple) and len(texts) <= MAX_DICE and all(isinstance(text, str) for text in texts):
        with suppress(BadDice, TooLarge):
            return [each for text in texts for each in parse_dice(text)]
    return given


_EXACT = {str(each): each for each in DICE}


def _parse_text(text: str) -> Dice:
    try:
        return tuple([_EXACT[word] for word in text.split()])
    except KeyError:
        return _parse_loosely(text)


@lru_cache(maxsize=256)
def _parse_loosely(text: str) -> Dice:
    spelled = spell_faces(text)
    if unknown := [each for each in spelled if each not in _EXACT]:
        raise BadDice(f"there is no die {unknown[0]}; only H dice can be ':armor', and only M dice ':spell'")
    return tuple([_EXACT[each] for each in spelled])


def color_named(word: str) -> Color | None:
    """The colour that a word in lower case names, such as `s`, `strength` or `yellow`."""
    return COLOR_WORDS.get(word)
