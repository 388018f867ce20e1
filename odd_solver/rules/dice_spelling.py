"""The many ways to write dice: which words are colours, and which colour each number belongs to."""

import re
from collections.abc import Iterator
from itertools import pairwise
from typing import Annotated, Literal, NamedTuple

from odd_solver.tabletop.errors import BadDice, Suggestions
from odd_solver.tabletop.names import find_near_names, normalize_name, quote, suggest_names
from odd_solver.tabletop.shorthands import spelled_by


def respell_color(word: object) -> object:
    """The letter of the colour that a word names, such as `S` for `Yellow`. Anything else is returned as it is."""
    return COLOR_WORDS.get(normalize_name(word), word) if isinstance(word, str) else word


Color = Annotated[Literal["S", "A", "M", "H"], spelled_by(respell_color)]

# The words for each colour in English, German and French, without accents.
_SPELLINGS: dict[Color, tuple[str, str, str]] = {
    "S": ("s str strength y yellow", "gelb gelbe gelben gelber starke staerke", "jaune jaunes force"),
    "A": (
        "a agi agility pink",
        "rosa pinke geschick geschicklichkeit beweglichkeit gewandtheit agilitat",
        "rose roses agilite",
    ),
    "M": ("m mag magic blue", "blau blaue blauen blauer magie", "bleu bleus bleue bleues"),
    "H": (
        "h hero heroic black",
        "schwarz schwarze schwarzen schwarzer heroisch heldenhaft heldenwurfel",
        "noir noirs noire noires heroique heroiques",
    ),
}
COLOR_WORDS = {word: color for color, lists in _SPELLINGS.items() for words in lists for word in words.split()}
_ONE_TO_TWENTY = (
    "one two three four five six seven eight nine ten "
    "eleven twelve thirteen fourteen fifteen sixteen seventeen eighteen nineteen twenty"
)
NUMBER_WORDS = {word: number for number, word in enumerate(_ONE_TO_TWENTY.split(), 1)} | {"zero": 0}
PLURAL_FACES = {"ones": "one", "twos": "two", "threes": "three", "fours": "four", "fives": "five", "sixes": "six"}
MULTIPLES = {"pair": 2, "double": 2, "triple": 3}
EXAMPLE = "write dice as in 'S5 S3 A4 M2 H6'"

_TOKEN = re.compile(
    r"(?P<only>:\s*(?:armou?r|spell))|(?P<word>[^\W\d_]+)|(?P<number>[0-9]+)"
    r"|(?P<gap>(?:[\s,;=/|&+.()\[\]'\"]|:(?!\s*(?:armou?r|spell))|(?<=[0-9])-(?=[0-9]))+)|."
)
_AND = re.compile(r"\b(?:and|und|et)\b")

# Ways to say that several dice show the same face. Each has the groups `count`, `color` and `face`.
_COUNT_WORD = "|".join([*NUMBER_WORDS, *MULTIPLES])
_REPEATS = [
    re.compile(pattern)
    for pattern in (
        r"\b(?P<count>[0-9]{1,2}) ?[x*] ?(?P<color>[a-z]+ ?)(?P<face>[0-9])\b(?! [0-9]\b)",  # 2xS5
        r"\b(?P<color>[a-z]+ ?)(?P<face>[0-9]) ?[x*](?P<count>[0-9]{1,2})\b",  # S5 x2
        rf"\b(?P<count>{_COUNT_WORD})[ &]+(?:of )?(?P<color>[a-z]+ |)(?P<face>[0-9])'?s\b",  # two yellow 5s
        rf"\b(?P<count>{_COUNT_WORD}|[0-9])[ &]+(?:of )?(?P<color>[a-z]+ |)(?P<face>{'|'.join(PLURAL_FACES)})\b",
        r"\b(?P<count>one) (?P<color>[a-z]+ )(?P<face>[0-9])\b(?! *[0-9a-z])",  # one blue 6
        rf"\b(?P<count>double|triple) (?P<color>[a-z]+ ?|)(?P<face>[0-9]|{'|'.join(PLURAL_FACES.values())})\b",
    )
]


class _Token(NamedTuple):
    kind: str
    text: str
    gap: str
    """The spaces and punctuation in front of it. It is empty where a colour and a number touch, as in `S5`."""


class Group(NamedTuple):
    """A colour and the numbers that go with it, as they were written. A number may end in `:armor` or `:spell`."""

    word: str
    numbers: list[str]
    gaps: list[str]
    """What stands between the numbers."""
    color_first: bool
    touching: bool
    """Whether the colour touches a number, as in `S5` or `5S`."""

    @property
    def is_evenly_spaced(self) -> bool:
        """False for numbers such as `2, 5 3`, of which the first may well belong to something else."""
        return len({gap.strip() for gap in self.gaps if "&" not in gap}) <= 1


def spell_faces(text: str) -> list[str]:
    """Read a roll, and spell each of its dice in the standard way, such as `S5`, `pA3` or `H6:armor`."""
    return [die for group in split_groups(text) for die in _spell_group(group)]


def split_groups(text: str) -> list[Group]:
    """Give each number its colour. The colour may come first, or last; a text may change style after punctuation."""
    tokens = list(_tokenize(_expand_repeats(_AND.sub("&", text.lower())), text))
    try:
        return _group_tokens(tokens)
    except BadDice as error:
        for marks in (r"[;/|.]", r"[;/|.]|,\s", r"[;/|.,&+]"):
            cuts = [0, *(i for i, token in enumerate(tokens) if i and re.search(marks, token.gap)), len(tokens)]
            try:
                return [group for i, j in pairwise(cuts) for group in _group_tokens(tokens[i:j])]
            except BadDice:
                continue
        raise error from None


