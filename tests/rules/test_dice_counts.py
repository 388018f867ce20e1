import pytest
from hypothesis import given
from hypothesis import strategies as st

from odd_solver import OddSolverError
from odd_solver.rules.dice_counts import format_counts, parse_counts


@pytest.mark.parametrize(
    "stated",
    ["4S 2A 1M", "1m,2a,4s", "4S2A1M", "4 strength + 2 pink + 1 blue", "4xS 2xA 1xM 0H", {"S": 4, "A": 2, "M": 1}],
)
def test_spellings_of_a_hand(stated):
    assert parse_counts(stated, "hand") == (4, 2, 1, 0)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("S4 A2", "how many dice of each colour"),
        ("S4 A", "cannot read"),
        ("5S 3S", "names S twice"),
        ("4Q", "not a colour"),
        ("2pS", "partner"),
        ("4", "cannot read"),
        ("101S", "limit of 100"),
    ],
)
def test_a_roll_or_a_slip_never_passes_for_a_hand(text, cause):
    with pytest.raises(OddSolverError, match=cause):
        parse_counts(text, "hand")


@given(st.text("0123456789SAMHx ,p", max_size=12))
def test_any_text_round_trips_or_is_refused(text):
    try:
        counts = parse_counts(text, "hand")
    except OddSolverError as error:
        assert str(error).startswith("hand: ")
    else:
        assert not any(counts) or parse_counts(format_counts(counts), "hand") == counts
