"""Odds, choices, worth and the boss fight as plain text."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from odd_solver.placement.goal import Distribution
from odd_solver.placement.notes import Note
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
_HISTOGRAMS = {"damage": "Damage", "time": "Time", "hits": "Hits", "tokens": "Tokens"}


def describe_accuracy(result: Odds | BossFight) -> str:
    """Say where the figures come from, and how far to trust them."""
    source = "Exact, over every roll." if result.exact else f"Estimated from {result.samples:,} rolls; ranges are 95%."
    return source + ("" if result.proved else " Better play may exist: not all of it is proved.")


def _format_range(interval: Interval, *, chance: bool = False) -> str:
    low, high = map(format_percent if chance else format_number, interval)
    return f" ({low} to {high})" if interval[0] < interval[1] else ""


def list_headline_figures(odds: Odds) -> list[str]:
    """List the figures that no histogram shows."""
    lines = [f"Clean sweep: {format_percent(odds.sweep)}{_format_range(odds.sweep_interval, chance=True)}"]
    if odds.stairs_damage:
        lines.append(f"Damage from the stairs: {_format_mean(odds.stairs_damage)} on average")
    if odds.healing:
        lines.append(f"Tokens for Healing: {_format_mean(odds.healing)} on average")
    if odds.life or odds.health:
        lines.append(f"Death: {format_percent(odds.death)}{_format_range(odds.death_interval, chance=True)}")
    if odds.kill:
        lines.append(f"Boss killed: {format_percent(odds.kill)}{_format_range(odds.kill_interval, chance=True)}")
    return [*lines, f"Mean cost: {format_number(odds.cost)}{_format_range(odds.interval)}"]


def _format_mean(mean: float) -> str:
    return format_number(mean) if mean >= 0.005 else "under 0.01"


def describe_entry(odds: Odds) -> list[str]:
    """Say what is due before the roll, if anything is."""
    due = describe_damage_and_time(odds.entry.damage, odds.entry.time)
    return [f"Due before the roll: {due}"] if due else []


def format_notes(notes: Sequence[Note]) -> list[str]:
    return [f"Note: {note}" for note in notes]


def format_odds(odds: Odds) -> str:
    """Write a histogram for each of damage, time, hits and tokens, and then the other figures."""
    lines = [escape_controls(odds.title), *describe_entry(odds)]
    for name in _HISTOGRAMS:
        lines += _format_histogram(odds.distribution, name)
    lost = [f"Loot lost: {format_percent(1 - odds.loot)}"] if any(not end.loot for end, _ in odds.distribution) else []
    return "\n".join(
        [*lines, "", *lost, *list_headline_figures(odds), describe_accuracy(odds), *format_notes(odds.notes)]
    )


def _format_histogram(distribution: Distribution, name: str) -> Iterator[str]:
    chances: dict[int, float] = defaultdict(float)
    for outcome, chance in distribution:
        chances[getattr(outcome, name)] += chance
    if name != "damage" and not any(chances):
        return
    yield from (
        "",
        f"{_HISTOGRAMS[name]}: {format_number(sum(value * chance for value, chance in chances.items()))} on average",
    )
    for value, chance in sorted(chances.items()):
        bar = BAR * round(_LONGEST_BAR * chance / max(chances.values()))
        yield f"{value:>4} {format_percent(chance):>7} {bar}".rstrip()


def _align_figures(rows: Sequence[Sequence[str]]) -> list[str]:
    """Align the first column on the left and the others on the right."""
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    return ["  ".join([first.ljust(widths[0]), *map(str.rjust, rest, widths[1:])]).rstrip() for first, *rest in rows]


def _tabulate_odds(all_odds: Sequence[Odds]) -> list[list[str]]:
    """Return a row of headings and a row of figures for each of the odds. A column that says nothing is left out."""
    columns = {"Damage": "damage", "Time": "time", "Stairs": "stairs_damage", "Healing": "healing", "Sweep": "sweep"}
    columns |= {"Death": "death", "Kill": "kill", "Cost": "cost"}
    unused = {name for name in ("stairs_damage", "healing", "kill") if not any(getattr(o, name) for o in all_odds)}
    unused |= set() if all_odds[0].life or all_odds[0].health else {"death"}
    shown = {heading: name for heading, name in columns.items() if name not in unused}

    def format_cell(odds: Odds, name: str) -> str:
        return (
            format_percent(getattr(odds, name)) if name in ("sweep", "death", "kill") else f"{getattr(odds, name):.2f}"
        )

    return [list(shown), *([format_cell(odds, name) for name in shown.values()] for odds in all_odds)]


def format_loss(choice: Choice) -> str:
    return f"{choice.loss:.2f}{_format_range(choice.loss_interval)}"


def format_choices(choices: Choices) -> str:
    """Write a table with a row for each choice, best first."""
    headings, *figures = _tabulate_odds([choice.odds for choice in choices.ranked])
    rows = [["Choice", *headings, "Loss"]]
    for choice, cells in zip(choices.ranked, figures, strict=True):
        rows.append([escape_controls(choice.label), *cells, "best" if choice is choices.best else format_loss(choice)])
    closing = [*describe_keep(choices.best), describe_accuracy(choices.best.odds), *format_notes(choices.notes)]
    return "\n".join([escape_controls(choices.title), "", *_align_figures(rows), "", *closing])


def describe_keep(best: Choice) -> list[str]:
    """Say after which rolls of the best choice's feat the lowest die is not the one to give up, if there are any."""
    exceptions = [f"{spell_out(each.kept)} of {spell_out(each.rolled)}" for each in best.keep]
    return [f"With the best choice give up the lowest die, but keep {join_words(exceptions)}."] if exceptions else []


