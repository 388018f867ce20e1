"""A sentence as a command's argument: reading it, and showing how it was read."""

from typing import Any

import msgspec

from odd_solver.rules.words.requests import Reading, load_catalog
from odd_solver.rules.words.writing import describe_fields
from odd_solver.tabletop.names import escape_controls
from odd_solver.terminal.common import print_json


def print_reading(reading: Reading, as_json: bool = False) -> None:
    """Say how the sentence was read, if there was one. With `--json` the reply says it, so this prints nothing."""
    if not (reading.read or reading.unused) or as_json:
        return
    catalog = load_catalog(reading.fields.get("cards"))
    print(f"Read as: {escape_controls(describe_fields(reading.read or {}, catalog))}.")
    if reading.unused:
        print(f"Not needed here: {escape_controls(describe_fields(reading.unused, catalog))}.")
    print()


def print_reply(reply: Any, reading: Reading) -> None:
    """Print a reply as JSON, with the fields that the sentence stated."""
    print_json(msgspec.to_builtins(reply) | reading.reply_fields)
