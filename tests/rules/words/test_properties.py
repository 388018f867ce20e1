"""What holds for every position and for every text."""

import random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from odd_solver import OddSolverError, position
from odd_solver.rules.catalog import get_catalog
from odd_solver.rules.dice import in_order, parse_dice, spell_out
from odd_solver.rules.words.requests import MAX_TEXT
from odd_solver.rules.words.vocabulary import FILLER, KEYWORDS
from odd_solver.rules.words.writing import describe_fields
from odd_solver.tabletop.names import escape_controls
from tests.support.sentences import read

CATALOG = get_catalog()
COLOR_WORDS = {"S": ("yellow", "strength", "str"), "A": ("pink", "agility"), "M": ("blue", "magic"), "H": ("black",)}


def pick(rng, index, most):
    return rng.sample(sorted(index.by_id), rng.randint(1, most))


def drop_some(rng, fields):
    return {name: value for name, value in fields.items() if rng.random() < 0.6}


def deal_roll(rng):
    return spell_out(
        in_order(parse_dice([rng.choice("SAMH") + rng.choice("123456") for _ in range(rng.randint(1, 6))]))
    )


def deal_hero(rng, players, question):
    """Deal a hero's fields, each spelled as the reader spells it."""
    most, skills = rng.randint(3, 9), pick(rng, CATALOG.skills, 4)
    fields = {"health": rng.randint(1, most), "max_health": most, "talents": pick(rng, CATALOG.talents, 3)}
    fields |= {"skills": skills}
    if question == "solve":
        fields |= {"roll": deal_roll(rng), "pool": deal_roll(rng)}
    else:
        fields |= {"dice": " ".join(f"{rng.randint(1, 8)}{color}" for color in "SAM"), "stored": rng.randint(0, 2)}
        fields |= {"items": pick(rng, CATALOG.deck, 3)}
    fields = drop_some(rng, fields)
    if question == "solve" and "skills" in fields and rng.random() < 0.3:
        fields["used"] = skills[:1]
    return {"hero": rng.choice([hero.id for hero in CATALOG.heroes if hero.side(players)])} | fields


def deal_fields(rng, question):
    players, dungeon = rng.randint(1, 2), rng.choice(list(CATALOG.dungeons))
    fields = deal_hero(rng, players, question) | ({"partner": deal_hero(rng, 2, question)} if players == 2 else {})
    fields |= drop_some(rng, {"tokens": rng.randint(0, 6), "potions": pick(rng, CATALOG.potions, 3)})
    fields |= {"dungeon": dungeon.id} | drop_some(rng, {"floor": rng.randint(1, 3)})
    if question == "advise":
        fields |= drop_some(rng, {"level": rng.randint(1, 4), "xp": rng.randint(0, 9)})
    if rng.random() < 0.25:
        boss = CATALOG.bosses[dungeon.boss]
        return fields | {"boss_damage": rng.randrange(boss.health)} | ({"boss": boss.id} if question == "solve" else {})
    card = rng.choice(list(CATALOG.cards))
    fields |= {"card": card.id} | ({"option": rng.randint(0, 1)} if card.options else {})
    fields |= drop_some(rng, {"open_doors": rng.randint(1, 4)})
    fields |= rng.choice([{}, {"deck": rng.randint(0, 30)}, {"deck": 0, "stairs": rng.randint(0, 2)}])
    if question == "advise":
        extra = {"closed": rng.randint(0, 3), "doors": pick(rng, CATALOG.cards, 3), "at": rng.choice(["door", "loot"])}
        fields |= drop_some(rng, extra)
    return fields


@pytest.mark.parametrize("question", ["solve", "advise"])
@settings(max_examples=150)
@given(st.integers())
def test_any_position_put_into_words_reads_back_the_same(question, seed):
    fields = deal_fields(random.Random(seed), question)
    assert read(describe_fields(fields, CATALOG), question) == fields


