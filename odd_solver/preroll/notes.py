"""What a player may have overlooked when she asked about a hand."""

from collections.abc import Iterator

from odd_solver.placement.goal import Distribution
from odd_solver.placement.notes import Note, list_scene_notes
from odd_solver.rules.damage import PerHero, find_fatal_damage
from odd_solver.rules.scene import Scene
from odd_solver.tabletop.display.text import format_percent, join_words

SEE_ADVISOR = Note(
    "see_advisor",
    "This ranking is for one encounter, and prices time and potions by fixed weights. "
    "To learn what they are worth in your game, ask 'advise'.",
)


def list_odds_notes(scene: Scene, distribution: Distribution) -> Iterator[Note]:
    """Yield the notes on the odds of a scene. There is none on what is due before the roll, which `entry` reports."""
    yield from (note for note in list_scene_notes(scene) if note.code != "entry")
    if scene.life and scene.tokens and any(outcome.damage >= scene.life for outcome, _ in distribution):
        yield Note("may_heal", "With 'life', no token is spent on Healing. Give 'health' instead to count on it.")
    if scene.max_health and not scene.health and not scene.life:
        fatal = find_fatal_damage(scene.max_health)
        if risk := sum(chance for outcome, chance in distribution if outcome.damage >= fatal):
            printed = join_words([str(health) for health in scene.max_health])
            yield Note(
                "may_be_fatal",
                f"{format_percent(risk)} of the time, the damage would be fatal at the printed health of {printed}. "
                "Give the health that is left to plan for that.",
            )


def describe_split(taken: PerHero) -> Note:
    """Say which of two heroes should take the damage that is due before any dice are rolled."""
    shares = [f"{damage} to {who}" for damage, who in zip(taken, ("the hero", "her partner"), strict=True) if damage]
    return Note("split", f"With the best choice, give the damage that is due before the roll: {join_words(shares)}.")
