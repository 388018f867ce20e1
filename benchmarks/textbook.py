"""The baseline of `placement.py`: the CP-SAT model that comes to mind first, for positions with no skills.

It has a Boolean for each die on each box, and for each trade onto each box. It runs on one worker with default
parameters. Of the cost it knows the boxes, Undying, Survivor, the floors' extra damage and the boss's hits.
"""

from collections import defaultdict
from collections.abc import Iterator
from itertools import combinations, permutations

from ortools.sat.python import cp_model

from odd_solver import Position, Weights
from odd_solver.rules.dice import Die, die
from odd_solver.rules.referee import explain_misfit


def solve(position: Position, weights: Weights, seconds: float) -> tuple[int | None, bool]:
    """The least cost found within the time, and whether it is proved."""
    model = cp_model.CpModel()
    covered = _place_dice(model, position)
    model.minimize(_cost(model, position, weights, covered))
    solver = cp_model.CpSolver()
    solver.parameters.num_workers = 1
    solver.parameters.max_time_in_seconds = seconds
    solver.parameters.catch_sigint_signal = False
    status = solver.solve(model)
    found = status in (cp_model.OPTIMAL, cp_model.FEASIBLE)
    return round(solver.objective_value) if found else None, status == cp_model.OPTIMAL


def _sources(position: Position) -> Iterator[tuple[tuple[int, ...], Die]]:
    """Each die by itself and each trade of coloured dice: their places in the pool, and the die that results."""
    pool = position.pool
    yield from (((index,), each) for index, each in enumerate(pool))
    coloured = [index for index, each in enumerate(pool) if each.color != "H"]
    for indices in combinations(coloured, position.scene.encounter.traits.trade_size):
        yield indices, die("H", min(pool[index].pips for index in indices))


def _place_dice(model: cp_model.CpModel, position: Position) -> list[cp_model.IntVar]:
    """For each box, whether it is covered."""
    boxes, sources = position.boxes, list(_sources(position))
    covered = [model.new_bool_var("") for _ in boxes]
    uses_of, heroic = defaultdict(list), []
    for number, box in enumerate(boxes):
        fitting = [(indices, each) for indices, each in sources if not explain_misfit(position, number, each)]
        for stays in (False, True) if position.scene.encounter.needs_first_die(box) else (True,):
            chosen = [(model.new_bool_var(""), indices, each) for indices, each in fitting]
            for placed, indices, each in chosen:
                for index in indices:
                    uses_of[index].append(placed)
                if stays and each.color == "H":
                    heroic.append(placed)
            if box.wide:
                model.add(sum(each.pips * placed for placed, _, each in chosen) >= box.value * covered[number])
            else:
                model.add(sum(placed for placed, _, _ in chosen) == covered[number])
    for uses in uses_of.values():
        model.add_at_most_one(uses)
    model.add(sum(heroic) <= position.scene.supply[-1])
    for armor, other in permutations(range(len(boxes)), 2):
        if boxes[armor].armor and not boxes[other].armor:
            model.add_implication(covered[other], covered[armor])
    return covered


def _cost(
    model: cp_model.CpModel, position: Position, weights: Weights, covered: list[cp_model.IntVar]
) -> cp_model.LinearExprT:
    encounter, traits = position.scene.encounter, position.scene.encounter.traits

    def left_open(name: str) -> cp_model.LinearExprT:
        return sum(getattr(box, name) * (1 - done) for box, done in zip(position.boxes, covered, strict=True))

    def reaches(total: cp_model.LinearExprT, threshold: int) -> cp_model.IntVar:
        reached = model.new_bool_var("")
        model.add(total < threshold).only_enforce_if(~reached)
        return reached

    damage = left_open("damage") + sum(reaches(left_open("time"), at) for at in traits.damage_at_time)
    damage += sum(reaches(left_open("damage"), at) for at in traits.damage_at_damage)
    time = position.spent_time + left_open("time") + traits.time_if_open * reaches(left_open("value"), 1)
    cost = weights.damage * damage + weights.loot * traits.armor_guards_loot * reaches(left_open("armor"), 1)
    if position.scene.life:
        cost += weights.death * reaches(damage, position.scene.life)
    scored = sum(box.hits for box in position.boxes) - left_open("hits")
    if encounter.kind != "boss":
        return cost + weights.time * time - weights.hit * scored

    before = encounter.boss_damage
    healed, after = model.new_int_var(0, before, ""), model.new_int_var(0, encounter.boss_health, "")
    model.add_max_equality(healed, [0, before - traits.open_skulls_heal * left_open("hits")])
    model.add(after <= healed + scored)
    return cost - weights.hit * (after - before)