def say_as_a_player(rng):
    """Deal a position for one hero, and return its fields and a phrase for each, in a random style and order."""
    hero, card = rng.choice([each for each in CATALOG.heroes if each.solo]), rng.choice(list(CATALOG.cards))
    dungeon, skills, roll = rng.choice(list(CATALOG.dungeons)), pick(rng, CATALOG.skills, 3), deal_roll(rng)
    floor, health, tokens, deck, doors = (rng.randint(1, most) for most in (3, 5, 4, 20, 4))
    faces = {color: [die[1] for die in roll.split() if die[0] == color] for color in "SAMH"}
    style, gap = rng.choice(["{color} {faces}", "{faces} {color}", "{color}: {faces}"]), rng.choice([" ", ",", "-"])
    groups = [style.format(color=rng.choice(COLOR_WORDS[c]), faces=gap.join(faces[c])) for c in faces if faces[c]]
    said = [
        ({"hero": hero.id}, [hero.name, f"I'm the {hero.name}", f"playing {hero.id}"]),
        ({"card": card.id}, [card.name, f"vs {card.id}", f"facing a {card.name}"]),
        ({"dungeon": dungeon.id}, [dungeon.name, f"in the {dungeon.id}", CATALOG.bosses[dungeon.boss].name]),
        ({"floor": floor}, [f"floor {floor}", f"on floor {floor}", f"f{floor}"]),
        ({"roll": roll}, [roll, ", ".join(groups), " ".join(groups), f"rolled {' and '.join(groups)}"]),
        ({"health": health}, [f"{health} health", f"{health}hp", f"health {health}", f"I have {health} hp left"]),
        ({"tokens": tokens}, [f"{tokens} potions", f"potions: {tokens}", f"{tokens} potion tokens"]),
        ({"deck": deck}, [f"{deck} cards left", f"deck {deck}", f"{deck} in the deck"]),
        ({"open_doors": doors}, [f"with {doors} doors", f"{doors} open doors", f"{doors} doors open"]),
        ({"skills": skills}, [" and ".join(skills), f"skills {', '.join(skills)}", f"I have {' & '.join(skills)}"]),
    ]
    if card.options:
        option = rng.randint(0, 1)
        said.append(({"option": option}, [card.options[option].name, f"option {card.options[option].name}"]))
    rng.shuffle(said)
    return {name: value for fields, _ in said for name, value in fields.items()}, [rng.choice(ways) for _, ways in said]


@settings(max_examples=150)
@given(st.integers(), st.sampled_from([", ", "; ", ". ", "\n"]), st.sampled_from([str, str.lower, str.upper]))
def test_phrases_read_in_any_order_and_any_case(seed, separator, change_case):
    fields, phrases = say_as_a_player(random.Random(seed))
    assert read(change_case(separator.join(phrases))) == fields


def test_phrases_without_punctuation_are_never_misread_and_seldom_refused():
    rng, refused = random.Random(1), 0
    for _ in range(300):
        fields, phrases = say_as_a_player(rng)
        try:
            assert read(" ".join(phrases)) == fields, phrases
        except OddSolverError as error:
            assert "two ways" in str(error), phrases
            refused += 1
    assert refused < 30


WORDS = [word.replace("_", " ") for words in KEYWORDS.values() for word in words.split()[:3]]
NAMES = [
    "warrior",
    "mage",
    "witch",
    "goblin-1",
    "ogre",
    "dragon",
    "yeti",
    "cave",
    "dodge",
    "mana",
    "cleave",
    "grit",
    "kiting",
    "boulder",
    "run",
    "disarm",
]
PIECES = st.one_of(
    st.sampled_from(WORDS),
    st.sampled_from(NAMES),
    st.sampled_from([*"0123456789,,;:./-+()xsamh'", "2nd", "S5", "pA4", "H6:armor", "yellow", "pinks", "fives", "two"]),
    st.text(max_size=2),
)


@settings(max_examples=400)
@given(st.lists(PIECES, max_size=8), st.sampled_from([" ", ""]), st.sampled_from(["solve", "advise", "odds"]))
def test_any_text_is_read_or_refused(pieces, gap, question):
    try:
        fields = read(gap.join(pieces), question)
    except OddSolverError as error:
        assert str(error) == escape_controls(str(error))
    else:
        assert isinstance(describe_fields(fields, CATALOG), str)


@pytest.mark.parametrize(
    "unit", ["5 ", "S5 ", "5 yellow ", "a ", "she ", "dragon ogre ", "3 hp ", "of ", "door ", "mage, "]
)
def test_the_longest_texts_end_in_our_error(unit):
    with pytest.raises(OddSolverError):
        position(text=(unit * MAX_TEXT)[:MAX_TEXT])


@given(st.integers(), st.sampled_from(KEYWORDS["not"].split()), st.integers(0, 9))
def test_a_negation_is_never_skipped(seed, negation, place):
    fields, phrases = say_as_a_player(random.Random(seed))
    phrases[place] = f"{negation.replace('_', ' ')} {phrases[place]}"
    try:
        assert read(", ".join(phrases)) != fields
    except OddSolverError as error:
        assert error.field == "text"


def test_no_filler_word_hides_a_name_or_a_keyword():
    keywords = {word for words in KEYWORDS.values() for word in words.split()}
    single = [word for word in FILLER if "_" not in word]
    indexes = (CATALOG.cards, CATALOG.bosses, CATALOG.dungeons, CATALOG.heroes, CATALOG.skills, CATALOG.talents)
    assert {word for word in single if word in keywords or any(index.match(word) for index in indexes)} == set()
