"""Independent streams of randomness from one seed, the same on every machine and in every process."""

from hashlib import blake2b
from random import Random

from odd_solver.tabletop.shorthands import to_builtin


def derive_seed(seed: int, *labels: int | str) -> int:
    """A new seed that depends only on `seed` and the labels. It has 53 bits, so JavaScript can hold it."""
    digest = blake2b(repr(tuple(map(to_builtin, (seed, *labels)))).encode(), digest_size=8).digest()
    return int.from_bytes(digest, "big") >> 11


def make_rng(seed: int, *labels: int | str) -> Random:
    """A generator of its own for each list of labels."""
    return Random(derive_seed(seed, *labels))
