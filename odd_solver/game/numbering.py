"""States and actions as numbers of a fixed size, for learning agents. `docs/guide/gymnasium.md` lists both."""

from collections import Counter
from collections.abc import Sequence
from itertools import accumulate
from typing import get_args

from msgspec import structs

from odd_solver.game import actions as do
from odd_solver.game.actions import Action
from odd_solver.game.phases import Phase
from odd_solver.game.state import State
from odd_solver.placement.kernel.calls import BOX_CAPACITY
from odd_solver.rules.boxes import BOX_COLORS, BoxColor, PrintedBox
from odd_solver.rules.cards import FLOORS
from odd_solver.rules.dice import COLORS, DICE, Dice
from odd_solver.rules.traits import Traits
from odd_solver.rules.uses import remove_dice

SOLVE = 0
"""The number that lets the solver play the dice."""

_MAX_DOORS = 4
_MAX_HELD = 8
_SEATS = 2
_BOX_FIGURES = 8
_MAX_FLOOR_BOXES = 4
_LOOT = get_args(do.LootKind)
# How many numbers each kind of action has, in order after SOLVE.
_SIZES: dict[type, int] = {
    do.Explore: 1,
    do.Open: 1,
    do.Enter: 2 * _MAX_DOORS,
    do.Sneak: _MAX_DOORS,
    do.Flee: 2,
    do.Descend: 1,
    do.Stay: 1,
    do.Drain: _MAX_HELD,
    do.Feat: 32,
    do.Keep: 6,
    do.Gather: 3,
    do.Store: 64,
    do.Assign: 2,
    do.Heal: 2,
    do.Loot: len(_LOOT) * 2 * _MAX_HELD,
    do.Advance: 32,
    do.Resolve: 2,
    do.Select: len(DICE) + 1,
    do.Trade: 2,
    do.Discard: 1,
    do.Use: 128,
    do.Place: BOX_CAPACITY * len(DICE),
}
FIRST = dict(zip(_SIZES, accumulate(_SIZES.values(), initial=SOLVE + 1), strict=False))
ACTIONS = 1 + sum(_SIZES.values())


def number_actions(state: State) -> dict[int, Action]:
    """The legal actions by number. If a player's own cards give a kind more actions than numbers, some are left out."""
    found, listed = {}, Counter[type]()
    for action in state.legal_actions():
        kind = type(action)
        offset = _find_offset(state, action)
        offset = listed[kind] if offset is None else offset
        listed[kind] += 1
        if offset < _SIZES[kind]:
            found[FIRST[kind] + offset] = action
    return found


def _find_offset(state: State, action: Action) -> int | None:
    """An action's fixed offset within its kind, or None if that kind is numbered in the order of `legal_actions`."""
    match action:
        case do.Enter(card, option):
            return 2 * state.doors.index(card) + (option or 0)
        case do.Sneak(card):
            return state.doors.index(card)
        case do.Heal(seat) | do.Assign(seat):
            return seat
        case do.Loot(kind, seat, old):
            held = state.heroes[seat].items if kind == "item" else state.heroes[seat].skills
            return (2 * _LOOT.index(kind) + seat) * _MAX_HELD + (held.index(old) + 1 if old else 0)
        case do.Select(dice):
            return remove_dice(dice, state.here.selected)[0].rank if dice else len(DICE)
        case do.Place(box, dice):
            return box * len(DICE) + dice[0].rank
    return None


def observe(state: State) -> dict[str, list[int]]:
    """What the players see, as lists whose lengths stay the same throughout a game."""
    room, progress = state.here, state.here.progress
    counts = [get_args(Phase).index(state.phase), state.floor, state.level, state.tokens_left, state.xp_total]
    counts += [state.deck, state.closed, state.stairs, state.at_boss, state.boss_damage or 0, state.blows]
    counts += [progress.prevented_damage, progress.prevented_time, progress.spent_time]
    return {
        "table": counts,
        "heroes": [figure for seat in state.seats for figure in _observe_hero(state, seat)],
        "cards": _observe_cards(state),
        "pool": _count_dice(progress.pool + room.thrown),
        "selected": _count_dice(room.selected),
        "boxes": _observe_boxes(state),
    }


