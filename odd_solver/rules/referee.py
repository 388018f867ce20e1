"""Plays steps on a position, and refuses those that break a rule."""

from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import islice
from typing import assert_never

from msgspec import structs

from odd_solver.rules.box_names import name_boxes
from odd_solver.rules.dice import Dice, Die, die, in_order, spell_out
from odd_solver.rules.effects import Gain, Pick
from odd_solver.rules.position import Position
from odd_solver.rules.scene import UsableSkill
from odd_solver.rules.steps import Discard, Place, Rolled, Step, Trade, Use, name_step
from odd_solver.rules.supply import draw_to_roll
from odd_solver.rules.uses import Chooser, PartialUse, apply_effects, list_subsets, pay_for, remove_dice
from odd_solver.tabletop.errors import IllegalStep, OddSolverError
from odd_solver.tabletop.names import escape_controls, normalize_name, quote, suggest_names

_MAX_READINGS = 5000


def play(position: Position, steps: Iterable[Step], field: str = "steps") -> Position:
    """The position after the steps. An illegal one raises `IllegalStep`, naming the `field`, step and rule."""
    for index, step in enumerate(steps):
        try:
            position = play_step(position, step)
        except IllegalStep as error:
            raise locate_error(error, position, step, index, field) from None
    return position


def locate_error(error: IllegalStep, position: Position, step: Step, index: int, field: str) -> OddSolverError:
    """The error of a step, with the step and its place in the list `field` added."""
    words = escape_controls(name_step(step, position.scene))[:120]
    return error.reword(f"step {index + 1} ({words}): {error}", field=field, step=index)


def play_step(position: Position, step: Step) -> Position:
    """The position after one step."""
    if position.rolling and not isinstance(step, Rolled):
        pending = spell_out(map(str, position.rolling))
        raise IllegalStep(f"first say how {pending} landed, in a 'rolled' step", rule="R38")
    match step:
        case Place():
            return _play_placement(position, step)
        case Use():
            return _play_use(position, step)
        case Trade():
            return _play_trade(position, step)
        case Discard():
            return structs.replace(position, pool=_take_from_pool(position.pool, step.give))
        case Rolled():
            return _land_dice(position, step.dice)
        case _:
            assert_never(step)


def _take_from_pool(pool: Dice, dice: Dice) -> Dice:
    try:
        return remove_dice(pool, dice)
    except ValueError:
        missing = spell_out((Counter(dice) - Counter(pool)).elements())
        raise IllegalStep(f"the pool lacks {missing}; it holds {spell_out(pool) or 'no dice'}") from None


def _play_trade(position: Position, step: Trade) -> Position:
    size = position.scene.encounter.traits.trade_size
    if len(step.give) != size:
        raise IllegalStep(f"a trade takes {size} dice here, not {len(step.give)}", rule="R12" if size == 2 else "R70")
    if restricted := [each for each in step.give if each.only]:
        raise IllegalStep(f"{restricted[0]} cannot be traded", rule="R42")
    pool = _take_from_pool(position.pool, step.give)
    made = die("H", min(each.pips for each in step.give))
    if len(step.get) != 1 or step.get[0].held_by(0) != made:
        raise IllegalStep(f"a trade gives one H die showing the lowest value given, here {made}", rule="R12")
    if step.get[0].seat not in {each.seat for each in step.give}:
        raise IllegalStep("the H die goes to a hero who put a die into the trade", rule="R115")
    after = structs.replace(position, pool=in_order(pool + step.get))
    if after.in_supply("H") < 0:
        raise IllegalStep("a trade needs an H die in the supply, and there is none", rule="R13")
    return after


def _play_placement(position: Position, step: Place) -> Position:
    encounter, index = position.scene.encounter, step.box
    if not 0 <= index < len(encounter.boxes):
        raise IllegalStep(f"there is no box {index}; the boxes are numbered 0 to {len(encounter.boxes) - 1}")
    if not step.dice:
        raise IllegalStep("a placement needs a die")
    pool, fed, placed = _take_from_pool(position.pool, step.dice), position.fed, list(position.placed)
    box, on_box = encounter.boxes[index], placed[index]
    for each in step.dice:
        if fault := explain_misfit(position, index, each):
            raise fault
        if box.hits and index not in fed and encounter.needs_first_die(box):
            fed = tuple(sorted((*fed, index)))
        elif on_box and not box.wide:
            raise IllegalStep(f"{_name_box(position, index)} is a single box and already has its die", rule="R14")
        else:
            on_box += (each,)
    if on_box and (blocker := find_open_armor(position, index)) is not None:
        raise IllegalStep(f"armor comes first, and {_name_box(position, blocker)} is open", rule="R18")
    placed[index] = in_order(on_box) if box.wide else on_box
    return structs.replace(position, pool=pool, placed=tuple(placed), fed=fed)


