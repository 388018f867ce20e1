"""Which actions a phase allows, and what each one does. The game then runs on until somebody must act."""

from collections.abc import Callable, Iterable, Iterator
from itertools import groupby, product
from typing import Any, Literal, NamedTuple, cast

from odd_solver.game import actions as do
from odd_solver.game import encounter, harm, loot, turns
from odd_solver.game.actions import Action
from odd_solver.game.dice_menu import dice_menu
from odd_solver.game.harm import T
from odd_solver.game.table import Table
from odd_solver.rules import feats
from odd_solver.rules.dice import Dice, die
from odd_solver.rules.uses import list_subsets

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
_HEALING: tuple[Phase, ...] = ("turn", "opened", "drain", "prepare", "dice", "rescue", "loot", "level", "stairs")


class _Move(NamedTuple):
    phases: tuple[Phase, ...]
    effect: Callable[[Any, Any], Any]
    refusal: Callable[[Table, Any], str | None] = lambda table, action: None


_MOVES: dict[type, _Move] = {
    do.Reveal: _Move(("draw", "door"), turns.reveal, turns.reveal_refusal),
    do.Pass: _Move(("time",), harm.pass_time, harm.pass_refusal),
    do.Rolled: _Move(("roll",), encounter.rolled),
    do.Explore: _Move(("turn",), turns.explore, turns.explore_refusal),
    do.Open: _Move(("turn",), turns.open_door, turns.open_refusal),
    do.Enter: _Move(("turn", "opened"), turns.enter, turns.enter_refusal),
    do.Sneak: _Move(("turn", "opened"), turns.sneak, turns.sneak_refusal),
    do.Flee: _Move(("opened",), turns.flee, turns.flee_refusal),
    do.Drain: _Move(("drain",), encounter.drain, encounter.drain_refusal),
    do.Feat: _Move(("prepare",), encounter.use_feat, encounter.feat_refusal),
    do.Keep: _Move(("keep",), encounter.keep, encounter.keep_refusal),
    do.Gather: _Move(("prepare",), encounter.gather, encounter.gather_refusal),
    do.Select: _Move(("dice",), encounter.select, encounter.select_refusal),
    **dict.fromkeys((do.Place, do.Trade, do.Discard, do.Use), _Move(("dice",), encounter.step)),
    do.Resolve: _Move(("dice",), encounter.resolve),
    do.Store: _Move(("store",), encounter.store, encounter.store_refusal),
    do.Assign: _Move(("assign",), harm.assign),
    do.Heal: _Move(_HEALING, harm.heal, harm.heal_refusal),
    do.Loot: _Move(("loot",), loot.loot, loot.loot_refusal),
    do.Advance: _Move(("level",), loot.advance, loot.advance_refusal),
    do.Descend: _Move(("turn", "stairs"), turns.descend, turns.descend_refusal),
    do.Stay: _Move(("stairs",), turns.stay, turns.stay_refusal),
}


def phase(table: Table) -> Phase:
    """What a settled table waits for. Damage comes before time (R56), and both before the stage."""
    if table.stage in ENDINGS:
        return cast(Phase, table.stage)
    if table.blows:
        return "assign"
    if harm.dying(table):
        return "rescue"
    if table.due:
        return "time"
    return "roll" if table.here.progress.rolling else cast(Phase, table.stage)


def belongs_in(action: Action, now: Phase) -> bool:
    """Whether an action is of a kind that this phase takes."""
    return type(action) in _MOVES and now in _MOVES[type(action)].phases


def refusal(table: Table, action: Action) -> str | None:
    """The rule that an action of the right kind breaks. The referee judges the dice as they are played."""
    if getattr(action, "seat", 0) not in table.seats:
        return "there is no partner"
    return _MOVES[type(action)].refusal(table, action)


def moved(table: T, action: Action) -> T:
    """The table right after an allowed action, before the game runs on."""
    after: T = _MOVES[type(action)].effect(table, action)
    return after


def choices(table: Table, now: str) -> list[Action]:
    """The actions of a phase or a stage, Healing aside."""
    if now == "dice":
        return list(dice_menu(encounter.position(table), table.here.selected))
    return [action for action in _candidates(table, now) if not refusal(table, action)]


def heals(table: Table, now: Phase) -> list[Action]:
    """The uses of Healing."""
    if not table.tokens or now not in _HEALING:
        return []
    return [action for action in map(do.Heal, table.seats) if not refusal(table, action)]


def _candidates(table: Table, now: str) -> Iterable[Action]:
    match now:
        case "draw" | "door":
            return map(do.Reveal, table.unseen)
        case "time":
            return [do.Pass()]
        case "turn":
            return [*_ways_in(table), do.Open(), do.Explore(), do.Descend()]
        case "opened":
            return [*_ways_in(table), do.Flee(), do.Flee(deal=True)]
        case "drain":
            return [do.Drain(card) for member in table.heroes for card in member.items]
        case "prepare":
            return [*map(do.Gather, range(table.level_card.bonus_dice + 1)), *_feats(table)]
        case "keep":
            return map(do.Keep, feats.list_keepable(encounter.gamble(table), table.here.thrown))
        case "store":
            return map(do.Store, _by_color(table.here.progress.pool))
        case "assign":
            return map(do.Assign, table.seats)
        case "loot":
            return loot.loot_choices(table)
        case "level":
            return loot.payments(table)
        case "stairs":
            return [do.Descend(), do.Stay()]
    return ()


def _ways_in(table: Table) -> Iterator[Action]:
    for card in turns.enterable(table):
        options = range(len(table.card(card).card.options)) or [None]
        yield from (do.Enter(card, option) for option in options)
        yield do.Sneak(card)


def _feats(table: Table) -> Iterator[Action]:
    for seat, member in enumerate(table.heroes):
        if feat := table.kit(seat).side.feat:
            yield from (do.Feat(seat, gamble) for gamble in range(len(feat.gambles)))
            for dice in list_subsets(tuple([die(color, 1) for color in member.stored]), least=1):
                yield do.Feat(seat, stored=tuple([each.color for each in dice]))


def _by_color(pool: Dice) -> Iterator[Dice]:
    """Each choice of the dice that differs in more than faces."""
    kinds = [list(alike) for _, alike in groupby(pool, lambda each: (each.seat, each.color))]
    for counts in product(*(range(len(alike), -1, -1) for alike in kinds)):
        yield tuple(each for alike, count in zip(kinds, counts, strict=True) for each in alike[:count])


def settled(table: T) -> T:
    """The table once all has happened that needs neither a decision nor chance."""
    while table.stage not in ENDINGS and not table.blows:
        if needed := harm.tokens_to_survive(table):
            return table if needed <= table.tokens_left else table.but(stage="lost", room=None, due=0)
        if not table.due or table.stage == "begin":  # A floor's opening time passes with that of its first turn.
            following = next_stage(table)
        else:
            following = None if table.deck else harm.on_the_stairs(table)
        if following is None:
            return table
        table = following
    return table


def next_stage(table: T) -> T | None:
    """The table at its next stage, if this one leaves nothing to decide."""
    match table.stage:
        case "begin":
            return turns.begin_turn(table)
        case "end":
            return turns.end_turn(table)
        case "strike":
            return encounter.strike(table)
        case "level":
            return None if loot.must_advance(table) else table.but(stage="end")
        case "store" if not table.here.progress.pool:
            return encounter.store(table, do.Store())
        case "keep" | "prepare" if not table.at_boss:
            only, *others = choices(table, table.stage)
            return None if others else moved(table, only)
    return None
