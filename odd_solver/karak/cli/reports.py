"""The answers of the commands, as lines of text."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from functools import reduce

from msgspec.structs import asdict

from odd_solver.karak import DragonOdds, RoomOdds, Route, Routes, State, Summary, TurnAdvice
from odd_solver.karak import actions as do
from odd_solver.karak.actions import Action
from odd_solver.karak.operations import FightReply
from odd_solver.karak.rules.board import COMPASS, Cell
from odd_solver.karak.rules.components import LOOT, format_id
from odd_solver.karak.rules.effects import apply_action
from odd_solver.karak.rules.wording import describe_tile, format_cell, format_token
from odd_solver.karak.simulation import Score
from odd_solver.tabletop.display.text import Lines, align_columns, format_count, format_percent, join_words


def _percent(chance: Fraction | float) -> str:
    return format_percent(float(chance))


def format_worth(advice: TurnAdvice) -> str:
    return f"{advice.points:.2f} pt, estimate {advice.estimate:+.2f}"


def report_fight(reply: FightReply) -> Iterator[str]:
    for rank, option in enumerate(reply.options):
        yield f"{'   or' if rank else 'Best:'} {option.text}: {option.reason}"
    if reply.options:
        return
    for result, fraction in reply.fractions.items():
        chance, paid = getattr(reply, result), reply.sacrifice.get(result, 0)
        cost = f"  (costs 1 health {'each time' if paid == chance else f'in {paid:.2%} of all fights'}, as a sacrifice)"
        yield f"{result:<4} {chance:>7.2%}  {fraction}{cost * bool(paid)}"
    if reply.faint is not None:
        yield f"The chance to faint is {reply.faint:.2%}."


def drop_detours(state: State, ranked: Sequence[TurnAdvice]) -> list[TurnAdvice]:
    """Leave out each choice whose plan is only another way to the end of a better one."""
    by_end: dict[object, TurnAdvice] = {}
    for advice in ranked:
        before_last = reduce(apply_action, advice.plan[:-1], state)
        by_end.setdefault((before_last.players, before_last.board, advice.plan[-1]), advice)
    return list(by_end.values())


def report_advice(state: State, ranked: Sequence[TurnAdvice]) -> Iterator[str]:
    for rank, advice in enumerate(ranked):
        yield f"{'   or' if rank else 'Best:'} {state.describe(advice.action)} [{format_worth(advice)}]"
        yield f"      {advice.reason}"


def report_room(hero: str, odds: RoomOdds) -> Lines:
    results = {"a chest": odds.chest, "a win": odds.win, "a tie": odds.tie, "a loss": odds.lose}
    tokens = [(format_token(token), _percent(chance), format_id(LOOT[token])) for token, chance in odds.tokens.items()]
    return [
        f"The {hero}'s next tile is a room: {_percent(odds.room)}",
        f"That room brings {join_words([f'{what} {_percent(chance)}' for what, chance in results.items()])}.",
        f"On average it wins {float(odds.points):.2f} pt and costs {float(odds.damage):.2f} health. "
        f"The chance to faint is {_percent(odds.faint)}.",
        "",
        *align_columns([("token", "chance", "loot"), *tokens]),
    ]


def report_routes(state: State, seat: int, goal: Cell, routes: Routes) -> Iterator[str]:
    yield f"The {state.players[seat].hero}'s way to {describe_tile(state.board[goal])}"
    alike: dict[object, dict[str, Route | None]] = {}
    for name, found in asdict(routes).items():
        alike.setdefault(found and (found.steps, found.turns, found.fights), {})[format_id(name)] = found
    for group in alike.values():
        title, route = join_words(list(group)).capitalize(), list(group.values())[-1]
        if route is None:
            yield f"{title}: there is no such route"
            continue
        yield f"{title}: {format_count(route.steps, 'step')} in {format_count(route.turns, 'turn')}"
        for number, leg in enumerate(route.legs, 1):
            yield f"  turn {number}: {', '.join(map(_describe_step, leg)) or 'no step'}"
        if route.fights:
            yield f"  it must beat {join_words([describe_tile(state.board[cell]) for cell in route.fights])}"


def _describe_step(step: Action) -> str:
    match step:
        case do.Walk(direction):
            return COMPASS[direction]
        case do.Jump(to):
            return f"jump to {format_cell(to)}"
        case do.Cast(_, to):
            return f"cast a healing portal, to {format_cell(to)}"
    return "heal" if isinstance(step, do.Heal) else "end the turn"


def report_dragon(state: State, seat: int, odds: DragonOdds) -> Iterator[str]:
    hero = state.players[seat]
    if not odds.chance:
        time = format_count(len(odds.within), "turn")
        yield f"The {hero.hero} cannot kill the dragon within {time}, without other fights or finds."
        return
    yield f"The {hero.hero}'s best chance to kill the dragon"
    for turns, chance in enumerate(odds.within, 1):
        yield f"  within {format_count(turns, 'turn') + ':':<9} {_percent(chance):>6}"
    if odds.first:
        yield f"First: {'walk ' * isinstance(odds.first, do.Walk)}{_describe_step(odds.first)}"
    wins = hero.wins_by_dragon(max(player.points for player in state.players))
    yield f"At this score, killing it {'wins' if wins else 'loses'} the game."


def report_summary(summary: Summary) -> Iterator[str]:
    yield (
        f"{summary.games} games of {summary.mean_turns:.0f} turns on average: "
        f"{summary.finished} ended by the rules, {summary.capped} at the turn cap"
    )
    for title, scores in (("bot", summary.bots), ("hero", summary.heroes)):
        yield f"\n{title:<10} games    wins  95% interval  points"
        yield from map(_format_score, scores)
    yield from (f"\n{note}" for note in summary.notes)


def _format_score(score: Score) -> str:
    interval = "-".join(f"{bound:.1%}" for bound in score.interval)
    return f"{score.name:<10} {score.games:>5} {score.win_rate:>7.1%} {interval:>13} {score.mean_points:>7.2f}"
