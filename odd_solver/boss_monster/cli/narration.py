"""The lines that tell a player what has just happened, without giving away a hidden card."""

from collections import Counter
from collections.abc import Iterator

from odd_solver.boss_monster.rules import wording
from odd_solver.boss_monster.rules.actions import Action, Build, Choose, Draw, Pass, Wait
from odd_solver.boss_monster.rules.cards import KIND_OF, NAMES, UNKNOWN
from odd_solver.boss_monster.rules.engine import apply_action, find_seat_to_move
from odd_solver.boss_monster.rules.heroes import list_fates_since
from odd_solver.boss_monster.rules.table import Player, Table, Task
from odd_solver.boss_monster.rules.windows import may_build
from odd_solver.boss_monster.rules.wording import format_card, format_player


def narrate(table: Table, action: Action, viewer: int | None) -> list[str]:
    """Say what an action does and what follows from it, as far as the seat `viewer` may know."""
    line = _describe_action(table, action, viewer)
    return [*([line] if line else []), *_describe_consequences(table, apply_action(table, action))]


def _describe_action(table: Table, action: Action, viewer: int | None) -> str | None:
    task = table.agenda[0] if table.agenda else None
    if task and isinstance(action, Draw):
        card = UNKNOWN[KIND_OF[action.card]] if _is_secret(task, viewer) else action.card
        return wording.describe_draw(table, task, format_card(card))
    seat = find_seat_to_move(table)
    if task is None and isinstance(action, Pass | Wait) and not may_build(table, seat):
        return None  # Only a player who could play is asked, so a reported pass would give her hand away.
    if isinstance(action, Build) and seat != viewer and (task is None or task.step == "first-room"):
        action = Build(UNKNOWN["room"], action.on)
    elif task and isinstance(action, Choose) and action.target.card and _is_secret(task, viewer):
        return f"{format_player(table, seat)}: Take {NAMES[UNKNOWN[KIND_OF[action.target.card]]]}"
    return f"{format_player(table, seat)}: {wording.describe(table, action)}"


def _is_secret(task: Task, viewer: int | None) -> bool:
    private = task.step.startswith(("draw-", "steal-", "show-hand", "take-card"))
    return private and (viewer is None or viewer not in (task.player, task.rival))


def _count_face_up(player: Player) -> Counter[str]:
    return Counter(card for stack in player.dungeon for card in stack.rooms)


def _describe_consequences(before: Table, after: Table) -> Iterator[str]:
    for seat, player in enumerate(before.players):
        name = format_player(after, seat)
        if before.phase in ("setup", "build", "turn-over"):
            for card in (_count_face_up(after.players[seat]) - _count_face_up(player)).elements():
                yield f"{name} reveals {NAMES[card]}"
        if after.players[seat].levelled and not player.levelled:
            yield f"{name} levels up"
    for fate in list_fates_since(before, after):
        yield wording.describe_fate(after, fate)
    for seat in before.order:
        if seat not in after.order:
            yield f"{format_player(after, seat)} is out"
    if after.turn > before.turn:
        yield f"Turn {after.turn}"
