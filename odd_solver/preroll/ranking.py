"""Lists and ranks the choices that come before a roll: a peril's options, heroic feats and Invisibility."""

from collections.abc import Iterator
from itertools import islice, product
from operator import add
from typing import NamedTuple

from msgspec import structs

from odd_solver.placement.goal import Goal, Objective
from odd_solver.preroll.decision_tree import HandToRoll, PreRollChoice, make_plain_choice
from odd_solver.preroll.evaluation import Evaluation, evaluate
from odd_solver.preroll.feat_choices import FeatChoice, build_decision_tree, list_feat_choices
from odd_solver.preroll.hands import NO_DICE, add_counts, format_hand
from odd_solver.preroll.held_dice import find_held_dice, remove_from_supply, store_dice_for_damage
from odd_solver.preroll.notes import SEE_ADVISOR, describe_split
from odd_solver.preroll.payment import list_ways_to_pay
from odd_solver.preroll.questions import OddsQuestion, Partner
from odd_solver.preroll.results import Choice, Choices, Entry, Keep
from odd_solver.preroll.settings import Progress
from odd_solver.rules.aftermath import compute_aftermath
from odd_solver.rules.cards import INVISIBILITY, Card, Feat
from odd_solver.rules.catalog import get_catalog
from odd_solver.rules.damage import PerHero
from odd_solver.rules.dice_counts import Counts, CountsText
from odd_solver.rules.feats import is_usable
from odd_solver.rules.outcome import TwoHeroOutcome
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
    """A choice that is yet to be evaluated. `taken` is the damage that each hero takes before any die is rolled."""

    label: str
    tree: PreRollChoice
    entry: Entry
    option: int | None = None
    feats: tuple[FeatChoice, ...] = ()
    taken: PerHero = ()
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
    trees, goal = [candidate.tree for candidate in candidates], Goal.of(question.weights, objective, scene=scene)
    evaluation = evaluate(trees, goal, question.narrow_limit(limit), question.make_settings(progress))
    # The title shows the dice of all options of a peril. Otherwise it shows what is rolled, with the dice of talents.
    hand = question.count_dice() if scene.encounter.kind == "peril" else question.build_start()[1]
    title = f"{format_hand(hand)} against {card.name if card else scene.encounter.name}"
    ranked, best = _sort_by_cost(candidates, evaluation, title, scene)
    notes = list(ranked[0].odds.notes)
    notes += [describe_split(best.taken)] if len(scene.health) > 1 and any(best.taken) else []
    notes += [SEE_ADVISOR] if len(ranked) > 1 and objective is None else []
    return Choices(title, ranked, tuple(notes))


def _list_feat_candidates(
    question: ChoicesQuestion, card: Card | None, option: int | None, feats: list[Feat | None], held: list[Counts]
) -> list[_Candidate]:
    """List each use of the feats with this option, starting with the use of none."""
    start = HandToRoll(*structs.replace(question, option=option).build_start())
    entry = Entry.of(start.position.scene.encounter)
    ways = list(islice(_list_ways_in(start, feats, held), MAX_CHOICES + 1))
    gambled = sum(max((gamble.dice for gamble in feat.gambles), default=0) for feat in feats if feat)
    if len(ways) > MAX_CHOICES or gambled > MAX_FEAT_DICE:
        raise TooLarge(f"the feats may offer at most {MAX_CHOICES} choices, and gamble {MAX_FEAT_DICE} dice at once")
    option_name = [card.options[option].name] if card and option is not None else []
    candidates = []
    for hand, chosen, taken in ways:
        label = ", ".join(option_name + [choice.label for choice in chosen]) or "Roll the hand alone"
        candidates.append(_Candidate(label, build_decision_tree(hand, chosen), entry, option, chosen, taken))
    return candidates


