"""Actions and moments of the game in words. Here rooms count from 1, as people count them."""

from typing import assert_never

from odd_solver.boss_monster.rules import windows
from odd_solver.boss_monster.rules.actions import Action, Build, Cast, Choose, Draw, Pass, Target, Use, Wait
from odd_solver.boss_monster.rules.cards import BOSSES, EFFECT_CARDS, HEROES, NAMES, SPELLS
from odd_solver.boss_monster.rules.chance import CHANCE_STEPS, get_rival
from odd_solver.boss_monster.rules.choices import CHOICE_STEPS
from odd_solver.boss_monster.rules.engine import find_seat_to_move
from odd_solver.boss_monster.rules.heroes import get_current_hero
from odd_solver.boss_monster.rules.table import Fate, Play, Table, Task

_PILES = {"room": "the room deck", "spell": "the spell deck", "discards": "the discards", None: ""}


def format_card(card: str) -> str:
    """Name a card. A hero is named with its class and health."""
    if hero := HEROES.get(card):
        return f"{hero.name} ({hero.treasure or 'no class'} {hero.health})"
    return NAMES[card]


def format_player(table: Table, seat: int) -> str:
    """Name a player by her boss, or by her seat until she has one."""
    boss = table.players[seat].boss
    return BOSSES[boss].name if boss else f"Player {seat + 1}"


def format_room(table: Table, seat: int, slot: int) -> str:
    """Name the top room of a stack, with its position."""
    return f"{NAMES[table.players[seat].dungeon[slot].rooms[0]]} (room {slot + 1})"


def describe(table: Table, action: Action) -> str:
    """Say in one line what a legal action does."""
    seat = find_seat_to_move(table)
    match action:
        case Draw(card):
            return describe_draw(table, table.agenda[0], format_card(card))
        case Choose(target):
            return CHOICE_STEPS[table.agenda[0].step].text.format(**_name_target(table, seat, target))
        case Build(card, on):
            return f"Build {NAMES[card]} " + ("at the entrance" if on is None else f"on {format_room(table, seat, on)}")
        case Cast() | Use():
            verb = "Cast" if isinstance(action, Cast) else "Use"
            return f"{verb} {describe_play(table, windows.make_play(table, seat, action))}"
        case Wait():
            return "Pass until this hero's visit ends"
        case Pass():
            return "Decline" if table.agenda else "Pass without building" if windows.may_build(table, seat) else "Pass"
    assert_never(action)


def describe_draw(table: Table, task: Task, what: str) -> str:
    """Describe a chance step that turns up `what`."""
    names = {"player": format_player(table, task.player), "rival": format_player(table, get_rival(task))}
    return CHANCE_STEPS[task.step].text.format(card=what, **names)


def _name_target(table: Table, seat: int, target: Target) -> dict[str, str]:
    """Return the names for the parts of a target, to fill into the text of a choice."""
    words = {
        "pile": _PILES[target.pile],
        "kind": target.pile or "",
        "card": format_card(target.card) if target.card else "",
    }
    if (owner := target.player) is not None:
        words["player"] = format_player(table, owner)
        if target.room is not None:
            words["room"] = ("" if owner == seat else f"{words['player']}'s ") + format_room(table, owner, target.room)
        if target.other_room is not None:
            words["other_room"] = format_room(table, owner, target.other_room)
    return words


def describe_play(table: Table, play: Play) -> str:
    """Name a spell or an ability, with its target."""
    if play.wasted:
        return f"{NAMES[play.card]}, to no effect"
    name = NAMES[play.card] if play.room is None else format_room(table, play.player, play.room)
    for spell in table.declared:
        if spell.number == play.target.play:
            return f"{name} against {format_player(table, spell.player)}'s {NAMES[spell.card]} (play {spell.number})"
    words = _name_target(table, play.player, play.target)
    if "room" in words:
        paying = EFFECT_CARDS[play.card].destroys and play.card not in SPELLS
        return f"{name}{', destroying' if paying else ' on'} {words['room']}"
    aim = " of ".join(filter(None, (words["card"], words.get("player"))))
    return f"{name} on {aim}" if aim else name


def describe_task(table: Table, task: Task) -> str:
    """Say what a task asks for."""
    if task.step in CHANCE_STEPS:
        asked = describe_draw(table, task, f"which {CHANCE_STEPS[task.step].secret or 'card'}")
    else:
        asked = CHOICE_STEPS[task.step].question
    return f"{NAMES[task.source]}: {asked}" if task.source else asked


def describe_moment(table: Table) -> str:
    """Say when this is, as in `while Nick is in Open Grave (room 2)`."""
    if table.agenda:
        source = table.agenda[0].source
        return f"when {NAMES[source]} asks" if source else "when asked"
    active = format_player(table, table.active)
    if table.phase == "build":
        player = table.players[table.active]
        placed = not player.builds and any(stack.face_down for stack in player.dungeon)
        return f"after {active} has placed a room" if placed else f"while {active} may build"
    if (hero := get_current_hero(table)) is None:
        return f"as {active}'s adventure ends"
    if table.visit is None:
        return f"before {NAMES[hero]} goes into {active}'s dungeon"
    if table.visit.inside:
        return f"while {NAMES[hero]} is in {format_room(table, table.active, table.visit.room)}"
    return f"before {NAMES[hero]} enters room {table.visit.room + 1}"


def describe_fate(table: Table, fate: Fate) -> str:
    """Say how a visit ended."""
    hero, owner = format_card(fate.hero), format_player(table, fate.player)
    if fate.end == "soul":
        known = fate.room is not None and fate.room_card
        return f"{hero} dies in {owner}'s " + (f"{NAMES[known]} (room {(fate.room or 0) + 1})" if known else "dungeon")
    return f"{hero} wounds {owner}" if fate.end == "wound" else f"{hero} flees from {owner} to town"
