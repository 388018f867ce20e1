"""Setting up a game from names, at its start or at any point between two turns."""

from collections.abc import Mapping, Sequence
from typing import Annotated, Any, TypedDict, Unpack

from msgspec import Meta, field

from odd_solver.game import phases, turns, validation
from odd_solver.game.copies import CopyPicker
from odd_solver.game.damage import MAX_TOKENS, list_dying
from odd_solver.game.party import Amount, CardId, CardIds, Member, Stored, add_cards
from odd_solver.game.state import State
from odd_solver.game.table import LAST_LEVEL, TIERS, USUAL_RULES, Count, DiceTotal, Table
from odd_solver.rules.card_file import Cards
from odd_solver.rules.cards import FLOORS
from odd_solver.rules.catalog import get_catalog
from odd_solver.rules.dice import Color
from odd_solver.rules.hero_setup import find_named
from odd_solver.rules.rulings import Rules
from odd_solver.rules.scene import SUPPLY
from odd_solver.tabletop.decoding import Value, convert
from odd_solver.tabletop.errors import BadRequest, Impossible
from odd_solver.tabletop.names import resolve_name


class HeroSetup(Value, frozen=True):
    """A hero with what she holds. An item is named by its card, and a skill by its card or by its own name.

    If her `talents` give her a basic skill, she names it among her `skills`, and it takes no slot.
    """

    hero: CardId
    damage: Amount = 0
    items: CardIds = ()
    skills: CardIds = ()
    stored: Stored = ()
    talents: CardIds = ()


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
    supply: dict[Color, DiceTotal] = field(default_factory=dict)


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
    supply: Mapping[Color, int]


Heroes = str | Mapping[str, Any] | Sequence[str | Mapping[str, Any]]


def new_game(heroes: Heroes = "warrior", dungeon: str = "dragons-cave", **fields: Unpack[Fields]) -> State:
    """Set up a game for one hero or two, at its start or wherever the fields put it.

    Args:
        heroes: A hero's name, or a list of two. In place of a name, a mapping gives the `hero` with her `damage`,
            `items`, `skills`, `stored` dice and campaign `talents`.
        dungeon: The dungeon's name.
        **fields: The `tier` of difficulty, the `rules`, your own `cards`, and a `supply` of dice other than the
            box's, such as `{"H": 4}`. For a game under way, also its `floor`,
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


def get_starting_level(tier: str) -> int:
    """The level at which a game of this tier starts (R142)."""
    return 2 if tier == "novice" else 1


def count_starting_tokens(table: Table, tier: str = "veteran") -> int:
    """The potion tokens at the start of a game: one for each starting level (R45), and those of Prepared."""
    tokens = 0 if tier == "fearless" else get_starting_level(tier)
    tokens += sum(talent.tokens for seat in table.seats for talent in table.kit(seat).talents)
    return min(tokens, MAX_TOKENS) if table.rules.cap_tokens else tokens


def _lay_out(setup: GameSetup, tier: str) -> State:
    """A state with the heroes and the piles in place, and every name turned into an id."""
    cards = get_catalog(setup.cards)
    party = [HeroSetup(hero) if isinstance(hero, str) else hero for hero in setup.heroes]
    piles = {name: getattr(setup, name) for name in ("potions", "xp", "spent", "doors", "discards")}
    named = [*(name for hero in party for name in hero.items + hero.skills), *(n for p in piles.values() for n in p)]
    picker = CopyPicker(cards, named, may_guess=True)
    talents = [find_named(hero.talents, cards.talents, "talents") for hero in party]
    skills = [picker.take_skills(hero.skills, own, "skills") for hero, own in zip(party, talents, strict=True)]
    potions = [picker.take_ability(name, "potion", "potions") for name in piles.pop("potions")]
    piles = {pile: tuple(picker.take_card(name, pile) for name in names) for pile, names in piles.items()}
    heroes = []
    for hero, own, (learned, basic) in zip(party, talents, skills, strict=True):
        items = add_cards((), *(picker.take_card(name, "items") for name in hero.items))
        hero_id = cards.heroes.find(hero.hero, "heroes").id
        heroes.append(Member(hero_id, hero.damage, items, learned, hero.stored, tuple(each.id for each in own), basic))
    dungeon = cards.dungeons.find(setup.dungeon, "dungeon")
    supply = SUPPLY | setup.supply
    state = State(
        heroes=tuple(heroes),
        dungeon=dungeon.id,
        stage="begin",
        deck=0,
        floor=setup.floor or (1 if setup.boss_damage is None else len(dungeon.floors)),
        level=setup.level or get_starting_level(tier),
        supply=(supply["S"], supply["A"], supply["M"], supply["H"]) if supply != SUPPLY else None,
        closed=setup.closed,
        stairs=setup.stairs,
        rules=setup.rules,
        cards=setup.cards,
        potions=add_cards((), *potions),
        stand_ins=tuple(picker.stand_ins),
    ).but(**{name: pile if name == "doors" else add_cards(pile) for name, pile in piles.items()})
    return state.but(tokens=count_starting_tokens(state, tier) if setup.tokens is None else setup.tokens)
