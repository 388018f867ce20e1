"""What an outcome means at the table: stairs, Healing, death and the end of the boss (R63 to R65, R101, R128).

This mirrors `rules/aftermath.py`, with variables in place of numbers.
"""

from odd_solver.placement.cpsat.model.consequences import OutcomeVars
from odd_solver.placement.cpsat.model.rulebook import Rule
from odd_solver.placement.cpsat.model.variables import ZERO, BoundedExpr, add_up, tally, weighted_sum
from odd_solver.rules.damage import TIME_PER_STAIRS_DAMAGE
from odd_solver.rules.potions import HEALING_OTHERWISE


class AftermathVars:
    """The figures of an `Aftermath`: `stairs_damage`, `healing`, `death` and `kill`."""

    def __init__(self, outcome: OutcomeVars) -> None:
        self.model, self.outcome, self.scene = model, _, scene = outcome.model, outcome, outcome.position.scene
        self.stairs_damage = self.healing = self.death = self.kill = ZERO
        if scene.deck is not None:
            late = model.subtract_down_to_zero(Rule.STAIRS, "time_on_stairs", outcome.time, tally([], scene.deck))
            on_stairs = add_up(late, tally([], scene.stairs))
            self.stairs_damage = model.divide(Rule.STAIRS, "damage_from_stairs", on_stairs, TIME_PER_STAIRS_DAMAGE)
        damage = add_up(outcome.damage, self.stairs_damage)

        if scene.health:
            needed = self._add_healing_needed(damage)
            self.death = self._reaches("dies", add_up(needed, outcome.tokens), scene.tokens + 1)
            spent = self._subtract("healing_spent", needed, tally([(needed.most, self.death.value)]))
            self.healing = BoundedExpr(spent.value, min(spent.most, scene.tokens))
        elif scene.life is not None:
            self.death = self._reaches("dies", damage, scene.life)

        if (encounter := scene.encounter).kind == "boss":
            # A dead party scores no kill, so death takes away more hits than there can be.
            hits = weighted_sum((1, outcome.hits), (-encounter.boss_health, self.death))
            needed_hits = encounter.boss_health - encounter.boss_damage
            self.kill = tally([(1, model.indicate_at_least(Rule.KILL, "kills_boss", hits, needed_hits))])

    def _add_healing_needed(self, damage: BoundedExpr) -> BoundedExpr:
        """The fewest tokens with which every hero survives the damage, which includes that of the stairs.

        Each of two heroes must bear half of the consequences, rounded down (R117), and is healed as far as that needs.
        The odd point and the stairs may go to either, so the one whom a token heals more takes what neither can bear.
        """
        scene = self.scene
        per_token = [HEALING_OTHERWISE + extra for extra in scene.first_aid or [0] * scene.seats]
        bearable = [add_up(self._add_health(seat), tally([], -1)) for seat in range(scene.seats)]
        tokens = []
        if scene.seats > 1:
            share = self.model.divide(Rule.HEALING, "damage_to_each_hero", self.outcome.damage, scene.seats)
            for seat, name in enumerate(("hero", "partner")):
                tokens.append(self._add_tokens(f"{name}.", share, bearable[seat], per_token[seat]))
                bearable[seat] = weighted_sum((1, bearable[seat]), (per_token[seat], tokens[seat]))
        return add_up(*tokens, self._add_tokens("", damage, add_up(*bearable), max(per_token)))

    def _add_health(self, seat: int) -> BoundedExpr:
        """A hero's health as the consequences start, once First Aid has acted on the potions that she drank (R163)."""
        scene, tokens, partners = self.scene, self.outcome.tokens, self.outcome.partner_tokens
        if not (scene.first_aid and scene.first_aid[seat]):
            return tally([], scene.health[seat])
        drunk = partners if seat else BoundedExpr(tokens.value - partners.value, tokens.most)
        wounds = tally([], scene.max_health[seat] - scene.health[seat])
        name = f"{'partner.' * seat}wounds_after_first_aid"
        wounds = self._subtract(name, wounds, weighted_sum((scene.first_aid[seat], drunk)))
        return weighted_sum((1, tally([], scene.max_health[seat])), (-1, wounds))

    def _add_tokens(self, prefix: str, damage: BoundedExpr, bearable: BoundedExpr, per_token: int) -> BoundedExpr:
        """The tokens that it takes to remove the damage beyond what is bearable."""
        excess = self._subtract(f"{prefix}damage_to_heal", damage, bearable)
        rounded_up = add_up(excess, tally([], per_token - 1))
        return self.model.divide(Rule.HEALING, f"{prefix}healing_needed", rounded_up, per_token)

    def _subtract(self, name: str, amount: BoundedExpr, less: BoundedExpr) -> BoundedExpr:
        return self.model.subtract_down_to_zero(Rule.HEALING, name, amount, less)

    def _reaches(self, name: str, amount: BoundedExpr, threshold: int) -> BoundedExpr:
        return tally([(1, self.model.indicate_at_least(Rule.HEALING, name, amount, threshold))])
