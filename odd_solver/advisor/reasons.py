"""A short reason for an action: the figures that its value rests on."""

from odd_solver.advisor.evaluator import Evaluator, can_wait
from odd_solver.advisor.floor_evaluator import FloorEvaluator
from odd_solver.advisor.party_features import extract_party_features, predict_strengths
from odd_solver.advisor.weights import get_networks
from odd_solver.game import State, encounter, loot, phases, turns
from odd_solver.game import actions as do
from odd_solver.game.actions import Action
from odd_solver.game.damage import count_tokens_to_survive, list_dying
from odd_solver.game.display.wording import describe_action
from odd_solver.game.table import LAST_LEVEL, Room, Table
from odd_solver.placement.solution import Solution
from odd_solver.rules.cards import FLOORS
from odd_solver.rules.damage import spend_time_on_stairs
from odd_solver.tabletop.display.text import format_count

_WORTH_A_MENTION = 0.005


def explain_plan(state: State, plan: Solution) -> str:
    """Why the dice are played like this."""
    if plan.roll:
        hits = f", {plan.hits:.1f} hits" if state.at_boss else f", {plan.time:.1f} time"
        reason = f"after this roll, expect {plan.damage:.1f} damage{hits}"
    else:
        after = phases.apply_action(state, encounter.resolving(plan))
        reason = f"covers {sum(plan.final.covered)} of {format_count(len(plan.final.boxes), 'box', 'boxes')}"
        if needed := count_tokens_to_survive(after):
            reason += (
                "; the damage is fatal" if needed > after.tokens else f"; {format_count(needed, 'token')} to survive"
            )
    return reason if plan.proved else f"{reason}; the best plan found, not proved"


def explain_action(state: State, action: Action, evaluator: Evaluator) -> str:
    """What an action away from the dice brings and costs."""
    after = phases.apply_action(state, action)
    match action:
        case do.Heal(seat):
            if list_dying(state):
                return "the damage is fatal otherwise"
            if can_wait(state, action):
                return "it can wait: a token heals as much at the fatal moment"
            return f"leaves {after.life(seat)} health and {format_count(after.tokens, 'token')}"
        case do.Assign(seat):
            return f"leaves her {after.life(seat)} health" if after.life(seat) > 0 else "she would have to be healed"
        case do.Loot() | do.Drain() | do.Advance():
            return _explain_card_choice(state, action, after)
        case do.Store(dice):
            return "she can roll them in a later room" if dice else "they go back to the supply"
        case do.Gather() if not isinstance(evaluator, FloorEvaluator):
            return _describe_boss_round(state)
        case do.Enter() | do.Feat() | do.Gather() | do.Keep() if isinstance(evaluator, FloorEvaluator):
            cost = _describe_forecast(after, evaluator)
            return f"{cost}; {_describe_best_loot(after, evaluator)}" if isinstance(action, do.Enter) else cost
        case do.Sneak() if isinstance(evaluator, FloorEvaluator):
            return f"no roll and no damage; {_describe_best_loot(after, evaluator)}"
    return _explain_move(state, action, after)


def _describe_forecast(table: Table, evaluator: FloorEvaluator) -> str:
    """What the dice are expected to cost, with the best feat."""
    used, table = table.here.feats, evaluator.play_until_roll(table)
    printed = table.kit(table.here.feats[-1]).side.feat if table.here.feats != used else None
    feat = f" with {printed.name}" if printed else ""
    if table.stage == "dice":
        return "there are no dice to roll"
    costs = evaluator.forecast_roll(table)
    reason = f"the dice cost about {costs.damage @ costs.chance:.1f} damage and {costs.time @ costs.chance:.1f} time"
    fatal = (evaluator.evaluate_outcomes(table, costs) == 0) @ costs.chance
    return reason + feat + (f", and are fatal {fatal:.0%} of the time" if fatal > _WORTH_A_MENTION else "")


def _describe_best_loot(table: Table, evaluator: FloorEvaluator) -> str:
    looting = table.but(stage="loot", room=Room(table.here.card))
    words = describe_action(looting, evaluator.choose_action(looting, "loot"))
    return f"then {words[0].lower()}{words[1:]}"


def _explain_card_choice(state: State, action: Action, after: Table) -> str:
    if isinstance(action, do.Advance):
        return f"wastes {state.worth(action.cards) - state.level_card.xp} XP and keeps {after.xp_total}"
    goal = "a token" if state.level == LAST_LEVEL else f"level {state.level + 1}"
    xp = f"enough XP for {goal}" if loot.must_advance(after) else f"{after.xp_total}/{after.level_card.xp} XP to {goal}"
    if isinstance(action, do.Loot) and action.kind in ("xp", "potion"):
        return xp if action.kind == "xp" else f"a new potion type, and {format_count(after.tokens, 'token')} in all"
    old, new = (predict_strengths(get_networks(), extract_party_features(table)) for table in (state, after))
    combat = f"combat {min(extract_party_features(state).floor, FLOORS)}"
    change = {name: round(new[name] - old[name], 1) + 0 for name in (combat, "damage", "hits")}
    at_boss = f"{change['damage']:+.1f} damage and {change['hits']:+.1f} hits a boss round"
    reason = f"{change[combat]:+.1f} damage a combat; {at_boss}"
    return f"{reason}; {xp}" if after.xp != state.xp else reason


def _describe_boss_round(table: Table) -> str:
    figures = predict_strengths(get_networks(), extract_party_features(table))
    return f"a boss round costs about {figures['damage']:.1f} damage and scores {figures['hits']:.1f} hits"


def _explain_move(state: State, action: Action, after: Table) -> str:
    match action:
        case do.Open():
            kinds = [state.card(card).card.kind for card in state.unseen]
            return f"{kinds.count('combat')} combats and {kinds.count('peril')} perils are unseen; you may still flee"
        case do.Explore():
            return f"leaves {format_count(after.deck - min(after.due, after.deck), 'card')} above the stairs"
        case do.Flee():
            return "costs nothing more this turn; the door stays open, to enter later"
        case do.Stay():
            wounds, _ = spend_time_on_stairs(state.stairs, turns.get_turn_time(state))
            return f"{format_count(state.door_count, 'door')} left; starting the turn costs {wounds or 'no'} damage"
    if after.at_boss:
        return _describe_boss_round(after)
    below = predict_strengths(get_networks(), extract_party_features(after))[
        f"combat {extract_party_features(after).floor}"
    ]
    return f"a fresh deck of {after.deck} cards; a combat there costs about {below:.1f} damage"
