from collections.abc import Callable

BOX_CAPACITY: int
SKILL_CAPACITY: int
SUPPLY_CAPACITY: int

def answer(request: bytes, objective: Callable[..., float] | None, stop: Callable[[], bool]) -> bytes: ...
