"""Plays a draft by the rules of the whole game, and fills in every action that needs no word from the player."""

from dataclasses import dataclass
from functools import partial
from typing import NamedTuple

from msgspec import structs

from odd_solver.game import State, encounter, phases
from odd_solver.game import actions as do
from odd_solver.game.actions import Action
from odd_solver.game.table import Room
from odd_solver.game.validation import IN_ENCOUNTER
from odd_solver.rules.cards import DeckCard
from odd_solver.rules.dice import Dice, Die, die, in_order
from odd_solver.rules.position import PendingDie
from odd_solver.service.page.fields import Draft
from odd_solver.service.page.trail import Trail
from odd_solver.tabletop.errors import Impossible
from odd_solver.tabletop.game import CHANCE
from odd_solver.tabletop.seeds import make_rng


@dataclass
class Fork:
    """A choice on the way to the roll. The draft's actions `before` it stay if the player takes another one here."""

    state: State
    options: list[Action]
    before: tuple[Action, ...]
    events_before: int
    taken: Action | None = None


class Pause(NamedTuple):
    """A point from which the game can go on, what is left of the draft there, and how many actions it has taken."""

    trail: Trail
    draft: Draft
    taken: int = 0


def find_forced_action(state: State) -> Action | None:
    """The action that leaves the player nothing to decide. Nobody looks at the cards that time discards."""
    if state.phase not in ("time", "rescue", "level"):
        return None
    actions = [each for each in state.legal_actions() if state.phase == "rescue" or not isinstance(each, do.Heal)]
    return actions[0] if len(actions) == 1 or state.phase == "rescue" else None


def list_free_copies(state: State, name: str) -> list[DeckCard]:
    """The copies of a card that a door can hold, an open door's first. `name` is the card's, or that of any copy."""
    card, free = state.catalog.find_card(name)[0], [*state.doors, *state.unseen]
    return [state.card(each) for each in free if state.card(each).card == card]


