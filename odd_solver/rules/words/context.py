"""What is known beside the text: which question is asked, and the fields that the caller gave herself."""

from typing import NamedTuple

from odd_solver.rules.catalog import Catalog


class Context(NamedTuple):
    catalog: Catalog
    accepted: frozenset[str]
    """The fields that the question takes."""
    given: dict[str, str]
    """The caller's fields. `card`, `boss`, `dungeon`, `hero` and `partner` hold an id, and the others are empty."""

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
    def chooses_feats(self) -> bool:
        """Whether the question weighs the choices before the roll, as `choices` and `advise` do."""
        return self.is_situation or "held" in self.accepted

    @property
    def needs_option(self) -> bool:
        """Whether a peril's option must be chosen already. It is still missing, then, if the caller gave none."""
        return not self.chooses_feats and "option" not in self.given