def _name_box(position: Position, index: int) -> str:
    return name_boxes(position.scene.encounter)[index]


def fits_box(position: Position, index: int, candidate: Die) -> bool:
    """Whether a die may go on a box, leaving the order of armor aside."""
    encounter = position.scene.encounter
    box = encounter.boxes[index]
    return encounter.accepts(box, candidate) and (box.wide or candidate.pips >= box.value)


def explain_misfit(position: Position, index: int, candidate: Die) -> IllegalStep | None:
    """The error for a die that cannot go on a box, or None if it can."""
    if fits_box(position, index, candidate):
        return None
    encounter, box = position.scene.encounter, position.boxes[index]
    name = _name_box(position, index)
    if encounter.accepts(box, candidate):
        return IllegalStep(f"{name} needs one die showing {box.value} or more, not {candidate}", rule="R14")
    if candidate.color == "H" and not encounter.takes_heroic(box):
        return IllegalStep(f"H dice may not go on skull boxes such as {name}", rule="R105")
    if candidate.only:
        purpose = "armor boxes" if candidate.only == "armor" else "paying spells"
        return IllegalStep(f"{candidate} is only for {purpose}", rule="R41")
    return IllegalStep(f"{name} takes {box.color} and H dice, not {candidate}", rule="R15" if box.wide else "R14")


def find_open_armor(position: Position, index: int) -> int | None:
    """An open armor box that keeps dice off this box, if there is one (R18)."""
    boxes = position.scene.encounter.boxes
    if not boxes[index].armor:
        for other, box in enumerate(boxes):
            if box.armor and position.shortfall(other):
                return other
    return None


def _land_dice(position: Position, dice: Dice) -> Position:
    if not position.rolling:
        raise IllegalStep("no dice are being rolled")
    pending = sorted(position.rolling)
    landed = sorted(dice, key=lambda each: (each.seat, each.color))
    if [(each.seat, each.color, each.only) for each in landed] != [(seat, color, "") for seat, color, _ in pending]:
        raise IllegalStep(f"the dice rolled are {spell_out(map(str, position.rolling))}, not {spell_out(dice)}")
    drops = [each.drop for each in pending]
    after = structs.replace(position, rolling=(), queued=()).landed(zip(landed, drops, strict=True), opening=False)
    return draw_to_roll(after, position.queued)


def _play_use(position: Position, step: Use) -> Position:
    """The position after a use. The step tells only which dice change, so each way to apply the effects is tried."""
    offer = _find_offer(position, step)
    cost = offer.skill.cost
    if any(each.seat != offer.seat for each in step.pay):
        raise IllegalStep("a skill is paid from its owner's pool alone", rule="R113")
    _take_from_pool(position.pool, step.pay)
    if not cost.met_by(step.pay):
        raise IllegalStep(f"it costs {cost}, and {spell_out(step.pay) or 'nothing'} was paid", rule="R35")
    start = PartialUse(pay_for(position, offer, step.pay))
    pool = in_order(_take_from_pool(start.position.pool + step.get, step.give))
    rolled = step.list_rolled()
    fits: list[Position] = []
    unmarked: list[Position] = []  # These fit if `roll` gives colours alone, without saying whose dice they are.
    for after, give, _ in _list_readings(start, offer, step):
        if after.pool != pool or not _accounts_for_given_dice(offer, step.give, give):
            continue
        if not rolled or rolled == sorted(str(each).upper() for each in after.rolling):
            if not after.rolling and not offer.skill.needs_option:
                return after
            fits.append(after)
        elif rolled == sorted(each.color for each in after.rolling):
            unmarked.append(after)
    fits = fits or unmarked
    if len({structs.replace(each, queued=()) for each in fits}) > 1:
        raise IllegalStep("it can be used in more than one way with these dice; say which, with 'roll' or 'option'")
    if not fits:
        raise _explain_mismatch(start, offer, step)
    return max(fits, key=lambda each: len(each.queued))  # No step shows those, so the player gets the most.


