"""What an action did to the table, in sentences that name every cost."""

from collections.abc import Iterator

from odd_solver.game import State, encounter, phases
from odd_solver.game import actions as do
from odd_solver.game.actions import Action
from odd_solver.game.table import LAST_LEVEL, Table
from odd_solver.game.timekeeping import count_cards_due
from odd_solver.game.turns import get_turn_time
from odd_solver.placement.display.wording import describe_figures
from odd_solver.rules import feats
from odd_solver.rules.display.wording import describe_damage_and_time
from odd_solver.rules.outcome import list_outcomes
from odd_solver.rules.potions import INVISIBLE
from odd_solver.tabletop.display.text import format_count


def list_events(before: State, action: Action, after: State) -> Iterator[str]:
    """The sentences for an action, and for all that the game then did by itself."""
    acted = phases.apply_action(before, action)
    yield from _describe_action(before, action, acted)
    penalty = 0
    if isinstance(action, do.Rolled) and before.here.gamble is not None:
        cost = feats.compute_penalty(encounter.get_gamble(before), action.dice)
        penalty = cost[0] if after.here.gamble is None else 0
        yield from [f"The 1 costs {describe_damage_and_time(*cost)}."] * any(cost)
    if not after.at_boss and (damage := _count_damage(after) - _count_damage(acted) - penalty):
        yield f"The stairs deal {damage} damage."
    if after.stairs > acted.stairs:
        yield f"The stairs now hold {format_count(after.stairs, 'token')}."
    for seat in before.seats:
        name = before.kit(seat).name
        if (healed := before.heroes[seat].damage - acted.heroes[seat].damage) > 0 and isinstance(action, do.Descend):
            yield f"The {name} heals {healed}."
        if (gained := len(after.heroes[seat].stored) - len(before.heroes[seat].stored)) > 0:
            yield f"The {name} stores {format_count(gained, 'die', 'dice')}."


def _count_damage(table: Table) -> int:
    return sum(member.damage for member in table.heroes) + table.blows


def _describe_action(before: State, action: Action, acted: State) -> Iterator[str]:
    match action:
        case do.Pass():
            is_new_turn = before.stage == "turn" and before.due == get_turn_time(before)
            cause = "The new turn" if is_new_turn else "Time"
            yield f"{cause} discards {format_count(count_cards_due(before), 'card')}."
        case do.Reveal(card) if before.stage == "draw":
            yield f"The {before.card(card).card.name} is drawn as {before.worth((card,))} XP."
        case do.Explore():
            yield f"You explore, and deal {format_count(acted.closed - before.closed, 'door')}."
        case do.Enter():
            yield from describe_entry(acted)
        case do.Sneak(card):
            cost = f"{format_count(INVISIBLE.tokens, 'token')} and {INVISIBLE.time} time"
            yield f"You sneak past the {before.card(card).card.name}, for {cost}."
        case do.Flee():
            added = ", and add a door" * (acted.closed > before.closed)
            yield f"You flee from the {before.card(before.here.card or '').card.name}{added}."
        case do.Feat(seat) if (feat := before.kit(seat).side.feat) and acted.due > before.due:
            yield f"{feat.name} takes {acted.due - before.due} time."
        case do.Resolve():
            yield from _describe_result(before, action)
        case do.Heal(seat):
            healed = acted.life(seat) - before.life(seat)
            yield f"Healing gives the {before.kit(seat).name} {healed} health, for a token."
        case do.Advance(cards):
            gain = "buys a token" if before.level == LAST_LEVEL else f"brings level {acted.level}"
            token = ", with a token" * (before.level < LAST_LEVEL and acted.tokens > before.tokens)
            yield f"{before.worth(cards)} XP {gain}{token}."
        case do.Descend():
            yield f"You descend to {f'the {acted.boss.name}' if acted.at_boss else f'floor {acted.floor}'}."
        case do.Loot() | do.Drain():
            text = before.describe(action)
            yield f"You {text[0].lower()}{text[1:]}."
        case do.Assign(seat):
            yield f"The {before.kit(seat).name} takes 1 damage."


def describe_entry(entered: State) -> Iterator[str]:
    """What the room that the party has entered costs before the roll."""
    faced, room = encounter.build_scene(entered).encounter, entered.here
    card = entered.card(room.card or "").card
    if room.option is not None and faced.option_time:
        yield f"{card.options[room.option].name} takes {faced.option_time} time."
    if cost := describe_damage_and_time(faced.traits.entry_damage, faced.traits.entry_time):
        yield f"{card.ability or 'Entering'} costs {cost}."


def _describe_result(before: State, action: do.Resolve) -> Iterator[str]:
    _, final = encounter.play_steps(encounter.build_position(before), action.steps)
    if not final.rolling:
        name = before.boss.name if before.at_boss else before.card(before.here.card or "").card.name
        yield f"{name}: {describe_figures(list_outcomes(final)[-1 if action.guard else 0], final.scene)}."
