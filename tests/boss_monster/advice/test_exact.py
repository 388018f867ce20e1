"""Exact advice, on worked positions and against a search with no shortcuts."""

from fractions import Fraction
from functools import cache
from itertools import permutations

import pytest
from msgspec.structs import replace

from odd_solver.boss_monster import (
    Build,
    Cast,
    Draw,
    Pass,
    Use,
    Wait,
    cheapest_kill,
    forced,
    forecast_builds,
    hero_odds,
    plan_adventure,
)
from odd_solver.boss_monster.advice import search
from odd_solver.boss_monster.advice.goals import make_standing_goal
from odd_solver.boss_monster.advice.perspective import make_exact_view
from odd_solver.boss_monster.advice.relevance import count_cost
from odd_solver.boss_monster.rules import engine, windows
from odd_solver.boss_monster.rules.cards import HEROES, list_heroes
from odd_solver.boss_monster.rules.chance import CHANCE_STEPS
from odd_solver.boss_monster.rules.table import Task
from odd_solver.tabletop.errors import BadRequest, TooLarge
from odd_solver.tabletop.game import CHANCE
from tests.support.boss_monster_random import make_close_finish, make_small_adventure
from tests.support.boss_monster_tables import (
    CAVE,
    PLAIN,
    cast,
    choose,
    list_fates,
    make_adventure,
    make_table,
    pass_to_end_of_turn,
    play,
    put_hero_in,
    use,
)

EIGHT_SOULS = ["katelyn", "frankov", "tempros", "hya"]
FOUR_WOUNDS = ["nick", "boden", "tieg", "jesta"]


def list_plan_actions(plan):
    return [step.action for step in plan.steps]


def solve_by_brute_force(state, score):
    """Return the best sure score and its least cost, by trying every legal action in every window."""

    @cache
    def value(now, budget):
        if now.turn != state.turn or now.phase == "over":
            return score(now)
        seat = engine.find_seat_to_move(now)
        if seat == CHANCE:
            task = now.agenda[0]
            cards = (
                [task.step.replace("draw", "blank")]
                if "draw" in task.step
                else CHANCE_STEPS[task.step].cards(now, task)
            )
            return min(value(engine.apply_action(now, Draw(card)), budget) for card in cards)
        values = []
        for action in engine.list_actions(now):
            cost = count_cost(windows.make_play(now, seat, action)) if isinstance(action, Cast | Use) else 0
            forbidden = action == Wait() or (seat != 0 and isinstance(action, Build))
            if not forbidden and cost <= (budget if seat == 0 else 0):
                values.append(value(engine.apply_action(now, action), budget - cost))
        return max(values) if seat == 0 else min(values)

    root = make_exact_view(state, 0)
    best = value(root, 99)
    return best, next(budget for budget in range(99) if value(root, budget) == best)


@pytest.mark.parametrize("seed", range(30))
def test_the_adventure_search_equals_a_naive_one(seed):
    state = make_small_adventure(seed)
    plan = plan_adventure(state)
    own, rival = (souls - wounds for souls, wounds in zip(plan.souls, plan.wounds, strict=True))
    (_, *score), cost = solve_by_brute_force(state, make_standing_goal(0).score)
    assert (plan.proved, [own - rival, own], plan.cost) == (True, score, cost)


@pytest.mark.parametrize("seed", range(30, 45))
def test_the_cheapest_kill_equals_a_naive_one(seed):
    state = make_small_adventure(seed)
    hero = state.players[0].queue[-1]
    verdict = cheapest_kill(state, hero)
    assert (verdict.possible, verdict.plan.cost if verdict.plan else 0) == solve_by_brute_force(
        state, lambda end: hero in end.players[0].souls and (hero, "wound", None) not in list_fates(end)
    )


@pytest.mark.parametrize("seed", range(30))
def test_what_is_forced_from_the_build_phase_equals_a_naive_search(seed):
    state = make_close_finish(seed)
    answer = forced(state)
    for verdict, least in ((answer.win, 2), (answer.survival, 1)):
        expected = solve_by_brute_force(state, lambda end, least=least: make_standing_goal(0).score(end)[0] >= least)
        assert (verdict.possible, verdict.plan.cost if verdict.plan else 0) == expected


def test_every_build_is_forecast_as_the_game_then_goes():
    me = {"dungeon": ["dizzygas-hallway", CAVE], "hand": ["jackpot-stash", "recycling-center", "witchs-kitchen"]}
    state = make_table(me, {"dungeon": ["haunted-library", "torture-chamber"]}, town=["joman-chimm", "tieg", "nick"])
    forecasts = forecast_builds(state)
    assert {forecast.action for forecast in forecasts} == {
        a for a in state.legal_actions() if isinstance(a, Build | Pass)
    }
    for forecast in forecasts:
        end = pass_to_end_of_turn(state.apply(forecast.action))
        assert (forecast.plan.fates, forecast.plan.town) == (end.fates, end.town)
        assert forecast.plan.souls == tuple(len(player.souls) for player in end.players)
    best = forecasts[0].plan
    assert (list_fates(best), best.souls, best.wounds) == (
        [("joman-chimm", "soul", 2), ("tieg", "wound", None)],
        (1, 0),
        (0, 1),
    )


