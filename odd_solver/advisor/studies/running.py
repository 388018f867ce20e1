"""Running several series of games as one job, with one progress count and one checkpoint."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import replace
from functools import partial
from hashlib import blake2b
from numbers import Integral
from pathlib import Path
from pickle import PicklingError
from typing import NamedTuple

import msgspec

from odd_solver.advisor.studies.players import Player
from odd_solver.advisor.studies.records import GameRecord
from odd_solver.game import GAME, State
from odd_solver.game.setup import Fields, Heroes
from odd_solver.rules.card_file import Cards
from odd_solver.rules.catalog import get_catalog
from odd_solver.tabletop.checkpoint import compute_policy_version
from odd_solver.tabletop.decoding import check_count, convert
from odd_solver.tabletop.errors import BadRequest
from odd_solver.tabletop.names import quote
from odd_solver.tabletop.seeds import derive_seed
from odd_solver.tabletop.simulation import MAX_GAMES, Results, Runner

RECORD_VERSION = 1
"""The version of `GameRecord` as a checkpoint stores it."""
MAX_PAIRINGS = 1000


class Series(NamedTuple):
    """Games by one player, which begin at each of the `starts` in turn. Series of one `seed` share their dice."""

    player: Player
    starts: Sequence[State]
    seed: int


def configure_runner(runner: Runner | None, workers: int | None) -> Runner:
    """The caller's runner, or the default one, with `workers` processes if that is given."""
    if not isinstance(runner, Runner | None):
        raise BadRequest(f"expected a Runner, got {quote(runner)}", field="runner")
    runner = runner or Runner()
    return runner if workers is None else replace(runner, workers=check_positive("workers", workers))


def check_positive(field: str, count: object) -> int:
    """Return a caller's count, or raise `BadRequest` if it is no whole number above 0."""
    if not isinstance(count, Integral) or int(count) < 1:
        raise BadRequest(f"expected a whole number, 1 or more, got {quote(count)}", field=field)
    return int(count)


def play_series(study: str, series: Sequence[Series], games: int, runner: Runner) -> Results[list[GameRecord]]:
    """The records of `games` games of each series.

    The first game of every series is begun before any second one, so a checkpoint can later be run on to more games.
    """
    total = check_positive("games", games) * len(series)
    check_count("games", total, MAX_GAMES, "games in all")
    play, settings = partial(_play_numbered_game, series), partial(_describe_study, study, series)
    version = find_policy_version(each.player for each in series)
    with _explain_pickling_error():
        records = runner.run(
            play, GameRecord, games=total, seed=series[0].seed, settings=settings, policy_version=version
        )
    return Results((records[first :: len(series)] for first in range(len(series))), records.notes)


def find_policy_version(players: Iterable[Player]) -> str:
    """The version of the advisor, if it plays, for a checkpoint to record.

    `greedy` and `random` always play as they were released. A changed policy of the caller's makes it another study.
    """
    if all(player.own or player.name in ("greedy", "random") for player in players):
        return ""
    return compute_policy_version(Path(__file__).parents[1], skip=("studies", "fitting", "display", "display.py"))


def _describe_study(study: str, series: Sequence[Series]) -> dict[str, object]:
    """What tells this study's checkpoint from that of another."""
    starts = msgspec.json.encode([(each.starts, str(each.seed)) for each in series])
    return {
        "game": GAME.name,
        "study": study,
        "record_version": RECORD_VERSION,
        "policies": _identify_players(series),
        "starts": blake2b(starts, digest_size=16).hexdigest(),
    }


def _identify_players(series: Sequence[Series]) -> list[str]:
    distinct = {id(each.player): each for each in series}.values()
    return [each.player.identify(each.starts[0]) for each in distinct]


def _play_numbered_game(series: Sequence[Series], index: int, _: int) -> GameRecord:
    game, number = divmod(index, len(series))
    player, starts, seed = series[number]
    return player.play(starts[game % len(starts)], derive_seed(seed, "game", game))


@contextmanager
def _explain_pickling_error() -> Iterator[None]:
    """Turn the failure to send a policy to the workers into an error that says what to do."""
    try:
        yield
    except (PicklingError, TypeError) as error:
        # Dask reports it as a TypeError, which only its text tells from one that the policy raised.
        if isinstance(error, TypeError) and "Could not serialize" not in str(error):
            raise
        cause = "it cannot be pickled, so it cannot be sent to other processes; play it with workers=1"
        raise BadRequest(cause, field="policy") from None


def list_pairings(
    parties: str | Sequence[Heroes] | None, dungeons: str | Sequence[str] | None, fields: Fields
) -> list[tuple[Heroes, str]]:
    """Each party with each dungeon. By default, each hero who is not extra meets each dungeon with a boss."""
    catalog = get_catalog(convert(fields.get("cards"), Cards | None, "cards"))
    if parties is None:
        parties = [hero.id for hero in catalog.heroes if hero.solo and not hero.extra]
    if dungeons is None:
        dungeons = [dungeon.id for dungeon in catalog.dungeons if dungeon.boss]
    listed = [parties] if isinstance(parties, str | Mapping) else convert(parties, list, "parties")
    names: list[str] = convert(dungeons, list[str], "dungeons")
    places = [catalog.dungeons.find(name, "dungeons").id for name in names]
    if not listed or not places:
        raise BadRequest("expected at least one", field="dungeons" if listed else "parties")
    if len(set(places)) < len(places):
        raise BadRequest("a dungeon is listed twice", field="dungeons")
    check_count("parties", len(listed) * len(places), MAX_PAIRINGS, "pairings of a party and a dungeon")
    return [(party, place) for party in listed for place in places]


def name_party(state: State) -> str:
    """The heroes' names, such as `Mage and Rogue`."""
    return " and ".join(state.kit(seat).name for seat in state.seats)
