"""Skills, abilities and feats in words. The sentences are made from the data, so a user's own cards get them too."""

from collections.abc import Iterator, Sequence
from typing import assert_never

from odd_solver.rules.cards import ExplorationSkill, Feat, Gamble, Guard, Storage
from odd_solver.rules.dice import COLORS, FACES, spell_out
from odd_solver.rules.display.wording import describe_damage_and_time
from odd_solver.rules.effects import (
    Convert,
    Effect,
    EncounterKind,
    Gain,
    OneOf,
    Pick,
    Prevent,
    Raise,
    Reroll,
    Roll,
    Set,
    Skill,
)
from odd_solver.rules.talents import Talent
from odd_solver.rules.traits import Traits
from odd_solver.tabletop.display.text import format_count, join_words

_PLACES = {"combat": "in combat", "peril": "in a peril", "boss": "against a boss"}

# What each trait does, given its value.
_IN_AN_ENCOUNTER = {
    "discard_rolled": "Each die rolled that shows {} is discarded",
    "time_per_one": "Each 1 rolled costs {} time",
    "heroic_drop": "Each H die rolled shows {} less",
    "trade_size": "A trade takes {} dice",
    "time_per_skill": "Each skill used costs {} time",
    "armored": "Every {} box is armor",
    "no_heroic_on_skulls": "H dice cannot go on boxes that score hits",
    "skulls_take_two": "A single box that scores hits takes two dice, and the first goes back to the supply",
    "damage_at_time": "If the open boxes come to {} time or more, 1 damage is added",
    "damage_at_damage": "If the open boxes come to {} damage or more, 1 damage is added",
    "time_if_open": "If any box stays open, {} more time is spent",
    "armor_guards_loot": "If an armor box stays open, the loot is lost",
    "open_skulls_heal": "The boss heals by the hits on its open boxes",
    "entry_damage": "{} damage is taken before the roll",
    "entry_time": "{} time is spent before the roll",
    "drains_item": "One item turns into experience before the roll",
}
_BETWEEN_ENCOUNTERS = {
    "floor_time": "Each floor starts with {} time spent",
    "turn_time": "Each turn costs {} more time",
    "explore_time": "Exploring costs {} more time",
    "door_limit": "At most {} doors are in play",
}


def _make_sentence(text: str) -> str:
    return f"{text[:1].upper()}{text[1:]}."


def _describe_places(where: Sequence[EncounterKind]) -> str:
    return join_words([_PLACES[kind] for kind in _PLACES if kind in where], "or") or "nowhere"


def list_trait_sentences(traits: Traits, *, between_encounters: bool = True) -> Iterator[str]:
    """A sentence for each way in which the traits change the rules."""
    plain = Traits()
    for name, wording in (_IN_AN_ENCOUNTER | _BETWEEN_ENCOUNTERS if between_encounters else _IN_AN_ENCOUNTER).items():
        if (value := getattr(traits, name)) != getattr(plain, name):
            shown = join_words([str(each) for each in value], "or") if isinstance(value, tuple) else value
            yield _make_sentence(wording.format(shown))


def describe_traits(traits: Traits) -> str:
    """What a foe's ability or a floor's rule does; empty if nothing."""
    return " ".join(list_trait_sentences(traits))


def describe_skill_use(skill: Skill, *, potion: bool = False) -> str:
    """Where a skill or potion works, what it costs and what it does."""
    if not skill.effects:
        return "It changes no dice."
    price = ", for a token" if potion else f", for {skill.cost}" if skill.cost.amount else ""
    sentence = _make_sentence(f"{_describe_skill_places(skill)}{price}: {_describe_effects(skill.effects)}")
    return sentence + " It is a basic skill." * skill.basic


def _describe_skill_places(skill: Skill) -> str:
    return _describe_places([kind for kind in skill.where if kind != "boss" or "combat" not in skill.where])


def describe_talent_effects(talent: Talent) -> str:
    """All that a talent does."""
    here = [_describe_effects(talent.effects)] if talent.effects else []
    here += [f"start with {format_count(talent.heroic_dice, 'more H die', 'more H dice')}"] * bool(talent.heroic_dice)
    here += [f"spend {talent.save_time} time less"] * bool(talent.save_time)
    parts = [f"{_describe_skill_places(talent.skill)}: {'; '.join(here)}"] if here else []
    elsewhere = (
        (talent.health, f"she has {talent.health} more health"),
        (talent.heal_on_potion, f"each potion that she drinks also heals her by {talent.heal_on_potion}"),
        (talent.slots, f"she has {format_count(talent.slots, 'more slot')}, for a skill or an item"),
        (talent.tokens, f"the party starts with {format_count(talent.tokens, 'more potion token')}"),
        (talent.basic_skills, f"she starts with {format_count(talent.basic_skills, 'basic skill')} of her choice"),
        (talent.heal_on_descent, f"she heals {talent.heal_on_descent} on going down a floor"),
        (talent.heal_after_round, f"she heals {talent.heal_after_round} after each boss round"),
    )
    parts += [words for amount, words in elsewhere if amount]
    return " ".join(map(_make_sentence, parts or ["it does nothing"]))


def _describe_effects(effects: Sequence[Effect | OneOf]) -> str:
    return ", then ".join(map(_describe_effect, effects)) or "do nothing"


