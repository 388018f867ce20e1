"""Comparisons, grids and tier lists. Most games start at a small boss, so that they are quick and their odds plain."""

from math import comb
from random import Random
from xml.etree import ElementTree

import pytest

from odd_solver.advisor import GameRecord, compare, grid, simulate, tier_list
from odd_solver.advisor.studies.additions import list_additions
from odd_solver.advisor.studies.tiers import assign_ranks
from odd_solver.game import new_game
from odd_solver.game.campaign import new_sheet
from odd_solver.rules.card_file import Cards
from odd_solver.tabletop.decoding import convert
from odd_solver.tabletop.errors import BadFile, OddSolverError
from odd_solver.tabletop.seeds import derive_seed
from odd_solver.tabletop.simulation import Runner
from odd_solver.tabletop.statistics import paired_interval


def make_cards(value=12, **more):
    """A Dragon that dies to this many pips of magic, and otherwise kills. The Warrior has one magic die."""
    box = {"color": "magic", "value": value, "wide": True, "damage": 50, "hits": 1}
    return convert({"boss": [{"name": "Dragon", "health": 1, "boxes": [box]}], **more}, Cards)


QUICK = {"policy": "greedy", "boss_damage": 0, "workers": 1, "cards": make_cards()}


def compute_coverage(pairs, up, down):
    """The exact chance that the interval holds the true difference."""
    return sum(
        comb(pairs, gained) * comb(pairs - gained, lost) * up**gained * down**lost * (1 - up - down) ** same
        for gained in range(pairs + 1)
        for lost in range(pairs + 1 - gained)
        for same in [pairs - gained - lost]
        for low, high in [paired_interval(gained, lost, pairs)]
        if low <= up - down <= high
    )


@pytest.mark.parametrize("pairs", [10, 40, 100])
def test_the_paired_interval_covers_the_true_difference(pairs):
    chances = (0, 0.01, 0.05, 0.15, 0.3, 0.45)
    coverages = [compute_coverage(pairs, up, down) for up in chances for down in chances if down <= up]
    assert min(coverages) > 0.92
    assert 0.95 < sum(coverages) / len(coverages) < 0.985


def test_each_alternative_plays_the_games_of_simulate():
    easier = make_cards(9)
    result = compare({}, easier, games=40, seed=3, **QUICK)
    assert result.first == simulate(games=40, seed=3, **QUICK)
    assert result.second == simulate(games=40, seed=3, **QUICK | {"cards": easier})
    # The same roll that reaches 12 pips also reaches 9.
    assert result.only_first == 0 < result.only_second == result.second.wins - result.first.wins
    assert 0 < result.interval[0] < result.difference == result.only_second / 40 < result.interval[1]
    assert "show that second wins more often" in str(result)
    assert [row["name"] for row in result.to_rows()] == ["first"] * 40 + ["second"] * 40


def test_shared_seeds_make_equal_alternatives_tie_exactly():
    result = compare("greedy", {"name": "copy"}, games=40, **QUICK)
    assert 0 < result.first.wins < 40
    assert (result.names, result.difference, result.interval) == (("first", "copy"), 0, paired_interval(0, 0, 40))
    assert "do not show" in str(result)


def test_alternatives_are_named_by_how_they_differ():
    result = compare("random", {"heroes": "mage"}, games=1, **QUICK)
    assert result.names == ("random, Warrior", "greedy, Mage")


def test_a_cell_is_a_simulation_with_a_seed_of_its_own():
    result = grid(["mage", ["rogue", "warrior"], {"hero": "mage"}], ["dragon", "yeti"], games=2, seed=4, **QUICK)
    assert result.parties == ("Mage (row 1)", "Rogue and Warrior", "Mage (row 3)")
    seed = derive_seed(4, "rogue", "warrior", "yetis-cavern")
    assert result.cells[1][1] == simulate(["rogue", "warrior"], "yeti", games=2, seed=seed, **QUICK)
    row = result.to_rows()[3]
    assert (row["party"], row["dungeon"], row["wins"] + row["boss"]) == ("Rogue and Warrior", "Yeti's Cavern", 2)


