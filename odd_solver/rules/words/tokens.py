"""Cuts a text into tokens, and tags each with all that it may be."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from odd_solver.rules.dice_spelling import COLOR_WORDS, MULTIPLES, NUMBER_WORDS, PLURAL_FACES, parse_color
from odd_solver.rules.words.lexicon import Lexicon, Meaning
from odd_solver.rules.words.vocabulary import FILLER, KEYWORDS, ORDINALS, PLACES, SKIPPABLE, SYMBOLS
from odd_solver.tabletop.errors import BadDice, BadRequest, UnknownName
from odd_solver.tabletop.names import find_near_names, normalize_name, quote, suggest_names


class Token(NamedTuple):
    """A word, a phrase, a number or a mark, with its place in the text.

    Beside those of `vocabulary.KEYWORDS`, its tags may be:

    - `#` for a number, with `one` if it is 1 and `small` if it is 1 to 3, or else `ordinal`;
    - `color`, with `black` for the heroic one; `dice_part` for anything that may stand among dice;
    - `name`, with `@card`, `@skill` and so on for the kinds of its meanings;
    - `comma` or `stop` for the end of a clause, and `filler` for what may be skipped.
    """

    word: str
    """Its text in lower case, without accents and apostrophes."""
    start: int
    end: int
    tags: frozenset[str] = frozenset()
    number: int = 0
    meanings: tuple[Meaning, ...] = ()


_PIECE = re.compile(
    r"(?<=[hm][1-6]):(?:armou?r|spell)\b|\d(?:st|nd|rd|th)\b|\d+|\bw/o\b|\bw/|[^\W\d_]+(?:['\u2019`\xb4][^\W\d_]+)*|\n|\S",
    re.IGNORECASE,
)
_INSIDE_NAMES = {"a", "an", "the", "of", "in", "it", "to", "them"}
_SYMBOLS = {symbol: word for symbols, word in SYMBOLS.items() for symbol in symbols}
_QUOTES = "\"'`*_#\u2018\u2019\u201c\u201d\u201e\xab\xbb\xb4"
_DASHES = "-\u2010\u2011\u2013\u2014\u2212"
_PLURAL_COLORS = ("yellows", "pinks", "blues", "blacks", "heroics")
_MAX_PHRASE = 4


def _index_vocabulary() -> dict[tuple[str, ...], frozenset[str]]:
    tags: dict[tuple[str, ...], set[str]] = defaultdict(set)
    for tag, phrases in (*KEYWORDS.items(), ("filler", " ".join(FILLER))):
        for phrase in phrases.split():
            tags[tuple(phrase.split("_"))] |= {tag}
    for found in tags.values():
        if found & SKIPPABLE and not found & {"not"}:
            found.add("filler")
    return {phrase: frozenset(found) for phrase, found in tags.items()}


_VOCABULARY = _index_vocabulary()


def tokenize(text: str, lexicon: Lexicon) -> list[Token]:
    """Cut a text into tokens, taking the longest name or phrase at each point. An unknown word is refused."""
    pieces = list(_cut_pieces(text))
    tokens: list[Token] = []
    index = 0
    while index < len(pieces):
        token, index = _read_token(text, pieces, index, lexicon)
        if not token.tags:
            raise _refuse_unknown_word(text, token, lexicon)
        tokens.append(token)
    return tokens


def has_names_or_keywords(text: str, lexicon: Lexicon) -> bool:
    """Tell whether a text says more than dice, even if some of its words are unknown."""
    pieces = list(_cut_pieces(text))
    tokens = (_read_token(text, pieces, index, lexicon)[0] for index in range(len(pieces)))
    return any(len(token.word) > 1 and token.tags and not token.tags & {"dice_part", "and"} for token in tokens)


def _cut_pieces(text: str) -> Iterator[Token]:
    for match in _PIECE.finditer(text):
        piece = match[0]
        if piece.isdigit() or piece[0].isalnum():
            word = {"w/o": "without"}.get(piece.lower()) or normalize_name(piece)
        elif unicodedata.category(piece[0]) in ("Mn", "Me", "Cf", "Sk") or (
            piece in _QUOTES and not _is_between(match)
        ):
            continue  # Accents, joiners and skin tones of emoji, and quotation marks.
        elif piece in _DASHES + "_" and _is_between(match) and text[match.end()].isalpha():
            continue  # The hyphen in `crushing-blow`.
        else:
            word = _SYMBOLS.get(piece, piece.lower())
        yield Token(word or piece, *match.span())


def _is_between(match: re.Match[str]) -> bool:
    """Tell whether a mark has a letter or a digit on each side."""
    text, (start, end) = match.string, match.span()
    return text[start - 1 : start].isalnum() and text[end : end + 1].isalnum()


def _read_token(text: str, pieces: Sequence[Token], index: int, lexicon: Lexicon) -> tuple[Token, int]:
    """Return the token that starts at a piece, and the index of the piece after it. An unknown word has no tags."""
    first = pieces[index]
    if not first.word[0].isalnum():
        return first._replace(tags=frozenset(_tag_mark(text, first).split())), index + 1
    phrases = (tuple(each.word for each in pieces[index : index + size]) for size in range(_MAX_PHRASE, 1, -1))
    phrase = next((each for each in phrases if each in _VOCABULARY), (first.word,))
    token = _tag_word(text, pieces, index) if len(phrase) == 1 else first._replace(tags=_VOCABULARY[phrase])
    size, meanings = _find_name(text, pieces[index:], lexicon)
    if size > len(phrase) or (size and not token.tags):
        token = first
    elif size < len(phrase) or not any(meaning.whole for meaning in meanings):
        size, meanings = len(phrase), ()
    name_tags = {"name", *(f"@{meaning.kind}" for meaning in meanings)} if meanings else set()
    tags = token.tags - {"filler"} | name_tags if meanings else token.tags
    word = " ".join(each.word for each in pieces[index : index + size]) if size > 1 else token.word
    return Token(word, first.start, pieces[index + size - 1].end, tags, token.number, meanings), index + size


def _find_name(text: str, pieces: Sequence[Token], lexicon: Lexicon) -> tuple[int, tuple[Meaning, ...]]:
    """Find the longest name that the pieces start with. Return how many pieces it takes, and its meanings."""
    best: tuple[int, tuple[Meaning, ...]] = 0, ()
    key, may_be_short = "", pieces[0].word not in _INSIDE_NAMES
    for size, piece in enumerate(pieces, 1):
        key += piece.word if piece.word.isalnum() else ""
        if not (may_be_short or lexicon.starts_name(key)):
            break
        typed = text[pieces[0].start : piece.end]
        whole = lexicon.find_whole(key, typed) if piece.word.isalnum() else ()
        short: tuple[Meaning, ...] = ()
        if may_be_short and piece.word not in _INSIDE_NAMES:
            short = lexicon.find_short(" ".join(each.word for each in pieces[:size])) if piece.word.isalpha() else ()
            # The words of a short name may come in any order, but `door` in `other door locked door` begins none.
            may_be_short = bool(short) and (pieces[0].word,) not in _VOCABULARY
        if whole or short:
            kinds = {meaning.kind for meaning in whole}
            best = size, (*whole, *(meaning for meaning in short if meaning.kind not in kinds))
    return _take_place_word(text, pieces, lexicon, *best)


def _take_place_word(
    text: str, pieces: Sequence[Token], lexicon: Lexicon, size: int, meanings: tuple[Meaning, ...]
) -> tuple[int, tuple[Meaning, ...]]:
    """Read `yeti cave` as the Yeti's dungeon, unless the word after the boss begins a longer name, as Cave-in does."""
    dungeons = tuple(meaning for meaning in meanings if meaning.kind == "dungeon")
    is_boss = any(meaning.kind == "boss" for meaning in meanings)
    if is_boss and dungeons and any(piece.word in PLACES for piece in pieces[size : size + 1]):
        return (size + 1, dungeons) if _find_name(text, pieces[size:], lexicon)[0] <= 1 else (size, meanings)
    return size, meanings


