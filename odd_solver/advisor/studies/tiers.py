"""A tier list: skills, potions, items and talents, ranked by what each adds to the chance of winning."""

from collections.abc import Iterator, Sequence
from math import comb
from statistics import NormalDist
from string import ascii_uppercase
from typing import Unpack, get_args

from msgspec import structs

from odd_solver.advisor.studies.additions import Addition, Kind, TalentAddition, list_additions
from odd_solver.advisor.studies.comparison import count_changed_games
from odd_solver.advisor.studies.players import AnyPolicy, make_player
from odd_solver.advisor.studies.records import GameRecord
from odd_solver.advisor.studies.results import Result, Row
from odd_solver.advisor.studies.running import (
    Series,
    check_positive,
    configure_runner,
    list_pairings,
    name_party,
    play_series,
)
from odd_solver.game import State, new_game
from odd_solver.game.campaign import Sheet
from odd_solver.game.campaign.games import choose_talents, merge_cards
from odd_solver.game.setup import Fields, Heroes
from odd_solver.tabletop.decoding import Value, convert
from odd_solver.tabletop.errors import BadRequest, OddSolverError
from odd_solver.tabletop.names import resolve_name, slugify
from odd_solver.tabletop.simulation import Runner
from odd_solver.tabletop.statistics import paired_interval


class TierEntry(Value, frozen=True, omit_defaults=False):
    """What one skill, potion, item or talent adds. The fields from `group` on are None unless it is a talent.

    Attributes:
        rank: A letter, from `A` down. The next letter begins at the first entry that the games show to be worse than
            the best of the letter before. With too few games, all entries share `A`.
        kind: `skill`, `potion`, `item` or `talent`.
        name: Its name. An item is named by what it adds.
        win_rate: The share of the games that were won with it.
        gain: That share less the share without it.
        interval: The paired 95% confidence interval for `gain`.
        group: The talent's group.
        marks: How many of its spaces are still to be marked.
        difficulty: The least difficulty of a dungeon whose marks can fill all of those.
        gain_per_mark: `gain` divided by `marks`.
    """

    rank: str
    kind: Kind
    name: str
    win_rate: float
    gain: float
    interval: tuple[float, float]
    group: str | None = None
    marks: int | None = None
    difficulty: int | None = None
    gain_per_mark: float | None = None


class TierList(Result, frozen=True):
    """Skills, potions, items and talents by what each adds to the chance of winning.

    Attributes:
        policy: The name of the policy that played.
        parties: The names of the parties that played.
        dungeons: The names of the dungeons.
        games: How many games were played with each entry, and how many with none.
        win_rate: The share that was won with none.
        entries: The entries, from the largest gain down.
        left_out: Why each of the others could not be added, by its kind and name.
    """

    policy: str
    parties: tuple[str, ...]
    dungeons: tuple[str, ...]
    games: int
    win_rate: float
    entries: tuple[TierEntry, ...]
    left_out: dict[str, str]

    @property
    def talents(self) -> list[TierEntry]:
        """The entries that are talents, from the largest gain for each mark down."""
        talents = [entry for entry in self.entries if entry.kind == "talent"]
        return sorted(talents, key=lambda entry: -(entry.gain_per_mark or 0))

    def to_rows(self) -> list[Row]:
        """A row for each entry, with the `low` and `high` ends of its interval in place of `interval`."""
        rows = [structs.asdict(entry) for entry in self.entries]
        for row in rows:
            row["low"], row["high"] = row.pop("interval")
        return rows

    def __str__(self) -> str:
        from odd_solver.advisor.studies.display.text import format_tier_list

        return format_tier_list(self)

    def _repr_svg_(self) -> str:
        from odd_solver.advisor.studies.display.pictures import draw_tier_list

        return draw_tier_list(self)


