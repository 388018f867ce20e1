"""Checks that a state which came from outside, as JSON or from `new_game`, is one that the game can go on from."""

from collections import Counter
from collections.abc import Iterator
from typing import Any

from msgspec import structs

from odd_solver.game import encounter, loot, phases
from odd_solver.game.actions import Select
from odd_solver.game.damage import MAX_TOKENS, list_dying
from odd_solver.game.party import MAX_CARDS
from odd_solver.game.table import TIERS, Room, Stage, Table
from odd_solver.rules.boxes import MAX_BOXES
from odd_solver.rules.dice import COLORS, in_order
from odd_solver.rules.position import Position, Progress
from odd_solver.rules.referee import explain_misfit, find_open_armor
from odd_solver.rules.talents import BASIC_GROUP
from odd_solver.tabletop.display.text import join_words
from odd_solver.tabletop.errors import BadRequest, Impossible, TooLarge
from odd_solver.tabletop.index import Index
from odd_solver.tabletop.names import quote

IN_ENCOUNTER: tuple[Stage, ...] = ("drain", "prepare", "feat", "keep", "roll", "dice")

_AT_BOSS: tuple[Stage, ...] = ("prepare", "roll", "dice", "strike", "won", "lost")
_ENTERED = ("card", "option", "feats", "progress")
# The fields of the room that each stage may use. The other stages have no room.
_ROOM_FIELDS: dict[Stage, tuple[str, ...]] = {
    "opened": ("card",),
    "drain": ("card", "option"),
    "prepare": _ENTERED,
    "feat": (*_ENTERED, "gamble"),
    "keep": (*_ENTERED, "gamble", "thrown"),
    "roll": _ENTERED,
    "dice": (*_ENTERED, "selected"),
    "store": ("card", "option", "progress"),
    "strike": ("hits",),
    "loot": ("card",),
}


def validate(table: Table) -> None:
    """Raise an error for the first fault. Each check may rely on those before it."""
    check_names(table)
    for check in (
        _find_card_faults,
        _find_talent_faults,
        _find_party_faults,
        _find_stage_faults,
        _find_room_faults,
        _find_dice_faults,
    ):
        if fault := next(check(table), None):
            raise fault
    if phases.settle(table) != table:
        raise Impossible(
            f"nothing is left to decide at '{table.stage}', so the game would have moved on", field="stage"
        )


def check_names(table: Table) -> None:
    """Refuse an unknown hero, dungeon or card, and cards that make no game."""
    cards = table.catalog
    _check_id(cards.dungeons, table.dungeon)
    for member in table.heroes:
        _check_id(cards.heroes, member.hero)
        cards.side(member.hero, len(table.heroes))
    stand_ins = {each.id for each in table.stand_ins}
    for card in (*table.doors, *table.discards, *(card for card in table.won_cards if card not in stand_ins)):
        _check_id(cards.deck, card)
    if table.dungeon_card.boss is None:
        raise BadRequest(f"{quote(table.dungeon)} has no boss, so there is no game to win in it", field="dungeon")
    if len(cards.deck) > MAX_CARDS:
        raise TooLarge(f"a deck of {len(cards.deck):,} is more than the limit of {MAX_CARDS}", field="cards")
    on_floors = sum(max(len(row.combat), len(row.peril)) for row in table.dungeon_card.floors)
    if table.cards and (most := on_floors + max(len(card.boxes) or 1 for card in cards.cards)) > MAX_BOXES:
        raise TooLarge(f"an encounter could have {most} boxes, more than the limit of {MAX_BOXES}", field="cards")


def _check_id(index: Index[Any], name: str) -> None:
    if name not in index.by_id:
        raise BadRequest(f"a state names a {index.kind} by its id: '{index[name].id}', not {quote(name)}")


def _find_card_faults(table: Table) -> Iterator[Impossible]:
    seen, total = table.seen, table.count_cards()
    if len(set(seen)) < len(seen):
        yield Impossible(f"the card {quote(Counter(seen).most_common(1)[0][0])} is in two places")
    if (count := len(seen) + table.deck + table.closed + table.unseen_discards) != total:
        yield Impossible(
            f"the deck, doors, discards and loot hold {count} cards, but the game has {total}", field="deck"
        )
    stand_ins = [each.id for each in table.stand_ins]
    if sorted(stand_ins) != sorted(set(table.won_cards) - table.catalog.deck.by_id.keys()):
        yield Impossible("each needs an id of its own, and must be a card that the party has won", field="stand_ins")
    if table.unnamed_doors > table.closed:
        yield Impossible("they are counted among the 'closed' doors", field="unnamed_doors")
    if table.door_count > table.traits.door_limit:
        yield Impossible(
            f"there are {table.door_count} doors, but the limit is {table.traits.door_limit}",
            field="doors",
            rule="R125",
        )
    if table.deck and (table.stairs or table.stage == "stairs" or (table.just_uncovered and table.due < table.deck)):
        yield Impossible("the stairs do not show while the deck has cards", field="stairs", rule="R128")
    if table.floor > len(table.dungeon_card.floors):
        yield Impossible(f"this dungeon has {len(table.dungeon_card.floors)} floors", field="floor")


