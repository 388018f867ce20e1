"""From a described situation to a state, with a sentence for each thing that had to be assumed."""

from statistics import median_low

from odd_solver.game import encounter, turns, validation
from odd_solver.game.copies import CopyPicker
from odd_solver.game.display.wording import format_card
from odd_solver.game.party import add_cards
from odd_solver.game.setup import count_starting_tokens
from odd_solver.game.situation.fields import HeroSituation, Moment, Situation
from odd_solver.game.situation.heroes import DescribedHero, find_level
from odd_solver.game.state import State
from odd_solver.game.stored_dice import store_dice_on
from odd_solver.game.table import LAST_LEVEL, Room
from odd_solver.rules.cards import HEALING
from odd_solver.rules.catalog import get_catalog, get_level_card
from odd_solver.rules.dice import COLORS, Dice, spell_out
from odd_solver.tabletop.display.text import format_count, join_words
from odd_solver.tabletop.errors import BadRequest, Impossible
from odd_solver.tabletop.names import quote


def build_situation(situation: Situation, *, ask_for_doors: bool = False) -> tuple[State, list[str]]:
    """The state that a situation describes, and a sentence for each thing that matters and had to be assumed.

    The state waits for a decision of the party's. At `turn`, open doors whose cards were not named count as closed
    ones; with `ask_for_doors`, the state waits for those cards instead, as a game at a real table should.
    """
    builder = _Builder(situation, ask_for_doors)
    state = builder.build()
    state.validate()
    return state, builder.assumed


def _find_moment(said: Situation, *, has_roll: bool) -> Moment:
    """The moment of the question. Fields that cannot go with it are refused."""
    at = said.at or ("roll" if has_roll else "door" if said.card else "turn")
    if said.boss_damage is not None:
        if said.card:
            raise BadRequest("give 'card' or 'boss_damage', not both", field="card")
        if at not in ("turn", "roll"):
            raise BadRequest(f"the boss fight has no '{at}'", field="at")
    elif at in ("door", "roll", "loot") and not said.card:
        raise BadRequest(f"name the card{', or give boss_damage for the boss' if at == 'roll' else ''}", field="card")
    if has_roll != (at == "roll"):
        raise BadRequest(f"it does not go with 'at' being '{at}'" if has_roll else "give the dice", field="roll")
    if said.option is not None and not said.card:
        raise BadRequest("it goes with a peril's 'card'", field="option")
    return at


