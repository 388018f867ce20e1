"""The outcome of a plan (R51 to R61), and what a goal asks of it."""

from collections.abc import Sequence

from ortools.sat.python.cp_model import CpModel

from odd_solver.placement.cpsat.boxes import Boxes
from odd_solver.placement.cpsat.counts import Amount, Count, Reader, flag, unknown, weighed
from odd_solver.placement.cpsat.skills import Usage
from odd_solver.placement.goal import ExcludedPlan, Goal, Weights
from odd_solver.rules.outcome import Outcome


def _total(fixed: int, terms: Sequence[tuple[int, Count]]) -> Amount:
    """A fixed part, plus each weight whose flag is set."""
    terms = [(weight, flagged) for weight, flagged in terms if weight]
    value = fixed + sum(weight * flagged for weight, flagged in terms)
    return Amount(value, fixed + sum(weight for weight, _ in terms), fixed)


def _sum(*amounts: Amount) -> Amount:
    return weighed(*((1, amount) for amount in amounts))


_NOTHING = Amount(0, 0)


class Consequences:
    """The five counts of an `Outcome`."""

    def __init__(self, model: CpModel, boxes: Boxes, uses: Sequence[Usage]) -> None:
        self.model, self.boxes, self.position = model, boxes, boxes.position
        position, encounter = self.position, self.position.scene.encounter
        self._open = [(position.boxes[index], 1 - covered) for index, covered in boxes.open.items()]
        self.damage, time = self._suffered(uses)
        self.time = _NOTHING if encounter.kind == "boss" else time
        tokens = _total(position.spent_tokens, [(1, use.active) for use in uses if use.offer.potion])
        self.tokens = tokens._replace(most=min(tokens.most, position.spent_tokens + position.tokens))
        self.lost_loot = _total(0, [(encounter.traits.armor_guards_loot and bool(boxes.armor), 1 - boxes.armor_done)])
        self.hits = self._hits()

    def _suffered(self, uses: Sequence[Usage]) -> tuple[Amount, Amount]:
        """The damage and the time, in the order of R55."""
        position, scene = self.position, self.position.scene
        traits, guard = scene.encounter.traits, scene.active_guard
        guarded: Count = flag(self.model) if guard else 0

        bought = [prevention for use in uses for prevention in use.prevents()]
        less_damage = _total(position.prevented_damage, [(damage, chosen) for damage, _, chosen in bought])
        less_damage = _NOTHING if scene.bars_prevention else less_damage
        less_damage = _sum(less_damage, _total(0, [(guard.prevent if guard else 0, guarded)]))
        less_time = _total(position.prevented_time, [(time, chosen) for _, time, chosen in bought])
        damage = self._less(_total(0, [(box.damage, is_open) for box, is_open in self._open]), less_damage)
        time = self._less(_total(0, [(box.time, is_open) for box, is_open in self._open]), less_time)

        apart = [(scene.guard_time if guard else 0, guarded)]
        apart += [(traits.time_per_skill, use.active) for use in uses if not use.offer.potion]
        if traits.time_if_open:
            apart.append((traits.time_if_open, self._reaches(_total(0, [(1, each) for _, each in self._open]), 1)))
        if guard and guard.swap:
            swapped = self._both(guarded, self._reaches(damage, guard.swap) - self._reaches(damage, guard.swap + 1))
            damage = Amount(damage.value - guard.swap * swapped, damage.most)
            apart.append((guard.swap, swapped))

        added = [self._reaches(time, at) for at in traits.damage_at_time]
        added += [self._reaches(damage, at) for at in traits.damage_at_damage]
        damage = _sum(damage, _total(0, [(1, reached) for reached in added]))
        if guard and guard.halve:
            damage = self._halved(damage, guarded)
        return damage, _sum(time, _total(position.spent_time, apart))

    def _hits(self) -> Amount:
        """The covered skulls; against a boss, the change in its damage (R101, R108)."""
        encounter = self.position.scene.encounter
        missed = _total(0, [(box.hits, is_open) for box, is_open in self._open])
        hits = weighed((1, _total(sum(box.hits for box in encounter.boxes), [])), (-1, missed))
        if encounter.kind != "boss":
            return hits
        before, health = _total(encounter.boss_damage, []), _total(encounter.boss_health, [])
        healed = self._less(before, missed) if encounter.traits.open_skulls_heal else before
        health_left = self._less(health, _sum(healed, hits))
        return weighed((1, health), (-1, health_left), (-1, before))

    def _less(self, amount: Amount, by: Amount) -> Amount:
        """One amount less another, but never below 0."""
        exact = weighed((1, amount), (-1, by))
        if exact.least >= 0:
            return exact
        left = unknown(self.model, max(0, exact.most))
        self.model.add_max_equality(left, [exact.value, 0])
        return Amount(left, max(0, exact.most))

    def _reaches(self, amount: Amount, threshold: int) -> Count:
        """1 if the amount is at least the threshold, and 0 if not."""
        if not amount.least < threshold <= amount.most:
            return int(amount.least >= threshold)
        reached = flag(self.model)
        self.model.add(amount.value >= amount.least + (threshold - amount.least) * reached)
        self.model.add(amount.value <= threshold - 1 + (amount.most - threshold + 1) * reached)
        return reached

    def _both(self, first: Count, second: Count) -> Count:
        return self._reaches(Amount(first + second, 2), 2)

    def _halved(self, damage: Amount, guarded: Count) -> Amount:
        """The damage less half of it, rounded down, if the guard is taken (R58)."""
        spared = unknown(self.model, damage.most // 2)
        self.model.add(2 * spared <= damage.value)
        self.model.add(2 * spared >= damage.value - 1 - damage.most * (1 - guarded))
        self.model.add(spared <= damage.most * guarded)
        return Amount(damage.value - spared, damage.most)

    def meet(self, goal: Goal) -> None:
        """The outcome stays within the goal's limits, and no rival beats the plan."""
        for amount, limit in ((self.damage, goal.constraints.max_damage), (self.time, goal.constraints.max_time)):
            if limit is not None:
                self.model.add(amount.value <= limit)
        for rival in goal.excluded:
            self.model.add(sum(self._advantages(rival)) >= 1)

    def _advantages(self, rival: ExcludedPlan) -> list[Count]:
        """A flag for each way in which a plan can be better than a rival."""
        theirs = rival.outcome
        spent = (self.damage, theirs.damage), (self.time, theirs.time), (self.tokens, theirs.tokens)
        less = [1 - self._reaches(mine, limit) for mine, limit in (*spent, (self.lost_loot, 1 - theirs.loot))]
        further = [mine for mine, covered in zip(self.boxes.covered, rival.covered, strict=True) if not covered]
        return [*less, self._reaches(self.hits, theirs.hits + 1), *further]

    def rank(self, weights: Weights) -> list[Amount]:
        """What to minimize, in the order of `Goal.rank`."""
        life = self.position.scene.life
        dies = _NOTHING if life is None or not weights.death else Amount(self._reaches(self.damage, life), 1)
        counts = [self.damage, self.time, self.tokens, self.lost_loot, weighed((-1, self.hits))]
        prices = [weights.damage, weights.time, weights.token, weights.loot, weights.hit]
        cost = weighed((weights.death, dies), *zip(prices, counts, strict=True))
        # The last count that has a price follows from the cost and the counts before it.
        priced = [index for index, count in enumerate(counts) if prices[index] and count.most > count.least]
        return [cost, *(count for index, count in enumerate(counts) if [index] != priced[-1:] or index == 0)]

    def outcome(self, read: Reader) -> Outcome:
        damage, time, tokens, lost, hits = (
            read(amount.value) for amount in (self.damage, self.time, self.tokens, self.lost_loot, self.hits)
        )
        return Outcome(damage, time, tokens, not lost, hits)
