"""The card or the boss that the party faces, as a frontend draws it."""

from odd_solver.game import State, encounter
from odd_solver.game.table import Room
from odd_solver.game.validation import IN_ENCOUNTER
from odd_solver.rules.cards import DeckCard
from odd_solver.rules.dice import COLORS, Color
from odd_solver.rules.display.abilities import list_trait_sentences
from odd_solver.rules.effects import EncounterKind
from odd_solver.rules.position import Position
from odd_solver.rules.traits import Traits
from odd_solver.service.page.choices import list_loot_names
from odd_solver.service.plans import BoxReply, list_box_replies
from odd_solver.tabletop.operation import Reply


class PageCopy(Reply, frozen=True):
    """One copy of a card: its `id`, the id of the `card` that both copies share, and the `loot` that it alone shows."""

    id: str
    card: str
    name: str
    kind: EncounterKind
    xp: int
    loot: list[str]


class PageRoom(Reply, frozen=True):
    """An encounter. `copy` is null for a boss, and `other` is the copy that the card could be instead.

    Only dice of these `colors` are rolled. Until a peril's `option` is chosen, `boxes` holds the box of each option.
    `open_doors` is null unless a box depends on it.
    """

    name: str
    copy: PageCopy | None
    other: PageCopy | None
    option: int | None
    ability: str | None
    rules: str
    boxes: list[BoxReply]
    colors: list[Color]
    open_doors: int | None


def describe_copy(copy: DeckCard) -> PageCopy:
    return PageCopy(copy.id, copy.card.id, copy.card.name, copy.card.kind, copy.card.xp, list_loot_names(copy))


def describe_room(state: State, door: str | None) -> PageRoom | None:
    """The room that the party is in, or else the open `door` that it has turned to."""
    name = state.here.card or door
    if name is None:
        return _describe_ways(state.boss.name, None, [state]) if state.at_boss and state.room else None
    copy = state.card(name)
    options = [state.here.option] if state.stage in IN_ENCOUNTER else range(len(copy.card.options)) or [None]
    return _describe_ways(copy.card.name, copy, [state.but(room=Room(name, option)) for option in options])


def _describe_rules(traits: Traits, copy: DeckCard | None) -> str:
    """The rules that hold in a room. They follow the name of the card's ability, so the floors' are set apart."""
    sentences = list(list_trait_sentences(traits, between_encounters=False))
    own = list(list_trait_sentences(copy.card.traits)) if copy and copy.card.ability else sentences
    if others := [each for each in sentences if each not in own]:
        sentences = [*(each for each in sentences if each in own), "With the dungeon's rules:", *others]
    return " ".join(sentences)


def _describe_ways(name: str, copy: DeckCard | None, ways: list[State]) -> PageRoom:
    state, is_chosen = ways[0], len(ways) == 1
    scenes = [encounter.build_scene(way) for way in ways]
    boxes = [list_box_replies(Position.start(scene)) for scene in scenes]
    others = [each for each in map(state.card, state.unseen) if copy and each.card == copy.card]
    return PageRoom(
        name=name,
        copy=describe_copy(copy) if copy else None,
        other=describe_copy(others[0]) if others else None,
        option=state.here.option if is_chosen else None,
        ability=copy.card.ability if copy else None,
        rules=_describe_rules(scenes[0].encounter.traits, copy),
        boxes=boxes[0] if is_chosen else [own[0] for own in boxes],
        colors=[color for color in COLORS if any(color in scene.encounter.colors for scene in scenes)],
        open_doors=state.open_door_count if copy and any(box.per_open_door for box in copy.card.boxes) else None,
    )
