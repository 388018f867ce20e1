"""The exact chance to kill the dragon within a number of turns."""

from collections.abc import Iterator
from fractions import Fraction
from functools import cache
from itertools import takewhile
from operator import itemgetter
from typing import Final, NamedTuple

from msgspec.structs import replace

from odd_solver.karak import actions as do
from odd_solver.karak.actions import Action
from odd_solver.karak.perspective import find_next_refuge, locate_hero
from odd_solver.karak.routes import find_paths_without_fights, find_step
from odd_solver.karak.rules.board import Board, Cell
from odd_solver.karak.rules.components import STEPS
from odd_solver.karak.rules.fighter import Result
from odd_solver.karak.rules.player import Player
from odd_solver.karak.state import State
from odd_solver.tabletop.decoding import Value
from odd_solver.tabletop.errors import BadRequest, TooLarge
from odd_solver.tabletop.limits import Stop, never
from odd_solver.tabletop.names import quote
from odd_solver.tabletop.shorthands import to_builtin

MAX_TURNS: Final = 20
_NEVER, _SURE = Fraction(0), Fraction(1)


class DragonOdds(Value, frozen=True, omit_defaults=False):
    """The chances to kill the dragon. `within[n - 1]` is the best chance within `n` turns.

    `first` is the first action of a best plan for all the turns, or None if there is no such action. If `complete` is
    false, the search was stopped, and `within` covers fewer turns than were asked for.
    """

    within: tuple[Fraction, ...]
    first: Action | None
    complete: bool

    @property
    def chance(self) -> Fraction:
        """The best chance within all the turns that were searched."""
        return self.within[-1]


def dragon_odds(state: State, turns: int, seat: int | None = None, *, stop: Stop = never) -> DragonOdds:
    """Return the best chance that a hero kills the dragon within `turns` of her own turns, the current one included.

    `seat` defaults to the one whose turn it is. Walking, portals, fountains, healing portals, fainting and every choice
    in the fights are played at their best. The hero does not explore, pick up, swap or fight another monster, and the
    rivals do nothing.

    The search adds one turn at a time. It calls `stop` before each turn but the first, and ends if that returns true.
    """
    player, steps_used = locate_hero(state, seat)
    turns = to_builtin(turns)
    if type(turns) is not int or turns < 1:
        raise BadRequest(f"expected a whole number from 1, got {quote(turns)}", field="turns")
    if turns > MAX_TURNS:
        raise TooLarge(f"{quote(turns)} is more than the limit of {MAX_TURNS}", field="turns")
    if state.board.dragon is None:
        raise BadRequest("the dragon is still in the bag")
    solver = _DragonSolver(state.board, state.board.dragon, state.players.index(player))
    # Solving for 1 turn, then 2 and so on fills the cache from below, which keeps the recursion shallow.
    horizons = takewhile(lambda horizon: horizon == 1 or not stop(), range(1, turns + 1))
    if not player.health:
        within = tuple(solver.start_turn(player, horizon) for horizon in horizons)
        return DragonOdds(within, None, len(within) == turns)
    best = [
        solver.solve(_Node(player, horizon, steps_used, find_next_refuge(state, player, steps_used)))
        for horizon in horizons
    ]
    return DragonOdds(tuple(chance for chance, _ in best), best[-1][1] if best[-1][0] else None, len(best) == turns)


def compute_next_turn_chance(board: Board, hero: Player) -> Fraction:
    """Return the best chance that a hero kills the dragon in her next turn. It is 0 while the dragon is in the bag."""
    return _DragonSolver(board, board.dragon, 0).start_turn(hero, 1) if board.dragon else _NEVER


class _Node(NamedTuple):
    """A hero who is about to move, with `turns` left.

    `refuge` is the cell that an attack begun now would retreat to. If it is None, no attack is begun from here.
    """

    hero: Player
    turns: int
    steps_used: int
    refuge: Cell | None


