"""The data of a position, which the other modules of the rules read and replace."""

from typing import Annotated, Literal

from msgspec import Meta

from odd_solver.karak.rules.board import Board, Cell, Tile
from odd_solver.karak.rules.components import FULL_BAG, MAX_PLAYERS, MIN_PLAYERS, Item, Monster, Token
from odd_solver.karak.rules.fighter import Fighter
from odd_solver.karak.rules.player import Player
from odd_solver.karak.rules.turn import CHANCE_PHASES, Turn
from odd_solver.tabletop.decoding import Value
from odd_solver.tabletop.errors import BadRequest
from odd_solver.tabletop.game import CHANCE, OVER

Ending = Literal["dragon", "six_chests", "closed", "turn_cap"]
Controller = Literal["person", "advisor", "baseline", "random"]
"""Who makes the decisions of a seat: a person or one of the bots."""


class Table(Value, frozen=True):
    """The fields of a position, and what follows from them directly. `State` adds the rules and explains the fields."""

    players: Annotated[tuple[Player, ...], Meta(min_length=MIN_PLAYERS, max_length=MAX_PLAYERS)]
    board: Board
    bag: Annotated[tuple[Token, ...], Meta(max_length=len(FULL_BAG))]
    turn: Turn
    expert: bool = False
    ending: Ending | None = None
    seats: Annotated[tuple[Controller, ...], Meta(max_length=MAX_PLAYERS)] = ()

    @property
    def to_move(self) -> int:
        """The seat that decides next, or `CHANCE` or `OVER`."""
        if self.ending:
            return OVER
        return CHANCE if self.turn.phase in CHANCE_PHASES else self.turn.seat

    @property
    def player(self) -> Player:
        """The hero whose turn it is."""
        return self.players[self.turn.seat]

    @property
    def here(self) -> Tile:
        """The tile under the hero whose turn it is."""
        return self.board[self.player.at]

    @property
    def filled_rooms(self) -> int:
        """How many tokens the rooms on the map have taken from the bag, with those drawn for a new room."""
        rooms = sum(tile.kind == "room" for tile in self.board.tiles)
        return rooms - (self.turn.phase in ("token", "choose")) + len(self.turn.tokens)

    @property
    def tokens_in_view(self) -> list[Token]:
        """The tokens that are in rooms, that have just been drawn, or that wait to be turned into loot."""
        return [*self.turn.tokens, *filter(None, [self.turn.beaten, *(tile.token for tile in self.board.tiles)])]

    @property
    def items_in_view(self) -> list[Item]:
        """The items that heroes carry or that lie on tiles."""
        carried = [item for player in self.players for item in player.items]
        return carried + [item for tile in self.board.tiles for item in tile.items]

    @property
    def winners(self) -> tuple[int, ...]:
        """The seats that won or share the win. There are none while the game goes on, or at the turn cap."""
        if self.ending in (None, "turn_cap"):
            return ()
        if self.ending == "six_chests":
            return tuple(seat for seat, player in enumerate(self.players) if player.has_full_hoard)
        best = max(player.points for player in self.players)
        return tuple(seat for seat, player in enumerate(self.players) if player.points == best)

    @property
    def fight(self) -> tuple[Fighter, Monster]:
        """The hero and the monster that fight on the current tile."""
        monster = self.here.monster
        if monster is None:
            raise BadRequest("there is no monster on the hero's tile")
        return self.player.fighter(first_step=self.turn.steps == 1), monster

    @property
    def refuge(self) -> Cell:
        """The cell that the hero retreats to after a fight that is not won.

        It is the last tile without a monster that she left in this turn, or else the tile on which the turn began.
        """
        trail = self.turn.trail
        return next((cell for cell in reversed(trail) if not self.board[cell].monster), (*trail, self.player.at)[0])
