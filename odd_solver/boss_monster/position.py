"""A position as someone at the table would write it down: by card names, and without the rivals' hands."""

import tomllib
from collections import Counter
from collections.abc import Iterable
from typing import Annotated, Any, Literal

from msgspec import Meta
from msgspec.structs import replace

from odd_solver.boss_monster.rules import cards
from odd_solver.boss_monster.rules.actions import MAX_PLAYERS, MAX_STACKS, MIN_PLAYERS, Amount, Card, Cards
from odd_solver.boss_monster.rules.cards import BOSSES, HEROES, ROOMS, SPELLS, UNKNOWN
from odd_solver.boss_monster.rules.phases import by_xp
from odd_solver.boss_monster.rules.table import Player, Stack, Visit
from odd_solver.boss_monster.rules.validation import cards_in_game
from odd_solver.boss_monster.state import GAME, State, variants_named
from odd_solver.tabletop.decoding import Value, convert, parse_json
from odd_solver.tabletop.errors import BadFile, BadRequest, Impossible, OddSolverError
from odd_solver.tabletop.files import StrPath, read_text
from odd_solver.tabletop.names import normalize_name, quote, resolve_name
from odd_solver.tabletop.saves import from_data

FACE_DOWN = "?"
_MAX_FILE_BYTES = 2**22

_Count = Annotated[int, Meta(ge=0, le=75)]


class StackNote(Value, frozen=True):
    """A stack with more to say than its `rooms`: what this turn has done to it, or the `hero` who stands in it."""

    rooms: Card | Cards
    deactivated: bool = False
    bonus: Amount = 0
    used: bool = False
    hero: Card | None = None
    damage: Amount = 0
    extra_health: Amount = 0
    pushed_back: bool = False


class PlayerNote(Value, frozen=True):
    """One player. The `dungeon` runs from the entrance; a stack lists its top room first, and `?` if face down."""

    boss: Card
    dungeon: Annotated[tuple[Card | Cards | StackNote, ...], Meta(max_length=20)] = ()
    hand: Cards = ()
    unknown_rooms: _Count = 0
    unknown_spells: _Count = 0
    queue: Cards = ()
    souls: Cards = ()
    wounds: Cards = ()
    levelled: bool | None = None
    damage_bonus: Amount = 0
    barred: bool = False
    out: bool = False


class Position(Value, frozen=True):
    """What one player sees. That player comes first in `players`, and is to move."""

    players: Annotated[tuple[PlayerNote, ...], Meta(min_length=MIN_PLAYERS, max_length=MAX_PLAYERS)]
    version: Literal[1] = 1
    phase: Literal["build", "adventure"] = "build"
    active: Card | None = None
    town: Cards = ()
    discards: Cards = ()
    removed: Cards = ()
    variants: Annotated[tuple[Card, ...], Meta(max_length=10)] = ()


def read_position(data: Any) -> State:
    """The state of a position given as plain data. Every card that it does not mention is unseen."""
    position: Position = data if isinstance(data, Position) else convert(data, Position)
    state = _Reader(position).state()
    state.validate()
    return state


def load_position(path: StrPath) -> State:
    """The state in a file: a position in TOML or JSON, or a saved game."""
    text = read_text(path, _MAX_FILE_BYTES)
    try:
        data = parse_json(text) if text.lstrip().startswith("{") else tomllib.loads(text)
        return from_data(GAME, data).state if "format" in data else read_position(data)
    except OddSolverError as error:
        raise type(error)(f"{path}: {error}") from None
    except (ValueError, RecursionError) as error:
        raise BadFile(f"{path} is neither a JSON object nor valid TOML: {error}") from None


def _noted(stack: str | tuple[str, ...] | StackNote) -> StackNote:
    return stack if isinstance(stack, StackNote) else StackNote(stack)