def _describe_effect(effect: Effect | OneOf) -> str:
    match effect:
        case OneOf():
            return "either " + "; or ".join(map(_describe_effects, effect.options))
        case Gain():
            return f"gain {spell_out(effect.gained)}{' for the partner' * effect.partner}"
        case Roll():
            drop = f", less 1 for every {effect.drop_per_stored} stored dice" if effect.drop_per_stored else ""
            return f"roll {spell_out(effect.colors)}{' for the partner' * effect.partner}{drop}"
        case Prevent():
            on_boss = "" if effect.boss_damage is None else f" ({effect.boss_damage} damage against a boss)"
            return f"prevent {describe_damage_and_time(effect.damage, effect.time) or 'nothing'}{on_boss}"
        case Raise():
            return f"add {effect.by} to {_describe_picked_dice(effect)}"
        case Set():
            link = "to" if set(effect.faces) == set(FACES) else "into a"
            return f"turn {_describe_picked_dice(effect)} {link} {effect.value}"
        case Convert():
            color = f"{effect.color} " if effect.color else ""
            made = format_count(effect.copies, f"{color}die", f"{color}dice") + ("" if color else " of its colour")
            face = effect.value or "the same"
            return f"swap {_describe_picked_dice(effect)} for {made} showing {face}{', each' * (effect.count != 1)}"
        case Reroll():
            return f"reroll {_describe_picked_dice(effect)}"
        case _:
            assert_never(effect)


def _describe_picked_dice(effect: Pick) -> str:
    if effect.every:
        amount = "every"
    elif effect.count is None:
        amount = f"{effect.least} or more" if effect.least else "any number of"
    elif effect.least == effect.count:
        amount = str(effect.count)
    else:
        amount = f"{effect.least} to {effect.count}" if effect.least else f"up to {effect.count}"
    colors = "" if set(effect.colors) == set(COLORS) else join_words(effect.colors, "or") + " "
    noun = "die" if effect.every or effect.count == 1 else "dice"
    faces = "" if set(effect.faces) == set(FACES) else f" showing {join_words(list(map(str, effect.faces)), 'or')}"
    return f"{amount} {colors}{noun}{' of the partner' * effect.partner}{faces}{' of one value' * effect.same_face}"


def describe_guard(guard: Guard) -> str:
    """What a hero's guard does to the consequences."""
    parts = [f"prevent {guard.prevent} damage"] if guard.prevent else []
    parts += [f"take {guard.swap} time in place of exactly {guard.swap} damage"] if guard.swap else []
    parts += [f"turn up to {guard.swap_up_to} damage into as much time"] if guard.swap_up_to else []
    parts += ["halve the damage, rounding up; skills then prevent none"] if guard.halve else []
    if guard.boss_prevent is None or "boss" not in guard.where:
        return _make_sentence(f"{_describe_places(guard.where)}: {join_words(parts) or 'nothing'}")
    elsewhere = _describe_places([kind for kind in guard.where if kind != "boss"])
    return _make_sentence(
        f"{elsewhere}: {join_words(parts) or 'nothing'}. Against a boss: prevent {guard.boss_prevent} damage"
    )


def describe_exploration_skill(skill: ExplorationSkill) -> str:
    """What a hero's skill does between encounters."""
    parts = [f"heal {skill.heal_on_descent} on going down a floor"] if skill.heal_on_descent else []
    parts += [f"add {format_count(skill.doors_on_flee, 'door')} on fleeing"] if skill.doors_on_flee else []
    return _make_sentence(join_words(parts) or "nothing")


def describe_feat(feat: Feat) -> str:
    """What a heroic feat offers."""
    parts = (
        [f"{_describe_places(feat.where)}: {'; or '.join(map(_describe_gamble, feat.gambles))}"] if feat.gambles else []
    )
    parts += [_describe_storage(feat.storage)] if feat.storage else []
    return " ".join(map(_make_sentence, parts or ["nothing"]))


def _describe_gamble(gamble: Gamble) -> str:
    words = f"spend {gamble.time} time to " * bool(gamble.time) + f"roll {format_count(gamble.dice, 'H die', 'H dice')}"
    words += f" and discard {gamble.discard}" * bool(gamble.discard)
    if risk := describe_damage_and_time(gamble.damage_on_one, gamble.time_on_one):
        words += f", at {risk} if any shows 1"
    if gamble.strength_on_even:
        words += f", and {format_count(gamble.strength_on_even, 'S die', 'S dice')} if a kept die is even"
    return words


def _describe_storage(storage: Storage) -> str:
    def list_sources() -> Iterator[str]:
        events = (
            (storage.on_damage, "on taking damage"),
            (storage.on_explore, "on exploring"),
            (storage.on_flee, "on fleeing"),
            (storage.on_door, f"on opening a door worth {storage.door_xp} XP or more"),
            (storage.on_floor, "on each floor"),
            (storage.on_level, "on each new level"),
        )
        yield from (f"{amount} H {event}" for amount, event in events if amount)
        if storage.leftovers:
            yield "dice left over from an encounter"

    held = format_count(storage.capacity, "die", "dice")
    return f"hold up to {held} to roll later, storing {join_words([*list_sources()]) or 'none'}"
