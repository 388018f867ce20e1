"""The player's choices, each with short words for a button."""

from collections import Counter
from collections.abc import Iterable

from odd_solver.game import State, encounter
from odd_solver.game import actions as do
from odd_solver.game.actions import Action
from odd_solver.game.display.wording import format_item
from odd_solver.game.table import Room
from odd_solver.rules.box_names import describe_need
from odd_solver.rules.cards import DeckCard
from odd_solver.rules.dice import spell_out
from odd_solver.rules.display.wording import describe_damage_and_time
from odd_solver.rules.potions import INVISIBLE
from odd_solver.service.page.walk import Fork, Pause
from odd_solver.tabletop.display.text import format_count, join_words
from odd_solver.tabletop.operation import Reply


class PageChoice(Reply, frozen=True):
    """An action, with the draft's `actions` once it is chosen. `label` and `detail` are short, and `text` is a line."""

    action: Action
    actions: tuple[Action, ...]
    label: str
    detail: str
    text: str


class PageFork(Reply, frozen=True):
    """A choice on the way to the roll, and the place of the one that is `taken` so far."""

    title: str
    choices: list[PageChoice]
    taken: int | None


def list_choices(state: State, actions: Iterable[Action], before: Iterable[Action]) -> list[PageChoice]:
    """The choices for these actions. Of those that come to the same, only the first is listed."""
    by_text: dict[str, PageChoice] = {}
    for action in actions:
        label, detail = _name_action(state, action)
        text = _describe_action(state, action)
        by_text.setdefault(state.describe(action), PageChoice(action, (*before, action), label, detail, text))
    return list(by_text.values())


def describe_fork(fork: Fork, pause: Pause) -> PageFork:
    """A fork, with its choices for the draft that goes on from `pause`."""
    state = fork.state
    choices = list_choices(state, fork.options, fork.before[pause.taken :])
    feats = dict.fromkeys(state.kit(each.seat).side.feat for each in fork.options if isinstance(each, do.Feat))
    titles = {"drain": "Give up an item", "keep": "Keep", "assign": "Who takes 1 damage?"}
    titles["prepare"] = join_words([feat.name for feat in feats if feat], "or") or "Bonus dice"
    taken = next((place for place, each in enumerate(choices) if each.action == fork.taken), None)
    return PageFork(titles.get(state.phase, "Way in"), choices, taken)


def list_loot_names(copy: DeckCard) -> list[str]:
    """What tells one copy of a card from the other: its item, and its skill or potion."""
    names = [format_item(copy.item)] if any(copy.item.dice) or copy.item.health else []
    return names + ([copy.skill.name] if copy.skill else [f"{copy.potion.name} potion"] if copy.potion else [])


def _describe_action(state: State, action: Action) -> str:
    """An action's line. It leaves out the card's boxes and loot, which the screen shows."""
    if not isinstance(action, do.Enter | do.Sneak):
        return state.describe(action)
    card = state.card(action.card).card
    if isinstance(action, do.Sneak):
        return f"Sneak past the {card.name}"
    return f"Fight the {card.name}" if action.option is None else f"{card.name}: {card.options[action.option].name}"


def _name_action(state: State, action: Action) -> tuple[str, str]:
    """The label and the detail of an action's button."""
    whose = state.kit(getattr(action, "seat", 0)).name if len(state.heroes) > 1 else ""
    match action:
        case do.Enter(card, int(option)):
            faced = encounter.build_scene(state.but(room=Room(card, option))).encounter
            time = f", {faced.option_time} time" * bool(faced.option_time)
            return state.card(card).card.options[option].name, describe_need(faced, 0).removeprefix("wide ") + time
        case do.Enter():
            return "Fight", ""
        case do.Sneak():
            return "Sneak past", f"{format_count(INVISIBLE.tokens, 'token')}, {INVISIBLE.time} time"
        case do.Flee(deal):
            return "Flee", "and add a door" * deal
        case do.Feat():
            return _name_feat(state, action, whose)
        case do.Gather(partner_bonus):
            shares = (state.level_card.bonus_dice - partner_bonus, partner_bonus) if whose else ()
            takers = [f"{count} H {state.kit(seat).name}" for seat, count in enumerate(shares) if count]
            return "No feat" if not takers else ", ".join(takers), "bonus, no feat" * bool(takers)
        case do.Keep(dice):
            return spell_out(dice) or "None", ""
        case do.Drain(card):
            return format_item(state.card(card).item), ""
        case do.Assign(seat):
            return whose, f"has {state.life(seat)} health"
        case do.Loot():
            return _name_loot(state, action, whose)
        case do.Heal():
            return "Heal", whose
        case do.Explore() | do.Stay() | do.Descend():
            return type(action).__name__, ""
    return state.describe(action), ""


def _name_feat(state: State, action: do.Feat, whose: str) -> tuple[str, str]:
    feat = state.kit(action.seat).side.feat
    if feat is None or action.gamble is None:
        return " ".join(f"{count} {color}" for color, count in Counter(action.stored).items()), whose
    gamble = feat.gambles[action.gamble]
    risk = describe_damage_and_time(gamble.damage_on_one, gamble.time_on_one)
    parts = [
        whose,
        f"{gamble.time} time" * bool(gamble.time),
        f"keep {gamble.dice - gamble.discard}" * bool(gamble.discard),
    ]
    return f"{gamble.dice} H", ", ".join(filter(None, [*parts, "risky on a 1" * bool(risk)]))


def _name_loot(state: State, action: do.Loot, whose: str) -> tuple[str, str]:
    copy = state.card(state.here.card or "")
    if action.kind == "xp":
        return f"{copy.card.xp} XP", ""
    if action.kind == "potion" and copy.potion:
        return f"{copy.potion.name} potion", "and a token"

    def name(each: DeckCard) -> str:
        return each.skill.name if action.kind == "skill" and each.skill else format_item(each.item)

    old = f"in place of {name(state.card(action.replacing))}" if action.replacing else ""
    return name(copy), ", ".join(filter(None, [whose, old])) or action.kind
