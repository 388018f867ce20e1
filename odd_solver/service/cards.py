"""The operation `cards`."""

from odd_solver.rules.listing import CardsReply, CardsRequest, find_entries
from odd_solver.tabletop.limits import Limit
from odd_solver.tabletop.operation import define_operation


def look_up_cards(request: CardsRequest, limit: Limit) -> CardsReply:
    """List or look up encounter cards, dungeons, bosses, heroes, skills, potions and talents."""
    return find_entries(request)


OPERATIONS = [define_operation("cards", look_up_cards)]