def tier_list(
    parties: str | Sequence[Heroes] | None = None,
    dungeons: str | Sequence[str] | None = None,
    *,
    only: str | Sequence[str] | None = None,
    sheet: Sheet | None = None,
    group: str | None = None,
    policy: AnyPolicy = "advisor",
    games: int = 200,
    seed: int = 0,
    workers: int | None = None,
    runner: Runner | None = None,
    **fields: Unpack[Fields],
) -> TierList:
    """Rank skills, potions, items and talents by how much more often a party wins if it starts with one of them.

    Args:
        parties: As in `grid`. Of two heroes, the first gets the skill, item or talent.
        dungeons: As in `grid`. The games go through the pairings of a party and a dungeon in turn.
        only: What to rank: any of `skills`, `potions`, `items` and `talents`, or the names of single ones.
        sheet: A campaign sheet, in place of `parties`. Its hero plays with the talents that she has, and the marks
            that she has placed count towards the others.
        group: The group of talents that she brings now, if the sheet has several.
        policy: As in `simulate`.
        games: How many games to play with each entry. It is rounded up to the same number for each pairing.
        seed: All entries share the seeds that are derived from this one.
        workers: As in `simulate`.
        runner: As in `simulate`.
        **fields: The other arguments of `new_game`.
    """
    if sheet is not None:
        if not isinstance(sheet, Sheet) or parties is not None:
            raise BadRequest("expected a campaign sheet, and no other heroes beside it", field="sheet")
        parties = [{"hero": sheet.hero, "talents": [talent.id for talent in choose_talents(sheet, group)]}]
        fields["cards"] = merge_cards([sheet], fields.get("cards"))
    elif group is not None:
        raise BadRequest("it goes with a campaign sheet", field="group")
    player = make_player(policy)
    starts = [new_game(party, dungeon, **fields) for party, dungeon in list_pairings(parties, dungeons, fields)]
    additions, series, left_out = [], [Series(player, starts, seed)], {}
    for addition in _select(list(list_additions(starts[0].catalog, sheet)), only):
        try:
            series.append(Series(player, [_add(addition, start) for start in starts], seed))
            additions.append(addition)
        except OddSolverError as refusal:
            left_out[f"{addition.kind} {addition.name}"] = refusal.reason
    if not additions:
        reasons = [f"{name}: {reason}" for name, reason in left_out.items()]
        raise BadRequest("; ".join(["there is nothing to rank", *reasons[:3]]), field="only")
    games = check_positive("games", games)
    games += -games % len(starts)
    played = play_series("tier-list", series, games, configure_runner(runner, workers))
    baseline, *records = played
    ordered = sorted(zip(additions, records, strict=True), key=lambda pair: -_compute_win_rate(pair[1]))
    ranks = assign_ranks([own for _, own in ordered])
    return TierList(
        player.name,
        tuple(dict.fromkeys(map(name_party, starts))),
        tuple(dict.fromkeys(start.dungeon_card.name for start in starts)),
        games,
        _compute_win_rate(baseline),
        tuple(_build_entry(rank, *pair, baseline) for rank, pair in zip(ranks, ordered, strict=True)),
        left_out,
        notes=played.notes,
    )


def _select(additions: list[Addition], only: str | Sequence[str] | None) -> list[Addition]:
    """The additions that `only` names, by their kind or by their own names."""
    if only is None:
        return additions
    known = [*(f"{kind}s" for kind in get_args(Kind)), *(slugify(each.name) for each in additions)]
    names: list[str] = convert(only, list[str], "only")
    wanted = {resolve_name("entry", name, dict.fromkeys(known), "only") for name in names}
    return [each for each in additions if wanted & {f"{each.kind}s", slugify(each.name)}]


def _add(addition: Addition, start: State) -> State:
    state = addition.add_to(start)
    state.validate()
    return state


def _compute_win_rate(records: Sequence[GameRecord]) -> float:
    return sum(record.won for record in records) / len(records)


def assign_ranks(ordered: Sequence[Sequence[GameRecord]]) -> Iterator[str]:
    """A letter for each series of games, where the series are in order from the most wins down.

    Among many equal entries, some would differ at 95% by luck alone. So the 5% risk is shared out over all pairs of
    them, as in Bonferroni's correction.
    """
    z = NormalDist().inv_cdf(1 - 0.025 / max(1, comb(len(ordered), 2)))
    leader, rank = ordered[0], 0
    for records in ordered:
        if paired_interval(*count_changed_games(leader, records), len(records), z)[1] < 0:
            leader, rank = records, min(rank + 1, len(ascii_uppercase) - 1)
        yield ascii_uppercase[rank]


def _build_entry(
    rank: str, addition: Addition, records: Sequence[GameRecord], baseline: Sequence[GameRecord]
) -> TierEntry:
    gained, lost = count_changed_games(baseline, records)
    gain, interval = (gained - lost) / len(records), paired_interval(gained, lost, len(records))
    entry = TierEntry(rank, addition.kind, addition.name, _compute_win_rate(records), gain, interval)
    if not isinstance(addition, TalentAddition):
        return entry
    marks, hardest = sum(addition.free), max(number for number, count in enumerate(addition.free, 1) if count)
    return structs.replace(
        entry, group=addition.talent.group, marks=marks, difficulty=hardest, gain_per_mark=gain / marks
    )