def _accounts_for_given_dice(offer: UsableSkill, named: Dice, taken: Dice) -> bool:
    """Whether each die that a step gives up is one that the effects took, or one that they made and took again."""
    if len(named) <= len(taken):
        return True
    others = Counter(each.held_by(0) for each in (Counter(named) - Counter(taken)).elements())
    for _, variant in offer.variants:
        early = variant[: max((i for i, effect in enumerate(variant) if isinstance(effect, Pick)), default=0)]
        gained = Counter(each for effect in early if isinstance(effect, Gain) for each in effect.gained)
        if others <= gained or any(isinstance(effect, Pick) for effect in early):
            return True
    return False


def _list_readings(start: PartialUse, offer: UsableSkill, step: Use) -> Iterator[PartialUse]:
    """The ways to use a skill that pick only the dice of `step.give` and those that the skill itself has made."""
    for number, variant in offer.variants:
        if step.option in (None, number):
            yield from islice(apply_effects(start, offer.seat, variant, choose_among_given(step.give)), _MAX_READINGS)


def choose_among_given(give: Dice) -> Chooser:
    """The `Chooser` that picks only these dice of the pool, and dice that the skill itself has made."""

    def choose_given(use: PartialUse, effect: Pick, candidates: Dice, last: bool) -> Iterable[Dice]:
        named, fresh = list(give), list(use.get)
        for each in use.give:
            if each in named:
                named.remove(each)
        old, new = [], []
        for each in candidates:
            if each in fresh:
                fresh.remove(each)
                new.append(each)
            elif each in named:
                named.remove(each)
                old.append(each)
        if not last:
            return list_subsets((*old, *new), effect.least, effect.count)
        return (tuple(old) + extra for extra in list_subsets(tuple(new)))

    return choose_given


def _explain_mismatch(start: PartialUse, offer: UsableSkill, step: Use) -> IllegalStep:
    """The error for a use that does not match its skill. It says what the skill would do with those dice."""
    for after, give, get in _list_readings(start, offer, step):
        if give or get or after.rolling or not step.give:
            would = Use.of(offer, 0, (), give, get, after.rolling).describe_dice() or "change no dice"
            return IllegalStep(
                f"that is not what it does; with those dice and this supply (R7) it can {would}", rule="R39"
            )
    return IllegalStep(f"its effect cannot be applied to {spell_out(step.give) or 'no dice'} like that", rule="R39")


def _find_offer(position: Position, step: Use) -> UsableSkill:
    """The skill, talent or potion that a step uses. If it cannot be used now, the error says why."""
    seat, key, scene = int(step.by == "partner"), normalize_name(step.name), position.scene
    if seat >= scene.seats:
        raise IllegalStep("there is no partner")
    for offer in scene.offers:
        if offer.seat == seat and normalize_name(offer.skill.name) == key:
            if offer.key in position.used:
                raise IllegalStep("it works once in an encounter, and is used", rule="R46" if offer.potion else "R34")
            if offer.potion and position.tokens <= 0:
                raise IllegalStep("a potion needs a token, and none is left", rule="R44")
            return offer
    held = (*scene.skills[seat], *scene.potions)
    if scene.guard and normalize_name(scene.guard.name) == key:
        raise IllegalStep("it needs no step: it is taken whenever it helps")
    if scene.talents and any(normalize_name(each.name) == key and not each.effects for each in scene.talents[seat]):
        raise IllegalStep("it needs no step: this talent works by itself")
    for skill in held:
        if normalize_name(skill.name) == key:
            if not skill.works_in(scene.encounter.kind):
                raise IllegalStep(f"it does not work in a {scene.encounter.kind} encounter", rule="R30")
            raise IllegalStep("it plays no part here" + ("" if scene.chance else ", with 'chance' off"))
    suggestions = suggest_names(step.name, [skill.id for skill in held])
    raise IllegalStep(f"the {step.by} has no skill or potion {quote(step.name)}", suggestions=suggestions)
