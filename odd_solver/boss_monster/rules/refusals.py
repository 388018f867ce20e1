"""Messages that say which rule an illegal action breaks."""

from typing import assert_never

from odd_solver.boss_monster.rules import hands, windows
from odd_solver.boss_monster.rules.actions import Action, Build, Cast, Choose, Draw, Pass, Use, Wait
from odd_solver.boss_monster.rules.building import list_buildable_rooms
from odd_solver.boss_monster.rules.cards import HEROES, NAMES, ROOMS, SPELLS, UNKNOWN
from odd_solver.boss_monster.rules.chance import CHANCE_STEPS
from odd_solver.boss_monster.rules.dungeon import find_placement_fault, list_build_slots
from odd_solver.boss_monster.rules.engine import find_seat_to_move
from odd_solver.boss_monster.rules.plays import PLAY_RULES
from odd_solver.boss_monster.rules.table import Table, Task
from odd_solver.boss_monster.rules.wording import describe_task, format_player
from odd_solver.tabletop.errors import IllegalStep
from odd_solver.tabletop.names import quote, suggest_names


def make_refusal(table: Table, action: Action) -> IllegalStep:
    """Make the error for an action that is not legal. Its message names the rule."""
    if table.phase == "over":
        return IllegalStep("the game is over")
    if not isinstance(action, Action):
        return IllegalStep(f"{quote(action)} is not an action of Boss Monster")
    if isinstance(action, Build | Cast | Draw) and action.card not in NAMES:
        near = suggest_names(action.card, [*ROOMS, *SPELLS, *HEROES])
        return IllegalStep(f"no card has the id {quote(action.card)}", suggestions=near)
    return IllegalStep(_explain_action(table, action))


def _explain_action(table: Table, action: Action) -> str:
    if table.agenda:
        return _explain_task(table, table.agenda[0], action)
    seat = find_seat_to_move(table)
    match action:
        case Build():
            return _explain_timing(table, seat) or _explain_build(table, seat, action)
        case Cast():
            return _explain_cast(table, seat, action)
        case Use():
            return _explain_use(table, seat, action)
        case Wait():
            return "waiting needs a hero on a visit and no declared play; pass instead"
        case Choose() | Draw() | Pass():
            return f"no card asks for a choice or a draw now: {format_player(table, seat)} may play or pass"
    assert_never(action)


def _explain_task(table: Table, task: Task, action: Action) -> str:
    asked = describe_task(table, task)
    if isinstance(action, Cast | Use):
        if table.phase in windows.WINDOW_PHASES:
            return f"an effect is finished before anything else is played ({asked})"
        return "spells and abilities are played only in the adventure phase, or in the build phase before the reveal"
    if task.step not in CHANCE_STEPS:
        if isinstance(action, Build) and task.step in ("first-room", "extra-room"):
            return _explain_build(table, task.player, action)
        return f"{format_player(table, task.player)} must give a listed answer ({asked})"
    if not isinstance(action, Draw):
        return f"chance comes next ({asked}?)"
    if task.step == "reveal-hero" and action.card in table.hero_deck:
        return "all ordinary heroes come to town before any epic one"
    return f"{NAMES[action.card]} is not among the cards that can turn up here ({asked}?)"


def _explain_timing(table: Table, seat: int) -> str | None:
    if windows.may_build(table, seat):
        return None
    if table.phase != "build" or seat != table.active:
        return "only the active player places a room, and only in the build phase"
    if table.building_banned:
        return "Kobold Strike bans building for this turn"
    return "declared plays resolve before a room is placed" if table.declared else "a player places one room a turn"


def _explain_build(table: Table, seat: int, build: Build) -> str:
    if build.card not in list_buildable_rooms(table, seat, face_down=True):
        return (
            f"a room is built from the hand, and {NAMES[build.card]} is no room that {format_player(table, seat)} holds"
        )
    player = table.players[seat]
    if fault := find_placement_fault(player, build.card, build.on):
        stuck = build.on is None and player.dungeon and not list_build_slots(player, build.card)
        return f"{fault}, and no stack takes it: {find_placement_fault(player, build.card, 0)}" if stuck else fault
    return (
        "a room built at once is face up" if build.card == UNKNOWN["room"] else "only the room just found can be built"
    )


def _explain_cast(table: Table, seat: int, cast: Cast) -> str:
    name = NAMES[cast.card]
    if cast.card not in SPELLS or cast.card not in hands.list_possibly_held(table, seat, "spell"):
        return f"a spell is cast from the hand, and {name} is no spell that {format_player(table, seat)} holds"
    if table.phase not in SPELLS[cast.card].phases:
        return f"{name} is cast only in the {SPELLS[cast.card].phases[0]} phase"
    return f"{name} needs {PLAY_RULES[cast.card].needs}"


def _explain_use(table: Table, seat: int, use: Use) -> str:
    dungeon = table.players[seat].dungeon
    if not 0 <= use.room < len(dungeon):
        return "an ability belongs to a room of one's own dungeon, and there is none in that place"
    stack = dungeon[use.room]
    if (room := stack.room) is None:
        return f"a {'deactivated' if stack.rooms else 'face-down'} room has no ability"
    if room.trigger != "use":
        return f"{room.name} has no ability to activate"
    if stack.spent:
        return f"{room.name} works once a turn"
    if windows.is_declared(table, seat, use.room):
        return f"{room.name} must resolve before it is used again"
    if stack.face_down and room.destroys == "itself":
        return "a room under a face-down room cannot be destroyed"
    return f"{room.name} needs {PLAY_RULES[room.id].needs}"
