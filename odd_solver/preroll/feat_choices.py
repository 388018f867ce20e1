"""The ways to use the party's heroic feats, and the decision tree that follows from each."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import product
from typing import NamedTuple

from msgspec import structs

from odd_solver.placement.kernel import HandCounts
from odd_solver.preroll.decision_tree import FeatRoll, HandToRoll, PreRollChoice
from odd_solver.preroll.hands import NO_DICE, add_counts, add_to_hero, count_hand
from odd_solver.preroll.payment import list_ways_to_pay
from odd_solver.preroll.results import FeatUse
from odd_solver.rules import feats
from odd_solver.rules.cards import Feat, Gamble
from odd_solver.rules.dice import COLORS, FACES, Color, Dice, die, in_order
from odd_solver.rules.dice_counts import Counts, format_counts, to_counts
from odd_solver.rules.supply import draw_hands


class FeatChoice(NamedTuple):
    """One hero's use of her feat: the stored dice that she rolls, and the index of the gamble that she takes."""

    seat: int
    feat: Feat
    stored: Counts = NO_DICE
    gamble_index: int | None = None

    @property
    def gamble(self) -> Gamble | None:
        return None if self.gamble_index is None else self.feat.gambles[self.gamble_index]

    def to_feat_use(self) -> FeatUse:
        stored = format_counts(self.stored) if any(self.stored) else ""
        return FeatUse(self.seat, self.feat.name, self.gamble_index, stored)

    @property
    def label(self) -> str:
        """The choice in words, such as `Eagle Eye (3H for 4 time)`."""
        parts = [f"{format_counts(self.stored)} stored"] if any(self.stored) else []
        if gamble := self.gamble:
            parts.append(f"{gamble.dice}H" + f" for {gamble.time} time" * bool(gamble.time))
        return "the partner's " * self.seat + f"{self.feat.name} ({', '.join(parts)})"


def list_feat_choices(seat: int, feat: Feat, held: Counts) -> list[FeatChoice]:
    """List every way to use a feat with these dice on the hero's card. Those that use the least come first."""
    subsets = (to_counts(dict(zip(COLORS, each, strict=True))) for each in product(*(range(n + 1) for n in held)))
    ways = product([None, *range(len(feat.gambles))], sorted(subsets, key=sum))
    return [FeatChoice(seat, feat, stored, gamble_index) for gamble_index, stored in ways][1:]


def build_decision_tree(start: HandToRoll, chosen: Sequence[FeatChoice]) -> PreRollChoice:
    """Work out what follows when the party uses its feats like this. It has already paid their time."""
    scene, returned = start.position.scene, add_counts(*(choice.stored for choice in chosen))
    supply = tuple(left + back for left, back in zip(scene.supply, returned, strict=True))
    scene = structs.replace(scene, supply=supply, stored=max(0, scene.stored - returned[-1]))
    stored: HandCounts = (NO_DICE,) * len(start.hand)
    for choice in chosen:
        stored = add_to_hero(stored, choice.seat, choice.stored)
    gambles = [(choice.seat, choice.gamble) for choice in chosen if choice.gamble]
    start = start._replace(position=structs.replace(start.position, scene=scene))
    return tuple(_TreeBuilder(start, stored, gambles).list_feat_rolls())


class _TreeBuilder(NamedTuple):
    """A party that has chosen its feats: the stored dice that it will roll, and each gamble with its hero's seat."""

    start: HandToRoll
    stored: HandCounts
    gambles: Sequence[tuple[int, Gamble]]

    def list_feat_rolls(self) -> Iterator[FeatRoll]:
        """Yield each way in which the gambles' dice can land, from low to high."""
        left, rolls = self.start.position.in_supply("H") - add_counts(*self.stored)[-1], []
        for seat, gamble in self.gambles:
            drawn = feats.count_dice_drawn(gamble, left)
            left -= max(0, drawn - gamble.discard)
            rolls.append(_list_heroic_rolls(seat, drawn))
        for landed in product(*rolls):
            ways, size, options = 1, 0, []
            for (_, gamble), (rolled, count) in zip(self.gambles, landed, strict=True):
                ways, size = ways * count, size + len(rolled)
                options.append(feats.list_results(gamble, rolled))
            leaves = [(hand, _list_kept_dice(ends)) for ends in product(*options) for hand in self._list_hands(ends)]
            hands, kept = zip(*leaves, strict=True)
            yield FeatRoll(ways / len(FACES) ** size, hands, tuple(each for dice, _ in landed for each in dice), kept)

    def _list_hands(self, results: Sequence[feats.GambleResult]) -> list[HandToRoll]:
        """List the hand that is rolled after the gambles end like this, once for each way to pay their penalties."""
        position, feat_dice, kept = self.start.position, self.stored, _list_kept_dice(results)
        damage = [0] * len(feat_dice)
        for (seat, _), result in zip(self.gambles, results, strict=True):
            damage[seat] = result.damage
            feat_dice = add_to_hero(feat_dice, seat, to_counts({"S": result.strength}))

        def count_in_supply(color: Color) -> int:
            """The hand is gathered before a roll effect can send any of the kept H dice back to the supply."""
            return position.in_supply(color) - len(kept) * (color == "H")

        hand = count_hand(draw_hands(self.start.hand, count_in_supply, feat_dice=feat_dice), len(feat_dice))
        unpaid = self.start._replace(position=position.with_roll(kept), hand=hand)
        ways = list_ways_to_pay(unpaid, sum(result.time for result in results), own_damage=tuple(damage))
        return list(dict.fromkeys(paid for paid, _ in ways))


def _list_kept_dice(results: Sequence[feats.GambleResult]) -> Dice:
    return tuple(each for result in results for each in result.kept)


def _list_heroic_rolls(seat: int, size: int) -> list[tuple[Dice, int]]:
    """List each different roll of some H dice, with the number of ways to roll it."""
    rolls = (in_order(die("H", pips, seat) for pips in faces) for faces in product(FACES, repeat=size))
    return sorted(Counter(rolls).items(), key=lambda row: sum(each.pips for each in row[0]))