def format_gain(worth: float, interval: Interval) -> str:
    return f"{round(worth, 2) + 0:.2f}{_format_range(interval)}"


def format_worth(worth: Worth) -> str:
    """Write a table with a row for the hand as it is, and one for each added die or skill."""
    headings, base, *figures = _tabulate_odds([worth.base, *(gain.odds for gain in worth.ranked)])
    rows = [["With", *headings, "Worth"], ["nothing more", *base, ""]]
    for gain, cells in zip(worth.ranked, figures, strict=True):
        rows.append([escape_controls(gain.label), *cells, format_gain(gain.worth, gain.worth_interval)])
    closing = [describe_accuracy(worth.base), *format_notes(worth.base.notes)]
    return "\n".join([escape_controls(worth.base.title), "", *_align_figures(rows), "", *closing])


def describe_fight(fight: BossFight) -> list[str]:
    """Say how the fight stands, and what the chance of winning is."""
    start, chances = fight.start, fight.chances
    party = join_words([f"{own} of {health}" for own, health in zip(start.damage, chances.health, strict=True)])
    lines = [
        f"Damage: {start.boss_damage} of {chances.boss.health} on the boss, {party} on the party; "
        f"{format_count(start.tokens, 'token')}",
        f"Chance to win: {format_percent(fight.win)}{_format_range(fight.interval, chance=True)}",
    ]
    for who, tokens in zip(("the hero", "her partner"), fight.heal, strict=False):
        lines += [f"Before the roll, heal {who} with {format_count(tokens, 'token')}"] if tokens else []
    return lines


def tabulate_fight(fight: BossFight) -> tuple[str, list[int], list[list[float]]]:
    """Return a caption, the boss's damages as columns, and a row of chances for each damage of the first hero."""
    chances, others = fight.chances, fight.start.damage[1:]
    boss_damages = sorted({state.boss_damage for state in chances.table})
    rows = [
        [fight.chance(boss_damage, (own, *others)) for boss_damage in boss_damages] for own in range(chances.health[0])
    ]
    return f"By the {'first ' * len(others)}hero's damage (down) and the boss's (across)", boss_damages, rows


def format_fight(fight: BossFight) -> str:
    """Write the chance of winning now, and from every other damage with the same tokens."""
    caption, boss_damages, rows = tabulate_fight(fight)
    grid = _align_figures(
        [["", *map(str, boss_damages)], *([str(own), *map(format_percent, row)] for own, row in enumerate(rows))]
    )
    return "\n".join(
        [escape_controls(fight.title), *describe_fight(fight), "", f"{caption}:", *grid, "", describe_accuracy(fight)]
    )


def format_round(fight: BossFight, plan: Plan, win: float) -> str:
    """Write a plan for a boss round, and what the roll did to the chance of winning."""
    chances = f"{format_percent(win)}, from {format_percent(fight.win)} before the roll"
    return f"{plan}\n\nChance to win: {chances}\n{describe_accuracy(fight)}"
