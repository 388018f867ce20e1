"""A position of Boss Monster, behind the interface that every game shares."""

from collections.abc import Iterable, Sequence
from random import Random
from typing import Annotated, Literal, Self, cast

from msgspec import Meta

from odd_solver.boss_monster.rules import chance, engine, hands, validation, wording
from odd_solver.boss_monster.rules.actions import MAX_PLAYERS, MIN_PLAYERS, Action
from odd_solver.boss_monster.rules.cards import BOSSES, ROOM_DECK, SPELL_DECK, list_heroes
from odd_solver.boss_monster.rules.refusals import make_refusal
from odd_solver.boss_monster.rules.table import VARIANTS, Player, Table, Task, Variant
from odd_solver.tabletop.errors import BadRequest, IllegalStep, Impossible
from odd_solver.tabletop.game import CHANCE, Game
from odd_solver.tabletop.names import resolve_name

Controller = Literal["person", "rival", "advisor", "baseline"]
"""Who makes the decisions of a seat: a person, a rival at a real table whose hand is not seen, or a bot."""


class State(Table, frozen=True):
    """An immutable position. Every draw is a chance step, so no state holds the order of a deck.

    Its fields are those of `Table`, and `seats`, which may note who plays each seat so that a save remembers it. The
    rules and the advice ignore `seats`.
    """

    seats: Annotated[tuple[Controller, ...], Meta(max_length=MAX_PLAYERS)] = ()

    @property
    def to_move(self) -> int:
        """The seat that decides next, or `CHANCE` or `OVER`."""
        return engine.find_seat_to_move(self)

    def legal_actions(self) -> Sequence[Action]:
        """Return the choices that are open now or, at a chance step, the possible results."""
        return engine.list_actions(self)

    def apply(self, action: Action) -> Self:
        """Return the state after an action. An action that is not legal raises `IllegalStep`, which names the rule."""
        self._check(action)
        return cast(Self, engine.apply_action(self, action))

    def sample(self, rng: Random) -> Action:
        """Draw a result for the chance step from `rng`, with its true probability."""
        if self.to_move != CHANCE:
            raise IllegalStep("nothing is to be drawn now")
        return chance.sample(self, self.agenda[0], rng)

    def describe(self, action: Action) -> str:
        """Say in one line what a legal action does."""
        try:
            return wording.describe(self, action)
        except (LookupError, AttributeError, TypeError, AssertionError):  # An illegal action may have no description.
            self._check(action)
            raise

    def validate(self) -> None:
        """Raise an `OddSolverError`, naming the rule, if the state is impossible."""
        validation.validate(self)
        if len(self.seats) not in (0, len(self.players)):
            raise Impossible("expected no entry, or one for each player", field="seats")

    def view(self, seat: int | None) -> Self:
        """Return the state as a seat sees it, with the other hands and face-down rooms unknown.

        If `seat` is None, the view is that of an onlooker.
        """
        if seat is not None and not 0 <= seat < len(self.players):
            raise BadRequest(f"the seats of this game are 0 to {len(self.players) - 1}, not {seat}", field="player")
        return cast(Self, hands.view(self, seat))

    def _check(self, action: Action) -> None:
        if action not in self.legal_actions():
            raise make_refusal(self, action)


GAME: Game[State, Action] = Game("boss-monster", State, Action)


def resolve_variants(names: Iterable[str]) -> tuple[Variant, ...]:
    """Return the variants that these names spell, each once."""
    chosen = {resolve_name("variant", name, VARIANTS, "variants") for name in names}
    return tuple(variant for variant in VARIANTS if variant in chosen)


def new_game(players: int = 2, *, bosses: Sequence[str] = (), variants: Iterable[str] = ()) -> State:
    """Set up a game for 2 to 4 `players`, before any card is dealt.

    `bosses` names the bosses of the first seats, and chance deals the others. `variants` may name `i-choose-you`,
    `machinations`, `hard-mode`, `unlimited-lives`, `mulligan`, `keep-seven` and `crushinator-faq`.
    """
    if not MIN_PLAYERS <= players <= MAX_PLAYERS:
        raise BadRequest(f"a game has {MIN_PLAYERS} to {MAX_PLAYERS} players, not {players}", field="players")
    if len(bosses) > players:
        raise BadRequest(f"{len(bosses)} are named for {players} players", field="bosses")
    chosen = resolve_variants(variants)
    seats = [Player(resolve_name("boss", name, BOSSES, "bosses")) for name in bosses] + [Player()] * (
        players - len(bosses)
    )
    rounds = [("deal-boss", "deal-boss"), ("keep-boss",)] if "i-choose-you" in chosen else [("deal-boss",)]
    start = State(
        tuple(seats),
        order=tuple(range(players)),
        phase="deal",
        variants=chosen,
        agenda=tuple(Task(step, seat) for steps in rounds for seat in range(len(bosses), players) for step in steps),
        room_deck=ROOM_DECK,
        spell_deck=SPELL_DECK,
        hero_deck=list_heroes(players, "hard-mode" in chosen),
    )
    state = cast(State, engine.settle(start))
    state.validate()
    return state
