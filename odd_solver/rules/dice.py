"""Dice, and their text as people type it."""

import re
from collections.abc import Iterable
from enum import StrEnum
from functools import lru_cache
from operator import attrgetter
from typing import Literal

from odd_solver.tabletop.errors import BadDice, TooLarge
from odd_solver.tabletop.names import find_near_names, quote, suggest_names

Color = Literal["S", "A", "M", "H"]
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


_SPELLINGS: dict[Color, str] = {
    "S": "s str strength y yellow",
    "A": "a agi agility pink",
    "M": "m mag magic blue",
    "H": "h hero heroic black",
}
_WORDS = {word: color for color, words in _SPELLINGS.items() for word in words.split()}
_TOKEN = re.compile(r"(?P<only>:\s*(?:armou?r|spell))|(?P<word>[a-z]+)|(?P<number>[0-9]+)|(?P<gap>[\s,;:=]+)|.")
_MAX_TEXT = 40 * MAX_DICE
_EXAMPLE = "write dice as in 'S5 S3 A4 M2 H6'"


def parse_dice(dice: str | Iterable[str], field: str = "dice") -> Dice:
    """The dice in text such as `S5 S3`, `s5,s3`, `5S`, `S:5,3 A:4` or `yellow 5 3 pink 4`, in the order given."""
    try:
        text = dice if isinstance(dice, str) else " ".join(dice)
    except TypeError:
        raise BadDice(f"{quote(dice)} is not text; {_EXAMPLE}", field=field) from None
    if len(text) > _MAX_TEXT:
        raise TooLarge(f"the text is too long for the limit of {MAX_DICE} dice", field=field)
    try:
        found = _parse_text(text)
    except BadDice as error:
        raise error.within(field) from None
    if len(found) > MAX_DICE:
        raise TooLarge(f"{len(found)} dice are more than the limit of {MAX_DICE}", field=field)
    return found


_EXACT = {str(each): each for each in DICE}


def _parse_text(text: str) -> Dice:
    try:
        return tuple([_EXACT[word] for word in text.split()])
    except KeyError:
        return _parse_loosely(text)


@lru_cache(maxsize=256)
def _parse_loosely(text: str) -> Dice:
    found: list[Die] = []
    current: Die | None = None  # A die of the colour that bare values take.
    bare = ""  # A colour that has had no value yet.
    tokens = [(match.lastgroup, match[0]) for match in _TOKEN.finditer(text.lower())]
    while tokens:
        kind, token = tokens.pop(0)
        if kind == "word":
            if bare:
                break
            current, bare = _parse_color(token), token
        elif kind == "number" and not bare and _is_color_next(tokens):
            found.append(_parse_color(tokens.pop(0)[1]).showing(_parse_pips(token)))
            current = None
        elif kind == "number":
            if current is None:
                raise BadDice(f"the value {quote(token)} has no colour; {_EXAMPLE}")
            found.append(current.showing(_parse_pips(token)))
            bare = ""
        elif kind == "only" and found and not bare:
            found[-1] = _restrict_die(found[-1], "spell" if "spell" in token else "armor")
        elif kind != "gap":
            raise BadDice(f"cannot read {quote(token)} in {quote(text)}; {_EXAMPLE}")
    if bare:
        raise BadDice(f"the colour {quote(bare)} has no value; {_EXAMPLE}")
    return tuple(found)


def _is_color_next(tokens: list[tuple[str | None, str]]) -> bool:
    """Whether a value is written before its colour, as in `5S`."""
    return bool(tokens) and tokens[0][0] == "word"


def color_named(word: str) -> Color | None:
    """The colour that a word in lower case names, such as `s`, `strength` or `yellow`."""
    return _WORDS.get(word)


def _parse_color(word: str) -> Die:
    if word in _WORDS:
        return die(_WORDS[word], 1)
    if word[0] == "p" and word[1:] in _WORDS:
        return die(_WORDS[word[1:]], 1, seat=1)
    if word in ("b", "bl"):
        raise BadDice(f"{quote(word)} could be blue or black; write M for magic (blue) or H for heroic (black)")
    if word == "p":
        raise BadDice("'p' could be pink or the partner's mark; write A for agility (pink), or pS4 for a partner's die")
    if len(word) > 2 and find_near_names(word, spelled_out := [known for known in _WORDS if len(known) > 2]):
        raise BadDice(f"{quote(word)} is not a colour", suggestions=suggest_names(word, spelled_out))
    raise BadDice(f"{quote(word)} is not a colour; use S, A, M or H")


def _parse_pips(number: str) -> int:
    if len(number) > 1 or int(number) not in FACES:
        raise BadDice(f"a die shows 1 to 6, not {quote(number)}")
    return int(number)


def _restrict_die(plain: Die, only: str) -> Die:
    if f"{plain}:{only}" not in _EXACT:
        raise BadDice(f"there is no die {plain}:{only}; only H dice can be ':armor', and only M dice ':spell'")
    return _EXACT[f"{plain}:{only}"]
