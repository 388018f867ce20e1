"""Reads a solution of the model back as the moves of a plan."""

from collections import Counter
from collections.abc import Iterator, Sequence

from odd_solver.placement.cpsat.model.boxes import PlacementVars
from odd_solver.placement.cpsat.model.consequences import OutcomeVars
from odd_solver.placement.cpsat.model.exact import ExactProgram, Stage
from odd_solver.placement.cpsat.model.skills import SkillUseVars
from odd_solver.placement.cpsat.model.trades import TradeVars, as_heroic, hand_over
from odd_solver.placement.cpsat.model.variables import Counts, Reader
from odd_solver.placement.moves import Move, SkillMove, apply_moves
from odd_solver.rules.dice import Dice, Die, die, in_order
from odd_solver.rules.outcome import Outcome, TwoHeroOutcome
from odd_solver.rules.steps import Discard, Place, Trade


def read_dice(dice: Counts, read: Reader) -> Dice:
    return tuple(kind for kind, count in dice.items() for _ in range(read(count)))


def read_outcome(outcome: OutcomeVars, read: Reader) -> Outcome:
    figures = outcome.damage, outcome.time, outcome.tokens, outcome.lost_loot, outcome.hits
    damage, time, tokens, lost_loot, hits = (read(figure.value) for figure in figures)
    if outcome.position.scene.tracks_drinker:
        return TwoHeroOutcome(damage, time, tokens, not lost_loot, hits, read(outcome.partner_tokens.value))
    return Outcome(damage, time, tokens, not lost_loot, hits)


def read_placements(placed: PlacementVars, read: Reader) -> list[Place]:
    return [Place(index, dice) for index, counts in placed.on_box.items() if (dice := read_dice(counts, read))]


def read_skill_move(use: SkillUseVars, read: Reader) -> SkillMove:
    variant = next(variant for variant in use.variants if read(variant.chosen))
    picks = tuple(read_dice(effect.taken, read) for effect in variant.effects)
    return SkillMove(use.offer, variant.number, read_dice(use.paid, read), picks, read_dice(use.added, read))


def read_trades(trades: TradeVars, read: Reader) -> list[list[Trade]]:
    """For each new H die, the trades that make it. Those that return an H die come first, as they need none (R13)."""
    given, repeats = list(read_dice(trades.given, read)), Counter(read_dice(trades.repeats, read))

    def take(like: Die) -> Die:
        return given.pop(next(index for index, each in enumerate(given) if as_heroic(each) == like))

    groups = [(made, [take(made)]) for made in read_dice(trades.own, read)]
    joint, stakes = in_order(read_dice(trades.joint, read)), in_order(read_dice(trades.stakes, read))
    groups += [(made, [take(hand_over(made)), take(stake)]) for made, stake in zip(joint, stakes, strict=True)]
    given.sort(key=lambda each: each.pips)
    for made, dice in sorted(groups, key=lambda group: -group[0].pips):
        dice += [given.pop() for _ in range(trades.size + (trades.size - 1) * repeats.pop(made, 0) - len(dice))]
    groups.sort(key=lambda group: all(each.color != "H" for each in group[1]))
    return [_chain_trades(dice, trades.size, made.seat) for made, dice in groups]


def _chain_trades(dice: Sequence[Die], size: int, seat: int) -> list[Trade]:
    """The trades that turn all these dice into one H die, which goes to the hero in `seat` once she has put one in."""
    left, trades = sorted(dice, key=lambda each: each.color != "H"), []
    while len(left) > 1:
        give = in_order(left[:size])
        owner = seat if any(each.seat == seat for each in give) else give[0].seat
        left[:size] = [die("H", min(each.pips for each in give), owner)]
        trades.append(Trade(give, (left[0],)))
    return trades


def read_plan(program: ExactProgram, read: Reader) -> list[Move]:
    """The moves of a solution of the exact model, in the order of play."""
    position = program.bounds.position
    moves: list[Move] = []
    for stage in program.stages:
        part = list(_read_stage(stage, position.pool, read))
        part += [
            read_skill_move(use, read) for use, now in zip(program.uses, stage.next_use, strict=False) if read(now)
        ]
        position, moves = apply_moves(position, part)[0], moves + part
    return moves


def _read_stage(stage: Stage, pool: Dice, read: Reader) -> Iterator[Move]:
    spare = (Counter(pool) - Counter(read_dice(stage.kept, read))).elements()
    # The idle trades take the H dice among the discards first, as a trade that returns an H die needs none (R13).
    discards = sorted(spare, key=lambda each: (bool(each.only), each.color != "H"))
    traded = read(stage.dice_for_idle_trades) if read(stage.idle_trades) else 0
    if discards[traded:]:
        yield Discard(in_order(discards[traded:]))
    yield from read_placements(stage.lost, read)
    if idle_trades := _chain_trades(discards[:traded], stage.trades.size, 0):
        yield from idle_trades
        yield Discard(idle_trades[-1].get)
    chains = read_trades(stage.trades, read)
    for place in read_placements(stage.lost_after_trade, read):
        yield from chains.pop([chain[-1].get for chain in chains].index(place.dice))
        yield place
    yield from (trade for chain in chains for trade in chain)
    yield from read_placements(stage.placed, read)
