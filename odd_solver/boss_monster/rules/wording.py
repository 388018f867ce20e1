"""Actions and moments in words. Here rooms count from 1, as people count them."""

from typing import assert_never

from odd_solver.boss_monster.rules import windows
from odd_solver.boss_monster.rules.actions import Action, Build, Cast, Choose, Draw, Pass, Target, Use, Wait
from odd_solver.boss_monster.rules.cards import BOSSES, HEROES, NAMES, POWERS, SPELLS
from odd_solver.boss_monster.rules.chance import CHANCES, rival_of
from odd_solver.boss_monster.rules.choices import CHOICES
from odd_solver.boss_monster.rules.engine import to_move
from odd_solver.boss_monster.rules.heroes import walker
from odd_solver.boss_monster.rules.table import Fate, Play, Table, Task

_PILES = {"room": "the room deck", "spell": "the spell deck", "discards": "the discards", None: ""}


def card_name(card: str) -> str:
    """A card's name; a hero's with its class and health."""
    if hero := HEROES.get(card):
        return f"{hero.name} ({hero.treasure or 'no class'} {hero.health})"
    return NAMES[card]


def player_name(table: Table, seat: int) -> str:
    """A player goes by the name of the boss."""
    boss = table.players[seat].boss
    return BOSSES[boss].name if boss else f"Player {seat + 1}"


def room_name(table: Table, seat: int, slot: int) -> str:
    """The top room of a stack, and its place."""
    return f"{NAMES[table.players[seat].dungeon[slot].rooms[0]]} (room {slot + 1})"


def describe(table: Table, action: Action) -> str:
    """One line for a legal action."""
    seat = to_move(table)
    match action:
        case Draw(card):
            return drawn(table, table.agenda[0], card_name(card))
        case Choose(target):
            return CHOICES[table.agenda[0].step].text.format(**_words(table, seat, target))
        case Build(card, on):
            return f"Build {NAMES[card]} " + ("at the entrance" if on is None else f"on {room_name(table, seat, on)}")
        case Cast() | Use():
            verb = "Cast" if isinstance(action, Cast) else "Use"
            return f"{verb} {play_name(table, windows.as_play(table, seat, action))}"
        case Wait():
            return "Pass until this hero's visit ends"
        case Pass():
            return "Decline" if table.agenda else "Pass without building" if windows.may_build(table, seat) else "Pass"
    assert_never(action)


def drawn(table: Table, task: Task, what: str) -> str:
    """The line for a random step that turns up `what`."""
    names = {"player": player_name(table, task.player), "rival": player_name(table, rival_of(task))}
    return CHANCES[task.step].text.format(card=what, **names)


def _words(table: Table, seat: int, target: Target) -> dict[str, str]:
    words = {
        "pile": _PILES[target.pile],
        "kind": target.pile or "",
        "card": card_name(target.card) if target.card else "",
    }
    if (owner := target.player) is not None:
        words["player"] = player_name(table, owner)
        if target.room is not None:
            words["room"] = ("" if owner == seat else f"{words['player']}'s ") + room_name(table, owner, target.room)
        if target.other_room is not None:
            words["other_room"] = room_name(table, owner, target.other_room)
    return words


def play_name(table: Table, play: Play) -> str:
    """A spell or an ability, with its target."""
    if play.wasted:
        return f"{NAMES[play.card]}, to no effect"
    name = NAMES[play.card] if play.room is None else room_name(table, play.player, play.room)
    for spell in table.declared:
        if spell.number == play.target.play:
            return f"{name} against {player_name(table, spell.player)}'s {NAMES[spell.card]} (play {spell.number})"
    words = _words(table, play.player, play.target)
    if "room" in words:
        paying = POWERS[play.card].destroys and play.card not in SPELLS
        return f"{name}{', destroying' if paying else ' on'} {words['room']}"
    aim = " of ".join(filter(None, (words["card"], words.get("player"))))
    return f"{name} on {aim}" if aim else name


def question(table: Table, task: Task) -> str:
    """What a task asks for."""
    asked = drawn(table, task, "which card") if task.step in CHANCES else CHOICES[task.step].question
    return f"{NAMES[task.source]}: {asked}" if task.source else asked


def moment(table: Table) -> str:
    """When this is, as in `while Nick is in Open Grave (room 2)`."""
    if table.agenda:
        source = table.agenda[0].source
        return f"when {NAMES[source]} asks" if source else "when asked"
    active = player_name(table, table.active)
    if table.phase == "build":
        return f"while {active} may build"
    if (hero := walker(table)) is None:
        return f"as {active}'s adventure ends"
    if table.visit is None:
        return f"before {NAMES[hero]} goes into {active}'s dungeon"
    if table.visit.inside:
        return f"while {NAMES[hero]} is in {room_name(table, table.active, table.visit.room)}"
    return f"before {NAMES[hero]} enters room {table.visit.room + 1}"


def fate_text(table: Table, fate: Fate) -> str:
    """How a visit ended."""
    hero, owner = card_name(fate.hero), player_name(table, fate.player)
    if fate.end == "soul":
        known = fate.room is not None and fate.room_card
        return f"{hero} dies in {owner}'s " + (f"{NAMES[known]} (room {(fate.room or 0) + 1})" if known else "dungeon")
    return f"{hero} wounds {owner}" if fate.end == "wound" else f"{hero} flees from {owner} to town"
