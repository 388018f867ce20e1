"""The sentences of a game: what a card offers, what an action does, and what each phase asks of the players."""

from typing import assert_never

from msgspec import structs

from odd_solver.game import actions as do
from odd_solver.game import encounter, turns
from odd_solver.game.actions import Action
from odd_solver.game.damage import assign, get_healing_amount, list_dying
from odd_solver.game.phases import Phase
from odd_solver.game.table import LAST_LEVEL, Room, Table
from odd_solver.game.timekeeping import count_cards_due, count_healing_ahead
from odd_solver.placement.display.wording import describe_outcome
from odd_solver.rules.cards import Gamble, Stats
from odd_solver.rules.completion import complete_step
from odd_solver.rules.dice import spell_out
from odd_solver.rules.display.wording import describe_damage_and_time, describe_step
from odd_solver.rules.outcome import list_outcomes
from odd_solver.rules.potions import INVISIBLE
from odd_solver.tabletop.display.text import format_count
from odd_solver.tabletop.names import quote

_AWAITED: dict[Phase, str] = {
    "draw": "say which card is drawn as XP",
    "time": "say which cards the time discards",
    "door": "say which card is behind the door",
    "roll": "say how the dice landed",
    "turn": "explore or enter a room",
    "opened": "face the room or flee",
    "drain": "choose the item that is drained",
    "prepare": "use a feat or roll the dice",
    "keep": "choose the dice to keep",
    "dice": "use and place the dice",
    "store": "choose leftover dice to store",
    "assign": "choose who takes a point of damage",
    "rescue": "heal, or the damage is fatal",
    "loot": "choose the loot",
    "level": "choose the XP cards to spend",
    "stairs": "descend or stay",
}


def format_prompt(table: Table, now: Phase) -> str:
    """What is asked of the players, or how the game ended."""
    if now == "won":
        return f"The {table.boss.name} is defeated. You win."
    if now == "lost":
        where = f"to the {table.boss.name}" if table.at_boss else f"on floor {table.floor}"
        return f"The {table.kit(list_dying(table)[0]).name} fell {where}. You lose."
    if now == "door" and table.stage == "turn":
        return "Say which card one of the unnamed open doors shows."
    if now == "prepare" and table.at_boss:
        return f"Roll for a round against the {table.boss.name}."
    details = {
        "roll": spell_out(map(str, table.here.progress.rolling)),
        "time": format_count(count_cards_due(table), "card"),
    }
    return _AWAITED[now][0].upper() + _AWAITED[now][1:] + (f" ({details[now]})." if now in details else ".")


def explain_wrong_phase(action: object, now: Phase) -> str:
    """Why an action of the wrong kind is refused."""
    if not isinstance(action, Action):
        return f"{quote(action)} is not an action of this game"
    if now not in _AWAITED:
        return "the game is over"
    return f"'{action.__struct_config__.tag}' is not possible now: {_AWAITED[now]}"


def format_item(item: Stats) -> str:
    """What an item adds, such as `+1 magic, +1 health`."""
    return ", ".join(f"+{count} {name}" for name, count in structs.asdict(item).items() if count) or "nothing"


def format_card(table: Table, name: str) -> str:
    """A card with its loot, which tells its two copies apart, such as `Goblin (2 XP; +1 strength; Dodge)`."""
    card = table.card(name)
    taught = [card.skill.name] if card.skill else [f"{card.potion.name} potion"] if card.potion else []
    return f"{card.card.name} ({'; '.join([f'{card.card.xp} XP', format_item(card.item), *taught])})"


