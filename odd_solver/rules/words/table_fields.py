"""Reads the fields that say where the party is and what it faces."""

from collections.abc import Collection

from odd_solver.rules.cards import FLOORS, Boss, Card
from odd_solver.rules.dice import COLOR_NAMES, Color, parse_dice
from odd_solver.rules.words.draft import Draft
from odd_solver.rules.words.facts import Fact
from odd_solver.tabletop.display.text import format_count
from odd_solver.tabletop.names import quote, slugify


def read_dungeon(draft: Draft) -> None:
    draft.set_field("dungeon", ((fact, fact.value.id) for fact in draft.list_facts("dungeon", "floor_name")))
    last = len(draft.catalog.dungeons[draft.get_id("dungeon")].floors) if draft.has("dungeon") else FLOORS
    floors = [(fact, fact.value) for fact in draft.list_facts("floor")]
    floors += [(fact, fact.value.number) for fact in draft.list_facts("floor_name")]
    draft.set_field("floor", floors + [(fact, last) for fact in draft.list_facts("last_floor")])


def read_cards(draft: Draft) -> None:
    """Read the card that the party faces, and those of the other open doors."""
    sentence, is_situation = draft.sentence, draft.context.is_situation
    cards, doors = draft.list_facts("card"), draft.list_facts("door")
    counts = {fact.value for fact in draft.list_facts("open_doors", "door_count")}
    if is_situation and len(cards) > 1 and counts == {len(cards) + len(doors)}:
        cards, doors = [], cards + doors  # As in `2 open doors, ogre and bandit`.
    elif not is_situation and len(doors) == 1 and not (cards or draft.has("card")):
        cards, doors = doors, []
    for other in (fact for fact in cards if fact.value.id != cards[0].value.id):
        one, two = cards[0].value.id, other.value.id
        readings = [f"{one}, other door {two}", f"{two}, other door {one}"]
        raise sentence.refuse(other, f"is a second card beside {quote(one)}", readings)
    draft.set_field("card", ((fact, fact.value.id) for fact in cards))
    if not draft.has("card") and (option := sentence.find_only(draft.facts.table, "option")):
        if is_situation and not option.value.whole:  # One word, such as `run`, is too little to go by.
            raise sentence.refuse(option, "cannot be placed without its card", [option.value.id])
        draft.fields["card"] = option.value.id
    if doors:
        draft.fields["doors"] = [fact.value.id for fact in doors]
    for fact in draft.list_facts("card_xp"):
        if not draft.has("card") or draft.catalog.cards[draft.get_id("card")].xp != fact.value:
            raise sentence.refuse(fact, "is not that card's XP; put a comma before the party's")


def read_boss(draft: Draft) -> None:
    sentence, context, catalog = draft.sentence, draft.context, draft.catalog
    named = sentence.find_only(draft.facts.table, "boss")
    clues = [fact for fact in draft.facts.table if fact.kind == "boss" or fact.mentions("boss")] + draft.facts.boss
    bosses = {each.id: catalog.bosses[each.boss].id for each in catalog.dungeons if each.boss}
    own = bosses.get(draft.get_id("dungeon"))
    if not clues and not (context.is_boss_fight and own):
        return
    if clues and draft.has("card"):
        raise sentence.refuse(clues[0], f"speaks of a boss, but the party faces {quote(draft.get_id('card'))}")
    if not (name := named.value.id if named else context.given.get("boss") or own):
        raise sentence.refuse(clues[0], "needs the name of the boss or of its dungeon")
    if named and own and own != name:
        raise sentence.refuse(named, f"is not the boss of {quote(draft.get_id('dungeon'))}", [own])
    damages = [(fact, _count_boss_damage(draft, fact, catalog.bosses[name])) for fact in draft.facts.boss]
    draft.set_field("boss_damage", (each for each in damages if each[0].kind != "max_health"))
    if not context.is_situation:
        draft.fields["boss"] = name
        return
    # A situation has no field `boss`. It is at the boss of its dungeon whenever it has `boss_damage`.
    if not draft.has("boss_damage"):
        draft.fields["boss_damage"] = 0
    if not draft.has("dungeon") and len(homes := [each for each in bosses if bosses[each] == name]) == 1:
        draft.fields["dungeon"] = homes[0]


def _count_boss_damage(draft: Draft, fact: Fact, boss: Boss) -> int:
    damage: int = fact.value if fact.kind.endswith("damage") else boss.health - fact.value
    if not 0 <= damage < (1 if fact.kind == "max_health" else boss.health):
        raise draft.sentence.refuse(fact, f"does not fit {quote(boss.name)}, which has {boss.health} health")
    return damage


