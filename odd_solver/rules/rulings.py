"""The rulings that have two credible readings."""

from odd_solver.tabletop.decoding import Value


class Rules(Value, frozen=True, kw_only=True):
    """One switch for each open ruling. The defaults are the readings that `docs/reference/rulings.md` gives first."""

    grey_takes_any: bool = True
    """R32: a grey box takes any colour. If false, it is a box of the chosen option's colour."""
    repeat_potions: bool = True
    """R46: a potion type works any number of times in an encounter. If false, once."""
    cap_tokens: bool = True
    """R48: the party holds at most 6 potion tokens. If false, any number."""
    shield_aura_on_boss: bool = True
    """R62: Shield Aura works against a boss."""
    fade_charges_passives: bool = True
    """R73: under Fade, Kiting and the Paladin's Armor cost 1 time. If false, nothing."""
    poison_every_roll: bool = True
    """R94: Poison Aura acts on every H die rolled. If false, on the opening roll alone."""
    boss_round_is_turn: bool = False
    """R103: if true, Healing removes 3 as a boss round starts, not 2."""
    fade_charges_talents: bool = False
    """R161: if true, Fade charges for each talent used, as it does for a skill."""