def test_a_forecast_makes_the_best_of_build_effects():
    state = make_table(
        {"dungeon": [CAVE, "open-grave"], "hand": ["construction-zone", "haunted-library"]}, town=["mitchell"]
    )
    best = forecast_builds(state)[0]
    assert (best.plan.souls, list_fates(best.plan)[0][:2]) == ((1, 0), ("mitchell", "soul"))
    zone = next(forecast for forecast in forecast_builds(state) if forecast.action == Build("construction-zone"))
    assert list_plan_actions(zone.plan) == [Build("haunted-library")]


def test_a_forecast_says_how_many_face_down_rooms_it_leaves_out():
    state = make_table({"boss": "gorgona"}, {"boss": "xyzax", "dungeon": ["?", ["?", CAVE]]}, town=["boden"])
    (forecast,) = forecast_builds(state)
    assert (forecast.plan.face_down, forecast.plan.wounds) == (2, (0, 1))


def test_a_plan_combines_cards_and_keeps_the_rest():
    me = {"dungeon": ["dark-altar", CAVE], "queue": ["johnny"], "hand": ["exhaustion", "freeze"]}
    state = make_adventure(me, discards=["teleportation"])
    plan = plan_adventure(state)
    assert (plan.cost, plan.souls) == (3, (1, 0))
    assert set(list_plan_actions(plan)) == {
        use(0),
        choose(card="teleportation"),
        cast("teleportation", card="johnny"),
        cast("exhaustion", card="johnny"),
    }


def test_a_plan_says_when_to_play():
    (step,) = plan_adventure(make_adventure({"dungeon": [PLAIN, "bottomless-pit"], "queue": ["johnny"]})).steps
    assert (step.text, step.when) == ("Use Bottomless Pit (room 2)", "while Johnny is in Bottomless Pit (room 2)")


def test_a_plan_reaches_into_a_rivals_adventure():
    plan = plan_adventure(
        make_adventure({"hand": ["assassin"]}, {"dungeon": [CAVE], "queue": ["the-fool"], "wounds": FOUR_WOUNDS})
    )
    assert (list_plan_actions(plan), plan.result) == ([cast("assassin", card="the-fool")], "win")


def test_a_plan_counts_on_no_draw_and_fears_every_theft():
    hopeful = make_adventure({"dungeon": ["witchs-kitchen", CAVE], "hand": [PLAIN], "queue": ["acacia"]})
    assert cheapest_kill(hopeful, "Acacia").possible is False
    thief = {"boss": "xyzax", "dungeon": [put_hero_in("succubus-spa", "nick", 4)]}
    me = {"boss": "gorgona", "dungeon": [CAVE], "queue": ["acacia"]}
    assert cheapest_kill(make_adventure({**me, "hand": ["cave-in", "counterspell"]}, thief), "acacia").possible is False
    early = cheapest_kill(make_adventure({**me, "hand": ["giant-size"]}, thief), "acacia").plan
    assert early.steps[0].when == "while Nick is in Succubus Spa (room 1)"


def test_the_cheapest_kill_may_start_with_a_build():
    state = make_table({"dungeon": [CAVE], "hand": ["haunted-library", "cave-in", "giant-size"]}, town=["mitchell"])
    plan = cheapest_kill(state, "mage 6").plan
    assert (list_plan_actions(plan), plan.cost) == ([Build("haunted-library"), cast("giant-size", 0, 1)], 1)


def test_a_forced_win_comes_with_a_line_that_wins():
    me = {"dungeon": [CAVE], "souls": [*EIGHT_SOULS, "nick"], "hand": ["princess-in-peril", "giant-size"]}
    state = make_table(me, town=["mitchell"], late=True)
    win = forced(state).win
    assert (win.possible, win.plan.cost) == (True, 2)
    assert pass_to_end_of_turn(play(state, *list_plan_actions(win.plan))).winner == 0
    assert forced(make_table(me, town=["dartteon"], late=True)).win.possible is False


def test_a_win_can_be_forced_with_a_rivals_own_souls():
    state = make_table({"hand": ["zombie-attack"]}, {"souls": ["johnny"], "wounds": FOUR_WOUNDS})
    assert list_plan_actions(forced(state).win.plan) == [cast("zombie-attack", 1, card="johnny")]


@pytest.mark.parametrize(("spell", "survives"), [("fear", True), ("exhaustion", False)])
def test_survival_is_forced_only_with_the_right_card(spell, survives):
    answer = forced(make_adventure({"dungeon": [CAVE], "queue": ["johnny"], "wounds": FOUR_WOUNDS, "hand": [spell]}))
    assert (answer.survival.possible, answer.win.possible) == (survives, False)