def describe_action(table: Table, action: Action) -> str:
    """One line that says what an allowed action does."""
    match action:
        case do.Reveal(card):
            return f"{'Drawn as XP' if table.stage == 'draw' else 'Behind the door'}: {format_card(table, card)}"
        case do.Pass(cards):
            names = ", ".join(table.card(card).card.name for card in cards)
            return (
                f"Time discards {format_count(count_cards_due(table), 'card')}{f': {names}' if names else ', unseen'}"
            )
        case do.Explore():
            return f"Explore: deal {format_count(turns.explore(table, action).closed - table.closed, 'door')}"
        case do.Open():
            return "Open a closed door"
        case do.Enter():
            return _describe_entry(table, action)
        case do.Sneak(card):
            return f"Sneak past with Invisibility (1 token, {INVISIBLE.time} time): {format_card(table, card)}"
        case do.Flee(deal):
            return "Flee, and deal another door" if deal else "Flee"
        case do.Heal(seat):
            amount = min(get_healing_amount(table, seat), table.heroes[seat].damage)
            return f"Heal the {table.kit(seat).name} by {amount} (1 token)"
        case do.Assign():
            return _describe_assignment(table, action)
        case do.Loot():
            return _describe_loot(table, action)
        case do.Advance(cards):
            goal = "Buy a potion token" if table.level == LAST_LEVEL else f"Advance to level {table.level + 1}"
            return f"{goal} with {' + '.join(str(table.worth((card,))) for card in cards)} XP"
        case do.Descend():
            last = table.floor == len(table.dungeon_card.floors)
            return f"Descend to {f'the {table.boss.name}' if last else f'floor {table.floor + 1}'}"
        case do.Stay():
            return "Stay for another turn"
        case do.Drain(card):
            return f"Give up the {table.card(card).card.name} item ({format_item(table.card(card).item)}) as XP"
        case do.Feat(seat, number, stored):
            feat = table.kit(seat).side.feat
            assert feat is not None
            what = f"roll the stored {spell_out(stored)}" if number is None else _describe_gamble(feat.gambles[number])
            return f"{feat.name}{_name_hero(table, seat)}: {what}"
        case do.Keep(dice):
            return f"Keep {spell_out(dice) or 'no dice'}"
        case do.Gather(partner_bonus):
            shares = (table.level_card.bonus_dice - partner_bonus, partner_bonus) if len(table.heroes) > 1 else ()
            takers = [f"{count} for the {table.kit(seat).name}" for seat, count in enumerate(shares) if count]
            return f"Roll the dice{'; bonus dice: ' + ', '.join(takers) if takers else ''}"
        case do.Select(dice):
            return f"Select {spell_out(dice)}" if dice else "Clear the selection"
        case do.Store(dice):
            return f"Store {spell_out(each.color for each in dice) or 'no dice'}"
        case do.Resolve():
            return _describe_resolve(table, action)
        case do.Place() | do.Trade() | do.Discard() | do.Use():
            position = encounter.build_position(table)
            return describe_step(complete_step(position, action), position.scene)
        case do.Rolled():
            return str(action)
    assert_never(action)


def _name_hero(table: Table, seat: int) -> str:
    """Such as ` for the Mage`, or nothing if she plays alone."""
    return f" for the {table.kit(seat).name}" if len(table.heroes) > 1 else ""


def _describe_gamble(gamble: Gamble) -> str:
    parts = [f"pay {gamble.time} time"] if gamble.time else []
    parts += [f"roll {gamble.dice} H"] + ([f"give up {gamble.discard}"] if gamble.discard else [])
    if gamble.damage_on_one or gamble.time_on_one:
        parts.append(f"a 1 costs {gamble.damage_on_one} damage and {gamble.time_on_one} time")
    return ", ".join(parts)


def _describe_entry(table: Table, action: do.Enter) -> str:
    """The card, with all that entering costs before the roll."""
    card = table.card(action.card).card
    damage, time = encounter.build_scene(table.but(room=Room(action.card, action.option))).encounter.entry_cost
    price = describe_damage_and_time(damage, time)
    if action.option is None:
        return f"Fight {format_card(table, action.card)}{f', for {price} before the roll' if price else ''}"
    option = card.options[action.option]
    return f"{option.name} ({option.box.label}{f', {price}' if price else ''}): {format_card(table, action.card)}"


def _describe_assignment(table: Table, action: do.Assign) -> str:
    """Who takes the point, with a warning if the party then cannot get by without Healing, or cannot survive."""
    tokens = count_healing_ahead(assign(table, action))
    warning = "fatal" if tokens > table.tokens_left else f"{format_count(tokens, 'token')} for Healing"
    return f"The {table.kit(action.seat).name} takes 1 damage{f' ({warning})' if tokens else ''}"


def _describe_resolve(table: Table, action: do.Resolve) -> str:
    played, final = encounter.play_steps(encounter.build_table_position(table), action.steps)
    steps = "; ".join(describe_step(step, final.scene) for step in played)
    if final.rolling:
        return steps
    outcomes, guard = list_outcomes(final), final.scene.guard
    suffered = describe_outcome(outcomes[-1 if action.guard else 0], final.scene)
    if guard and len(outcomes) > 1:
        suffered += f", {'with' if action.guard else 'without'} {guard.name}"
    return f"Play for {suffered}: {steps}" if steps else f"Stop here: {suffered}"


def _describe_loot(table: Table, action: do.Loot) -> str:
    card = table.card(table.here.card or "")
    if action.kind == "xp":
        return f"Take {card.card.xp} XP"
    if action.kind == "potion":
        return f"Take the potion {card.potion.name if card.potion else ''}"

    def name_loot(name: str) -> str:
        each = table.card(name)
        return each.skill.name if action.kind == "skill" and each.skill else format_item(each.item)

    old = (
        f" in place of {name_loot(action.replacing)} ({table.worth((action.replacing,))} XP)"
        if action.replacing
        else ""
    )
    return f"Take the {action.kind} {name_loot(card.id)}{_name_hero(table, action.seat)}{old}"