class Walk:
    """One pass through a draft. With a `seed` the program rolls and deals, and otherwise the draft says what came up.

    The choices before a roll are tentative until dice land or the draft is `ready`. `now` counts them, and `firm` does
    not. `pause` is the last point between two encounters, and `news` is the first event of the player's last move.
    """

    def __init__(self, start: Trail, draft: Draft, seed: int | None = None) -> None:
        self.now, self.seed = start, seed
        self.firm = self.pause = Pause(start, draft)
        self.forks: list[Fork] = []
        self.taken: list[Action] = []
        self.hand: list[PendingDie] = []
        self.left = draft
        self.door: str | None = None
        self.news = len(start.events)
        self.is_tentative = False
        self._may_roll = draft.ready

    def run(self) -> None:
        """Play on until something is asked of the player."""
        goes_on = True
        while goes_on:
            goes_on = self._advance()
            if not self.is_tentative:
                self.firm = Pause(self.now, self._get_draft_after_firm(), len(self.taken))

    @property
    def state(self) -> State:
        return self.now.state

    def _get_draft_after_firm(self) -> Draft:
        is_inside = self.state.room is not None
        return structs.replace(self.left, card=None if is_inside else self.left.card, ready=False)

    def _play(self, action: Action) -> None:
        self.now = self.now.play(action)
        has_ended = isinstance(action, do.Resolve) and self.state.stage != "dice"
        if has_ended or isinstance(action, do.Flee | do.Sneak):
            self.left, self.forks, self.hand, self.door = Draft(actions=self.left.actions), [], [], None
            self.is_tentative = self._may_roll = False
        elif isinstance(action, do.Rolled):
            self.is_tentative = False

    def _advance(self) -> bool:
        state = self.state
        if state.phase in ("turn", "loot", "stairs") or (state.phase == "prepare" and state.at_boss):
            self._note_pause()
        if state.phase == "dice" and self.seed is None:  # A party may have no dice to roll for a peril.
            self.is_tentative = False
        if state.phase == "time" and self.seed is not None:
            return self._sample()
        if forced := self._find_forced_action():
            self._play(forced)
            return True
        if self.left.card and self.door is None and self._approach_card(self.left.card):
            return True
        if state.phase == "roll" and state.stage != "dice":
            return self._roll()
        if options := self._list_fork_options():
            return self._take_fork(options)
        if state.to_move == CHANCE and self.seed is not None:
            return self._sample()
        return bool(self.left.actions) and not self.is_tentative and self._play_next_action()

    def _note_pause(self) -> None:
        if self.door is None:
            self.pause = Pause(self.now, self.left, len(self.taken))

    def _find_forced_action(self) -> Action | None:
        return find_forced_action(self.state)

    def _sample(self) -> bool:
        assert self.seed is not None
        self._play(self.state.sample(make_rng(self.seed, "chance", len(self.now.log))))
        return True

    def _pop_action(self) -> Action:
        action, *rest = self.left.actions
        self.left = structs.replace(self.left, actions=tuple(rest))
        return action

    def _play_next_action(self) -> bool:
        self.news = len(self.now.events)
        self.taken.append(self._pop_action())
        self._play(self.taken[-1])
        return True

    def _find_copy(self, name: str) -> str:
        if not (copies := [copy.id for copy in list_free_copies(self.state, name)]):
            raise Impossible(f"no copy of the {self.state.catalog.find_card(name)[0].name} is left in the dungeon")
        return name if name in copies else copies[0]

    def _approach_card(self, name: str) -> bool:
        """Take one step towards the card that the player faces. A door that is open already needs none."""
        if self.state.phase == "stairs":
            self._play(do.Stay())
        elif self.state.phase == "turn" and self._find_copy(name) in self.state.doors:
            self.door = self._find_copy(name)
        elif self.state.phase == "turn":
            self._open_door()
        elif self.state.phase == "door" and self.state.stage == "door":
            self.door = self._find_copy(name)
            self._play(do.Reveal(self.door))
        else:
            return False
        return True

    def _open_door(self) -> None:
        self._play(do.Open())

    def _list_fork_options(self) -> list[Action]:
        state = self.state
        if state.phase == "turn" and self.door:
            return [each for each in state.legal_actions() if getattr(each, "card", None) == self.door]
        is_before_roll = state.stage in IN_ENCOUNTER and state.stage != "dice"
        if state.phase == "opened" or (is_before_roll and state.phase in ("drain", "prepare", "keep", "assign")):
            return phases.list_choices(state, state.phase)
        return []

    def _take_fork(self, options: list[Action]) -> bool:
        state = self.state
        if self.left.actions and isinstance(self.left.actions[0], do.Heal):
            return self._play_next_action()
        fork = Fork(state, options, tuple(self.taken), len(self.now.events))
        self.forks.append(fork)
        self.is_tentative = not self._may_roll
        fork.taken = self._pop_option(options) or self._find_default(options)
        if fork.taken is None:
            return False
        if isinstance(fork.taken, do.Flee | do.Sneak):
            self.news = len(self.now.events)
        self.taken.append(fork.taken)
        self._take_option(fork.taken)
        return True

    def _take_option(self, action: Action) -> None:
        self._play(action)

    def _pop_option(self, options: list[Action]) -> Action | None:
        """The draft's choice at a fork. One that an edit has made impossible is dropped, with all that followed it."""
        if not self.left.actions or not phases.belongs_in(self.left.actions[0], self.state.phase):
            return None
        action = self._pop_action()
        if isinstance(action, do.Enter | do.Sneak):
            action = structs.replace(action, card=self.door or self.state.here.card)
        if action in options:
            return action
        self.left = structs.replace(self.left, actions=())
        return None

    def _find_default(self, options: list[Action]) -> Action | None:
        """The only option, fighting, rolling with no feat, or keeping the highest dice that no roll effect discards.

        A peril's option is the draft's, or the one whose dice were entered.
        """
        if keeps := [each for each in options if isinstance(each, do.Keep)]:
            land = partial(encounter.build_scene(self.state).apply_roll_effects, opening=True)
            return max(keeps, key=lambda keep: sum(land(each.color, each.pips)[0] for each in keep.dice))
        entries = [each for each in options if isinstance(each, do.Enter)]
        if len(entries) > 1 and self.left.option is not None:
            return entries[self.left.option]
        if len(entries) > 1:
            colors = [each.color for each in self.left.roll]
            rooms = [self.state.but(room=Room(each.card, each.option)) for each in entries]
            fits = [sum(map(colors.count, encounter.build_encounter(room).colors)) for room in rooms]
            return entries[fits.index(max(fits))] if fits.count(max(fits)) == 1 else None
        return next((each for each in options if isinstance(each, do.Enter | do.Gather) or len(options) == 1), None)

    def _roll(self) -> bool:
        self.hand += self.state.here.progress.rolling
        if (dice := self._pop_dice()) is not None:
            self._may_roll = False
            self._play(do.Rolled(in_order(dice)))
            return True
        if self.seed is not None and not self.is_tentative:
            self._may_roll = False
            return self._sample()
        self.hand += _list_further_dice(self.state)
        return False

    def _pop_dice(self) -> Dice | None:
        """Take the dice that the game waits for from those that the player entered, if they are all there."""
        left, found = list(self.left.roll), list[Die]()
        for wanted in self.state.here.progress.rolling:
            fitting = next((each for each in left if (each.seat, each.color) == (wanted.seat, wanted.color)), None)
            if fitting is None:
                return None
            left.remove(fitting)
            found.append(fitting)
        self.left = structs.replace(self.left, roll=tuple(left))
        return tuple(found)


def _list_further_dice(state: State) -> tuple[PendingDie, ...]:
    """The dice that follow a feat's with no decision between, so that the player can roll them all at once."""
    if state.stage != "feat":
        return ()
    sixes = in_order([die(each.color, 6, each.seat) for each in state.here.progress.rolling])
    further = state.apply(do.Rolled(sixes)).here.progress.rolling
    if state.here.gamble is None:
        return further
    # A gamble's dice must not mix with other H dice, and what they show may change the dice that follow.
    is_apart = encounter.get_gamble(state).strength_on_even or any(each.color == "H" for each in further)
    return () if is_apart else further
