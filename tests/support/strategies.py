"""Small random positions over the whole vocabulary.

`random_fields` gives the keyword arguments of `odd_solver.position`, which also serve as a bug report. `positions` and
`weights` are hypothesis strategies.
"""

import msgspec
from hypothesis import note
from hypothesis import strategies as st

from odd_solver import Weights, position
from odd_solver.rules.catalog import get_catalog
from odd_solver.rules.effects import rolls_dice
from odd_solver.rules.legal import list_legal_steps
from odd_solver.rules.referee import play_step
from odd_solver.rules.steps import Rolled
from tests.support.brute_force import landings

_BOX_COLORS = {"S": "strength", "A": "agility", "M": "magic", "H": "any"}
_TRAITS = {
    "discard_rolled": ([1], [1, 3], [2]),
    "time_per_one": (1,),
    "heroic_drop": (1,),
    "trade_size": (3,),
    "time_per_skill": (1, 2),
    "armored": (["strength"], ["any"]),
    "no_heroic_on_skulls": (True,),
    "skulls_take_two": (True,),
    "damage_at_time": ([1], [3], [1, 2]),
    "damage_at_damage": ([1], [2]),
    "time_if_open": (2,),
    "armor_guards_loot": (True,),
    "open_skulls_heal": (True,),
}
_GUARDS = ({"prevent": 1}, {"swap": 1, "boss_prevent": 1}, {"swap": 2}, {"halve": True}, {"prevent": 1, "halve": True})
_RULINGS = ("grey_takes_any", "repeat_potions", "shield_aura_on_boss", "fade_charges_passives", "poison_every_roll")


@st.composite
def positions(draw, *, chance=False, table=False, dice=4, boxes=3, skills=2):
    """Positions with at most so many dice, boxes and skills. With `chance`, most offer an effect that rolls.

    With `table`, the heroes are close to death, and may have talents or be near the stairs.
    """
    rng = draw(st.randoms(use_true_random=True))
    fields = random_fields(rng, chance=chance, dice=dice, boxes=boxes, skills=skills)
    if table:
        add_table(rng, fields)
    note(f"position(**{fields})")
    return position(**fields)


def weights():
    return st.randoms(use_true_random=True).map(random_weights)


def random_weights(rng):
    prices = rng.choice([None, None, (0, 1, 1, 2, 3, 7, 100), (0, 1, 10**9 - 1, 10**9)])
    return Weights(*rng.choices(prices, k=6)) if prices else Weights()


def random_fields(rng, *, chance=False, dice=4, boxes=3, skills=2):
    """The fields of a position, drawn from a `random.Random`."""
    return _Dealer(rng, chance).fields(dice, boxes, skills)


def add_table(rng, fields):
    """Add health, tokens for Healing, talents and the stairs to random fields."""
    fields.pop("life", None)
    fields["tokens"] = fields.get("tokens", 0) + rng.randint(0, 2)
    for hero in filter(lambda each: each is not None, (fields, fields.get("partner"))):
        hero["health"] = rng.randint(1, 2)
        hero["max_health"] = hero["health"] + rng.randint(0, 2)
        hero["talents"] = rng.choice([[], ["first-aid"], ["first-aid", "speed"]])
        if "played" not in fields and rng.random() < 0.3:
            hero["talents"].append(rng.choice(["guile", "planning", "direct-hit", "cunning", "foresight"]))
    if rng.random() < 0.7:
        fields["deck"] = rng.choice([0, 0, 1])
        fields["stairs"] = 0 if fields["deck"] else rng.randint(0, 2)
    if "partner" not in fields and "played" not in fields and rng.random() < 0.2:
        guard = {"name": "ward", "where": ["combat", "peril", "boss"]}
        fields["cards"]["hero"] = [{"name": "warden", "solo": {"stats": {"health": 5}, "guard": guard}}]
        fields["hero"] = "warden"
    for hero in fields["cards"].get("hero", ()):
        if "swap" not in (guard := hero["solo"]["guard"]):
            guard["swap_up_to"] = rng.randint(0, 3)


