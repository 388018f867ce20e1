"""The lines that tell a player what has just happened, without giving away a hidden card."""

from collections import Counter
from collections.abc import Iterator

from odd_solver.boss_monster.rules import wording
from odd_solver.boss_monster.rules.actions import Action, Build, Choose, Draw, Pass, Wait
from odd_solver.boss_monster.rules.cards import KIND_OF, NAMES, UNKNOWN
from odd_solver.boss_monster.rules.engine import advance, to_move
from odd_solver.boss_monster.rules.heroes import fates_since
from odd_solver.boss_monster.rules.table import Player, Table, Task
from odd_solver.boss_monster.rules.windows import may_build
from odd_solver.boss_monster.rules.wording import card_name, player_name


def account(table: Table, action: Action, viewer: int | None) -> list[str]:
    """What an action does and what follows from it, as far as the viewer may know."""
    line = _told(table, action, viewer)
    return [*([line] if line else []), *_consequences(table, advance(table, action))]


def _told(table: Table, action: Action, viewer: int | None) -> str | None:
    task = table.agenda[0] if table.agenda else None
    if task and isinstance(action, Draw):
        card = UNKNOWN[KIND_OF[action.card]] if _is_secret(task, viewer) else action.card
        return wording.drawn(table, task, card_name(card))
    seat = to_move(table)
    if task is None and isinstance(action, Pass | Wait) and not may_build(table, seat):
        return None  # That a player was asked at all would betray a playable card.
    if isinstance(action, Build) and seat != viewer and (task is None or task.step == "first-room"):
        action = Build(UNKNOWN["room"], action.on)
    elif task and isinstance(action, Choose) and action.target.card and _is_secret(task, viewer):
        return f"{player_name(table, seat)}: Take {NAMES[UNKNOWN[KIND_OF[action.target.card]]]}"
    return f"{player_name(table, seat)}: {wording.describe(table, action)}"


def _is_secret(task: Task, viewer: int | None) -> bool:
    private = task.step.startswith(("draw-", "steal-", "show-hand", "take-card"))
    return private and (viewer is None or viewer not in (task.player, task.rival))


def _face_up(player: Player) -> Counter[str]:
    return Counter(card for stack in player.dungeon for card in stack.rooms)


def _consequences(before: Table, after: Table) -> Iterator[str]:
    for seat, player in enumerate(before.players):
        name = player_name(after, seat)
        if before.phase in ("setup", "build", "turn-over"):
            for card in (_face_up(after.players[seat]) - _face_up(player)).elements():
                yield f"{name} reveals {NAMES[card]}"
        if after.players[seat].levelled and not player.levelled:
            yield f"{name} levels up"
    for fate in fates_since(before, after):
        yield wording.fate_text(after, fate)
    for seat in before.order:
        if seat not in after.order:
            yield f"{player_name(after, seat)} is out"
    if after.turn > before.turn:
        yield f"Turn {after.turn}"