def test_the_default_grid_has_the_base_heroes_and_every_dungeon():
    result = grid(games=1, **QUICK | {"policy": "random"})
    assert (result.parties, len(result.dungeons)) == (("Archer", "Mage", "Paladin", "Rogue", "Warrior"), 5)


STUDIES = {
    "compare": lambda **more: compare("random", "greedy", **QUICK | more),
    "grid": lambda **more: grid(["mage", "warrior"], "dragon", **QUICK | more),
    "tier_list": lambda **more: tier_list("warrior", "dragon", only=["grit"], **QUICK | more),
}


@pytest.mark.parametrize("study", STUDIES.values(), ids=STUDIES)
def test_a_study_resumes_after_an_interruption(study, tmp_path):
    def interrupt(done, total):
        if done == 5:
            raise KeyboardInterrupt

    path, counts = tmp_path / "run", []
    with pytest.raises(KeyboardInterrupt):
        study(games=4, runner=Runner(checkpoint=path, progress=interrupt))
    resumed = study(games=6, runner=Runner(checkpoint=path, progress=lambda *count: counts.append(count)))
    assert counts == [(done, 12) for done in range(6, 13)]
    assert resumed == study(games=6, workers=2)
    with pytest.raises(BadFile, match="another run"):
        study(games=6, runner=Runner(checkpoint=path), cards=make_cards(9))


def test_a_lambda_plays_a_study_on_dask():
    distributed = pytest.importorskip("distributed")
    options = {"host": "127.0.0.1", "n_workers": 1, "processes": False, "protocol": "tcp://"}
    arguments = {"games": 3, "policy": lambda state, rng: rng.choice(state.legal_actions())}
    with distributed.LocalCluster(**options, dashboard_address="127.0.0.1:0") as cluster:
        on_dask = STUDIES["grid"](**arguments, runner=Runner(scheduler=cluster.scheduler_address))
    assert on_dask == STUDIES["grid"](**arguments)


def test_the_tier_list_finds_what_helps():
    skill = {"name": "<b>Zap", "effects": [{"do": "gain", "dice": "M6 M6"}]}
    wanted = ["b-zap", "grit", "planning", "veteran"]
    result = tier_list("warrior", "dragon", only=wanted, games=60, **QUICK | {"cards": make_cards(skill=[skill])})
    zap, planning, grit = result.entries
    assert (zap.rank, zap.name, zap.win_rate) == ("A", "<b>Zap", 1)
    assert zap.gain == pytest.approx(1 - result.win_rate)
    assert (grit.name, grit.gain, grit.marks, grit.difficulty) == ("Grit", 0, 14, 3) and grit.rank > "A"
    assert planning.interval[0] > 0 and planning.gain_per_mark == planning.gain / 10
    assert result.talents == [planning, grit] and list(result.left_out) == ["talent Veteran"]
    assert "may be luck" not in str(result)
    assert "<b>Zap (skill)" in ElementTree.fromstring(result._repr_svg_()).itertext()


def test_marks_go_first_where_each_adds_the_most():
    def make_talent(name, spaces, dice):
        return {"name": name, "group": "basic", "spaces": spaces, "effects": [{"do": "gain", "dice": dice}]}

    cards = make_cards(talent=[make_talent("Big", [20, 20, 0], "M6 M6"), make_talent("Small", [4, 0, 0], "M3")])

    def rank(marked):
        sheet = new_sheet("warrior", marked=marked, cards=cards)
        return tier_list(dungeons="dragon", sheet=sheet, only=["big", "small"], games=30, **QUICK | {"cards": None})

    fresh, nearly_big = rank({}), rank({"big": 38})
    assert [entry.name for entry in fresh.entries] == ["Big", "Small"]
    assert [(entry.name, entry.marks, entry.difficulty) for entry in fresh.talents] == [("Small", 4, 1), ("Big", 40, 2)]
    assert [(entry.name, entry.marks) for entry in nearly_big.talents] == [("Big", 2), ("Small", 4)]


