"""Steps, outcomes and boxes as short phrases. Names stay as their authors wrote them."""

from odd_solver.rules.box_names import list_marks
from odd_solver.rules.boxes import Box
from odd_solver.rules.effects import Prevent
from odd_solver.rules.scene import Scene
from odd_solver.rules.steps import Place, Step, Use, name_step
from odd_solver.tabletop.display.text import join_words


def describe_marks(box: Box) -> str:
    """What is printed in a box, such as `2 damage, 1 time`; empty if nothing is."""
    return ", ".join(list_marks(box))


def describe_damage_and_time(damage: int, time: int) -> str:
    """Such as `1 damage and 2 time`."""
    return join_words([f"{amount} {name}" for amount, name in ((damage, "damage"), (time, "time")) if amount])


def describe_step(step: Step, scene: Scene) -> str:
    """A legal step as a sentence: `name_step`, with what the dice do not show, such as prevention or a token."""
    words = name_step(step, scene)
    if isinstance(step, Place):
        return words + " (takes two dice)" * scene.encounter.needs_first_die(scene.encounter.boxes[step.box])
    if not isinstance(step, Use) or (skill := scene.find_skill(step.name)) is None:
        return words
    amounts = [
        scene.compute_prevention(effect) for effect in skill.variants[step.option or 0] if isinstance(effect, Prevent)
    ]
    if prevented := describe_damage_and_time(sum(damage for damage, _ in amounts), sum(time for _, time in amounts)):
        words += f"{',' if step.describe_dice() else ':'} prevent {prevented}"
    return f"{words} (1 token)" if skill in scene.potions else words
