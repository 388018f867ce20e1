"""What a server allows."""

from typing import NamedTuple


class Settings(NamedTuple):
    """The caps of a server, and who may call it.

    Each of the `workers` answers one request at a time, for up to `seconds`, with search tables of up to `memory_mb`.
    Up to `queue` more requests wait. `origins` are the other sites whose pages may call the server, and `hosts`
    are its own DNS names.
    """

    workers: int = 4
    queue: int = 64
    seconds: float = 30
    memory_mb: int = 256
    origins: tuple[str, ...] = ()
    hosts: tuple[str, ...] = ()


def drop_default_port(origin: str) -> str:
    """Leave out the port if it is the usual one for the scheme, as browsers do in the header `Origin`."""
    return origin.removesuffix({"http": ":80", "https": ":443"}.get(origin.partition("://")[0], ""))