def add(name, start, sheet=None):
    state = next(each for each in list_additions(start.catalog, sheet) if each.name == name).add_to(start)
    state.validate()
    return state


def test_an_addition_leaves_the_deck_as_it_is():
    start = new_game("mage")
    skill, potion, item = (add(name, start) for name in ("Cleave", "Heroism", "+1 magic, +1 health"))
    assert all(
        (each.deck, each.unseen, each.phase) == (44, start.unseen, start.phase) for each in (skill, potion, item)
    )
    assert "cleave" in [each.id for each in skill.kit().skills]
    assert (potion.potion_types[1].id, potion.tokens) == ("heroism", start.tokens + 1)
    assert (item.kit().stats.magic, item.life()) == (start.kit().stats.magic + 1, start.life() + 1)


def test_a_talent_of_another_group_changes_the_group_that_she_brings():
    sheet = new_sheet("mage", marked={"durability": 10, "prepared": 6, "guile": 6})
    start = new_game({"hero": "mage", "talents": ["durability", "prepared"]})
    same, other = add("Grit", start, sheet), add("Planning", start, sheet)
    assert (same.heroes[0].talents, same.tokens) == (("durability", "prepared", "grit"), 2)
    assert (other.heroes[0].talents, other.tokens) == (("durability", "guile", "planning"), 1)
    assert add("Prepared", new_game("mage")).tokens == 2


def test_veteran_is_weighed_with_each_basic_skill():
    cards = {"skill": [{"name": "Jab", "basic": True, "effects": [{"do": "gain", "dice": "S2"}]}]}
    assert add("Veteran with Jab", new_game("mage", cards=cards)).heroes[0].basic_skills == ("jab",)


def test_luck_alone_seldom_splits_a_rank():
    rng = Random(0)

    def count_ranks(chances):
        series = [[GameRecord(0, "won" if rng.random() < p else "boss", 1) for _ in range(100)] for p in chances]
        return len(set(assign_ranks(sorted(series, key=lambda games: -sum(game.won for game in games)))))

    assert sum(count_ranks([0.6] * 30) > 1 for _ in range(40)) <= 3
    assert count_ranks([0.95, 0.95, 0.5, 0.5, 0.05]) == 3


def test_every_pairing_gets_as_many_games():
    result = tier_list(["mage", "rogue"], ["dragon", "yeti"], only=["cleave", "dodge"], games=1, **QUICK)
    assert result.games == 4 and "may be luck" in str(result)


@pytest.mark.parametrize(
    ("study", "message"),
    [
        (lambda: compare("greedy", "gready"), "second.policy: unknown policy"),
        (lambda: compare({"heros": "mage"}, {}), "did you mean 'heroes'"),
        (lambda: compare({}, None), "second.policy: expected a policy"),
        (lambda: grid([]), "parties: expected at least one"),
        (lambda: grid(dungeons=["yeti", "Yeti's Cavern"]), "listed twice"),
        (lambda: grid(games=50_000), "1,250,000 games in all are more than the limit"),
        (lambda: tier_list("mage", "yeti", only="skils"), "did you mean 'skills'"),
        (lambda: tier_list({"hero": "mage", "items": ["ogre"]}, only="items"), "no room for another item"),
        (lambda: tier_list({"hero": "mage", "skills": ["cleave"]}, only="cleave"), "the same skill twice"),
        (lambda: tier_list("mage", sheet=new_sheet("mage")), "no other heroes"),
        (lambda: tier_list(group="combat"), "goes with a campaign sheet"),
    ],
)
def test_bad_input_is_refused_before_any_game(study, message):
    with pytest.raises(OddSolverError, match=message):
        study()
