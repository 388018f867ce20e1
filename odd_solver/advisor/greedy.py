"""The fixed baseline: good placement, and no thought for the rest of the game."""

from random import Random

from msgspec import structs

from odd_solver.advisor.rolls import hand_of
from odd_solver.game import State, encounter, phases
from odd_solver.game.actions import Action, Assign, Descend, Enter, Feat, Gather, Loot, Open
from odd_solver.game.loot import find_cheapest_payment
from odd_solver.placement import kernel
from odd_solver.placement.engines import Planner
from odd_solver.placement.goal import Goal
from odd_solver.preroll.hands import within
from odd_solver.rules import legal
from odd_solver.rules.effects import Roll, rolls_dice
from odd_solver.rules.position import PendingDie, Position
from odd_solver.rules.scene import UsableSkill
from odd_solver.tabletop.limits import Limit

_SAMPLES = 16
_NODES = 1_000_000


def greedy(state: State, rng: Random) -> Action:
    """The baseline's action."""
    now = state.phase
    if now == "dice":
        return _dice(encounter.build_position(state))
    actions = phases.list_heals(state, now) if now == "rescue" else phases.list_choices(state, now)
    match now:
        case "turn" | "opened" | "stairs":
            return _way_on(state, actions, rng)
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


def _way_on(state: State, actions: list[Action], rng: Random) -> Action:
    if Descend() in actions:
        return Descend()
    ways = [action for action in actions if isinstance(action, Enter)]
    if not ways:
        return Open() if state.closed else actions[0]
    ways = [way for way in ways if way.card == ways[0].card]
    if len(ways) == 1:
        return ways[0]
    seed = rng.getrandbits(53)
    return min(ways, key=lambda way: _mean_cost(phases.apply_action(state, way), seed))


def _mean_cost(entered: State, seed: int) -> float:
    """The mean cost of a peril's option with its time, over sampled rolls of all the dice that greedy would roll."""
    kernel.require("the greedy policy")
    throws = list(encounter.list_hand(entered, Gather()))
    for seat, member in enumerate(entered.heroes):
        throws += [PendingDie(seat, color) for color in member.stored]
        entered = entered.with_hero(seat, stored=())
    position = encounter.build_position(entered)
    for offer in _free_rolls(position):
        effects = (effect for effect in offer.variants[0][1] if isinstance(effect, Roll))
        throws += [PendingDie(offer.seat, color) for effect in effects for color in effect.colors]
    start, hand = _plain(position), within(hand_of(throws, len(entered.heroes)), position.scene.supply)
    goal, limit = Goal(), Limit(nodes=_NODES)
    found, _ = kernel.solve_sampled_rolls(start, hand, goal, limit, seed, range(_SAMPLES))
    total = sum(chance * goal.cost(outcome, start.scene.life) for sample in found for outcome, chance in sample)
    return total / _SAMPLES + goal.weights.time * start.scene.encounter.option_time


def _free_rolls(position: Position) -> list[UsableSkill]:
    """The skills that cost nothing and do nothing but roll."""
    free = (offer for offer in position.offers if not offer.potion and not offer.skill.cost.amount)
    return [offer for offer in free if all(rolls_dice(variant) for _, variant in offer.variants)]


def _plain(position: Position) -> Position:
    """The position with no potions and `chance` false."""
    return structs.replace(position, scene=structs.replace(position.scene, potions=(), chance=False))


def _dice(position: Position) -> Action:
    for offer in _free_rolls(position):
        if (use := next(legal.list_uses(position, offer), None)) and use.roll:
            return use
    return encounter.resolving(Planner("auto", Limit(nodes=_NODES)).find_best(_plain(position), Goal()))
