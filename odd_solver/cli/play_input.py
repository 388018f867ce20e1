"""What people type in `odd-solver play`, beside a menu's numbers: cards, rolls, and steps with their dice."""

import re
from itertools import chain

from odd_solver.cli import shorthand
from odd_solver.cli.typed_steps import parse_placement
from odd_solver.game import State
from odd_solver.game.actions import Action, Discard, Pass, Reveal, Rolled, Select, Trade
from odd_solver.game.dice_menu import list_uses_of_dice
from odd_solver.game.display import wording
from odd_solver.game.encounter import build_position
from odd_solver.rules.completion import parse_rolled_dice
from odd_solver.rules.dice import die, in_order, parse_dice, spell_out
from odd_solver.rules.position import Position
from odd_solver.tabletop.errors import BadRequest, IllegalStep, UnknownName
from odd_solver.tabletop.names import normalize_name, quote, suggest_names

STEPS_HELP = (
    "Type a step: S5 S3 on the yellow 8, trade A2 M4, discard S1, or a skill and its dice, as in: cleave S1 A3 M5"
)


def parse_chance_result(state: State, text: str) -> Action:
    """Read the roll or the cards that a person saw at a real table."""
    if state.phase == "roll":
        return Rolled(parse_rolled_dice(text, build_position(state), "roll"))
    if state.phase == "time":
        return Pass(tuple(_find_card(state, name) for name in shorthand.split_list([text])))
    return Reveal(_find_card(state, text))


def _find_card(state: State, text: str) -> str:
    """The unseen card with this id, or whose title and loot hold all these words."""
    if text in state.catalog.deck:
        return state.catalog.deck[text].id
    words = list(filter(None, map(normalize_name, text.split())))
    described = {card: wording.format_card(state, card) for card in state.unseen}
    found = [card for card, line in described.items() if words and all(word in normalize_name(line) for word in words)]
    found = [card for card in found if normalize_name(state.card(card).card.name) == normalize_name(text)] or found
    if not found:
        titles = (state.card(card).card.name for card in described)
        raise UnknownName(f"no unseen card fits {quote(text)}", suggestions=suggest_names(text, titles))
    if len(found) > 1:
        choices = " or ".join(f"{card}, {described[card]}," for card in found[:4]).removesuffix(",")
        raise BadRequest(f"add a word of its loot, or type its id: {choices}{' and more' * (len(found) > 4)}")
    return found[0]


def parse_step(position: Position, text: str) -> Action | None:
    """Read a step with the dice, or return None if the text is none.

    Dice that are typed alone are selected. So are dice typed after a skill that could use them in several ways.
    """
    verb, _, rest = text.lower().partition(" ")
    if verb == "discard":
        return Discard(parse_dice(rest))
    if verb == "trade":
        give = parse_dice(rest)
        if len({each.seat for each in give}) > 1:
            return Select(give)
        return Trade(give, tuple(die("H", each.pips, each.seat) for each in sorted(give, key=lambda d: d.pips)[:1]))
    if verb == "place" or re.search(r"\son\s|^(box\s*)?[0-9]+\s*[:=]", text.lower()):
        return parse_placement(text, position)
    if verb == "select" or re.match(r"p?[samh][0-9]", verb):
        return Select(parse_dice(rest if verb == "select" else text))
    return _parse_use(position, rest if verb == "use" else text)


def _parse_use(position: Position, text: str) -> Action | None:
    name, *listed = re.split(r"[\s:]+(?=p?[samh][0-9])", text, maxsplit=1, flags=re.IGNORECASE)
    offers = [
        offer
        for offer in position.offers
        if normalize_name(name) and normalize_name(name) in normalize_name(offer.skill.name)
    ]
    offers = [offer for offer in offers if normalize_name(offer.skill.name) == normalize_name(name)] or offers
    if len({offer.skill for offer in offers}) != 1:
        return None
    dice = in_order(parse_dice(listed[0] if listed else ""))
    if any(dice.count(each) > position.pool.count(each) for each in dice):
        raise IllegalStep(f"the pool holds only {spell_out(position.pool) or 'no dice'}")
    uses = list(chain.from_iterable(list_uses_of_dice(position, offer, dice) for offer in offers))
    skill = offers[0].skill
    if not uses:
        raise IllegalStep(f"{skill.name} costs {skill.cost}; list the dice that pay for it, and any that it alters")
    if len(uses) > 1 and not dice:
        raise BadRequest(f"{skill.name} can be used in several ways; pick one by its number")
    return uses[0] if len(uses) == 1 else Select(dice)
