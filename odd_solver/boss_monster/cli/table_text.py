"""The table of Boss Monster as text for a terminal."""

from collections.abc import Iterable, Iterator

from rich import table as grid
from rich.console import Group, RenderableType
from rich.padding import Padding
from rich.text import Text

from odd_solver.boss_monster.rules import hands, wording
from odd_solver.boss_monster.rules.cards import BOSSES, KINDS, NAMES, ROOMS, SPELLS, TREASURES, sum_worth
from odd_solver.boss_monster.rules.dungeon import compute_damage, compute_total_damage, count_treasure
from odd_solver.boss_monster.rules.heroes import count_heroes_left
from odd_solver.boss_monster.rules.table import Player, Table
from odd_solver.boss_monster.rules.wording import format_card, format_player
from odd_solver.tabletop.display.text import format_count

_PHASES = {"start": "Start of the turn", "turn-over": "The reveal", "reveal": "The reveal", "end": "End of the turn"}


def draw_columns(rows: Iterable[Iterable[str]], *headers: str) -> RenderableType:
    """Draw rows of plain text, aligned and indented. The last column wraps to the width of the terminal."""
    cells = [[Text(cell) for cell in row] for row in rows]
    table = grid.Table(box=None, show_header=bool(headers), pad_edge=False, padding=(0, 1), header_style="dim")
    count = len(cells[0]) if cells else 0
    for index in range(count):
        table.add_column(headers[index] if headers else "", no_wrap=index < count - 1)
    for row in cells:
        table.add_row(*row)
    return Padding(table, (0, 0, 0, 2), expand=False)


def draw_heading(table: Table) -> RenderableType:
    """Draw the line that says how far the game has come."""
    return Text(f"\n{_format_heading(table)}", style="bold underline")


def draw_table(state: Table, viewer: int | None) -> RenderableType:
    """Draw all that the seat `viewer` may see or, if it is None, all that an onlooker may see."""
    table = hands.view(state, viewer)
    parts: list[RenderableType] = [draw_heading(table)]
    parts.append(Text(f"Town: {_format_heroes(table.town)}. In the hero decks: {sum(count_heroes_left(table))}."))
    parts.append(Text(f"Discards: {', '.join(NAMES[card] for card in table.discards) or 'none'}."))
    for seat in range(len(table.players)):
        parts += _draw_seat(table, seat)
    for play in table.declared:
        parts.append(
            Text(f"Declared by {format_player(table, play.player)}: {wording.describe_play(table, play)}", "yellow")
        )
    if viewer is not None and (cards := (*table.players[viewer].offered, *table.players[viewer].hand)):
        parts += [
            Text(f"{format_player(table, viewer)} holds", style="bold"),
            draw_columns(map(_format_card_row, cards)),
        ]
    return Group(*parts)


def _format_heading(table: Table) -> str:
    if table.winner is not None:
        return f"{format_player(table, table.winner)} wins"
    if table.turn == 0:
        return "Setup"
    phase = f"{table.phase.capitalize()} phase" if table.phase in ("build", "adventure") else _PHASES[table.phase]
    return phase if table.agenda else f"{phase}, {wording.describe_moment(table)}"


def _format_heroes(heroes: Iterable[str]) -> str:
    return ", ".join(map(format_card, heroes)) or "nobody"


def _draw_seat(table: Table, seat: int) -> Iterator[RenderableType]:
    player = table.players[seat]
    if player.boss is None:
        return
    boss = BOSSES[player.boss]
    held = " and ".join(format_count(len(hands.list_held(table, seat, kind)), kind) for kind in KINDS)
    score = f"{format_count(sum_worth(player.souls), 'soul')}, {format_count(sum_worth(player.wounds), 'wound')}"
    standing = f"holds {held}" if seat in table.order else "out"
    yield Text.assemble((boss.name, "bold cyan"), f" ({boss.xp} XP): {score}; {standing}")
    if seat not in table.order:
        return
    icons = ", ".join(f"{sought} {count_treasure(player, sought)}" for sought in TREASURES)
    yield Text(f"  Damage {compute_total_damage(player)}; treasure: {icons}")
    if not player.levelled:
        yield Padding(Text(f"At five rooms: {boss.text}", style="dim"), (0, 0, 0, 2), expand=False)
    if player.queue:
        yield Text(
            f"  At the entrance{', kept out' if player.barred else ''}: {_format_heroes(player.queue)}", "yellow"
        )
    if player.dungeon:
        yield draw_columns(_format_stack(player, slot) for slot in range(len(player.dungeon)))
    if (visit := table.visit) and seat == table.active:
        where = f"{'In' if visit.inside else 'Before'} room {visit.room + 1}"
        yield Text(f"  {where}: {NAMES[visit.hero]}, damage {visit.damage} of {table.health(visit.hero)}", "yellow")


def _format_stack(player: Player, slot: int) -> list[str]:
    stack = player.dungeon[slot]
    name, facts, text = _format_card_row(stack.rooms[0], compute_damage(player, slot)) if stack.rooms else ("", "", "")
    notes = ["Deactivated." if stack.deactivated else text, "Used." if stack.spent else ""]
    if len(stack.rooms) > 1:
        notes.append(f"Covers {', '.join(NAMES[card] for card in stack.rooms[1:])}.")
    if stack.face_down:
        notes.insert(0, f"FACE DOWN: {NAMES[stack.face_down]}.")
    return [f"{slot + 1} {name}", facts, " ".join(filter(None, notes))]


def _format_card_row(card: str, dealt: int | None = None) -> tuple[str, str, str]:
    """Return the name, the figures and the text of a card. `dealt` replaces a room's printed damage."""
    if room := ROOMS.get(card):
        kind = f"adv. {room.kind}" if room.advanced else room.kind
        icons = "".join(sought[0].upper() for sought in room.treasure)
        once = " Once a turn." if room.once else ""
        return room.name, f"{room.damage if dealt is None else dealt} {icons} {kind}", room.text + once
    if spell := SPELLS.get(card):
        return spell.name, "spell" if len(spell.phases) > 1 else f"{spell.phases[0]} spell", spell.text
    if boss := BOSSES.get(card):
        return boss.name, f"{boss.xp} XP {boss.treasure}", boss.text
    return NAMES[card], "", ""
