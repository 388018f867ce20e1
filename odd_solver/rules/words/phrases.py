"""The phrases that state facts, as patterns over the tags of tokens.

In a pattern, `a|b` is either tag and `a?` is optional. Filler may stand between any two tags. The facts of a phrase
take the pattern's numbers in turn; `kind=value` is a constant, `name` is the pattern's name and `color` its colour.
`extra_dice` is a colour together with a number.
"""

from typing import NamedTuple


class Phrase(NamedTuple):
    pattern: str
    facts: str = ""
    cost: int = 0
    """Where a text can be parsed in several ways, the one whose phrases cost least is taken."""
    not_before: str = ""
    """Tags that neither the next word nor any filler before that word may have."""
    is_tight: bool = False
    """Whether no filler may stand inside it."""


# These cost more than a phrase with a number, so that `2 potions` wins over a 2 among the dice and then `potions`.
_WEAK = 2

_HEALTH = [
    Phrase("# left? health left?", "health"),
    Phrase("health left? #", "health"),
    Phrase("# of # health left?", "health max_health"),
    Phrase("health left? # of #", "health max_health"),
    Phrase("# health left? of max? # health?", "health max_health"),
    Phrase("@hero # of # left?", "name health max_health", _WEAK),
    Phrase("me # of # left?", "mention=me health max_health", _WEAK),
    Phrase("down_to #", "health", _WEAK),
    Phrase("me # left", "mention=me health", _WEAK),
    Phrase("# max health", "max_health"),
    Phrase("# health max", "max_health"),
    Phrase("max health? #", "max_health"),
    Phrase("max # health", "max_health"),
    Phrase("full health", "damage=0"),
    Phrase("max health", "damage=0", _WEAK),
    Phrase("health full", "damage=0"),
    Phrase("unhurt", "damage=0", not_before="@boss boss"),
    Phrase("unhurt @boss", "name boss_damage=0"),
    Phrase("# max", "max_health", _WEAK),
    Phrase("not taken? damage taken?", "damage=0"),
    Phrase("# damage taken?", "damage"),
    Phrase("damage taken? #", "damage"),
    Phrase("taken # damage|hits|health", "damage"),
    Phrase("# hits|health taken", "damage"),
    Phrase("taken #", "damage", _WEAK),
]
_BOSS = [
    Phrase("boss", "mention=boss"),
    Phrase("# hits", "boss_damage"),
    Phrase("hits #", "boss_damage", is_tight=True),
    Phrase("not hits", "boss_damage=0"),
    Phrase("dealt # damage|hits", "boss_damage"),
    Phrase("dealt #", "boss_damage", _WEAK),
    Phrase("# damage|hits dealt", "boss_damage"),
    Phrase("# boss damage", "mention=boss boss_damage"),
    Phrase("# boss health left?", "mention=boss boss_health"),
    Phrase("# other? hits|damage left|needs", "boss_health"),
    Phrase("# other hits", "boss_health"),
    Phrase("needs # other? hits|damage", "boss_health"),
    Phrase("needs # other", "boss_health"),
    Phrase("@boss # left", "name boss_health", _WEAK),
    Phrase("boss|it # left", "mention=boss boss_health", _WEAK),
    # Which round or turn it is changes nothing.
    Phrase("round #", cost=_WEAK),
    Phrase("ordinal round"),
]
_DUNGEON = [
    Phrase("floor #", "floor"),
    Phrase("floor small of small", "floor"),
    Phrase("ordinal floor", "floor"),
    Phrase("small floor", "floor", _WEAK, is_tight=True),
    Phrase("last floor", "last_floor=yes"),
    Phrase("@dungeon small comma|stop", "name floor", 1, is_tight=True),
    Phrase("@dungeon small", "name floor", _WEAK, is_tight=True),
    Phrase("option #", "option_number"),
    Phrase("ordinal option", "option_ordinal"),
    Phrase("color option", "color"),
    Phrase("option color", "color", _WEAK),
    Phrase("with color", "color", _WEAK, not_before="#"),
    Phrase("# cards left? in? deck?", "deck"),
    Phrase("# cards? left? until stairs", "deck"),
    Phrase("# left? in? deck", "deck"),
    Phrase("deck cards? left? # cards? left?", "deck"),
    Phrase("cards left? in? deck? #", "deck"),
    Phrase("stairs in # cards?", "deck"),
    Phrase("not other? cards left? in? deck?", "deck=0"),
    Phrase("deck empty|showing", "deck=0"),
    Phrase("empty deck", "deck=0"),
    Phrase("stairs showing", "deck=0"),
    Phrase("stairs", "deck=0", _WEAK),
    Phrase("# tokens|damage|time? on stairs", "stairs"),
    Phrase("# tokens? on it", "tokens_on_it"),
    Phrase("# stairs tokens", "stairs"),
    Phrase("# stairs", "stairs", _WEAK, is_tight=True),
    Phrase("stairs tokens? #", "stairs"),
    Phrase("stairs showing? with # tokens", "stairs", not_before="on"),
    Phrase("stairs showing and? # tokens", "tokens_by_stairs", -1, not_before="on"),
    Phrase("stairs # tokens", "stairs"),
    Phrase("stairs showing? with #", "stairs", _WEAK),
    Phrase("not tokens on stairs", "stairs=0"),
    # That the stairs are far away is the default.
    Phrase("stairs hidden"),
    Phrase("stairs not showing"),
    Phrase("not stairs showing?"),
]
_DOORS = [
    Phrase("# doors", "door_count"),
    Phrase("doors #", "door_count"),
    Phrase("# doors left", "doors_left"),
    Phrase("# open doors", "open_doors"),
    Phrase("# open", "open_doors", not_before="doors"),
    Phrase("# doors open", "open_doors"),
    Phrase("# doors comma? all_open", "open_doors"),
    Phrase("open doors #", "open_doors"),
    Phrase("doors open #", "open_doors"),
    Phrase("# other open doors?", "other_doors list=door"),
    Phrase("# other doors open", "other_doors list=door"),
    Phrase("# other doors", "doors_left"),
    Phrase("not other open? doors open?", "other_doors=0"),
    Phrase("not open doors", "other_doors=0"),
    Phrase("not doors open", "other_doors=0"),
    Phrase("# other? closed doors? left?", "closed"),
    Phrase("# other? doors closed", "closed"),
    Phrase("closed doors? #", "closed"),
    Phrase("doors closed #", "closed"),
    Phrase("a closed doors", "closed=1"),
    Phrase("open a closed doors", "at=turn"),
    Phrase("not closed doors? left?", "closed=0"),
    Phrase("not doors closed|left?", "closed=0"),
    Phrase("other? open? doors open?", "list=door", 1),
    Phrase("other? open", "list=open", 1),
]
_PARTY = [
    Phrase("level #", "level"),
    Phrase("ordinal level", "level"),
    Phrase("# xp", "xp"),
    Phrase("xp #", "xp"),
    Phrase("# of # xp", "xp"),
    Phrase("xp # of #", "xp"),
    Phrase("not xp", "xp=0"),
    Phrase("@card colon|for|worth # xp", "name card_xp", is_tight=True),
    Phrase("# potion|potions|tokens left?", "tokens list=potion"),
    Phrase("# health potion|potions", "tokens", is_tight=True),
    Phrase("potions|tokens left? #", "tokens"),
    Phrase("not other? health? potion|potions|tokens left?", "tokens=0"),
    Phrase("a health? potion|potions|tokens", "potion_count=1 list=potion"),
    Phrase("# @potion potions|tokens", "potion_count list=potion name"),
    Phrase("one|a @potion potion|tokens", "potion_count=1 list=potion name"),
    Phrase("potion|potions|potion_types", "list=potion", _WEAK),
    Phrase("skills", "list=skill"),
    Phrase("not skills", "no_skills=yes"),
    Phrase("talents", "list=talent"),
    Phrase("not talents|items"),
    Phrase("used", "list=used"),
    Phrase("item", "list=item"),
    Phrase("items", "list=items"),
    Phrase("extra # color dice? item|items?", "extra_dice"),
    Phrase("# extra color dice?", "extra_dice"),
    Phrase("extra color dice?", "extra_dice=1"),
    Phrase("# color item|items", "extra_dice", not_before="@card"),
    Phrase("color item", "extra_dice=1", not_before="@card"),
    Phrase("extra # health", "extra_health"),
    Phrase("# extra health", "extra_health"),
    Phrase("# black? dice? stored", "stored"),
    Phrase("# stored black dice?", "stored"),
    Phrase("stored black? dice? #", "stored"),
    Phrase("stored # black", "stored"),
    Phrase("a stored black?", "stored=1"),
    Phrase("not dice? stored", "stored=0"),
]
_SPEAKERS = [
    Phrase("name", "name"),
    Phrase("me", "mention=me"),
    Phrase("me partner", "mention=partner"),
    Phrase("partner", "mention=partner"),
    Phrase("she", "mention=she"),
    Phrase("it", "mention=it"),
    Phrase("we", "mention=we"),
    Phrase("both", "players=2"),
    Phrase("two_players", "players=2"),
    Phrase("solo", "players=1"),
    Phrase("not partner", "players=1"),
]
_QUESTIONS = [
    Phrase("turn", "at=turn"),
    Phrase("descend", "at=descend", not_before="boss @boss"),
    Phrase("descend versus? boss", "at=descend"),
    Phrase("take|descend stairs", "at=descend"),
    Phrase("door", "at=door"),
    Phrase("before_roll", "at=door"),
    Phrase("end_of_turn", "at=stairs"),
    Phrase("loot", "at=loot"),
    Phrase("beat", "at=beat"),
    Phrase("xp", "at=loot", _WEAK),
    Phrase("or", "or=yes"),
    Phrase("take @option", "name"),
    Phrase("take", not_before="name #"),
]
PHRASES = [*_HEALTH, *_BOSS, *_DUNGEON, *_DOORS, *_PARTY, *_SPEAKERS, *_QUESTIONS]
