"""Reads the fields of one hero."""

from collections.abc import Iterator

from odd_solver.rules.cards import Stats
from odd_solver.rules.dice import COLORS, Color, Dice, spell_out
from odd_solver.rules.dice_counts import format_counts
from odd_solver.rules.words.draft import Draft, Fields
from odd_solver.rules.words.facts import Fact
from odd_solver.rules.words.roll_or_hand import classify_dice
from odd_solver.tabletop.errors import BadDice
from odd_solver.tabletop.names import quote


class HeroReader:
    """Reads the facts about the hero in a seat."""

    def __init__(self, draft: Draft, seat: int) -> None:
        self._draft, self._sentence, self._context = draft, draft.sentence, draft.context
        self._facts = draft.facts.heroes[seat]
        named = self._sentence.find_only(self._facts, "hero")
        self._id = named.value.id if named else draft.context.given.get("partner" if seat else "hero")
        self._side = draft.catalog.side(self._id, len(draft.facts.heroes), "text") if self._id else None

    def read_fields(self) -> Fields:
        self._check_abilities()
        fields: Fields = {"hero": self._id} if self._list("hero") else {}
        fields |= self._read_dice() | self._read_health() | self._read_skills()
        is_in_hand = self._context.takes_hand and not any(fact.value.counts for fact in self._list("dice"))
        if self._list("item") and not is_in_hand:
            fields["items"] = [fact.value.id for fact in self._list("item")]
        if stored := self._sentence.find_only(self._facts, "stored"):
            fields["stored"] = stored.value
        return fields

    def _list(self, *kinds: str) -> list[Fact]:
        return [fact for fact in self._facts if fact.kind in kinds]

    def _check_abilities(self) -> None:
        """What is printed on her card, such as Kiting, comes with her name and needs no field."""
        for fact in self._list("ability", "gamble"):
            if fact.value.id != self._id:
                raise self._sentence.refuse(fact, f"comes with the hero {quote(fact.value.id)}, so name her")
            if fact.kind == "gamble" and self._context.takes_hand and not self._context.chooses_feats:
                raise self._sentence.refuse(fact, "is a choice before the roll, which 'choices' weighs")

    def _read_skills(self) -> Fields:
        """Read `skills`, `talents` and `used`. A skill that is used up is still one that she holds."""
        fields: dict[str, list[str]] = {}
        printed = self._side.skill.id if self._side and self._side.skill else None
        for fact in self._list("skill", "talent", "used"):
            if not (self._context.is_situation and fact.value.id == printed):
                fields.setdefault(f"{fact.value.kind}s", []).append(fact.value.id)
            if fact.kind == "used":
                fields.setdefault("used", []).append(fact.value.id)
        for none in self._list("no_skills"):
            if fields.setdefault("skills", []):
                raise self._sentence.refuse_contradiction(self._list("skill", "used")[0], none)
        return {field: list(dict.fromkeys(ids)) for field, ids in fields.items()}

    def _list_items(self) -> Iterator[Stats]:
        """List what her items give. That is refused if it depends on which copy of a card she holds."""
        for fact in self._list("item"):
            copies = [copy for copy in self._draft.catalog.deck if fact.value.id in (copy.id, copy.card.id)]
            if len({copy.item for copy in copies}) != 1:
                raise self._sentence.refuse(fact, "does not say which item it is", [copy.id for copy in copies])
            yield copies[0].item

    def count_printed_dice(self, fact: Fact) -> dict[Color, int]:
        """Count the dice of her card and her items. `fact` is what needs them, for the error."""
        if self._side is None:
            raise self._sentence.refuse(fact, "adds to the dice on a hero's card, so name the hero")
        cards = [self._side.stats, *self._list_items()]
        return {
            "S": sum(each.strength for each in cards),
            "A": sum(each.agility for each in cards),
            "M": sum(each.magic for each in cards),
        }

    def _count_full_health(self, fact: Fact) -> int:
        if self._side is None:
            raise self._sentence.refuse(fact, "needs the hero's name, or her health when unhurt", ["3 of 5 health"])
        bonuses = [item.health for item in self._list_items()] + [each.value for each in self._list("extra_health")]
        bonuses += [self._draft.catalog.talents[each].health for each in self._read_skills().get("talents", ())]
        return self._side.stats.health + sum(bonuses)

    def _read_health(self) -> Fields:
        left, most, damage = (
            self._sentence.find_only(self._facts, kind) for kind in ("health", "max_health", "damage")
        )
        fields: Fields = {field: fact.value for field, fact in (("health", left), ("max_health", most)) if fact}
        if (extra := self._list("extra_health")) and not most:
            fields["max_health"] = self._count_full_health(extra[0])
        if damage and left:
            if fields.setdefault("max_health", left.value + damage.value) != left.value + damage.value:
                raise self._sentence.refuse_contradiction(left, damage)
        elif damage:
            fields["health"] = (fields.get("max_health") or self._count_full_health(damage)) - damage.value
        if (cause := left or damage) and not 1 <= fields["health"] <= fields.get("max_health", fields["health"]):
            raise self._sentence.refuse(cause, "must leave the hero some health, and no more than her full health")
        if not (self._context.is_boss_fight and fields):
            return fields
        if "max_health" not in fields:
            fields["max_health"] = max(fields["health"], self._count_full_health(self._facts[0]) if self._side else 0)
        full = fields["max_health"]
        return {"health": full, "damage": full - fields.get("health", full)}

    def _read_dice(self) -> Fields:
        dice: dict[str, Dice] = {}
        counts: dict[Color, int] = {}
        spans = self._list("dice")
        for fact, field in zip(spans, classify_dice(self._draft, spans), strict=True):
            if field == "hand":
                if counts.keys() & dict(fact.value.counts):
                    raise self._sentence.refuse(fact, "counts a colour a second time")
                counts |= dict(fact.value.counts)
            elif not fact.value.faces:
                raise BadDice(fact.value.fault, field="text")
            else:
                dice[field] = dice.get(field, ()) + fact.value.faces
        fields = {field: spell_out(own) for field, own in dice.items()}
        if counts := self._complete_hand(counts):
            fields["hand"] = format_counts([counts.get(color, 0) for color in COLORS])
        return fields

    def _complete_hand(self, counts: dict[Color, int]) -> dict[Color, int]:
        """Work out her hand where the text gives only part of it, or only what she has beyond her card."""
        if counts:
            is_partial = self._context.is_situation and self._side and not counts.keys() >= {"S", "A", "M"}
            return self.count_printed_dice(self._list("dice")[0]) | counts if is_partial else counts
        if not (gains := self._list("extra_dice", *["item"] * self._context.takes_hand)):
            return {}
        counts = self.count_printed_dice(gains[0])
        for color, number in (fact.value for fact in self._list("extra_dice")):
            counts[color] = counts.get(color, 0) + number
        return counts
