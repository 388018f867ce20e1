"""Sentences on all that a room or a boss round costs: before the roll, on the dice, and on the stairs."""

from collections.abc import Iterator
from statistics import fmean

import numpy as np

from odd_solver.advisor.boss_evaluator import BossEvaluator
from odd_solver.advisor.floor_evaluator import FloorEvaluator
from odd_solver.advisor.model.tables import read_turns
from odd_solver.advisor.model.turns import TOKENS, Outcomes, apply_consequences
from odd_solver.advisor.network import Array
from odd_solver.advisor.value import get_model
from odd_solver.game import actions as do
from odd_solver.game import phases
from odd_solver.game.actions import Action
from odd_solver.game.display.wording import describe_action, format_item
from odd_solver.game.table import Room, Table
from odd_solver.game.timekeeping import count_healing_ahead
from odd_solver.placement.display.wording import describe_aftermath, describe_figures
from odd_solver.placement.solution import Solution
from odd_solver.rules.aftermath import compute_aftermath
from odd_solver.rules.damage import spend_time_on_stairs
from odd_solver.rules.display.wording import describe_damage_and_time
from odd_solver.rules.potions import INVISIBLE
from odd_solver.tabletop.display.text import format_count

_RARE = 0.005
_POTION, _HEALING, _FATAL = "You spend a token on a potion", "To survive, you spend tokens on Healing", "It is fatal"


def describe_plan(plan: Solution) -> Iterator[str]:
    """What a plan for the rolled dice comes to."""
    scene = plan.position.scene
    if plan.roll:
        yield f"After you roll {plan.roll}, expect {describe_figures(plan, scene)} on average."
    else:
        boxes = format_count(len(plan.final.boxes), "box", "boxes")
        yield f"It covers {sum(plan.final.covered)} of {boxes}, for {describe_figures(plan, scene)}."
    yield from describe_aftermath(plan.distribution, scene)
    if not plan.proved:
        yield "The search stopped early, so a better plan may exist."


def describe_boss_round(table: Table, evaluator: BossEvaluator) -> Iterator[str]:
    """What the boss round at a table is likely to bring. Its dice are about to be rolled."""
    scene, outcomes = evaluator.sample_round(table)
    damage, hits = np.mean([(each.damage, each.hits) for each in outcomes], axis=0)
    left = table.boss.health - (table.boss_damage or 0)
    yield f"The {table.boss.name} has {left} health left."
    yield f"Expect about {damage:.1f} damage and {hits:z.1f} hits this round."
    ends = [compute_aftermath(scene, each) for each in outcomes]
    yield from _describe_chance(_POTION, fmean(each.tokens > 0 for each in outcomes))
    yield from _describe_chance(_HEALING, fmean(end.healing > 0 for end in ends))
    yield from _describe_chance("You kill the boss", fmean(end.kill for end in ends))
    yield from _describe_chance(_FATAL, fmean(end.death for end in ends))


def describe_room(before: Table, action: Action, evaluator: FloorEvaluator) -> Iterator[str]:
    """All that follows from entering a room, or from a choice inside it that comes before the roll."""
    table, choices = evaluator.play_until_roll(phases.apply_action(before, action))
    for earlier, choice in [(before, action), *choices]:
        yield from _describe_choice(earlier, choice)

    outcomes, chances = evaluator.forecast_roll(table)
    damage, time = outcomes.damage @ chances, outcomes.time @ chances
    yield f"The dice cost about {damage:.1f} damage and {time:.1f} time."
    stairs = np.array([count_stairs_damage(table, int(each)) for each in outcomes.time]) @ chances
    if stairs > _RARE:
        yield f"The stairs deal about {stairs:.1f} damage."
    more_damage, more_time = _count_damage(table) - _count_damage(before) + stairs, table.due - before.due
    if more_damage > _RARE or more_time:
        yield f"In all, that is about {damage + more_damage:.1f} damage and {time + more_time:.1f} time."
    yield from _describe_risks(table, outcomes, chances)
    if isinstance(action, do.Enter) and evaluator.evaluate_outcomes(table, outcomes).any():
        yield _describe_best_loot(table, evaluator)


