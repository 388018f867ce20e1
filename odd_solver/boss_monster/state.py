"""Boss Monster behind the interface that every game shares."""

from collections.abc import Iterable, Sequence
from random import Random
from typing import Annotated, Literal, Self, cast

from msgspec import Meta

from odd_solver.boss_monster.rules import chance, engine, hands, validation, wording
from odd_solver.boss_monster.rules.actions import MAX_PLAYERS, MIN_PLAYERS, Action
from odd_solver.boss_monster.rules.cards import BOSSES, ROOM_DECK, SPELL_DECK, hero_deck
from odd_solver.boss_monster.rules.refusals import why_illegal
from odd_solver.boss_monster.rules.table import VARIANTS, Player, Table, Task, Variant
from odd_solver.tabletop.errors import BadRequest, IllegalStep, Impossible
from odd_solver.tabletop.game import CHANCE, Game
from odd_solver.tabletop.names import resolve_name

Seated = Literal["person", "advisor", "baseline"]


class State(Table, frozen=True):
    """A moment of a game of Boss Monster. Every draw is a chance step, so no state holds the order of a deck.

    `seats` may note who plays each seat, so that a save remembers it. The rules and the advice ignore it.
    """

    seats: Annotated[tuple[Seated, ...], Meta(max_length=MAX_PLAYERS)] = ()

    @property
    def to_move(self) -> int:
        """The seat that decides next, or `CHANCE` or `OVER`."""
        return engine.to_move(self)

    def legal_actions(self) -> Sequence[Action]:
        """The choices open now, or the possible results of the chance step."""
        return engine.legal_actions(self)

    def apply(self, action: Action) -> Self:
        """The state after an action. Raises `IllegalStep`, naming the rule, if it is not allowed."""
        self._check(action)
        return cast(Self, engine.advance(self, action))

    def sample(self, rng: Random) -> Action:
        """A result for the chance step, drawn with its true probability."""
        if self.to_move != CHANCE:
            raise IllegalStep("nothing is to be drawn now")
        return chance.sample(self, self.agenda[0], rng)

    def describe(self, action: Action) -> str:
        """One line that says what a legal action does."""
        try:
            return wording.describe(self, action)
        except (LookupError, AttributeError, TypeError, AssertionError):  # An illegal action may have no description.
            self._check(action)
            raise

    def validate(self) -> None:
        """Raise an `OddSolverError`, naming the rule, if the state is impossible."""
        validation.validate(self)
        if len(self.seats) not in (0, len(self.players)):
            raise Impossible("'seats' is empty, or has one entry for each player")

    def view(self, seat: int | None) -> Self:
        """The state as a seat, or with None an onlooker, sees it: other hands and face-down rooms are unknown."""
        if seat is not None and not 0 <= seat < len(self.players):
            raise BadRequest(f"the seats of this game are 0 to {len(self.players) - 1}, not {seat}", field="player")
        return cast(Self, hands.view(self, seat))

    def _check(self, action: Action) -> None:
        if action not in self.legal_actions():
            raise IllegalStep(why_illegal(self, action))


GAME: Game[State, Action] = Game("boss-monster", State, Action)


def variants_named(names: Iterable[str]) -> tuple[Variant, ...]:
    """The variants of these names, each once."""
    chosen = {resolve_name("variant", name, VARIANTS) for name in names}
    return tuple(variant for variant in VARIANTS if variant in chosen)


def new_game(players: int = 2, *, bosses: Sequence[str] = (), variants: Iterable[str] = ()) -> State:
    """A game before any card is dealt. `bosses` names those of the first seats; chance deals the others."""
    if not MIN_PLAYERS <= players <= MAX_PLAYERS:
        raise BadRequest(f"a game has {MIN_PLAYERS} to {MAX_PLAYERS} players, not {players}", field="players")
    if len(bosses) > players:
        raise BadRequest(f"{len(bosses)} are named for {players} players", field="bosses")
    chosen = variants_named(variants)
    seats = [Player(resolve_name("boss", name, BOSSES)) for name in bosses] + [Player()] * (players - len(bosses))
    rounds = [("deal-boss", "deal-boss"), ("keep-boss",)] if "i-choose-you" in chosen else [("deal-boss",)]
    start = State(
        tuple(seats),
        order=tuple(range(players)),
        phase="deal",
        variants=chosen,
        agenda=tuple(Task(step, seat) for steps in rounds for seat in range(len(bosses), players) for step in steps),
        room_deck=ROOM_DECK,
        spell_deck=SPELL_DECK,
        hero_deck=hero_deck(players, "hard-mode" in chosen),
    )
    state = cast(State, engine.settle(start))
    state.validate()
    return state
