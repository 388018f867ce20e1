"""Turns the facts about one hero into her fields."""

from collections.abc import Iterator, Sequence
from typing import Any

from odd_solver.rules.cards import Side, Stats
from odd_solver.rules.dice import COLORS, Color, Dice, spell_out
from odd_solver.rules.dice_counts import format_counts
from odd_solver.rules.words.context import Context
from odd_solver.rules.words.facts import Fact, Sentence
from odd_solver.tabletop.errors import BadDice
from odd_solver.tabletop.names import quote

Fields = dict[str, Any]

_DICE_CUES = ("rolled", "roll", "hand", "pool", "dice")


def find_only(sentence: Sentence, facts: Sequence[Fact], *kinds: str) -> Fact | None:
    """Find the fact of these kinds. It may be said twice, but not in two ways."""
    found = [fact for fact in facts if fact.kind in kinds]
    for other in found[1:]:
        if getattr(other.value, "id", other.value) != getattr(found[0].value, "id", found[0].value):
            raise refuse_contradiction(sentence, found[0], other)
    return found[0] if found else None


def refuse_contradiction(sentence: Sentence, one: Fact, other: Fact) -> Exception:
    return sentence.refuse(other, f"contradicts {quote(sentence.show(one.first, one.last))}")


class HeroReader:
    """Reads the fields of one hero. `side` is her card, if she is named."""

    def __init__(self, sentence: Sentence, facts: list[Fact], side: Side | None, context: Context) -> None:
        self.sentence, self.facts, self.side, self.context = sentence, facts, side, context

    def read_fields(self, *, has_encounter: bool) -> Fields:
        fields = {**self._read_lists(), **self._read_dice(has_encounter), **self._read_health()}
        if stored := find_only(self.sentence, self.facts, "stored"):
            fields["stored"] = stored.value
        return fields

    def _list(self, kind: str) -> list[Fact]:
        return [fact for fact in self.facts if fact.kind == kind]

    def _read_lists(self) -> Fields:
        fields: Fields = {}
        own_skill = self.side.skill.id if self.side and self.side.skill else None
        for fact in self.facts:
            if fact.kind in ("skill", "talent", "used") and not (
                self.context.is_situation and fact.value.id == own_skill
            ):
                held = fields.setdefault(f"{fact.value.kind}s", [])
                held += [fact.value.id] * (fact.value.id not in held)
            if fact.kind in ("used", "item"):
                fields.setdefault("used" if fact.kind == "used" else "items", []).append(fact.value.id)
        if (none := self._list("no_skills")) and fields.setdefault("skills", []):
            raise refuse_contradiction(self.sentence, (self._list("skill") + self._list("used"))[0], none[0])
        return fields

    def _list_items(self) -> Iterator[Stats]:
        """List what her items give. It is refused if that depends on a copy of a card that is not named."""
        deck = self.context.catalog.deck
        for fact in self._list("item"):
            copies = [copy for copy in deck if fact.value.id in (copy.id, copy.card.id)]
            if len({copy.item for copy in copies}) != 1:
                raise self.sentence.refuse(fact, "does not say which item it is", [copy.id for copy in copies])
            yield copies[0].item

    def count_printed_dice(self, fact: Fact) -> dict[Color, int]:
        """Count the dice of her card and her items. `fact` is what needs them, for the error."""
        if self.side is None:
            raise self.sentence.refuse(fact, "adds to the dice on a hero's card, so name the hero")
        stats = [self.side.stats, *self._list_items()]
        return {
            "S": sum(s.strength for s in stats),
            "A": sum(s.agility for s in stats),
            "M": sum(s.magic for s in stats),
        }

    def _find_full_health(self, fact: Fact) -> int:
        if self.side is None:
            raise self.sentence.refuse(fact, "needs the hero's name, or her health when unhurt", ["3 of 5 health"])
        talents = [self.context.catalog.talents[each.value.id] for each in self._list("talent")]
        bonuses = [item.health for item in self._list_items()] + [talent.health for talent in talents]
        return self.side.stats.health + sum(bonuses) + sum(each.value for each in self._list("extra_health"))

    def _read_health(self) -> Fields:
        left, most, damage = (find_only(self.sentence, self.facts, kind) for kind in ("health", "max_health", "damage"))
        fields: Fields = {name: fact.value for name, fact in (("health", left), ("max_health", most)) if fact}
        if (extra := self._list("extra_health")) and not most:
            fields["max_health"] = self._find_full_health(extra[0])
        if damage and left:
            if fields.setdefault("max_health", left.value + damage.value) != left.value + damage.value:
                raise refuse_contradiction(self.sentence, left, damage)
        elif damage:
            fields["health"] = (fields.get("max_health") or self._find_full_health(damage)) - damage.value
        if fields.get("health", 1) < 1:
            raise self.sentence.refuse(left or damage or self.facts[0], "leaves the hero no health")
        if self.context.is_boss_fight and fields:
            printed = self._find_full_health(self.facts[0]) if self.side and not most else 0
            full: int = fields.get("max_health") or max(printed, fields["health"])
            return {"health": full, "damage": full - fields.get("health", full)}
        return fields

    def _read_dice(self, has_encounter: bool) -> Fields:
        dice: dict[str, Dice] = {}
        counts: dict[Color, int] = {}
        spans = self._list("dice")
        for fact, field in zip(spans, self._classify_dice(spans, has_encounter), strict=True):
            if field == "hand":
                if any(color in counts for color, _ in fact.value.counts):
                    raise self.sentence.refuse(fact, "counts a colour a second time")
                counts |= dict(fact.value.counts)
            elif isinstance(fact.value.faces, str):
                raise BadDice(fact.value.faces, field="text")
            else:
                dice[field] = dice.get(field, ()) + fact.value.faces
        extras = self._list("extra_dice")
        if counts and self.context.is_situation and self.side:
            counts = self.count_printed_dice(spans[0]) | counts if set("SAM") - set(counts) else counts
        elif not counts and (changes := extras or (self._list("item") if self.context.takes_hand else [])):
            counts = self.count_printed_dice(changes[0])
            for color, number in (extra.value for extra in extras):
                counts[color] = counts.get(color, 0) + number
        hand = {"hand": format_counts([counts.get(color, 0) for color in COLORS])} if counts else {}
        return {field: spell_out(own) for field, own in dice.items()} | hand

    def _classify_dice(self, spans: list[Fact], has_encounter: bool) -> list[str]:
        """Say of each group of dice whether it is her `roll`, her `pool` or her `hand`."""
        found, cue = [], ""
        for index, fact in enumerate(spans):
            goes_on = index > 0 and all(
                t.tags & {"stop", "comma", "and"} for t in self.sentence.tokens[spans[index - 1].last + 1 : fact.first]
            )
            cue = self._find_cue(fact) or (cue if goes_on and cue != "dice" else "")
            found.append(self._classify_span(fact, cue))
        rolled = {
            each.color for fact, field in zip(spans, found, strict=True) if field == "roll" for each in _get_faces(fact)
        }
        unsure = {
            color for fact, field in zip(spans, found, strict=True) if not field for color, _ in fact.value.counts
        }
        if not unsure:
            return found
        # One number for each colour. No hero rolls just one die of each, so beside a card that is a hand too.
        if rolled or "hand" in found:
            field = "hand" if rolled & unsure else "roll"
        elif not has_encounter or len(unsure - {"H"}) > 1:
            field = "hand"
        else:
            fact = spans[found.index("")]
            typed = self.sentence.show(fact.first, fact.last)
            raise self.sentence.refuse(fact, "could be a roll or a count of dice", [f"rolled {typed}", f"{typed} dice"])
        return [each or field for each in found]

    def _find_cue(self, fact: Fact) -> str:
        """Find the word that says what some dice are, such as `rolled`. It comes before them, or ends their clause."""
        sentence = self.sentence
        tags = sentence.list_tags_before(fact)
        after = sentence.list_tags_after(fact)
        if not tags & set(_DICE_CUES) and sentence.find_neighbor(fact.last, 1) & {"stop", "comma"}:
            tags = after
        inside = {tag for token in sentence.tokens[fact.first : fact.last + 2] for tag in token.tags}
        return next(
            (cue for cue in _DICE_CUES[:4] if cue in tags), "hand" if "dice" in inside else "dice" * ("dice" in tags)
        )

    def _classify_span(self, fact: Fact, cue: str) -> str:
        """Classify one group of dice. The answer is empty if that depends on the hero's other dice."""
        span, context = fact.value, self.context
        if cue in ("rolled", "pool") or not span.counts:
            return "pool" if cue == "pool" else "roll"
        if cue == "hand" or (cue == "dice" and (context.takes_hand or context.is_situation) and not span.is_notation):
            return "hand"
        if span.is_notation or not (context.takes_hand or context.is_situation):
            return "roll"
        if context.takes_hand or isinstance(span.faces, str):
            return "hand"
        return ""


def _get_faces(fact: Fact) -> Dice:
    return () if isinstance(fact.value.faces, str) else tuple(fact.value.faces)
