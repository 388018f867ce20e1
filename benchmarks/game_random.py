"""Random games of One Deck Dungeon from a real shuffled deck, with every card and die accounted for at each step.

    python benchmarks/game_random.py --games 10000

Games go through every hero, dungeon and tier, for one player and two. Random play dies young, so one game in five
starts on a later floor or at the boss with a strong party. Each game is saved at its end and must load equal.
"""

import argparse
import itertools
import json
import time
from collections import Counter
from random import Random

from odd_solver.game import GAME, Match, State, new_game
from odd_solver.game import actions as do
from odd_solver.game.table import TIERS
from odd_solver.game.timekeeping import count_cards_due
from odd_solver.rules.catalog import get_catalog
from odd_solver.tabletop import saves
from odd_solver.tabletop.game import CHANCE, OVER
from odd_solver.tabletop.simulation import Runner

ALL_CARDS = sorted(get_catalog().deck.by_id)
ALL_DICE = Counter(S=8, A=8, M=8, H=6)
PARTIES = [
    party
    for players in (1, 2)
    for party in itertools.combinations([hero.id for hero in get_catalog().heroes if hero.side(players)], players)
]
DUNGEONS = list(get_catalog().dungeons.by_id)
LATE_EVERY = 5


class RealTable:
    """The cards as they lie, face-down ones included. It follows a game and checks that the state agrees with it."""

    def __init__(self, state: State, rng: Random) -> None:
        hidden = rng.sample(state.unseen, len(state.unseen))
        self.rng, self.deck = rng, hidden[: state.deck]
        self.closed = hidden[state.deck : state.deck + state.closed]
        self.discards = [*state.discards, *hidden[state.deck + state.closed :]]

    def draw_chance(self, state: State) -> do.Action:
        """The cards that really come up, or a random roll."""
        if state.phase == "time":
            return do.Pass(tuple(self.deck[: count_cards_due(state)]))
        if state.phase == "roll":
            return state.sample(self.rng)
        return do.Reveal((self.closed if state.phase == "door" else self.deck)[0])

    def follow(self, before: State, action: do.Action, after: State) -> None:
        """Move the real cards as an action does, and check the state after it."""
        match action:
            case do.Pass(cards):
                self.discards += cards
                del self.deck[: len(cards)]
            case do.Reveal(card):
                (self.closed if before.phase == "door" else self.deck).remove(card)
            case do.Explore() | do.Flee():
                self.closed += [self.deck.pop(0) for _ in range(after.closed - before.closed)]
            case do.Resolve() if before.here.card and before.here.card not in after.doors:
                self.discards.append(before.here.card)
            case do.Descend():
                pile = [*self.discards, *self.closed, *before.doors]
                self.deck, self.closed, self.discards = self.rng.sample(pile, len(pile)), [], []
        self.check(after)

    def check(self, state: State) -> None:
        held = [card for hero in state.heroes for card in hero.items + hero.skills]
        face_up = [*held, *state.potions, *state.xp, *state.spent, *state.doors]
        assert sorted(self.deck + self.closed + self.discards + face_up) == ALL_CARDS
        assert (state.deck, state.closed) == (len(self.deck), len(self.closed))
        assert len(state.discards) + state.unseen_discards == len(self.discards)
        room = state.here
        in_room = [*room.thrown, *room.progress.rolling, *room.progress.pool, *itertools.chain(*room.progress.placed)]
        out = Counter([each.color for each in in_room] + [color for hero in state.heroes for color in hero.stored])
        assert out + Counter({color: state.in_supply(color) for color in ALL_DICE}) == ALL_DICE


def draw_start(index: int, rng: Random) -> State:
    """The first state of the game with this index."""
    party, dungeon = PARTIES[index % len(PARTIES)], DUNGEONS[index // len(PARTIES) % len(DUNGEONS)]
    if rng.randrange(LATE_EVERY):
        return new_game(party, dungeon, tier=rng.choice(TIERS))
    cards = rng.sample(list(get_catalog().deck), len(ALL_CARDS))
    taught = [card.id for card in {card.skill: card for card in cards if card.skill}.values()]
    heroes = [{"hero": hero, "skills": taught[4 * seat : 4 * seat + 4]} for seat, hero in enumerate(party)]
    potions = [card.id for card in {card.potion: card for card in cards if card.potion}.values()][:3]
    plain = [card.id for card in cards if card.id not in taught[:8] + potions]
    heroes = [{**hero, "items": plain[4 * seat : 4 * seat + 4]} for seat, hero in enumerate(heroes)]
    place = rng.choice([{"floor": 2}, {"floor": 3, "deck": 5}, {"boss_damage": rng.randrange(5)}])
    return new_game(heroes, dungeon, level=4, tokens=6, potions=potions, xp=plain[8:9], **place)


def play(index: int, seed: int) -> list[str]:
    """The phases that a game went through."""
    rng = Random(seed)
    first = state = draw_start(index, rng)
    table, log, phases = RealTable(state, rng), [], []
    while state.to_move != OVER:
        action = table.draw_chance(state) if state.to_move == CHANCE else rng.choice(state.legal_actions())
        before, state = state, state.apply(action)
        table.follow(before, action, state)
        log.append(action)
        phases.append(state.phase)
    state.validate()
    match = Match(first, tuple(log), state)
    assert saves.from_data(GAME, json.loads(json.dumps(saves.to_data(GAME, match)))) == match
    return phases


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--games", type=int, default=10_000)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--workers", type=int)
    options = parser.parse_args()
    started = time.perf_counter()
    games = Runner(workers=options.workers).run(play, list[str], games=options.games, seed=options.seed, settings=None)
    phases = Counter(itertools.chain(*games))
    print(f"{len(games):,} games, {phases.total():,} steps, none stuck, in {time.perf_counter() - started:.0f} s")
    print(", ".join(f"{phase} {count:,}" for phase, count in phases.most_common()))


if __name__ == "__main__":
    main()
