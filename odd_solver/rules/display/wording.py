"""Steps, outcomes and boxes as short phrases. Names stay as their authors wrote them."""

from msgspec import structs

from odd_solver.rules.boxes import Box
from odd_solver.rules.effects import Prevent, Skill
from odd_solver.rules.scene import Scene
from odd_solver.rules.steps import Place, Step, Use
from odd_solver.tabletop.display.text import format_count, join_words
from odd_solver.tabletop.names import normalize_name


def describe_marks(box: Box) -> str:
    """What is printed in a box, such as `2 damage, 1 time`; empty if nothing is."""
    marks = (
        (box.damage, f"{box.damage} damage"),
        (box.time, f"{box.time} time"),
        (box.hits, format_count(box.hits, "hit")),
    )
    return ", ".join(text for amount, text in marks if amount)


def describe_damage_and_time(damage: int, time: int) -> str:
    """Such as `1 damage and 2 time`."""
    return join_words([f"{amount} {name}" for amount, name in ((damage, "damage"), (time, "time")) if amount])


def _find_skill(name: str, scene: Scene) -> Skill | None:
    """The party's skill or potion of this name."""
    key = normalize_name(name)
    return next((offer.skill for offer in scene.offers if normalize_name(offer.skill.name) == key), None)


def describe_step(step: Step, scene: Scene) -> str:
    """A legal step as a sentence, with the skill's printed name or the box's label."""
    if isinstance(step, Place):
        box = scene.encounter.boxes[step.box]
        return f"{step} ({box.label}{', takes two dice' * scene.encounter.needs_first_die(box)})"
    if not isinstance(step, Use) or (skill := _find_skill(step.name, scene)) is None:
        return str(step)
    amounts = [scene.prevented_by(effect) for effect in skill.variants[step.option or 0] if isinstance(effect, Prevent)]
    words = str(structs.replace(step, name=skill.name))
    if prevented := describe_damage_and_time(sum(damage for damage, _ in amounts), sum(time for _, time in amounts)):
        words += f"{',' if step.pay or step.give or step.get or step.roll else ':'} prevent {prevented}"
    return f"{words} (1 token)" if skill in scene.potions else words
