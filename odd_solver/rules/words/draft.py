"""The fields that have been read so far, with the facts that they are read from."""

from collections.abc import Iterable
from typing import Any

from odd_solver.rules.words.context import Context
from odd_solver.rules.words.facts import Fact, Sentence
from odd_solver.rules.words.owners import SortedFacts

Fields = dict[str, Any]


class Draft:
    """`fields` is filled in one subject at a time. Later subjects look at what earlier ones have filled in."""

    def __init__(self, sentence: Sentence, facts: SortedFacts, context: Context) -> None:
        self.sentence, self.facts, self.context, self.catalog = sentence, facts, context, context.catalog
        self.fields: Fields = {}

    def list_facts(self, *kinds: str) -> list[Fact]:
        """List the facts about the table that are of these kinds."""
        return [fact for fact in self.facts.table if fact.kind in kinds]

    def get_id(self, field: str) -> str:
        """Return what the text, or else the caller, gave for `card`, `boss` or `dungeon`. It may be empty."""
        return str(self.fields.get(field) or self.context.given.get(field, ""))

    def has(self, field: str) -> bool:
        """Tell whether the text or the caller gave a field."""
        return field in self.fields or field in self.context.given

    def set_field(self, field: str, values: Iterable[tuple[Fact, Any]]) -> None:
        """Set a field from the facts that give it a value, if there are any. They must all give the same."""
        listed = list(values)
        for fact, value in listed:
            if self.fields.setdefault(field, value) != value:
                raise self.sentence.refuse_contradiction(listed[0][0], fact)

    def copy_field(self, field: str) -> None:
        """Set a field from the facts whose kind has its name."""
        self.set_field(field, ((fact, fact.value) for fact in self.list_facts(field)))
