"""What the advisor can only roughly allow for in a game, because its networks were not fitted on it."""

from odd_solver.advisor.weights import get_networks
from odd_solver.game.table import Table
from odd_solver.rules.catalog import get_catalog
from odd_solver.rules.scene import SUPPLY
from odd_solver.tabletop.display.text import join_words


def list_caveats(table: Table) -> list[str]:
    """A sentence for each such thing. The boss fight is worked out without the networks, so it has none."""
    if table.at_boss:
        return []
    known, kits = get_networks().vocabulary, [table.kit(seat) for seat in table.seats]
    talents = [talent for kit in kits for talent in kit.talents]
    unknown = [
        *(
            f"the {kit.name}"
            for kit, member in zip(kits, table.heroes, strict=True)
            if f"{member.hero}/{len(kits)}" not in known.side
        ),
        *(s.name for kit in kits for s in kit.skills if s != kit.side.skill and s.id not in known.skill),
        *(potion.name for potion in table.potion_types[1:] if potion.id not in known.potion),
        *([] if table.dungeon in known.dungeon else [table.dungeon_card.name]),
    ]
    changed = ["the changed supply of dice"] * (table.dice_totals != tuple(SUPPLY.values()))
    changed += ["the changed deck"] * (table.catalog.deck.by_id.keys() != get_catalog().deck.by_id.keys())
    treatments = {
        "count {} as no better or worse than average": unknown,
        "give {} half the worth of an average skill": [talent.name for talent in talents if talent.effects],
        "allow only roughly for {}": [talent.name for talent in talents if talent.heroic_dice or talent.slots]
        + changed,
        "do not allow for {}": [t.name for t in talents if t.save_time or t.heal_on_descent or t.heal_after_round],
    }
    return [
        f"The estimates for later turns {how.format(join_words(list(dict.fromkeys(names))))}."
        for how, names in treatments.items()
        if names
    ]
