"""Short ways to set up and play a game. The Plain Cave adds no box and no rule, so that a test shows one thing."""

from msgspec import structs

from odd_solver.game import actions as do
from odd_solver.game import new_game
from odd_solver.rules.dice import in_order, parse_dice

PLAIN = {"dungeon": [{"name": "Plain Cave", "boss": "Dragon", "floors": [{"name": name} for name in "ABC"]}]}


def start_game(heroes="warrior", dungeon="plain-cave", **fields):
    return new_game(heroes, dungeon, cards=PLAIN, **fields)


def start_turn(heroes="warrior", dungeon="plain-cave", deck=20, **fields):
    return start_game(heroes, dungeon, deck=deck, **fields)


def make_hero(name="warrior", **fields):
    return {"hero": name, **fields}


def play(state, *actions):
    """Text is a roll. Time passes unseen, after each action."""
    for action in (None, *actions):
        if action is not None:
            state = state.apply(do.Rolled(parse_dice(action)) if isinstance(action, str) else action)
        while state.phase == "time":
            state = state.apply(do.Pass())
    return state


def enter_room(card, heroes="warrior", dungeon="plain-cave", option=None, doors=(), **fields):
    state = start_turn(heroes, dungeon, doors=[*doors, card], **fields)
    return play(state, do.Enter(state.doors[-1], option))


def gather_dice(state):
    return play(state, do.Gather()) if state.phase == "prepare" else state


def give_dice(state, dice):
    """The dice phase of an entered room or a boss round, with just these dice."""
    progress = structs.replace(gather_dice(state).position.progress, pool=in_order(parse_dice(dice)), rolling=())
    state = state.with_room(progress=progress).but(stage="dice")
    state.validate()
    return state


def start_loot(card, heroes="warrior", **fields):
    state = start_turn(heroes, doors=[card], **fields)
    state = play(state, do.Enter(state.doors[0], 0 if state.card(state.doors[0]).card.options else None))
    state = state.but(stage="loot", room=type(state.room)(state.doors[0]), heroes=start_turn(heroes, **fields).heroes)
    state.validate()
    return state


def spell_rolling(state):
    return " ".join(map(str, gather_dice(state).here.progress.rolling))


def spell_pool(state):
    return " ".join(state.here.progress.pool)


def list_damage(state):
    return [member.damage for member in state.heroes]


def place(box, dice):
    return do.Place(box, parse_dice(dice))


def trade(give, get):
    return do.Trade(parse_dice(give), parse_dice(get))


def use(name, pay="", give="", get="", roll="", by="hero"):
    return do.Use(name, parse_dice(pay), parse_dice(give), parse_dice(get), roll, by)


def count_losses(state, *steps, guard=True):
    """The damage, and the cards that time takes, if the dice end with these steps."""
    after = play(state, do.Resolve(steps, guard))
    return sum(list_damage(after)) - sum(list_damage(state)), state.deck - after.deck


OWN_CARDS = {
    "skill": [{"name": "Smite", "cost": {"strength": 1}, "effects": [{"do": "gain", "dice": "H5"}]}],
    "card": [
        {
            "name": "Imp",
            "boxes": [{"color": "magic", "value": 2, "damage": 1}],
            "copies": [{"item": {"health": 2}, "skill": "Smite"}],
        }
    ],
    "hero": [{"name": "Monk", "solo": {"stats": {"strength": 5, "agility": 5, "magic": 5, "health": 9}}}],
    "boss": [{"name": "Rat King", "health": 2, "boxes": [{"color": "any", "value": 2, "damage": 1, "hits": 1}]}],
    "dungeon": [{"name": "Cellar", "boss": "Rat King", "floors": [{"name": "Damp"}]}],
}

# Made up for the tests, since the effects of the real basic skills are not known.
BASIC_SKILLS = {
    "skill": [
        {"name": "Jab", "basic": True, "effects": [{"do": "gain", "dice": "S2"}]},
        {"name": "Spark", "basic": True, "effects": [{"do": "gain", "dice": "M2"}]},
    ]
}