def _find_party_faults(table: Table) -> Iterator[Impossible]:
    if len({member.hero for member in table.heroes}) < len(table.heroes):
        yield Impossible("the box has one card of each hero", field="partner.hero")
    if len(set(table.potion_types)) <= len(table.potions):
        yield Impossible("each must be a card that shows a potion type not yet known", field="potions", rule="R45")
    if table.tokens > MAX_TOKENS and table.rules.cap_tokens:
        yield Impossible(f"the party holds at most {MAX_TOKENS}", field="tokens", rule="R48")
    for seat, member in enumerate(table.heroes):
        kit, prefix = table.kit(seat), "partner." * seat
        if min(loot.count_free_slots(table, seat, "item"), loot.count_free_slots(table, seat, "skill")) < 0:
            limits = table.level_card
            yield Impossible(
                f"at level {table.level} a hero holds at most {limits.items} items and {limits.skills} skills",
                field="level",
                rule="R133",
            )
        if len(set(kit.skills)) < len(member.skills) + len(member.basic_skills) + bool(kit.side.skill):
            yield Impossible(
                "each must be a card that shows a skill which the hero has not got",
                field=f"{prefix}skills",
                rule="R132",
            )
        if len(member.stored) > (kit.storage.capacity if kit.storage and not table.at_boss else 0):
            yield Impossible(
                f"{quote(member.hero)} cannot hold {len(member.stored)} dice here", field=f"{prefix}stored", rule="R83"
            )
        if kit.storage and not kit.storage.leftovers and set(member.stored) - {"H"}:
            yield Impossible(f"{quote(member.hero)} stores only H dice", field=f"{prefix}stored", rule="R83")


def _find_talent_faults(table: Table) -> Iterator[Impossible]:
    for seat, member in enumerate(table.heroes):
        talents, field = table.kit(seat).talents, f"{'partner.' * seat}talents"
        if len(set(talents)) < len(talents):
            yield Impossible("a talent is listed twice", field=field)
        if len(groups := sorted({talent.group for talent in talents} - {BASIC_GROUP})) > 1:
            mixed = join_words([quote(group) for group in groups])
            cause = f"a hero brings the basic talents and one other group to a game, not {mixed}"
            yield Impossible(cause, field=field, rule="R164")
        are_basic = all(table.catalog.skills[name].basic for name in member.basic_skills)
        if not are_basic or len(member.basic_skills) > sum(talent.basic_skills for talent in talents):
            yield Impossible("they must be basic skills, and no more than her talents give", field="basic_skills")
    if table.campaign and (len(table.campaign.sheets) != len(table.heroes) or table.campaign.tier not in TIERS):
        yield Impossible("it needs a sheet for each hero, and a tier", field="campaign")


def _find_stage_faults(table: Table) -> Iterator[Impossible]:
    stage = table.stage
    if table.boss_damage is None:
        if stage in ("strike", "won"):
            yield Impossible(f"'{stage}' belongs to the boss fight", field="stage")
    elif stage not in _AT_BOSS or table.due or table.door_count or table.floor < len(table.dungeon_card.floors):
        yield Impossible(
            "the boss fight follows the last floor, and has no turns, time or doors", field="boss_damage", rule="R98"
        )
    elif (table.boss_damage >= table.boss.health) != (stage == "won") or table.boss_damage + table.here.hits < 0:
        yield Impossible(
            f"the game is won when the boss's damage reaches its health, {table.boss.health}",
            field="boss_damage",
            rule="R102",
        )
    if stage == "lost" and not list_dying(table):
        yield Impossible("the game is lost only when a hero's damage reaches her health", field="stage", rule="R63")
    if table.blows and len(table.heroes) == 1:
        yield Impossible("a lone hero takes her damage at once", field="blows")
    if (stage == "door" and not table.closed) or (stage == "draw" and table.deck <= table.due):
        yield Impossible(f"there is no card to turn up for '{stage}'", field="stage")
    if stage == "drain" and not any(member.items for member in table.heroes):
        yield Impossible("Drain does nothing if there is no item", field="stage", rule="R80")


