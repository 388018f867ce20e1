"""Steps as people type them. Whatever the rules settle may be left out, and a plan's own lines can be pasted back."""

import re
from collections.abc import Iterable, Iterator
from itertools import groupby
from typing import Any

from odd_solver.cli import shorthand
from odd_solver.rules.box_names import find_box
from odd_solver.rules.completion import complete_use, is_legal, parse_rolled_dice, resolve_skill
from odd_solver.rules.dice import Dice, in_order, parse_dice
from odd_solver.rules.legal import list_trade_results
from odd_solver.rules.position import Position
from odd_solver.rules.referee import play_step
from odd_solver.rules.steps import Discard, Place, Rolled, Step, Trade, Use
from odd_solver.tabletop.errors import BadRequest, IllegalStep
from odd_solver.tabletop.names import normalize_name, quote

EXAMPLES = "'0: S5 S3', 'trade A2 M4', 'discard S1', 'cleave pay S1 turn A3 into A4' or 'rolled 3 5'"

_DECORATION = re.compile(r"^\d+\.\s+|\s*\((?!option)[^()]*\)$", re.IGNORECASE)
_PLACEMENT = re.compile(r"(box\s*)?\d+\s*[:=].*|.*\son\s+(box\s*)?\d+", re.IGNORECASE)
_NAMED_PLACEMENT = re.compile(
    r"(?:place\s)?(?P<dice>.{1,1000}?)\son\s(?P<box>.{0,40}\b(?:yellow|pink|blue|gr[ae]y)\s\d.*)", re.IGNORECASE
)
_CLAUSE = re.compile(r"[\s,:(]+(pay|turn|into|gain|give up|pick up|reroll|roll|option|prevent)\s", re.IGNORECASE)
_FIELDS = dict.fromkeys(("into", "gain"), "get") | dict.fromkeys(("turn", "give up", "pick up", "reroll"), "give")


def read_typed_steps(position: Position, texts: Iterable[str]) -> tuple[list[Step], Position]:
    """The steps in some texts, parted by semicolons or lines, and the position that they lead to.

    Placements that follow one another may come in any order: armor is placed first.
    """
    lines = [_DECORATION.sub("", " ".join(line.split())) for text in texts for line in re.split(r"[;\n]", text)]
    guard = normalize_name(f"take {position.scene.guard.name}") if position.scene.guard else None  # It needs no step.
    steps: list[Step] = []
    for line in _sort_armor_first([line for line in lines if line and normalize_name(line) != guard], position):
        try:
            step = _parse_step(line, position)
            position = play_step(position, step)
        except IllegalStep as error:
            raise error.reword(f"step {quote(line)}: {error}", step=len(steps)) from None
        steps.append(step)
    return steps, position


def _sort_armor_first(lines: list[str], position: Position) -> Iterator[str]:
    armor = {index for index, box in enumerate(position.boxes) if box.armor}
    for placing, run in groupby(lines, _is_placement):
        yield from sorted(run, key=lambda line: placing and parse_placement(line, position).box not in armor)


def _parse_step(line: str, position: Position) -> Step:
    verb, _, rest = line.partition(" ")
    match verb.lower():
        case "trade":
            return _parse_trade(rest)
        case "discard":
            return Discard(_parse_given_dice(rest, "discard"))
        case "rolled":
            return Rolled(parse_rolled_dice(rest, position))
        case "place":
            return parse_placement(line, position)
    return parse_placement(line, position) if _is_placement(line) else _parse_use(line, position)


def _is_placement(line: str) -> bool:
    return bool(_PLACEMENT.fullmatch(line) or _NAMED_PLACEMENT.fullmatch(line))


def parse_placement(line: str, position: Position) -> Place:
    """Dice on a box that is given by its number, as in `0: S5 S3`, or by its name, as in `S5 S3 on the yellow 8`."""
    if named := _NAMED_PLACEMENT.fullmatch(line):
        box, dice = find_box(position.scene.encounter, named["box"]), named["dice"]
    else:
        placed = shorthand.parse_placed_dice(line)
        box, dice = placed["box"], placed["dice"]
    return Place(box, parse_dice(dice, "dice"))


def _parse_given_dice(text: str, verb: str) -> Dice:
    if dice := parse_dice(text, verb):
        return dice
    raise BadRequest(f"name the dice, as in '{verb} A2 M4'", field=verb)


def _parse_trade(text: str) -> Trade:
    """A trade. If both heroes give a die and the text does not say who takes the H die, the first hero does."""
    given, _, made = text.lower().partition(" for ")
    give = _parse_given_dice(given, "trade")
    return Trade(give, parse_dice(made, "trade") or list_trade_results(give)[:1])


def _parse_use(line: str, position: Position) -> Use:
    head, *clauses = _CLAUSE.split(line)
    prefix = re.match(r"(partner(?:'s)? )?(uses? )?", head, re.IGNORECASE)
    assert prefix, "the pattern matches any text"
    name = head[prefix.end() :].strip(" :")
    if not re.fullmatch(r"[^\W\d]\D*", name) and not position.scene.find_skill(name):
        raise BadRequest(f"cannot read the step {quote(line)}; write steps as in {EXAMPLES}")
    stated = _parse_clauses(zip(map(str.lower, clauses[::2]), clauses[1::2], strict=True))
    use = resolve_skill(position, Use(name, by="partner" if prefix[1] else "hero", **stated))
    # A use that changes nothing is legal, but is seldom what someone means who types no more than a skill's name.
    return use if (use.get or use.roll) and is_legal(position, use) else complete_use(position, use, stated)


def _parse_clauses(clauses: Iterable[tuple[str, str]]) -> dict[str, Any]:
    """The fields of a `Use` that its clauses give. What a skill prevents follows from the skill."""
    stated: dict[str, Any] = {}
    for word, text in clauses:
        field = _FIELDS.get(word, word)
        if field in stated:
            raise BadRequest(f"a step says twice what to {word}")
        if field == "option":
            if not (number := re.fullmatch(r"([0-9]{1,3})\)?", text)):
                raise BadRequest(f"expected a number, got {quote(text)}", field="option")
            stated[field] = int(number[1])
        elif field != "prevent":
            stated[field] = text if field == "roll" else in_order(parse_dice(text, word))
        if word == "reroll":
            stated["get"] = ()
    return stated
