"""A broken JSON or TOML file gets its line and its likely cause."""

import pytest

from odd_solver.tabletop.decoding import Value, convert
from odd_solver.tabletop.errors import OddSolverError
from odd_solver.tabletop.field_lines import add_line
from odd_solver.tabletop.syntax import parse_document


@pytest.mark.parametrize(
    ("text", "line", "cause"),
    [
        ('{\n"a": 1,\n\n}', 2, "remove the comma"),
        ('{"a": [1, 2, ]}\n', 1, "remove the comma"),
        ("{\n\u201ca\u201d: 1}", 2, "straight quotes"),
        ('{\n"a": "b\u201d,\n"c": 1}', 2, "straight quotes"),
        ('{\n"a":\u00a01}', 2, "no-break space"),
        ('{\n"a": True}', 2, "lower case"),
        ('{\n"a": None}', 2, "write null"),
        ("{\n'a': 1}", 2, "double quotes"),
        ("{\na: 1}", 2, "a key needs double quotes"),
        ('{\n// why\n"a": 1}', 2, "no comments"),
        ('{\n"a": 1\n"b": 2}', 3, "a comma or a closing bracket is missing"),
        ('{\n"a": [1,\n\n', 2, "ends too early"),
        ('{\n"a": "C:\\Games"}', 2, "backslash twice"),
        ('{\n"a": \u22121}', 2, "plain hyphen"),
        ("a = 1\nb = \u201cx\u201d", 2, "straight quotes"),
        ('a = 1\nb = "x\u201d\nc = 1', 2, "straight quotes"),
        ("a = 1\nb\u00a0= 2", 2, "no-break space"),
        ("a = 1\n\u00a0\u00a0b = 2", 2, "no-break space"),
        ("a = 1\nb = True", 2, "lower case"),
        ("[skill]\na = 1\n[skill]\na = 2", 3, r"double brackets"),
        ("[[skill]]\na = 1\na = 2\n", 3, "given twice"),
        ("a = 1\nb: 2", 2, "write = after a key"),
        ("a = 1\nb = Goblin", 2, "lacks its quotes"),
        ('a = 1\nb = "Goblin\nc = 1', 2, "closing quote"),
        ("a = 1\nb = { c = 1,\n d = 2,,}", "[23]", "one line"),
        ("a = [\n1\n2]", 3, "a comma or a closing ] is missing"),
        ("a = 1,\n", 1, "no comma after it"),
        ("a = [\n1,\n\n", 2, "closing ]"),
        ('// why\n{"a": 1}', 1, "JSON has no comments"),
        ("```toml\na = 1", 1, "```"),
    ],
)
def test_a_slip_is_named_with_its_line(text, line, cause):
    with pytest.raises(OddSolverError, match=rf"at line {line}, column [0-9]+; .*{cause}"):
        parse_document(text)


class Part(Value, frozen=True):
    size: int


class Whole(Value, frozen=True):
    parts: tuple[Part, ...] = ()
    inner: tuple["Whole", ...] = ()


@pytest.mark.parametrize(
    ("text", "ending"),
    [
        ('{"parts": [\n{"size": 1},\n{\n"size": "big"}]}', "without quotes (line 4)"),
        ('{"parts": [\n{"size": 1},\n{\n}]}', "is missing (line 3)"),
        ('# A\n[[parts]]\nsize = 1\n\n[[parts]]\n# B\nsize = "big"', "without quotes (line 7)"),
        ("[[parts]]\nsize = 1\n[[parts]]\n\n", "is missing (line 3)"),
        ("[[inner]]\nparts = [\n{ size = 1 },\n{ sise = 2 },\n{ size = 3 },\n]", "did you mean 'size'? (line 4)"),
        ("# A\n[parts]\nsize = 1", "(line 2); an entry of a list needs double brackets, so write [[parts]]"),
    ],
)
def test_an_error_about_a_field_gets_its_line(text, ending):
    with pytest.raises(OddSolverError) as refused:
        convert(parse_document(text), Whole)
    assert str(add_line(refused.value, text)).endswith(ending)
