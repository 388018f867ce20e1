"""What `boss-monster advise` prints: each kind of advice that fits the position."""

from dataclasses import dataclass, field
from typing import Any, Self

from rich.console import RenderableType

from odd_solver import boss_monster
from odd_solver.boss_monster.advice.exact import can_build
from odd_solver.boss_monster.cli import advice_text
from odd_solver.boss_monster.cli.table_text import draw_table
from odd_solver.boss_monster.state import State
from odd_solver.tabletop.limits import Limit
from odd_solver.tabletop.names import escape_controls
from odd_solver.tabletop.positions import Reading


@dataclass
class Report:
    """Holds the same advice twice: as `answers` for JSON, and as `sections` of text."""

    answers: dict[str, Any] = field(default_factory=dict)
    sections: list[RenderableType] = field(default_factory=list)

    @classmethod
    def build(
        cls, reading: Reading[State], kill: str | None, top: int, samples: int, seed: int, seconds: float
    ) -> Self:
        """Ask every question that fits the position. Each search may take `seconds`."""
        state = reading.state
        advice = boss_monster.advise(state, samples=samples, seed=seed, stop=Limit(seconds).is_reached)[:top]
        report = cls(sections=[draw_table(state, state.to_move)])
        if reading.assumed:
            report._add("assumed", reading.assumed, advice_text.draw_assumed(reading.assumed))
        report._add("advice", advice, advice_text.draw_ranking(state, advice))
        if can_build(state):
            builds = boss_monster.forecast_builds(state, stop=Limit(seconds).is_reached)
            report._add("builds", builds, advice_text.draw_forecasts(state, builds))
        if state.phase == "adventure":
            plan = boss_monster.plan_adventure(state, stop=Limit(seconds).is_reached)
            report._add("adventure", plan, advice_text.draw_adventure(state, plan))
        if kill is not None:
            verdict = boss_monster.cheapest_kill(state, kill, stop=Limit(seconds).is_reached)
            report._add(
                "kill", verdict, advice_text.draw_verdict(state, f"Can {escape_controls(kill)} be killed?", verdict)
            )
        forced = boss_monster.forced(state, stop=Limit(seconds).is_reached)
        report._add("forced", forced, advice_text.draw_forced(state, forced))
        odds = boss_monster.hero_odds(state)
        report._add("odds", odds, advice_text.draw_odds(odds))
        return report

    def _add(self, name: str, answer: Any, section: RenderableType) -> None:
        self.answers[name] = answer
        self.sections.append(section)
