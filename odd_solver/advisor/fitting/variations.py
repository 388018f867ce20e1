"""Random variations of the cards of the box, so that the networks learn what a card does and not which card it is."""

from random import Random
from typing import Any, TypeVar

from msgspec import UNSET, Struct, structs

from odd_solver.rules.boxes import BOX_COLORS, PrintedBox
from odd_solver.rules.card_file import Cards, load_built_in
from odd_solver.rules.cards import Boss, Card, Copy, Dungeon, Feat, Floor, Gamble, Guard, Hero, Side, Stats, Storage
from odd_solver.rules.dice import COLORS, FACES
from odd_solver.rules.effects import Convert, Cost, Effect, Gain, OneOf, Prevent, Raise, Reroll, Roll, Set, Skill
from odd_solver.rules.traits import Traits

V = TypeVar("V", bound=Struct)
Recoloring = dict[str, str]

KINDS_OF_CONTENT = ("hero", "skill", "potion", "card", "dungeon", "boss")

_EXTREME_BOSSES = 0.14


def draw_variation(rng: Random, kinds: tuple[str, ...] = KINDS_OF_CONTENT) -> Cards:
    """A card file that changes some entries of each of these kinds. The entries keep their names."""
    box, share = load_built_in(), rng.choice((0.15, 0.4, 0.8))
    vary: dict[str, Any] = {
        "hero": lambda: [_vary_hero(rng, hero) for hero in box.hero],
        "skill": lambda: [_vary_skill(rng, skill) for skill in box.skill if rng.random() < share],
        "potion": lambda: [_draw_potion(rng, each.name) for each in box.potion if each.effects and rng.random() < 0.6],
        "card": lambda: _vary_deck(rng, [card for card in box.card if rng.random() < share]),
        "dungeon": lambda: [_vary_dungeon(rng, dungeon) for dungeon in box.dungeon],
        "boss": lambda: [_vary_boss(rng, boss) for boss in box.boss],
    }
    removed = rng.sample(box.card, rng.randint(1, 4)) if "card" in kinds and rng.random() < 0.25 else ()
    entries: dict[str, Any] = {kind: tuple(vary[kind]()) for kind in kinds}
    return Cards(**entries, remove=tuple(card.name for card in removed) or UNSET)


def _nudge(rng: Random, value: V, **least: int) -> V:
    """A copy in which each named field may be a little higher or lower, but not below the given least."""
    steps = (-2, -1, -1, -1, 0, 0, 0, 0, 0, 1, 1, 1, 2)
    return structs.replace(value, **{k: max(low, getattr(value, k) + rng.choice(steps)) for k, low in least.items()})


def _shuffle_colors(rng: Random, stats: Stats) -> Stats:
    strength, agility, magic = rng.sample(stats.dice, 3)
    return Stats(strength, agility, magic, stats.health)


def _vary_hero(rng: Random, hero: Hero) -> Hero:
    solo, duo = (side and _vary_side(rng, side, players) for players, side in enumerate((hero.solo, hero.duo), 1))
    return structs.replace(hero, solo=solo, duo=duo)


