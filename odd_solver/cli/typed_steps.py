"""Steps as people type them. Whatever the rules settle may be left out, and a plan's own lines can be pasted back."""

import re
from collections.abc import Iterable, Iterator
from itertools import groupby, islice
from typing import Any

from msgspec import structs

from odd_solver.cli import shorthand
from odd_solver.rules import legal
from odd_solver.rules.dice import Dice, die, in_order, parse_dice
from odd_solver.rules.display.wording import describe_step
from odd_solver.rules.position import Position
from odd_solver.rules.referee import play_step
from odd_solver.rules.steps import Discard, Place, Rolled, Step, Trade, Use
from odd_solver.tabletop.errors import BadDice, BadRequest, IllegalStep
from odd_solver.tabletop.limits import Limit
from odd_solver.tabletop.names import normalize_name, quote

EXAMPLES = "'0: S5 S3', 'trade A2 M4', 'discard S1', 'cleave pay S1 turn A3 into A4' or 'rolled 3 5'"

_SECONDS = 2
_DECORATION = re.compile(r"^\d+\.\s+|\s*\((?!option)[^()]*\)$", re.IGNORECASE)
_PLACEMENT = re.compile(r"(box\s*)?\d+\s*[:=].*|.*\son\s+(box\s*)?\d+", re.IGNORECASE)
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
        step = _parse_step(line, position)
        try:
            position = play_step(position, step)
        except IllegalStep as error:
            raise error.reword(f"step {quote(line)}: {error}", step=len(steps)) from None
        steps.append(step)
    return steps, position


def _sort_armor_first(lines: list[str], position: Position) -> Iterator[str]:
    armor = {index for index, box in enumerate(position.boxes) if box.armor}
    for placing, run in groupby(lines, lambda line: bool(_PLACEMENT.fullmatch(line))):
        yield from sorted(run, key=lambda line: placing and shorthand.placement(line)["box"] not in armor)


def _parse_step(line: str, position: Position) -> Step:
    verb, _, rest = line.partition(" ")
    match verb.lower():
        case "trade":
            return _parse_trade(rest)
        case "discard":
            return Discard(_parse_given_dice(rest, "discard"))
        case "rolled":
            return Rolled(parse_rolled_dice(rest, position))
    if _PLACEMENT.fullmatch(line) or verb.lower() == "place":
        placed = shorthand.placement(line)
        return Place(placed["box"], parse_dice(placed["dice"], f"box {placed['box']}"))
    return _parse_use(line, position)


def parse_rolled_dice(text: str, position: Position) -> Dice:
    """The dice that landed. Bare values, such as `3 5`, go to the dice that are being rolled, in their order."""
    if not re.fullmatch(r"[0-9\s,]+", text) or not position.rolling:
        return parse_dice(text, "rolled")
    values, pending = re.findall("[0-9]", text), position.rolling
    if len(values) != len(pending):
        raise BadDice(f"expected a value for each of {' '.join(map(str, pending))}, got {quote(text)}", field="rolled")
    return parse_dice([f"{each}{value}" for each, value in zip(pending, values, strict=True)], "rolled")


def _parse_given_dice(text: str, verb: str) -> Dice:
    if dice := parse_dice(text, verb):
        return dice
    raise BadRequest(f"name the dice, as in '{verb} A2 M4'", field=verb)


def _parse_trade(text: str) -> Trade:
    given, _, made = text.lower().partition(" for ")
    give = _parse_given_dice(given, "trade")
    lowest = die("H", min(each.pips for each in give), min(each.seat for each in give))
    return Trade(give, parse_dice(made, "trade") or (lowest,))


def _parse_use(line: str, position: Position) -> Use:
    head, *clauses = _CLAUSE.split(line)
    prefix = re.match(r"(partner(?:'s)? )?(uses? )?", head, re.IGNORECASE)
    assert prefix, "the pattern matches any text"
    name = head[prefix.end() :].strip(" :")
    if not re.fullmatch(r"[^\W\d]\D*", name) and not _is_offered(name, position):
        raise BadRequest(f"cannot read the step {quote(line)}; write steps as in {EXAMPLES}")
    stated = _parse_clauses(zip(map(str.lower, clauses[::2]), clauses[1::2], strict=True))
    return _complete_use(Use(name, by="partner" if prefix[1] else "hero", **stated), stated, position)


def _is_offered(name: str, position: Position) -> bool:
    return any(normalize_name(offer.skill.name) == normalize_name(name) for offer in position.scene.offers)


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


def _complete_use(use: Use, stated: dict[str, Any], position: Position) -> Use:
    """The one legal use that has all that was stated. If there is none, the referee will say what is wrong."""
    seat, key = int(use.by == "partner"), normalize_name(use.name)
    offer = next((o for o in position.offers if o.seat == seat and normalize_name(o.skill.name) == key), None)
    if offer is None or position.rolling:
        return use
    use = structs.replace(use, name=offer.skill.id)
    if (use.get or use.roll) and _is_legal(use, position):
        return use
    out_of_time = Limit(_SECONDS).is_reached
    fitting = (
        way
        for way in legal.list_uses(position, offer, out_of_time)
        if all(getattr(way, field) == value for field, value in stated.items())
    )
    ways = list(islice(fitting, 2))
    if len(ways) > 1 or (ways and out_of_time()):
        examples = " or ".join(f"'{describe_step(way, position.scene)}'" for way in ways)
        raise BadRequest(f"{quote(offer.skill.name)} can be used in several ways; say which, as in {examples}")
    return ways[0] if ways else use


def _is_legal(step: Step, position: Position) -> bool:
    try:
        play_step(position, step)
    except IllegalStep:
        return False
    return True
