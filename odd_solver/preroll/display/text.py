"""Odds, choices, worth and the boss fight as plain text."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from odd_solver.placement.goal import Distribution
from odd_solver.placement.plan import Plan
from odd_solver.preroll.boss.result import BossFight
from odd_solver.preroll.intervals import Interval
from odd_solver.preroll.results import Choice, Choices, Odds, Worth
from odd_solver.rules.dice import spell_out
from odd_solver.rules.display.wording import describe_damage_and_time
from odd_solver.tabletop.display.text import format_count, format_number, format_percent, join_words
from odd_solver.tabletop.names import escape_controls

BAR = "\N{FULL BLOCK}"

_LONGEST_BAR = 40
_COUNTS = {"damage": "Damage", "time": "Time", "hits": "Hits", "tokens": "Tokens"}


def basis(result: Odds | BossFight) -> str:
    """Where the figures come from, and how far to trust them."""
    source = "Exact, over every roll." if result.exact else f"Estimated from {result.samples:,} rolls; ranges are 95%."
    return source + ("" if result.proved else " Better play may exist: not all of it is proved.")


def _span(interval: Interval, *, chance: bool = False) -> str:
    low, high = map(format_percent if chance else format_number, interval)
    return f" ({low} to {high})" if interval[0] < interval[1] else ""


def headline(odds: Odds) -> list[str]:
    """The figures that no histogram shows."""
    lines = [f"Clean sweep: {format_percent(odds.sweep)}{_span(odds.sweep_interval, chance=True)}"]
    if odds.life is not None:
        lines.append(f"Death: {format_percent(odds.death)}{_span(odds.death_interval, chance=True)}")
    return [*lines, f"Mean cost: {format_number(odds.cost)}{_span(odds.interval)}"]


def odds_text(odds: Odds) -> str:
    """A histogram for each count, and the figures."""
    lines = [escape_controls(odds.title)]
    if due := describe_damage_and_time(odds.entry.damage, odds.entry.time):
        lines.append(f"Due before the roll: {due}")
    for name in _COUNTS:
        lines += _histogram(odds.distribution, name)
    lost = [f"Loot lost: {format_percent(1 - odds.loot)}"] if any(not end.loot for end, _ in odds.distribution) else []
    return "\n".join([*lines, "", *lost, *headline(odds), basis(odds)])


def _histogram(distribution: Distribution, name: str) -> Iterator[str]:
    chances: dict[int, float] = defaultdict(float)
    for outcome, chance in distribution:
        chances[getattr(outcome, name)] += chance
    if name != "damage" and not any(chances):
        return
    yield from (
        "",
        f"{_COUNTS[name]}: {format_number(sum(value * chance for value, chance in chances.items()))} on average",
    )
    for value, chance in sorted(chances.items()):
        bar = BAR * round(_LONGEST_BAR * chance / max(chances.values()))
        yield f"{value:>4} {format_percent(chance):>7} {bar}".rstrip()


def _table(rows: Sequence[Sequence[str]]) -> list[str]:
    """Columns, the first flush left and the others flush right."""
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    return ["  ".join([first.ljust(widths[0]), *map(str.rjust, rest, widths[1:])]).rstrip() for first, *rest in rows]


def _columns(odds: Odds) -> dict[str, str]:
    columns = {"Damage": f"{odds.damage:.2f}", "Time": f"{odds.time:.2f}", "Sweep": format_percent(odds.sweep)}
    return columns | ({} if odds.life is None else {"Death": format_percent(odds.death)}) | {"Cost": f"{odds.cost:.2f}"}


def loss_words(choice: Choice) -> str:
    return f"{choice.loss:.2f}{_span(choice.loss_interval)}"


def choices_text(choices: Choices) -> str:
    """A row for each choice, best first."""
    rows = [["Choice", *_columns(choices.best.odds), "Loss"]]
    for choice in choices.ranked:
        loss = "best" if choice is choices.best else loss_words(choice)
        rows.append([escape_controls(choice.label), *_columns(choice.odds).values(), loss])
    lines = [escape_controls(choices.title), "", *_table(rows), ""]
    if keep := choices.best.keep:
        exceptions = [f"{spell_out(each.kept)} of {spell_out(each.rolled)}" for each in keep]
        lines.append(f"With the best choice give up the lowest die, but keep {join_words(exceptions)}.")
    return "\n".join([*lines, basis(choices.best.odds)])


def gain_words(worth: float, interval: Interval) -> str:
    return f"{round(worth, 2) + 0:.2f}{_span(interval)}"


def worth_text(worth: Worth) -> str:
    """A row for the hand as it is, and one for each addition."""
    rows = [["With", *_columns(worth.base), "Worth"], ["nothing more", *_columns(worth.base).values(), ""]]
    for gain in worth.ranked:
        rows.append(
            [escape_controls(gain.label), *_columns(gain.odds).values(), gain_words(gain.worth, gain.worth_interval)]
        )
    return "\n".join([escape_controls(worth.base.title), "", *_table(rows), "", basis(worth.base)])


def fight_headline(fight: BossFight) -> list[str]:
    """How the fight stands, and its chance."""
    start, chances = fight.start, fight.chances
    party = join_words([f"{own} of {health}" for own, health in zip(start.damage, chances.health, strict=True)])
    lines = [
        f"Damage: {start.boss_damage} of {chances.boss.health} on the boss, {party} on the party; "
        f"{format_count(start.tokens, 'token')}",
        f"Chance to win: {format_percent(fight.win)}{_span(fight.interval, chance=True)}",
    ]
    for who, tokens in zip(("the hero", "her partner"), fight.heal, strict=False):
        lines += [f"Before the roll, heal {who} with {format_count(tokens, 'token')}"] if tokens else []
    return lines


def fight_grid(fight: BossFight) -> tuple[str, list[int], list[list[float]]]:
    """A caption, the boss's damages, and for each damage of the first hero the chance against each."""
    chances, others = fight.chances, fight.start.damage[1:]
    stages = sorted({standing.boss_damage for standing in chances.table})
    rows = [[fight.chance(stage, (own, *others)) for stage in stages] for own in range(chances.health[0])]
    return f"By the {'first ' * len(others)}hero's damage (down) and the boss's (across)", stages, rows


def fight_text(fight: BossFight) -> str:
    """The chance now, and from every other damage with as many tokens."""
    caption, stages, rows = fight_grid(fight)
    grid = _table([["", *map(str, stages)], *([str(own), *map(format_percent, row)] for own, row in enumerate(rows))])
    return "\n".join([escape_controls(fight.title), *fight_headline(fight), "", f"{caption}:", *grid, "", basis(fight)])


def round_text(fight: BossFight, plan: Plan, win: float) -> str:
    """A plan for a boss round, and what the roll did to the chance of winning."""
    chances = f"{format_percent(win)}, from {format_percent(fight.win)} before the roll"
    return f"{plan}\n\nChance to win: {chances}\n{basis(fight)}"
