"""The things that a player does with her dice."""

from collections.abc import Iterable, Mapping
from typing import Annotated, Any, Literal

from msgspec import Meta, structs

from odd_solver.rules.box_names import name_boxes
from odd_solver.rules.boxes import Name
from odd_solver.rules.dice import Die, in_order, parse_dice, spell_out
from odd_solver.rules.position import PendingDie, SomeDice
from odd_solver.rules.scene import Scene, UsableSkill
from odd_solver.tabletop.decoding import Value, as_data, check_count, convert
from odd_solver.tabletop.errors import BadRequest, OddSolverError

MAX_STEPS = 1000

_DICE_FIELDS = ("pay", "give", "get", "dice")


class _Step(Value, frozen=True, tag_field="do"):
    pass


class Trade(_Step, frozen=True, tag="trade"):
    """Give up dice for one H die that shows the lowest of them (R12)."""

    give: SomeDice
    get: SomeDice = ()

    def __str__(self) -> str:
        return f"Trade {spell_out(self.give)}" + f" for {spell_out(self.get)}" * bool(self.get)


class Discard(_Step, frozen=True, tag="discard"):
    """Return dice to the supply (R3)."""

    give: SomeDice

    def __str__(self) -> str:
        return f"Discard {spell_out(self.give)}"


class Use(_Step, frozen=True, tag="use"):
    """Use a skill or potion: `pay` its cost, then its effects take `give` from the pool, add `get` and `roll` dice.

    `option` numbers the way it is used, and is needed only where the dice do not show that.
    """

    name: Name
    pay: SomeDice = ()
    give: SomeDice = ()
    get: SomeDice = ()
    roll: Annotated[str, Meta(max_length=1000)] = ""
    by: Literal["hero", "partner"] = "hero"
    option: Annotated[int, Meta(ge=0)] | None = None

    @classmethod
    def of(
        cls,
        offer: UsableSkill,
        variant: int,
        pay: Iterable[Die] = (),
        give: Iterable[Die] = (),
        get: Iterable[Die] = (),
        roll: Iterable[PendingDie] = (),
    ) -> "Use":
        """The step that uses one variant of an offer."""
        by: Literal["hero", "partner"] = "partner" if offer.seat else "hero"
        option = variant if offer.skill.needs_option else None
        return cls(offer.skill.id, in_order(pay), in_order(give), in_order(get), spell_out(map(str, roll)), by, option)

    def list_rolled(self) -> list[str]:
        """The entries of `roll` in upper case, sorted, such as `A` and `PS`."""
        return sorted(self.roll.upper().replace(",", " ").split())

    def describe_dice(self) -> str:
        """What happens to dice, such as `pay S1, gain S6`; empty if nothing does."""
        parts = [f"pay {spell_out(self.pay)}"] if self.pay else []
        if self.give and self.get:
            parts.append(f"turn {spell_out(self.give)} into {spell_out(self.get)}")
        elif self.give:
            parts.append(f"{'pick up' if self.roll else 'give up'} {spell_out(self.give)}")
        elif self.get:
            parts.append(f"gain {spell_out(self.get)}")
        parts += [f"roll {self.roll}"] if self.roll else []
        return ", ".join(parts)

    def __str__(self) -> str:
        what = f"{'Partner uses' if self.by == 'partner' else 'Use'} {self.name}"
        what += "" if self.option is None else f" (option {self.option})"
        return f"{what}: {dice}" if (dice := self.describe_dice()) else what


class Place(_Step, frozen=True, tag="place"):
    """Put dice on a box, numbered from 0."""

    box: int
    dice: SomeDice

    def __str__(self) -> str:
        return f"Place {spell_out(self.dice)} on box {self.box}"


class Rolled(_Step, frozen=True, tag="rolled"):
    """Tell how the dice of the last step landed, before any roll effect."""

    dice: SomeDice

    def __str__(self) -> str:
        return f"Rolled {spell_out(self.dice)}"


Step = Trade | Discard | Use | Place | Rolled


def name_step(step: Step, scene: Scene) -> str:
    """A step in words, with its box named as the card shows it and its skill by its printed name."""
    if isinstance(step, Place) and 0 <= step.box < len(scene.encounter.boxes):
        return f"Place {spell_out(step.dice)} on {name_boxes(scene.encounter)[step.box]}"
    if isinstance(step, Use) and (skill := scene.find_skill(step.name)):
        return str(structs.replace(step, name=skill.name))
    return str(step)


def read_steps(steps: Iterable[Step | Mapping[str, Any]], field: str = "steps") -> tuple[Step, ...]:
    """Steps from objects or from JSON data, with their dice spelled in any way that `parse_dice` reads."""
    return tuple(read_step(step, index, field) for index, step in enumerate(check_step_list(steps, field)))


def check_step_list(steps: Iterable[Any], field: str) -> list[Any]:
    """The steps as a list. Anything but a list of a fair length is refused."""
    if isinstance(steps, str | Mapping) or not isinstance(steps, Iterable):
        raise BadRequest("expected a list of steps", field=field)
    listed = list(steps)
    check_count(field, len(listed), MAX_STEPS, "steps")
    return listed


def read_step(step: Any, index: int, field: str) -> Step:
    """One step from an object or from JSON data. It stands at `index` in the list `field`."""
    data, where = as_data(step), f"{field}[{index}]"
    try:
        if isinstance(data, Mapping):
            data = {key: _parse_if_dice(key, value, where) for key, value in data.items()}
        read: Step = convert(data, Step, where)
    except OddSolverError as error:
        error.step = index
        raise
    return read


def _parse_if_dice(key: str, value: Any, where: str) -> Any:
    is_dice = key in _DICE_FIELDS and isinstance(value, str | list | tuple)
    return parse_dice(value, f"{where}.{key}") if is_dice else value
