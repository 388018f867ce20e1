"""Reads the fields of the party: its heroes, its potions and its level."""

from odd_solver.rules.catalog import get_level_card
from odd_solver.rules.dice import parse_dice, spell_out
from odd_solver.rules.dice_counts import format_counts, parse_counts
from odd_solver.rules.words.draft import Draft, Fields
from odd_solver.rules.words.facts import Fact
from odd_solver.rules.words.hero_fields import HeroReader

_LEVELS = (1, 2, 3, 4)


def read_heroes(draft: Draft) -> None:
    heroes = [HeroReader(draft, seat).read_fields() for seat in range(len(draft.facts.heroes))]
    _move_partners_dice(heroes)
    if not draft.context.is_situation and (stored := [each.pop("stored") for each in heroes if "stored" in each]):
        heroes[0]["stored"] = sum(stored)  # A position counts the stored dice of the whole party.
    draft.fields = heroes[0] | draft.fields
    if heroes[1:] and heroes[1]:
        draft.fields["partner"] = heroes[1]
    elif heroes[1:] and not draft.has("partner"):
        mention = next(fact for fact in draft.facts.table if fact.mentions("partner"))
        raise draft.sentence.refuse(mention, "needs the name of a hero, or her dice")


def _move_partners_dice(heroes: list[Fields]) -> None:
    """Move the dice that are marked as the partner's, such as `pS4`, into her own fields."""
    for field in ("roll", "pool"):
        owned = [(die.seat or seat, die) for seat, own in enumerate(heroes) for die in parse_dice(own.pop(field, ""))]
        for seat, own in enumerate(heroes):
            if text := spell_out(die.held_by(0) for owner, die in owned if owner == seat):
                own[field] = text


def read_potions(draft: Draft) -> None:
    """Read the potion types and tokens. `a mana potion` counts as a token, unless the tokens are stated."""
    if types := list(dict.fromkeys(fact.value.id for fact in draft.list_facts("potion"))):
        draft.fields["potions"] = types
    draft.copy_field("tokens")
    if (counted := draft.list_facts("potion_count")) and not draft.has("tokens"):
        draft.fields["tokens"] = sum(fact.value for fact in counted)


def read_level(draft: Draft) -> None:
    draft.copy_field("xp")
    draft.copy_field("level")
    for level in draft.list_facts("level")[:1]:
        if level.value not in _LEVELS:
            raise draft.sentence.refuse(level, f"is not one of the levels {_LEVELS[0]} to {_LEVELS[-1]}")
        if _may_mean_floor(draft, level):
            readings = [f"floor {level.value}", f"floor 1, level {level.value}"]
            raise draft.sentence.refuse(level, "may be the dungeon's floor or the party's level", readings)
        if draft.context.takes_hand and "hand" not in draft.context.given:
            _add_bonus_dice(draft, level)


def _may_mean_floor(draft: Draft, level: Fact) -> bool:
    """Tell whether a level stands beside the dungeon's name, as in `dragon's cave level 2`, with no floor stated."""
    if draft.has("floor") or draft.has("boss") or draft.has("boss_damage") or level.value not in (2, 3):
        return False
    beside = draft.sentence.find_neighbor(level.first, -1) | draft.sentence.find_neighbor(level.last, 1)
    return "@hero" not in beside and ("@dungeon" in beside or "dungeon" in draft.sentence.list_tags_before(level))


def _add_bonus_dice(draft: Draft, level: Fact) -> None:
    """Add the H dice of the party's level to the hand (R27), unless it already has some."""
    hands = [each.get("hand", "") for each in (draft.fields, draft.fields.get("partner", {}))]
    bonus = get_level_card(level.value, len(draft.facts.heroes)).bonus_dice
    if not bonus or "H" in "".join(hands):
        return
    if len(draft.facts.heroes) > 1:
        raise draft.sentence.refuse(level, "adds H dice that either hero may roll, so give them in a hand")
    counts = parse_counts(hands[0] or HeroReader(draft, 0).count_printed_dice(level), "text")
    draft.fields["hand"] = format_counts([*counts[:3], bonus])
    del draft.fields["level"]
