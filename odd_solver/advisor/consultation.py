"""One question to the advisor: from a player's description of her table to ranked advice."""

from collections.abc import Iterable, Mapping
from typing import Any, TypedDict, Unpack

from msgspec import structs

from odd_solver.advisor import advice
from odd_solver.advisor.caveats import list_caveats
from odd_solver.advisor.evaluator import can_wait
from odd_solver.game import State
from odd_solver.game.actions import Action, Enter, Resolve
from odd_solver.game.encounter import build_position
from odd_solver.game.loot import is_pointless_swap
from odd_solver.game.situation import Situation, SituationFields, build_situation
from odd_solver.rules.completion import complete_steps
from odd_solver.rules.display.wording import describe_step
from odd_solver.rules.outcome import list_outcomes
from odd_solver.rules.referee import play
from odd_solver.rules.steps import Step
from odd_solver.rules.words.requests import expand_text
from odd_solver.tabletop.decoding import Value, convert
from odd_solver.tabletop.display.text import format_percent
from odd_solver.tabletop.errors import BadRequest
from odd_solver.tabletop.limits import Stop

Steps = Iterable[Step | Mapping[str, Any]]


class SearchOptions(TypedDict, total=False):
    """The keyword arguments of `odd_solver.advisor.advise` that limit its work."""

    samples: int
    nodes: int
    time_limit: float | None
    stop: Stop | None
    rollouts: int


class Question(Situation, frozen=True, kw_only=True):
    """A situation, of which `text` may state any part in words."""

    text: str | None = None


class Recommendation(Value, frozen=True, omit_defaults=False):
    """One action that the advisor has weighed.

    Attributes:
        action: The action, which `State.apply` plays. With the dice rolled, it is a `Resolve` with the steps to take.
        text: What the action does, in one line.
        value: The estimated chance of winning the game after it, from 0 to 1.
        reason: What it brings, and all that it costs.
        words: For a plan, a sentence for each thing to do, in order. For any other action it is empty.
    """

    action: Action
    text: str
    value: float
    reason: str
    words: list[str]


class Consultation(Value, frozen=True, omit_defaults=False):
    """The advisor's answer to a question. Printing it shows the advice as the command line does.

    Attributes:
        advice: The best actions first.
        assumed: A sentence for each thing that matters and had to be filled in, or that the estimates only roughly
            allow for.
        state: The game state that the advice is for.
        read: The fields that the question's text stated, or None if it had no text.
    """

    advice: list[Recommendation]
    assumed: list[str]
    state: State
    read: dict[str, Any] | None = None

    def __repr__(self) -> str:
        return f"<Consultation {self.advice[0].text!r}, value={self.advice[0].value:.3f}>"

    def __str__(self) -> str:
        from odd_solver.advisor.display import format_consultation

        return format_consultation(self)


class _Arguments(SituationFields, SearchOptions, total=False):
    """Every other keyword argument of `advise`."""


def advise(
    text: str | State | None = None, *, top: int = 3, played: Steps = (), **arguments: Unpack[_Arguments]
) -> Consultation:
    """Say what to do at any point of a game, from a description of the table in words or in fields.

    >>> answer = advise("mage, dragon's cave, 2 health, no tokens, 3 closed doors, ogre")
    >>> answer.advice[0].text
    'Flee'

    Only the hero and the dungeon are required. The answer lists what else it assumed.

    Args:
        text: The situation in words, or a game's `State`.
        top: The most actions to return, up to 50.
        played: The steps taken since the `roll`, such as a skill and how its dice landed, as in `solve`.
        **arguments: The fields of the situation, such as `hero`, `dungeon`, `health`, `card` and `roll`, which the
            guide to the whole game lists. Also `samples`, `nodes`, `time_limit`, `stop` and `rollouts`, as in
            `odd_solver.advisor.advise`.
    """
    fields: dict[str, Any] = dict(arguments)
    options: Any = {name: fields.pop(name) for name in arguments if name in SearchOptions.__optional_keys__}
    if not isinstance(text, State):
        reading = expand_text(fields | {"text": text}, Question)
        return structs.replace(consult(convert(reading.fields, Question), top, played, **options), read=reading.read)
    if fields:
        raise BadRequest("a state describes the whole table, so no field can go with it", field=next(iter(fields)))
    state = _play_steps(text, played)
    return Consultation(recommend(state, top, **options), list_caveats(state), state)


