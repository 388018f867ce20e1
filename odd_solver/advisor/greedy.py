"""The `greedy` policy, a fixed baseline. It places each roll well, and gives no thought to the rest of the game."""

from random import Random

from msgspec import structs

from odd_solver.game import State, encounter, phases
from odd_solver.game.actions import Action, Assign, Descend, Enter, Feat, Gather, Loot, Open
from odd_solver.game.loot import find_cheapest_payment
from odd_solver.placement import kernel
from odd_solver.placement.engines import Planner
from odd_solver.placement.goal import Goal
from odd_solver.preroll.hands import count_hand
from odd_solver.rules import legal
from odd_solver.rules.effects import Roll, rolls_dice
from odd_solver.rules.position import PendingDie, Position
from odd_solver.rules.scene import UsableSkill
from odd_solver.rules.supply import draw_dice
from odd_solver.tabletop.limits import Limit

_SAMPLES = 16
_NODES = 1_000_000


def play_greedily(state: State, rng: Random) -> Action:
    """The baseline's action. Its rules never change, so that its win rates stay comparable between releases."""
    now = state.phase
    if now == "dice":
        return _play_dice(encounter.build_position(state))
    actions = phases.list_heals(state, now) if now == "rescue" else phases.list_choices(state, now)
    match now:
        case "turn" | "opened" | "stairs":
            return _choose_move(state, actions, rng)
        case "prepare":
            all_stored = (Feat(seat, stored=member.stored) for seat, member in enumerate(state.heroes))
            return next((feat for feat in all_stored if not phases.check_action(state, feat)), Gather())
        case "assign":
            return Assign(max(state.seats, key=state.life))
        case "loot":
            return next(action for action in actions if isinstance(action, Loot) and not action.replacing)
        case "level":
            return find_cheapest_payment(state)
    return actions[0]


def _choose_move(state: State, actions: list[Action], rng: Random) -> Action:
    """Descend if possible; else take the first open door, open a closed one, or explore, in that order."""
    if Descend() in actions:
        return Descend()
    entries = [action for action in actions if isinstance(action, Enter)]
    if not entries:
        return Open() if state.closed else actions[0]
    entries = [entry for entry in entries if entry.card == entries[0].card]
    if len(entries) == 1:
        return entries[0]
    seed = rng.getrandbits(53)
    return min(entries, key=lambda entry: _estimate_option_cost(phases.apply_action(state, entry), seed))


def _estimate_option_cost(entered: State, seed: int) -> float:
    """The mean cost of a peril's option with its time, over sampled rolls of all the dice that greedy would roll."""
    kernel.require("the greedy policy")
    dice = list(encounter.list_hand(entered, Gather()))
    for seat, member in enumerate(entered.heroes):
        dice += [PendingDie(seat, color) for color in member.stored]
        entered = entered.with_hero(seat, stored=())
    position = encounter.build_position(entered)
    for offer in _list_free_rolls(position):
        effects = (effect for effect in offer.variants[0][1] if isinstance(effect, Roll))
        dice += [PendingDie(offer.seat, color) for effect in effects for color in effect.colors]
    start, hand = _simplify(position), count_hand(draw_dice(sorted(dice), position.in_supply), len(entered.heroes))
    goal, limit = Goal(), Limit(nodes=_NODES)
    found, _ = kernel.solve_sampled_rolls(start, hand, goal, limit, seed, range(_SAMPLES))
    total = sum(chance * goal.compute_cost(outcome, start.scene) for sample in found for outcome, chance in sample)
    return total / _SAMPLES + goal.weights.time * start.scene.encounter.option_time


def _list_free_rolls(position: Position) -> list[UsableSkill]:
    """The skills that cost nothing and do nothing but roll."""
    free = (offer for offer in position.offers if not offer.potion and not offer.skill.cost.amount)
    return [offer for offer in free if all(rolls_dice(variant) for _, variant in offer.variants)]


def _simplify(position: Position) -> Position:
    """The position without potions, and without the effects that roll dice."""
    return structs.replace(position, scene=structs.replace(position.scene, potions=(), chance=False))


def _play_dice(position: Position) -> Action:
    """Use each free skill that rolls dice, and then play the best plan without chance."""
    for offer in _list_free_rolls(position):
        if (use := next(legal.list_uses(position, offer), None)) and use.roll:
            return use
    return encounter.resolving(Planner("auto", Limit(nodes=_NODES)).find_best(_simplify(position), Goal()))
