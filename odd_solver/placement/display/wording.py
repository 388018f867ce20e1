"""What a plan comes to, in words."""

from collections.abc import Iterator
from typing import Protocol

from odd_solver.placement.goal import Distribution
from odd_solver.rules.aftermath import compute_aftermath
from odd_solver.rules.outcome import Outcome
from odd_solver.rules.scene import Scene
from odd_solver.tabletop.display.text import format_count, format_number, format_percent

_CERTAIN = 1 - 1e-12


class Figures(Protocol):
    """An outcome, or the mean of several."""

    @property
    def damage(self) -> float: ...
    @property
    def time(self) -> float: ...
    @property
    def tokens(self) -> float: ...
    @property
    def loot(self) -> float: ...
    @property
    def hits(self) -> float: ...


def describe_figures(figures: Figures, scene: Scene) -> str:
    """Such as `2 damage, 1 time`, with whatever else is at stake."""
    on_boss = scene.encounter.kind == "boss"
    parts = [f"{format_number(figures.damage)} damage"]
    parts += [] if on_boss else [f"{format_number(figures.time)} time"]
    parts += [format_count(figures.hits, "hit")] if on_boss or figures.hits else []
    parts += [format_count(figures.tokens, "token")] if figures.tokens else []
    if figures.loot < _CERTAIN:
        parts.append(f"loot lost {format_percent(1 - figures.loot)} of the time" if figures.loot else "loot lost")
    return ", ".join(parts)


def describe_outcome(outcome: Outcome, scene: Scene) -> str:
    """An outcome's figures and what follows from them, short enough for a row of a table."""
    after = compute_aftermath(scene, outcome)
    parts = [f"{after.stairs_damage} more damage from the stairs"] if after.stairs_damage else []
    parts += [f"{format_count(after.healing, 'token')} for Healing"] if after.healing else []
    parts += ["fatal"] if after.death else ["wins"] if after.kill else []
    return describe_figures(outcome, scene) + (f" ({', '.join(parts)})" if parts else "")


def describe_aftermath(distribution: Distribution, scene: Scene) -> Iterator[str]:
    """A sentence for each of damage from the stairs, Healing, death and the boss's death, if it can happen."""
    ends = [(compute_aftermath(scene, outcome), chance) for outcome, chance in distribution]

    def describe(figure: str, sentence: str, unit: str = "") -> Iterator[str]:
        if amounts := {getattr(end, figure) for end, _ in ends} - {0}:
            chance = sum(chance for end, chance in ends if getattr(end, figure))
            most = format_count(max(amounts), unit) if unit else str(max(amounts))
            stated = sentence.format(f"up to {most}" if len(amounts) > 1 else most)
            yield f"{stated}." if chance >= _CERTAIN else f"{stated} {format_percent(chance)} of the time."

    yield from describe("stairs_damage", "The stairs deal {} damage")
    yield from describe("healing", "To survive, you must spend {} on Healing", "token")
    yield from describe("death", "You die and lose the game" if scene.seats == 1 else "A hero dies and you lose")
    yield from describe("kill", "You kill the boss and win the game")


def describe_sampling(samples: int, roll: str) -> list[str]:
    """A sentence that says that a plan's figures are estimates, if they are."""
    sentence = f"The figures are estimates, from {format_count(samples, 'sampled result')} of rolling {roll}."
    return [sentence] if samples else []
