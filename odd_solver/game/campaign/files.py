"""A campaign sheet as a file of versioned JSON."""

from collections.abc import Callable
from typing import Any

import msgspec

from odd_solver.game.campaign.sheet import Sheet
from odd_solver.tabletop.decoding import convert
from odd_solver.tabletop.errors import BadFile, BadRequest, OddSolverError
from odd_solver.tabletop.field_lines import read_json
from odd_solver.tabletop.files import StrPath, lock_file, read_text
from odd_solver.tabletop.syntax import format_json

FORMAT = "odd-solver-campaign"
VERSION = 1


def sheet_to_data(sheet: Sheet) -> dict[str, Any]:
    """The contents of a sheet's file, as plain data."""
    sheet.validate()
    return {"format": FORMAT, "version": VERSION, **msgspec.to_builtins(sheet)}


def sheet_from_data(data: Any) -> Sheet:
    """The sheet in the contents of a file, checked that its marks add up."""
    if not isinstance(data, dict) or data.get("format") != FORMAT:
        raise BadRequest(f"this is not a campaign sheet: its 'format' is not '{FORMAT}'")
    version: int = convert(data.get("version"), int, "version")
    if version != VERSION:
        remedy = "upgrade odd-solver" if version > VERSION else "no release wrote that"
        raise BadRequest(f"the sheet has version {version}, not {VERSION}; {remedy}", field="version")
    sheet: Sheet = convert({key: value for key, value in data.items() if key not in ("format", "version")}, Sheet)
    sheet.validate()
    return sheet


def load_sheet(path: StrPath) -> Sheet:
    """Read a sheet, and check that its marks add up.

    Args:
        path: A file that `save_sheet` or `odd-solver campaign` wrote.
    """
    text = read_text(path)
    try:
        return read_json(text, sheet_from_data)
    except OddSolverError as error:
        raise error.reword(f"cannot load {path}: {error}", BadFile) from None


def save_sheet(sheet: Sheet, path: StrPath) -> None:
    """Write a sheet to a file, atomically.

    An existing file is replaced only if it is a sound copy of the same sheet, and has no game that this one lacks.

    Args:
        sheet: The sheet.
        path: The file.
    """
    text = format_json(sheet_to_data(sheet))
    with lock_file(path) as file:
        if file.read_text():
            _check_replaceable(path, sheet)
        file.replace(text.encode())


def _check_replaceable(path: StrPath, sheet: Sheet) -> None:
    try:
        stored = load_sheet(path)
    except OddSolverError as error:
        raise error.reword(f"{error}. The file was left as it is", BadFile) from None
    if stored.id != sheet.id:
        raise BadFile(f"{path} holds another campaign sheet, and was left as it is")
    if not set(stored.games) <= set(sheet.games):
        raise BadFile(f"{path} has recorded another game since this sheet was loaded, and was left as it is")


def update_sheet(path: StrPath, change: Callable[[Sheet], Sheet]) -> tuple[Sheet, bool]:
    """Change the sheet in a file while no other run can. Return the new sheet, and whether it differs."""
    load_sheet(path)  # A file that is missing or no sheet is refused as that, and not as one that cannot be locked.
    with lock_file(path) as file:
        before = load_sheet(path)
        if (sheet := change(before)) != before:
            file.replace(format_json(sheet_to_data(sheet)).encode())
    return sheet, sheet != before