def consult(situation: Situation, top: int = 3, played: Steps = (), **options: Unpack[SearchOptions]) -> Consultation:
    """The advice for a situation whose text, if it had any, is already read.

    Choices that are pointless, or that read the same as another, are left out. So is the other option of a peril,
    if the situation names one.
    """
    state, assumed = build_situation(situation)
    state = _play_steps(state, played)
    if max(state.level, state.floor) > 1 and not any(hero.items or hero.skills for hero in state.heroes):
        assumed.append("A party this far on usually has items and skills. If yours does, the advice may differ a lot.")
    assumed += list_caveats(state)
    advice.check_count("top", top, advice.MAX_TOP)
    # One more is asked for, since a peril's other option may be dropped below.
    count = top if state.phase == "dice" else min(top + 1, advice.MAX_TOP)
    ranked = recommend(state, count, _list_distinct_actions(state), **options)

    option = state.catalog.find_card(situation.card, situation.option)[1] if situation.card else None
    if option is not None and state.phase == "opened":
        entries = [each for each in ranked if isinstance(each.action, Enter)]
        ranked = [each for each in ranked if each.action != Enter(state.doors[-1], 1 - option)]
        if entries and entries[0] not in ranked:
            name, chance = state.card(state.doors[-1]).card.options[1 - option].name, format_percent(entries[0].value)
            assumed.append(f"The option is already chosen. If it is not, {name} is better, with {chance} to win.")
    return Consultation(ranked[:top], assumed, state)


def recommend(
    state: State, top: int, actions: list[Action] | None = None, **options: Unpack[SearchOptions]
) -> list[Recommendation]:
    """The best of these actions, or of all that are legal, each with its words."""
    return [
        Recommendation(
            each.action, state.describe(each.action), each.value, each.reason, _spell_out(state, each.action)
        )
        for each in advice.advise_among(state, actions, top, **options)
    ]


def _list_distinct_actions(state: State) -> list[Action] | None:
    """The actions that are worth showing to a player, or None if the dice are rolled and plans take their place."""
    if state.phase == "dice":
        return None
    by_text: dict[str, Action] = {}
    for action in state.legal_actions():
        if not _is_pointless(state, action):
            by_text.setdefault(state.describe(action), action)
    return list(by_text.values())


def _is_pointless(state: State, action: Action) -> bool:
    """Whether this is a Healing that can wait, or a swap of items that gains nothing."""
    return is_pointless_swap(state, action) or can_wait(state, action)


def _play_steps(state: State, played: Steps) -> State:
    if not played:
        return state
    if state.phase != "dice":
        raise BadRequest("steps can only follow a 'roll'", field="played")
    steps, final = complete_steps(build_position(state), played, "played")
    if final.rolling:
        raise BadRequest("the last step rolls dice, so add how they landed", field="played", step=len(steps) - 1)
    for step in steps:
        state = state.apply(step)
    return state


def _spell_out(state: State, action: Action) -> list[str]:
    """A sentence for each step of a plan, and one for the hero's guard if she can take it."""
    if not isinstance(action, Resolve):
        return []
    final = play(build_position(state), action.steps)
    words = [describe_step(step, final.scene) for step in action.steps]
    if final.scene.guard and not final.rolling and len(list_outcomes(final)) > 1:
        words.append(f"{'Take' if action.guard else 'Do not take'} {final.scene.guard.name}")
    return words
