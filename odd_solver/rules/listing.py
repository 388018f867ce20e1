"""The cards that names refer to, as data and in words."""

from collections.abc import Callable, Mapping
from typing import Annotated, Any, Generic, Literal, TypeVar

from msgspec import Meta

from odd_solver.rules.card_file import Cards
from odd_solver.rules.cards import Boss, Card, Dungeon, Hero
from odd_solver.rules.catalog import get_catalog
from odd_solver.rules.display import cards as descriptions
from odd_solver.rules.effects import Named, Skill
from odd_solver.rules.talents import Talent
from odd_solver.tabletop.decoding import Value, convert
from odd_solver.tabletop.errors import UnknownName
from odd_solver.tabletop.index import Index
from odd_solver.tabletop.names import quote, suggest_names
from odd_solver.tabletop.operation import Reply

N = TypeVar("N", bound=Named)

Kind = Literal["cards", "dungeons", "bosses", "heroes", "skills", "potions", "talents"]

KINDS: dict[Kind, Callable[[Any], descriptions.Description]] = {
    "cards": descriptions.describe_card,
    "dungeons": descriptions.describe_dungeon,
    "bosses": descriptions.describe_boss,
    "heroes": descriptions.describe_hero,
    "skills": descriptions.describe_skill,
    "potions": descriptions.describe_potion,
    "talents": descriptions.describe_talent,
}


class CardsRequest(Value, frozen=True):
    """Everything, or only one `kind`, or only what has this `name`. `cards` adds the caller's own."""

    kind: Kind | None = None
    name: Annotated[str, Meta(max_length=200)] | None = None
    cards: Cards | None = None


class Entry(Reply, Generic[N], frozen=True):
    """Something that a request can name. `data` is as in a card file, without the fields that have their default."""

    id: str
    name: str
    summary: str
    text: list[str]
    data: N


class CardsReply(Reply, frozen=True):
    """The entries found, by kind."""

    cards: list[Entry[Card]]
    dungeons: list[Entry[Dungeon]]
    bosses: list[Entry[Boss]]
    heroes: list[Entry[Hero]]
    skills: list[Entry[Skill]]
    potions: list[Entry[Skill]]
    talents: list[Entry[Talent]]


def list_cards(name: str | None = None, *, cards: Cards | Mapping[str, Any] | None = None) -> CardsReply:
    """List the built-in encounter cards, dungeons, bosses, heroes, skills, potions and talents.

    Args:
        name: List only what this name fits. It may be short.
        cards: Your own cards, from `load_cards`, to list with the built-in ones.

    Returns:
        An object with the lists `cards`, `dungeons`, `bosses`, `heroes`, `skills`, `potions` and `talents`. Each entry
        has the `id` by which a position names it, its printed `name`, a one-line `summary`, further lines in `text`,
        and its `data` with the fields of a card file.

    Examples:
        >>> [boss.id for boss in list_cards().bosses]
        ['dragon', 'yeti', 'hydra', 'lich', 'minotaur']
        >>> list_cards("blow").skills[0].summary
        'In combat, for 1 S die: gain S6.'
    """
    return find_entries(convert({"name": name, "cards": cards}, CardsRequest))


def find_entries(request: CardsRequest) -> CardsReply:
    """The entries that a request asks for. A whole name hides the things that it fits only as a short name."""
    known, name = get_catalog(request.cards), request.name
    indexes: dict[Kind, Index[Any]] = {kind: getattr(known, kind) for kind in KINDS if request.kind in (None, kind)}
    if name is None:
        found = {kind: list(index) for kind, index in indexes.items()}
    else:
        found = {kind: [index[name]] for kind, index in indexes.items() if name in index}
        found = found or {kind: list(index.match(name).values()) for kind, index in indexes.items()}
        if not any(found.values()):
            ids = [each for index in indexes.values() for each in index.by_id]
            raise UnknownName(f"nothing is called {quote(name)}", field="name", suggestions=suggest_names(name, ids))
    return CardsReply(**{kind: [_make_entry(kind, each) for each in found.get(kind, ())] for kind in KINDS})


def _make_entry(kind: Kind, named: Any) -> Entry[Any]:
    summary, lines = KINDS[kind](named)
    return Entry(named.id, named.name, summary, lines, named)
