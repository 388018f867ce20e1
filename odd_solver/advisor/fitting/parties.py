"""Random parties and games to learn from."""

from random import Random
from typing import Any

from odd_solver.advisor.fitting.variations import KINDS_OF_CONTENT, draw_variation
from odd_solver.game import State, new_game
from odd_solver.game.party import add_cards
from odd_solver.rules.card_file import Cards
from odd_solver.rules.catalog import Catalog, get_catalog, get_level_card
from odd_solver.rules.talents import BASIC_GROUP

_SHARE_VARIED = 0.4
_SHARE_OF_PAIRS = 0.25
_SHARE_WITH_TALENTS = 0.18
_EXTRA_HERO_WEIGHT = 0.35
_TIER_WEIGHTS = {"veteran": 7, "novice": 1, "standard": 1, "fearless": 1}


def draw_cards(rng: Random) -> Cards | None:
    """None for the cards of the box, or a variation of some kinds of them."""
    if rng.random() > _SHARE_VARIED:
        return None
    return draw_variation(rng, tuple(rng.sample(KINDS_OF_CONTENT, rng.randint(1, len(KINDS_OF_CONTENT)))))


def draw_game(rng: Random, cards: Cards | None) -> State:
    """The start of a game, for one hero or two, at any tier, and now and then with talents."""
    catalog, players = get_catalog(cards), 2 if rng.random() < _SHARE_OF_PAIRS else 1
    able, heroes = [hero for hero in catalog.heroes if hero.side(players)], []
    has_talents = rng.random() < _SHARE_WITH_TALENTS
    for _ in range(players):
        (hero,) = rng.choices(able, [_EXTRA_HERO_WEIGHT if hero.extra else 1 for hero in able])
        able.remove(hero)
        heroes.append({"hero": hero.id, "talents": _draw_talents(rng, catalog) if has_talents else []})
    (tier,) = rng.choices(list(_TIER_WEIGHTS), list(_TIER_WEIGHTS.values()))
    return new_game(heroes, rng.choice(list(catalog.dungeons.by_id)), tier=tier, cards=cards)


def _draw_talents(rng: Random, catalog: Catalog) -> list[str]:
    """Some of the basic talents and of one other group, as a campaign allows."""
    groups, share = (BASIC_GROUP, rng.choice(list(catalog.talents)).group), rng.uniform(0.15, 0.8)
    return [talent.id for talent in catalog.talents if talent.group in groups and rng.random() < share]


def equip_party(rng: Random, start: State, level: int) -> State:
    """The party at a level, with random cards of the deck in most of its slots and some potion types."""
    deck, limits = list(start.catalog.deck), get_level_card(level, len(start.heroes))
    rng.shuffle(deck)
    # A real party collects the colours that it needs, so this one leans to some colours as well.
    liking = [rng.random() for _ in range(3)]
    state = start.but(level=level)
    for seat in state.seats:
        items, skills = (max(0, most - rng.choice((0, 0, 0, 0, 1, 1, 2, 3))) for most in (limits.items, limits.skills))
        taught = list({card.skill: card for card in deck if card.skill}.values())[:skills]
        deck = [card for card in deck if card not in taught]
        deck.sort(key=lambda card: rng.random() + sum(map(float.__mul__, liking, card.item.dice)) / 2)
        held: dict[str, Any] = {"items": [deck.pop() for _ in range(items)], "skills": taught}
        state = state.with_hero(seat, **{k: add_cards((), *(card.id for card in v)) for k, v in held.items()})
        rng.shuffle(deck)
    share = rng.choice((0, 0.3, 0.7))
    potions = [card.id for card in {card.potion: card for card in deck if card.potion}.values() if rng.random() < share]
    return state.but(
        potions=add_cards((), *potions), deck=state.deck - len(state.catalog.deck) + len(deck) - len(potions)
    )