def _vary_side(rng: Random, side: Side, players: int) -> Side:
    others = [other for hero in load_built_in().hero if (other := hero.side(players))]
    stats = _shuffle_colors(rng, side.stats) if rng.random() < 0.4 else side.stats
    side = structs.replace(side, stats=_nudge(rng, stats, strength=0, agility=0, magic=0, health=1))
    if rng.random() < 0.08:
        side = structs.replace(side, stats=structs.replace(side.stats, health=rng.randint(1, 12 // players)))
    if rng.random() < 0.4:
        side = structs.replace(side, feat=rng.choice((None, rng.choice(others).feat, _draw_feat(rng))))
    if rng.random() < 0.4:
        side = structs.replace(side, guard=rng.choice(others).guard, knack=rng.choice(others).knack)
    if players == 1 and rng.random() < 0.12:
        amounts: Any = rng.choice(({"prevent": rng.randint(1, 2)}, {"swap_up_to": rng.randint(1, 6)}, {"swap": 2}))
        side = structs.replace(side, guard=Guard("Guard", _draw_places(rng), **amounts))
    if rng.random() < 0.25:
        name = f"Printed skill {rng.getrandbits(32)}"
        side = structs.replace(side, skill=rng.choice((None, _draw_skill(rng, name))))
    return side


def _draw_feat(rng: Random) -> Feat:
    if rng.random() < 0.5:
        dice = rng.randint(1, 3)
        gamble = Gamble(dice, rng.randint(0, 2 * dice), rng.randrange(dice), rng.randint(0, 1), rng.randint(0, 3))
        return Feat("Feat", gambles=(gamble,))
    events = rng.sample(("on_damage", "on_explore", "on_flee", "on_door", "on_floor", "on_level"), rng.randint(1, 2))
    amounts: dict[str, Any] = {event: rng.choice((1, 1, 2)) for event in events}
    return Feat("Feat", storage=Storage(rng.randint(1, 4), door_xp=rng.randint(2, 4), **amounts))


def _draw_places(rng: Random) -> Any:
    return rng.choice((("combat",), ("combat",), ("combat", "peril"), ("combat", "peril", "boss"), ("peril", "boss")))


def _vary_skill(rng: Random, skill: Skill) -> Skill:
    if rng.random() < 0.35:
        return structs.replace(skill, cost=_draw_cost(rng), where=_draw_places(rng))
    return _draw_skill(rng, skill.name)


def _draw_cost(rng: Random) -> Cost:
    dice = rng.choice((1, 1, 1, 2, 2, 3))
    return rng.choice((Cost(), Cost(strength=dice), Cost(agility=dice), Cost(magic=rng.randint(1, 4 * dice))))


def _draw_skill(rng: Random, name: str) -> Skill:
    cost = _draw_cost(rng)
    # Most skills give about as much as they cost, and a few give far more.
    size = rng.randint(3, 5) if rng.random() < 0.07 else rng.randint(1, 1 + min(2, max(cost.amount // 2, cost.agility)))
    effects: list[Effect | OneOf] = [_draw_effect(rng, size)]
    if (roll := rng.random()) < 0.1:
        effects = [OneOf(((_draw_effect(rng, size),), (_draw_effect(rng, size),)))]
    elif roll < 0.3:
        effects.insert(0, _draw_effect(rng, rng.randint(1, size), may_roll=False))
    return Skill(name, tuple(effects), cost, _draw_places(rng))


def _draw_potion(rng: Random, name: str) -> Skill:
    return Skill(name, (_draw_effect(rng, rng.randint(2, 4)),), where=("combat", "peril"))


def _draw_effect(rng: Random, size: int, *, may_roll: bool = True) -> Effect:
    colors = tuple(rng.choices(COLORS, k=size))
    picks: dict[str, Any] = {"count": rng.choice((size, size + 1, 2 * size))}
    picks["colors"] = rng.choice((COLORS, COLORS, colors[:1]))
    picks["faces"] = rng.choice((FACES, FACES, FACES, (1,), (1, 2), (rng.choice(FACES),)))
    gain = Gain(" ".join(f"{color}{rng.choice((1, 2, 3, 4, 4, 5, 5, 6, 6, 6))}" for color in colors))
    effects: list[Effect] = [
        *(gain, gain, gain),
        Prevent(rng.randint(0, size + 1), rng.choice((0, 0, size, size + 1))),
        Raise(by=rng.choice((1, 1, 2, 3)), **picks),
        Set(value=rng.randint(4, 6), **picks),
        Convert(rng.choice(COLORS), rng.choice((None, None, 5, 6)), **picks),
    ]
    return rng.choice([*effects, Roll(colors), Roll(colors), Reroll(**picks)] if may_roll else effects)


def _draw_recoloring(rng: Random) -> Recoloring:
    *colors, grey = BOX_COLORS
    return dict(zip(colors, rng.sample(colors, 3) if rng.random() < 0.5 else colors, strict=True)) | {grey: grey}


def _vary_box(rng: Random, box: PrintedBox, colors: Recoloring, scale: float) -> PrintedBox:
    value = max(1, round(box.value * scale * rng.uniform(0.85, 1.15)))
    # A single box above 6 could never be covered, so only the extreme scales lead to one.
    box = structs.replace(box, color=colors[box.color], value=value if box.wide or scale >= 2 else min(value, 6))
    return _nudge(rng, box, damage=0) if rng.random() < 0.25 and not box.armor else box


def _vary_boxes(rng: Random, boxes: tuple[PrintedBox, ...], scale: float) -> tuple[PrintedBox, ...]:
    colors, kept = _draw_recoloring(rng), list(boxes)
    if (roll := rng.random()) < 0.15 and len(kept) > 1:
        kept.pop(rng.randrange(len(kept)))
    elif roll > 0.85 and 0 < len(kept) < 8:
        kept.append(rng.choice(kept))
    return tuple(_vary_box(rng, box, colors, scale) for box in kept)


def _vary_deck(rng: Random, cards: list[Card]) -> list[Card]:
    scale = rng.uniform(0.75, 1.3)
    return [_vary_card(rng, card, scale) for card in cards]


def _vary_card(rng: Random, card: Card, scale: float) -> Card:
    colors = _draw_recoloring(rng)
    options = tuple(structs.replace(way, box=_vary_box(rng, way.box, colors, scale)) for way in card.options)
    traits = rng.choice(load_built_in().card).traits if card.boxes and rng.random() < 0.3 else card.traits
    copies = tuple(_vary_copy(rng, copy) for copy in card.copies)
    card = structs.replace(card, boxes=_vary_boxes(rng, card.boxes, scale), options=options, traits=traits)
    return structs.replace(_nudge(rng, card, xp=1) if rng.random() < 0.3 else card, copies=copies)


def _vary_copy(rng: Random, copy: Copy) -> Copy:
    item = _shuffle_colors(rng, copy.item)
    return structs.replace(copy, item=_nudge(rng, item, magic=0, health=0) if rng.random() < 0.1 else item)


def _vary_dungeon(rng: Random, dungeon: Dungeon) -> Dungeon:
    box, scale = load_built_in(), rng.uniform(0.7, 1.3)
    floors = [rng.choice((dungeon, rng.choice(box.dungeon))).floors[number] for number in range(len(dungeon.floors))]
    floors = [_vary_floor(rng, floor, scale) for floor in floors[: rng.choice((1, 2, *[3] * 14))]]
    return structs.replace(dungeon, floors=tuple(floors), boss=rng.choice((dungeon.boss, rng.choice(box.boss).name)))


def _vary_floor(rng: Random, floor: Floor, scale: float) -> Floor:
    others = [other.traits for dungeon in load_built_in().dungeon for other in dungeon.floors]
    traits = rng.choice(others) if rng.random() < 0.25 else floor.traits
    return Floor(floor.name, _vary_boxes(rng, floor.peril, scale), _vary_boxes(rng, floor.combat, scale), traits)


def _vary_boss(rng: Random, boss: Boss) -> Boss:
    is_extreme = rng.random() < _EXTREME_BOSSES
    scale = rng.choice((0.4, 1, 1.5, 2, 3)) if is_extreme else rng.uniform(0.7, 1.3)
    health = rng.randint(1, 30) if is_extreme else max(1, round(boss.health * 2 ** rng.uniform(-0.9, 0.9)))
    traits = rng.choice((Traits(), rng.choice(load_built_in().boss).traits)) if rng.random() < 0.25 else boss.traits
    return Boss(boss.name, health, _vary_boxes(rng, boss.boxes, scale), traits)
