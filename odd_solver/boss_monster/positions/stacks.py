"""Reads the stacks of a dungeon, and works out what a hero who stands in one has been through."""

from msgspec.structs import replace

from odd_solver.boss_monster.positions.fields import UNSEEN, StackSpec
from odd_solver.boss_monster.rules.cards import ROOMS, UNKNOWN
from odd_solver.boss_monster.rules.dungeon import compute_damage, list_damage_on_the_way
from odd_solver.boss_monster.rules.table import Player, Stack, Variant
from odd_solver.boss_monster.rules.triggers import is_once_a_turn
from odd_solver.tabletop.errors import BadRequest, Impossible
from odd_solver.tabletop.names import resolve_name


def to_stack_spec(stack: str | tuple[str, ...] | StackSpec) -> StackSpec:
    """Return a stack in its longest form."""
    return stack if isinstance(stack, StackSpec) else StackSpec(stack)


def _read_room(name: str) -> str:
    return UNKNOWN["room"] if name.strip() == UNSEEN else resolve_name("room", name, ROOMS)


def read_stack(spec: StackSpec, variants: tuple[Variant, ...]) -> Stack:
    """Return the stack that a position describes, without any hero in it."""
    names = (spec.rooms,) if isinstance(spec.rooms, str) else spec.rooms
    rooms = [_read_room(name) for name in names]
    face_down = rooms.pop(0) if names and names[0].strip().startswith(UNSEEN) else None
    if rooms and rooms[-1] in ROOMS and ROOMS[rooms[-1]].advanced:
        rooms.append(UNKNOWN["room"])  # An advanced room always covers another.
    stack = Stack(tuple(rooms), face_down, spec.deactivated, spec.bonus, met=spec.met)
    if not spec.used:
        return stack
    top = ROOMS.get(rooms[0]) if rooms else None
    if top is None or not top.once:
        raise BadRequest(f"{top.name if top else 'that stack'} has no once-a-turn use to spend", field="used")
    if not is_once_a_turn(top, variants):
        return replace(stack, unboosted=(len(rooms),) * spec.used)
    if spec.used > 1:
        raise Impossible(f"{top.name} works only once a turn", field="used")
    return replace(stack, used=(len(rooms),))


def work_out_damage(player: Player, slot: int, pushed_back: bool) -> int:
    """Return the damage that the rooms alone have dealt to a hero who stands in a slot."""
    return sum(list_damage_on_the_way(player)[: slot + 1]) + pushed_back * compute_damage(player, slot)


def mark_met(player: Player, hero: str, stacks: int) -> Player:
    """Record that a hero has arrived at so many stacks, so that no Minotaur's Maze among them sends it back again."""
    met = tuple(replace(stack, met=tuple(sorted({*stack.met, hero}))) for stack in player.dungeon[:stacks])
    return replace(player, dungeon=met + player.dungeon[stacks:])
