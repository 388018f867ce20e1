"""The errors that bad input raises, and our one warning. Each error has a stable `code`, which JSON replies carry."""

from collections.abc import Sequence
from typing import ClassVar, NamedTuple


class Suggestions(NamedTuple):
    """Names that the user may have meant, the nearest first, and the words that offer them at the end of a message."""

    names: Sequence[str] = ()
    text: str = ""

    def __str__(self) -> str:
        return self.text


class OddSolverError(ValueError):
    """The base of every error that names a fault in the caller's input.

    The message is made from the arguments, as in `field: cause (rule); did you mean ...?`. Each attribute that does
    not apply is None, or empty.

    Attributes:
        code: The kind of error, such as `unknown_name`.
        field: The path of the field at fault, such as `partner.roll`.
        step: The index of the step at fault, from 0.
        rule: The ruling that was broken, such as `R18`.
        suggestions: The ids that may have been meant, the nearest first.
        reason: The message without the field in front of it.
    """

    code: ClassVar[str] = "bad_request"

    def __init__(
        self,
        cause: object = "",
        *,
        field: str | None = None,
        step: int | None = None,
        rule: str | None = None,
        suggestions: Suggestions | None = None,
    ) -> None:
        self.reason = f"{cause}{f' ({rule})' if rule else ''}{suggestions or ''}"
        self.field, self.step, self.rule = field or None, step, rule
        self.suggestions = list(suggestions.names) if suggestions else []
        super().__init__(f"{field}: {self.reason}" if field else self.reason)

    def reword(
        self,
        message: str,
        kind: "type[OddSolverError] | None" = None,
        *,
        field: str | None = None,
        step: int | None = None,
    ) -> "OddSolverError":
        """A copy with exactly this message. It keeps its class and attributes, but for those that are given."""
        copy = (kind or type(self))(message, step=self.step if step is None else step)
        copy.field, copy.rule, copy.suggestions = field or self.field, self.rule, self.suggestions
        return copy

    def within(self, parent: str, kind: "type[OddSolverError] | None" = None) -> "OddSolverError":
        """A copy for input that is itself the field `parent`: a fault in `roll` becomes one in `partner.roll`."""
        path = ".".join(filter(None, (parent, self.field)))
        copy = self.reword(f"{path}: {self.reason}" if path else self.reason, kind, field=path)
        copy.reason = self.reason
        return copy


class BadJson(OddSolverError):
    """Text that is not JSON."""

    code = "bad_json"


class BadRequest(OddSolverError):
    """A missing, unknown or ill-typed field, or one out of range."""

    code = "bad_request"


class BadDice(OddSolverError):
    """Text that does not spell dice."""

    code = "bad_dice"


class BadFile(OddSolverError):
    """A file that cannot be read, written or trusted."""

    code = "bad_file"


class UnknownName(OddSolverError):
    """No card, skill, hero or the like has this name."""

    code = "unknown_name"


class TooLarge(OddSolverError):
    """Input past a documented limit."""

    code = "too_large"


class Impossible(OddSolverError):
    """A position that the game's components cannot make."""

    code = "impossible"


class IllegalStep(OddSolverError):
    """A step or move that breaks a rule."""

    code = "illegal_step"


class Unsupported(OddSolverError):
    """A fair question that this engine or this installation cannot answer."""

    code = "unsupported"


class Notice(UserWarning):
    """Something that the user should know about a call that succeeded all the same."""