class _Builder:
    """Lays out the table one part at a time: the party, the doors, the deck, and then the moment of the question."""

    def __init__(self, said: Situation, ask_for_doors: bool) -> None:
        self.said, self.ask_for_doors, self.cards = said, ask_for_doors, get_catalog(said.cards)
        self.assumed: list[str] = []
        partner = HeroSituation(hero=said.partner) if isinstance(said.partner, str) else said.partner
        party = [said, partner] if partner else [said]
        self.heroes = [
            DescribedHero(hero, seat, len(party), self.cards, self.assumed) for seat, hero in enumerate(party)
        ]
        self.at = _find_moment(said, has_roll=any(hero.roll for hero in party))
        self.at_boss = said.boss_damage is not None
        piles = [said.potions, said.doors, None if isinstance(said.xp, int) else said.xp, (said.card or "",)]
        piles += [pile for hero in party for pile in (hero.items, hero.skills)]
        self.picker = CopyPicker(self.cards, (name for pile in piles for name in pile or ()), may_guess=False)

    def build(self) -> State:
        state = self._set_up_party()
        if self.at_boss:
            return self._start_boss_round(self._add_deck(state))
        state = self._add_deck(self._add_doors(self._add_xp(state)))
        card = state.doors[-1] if self.said.card else None
        match self.at:
            case "turn":
                return state.but(just_uncovered=not state.deck)
            case "stairs":
                return state.but(stage="stairs")
            case "door":
                return state.but(stage="opened", room=Room(card))
            case "loot":
                return state.but(stage="loot", room=Room(card))
            case "roll":
                return self._add_roll(state.but(room=Room(card, self._find_option(state))))

    def _assume(self, stated: object, sentence: str) -> None:
        if stated is None:
            self.assumed.append(sentence)

    def _set_up_party(self) -> State:
        """The heroes, level and potions in their dungeon. Skills choose their cards first, as fewer cards fit them."""
        said, picker = self.said, self.picker
        if said.dungeon is None:
            raise BadRequest("say which dungeon it is", field="dungeon")
        dungeon = self.cards.dungeons.find(said.dungeon, "dungeon")
        if said.floor and said.floor > len(dungeon.floors):
            raise Impossible(f"this dungeon has {format_count(len(dungeon.floors), 'floor')}", field="floor")
        if not self.at_boss:
            self._assume(said.floor, "The party is on floor 1.")
        skills = [hero.take_skills(picker) for hero in self.heroes]
        types = [name for name in said.potions or () if HEALING not in self.cards.potions.match(name)]
        potions = add_cards((), *(picker.take_ability(name, "potion", "potions") for name in types))
        members = [hero.build_member(picker, skills[hero.seat], said.level or LAST_LEVEL) for hero in self.heroes]
        state = State(
            heroes=tuple(members),
            dungeon=dungeon.id,
            stage="turn",
            deck=0,
            floor=len(dungeon.floors) if self.at_boss else said.floor or 1,
            potions=potions,
            rules=said.rules,
            cards=said.cards,
            stand_ins=tuple(picker.stand_ins),
        )
        validation.check_names(state)
        level = find_level(state, self.heroes, said.level, at_boss=self.at_boss)
        self._assume(said.level, f"The party is at level {level}.")
        return state.but(level=level, tokens=self._count_tokens(state))

    def _count_tokens(self, state: State) -> int:
        """A hurt party may have used its token, and advice that counts on one which is not there would kill it."""
        said = self.said
        if said.tokens is not None:
            if said.tokens:
                self._assume(said.potions, "The party knows no potion but Healing.")
            return said.tokens
        is_hurt = any(member.damage for member in state.heroes)
        tokens = 0 if is_hurt and not said.potions else count_starting_tokens(state)
        held = format_count(tokens, "potion token") if tokens else "no potion token"
        self.assumed.append(f"The party has {held}{', for Healing' if tokens and not state.potions else ''}.")
        return tokens

    def _add_xp(self, state: State) -> State:
        xp = self.said.xp
        self._assume(xp, "The party holds no XP.")
        if not isinstance(xp, int):
            return state.but(xp=add_cards((), *(self.picker.take_card(name, "xp") for name in xp or ())))
        values = self._split_xp(xp)
        if len(values) > 1:
            self.assumed.append(f"The party's XP lies on cards worth {join_words(list(map(str, values)))}.")
        return state.but(xp=add_cards((), *(self.picker.add_stand_in(xp=value) for value in values)))

    def _split_xp(self, xp: int) -> list[int]:
        """The values of cards that add up to `xp`, each near the deck's usual value."""
        usual = median_low([copy.card.xp for copy in self.cards.deck if copy.card.xp] or [1])
        count = max(round(xp / usual), min(xp, 1))
        return [xp // count + (number < xp % count) for number in range(count)]

    def _add_doors(self, state: State) -> State:
        said = self.said
        doors = [self._take_door(state, name, "doors") for name in said.doors or ()]
        doors += [self._take_door(state, said.card, "card")] if said.card else []
        unnamed = 0 if said.open_doors is None else said.open_doors - len(doors)
        if unnamed < 0:
            raise BadRequest(f"{format_count(len(doors), 'open door is', 'open doors are')} named", field="open_doors")
        if (count := len(doors) + unnamed + (said.closed or 0)) > (limit := state.traits.door_limit):
            field = "closed" if said.closed else "open_doors" if unnamed else "doors"
            raise Impossible(f"that makes {count} doors, but the limit is {limit}", field=field, rule="R125")

        unstated = ["closed"] * (said.closed is None)
        unstated += ["other open" if doors else "open"] * (said.doors is None and said.open_doors is None)
        if unstated:
            self.assumed.append(f"There are {' and '.join(f'no {kind} doors' for kind in unstated)}.")
        if unnamed and not self.ask_for_doors:
            behind = format_count(
                unnamed, "open door was not named, so it is", "open doors were not named, so they are"
            )
            self.assumed.append(f"{behind} treated as closed. Name the cards for better advice.")
        is_known_open = self.ask_for_doors or self.at != "turn"
        state = state.but(
            doors=tuple(doors), closed=(said.closed or 0) + unnamed, unnamed_doors=unnamed * is_known_open
        )
        return self._add_stored_dice(state)

    def _take_door(self, state: State, name: str, field: str) -> str:
        if field == "card":
            self.cards.find_card(name, self.said.option)
        first, *others = self.picker.list_free_copies(name, field)
        if others and (self.at != "roll" or self.ask_for_doors):
            other_ids = join_words([quote(copy.id) for copy in others], "or")
            self.assumed.append(f"The card is {format_card(state, first.id)}, and not the copy {other_ids}.")
        return self.picker.take(first)

    def _add_stored_dice(self, state: State) -> State:
        """A hero whose stored dice are not stated has none, or only what opening this very door has given her."""
        opened = store_dice_on(state, "on_door", state.card(state.doors[-1]).card.xp) if self.at == "door" else state
        for hero in self.heroes:
            if hero.said.stored is None and hero.side.feat and hero.side.feat.storage:
                stored = opened.heroes[hero.seat].stored
                state = state.with_hero(hero.seat, stored=stored)
                dice = f"{format_count(len(stored), 'stored die', 'stored dice')}, from this door"
                self.assumed.append(f"The {hero.card.name} has {dice if stored else 'no stored dice'}.")
        return state

    def _add_deck(self, state: State) -> State:
        """Share the cards that are left among the deck, the discards and those that were spent on levels."""
        said = self.said
        state = state.but(stand_ins=tuple(self.picker.stand_ins))
        left = state.count_cards() - len(state.seen) - state.closed
        deck = 0 if self.at_boss else said.deck
        if not self.at_boss and (said.stairs or self.at == "stairs"):
            if deck:
                field = "stairs" if said.stairs else "at"
                raise BadRequest("the stairs show only when the 'deck' is 0", field=field, rule="R128")
            deck = 0
        if left < (deck or 0):
            raise Impossible(f"the other piles leave {max(0, left)} cards for it", field="deck")
        prices = [get_level_card(level, len(self.heroes)).xp for level in range(1, state.level)]
        values = self._split_xp(sum(prices))[: left - (deck or 0)]
        spent = add_cards((), *(self.picker.add_stand_in(xp=value) for value in values))
        left -= len(spent)
        if deck is None:
            turns_begun = 2 if state.door_count else 1
            deck = max(0, left - state.traits.floor_time - turns_begun * turns.get_turn_time(state))
            self.assumed.append(f"The floor has just begun, with {format_count(deck, 'card')} above the stairs.")
        elif not deck and not self.at_boss:
            self._assume(said.stairs, "There are no tokens on the stairs.")
            if self.at == "turn" and state.door_count:
                self.assumed.append(
                    "This turn's time is already paid. If you would still have to pay it, ask at 'stairs'."
                )
        state = state.but(deck=deck, unseen_discards=left - deck, stairs=0 if self.at_boss else said.stairs or 0)
        return state.but(spent=spent, stand_ins=tuple(self.picker.stand_ins))

    def _start_boss_round(self, state: State) -> State:
        """The deck, the doors and XP no longer matter, so whatever was said of them is left aside."""
        damage = self.said.boss_damage or 0
        if damage >= state.boss.health:
            raise BadRequest(f"expected less than the boss's health, {state.boss.health}", field="boss_damage")
        if any(member.stored for member in state.heroes):
            self.assumed.append("The stored dice have gone back to the supply, as they do before the boss.")
        state = turns.begin_boss(state, damage)
        return self._add_roll(state) if self.at == "roll" else state

    @property
    def _roll(self) -> Dice:
        return tuple(each for hero in self.heroes for each in hero.roll)

    def _find_option(self, state: State) -> int | None:
        """The peril's option. If it is not stated, the colours of the roll may show it."""
        card, option = self.cards.find_card(self.said.card or "", self.said.option)
        if option is not None or not card.options:
            return option
        rolled = {each.color for each in self._roll}
        rooms = [state.but(room=Room(state.doors[-1], number)) for number in range(len(card.options))]
        fitting = [room.here.option or 0 for room in rooms if rolled <= set(encounter.build_encounter(room).colors)]
        if len(fitting) != 1:
            names = join_words([f"{number} ({quote(way.name)})" for number, way in enumerate(card.options)], "or")
            raise BadRequest(f"{quote(card.name)} is a peril, so say which option was chosen: {names}", field="option")
        self.assumed.append(f"The option is {quote(card.options[fitting[0]].name)}, as the colours of the roll show.")
        return fitting[0]

    def _add_roll(self, state: State) -> State:
        """Let the dice land. All that comes before the roll counts as paid."""
        for color in COLORS:
            if (count := sum(each.color == color for each in self._roll)) > (left := state.in_supply(color)):
                raise Impossible(f"it has {count} {color} dice, but the supply holds {left}", field="roll", rule="R1")
        position = encounter.build_position(state)
        for hero in self.heroes:
            self._assume(hero.said.roll, f"The {hero.card.name} rolled no dice.")
        if off_color := [each for each in self._roll if each.color not in position.scene.encounter.colors]:
            self.assumed.append(f"You really have {spell_out(off_color)}, though this option does not roll them (R28).")
        if any(position.scene.encounter.entry_cost):
            self.assumed.append("The damage and time that come before the roll are already paid.")
        return state.but(stage="dice").with_room(progress=position.with_roll(self._roll).progress)
