"""Sentences as players might type them, from the two files beside this one."""

import re
from pathlib import Path

import pytest

from odd_solver import OddSolverError
from tests.support.sentences import expand


def load_cases(name):
    lines = [line for line in Path(__file__).with_name(name).read_text("utf-8").splitlines() if line[0] != "#"]
    return [(*asked.split(": ", 1), answer.strip()) for asked, answer in zip(lines[::2], lines[1::2], strict=True)]


def format_fields(fields):
    def format_value(value):
        if isinstance(value, dict):
            return f"{{{format_fields(value)}}}"
        return ",".join(value) if isinstance(value, list) else str(value).replace(" ", "_")

    return " ".join(f"{name}={format_value(value)}" for name, value in fields.items())


@pytest.mark.parametrize(("question", "text", "expected"), load_cases("read.txt"))
def test_a_sentence_states_its_fields(question, text, expected):
    reading = expand(text, question)
    assert format_fields(reading.read | ({"unused": reading.unused} if reading.unused else {})) == expected


@pytest.mark.parametrize(("question", "text", "cause"), load_cases("refused.txt"))
def test_a_doubtful_sentence_is_refused_with_its_cause(question, text, cause):
    with pytest.raises(OddSolverError, match=f"^text: {re.escape(cause)}"):
        expand(text, question)
