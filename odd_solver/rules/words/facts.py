"""A parsed text: its tokens, and the facts that they state."""

from collections.abc import Callable, Iterator, Sequence
from typing import Any, NamedTuple

from odd_solver.rules.words.lexicon import Meaning
from odd_solver.rules.words.tokens import Token
from odd_solver.tabletop.errors import BadRequest, Suggestions
from odd_solver.tabletop.names import quote

BREAKS = frozenset(["comma", "stop"])
"""The tags of the marks that end a clause."""


class Fact(NamedTuple):
    """One thing that a text says, such as `health` 3, and the indexes of its first and last token."""

    kind: str
    value: Any
    first: int
    last: int

    def mentions(self, *whom: str) -> bool:
        """Tell whether this is a word such as `I`, `my partner` or `the boss`, for one of these."""
        return self.kind == "mention" and self.value in whom

    def keep_meanings(self, keep: Callable[[Meaning], bool]) -> "Fact":
        """Keep only some of the meanings of a name, unless that would leave none."""
        return self._replace(value=tuple(filter(keep, self.value)) or self.value)

    def keep_kinds(self, *kinds: str) -> "Fact":
        return self.keep_meanings(lambda meaning: meaning.kind in kinds)


class Sentence(NamedTuple):
    """A text and its tokens, with the questions that later steps ask about the words around a fact."""

    text: str
    tokens: Sequence[Token]

    def show(self, first: int, last: int) -> str:
        """Return these tokens as they were typed."""
        return self.text[self.tokens[first].start : self.tokens[last].end]

    def list_tags_between(self, earlier: Fact, later: Fact) -> set[str]:
        return {tag for token in self.tokens[earlier.last + 1 : later.first] for tag in token.tags}

    def share_clause(self, earlier: Fact, later: Fact) -> bool:
        return not self.list_tags_between(earlier, later) & BREAKS

    def list_tags_before(self, fact: Fact) -> set[str]:
        """List the tags of the filler words that lead up to a fact, such as `in` for `in the cave`."""
        return {tag for token in self._list_filler(fact.first - 1, -1) for tag in token.tags}

    def list_tags_after(self, fact: Fact) -> set[str]:
        return {tag for token in self._list_filler(fact.last + 1, 1) for tag in token.tags}

    def find_neighbor(self, index: int, step: int) -> frozenset[str]:
        """Return the tags of the nearest token that is not filler, going from `index` by `step`. An end is a `stop`."""
        index += step * (1 + len(list(self._list_filler(index + step, step))))
        return self.tokens[index].tags if 0 <= index < len(self.tokens) else frozenset(["stop"])

    def _list_filler(self, index: int, step: int) -> Iterator[Token]:
        while 0 <= index < len(self.tokens) and "filler" in self.tokens[index].tags:
            yield self.tokens[index]
            index += step

    def find_only(self, facts: Sequence[Fact], kind: str) -> Fact | None:
        """Find the fact of a kind, if there is one. It may be said twice, but not in two ways."""
        found = [fact for fact in facts if fact.kind == kind]
        for other in found[1:]:
            if getattr(other.value, "id", other.value) != getattr(found[0].value, "id", found[0].value):
                raise self.refuse_contradiction(found[0], other)
        return found[0] if found else None

    def refuse_contradiction(self, one: Fact, other: Fact) -> BadRequest:
        return self.refuse(other, f"contradicts {quote(self.show(one.first, one.last))}")

    def refuse(self, fact: Fact, cause: str, readings: Sequence[str] = ()) -> BadRequest:
        """Make the error for the words of a fact. `readings` are the ways in which they might be meant."""
        offer = Suggestions(readings, f"; say {' or '.join(map(quote, readings))}") if readings else None
        return BadRequest(f"{quote(self.show(fact.first, fact.last))} {cause}", field="text", suggestions=offer)
