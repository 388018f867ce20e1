"""Two policies, or two sets of cards, played on the same seeds."""

from collections.abc import Mapping, Sequence
from typing import Any, Unpack

from odd_solver.advisor.studies.players import AnyPolicy, make_player
from odd_solver.advisor.studies.records import GameRecord
from odd_solver.advisor.studies.results import Result, Row
from odd_solver.advisor.studies.running import Series, check_positive, configure_runner, name_party, play_series
from odd_solver.advisor.studies.simulation import Summary, summarize
from odd_solver.game import new_game
from odd_solver.game.setup import Fields, Heroes
from odd_solver.rules.card_file import Cards
from odd_solver.tabletop.decoding import convert
from odd_solver.tabletop.errors import OddSolverError
from odd_solver.tabletop.simulation import Runner
from odd_solver.tabletop.statistics import paired_interval

Alternative = AnyPolicy | Cards | Mapping[str, Any]


class Comparison(Result, frozen=True):
    """How two alternatives fared on the same seeds.

    Attributes:
        names: What the table and the plot call the two.
        first: The games of the first.
        second: The games of the second.
        only_first: On how many seeds the first won and the second did not.
        only_second: On how many the second won and the first did not.
        difference: The second's win rate less the first's.
        interval: Bonett and Price's 95% confidence interval for `difference`, which treats the games as pairs.
    """

    names: tuple[str, str]
    first: Summary
    second: Summary
    only_first: int
    only_second: int
    difference: float
    interval: tuple[float, float]

    def to_rows(self) -> list[Row]:
        """A row for each game of each alternative: its `name`, and the columns of `Summary.to_rows`."""
        summaries = zip(self.names, (self.first, self.second), strict=True)
        return [{"name": name, **row} for name, summary in summaries for row in summary.to_rows()]

    def __str__(self) -> str:
        from odd_solver.advisor.studies.display.text import format_comparison

        return format_comparison(self)

    def _repr_svg_(self) -> str:
        from odd_solver.advisor.studies.display.pictures import draw_comparison

        return draw_comparison(self)


def compare(
    first: Alternative,
    second: Alternative,
    heroes: Heroes = "warrior",
    dungeon: str = "dragons-cave",
    *,
    policy: AnyPolicy = "advisor",
    games: int = 100,
    seed: int = 0,
    workers: int | None = None,
    runner: Runner | None = None,
    **fields: Unpack[Fields],
) -> Comparison:
    """Play two alternatives on the same seeds, and estimate how much more often the second wins.

    Args:
        first: A policy, or the cards that `load_cards` returned. It may also be a mapping with a `policy` or any
            arguments of `new_game`, which replace those below, and with a `name` to show. `{}` changes nothing.
        second: The other alternative, in the same way.
        heroes: One hero or two, as in `new_game`.
        dungeon: The dungeon's name.
        policy: The policy for an alternative that has none, as in `simulate`.
        games: How many games each alternative plays.
        seed: Each alternative plays the games that `simulate` plays with this seed.
        workers: As in `simulate`.
        runner: As in `simulate`.
        **fields: The other arguments of `new_game`.
    """
    shared: dict[str, Any] = {"policy": policy, "heroes": heroes, "dungeon": dungeon, **fields}
    changes = [_read_changes(first), _read_changes(second)]
    series, given = [], []
    for field, own in zip(("first", "second"), changes, strict=True):
        arguments = shared | own
        try:
            name: str | None = convert(arguments.pop("name", None), str | None, "name")
            series.append(Series(make_player(arguments.pop("policy")), [new_game(**arguments)], seed))
        except OddSolverError as error:
            raise (error.within(field) if (error.field or "").partition(".")[0] in own else error) from None
        given.append(name)
    names = [name or found for name, found in zip(given, _name_differences(series), strict=True)]
    if names[0] == names[1]:
        names = [f"{names[0]} (first)", f"{names[1]} (second)"]
    games = check_positive("games", games)
    records = play_series("compare", series, games, configure_runner(runner, workers))
    gained, lost = count_changed_games(*records)
    summaries = summarize(series[0], records[0]), summarize(series[1], records[1])
    interval = paired_interval(gained, lost, games)
    difference = (gained - lost) / games
    return Comparison((names[0], names[1]), *summaries, lost, gained, difference, interval, notes=records.notes)


def count_changed_games(first: Sequence[GameRecord], second: Sequence[GameRecord]) -> tuple[int, int]:
    """On how many seeds only the second series won, and on how many only the first."""
    changes = [after.won - before.won for before, after in zip(first, second, strict=True)]
    return changes.count(1), changes.count(-1)


def _read_changes(alternative: Alternative) -> dict[str, Any]:
    """The arguments that an alternative replaces."""
    if isinstance(alternative, Mapping):
        return dict(alternative)
    return {"cards" if isinstance(alternative, Cards) else "policy": alternative}


def _name_differences(series: Sequence[Series]) -> list[str]:
    """A name for each of the two series, made of the facts in which they differ."""
    facts = [
        (player.name, name_party(start), start.dungeon_card.name, "own cards" if start.cards else "built-in cards")
        for player, [start], _ in series
    ]
    differing = [(one, other) for one, other in zip(*facts, strict=True) if one != other]
    return [", ".join(parts) for parts in zip(*differing, strict=True)] or ["first", "second"]