def describe_sneak(before: Table, action: do.Sneak, evaluator: FloorEvaluator) -> Iterator[str]:
    """All that follows from Invisibility."""
    after = phases.apply_action(before, action)
    yield f"It costs {format_count(INVISIBLE.tokens, 'token')} and {INVISIBLE.time} time, and nothing is rolled."
    yield from describe_stairs(after)
    yield _describe_best_loot(after, evaluator)


def count_stairs_damage(table: Table, more_time: int = 0) -> int:
    """The damage that the stairs deal for the time that is due at a table, and `more_time`."""
    return spend_time_on_stairs(table.stairs, max(0, table.due + more_time - table.deck))[0]


def describe_stairs(table: Table) -> Iterator[str]:
    """The damage that the time due at a table brings from the stairs, if any, and whether it needs Healing or kills."""
    if damage := count_stairs_damage(table):
        yield f"The stairs deal {damage} damage."
        if needed := count_healing_ahead(table):
            yield f"{_FATAL}." if needed > table.tokens else f"Healing must take {format_count(needed, 'token')}."


def _count_damage(table: Table) -> int:
    return sum(member.damage for member in table.heroes) + table.blows


def _describe_choice(table: Table, action: Action) -> Iterator[str]:
    """What one choice before the roll costs."""
    after = phases.apply_action(table, action)
    match action:
        case do.Enter(name, option):
            card = table.card(name).card
            traits = card.traits | table.traits
            if option is not None and (time := after.due - table.due - traits.entry_time):
                yield f"{card.options[option].name} takes {time} time."
            if cost := describe_damage_and_time(traits.entry_damage, traits.entry_time):
                yield f"{card.ability or 'Entering'} costs {cost} before the roll."
        case do.Drain(name):
            cause = table.card(table.here.card or "").card.ability or "The room"
            yield f"{cause} turns one of your items into XP: give up {format_item(table.card(name).item)}."
        case do.Feat():
            yield f"Use {describe_action(table, action)}."
        case do.Keep():
            if cost := describe_damage_and_time(_count_damage(after) - _count_damage(table), after.due - table.due):
                yield f"The 1 that was rolled costs {cost}."
        case do.Gather() if len(table.heroes) > 1 and table.level_card.bonus_dice:
            yield f"{describe_action(table, action)}."


def _describe_risks(table: Table, outcomes: Outcomes, chances: Array) -> Iterator[str]:
    """How often the outcomes of a room take tokens, lose the loot, or kill a hero."""
    tokens_left = apply_consequences(read_turns(get_model(table), [table]).repeat(len(chances), 1), outcomes)[TOKENS]
    heals = (tokens_left >= 0) & (tokens_left < table.tokens - outcomes.tokens)
    yield from _describe_chance(_POTION, chances[outcomes.tokens > 0].sum())
    yield from _describe_chance(_HEALING, chances[heals].sum())
    yield from _describe_chance("The loot is lost", chances[outcomes.loot == 0].sum())
    yield from _describe_chance(_FATAL, chances[tokens_left < 0].sum())


def _describe_chance(event: str, chance: float) -> Iterator[str]:
    """A sentence on how often something happened in the sampled rolls, unless it hardly ever did."""
    if chance > _RARE:
        yield f"{event} {'nearly every time' if chance > 1 - _RARE else f'about {chance:.0%} of the time'}."


def _describe_best_loot(table: Table, evaluator: FloorEvaluator) -> str:
    looting = table.but(stage="loot", room=Room(table.here.card))
    words = describe_action(looting, evaluator.choose_action(looting, "loot"))
    return f"Then {words[0].lower()}{words[1:]}."
