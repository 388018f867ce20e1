"""The choices that come before a roll, ranked: a peril's options, heroic feats and Invisibility."""

from collections.abc import Iterator
from itertools import product
from math import prod
from typing import NamedTuple

from msgspec import structs

from odd_solver.placement.goal import Objective
from odd_solver.preroll.encounter import stakes_of
from odd_solver.preroll.feat_uses import Intent, intents, prospect
from odd_solver.preroll.hands import NO_DICE, Counts, Stated, added, hand_text, read_counts, to_counts
from odd_solver.preroll.potions import INVISIBLE
from odd_solver.preroll.prospects import Prospect, plain
from odd_solver.preroll.questions import OddsQuestion, Partner
from odd_solver.preroll.results import Choice, Choices, Entry, Keep
from odd_solver.preroll.weighing import Weighing, weigh
from odd_solver.preroll.work import Hooks
from odd_solver.rules import feats
from odd_solver.rules.cards import INVISIBILITY, Card, Feat
from odd_solver.rules.catalog import get_catalog
from odd_solver.rules.dice import COLORS
from odd_solver.rules.outcome import Outcome
from odd_solver.rules.position import Position
from odd_solver.rules.scene import SUPPLY, Encounter, Scene
from odd_solver.tabletop.errors import BadRequest, Impossible, TooLarge

MAX_CHOICES = 200
MAX_FEAT_DICE = 5


class HoldingPartner(Partner, frozen=True, kw_only=True):
    """The second hero, with the dice on her card."""

    held: Stated | None = None


class ChoicesQuestion(OddsQuestion, frozen=True, kw_only=True):
    """A hand at the door. `held` are the dice on the hero's card; by default she holds what she can of `stored`."""

    held: Stated | None = None
    partner: HoldingPartner | None = None


class _Way(NamedTuple):
    """A choice that is yet to be weighed."""

    label: str
    prospect: Prospect
    entry: Entry
    option: int | None = None
    chosen: tuple[Intent, ...] = ()
    invisibility: bool = False


def ranked(question: ChoicesQuestion, hooks: Hooks, objective: Objective | None = None) -> Choices:
    """The answer to `choices`."""
    catalog = get_catalog(question.cards)
    card, chosen = (None, None) if question.card is None else catalog.find_card(question.card, question.option)
    held = _held(question)
    question = _without(question, held)
    ways = [way for option in _options(card, chosen) for way in _ways(question, card, option, held)]
    scene = ways[0].prospect[0].branches[0].position.scene
    ways += _invisibility(scene)
    weighing = weigh([way.prospect for way in ways], stakes_of(question, objective), question.work(hooks))
    title = f"{hand_text(question.whole_hand())} against {card.name if card else scene.encounter.name}"
    return Choices(title, _ranking(ways, weighing, title))


def _options(card: Card | None, chosen: int | None) -> list[int | None]:
    return list(range(len(card.options))) if card and card.options and chosen is None else [chosen]


def _feats(question: ChoicesQuestion) -> list[Feat | None]:
    return [side.feat if side else None for side in question.sides]


def _held(question: ChoicesQuestion) -> list[Counts]:
    """The dice on each hero's card. Those who state none share the rest of `stored`, the first hero first."""
    given = [question.held, question.partner.held] if question.partner else [question.held]
    stated = [
        None if own is None else _checked(own, feat, "partner." * seat + "held")
        for seat, (own, feat) in enumerate(zip(given, _feats(question), strict=True))
    ]
    left, found = max(0, question.stored - added(*filter(None, stated))[-1]), []
    for own, feat in zip(stated, _feats(question), strict=True):
        share = min(left, feat.storage.capacity) if own is None and feat and feat.storage else 0
        left -= share
        found.append(own or to_counts({"H": share}))
    return found


def _checked(stated: Stated, feat: Feat | None, field: str) -> Counts:
    held, storage = read_counts(stated, field), feat.storage if feat else None
    if not any(held):
        return held
    if storage is None:
        raise BadRequest(f"{field}: it needs a hero whose feat stores dice")
    if sum(held) > storage.capacity or (any(held[:-1]) and not storage.leftovers):
        raise Impossible(f"{field}: her card holds at most {storage.capacity}{' H' * (not storage.leftovers)} dice")
    return held


