"""Plays steps on a position, and refuses those that break a rule."""

from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import islice

from msgspec import structs

from odd_solver.rules.dice import Dice, Die, die, in_order, spell_out
from odd_solver.rules.effects import Gain, Pick
from odd_solver.rules.position import Position
from odd_solver.rules.scene import UsableSkill
from odd_solver.rules.steps import Discard, Place, Rolled, Step, Trade, Use
from odd_solver.rules.supply import draw_to_roll
from odd_solver.rules.uses import PartialUse, apply_effects, list_subsets, pay_for, remove_dice
from odd_solver.tabletop.errors import IllegalStep
from odd_solver.tabletop.names import escape_controls, normalize_name, quote, suggest_names

_MAX_READINGS = 5000


def play(position: Position, steps: Iterable[Step]) -> Position:
    """The position after the steps. An illegal one raises `IllegalStep`, naming the step and the rule."""
    for number, step in enumerate(steps, 1):
        try:
            position = play_step(position, step)
        except IllegalStep as error:
            raise IllegalStep(f"step {number} ({escape_controls(str(step))[:120]}): {error}") from None
    return position


def play_step(position: Position, step: Step) -> Position:
    """The position after one step."""
    if isinstance(step, Rolled):
        return _rolled(position, step.dice)
    if position.rolling:
        raise IllegalStep(f"first say how {spell_out(map(str, position.rolling))} landed, in a 'rolled' step (R38)")
    if isinstance(step, Place):
        return _place(position, step)
    if isinstance(step, Trade):
        return _trade(position, step)
    if isinstance(step, Discard):
        return structs.replace(position, pool=_less(position.pool, step.give))
    return _use(position, step)


def _less(pool: Dice, dice: Dice) -> Dice:
    try:
        return remove_dice(pool, dice)
    except ValueError:
        missing = spell_out((Counter(dice) - Counter(pool)).elements())
        raise IllegalStep(f"the pool lacks {missing}; it holds {spell_out(pool) or 'no dice'}") from None


def _trade(position: Position, step: Trade) -> Position:
    size = position.scene.encounter.traits.trade_size
    if len(step.give) != size:
        raise IllegalStep(f"a trade takes {size} dice here, not {len(step.give)} ({'R12' if size == 2 else 'R70'})")
    if restricted := [each for each in step.give if each.only]:
        raise IllegalStep(f"{restricted[0]} cannot be traded (R42)")
    pool = _less(position.pool, step.give)
    made = die("H", min(each.pips for each in step.give))
    if len(step.get) != 1 or step.get[0].held_by(0) != made:
        raise IllegalStep(f"a trade gives one H die showing the lowest value given, here {made} (R12)")
    if step.get[0].seat not in {each.seat for each in step.give}:
        raise IllegalStep("the H die goes to a hero who put a die into the trade (R115)")
    after = structs.replace(position, pool=in_order(pool + step.get))
    if after.in_supply("H") < 0:
        raise IllegalStep("a trade needs an H die in the supply, and there is none (R13)")
    return after


def _place(position: Position, step: Place) -> Position:
    if not 0 <= step.box < len(position.boxes):
        raise IllegalStep(f"there is no box {step.box}; the boxes are numbered 0 to {len(position.boxes) - 1}")
    if not step.dice:
        raise IllegalStep("a placement needs a die")
    pool, fed, on_box = _less(position.pool, step.dice), position.fed, position.placed[step.box]
    box = position.boxes[step.box]
    for each in step.dice:
        if fault := explain_misfit(position, step.box, each):
            raise IllegalStep(fault)
        if step.box not in fed and position.scene.encounter.needs_first_die(box):
            fed = tuple(sorted((*fed, step.box)))
        elif on_box and not box.wide:
            raise IllegalStep(f"box {step.box} ({box.label}) is a single box and already has its die (R14)")
        else:
            on_box += (each,)
    if on_box and (blocker := find_open_armor(position, step.box)) is not None:
        raise IllegalStep(f"armor comes first, and box {blocker} ({position.boxes[blocker].label}) is open (R18)")
    placed = (*position.placed[: step.box], in_order(on_box), *position.placed[step.box + 1 :])
    return structs.replace(position, pool=pool, placed=placed, fed=fed)


def explain_misfit(position: Position, index: int, candidate: Die) -> str | None:
    """Why a die cannot go on a box, or None if it can."""
    encounter, box = position.scene.encounter, position.boxes[index]
    if encounter.accepts(box, candidate):
        if box.wide or candidate.pips >= box.value:
            return None
        return f"box {index} ({box.label}) needs one die showing {box.value} or more, not {candidate} (R14)"
    if candidate.color == "H" and not encounter.takes_heroic(box):
        return f"H dice may not go on skull boxes such as box {index} (R105)"
    if candidate.only:
        return f"{candidate} is only for {'armor boxes' if candidate.only == 'armor' else 'paying spells'} (R41)"
    return f"box {index} ({box.label}) takes {box.color} and H dice, not {candidate} ({'R15' if box.wide else 'R14'})"


