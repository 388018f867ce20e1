"""`odd-solver campaign`: keeping a hero's sheet."""

import re
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from typing import Annotated

import typer
from msgspec import structs

from odd_solver.cli import shorthand
from odd_solver.cli.game_options import Tier
from odd_solver.cli.options import Texts, complete_names
from odd_solver.game.campaign import Sheet, load_sheet, new_sheet, save_sheet
from odd_solver.game.campaign.files import update_sheet
from odd_solver.game.campaign.games import merge_cards
from odd_solver.game.display.sheet import describe_result
from odd_solver.rules.catalog import load_cards
from odd_solver.tabletop.display.png import save_picture
from odd_solver.tabletop.errors import BadFile, BadRequest
from odd_solver.tabletop.names import escape_controls, quote
from odd_solver.terminal.common import Json, print_json
from odd_solver.terminal.shell import quote_argument

app = typer.Typer(no_args_is_help=True, help="Keep a hero's campaign sheet. Play with it by: play --campaign FILE")

SheetFile = Annotated[Path, typer.Argument(metavar="FILE", help="The sheet.")]
CardFiles = Annotated[
    list[Path] | None, typer.Option("--cards", metavar="FILE", help="Your own cards, which the sheet then keeps.")
]

_TALENT = re.compile(r"(?P<name>[^=:]+?)(?:\s*[=: ]\s*(?P<count>-?[0-9]{1,9}))?")


def _parse_talents(words: list[str]) -> Iterator[tuple[str, int | None]]:
    """Each talent with its count, from words such as `veteran`, `first-aid=3`, or `grit` and then `2`."""
    entries: list[str] = []
    for word in shorthand.split_list(words):
        entries.append(f"{entries.pop()}={word}" if entries and word.isdecimal() else word)
    for entry in entries:
        if not (match := _TALENT.fullmatch(entry)):
            raise BadRequest(f"cannot read {quote(entry)}; write a talent as in 'durability' or 'durability=3'")
        yield match["name"], int(match["count"]) if match["count"] else None


def _change_sheet(path: Path, card_files: list[Path] | None, change: Callable[[Sheet], Sheet]) -> Sheet:
    """Add the cards to the sheet in a file, change it, and store it."""
    cards = load_cards(*card_files) if card_files else None
    sheet, _ = update_sheet(path, lambda old: change(structs.replace(old, cards=merge_cards([old], cards))))
    return sheet


@app.command()
def new(
    file: SheetFile,
    hero: Annotated[
        str, typer.Option(metavar="NAME", help="Whose sheet it is.", autocompletion=complete_names("heroes"))
    ],
    marked: Annotated[
        Texts, typer.Option(metavar="TALENT=N", help="The marks that her paper sheet has already, as in veteran=6.")
    ] = None,
    cards: CardFiles = None,
) -> None:
    """Start a sheet."""
    if file.exists():
        raise BadFile(f"{file} exists already, and was left as it is")
    counts: dict[str, int] = {}
    for name, count in _parse_talents(marked or []):
        if count is None or name in counts:
            raise BadRequest(f"give {quote(name)} one number of marks, as in veteran=6", field="--marked")
        counts[name] = count
    sheet = new_sheet(hero, marked=counts, cards=load_cards(*cards) if cards else None)
    save_sheet(sheet, file)
    print(sheet)


@app.command()
def show(
    file: SheetFile,
    svg: Annotated[Path | None, typer.Option(metavar="FILE", help="Also draw it in this .svg or .png file.")] = None,
    as_json: Json = False,
) -> None:
    """Show a sheet."""
    sheet = load_sheet(file)
    if svg:
        if svg.exists() and svg.samefile(file):
            raise BadFile(f"{svg} is the sheet itself; draw it in another file")
        save_picture(svg, sheet)
    if as_json:
        print_json(structs.asdict(sheet) | {"talents": [talent.id for talent in sheet.talents]})
    else:
        print(sheet)


@app.command()
def mark(
    file: SheetFile,
    talents: Annotated[
        list[str],
        typer.Argument(
            metavar="TALENT[=N]...",
            help="A talent gets N marks, or as many as fit.",
            autocompletion=complete_names("talents"),
        ),
    ],
    cards: CardFiles = None,
) -> None:
    """Put earned marks on talents."""

    def place_marks(sheet: Sheet) -> Sheet:
        for name, count in _parse_talents(talents):
            sheet = sheet.mark(name, count)
        return sheet

    print(_change_sheet(file, cards, place_marks))


@app.command()
def record(
    file: SheetFile,
    dungeon: Annotated[
        str,
        typer.Option(
            "--dungeon", "-d", metavar="NAME", help="Where it was played.", autocompletion=complete_names("dungeons")
        ),
    ],
    level: Annotated[int, typer.Option(metavar="N", help="The level that the party reached.")],
    floors: Annotated[int | None, typer.Option(metavar="N", help="The floors that it cleared.")] = None,
    won: Annotated[bool, typer.Option("--won", help="It cleared every floor and beat the boss.")] = False,
    tier: Tier = None,
    cards: CardFiles = None,
) -> None:
    """Enter the result of a game at a real table, and earn its marks."""
    if floors is None and not won:
        raise BadRequest("say how far the party came, with --floors N or --won")
    enter = partial(Sheet.record, dungeon=dungeon, floors=floors, level=level, won=won, tier=tier or "veteran")
    report_marks(_change_sheet(file, cards, enter), file)


def report_marks(sheet: Sheet, path: Path) -> None:
    """Say what the sheet's last game has earned, and how to place the marks."""
    name = sheet.catalog.heroes[sheet.hero].name
    print(escape_controls(f"The {name} earns {describe_result(sheet.games[-1])}."))
    if any(sheet.unplaced) and len(sheet.talents) < len(sheet.catalog.talents):
        command = f"odd-solver campaign mark {quote_argument(path)} TALENT"
        print(escape_controls(f"She has {sum(sheet.unplaced)} to place, with: {command}"))
