"""What a player may have overlooked when she stated her position or read its plan."""

from collections.abc import Iterator
from typing import Literal

from odd_solver.placement.engines import TIME_LIMIT, Planner
from odd_solver.placement.goal import KILL_WEIGHT, Goal, Weights
from odd_solver.placement.solution import Solution
from odd_solver.rules.damage import find_fatal_damage
from odd_solver.rules.dice import COLOR_NAMES, spell_out
from odd_solver.rules.display.wording import describe_damage_and_time
from odd_solver.rules.scene import Scene
from odd_solver.tabletop.decoding import Value
from odd_solver.tabletop.display.text import format_number, format_percent, join_words
from odd_solver.tabletop.limits import Limit

# The search for a plan that kills the boss gets this many nodes, about a third of a second, if it needs them.
_NODES_FOR_A_KILL = 3_000_000
# A plan that rolls dice is worth a note if it kills the boss more often by at least this much.
_LEAST_GAIN = 0.005

NoteCode = Literal["off_color", "entry", "no_tokens", "may_be_fatal", "may_win", "may_heal", "see_advisor", "split"]


class Note(Value, frozen=True):
    """Something that the player may have overlooked. It prints as its `text`.

    Attributes:
        code: Which kind of note it is. Later releases may add kinds.
        text: The note in whole sentences.
    """

    code: NoteCode
    text: str

    def __str__(self) -> str:
        return self.text


def list_notes(plan: Solution, limit: Limit | None = None) -> tuple[Note, ...]:
    """The notes on a plan. One of them needs a further search, which keeps to `limit`."""
    return (*list_scene_notes(plan.position.scene), *_warn_of_death(plan), *_point_out_a_kill(plan, limit))


def list_scene_notes(scene: Scene) -> Iterator[Note]:
    """The notes that hold whatever the plan is."""
    if scene.off_color:
        rolled = join_words([COLOR_NAMES[color] for color in scene.encounter.colors])
        counted = f"but your roll also has {spell_out(scene.off_color)}, which the plan may use"
        yield Note("off_color", f"This option rolls only {rolled} dice (R28), {counted}.")
    if due := describe_damage_and_time(*scene.encounter.entry_cost):
        yield Note("entry", f"Before the roll, this encounter costs {due}. The result leaves that out.")
    if not scene.tokens and any(offer.potion for offer in scene.offers):
        yield Note("no_tokens", "No potion is used, since no tokens were given.")


def _warn_of_death(plan: Solution) -> Iterator[Note]:
    scene = plan.position.scene
    if scene.health or scene.life or not scene.max_health:
        return
    fatal = find_fatal_damage(scene.max_health)
    if risk := sum(chance for outcome, chance in plan.distribution if outcome.damage >= fatal):
        when = f"{format_percent(risk)} of the time, this damage" if plan.roll else "This damage"
        printed = join_words([str(health) for health in scene.max_health])
        yield Note(
            "may_be_fatal",
            f"{when} would be fatal at the printed health of {printed}. Give the health that is left to plan for that.",
        )


def _point_out_a_kill(plan: Solution, limit: Limit | None) -> Iterator[Note]:
    start, scene = plan.position, plan.position.scene
    encounter = scene.encounter
    if encounter.kind != "boss" or plan.goal.objective or plan.goal.get_kill_weight(scene) or plan.kill == 1:
        return
    if encounter.boss_damage + sum(box.hits for box in encounter.boxes) < encounter.boss_health:
        return
    planner = Planner("auto", (limit or Limit(TIME_LIMIT)).narrow(nodes=_NODES_FOR_A_KILL))
    start = start.without_chance() if plan.engine == "cpsat" else start
    other = planner.search(start, Goal(Weights(kill=KILL_WEIGHT))).solution
    if other and other.kill >= plan.kill + _LEAST_GAIN:
        how_often = f" {format_percent(other.kill)} of the time" if other.kill < 1 else ""
        price = f"{format_number(other.damage)} damage{' on average' if other.roll else ''}"
        knows_health = scene.health or scene.life
        remedy = "Give 'kill' a weight" if knows_health else "Give the health that is left"
        yield Note("may_win", f"Another plan kills the boss{how_often}, for {price}. {remedy} to make winning count.")
