"""A hero's campaign sheet (R144)."""

from collections.abc import Mapping
from typing import Annotated, Any, Self
from uuid import uuid4

from msgspec import Meta, structs

from odd_solver.game.campaign.marks import ByDifficulty, GameResult, Tally, place_marks
from odd_solver.game.party import CardId
from odd_solver.game.setup import get_starting_level
from odd_solver.game.table import LAST_LEVEL, TIERS
from odd_solver.rules.card_file import Cards
from odd_solver.rules.catalog import Catalog, get_catalog
from odd_solver.rules.talents import BASIC_GROUP, Talent
from odd_solver.tabletop.decoding import Value, convert
from odd_solver.tabletop.display.text import format_count
from odd_solver.tabletop.errors import BadRequest, Impossible, TooLarge
from odd_solver.tabletop.names import quote, resolve_name

MAX_GAMES = 10_000

_NONE: ByDifficulty = (0, 0, 0)


class TalentMarks(Value, frozen=True):
    """How many of a talent's spaces are marked, for each of the three kinds."""

    talent: CardId
    marks: ByDifficulty


class Sheet(Value, frozen=True, kw_only=True):
    """A hero's campaign sheet. It never changes: `record` and `mark` return a new one. `new_sheet` makes the first.

    Attributes:
        id: Tells this sheet from all others, so that a game's marks go to the right one.
        hero: The hero's id.
        marked: The marks on each talent that has any.
        unplaced: The marks that are earned but on no talent yet, from dungeons of difficulty 1, 2 and 3.
        games: The games played, in order.
        copied: How many marks were copied from a paper sheet when this one was made.
        cards: The player's own cards.
    """

    id: CardId
    hero: CardId
    marked: Annotated[tuple[TalentMarks, ...], Meta(max_length=1000)] = ()
    unplaced: ByDifficulty = _NONE
    games: Annotated[tuple[GameResult, ...], Meta(max_length=MAX_GAMES)] = ()
    copied: Tally = 0
    cards: Cards | None = None

    @property
    def catalog(self) -> Catalog:
        """The cards and talents by name, the player's own among them."""
        return get_catalog(self.cards)

    def get_marks(self, talent: Talent) -> ByDifficulty:
        """The marked spaces of a talent, by kind."""
        return next((each.marks for each in self.marked if each.talent == talent.id), _NONE)

    @property
    def talents(self) -> list[Talent]:
        """The talents whose spaces are all marked (R159)."""
        return [talent for talent in self.catalog.talents if self.get_marks(talent) == talent.spaces]

    @property
    def groups(self) -> list[str]:
        """The groups beside the basic one in which the hero has a talent. She brings one of them to a game (R148)."""
        return list(dict.fromkeys(talent.group for talent in self.talents if talent.group != BASIC_GROUP))

    def record(
        self,
        dungeon: str,
        *,
        floors: int | None = None,
        level: int | None = None,
        won: bool = False,
        tier: str = "veteran",
        id: str | None = None,
    ) -> Self:
        """The sheet with one more game, and with that game's marks still to be placed.

        Args:
            dungeon: Where the game was played.
            floors: How many floors the party cleared. By default all of them if it won, and otherwise none.
            level: The level that it reached. By default the one that it started at.
            won: Whether it beat the boss.
            tier: The difficulty tier.
            id: Names the game. If the sheet has a game of this id already, it is returned unchanged.
        """
        place, tier = self.catalog.dungeons.find(dungeon, "dungeon"), resolve_name("tier", tier, TIERS, "tier")
        last_floor, start = len(place.floors), get_starting_level(tier)
        floors = convert(last_floor * bool(won) if floors is None else floors, int, "floors")
        level = convert(start if level is None else level, int, "level")
        if floors not in ([last_floor] if won else range(last_floor + 1)):
            expected = f"{last_floor}, as the game was won" if won else f"0 to {last_floor}"
            raise BadRequest(f"expected {expected}", field="floors")
        if level not in range(start, LAST_LEVEL + 1):
            raise BadRequest(f"expected {start} to {LAST_LEVEL}", field="level")
        if won and place.boss is None:
            raise BadRequest(f"{quote(place.name)} has no boss", field="won")
        if any(game.id == id for game in self.games):
            return self
        if len(self.games) >= MAX_GAMES:
            raise TooLarge(f"a sheet holds at most {MAX_GAMES:,} games", field="games")
        boss = self.catalog.bosses[place.boss].name if won and place.boss else None
        game = GameResult(id or uuid4().hex, place.name, place.difficulty, tier, floors, level - start, boss)
        unplaced = tuple(count + game.marks * (n == game.difficulty) for n, count in enumerate(self.unplaced, 1))
        return structs.replace(self, games=(*self.games, game), unplaced=unplaced)

    def mark(self, talent: str, count: int | None = None) -> Self:
        """The sheet with earned marks placed on a talent. Those from the easiest dungeons are used first.

        Args:
            talent: The talent's name.
            count: How many marks to place. By default, as many as fit.
        """
        found = self.catalog.talents.find(talent, "talent")
        free = _subtract(found.spaces, self.get_marks(found))
        if count is not None and (count := convert(count, int, "count")) < 1:
            raise BadRequest("expected 1 or more", field="count")
        if (count or 1) > sum(free):
            left = f"only {format_count(sum(free), 'free space')}" if any(free) else "no free space"
            raise Impossible(f"{quote(found.name)} has {left}", field="count" if count else "talent")
        unplaced, still_free = place_marks(self.unplaced, free, count or sum(free))
        if (placed := sum(free) - sum(still_free)) < (count or 1):
            raise self._explain_shortage(found, placed, still_free, any(unplaced))
        return structs.replace(self._set_marks(found, _subtract(found.spaces, still_free)), unplaced=unplaced)

    def _explain_shortage(self, talent: Talent, fitting: int, free: ByDifficulty, has_others: bool) -> Impossible:
        if not has_others:
            held = f"only {format_count(fitting, 'mark')}" if fitting else "no marks"
            return Impossible(f"the sheet has {held} to place; games earn more", field="count", rule="R144")
        difficulty = "2 or 3" if free[1] else "3"
        spaces = f"after {format_count(fitting, 'mark')}, the other spaces" if fitting else "the free spaces"
        cause = f"{spaces} of {quote(talent.name)} need marks from a dungeon of difficulty {difficulty}"
        return Impossible(cause, field="count", rule="R146")

    def _set_marks(self, talent: Talent, marks: ByDifficulty) -> Self:
        others = [each for each in self.marked if each.talent != talent.id]
        marked = sorted([*others, TalentMarks(talent.id, marks)], key=lambda each: each.talent)
        return structs.replace(self, marked=tuple(marked))

    def validate(self) -> None:
        """Raise an `OddSolverError` if no campaign could have led to this sheet."""
        self.catalog.heroes.find(self.hero, "hero", whole=True)
        talents = [self.catalog.talents.find(each.talent, "marked", whole=True) for each in self.marked]
        if len(set(talents)) < len(talents) or [each.id for each in talents] != [each.talent for each in self.marked]:
            raise BadRequest("each talent is listed once, by its id", field="marked")
        for talent in talents:
            if min(_subtract(talent.spaces, self.get_marks(talent))) < 0:
                raise Impossible(f"{quote(talent.name)} has more marks than spaces", field="marked")
        if len({game.id for game in self.games}) < len(self.games):
            raise Impossible("a game is recorded twice", field="games")
        for game in self.games:
            resolve_name("tier", game.tier, TIERS, "games")
        held = sum(self.unplaced) + sum(sum(each.marks) for each in self.marked)
        if held != (earned := self.copied + sum(game.marks for game in self.games)):
            raise Impossible(f"the sheet holds {format_count(held, 'mark')}, but {earned} were earned", field="marked")

    def __str__(self) -> str:
        from odd_solver.game.display.sheet import format_sheet

        return format_sheet(self)

    def _repr_svg_(self) -> str:
        from odd_solver.game.display.sheet import draw_sheet

        return draw_sheet(self)


