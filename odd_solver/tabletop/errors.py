"""The errors that bad input raises. Each has a stable `code`, which JSON replies carry."""

from typing import ClassVar


class OddSolverError(ValueError):
    """The base of every error that names a fault in the caller's input."""

    code: ClassVar[str] = "bad_request"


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