def observe_with_setup(state: State) -> dict[str, list[int]]:
    """As `observe`, with the party, the dungeon and the boss. The lengths depend on the catalog of cards alone."""
    figures = observe(state)
    party = [figure for seat in state.seats for figure in _observe_identity(state, seat)]
    for name, listed in (("heroes", figures["heroes"]), ("party", party)):
        figures[name] = _pad(listed, len(listed) // len(state.heroes) * _SEATS)
    boss = [state.boss.health, *_observe_traits(state.boss.traits), *_observe_printed(state.boss.boxes, BOX_CAPACITY)]
    return figures | {"dungeon": _observe_dungeon(state), "boss": boss}


def _pad(figures: list[int], length: int) -> list[int]:
    return figures + [0] * (length - len(figures))


def _observe_identity(state: State, seat: int) -> list[int]:
    """Which hero has a seat, and which talents and skills she has."""
    catalog, member = state.catalog, state.heroes[seat]
    skills = {skill.id for skill in state.kit(seat).skills}
    return [
        *(name == member.hero for name in catalog.heroes.by_id),
        *(name in member.talents for name in catalog.talents.by_id),
        *(name in skills for name in catalog.skills.by_id),
    ]


def _observe_dungeon(state: State) -> list[int]:
    dungeon = state.dungeon_card
    floors = []
    for floor in dungeon.floors:
        floors += _observe_traits(floor.traits)
        floors += _observe_printed(floor.combat, _MAX_FLOOR_BOXES) + _observe_printed(floor.peril, _MAX_FLOOR_BOXES)
    which = (name == dungeon.id for name in state.catalog.dungeons.by_id)
    return [*which, len(dungeon.floors), *_pad(floors, len(floors) // len(dungeon.floors) * FLOORS)]


def _observe_traits(traits: Traits) -> list[int]:
    """One figure for each trait. That of a list is its length."""
    return [len(value) if isinstance(value, tuple) else value for value in structs.astuple(traits)]


def _observe_printed(boxes: Sequence[PrintedBox], most: int) -> list[int]:
    figures = []
    for box in boxes[:most]:
        figures += [_number_color(box.color), box.value, box.wide, box.armor]
        figures += [box.damage, box.time, box.hits, box.per_boss_damage + box.per_open_door]
    return _pad(figures, _BOX_FIGURES * most)


def _number_color(color: BoxColor) -> int:
    """From 1, since 0 stands for no box."""
    return BOX_COLORS.index(color) + 1


def _count_dice(dice: Dice) -> list[int]:
    return [dice.count(kind) for kind in DICE]


def _observe_hero(state: State, seat: int) -> list[int]:
    member, side, stats = state.heroes[seat], state.kit(seat).side, state.kit(seat).stats
    skill_used = side.skill is not None and "partner:" * seat + side.skill.id in state.here.progress.used
    figures = [stats.health, member.damage, stats.strength, stats.agility, stats.magic]
    return [*figures, *map(member.stored.count, COLORS), seat in state.here.feats, skill_used]


def _observe_cards(state: State) -> list[int]:
    """For each card, the number of the pile in which it lies, or 0 if it is unseen."""
    piles = [state.discards, state.spent, state.xp, state.potions, *(state.doors[n : n + 1] for n in range(_MAX_DOORS))]
    piles.append((state.here.card,) if state.here.card else ())
    for seat, member in enumerate(state.heroes):
        keys = {card: "partner:" * seat + skill.id for card in member.skills if (skill := state.card(card).skill)}
        piles += [member.items, member.skills, tuple(card for card in keys if keys[card] in state.here.progress.used)]
    places = {card: number for number, pile in enumerate(piles, 1) for card in pile}
    return [places.get(card, 0) for card in state.catalog.deck.by_id]


def _observe_boxes(state: State) -> list[int]:
    position, figures = state.position, []
    for index, box in enumerate(position.boxes[:BOX_CAPACITY] if position else ()):
        assert position is not None
        figures += [_number_color(box.color), position.shortfall(index), box.wide, box.armor]
        figures += [box.damage, box.time, box.hits, index in position.fed]
    return _pad(figures, _BOX_FIGURES * BOX_CAPACITY)
