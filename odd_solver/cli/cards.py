"""`odd-solver cards`."""

from typing import Annotated, Any

import typer

from odd_solver.cli import options
from odd_solver.cli.groups import drop_unset
from odd_solver.rules import listing
from odd_solver.tabletop.decoding import convert
from odd_solver.tabletop.display.text import align_columns, join_paragraphs
from odd_solver.terminal import common

_SINGULARS = {"card": "cards", "dungeon": "dungeons", "boss": "bosses", "hero": "heroes"}
_SINGULARS |= {"skill": "skills", "potion": "potions", "talent": "talents"}


def _complete(incomplete: str) -> list[str]:
    return [kind for kind in listing.KINDS if kind.startswith(incomplete)] + options.complete_names(*listing.KINDS)(
        incomplete
    )


def cards(
    words: Annotated[
        list[str] | None,
        typer.Argument(
            metavar="KIND NAME",
            help=f"One of {', '.join(listing.KINDS)} to list; or a name to show.",
            autocompletion=_complete,
            show_default="list everything",
        ),
    ] = None,
    own: options.CardFiles = None,
    as_json: common.Json = False,
) -> None:
    """List the cards, dungeons, bosses, heroes, skills, potions and talents, or show one.

    Try: odd-solver cards skills, or: odd-solver cards goblin
    """
    rest = list(words or ())
    if rest and rest[0].lower() in ("list", "show"):
        rest.pop(0)
    kind = _SINGULARS.get(rest[0].lower(), rest[0].lower()) if rest else None
    kind, rest = (kind, rest[1:]) if kind in listing.KINDS else (None, rest)
    fields = drop_unset(kind=kind, name=" ".join(rest) or None, cards=options.load_own_cards(own))
    reply = listing.find_entries(convert(fields, listing.CardsRequest))
    found = {kind: entries for kind in listing.KINDS if (entries := getattr(reply, kind))}
    if as_json:
        common.print_json(reply)
    elif rest:
        print(join_paragraphs(*(_format_entry(entry) for entries in found.values() for entry in entries)))
    else:
        print(join_paragraphs(*(_format_list(kind, entries) for kind, entries in found.items())))


def _format_entry(entry: listing.Entry[Any]) -> list[str]:
    if entry.summary.endswith("."):
        return [entry.name, *(f"  {line}" for line in (entry.summary, *entry.text))]
    return [f"{entry.name} ({entry.summary})", *(f"  {line}" for line in entry.text)]


def _format_list(kind: str, entries: list[listing.Entry[Any]]) -> list[str]:
    return [kind.capitalize(), *align_columns([("", entry.id, entry.summary) for entry in entries])]
