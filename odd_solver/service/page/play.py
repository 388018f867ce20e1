"""The operation `page.play`: where a table or a saved game stands after a draft, and what comes next."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

from msgspec import structs

from odd_solver.game import State
from odd_solver.game import actions as do
from odd_solver.game.actions import Action
from odd_solver.game.display.wording import format_prompt
from odd_solver.game.encounter import build_position
from odd_solver.game.loot import is_pointless_swap
from odd_solver.game.party import CardId
from odd_solver.game.phases import Phase
from odd_solver.game.table import Room
from odd_solver.preroll.ranking import ChoicesQuestion
from odd_solver.rules.dice import Dice
from odd_solver.rules.outcome import list_outcomes
from odd_solver.rules.setup import Setup
from odd_solver.rules.steps import Step
from odd_solver.service.page import saved_games
from odd_solver.service.page.choices import PageChoice, PageFork, describe_fork, list_choices
from odd_solver.service.page.fields import Draft, PageTable, Sitting
from odd_solver.service.page.reading_off import read_odds_question, read_position, read_table
from odd_solver.service.page.rooms import PageCopy, PageRoom, describe_copy, describe_room
from odd_solver.service.page.saved_games import SavedGame
from odd_solver.service.page.sentences import apply_sentence
from odd_solver.service.page.table_walk import TableWalk
from odd_solver.service.page.walk import Pause, Walk
from odd_solver.tabletop.errors import BadRequest
from odd_solver.tabletop.game import CHANCE, OVER
from odd_solver.tabletop.limits import Limit
from odd_solver.tabletop.operation import Reply, define_operation


class PlayRequest(Sitting, frozen=True, kw_only=True):
    """A sitting, and any changes to make before its draft is played.

    A `sentence` is laid over a table. The others are for a save. With `undo` the player's last move is taken back, and
    `copy` corrects which copy the card at hand is. A `seed` has the program deal from now on, and `real` has the player
    do so. With `whole`, the reply's save holds the draft as far as it is firm, and its events tell the whole game.
    """

    sentence: str | None = None
    undo: bool = False
    copy: CardId | None = None
    seed: int | None = None
    real: bool = False
    whole: bool = False


class GameEnd(Reply, frozen=True):
    """How a game ended, in the fields that `page.sheet` records."""

    dungeon: str | None
    floors: int
    level: int
    won: bool


class PlayReply(Reply, frozen=True, kw_only=True):
    """The sitting to go on with, as `table` or `save` and `draft`, and all that a screen shows of it.

    `docs/reference/page-requests.md` explains each field.
    """

    table: PageTable | None
    save: dict[str, Any] | None
    draft: Draft
    now: PageTable
    xp_needed: int
    phase: Phase
    prompt: str
    events: list[str]
    choices: list[PageChoice]
    doors: list[PageCopy]
    unseen: list[PageCopy]
    opens_door: bool
    room: PageRoom | None
    forks: list[PageFork]
    due: list[str]
    is_fatal: bool
    hand: list[str] | None
    left_out: Dice
    taken: list[Action]
    position: Setup | None
    played: tuple[Step, ...]
    rolling: list[str]
    odds: ChoicesQuestion | None
    end: GameEnd | None
    notes: tuple[str, ...] = ()


def walk_sitting(sitting: Sitting, game: SavedGame | None = None, *, from_start: bool = False) -> Walk:
    """Play a sitting's draft. `game` stands in place of its save."""
    if (sitting.table is None) == (sitting.save is None):
        raise BadRequest("give one of 'table' and 'save'")
    if sitting.table is not None:
        walk: Walk = TableWalk(sitting.table, sitting.cards, sitting.draft)
    else:
        game = game or _open_game(sitting)
        walk = Walk(saved_games.follow_log(game, from_start=from_start), sitting.draft, game.seed)
    walk.run()
    return walk


def _open_game(sitting: Sitting, seed: int | None = None, real: bool = False) -> SavedGame:
    game = saved_games.open_save(sitting.save or {})
    if real:
        return saved_games.forget_discards(replace(game, seed=None))
    if game.seed is None and sitting.draft.card:
        game = saved_games.forget_discards(game, sitting.draft.card)
    return game if seed is None else replace(game, seed=seed)


def play(request: PlayRequest, limit: Limit) -> PlayReply:
    """Play what a player has entered at her table or in a saved game, and say all that her screen should show."""
    if request.save is None:
        return _play_table(request)
    notes = saved_games.open_save(request.save).notes
    if request.sentence is not None:
        raise BadRequest("it goes with a 'table'", field="sentence")
    game = _open_game(request, request.seed, request.real)
    if request.copy:
        game = saved_games.swap_copy(game, request.copy)
    if request.undo:
        game, draft = saved_games.take_back_move(game)
        request = structs.replace(request, draft=draft)
    walk = walk_sitting(request, game, from_start=request.whole)
    pause = walk.firm if request.whole or game.seed is not None or walk.state.to_move == OVER else walk.pause
    reply = _describe_walk(walk, None, saved_games.write_save(game, pause.trail), pause)
    events = list(pause.trail.events) if request.whole else reply.events
    return structs.replace(reply, events=events, notes=notes)


