"""Reads a position into a state, and says what had to be assumed."""

from collections import Counter
from collections.abc import Callable, Iterable
from typing import Any, TypeVar, cast

from msgspec.structs import replace

from odd_solver.boss_monster.positions.fields import EPIC, Pile, PlayerSpec, Position, StackSpec
from odd_solver.boss_monster.positions.moment import find_active_seat, give_move
from odd_solver.boss_monster.positions.scores import add_unnamed_heroes
from odd_solver.boss_monster.positions.stacks import mark_met, read_stack, to_stack_spec, work_out_damage
from odd_solver.boss_monster.rules import cards
from odd_solver.boss_monster.rules.actions import MAX_STACKS, NO_TARGET
from odd_solver.boss_monster.rules.cards import BOSSES, HEROES, NAMES, ROOMS, SPELLS, UNKNOWN, UNKNOWN_HEROES
from odd_solver.boss_monster.rules.dungeon import compute_damage
from odd_solver.boss_monster.rules.phases import (
    FATAL_WOUNDS,
    OPENING_DISCARDS,
    OPENING_ROOMS,
    OPENING_SPELLS,
    sort_by_xp,
)
from odd_solver.boss_monster.rules.plays import PLAY_RULES, list_targets
from odd_solver.boss_monster.rules.table import Player, Table, Visit, add_cards, update_player
from odd_solver.boss_monster.rules.validation import list_cards_in_game
from odd_solver.boss_monster.state import GAME, State, resolve_variants
from odd_solver.tabletop.decoding import convert
from odd_solver.tabletop.display.text import format_count
from odd_solver.tabletop.errors import BadRequest, Impossible, OddSolverError
from odd_solver.tabletop.files import StrPath
from odd_solver.tabletop.names import match_names, normalize_name, quote, resolve_name
from odd_solver.tabletop.positions import Reading, load_reading

T = TypeVar("T")


def read_position(data: Any) -> State:
    """Return the state of a position, whose `data` is given as dicts and lists.

    Every card that it does not mention is unseen. `list_assumptions` says what was assumed to fill its gaps.
    """
    return interpret_position(data).state


def list_assumptions(data: Any) -> list[str]:
    """Return a sentence for each thing that `read_position` assumes because the position's `data` leaves it open."""
    return list(interpret_position(data).assumed)


def load_position(path: StrPath) -> State:
    """Read the state in the file at `path`, which holds a position in TOML or JSON, or a saved game."""
    return interpret_file(path).state


def interpret_position(data: Any) -> Reading[State]:
    """Return the state of a position, with what was assumed."""
    reader = _Reader(data if isinstance(data, Position) else convert(data, Position))
    state = reader.read_state()
    state.validate()
    for play in state.declared:
        targets = () if play.wasted else list_targets(state, play.player, play.card, play.room)
        if play.target == NO_TARGET and targets and NO_TARGET not in targets:
            raise BadRequest(f"{NAMES[play.card]} needs a target: {PLAY_RULES[play.card].needs}", field="declared")
    return Reading(state, tuple(reader.assumed))


def interpret_file(path: StrPath) -> Reading[State]:
    """Return the state of the position or the save in a file, with what was assumed."""
    return load_reading(GAME, path, interpret_position)


def read_field(field: str, read: Callable[..., T], *arguments: Any) -> T:
    """Call `read`, and put the name of the field in front of any error that it raises."""
    try:
        return read(*arguments)
    except OddSolverError as error:
        raise error.within(field) from None