def test_a_rivals_win_is_no_survival():
    rival = {"dungeon": [CAVE], "queue": ["the-fool"], "souls": [*EIGHT_SOULS, "nick"]}
    assert forced(make_adventure({}, rival, late=True)).survival.possible is False


def test_a_search_that_is_cut_short_says_so():
    state = make_adventure({"dungeon": [CAVE], "queue": ["acacia"], "hand": ["giant-size"], "wounds": FOUR_WOUNDS})
    plan = plan_adventure(state, stop=lambda: True)
    assert (plan.proved, plan.result) == (False, "loss")
    assert cheapest_kill(state, "acacia", stop=lambda: True).possible is None
    assert forced(state, stop=lambda: True).survival.possible is None


def test_endless_choices_of_a_rival_are_refused(monkeypatch):
    monkeypatch.setattr(search, "_HARD_LIMIT", 200)
    state = make_adventure({"dungeon": [CAVE, PLAIN, "open-grave", "dark-altar", "goblin-armory"]})
    with pytest.raises(TooLarge, match="rivals' choices"):
        plan_adventure(replace(state, agenda=(Task("swap-rooms", 0), *[Task("swap-rooms", 1)] * 50)))


def test_a_stop_also_ends_the_search_of_a_rivals_choices(monkeypatch):
    monkeypatch.setattr(search, "_POSITIONS_AFTER_STOP", 100)
    state = make_adventure({"dungeon": [CAVE, PLAIN, "open-grave", "dark-altar", "goblin-armory"]})
    state = replace(state, agenda=(Task("swap-rooms", 0), *[Task("swap-rooms", 1)] * 3))
    assert forced(state).survival.possible is True
    answer = forced(state, stop=lambda: True)
    assert (answer.win.possible, answer.survival.possible) == (None, None)
    with pytest.raises(TooLarge, match="stopped before"):
        plan_adventure(state, stop=lambda: True)


def test_a_search_that_runs_out_of_room_keeps_the_plan_of_a_smaller_budget(monkeypatch):
    state = make_adventure({"dungeon": [CAVE], "queue": ["acacia"], "hand": ["giant-size"]})
    assert plan_adventure(state).cost == 1
    monkeypatch.setattr(search, "_HARD_LIMIT", 4)
    plan = plan_adventure(state)
    assert (plan.proved, plan.cost, plan.wounds) == (False, 0, (1, 0))


def test_the_longest_adventure_is_searched_without_deep_recursion():
    rooms = [PLAIN, "minotaurs-maze", PLAIN, "minotaurs-maze", PLAIN]
    state = make_adventure({"dungeon": rooms, "queue": list(list_heroes(4, False)), "hand": ["jeopardy"]}, {}, {}, {})
    assert len(plan_adventure(state).fates) == len(plan_adventure(state, stop=lambda: True).fates) == 41


def test_advice_that_does_not_fit_the_moment_is_refused():
    for ask, cause in (
        (lambda: forecast_builds(make_adventure()), "no room to place now"),
        (lambda: plan_adventure(make_table()), "not in the build phase"),
        (lambda: cheapest_kill(make_table(), "nick"), "neither in town"),
        (lambda: cheapest_kill(make_table({}, {}, {}, town=["acacia", "charles"]), "cleric 6"), "Acacia and Charles"),
        (lambda: forced(pass_to_end_of_turn(make_adventure())), "a card is to be drawn"),
        (lambda: forced(make_table({"unknown_rooms": 1})), "own cards must all be known"),
    ):
        with pytest.raises(BadRequest, match=cause):
            ask()


@pytest.mark.parametrize("left", [["nick", "acacia", "tieg", "the-fool"], ["nick", "tieg"], ["nick"], []])
def test_the_odds_equal_a_count_of_every_reveal(left):
    box = list_heroes(3, False)
    state = make_table({}, {}, {}, removed=[hero for hero in box if not HEROES[hero].epic and hero not in left])
    epic = [hero for hero in box if HEROES[hero].epic]
    early = min(3, len(left))
    reveals = [first + rest for first in permutations(left, early) for rest in permutations(epic, 3 - early)]
    odds = hero_odds(state)
    for group in (*odds.by_class, *odds.by_health, *odds.by_both):
        members = {
            h
            for h in box
            if group.treasure in (None, HEROES[h].treasure or "none") and group.health in (None, HEROES[h].health)
        }
        counts = [(r[0] in members, not members.isdisjoint(r), len(members.intersection(r))) for r in reveals]
        assert [group.first, group.at_least_one, group.expected] == [
            float(Fraction(sum(c), len(reveals))) for c in zip(*counts, strict=True)
        ]
    assert sum(group.expected for group in odds.by_both) == pytest.approx(odds.arriving) == 3


def test_there_are_no_odds_once_the_heroes_run_out():
    odds = hero_odds(make_table(removed=list(list_heroes(2, False))))
    assert (odds.arriving, odds.by_class) == (0, ())
