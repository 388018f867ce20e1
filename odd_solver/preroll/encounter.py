"""The odds of a hand in one encounter, and what one more die or skill would do for them."""

from typing import Annotated

from msgspec import Meta, structs

from odd_solver.placement.goal import Goal, Objective
from odd_solver.placement.kernel import HandCounts
from odd_solver.preroll.hands import add_to_hero, hand_text, only, to_counts
from odd_solver.preroll.prospects import Prospect, Stakes, plain
from odd_solver.preroll.questions import OddsQuestion
from odd_solver.preroll.results import Entry, Gain, Odds, Worth
from odd_solver.preroll.weighing import weigh
from odd_solver.preroll.work import Hooks
from odd_solver.rules.boxes import Name
from odd_solver.rules.catalog import get_catalog
from odd_solver.rules.dice import COLORS, color_named
from odd_solver.rules.position import Position
from odd_solver.rules.setup import MAX_SKILLS, build_position
from odd_solver.tabletop.errors import BadRequest
from odd_solver.tabletop.names import normalize_name, quote


def hand_odds(question: OddsQuestion, hooks: Hooks, objective: Objective | None = None) -> Odds:
    """The answer to `odds`."""
    start, hand = question.before_roll()
    weighing = weigh([plain(start, hand)], stakes_of(question, objective), question.work(hooks))
    return weighing.odds(0, _title(start, hand), Entry.of(start.scene.encounter))


def stakes_of(question: OddsQuestion, objective: Objective | None) -> Stakes:
    return Stakes(Goal.of(question.weights, objective), question.life)


def _title(start: Position, hand: HandCounts) -> str:
    return f"{hand_text(hand)} against {start.scene.encounter.name}"


class WorthQuestion(OddsQuestion, frozen=True, kw_only=True):
    """A hand, and in `of` the colours of dice and the skills to try adding to it, one at a time."""

    of: Annotated[tuple[Name, ...], Meta(min_length=1, max_length=MAX_SKILLS)] = COLORS


def gains(question: WorthQuestion, hooks: Hooks, objective: Objective | None = None) -> Worth:
    """The answer to `worth`."""
    start, hand = question.before_roll()
    tried = (_addition(question, start, hand, name) for name in question.of)
    additions = {name: (label, prospect) for name, label, prospect in tried}
    prospects = [plain(start, hand), *(prospect for _, prospect in additions.values())]
    weighing = weigh(prospects, stakes_of(question, objective), question.work(hooks))
    title, entry = _title(start, hand), Entry.of(start.scene.encounter)
    base, found = weighing.odds(0, title, entry), []
    for index, (name, (label, _)) in enumerate(additions.items(), 1):
        better = weighing.odds(index, f"{title}, with {label}", entry)
        saved = base.cost - better.cost
        found.append(Gain(name, label, better, saved, weighing.gap_interval(0, index) or (saved, saved)))
    return Worth(base, tuple(sorted(found, key=lambda gain: -round(gain.worth, 9))))


def _addition(question: WorthQuestion, start: Position, hand: HandCounts, name: str) -> tuple[str, str, Prospect]:
    """The id and the label of a colour or a skill, and the prospect with it."""
    if color := color_named(normalize_name(name)):
        in_supply = start.in_supply(color) > sum(own[COLORS.index(color)] for own in hand)
        larger = only(add_to_hero(hand, 0, to_counts({color: int(in_supply)})), start.scene.encounter.colors)
        return color, f"one more {color} die", plain(start, larger)
    skill = get_catalog(question.cards).skills[name]
    if skill in start.scene.skills[0]:
        raise BadRequest(f"of: the hero already has {quote(skill.id)}")
    skilled = build_position(structs.replace(question, skills=(*question.skills, skill.id)))
    return skill.id, skill.name, plain(skilled if skilled.offers != start.offers else start, hand)
