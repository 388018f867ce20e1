"""What is known beside the text: which question is asked, and the fields that the caller gave herself."""

from typing import NamedTuple

from odd_solver.rules.catalog import Catalog


class Context(NamedTuple):
    catalog: Catalog
    accepted: frozenset[str]
    """The fields that the question takes."""
    given: dict[str, str]
    """The ids that the caller gave for `card`, `boss`, `dungeon`, `hero` and `partner`, and any of her other fields."""

    @property
    def is_situation(self) -> bool:
        """Whether the question is about a whole game, as `advise` is."""
        return "level" in self.accepted

    @property
    def takes_hand(self) -> bool:
        """Whether the question is about dice that are still to be rolled, as `odds` is."""
        return "hand" in self.accepted

    @property
    def is_boss_fight(self) -> bool:
        """Whether the question is about a whole boss fight, where `health` is full health and `damage` is taken off."""
        return "damage" in self.accepted

    @property
    def needs_option(self) -> bool:
        """Whether a peril's option must be chosen already. `choices` and `advise` choose one for the player."""
        return not self.is_situation and "held" not in self.accepted and "option" not in self.given