class _Reader:
    """Turns names into ids. A hero given by class and health becomes one such hero that is named nowhere else."""

    def __init__(self, position: Position) -> None:
        self.position = position
        self.variants = resolve_variants(position.variants)
        self.hero_deck = cards.list_heroes(len(position.players), "hard-mode" in self.variants)
        self.assumed: list[str] = []
        self.host: int | None = None
        self.visit = position.visit
        self.extra_health = position.extra_health
        self.totals: dict[tuple[int, str], int] = {}
        mentioned = [*position.town, *position.removed, *([position.visit.hero] if position.visit else [])]
        for player in position.players:
            mentioned += [
                name for pile in (player.queue, player.souls, player.wounds) if isinstance(pile, tuple) for name in pile
            ]
            mentioned += [hero for stack in player.dungeon if (hero := to_stack_spec(stack).hero)]
        named = {hero for name in mentioned if isinstance(name, str) for hero in match_names(name, HEROES)}
        self.spare = [hero for hero in self.hero_deck if hero not in named]

    def read_state(self) -> State:
        position = self.position
        players = tuple(
            read_field(f"players[{seat}]", self._read_player, seat, spec) for seat, spec in enumerate(position.players)
        )
        dealing = any(player.offered for player in players)
        if dealing and (position.phase != "setup" or "i-choose-you" not in self.variants):
            raise BadRequest("a player has two bosses only in the setup of the variant i-choose-you")
        seats = tuple(seat for seat, spec in enumerate(position.players) if not spec.out)
        state: Table = State(
            players,
            seats if dealing else sort_by_xp(players, seats),
            "deal" if dealing else position.phase,
            self.variants,
            turn=self._read_turn(),
            agenda=position.agenda,
            declared=position.declared,
            visit=self.visit,
            town=read_field("town", self._read_heroes, position.town),
            discards=read_field("discards", _read_cards, position.discards),
            removed=read_field("removed", self._read_pile, position.removed, self._read_any_card),
            extra_health=self.extra_health,
            building_banned=position.building_banned,
            town_stirred=position.phase == "adventure" and bool(self.visit or any(p.queue for p in players)),
        )
        mover = self._find_mover(state)
        state = add_unnamed_heroes(self._fill_decks(self._assume_hands(state, mover)), self.totals, self.assumed)
        state = give_move(replace(state, active=self._find_active(state, mover)), mover)
        for seat, spec in enumerate(position.players):
            if spec.builds is not None:
                state = update_player(state, seat, builds=spec.builds)
        return cast(State, state)

    def _read_turn(self) -> int:
        turn, phase = self.position.turn, self.position.phase
        if turn is not None and phase != "reveal" and (turn == 0) != (phase == "setup"):
            raise Impossible("the setup is turn 0, and the turns after it count from 1", field="turn")
        return int(phase != "setup") if turn is None else turn

    def _find_mover(self, table: Table) -> int:
        if table.agenda and table.agenda[0].player not in table.order:
            raise BadRequest("the first task is for no player in the game", field="agenda")
        named = None if self.position.to_move is None else _find_seat(table, self.position.to_move, "to_move")
        if table.agenda and named not in (None, table.agenda[0].player):
            raise BadRequest("the first task of the agenda is another player's", field="to_move")
        mover = table.agenda[0].player if table.agenda else named or 0
        if mover not in table.order:
            raise BadRequest(f"players[{mover}] is the one who asks, and cannot be out")
        return mover

    def _find_active(self, table: Table, mover: int) -> int:
        if self.position.active is None:
            return find_active_seat(table, mover) if self.host is None else self.host
        active = _find_seat(table, self.position.active, "active")
        if self.host not in (None, active):
            raise Impossible("a hero can only be inside the dungeon of the active player")
        return active

    def _assume_hands(self, table: Table, mover: int) -> Table:
        """Say what each rival holds whose hand is not given. In the setup it is an opening hand, and later nothing."""
        for seat in table.rivals(mover) if table.phase != "deal" else ():
            spec, player = self.position.players[seat], table.players[seat]
            if (spec.hand, spec.unknown_rooms, spec.unknown_spells) != (None, None, None):
                continue
            held = "no cards"
            if table.phase == "setup":
                rooms = OPENING_ROOMS - OPENING_DISCARDS * ("keep-seven" not in self.variants) - len(player.dungeon)
                table = update_player(table, seat, hand=_list_unknown_cards(rooms, OPENING_SPELLS))
                held = f"{format_count(rooms, 'room')} and {format_count(OPENING_SPELLS, 'spell')}"
            self.assumed.append(
                f"{NAMES[player.boss or '']} holds {held}, as unknown_rooms and unknown_spells are not given."
            )
        return table

    def _read_player(self, seat: int, spec: PlayerSpec) -> Player:
        specs = [to_stack_spec(stack) for stack in spec.dungeon]
        dungeon = [read_field(f"dungeon[{slot}]", read_stack, each, self.variants) for slot, each in enumerate(specs)]
        names = [spec.boss] if isinstance(spec.boss, str) else spec.boss
        bosses = sorted(resolve_name("boss", name, BOSSES, "boss") for name in names)
        unknown = _list_unknown_cards(spec.unknown_rooms or 0, spec.unknown_spells or 0)
        full = sum(bool(stack.rooms) for stack in dungeon) >= MAX_STACKS
        player = Player(
            boss=bosses[0] if len(bosses) == 1 else None,
            offered=() if len(bosses) == 1 else tuple(bosses),
            hand=add_cards(read_field("hand", _read_cards, spec.hand or ()), *unknown),
            dungeon=tuple(dungeon),
            queue=read_field("queue", self._read_heroes, spec.queue),
            souls=self._read_score(seat, "souls", spec.souls),
            wounds=self._read_score(seat, "wounds", spec.wounds or FATAL_WOUNDS * spec.out),
            levelled=full if spec.levelled is None else spec.levelled,
            damage_bonus=spec.damage_bonus,
            doublings=spec.doublings,
            barred=spec.barred,
            gained_soul=spec.gained_soul,
        )
        for slot, stack in enumerate(specs):
            if stack.hero:
                player = read_field(f"dungeon[{slot}]", self._read_visit, seat, player, slot, stack)
            elif stack.damage or stack.extra_health or stack.pushed_back:
                raise BadRequest("damage, extra_health and pushed_back need a hero", field=f"dungeon[{slot}]")
        return player

    def _read_visit(self, seat: int, player: Player, slot: int, spec: StackSpec) -> Player:
        """Note the hero who stands in a room, and return the player with each Minotaur's Maze that it has met."""
        if self.visit:
            raise Impossible("heroes walk one at a time, so only one can stand in a room")
        hero, damage = read_field("hero", self._read_hero, spec.hero), spec.damage
        if spec.extra_health:
            self.extra_health += ((hero, spec.extra_health),)
        if damage is None:
            health = HEROES[hero].health + sum(amount for other, amount in self.extra_health if other == hero)
            damage = work_out_damage(player, slot, spec.pushed_back)
            if damage - compute_damage(player, slot) >= health:
                raise BadRequest(f"the rooms before this one would have killed {NAMES[hero]}, so give its damage")
            self.assumed.append(f"{NAMES[hero]} has taken {damage} damage, which is what the rooms so far deal.")
        self.host, self.visit = seat, Visit(hero, slot, True, damage)
        return mark_met(player, hero, slot + 1 + spec.pushed_back)

    def _read_score(self, seat: int, field: str, pile: int | Pile) -> tuple[str, ...]:
        """Return the heroes of a list. A number is put aside until all the heroes that are named have been read."""
        if isinstance(pile, int):
            self.totals[seat, field] = pile
            return ()
        return read_field(field, self._read_pile, pile, self._read_hero)

    def _read_pile(self, pile: Pile, read_card: Callable[[str], str]) -> tuple[str, ...]:
        found: list[str] = []
        for entry in pile:
            if isinstance(entry, int):
                found += [UNKNOWN_HEROES[0]] * entry
            else:
                found.append(UNKNOWN_HEROES[1] if normalize_name(entry) == EPIC else read_card(entry))
        return tuple(sorted(found))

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
        if cards.match_heroes(name):
            return self._read_hero(name)
        return resolve_name("card", name, (*ROOMS, *SPELLS, *HEROES))

    def _fill_decks(self, table: Table) -> Table:
        """Put every card that the position does not mention into its deck."""
        seen = Counter(list_cards_in_game(table))
        decks = (cards.ROOM_DECK, cards.SPELL_DECK, self.hero_deck)
        rooms, spells, heroes = (tuple((Counter(deck) - seen).elements()) for deck in decks)
        return replace(table, room_deck=rooms, spell_deck=spells, hero_deck=heroes)


def _find_seat(table: Table, boss: str, field: str) -> int:
    seats = {own: seat for seat in table.order if (own := table.players[seat].boss)}
    return seats[resolve_name("boss in the game", boss, seats, field)]


def _list_unknown_cards(rooms: int, spells: int) -> tuple[str, ...]:
    return (UNKNOWN["room"],) * rooms + (UNKNOWN["spell"],) * spells


def _read_cards(names: Iterable[str]) -> tuple[str, ...]:
    return tuple(sorted(resolve_name("room or spell", name, (*ROOMS, *SPELLS)) for name in names))
