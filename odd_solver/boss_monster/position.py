"""Reads a position as someone at the table would write it down: by card names, and without the rivals' hands."""

from collections import Counter
from collections.abc import Callable, Iterable
from typing import Annotated, Any, Literal, TypeVar

from msgspec import Meta
from msgspec.structs import replace

from odd_solver.boss_monster.rules import cards
from odd_solver.boss_monster.rules.actions import MAX_PLAYERS, MAX_STACKS, MIN_PLAYERS, Amount, Card, Cards
from odd_solver.boss_monster.rules.cards import BOSSES, HEROES, ROOMS, SPELLS, UNKNOWN
from odd_solver.boss_monster.rules.phases import sort_by_xp
from odd_solver.boss_monster.rules.table import Player, Stack, Visit
from odd_solver.boss_monster.rules.validation import list_cards_in_game
from odd_solver.boss_monster.state import GAME, State, resolve_variants
from odd_solver.tabletop.decoding import Value, convert
from odd_solver.tabletop.errors import BadRequest, Impossible, OddSolverError
from odd_solver.tabletop.files import StrPath
from odd_solver.tabletop.names import match_names, quote, resolve_name
from odd_solver.tabletop.positions import load_state

FACE_DOWN = "?"

T = TypeVar("T")
_Count = Annotated[int, Meta(ge=0, le=75)]


class StackSpec(Value, frozen=True):
    """A stack of `rooms`, with what this turn has done to it and any `hero` who stands in it."""

    rooms: Card | Cards
    deactivated: bool = False
    bonus: Amount = 0
    used: bool = False
    hero: Card | None = None
    damage: Amount = 0
    extra_health: Amount = 0
    pushed_back: bool = False


class PlayerSpec(Value, frozen=True):
    """One player. The `dungeon` starts at the entrance. A stack lists its top room first, as `?` if it is face down."""

    boss: Card
    dungeon: Annotated[tuple[Card | Cards | StackSpec, ...], Meta(max_length=20)] = ()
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

    players: Annotated[tuple[PlayerSpec, ...], Meta(min_length=MIN_PLAYERS, max_length=MAX_PLAYERS)]
    version: Literal[1] = 1
    phase: Literal["build", "adventure"] = "build"
    active: Card | None = None
    town: Cards = ()
    discards: Cards = ()
    removed: Cards = ()
    variants: Annotated[tuple[Card, ...], Meta(max_length=10)] = ()


def read_position(data: Any) -> State:
    """Return the state of a position that is given as dicts and lists.

    Every card that it does not mention is unseen.
    """
    position: Position = data if isinstance(data, Position) else convert(data, Position)
    state = _Reader(position).read_state()
    state.validate()
    return state


def load_position(path: StrPath) -> State:
    """Read the state in the file at `path`, which holds a position in TOML or JSON, or a saved game."""
    return load_state(GAME, path, read_position)


def read_field(field: str, read: Callable[..., T], *arguments: Any) -> T:
    """Call `read`, and put the name of the field in front of any error that it raises."""
    try:
        return read(*arguments)
    except OddSolverError as error:
        raise error.within(field) from None


def _to_stack_spec(stack: str | tuple[str, ...] | StackSpec) -> StackSpec:
    return stack if isinstance(stack, StackSpec) else StackSpec(stack)