def find_open_armor(position: Position, index: int) -> int | None:
    """An open armor box that keeps dice off this box, if there is one (R18)."""
    if not position.boxes[index].armor:
        for other, box in enumerate(position.boxes):
            if box.armor and position.shortfall(other):
                return other
    return None


def _rolled(position: Position, dice: Dice) -> Position:
    if not position.rolling:
        raise IllegalStep("no dice are being rolled")
    throws = sorted(position.rolling)
    landed = sorted(dice, key=lambda each: (each.seat, each.color))
    if [(each.seat, each.color, each.only) for each in landed] != [(seat, color, "") for seat, color, _ in throws]:
        raise IllegalStep(f"the dice rolled are {spell_out(map(str, position.rolling))}, not {spell_out(dice)}")
    drops = [throw.drop for throw in throws]
    after = structs.replace(position, rolling=(), queued=()).landed(zip(landed, drops, strict=True), opening=False)
    return draw_to_roll(after, position.queued)


def _use(position: Position, step: Use) -> Position:
    offer = _offer(position, step)
    cost = offer.skill.cost
    if any(each.seat != offer.seat for each in step.pay):
        raise IllegalStep("a skill is paid from its owner's pool alone (R113)")
    _less(position.pool, step.pay)
    if not cost.met_by(step.pay):
        raise IllegalStep(f"it costs {cost}, and {spell_out(step.pay) or 'nothing'} was paid (R35)")
    start = PartialUse(pay_for(position, offer, step.pay))
    pool = in_order(_less(start.position.pool + step.get, step.give))
    rolled = sorted(step.roll.upper().replace(",", " ").split())
    fits: list[Position] = []
    unmarked: list[Position] = []  # These fit if `roll` gives colours alone, without saying whose dice they are.
    for after, give, _ in _readings(start, offer, step):
        if after.pool != pool or not _takes_all(offer, step.give, give):
            continue
        if not rolled or rolled == sorted(str(throw).upper() for throw in after.rolling):
            if not after.rolling and not offer.skill.needs_option:
                return after
            fits.append(after)
        elif rolled == sorted(throw.color for throw in after.rolling):
            unmarked.append(after)
    fits = fits or unmarked
    if len(set(fits)) > 1:
        raise IllegalStep("it can be used in more than one way with these dice; say which, with 'roll' or 'option'")
    if not fits:
        raise IllegalStep(_mismatch(start, offer, step))
    return fits[0]


def _takes_all(offer: UsableSkill, named: Dice, taken: Dice) -> bool:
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


def _readings(start: PartialUse, offer: UsableSkill, step: Use) -> Iterator[PartialUse]:
    """The ways to use the offer that touch no old die but those of `step.give`."""

    def stated(use: PartialUse, effect: Pick, candidates: Dice, last: bool) -> Iterable[Dice]:
        named, fresh = list(step.give), list(use.get)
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

    for number, variant in offer.variants:
        if step.option in (None, number):
            yield from islice(apply_effects(start, offer.seat, variant, stated), _MAX_READINGS)


def _mismatch(start: PartialUse, offer: UsableSkill, step: Use) -> str:
    """Why a use was refused, with what those dice would give."""
    for after, give, get in _readings(start, offer, step):
        if give or get or after.rolling or not step.give:
            would = str(Use.of(offer, 0, (), give, get, after.rolling)).partition(": ")[2] or "change no dice"
            return (
                f"that is not what it does; with those dice and this supply it can {escape_controls(would)} (R7, R39)"
            )
    return f"its effect cannot be applied to {spell_out(step.give) or 'no dice'} like that (R39)"


def _offer(position: Position, step: Use) -> UsableSkill:
    seat, key, scene = int(step.by == "partner"), normalize_name(step.name), position.scene
    if seat >= scene.seats:
        raise IllegalStep("there is no partner")
    for offer in scene.offers:
        if offer.seat == seat and normalize_name(offer.skill.name) == key:
            if offer.key in position.used:
                raise IllegalStep(f"it works once in an encounter, and is used ({'R46' if offer.potion else 'R34'})")
            if offer.potion and position.tokens <= 0:
                raise IllegalStep("a potion needs a token, and none is left (R44)")
            return offer
    held = (*scene.skills[seat], *scene.potions)
    if scene.guard and normalize_name(scene.guard.name) == key:
        raise IllegalStep("it needs no step: it is taken whenever it helps")
    for skill in held:
        if normalize_name(skill.name) == key:
            if not skill.works_in(scene.encounter.kind):
                raise IllegalStep(f"it does not work in a {scene.encounter.kind} encounter (R30)")
            raise IllegalStep("it plays no part here" + ("" if scene.chance else ", with 'chance' off"))
    hint = suggest_names(step.name, [skill.id for skill in held])
    raise IllegalStep(f"the {step.by} has no skill or potion {quote(step.name)}{hint}")
