"""An encounter or a boss round, from the feats to the consequences. `rules.referee` judges the steps with the dice."""

from collections.abc import Iterable
from itertools import chain

from msgspec import structs

from odd_solver.game.actions import Drain, Feat, Gather, Keep, Resolve, Select, Store
from odd_solver.game.damage import give_first_aid, hurt, remove_damage, split_damage
from odd_solver.game.party import add_cards, remove_cards
from odd_solver.game.table import AnyTable, Room, Stage, Table
from odd_solver.game.timekeeping import add_time
from odd_solver.placement.solution import Solution
from odd_solver.rules import feats
from odd_solver.rules.cards import Gamble
from odd_solver.rules.completion import complete_step, complete_steps
from odd_solver.rules.damage import find_fatal_damage
from odd_solver.rules.dice import COLORS, in_order, spell_out
from odd_solver.rules.effects import Roll
from odd_solver.rules.outcome import Outcome, TwoHeroOutcome, list_outcomes
from odd_solver.rules.position import PendingDie, Position, Progress
from odd_solver.rules.referee import play, play_step
from odd_solver.rules.scene import Encounter, Scene, add_talents, build_boss_encounter, build_card_encounter
from odd_solver.rules.steps import Rolled, Step
from odd_solver.rules.supply import draw_dice, draw_hands
from odd_solver.tabletop.errors import IllegalStep
from odd_solver.tabletop.names import quote


def build_encounter(table: Table) -> Encounter:
    """The boxes and rules that the party faces in the room."""
    room = table.here
    if room.card is None:
        return build_boss_encounter(table.boss, table.boss_damage or 0)
    card = table.card(room.card).card
    return build_card_encounter(card, room.option, table.open_door_count, table.dungeon_card, table.floor, table.rules)


def build_scene(table: Table) -> Scene:
    """The encounter and the party that meets it. Of the rest of the table it knows only the damage that is fatal."""
    kits = [table.kit(seat) for seat in table.seats]
    supply = table.dice_totals
    counted = 0
    if stored := [color for member in table.heroes for color in member.stored]:
        supply = tuple([total - stored.count(color) for color, total in zip(COLORS, supply, strict=True)])
        counted = sum(len(table.heroes[seat].stored) for seat in table.seats if _has_skill_counting_stored(table, seat))
    scene = Scene(
        build_encounter(table),
        tuple([kit.skills for kit in kits]),
        table.potion_types[1:],
        table.tokens,
        kits[0].side.guard,
        supply,
        counted,
        find_fatal_damage([kit.stats.health - member.damage for kit, member in zip(kits, table.heroes, strict=True)]),
        rules=table.rules,
    )
    return add_talents(scene, [kit.talents for kit in kits])


def build_position(table: Table) -> Position:
    """The encounter at hand, for the referee."""
    scene, progress = build_scene(table), table.here.progress
    if not progress.placed:
        prevented_time = max(progress.prevented_time, scene.prevented_time)
        progress = structs.replace(progress, placed=((),) * len(scene.encounter.boxes), prevented_time=prevented_time)
    return Position.at(scene, progress)


def build_table_position(table: Table) -> Position:
    """The encounter at hand, for the solver: with each hero's health, and with the deck and the stairs."""
    position = build_position(table)
    scene = structs.replace(
        position.scene,
        life=None,
        health=tuple([max(1, table.life(seat)) for seat in table.seats]),
        max_health=tuple([table.kit(seat).stats.health for seat in table.seats]),
        deck=None if table.at_boss else max(0, table.deck - table.due),
        stairs=table.stairs,
    )
    return structs.replace(position, scene=scene)


def _has_skill_counting_stored(table: Table, seat: int) -> bool:
    """Whether a hero has a skill that depends on her stored dice, as Water Blessing does."""
    effects = (effect for skill in table.kit(seat).skills for effect in chain(*skill.variants))
    return any(isinstance(effect, Roll) and effect.drop_per_stored for effect in effects)


def _is_subset(dice: Iterable[str], held: Iterable[str]) -> bool:
    wanted, there = list(dice), list(held)
    return all(wanted.count(each) <= there.count(each) for each in wanted)


def check_drain(table: Table, action: Drain) -> IllegalStep | None:
    held = any(action.card in member.items for member in table.heroes)
    return None if held else IllegalStep(f"{quote(action.card)} is not an item of the party's", rule="R81")


def drain(table: AnyTable, action: Drain) -> AnyTable:
    for seat, member in enumerate(table.heroes):
        table = table.with_hero(seat, items=remove_cards(member.items, action.card))
    return table.but(stage="prepare", xp=add_cards(table.xp, action.card))