def read_option(draft: Draft) -> None:
    """Read a peril's option. It needs the heroes' rolls, since only the chosen option's colour is rolled (R28)."""
    facts = draft.list_facts("option", "option_number", "option_ordinal", "color")
    card = draft.catalog.cards[draft.get_id("card")] if draft.has("card") else None
    if not card or not card.options:
        if facts:
            raise draft.sentence.refuse(facts[0], "goes with a peril, but none is named")
        return
    rolls = " ".join(each.get("roll", "") for each in (draft.fields, draft.fields.get("partner", {})))
    rolled = _list_options_of_color(card, {die.color for die in parse_dice(rolls) if die.color != "H"})
    draft.set_field("option", [(fact, _number_option(draft, fact, card, rolled)) for fact in facts])
    if draft.context.needs_option and len(rolled) == 1:
        draft.fields.setdefault("option", rolled[0])


def _list_options_of_color(card: Card, colors: Collection[Color]) -> list[int]:
    names = {COLOR_NAMES[color] for color in colors}
    return [number for number, option in enumerate(card.options) if {option.box.color} == names]


def _number_option(draft: Draft, fact: Fact, card: Card, rolled: list[int]) -> int:
    if fact.kind == "option":
        numbers: list[int] = [fact.value.number] if fact.value.id == card.id else []
    elif fact.kind == "color":
        numbers = _list_options_of_color(card, {fact.value})
    else:
        numbers = [fact.value - (fact.kind == "option_ordinal")]
    # Options are numbered from 0, but a player whose dice fit only option 0 may well call it option 1.
    counts_from_one = (fact.kind, fact.value, rolled) == ("option_number", 1, [0])
    if len(numbers) != 1 or not 0 <= numbers[0] < len(card.options) or counts_from_one:
        names = [slugify(option.name) for option in card.options]
        raise draft.sentence.refuse(fact, f"does not name one option of {quote(card.name)}", names)
    return numbers[0]


def read_doors(draft: Draft) -> None:
    """Read how many doors there are. Beside a card, `2 doors` are the open ones, as Swarm counts them."""
    has_card, named = draft.has("card"), len(draft.fields.get("doors", ()))
    for fact in draft.list_facts("doors_left") + ([] if has_card else draft.list_facts("door_count")):
        if fact.value != named:
            readings = [format_count(fact.value, door) for door in (f"{'other ' * has_card}open door", "closed door")]
            raise draft.sentence.refuse(fact, "does not say whether the doors are open", readings)
    counts = [(fact, fact.value) for fact in draft.list_facts("open_doors", "door_count")]
    draft.set_field("open_doors", counts + [(fact, fact.value + has_card) for fact in draft.list_facts("other_doors")])
    draft.copy_field("closed")
    if named and not draft.context.is_situation and draft.fields.setdefault("open_doors", named + 1) <= named:
        raise draft.sentence.refuse(draft.list_facts("door")[-1], "is one open door more than were counted")


def read_deck(draft: Draft) -> None:
    """Read the deck and the stairs. Tokens can lie on the stairs only once the deck is empty (R128)."""
    for fact in draft.list_facts("tokens_by_stairs"):
        readings = [f"stairs showing, {fact.value} {where}" for where in ("on the stairs", "potion tokens")]
        raise draft.sentence.refuse(fact, "does not say which tokens they are", readings)
    decks = [(fact, fact.value) for fact in draft.list_facts("deck")]
    stairs = draft.list_facts("stairs", "tokens_on_it")
    if stairs and not draft.list_facts("stairs") and all(value for _, value in decks):
        raise draft.sentence.refuse(stairs[0], "does not say what they lie on", [f"{stairs[0].value} on the stairs"])
    draft.set_field("stairs", ((fact, fact.value) for fact in stairs))
    draft.set_field("deck", decks + [(fact, 0) for fact in stairs if fact.value])
    if stairs and not draft.has("deck"):
        draft.fields["deck"] = 0


def read_moment(draft: Draft) -> None:
    """Read `at` from words such as `flee` and `loot`. A player who gives a roll asks how to spend it."""
    facts = draft.list_facts("at")
    has_roll = draft.has("roll") or "roll" in draft.fields.get("partner", {})
    if not facts or has_roll or draft.has("boss_damage") or not draft.context.is_situation:
        return
    said = {fact.value for fact in facts}
    if "beat" in said and "loot" not in said:
        beat = next(fact for fact in facts if fact.value == "beat")
        raise draft.sentence.refuse(beat, "may be done or still to do", ["defeated", "fight"])
    # In `opened the ogre and killed it`, or `flee and explore?`, one moment only leads up to the other.
    aside = {"door", "beat"} if "loot" in said else {"turn"} if "door" in said and draft.has("card") else set()
    aside |= {"descend"} if "stairs" in said else set()
    moments = [(fact, "turn" if fact.value == "descend" else fact.value) for fact in facts if fact.value not in aside]
    draft.set_field("at", moments)
    if "descend" in said and not draft.has("deck"):
        draft.fields["deck"] = 0
    if draft.fields["at"] in ("turn", "stairs") and "card" in draft.fields and "option" not in draft.fields:
        draft.fields["doors"] = [*draft.fields.get("doors", ()), draft.fields.pop("card")]
