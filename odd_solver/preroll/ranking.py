"""Lists and ranks the choices that come before a roll: a peril's options, heroic feats and Invisibility."""

from collections.abc import Iterator
from itertools import product
from math import prod
from typing import NamedTuple

from msgspec import structs

from odd_solver.placement.goal import Goal, Objective
from odd_solver.preroll.decision_tree import CostModel, HandToRoll, PreRollChoice, make_plain_choice
from odd_solver.preroll.evaluation import Evaluation, evaluate
from odd_solver.preroll.feat_choices import FeatChoice, build_decision_tree, list_feat_choices
from odd_solver.preroll.hands import NO_DICE, add_counts, format_hand
from odd_solver.preroll.held_dice import find_held_dice, remove_from_supply, store_dice_for_damage
from odd_solver.preroll.questions import OddsQuestion, Partner
from odd_solver.preroll.results import Choice, Choices, Entry, Keep
from odd_solver.preroll.settings import Progress
from odd_solver.rules.cards import INVISIBILITY, Card, Feat
from odd_solver.rules.catalog import get_catalog
from odd_solver.rules.dice_counts import Counts, CountsText
from odd_solver.rules.feats import is_usable
from odd_solver.rules.outcome import Outcome
from odd_solver.rules.position import Position
from odd_solver.rules.potions import INVISIBLE
from odd_solver.rules.scene import Encounter, Scene
from odd_solver.rules.setup import build_scene
from odd_solver.tabletop.errors import TooLarge
from odd_solver.tabletop.limits import Limit

MAX_CHOICES = 200
MAX_FEAT_DICE = 5


class HoldingPartner(Partner, frozen=True, kw_only=True):
    """The second hero, with the dice on her card."""

    held: CountsText | None = None


class ChoicesQuestion(OddsQuestion, frozen=True, kw_only=True):
    """A hand at the door. `held` are the dice on the hero's card; by default she holds what she can of `stored`."""

    held: CountsText | None = None
    partner: HoldingPartner | None = None


class _Candidate(NamedTuple):
    """A choice that is yet to be evaluated."""

    label: str
    tree: PreRollChoice
    entry: Entry
    option: int | None = None
    feats: tuple[FeatChoice, ...] = ()
    invisibility: bool = False


def rank_choices(
    question: ChoicesQuestion, limit: Limit, progress: Progress | None = None, objective: Objective | None = None
) -> Choices:
    """Answer `choices`."""
    catalog = get_catalog(question.cards)
    card, chosen = (None, None) if question.card is None else catalog.find_card(question.card, question.option)
    options = list(range(len(card.options))) if card and card.options and chosen is None else [chosen]
    feats = [side.feat if side else None for side in question.find_sides()]
    held = find_held_dice([question.held, question.partner.held if question.partner else None], feats, question.stored)
    all_held = add_counts(*held)
    question = structs.replace(
        question, supply=remove_from_supply(question.supply, all_held), stored=max(question.stored, all_held[-1])
    )
    candidates = [each for option in options for each in _list_feat_candidates(question, card, option, feats, held)]
    scene = build_scene(structs.replace(question, option=options[0]))
    candidates += _list_invisibility(scene)
    costs = CostModel(Goal.of(question.weights, objective, scene=scene), scene)
    trees = [candidate.tree for candidate in candidates]
    evaluation = evaluate(trees, costs, question.narrow_limit(limit), question.make_settings(progress))
    title = f"{format_hand(question.count_dice())} against {card.name if card else scene.encounter.name}"
    return Choices(title, _sort_by_cost(candidates, evaluation, title))


def _list_feat_candidates(
    question: ChoicesQuestion, card: Card | None, option: int | None, feats: list[Feat | None], held: list[Counts]
) -> Iterator[_Candidate]:
    """Yield each use of the feats with this option, starting with the use of none."""
    start, hand = structs.replace(question, option=option).build_start()
    encounter = start.scene.encounter
    entry = Entry.of(encounter)
    start, held = store_dice_for_damage(start, feats, held, entry.damage)
    per_hero = [
        [None, *list_feat_choices(seat, feat, own)] if feat and is_usable(feat, encounter.kind) else [None]
        for seat, (feat, own) in enumerate(zip(feats, held, strict=True))
    ]
    gambled = sum(max((gamble.dice for gamble in feat.gambles), default=0) for feat in feats if feat)
    if prod(map(len, per_hero)) > MAX_CHOICES or gambled > MAX_FEAT_DICE:
        raise TooLarge(f"the feats may offer at most {MAX_CHOICES} choices, and gamble {MAX_FEAT_DICE} dice at once")
    option_name = [card.options[option].name] if card and option is not None else []
    for uses in product(*per_hero):
        chosen = tuple(filter(None, uses))
        label = ", ".join(option_name + [choice.label for choice in chosen]) or "Roll the hand alone"
        tree = build_decision_tree(HandToRoll(start, hand, Outcome(entry.damage, entry.time)), chosen)
        yield _Candidate(label, tree, entry, option, chosen)


def _list_invisibility(scene: Scene) -> list[_Candidate]:
    """List the choice of skipping the encounter, if the party can drink Invisibility here (R50, R104)."""
    kind = scene.encounter.kind
    known = any(potion.id == INVISIBILITY and potion.works_in(kind) for potion in scene.potions)
    if not known or not scene.tokens or kind == "boss":
        return []
    no_boxes = Position.start(Scene(Encounter(scene.encounter.name, "combat", ())))
    tree = make_plain_choice(HandToRoll(no_boxes, (NO_DICE,), INVISIBLE))
    return [_Candidate("Invisibility", tree, Entry(), invisibility=True)]


def _sort_by_cost(candidates: list[_Candidate], evaluation: Evaluation, title: str) -> tuple[Choice, ...]:
    """Sort the choices, the cheapest first. Of equal ones, that which uses the least stays first."""
    odds = [evaluation.build_odds(i, f"{title}: {each.label}", each.entry) for i, each in enumerate(candidates)]
    order = sorted(range(len(candidates)), key=lambda index: round(odds[index].cost, 9))

    def build_choice(index: int) -> Choice:
        candidate, loss = candidates[index], max(0.0, odds[index].cost - odds[order[0]].cost)
        picks = zip(candidate.tree, evaluation.picks[index], strict=True)
        return Choice(
            label=candidate.label,
            option=candidate.option,
            feats=tuple(choice.to_feat_use() for choice in candidate.feats),
            invisibility=candidate.invisibility,
            keep=tuple(Keep(feat_roll.rolled, feat_roll.kept[pick]) for feat_roll, pick in picks if pick),
            odds=odds[index],
            loss=loss,
            loss_interval=evaluation.compute_gap_interval(index, order[0]) or (loss, loss),
        )

    return tuple(map(build_choice, order))
