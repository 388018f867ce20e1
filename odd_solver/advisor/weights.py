"""The file that holds the networks' weights, and the name of each of their inputs and outputs."""

from functools import cache
from pathlib import Path
from typing import Any

import numpy as np

from odd_solver.advisor.network import Network, Networks, Vocabulary
from odd_solver.advisor.party_features import STRENGTHS, list_strength_inputs
from odd_solver.advisor.value import list_value_inputs
from odd_solver.tabletop.errors import BadFile

WEIGHTS_FILE = Path(__file__).with_name("weights.npz")
VERSION = 2

_NETWORKS = ("strength", "value")


def _build_header(vocabulary: Vocabulary) -> dict[str, Any]:
    """All that the file holds beside the weights."""
    return {
        "version": VERSION,
        **{kind: list(ids) for kind, ids in vocabulary._asdict().items()},
        "strength.inputs": list_strength_inputs(vocabulary),
        "strength.outputs": list(STRENGTHS),
        "value.inputs": list_value_inputs(vocabulary),
    }


def save_networks(networks: Networks, path: Path) -> None:
    """Write the networks to a file in NumPy's `.npz` format."""
    arrays = _build_header(networks.vocabulary)
    for name in _NETWORKS:
        arrays |= {f"{name}.{part}": np.float32(array) for part, array in getattr(networks, name)._asdict().items()}
    with path.open("wb") as file:
        np.savez_compressed(file, **arrays)


def load_networks(path: Path) -> Networks:
    """The networks in a file. It is refused unless they were fitted on the very inputs that this code computes."""
    with np.load(path) as file:
        vocabulary = Vocabulary(*(tuple(map(str, file.get(kind, ()))) for kind in Vocabulary._fields))
        for key, expected in _build_header(vocabulary).items():
            if not np.array_equal(file.get(key), expected):
                raise BadFile(f"the weights in {path} differ from this code in '{key}', so they must be fitted again")
        networks = (Network(*(file[f"{name}.{part}"] for part in Network._fields)) for name in _NETWORKS)
        return Networks(vocabulary, *networks)


@cache
def get_networks() -> Networks:
    """The networks that come with the package."""
    return load_networks(WEIGHTS_FILE)
