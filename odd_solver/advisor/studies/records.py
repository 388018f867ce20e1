"""One game of a study: playing it, and the record of how it went."""

from collections.abc import Sequence
from itertools import islice
from typing import Literal, NamedTuple

from odd_solver.game import State, phases
from odd_solver.game.actions import Action, Assign, Keep, Loot
from odd_solver.game.display.wording import format_item
from odd_solver.game.table import Table
from odd_solver.tabletop.decoding import Value
from odd_solver.tabletop.game import Policy
from odd_solver.tabletop.match import steps

MAX_ACTIONS = 20_000
"""A game is cut off here. It takes a policy that stalls, or a boss that neither hurts nor can be hurt."""

Cause = Literal["combat", "peril", "boss", "feat", "stairs"]


class GameRecord(Value, frozen=True, omit_defaults=False):
    """How one game went. The fields from `cause` on are None in a run on a checkpoint of version 0.1.0.

    Attributes:
        seed: The game's own seed. `odd_solver.tabletop.match.steps(start, [policy], seed)` plays it again.
        ending: `won`, lost on `floor 1`, `floor 2` or `floor 3`, lost to the `boss`, or `cut off`.
        level: The party's level at the end.
        cause: What dealt the fatal damage: a `combat`, a `peril`, the `boss`, a hero's `feat` or the `stairs`.
            It is None unless the game was lost.
        killed_by: The name of that card, boss or feat, or `Stairs`.
        items: The items taken as loot, in order, such as `+1 magic`. Those that were replaced later are among them.
        skills: The names of the skills taken, in order.
        potions: The names of the potion types taken, in order.
        xp: The XP of the cards that were taken as XP.
    """

    seed: int
    ending: str
    level: int
    cause: Cause | None = None
    killed_by: str | None = None
    items: tuple[str, ...] | None = None
    skills: tuple[str, ...] | None = None
    potions: tuple[str, ...] | None = None
    xp: int | None = None

    @property
    def won(self) -> bool:
        """Whether the party beat the boss."""
        return self.ending == "won"


class _Transition(NamedTuple):
    before: State
    action: Action
    after: State


def play_game(start: State, policy: Policy[State, Action], seed: int) -> GameRecord:
    """Play a game to its end, and record it."""
    history, state = [], start
    for action, after in islice(steps(start, [policy], seed), MAX_ACTIONS):
        history.append(_Transition(state, action, after))
        state = after
    place = "boss" if state.at_boss else f"floor {state.floor}"
    cause, killer = _find_killer(history) if state.stage == "lost" else (None, None)
    loot = [(each.kind, old.card(old.here.card or "")) for old, each, _ in history if isinstance(each, Loot)]
    return GameRecord(
        seed,
        {"won": "won", "lost": place}.get(state.stage, "cut off"),
        state.level,
        cause,
        killer,
        items=tuple(format_item(card.item) for kind, card in loot if kind == "item"),
        skills=tuple(card.skill.name for kind, card in loot if kind == "skill" and card.skill),
        potions=tuple(card.potion.name for kind, card in loot if kind == "potion" and card.potion),
        xp=sum(card.card.xp for kind, card in loot if kind == "xp"),
    )


def _find_killer(history: Sequence[_Transition]) -> tuple[Cause, str]:
    """The kind and the name of what dealt the last damage of a lost game."""
    for before, action, after in reversed(history):
        applied = phases.apply_action(before, action)
        if applied.stage == "keep":
            # Where a feat's dice leave no choice, the game keeps them and deals their penalty in the same step.
            before, action = applied, phases.list_choices(applied, "keep")[0]
            applied = phases.apply_action(before, action)
        # All other damage that follows an action without a further step comes from time on the stairs.
        if _count_damage(after) > _count_damage(applied):
            return "stairs", "Stairs"
        if isinstance(action, Assign):
            continue
        if isinstance(action, Keep) and (feat := before.kit(before.here.feats[-1]).side.feat):
            return "feat", feat.name
        if before.at_boss:
            return "boss", before.boss.name
        card = before.card(before.here.card or applied.here.card or "").card
        return "peril" if card.options else "combat", card.name
    # The damage was waiting to be assigned when the game began, and only the stairs can deal any so early.
    return "stairs", "Stairs"


def _count_damage(table: Table) -> int:
    """The damage of the whole party, with the points that are still to be assigned."""
    return table.blows + sum(member.damage for member in table.heroes)