def _play_table(request: PlayRequest) -> PlayReply:
    for name in ("undo", "copy", "seed", "real", "whole"):
        if getattr(request, name) not in (None, False):
            raise BadRequest("it goes with a 'save'", field=name)
    told = []
    if request.sentence is not None and request.table is not None:
        table, draft, reading = apply_sentence(request.sentence, request.table, request.draft, request.cards)
        request, told = structs.replace(request, table=table, draft=draft), [reading]
    walk = walk_sitting(request)
    assert isinstance(walk, TableWalk)
    reply = _describe_walk(walk, walk.paused_table, None, walk.pause)
    return structs.replace(reply, events=told + reply.events)


def list_open_actions(walk: Walk) -> list[Action]:
    """The actions on offer beside the forks. In an encounter she may stop, or heal before a boss round."""
    state = walk.firm.trail.state
    if state.to_move in (CHANCE, OVER):
        return []
    if state.phase == "dice":
        return [do.Resolve(guard=guard) for guard in (True, False)[: len(list_outcomes(build_position(state)))]]
    if walk.forks:
        return [each for each in state.legal_actions() if isinstance(each, do.Heal) and state.at_boss]
    has_no_way_down = state.floor == len(state.dungeon_card.floors) and not state.dungeon_card.boss
    possible = [each for each in state.legal_actions() if not (has_no_way_down and each == do.Descend())]
    return [each for each in possible if not is_pointless_swap(state, each)]


def _describe_walk(walk: Walk, table: PageTable | None, save: dict[str, Any] | None, pause: Pause) -> PlayReply:
    firm, now = walk.firm.trail, walk.now
    state, taken = firm.state, walk.taken[pause.taken :]
    forks = [fork for fork in walk.forks if len(fork.before) >= pause.taken]

    def read(shown: State) -> PageTable:
        return walk.read_table(shown) if isinstance(walk, TableWalk) else read_table(shown, None)

    has_landed = state.stage == "dice"
    asks_for_card = state.phase in ("turn", "stairs", "door", "draw") and walk.seed is None
    # A tentative choice may be fatal, and then the state has no room.
    inside = now.state if now.state.room else walk.forks[0].state if walk.forks else now.state
    is_in_room = bool(walk.forks) and state.to_move != OVER
    due = [*now.due] if now.state.phase != "lost" else [*now.events[len(firm.events) :], "That is fatal."]
    return PlayReply(
        table=table,
        save=save,
        draft=pause.draft,
        now=read(state),
        xp_needed=state.level_card.xp,
        phase=state.phase,
        prompt=format_prompt(state, state.phase),
        events=list(firm.events[walk.news : walk.forks[0].events_before if is_in_room else None]),
        choices=list_choices(state, list_open_actions(walk), taken if has_landed or not walk.forks else ()),
        doors=[describe_copy(state.card(card)) for card in state.doors],
        unseen=[describe_copy(state.card(card)) for card in (*state.unseen, *state.discards)] if asks_for_card else [],
        opens_door=state.stage == "door",
        room=describe_room(inside, walk.door) if state.to_move != OVER else None,
        forks=[describe_fork(fork, pause) for fork in forks if len(fork.options) > 1 or fork.state.phase == "turn"],
        due=due if state.to_move != OVER else [],
        is_fatal=now.state.phase == "lost",
        hand=list(map(str, walk.hand)) if not isinstance(walk, TableWalk) or walk.knows_hand else None,
        left_out=walk.left.roll if has_landed else (),
        taken=taken,
        position=read_position(state, read(state), firm.roll) if has_landed else None,
        played=firm.steps,
        rolling=list(map(str, state.here.progress.rolling)) if has_landed else [],
        odds=_read_odds(walk, read),
        end=_read_end(state, read(state)),
    )


def _read_odds(walk: Walk, read: Callable[[State], PageTable]) -> ChoicesQuestion | None:
    door = walk.forks[0].state if walk.forks else None
    if door is None or not (door.phase in ("turn", "opened") or door.at_boss):
        return None
    return read_odds_question(door.but(room=Room(door.here.card or walk.door)), read(door))


def _read_end(state: State, table: PageTable) -> GameEnd | None:
    if state.to_move != OVER:
        return None
    return GameEnd(table.dungeon, state.floor - (not state.at_boss), state.level, state.won)


OPERATIONS = [define_operation("page.play", play)]