def _find_room_faults(table: Table) -> Iterator[Impossible]:
    room, stage, empty = table.here, table.stage, Room()
    if (table.room is None) == (stage in _ROOM_FIELDS):
        yield Impossible(f"the stage '{stage}' has {'a' if table.room is None else 'no'} room", field="room")
    for name in Room.__struct_fields__:
        if name not in _ROOM_FIELDS.get(stage, ()) and getattr(room, name) != getattr(empty, name):
            yield Impossible(f"it has no meaning at the stage '{stage}'", field=f"room.{name}")
    if table.room and (room.card or not (table.at_boss or stage == "store")):
        if room.card not in (table.doors[-1:] if stage == "opened" else table.doors):
            yield Impossible("it must be an open door, and the last of them if just opened", field="room.card")
        options = range(len(table.card(room.card or "").card.options)) or [None]
        if stage in IN_ENCOUNTER and room.option not in options:
            yield Impossible("a peril needs one of its options, and a combat has none", field="room.option", rule="R28")
    elif room.option is not None:
        yield Impossible("it goes with a card", field="room.option")
    if not set(room.feats) <= set(table.seats):
        yield Impossible("there is no partner", field="room.feats")
    if room.gamble is not None or stage == "keep":
        feat = table.kit(room.feats[-1]).side.feat if room.feats else None
        if feat is None or room.gamble not in range(len(feat.gambles)):
            yield Impossible("the last hero in 'feats' has no such gamble", field="room.gamble")
        if len(room.thrown) > encounter.get_gamble(table).dice:
            yield Impossible("the gamble does not roll so many dice", field="room.thrown")


def _find_dice_faults(table: Table) -> Iterator[Impossible]:
    room, stage, progress = table.here, table.stage, table.here.progress
    for color, total in zip(COLORS, table.dice_totals, strict=True):
        if (left := table.in_supply(color)) < 0:
            yield Impossible(
                f"{total - left} {color} dice are in play, but the box has {total}",
                field="room",
                rule="R1",
            )
    held = [*room.thrown, *progress.pool, *(each for dice in progress.placed for each in dice)]
    owners = {each.seat for each in held} | {each.seat for each in progress.rolling + progress.queued}
    if not owners <= set(table.seats):
        yield Impossible("it holds a partner's die, but there is no partner", field="room")
    if progress.pool != in_order(progress.pool) or room.selected != in_order(room.selected):
        yield Impossible("dice are listed by hero, then S, A, M and H, highest first", field="room")
    if fault := encounter.check_select(table, Select(room.selected)):
        yield Impossible(fault, field="room.selected")
    if stage != "dice":
        is_untouched = (
            structs.replace(progress, pool=(), placed=(), rolling=(), spent_time=0, prevented_time=0) == Progress()
        )
        if not is_untouched or any(progress.placed) or bool(progress.rolling) != (stage in ("feat", "roll")):
            yield Impossible(f"it does not fit the stage '{stage}'", field="room.progress")
    if table.tokens_left < 0:
        yield Impossible("more tokens are spent than the party has", field="room.progress")
    if progress.queued and not progress.rolling:
        yield Impossible("dice are queued, but none are rolling", field="room.progress")
    if stage in IN_ENCOUNTER:
        yield from _find_placement_faults(encounter.build_position(table))


def _find_placement_faults(position: Position) -> Iterator[Impossible]:
    boxes, field = position.boxes, "room.progress.placed"
    if len(position.placed) != len(boxes):
        yield Impossible(f"the encounter has {len(boxes)} boxes", field=field)
    two_dice_boxes = {index for index, box in enumerate(boxes) if position.scene.encounter.needs_first_die(box)}
    if not set(position.fed) <= two_dice_boxes:
        yield Impossible(
            "only a skull box that takes two dice can have lost one", field="room.progress.fed", rule="R109"
        )
    for index, dice in enumerate(position.placed):
        for each in dice:
            if fault := explain_misfit(position, index, each):
                yield Impossible(fault, field=field)
        if dice and find_open_armor(position, index) is not None:
            yield Impossible(f"box {index} has dice while an armor box is open", field=field, rule="R18")
        if (len(dice) > 1 and not boxes[index].wide) or (dice and index in two_dice_boxes - set(position.fed)):
            yield Impossible(f"box {index} cannot hold those dice", field=field, rule="R14")