def _subtract(whole: ByDifficulty, part: ByDifficulty) -> ByDifficulty:
    return whole[0] - part[0], whole[1] - part[1], whole[2] - part[2]


def new_sheet(
    hero: str, *, marked: Mapping[str, int] | None = None, cards: Cards | Mapping[str, Any] | None = None
) -> Sheet:
    """Start a hero's campaign.

    Args:
        hero: The hero's name.
        marked: The marks that her paper sheet already has, by talent. They fill a talent's easiest spaces first.
        cards: Your own cards. The sheet keeps a copy of them.
    """
    sheet: Sheet = convert({"id": uuid4().hex, "hero": hero, "cards": cards}, Sheet)
    sheet = structs.replace(sheet, hero=sheet.catalog.heroes.find(hero, "hero").id)
    counts: dict[str, int] = convert(marked or {}, dict[str, Tally], "marked")
    for name, count in counts.items():
        talent = sheet.catalog.talents.find(name, "marked")
        if count > sum(talent.spaces):
            raise Impossible(f"{quote(talent.name)} has only {sum(talent.spaces)} spaces", field="marked")
        easy, medium = min(count, talent.spaces[0]), min(max(0, count - talent.spaces[0]), talent.spaces[1])
        sheet = sheet._set_marks(talent, (easy, medium, count - easy - medium))
    return structs.replace(sheet, copied=sum(sum(each.marks) for each in sheet.marked))
