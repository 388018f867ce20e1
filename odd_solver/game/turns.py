"""Turns, doors and stairs."""

from odd_solver.game.actions import Descend, Enter, Explore, Flee, Open, Reveal, Sneak, Stay
from odd_solver.game.harm import T, delayed, healed, hidden_refusal, stored_on, struck
from odd_solver.game.party import plus
from odd_solver.game.table import Room, Table
from odd_solver.preroll.potions import INVISIBLE
from odd_solver.rules.cards import INVISIBILITY
from odd_solver.tabletop.names import quote

TURN_TIME = 2


def turn_time(table: Table) -> int:
    """What starting a turn costs (R93, R124)."""
    return TURN_TIME + table.traits.turn_time


def begin_floor(table: T) -> T:
    """What comes before a floor's first turn (R90)."""
    return stored_on(delayed(table, table.traits.floor_time), "on_floor").but(stage="begin")


def begin_turn(table: T) -> T:
    table = delayed(table, turn_time(table))
    return table.but(stage="turn", just_uncovered=0 < table.deck <= table.due)


def end_turn(table: T) -> T:
    return table.but(stage="begin" if table.deck else "stairs")


def _left_turn_start(table: T, stage: str, room: Room | None = None) -> T:
    return table.but(stage=stage, room=room, just_uncovered=False)


def _dealt(table: T, wanted: int) -> T:
    """Closed doors, up to the limit, from what the time that is due leaves of the deck (R97, R126)."""
    count = max(0, min(wanted, table.traits.door_limit - table.door_count, table.deck - table.due))
    return table.but(deck=table.deck - count, closed=table.closed + count)


def _deal_refusal(table: Table) -> str | None:
    if not table.deck:
        return "no door is dealt while the stairs show (R125)"
    if table.door_count >= table.traits.door_limit:
        return f"the limit of {table.traits.door_limit} doors is reached (R96, R125)"
    return None


def explore_refusal(table: Table, action: Explore) -> str | None:
    return _deal_refusal(table)


def explore(table: T, action: Explore) -> T:
    table = _dealt(delayed(table, table.traits.explore_time), table.traits.door_limit)
    return _left_turn_start(stored_on(table, "on_explore"), "end")


def open_refusal(table: Table, action: Open) -> str | None:
    return None if table.closed else "there is no closed door (R124)"


def open_door(table: T, action: Open) -> T:
    return _left_turn_start(table, "door")


def reveal_refusal(table: Table, action: Reveal) -> str | None:
    return hidden_refusal(table, (action.card,))


def reveal(table: T, action: Reveal) -> T:
    if table.stage == "draw":
        return begin_floor(table.but(deck=table.deck - 1, xp=plus(table.xp, action.card)))
    table = table.but(stage="opened", room=Room(action.card), closed=table.closed - 1)
    return stored_on(table.but(doors=(*table.doors, action.card)), "on_door", table.card(action.card).card.xp)


def _doors_on_flee(table: Table) -> int:
    return sum(knack.doors_on_flee for seat in table.seats if (knack := table.kit(seat).side.knack))


def flee_refusal(table: Table, action: Flee) -> str | None:
    if not action.deal:
        return None
    return _deal_refusal(table) if _doors_on_flee(table) else "no hero here deals a door on fleeing (R88)"


def flee(table: T, action: Flee) -> T:
    table = _dealt(table, _doors_on_flee(table)) if action.deal else table
    return stored_on(table.but(stage="end", room=None), "on_flee")


def enterable(table: Table) -> tuple[str, ...]:
    """The cards that the party can face now."""
    return table.doors if table.stage == "turn" else table.doors[-1:]


def _door_refusal(table: Table, card: str) -> str | None:
    if card not in table.doors:
        return f"{quote(card)} is not an open door; {', '.join(map(quote, table.doors)) or 'none'} is"
    return (
        None if card in enterable(table) else "a turn enters one room, and this turn's is the door just opened (R124)"
    )


def enter_refusal(table: Table, action: Enter) -> str | None:
    if refusal := _door_refusal(table, action.card):
        return refusal
    options = range(len(table.card(action.card).card.options))
    if options and action.option not in options:
        return f"a peril is entered by an option: {' or '.join(map(str, options))} (R28)"
    return "a combat has no options (R28)" if not options and action.option is not None else None


def enter(table: T, action: Enter) -> T:
    """What comes before the feats: the option's time, Flames, Frost and Drain (R25, R26, R79)."""
    card = table.card(action.card).card
    traits = card.traits | table.traits
    drains = traits.drains_item and any(member.items for member in table.heroes)
    table = _left_turn_start(table, "drain" if drains else "prepare", Room(action.card, action.option))
    option_time = 0 if action.option is None else card.options[action.option].time
    return struck(delayed(table, traits.entry_time + option_time), traits.entry_damage)


def sneak_refusal(table: Table, action: Sneak) -> str | None:
    if refusal := _door_refusal(table, action.card):
        return refusal
    kind = table.card(action.card).card.kind
    if not any(potion.id == INVISIBILITY and potion.works_in(kind) for potion in table.potion_types):
        return "the party does not know Invisibility (R44)"
    return None if table.tokens else "Invisibility needs a token, and none is left (R50)"


def sneak(table: T, action: Sneak) -> T:
    table = delayed(table, INVISIBLE.time).but(tokens=table.tokens - INVISIBLE.tokens)
    return _left_turn_start(table, "loot", Room(action.card))


def stay_refusal(table: Table, action: Stay) -> str | None:
    return None if table.door_count else "with no doors left, the party must descend (R130)"


def stay(table: T, action: Stay) -> T:
    return table.but(stage="begin")


def descend_refusal(table: Table, action: Descend) -> str | None:
    if table.deck:
        return f"the stairs lie under {table.deck} more cards (R129)"
    if table.stage == "turn" and table.door_count and not table.just_uncovered:
        return "the party stayed for this turn, and may descend at its end (R129)"
    return None


def descend(table: T, action: Descend) -> T:
    """The discards and the doors make a new deck (R131), and the next floor or the boss fight starts (R98, R104)."""
    for seat in table.seats:
        if knack := table.kit(seat).side.knack:
            table = healed(table, seat, knack.heal_on_descent)
    deck = len(table.discards) + table.unseen_discards + table.door_count
    table = table.but(deck=deck, discards=(), unseen_discards=0, doors=(), closed=0, stairs=0, just_uncovered=False)
    if table.floor < len(table.dungeon_card.floors):
        return begin_floor(table.but(floor=table.floor + 1))
    return begin_boss(table)


def begin_boss(table: T, damage: int = 0) -> T:
    for seat in table.seats:
        table = table.with_hero(seat, stored=())
    return table.but(stage="prepare", room=Room(), boss_damage=damage)