def _draw_feat_dice(table: AnyTable, wanted: Iterable[PendingDie]) -> AnyTable:
    """Take a feat's dice from the supply, as far as it lasts, and wait for them to be rolled."""
    return _start_roll(table, draw_dice(wanted, table.in_supply), "feat")


def _start_roll(table: AnyTable, rolling: tuple[PendingDie, ...], stage: Stage) -> AnyTable:
    """Wait for these dice to be rolled. If there are none, carry on at once."""
    table = table.with_room(progress=structs.replace(table.here.progress, rolling=rolling)).but(stage=stage)
    return table if rolling else land_dice(table, Rolled(()))


def check_feat(table: Table, action: Feat) -> IllegalStep | None:
    feat = table.kit(action.seat).side.feat
    if feat is None or not feats.is_usable(feat, build_encounter(table).kind):
        return IllegalStep("she has no feat that works here", rule="R82")
    if action.seat in table.here.feats:
        return IllegalStep("she has used her feat in this encounter", rule="R82")
    if (action.gamble is None) == (not action.stored):
        return IllegalStep("a feat takes either a 'gamble' or 'stored' dice")
    if action.gamble is not None and action.gamble >= len(feat.gambles):
        return IllegalStep(f"her feat has no gamble {action.gamble}", rule="R85")
    held = table.heroes[action.seat].stored
    if _is_subset(action.stored, held):
        return None
    return IllegalStep(f"her card holds {spell_out(held) or 'no dice'}", rule="R83")


def use_feat(table: AnyTable, action: Feat) -> AnyTable:
    seat = action.seat
    table = table.with_room(feats=(*table.here.feats, seat), gamble=action.gamble)
    if action.gamble is not None:
        return _draw_feat_dice(
            add_time(table, get_gamble(table).time), [PendingDie(seat, "H")] * get_gamble(table).dice
        )
    left = list(table.heroes[seat].stored)
    for color in action.stored:
        left.remove(color)
    return _draw_feat_dice(
        table.with_hero(seat, stored=tuple(left)), [PendingDie(seat, color) for color in action.stored]
    )


def get_gamble(table: Table) -> Gamble:
    """The gamble whose dice are being rolled or chosen among."""
    feat = table.kit(table.here.feats[-1]).side.feat
    assert feat is not None and table.here.gamble is not None
    return feat.gambles[table.here.gamble]


def check_keep(table: Table, action: Keep) -> IllegalStep | None:
    ways = feats.list_keepable(get_gamble(table), table.here.thrown)
    if in_order(action.dice) in ways:
        return None
    return IllegalStep(f"she keeps {' or '.join(map(spell_out, ways))}", rule="R85")


def keep(table: AnyTable, action: Keep) -> AnyTable:
    """Suffer the gamble's penalty, and add the kept dice to the pool as part of the opening roll (R85 to R87)."""
    seat, taken = table.here.feats[-1], get_gamble(table)
    damage, time = feats.compute_penalty(taken, table.here.thrown)
    table = table.with_room(gamble=None, thrown=(), progress=build_position(table).with_roll(action.dice).progress)
    table = add_time(hurt(table, seat, damage), time)
    return _draw_feat_dice(table, [PendingDie(seat, "S")] * feats.count_extra_strength(taken, action.dice))


def check_gather(table: Table, action: Gather) -> IllegalStep | None:
    most = table.level_card.bonus_dice if len(table.heroes) > 1 else 0
    if action.partner_bonus <= most:
        return None
    return IllegalStep(f"a partner can take at most {most} bonus dice here", rule="R115")


def list_hand(table: Table, action: Gather) -> tuple[PendingDie, ...]:
    """The dice that the party picks up: each hero's own, the level's bonus dice and those of talents (R27, R162)."""
    bonus = (table.level_card.bonus_dice - action.partner_bonus, action.partner_bonus)
    from_talents = build_scene(table).talent_dice if any(member.talents for member in table.heroes) else (0, 0)
    hands = [(*table.kit(seat).stats.dice, bonus[seat] + from_talents[seat]) for seat in table.seats]
    return draw_hands(hands, table.in_supply, build_encounter(table).colors)


def gather(table: AnyTable, action: Gather) -> AnyTable:
    return _start_roll(table, list_hand(table, action), "roll")


def land_dice(table: AnyTable, action: Rolled) -> AnyTable:
    """Take in the result of a roll: that of a skill, of a feat, or of the party's hand."""
    if table.stage == "dice":
        return take_step(table, action)
    rolling = table.here.progress.rolling
    if sorted((d.seat, d.color, d.only) for d in action.dice) != sorted((d.seat, d.color, "") for d in rolling):
        raise IllegalStep(f"the dice rolled are {spell_out(map(str, rolling))}, not {spell_out(action.dice) or 'none'}")
    table = table.with_room(progress=structs.replace(table.here.progress, rolling=()))
    if table.here.gamble is not None:
        return table.with_room(thrown=in_order(action.dice)).but(stage="keep")
    landed = build_position(table).with_roll(action.dice).progress
    return table.with_room(progress=landed).but(stage="dice" if table.stage == "roll" else "prepare")


