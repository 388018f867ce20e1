"""Advice on Boss Monster as text."""

from collections.abc import Iterator, Sequence

from rich.console import Group, RenderableType
from rich.text import Text

from odd_solver.boss_monster.advice.exact import Forced, Forecast, Plan, Verdict
from odd_solver.boss_monster.advice.odds import Chances, HeroOdds
from odd_solver.boss_monster.cli.table_text import draw_columns
from odd_solver.boss_monster.rules import wording
from odd_solver.boss_monster.rules.actions import Action
from odd_solver.boss_monster.rules.cards import NAMES
from odd_solver.boss_monster.rules.table import Table
from odd_solver.boss_monster.simulation import Summary
from odd_solver.tabletop.display.text import format_count
from odd_solver.tabletop.game import Advice

_ANSWERS = {True: "yes", False: "no", None: "not known, as the search was cut short"}
_RESULTS = {"win": "You win.", "loss": "You lose.", "open": ""}


def _draw_section(title: str, *body: RenderableType) -> RenderableType:
    return Group(Text(f"\n{title}", style="bold"), *body)


def draw_assumed(assumed: Sequence[str]) -> RenderableType:
    """Draw what was assumed to fill the gaps of a position."""
    return _draw_section("Assumed", draw_columns([sentence] for sentence in assumed))


def draw_ranking(table: Table, advice: Sequence[Advice[Action]]) -> RenderableType:
    """Draw the advisor's ranking."""
    rows = [(f"{line.value:+.2f}", f"{wording.describe(table, line.action)}\n({line.reason})") for line in advice]
    return _draw_section("Advice, with an estimate of your lead in souls", draw_columns(rows))


def _describe_plan(table: Table, plan: Plan) -> Iterator[str]:
    yield from (f"{step.text}, {step.when}." for step in plan.steps)
    yield from (f"{wording.describe_fate(table, fate)}." for fate in plan.fates)
    if plan.town:
        yield f"In town: {', '.join(NAMES[hero] for hero in plan.town)}."
    scores = [f"{wording.format_player(table, seat)} {plan.souls[seat]}/{plan.wounds[seat]}" for seat in table.order]
    yield f"Souls/wounds: {', '.join(scores)}. {_RESULTS[plan.result]}".rstrip()
    if not plan.proved:
        yield "The search was cut short, so there may be better."


def _draw_plan(table: Table, plan: Plan, *first: str) -> list[RenderableType]:
    return [draw_columns([line] for line in (*first, *_describe_plan(table, plan)))]


def _describe_assumptions(plan: Plan) -> str:
    hidden = f", and without their {format_count(plan.face_down, 'face-down room')}" if plan.face_down else ""
    return f"if the rivals play nothing{hidden}"


def draw_forecasts(table: Table, forecasts: Sequence[Forecast]) -> RenderableType:
    """Draw the forecast of every build. Builds with the same outcome are listed together."""
    alike: dict[tuple[str, ...], list[str]] = {}
    for forecast in forecasts:
        alike.setdefault(tuple(_describe_plan(table, forecast.plan)), []).append(forecast.text)
    body: list[RenderableType] = []
    for lines, builds in alike.items():
        body += [Text("  " + "\n  or ".join(builds), style="cyan"), draw_columns(("", line) for line in lines)]
    return _draw_section(f"Every build, with no spells (exact {_describe_assumptions(forecasts[0].plan)})", *body)


def draw_adventure(table: Table, plan: Plan) -> RenderableType:
    """Draw the best plan for the adventure phase."""
    opening = f"Spend {format_count(plan.cost, 'card')}." if plan.cost else "Play nothing."
    return _draw_section(f"The best adventure, {_describe_assumptions(plan)}", *_draw_plan(table, plan, opening))


def draw_verdict(table: Table, question: str, verdict: Verdict) -> RenderableType:
    """Draw the yes or no to a question, and its plan if that has any steps."""
    title, plan = f"{question} {_ANSWERS[verdict.possible].capitalize()}", verdict.plan
    if plan is None:
        return _draw_section(f"{title}.")
    body = _draw_plan(table, plan) if plan.steps else []
    return _draw_section(f"{title}, for {format_count(plan.cost, 'card')}, {_describe_assumptions(plan)}.", *body)


def draw_forced(table: Table, forced: Forced) -> RenderableType:
    """Draw whether a win, and survival, are sure this turn."""
    return Group(draw_verdict(table, "A sure win?", forced.win), draw_verdict(table, "Sure survival?", forced.survival))


def _name_group(group: Chances) -> str:
    return "The Fool" if group.treasure == "none" else group.treasure or f"health {group.health}"


def draw_odds(odds: HeroOdds) -> RenderableType:
    """Draw the odds of the next heroes."""
    if not odds.arriving:
        return _draw_section("No more heroes will come.")
    rows = [
        (_name_group(group), str(group.left), f"{group.first:.0%}", f"{group.at_least_one:.0%}")
        for group in (*odds.by_class, *odds.by_health)
    ]
    title = "The next hero" if odds.arriving == 1 else f"The next {odds.arriving} heroes"
    return _draw_section(f"{title} (exact)", draw_columns(rows, "", "left", "first", "at least one"))


def draw_summary(summary: Summary) -> RenderableType:
    """Draw the result of a simulation."""
    rows = [
        (record.bot, str(record.wins), f"{record.win_rate:.1%}", "{:.1%} to {:.1%}".format(*record.interval))
        for record in summary.bots
    ]
    title = (
        f"{summary.finished} of {format_count(summary.games, 'game')} finished, in {summary.mean_turns:.1f} turns each"
    )
    return Group(Text(title), draw_columns(rows, "bot", "wins", "rate", "95% interval"))
