"""The file that holds the networks' weights, and the name of each of their inputs."""

from collections.abc import Iterator, Mapping
from functools import cache
from io import BytesIO
from pathlib import Path
from typing import Any, get_type_hints

import numpy as np

from odd_solver.advisor.model.abilities import ABILITY_INPUTS
from odd_solver.advisor.model.encounters import ENCOUNTER_INPUTS
from odd_solver.advisor.model.parties import PARTY_INPUTS
from odd_solver.advisor.model.turns import TURN_INPUTS
from odd_solver.advisor.network import Array, Layer, Networks, StrengthNetwork, ValueNetwork
from odd_solver.tabletop.errors import BadFile
from odd_solver.tabletop.files import write_atomically

WEIGHTS_FILE = Path(__file__).with_name("weights.npz")

_HEADER: dict[str, Any] = {
    "version": 3,
    "inputs.ability": ABILITY_INPUTS,
    "inputs.encounter": ENCOUNTER_INPUTS,
    "inputs.party": PARTY_INPUTS,
    "inputs.turn": TURN_INPUTS,
}


def _flatten(key: str, part: Any) -> Iterator[tuple[str, Array]]:
    if isinstance(part, np.ndarray):
        yield key, part.astype(np.float16)
        return
    for name, inner in (part if isinstance(part, dict) else part._asdict()).items():
        yield from _flatten(f"{key}.{name}", inner)


def _assemble(key: str, kind: Any, arrays: Mapping[str, Array]) -> Any:
    if kind in (Layer, StrengthNetwork, ValueNetwork):
        return kind(*(_assemble(f"{key}.{name}", inner, arrays) for name, inner in get_type_hints(kind).items()))
    return arrays[key].astype(np.float32)


def save_networks(networks: Networks, path: Path) -> None:
    """Write the networks to a file in NumPy's `.npz` format, at half precision."""
    arrays: dict[str, Any] = dict(_HEADER)
    for name, part in vars(networks).items():
        arrays |= _flatten(name, part)
    np.savez_compressed(file := BytesIO(), **arrays)
    write_atomically(path, file.getvalue())


def load_networks(path: Path) -> Networks:
    """The networks in a file. It is refused unless they were fitted on the very inputs that this code computes."""
    with np.load(path) as file:
        for key, expected in _HEADER.items():
            if not np.array_equal(file.get(key), expected):
                raise BadFile(f"the weights in {path} differ from this code in '{key}', so they must be fitted again")
        ranges = {key.removeprefix("ranges."): file[key] for key in file if key.startswith("ranges.")}
        return Networks(_assemble("strength", StrengthNetwork, file), _assemble("value", ValueNetwork, file), ranges)


@cache
def get_networks() -> Networks:
    """The networks that come with the package."""
    return load_networks(WEIGHTS_FILE)
