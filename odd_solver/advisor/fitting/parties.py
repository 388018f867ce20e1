"""Random parties and games to learn from."""

from random import Random

from odd_solver.game import State, new_game
from odd_solver.rules.catalog import get_catalog, get_level_card

_SHARE_OF_PAIRS = 0.12
_EXTRA_HERO_WEIGHT = 0.2


def _draw_dungeon(rng: Random) -> str:
    return rng.choice(list(get_catalog().dungeons.by_id))


def _draw_heroes(rng: Random) -> list[str]:
    """Mostly one hero of the base game; now and then two, or an extra one."""
    players = 2 if rng.random() < _SHARE_OF_PAIRS else 1
    able = [hero for hero in get_catalog().heroes if hero.side(players)]
    while True:
        chosen = rng.choices(able, [_EXTRA_HERO_WEIGHT if hero.extra else 1 for hero in able], k=players)
        if len(set(chosen)) == players:
            return [hero.id for hero in chosen]


def draw_party(rng: Random, level: int, floor: int, tokens: int = 0) -> State:
    """A random party as a floor begins, with random cards in most of its slots."""
    names, deck = _draw_heroes(rng), list(get_catalog().deck)
    limits = get_level_card(level, len(names))
    rng.shuffle(deck)
    party = []
    for name in names:
        items = [deck.pop().id for _ in range(max(0, limits.items - rng.choice((0, 0, 0, 1, 1, 2))))]
        taught = list({card.skill: card for card in deck if card.skill}.values())
        skills = rng.sample(taught, max(0, limits.skills - rng.choice((0, 0, 0, 1, 1, 2))))
        deck = [card for card in deck if card not in skills]
        party.append({"hero": name, "items": items, "skills": [card.id for card in skills]})
    potions = [card.id for card in {card.potion: card for card in deck if card.potion}.values() if rng.random() < 0.3]
    rest = [card.id for card in deck if card.id not in potions]
    spent = rest[: 3 * (level - 1)]
    return new_game(party, _draw_dungeon(rng), level=level, floor=floor, tokens=tokens, potions=potions, spent=spent)


def draw_game(rng: Random) -> State:
    """A game to learn from. Some give the party a head start, so that even the hardest dungeons are often won."""
    kind = rng.random()
    if kind < 0.7:
        return new_game(_draw_heroes(rng), _draw_dungeon(rng), tier="veteran" if kind < 0.55 else "novice")
    floor = rng.choice((2, 3))
    return draw_party(rng, floor + rng.choice((0, 1)), floor, tokens=rng.randint(0, 4))
