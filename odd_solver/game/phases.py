"""The phases of the game: which actions each allows, and how the game runs on by itself between two of them."""

from collections.abc import Callable, Iterable, Iterator
from itertools import groupby, product
from typing import Any, Literal, NamedTuple, assert_never, cast

from odd_solver.game import actions as do
from odd_solver.game import encounter, loot, turns
from odd_solver.game.actions import Action
from odd_solver.game.damage import assign, check_heal, count_tokens_to_survive, heal, list_dying
from odd_solver.game.dice_menu import list_dice_menu
from odd_solver.game.table import AnyTable, Stage, Table
from odd_solver.game.timekeeping import check_pass, pass_time, put_time_on_stairs
from odd_solver.rules import feats
from odd_solver.rules.dice import Dice, die
from odd_solver.rules.uses import list_subsets
from odd_solver.tabletop.errors import IllegalStep

Phase = Literal[
    "draw",
    "time",
    "door",
    "roll",
    "turn",
    "opened",
    "drain",
    "prepare",
    "keep",
    "dice",
    "store",
    "assign",
    "rescue",
    "loot",
    "level",
    "stairs",
    "won",
    "lost",
]
CHANCE_PHASES: tuple[Phase, ...] = ("draw", "time", "door", "roll")
ENDINGS: tuple[Phase, ...] = ("won", "lost")
_HEALING_PHASES: tuple[Phase, ...] = ("turn", "opened", "drain", "prepare", "dice", "rescue", "loot", "level", "stairs")


class _Handler(NamedTuple):
    """The phases that take one kind of action, the function that applies it, and the one that checks it first."""

    phases: tuple[Phase, ...]
    apply: Callable[[Any, Any], Any]
    check: Callable[[Table, Any], IllegalStep | None] = lambda table, action: None


_HANDLERS: dict[type, _Handler] = {
    do.Reveal: _Handler(("draw", "door"), turns.reveal, turns.check_reveal),
    do.Pass: _Handler(("time",), pass_time, check_pass),
    do.Rolled: _Handler(("roll",), encounter.land_dice),
    do.Explore: _Handler(("turn",), turns.explore, turns.check_explore),
    do.Open: _Handler(("turn",), turns.open_door, turns.check_open),
    do.Enter: _Handler(("turn", "opened"), turns.enter, turns.check_enter),
    do.Sneak: _Handler(("turn", "opened"), turns.sneak, turns.check_sneak),
    do.Flee: _Handler(("opened",), turns.flee, turns.check_flee),
    do.Drain: _Handler(("drain",), encounter.drain, encounter.check_drain),
    do.Feat: _Handler(("prepare",), encounter.use_feat, encounter.check_feat),
    do.Keep: _Handler(("keep",), encounter.keep, encounter.check_keep),
    do.Gather: _Handler(("prepare",), encounter.gather, encounter.check_gather),
    do.Select: _Handler(("dice",), encounter.select, encounter.check_select),
    **dict.fromkeys((do.Place, do.Trade, do.Discard, do.Use), _Handler(("dice",), encounter.take_step)),
    do.Resolve: _Handler(("dice",), encounter.resolve),
    do.Store: _Handler(("store",), encounter.store, encounter.check_store),
    do.Assign: _Handler(("assign",), assign),
    do.Heal: _Handler(_HEALING_PHASES, heal, check_heal),
    do.Loot: _Handler(("loot",), loot.take_loot, loot.check_loot),
    do.Advance: _Handler(("level",), loot.advance, loot.check_advance),
    do.Descend: _Handler(("turn", "stairs"), turns.descend, turns.check_descend),
    do.Stay: _Handler(("stairs",), turns.stay, turns.check_stay),
}


def get_phase(table: Table) -> Phase:
    """What the game waits for. Damage is settled before time (R56), and both before the next stage."""
    if table.stage in ENDINGS:
        return cast(Phase, table.stage)
    if table.blows:
        return "assign"
    if list_dying(table):
        return "rescue"
    if table.due:
        return "time"
    if table.unnamed_doors and table.stage == "turn":
        return "door"
    return "roll" if table.here.progress.rolling else cast(Phase, table.stage)


def belongs_in(action: Action, now: Phase) -> bool:
    """Whether an action is of a kind that this phase takes."""
    return type(action) in _HANDLERS and now in _HANDLERS[type(action)].phases


def check_action(table: Table, action: Action) -> IllegalStep | None:
    """The error for an action that fits the phase but breaks a rule, or None. The referee checks the dice later."""
    if getattr(action, "seat", 0) not in table.seats:
        return IllegalStep("there is no partner", field="seat")
    return _HANDLERS[type(action)].check(table, action)