def _tag_word(text: str, pieces: Sequence[Token], index: int) -> Token:
    piece = pieces[index]
    word = piece.word
    if word.isdecimal() or word in NUMBER_WORDS:
        number = NUMBER_WORDS[word] if word in NUMBER_WORDS else int(word)
        sizes = ["one"] * (number == 1) + ["small"] * (1 <= number <= 3)
        return piece._replace(tags=frozenset(["#", "dice_part", *sizes]), number=number)
    if word in ORDINALS or word[0].isdecimal():
        return piece._replace(tags=frozenset(["ordinal"]), number=ORDINALS.get(word) or int(word[0]))
    tags = set(_VOCABULARY.get((word,), ()))
    touches_digit = _touches_digit(text, piece)
    if word in _PLURAL_COLORS:
        piece, word, tags = piece._replace(word=word[:-1]), word[:-1], {"dice"}
    color = COLOR_WORDS.get(word) or COLOR_WORDS.get(re.sub("^x?p?", "", word) if touches_digit else "")
    if word == "a" and not touches_digit:
        color = color if _may_be_agility(text, pieces, index) else None
    if color:
        tags = (set() if touches_digit else tags) | {"color", "dice_part", *["black"] * (color == "H")}
    elif word == "ones" and not _follows_count(pieces, index):
        tags = {"dice", "filler"}  # As in `my pink ones`.
    elif word == "x" or word in PLURAL_FACES or word in MULTIPLES:
        tags.add("dice_part")
    return piece._replace(tags=frozenset(tags))