def check_select(table: Table, action: Select) -> IllegalStep | None:
    pool = table.here.progress.pool
    return None if _is_subset(action.dice, pool) else IllegalStep(f"the pool holds only {spell_out(pool) or 'no dice'}")


def select(table: AnyTable, action: Select) -> AnyTable:
    return table.with_room(selected=in_order(action.dice))


def take_step(table: AnyTable, action: Step) -> AnyTable:
    position = build_position(table)
    try:
        after = play_step(position, action)
    except IllegalStep:
        after = play_step(position, complete_step(position, action))
    return table.with_room(progress=after.progress, selected=())


def play_steps(position: Position, steps: tuple[Step, ...]) -> tuple[tuple[Step, ...], Position]:
    """The steps, with what a player left out filled in, and the position that they reach."""
    try:
        return steps, play(position, steps)
    except IllegalStep:
        return complete_steps(position, steps)


def resolving(plan: Solution) -> Resolve:
    """The action that plays a plan of the solver's in the game.

    Args:
        plan: What `solve(state.position)` returned. If it ends with a step that rolls dice, the game then waits for
            the roll, and the position is solved again.
    """
    declines_guard = plan.outcome is not None and plan.outcome != list_outcomes(plan.final)[-1]
    return Resolve(tuple([each for each in plan.steps if not isinstance(each, Rolled)]), not declines_guard)


def resolve(table: AnyTable, action: Resolve) -> AnyTable:
    _, final = play_steps(build_position(table), action.steps)
    table = table.with_room(progress=final.progress, selected=())
    return table if final.rolling else suffer_consequences(table, list_outcomes(final)[-1 if action.guard else 0])


def _count_leftover_slots(table: Table, seat: int) -> int:
    """How many leftover dice a hero's card has room for."""
    storage = table.kit(seat).storage
    return storage.capacity - len(table.heroes[seat].stored) if storage and storage.leftovers else 0


def suffer_consequences(table: AnyTable, outcome: Outcome) -> AnyTable:
    """Suffer an outcome (R51, R56). The dice return to the supply, but for any that a hero may yet store (R5)."""
    room = table.here
    if outcome.tokens:
        by_partner = outcome.partner_tokens if isinstance(outcome, TwoHeroOutcome) else 0
        for seat, potions in zip(table.seats, (outcome.tokens - by_partner, by_partner), strict=False):
            table = give_first_aid(table, seat, potions)
    if room.card is None:
        table = table.but(stage="strike", room=Room(hits=outcome.hits))
    else:
        left = tuple([each for each in room.progress.pool if _count_leftover_slots(table, each.seat)])
        table = table.but(stage="store", room=Room(room.card, room.option, progress=Progress(left)))
        if not outcome.loot:
            table = table.but(room=Room(progress=Progress(left)), doors=remove_cards(table.doors, room.card))
            table = table.but(discards=add_cards(table.discards, room.card))
    return add_time(split_damage(table.but(tokens=table.tokens - outcome.tokens), outcome.damage), outcome.time)


def check_store(table: Table, action: Store) -> IllegalStep | None:
    if not _is_subset(action.dice, table.here.progress.pool):
        return IllegalStep(f"the dice left over are {spell_out(table.here.progress.pool)}")
    full = any(
        [each.seat for each in action.dice].count(seat) > _count_leftover_slots(table, seat) for seat in table.seats
    )
    return IllegalStep("her card has no room for so many dice") if full else None


def store(table: AnyTable, action: Store) -> AnyTable:
    for each in in_order(action.dice):
        table = table.with_hero(each.seat, stored=(*table.heroes[each.seat].stored, each.color))
    card = table.here.card
    return table.but(stage="loot", room=Room(card)) if card else table.but(stage="end", room=None)


def strike_boss(table: AnyTable) -> AnyTable:
    """Deal the boss the hits of a round that the party has survived (R101). Grit heals if the fight goes on."""
    damage = (table.boss_damage or 0) + table.here.hits
    if damage >= table.boss.health:
        return table.but(stage="won", room=None, boss_damage=damage)
    for seat in table.seats:
        table = remove_damage(table, seat, sum(talent.heal_after_round for talent in table.kit(seat).talents))
    return table.but(stage="prepare", room=Room(), boss_damage=damage)
