"""A moment of a game of One Deck Dungeon, with the interface that every game shares."""

from random import Random
from typing import Final, Self

from odd_solver.game import encounter, phases, validation
from odd_solver.game.actions import Action, Flee, Pass, Reveal, Rolled
from odd_solver.game.corrections import fit_to_cards
from odd_solver.game.display import wording
from odd_solver.game.phases import CHANCE_PHASES, ENDINGS, Phase
from odd_solver.game.table import Table
from odd_solver.game.timekeeping import count_cards_due
from odd_solver.rules.dice import die, in_order
from odd_solver.rules.position import Position
from odd_solver.tabletop.errors import IllegalStep
from odd_solver.tabletop.game import CHANCE, OVER, Game


class State(Table, frozen=True, kw_only=True):
    """One moment of a game: all that the players can see on the table. It never changes; `apply` gives the next.

    `new_game` makes one. The party decides together, so every decision belongs to seat 0.
    """

    @property
    def phase(self) -> Phase:
        """What the game waits for."""
        return phases.get_phase(self)

    @property
    def to_move(self) -> int:
        """0 if the party must decide, `CHANCE` if a card or a roll is awaited, and `OVER` at the end."""
        now = phases.get_phase(self)
        return CHANCE if now in CHANCE_PHASES else OVER if now in ENDINGS else 0

    @property
    def won(self) -> bool:
        """Whether the boss is beaten."""
        return self.stage == "won"

    @property
    def position(self) -> Position | None:
        """The encounter that the party is in, as `solve` takes it, with health, deck and stairs. None between them."""
        return encounter.build_table_position(self) if self.stage in validation.IN_ENCOUNTER else None

    def legal_actions(self) -> list[Action]:
        """The choices open now, or the cards that can be turned up. Rolls are too many to list.

        In the `dice` phase this is a short menu from which every position can be reached (see `Select`), and `apply`
        takes any other legal step as well.
        """
        now = phases.get_phase(self)
        return phases.list_choices(self, now) + phases.list_heals(self, now)

    def apply(self, action: Action) -> Self:
        """The state after the action. Raises `IllegalStep`, naming the rule, if the action is not allowed."""
        now = phases.get_phase(self)
        if not phases.belongs_in(action, now):
            raise IllegalStep(
                wording.explain_wrong_phase(action, now), rule="R24" if isinstance(action, Flee) else None
            )
        if refusal := phases.check_action(self, action):
            raise refusal
        return phases.settle(phases.apply_action(self, action))

    def sample(self, rng: Random) -> Action:
        """A result for the chance step, drawn with its true probability."""
        match phases.get_phase(self):
            case "roll":
                rolling = self.here.progress.rolling
                return Rolled(in_order([die(color, rng.randint(1, 6), seat) for seat, color, _ in rolling]))
            case "time":
                return Pass(tuple(rng.sample(self.unseen, count_cards_due(self))))
            case "draw" | "door":
                return Reveal(rng.choice(self.unseen))
        raise IllegalStep("nothing is to be rolled or drawn now")

    def describe(self, action: Action) -> str:
        """One line that says what an allowed action does here."""
        return wording.describe_action(self, action)

    def validate(self) -> None:
        """Raise an `OddSolverError`, naming the rule, if the state is impossible."""
        validation.validate(self)

    def __str__(self) -> str:
        from odd_solver.game.display.text import format_table

        return format_table(self)


GAME: Final[Game[State, Action]] = Game("one-deck-dungeon", State, Action, fit_to_cards=fit_to_cards)
