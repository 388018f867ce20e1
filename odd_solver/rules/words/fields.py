"""Turns a text into fields, one step after another."""

from odd_solver.rules.words import party_fields, table_fields
from odd_solver.rules.words.context import Context
from odd_solver.rules.words.draft import Draft, Fields
from odd_solver.rules.words.facts import Sentence
from odd_solver.rules.words.lexicon import get_lexicon
from odd_solver.rules.words.names import resolve_names
from odd_solver.rules.words.owners import assign_owners
from odd_solver.rules.words.parser import parse_sentence
from odd_solver.rules.words.tokens import tokenize

# In this order, since each may look at the fields of those before it.
_READERS = (
    table_fields.read_dungeon,
    table_fields.read_cards,
    table_fields.read_boss,
    party_fields.read_heroes,
    table_fields.read_option,
    table_fields.read_doors,
    table_fields.read_deck,
    party_fields.read_potions,
    party_fields.read_level,
    table_fields.read_moment,
)


def read_fields(text: str, context: Context) -> Fields:
    """Read every field that a text states, whether or not the question takes it."""
    sentence = Sentence(text, tokenize(text, get_lexicon(context.catalog)))
    facts = resolve_names(sentence, parse_sentence(sentence), context)
    draft = Draft(sentence, assign_owners(sentence, facts, context), context)
    for read in _READERS:
        read(draft)
    return draft.fields
