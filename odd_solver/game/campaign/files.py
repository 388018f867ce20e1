"""A campaign sheet as a file of versioned JSON."""

import warnings
from collections.abc import Callable
from typing import Any

import msgspec
from msgspec import structs

from odd_solver.game.campaign.sheet import Sheet
from odd_solver.game.table import TIERS
from odd_solver.tabletop.decoding import convert
from odd_solver.tabletop.errors import BadFile, BadRequest, Notice, OddSolverError
from odd_solver.tabletop.field_lines import read_json
from odd_solver.tabletop.files import StrPath, lock_file, read_text
from odd_solver.tabletop.names import resolve_name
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
    sheet = _resolve_names(sheet)
    fitted = _free_surplus_marks(sheet)
    fitted.validate()
    if fitted != sheet:
        note = "A talent on this sheet has more marks than it now has spaces. Those left over can be placed anew."
        warnings.warn(note, Notice, stacklevel=2)
    return fitted


def _resolve_names(sheet: Sheet) -> Sheet:
    """The sheet with its hero and its tiers as ids, however someone who edited the file has spelled them."""
    games = (structs.replace(game, tier=resolve_name("tier", game.tier, TIERS, "games")) for game in sheet.games)
    return structs.replace(sheet, hero=sheet.catalog.heroes.find(sheet.hero, "hero", whole=True).id, games=tuple(games))


def _free_surplus_marks(sheet: Sheet) -> Sheet:
    """Take back the marks for which a talent has no space any more, since its spaces have been corrected."""
    marked, unplaced = [], sheet.unplaced
    for each in sheet.marked:
        spaces = sheet.catalog.talents.find(each.talent, "marked", whole=True).spaces
        marked.append(structs.replace(each, marks=tuple(map(min, each.marks, spaces))))
        easy, middle, hard = (
            free + old - new for free, old, new in zip(unplaced, each.marks, marked[-1].marks, strict=True)
        )
        unplaced = easy, middle, hard
    return structs.replace(sheet, marked=tuple(marked), unplaced=unplaced)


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