class _DragonSolver:
    """Finds the best chance to kill the dragon, by dynamic programming.

    The only tiles worth stopping on are fountains and those from which the dragon can be attacked. To arrive sooner is
    never worse, since a hero can wait, so each trip between two such tiles takes a shortest path.
    """

    def __init__(self, board: Board, dragon: Cell, seat: int) -> None:
        self._board, self._dragon, self._seat = board, dragon, seat
        self.solve = cache(self._solve)
        self._approaches = cache(self._find_approaches)
        self._trips = cache(self._find_trips)

    def start_turn(self, hero: Player, turns: int) -> Fraction:
        """Return the chance at the start of a turn, with this many turns left. A fainted hero misses one."""
        if not hero.health:
            hero, turns = replace(hero, health=1), turns - 1
        return self.solve(_Node(hero, turns, 0, hero.at))[0] if turns > 0 else _NEVER

    def _solve(self, node: _Node) -> tuple[Fraction, Action]:
        return max(self._list_options(node), key=itemgetter(0))

    def _list_options(self, node: _Node) -> Iterator[tuple[Fraction, Action]]:
        """Yield the chance and the first action of each way to go on: attack, heal, travel, cast or end the turn."""
        hero, turns, steps_used, refuge = node
        traveller = Player(hero.hero, hero.at, cursed=hero.cursed)
        approach = self._approaches(Player(hero.hero, cursed=hero.cursed)).get(hero.at)
        if approach and refuge is not None and steps_used + approach[0] <= STEPS:
            yield self._attack(replace(hero, at=refuge), turns, steps_used + approach[0]), approach[1]
        if self._board[hero.at].heals and hero.needs_healing:
            yield self.start_turn(hero.healed(), turns - 1), do.Heal()
        for cell, steps, first in self._trips(traveller):
            extra_turns, last = divmod(steps_used + steps - 1, STEPS)
            if extra_turns < turns:
                # A trip that ends on another monster's tile gets no refuge, and so no attack in this turn. That
                # attack is already counted in the longer approach that sneaks past the monster.
                arrived = _Node(replace(hero, at=cell), turns - extra_turns, last + 1, self._get_refuge(cell))
                yield self.solve(arrived)[0], first if steps_used < STEPS else do.End()
        for fountain in self._board.fountains if "healing_portal" in hero.items else ():
            healed = replace(hero.spending("healing_portal").healed(), at=fountain)
            yield self.solve(_Node(healed, turns, steps_used, fountain))[0], do.Cast(self._seat, fountain)
        yield self.start_turn(hero, turns - 1), do.End()

    def _get_refuge(self, cell: Cell) -> Cell | None:
        return None if self._board[cell].monster else cell

    def _find_approaches(self, traveller: Player) -> dict[Cell, tuple[int, Action]]:
        """Find the cells from which an attack on the dragon starts, each with its number of steps and its first step.

        These are the dragon's neighbours and, for the thief, cells from which she reaches it by sneaking past monsters.
        """
        found: dict[Cell, tuple[int, Action]] = {}
        queue = [(self._dragon, 0)]
        for nearer, steps in queue:
            for _, cell in self._board.steps_from(nearer, traveller.walks_through_walls):
                if cell not in found and steps < STEPS:
                    found[cell] = steps + 1, find_step(self._board, traveller, cell, nearer)
                    if traveller.sneaks and self._board[cell].monster:
                        queue.append((cell, steps + 1))
        return found

    def _find_trips(self, traveller: Player) -> list[tuple[Cell, int, Action]]:
        """List the reachable tiles that are worth stopping on, each with its number of steps and its first step."""
        paths = find_paths_without_fights(self._board, traveller)
        stops = dict.fromkeys(
            [*self._approaches(Player(traveller.hero, cursed=traveller.cursed)), *self._board.fountains]
        )
        return [
            (cell, len(paths[cell]) - 1, find_step(self._board, traveller, traveller.at, paths[cell][1]))
            for cell in stops
            if cell in paths and cell != traveller.at
        ]

    def _attack(self, hero: Player, turns: int, steps_used: int) -> Fraction:
        """Return the chance just before the dice are rolled. The hero's `at` is the cell that she would retreat to."""
        fighter = hero.fighter(first_step=steps_used == 1)

        @cache
        def evaluate(result: Result, strike: do.Strike, goes_on: bool) -> Fraction:
            return (
                _SURE
                if result == "win"
                else self._retreat(hero.after_strike(result, strike), turns, steps_used, goes_on)
            )

        rolls = [
            (
                chance,
                max(
                    evaluate(fighter.resolve("dragon", dice, s), s, fighter.continues_turn(dice))
                    for s in fighter.list_strikes()
                ),
            )
            for dice, chance in fighter.get_roll_chances().items()
        ]
        once = sum((chance * value for chance, value in rolls), _NEVER)
        return sum((chance * max(value, once) for chance, value in rolls), _NEVER) if fighter.rerolls else once

    def _retreat(self, hero: Player, turns: int, steps_used: int, goes_on: bool) -> Fraction:
        """Return the chance after a fight that was not won. `goes_on` says that the swordsman's turn continues."""
        if goes_on and hero.health:
            return self.solve(_Node(hero, turns, steps_used, hero.at))[0]
        heroes = [hero, hero.healed()] if self._board[hero.at].heals else [hero]
        if hero.revives and not hero.health:
            heroes = [replace(hero.healed(), at=fountain) for fountain in self._board.fountains]
        return max(self.start_turn(rested, turns - 1) for rested in heroes)