def _list_ways_in(
    start: HandToRoll, feats: list[Feat | None], held: list[Counts]
) -> Iterator[tuple[HandToRoll, tuple[FeatChoice, ...], PerHero]]:
    """Yield all that the party can decide before any die is rolled: the hand, its feats, and who takes what damage."""
    kind = start.position.scene.encounter.kind
    for entered, now_held, taken in _list_ways_to_enter(start, feats, held):
        per_hero = [
            [None, *list_feat_choices(seat, feat, own)] if feat and is_usable(feat, kind) else [None]
            for seat, (feat, own) in enumerate(zip(feats, now_held, strict=True))
        ]
        for uses in product(*per_hero):
            chosen = tuple(filter(None, uses))
            ways = list_ways_to_pay(entered, sum(choice.gamble.time for choice in chosen if choice.gamble))
            for hand, more in dict(ways).items():
                yield hand, chosen, tuple(map(add, taken, more))


def _list_ways_to_enter(
    start: HandToRoll, feats: list[Feat | None], held: list[Counts]
) -> list[tuple[HandToRoll, list[Counts], PerHero]]:
    """List each way to pay what the encounter costs on entry: the hand, the held dice, and who takes what damage."""
    damage, time = start.position.scene.encounter.entry_cost
    ways = []
    for hand, taken in list_ways_to_pay(start, time, shared_damage=damage):
        position, now_held = store_dice_for_damage(hand.position, feats, held, taken)
        ways.append((hand._replace(position=position), now_held, taken))
    # Without their health, the only difference between the heroes is whether the damage earns them dice.
    return ways if start.position.scene.health else [max(ways, key=lambda way: sum(map(sum, way[1])))]


def _list_invisibility(scene: Scene) -> list[_Candidate]:
    """List the choice of skipping the encounter, if the party can drink Invisibility here (R50, R104)."""
    kind = scene.encounter.kind
    known = any(potion.id == INVISIBILITY and potion.works_in(kind) for potion in scene.potions)
    if not known or not scene.tokens or kind == "boss":
        return []
    # With First Aid the potion heals the hero who drinks it, so either of two heroes may be the better one to do so.
    drinks = [INVISIBLE, TwoHeroOutcome(**structs.asdict(INVISIBLE), partner_tokens=INVISIBLE.tokens)]
    aftermaths = [compute_aftermath(scene, drink) for drink in drinks[: scene.seats]]
    no_boxes = Position.start(Scene(Encounter(scene.encounter.name, "combat", ())))
    hand = HandToRoll(no_boxes, (NO_DICE,), INVISIBLE, min(aftermaths, key=lambda end: (end.death, end.healing)))
    return [_Candidate("Invisibility", make_plain_choice(hand), Entry(), invisibility=True)]


def _sort_by_cost(
    candidates: list[_Candidate], evaluation: Evaluation, title: str, scene: Scene
) -> tuple[tuple[Choice, ...], _Candidate]:
    """Sort the choices, the cheapest first, and also return the best candidate. Of equal ones, the first stays first.

    Of candidates that differ only in who takes the damage before the roll, the best one stands for all.
    """
    odds = [evaluation.build_odds(i, f"{title}: {each.label}", each.entry, scene) for i, each in enumerate(candidates)]
    order = sorted(range(len(candidates)), key=lambda index: round(odds[index].cost, 9))
    best_splits: dict[object, int] = {}
    for index in order:
        best_splits.setdefault(
            (candidates[index].option, candidates[index].feats, candidates[index].invisibility), index
        )

    def build_choice(index: int) -> Choice:
        candidate, loss = candidates[index], max(0.0, odds[index].cost - odds[order[0]].cost)
        picks = zip(candidate.tree, evaluation.picks[index], strict=True)
        return Choice(
            label=candidate.label,
            option=candidate.option,
            feats=tuple(choice.to_feat_use() for choice in candidate.feats),
            invisibility=candidate.invisibility,
            keep=tuple(Keep(roll.rolled, roll.kept[pick]) for roll, pick in picks if roll.kept[pick] != roll.kept[0]),
            odds=odds[index],
            loss=loss,
            loss_interval=evaluation.compute_gap_interval(index, order[0]) or (loss, loss),
        )

    return tuple(map(build_choice, best_splits.values())), candidates[order[0]]
