"""Plays a draft on a table that its player counts loosely, and takes her word where a whole game would refuse."""

from dataclasses import replace

from msgspec import structs

from odd_solver.game import State, encounter, loot, phases
from odd_solver.game import actions as do
from odd_solver.game.actions import Action
from odd_solver.game.party import add_cards, remove_cards
from odd_solver.game.table import Room
from odd_solver.rules.card_file import Cards
from odd_solver.rules.dice import COLORS, Dice
from odd_solver.rules.position import PendingDie
from odd_solver.service.page.events import describe_entry
from odd_solver.service.page.fields import Draft, PageTable
from odd_solver.service.page.laying_out import balance_piles, lay_out
from odd_solver.service.page.reading_off import read_table
from odd_solver.service.page.trail import Trail
from odd_solver.service.page.walk import Walk

# While the player does not count the closed doors, the state has this many, so that she can always go on.
_UNCOUNTED_DOORS = 2


class TableWalk(Walk):
    """A walk from a table. The player may skip loot, leave exploring unsaid, and enter other dice than her hand."""

    def __init__(self, table: PageTable, own: Cards | None, draft: Draft) -> None:
        self.given = table
        self.counts_doors = table.closed is not None or table.at == "new"
        self.knows_hand = all(hero.hero or hero.dice for hero in table.heroes)
        self.paused_table = table
        self._knows_cards = all(hero.hero for hero in table.heroes)
        self._is_at_door = table.at in ("door", "roll") and draft.card is not None
        self._is_paid = table.at == "roll"
        self._takes_any_roll = draft.ready or self._is_paid or not self.knows_hand
        super().__init__(Trail(lay_out(table, own, draft.card)), draft)

    def read_table(self, state: State) -> PageTable:
        return read_table(state, self.given, counts_doors=self.counts_doors)

    def _advance(self) -> bool:
        state = self.state
        if state.stage in ("turn", "stairs") and self.door is None:
            room = max(0, state.traits.door_limit - len(state.doors) - 1)
            closed = state.closed if self.counts_doors else max(1, min(room, _UNCOUNTED_DOORS))
            state = state.but(closed=closed, unnamed_doors=0)
        if state.phase == "drain" and not self._knows_cards:
            state = phases.settle(state.but(stage="prepare"))
        self.now = self.now.with_state(balance_piles(state))
        if state.phase == "loot" and (self.left.card or not self._knows_cards):
            self._skip_loot()
            return True
        return super()._advance()

    def _note_pause(self) -> None:
        if self.door is None:
            super()._note_pause()
            is_untouched = not self.now.log and (self._is_at_door or self._is_paid)
            table = self.read_table(self.state)
            self.paused_table = structs.replace(table, at=self.given.at) if is_untouched else table

    def _play(self, action: Action) -> None:
        if isinstance(action, do.Explore) and not self.counts_doors:
            self.now = self.now.with_state(self.state.but(closed=0))
        if isinstance(action, do.Explore | do.Descend):
            self.counts_doors = True
        if isinstance(action, do.Rolled) and self.state.stage == "roll":
            rolling = tuple(PendingDie(each.seat, each.color) for each in action.dice)
            progress = structs.replace(self.state.here.progress, rolling=rolling)
            self.now = self.now.with_state(self.state.with_room(progress=progress))
        super()._play(action)
        if not self.forks and isinstance(action, do.Resolve | do.Flee | do.Sneak):
            self._is_at_door = self._is_paid = False

    def _find_forced_action(self) -> Action | None:
        if self.state.phase == "level":
            return loot.find_cheapest_payment(self.state)
        return super()._find_forced_action()

    def _skip_loot(self) -> None:
        """End the turn without saying what the card became. It leaves the deck all the same."""
        state, card = self.state, self.state.here.card
        state = state.but(stage="end", room=None, doors=remove_cards(state.doors, card))
        spent = add_cards(state.spent, card) if self._knows_cards else state.spent
        told = (f"No loot is noted for the {state.card(card or '').card.name}.",) * self._knows_cards
        self.now = replace(self.now, state=phases.settle(state.but(spent=spent)), events=self.now.events + told)

    def _approach_card(self, name: str) -> bool:
        if self.state.phase == "stairs" and not self.state.door_count:
            self.now = self.now.with_state(self.state.but(closed=1))
        return super()._approach_card(name)

    def _open_door(self) -> None:
        """A party that meets a card while no door is closed must have explored first."""
        state = self.state
        if not self._is_at_door and not state.closed and do.Explore() in state.legal_actions():
            self._play(do.Explore())
        elif self._is_at_door:
            self.door = self._find_copy(self.left.card or "")
            doors = (*state.doors, self.door)
            opened = state.but(stage="opened", room=Room(self.door), doors=doors, just_uncovered=False)
            self.now = self.now.with_state(opened)
        else:
            self.now = self.now.with_state(state.but(closed=max(1, state.closed))).play(do.Open())

    def _list_fork_options(self) -> list[Action]:
        state, count = self.state, self.left.open_doors
        if count and self.door and not self.forks:
            others = [card for card in state.doors if card != self.door][: count - 1]
            unnamed = count - 1 - len(others)
            closed = max(unnamed, min(state.closed + unnamed, state.traits.door_limit - len(others) - 1))
            state = state.but(doors=(*others, self.door), closed=closed, unnamed_doors=unnamed)
            state = state.but(stage="opened", room=Room(self.door), just_uncovered=False)
            self.now = self.now.with_state(balance_piles(state))
        return super()._list_fork_options()

    def _take_option(self, action: Action) -> None:
        if not (self._is_paid and isinstance(action, do.Enter)):
            self._play(action)
            return
        entered = self.state.but(stage="prepare", room=Room(action.card, action.option), just_uncovered=False)
        self.now = replace(self.now, state=encounter.gather(entered, do.Gather()), due=tuple(describe_entry(entered)))

    def _pop_dice(self) -> Dice | None:
        state = self.state
        if state.stage != "roll":
            return super()._pop_dice()
        may_hold_any = self._is_paid and any(
            (storage := state.kit(seat).storage) and storage.leftovers for seat in state.seats
        )
        colors = COLORS if may_hold_any else encounter.build_encounter(state).colors
        dice = tuple(each for each in self.left.roll if each.color in colors and each.seat in state.seats)
        if not self.left.roll or not (self._takes_any_roll or len(dice) >= len(state.here.progress.rolling)):
            return None
        self.left = structs.replace(self.left, roll=tuple(each for each in self.left.roll if each not in dice))
        return dice
