"""Setting up a game from names, at its start or at any point between two turns."""

from collections.abc import Mapping, Sequence
from typing import Annotated, Any, TypedDict, Unpack

from msgspec import Meta

from odd_solver.game import phases, turns, validation
from odd_solver.game.copies import CopyPicker
from odd_solver.game.damage import list_dying
from odd_solver.game.party import Amount, CardId, CardIds, Member, Stored, add_cards
from odd_solver.game.state import State
from odd_solver.game.table import LAST_LEVEL, USUAL_RULES, Count
from odd_solver.rules.cards import FLOORS
from odd_solver.rules.catalog import Cards, get_catalog
from odd_solver.rules.rulings import Rules
from odd_solver.tabletop.decoding import Value, convert
from odd_solver.tabletop.errors import BadRequest, Impossible
from odd_solver.tabletop.names import resolve_name

STARTING_TOKENS = 1
TIERS = ("novice", "standard", "veteran", "expert", "fearless")
"""The difficulty tiers (R142, R143). `veteran` and `expert` are two editions' names for the unmodified rules."""


class HeroSetup(Value, frozen=True):
    """A hero with what she holds. An item is named by its card, and a skill by its card or by its own name."""

    hero: CardId
    damage: Amount = 0
    items: CardIds = ()
    skills: CardIds = ()
    stored: Stored = ()


class GameSetup(Value, frozen=True, kw_only=True):
    """Every field of a new game. `docs/guide/whole-game.md` explains each."""

    heroes: Annotated[tuple[CardId | HeroSetup, ...], Meta(min_length=1, max_length=2)] = ("warrior",)
    dungeon: CardId = "dragons-cave"
    tier: CardId = "veteran"
    rules: Rules = USUAL_RULES
    cards: Cards | None = None
    floor: Annotated[int, Meta(ge=1, le=FLOORS)] | None = None
    level: Annotated[int, Meta(ge=1, le=LAST_LEVEL)] | None = None
    tokens: Annotated[int, Meta(ge=0, le=100)] | None = None
    potions: CardIds = ()
    xp: CardIds = ()
    spent: CardIds = ()
    deck: Count | None = None
    closed: Count = 0
    doors: CardIds = ()
    discards: CardIds = ()
    stairs: Annotated[int, Meta(ge=0, le=2)] = 0
    boss_damage: Count | None = None


class Fields(TypedDict, total=False):
    """The keyword arguments of `new_game`."""

    tier: str
    rules: Rules | Mapping[str, bool]
    cards: Cards | Mapping[str, Any] | None
    floor: int | None
    level: int | None
    tokens: int | None
    potions: Sequence[str]
    xp: Sequence[str]
    spent: Sequence[str]
    deck: int | None
    closed: int
    doors: Sequence[str]
    discards: Sequence[str]
    stairs: int
    boss_damage: int | None


Heroes = str | Mapping[str, Any] | Sequence[str | Mapping[str, Any]]


def new_game(heroes: Heroes = "warrior", dungeon: str = "dragons-cave", **fields: Unpack[Fields]) -> State:
    """Set up a game for one hero or two, at its start or wherever the fields put it.

    Args:
        heroes: A hero's name, or a list of two. In place of a name, a mapping gives the `hero` with her `damage`,
            `items`, `skills` and `stored` dice.
        dungeon: The dungeon's name.
        **fields: The `tier` of difficulty, the `rules` and your own `cards`. For a game under way, also its `floor`,
            `level` and `tokens`; the cards that are `potions`, `xp`, `spent`, open `doors` and `discards`; and the
            number of `closed` doors and of tokens on the `stairs`. With `deck`, the number of cards above the
            stairs, the party is at the start of a turn whose time is paid. With `boss_damage` it is at the start of
            a boss round. With neither, the floor is about to begin.
    """
    party = [heroes] if isinstance(heroes, str | Mapping) else heroes
    return build_state(convert({"heroes": party, "dungeon": dungeon, **fields}, GameSetup))


def build_state(setup: GameSetup) -> State:
    """The state that a setup describes."""
    tier = resolve_name("tier", setup.tier, TIERS, "tier")
    state = _lay_out(setup, tier)
    validation.check_names(state)
    hidden = state.count_cards() - len(state.seen) - state.closed
    if hidden < (setup.deck or 0):
        raise Impossible(f"the other piles leave {max(0, hidden)} cards for it", field="deck")
    if setup.deck is not None and setup.boss_damage is not None:
        raise BadRequest("it plays no part in the boss fight, so it cannot go with 'boss_damage'", field="deck")
    state = state.but(deck=hidden)
    if setup.boss_damage is not None:
        state = turns.begin_boss(state, setup.boss_damage)
    elif setup.deck is not None:
        state = state.but(stage="turn", deck=setup.deck, unseen_discards=hidden - setup.deck)
        state = state.but(just_uncovered=not state.deck)
    else:
        state = state.but(stage="draw") if tier == "standard" else turns.begin_floor(state)
    if list_dying(state):
        raise Impossible("it must be less than the hero's health", field="damage", rule="R63")
    state = phases.settle(state)
    state.validate()
    return state


def _lay_out(setup: GameSetup, tier: str) -> State:
    """A state with the heroes and the piles in place, and every name turned into an id."""
    cards = get_catalog(setup.cards)
    party = [HeroSetup(hero) if isinstance(hero, str) else hero for hero in setup.heroes]
    piles = {name: getattr(setup, name) for name in ("potions", "xp", "spent", "doors", "discards")}
    named = [*(name for hero in party for name in hero.items + hero.skills), *(n for p in piles.values() for n in p)]
    picker = CopyPicker(cards, named, may_guess=True)
    skills = [[picker.take_ability(name, "skill", "skills") for name in hero.skills] for hero in party]
    potions = [picker.take_ability(name, "potion", "potions") for name in piles.pop("potions")]
    piles = {field: tuple(picker.take_card(name, field) for name in names) for field, names in piles.items()}
    heroes = []
    for hero, own in zip(party, skills, strict=True):
        items = add_cards((), *(picker.take_card(name, "items") for name in hero.items))
        hero_id = cards.heroes.find(hero.hero, "heroes").id
        heroes.append(Member(hero_id, hero.damage, items, add_cards((), *own), hero.stored))
    dungeon = cards.dungeons.find(setup.dungeon, "dungeon")
    level = setup.level or (2 if tier == "novice" else 1)
    return State(
        heroes=tuple(heroes),
        dungeon=dungeon.id,
        stage="begin",
        deck=0,
        floor=setup.floor or (1 if setup.boss_damage is None else len(dungeon.floors)),
        level=level,
        tokens=STARTING_TOKENS + {"novice": 1, "fearless": -1}.get(tier, 0) if setup.tokens is None else setup.tokens,
        closed=setup.closed,
        stairs=setup.stairs,
        rules=setup.rules,
        cards=setup.cards,
        potions=add_cards((), *potions),
        stand_ins=tuple(picker.stand_ins),
    ).but(**{name: pile if name == "doors" else add_cards(pile) for name, pile in piles.items()})
