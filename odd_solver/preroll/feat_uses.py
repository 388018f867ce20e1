"""Each use of the party's heroic feats, as a prospect."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import product
from typing import NamedTuple

from msgspec import structs

from odd_solver.placement.kernel import HandCounts
from odd_solver.preroll.hands import NO_DICE, Counts, add_to_hero, added, counts_text, to_counts, within
from odd_solver.preroll.prospects import Branch, Fork, Prospect
from odd_solver.preroll.results import FeatUse
from odd_solver.rules import feats
from odd_solver.rules.cards import Feat, Gamble
from odd_solver.rules.dice import COLORS, FACES, Dice, die, in_order
from odd_solver.rules.outcome import Outcome
from odd_solver.rules.position import Position


class Intent(NamedTuple):
    """One hero's use of her feat: the stored dice that she rolls, and the number of the gamble that she takes."""

    seat: int
    feat: Feat
    stored: Counts = NO_DICE
    number: int | None = None

    @property
    def gamble(self) -> Gamble | None:
        return None if self.number is None else self.feat.gambles[self.number]

    @property
    def use(self) -> FeatUse:
        return FeatUse(self.seat, self.feat.name, self.number, counts_text(self.stored) if any(self.stored) else "")

    @property
    def label(self) -> str:
        """Such as `Eagle Eye (3H for 4 time)`."""
        parts = [f"{counts_text(self.stored)} stored"] if any(self.stored) else []
        if gamble := self.gamble:
            parts.append(f"{gamble.dice}H" + f" for {gamble.time} time" * bool(gamble.time))
        return "the partner's " * self.seat + f"{self.feat.name} ({', '.join(parts)})"


def intents(seat: int, feat: Feat, held: Counts) -> list[Intent]:
    """Every way to use a feat, the most sparing first."""
    some = (to_counts(dict(zip(COLORS, each, strict=True))) for each in product(*(range(count + 1) for count in held)))
    ways = product([None, *range(len(feat.gambles))], sorted(some, key=sum))
    return [Intent(seat, feat, stored, number) for number, stored in ways][1:]


def prospect(start: Position, hand: HandCounts, before: Outcome, chosen: Sequence[Intent]) -> Prospect:
    """What follows when the party pays `before` and uses its feats like this. `start.scene.life` counts from now."""
    returned = added(*(intent.stored for intent in chosen))
    supply = tuple(left + back for left, back in zip(start.scene.supply, returned, strict=True))
    scene = structs.replace(start.scene, supply=supply, stored=max(0, start.scene.stored - returned[-1]))
    extra: HandCounts = (NO_DICE,) * len(hand)
    for intent in chosen:
        extra = add_to_hero(extra, intent.seat, intent.stored)
    gamblers = [(intent.seat, intent.gamble) for intent in chosen if intent.gamble]
    ready = _Ready(structs.replace(start, scene=scene), hand, extra, before)
    return tuple(ready.forks(gamblers))


class _Ready(NamedTuple):
    """A party about to roll: its own `hand`, and the `extra` dice of feats, which are drawn first."""

    position: Position
    hand: HandCounts
    extra: HandCounts
    before: Outcome

    def forks(self, gamblers: Sequence[tuple[int, Gamble]]) -> Iterator[Fork]:
        """Each way in which the gambles' dice can land, from low to high."""
        left, throws = self.position.in_supply("H") - added(*self.extra)[-1], []
        for seat, gamble in gamblers:
            drawn = feats.count_dice_drawn(gamble, left)
            left -= max(0, drawn - gamble.discard)
            throws.append(_throws(seat, drawn))
        for landed in product(*throws):
            ways, size, options = 1, 0, []
            for (_, gamble), (rolled, count) in zip(gamblers, landed, strict=True):
                ways, size = ways * count, size + len(rolled)
                options.append(feats.list_results(gamble, rolled))
            ends = list(product(*options))
            yield Fork(
                ways / len(FACES) ** size,
                tuple(self._branch(gamblers, end) for end in ends),
                tuple(each for rolled, _ in landed for each in rolled),
                tuple(_kept(end) for end in ends),
            )

    def _branch(self, gamblers: Sequence[tuple[int, Gamble]], results: Sequence[feats.GambleResult]) -> Branch:
        damage, time, extra = self.before.damage, self.before.time, self.extra
        for (seat, gamble), result in zip(gamblers, results, strict=True):
            damage, time = damage + result.damage, time + gamble.time + result.time
            extra = add_to_hero(extra, seat, to_counts({"S": result.strength}))
        kept, life = _kept(results), self.position.scene.life
        # The hand is gathered before a roll effect can send any of the kept dice back.
        supply = [self.position.in_supply(color) - len(kept) * (color == "H") for color in COLORS]
        drawn = within((*extra, *self.hand), supply)
        hand = tuple(added(*drawn[seat :: len(extra)]) for seat in range(len(extra)))
        scene = structs.replace(self.position.scene, life=life - damage if life and life > damage else None)
        position = structs.replace(self.position, scene=scene).with_roll(kept)
        return Branch(position, hand, structs.replace(self.before, damage=damage, time=time))


def _kept(results: Sequence[feats.GambleResult]) -> Dice:
    return tuple(each for result in results for each in result.kept)


def _throws(seat: int, size: int) -> list[tuple[Dice, int]]:
    """Each different roll of some H dice, with the number of ways to roll it."""
    rolls = (in_order(die("H", pips, seat) for pips in faces) for faces in product(FACES, repeat=size))
    return sorted(Counter(rolls).items(), key=lambda row: sum(each.pips for each in row[0]))
