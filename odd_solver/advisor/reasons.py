"""The reason for an action: a few sentences on what it brings and on all that it costs."""

from collections.abc import Iterator

from odd_solver.advisor import room_reasons
from odd_solver.advisor.boss_evaluator import BossEvaluator
from odd_solver.advisor.evaluator import Evaluator, can_wait
from odd_solver.advisor.floor_evaluator import FloorEvaluator
from odd_solver.advisor.value import predict_strengths
from odd_solver.game import actions as do
from odd_solver.game import loot, phases, turns
from odd_solver.game.actions import Action
from odd_solver.game.damage import list_dying
from odd_solver.game.table import LAST_LEVEL, Table
from odd_solver.placement.solution import Solution
from odd_solver.rules.display.abilities import describe_skill_use
from odd_solver.tabletop.display.text import format_count, join_words

# The words for each of the `Strengths`, and whether more or less is better.
_STRENGTH_UNITS = (
    ("damage in a combat", -1),
    ("time in a combat", -1),
    ("damage in a peril", -1),
    ("damage in a boss round", -1),
    ("hits in a boss round", 1),
)
_NOTICEABLE = 0.08


def explain_plan(plan: Solution, *, is_best: bool) -> str:
    """The reason for a plan for the dice that are rolled."""
    is_hopeless = is_best and plan.proved and not plan.roll and plan.death
    return " ".join([*room_reasons.describe_plan(plan), *(["No plan survives this roll."] if is_hopeless else [])])


def explain_action(table: Table, action: Action, evaluator: Evaluator) -> str:
    """The reason for any other action."""
    return " ".join(_list_sentences(table, action, evaluator))


def _list_sentences(table: Table, action: Action, evaluator: Evaluator) -> Iterator[str]:
    after = phases.apply_action(table, action)
    match action:
        case do.Gather() if isinstance(evaluator, BossEvaluator):
            yield from room_reasons.describe_boss_round(after, evaluator)
        case do.Enter() | do.Feat() | do.Gather() | do.Keep() if isinstance(evaluator, FloorEvaluator):
            yield from room_reasons.describe_room(table, action, evaluator)
        case do.Sneak() if isinstance(evaluator, FloorEvaluator):
            yield from room_reasons.describe_sneak(table, action, evaluator)
        case do.Heal(seat):
            yield f"It leaves {after.life(seat)} health and {format_count(after.tokens, 'token')}."
            if list_dying(table):
                yield "Without it, the damage is fatal."
            elif can_wait(table, action):
                yield "It can wait, since a token heals as much at the fatal moment."
        case do.Assign(seat):
            yield f"It leaves her {after.life(seat)} health." if after.life(seat) > 0 else "She must then heal, or die."
        case do.Store(dice):
            yield "She can roll them in a later room." if dice else "They go back to the supply."
        case do.Advance(cards):
            yield f"It wastes {table.worth(cards) - table.level_card.xp} XP, and leaves {after.xp_total}."
        case do.Loot() | do.Drain():
            yield from _describe_card_change(table, action, after)
        case do.Descend():
            yield from _describe_descent(table, after)
        case _:
            yield from _describe_turn(table, action, after)


def _describe_card_change(table: Table, action: do.Loot | do.Drain, after: Table) -> Iterator[str]:
    """What taking loot, or giving up an item, does to the party."""
    card, kind = table.card(table.here.card or ""), getattr(action, "kind", "item")
    if kind == "potion" and card.potion:
        yield f"{card.potion.name}: {describe_skill_use(card.potion, potion=True)}"
        yield f"You then hold {format_count(after.tokens, 'token')}."
    elif kind != "xp":
        if kind == "skill" and card.skill:
            yield f"{card.skill.name}: {describe_skill_use(card.skill)}"
        yield _compare_strengths(table, after, is_pure_gain=isinstance(action, do.Loot) and not action.replacing)
    if after.xp_total != table.xp_total:
        goal = "a potion token" if table.level == LAST_LEVEL else f"level {table.level + 1}"
        if loot.must_advance(after):
            yield f"You then have enough XP for {goal}."
        else:
            yield f"You then have {after.xp_total} of the {after.level_card.xp} XP for {goal}."


def _compare_strengths(table: Table, after: Table, *, is_pure_gain: bool) -> str:
    """What a change of cards does to the party's rolls. One more card cannot hurt, so there a loss is only noise."""
    changes = [new - old for old, new in zip(predict_strengths(table), predict_strengths(after), strict=True)]
    parts = [
        f"{abs(change):.1f} {'more' if change > 0 else 'less' if better < 0 else 'fewer'} {unit}"
        for change, (unit, better) in zip(changes, _STRENGTH_UNITS, strict=True)
        if abs(change) >= _NOTICEABLE and (change * better > 0 or not is_pure_gain)
    ]
    return f"Expect about {join_words(parts)}." if parts else "It makes little difference to rooms or to the boss."


def _describe_descent(table: Table, after: Table) -> Iterator[str]:
    if table.door_count:
        yield f"You leave {format_count(table.door_count, 'door')} behind."
    for seat in table.seats:
        if healed := after.life(seat) - table.life(seat):
            yield f"The {table.kit(seat).name} heals {healed}."
    combat, time, _, damage, hits = predict_strengths(after)
    if after.at_boss:
        yield f"A round against the {table.boss.name} costs about {damage:.1f} damage and scores about {hits:.1f} hits."
        return
    yield f"The new deck has {after.deck} cards" + (f", and arriving costs {after.due} time." if after.due else ".")
    yield f"A combat there costs about {combat:.1f} damage and {time:.1f} time."


def _describe_turn(table: Table, action: Action, after: Table) -> Iterator[str]:
    """What it costs to open a door, explore, flee, or stay on the floor."""
    turn_time = turns.get_turn_time(table)
    match action:
        case do.Open():
            combats = [table.card(card).card.kind for card in table.unseen].count("combat")
            yield f"It is a combat {combats / len(table.unseen):.0%} of the time. Once you see it, you may still flee."
        case do.Explore():
            yield "It takes this turn" + (f" and {after.due} more time." if after.due else ".")
        case do.Flee():
            yield f"It ends this turn. The door stays open, and a turn to enter it later costs {turn_time} time."
        case do.Stay():
            yield f"The next turn costs {turn_time} time, with {format_count(table.door_count, 'door')} left to try."
            after = turns.begin_turn(after)
    if after.deck != table.deck or isinstance(action, do.Explore):
        yield f"It leaves {format_count(max(0, after.deck - after.due), 'card')} above the stairs."
    for seat, (old, new) in enumerate(zip(table.heroes, after.heroes, strict=True)):
        if gained := len(new.stored) - len(old.stored):
            yield f"The {table.kit(seat).name} stores {format_count(gained, 'heroic die', 'heroic dice')}."
    yield from room_reasons.describe_stairs(after)
