"""Works out what is left in the bag from what lies on the table."""

from collections import Counter
from collections.abc import Sequence

from odd_solver.karak.rules.components import FULL_BAG, LOOT, TOKENS, Item, Token, format_id, pick_commonest
from odd_solver.karak.rules.table import Table
from odd_solver.tabletop.display.text import join_words

_SOURCES = {loot: token for token, loot in LOOT.items()}


def infer_bag(table: Table, spent: Sequence[Item] | None) -> tuple[tuple[Token, ...], list[str]]:
    """Return the bag of a table whose own `bag` is ignored, and a sentence on each guess that this took.

    A token has left the bag if it is in view, or if its loot is in view or `spent`. Every room has taken a token, so a
    guess is needed for each room that those do not explain.
    """
    treasures = sum(player.treasures for player in table.players)
    gone = Counter(table.tokens_in_view) + Counter(_SOURCES[item] for item in (*table.items_in_view, *(spent or ())))
    gone["dragon"] += sum(player.ruby for player in table.players)
    guessed: Counter[Token] = Counter()
    chests = min(treasures, max(0, TOKENS["chest"] - gone["chest"]))
    if spent is None:
        guessed.update({"chest": chests, "fallen": treasures - chests})
        unexplained = table.filled_rooms - gone.total() - treasures
        # Each opened chest took a key. If the map is too small for the loot, it is not whole, and sets no limit.
        keys = chests if unexplained < 0 else min(chests, unexplained)
        guessed["skeleton_turnkey"] = min(keys, max(0, TOKENS["skeleton_turnkey"] - gone["skeleton_turnkey"]))
    else:
        chests = min(treasures, max(spent.count("key"), treasures - max(0, TOKENS["fallen"] - gone["fallen"])))
        gone.update({"chest": chests, "fallen": treasures - chests})
    bag = Counter(TOKENS) - gone - guessed
    size = len(FULL_BAG) - max(table.filled_rooms, gone.total() + guessed.total())
    while bag.total() > size and (token := _guess_spent_token(bag)):
        bag[token] -= 1
        guessed[token] += 1
    listed = [f"{format_id(token)} x{count}" for token, count in guessed.items() if count]
    guesses = [f"The position does not show which tokens have left the bag. Taken as gone: {join_words(listed)}."]
    return tuple(sorted(bag.elements())), guesses if listed else []


def _guess_spent_token(bag: Counter[Token]) -> Token | None:
    """Pick a monster whose loot is a spell, since that leaves no trace once cast, or else any but the dragon."""
    spells = [token for token in bag.elements() if LOOT[token] in ("magic_bolt", "healing_portal")]
    return pick_commonest(spells or bag.elements())
