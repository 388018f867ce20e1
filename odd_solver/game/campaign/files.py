"""A campaign sheet as a file of versioned JSON."""

import os

import msgspec

from odd_solver.game.campaign.sheet import Sheet
from odd_solver.tabletop.decoding import convert, parse_json
from odd_solver.tabletop.errors import BadFile, BadRequest, OddSolverError
from odd_solver.tabletop.files import StrPath, read_text, write_atomically

FORMAT = "odd-solver-campaign"
VERSION = 1


def load_sheet(path: StrPath) -> Sheet:
    """Read a sheet, and check that its marks add up.

    Args:
        path: A file that `save_sheet` or `odd-solver campaign` wrote.
    """
    text = read_text(path)
    try:
        data = parse_json(text)
        if not isinstance(data, dict) or data.pop("format", None) != FORMAT:
            raise BadRequest(f"this is not a campaign sheet: its 'format' is not '{FORMAT}'")
        version: int = convert(data.pop("version", None), int, "version")
        if version != VERSION:
            remedy = "upgrade odd-solver" if version > VERSION else "no release wrote that"
            raise BadRequest(f"the sheet has version {version}, not {VERSION}; {remedy}", field="version")
        sheet: Sheet = convert(data, Sheet)
        sheet.validate()
    except OddSolverError as error:
        raise error.reword(f"cannot load {path}: {error}", BadFile) from None
    return sheet


def save_sheet(sheet: Sheet, path: StrPath) -> None:
    """Write a sheet to a file, atomically.

    An existing file is replaced only if it is a sound copy of the same sheet, and has no game that this one lacks.

    Args:
        sheet: The sheet.
        path: The file.
    """
    sheet.validate()
    if os.path.isfile(path) and os.path.getsize(path):
        try:
            stored = load_sheet(path)
        except OddSolverError as error:
            raise error.reword(f"{error}. The file was left as it is", BadFile) from None
        if stored.id != sheet.id:
            raise BadFile(f"{path} holds another campaign sheet, and was left as it is")
        if not set(stored.games) <= set(sheet.games):
            raise BadFile(f"{path} has recorded another game since this sheet was loaded, and was left as it is")
    document = {"format": FORMAT, "version": VERSION, **msgspec.to_builtins(sheet)}
    write_atomically(path, msgspec.json.format(msgspec.json.encode(document), indent=1) + b"\n")
