"""The slips that usually lie behind a parser's complaint about JSON or TOML, in words for whoever typed the file."""

import re
import unicodedata

_CURLY_QUOTES = r"[\u2018-\u201f\u00ab\u00bb]"
_STRAIGHTEN = 'write straight quotes (") in place of curly ones'
_CUT_SHORT = "the text ends too early: it was cut short, or a closing bracket is missing"
_OPEN_QUOTE = "a closing quote is missing"
_BACKSLASH = "write a backslash twice"

# Each cause goes with a pattern for the text from the place of the fault on.
_IN_BOTH = (
    (_CURLY_QUOTES, _STRAIGHTEN),
    (r"(True|False|TRUE|FALSE)\b", "write true and false in lower case"),
    (r"[\u2010-\u2015\u2212]", "write a plain hyphen (-) in place of this dash"),
    (r"```", "remove the lines of ``` that were copied with the text"),
    (r"<<<<<<<|=======|>>>>>>>", "this is the mark of a merge conflict"),
)
_IN_JSON = (
    (r"(None|NULL|Null|undefined)\b", "write null"),
    (r"//|/\*|#", "JSON has no comments"),
    (r"'", 'write double quotes (") in place of single ones'),
    (r"=", "write a colon after a key, and not ="),
)
_IN_TOML = (
    (r"(None|null)\b", "TOML has no null: leave the key out"),
    (r"//|;", "a comment starts with #"),
    (r":", "write = after a key, and not a colon"),
)

# Each of these goes with the start of the parser's complaint.
_JSON_COMPLAINTS = {
    "Unterminated string": f"{_OPEN_QUOTE}, or the text was cut short",
    "Invalid control character": f"{_OPEN_QUOTE}, or a text holds a tab or a line break",
    "Invalid \\": _BACKSLASH,
    "Expecting ',' delimiter": "a comma or a closing bracket is missing before this",
    "Expecting property name": "a key needs double quotes",
    "Expecting value": "a value is missing, or a text lacks its double quotes",
    "Extra data": "only one value may stand here, with no comma or other text after it",
}
_TOML_COMPLAINTS = {
    "Cannot declare": "each entry of a list needs double brackets, as in [[name]]; any other table comes once",
    "Cannot overwrite": "this name is given twice; perhaps the [[heading]] of a new entry is missing",
    "Illegal character '\\n'": _OPEN_QUOTE,
    "Unterminated string": _OPEN_QUOTE,
    "Unescaped '\\'": _BACKSLASH,
    "Invalid hex value": _BACKSLASH,
    "Unclosed array": "a comma or a closing ] is missing before this",
    "Unclosed inline table": "a comma or a closing } is missing; { ... } must stand on one line",
    "Invalid initial character for a key": "{ ... } must stand on one line, with no comma before the }",
    "Invalid value": "a value is missing, a text lacks its quotes, or a list above lacks its closing ]",
    "Expected newline or end of document": "each key needs its own line, with no comma after it; text needs quotes",
    "Expected '=' after a key": "write a line as key = value, with no space within the key, or start a comment with #",
    "Expected ']": "a closing bracket is missing, or the name holds a space",
}


def guess_json_cause(text: str, position: int, complaint: str) -> tuple[int, str]:
    """Where the slip behind a complaint about this position lies, and what it probably is. That may be empty."""
    before, rest = text[:position].rstrip(" \t\r\n"), text[position : position + 20]
    # From Python 3.13 on, the parser points at a trailing comma itself.
    if "trailing comma" in complaint or (before.endswith(",") and rest.startswith(("}", "]"))):
        return text.rindex(",", 0, position + 1), "remove the comma after the last entry"
    if not rest:
        return len(before), _CUT_SHORT if before else "the text is empty"
    line = text[text.rfind("\n", 0, position) + 1 :].partition("\n")[0]
    return position, _explain_text(rest, _IN_JSON) or _explain_complaint(line, complaint, _JSON_COMPLAINTS)


def guess_toml_cause(line: str, column: int, complaint: str) -> str:
    """What the slip behind a complaint about this column, from 0, probably is. It may be empty."""
    return _explain_text(line[column:], _IN_TOML) or _explain_complaint(line, complaint, _TOML_COMPLAINTS)


def _explain_text(rest: str, own_causes: tuple[tuple[str, str], ...]) -> str:
    first = rest[:1]
    if not first.isascii() and unicodedata.category(first) in ("Zs", "Zl", "Zp", "Cf"):
        return f"replace the {unicodedata.name(first, 'invisible character').lower()} here with a plain space"
    return next((cause for pattern, cause in _IN_BOTH + own_causes if re.match(pattern, rest)), "")


def _explain_complaint(line: str, complaint: str, causes: dict[str, str]) -> str:
    cause = next((cause for start, cause in causes.items() if complaint.startswith(start)), "")
    return _STRAIGHTEN if cause.startswith(_OPEN_QUOTE) and re.search(_CURLY_QUOTES, line) else cause