class _Dealer:
    """Draws the parts of one position. They share a few colours, so that dice, boxes and effects meet."""

    def __init__(self, rng, chance):
        self.rng, self.chance = rng, chance
        self.colors = rng.sample("SAMH", rng.choice([2, 3, 4]))
        self.duo = self.maybe(0.25)
        self.cards = {"skill": [], "potion": []}

    def maybe(self, probability):
        return self.rng.random() < probability

    def die(self):
        return f"{self.rng.choice(self.colors)}{self.rng.randint(1, 6)}"

    def some(self, things):
        return self.rng.sample(list(things), self.rng.randint(1, len(things) - 1))

    def fields(self, dice, boxes, skills):
        rng = self.rng
        fields = {"cards": self.cards, "chance": self.chance, **self.foe(rng.randint(min(2, boxes), boxes))}
        heroes = [fields, fields.setdefault("partner", {})] if self.duo else [fields]
        held = [self.die() for _ in range(rng.randint(max(0, dice - 2), dice))]
        if held and self.maybe(0.05):
            held[0] = rng.choice(["H6:armor", "M6:spell"])
        for each in held:
            rng.choice(heroes).setdefault("roll" if self.maybe(0.3) else "pool", []).append(each)
        for number in range(rng.choice([skills, rng.randint(min(self.chance, skills), skills)])):
            self.add_skill(fields, rng.choice(heroes), f"own-{number}", rolling=self.chance and number == 0)
        for hero in heroes:
            self.add_hero(hero)
        self.add_limits(fields, held)
        if self.maybe(0.2):
            fields["played"] = self.opening(position(**fields))
        return fields

    def foe(self, count):
        rng = self.rng
        boxes = [self.box() for _ in range(count)]
        if count > 1 and self.maybe(0.15):
            boxes[-1] = boxes[0]
        traits = {name: rng.choice(values) for name, values in _TRAITS.items() if self.maybe(0.13)}
        if self.maybe(0.25):
            health = rng.randint(1, 4)
            self.cards["boss"] = [{"name": "foe", "health": health, "boxes": boxes, "traits": traits}]
            return {"boss": "foe", "boss_damage": rng.randrange(health)}
        if self.maybe(0.15):
            self.cards["dungeon"] = [{"name": "cave", "floors": [{"name": "top", "traits": traits}]}]
            return {"boxes": boxes, "kind": "peril", "dungeon": "cave"}
        self.cards["card"] = [{"name": "foe", "boxes": boxes, "traits": traits}]
        return {"card": "foe"}

    def box(self):
        rng, wide = self.rng, self.maybe(0.35)
        return {
            "color": _BOX_COLORS[rng.choice(self.colors if self.maybe(0.8) else "SAM")],
            "value": rng.randint(3, 13) if wide else rng.randint(1, 6),
            "wide": wide,
            "armor": self.maybe(0.2),
            "damage": rng.choice([0, 1, 1, 2]),
            "time": rng.choice([0, 0, 1, 3]),
            "hits": rng.choice([0, 0, 1]),
        }

    def add_skill(self, fields, hero, name, *, rolling):
        potion = self.maybe(0.2)
        if self.maybe(0.4):
            printed = get_catalog().potions if potion else get_catalog().skills
            name = self.rng.choice([each.id for each in printed if self.suits(each, rolling)])
        else:
            self.cards["potion" if potion else "skill"].append(self.skill(name, potion, rolling))
        names = fields.setdefault("potions", []) if potion else hero.setdefault("skills", [])
        names += [] if name in names else [name]
        if potion:
            fields["tokens"] = self.rng.choice([1, 1, 2])

    def suits(self, skill, rolling):
        if rolling:
            return any(map(rolls_dice, skill.variants))
        return any(variant and (self.chance or not rolls_dice(variant)) for variant in skill.variants)

    def skill(self, name, potion, rolling):
        rng = self.rng
        effects = self.effects(rolling)
        if self.maybe(0.2):
            effects = [{"do": "one_of", "options": [effects, self.effects(rolling and self.maybe(0.5))]}]
        costs = [{"strength": 1}, {"agility": 1}, {"strength": 2}, {"magic": rng.randint(1, 7)}]
        cost = {} if potion or self.maybe(0.45) else rng.choice(costs)
        return {"name": name, "cost": cost, "effects": effects, "where": ["combat", "peril"]}

    def effects(self, rolling):
        rng = self.rng
        certain = ["gain", "gain", "raise", "set", "convert", "convert", "prevent"]
        kinds = rng.choices(certain, k=rng.choice([0, 0, 1] if rolling else [1, 1, 1, 2, 2, 3]))
        kinds += rng.choice([["roll"], ["roll"], ["reroll"], ["reroll", "roll"]]) if rolling else []
        return [{"do": kind, "partner": self.duo and self.maybe(0.3), **self.effect(kind)} for kind in kinds]

    def effect(self, kind):
        rng = self.rng
        if kind == "gain":
            restricted = [rng.choice(["H6:armor", "M6:spell"])] if self.maybe(0.12) else []
            return {"dice": " ".join(restricted or [self.die() for _ in range(rng.choice([1, 1, 2]))])}
        if kind == "roll":
            colors = rng.choices(self.colors, k=rng.choice([1, 1, 1, 2]))
            return {"colors": colors, "drop_per_stored": rng.choice([0, 0, 1])}
        if kind == "prevent":
            return {"damage": rng.randint(0, 2), "time": rng.randint(0, 2), "boss_damage": rng.choice([None, 2])}
        if kind == "raise":
            return {"by": rng.choice([1, 1, 2]), **self.pick()}
        if kind == "set":
            return {"value": rng.randint(1, 6), **self.pick()}
        if kind == "convert":
            color, value = rng.choice([None, *self.colors]), rng.choice([None, rng.randint(1, 6)])
            return {"color": color, "value": value, "copies": rng.choice([1, 1, 1, 2]), **self.pick()}
        return self.pick()

    def pick(self):
        rng = self.rng
        pick = {"least": 1} if self.maybe(0.15) else {}
        pick |= {"colors": self.some("SAMH")} if self.maybe(0.35) else {}
        pick |= {"faces": self.some(range(1, 7))} if self.maybe(0.3) else {}
        if self.maybe(0.25):
            return pick | {"every": True}
        return pick | {"count": rng.choice([None, 1, 1, 2]), "same_face": self.maybe(0.2)}

    def add_hero(self, hero):
        if self.maybe(0.2):
            sides = (
                each for each in get_catalog().heroes if each.side(1 + self.duo) and (self.chance or not each.extra)
            )
            hero["hero"] = self.rng.choice([each.id for each in sides])
        elif not self.duo and self.maybe(0.2):
            guard = {"name": "ward", "where": ["combat", "peril", "boss"], **self.rng.choice(_GUARDS)}
            self.cards["hero"] = [{"name": "warden", "solo": {"stats": {"health": 5}, "guard": guard}}]
            hero["hero"] = "warden"

    def add_limits(self, fields, held):
        rng = self.rng
        fields["stored"] = rng.choice([0, 0, 1, 2])
        if self.maybe(0.4):
            counts = {color: sum(each[0] == color for each in held) for color in "SAMH"}
            fields["supply"] = {color: count + rng.choice([0, 0, 1, 2]) for color, count in counts.items()}
            fields["supply"]["H"] += fields["stored"]
        else:
            fields["supply"] = {color: max(8, len(held) + 2) for color in "SAMH"}
        if self.maybe(0.2):
            fields["life"] = rng.randint(1, 3)
        if self.maybe(0.1):
            fields["prevented"] = {"damage": rng.randint(0, 1), "time": rng.randint(0, 2)}
        if self.maybe(0.25):
            fields["rules"] = dict.fromkeys(self.some(_RULINGS), False)

    def opening(self, current):
        """A few random legal steps, which end with no dice in the air."""
        steps = []
        for _ in range(self.rng.randint(1, 2)):
            choices = list(list_legal_steps(current))
            while choices:
                steps.append(self.rng.choice(choices))
                current = play_step(current, steps[-1])
                choices = [self.landing(current.rolling)] if current.rolling else []
        return msgspec.json.decode(msgspec.json.encode(steps))

    def landing(self, throws):
        return Rolled(tuple(self.rng.choice(landings([throw]))[0].dice[0] for throw in throws))
