"""Turns, doors and stairs."""

from odd_solver.game.actions import Descend, Enter, Explore, Flee, Open, Reveal, Sneak, Stay
from odd_solver.game.damage import deal_damage, give_first_aid, remove_damage
from odd_solver.game.encounter import build_scene
from odd_solver.game.party import add_cards
from odd_solver.game.stored_dice import store_dice_on
from odd_solver.game.table import AnyTable, Room, Stage, Table
from odd_solver.game.timekeeping import add_time, check_unseen
from odd_solver.rules.cards import INVISIBILITY
from odd_solver.rules.potions import INVISIBLE
from odd_solver.tabletop.errors import IllegalStep
from odd_solver.tabletop.names import quote

TURN_TIME = 2


def get_turn_time(table: Table) -> int:
    """The time that starting a turn costs (R93, R124)."""
    return TURN_TIME + table.traits.turn_time


def begin_floor(table: AnyTable) -> AnyTable:
    """Pay the time that a floor costs before its first turn (R90), and store the dice that a new floor gives."""
    return store_dice_on(add_time(table, table.traits.floor_time), "on_floor").but(stage="begin")


def begin_turn(table: AnyTable) -> AnyTable:
    table = add_time(table, get_turn_time(table))
    return table.but(stage="turn", just_uncovered=0 < table.deck <= table.due)


def end_turn(table: AnyTable) -> AnyTable:
    return table.but(stage="begin" if table.deck else "stairs")


def _leave_turn_start(table: AnyTable, stage: Stage, room: Room | None = None) -> AnyTable:
    """Move on from the start of a turn, which ends the chance to descend at once (R129)."""
    return table.but(stage=stage, room=room, just_uncovered=False)


def _deal_doors(table: AnyTable, wanted: int) -> AnyTable:
    """Deal closed doors, up to the limit, from the cards that the time due leaves in the deck (R97, R126)."""
    count = max(0, min(wanted, table.traits.door_limit - table.door_count, table.deck - table.due))
    return table.but(deck=table.deck - count, closed=table.closed + count)


def _check_deal(table: Table) -> IllegalStep | None:
    if not table.deck:
        return IllegalStep("no door is dealt while the stairs show", rule="R125")
    if table.door_count >= table.traits.door_limit:
        return IllegalStep(f"the limit of {table.traits.door_limit} doors is reached", rule="R125")
    return None


def check_explore(table: Table, action: Explore) -> IllegalStep | None:
    return _check_deal(table)


def explore(table: AnyTable, action: Explore) -> AnyTable:
    table = _deal_doors(add_time(table, table.traits.explore_time), table.traits.door_limit)
    return _leave_turn_start(store_dice_on(table, "on_explore"), "end")


def check_open(table: Table, action: Open) -> IllegalStep | None:
    return None if table.closed else IllegalStep("there is no closed door", rule="R124")


def open_door(table: AnyTable, action: Open) -> AnyTable:
    return _leave_turn_start(table, "door")


def check_reveal(table: Table, action: Reveal) -> IllegalStep | None:
    return check_unseen(table, (action.card,))


def reveal(table: AnyTable, action: Reveal) -> AnyTable:
    if table.stage == "draw":
        return begin_floor(table.but(deck=table.deck - 1, xp=add_cards(table.xp, action.card)))
    if table.stage == "turn":  # The door is one that was open already, but unnamed.
        doors = (*table.doors, action.card)
        return table.but(doors=doors, closed=table.closed - 1, unnamed_doors=table.unnamed_doors - 1)
    table = table.but(stage="opened", room=Room(action.card), closed=table.closed - 1)
    return store_dice_on(table.but(doors=(*table.doors, action.card)), "on_door", table.card(action.card).card.xp)


def _count_doors_on_flee(table: Table) -> int:
    return sum(knack.doors_on_flee for seat in table.seats if (knack := table.kit(seat).side.knack))


def check_flee(table: Table, action: Flee) -> IllegalStep | None:
    if not action.deal:
        return None
    return (
        _check_deal(table)
        if _count_doors_on_flee(table)
        else IllegalStep("no hero here deals a door on fleeing", rule="R88")
    )


def flee(table: AnyTable, action: Flee) -> AnyTable:
    table = _deal_doors(table, _count_doors_on_flee(table)) if action.deal else table
    return store_dice_on(table.but(stage="end", room=None), "on_flee")