def parse_color(word: str) -> tuple[str, Color]:
    """Read a colour word, such as `yellow` or the partner's `ps`. Return the partner's mark, if any, and the colour."""
    key = normalize_name(word)
    if key in COLOR_WORDS:
        return "", COLOR_WORDS[key]
    if key[:1] == "p" and key[1:] in COLOR_WORDS:
        return "p", COLOR_WORDS[key[1:]]
    if key in ("b", "bl"):
        cause = f"{quote(word)} could be blue or black; write M for magic (blue) or H for heroic (black)"
        raise BadDice(cause, suggestions=Suggestions(["blue", "black"]))
    if key == "p":
        raise BadDice("'p' could be pink or the partner's mark; write A for agility (pink), or pS4 for a partner's die")
    english = [known for lists in _SPELLINGS.values() for known in lists[0].split() if len(known) > 2]
    if len(key) > 2 and find_near_names(key, english):
        raise BadDice(f"{quote(word)} is not a colour", suggestions=suggest_names(key, english))
    raise BadDice(f"{quote(word)} is not a colour; use S, A, M or H")


def _expand_repeats(text: str) -> str:
    """Write out dice that are given with a count, so that `2xS5` becomes `s5 s5`."""

    def expand(match: re.Match[str]) -> str:
        count = (NUMBER_WORDS | MULTIPLES).get(match["count"]) or int(match["count"].replace("zero", "0"))
        die = match["color"] + PLURAL_FACES.get(match["face"], match["face"])
        return " ".join([die] * count) if count else match[0]

    text = text.replace("\N{MULTIPLICATION SIGN}", "x")
    for pattern in _REPEATS:
        text = pattern.sub(expand, text)
    return text


def _tokenize(text: str, typed: str) -> Iterator[_Token]:
    gap = ""
    for match in _TOKEN.finditer(text):
        if match.lastgroup is None:
            raise BadDice(f"cannot read {quote(match[0])} in {quote(typed)}; {EXAMPLE}")
        if match.lastgroup == "gap":
            gap += match[0]
            continue
        kind = "number" if match[0] in NUMBER_WORDS else match.lastgroup
        if kind == "word":
            parse_color(match[0])
        yield _Token(kind, match[0], gap)
        gap = ""


def _group_tokens(tokens: list[_Token]) -> list[Group]:
    """Read from left to right. A colour takes the numbers that wait for one, or else the numbers that follow it."""
    groups: list[Group] = []
    waiting: list[_Token] = []
    for token, following in pairwise([*tokens, _Token("end", "", " ")]):
        last = groups[-1] if groups else None
        if token.kind == "only":
            if last is None or not last.numbers or waiting:
                raise BadDice(f"cannot read {quote(token.text)}, which must follow a die; {EXAMPLE}")
            last.numbers[-1] += ":spell" if "spell" in token.text else ":armor"
        elif token.kind == "word":
            if (last and not last.numbers) or (waiting and token.gap and not following.gap):
                break
            numbers, gaps = [each.text for each in waiting], [each.gap for each in waiting[1:]]
            groups.append(Group(token.text, numbers, gaps, not waiting, not (token if waiting else following).gap))
            waiting = []
        elif last and last.color_first and not (last.numbers and following.kind == "word" and not following.gap):
            last.gaps.extend([token.gap] if last.numbers else [])
            last.numbers.append(token.text)
        else:
            waiting.append(token)
    if waiting:
        raise BadDice(f"the value {quote(waiting[0].text)} has no colour; {EXAMPLE}")
    if groups and not groups[-1].numbers:
        raise BadDice(f"the colour {quote(groups[-1].word)} has no value; {EXAMPLE}")
    _refuse_unclear_groups(groups)
    return groups


def _refuse_unclear_groups(groups: list[Group]) -> None:
    """Refuse a number in front of a colour if it may be a count, as in `2 5s`, or may not be a die at all."""
    for group, following in pairwise([*groups, None]):
        if group is None:
            continue
        is_plural = [
            each is not None and each.word == "s" and each.touching and not each.color_first
            for each in (group, following)
        ]
        may_count = (is_plural[0] and len(group.numbers) > 1) or (
            is_plural[1] and not (group.color_first or group.touching) and len(group.numbers) == 1
        )
        if may_count or len({number[0].isdigit() for number in group.numbers}) > 1:
            raise BadDice(f"{quote(group.numbers[0])} could be a face or a count of dice; {EXAMPLE}")
        if not (group.color_first or group.is_evenly_spaced):
            raise BadDice(f"it is not clear whether {quote(group.numbers[0])} is a {group.word} die; {EXAMPLE}")


def _spell_group(group: Group) -> Iterator[str]:
    mark, color = parse_color(group.word)
    for number in group.numbers:
        value, colon, only = number.partition(":")
        faces = [str(NUMBER_WORDS[value])] if value in NUMBER_WORDS else list(value)  # `s53` is two dice.
        if not set(faces) <= set("123456"):
            raise BadDice(f"a die shows 1 to 6, not {quote(value)}")
        yield from (f"{mark}{color}{face}" for face in faces[:-1])
        yield f"{mark}{color}{faces[-1]}{colon}{only}"
