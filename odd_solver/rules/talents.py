"""The talents that a hero earns on her campaign sheet (R159 to R164)."""

from functools import lru_cache
from typing import Annotated

from msgspec import Meta, structs

from odd_solver.rules.boxes import Name
from odd_solver.rules.effects import MAX_EFFECTS, Effect, EncounterKind, Named, OneOf, Skill
from odd_solver.tabletop.names import slugify

BASIC_GROUP = "basic"
"""The group whose talents apply in every game (R148)."""

Spaces = Annotated[int, Meta(ge=0, le=100)]
Bonus = Annotated[int, Meta(ge=0, le=10)]


class TalentSkill(Skill, frozen=True):
    """What a talent does to dice. It is used as a free skill is, but Fade need not charge for it (R160, R161)."""


class Talent(Named, frozen=True, cache_hash=True):
    """A talent. `spaces` counts its spaces for marks from any dungeon, from difficulty 2 or 3, and from difficulty 3.

    Only `effects`, `heroic_dice` and `save_time` depend on `where`.
    """

    group: Name
    spaces: tuple[Spaces, Spaces, Spaces]

    # In an encounter
    where: Annotated[tuple[EncounterKind, ...], Meta(max_length=3)] = ("combat",)
    effects: Annotated[tuple[Effect | OneOf, ...], Meta(max_length=MAX_EFFECTS)] = ()
    heroic_dice: Bonus = 0
    save_time: Bonus = 0

    # At all times
    health: Bonus = 0
    heal_on_potion: Bonus = 0
    slots: Bonus = 0

    # Between encounters
    tokens: Bonus = 0
    basic_skills: Bonus = 0
    heal_on_descent: Bonus = 0
    heal_after_round: Bonus = 0

    def __post_init__(self) -> None:
        super().__post_init__()
        if not slugify(self.group):
            raise ValueError("a group's name needs a letter or a digit")
        if not any(self.spaces):
            raise ValueError("a talent needs at least one space")
        structs.force_setattr(self, "group", slugify(self.group))
        TalentSkill(self.name, self.effects)  # This checks the effects as those of any skill.

    @property
    def skill(self) -> TalentSkill:
        """Its `effects` and `where` as a skill."""
        return _make_skill(self)


@lru_cache(maxsize=256)
def _make_skill(talent: Talent) -> TalentSkill:
    return TalentSkill(talent.name, talent.effects, where=talent.where)
