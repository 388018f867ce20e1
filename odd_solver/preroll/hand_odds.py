"""The odds of a hand in one encounter, and what one more die or skill would do for them."""

from typing import Annotated

from msgspec import Meta, structs

from odd_solver.placement.goal import Goal, Objective
from odd_solver.preroll.decision_tree import HandToRoll, make_plain_choice
from odd_solver.preroll.evaluation import Evaluation, evaluate
from odd_solver.preroll.hands import add_to_hero, format_hand, keep_colors
from odd_solver.preroll.questions import OddsQuestion
from odd_solver.preroll.results import Entry, Gain, Odds, Worth
from odd_solver.preroll.settings import Progress
from odd_solver.rules.boxes import Name
from odd_solver.rules.catalog import get_catalog
from odd_solver.rules.dice import COLORS, color_named
from odd_solver.rules.dice_counts import to_counts
from odd_solver.rules.hero_setup import MAX_SKILLS
from odd_solver.rules.setup import build_position
from odd_solver.tabletop.errors import BadRequest
from odd_solver.tabletop.limits import Limit
from odd_solver.tabletop.names import normalize_name, quote


class WorthQuestion(OddsQuestion, frozen=True, kw_only=True):
    """A hand, and in `of` the colours of dice and the skills to try adding to it, one at a time."""

    of: Annotated[tuple[Name, ...], Meta(min_length=1, max_length=MAX_SKILLS)] = COLORS


def compute_odds(
    question: OddsQuestion, limit: Limit, progress: Progress | None = None, objective: Objective | None = None
) -> Odds:
    """Answer `odds`."""
    return _evaluate_hands(question, [HandToRoll(*question.build_start())], limit, progress, objective)[0]


def compute_worth(
    question: WorthQuestion, limit: Limit, progress: Progress | None = None, objective: Objective | None = None
) -> Worth:
    """Answer `worth`."""
    plain = HandToRoll(*question.build_start())
    additions = dict(_add_die_or_skill(question, plain, name) for name in question.of)
    base, evaluation = _evaluate_hands(question, [plain, *additions.values()], limit, progress, objective)
    gains = []
    for index, (name, label) in enumerate(additions, 1):
        better = evaluation.build_odds(index, f"{base.title}, with {label}", base.entry, plain.position.scene)
        saved = base.cost - better.cost
        gains.append(Gain(name, label, better, saved, evaluation.compute_gap_interval(0, index) or (saved, saved)))
    return Worth(base, tuple(sorted(gains, key=lambda gain: -round(gain.worth, 9))))


def _evaluate_hands(
    question: OddsQuestion,
    hands: list[HandToRoll],
    limit: Limit,
    progress: Progress | None,
    objective: Objective | None,
) -> tuple[Odds, Evaluation]:
    """Evaluate some hands together. Return the odds of the first, and the whole evaluation."""
    scene = hands[0].position.scene
    goal = Goal.of(question.weights, objective, scene=scene)
    choices = list(map(make_plain_choice, hands))
    evaluation = evaluate(choices, goal, question.narrow_limit(limit), question.make_settings(progress))
    title = f"{format_hand(hands[0].hand)} against {scene.encounter.name}"
    return evaluation.build_odds(0, title, Entry.of(scene.encounter), scene), evaluation


def _add_die_or_skill(question: WorthQuestion, plain: HandToRoll, name: str) -> tuple[tuple[str, str], HandToRoll]:
    """Add the colour or skill of this name to a hand. Return its id and label, and the new hand."""
    start, hand = plain.position, plain.hand
    if color := color_named(normalize_name(name)):
        is_in_supply = start.in_supply(color) > sum(own[COLORS.index(color)] for own in hand)
        larger = keep_colors(add_to_hero(hand, 0, to_counts({color: int(is_in_supply)})), start.scene.encounter.colors)
        return (color, f"one more {color} die"), HandToRoll(start, larger)
    skill = get_catalog(question.cards).skills.find(name, "of")
    if skill in start.scene.skills[0]:
        raise BadRequest(f"the hero already has {quote(skill.id)}", field="of")
    skilled = build_position(structs.replace(question, skills=(*question.skills, skill.id)))
    # A skill that does not work here leaves the hand equal to the plain one, so its worth is exactly 0.
    return (skill.id, skill.name), HandToRoll(skilled if skilled.offers != start.offers else start, hand)
