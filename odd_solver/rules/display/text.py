"""A position as plain text. Control characters in users' names are escaped, so that they cannot steer a terminal."""

from odd_solver.rules.box_names import name_boxes
from odd_solver.rules.dice import spell_out
from odd_solver.rules.display.abilities import list_trait_sentences
from odd_solver.rules.display.wording import describe_damage_and_time, describe_marks
from odd_solver.rules.position import Position
from odd_solver.rules.scene import Scene
from odd_solver.rules.talents import TalentSkill
from odd_solver.tabletop.display.text import Lines, align_columns, format_count, join_paragraphs


def format_position(position: Position) -> str:
    """The encounter, the party's dice and skills, and the boxes."""
    return join_paragraphs(format_heading(position) + _format_resources(position), format_boxes(position, ended=False))


def format_heading(position: Position) -> Lines:
    encounter = position.scene.encounter
    health = f", {encounter.boss_health - encounter.boss_damage} health left" * (encounter.kind == "boss")
    rules = [f"Rule: {rule}" for rule in list_trait_sentences(encounter.traits, between_encounters=False)]
    return [f"{encounter.name} ({encounter.kind}{health})", *rules, f"Dice: {spell_out(position.pool) or 'none'}"]


def _format_resources(position: Position) -> Lines:
    """What the party can still use, what it has left, and what it has already prevented."""
    scene = position.scene
    offers, guard = position.offers, scene.active_guard
    ready = [(o.skill.name + " (partner)" * o.seat, isinstance(o.skill, TalentSkill)) for o in offers if not o.potion]
    skills = [name for name, is_talent in ready if not is_talent] + ([guard.name] if guard else [])
    talents = [name for name, is_talent in ready if is_talent]
    for seat, own in enumerate(scene.talents):
        talents += [talent.name + " (partner)" * seat for talent in own if not talent.effects]
    potions = ", ".join(dict.fromkeys(offer.skill.name for offer in offers if offer.potion))
    facts = {
        "To roll": spell_out(map(str, position.rolling)),
        "Skills": ", ".join(skills),
        "Talents": ", ".join(talents),
        "Potions": potions and f"{potions} ({format_count(position.tokens, 'token')})",
        "Health": " and ".join(map(str, scene.health)),
        "Deck": _describe_deck(scene),
        "Prevented": describe_damage_and_time(position.prevented_damage, position.prevented_time),
    }
    return [f"{name}: {text}" for name, text in facts.items() if text]


def _describe_deck(scene: Scene) -> str:
    if scene.deck == 0:
        return f"the stairs show, with {format_count(scene.stairs, 'token')} on them"
    return "" if scene.deck is None else f"{format_count(scene.deck, 'card')} above the stairs"


def format_boxes(position: Position, *, ended: bool) -> Lines:
    """A line for each box: whether it is covered, its number, its name, and its dice or what it costs."""
    rows, names = [], name_boxes(position.scene.encounter)
    for index, (box, dice, covered) in enumerate(zip(position.boxes, position.placed, position.covered, strict=True)):
        if covered:
            state = spell_out(dice) + f" ({format_count(box.hits, 'hit')})" * bool(box.hits)
        else:
            begun = f"{spell_out(dice)}, {position.shortfall(index)} short, " if dice else ""
            begun += "first die paid, " * (index in position.fed)
            marks = describe_marks(box) + " missed" * (ended and box.hits > 0)
            state = f"{begun}open{': ' * bool(marks)}{marks}"
        name = names[index].removeprefix("the ") + " (armor)" * (box.armor and "armor" not in names[index])
        rows.append((f"[{'x' if covered else ' '}] {index}", name, state))
    return align_columns(rows)
