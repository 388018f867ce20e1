"""Reads a sentence as one of the operations would, without answering it."""

from odd_solver.rules.words.requests import expand_text
from odd_solver.service.dispatch import find_operation

_OPERATIONS = {"choices": "odds.choices", "boss-fight": "odds.boss"}


def expand(text, question="solve", **given):
    return expand_text({"text": text, **given}, find_operation(_OPERATIONS.get(question, question)).request_type)


def read(text, question="solve", **given):
    """Return the fields that a text states."""
    return expand(text, question, **given).read
