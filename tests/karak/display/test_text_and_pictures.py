from xml.etree import ElementTree

from odd_solver.karak import actions as do
from odd_solver.karak.display.pictures import draw_map_svg
from odd_solver.karak.display.text import draw_table
from tests.support.karak_tables import EAST, corridor, face_monster, hero, make_state, play, play_game, roll, room

STATE = make_state(hero("wizard", health=3), room(1, token="mummy", exits="NW"), rivals=[hero("thief", cursed=True)])


def test_the_text_shows_walls_exits_tokens_and_heroes():
    lines = str(STATE).splitlines()
    assert lines[:4] == ["       0      1", "    ╭─ ? ─╮┏━ ? ━┓", "  0 ? ZT+     7  ┃", "    ╰─ ? ─╯┗━━━━━┛"]
    assert lines[-3:] == [
        "> Z wizard    ♥♥♥··   0 pt  (0, 0)",
        "  T thief     ♥♥♥♥♥   0 pt  (0, 0)    cursed",
        "Turn 1, the wizard: 0 of 4 steps used; 78 tiles and 52 tokens left",
    ]


def test_the_text_shows_the_step_that_is_under_way():
    drawn = play(STATE, do.Explore("N"), do.DrawTile("corridor", "corner"))
    assert str(drawn).endswith("Exploring north: a corner corridor")
    fighting = play(face_monster("mummy", hero("warrior")), EAST, roll(4, 2))
    assert str(fighting).endswith("Facing the mummy (7), with 2 and 4 on the dice")


def test_a_wide_map_is_cut_to_the_part_around_the_hero():
    state = make_state(hero("wizard", at=(7, 0)), *(corridor(x) for x in range(1, 8)))
    lines = ["".join(text for text, _ in line) for line in draw_table(state, width=30)]
    assert lines[0].split() == ["5", "6", "7"]
    assert "Z" in lines[2]
    assert "from x = 0 to 7" in lines[4]


def test_the_svg_has_every_tile_and_the_route():
    state = play_game(0, 5)[-1]
    picture = ElementTree.fromstring(draw_map_svg(state, route=[(0, 0), state.board.tiles[1].at]))
    assert len(picture.findall(".//{*}g/{*}title")) == len(state.board.tiles)
    assert len(picture.find(".//{*}polyline").get("points").split()) == 2
    assert "mummy" in STATE._repr_svg_()