def apply_action(table: AnyTable, action: Action) -> AnyTable:
    """The table right after a legal action. Call `settle` on it to let the game run on."""
    after: AnyTable = _HANDLERS[type(action)].apply(table, action)
    return after


def list_choices(table: Table, now: Phase | Stage) -> list[Action]:
    """The legal actions of a phase or a stage, apart from Healing."""
    if now == "dice":
        return list(list_dice_menu(encounter.build_position(table), table.here.selected))
    return [action for action in _list_candidates(table, now) if not check_action(table, action)]


def list_heals(table: Table, now: Phase) -> list[Action]:
    """The legal uses of Healing."""
    if not table.tokens or now not in _HEALING_PHASES:
        return []
    return [action for action in map(do.Heal, table.seats) if not check_action(table, action)]


def _list_candidates(table: Table, now: Phase | Stage) -> Iterable[Action]:
    """The actions that a phase or a stage may allow, before they are checked."""
    match now:
        case "draw" | "door":
            return map(do.Reveal, table.unseen)
        case "time":
            return [do.Pass()]
        case "turn":
            return [*_list_ways_in(table), do.Open(), do.Explore(), do.Descend()]
        case "opened":
            return [*_list_ways_in(table), do.Flee(), do.Flee(deal=True)]
        case "drain":
            return [do.Drain(card) for member in table.heroes for card in member.items]
        case "prepare":
            return [*map(do.Gather, range(table.level_card.bonus_dice + 1)), *_list_feats(table)]
        case "keep":
            return map(do.Keep, feats.list_keepable(encounter.get_gamble(table), table.here.thrown))
        case "store":
            return map(do.Store, _list_subsets_by_color(table.here.progress.pool))
        case "assign":
            return map(do.Assign, table.seats)
        case "loot":
            return loot.list_loot_choices(table)
        case "level":
            return loot.list_level_payments(table)
        case "stairs":
            return [do.Descend(), do.Stay()]
        case "dice" | "roll" | "feat" | "rescue" | "begin" | "strike" | "end" | "won" | "lost":
            return ()
    assert_never(now)


def _list_ways_in(table: Table) -> Iterator[Action]:
    for card in turns.list_enterable(table):
        options = range(len(table.card(card).card.options)) or [None]
        yield from (do.Enter(card, option) for option in options)
        yield do.Sneak(card)


def _list_feats(table: Table) -> Iterator[Action]:
    for seat, member in enumerate(table.heroes):
        if feat := table.kit(seat).side.feat:
            yield from (do.Feat(seat, gamble) for gamble in range(len(feat.gambles)))
            for dice in list_subsets(tuple([die(color, 1) for color in member.stored]), least=1):
                yield do.Feat(seat, stored=tuple([each.color for each in dice]))


def _list_subsets_by_color(pool: Dice) -> Iterator[Dice]:
    """Each choice among the dice, where dice of one hero and colour count as alike whatever they show."""
    kinds = [list(alike) for _, alike in groupby(pool, lambda each: (each.seat, each.color))]
    for counts in product(*(range(len(alike), -1, -1) for alike in kinds)):
        yield tuple(each for alike, count in zip(kinds, counts, strict=True) for each in alike[:count])


def settle(table: AnyTable) -> AnyTable:
    """Let the game run on until it needs a decision, a card or a roll."""
    while table.stage not in ENDINGS and not table.blows:
        if needed := count_tokens_to_survive(table):
            return table if needed <= table.tokens_left else table.but(stage="lost", room=None, due=0)
        if not table.due or table.stage == "begin":  # A floor's opening time passes with that of its first turn.
            following = advance_stage(table)
        else:
            following = None if table.deck else put_time_on_stairs(table)
        if following is None:
            return table
        table = following
    return table


def advance_stage(table: AnyTable) -> AnyTable | None:
    """The table at its next stage, or None if this stage waits for the players or for chance."""
    match table.stage:
        case "begin":
            return turns.begin_turn(table)
        case "end":
            return turns.end_turn(table)
        case "strike":
            return encounter.strike_boss(table)
        case "level":
            return None if loot.must_advance(table) else table.but(stage="end")
        case "store" if not table.here.progress.pool:
            return encounter.store(table, do.Store())
        case "keep" | "prepare" if not table.at_boss:
            only, *others = list_choices(table, table.stage)
            return None if others else apply_action(table, only)
    return None
