"""Steps, outcomes and boxes as short phrases. Names stay as their authors wrote them."""

from collections.abc import Sequence

from msgspec import structs

from odd_solver.rules.boxes import Box
from odd_solver.rules.effects import Prevent, Skill
from odd_solver.rules.scene import Scene
from odd_solver.rules.steps import Place, Step, Use
from odd_solver.tabletop.names import name_key


def number(figure: float) -> str:
    """A figure to at most two decimals."""
    return f"{round(figure, 2) + 0:.2f}".rstrip("0").rstrip(".")


def percent(chance: float) -> str:
    """A chance, never rounded to 0% or 100% unless it is that."""
    if 0 < chance < 0.0005:
        return "<0.1%"
    return ">99.9%" if 0.9995 <= chance < 1 - 1e-12 else f"{chance:.1%}"


def counted(amount: float, one: str, many: str = "") -> str:
    """Such as `1 hit` and `2 hits`."""
    return f"{number(amount)} {one if amount == 1 else many or one + 's'}"


def joined(parts: Sequence[str], last: str = "and") -> str:
    """Such as `a, b and c`."""
    return f"{', '.join(parts[:-1])} {last} {parts[-1]}" if len(parts) > 1 else "".join(parts)


def box_marks(box: Box) -> str:
    """What is printed in a box, such as `2 damage, 1 time`; empty if nothing is."""
    marks = ((box.damage, f"{box.damage} damage"), (box.time, f"{box.time} time"), (box.hits, counted(box.hits, "hit")))
    return ", ".join(text for amount, text in marks if amount)


def prevention(damage: int, time: int) -> str:
    """Such as `1 damage and 2 time`."""
    return joined([f"{amount} {name}" for amount, name in ((damage, "damage"), (time, "time")) if amount])


def skill_named(name: str, scene: Scene) -> Skill | None:
    """The party's skill or potion of this name."""
    key = name_key(name)
    return next((offer.skill for offer in scene.offers if name_key(offer.skill.name) == key), None)


def step_words(step: Step, scene: Scene) -> str:
    """A legal step as a sentence, with the skill's printed name or the box's label."""
    if isinstance(step, Place):
        box = scene.encounter.boxes[step.box]
        return f"{step} ({box.label}{', takes two dice' * scene.encounter.takes_two(box)})"
    if not isinstance(step, Use) or (skill := skill_named(step.name, scene)) is None:
        return str(step)
    bought = [scene.prevented_by(effect) for effect in skill.variants[step.option or 0] if isinstance(effect, Prevent)]
    words = str(structs.replace(step, name=skill.name))
    if prevented := prevention(sum(damage for damage, _ in bought), sum(time for _, time in bought)):
        words += f"{',' if step.pay or step.give or step.get or step.roll else ':'} prevent {prevented}"
    return f"{words} (1 token)" if skill in scene.potions else words