def list_enterable(table: Table) -> tuple[str, ...]:
    """The cards that the party may face now: any open door, or only the one that it has just opened."""
    return table.doors if table.stage == "turn" else table.doors[-1:]


def _check_door(table: Table, card: str) -> IllegalStep | None:
    if card not in table.doors:
        return IllegalStep(f"{quote(card)} is not an open door; {', '.join(map(quote, table.doors)) or 'none'} is")
    if card in list_enterable(table):
        return None
    return IllegalStep("a turn enters one room, and this turn's is the door just opened", rule="R124")


def check_enter(table: Table, action: Enter) -> IllegalStep | None:
    if refusal := _check_door(table, action.card):
        return refusal
    options = range(len(table.card(action.card).card.options))
    if options and action.option not in options:
        return IllegalStep(f"a peril is entered by an option: {' or '.join(map(str, options))}", rule="R28")
    return IllegalStep("a combat has no options", rule="R28") if not options and action.option is not None else None


def enter(table: AnyTable, action: Enter) -> AnyTable:
    """Enter a room, and suffer what precedes the feats: the option's time, Flames, Frost and Drain (R25, R79)."""
    table = _leave_turn_start(table, "prepare", Room(action.card, action.option))
    faced = build_scene(table).encounter
    if faced.traits.drains_item and any(member.items for member in table.heroes):
        table = table.but(stage="drain")
    damage, time = faced.entry_cost
    return deal_damage(add_time(table, time), damage)


def check_sneak(table: Table, action: Sneak) -> IllegalStep | None:
    if refusal := _check_door(table, action.card):
        return refusal
    kind = table.card(action.card).card.kind
    if not any(potion.id == INVISIBILITY and potion.works_in(kind) for potion in table.potion_types):
        return IllegalStep("the party does not know Invisibility", rule="R44")
    return None if table.tokens else IllegalStep("Invisibility needs a token, and none is left", rule="R50")


def sneak(table: AnyTable, action: Sneak) -> AnyTable:
    """Drink Invisibility. Of the heroes whom First Aid would heal, the one with less health left is the drinker."""
    if helped := [seat for seat in table.seats if table.kit(seat).first_aid and table.heroes[seat].damage]:
        table = give_first_aid(table, min(helped, key=table.life), INVISIBLE.tokens)
    table = add_time(table, INVISIBLE.time).but(tokens=table.tokens - INVISIBLE.tokens)
    return _leave_turn_start(table, "loot", Room(action.card))


def check_stay(table: Table, action: Stay) -> IllegalStep | None:
    return None if table.door_count else IllegalStep("with no doors left, the party must descend", rule="R130")


def stay(table: AnyTable, action: Stay) -> AnyTable:
    return table.but(stage="begin")


def check_descend(table: Table, action: Descend) -> IllegalStep | None:
    if table.deck:
        return IllegalStep(f"the stairs lie under {table.deck} more cards", rule="R129")
    if table.stage == "turn" and table.door_count and not table.just_uncovered:
        return IllegalStep("the party stayed for this turn, and may descend at its end", rule="R129")
    return None


def descend(table: AnyTable, action: Descend) -> AnyTable:
    """Shuffle the discards and doors into a new deck (R131), and start the next floor or the boss fight (R98)."""
    for seat in table.seats:
        kit = table.kit(seat)
        healing = sum(ability.heal_on_descent for ability in (kit.side.knack, *kit.talents) if ability)
        table = remove_damage(table, seat, healing)
    deck = len(table.discards) + table.unseen_discards + table.door_count
    table = table.but(deck=deck, discards=(), unseen_discards=0, doors=(), closed=0, unnamed_doors=0)
    table = table.but(stairs=0, just_uncovered=False)
    if table.floor < len(table.dungeon_card.floors):
        return begin_floor(table.but(floor=table.floor + 1))
    return begin_boss(table)


def begin_boss(table: AnyTable, damage: int = 0) -> AnyTable:
    """Start a round against a boss that has taken `damage`. Stored dice go back to the supply (R104)."""
    for seat in table.seats:
        table = table.with_hero(seat, stored=())
    return table.but(stage="prepare", room=Room(), boss_damage=damage)