def _follows_count(pieces: Sequence[Token], index: int) -> bool:
    words = [piece.word for piece in pieces[max(0, index - 3) : index]]
    return any(word in NUMBER_WORDS or word in MULTIPLES for word in words) or any(map(str.isdigit, words[-2:]))


def _may_be_agility(text: str, pieces: Sequence[Token], index: int) -> bool:
    """Tell `S 5 3 a 4` from `a 5 and a 3 in yellow`. Only a text that writes colours as letters can mean agility."""
    before, after = (pieces[at].word if 0 <= at < len(pieces) else "" for at in (index - 1, index + 1))
    if not (before.isdigit() or after.isdigit() or after in (":", "=")) or after in COLOR_WORDS.keys() - {
        "s",
        "m",
        "h",
    }:
        return False
    if text[pieces[index].start] == "A" and index and not text.isupper():
        return True
    return any(
        piece.word in ("s", "m", "h") and not (before.isalpha() and _touches_digit(text, piece)) for piece in pieces
    )


def _touches_digit(text: str, piece: Token) -> bool:
    return text[piece.start - 1 : piece.start].isdigit() or text[piece.end : piece.end + 1].isdigit()


def _tag_mark(text: str, piece: Token) -> str:
    """Tag a punctuation mark by what stands on each side of it. An unknown mark gets no tags."""
    mark, before, after = piece.word, text[: piece.start], text[piece.end : piece.end + 1]
    if len(mark) > 1 or (mark in "'\u2019" and before[-1:].isdigit()):
        return "dice_part"  # `:armor`, or the apostrophe in `5's`.
    if before[-1:].isdigit() and after.isdigit() and mark in _DASHES + "+./":
        return "joint of" if mark == "/" else "joint"
    if after.isdigit() and mark in _DASHES + "+" and not before[-1:].isalnum():
        return "extra" if mark == "+" else "not"
    if mark in _DASHES + ":=([{":
        # After a number these end a clause, as in `2 doors: 5 3`. After a word they lead on, as in `health: 3`.
        ends_clause = before.rstrip()[-1:].isdigit() and not (mark == "(" and after.isalpha())
        return "stop" if ends_clause else "filler colon"
    if mark == "+":
        return "filler and"
    if mark in ",/|)]}":
        return "comma"
    if mark in _QUOTES:
        return "filler"
    return "stop" if mark in ";.!?\n\u2026\u2022\xb7" or unicodedata.category(mark) == "So" else ""


def _refuse_unknown_word(text: str, token: Token, lexicon: Lexicon) -> BadRequest | BadDice | UnknownName:
    typed = text[token.start : token.end]
    if not token.word.isalnum():
        return BadRequest(f"cannot read the sign {quote(typed)}", field="text")
    if len(token.word) <= 2 and _touches_digit(text, token):
        try:
            parse_color(token.word)
        except BadDice as error:
            return BadDice(error.reason, field="text")
    keywords = [phrase[0] for phrase, tags in _VOCABULARY.items() if len(phrase) == 1 and "filler" not in tags]
    near = find_near_names(typed, lexicon.names, cutoff=0.7)
    near += [
        word for word in find_near_names(typed, [*COLOR_WORDS, *keywords], 1, 0.8) if word.startswith(token.word[0])
    ]
    suggestions = suggest_names(typed, near) if near else None
    return UnknownName(f"unknown word {quote(typed)}", field="text", suggestions=suggestions)