def _without(question: ChoicesQuestion, held: list[Counts]) -> ChoicesQuestion:
    """The question with the held dice out of the supply."""
    *colored, heroic = added(*held)
    supply = SUPPLY | question.supply
    for color, count in zip(COLORS, colored, strict=False):
        if count > supply[color]:
            raise Impossible(f"held: {count} {color} dice are more than the {supply[color]} of the supply (R1)")
        supply[color] -= count
    return structs.replace(question, supply=supply, stored=max(question.stored, heroic))


def _ways(question: ChoicesQuestion, card: Card | None, option: int | None, held: list[Counts]) -> Iterator[_Way]:
    """Each use of the feats, the one that uses none first, with this option."""
    start, hand = structs.replace(question, option=option).before_roll()
    encounter = start.scene.encounter
    entry = Entry.of(encounter)
    start, held = _after_flames(start, _feats(question), held, entry.damage)
    each_hero = [
        [(), *((intent,) for intent in intents(seat, feat, own))]
        if feat and feats.is_usable(feat, encounter.kind)
        else [()]
        for seat, (feat, own) in enumerate(zip(_feats(question), held, strict=True))
    ]
    gambled = sum(max((gamble.dice for gamble in feat.gambles), default=0) for feat in _feats(question) if feat)
    if prod(map(len, each_hero)) > MAX_CHOICES or gambled > MAX_FEAT_DICE:
        raise TooLarge(f"the feats may offer at most {MAX_CHOICES} choices, and gamble {MAX_FEAT_DICE} dice at once")
    way_in = [card.options[option].name] if card and option is not None else []
    for parts in product(*each_hero):
        chosen = tuple(intent for part in parts for intent in part)
        label = ", ".join(way_in + [intent.label for intent in chosen]) or "Roll the hand alone"
        yield _Way(label, prospect(start, hand, Outcome(entry.damage, entry.time), chosen), entry, option, chosen)


def _after_flames(
    start: Position, party: list[Feat | None], held: list[Counts], damage: int
) -> tuple[Position, list[Counts]]:
    """The position and the held dice once the first hero who can has stored dice for the opening damage (R26)."""
    for seat, feat in enumerate(party):
        if feat and feat.storage:
            room = min(feat.storage.capacity - sum(held[seat]), start.in_supply("H"))
            if earned := min(room, damage * feat.storage.on_damage):
                *colored, heroic = start.scene.supply
                scene = structs.replace(
                    start.scene, supply=(*colored, heroic - earned), stored=start.scene.stored + earned
                )
                more = [added(own, to_counts({"H": earned * (other == seat)})) for other, own in enumerate(held)]
                return structs.replace(start, scene=scene), more
    return start, held


def _invisibility(scene: Scene) -> list[_Way]:
    """The way round the encounter, if the party has it (R50, R104)."""
    kind = scene.encounter.kind
    known = any(potion.id == INVISIBILITY and potion.works_in(kind) for potion in scene.potions)
    if not known or not scene.tokens or kind == "boss":
        return []
    empty = Position.start(Scene(Encounter(scene.encounter.name, "combat", ())))
    return [_Way("Invisibility", plain(empty, (NO_DICE,), INVISIBLE), Entry(), invisibility=True)]


def _ranking(ways: list[_Way], weighing: Weighing, title: str) -> tuple[Choice, ...]:
    """The choices by cost. Of equal ones, that which uses the least comes first."""
    found = [weighing.odds(index, f"{title}: {way.label}", way.entry) for index, way in enumerate(ways)]
    order = sorted(range(len(ways)), key=lambda index: round(found[index].cost, 9))

    def choice(index: int) -> Choice:
        way, loss = ways[index], max(0.0, found[index].cost - found[order[0]].cost)
        picks = zip(way.prospect, weighing.picks[index], strict=True)
        return Choice(
            label=way.label,
            option=way.option,
            feats=tuple(intent.use for intent in way.chosen),
            invisibility=way.invisibility,
            keep=tuple(Keep(fork.rolled, fork.kept[pick]) for fork, pick in picks if pick),
            odds=found[index],
            loss=loss,
            loss_interval=weighing.gap_interval(index, order[0]) or (loss, loss),
        )

    return tuple(map(choice, order))