class _Reader:
    """Turns names into ids. A hero given by class and health becomes one such hero that is named nowhere else."""

    def __init__(self, position: Position) -> None:
        self.position = position
        self.variants = resolve_variants(position.variants)
        self.hero_deck = cards.list_heroes(len(position.players), "hard-mode" in self.variants)
        self.visits: list[tuple[int, Visit, StackSpec]] = []
        mentioned = [*position.town, *position.removed]
        for player in position.players:
            mentioned += [*player.queue, *player.souls, *player.wounds]
            mentioned += [hero for stack in player.dungeon if (hero := _to_stack_spec(stack).hero)]
        named = {hero for name in mentioned for hero in match_names(name, HEROES)}
        self.spare = [hero for hero in self.hero_deck if hero not in named]

    def read_state(self) -> State:
        position = self.position
        players = tuple(
            read_field(f"players[{seat}]", self._read_player, seat, spec) for seat, spec in enumerate(position.players)
        )
        order = sort_by_xp(players, [seat for seat, spec in enumerate(position.players) if not spec.out])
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
            active=self._find_active_seat(players, order),
            town=read_field("town", self._read_heroes, position.town),
            discards=read_field("discards", _read_cards, position.discards),
            removed=tuple(sorted(read_field("removed", self._read_any_card, name) for name in position.removed)),
            town_stirred=position.phase == "adventure" and bool(self.visits or any(p.queue for p in players)),
        )
        for _, visit, spec in self.visits:
            extra = ((visit.hero, spec.extra_health),) if spec.extra_health else ()
            state = replace(state, visit=visit, extra_health=extra)
        return self._fill_decks(_give_move_to_first_seat(state))

    def _find_active_seat(self, players: tuple[Player, ...], order: tuple[int, ...]) -> int:
        """Return the seat that is named as active.

        If none is named, it is the seat with a hero in its dungeon, or else the first with a queue, or else seat 0.
        """
        hosts = [seat for seat, _, _ in self.visits]
        if self.position.active is not None:
            bosses = [players[seat].boss or "" for seat in order]
            active = order[bosses.index(resolve_name("active boss", self.position.active, bosses, "active"))]
            if hosts and hosts != [active]:
                raise Impossible("a hero can only be inside the dungeon of the active player")
            return active
        queued = [seat for seat in order if players[seat].queue and self.position.phase == "adventure"]
        return [*hosts, *queued, 0][0]

    def _read_player(self, seat: int, spec: PlayerSpec) -> Player:
        unknown = (UNKNOWN["room"],) * spec.unknown_rooms + (UNKNOWN["spell"],) * spec.unknown_spells
        specs = [_to_stack_spec(stack) for stack in spec.dungeon]
        dungeon = [read_field(f"dungeon[{slot}]", _read_stack, stack) for slot, stack in enumerate(specs)]
        for slot, stack in enumerate(specs):
            if stack.hero:
                hero = read_field(f"dungeon[{slot}].hero", self._read_hero, stack.hero)
                visit = Visit(hero, slot, True, stack.damage)
                self.visits.append((seat, visit, stack))
                behind = slot + 1 + stack.pushed_back
                dungeon[:behind] = [replace(passed, met=(visit.hero,)) for passed in dungeon[:behind]]
            elif stack.damage or stack.extra_health or stack.pushed_back:
                raise BadRequest("damage, extra_health and pushed_back need a hero", field=f"dungeon[{slot}]")
        player = Player(
            boss=resolve_name("boss", spec.boss, BOSSES, "boss"),
            hand=tuple(sorted(read_field("hand", _read_cards, spec.hand) + unknown)),
            dungeon=tuple(dungeon),
            queue=read_field("queue", self._read_heroes, spec.queue),
            souls=tuple(sorted(read_field("souls", self._read_heroes, spec.souls))),
            wounds=tuple(sorted(read_field("wounds", self._read_heroes, spec.wounds))),
            damage_bonus=spec.damage_bonus,
            barred=spec.barred,
        )
        full = sum(bool(stack.rooms) for stack in dungeon) >= MAX_STACKS
        return replace(player, levelled=full if spec.levelled is None else spec.levelled)

    def _read_heroes(self, names: Iterable[str]) -> tuple[str, ...]:
        return tuple(map(self._read_hero, names))

    def _read_hero(self, name: str) -> str:
        if not (alike := cards.match_heroes(name)):
            return resolve_name("hero", name, HEROES)
        for hero in self.spare:
            if hero in alike:
                self.spare.remove(hero)
                return hero
        players = len(self.position.players)
        raise Impossible(f"the position has more heroes like {quote(name)} than a game of {players} does")

    def _read_any_card(self, name: str) -> str:
        return (
            self._read_hero(name)
            if cards.match_heroes(name)
            else resolve_name("card", name, (*ROOMS, *SPELLS, *HEROES))
        )

    def _fill_decks(self, state: State) -> State:
        """Put every card that the position does not mention into its deck."""
        seen = Counter(list_cards_in_game(state))
        decks = (cards.ROOM_DECK, cards.SPELL_DECK, self.hero_deck)
        rooms, spells, heroes = (tuple((Counter(deck) - seen).elements()) for deck in decks)
        return replace(state, room_deck=rooms, spell_deck=spells, hero_deck=heroes)


def _read_cards(names: Iterable[str]) -> tuple[str, ...]:
    return tuple(sorted(resolve_name("room or spell", name, (*ROOMS, *SPELLS)) for name in names))


def _read_stack(spec: StackSpec) -> Stack:
    names = (spec.rooms,) if isinstance(spec.rooms, str) else spec.rooms
    hidden = bool(names) and names[0].strip() == FACE_DOWN
    rooms = tuple(resolve_name("room", name, ROOMS) for name in names[hidden:])
    if spec.used and not (rooms and ROOMS[rooms[0]].once):
        raise BadRequest(
            f"{ROOMS[rooms[0]].name if rooms else 'that stack'} has no once-a-turn use to spend", field="used"
        )
    used = (len(rooms),) if spec.used else ()
    return Stack(rooms, UNKNOWN["room"] if hidden else None, spec.deactivated, spec.bonus, used)


def _give_move_to_first_seat(state: State) -> State:
    """Let every player with priority over seat 0 pass, and give a build to each who has yet to place a room."""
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