class _Reader:
    """Turns names into ids. A hero given by class and health becomes one such hero that is named nowhere else."""

    def __init__(self, position: Position) -> None:
        self.position = position
        self.variants = variants_named(position.variants)
        self.box = cards.hero_deck(len(position.players), "hard-mode" in self.variants)
        self.visits: list[tuple[int, Visit, StackNote]] = []
        mentioned = [*position.town, *position.removed]
        for player in position.players:
            mentioned += [*player.queue, *player.souls, *player.wounds]
            mentioned += [hero for stack in player.dungeon if (hero := _noted(stack).hero)]
        named = {normalize_name(name) for name in mentioned}
        self.spare = [hero for hero in self.box if normalize_name(hero) not in named]

    def state(self) -> State:
        position = self.position
        players = tuple(self._player(seat, note) for seat, note in enumerate(position.players))
        order = by_xp(players, [seat for seat, note in enumerate(position.players) if not note.out])
        if 0 not in order:
            raise BadRequest("players[0] is the one who asks, and cannot be out")
        if len(self.visits) > 1:
            raise Impossible("heroes walk one at a time, so only one can stand in a room")
        state = State(
            players,
            order,
            position.phase,
            self.variants,
            turn=1,
            active=self._active(players, order),
            town=self._heroes(position.town),
            discards=_sorted_cards(position.discards),
            removed=tuple(sorted(map(self._any_card, position.removed))),
            town_stirred=position.phase == "adventure" and bool(self.visits or any(p.queue for p in players)),
        )
        for _, visit, note in self.visits:
            extra = ((visit.hero, note.extra_health),) if note.extra_health else ()
            state = replace(state, visit=visit, extra_health=extra)
        return self._with_decks(_at_first_seat(state))

    def _active(self, players: tuple[Player, ...], order: tuple[int, ...]) -> int:
        """The named player; or else whoever has a hero inside, has the first queue, or asks."""
        hosts = [seat for seat, _, _ in self.visits]
        if self.position.active is not None:
            bosses = [players[seat].boss or "" for seat in order]
            active = order[bosses.index(resolve_name("active boss", self.position.active, bosses))]
            if hosts and hosts != [active]:
                raise Impossible("a hero can only be inside the dungeon of the active player")
            return active
        queued = [seat for seat in order if players[seat].queue and self.position.phase == "adventure"]
        return [*hosts, *queued, 0][0]

    def _player(self, seat: int, note: PlayerNote) -> Player:
        unknown = (UNKNOWN["room"],) * note.unknown_rooms + (UNKNOWN["spell"],) * note.unknown_spells
        notes = [_noted(stack) for stack in note.dungeon]
        dungeon = [_stack(stack) for stack in notes]
        for slot, stack in enumerate(notes):
            if stack.hero:
                visit = Visit(self._hero(stack.hero), slot, True, stack.damage)
                self.visits.append((seat, visit, stack))
                behind = slot + 1 + stack.pushed_back
                dungeon[:behind] = [replace(passed, met=(visit.hero,)) for passed in dungeon[:behind]]
            elif stack.damage or stack.extra_health or stack.pushed_back:
                raise BadRequest(
                    "damage, extra_health and pushed_back need a hero", field=f"players[{seat}].dungeon[{slot}]"
                )
        player = Player(
            boss=resolve_name("boss", note.boss, BOSSES),
            hand=tuple(sorted(_sorted_cards(note.hand) + unknown)),
            dungeon=tuple(dungeon),
            queue=self._heroes(note.queue),
            souls=tuple(sorted(self._heroes(note.souls))),
            wounds=tuple(sorted(self._heroes(note.wounds))),
            damage_bonus=note.damage_bonus,
            barred=note.barred,
        )
        full = sum(bool(stack.rooms) for stack in dungeon) >= MAX_STACKS
        return replace(player, levelled=full if note.levelled is None else note.levelled)

    def _heroes(self, names: Iterable[str]) -> tuple[str, ...]:
        return tuple(map(self._hero, names))

    def _hero(self, name: str) -> str:
        if not (alike := cards.heroes_like(name)):
            return resolve_name("hero", name, HEROES)
        for hero in self.spare:
            if hero in alike:
                self.spare.remove(hero)
                return hero
        players = len(self.position.players)
        raise Impossible(f"the position has more heroes like {quote(name)} than a game of {players} does")

    def _any_card(self, name: str) -> str:
        return self._hero(name) if cards.heroes_like(name) else resolve_name("card", name, (*ROOMS, *SPELLS, *HEROES))

    def _with_decks(self, state: State) -> State:
        seen = Counter(cards_in_game(state))
        decks = (cards.ROOM_DECK, cards.SPELL_DECK, self.box)
        rooms, spells, heroes = (tuple((Counter(deck) - seen).elements()) for deck in decks)
        return replace(state, room_deck=rooms, spell_deck=spells, hero_deck=heroes)


def _sorted_cards(names: Iterable[str]) -> tuple[str, ...]:
    return tuple(sorted(resolve_name("room or spell", name, (*ROOMS, *SPELLS)) for name in names))


def _stack(note: StackNote) -> Stack:
    names = (note.rooms,) if isinstance(note.rooms, str) else note.rooms
    hidden = bool(names) and names[0].strip() == FACE_DOWN
    rooms = tuple(resolve_name("room", name, ROOMS) for name in names[hidden:])
    if note.used and not (rooms and ROOMS[rooms[0]].once):
        raise BadRequest(
            f"{ROOMS[rooms[0]].name if rooms else 'that stack'} has no once-a-turn use to spend", field="used"
        )
    used = (len(rooms),) if note.used else ()
    return Stack(rooms, UNKNOWN["room"] if hidden else None, note.deactivated, note.bonus, used)


def _at_first_seat(state: State) -> State:
    """The state once those with priority over seat 0 have passed, and those yet to build may."""
    asked = state.priority()
    state = replace(state, passed=tuple(asked[: asked.index(0)]))
    if state.phase != "build":
        return state
    players = list(state.players)
    for seat in state.order[state.order.index(state.active) :]:
        placed = any(stack.face_down for stack in players[seat].dungeon)
        if placed and seat != state.active:
            boss = BOSSES[players[seat].boss or ""].name
            raise Impossible(f"rooms are placed in XP order, so {boss} cannot have one face down yet")
        players[seat] = replace(players[seat], builds=int(not placed))
    return replace(state, players=tuple(players))
