"""How many taps the page takes, and that none of them needs scrolling. Each tap is a real one."""

import pytest
from playwright.sync_api import expect

from tests.web.evening import Evening


def check_nine_taps(user):
    """From the last result to the next plan, with all that the player needs of it in view."""
    user.face("Bandit")
    user.tap_in("S6 S6 S5 S5 A6 A5 M4")
    expect(user.main).to_contain_text("Apply")
    place = user.main.bounding_box()
    user.taps, user.must_not_scroll = 0, True
    user.go_on("Apply")
    user.face("Skeleton")
    assert user.main.bounding_box() == place
    user.tap_in("S5 S3 S2 S1 A4 A2 M4")
    expect(user.main).to_contain_text("Apply")
    user.settle()
    assert (user.taps, user.main.bounding_box()) == (9, place)
    shown = user.page.locator(".card-head .title, .verdict, .steps li, .box, .gauges, .main").all()
    assert len(shown) >= 11
    assert all(map(user.is_in_view, shown))
    user.must_not_scroll = False


@pytest.mark.parametrize(
    "table", [{}, {"hero": "warrior", "dungeon": "dragons-cave", "skills": ["cleave"], "deck": 30}], ids=["bare", "set"]
)
def test_an_encounter_of_seven_dice_takes_nine_taps(user, table):
    user.open_table(**table)
    check_nine_taps(user)


def test_a_floor_of_six_encounters_at_a_real_table_takes_at_most_81_taps(user):
    """The advisor decides how many encounters there are, so a longer floor may take more taps in proportion."""
    user.open("tab=game")
    user.tick("radio", "My table")
    user.go_on("Start")
    user.taps, user.must_not_scroll = 0, True
    evening = Evening(user, seed=1)
    assert evening.play_floor()
    assert evening.encounters >= 4
    assert user.taps <= 81 * max(1, evening.encounters / 6)
    user.sees("Floor 2")
