"""Advice on Boss Monster as text."""

from collections.abc import Iterator, Sequence

from rich.console import Group, RenderableType
from rich.text import Text

from odd_solver.boss_monster.advice.exact import Forced, Forecast, Plan, Verdict
from odd_solver.boss_monster.advice.odds import Chances, HeroOdds
from odd_solver.boss_monster.cli.table_text import columns
from odd_solver.boss_monster.rules import wording
from odd_solver.boss_monster.rules.actions import Action
from odd_solver.boss_monster.rules.cards import NAMES
from odd_solver.boss_monster.rules.table import Table
from odd_solver.boss_monster.simulation import Summary
from odd_solver.tabletop.display.text import format_count
from odd_solver.tabletop.game import Advice

_ANSWERS = {True: "yes", False: "no", None: "not known, as the search was cut short"}
_RESULTS = {"win": "You win.", "loss": "You lose.", "open": ""}


def _section(title: str, *body: RenderableType) -> RenderableType:
    return Group(Text(f"\n{title}", style="bold"), *body)


def draw_ranking(table: Table, advice: Sequence[Advice[Action]]) -> RenderableType:
    """The advisor's ranking."""
    rows = [(f"{line.value:+.2f}", f"{wording.describe(table, line.action)}\n  {line.reason}") for line in advice]
    return _section("Advice for the turn (an estimate of your lead, in souls)", columns(rows))


def _outcome(table: Table, plan: Plan) -> Iterator[str]:
    yield from (f"{step.text}, {step.when}." for step in plan.steps)
    yield from (f"{wording.fate_text(table, fate)}." for fate in plan.fates)
    if plan.town:
        yield f"In town: {', '.join(NAMES[hero] for hero in plan.town)}."
    scores = [f"{wording.player_name(table, seat)} {plan.souls[seat]}/{plan.wounds[seat]}" for seat in table.order]
    yield f"Souls/wounds: {', '.join(scores)}. {_RESULTS[plan.result]}".rstrip()
    if not plan.proved:
        yield "The search was cut short, so there may be better."


def _plan(table: Table, plan: Plan, *first: str) -> list[RenderableType]:
    return [columns([line] for line in (*first, *_outcome(table, plan)))]


def _assuming(plan: Plan) -> str:
    hidden = f", and without their {format_count(plan.face_down, 'face-down room')}" if plan.face_down else ""
    return f"if the rivals play nothing{hidden}"


def draw_forecasts(table: Table, forecasts: Sequence[Forecast]) -> RenderableType:
    """Every build. Those that come to the same are listed together."""
    alike: dict[tuple[str, ...], list[str]] = {}
    for forecast in forecasts:
        alike.setdefault(tuple(_outcome(table, forecast.plan)), []).append(forecast.text)
    body: list[RenderableType] = []
    for lines, builds in alike.items():
        body += [Text("  " + "\n  or ".join(builds), style="cyan"), columns(("", line) for line in lines)]
    return _section(f"Every build, with no spells (exact {_assuming(forecasts[0].plan)})", *body)


def draw_adventure(table: Table, plan: Plan) -> RenderableType:
    """The best plan for the adventure."""
    opening = f"Spend {format_count(plan.cost, 'card')}." if plan.cost else "Play nothing."
    return _section(f"The best adventure, {_assuming(plan)}", *_plan(table, plan, opening))


def draw_verdict(table: Table, question: str, verdict: Verdict) -> RenderableType:
    """A question of yes or no, with the plan if it takes one."""
    title, plan = f"{question} {_ANSWERS[verdict.possible].capitalize()}", verdict.plan
    if plan is None:
        return _section(f"{title}.")
    body = _plan(table, plan) if plan.steps else []
    return _section(f"{title}, for {format_count(plan.cost, 'card')}, {_assuming(plan)}.", *body)


def draw_forced(table: Table, forced: Forced) -> RenderableType:
    """Whether the turn decides the game."""
    return Group(draw_verdict(table, "A sure win?", forced.win), draw_verdict(table, "Sure survival?", forced.survival))


def _label(group: Chances) -> str:
    return "The Fool" if group.treasure == "none" else group.treasure or f"health {group.health}"


def draw_odds(odds: HeroOdds) -> RenderableType:
    """The odds of the next reveal."""
    if not odds.arriving:
        return _section("No more heroes will come.")
    rows = [
        (_label(group), str(group.left), f"{group.first:.0%}", f"{group.at_least_one:.0%}")
        for group in (*odds.by_class, *odds.by_health)
    ]
    title = "The next hero" if odds.arriving == 1 else f"The next {odds.arriving} heroes"
    return _section(f"{title} (exact)", columns(rows, "", "left", "first", "at least one"))


def draw_summary(summary: Summary) -> RenderableType:
    """The result of a simulation."""
    rows = [
        (record.bot, str(record.wins), f"{record.win_rate:.1%}", "{:.1%} to {:.1%}".format(*record.interval))
        for record in summary.bots
    ]
    title = (
        f"{summary.finished} of {format_count(summary.games, 'game')} finished, in {summary.mean_turns:.1f} turns each"
    )
    return Group(Text(title), columns(rows, "bot", "wins", "rate", "95% interval"))
