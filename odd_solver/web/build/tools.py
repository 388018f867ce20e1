"""Fetches the compiler, Pyodide and the wheels with their usual clients, and keeps what is slow to make in a cache."""

import hashlib
import os
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Callable, Iterable
from pathlib import Path

HERE = Path(__file__).resolve().parent
WEB = HERE.parent
SOURCE = WEB.parent

EMSCRIPTEN_VERSION = "4.0.9"

# These must suit the release of Pyodide that `package.json` names.
WHEELS = ("msgspec==0.23.0", "networkx==3.7", "numpy==2.6.0rc1")
WHEEL_TAGS = ("--platform", "pyemscripten_2026_0_wasm32", "--python-version", "3.14")

_CONDA_CLIENTS = ("micromamba", "mamba", "conda")


class BuildError(Exception):
    """The build cannot go on, for a reason that the message gives."""


def require_tools() -> None:
    """Name everything that the build needs and cannot find, before anything is fetched."""
    missing = [f"{name} (it comes with Node.js 20.16 or later)" for name in ("node", "npm") if not shutil.which(name)]
    if not any(map(shutil.which, _CONDA_CLIENTS)):
        missing.append("micromamba, mamba or conda (to install emscripten from conda-forge)")
    if missing:
        raise BuildError(f"these programs must be on the PATH: {'; '.join(missing)}")
    if not (SOURCE / "placement/kernel/src/api/c_binding.cpp").is_file():
        raise BuildError("the kernel's C++ source is missing; run the build from the top folder of a clone")


def run(*command: str | Path, folder: Path | None = None) -> str:
    """Run a program and return its output. If it fails, the error ends with the last of what it printed."""
    program = shutil.which(command[0]) or command[0]
    done = subprocess.run([program, *command[1:]], cwd=folder, capture_output=True, text=True, errors="replace")
    if done.returncode:
        raise BuildError(f"{' '.join(map(str, command[:3]))} failed:\n{(done.stdout + done.stderr)[-4000:]}")
    return done.stdout


def find_cache() -> Path:
    """Find the folder that keeps downloads and the compiled kernel between builds. It is safe to delete."""
    cache = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache") / "odd-solver"
    cache.mkdir(parents=True, exist_ok=True)
    return cache


def compute_digest(parts: Iterable[str | Path]) -> str:
    """Compute a short name for some texts and for the contents of some files."""
    digest = hashlib.sha256()
    for part in parts:
        digest.update(hashlib.sha256(part.read_bytes() if isinstance(part, Path) else part.encode()).digest())
    return digest.hexdigest()[:16]


def make_cached(name: str, inputs: Iterable[str | Path], fill: Callable[[Path], object]) -> Path:
    """Return the folder that `fill` makes from these inputs. A folder enters the cache only once it is complete."""
    folder = find_cache() / f"{name}-{compute_digest(inputs)}"
    if not folder.is_dir():
        with tempfile.TemporaryDirectory(dir=find_cache()) as scratch:
            (draft := Path(scratch) / name).mkdir()
            fill(draft)
            if not folder.is_dir():  # Another build may have made it meanwhile.
                draft.rename(folder)
    return folder


def fetch_emscripten() -> list[str | Path]:
    """Install emscripten from conda-forge, and return the command that runs its C++ compiler."""
    client = next(filter(shutil.which, _CONDA_CLIENTS))
    # A conda environment cannot be moved, so a mark shows that it is complete.
    prefix = find_cache() / f"emscripten-{EMSCRIPTEN_VERSION}"
    if not (mark := prefix / "installed").exists():
        shutil.rmtree(prefix, ignore_errors=True)
        channel = ("--override-channels", "--channel", "conda-forge")
        run(client, "create", "--yes", "--quiet", "--prefix", prefix, *channel, f"emscripten={EMSCRIPTEN_VERSION}")
        mark.touch()
    return [client, "run", "--prefix", prefix, "em++"]


def fetch_node_modules() -> Path:
    """Install Pyodide and the JavaScript tools that `package-lock.json` lists, and return their `node_modules`."""
    manifests = [WEB / "package.json", WEB / "package-lock.json"]

    def install(folder: Path) -> None:
        for manifest in manifests:
            shutil.copy(manifest, folder)
        run("npm", "ci", "--include=dev", "--ignore-scripts", "--no-audit", "--no-fund", folder=folder)

    return make_cached("npm", manifests, install) / "node_modules"


def fetch_wheels() -> Path:
    """Download the libraries that the solver needs under Pyodide, and return the folder of their wheels."""
    download = (sys.executable, "-m", "pip", "download", "--no-deps", "--only-binary", ":all:", *WHEEL_TAGS, *WHEELS)
    return make_cached("wheels", WHEELS + WHEEL_TAGS, lambda folder: run(*download, "--dest", folder))
