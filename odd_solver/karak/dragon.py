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
from odd_solver.karak.perspective import next_refuge, standing
from odd_solver.karak.routes import move_between, peaceful_paths
from odd_solver.karak.rules.board import Board, Cell
from odd_solver.karak.rules.components import STEPS
from odd_solver.karak.rules.fighter import Result
from odd_solver.karak.rules.player import Player
from odd_solver.karak.state import State
from odd_solver.tabletop.decoding import Value
from odd_solver.tabletop.errors import BadRequest, TooLarge
from odd_solver.tabletop.limits import Stop, never
from odd_solver.tabletop.names import quote

MAX_TURNS: Final = 20
_NEVER, _SURE = Fraction(0), Fraction(1)


class DragonOdds(Value, frozen=True, omit_defaults=False):
    """`within[n - 1]` is the best chance within `n` turns. `first` begins a best plan for the whole span, if any.

    Unless `complete`, the search was stopped, and the span has fewer turns than were asked for.
    """

    within: tuple[Fraction, ...]
    first: Action | None
    complete: bool

    @property
    def chance(self) -> Fraction:
        return self.within[-1]


def dragon_odds(state: State, turns: int, seat: int | None = None, *, stop: Stop = never) -> DragonOdds:
    """The best chance that a hero kills the dragon in so many turns of their own, the current one included.

    Walking, portals, fountains, healing portals, fainting and every choice in the fights are played at their best.
    The hero does not explore, pick up, swap or fight another monster, and the rivals do nothing.
    `stop` is asked before each turn but the first is added to the span.
    """
    player, used = standing(state, seat)
    if type(turns) is not int or turns < 1:
        raise BadRequest(f"turns: expected a whole number from 1, got {quote(turns)}")
    if turns > MAX_TURNS:
        raise TooLarge(f"turns: {quote(turns)} is more than the limit of {MAX_TURNS}")
    if state.board.dragon is None:
        raise BadRequest("the dragon is still in the bag")
    hunt = _Hunt(state.board, state.board.dragon, state.players.index(player))
    # Shorter spans come first, so that the longer ones find most of their work done and recurse little.
    spans = takewhile(lambda span: span == 1 or not stop(), range(1, turns + 1))
    if not player.health:
        within = tuple(hunt.new_turn(player, span) for span in spans)
        return DragonOdds(within, None, len(within) == turns)
    best = [hunt.best(_Moment(player, span, used, next_refuge(state, player, used))) for span in spans]
    return DragonOdds(tuple(chance for chance, _ in best), best[-1][1] if best[-1][0] else None, len(best) == turns)


class _Moment(NamedTuple):
    """A hero about to move. `refuge` is where an attack begun now retreats to; None leaves that attack out."""

    hero: Player
    turns: int
    used: int
    refuge: Cell | None


class _Hunt:
    """Dynamic programming over the only tiles worth stopping on: fountains, and those from which to attack.

    To arrive sooner is never worse, since a hero can wait, so each trip takes a shortest path.
    """

    def __init__(self, board: Board, lair: Cell, seat: int) -> None:
        self._board, self._lair, self._seat = board, lair, seat
        self.best = cache(self._best)
        self._run_ups = cache(self._find_run_ups)
        self._trips = cache(self._find_trips)

    def new_turn(self, hero: Player, turns: int) -> Fraction:
        """The chance as a turn begins, with this many left."""
        if not hero.health:
            hero, turns = replace(hero, health=1), turns - 1
        return self.best(_Moment(hero, turns, 0, hero.at))[0] if turns > 0 else _NEVER

    def _best(self, moment: _Moment) -> tuple[Fraction, Action]:
        return max(self._options(moment), key=itemgetter(0))

    def _options(self, moment: _Moment) -> Iterator[tuple[Fraction, Action]]:
        hero, turns, used, refuge = moment
        walker = Player(hero.hero, hero.at, cursed=hero.cursed)
        run_up = self._run_ups(Player(hero.hero, cursed=hero.cursed)).get(hero.at)
        if run_up and refuge is not None and used + run_up[0] <= STEPS:
            yield self._attack(replace(hero, at=refuge), turns, used + run_up[0]), run_up[1]
        if self._board[hero.at].heals and hero.needs_healing:
            yield self.new_turn(hero.healed(), turns - 1), do.Heal()
        for cell, steps, first in self._trips(walker):
            extra_turns, last = divmod(used + steps - 1, STEPS)
            if extra_turns < turns:
                # An attack from another monster's tile in mid-turn is part of a longer run-up, which is tried itself.
                arrived = _Moment(replace(hero, at=cell), turns - extra_turns, last + 1, self._unless_held(cell))
                yield self.best(arrived)[0], first if used < STEPS else do.End()
        for fountain in self._board.fountains if "healing_portal" in hero.items else ():
            healed = replace(hero.spending("healing_portal").healed(), at=fountain)
            yield self.best(_Moment(healed, turns, used, fountain))[0], do.Cast(self._seat, fountain)
        yield self.new_turn(hero, turns - 1), do.End()

    def _unless_held(self, cell: Cell) -> Cell | None:
        return None if self._board[cell].monster else cell

    def _find_run_ups(self, walker: Player) -> dict[Cell, tuple[int, Action]]:
        """The tiles with nothing but sneaked-past monsters between them and the dragon: steps, and the first one."""
        found: dict[Cell, tuple[int, Action]] = {}
        queue = [(self._lair, 0)]
        for nearer, steps in queue:
            for _, cell in self._board.steps_from(nearer, walker.walks_through_walls):
                if cell not in found and steps < STEPS:
                    found[cell] = steps + 1, move_between(self._board, walker, cell, nearer)
                    if walker.sneaks and self._board[cell].monster:
                        queue.append((cell, steps + 1))
        return found

    def _find_trips(self, walker: Player) -> list[tuple[Cell, int, Action]]:
        """The other tiles worth stopping on that the hero can reach: steps, and the first one."""
        paths = peaceful_paths(self._board, walker)
        stops = dict.fromkeys([*self._run_ups(Player(walker.hero, cursed=walker.cursed)), *self._board.fountains])
        return [
            (cell, len(paths[cell]) - 1, move_between(self._board, walker, walker.at, paths[cell][1]))
            for cell in stops
            if cell in paths and cell != walker.at
        ]

    def _attack(self, hero: Player, turns: int, used: int) -> Fraction:
        """The chance as the dice are taken up, for a hero whose `at` is the tile of the retreat."""
        fighter = hero.fighter(first_step=used == 1)

        @cache
        def after(result: Result, strike: do.Strike, goes_on: bool) -> Fraction:
            return _SURE if result == "win" else self._retreat(hero.after_strike(result, strike), turns, used, goes_on)

        rolls = [
            (chance, max(after(fighter.result("dragon", dice, s), s, fighter.goes_on(dice)) for s in fighter.strikes()))
            for dice, chance in fighter.rolls().items()
        ]
        once = sum((chance * value for chance, value in rolls), _NEVER)
        return sum((chance * max(value, once) for chance, value in rolls), _NEVER) if fighter.rerolls else once

    def _retreat(self, hero: Player, turns: int, used: int, goes_on: bool) -> Fraction:
        if goes_on and hero.health:
            return self.best(_Moment(hero, turns, used, hero.at))[0]
        heroes = [hero, hero.healed()] if self._board[hero.at].heals else [hero]
        if hero.revives and not hero.health:
            heroes = [replace(hero.healed(), at=fountain) for fountain in self._board.fountains]
        return max(self.new_turn(rested, turns - 1) for rested in heroes)
